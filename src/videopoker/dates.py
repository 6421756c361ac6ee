"""Dates as people type them."""
from __future__ import annotations

import re
import unicodedata
from datetime import date, datetime, timedelta
from typing import Any

from .rules import InputError
from .rules.text import join_words, quote_input

_MAX_TEXT_LENGTH = 80
_MIN_YEAR = 1971
_NAMED_OFFSETS = {"today": 0, "yesterday": 1}
_OFFSET_PATTERN = re.compile(r"(\d{1,4}) ?(day|week|month|year)s?(?: ago)?")
#: A field that differs between parses with these defaults is absent from the text.
_PROBE_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 1))


def format_date(value: date) -> str:
    """Return ``value`` in a form that reads alike everywhere: "4 March 2022"."""
    return f"{value.day} {value:%B %Y}"


def parse_past_date(text: str, today: date | None = None) -> date:
    """Return the date in ``text``, or raise InputError if it is ambiguous or future.

    A month or a year gives its first day, and an omitted year is the latest possible.
    """
    today = today or date.today()
    # Windows puts invisible direction marks in the dates that it displays.
    normalized_text = "".join(
        character
        for character in unicodedata.normalize("NFKC", text).strip().lower()
        if unicodedata.category(character) != "Cf"
    )
    candidates = _parse_candidates(normalized_text, today)
    if not candidates:
        raise InputError(
            f"{quote_input(text)} is not a date; write one like 2022-03-25, "
            "25 March, yesterday or 7 days"
        )
    if len(candidates) > 1:
        choices = join_words(map(format_date, sorted(candidates)))
        raise InputError(f"{quote_input(text)} is ambiguous; write {choices}")
    [value] = candidates
    if value > today or value.year < _MIN_YEAR:
        raise InputError(
            f"the date must be from {_MIN_YEAR} to today, not {format_date(value)}"
        )
    return value


def _parse_candidates(text: str, today: date) -> set[date]:
    """Return each date that ``text`` can mean, with the day or the month first."""
    from dateutil.parser import parse
    from dateutil.relativedelta import relativedelta

    if text in _NAMED_OFFSETS:
        return {today - timedelta(_NAMED_OFFSETS[text])}
    if match := _OFFSET_PATTERN.fullmatch(text):
        offset: dict[str, Any] = {f"{match[2]}s": int(match[1])}
        try:
            return {today - relativedelta(**offset)}
        except ValueError:  # The result would precede the year 1.
            return set()
    if len(text) > _MAX_TEXT_LENGTH:
        return set()
    # After a leading year, the month always precedes the day.
    day_orders = [False] if re.match(r"\d{4}", text) else [False, True]
    candidates = set()
    try:
        for is_day_first in day_orders:
            first, second = (
                parse(text, default=default, dayfirst=is_day_first, ignoretz=True)
                for default in _PROBE_DEFAULTS
            )
            if first.year == second.year:
                candidates.add(first.date())
            elif first.month == second.month:
                is_future = (first.month, first.day) > (today.month, today.day)
                candidates.add(first.date().replace(year=today.year - is_future))
    except (ValueError, ArithmeticError):
        return set()
    return candidates
