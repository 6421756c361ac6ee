"""The built-in pay tables, and loading one from a name, shorthand, rows or a file."""
import io
import os
import sys
from typing import Union

from ..amounts import Coin
from ..rules import PayTable, Rules, TableError
from .catalog import built_in_tables, get_game_family
from .files import (
    MAX_FILE_BYTES,
    format_pay_table,
    get_file_stem,
    is_toml,
    parse_pay_table,
    prefix_errors,
    read_text,
    read_text_file,
)

__all__ = [
    "DEFAULT_PAY_TABLE_NAME",
    "TableLike",
    "built_in_tables",
    "get_default_pay_table",
    "format_pay_table",
    "load_table",
    "parse_pay_table_text",
]

DEFAULT_PAY_TABLE_NAME = "9/6 jacks"
STANDARD_INPUT_PATH = "-"
FILE_SUFFIXES = (".toml", ".txt", ".csv", ".tsv")
_CUSTOM_NAME = "Custom table"
TableLike = Union[PayTable, str, "os.PathLike[str]"]


def load_table(table: TableLike, coin: Coin = Coin()) -> PayTable:
    """Return the pay table for ``table``: a built-in name, shorthand, rows or a path.

    The path ``-`` is standard input. Pays in money convert to credits at ``coin``.

    >>> load_table("8-5 JoB")
    <PayTable 8/5 Jacks or Better>
    """
    if isinstance(table, PayTable):
        return table
    if not isinstance(table, (str, os.PathLike)):
        raise TableError(
            f"table must be a PayTable, a name or a path, not {type(table).__name__}"
        )
    text = os.fsdecode(table)
    if table == STANDARD_INPUT_PATH:
        return _load_standard_input(coin)
    if text is not table or os.path.isfile(text) or _has_file_suffix(text):
        return _load_file(text, coin)
    return parse_pay_table_text(text, coin)


def parse_pay_table_text(
    text: str, coin: Coin = Coin(), default_name: str = _CUSTOM_NAME
) -> PayTable:
    """Return the pay table in ``text``: shorthand, rows or TOML. No file is read."""
    if len(text) > MAX_FILE_BYTES:
        raise TableError(f"the text is larger than {MAX_FILE_BYTES >> 20} MB")
    if is_toml(text):
        return parse_pay_table(text, default_name)
    # Only a list of pay lines names several kinds of flush.
    if len(text.strip().splitlines()) <= 1 and text.lower().count("flush") < 2:
        from .shorthand import parse_shorthand

        return parse_shorthand(text.strip(), coin)
    from .pasted import parse_pasted_rows

    return parse_pasted_rows(text, coin, default_name)


def decode_pay_table_file(name: str, contents: bytes, coin: Coin = Coin()) -> PayTable:
    """Return the pay table in ``contents``, the bytes of a file called ``name``."""
    with prefix_errors(name):
        return _parse_file_text(name, read_text(io.BytesIO(contents)), coin)


def get_default_pay_table(rules: Rules = Rules.CASINO) -> PayTable:
    """Return the pay table that ``rules`` use unless another is chosen."""
    # Start-up is faster without the shorthand parser.
    family = get_game_family("Jacks or Better" if rules.is_staked else "Classroom")
    return family.build_pay_table(family.profile.variation_pays[0])


def _has_file_suffix(text: str) -> bool:
    return text.lower().endswith(FILE_SUFFIXES) and "\n" not in text


def _load_file(path: str, coin: Coin) -> PayTable:
    with prefix_errors(path):
        return _parse_file_text(path, read_text_file(path), coin)


def _parse_file_text(name: str, text: str, coin: Coin) -> PayTable:
    if name.lower().endswith(".toml"):
        return parse_pay_table(text, get_file_stem(name))
    return _parse_contents(text, coin, get_file_stem(name))


def _load_standard_input(coin: Coin) -> PayTable:
    with prefix_errors("standard input"):
        text = read_text(sys.stdin.buffer) if sys.stdin else ""
        return _parse_contents(text, coin, _CUSTOM_NAME)


def _parse_contents(text: str, coin: Coin, default_name: str) -> PayTable:
    if not text.strip():
        raise TableError("there is no text")
    return parse_pay_table_text(text, coin, default_name)
