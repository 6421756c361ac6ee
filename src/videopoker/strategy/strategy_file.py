"""Parses the text format of a strategy card, which a player can edit."""
from __future__ import annotations

import re
from typing import NamedTuple

from ..rules import Card, HandKind, InputError, PayTable, parse_cards
from ..rules.cards import HAND_SIZE
from ..rules.features.multi_strike import MultiStrike
from ..rules.ranks import ROYAL, parse_ranks
from ..rules.text import format_count, quote_input
from ..tables.files import prefix_errors
from .clauses import Clause, parse_clause
from .conditions import CONDITIONS
from .published_terms import RowContext
from .row_parser import RowReadings, detect_numbering, parse_heading, parse_row
from .row_text import is_column_header, is_title, normalize_statement, spell_counts
from .shapes import get_high_card_ranks
from .source import StrategyFile
from .strategy_card import (
    DealOverride,
    OverrideRule,
    PositionOverride,
    PositionRule,
    StrategyCard,
)
from .strategy_card_header import (
    HEADER_FIELD_PATTERN,
    StrategyHeader,
    has_title_comment,
    parse_header,
)

_MAX_ROW_COUNT = 500
_MAX_RULE_COUNT = 5000
#: More than the deal overrides that fit in ``MAX_STRATEGY_FILE_BYTES``.
_MAX_TEXT_LINE_COUNT = 600_000
#: The most characters before a comment. A header field may have more.
_MAX_STATEMENT_LENGTH = 5000

_HIGH_CARDS_PATTERN = re.compile(r"high cards ?: ?(.*)")
_WILD_HEADING_PATTERN = re.compile(r"with (no|[0-5]) wild cards?\s*:?\s*")
_RULE_PATTERN = re.compile(
    rf"(?:{_WILD_HEADING_PATTERN.pattern})?"
    r'instead of "(.*?)"\s*,? keep "(.*?)"(?: when (.*))?'
)
_DEAL_OVERRIDE_PATTERN = re.compile(r"from (.{1,60}?) keep (.*)")
_POSITION_RULE_PATTERN = re.compile(r"in position ?[,:] ?(.*)")
_POSITION_OVERRIDE_PATTERN = re.compile(
    r"from (.{1,60}?) (?:keep (.{1,100}) if in position|ignore position)"
)
_LEVEL_HEADING_PATTERN = re.compile(r"level (\d{1,9}) ?:?")


class _Location(NamedTuple):
    line_number: int
    text_line: str

    def __str__(self) -> str:
        return f"line {self.line_number}, {quote_input(self.text_line)}"


class StrategyFileContents(NamedTuple):
    """A parsed file, and the pay table that it was validated against."""

    #: One for each level of Multi-Strike, or one for every deal.
    strategy_cards: list[StrategyCard]
    header: StrategyHeader
    pay_table: PayTable


def parse_strategy_file(
    file: StrategyFile, pay_table: PayTable | None = None
) -> StrategyFileContents:
    """Return the contents of ``file``. ``pay_table`` defaults to that of its header.

    Raise InputError, naming the path, if it is invalid or is for other wild cards.
    """
    with prefix_errors(file.path, InputError):
        _check_size(file.text)
        header = parse_header(file.text)
        pay_table = pay_table or header.resolve_pay_table()
        strategy_cards = [
            parse_strategy_card(text, pay_table)
            for text in _split_levels(file.text, pay_table)
        ]
        for strategy_card in strategy_cards:
            header.check_wild_cards(strategy_card, pay_table)
    return StrategyFileContents(strategy_cards, header, pay_table)


def parse_strategy_card(text: str, pay_table: PayTable) -> StrategyCard:
    """Return the strategy card in ``text``, ignoring the header.

    The high cards default to those of ``pay_table``. Raise one InputError that lists
    every invalid text line.
    """
    parser = _StrategyCardParser(pay_table, has_title_comment(text))
    for line_number, text_line in enumerate(text.splitlines(), 1):
        parser.parse_text_line(line_number, text_line)
    return parser.build_strategy_card()


