"""The text fields of tools, each with its parser."""
from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Callable, Generic, Sequence, TypeVar

from ...amounts import Coin, parse_integer
from ...rules import BETS, MAX_BET, PayTable
from ...rules.text import sanitize_text
from ...rules.validation import require_integer
from ...strategy.source import (
    MAX_STRATEGY_FILE_BYTES,
    StrategyFile,
    StrategyLevel,
    StrategySource,
    decode_strategy_file,
)
from ...tables import (
    FILE_SUFFIXES,
    MAX_FILE_BYTES,
    built_in_tables,
    decode_pay_table_file,
)
from ...tables.feature_catalog import list_feature_games
from ..commands import UploadFile
from ..profile import ViewProfile
from ..view_state import FieldView, FileType

ValueT = TypeVar("ValueT", covariant=True)
PAY_TABLE_FILE_TYPE = FileType("Pay tables", (".toml",))
_PAY_TABLE_INPUT_FILE_TYPE = FileType("Pay tables", FILE_SUFFIXES, MAX_FILE_BYTES)
STRATEGY_FILE_TYPE = FileType("Strategy cards", (".txt",), MAX_STRATEGY_FILE_BYTES)


@dataclass
class Field(Generic[ValueT]):
    """The ``text`` that the player typed, and the ``parser`` that gives its value."""

    key: str
    label: str
    parser: Callable[[str], ValueT]
    text: str = ""
    width: int = 8
    choices: tuple[str, ...] = ()
    file_type: FileType | None = None
    #: Gives the value of an upload, from its name and contents.
    upload_parser: Callable[[str, bytes], ValueT] | None = None
    is_invalid: bool = False
    _upload: UploadFile | None = None

    def set_upload(self, upload: UploadFile) -> None:
        """Show the name of ``upload``, which stands for its contents until edited."""
        self.text = sanitize_text(upload.name) or "Upload"
        self._upload = UploadFile(self.text, upload.contents)

    def parse_value(self) -> ValueT:
        """Return the value, or mark the field as invalid and raise InputError."""
        self.is_invalid = True
        if self.upload_parser and self._upload and self.text == self._upload.name:
            value = self.upload_parser(self.text, self._upload.contents)
        else:
            value = self.parser(self.text)
        self.is_invalid = False
        return value

    def parse_optional_value(self) -> ValueT | None:
        """Return :meth:`parse_value`, or None if the text is blank."""
        self.is_invalid = False
        return self.parse_value() if self.text.strip() else None

    def build_view(self) -> FieldView:
        """Return the field as plain data."""
        return FieldView(
            self.key,
            self.label,
            self.text,
            self.width,
            self.choices,
            self.is_invalid,
            self.file_type,
        )


class PayTableField(Field[PayTable]):
    """A field that also takes pasted rows, and then shows the name of their table."""

    _parsed_name = ""

    def parse_value(self) -> PayTable:
        pay_table = super().parse_value()
        self._parsed_name = pay_table.name
        return pay_table

    def build_view(self) -> FieldView:
        field_view = super().build_view()._replace(accepts_rows=True)
        if not _has_rows(self.text):
            return field_view
        text = "Pasted rows" if self.is_invalid else self._parsed_name
        return field_view._replace(text=text)


def parse_bounded_integer(text: str, name: str, minimum: int, maximum: int) -> int:
    """Return ``text`` as an integer in range, or raise InputError about ``name``."""
    return require_integer(parse_integer(text, name), name, minimum, maximum)


def create_bet_field(bet: int) -> Field[int]:
    """Return the field "bet", containing ``bet``."""
    parser = partial(parse_bounded_integer, name="the bet", minimum=1, maximum=MAX_BET)
    return Field("bet", "Bet", parser, str(bet), 3, tuple(map(str, BETS)))


def create_hand_count_field(hand_count: int, maximum: int) -> Field[int]:
    """Return the field "hand_count", which accepts 1 to ``maximum``."""
    parser = partial(
        parse_bounded_integer, name="the number of hands", minimum=1, maximum=maximum
    )
    return Field("hand_count", "Hands", parser, str(hand_count), 5)


def list_pay_table_choices() -> Sequence[PayTable]:
    """Return the built-in games, plain ones first."""
    return built_in_tables() + list_feature_games()


def create_pay_table_field(
    profile: ViewProfile,
    pay_table: PayTable | None,
    label: str = "Pay table",
    key: str = "pay_table",
    get_coin: Callable[[], Coin] = Coin,
) -> Field[PayTable]:
    """Return a field for a name, shorthand, rows or path, containing ``pay_table``.

    Pays in money convert to credits at the result of ``get_coin``.
    """
    # An edit of any field parses them all. A path is not cached: its file may change.
    parse_rows = lru_cache(maxsize=1)(profile.parse_pay_table)
    decode_upload = lru_cache(maxsize=1)(decode_pay_table_file)

    def parse_pay_table(text: str) -> PayTable:
        # The initial table may be an edited one, whose name does not parse.
        if pay_table and text == pay_table.name:
            return pay_table
        parse = parse_rows if _has_rows(text) else profile.parse_pay_table
        return parse(text, get_coin())

    return PayTableField(
        key,
        label,
        parse_pay_table,
        pay_table.name if pay_table else "",
        26,
        tuple(choice.name for choice in list_pay_table_choices()),
        _PAY_TABLE_INPUT_FILE_TYPE,
        lambda name, contents: decode_upload(name, contents, get_coin()),
    )


def create_strategy_field(
    profile: ViewProfile, source: StrategySource, label: str
) -> Field[StrategySource]:
    """Return the field "strategy", for a level or a path, containing ``source``."""
    initial_text = source.path if isinstance(source, StrategyFile) else source.value

    def parse_source(text: str) -> StrategySource:
        # The command line can give a file that the view may not read again.
        if text == initial_text and not profile.has_file_access:
            return source
        return profile.parse_strategy_source(text)

    return Field(
        "strategy",
        label,
        parse_source,
        initial_text,
        9,
        tuple(level.value for level in StrategyLevel),
        STRATEGY_FILE_TYPE,
        decode_strategy_file,
    )


def _has_rows(text: str) -> bool:
    return len(text.splitlines()) > 1
