"""The phrases that restrict a published hold, such as "with 2 high cards"."""
from __future__ import annotations

import re
from typing import Callable

from ..rules import HandKind, InputError
from ..rules.cards import HAND_SIZE
from ..rules.ranks import RANKS, TEN, format_rank_word
from ..rules.text import format_count_in_words, quote_input
from .clauses import Clause
from .constraints import (
    CONSTRAINTS_BY_TEXT,
    Constraint,
    Feature,
    constrain_exact_ranks,
    constrain_kicker,
    constrain_main_rank,
)
from .published_terms import (
    RANK,
    RANK_LIST_SEPARATOR,
    RANK_RANGES,
    WILD_NOUN,
    RowContext,
    parse_rank_ranges,
    parse_rank_tuple,
)
from .shapes import HoldCategory

#: Returns the alternatives that a clause becomes; none if the phrase does not apply.
_Handler = Callable[[re.Match[str], Clause, RowContext], list[Clause]]
_HANDLERS: list[tuple[re.Pattern[str], _Handler]] = []
#: It excludes "or", because qualifiers are combined by conjunction.
_CONNECTIVE_PATTERN = re.compile(r"(?:[ ,:()]|- |(?:with|and|but|of)\b)*")
#: The Wizard of Odds' three types of straight flush draw.
_TYPE_CONSTRAINTS = {
    "1": "no more gaps than high cards",
    "2": "high cards - gaps = -1",
    "3": "high cards - gaps = -2",
}


def apply_qualifiers(clause: Clause, text: str, context: RowContext) -> list[Clause]:
    """Return the alternatives that ``clause`` becomes under the phrases of ``text``.

    Raise InputError unless every word is consumed.
    """
    connective = _CONNECTIVE_PATTERN.match(text)
    text = text[connective.end() if connective else 0 :]
    if not text:
        return [clause]
    for pattern, handler in _HANDLERS:
        match = pattern.match(text)
        if match and (alternatives := handler(match, clause, context)):
            return [
                result
                for alternative in alternatives
                for result in apply_qualifiers(
                    alternative, text[match.end() :], context
                )
            ]
    raise InputError(
        f"{quote_input(text.strip(' ()'))} is not a known limit on "
        f"{quote_input(clause.category.name)}"
    )


def add_constraints(clause: Clause, *constraints: Constraint | str) -> Clause:
    """Return ``clause`` with more ``constraints``, each an object or its text."""
    resolved_constraints = list(clause.constraints)
    for constraint in constraints:
        if isinstance(constraint, Constraint):
            resolved_constraints.append(constraint)
        elif constraint in CONSTRAINTS_BY_TEXT:
            resolved_constraints.append(CONSTRAINTS_BY_TEXT[constraint])
        else:
            raise InputError(f"{quote_input(constraint)} is not a known limit")
    # The saved syntax reads every rank after "kicker" as the kicker's.
    resolved_constraints.sort(key=lambda other: other.feature is Feature.KICKER_RANK)
    return Clause(clause.category, tuple(dict.fromkeys(resolved_constraints)))


def format_count_range(min_count: int, max_count: int, noun: str) -> list[str]:
    """Return the constraint texts for ``min_count`` to ``max_count`` of ``noun``."""
    if not 0 <= min_count <= max_count <= HAND_SIZE:
        raise InputError(f"no hold has that number of {noun}s")
    if max_count == 0:
        return [f"no {noun}s"]
    if min_count == max_count:
        return [f"exactly {format_count_in_words(min_count, noun)}"]
    texts = []
    if min_count:
        texts.append(f"at least {format_count_in_words(min_count, noun)}")
    if max_count < HAND_SIZE:
        texts.append(f"at most {format_count_in_words(max_count, noun)}")
    return texts


def _register_qualifier(pattern: str) -> Callable[[_Handler], _Handler]:
    """Return a decorator that registers a handler. Earlier patterns take priority."""

    def register_handler(handler: _Handler) -> _Handler:
        _HANDLERS.append((re.compile(rf"(?:{pattern})(?!\w)"), handler))
        return handler

    return register_handler


def _count_natural_cards(clause: Clause, context: RowContext) -> int:
    wild_count = context.wild_count if clause.category.target_kind else 0
    return clause.category.card_count - (wild_count or 0)


@_register_qualifier(r"high card ?(?:-|minus) ?gaps ?(>?=) ?([-+]?\d)")
def _apply_gap_difference(
    match: re.Match[str], clause: Clause, _: RowContext
) -> list[Clause]:
    return [add_constraints(clause, f"high cards - gaps {match[1]} {int(match[2])}")]


@_register_qualifier(r"type (\d)")
def _apply_draw_type(
    match: re.Match[str], clause: Clause, context: RowContext
) -> list[Clause]:
    if clause.category != (HandKind.STRAIGHT_FLUSH, 3) or context.pay_table.wild_ranks:
        return []
    if match[1] not in _TYPE_CONSTRAINTS:
        raise InputError(
            "only a scale of types 1 to 3 is known; replace every type by its "
            "definition, in high cards and gaps"
        )
    return [add_constraints(clause, _TYPE_CONSTRAINTS[match[1]])]