def _check_size(text: str) -> None:
    """Raise InputError if ``text`` has too many text lines, or one that is too long."""
    text_lines = text.splitlines()
    if len(text_lines) > _MAX_TEXT_LINE_COUNT:
        raise InputError(
            f"the file has {len(text_lines):,} lines of text, "
            f"and the limit is {_MAX_TEXT_LINE_COUNT:,}"
        )
    for line_number, text_line in enumerate(text_lines, 1):
        length = len(text_line.partition("#")[0].strip())
        if length > _MAX_STATEMENT_LENGTH and not HEADER_FIELD_PATTERN.match(text_line):
            raise InputError(
                f"{_Location(line_number, text_line)}: it has {length:,} characters, "
                f"and the limit is {_MAX_STATEMENT_LENGTH:,}"
            )


def _split_levels(text: str, pay_table: PayTable) -> list[str]:
    """Return the text of each level, or only ``text`` if it has no level heading.

    Each has the text lines above the first heading, and keeps its line numbers.
    """
    text_lines = text.splitlines()
    headings = {
        index: int(match[1])
        for index, text_line in enumerate(text_lines)
        if "level" in text_line.lower()
        and (match := _LEVEL_HEADING_PATTERN.fullmatch(normalize_statement(text_line)))
    }
    if not headings:
        return [text]
    feature = pay_table.feature
    level_count = (
        len(feature.level_multipliers) if isinstance(feature, MultiStrike) else 1
    )
    if len(headings) != level_count:
        raise InputError(
            f"the file has cards for {format_count(len(headings), 'level')}, but "
            f"{pay_table.name} has {level_count}; a single card with no 'Level' "
            "heading serves in any game"
        )
    if list(headings.values()) != list(range(1, level_count + 1)):
        raise InputError(f"the 'Level' headings must run from 1 to {level_count}")
    starts = list(headings)
    preamble = text_lines[: starts[0]]
    return [
        "\n".join(
            preamble + [""] * (start + 1 - starts[0]) + text_lines[start + 1 : end]
        )
        for start, end in zip(starts, [*starts[1:], len(text_lines)])
    ]


class _StrategyCardParser:
    """Accumulates the statements and the errors of one file."""

    def __init__(self, pay_table: PayTable, is_generated: bool) -> None:
        self._high_card_ranks = get_high_card_ranks(pay_table)
        self._context = RowContext(pay_table, None, is_generated=is_generated)
        self._rows: list[tuple[_Location, RowReadings]] = []
        self._rules: list[OverrideRule] = []
        self._deal_overrides: list[DealOverride] = []
        self._position_rules: list[PositionRule] = []
        self._position_overrides: list[PositionOverride] = []
        self._errors: list[tuple[_Location, str]] = []

    def parse_text_line(self, line_number: int, text_line: str) -> None:
        """Record the statement in ``text_line``, or its error."""
        statement = normalize_statement(text_line)
        is_separator = not statement or statement.rstrip(" :") == "exceptions"
        if is_separator or HEADER_FIELD_PATTERN.match(text_line):
            return
        location = _Location(line_number, text_line)
        try:
            self._parse_statement(statement, location)
        except InputError as error:
            self._errors.append((location, str(error)))
        row_count = len(self._rows) + len(self._position_rules) + len(self._errors)
        if row_count > _MAX_ROW_COUNT or len(self._rules) > _MAX_RULE_COUNT:
            raise InputError(
                f"{location}: a strategy card has at most {_MAX_ROW_COUNT} lines "
                f"and {_MAX_RULE_COUNT} rules"
            )

    def build_strategy_card(self) -> StrategyCard:
        """Return the strategy card, or raise InputError with every recorded error."""
        numbering = detect_numbering([readings for _, readings in self._rows])
        rows = []
        errors = self._errors.copy()
        for location, readings in self._rows:
            try:
                rows.append(readings.select_row(numbering))
            except InputError as error:
                errors.append((location, str(error)))
        if errors:
            raise InputError(_format_errors(sorted(errors)))
        if not rows:
            raise InputError("there are no lines on the strategy card")
        return StrategyCard(
            self._high_card_ranks,
            tuple(rows),
            tuple(self._rules),
            tuple(self._deal_overrides),
            tuple(self._position_rules),
            tuple(self._position_overrides),
        )

    def _parse_statement(self, statement: str, location: _Location) -> None:
        unnumbered_text = re.sub(r"^\d+ ", "", statement)
        if match := _HIGH_CARDS_PATTERN.fullmatch(statement):
            self._high_card_ranks = _parse_high_card_ranks(match[1])
        elif match := _WILD_HEADING_PATTERN.fullmatch(unnumbered_text):
            self._context = self._context._replace(
                wild_count=_parse_wild_count(match[1]), has_implicit_heading=False
            )
        elif match := _RULE_PATTERN.fullmatch(unnumbered_text):
            self._rules.append(_parse_rule(match))
        elif match := _POSITION_RULE_PATTERN.fullmatch(unnumbered_text):
            clause = _parse_royal_clause(match[1])
            rule = PositionRule(self._context.wild_count, clause, len(self._rows))
            self._position_rules.append(rule)
        elif match := _POSITION_OVERRIDE_PATTERN.fullmatch(unnumbered_text):
            self._position_overrides.append(_parse_position_override(*match.groups()))
        elif match := _DEAL_OVERRIDE_PATTERN.fullmatch(unnumbered_text):
            self._deal_overrides.append(_parse_deal_override(match[1], match[2]))
        elif heading := parse_heading(statement, self._context, bool(self._rows)):
            self._context, row_text = heading
            if row_text:
                self._parse_row(row_text, location)
        else:
            self._parse_row(statement, location)

    def _parse_row(self, text: str, location: _Location) -> None:
        is_first_row = not self._rows and self._context.wild_count is None
        if is_first_row and text == "jacks or better":
            raise InputError(
                "this is a title or a hold: put # before a title, or write 'high pair'"
            )
        if is_column_header(text):
            return
        try:
            self._rows.append((location, parse_row(text, self._context)))
        except InputError:
            if not (is_first_row and is_title(text)):
                raise


