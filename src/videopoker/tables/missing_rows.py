"""Detects the rows that a truncated paste lacks."""
from __future__ import annotations

from typing import Iterator, Sequence

from ..rules import MAX_BET, DeckSpec, HandCondition, HandKind, PayLine, TableError
from ..rules.ranks import RANKS
from ..rules.text import join_words, lowercase_first
from .catalog import get_game_families
from .row_cells import PastedRow
from .row_conditions import normalize_conditions, normalize_game_conditions

NATURAL_ROYAL = HandCondition(HandKind.ROYAL_FLUSH, is_natural=True)
_PAIR_KINDS = (HandKind.PAIR, HandKind.TWO_PAIR)
#: Rows with more pays than this that differ from a game's are not taken for that game.
_MAX_CHANGE_COUNT = 3


def require_every_hand(
    conditions: Sequence[HandCondition], deck_spec: DeckSpec
) -> None:
    """Raise TableError if ``conditions`` lack a hand, as a truncated paste does."""
    optional_kinds = [
        HandKind.QUICK_QUAD,
        *(_PAIR_KINDS if deck_spec.wild_ranks else [HandKind.FIVE_OF_A_KIND]),
    ]
    missing_conditions = []
    for hand_kind in reversed(HandKind):
        rank_sets = [
            condition.ranks or RANKS
            for condition in conditions
            if condition.hand_kind is hand_kind
            and not (condition.kickers or condition.is_natural or condition.wild_count)
        ]
        missing_ranks = frozenset(RANKS).difference(deck_spec.wild_ranks, *rank_sets)
        if not rank_sets and hand_kind not in optional_kinds:
            missing_conditions.append(HandCondition(hand_kind))
        elif rank_sets and missing_ranks and hand_kind is not HandKind.PAIR:
            missing_conditions.append(HandCondition(hand_kind, missing_ranks))
    if missing_conditions:
        raise _create_missing_row_error(missing_conditions)


def require_natural_royal(
    rows: Sequence[PastedRow], conditions: Sequence[HandCondition]
) -> None:
    """Raise TableError if ``rows`` have a wild royal, but no natural one."""
    if any(row.name.is_wild for row in rows) and NATURAL_ROYAL not in conditions:
        raise _create_missing_row_error([NATURAL_ROYAL])


def require_end_rows(pay_lines: Sequence[PayLine], deck_spec: DeckSpec) -> None:
    """Raise TableError if ``pay_lines`` are nearest to a game without an end row.

    Joker Kings without its last row has the hands of Joker Two Pair, but not its pays.
    """
    _, missing_conditions = min(
        _compare_with_games(pay_lines, deck_spec),
        key=lambda match: (match[0], len(match[1])),
        default=(0, []),
    )
    if missing_conditions:
        raise _create_missing_row_error(missing_conditions)


def _compare_with_games(
    pay_lines: Sequence[PayLine], deck_spec: DeckSpec
) -> Iterator[tuple[int, list[HandCondition]]]:
    """Yield the number of changed pays, and the end rows missing, for similar games."""
    keys = normalize_conditions([line.condition for line in pay_lines], deck_spec)
    pays_by_key = dict(zip(keys, (line.get_pay(MAX_BET) for line in pay_lines)))
    for family in get_game_families():
        game_keys = normalize_game_conditions(family)
        if not 0 <= len(game_keys) - len(keys) <= 2:
            continue
        if not set(game_keys[1:-1]) <= pays_by_key.keys() <= set(game_keys):
            continue
        # The first row is the royal, whose pay varies too much to identify a game.
        change_count = min(
            sum(
                pays_by_key.get(key, pay) != pay
                for key, pay in zip(game_keys[1:], pays)
            )
            for _, *pays in family.profile.variation_pays
        )
        if change_count <= _MAX_CHANGE_COUNT:
            yield change_count, [
                pay_line.condition
                for pay_line, key in zip(family.base_pay_table.lines, game_keys)
                if key not in pays_by_key
            ]


def _create_missing_row_error(conditions: Sequence[HandCondition]) -> TableError:
    names = (lowercase_first(condition.name) for condition in conditions)
    return TableError(
        f"there is no row for {join_words(names)}; "
        "paste the whole table, with a pay of 0 for a hand that has none"
    )
