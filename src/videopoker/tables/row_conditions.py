"""The meaning of pasted rows as a whole: their conditions and their wild cards."""
from __future__ import annotations

import re
from dataclasses import replace
from functools import lru_cache
from typing import Sequence

from ..rules import DeckSpec, HandCondition, HandKind
from ..rules.ranks import JOKER_RANK, RANKS
from .catalog import GameFamily
from .row_cells import PastedRow
from .row_names import RowName
from .rows import raise_row_errors

_DEUCES = frozenset({2})
_DEUCES_AND_JOKER = re.compile(r"deuces (and|&) joker|jokers? (and|&) deuces", re.I)


def _has_wild_cards(names: Sequence[RowName]) -> bool:
    """Return whether ``names`` are those of a game with wild cards."""
    return any(
        name.is_wild
        or name.wild_rank
        or name.condition.hand_kind is HandKind.FIVE_OF_A_KIND
        for name in names
    )


def infer_deck_spec(names: Sequence[RowName], title: str) -> DeckSpec | None:
    """Return the deck that ``names`` or else ``title`` state, or None if unstated."""
    if not _has_wild_cards(names):
        return DeckSpec()
    wild_ranks = {name.wild_rank for name in names}
    if 2 in wild_ranks or any(_is_four_deuces(name.condition) for name in names):
        wild_ranks.update(*(name.condition.kickers or () for name in names))
        has_joker = JOKER_RANK in wild_ranks or bool(_DEUCES_AND_JOKER.search(title))
        return DeckSpec(_DEUCES, int(has_joker))
    has_deuces = bool(re.search(r"\bdeuces\b", title, re.I))
    joker_count = bool(re.search(r"\bjokers?\b", title, re.I)) + bool(
        re.search(r"\b(double|two|2) jokers?\b", title, re.I)
    )
    if not has_deuces and not joker_count:
        return None
    return DeckSpec(_DEUCES if has_deuces else frozenset(), joker_count)


def resolve_conditions(rows: Sequence[PastedRow]) -> list[HandCondition]:
    """Return the condition of each of ``rows``, or raise TableError if one repeats."""
    names = [row.name for row in rows]
    conditions = [_resolve_condition(name, names) for name in names]
    raise_row_errors(
        [
            row.format_error(
                f"{rows[first_index].position} is for the same hand; "
                "give one table, with each hand once"
            )
            for index, (row, condition) in enumerate(zip(rows, conditions))
            if (first_index := conditions.index(condition)) < index
        ]
    )
    return conditions


def normalize_conditions(
    conditions: Sequence[HandCondition], deck_spec: DeckSpec
) -> list[HandCondition]:
    """Return ``conditions`` without the ranks that narrower ones or wild cards take.

    Beside "four aces" and "four 2s-4s", "four of a kind" equals "four 5s-kings".
    """

    def get_ranks(condition: HandCondition) -> frozenset[int]:
        return condition.ranks or frozenset(RANKS)

    def normalize_condition(condition: HandCondition) -> HandCondition:
        if not condition.hand_kind.set_size or condition.is_natural:
            return condition
        narrower_ranks = [
            get_ranks(other)
            for other in conditions
            if other.hand_kind is condition.hand_kind
            and replace(other, ranks=condition.ranks) == condition
            and get_ranks(other) < get_ranks(condition)
        ]
        ranks = get_ranks(condition).difference(deck_spec.wild_ranks, *narrower_ranks)
        return replace(condition, ranks=ranks)

    return list(map(normalize_condition, conditions))


@lru_cache(maxsize=None)
def normalize_game_conditions(family: GameFamily) -> tuple[HandCondition, ...]:
    """Return :func:`normalize_conditions` for the pay lines of the game ``family``."""
    pay_table = family.base_pay_table
    conditions = [pay_line.condition for pay_line in pay_table.lines]
    return tuple(normalize_conditions(conditions, pay_table.deck_spec))


def _is_four_deuces(condition: HandCondition) -> bool:
    return condition.hand_kind is HandKind.FOUR_OF_A_KIND and condition.ranks == _DEUCES


def _resolve_condition(name: RowName, names: Sequence[RowName]) -> HandCondition:
    condition = name.condition
    if not _has_wild_cards(names):
        return replace(condition, is_natural=False)
    # Beside a wild royal, an unqualified one is natural.
    is_natural_royal = (
        condition.hand_kind is HandKind.ROYAL_FLUSH
        and not name.is_wild
        and any(other.is_wild for other in names)
    )
    if is_natural_royal or _is_four_deuces(condition):
        return replace(condition, is_natural=True)
    return condition
