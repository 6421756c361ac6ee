"""The loss of every candidate clause on every deal, compressed for the search.

A *loss* is the return that a hold forgoes against the best hold, weighted by the deal's
probability. A *blunder* is a hold worth at least one whole bet less than the best hold.
"""
from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..analysis.arrays import BoolArray, FloatArray, IndexArray, IntArray, sum_by_index
from .clause_groups import (
    ClauseGroup,
    Slot,
    build_natural_royal_group,
    iterate_clause_groups,
)
from .clauses import Clause
from .indexing import index_distinct
from .matching import Matcher
from .objective import Objective


class SearchProblem(NamedTuple):
    """The deals with ``wild_count`` wild cards, as a sparse matrix of losses.

    No list of clauses can distinguish deals that have the same prefixes, so here a
    "deal" is the sum of all such deal classes. An *entry* is one prefix of one deal,
    and entries are sorted by deal. Clauses and prefixes are indexed across all groups.
    """

    wild_count: int
    clauses: list[Clause]
    #: The selection matrix of each clause group.
    selection_matrices: list[BoolArray]
    entry_deals: IndexArray
    entry_prefixes: IndexArray
    entry_losses: FloatArray
    #: [entry]: the number of its deal classes in which the hold is a blunder.
    entry_blunder_counts: FloatArray
    #: [deal]: the loss from holding only the wild cards.
    fallback_losses: FloatArray
    fallback_blunder_counts: FloatArray
    deal_probabilities: FloatArray
    #: [deal]: the return of the best hold, weighted by the deal's probability.
    optimal_returns: FloatArray

    @property
    def deal_count(self) -> int:
        """The number of merged deals."""
        return len(self.deal_probabilities)

    def penalize_blunders(self, penalty: float) -> SearchProblem:
        """Return a copy in which each blunder adds ``penalty`` to the losses."""
        entry_penalties = penalty * self.entry_blunder_counts
        fallback_penalties = penalty * self.fallback_blunder_counts
        return self._replace(
            entry_losses=self.entry_losses + entry_penalties,
            fallback_losses=self.fallback_losses + fallback_penalties,
        )


def build_search_problems(
    objective: Objective, matcher: Matcher
) -> list[SearchProblem]:
    """Return one problem for each wild card count, in descending order of the count."""
    builder = _ProblemBuilder(objective, matcher)
    wild_counts = np.flatnonzero(np.bincount(matcher.shape_table.wild_counts))
    problems = list(map(builder.build_problem, reversed(wild_counts.tolist())))
    objective.release_values()
    return problems


class _Entries(NamedTuple):
    """Parallel arrays of entries."""

    deals: IndexArray
    prefixes: IndexArray
    losses: FloatArray
    blunder_counts: FloatArray


