"""Which pasted text lines are pay lines, which are titles, and which are errors."""
from __future__ import annotations

import re
from typing import Sequence

from ..rules import HandKind, TableError
from ..rules.text import format_count
from .row_cells import (
    MAX_NAME_CELLS,
    PastedRow,
    TextLine,
    format_row_error,
    is_number,
    parse_name_cell,
    select_rows,
    split_text_lines,
)
from .row_layouts import find_source_lines

_MAX_REPORTED_ERRORS = 20
_MAX_NAME_WORDS = 8
_HAND_WORDS = re.compile(
    r"\b(royal|flush|straight|kind|house(?! edge)|pairs?|quads?)\b"
    r"|or better \W?\d+(?![\d/.%-])"
    r"|^\W*([45]|four|five) (aces|deuces|wild|\w\w?s\b|\d)",
    re.I,
)
_JACKPOT_WORDS = re.compile(r"jackpot|meter|progressive", re.I)
#: Words of titles, headers and totals, which may end in numbers.
_CAPTION_WORDS = re.compile(
    r"\b(hands?|coins?|credits?|bets?|pay\w*|totals?|return|variance|nothing|poker"
    r"|casino|machine|table|page|date|denomination|19\d\d|20(?!00)\d\d)\b",
    re.I,
)
_GAME_TITLE_WORDS = re.compile(
    r"\b(poker|bonus|joker|casino|table|sequential|reversible)\b", re.I
)
#: A footnote such as "4,700 with five coins". The usual jackpot is assumed anyway.
_JACKPOT_FOOTNOTE = re.compile(
    r"(?=.*\b(5|five|max\w*) (coin|credit|bet)).*?(?<![\d,.])(?!4,?000)\d+,?\d{3}", re.I
)


def split_rows(text: str) -> tuple[list[PastedRow], str]:
    """Return the pay lines in ``text``, and the title that precedes them.

    Raise one TableError for all the rows that resemble pay lines and do not parse.
    """
    source_lines = find_source_lines(text)
    text_lines = _remove_game_name(split_text_lines(source_lines))
    rows = select_rows(text_lines)
    if not rows:
        raise TableError(
            "no row has a hand's name and then its pay, such as 'Full house 9'"
        )
    raise_row_errors(_find_row_errors(text_lines, rows))
    title_lines = (
        line for position, line in source_lines if position < rows[0].position
    )
    return rows, " ".join(title_lines)


def raise_row_errors(errors: Sequence[str]) -> None:
    """Raise one TableError that lists ``errors``, unless there are none."""
    if errors:
        details = "".join(f"\n  {error}" for error in errors[:_MAX_REPORTED_ERRORS])
        raise TableError(f"{format_count(len(errors), 'row')} cannot be read:{details}")


def _remove_game_name(text_lines: list[TextLine]) -> list[TextLine]:
    """Return ``text_lines`` without a title such as "Jacks or Better $0.25"."""
    rows = [row for text_line in text_lines for row in text_line.candidates]
    if (
        len(rows) > 1
        and rows[0].name == rows[-1].name
        and rows[0].name.condition.hand_kind is HandKind.PAIR
    ):
        return [line for line in text_lines if line.position != rows[0].position]
    return text_lines


def _find_row_errors(
    text_lines: Sequence[TextLine], rows: Sequence[PastedRow]
) -> list[str]:
    row_positions = {row.position for row in rows}
    errors = []
    for text_line in text_lines:
        if text_line.position in row_positions:
            continue
        is_after_rows = text_line.position > rows[-1].position
        if text_line.candidates or _has_unused_name(text_line, rows):
            cause = (
                f"expected {format_count(len(rows[0].cells), 'number')} after the name"
            )
        elif _resembles_pay_line(text_line, rows):
            cause = "expected a hand, such as 'Jacks or better', and then its pay"
        elif is_after_rows and _JACKPOT_FOOTNOTE.match(" ".join(text_line.cells)):
            cause = "write this pay in its hand's row, with every pay for 5 credits"
        else:
            continue
        errors.append(format_row_error(text_line.position, text_line.text, cause))
    return errors


def _has_unused_name(text_line: TextLine, rows: Sequence[PastedRow]) -> bool:
    """Return whether ``text_line`` starts with a pay line that ``rows`` lack.

    A title or a footnote can start with the name of a pay line, but repeats it.
    """
    is_before_rows = text_line.position < rows[0].position
    if is_before_rows and _GAME_TITLE_WORDS.search(text_line.text):
        return False
    words = " ".join(text_line.cells).split()[:MAX_NAME_CELLS]
    prefixes = (" ".join(words[:count]) for count in range(len(words), 0, -1))
    name = next(filter(None, map(parse_name_cell, prefixes)), None)
    return bool(name) and all(row.name != name for row in rows)


def _resembles_pay_line(text_line: TextLine, rows: Sequence[PastedRow]) -> bool:
    is_among_rows = rows[0].position < text_line.position < rows[-1].position
    if not text_line.cells:  # It is too long to split.
        return is_among_rows
    text = " ".join(text_line.cells)
    words = text.split()
    numbers = [word for word in words if is_number(word)]
    last_words = words[-len(rows[0].cells) :]
    is_header = all(is_number(word) or _CAPTION_WORDS.fullmatch(word) for word in words)
    # A header may be mostly numbers, and a row that pays 0 has no effect.
    if is_among_rows:
        if last_words[:1] == ["0"]:
            return False
    elif is_header or numbers[:1] == ["0"]:
        return False
    has_pays = all(map(is_number, last_words)) and "%" not in last_words[0]
    if _HAND_WORDS.search(text):
        is_prose = len(words) - len(numbers) > _MAX_NAME_WORDS
        is_title = is_prose or _GAME_TITLE_WORDS.search(text)
        has_digits = any(map(str.isdigit, text))
        return has_pays or is_among_rows or has_digits and not is_title
    if is_among_rows:
        return bool(numbers) and not _CAPTION_WORDS.match(text)
    if not has_pays or _CAPTION_WORDS.search(text):
        return False
    is_before_rows = text_line.position < rows[0].position
    return bool(_JACKPOT_WORDS.search(text)) or _continues_order(
        last_words[0], rows if is_before_rows else rows[::-1]
    )


def _continues_order(cell: str, rows: Sequence[PastedRow]) -> bool:
    """Return whether the pay in ``cell`` could precede the sorted pays of ``rows``."""
    pay, first_pay, last_pay = (
        int(re.sub(r"\D", "", text))
        for text in (cell, rows[0].cells[0], rows[-1].cells[0])
    )
    return pay >= first_pay if first_pay > last_pay else pay <= first_pay