@_register_qualifier(
    r"(?:exactly |(?P<lower>at least )|(?P<upper>at most |up to ))?"
    r"(?P<count>\d|no|without)"
    r"(?:(?:-| or )(?P<last>\d)|(?P<more>\+| or more)|(?P<fewer> or (?:fewer|less)))?"
    rf" (?:(?P<feature>high card|gap)s?|{WILD_NOUN})"
)
def _apply_count(
    match: re.Match[str], clause: Clause, context: RowContext
) -> list[Clause]:
    if match["noun"]:
        context.require_wild_noun(match["noun"])
    elif not clause.category.is_draw:
        return []
    count = int(match["count"]) if match["count"].isdigit() else 0
    last_count = int(match["last"] or count)
    if " or " in match[0] and last_count > count + 1:
        return []  # "0 or 2" is not a range.
    min_count = 0 if match["upper"] or match["fewer"] else count
    max_count = HAND_SIZE if match["lower"] or match["more"] else last_count
    if match["noun"] and min_count == max_count == context.wild_count:
        return [clause]
    if match["noun"] and max_count == 0:
        return []  # The constraint "no wild cards" would discard a dealt wild card.
    texts = format_count_range(min_count, max_count, match["feature"] or "wild card")
    return [add_constraints(clause, *texts)]


@_register_qualifier(r"spread (?:of )?([2-5])")
def _apply_spread(
    match: re.Match[str], clause: Clause, context: RowContext
) -> list[Clause]:
    gap_count = int(match[1]) - _count_natural_cards(clause, context)
    return [add_constraints(clause, *format_count_range(gap_count, gap_count, "gap"))]


@_register_qualifier(r"open|inside|double inside")
def _apply_draw_end(
    match: re.Match[str], clause: Clause, _: RowContext
) -> list[Clause]:
    if not clause.category.is_draw:
        return []
    gap_count = ["open", "inside", "double inside"].index(match[0])
    if gap_count == 1 and clause.category == (HandKind.STRAIGHT, 4):
        return [add_constraints(clause, "at least one gap")]
    return [add_constraints(clause, *format_count_range(gap_count, gap_count, "gap"))]


@_register_qualifier(r"(?:(\d) )?consecutive(?: (?:singleton|card)s)?")
def _apply_consecutive(
    match: re.Match[str], clause: Clause, context: RowContext
) -> list[Clause]:
    if match[1] and int(match[1]) != _count_natural_cards(clause, context):
        return []
    return [add_constraints(clause, "consecutive")]


@_register_qualifier(r"suited|unsuited")
def _apply_suits(match: re.Match[str], clause: Clause, _: RowContext) -> list[Clause]:
    return [add_constraints(clause, match[0])] if clause.category.card_count > 1 else []


@_register_qualifier(r"natural|wild")
def _apply_wild_use(
    match: re.Match[str], clause: Clause, context: RowContext
) -> list[Clause]:
    if match[0] == "wild":
        context.require_wild_noun("wild")
    if context.wild_count is not None and bool(context.wild_count) == (
        match[0] == "wild"
    ):
        return [clause]
    text = "at least one wild card" if match[0] == "wild" else "no wild cards"
    return [add_constraints(clause, text)]


@_register_qualifier(
    r"(?:if more than 2,? (?:then )?)?(?:(?:pick|keep|hold) )?lowest 2"
)
def _accept_lowest_two(
    _: re.Match[str], clause: Clause, __: RowContext
) -> list[Clause]:
    # This is already the tie-break between two high cards.
    return [clause] if clause.category == (None, 2) else []


@_register_qualifier(rf"({RANK_RANGES})[ -]high(?:est)?(?! card)")
def _apply_highest_rank(
    match: re.Match[str], clause: Clause, _: RowContext
) -> list[Clause]:
    if clause.constrains_feature(Feature.HIGHEST_RANK):
        return []
    words = map(format_rank_word, sorted(parse_rank_ranges(match[1])))
    return [add_constraints(clause, f"{word} high") for word in words]


@_register_qualifier(rf"(?:({RANK_RANGES}|any) )?kicker(?: ({RANK_RANGES}))?")
def _apply_kicker(match: re.Match[str], clause: Clause, _: RowContext) -> list[Clause]:
    target_kind, card_count = clause.category
    if (
        not clause.category.is_set
        or clause.category.has_kicker
        or card_count == HAND_SIZE
    ):
        return []
    rank_texts = [text for text in match.groups() if text and text != "any"]
    # In "2s-4s kicker a", the plural ranks are those of the set.
    if match[1] and ("s" in match[1] or len(rank_texts) > 1):
        return []
    clause = clause._replace(category=HoldCategory(target_kind, card_count + 1))
    return [
        add_constraints(
            clause, *(constrain_kicker(parse_rank_ranges(text)) for text in rank_texts)
        )
    ]


