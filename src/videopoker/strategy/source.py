"""The origin of a strategy: a generated level, or a user's file. No numpy."""
from __future__ import annotations

import io
import os
from typing import NamedTuple, Union

from ..rules import InputError
from ..rules.choice_enum import ChoiceEnum
from ..rules.text import quote_input
from ..tables.files import prefix_errors, read_text, read_text_file

MAX_STRATEGY_FILE_BYTES = 16 << 20


class StrategyLevel(str, ChoiceEnum):
    """The level of detail of a generated strategy card."""

    SIMPLE = "simple"
    FULL = "full"
    PERFECT = "perfect"


class StrategyFile(NamedTuple):
    """The ``text`` of a strategy card file, read once from ``path``."""

    path: str
    text: str


StrategySource = Union[StrategyLevel, StrategyFile]


def parse_strategy_level(text: str) -> StrategyLevel:
    """Return the level that ``text`` names. This never reads a file."""
    return StrategyLevel(text.strip().lower())


def load_strategy_source(text: str) -> StrategySource:
    """Return the level that ``text`` names, or else the file at the path ``text``."""
    try:
        return parse_strategy_level(text)
    except InputError:
        if not os.path.exists(text):
            choices = ", ".join(level.value for level in StrategyLevel)
            raise InputError(
                f"the strategy card must be {choices} or an existing file, "
                f"not {quote_input(text)}"
            ) from None
    return read_strategy_file(text)


def read_strategy_file(path: str) -> StrategyFile:
    """Return the text of the file at ``path``, not yet parsed."""
    with prefix_errors(path, InputError):
        return StrategyFile(path, read_text_file(path, MAX_STRATEGY_FILE_BYTES))


def decode_strategy_file(name: str, contents: bytes) -> StrategyFile:
    """Return the text in ``contents``, the bytes of a file called ``name``."""
    with prefix_errors(name, InputError):
        return StrategyFile(
            name, read_text(io.BytesIO(contents), MAX_STRATEGY_FILE_BYTES)
        )
