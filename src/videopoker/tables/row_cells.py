"""Pasted text lines to cells, and the ways to read those as a name and numbers."""
from __future__ import annotations

import csv
import re
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from typing import Iterable, NamedTuple, Sequence

from ..amounts import parse_amount
from ..rules import InputError
from ..rules.text import quote_input
from .row_names import RowName, parse_row_name

_MAX_TEXT_LINE_LENGTH = 300
MAX_NAME_CELLS = 16
DELIMITERS = ("\t", ";", "|", ", ", ",", " ")
#: Probabilities, odds and percentages, and digits that only resemble an amount.
_NUMERIC_TEXT = re.compile(r"(1/)?\.?\d([\d.,']| (?=\d{3}))*(e[-+]?\d+)? ?%?", re.I)
#: The end of a pay written as odds: "9 to 1", "9-for-one", "9:1" or "9/1".
ODDS_SUFFIX = (
    r"(?<=\d)([ -]?(to|for)[ -]?(1|one)| ?[:/] ?1)(?![\w/%]|[., ]\d{3}(?! ?[:/tf]))"
)
#: Substitutions that remove typography and units, which carry no meaning in a row.
_SUBSTITUTIONS = [
    (r"[\u200b-\u200f\ufeff*\u2020]", ""),
    (r"[^\S\t]", " "),
    (r"^ *(\d\d?[.)]|[-\u2022]) ", ""),
    (ODDS_SUFFIX, ""),
    (r"\b(even money|evens)\b", "1"),
    (r"\.{2,}|[\u2026=:]+", " "),
    (r"\b1 in (?=\d)", "1/"),
    (r"\bpays (?=\W?\d)", ""),
    (r"(?<=\d)( ?[x\u00d7]| (coins?|credits?))\b(?! *[a-z])", ""),
    (r"(?<![a-z])[x\u00d7] ?(?=\d)", ""),
]


class Position(NamedTuple):
    """Where a row starts. ``column_number`` is 0 if the row is a whole text line."""

    line_number: int
    column_number: int = 0

    def __str__(self) -> str:
        column = f", column {self.column_number}" if self.column_number else ""
        return f"line {self.line_number}{column}"


SourceLine = tuple[Position, str]


class PastedRow(NamedTuple):
    """A pay line as it was pasted at ``position``."""

    position: Position
    text: str
    name: RowName
    cells: tuple[str, ...]

    def format_error(self, cause: str) -> str:
        """Return ``cause`` with the position and text of this row."""
        return format_row_error(self.position, self.text, cause)


class TextLine(NamedTuple):
    """The ``text`` at ``position``, and its non-empty ``cells``."""

    position: Position
    text: str
    cells: list[str]
    #: Each way of dividing ``cells`` into a pay line's name and numbers.
    candidates: list[PastedRow]


def split_text_lines(source_lines: Sequence[SourceLine]) -> list[TextLine]:
    """Return ``source_lines`` divided by the delimiter that yields the most rows."""

    def count_rows(text_lines: Sequence[TextLine]) -> int:
        # A title that repeats a hand's name does not count.
        return len({row.name for row in select_rows(text_lines)})

    joined_lines = _join_cell_lines(source_lines)
    layouts = [
        [_split_text_line(position, text, delimiter) for position, text in lines]
        for lines, delimiter in [
            *((source_lines, delimiter) for delimiter in DELIMITERS),
            *((joined_lines, delimiter) for delimiter in "\t "),
        ]
    ]
    best_layout = max(layouts, key=count_rows)
    # Text in most rows is a column of descriptions; in a few, it may alter the hand.
    layout_without_text = max(
        (
            list(map(_ignore_descriptions, layout))
            for layout, delimiter in zip(layouts, DELIMITERS)
            if " " not in delimiter
        ),
        key=count_rows,
    )
    has_descriptions = count_rows(layout_without_text) > 2 * count_rows(best_layout)
    return layout_without_text if has_descriptions else best_layout


