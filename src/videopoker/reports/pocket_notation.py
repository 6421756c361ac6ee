"""The compact notation of a printed strategy card, and its key."""
from __future__ import annotations

import re
from typing import Iterable, cast

from ..rules.text import capitalize_first, lowercase_first
from ..strategy.clauses import Clause
from ..strategy.shapes import RankTuple
from ..strategy.strategy_card import StrategyRow

#: The meaning of each symbol, in the order of the key.
_SYMBOL_MEANINGS = {
    "RF": "royal flush",
    "SF": "straight flush",
    "FH": "full house",
    "FL": "flush",
    "ST": "straight",
    "5K": "five of a kind",
    "4K": "four of a kind",
    "3K": "three of a kind",
    "hi": "high cards",
    "≥": "at least",
    "≤": "at most",
}
#: Patterns and their replacements, applied in order.
_SUBSTITUTIONS = (
    (r"no more gaps than high cards", "gaps ≤ hi"),
    (r"at most one more gap than high cards", "gaps ≤ hi+1"),
    (r"nothing (below|above) (\w+)", r"none \1 \2"),
    (r"three to a flush: all high cards", "three suited high cards"),
    (r"royal( flush)?", "RF"),
    (r"straight flush", "SF"),
    (r"full house", "FH"),
    (r"flush", "FL"),
    (r"straight", "ST"),
    (r"high cards?", "hi"),
    (r"one", "1"),
    (r"two", "2"),
    (r"three", "3"),
    (r"four", "4"),
    (r"five", "5"),
    (r"(\d) of a kind", r"\1K"),
    (r"to a", "to"),
    (r"with a kicker", "+ kicker"),
    (r"at least (\d)", r"≥\1"),
    (r"at most (\d)", r"≤\1"),
    (r"(the )?wild cards", "wilds"),
)


def abbreviate_row(row: StrategyRow) -> str:
    """Return the text of ``row`` in compact notation."""
    texts = [_abbreviate_clause(clause, row.wild_count) for clause in row.clauses]
    is_simple_list = all(clause.is_plain_made_hand for clause in row.clauses)
    return capitalize_first((", " if is_simple_list else "; ").join(texts))


def list_key_entries(row_texts: Iterable[str]) -> list[tuple[str, str]]:
    """Return each symbol that occurs in ``row_texts``, with its meaning."""
    tokens = set(re.findall(r"\w+|[≥≤]", " ".join(row_texts)))
    return [entry for entry in _SYMBOL_MEANINGS.items() if entry[0] in tokens]


def _abbreviate_clause(clause: Clause, wild_count: int | None) -> str:
    if not wild_count:
        if ranks_text := _name_by_ranks(clause):
            return ranks_text
    text = lowercase_first(clause.format_text(wild_count))
    for pattern, replacement in _SUBSTITUTIONS:
        text = re.sub(rf"\b{pattern}\b", replacement, text)
    return text


def _name_by_ranks(clause: Clause) -> str | None:
    """Return a ``clause`` that only lists all its ranks as "QJ or KJ suited"."""
    if len(clause.constraints) != 1 or not clause.constraints[0].lists_rank_tuples:
        return None
    text, _, rank_tuples = clause.constraints[0]
    target_kind, card_count = clause.category
    if any(
        len(ranks) != card_count for ranks in cast(Iterable[RankTuple], rank_tuples)
    ):
        return None
    if target_kind is None:
        return f"{text} any suits"
    if clause.category.is_draw and target_kind.requires_one_suit:
        return f"{text} suited"
    return None