class _ProblemBuilder:
    def __init__(self, objective: Objective, matcher: Matcher) -> None:
        self._objective = objective
        self._matcher = matcher
        #: [deal]: converts a solver's value to its contribution to the return.
        self._return_weights = (
            objective.deal_classes.probabilities / objective.bet_value
        )
        shape_table = matcher.shape_table
        optimal_shapes = shape_table.shape_indices[objective.is_optimal_hold]
        self._is_optimal_shape = np.zeros(len(shape_table.shapes), bool)
        self._is_optimal_shape[optimal_shapes] = True

    def build_problem(self, wild_count: int) -> SearchProblem:
        """Return the problem of the deal classes with ``wild_count`` wild cards."""
        objective = self._objective
        shape_table = self._matcher.shape_table
        deals = np.flatnonzero(shape_table.wild_counts == wild_count)
        groups = self._build_groups(deals, wild_count)
        slots = _concatenate_slots(groups)
        merged_deals = _merge_equivalent_deals(slots, deals)
        entries = self._collect_entries(slots, merged_deals)
        fallback_losses, is_fallback_blunder = self._compute_losses(
            shape_table.wild_hold_masks[deals], deals
        )
        probabilities = objective.deal_classes.probabilities[deals]
        optimal_returns = objective.best_values[deals] * self._return_weights[deals]
        merged_deals = merged_deals[deals]
        return SearchProblem(
            wild_count=wild_count,
            clauses=[clause for group in groups for clause in group.clauses],
            selection_matrices=[group.selection_matrix for group in groups],
            entry_deals=entries.deals,
            entry_prefixes=entries.prefixes,
            entry_losses=entries.losses,
            entry_blunder_counts=entries.blunder_counts,
            fallback_losses=sum_by_index(merged_deals, fallback_losses),
            fallback_blunder_counts=sum_by_index(
                merged_deals, is_fallback_blunder.astype(float)
            ),
            deal_probabilities=sum_by_index(merged_deals, probabilities),
            optimal_returns=sum_by_index(merged_deals, optimal_returns),
        )

    def _build_groups(self, deals: IndexArray, wild_count: int) -> list[ClauseGroup]:
        groups = list(
            iterate_clause_groups(
                self._matcher, self._objective.pay_table, deals, self._is_optimal_shape
            )
        )
        if wild_count == 1:
            # This is the only play in casino games that discards a wild card.
            group = build_natural_royal_group(self._matcher, deals)
            [slot] = group.slots
            if self._objective.is_optimal_hold[slot.hold_masks, slot.deals].any():
                groups.append(group)
        return groups

    def _collect_entries(self, slots: list[Slot], merged_deals: IndexArray) -> _Entries:
        """Return the sums of ``slots`` for each of ``merged_deals[deal_class]``."""
        no_indices = np.zeros(0, np.intp)
        parts = [_Entries(no_indices, no_indices, np.zeros(0), np.zeros(0))]
        for slot in slots:
            deal_classes = slot.deals.astype(np.intp)
            losses, is_blunder = self._compute_losses(slot.hold_masks, deal_classes)
            deals, entries = index_distinct(merged_deals[deal_classes])
            prefixes = np.empty(len(deals), np.intp)
            prefixes[entries] = slot.prefixes
            blunder_counts = sum_by_index(entries, is_blunder.astype(float))
            parts.append(
                _Entries(deals, prefixes, sum_by_index(entries, losses), blunder_counts)
            )
        order = np.argsort(
            np.concatenate([part.deals for part in parts]), kind="stable"
        )
        return _Entries._make(np.concatenate(arrays)[order] for arrays in zip(*parts))

    def _compute_losses(
        self, hold_masks: IntArray, deals: IndexArray
    ) -> tuple[FloatArray, BoolArray]:
        """Return the loss of each hold in its deal, and whether it is a blunder."""
        objective = self._objective
        flat_indices = hold_masks.astype(np.intp) * objective.deal_classes.count + deals
        value_losses = objective.best_values[deals]
        value_losses -= objective.all_values.ravel()[flat_indices]
        is_blunder = value_losses >= objective.bet_value
        return value_losses * self._return_weights[deals], is_blunder


def _concatenate_slots(groups: list[ClauseGroup]) -> list[Slot]:
    """Return the slots of ``groups``, with prefixes indexed across all groups."""
    slots = []
    prefix_count = 0
    for group in groups:
        for slot in group.slots:
            slots.append(slot._replace(prefixes=slot.prefixes + prefix_count))
        prefix_count += len(group.selection_matrix)
    return slots


def _merge_equivalent_deals(slots: list[Slot], deals: IndexArray) -> IndexArray:
    """Return [deal class]: an index that the ``deals`` with equal prefixes share."""
    # Zobrist hashing: a collision is improbable, and could only misdirect the search.
    prefix_count = 1 + max((slot.prefixes.max(initial=0) for slot in slots), default=0)
    rng = np.random.default_rng(0)
    prefix_hashes = rng.integers(1 << 56, size=prefix_count, dtype=np.int64)
    deal_hashes = np.zeros(deals[-1] + 1, np.int64)
    for slot in slots:
        deal_hashes[slot.deals.astype(np.intp)] += prefix_hashes[slot.prefixes]
    merged_deals = np.zeros(len(deal_hashes), np.intp)
    _, merged_deals[deals] = np.unique(deal_hashes[deals], return_inverse=True)
    return merged_deals