@_register_qualifier(rf"(?:no|not|without|except|besides|other than) ({RANK_RANGES})")
def _apply_excluded_ranks(
    match: re.Match[str], clause: Clause, _: RowContext
) -> list[Clause]:
    ranks = parse_rank_ranges(match[1])
    if clause.category.has_main_rank:
        return _exclude_main_ranks(clause, ranks)
    if not re.match("no |without ", match[0]):
        return []  # "Except 2-3-4" excludes one hold, and not each of its ranks.
    return [
        add_constraints(
            clause, *(f"no {format_rank_word(rank)}" for rank in sorted(ranks))
        )
    ]


def _exclude_main_ranks(clause: Clause, excluded_ranks: frozenset[int]) -> list[Clause]:
    """Return ``clause`` with one list of main ranks, or no clause if it is empty."""
    ranks = set(RANKS) - excluded_ranks
    other_constraints = []
    for constraint in clause.constraints:
        if constraint.feature is Feature.MAIN_RANK:
            ranks = {rank for rank in ranks if rank in constraint.allowed_values}
        else:
            other_constraints.append(constraint)
    if not ranks:
        return []
    clause = clause._replace(constraints=tuple(other_constraints))
    return [add_constraints(clause, constrain_main_rank(ranks, clause.category))]


@_register_qualifier(rf"({RANK}(?:-?{RANK})+) or better")
def _apply_lowest_run(
    match: re.Match[str], clause: Clause, _: RowContext
) -> list[Clause]:
    if CONSTRAINTS_BY_TEXT["consecutive"] not in clause.constraints:
        return []
    lowest_word = format_rank_word(min(parse_rank_tuple(match[1])))
    return [add_constraints(clause, f"nothing below {lowest_word}")]


@_register_qualifier(
    rf"(?:{RANK}s(?:(?:{RANK_LIST_SEPARATOR}|-| ){RANK}s)*|{RANK_RANGES})"
    r"(?: or better)?"
)
def _apply_main_ranks(
    match: re.Match[str], clause: Clause, _: RowContext
) -> list[Clause]:
    has_ranks = clause.constrains_feature(Feature.MAIN_RANK)
    # One singular rank after a set may be a kicker, or a number in another column.
    is_ambiguous = clause.category.is_set and re.fullmatch(RANK, match[0])
    if not clause.category.has_main_rank or has_ranks or is_ambiguous:
        return []
    ranks = parse_rank_ranges(match[0])
    return [add_constraints(clause, constrain_main_rank(ranks, clause.category))]


@_register_qualifier(rf"(?:{RANK}{{2,4}}(?:{RANK_LIST_SEPARATOR}|(?!\w)))+")
def _apply_exact_ranks(
    match: re.Match[str], clause: Clause, context: RowContext
) -> list[Clause]:
    # A second list would have to hold as well as the first, and so match nothing.
    has_list = any(constraint.lists_rank_tuples for constraint in clause.constraints)
    if has_list:
        return []
    rank_tuples = list(map(parse_rank_tuple, re.split(RANK_LIST_SEPARATOR, match[0])))
    natural_count = _count_natural_cards(clause, context)
    if any(len(ranks) != natural_count for ranks in rank_tuples):
        return []
    if not clause.category.has_main_rank:
        return [add_constraints(clause, constrain_exact_ranks(rank_tuples))]
    # The list can only repeat the main ranks, as in "four aces (AAAA)".
    if any(len(set(ranks)) > 1 for ranks in rank_tuples):
        return []
    main_ranks = {ranks[0] for ranks in rank_tuples}
    is_repeated = constrain_main_rank(main_ranks, clause.category) in clause.constraints
    return [clause] if is_repeated else []


@_register_qualifier(r"(?:including )?(10|[jqka])")
def _apply_included_rank(
    match: re.Match[str], clause: Clause, _: RowContext
) -> list[Clause]:
    if not clause.category.is_draw:
        return []
    [rank] = parse_rank_tuple(match[1])
    return [add_constraints(clause, f"including {format_rank_word(rank)}")]


@_register_qualifier(r"(?:except|not|unless) missing deuce")
def _exclude_missing_deuce(
    _: re.Match[str], clause: Clause, context: RowContext
) -> list[Clause]:
    if clause.category != (HandKind.STRAIGHT, 4) or not context.is_wild_noun("deuce"):
        return []
    # A345 is the only such draw, and the only one with both an ace and a 3.
    return [add_constraints(clause, text) for text in ("no ace", "no 3")]


@_register_qualifier(r"(\d+)[ )]*$")
def _accept_pay(match: re.Match[str], clause: Clause, _: RowContext) -> list[Clause]:
    # A made hand's expected value is an integer. After a set, it could be a rank.
    could_be_rank = clause.category.is_set and (
        int(match[1]) <= TEN or clause.category.card_count < 4
    )
    return [clause] if clause.category.is_made and not could_be_rank else []