def _format_errors(errors: list[tuple[_Location, str]]) -> str:
    messages = [f"{location}: {message}" for location, message in errors]
    if len(messages) == 1:
        return messages[0]
    summary = f"{len(messages)} lines cannot be read (# starts a comment):"
    return "\n  ".join([summary, *messages])


def _parse_high_card_ranks(text: str) -> frozenset[int]:
    return frozenset() if text == "none" else parse_ranks(text)


def _parse_wild_count(text: str) -> int:
    return 0 if text == "no" else int(text)


def _parse_rule(match: re.Match[str]) -> OverrideRule:
    wild_text, default_text, replacement_text, condition_text = match.groups()
    conditions = tuple(condition_text.split(" and ")) if condition_text else ()
    for condition in conditions:
        if condition not in CONDITIONS:
            raise InputError(f"{quote_input(condition)} is not a known condition")
    return OverrideRule(
        wild_count=None if wild_text is None else _parse_wild_count(wild_text),
        default_clause=parse_clause(spell_counts(default_text)),
        replacement_clause=parse_clause(spell_counts(replacement_text)),
        conditions=conditions,
    )


def _parse_deal_override(deal_text: str, held_text: str) -> DealOverride:
    cards = parse_cards(deal_text)
    held_cards = parse_cards("" if held_text == "nothing" else held_text)
    if len(cards) != HAND_SIZE:
        raise InputError(f"a deal is five cards, not {len(cards)}")
    for card in held_cards:
        if held_cards.count(card) > cards.count(card):
            raise InputError(f"{card} is kept, but is not in the deal")
    return DealOverride(cards, held_cards)


def _parse_royal_clause(text: str) -> Clause:
    clause = parse_clause(spell_counts(text))
    category = clause.category
    if category.target_kind is not HandKind.ROYAL_FLUSH and category != (None, 1):
        raise InputError(
            "a hold in position is one card, or two, three or four to a royal"
        )
    return clause


def _parse_position_override(
    deal_text: str, holds_text: str | None
) -> PositionOverride:
    cards = _parse_deal_override(deal_text, "nothing").cards
    holds: list[tuple[Card, ...]] = []
    for held_text in holds_text.split(", or else ") if holds_text else ():
        held_cards = _parse_deal_override(deal_text, held_text).held_cards
        suits = {card.suit for card in held_cards}
        royal_cards = {c for c in cards if c.suit in suits and c.rank in ROYAL}
        if len(suits) != 1 or set(held_cards) != royal_cards:
            raise InputError(
                f"{quote_input(held_text)} is not all the royal cards of one suit"
            )
        if all(set(hold) != royal_cards for hold in holds):
            holds.append(held_cards)
    return PositionOverride(cards, tuple(holds))
