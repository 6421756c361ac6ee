"""An ordered list of clauses, evaluated incrementally as clauses come and go.

In this module a clause is an index into ``SearchProblem.clauses``.
"""
from __future__ import annotations

from typing import Iterable, Iterator, NamedTuple

import numpy as np

from ..analysis.arrays import BoolArray, FloatArray, IndexArray, Int16Array
from .indexing import index_distinct
from .search_problem import SearchProblem

#: For each listed clause and the fallback, [candidate clause]: the loss that the
#: candidate would save on the deals assigned to that clause, by preceding it.
GainsByClause = dict[int, FloatArray]


class DecisionList(NamedTuple):
    """Ordered ``clauses``. Each deal is assigned to the first one that matches it.

    The cumulative sum of ``gains`` from the end of the list is the gain of every
    candidate at every position, so one pass evaluates all possible insertions.
    """

    clauses: tuple[int, ...]
    #: [deal]: the clause that it is assigned to.
    assignments: Int16Array
    #: [deal]: the loss of that clause.
    losses: FloatArray
    gains: GainsByClause


class DealAssignments(NamedTuple):
    """Parallel arrays: some deals, the clause of each, and the resulting loss."""

    deals: IndexArray
    clauses: Int16Array
    losses: FloatArray

    def compute_hash(self) -> int:
        """Return a hash, whose improbable collision could only misdirect a search."""
        return hash((self.deals.astype(np.int32).tobytes(), self.clauses.tobytes()))


class ClauseMatches(NamedTuple):
    """The ``deals`` that one clause matches, and the entry that it selects in each."""

    deals: IndexArray
    entries: IndexArray
    #: [deal]: whether it is one of ``deals``.
    is_match: BoolArray


class _MatrixBlock(NamedTuple):
    """One clause group's block of the block-diagonal selection matrix."""

    clause_slice: slice
    prefix_slice: slice
    #: [prefix, clause]
    matrix: BoolArray
    #: The entries whose prefix is in the block.
    entries: IndexArray


