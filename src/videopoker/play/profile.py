"""The capabilities of a view."""
from __future__ import annotations

from dataclasses import dataclass
from typing import Callable

from ..amounts import Coin
from ..rules import PayTable
from ..strategy.source import StrategySource, load_strategy_source, parse_strategy_level
from ..tables import STANDARD_INPUT_PATH, load_table, parse_pay_table_text


@dataclass(frozen=True)
class ViewProfile:
    """What a view can do. The defaults are safe for a remote client."""

    #: Whether it has animation, card backs and sound, and so offers their options.
    is_graphical: bool = False
    #: Whether text that the player types may name a file on this computer.
    has_file_access: bool = False
    #: Whether a command waits for slow work, which makes piped output repeatable.
    is_blocking: bool = False
    #: Raises InputError unless the file at a path can be a card back.
    validate_photo: Callable[[str], object] | None = None
    #: Given an upload's name and contents, returns a JPEG or raises InputError.
    convert_photo: Callable[[str, bytes], bytes] | None = None
    #: The keys that the view handles itself, with descriptions, for the help.
    extra_keys: tuple[tuple[str, str], ...] = ()

    @property
    def accepts_photos(self) -> bool:
        """Whether a photo can be chosen as the card back, by path or by upload."""
        return bool(self.convert_photo or self.validate_photo and self.has_file_access)

    def parse_pay_table(self, text: str, coin: Coin = Coin()) -> PayTable:
        """Return the pay table in or named by ``text``; a path needs file access."""
        # Standard input is the keyboard of a view, or absent.
        if self.has_file_access and text != STANDARD_INPUT_PATH:
            return load_table(text, coin)
        return parse_pay_table_text(text, coin)

    def parse_strategy_source(self, text: str) -> StrategySource:
        """Return the strategy that ``text`` names; a path needs file access."""
        if self.has_file_access:
            return load_strategy_source(text.strip())
        return parse_strategy_level(text)
