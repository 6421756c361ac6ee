"""The candidate clauses from which the search builds a strategy card."""
from __future__ import annotations

from itertools import combinations_with_replacement, product
from typing import Iterator, NamedTuple, Sequence

import numpy as np

from ..analysis.arrays import BoolArray
from ..rules import HandKind, PayTable
from ..rules.ranks import ACE, JOKER_RANK, RANKS, ROYAL
from .clauses import Clause
from .constraints import (
    ALL_HIGH_CARDS,
    EXCESS_GAP_CONSTRAINTS,
    GAP_CONSTRAINTS,
    HIGH_CARD_CONSTRAINTS,
    LOWER_KICKER,
    NO_HALF_KICKER,
    NO_HIGH_CARDS,
    RANK_RANGE_CONSTRAINTS,
    Constraint,
    constrain_exact_ranks,
    constrain_kicker,
    constrain_main_rank,
)
from .shape_filter import ShapeFilter
from .shapes import HoldCategory, HoldShape, RankTuple, get_quick_quad_ranks
from .strategy_card import MAX_ROW_LENGTH

#: A clause is a candidate if this fraction of its shapes is optimal in some deal.
_MIN_OPTIMAL_FRACTION = 0.6
#: With two jokers, four to a flush matters although under that fraction is optimal.
_MIN_TWO_JOKER_OPTIMAL_FRACTION = 0.45
#: The complexity of a constraint in addition to its text, in characters.
_CONSTRAINT_COMPLEXITY = 6
_ANY_PAIR = Clause(HoldCategory(HandKind.PAIR, 2))


class _Candidate(NamedTuple):
    clause: Clause
    complexity: int
    shape_mask: BoolArray


def find_candidate_clauses(
    category: HoldCategory,
    wild_count: int,
    shape_filter: ShapeFilter,
    pay_table: PayTable,
    is_optimal: BoolArray,
) -> dict[Clause, BoolArray]:
    """Return clauses of ``category``, each with the mask of the shapes that it allows.

    ``is_optimal`` is whether each shape of ``shape_filter`` is best in some deal. Of
    the clauses that have the same mask, only the least complex is returned.
    """
    has_two_jokers = pay_table.deck_spec.joker_count > 1
    min_fraction = (
        _MIN_TWO_JOKER_OPTIMAL_FRACTION if has_two_jokers else _MIN_OPTIMAL_FRACTION
    )
    candidates_by_mask: dict[bytes, _Candidate] = {}
    for constraints in _iterate_constraints(
        category, shape_filter.shapes, pay_table, shape_filter.high_card_ranks
    ):
        shape_mask = shape_filter.evaluate_constraints(constraints)
        allowed_count = max(1, np.count_nonzero(shape_mask))
        optimal_fraction = np.count_nonzero(is_optimal & shape_mask) / allowed_count
        if optimal_fraction < min_fraction and (constraints or not category.is_made):
            continue
        clause = Clause(category, constraints)
        if len(clause.format_text(wild_count)) > MAX_ROW_LENGTH:
            continue
        candidate = _Candidate(
            clause, compute_complexity(clause, wild_count), shape_mask
        )
        equivalent = candidates_by_mask.get(shape_mask.tobytes())
        if equivalent is None or candidate.complexity < equivalent.complexity:
            candidates_by_mask[shape_mask.tobytes()] = candidate
    return {clause: mask for clause, _, mask in candidates_by_mask.values()}


def compute_complexity(clause: Clause, wild_count: int) -> int:
    """Return about how many characters ``clause`` adds to the name of its category."""
    if clause == _ANY_PAIR:
        return 1  # Breaks a tie in favor of "High pair" and "Low pair".
    constraint_text = clause.format_text(wild_count).partition(":")[2]
    if not constraint_text:
        return 0
    # Rank letters count twice, since they are harder to memorize than a phrase.
    rank_letter_count = sum(map(str.isupper, constraint_text))
    overhead = _CONSTRAINT_COMPLEXITY * len(clause.constraints)
    return len(constraint_text) + rank_letter_count + overhead


def _iterate_constraints(
    category: HoldCategory,
    shapes: Sequence[HoldShape],
    pay_table: PayTable,
    high_card_ranks: frozenset[int],
) -> Iterator[tuple[Constraint, ...]]:
    """Yield the combinations of constraints that players use with ``category``."""
    yield ()
    if get_quick_quad_ranks(pay_table):
        yield from _iterate_quick_quad_constraints(category, pay_table)
    if category.has_kicker:
        yield from _iterate_kicker_constraints(category, pay_table)
    elif category.has_main_rank:
        if high_card_ranks and category.card_count <= 2:
            yield (ALL_HIGH_CARDS,)
        if high_card_ranks and category.card_count == 2:
            yield (NO_HIGH_CARDS,)
        yield from zip(_iterate_main_rank_constraints(category, pay_table))
    elif not category.is_made:
        yield from _iterate_draw_constraints(category, bool(high_card_ranks))
        if category.target_kind is not HandKind.FLUSH:
            rank_tuples = {shape.ranks for shape in shapes}
            yield from zip(_iterate_exact_rank_constraints(category, rank_tuples))


