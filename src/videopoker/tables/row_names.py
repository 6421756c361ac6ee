"""The names of pay lines, as machines and web pages spell them."""
from __future__ import annotations

import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ..rules import HandCondition, HandKind, InputError, PayTable, RoyalOrder
from ..rules.pay_table import MAX_NAME_LENGTH
from ..rules.ranks import ACE, parse_rank, parse_ranks
from ..rules.text import join_words, quote_input

_NUMBER_WORDS = "one two three four five six seven eight nine ten".split()
_WILD_CARD = r"(?:wild )?(?P<wild_card>wild|deuce|2|joker)s?(?: cards?)?"
#: Substitutions, in order, that reduce the spellings of a name to one.
_SUBSTITUTIONS = [
    (r"['\u2019`*]", ""),
    (r"[\u2010-\u2015\u2212]|\b(thru|through|to)\b", "-"),
    (r"\bw/o\b|\bw/out\b|\bwithout\b", " no "),
    (r"\+\W*$|(\b(or|and)|&) (better|higher|up)\b", " or_better "),
    (r"\bw/|\bw\b|\+|\bplus\b", " with "),
    (r"\bkickers?\b", " "),
    (r"[,/&()._]+(?!better)|\b(and|or|an|the)\b", " "),
    (r"\bsixes\b", "6s"),
    (r"\btreys?\b", "3s"),
    (r"\bfaces?( cards?)?\b", "j-k"),
    *(
        (rf"\b{word}(?=s?\b)", str(value))
        for value, word in enumerate(_NUMBER_WORDS, 1)
    ),
    (r"\b([345])[ -]*(of[ -]*(a[ -]*)?kind|oak\b|kind)[ -]*", r"\1 "),
    (r"\bquads?\b", "4"),
    (r"\btrips?\b", "3"),
    (r"\bstr8?\b", "straight"),
    (r"(?<=[a-z\d])-(?=flush|house|pair)", " "),
    (r"\s*-\s*", "-"),
    (r"^[\s-]+|[\s-]+$", ""),
    (r"\s+", " "),
    (r"with (a|any) (?=ace|deuce|joker|wild)|with any ", "with "),
    (r"^((any|all) )?(other )?(?=[345]\b)| ((any|all) )?others?$", ""),
]
_NATURAL_MARKER = re.compile(rf"\bnatural\b|\bno (?:a )?{_WILD_CARD}")
_WILD_ROYAL = re.compile(
    rf"(?=.*royal)(?:royal(?: flush)? (?:with )?)?{_WILD_CARD}(?: wild)?"
    r"(?: royal(?: flush)?)?"
)
_ORDERED_ROYAL = re.compile(
    r"(?:royal(?: flush)? )?(?P<order>seq|sequential|rev|reversible)"
    r"(?: (?:royals?(?: flush)?|rf))?"
)
_WILD_COUNT_NAME = re.compile(rf"5 (?:with )?(?P<wild_count>[1-4]) (?!2){_WILD_CARD}")
_SET_NAME = re.compile(r"([345])(?: (?!with)(.+?))?(?: with (.+))?")
_PAIR_NAME = re.compile(r"(?:(?:1 )?pair (?:of )?)(.+?)( or_better)?|(\w+)( or_better)")
_SET_KINDS = {kind.set_size: kind for kind in HandKind if kind.set_size}
_FIXED_NAMES = {
    r"royal( ?flush)?|royal straight flush|rf": HandKind.ROYAL_FLUSH,
    r"straight ?flush|sf": HandKind.STRAIGHT_FLUSH,
    r"full ?house|fh": HandKind.FULL_HOUSE,
    r"flush": HandKind.FLUSH,
    r"straight": HandKind.STRAIGHT,
    r"2 ?pairs?( or_better)?": HandKind.TWO_PAIR,
    r"any pair": HandKind.PAIR,
}


class RowName(NamedTuple):
    """The ``condition`` that a name states, and what it says about wild cards."""

    condition: HandCondition
    #: Whether the name requires a wild card, as "wild royal" does.
    is_wild: bool = False
    #: The rank that the name gives as wild, as "royal with deuces" does.
    wild_rank: int | None = None


