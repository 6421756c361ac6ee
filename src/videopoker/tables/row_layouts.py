"""The rows of a pasted table: its text lines, its columns or the items of a list."""
from __future__ import annotations

import re
from itertools import takewhile
from typing import Sequence

from ..rules import BETS, TableError
from .row_cells import (
    DELIMITERS,
    Position,
    SourceLine,
    is_number,
    parse_name_cell,
    split_cells,
)

MAX_ROW_COUNT = 500
#: A text line with this many hands' names is the header of a transposed table.
_MIN_HEADER_NAME_COUNT = 5
_ALPHANUMERIC = re.compile(r"[^\W_]")


def find_source_lines(text: str) -> list[SourceLine]:
    """Return the position and text of each non-empty row in ``text``."""
    source_lines = [
        (Position(line_number), text_line)
        for line_number, text_line in enumerate(text.splitlines(), 1)
        if text_line and _ALPHANUMERIC.search(text_line)
    ]
    if len(source_lines) == 1:
        source_lines = _split_list(*source_lines[0])
    if len(source_lines) > MAX_ROW_COUNT:
        raise TableError(f"a pasted table can have at most {MAX_ROW_COUNT} rows")
    return _transpose_columns(source_lines)


def _split_list(position: Position, text: str) -> list[SourceLine]:
    """Return the items of a list such as "Pays: Full house 9; Flush 6"."""
    # The commas of "2s, 3s, 4s" and of "4,000" are inside an item.
    separator = ";" if ";" in text else r"(?<!\ds),(?!\d{3})"
    items = re.split(rf"{separator}|: (?=[^\W\d])", text, MAX_ROW_COUNT)
    return [
        (Position(position.line_number, column_number), item.strip())
        for column_number, item in enumerate(items, 1)
    ]


def _transpose_columns(source_lines: list[SourceLine]) -> list[SourceLine]:
    """Return ``source_lines``, with a row for each column that a hand's name heads."""
    texts = [text for _, text in source_lines]
    for index, (position, text) in enumerate(source_lines):
        if "flush" not in text.lower():
            continue
        for delimiter in DELIMITERS:
            if columns := _find_columns(text, texts[index + 1 :], delimiter):
                rows = [
                    (Position(position.line_number, column_number), "\t".join(cells))
                    for column_number, cells in enumerate(columns, 1)
                ]
                end_index = index + len(columns[0])
                return source_lines[:index] + rows + source_lines[end_index:]
    return source_lines


def _find_columns(
    header_text: str, body: Sequence[str], delimiter: str
) -> list[tuple[str, ...]]:
    """Return the columns under ``header_text``, or [] unless it has hands' names."""

    def split_row(text: str) -> list[str]:
        if delimiter == " ":
            return split_cells(re.sub(r"\s{2,}", "\t", text), "\t")
        return split_cells(text, delimiter)

    def is_pay_row(cells: list[str]) -> bool:
        return sum(map(is_number, cells)) >= _MIN_HEADER_NAME_COUNT

    header = split_row(header_text)
    if sum(bool(parse_name_cell(cell)) for cell in header) < _MIN_HEADER_NAME_COUNT:
        return []
    rows = list(takewhile(is_pay_row, map(split_row, body)))
    # A column of labels, such as "Pays" or "2", may have no header.
    if all(len(row) == len(header) + 1 and _is_label(row[0]) for row in rows):
        rows = [row[1:] for row in rows]
    if {len(row) for row in rows} != {len(header)}:
        return []
    return list(zip(header, *rows))


def _is_label(cell: str) -> bool:
    return not is_number(cell) or cell in map(str, BETS)