def _ignore_descriptions(text_line: TextLine) -> TextLine:
    """Return ``text_line`` read as a name and numbers, without its other cells."""
    position, text, cells, candidates = text_line
    numbers = tuple(filter(is_number, cells))
    name = parse_name_cell(cells[0]) if numbers else None
    if candidates or not name:
        return text_line
    return text_line._replace(candidates=[PastedRow(position, text, name, numbers)])


def format_row_error(position: Position, text: str, cause: str) -> str:
    """Return ``cause`` with the position and ``text`` of its row."""
    return f"{position}, {quote_input(text)}: {cause}"


@lru_cache(maxsize=1024)
def is_number(text: str) -> bool:
    """Return whether ``text`` is an amount or a statistic."""
    with suppress(InputError):
        return bool(_NUMERIC_TEXT.fullmatch(text) or parse_amount(text, "a pay"))
    return False


def parse_name_cell(text: str) -> RowName | None:
    """Return :func:`parse_row_name` of ``text``, unless it is only numbers: "4 8"."""
    return None if all(map(is_number, text.split())) else parse_row_name(text)


def _join_cell_lines(source_lines: Iterable[SourceLine]) -> list[SourceLine]:
    """Return whole rows from a web page that copies each cell as a text line."""
    joined_lines: list[SourceLine] = []
    for position, text in source_lines:
        text = text.strip().strip("|")
        if joined_lines and all(map(is_number, split_cells(text, " ") or [text])):
            position, row_text = joined_lines.pop()
            text = f"{row_text}\t{text}"
        joined_lines.append((position, text))
    return joined_lines


def _split_text_line(position: Position, text: str, delimiter: str) -> TextLine:
    cells = split_cells(text, delimiter)
    first_index = len(cells) - len(list(takewhile(is_number, reversed(cells))))
    # A name may contain the delimiter and end in digits: "4 aces with 2, 3, 4".
    divisions = [
        (" ".join(cells[:index]), cells[index:])
        for index in range(max(first_index, 1), min(len(cells), MAX_NAME_CELLS))
    ]
    if delimiter != " " and cells:
        divisions.append((cells[-1], cells[:-1]))
    candidates = [
        PastedRow(position, text, name, tuple(number_cells))
        for name_text, number_cells in divisions
        if all(map(is_number, number_cells))
        and any("%" not in cell for cell in number_cells)
        and (name := parse_name_cell(name_text))
    ]
    return TextLine(position, text, cells, candidates)


@lru_cache(maxsize=1024)
def _remove_typography(text: str) -> str:
    for pattern, replacement in _SUBSTITUTIONS:
        text = re.sub(pattern, replacement, text, flags=re.I)
    return text


def split_cells(text: str, delimiter: str) -> list[str]:
    """Return the non-empty cells of the text line ``text``; none if it is too long."""
    if len(text) > _MAX_TEXT_LINE_LENGTH:
        return []
    text = _remove_typography(text)
    if delimiter == " ":
        # A currency sign and a group with a leading zero belong to their number.
        cells = re.findall(r"(?:[$€£¥] )?\S+(?: 0\d\d\b)*(?: [€%](?!\S))?", text)
    elif delimiter == ", ":
        cells = text.split(delimiter)
    else:
        cells = next(csv.reader([text.replace("\0", "")], delimiter=delimiter), [])
    return [cell for raw_cell in cells if (cell := raw_cell.strip(' \t"'))]


def select_rows(text_lines: Iterable[TextLine]) -> list[PastedRow]:
    """Return the candidates that have the most frequent number of cells."""
    rows = [row for text_line in text_lines for row in text_line.candidates]
    frequencies = Counter(len(row.cells) for row in rows)
    cell_count = max(frequencies, key=frequencies.__getitem__, default=0)
    return [row for row in rows if len(row.cells) == cell_count]