def _iterate_draw_constraints(
    category: HoldCategory, has_high_cards: bool
) -> Iterator[tuple[Constraint, ...]]:
    """Yield constraints on high cards, and for straight draws on gaps and range."""
    high_card_constraints = HIGH_CARD_CONSTRAINTS if has_high_cards else ()
    if category.target_kind not in (HandKind.STRAIGHT_FLUSH, HandKind.STRAIGHT):
        yield from zip(high_card_constraints)
        return
    gap_constraints = GAP_CONSTRAINTS + (
        EXCESS_GAP_CONSTRAINTS if has_high_cards else ()
    )
    yield from product(GAP_CONSTRAINTS, high_card_constraints)
    yield from product(gap_constraints + high_card_constraints, RANK_RANGE_CONSTRAINTS)
    yield from zip(high_card_constraints + gap_constraints + RANK_RANGE_CONSTRAINTS)


def _iterate_kicker_constraints(
    category: HoldCategory, pay_table: PayTable
) -> Iterator[tuple[Constraint, ...]]:
    """Yield the ranks and kickers of each pay line that requires a kicker."""
    for pay_line in pay_table.lines:
        condition = pay_line.condition
        kicker_ranks = (condition.kickers or frozenset()) - {JOKER_RANK}
        if kicker_ranks and condition.ranks:
            main_rank_constraint = constrain_main_rank(condition.ranks, category)
            yield (main_rank_constraint, constrain_kicker(kicker_ranks))
        elif kicker_ranks:
            yield (constrain_kicker(kicker_ranks),)


def _iterate_quick_quad_constraints(
    category: HoldCategory, pay_table: PayTable
) -> Iterator[tuple[Constraint, ...]]:
    """Yield the kickers, and the two pairs, that can become a quick quad."""
    quick_quad_ranks = sorted(get_quick_quad_ranks(pay_table))
    if category.has_kicker:
        for constraints in ((LOWER_KICKER,), (LOWER_KICKER, NO_HALF_KICKER)):
            yield constraints
            for rank_constraint in _iterate_main_rank_constraints(category, pay_table):
                yield (rank_constraint, *constraints)
        for rank in quick_quad_ranks:
            for kicker_rank in (ACE, *range(RANKS[0], rank)):
                kicker_constraint = constrain_kicker([kicker_rank])
                yield (constrain_main_rank([rank], category), kicker_constraint)
    elif category.target_kind is HandKind.TWO_PAIR:
        for rank in quick_quad_ranks:
            if rank % 2 == 0:
                addend = ACE if rank == 2 else rank // 2
                ranks = tuple(sorted([rank, addend] * 2, reverse=True))
                yield (constrain_exact_ranks([ranks]),)


def _iterate_main_rank_constraints(
    category: HoldCategory, pay_table: PayTable
) -> Iterator[Constraint]:
    """Yield the ranks of each pay line, and ranges of ranks with or without the ace."""
    natural_ranks = [rank for rank in RANKS if rank not in pay_table.wild_ranks]
    pay_line_ranks = [pay_line.condition.ranks for pay_line in pay_table.lines]
    rank_ranges = [
        natural_ranks[first : last + 1]
        for first, last in combinations_with_replacement(range(len(natural_ranks)), 2)
    ]
    ranges_with_ace = [
        [*ranks, ACE]
        for ranks in rank_ranges
        if ranks[0] == natural_ranks[0] or len(ranks) < 3
    ]
    for ranks in [*dict.fromkeys(pay_line_ranks), *rank_ranges, *ranges_with_ace]:
        if ranks:
            yield constrain_main_rank(ranks, category)


def _iterate_exact_rank_constraints(
    category: HoldCategory, rank_tuples: set[RankTuple]
) -> Iterator[Constraint]:
    """Yield single members of ``rank_tuples``, and groups of those within a royal."""
    royal_tuples = [ranks for ranks in rank_tuples if ROYAL.issuperset(ranks)]
    is_short_straight_draw = (
        category.target_kind is HandKind.STRAIGHT
        and category.card_count < 4
        and category.card_count == len(min(rank_tuples))
    )
    tuple_groups: set[frozenset[RankTuple]] = set()
    # In these two categories, players name royal ranks as a royal draw or high cards.
    if not (category.target_kind is HandKind.STRAIGHT_FLUSH or is_short_straight_draw):
        rank_bounds = list(combinations_with_replacement(sorted(ROYAL), 2))
        tuple_groups.update(
            frozenset(
                ranks
                for ranks in royal_tuples
                if min_first <= ranks[0] <= max_first
                and min_last <= ranks[-1] <= max_last
            )
            for min_first, max_first in rank_bounds
            for min_last, max_last in rank_bounds
        )
        tuple_groups.update(frozenset([ranks]) for ranks in royal_tuples)
    if category.target_kind:
        other_tuples = rank_tuples.difference(royal_tuples)
        tuple_groups.update(frozenset([ranks]) for ranks in other_tuples)
    sorted_groups = sorted(sorted(group) for group in tuple_groups if group)
    return map(constrain_exact_ranks, sorted_groups)