class DecisionListEditor:
    """Creates the decision lists of one ``problem``. An edit returns a new list."""

    def __init__(self, problem: SearchProblem) -> None:
        self.problem = problem
        self._clause_count = len(problem.clauses)
        #: The pseudo-clause of the deals that no listed clause matches.
        self.fallback_clause = self._clause_count
        self._blocks = list(_iterate_blocks(problem))
        self._prefix_count = sum(map(len, problem.selection_matrices))
        self._entry_counts = np.bincount(
            problem.entry_deals, minlength=problem.deal_count
        )
        self._first_entries = self._entry_counts.cumsum() - self._entry_counts
        self._match_cache: dict[int, ClauseMatches] = {}
        #: A search repeats most edits. The key is ``DealAssignments.compute_hash``.
        self._gain_cache: dict[int, GainsByClause] = {}

    def create_list(self, clauses: tuple[int, ...]) -> DecisionList:
        """Return the list of ``clauses``."""
        deals = np.arange(self.problem.deal_count, dtype=np.intp)
        assignments = self._assign_deals(deals, clauses)
        gains = dict.fromkeys(
            (*clauses, self.fallback_clause), np.zeros(self._clause_count)
        )
        gains.update(self._get_gains(assignments))
        return DecisionList(clauses, assignments.clauses, assignments.losses, gains)

    def insert_clause(
        self, decision_list: DecisionList, clause: int, position: int
    ) -> DecisionList:
        """Return a copy with ``clause`` inserted at, or promoted to, ``position``."""
        earlier_clauses = decision_list.clauses[:position]
        later_clauses = [
            other for other in decision_list.clauses[position:] if other != clause
        ]
        is_later = np.zeros(self._clause_count + 1, bool)
        is_later[[*later_clauses, self.fallback_clause]] = True
        deals, entries, _ = self.get_matches(clause)
        [indices] = is_later[decision_list.assignments[deals]].nonzero()
        deals, losses = deals[indices], self.problem.entry_losses[entries[indices]]
        gains = {clause: np.zeros(self._clause_count), **decision_list.gains}
        for old_clause, old_gains in self.compute_gains_on(
            decision_list, deals
        ).items():
            gains[old_clause] = gains[old_clause] - old_gains
        clauses = (*earlier_clauses, clause, *later_clauses)
        return self._reassign_deals(
            decision_list._replace(clauses=clauses, gains=gains),
            DealAssignments(deals, np.full(len(deals), clause, np.int16), losses),
        )

    def remove_clauses(
        self, decision_list: DecisionList, removed_clauses: tuple[int, ...]
    ) -> DecisionList:
        """Return a copy without ``removed_clauses``, which are in list order."""
        clauses = tuple(
            clause for clause in decision_list.clauses if clause not in removed_clauses
        )
        gains = dict(decision_list.gains)
        for clause in removed_clauses:
            del gains[clause]
        return self._reassign_deals(
            decision_list._replace(clauses=clauses, gains=gains),
            self._find_replacement_clauses(decision_list, removed_clauses),
        )

    def compute_removal_loss(self, decision_list: DecisionList, clause: int) -> float:
        """Return the increase in the total loss if ``clause`` were removed."""
        deals, _, losses = self._find_replacement_clauses(decision_list, (clause,))
        return float((losses - decision_list.losses[deals]).sum())

    def compute_gains_on(
        self, decision_list: DecisionList, deals: IndexArray
    ) -> GainsByClause:
        """Return the part of ``decision_list.gains`` that is due to ``deals``."""
        clauses = decision_list.assignments[deals]
        losses = decision_list.losses[deals]
        return self._get_gains(DealAssignments(deals, clauses, losses))

    def get_matches(self, clause: int) -> ClauseMatches:
        """Return the deals that ``clause`` matches, in ascending order."""
        if clause not in self._match_cache:
            clause_slice, prefix_slice, matrix, entries = next(
                block for block in self._blocks if clause < block.clause_slice.stop
            )
            prefixes = self.problem.entry_prefixes[entries] - prefix_slice.start
            is_selected = matrix[:, clause - clause_slice.start][prefixes]
            entries = entries[np.flatnonzero(is_selected)]
            deals = self.problem.entry_deals[entries]
            is_match = np.zeros(self.problem.deal_count, bool)
            is_match[deals] = True
            self._match_cache[clause] = ClauseMatches(deals, entries, is_match)
        return self._match_cache[clause]

    def sum_selected_values(
        self,
        decision_list: DecisionList,
        entry_values: FloatArray,
        fallback_values: FloatArray,
    ) -> float:
        """Return the sum of ``entry_values`` over the entries that the list selects,
        and of ``fallback_values`` over the deals that it assigns to the fallback.
        """
        assignments = decision_list.assignments
        total = fallback_values[assignments == self.fallback_clause].sum()
        for clause in decision_list.clauses:
            deals, entries, _ = self.get_matches(clause)
            total += entry_values[entries[assignments[deals] == clause]].sum()
        return float(total)

    def _find_replacement_clauses(
        self, decision_list: DecisionList, removed_clauses: tuple[int, ...]
    ) -> DealAssignments:
        """Return the next match of each deal assigned to one of ``removed_clauses``."""
        is_removed = decision_list.assignments == removed_clauses[0]
        for clause in removed_clauses[1:]:
            is_removed |= decision_list.assignments == clause
        clauses = decision_list.clauses
        later_clauses = clauses[clauses.index(removed_clauses[0]) :]
        return self._assign_deals(
            np.flatnonzero(is_removed),
            (clause for clause in later_clauses if clause not in removed_clauses),
        )

    def _assign_deals(
        self, deals: IndexArray, clauses: Iterable[int]
    ) -> DealAssignments:
        """Return the first of ``clauses`` that matches each of ``deals``."""
        assignments = np.full(len(deals), self.fallback_clause, np.int16)
        losses = self.problem.fallback_losses[deals]
        is_pending = np.ones(len(deals), bool)
        for clause in clauses:
            matches = self.get_matches(clause)
            [indices] = (matches.is_match[deals] & is_pending).nonzero()
            if len(indices):
                entries = matches.entries[matches.deals.searchsorted(deals[indices])]
                assignments[indices] = clause
                losses[indices] = self.problem.entry_losses[entries]
                is_pending[indices] = False
        return DealAssignments(deals, assignments, losses)

    def _reassign_deals(
        self, decision_list: DecisionList, changes: DealAssignments
    ) -> DecisionList:
        """Return a copy with ``changes``, whose deals' gains are already subtracted."""
        gains = dict(decision_list.gains)
        for clause, added_gains in self._get_gains(changes).items():
            gains[clause] = gains[clause] + added_gains
        assignments = decision_list.assignments.copy()
        assignments[changes.deals] = changes.clauses
        losses = decision_list.losses.copy()
        losses[changes.deals] = changes.losses
        return DecisionList(decision_list.clauses, assignments, losses, gains)

    def _get_gains(self, deal_assignments: DealAssignments) -> GainsByClause:
        """Return the gains on the deals of ``deal_assignments``."""
        key = deal_assignments.compute_hash()
        if key not in self._gain_cache:
            self._gain_cache[key] = self._compute_gains(deal_assignments)
        return self._gain_cache[key]

    def _compute_gains(self, deal_assignments: DealAssignments) -> GainsByClause:
        deals, clauses, losses = deal_assignments
        distinct_clauses, rows = index_distinct(clauses.astype(np.intp))
        row_count = len(distinct_clauses)
        # The concatenation of each deal's range of entries.
        entry_counts = self._entry_counts[deals]
        owners = np.arange(len(deals), dtype=np.intp).repeat(entry_counts)
        output_offsets = entry_counts.cumsum() - entry_counts
        entries = (self._first_entries[deals] - output_offsets)[owners]
        entries += np.arange(len(entries), dtype=np.intp)
        entry_gains = losses[owners]
        entry_gains -= self.problem.entry_losses[entries]
        # Sum the gains into a matrix: [assigned clause, prefix].
        flat_indices = (rows * self._prefix_count)[owners]
        flat_indices += self.problem.entry_prefixes[entries]
        prefix_gains = np.bincount(
            flat_indices, entry_gains, row_count * self._prefix_count
        ).reshape(row_count, self._prefix_count)
        # An edit involves few of the prefixes, so only those are multiplied.
        has_gain = prefix_gains.any(axis=0)
        gains = np.zeros((row_count, self._clause_count))
        for clause_slice, prefix_slice, matrix, _ in self._blocks:
            [indices] = has_gain[prefix_slice].nonzero()
            if len(indices):
                block_gains = prefix_gains[:, prefix_slice].take(indices, axis=1)
                selections = matrix.take(indices, axis=0).astype(float)
                # A matrix product without BLAS, whose threads would double its cost.
                gains[:, clause_slice] = np.einsum("rp,pc->rc", block_gains, selections)
        return dict(zip(distinct_clauses.tolist(), gains))


def _iterate_blocks(problem: SearchProblem) -> Iterator[_MatrixBlock]:
    clause_slice = prefix_slice = slice(0, 0)
    for matrix in problem.selection_matrices:
        prefix_count, clause_count = matrix.shape
        clause_slice = slice(clause_slice.stop, clause_slice.stop + clause_count)
        prefix_slice = slice(prefix_slice.stop, prefix_slice.stop + prefix_count)
        is_in_block = problem.entry_prefixes >= prefix_slice.start
        is_in_block &= problem.entry_prefixes < prefix_slice.stop
        yield _MatrixBlock(
            clause_slice, prefix_slice, matrix, np.flatnonzero(is_in_block)
        )