@lru_cache(maxsize=1024)
def parse_row_name(text: str) -> RowName | None:
    """Return the meaning of the pay line name ``text``, or None if it is uncertain.

    >>> parse_row_name("4 2s, 3s, 4s w/ACE,2,3,4").condition.name
    'Four 2s-4s with 2-4 A'
    """
    if len(text) > MAX_NAME_LENGTH:
        return None
    name = _normalize_name(text)
    if match := _WILD_ROYAL.fullmatch(name):
        return RowName(HandCondition(HandKind.ROYAL_FLUSH), True, _get_wild_rank(match))
    if match := _ORDERED_ROYAL.fullmatch(name):
        is_sequential = match["order"].startswith("seq")
        order = RoyalOrder.ASCENDING if is_sequential else RoyalOrder.EITHER
        return RowName(HandCondition(HandKind.ROYAL_FLUSH, order=order))
    if match := _WILD_COUNT_NAME.fullmatch(name):
        wild_count = int(match["wild_count"])
        condition = HandCondition(HandKind.FIVE_OF_A_KIND, wild_count=wild_count)
        return RowName(condition, False, _get_wild_rank(match))
    if re.fullmatch(r"5 wilds?( cards)?", name):
        name = "4 deuces with joker"
    marker = _NATURAL_MARKER.search(name)
    with suppress(InputError):
        unmarked_name = " ".join(_NATURAL_MARKER.sub("", name).split())
        condition = _parse_condition(unmarked_name, is_natural=bool(marker))
        return condition and RowName(condition, False, _get_wild_rank(marker))
    return None


def find_pay_line_index(pay_table: PayTable, name: str) -> int:
    """Return the index of the one pay line that ``name`` means, or raise InputError.

    >>> from videopoker import load_table
    >>> [find_pay_line_index(load_table("ddb"), name) for name in ("royal", "aces")]
    [0, 4]
    """
    indices = [
        index
        for index, pay_line in enumerate(pay_table.lines)
        if pay_line.name.casefold() == name.strip().casefold()
    ]
    # A meter is often named by its ranks alone: "aces", "deuces", "2-4".
    for prefix in ("", "4 ", "5 "):
        if not indices and (row_name := parse_row_name(prefix + name)):
            indices = _find_matching_indices(pay_table, row_name)
    if len(indices) == 1:
        return indices[0]
    problem = "several pay lines" if indices else "no pay line"
    choices = [pay_table.lines[index] for index in indices] or pay_table.lines
    raise InputError(
        f"{quote_input(name)} matches {problem} of {pay_table.name}; "
        f"use {join_words(quote_input(pay_line.name) for pay_line in choices)}"
    )


def _find_matching_indices(pay_table: PayTable, row_name: RowName) -> list[int]:
    """Return the pay lines that equal ``row_name``, or else those that narrow it."""
    target = row_name.condition
    is_royal = target.hand_kind is HandKind.ROYAL_FLUSH and not target.order
    if is_royal and not row_name.is_wild and pay_table.royal_index is not None:
        return [pay_table.royal_index]
    if row_name.is_wild and not pay_table.wild_ranks:
        return []
    candidates = {
        index: condition
        for index, condition in enumerate(line.condition for line in pay_table.lines)
        if condition.hand_kind is target.hand_kind
        and target.ranks in (None, condition.ranks)
        and target.kickers in (None, condition.kickers)
        and target.wild_count in (None, condition.wild_count)
        and target.order is condition.order
        and not (row_name.is_wild and condition.is_natural)
    }
    exact_indices = [
        index
        for index, condition in candidates.items()
        if (condition.ranks, condition.kickers) == (target.ranks, target.kickers)
        and condition.wild_count == target.wild_count
    ]
    return exact_indices or list(candidates)


def _normalize_name(text: str) -> str:
    name = unicodedata.normalize("NFKC", text).lower()
    for pattern, replacement in _SUBSTITUTIONS:
        name = re.sub(pattern, replacement, name)
    return name


def _get_wild_rank(match: re.Match[str] | None) -> int | None:
    wild_card = match and match["wild_card"]
    return parse_rank(wild_card) if wild_card and wild_card != "wild" else None


def _parse_condition(name: str, is_natural: bool) -> HandCondition | None:
    for pattern, hand_kind in _FIXED_NAMES.items():
        if re.fullmatch(pattern, name):
            return HandCondition(hand_kind, is_natural=is_natural)
    if match := _PAIR_NAME.fullmatch(name):
        ranks = _parse_rank_list(match[1] or match[3])
        if match[2] or match[4]:
            ranks = frozenset(range(min(ranks), ACE + 1))
        # "Pair of jacks" may or may not include the higher pairs.
        is_certain = len(ranks) > 1 or ranks == {ACE}
        return HandCondition(HandKind.PAIR, ranks) if is_certain else None
    if match := _SET_NAME.fullmatch(name):
        ranks, kickers = (
            _parse_rank_list(text) if text else None for text in match.group(2, 3)
        )
        if ranks and kickers and len(ranks) == 1:
            # The "a" of "four aces with a 2, 3 or 4" cannot be a fifth ace.
            kickers = kickers - ranks or kickers
        hand_kind = _SET_KINDS[int(match[1])]
        return HandCondition(hand_kind, ranks, kickers, is_natural)
    return None


def _parse_rank_list(text: str) -> frozenset[int]:
    # "2-3-4" and "JQK" are lists.
    text = re.sub(r"\w+(-\w+){2,}", lambda match: match[0].replace("-", " "), text)
    text = re.sub(r"\b(a?234|jqka?)\b", lambda match: " ".join(match[0]), text)
    return parse_ranks(text)
