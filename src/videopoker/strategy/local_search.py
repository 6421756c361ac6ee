"""A local search for the decision list of least cost.

A list's cost is its total loss plus a *penalty* for each clause, which stands for the
effort of memorizing it. A clause is an index into ``SearchProblem.clauses``.
"""
from __future__ import annotations

from functools import reduce
from itertools import accumulate, combinations
from typing import Iterator, NamedTuple, Sequence

import numpy as np

from ..analysis.arrays import FloatArray
from .decision_list import DecisionList, DecisionListEditor

_ABSOLUTE_TOLERANCE = 1e-12
_RELATIVE_TOLERANCE = 1e-9
#: The weight, in a forced insertion's score, of its net gain on all deals.
_NET_GAIN_WEIGHT = 0.003
_MAX_FORCED_INSERTIONS = 20
_MAX_IMPROVEMENT_STEPS = 2000


class _Insertion(NamedTuple):
    """The insertion of ``clause`` immediately before ``successor``."""

    clause: int
    successor: int


class LocalSearch:
    """Improves ``best_list``, given a penalty for each of the problem's clauses.

    It starts from ``initial_clauses``, if any, and inserts no penalized clause into a
    list that has ``max_clause_count`` of them.
    """

    def __init__(
        self,
        editor: DecisionListEditor,
        penalties: FloatArray,
        max_clause_count: int,
        initial_clauses: Sequence[int] = (),
    ) -> None:
        self.problem = editor.problem
        self.editor = editor
        self._penalties = penalties
        self._max_clause_count = max_clause_count
        # Unless the zero-penalty clauses are listed first, no step can insert between.
        initial_clauses = initial_clauses or np.flatnonzero(penalties == 0).tolist()
        decision_list = editor.create_list(tuple(initial_clauses))
        self.best_list = self._extend_greedily(decision_list)

    def compute_removal_loss(self, clause: int) -> float:
        """Return the increase in the loss of ``best_list`` without ``clause``."""
        return self.editor.compute_removal_loss(self.best_list, clause)

    def drop_clause(self, clause: int) -> None:
        """Remove ``clause``, and make the resulting length the maximum."""
        self.best_list = self.editor.remove_clauses(self.best_list, (clause,))
        self._max_clause_count = self._count_penalized_clauses(self.best_list)

    def improve_list(self) -> None:
        """Try removals and forced insertions, each followed by a greedy extension."""
        tried_insertions: set[_Insertion] = set()
        tried_removals: set[tuple[int, ...]] = set()
        removals = self._iterate_removals()
        # Terminates: the step count is bounded, and so is ``_extend_greedily``.
        for _ in range(_MAX_IMPROVEMENT_STEPS):
            previous_list = self.best_list
            untried = (removal for removal in removals if removal not in tried_removals)
            if removal := next(untried, None):
                tried_removals.add(removal)
                self._try_removal(removal)
            elif insertion := self._choose_forced_insertion(tried_insertions):
                tried_insertions.add(insertion)
                self._try_insertion(insertion)
            else:
                self._try_removing_redundant_clauses()
                if self.best_list is previous_list:
                    return
            if self.best_list is not previous_list:
                removals = self._iterate_removals()
                # One zero-penalty clause can mask the loss of another, so retry those.
                tried_removals = {
                    removal for removal in tried_removals if self._penalties[removal[0]]
                }

    def remove_harmful_clauses(self) -> None:
        """Remove each clause that loses more than the later clauses in use would.

        An unused clause is never printed, yet it can hide that from ``improve_list``.
        """
        clauses = self.best_list.clauses
        used_clauses = set(self.best_list.assignments.tolist())
        if unused_clauses := tuple(c for c in clauses if c not in used_clauses):
            self.best_list = self.editor.remove_clauses(self.best_list, unused_clauses)
        for clause in reversed(self.best_list.clauses):
            if self.compute_removal_loss(clause) < -_ABSOLUTE_TOLERANCE:
                self.best_list = self.editor.remove_clauses(self.best_list, (clause,))

    def _iterate_removals(self) -> Iterator[tuple[int, ...]]:
        """Yield single clauses, then pairs of clauses that one clause might replace."""
        clauses = self.best_list.clauses
        penalized_clauses = [clause for clause in clauses if self._penalties[clause]]
        lossy_clauses = self._find_lossy_clauses()
        for clause in clauses:
            if clause in lossy_clauses or clause in penalized_clauses:
                yield (clause,)
        for adjacent_pair in zip(penalized_clauses, penalized_clauses[1:]):
            if lossy_clauses.issuperset(adjacent_pair):
                yield adjacent_pair
        categories = [
            self.problem.clauses[clause].category for clause in penalized_clauses
        ]
        # Consecutive clauses of one category.
        for first, second in combinations(range(len(categories)), 2):
            if categories[first] == categories[second]:
                if categories[first] not in categories[first + 1 : second]:
                    yield penalized_clauses[first], penalized_clauses[second]

    def _find_lossy_clauses(self) -> set[int]:
        """Return the clauses whose loss could justify the penalty of another clause."""
        clause_losses = np.bincount(self.best_list.assignments, self.best_list.losses)
        threshold = self._penalties.max(initial=0) / 2
        return set(np.flatnonzero(clause_losses > threshold).tolist())

    def _try_removal(self, removed_clauses: tuple[int, ...]) -> None:
        reduced_list = self.editor.remove_clauses(self.best_list, removed_clauses)
        trial_lists = [self._extend_greedily(reduced_list)]
        is_restored = set(trial_lists[0].clauses) == set(self.best_list.clauses)
        if is_restored and self._find_lossy_clauses().issuperset(removed_clauses):
            # Several narrower clauses may cost less than those that were reinserted.
            alternative_list = self._extend_greedily(reduced_list, removed_clauses)
            trial_lists.append(self._extend_greedily(alternative_list))
        self._accept_if_cheaper(min(trial_lists, key=self._compute_cost))

    def _try_removing_redundant_clauses(self) -> None:
        """Try removing each clause that no longer saves as much as its penalty."""
        for clause in self.best_list.clauses:
            if clause in self.best_list.clauses:
                if self.compute_removal_loss(clause) < self._penalties[clause]:
                    self._try_removal((clause,))

    def _choose_forced_insertion(
        self, tried_insertions: set[_Insertion]
    ) -> _Insertion | None:
        """Return the untried insertion that gains most on the misplayed deals."""
        if len(tried_insertions) >= _MAX_FORCED_INSERTIONS:
            return None
        decision_list = self.best_list
        misplayed_deals = np.flatnonzero(decision_list.losses > 0)
        gains_by_successor = self.editor.compute_gains_on(
            decision_list, misplayed_deals
        )
        penalties = self._compute_insertion_penalties(decision_list)
        best_insertion = None
        best_score = _ABSOLUTE_TOLERANCE
        for successor, gains in gains_by_successor.items():
            tried_clauses = [
                insertion.clause
                for insertion in tried_insertions
                if insertion.successor == successor
            ]
            net_gains = decision_list.gains[successor]
            scores = gains + _NET_GAIN_WEIGHT * net_gains - penalties
            scores[tried_clauses] = 0
            # Diversify: discount a position at which insertions were already tried.
            scores /= 1 + len(tried_clauses) ** 3
            if scores.max(initial=0) > best_score:
                best_score = scores.max()
                best_insertion = _Insertion(int(scores.argmax()), successor)
        return best_insertion

    def _try_insertion(self, insertion: _Insertion) -> None:
        clause, successor = insertion
        fallback_clause = self.editor.fallback_clause
        clauses = (*self.best_list.clauses, fallback_clause)
        position = clauses.index(successor)
        if clause in clauses[: position + 1]:
            return
        trial_list = self.editor.insert_clause(self.best_list, clause, position)
        # Promoting the successor at once would only undo the insertion.
        excluded_clauses = () if successor == fallback_clause else (successor,)
        trial_list = self._extend_greedily(trial_list, excluded_clauses)
        self._accept_if_cheaper(self._extend_greedily(trial_list))

    def _accept_if_cheaper(self, trial_list: DecisionList) -> None:
        max_cost = self._compute_cost(self.best_list) * (1 - _RELATIVE_TOLERANCE)
        if self._compute_cost(trial_list) < max_cost - _ABSOLUTE_TOLERANCE:
            self.best_list = trial_list

    def _extend_greedily(
        self, decision_list: DecisionList, excluded_clauses: tuple[int, ...] = ()
    ) -> DecisionList:
        """Return the list after repeating the best insertion or promotion for as long
        as it decreases the cost. ``excluded_clauses`` are not inserted or promoted.
        """
        if not self.problem.clauses:
            return decision_list
        cost = self._compute_cost(decision_list)
        # Terminates: the cost is a function of the order, of which there are finitely
        # many, and each iteration strictly decreases it.
        while True:
            successors = [self.editor.fallback_clause, *reversed(decision_list.clauses)]
            # [offset from the end of the list, candidate clause]
            gains = list(accumulate(decision_list.gains[key] for key in successors))
            penalties = self._compute_insertion_penalties(decision_list)
            penalties[list(excluded_clauses)] = np.inf
            max_gains = reduce(np.maximum, gains)
            cost_savings = max_gains - penalties
            clause = int(cost_savings.argmax())
            if cost_savings[clause] <= _ABSOLUTE_TOLERANCE * (1 + cost):
                return decision_list
            # Of equally good positions, choose the last.
            min_gain = max_gains[clause] - _ABSOLUTE_TOLERANCE
            offset = [row[clause] >= min_gain for row in gains].index(True)
            position = len(decision_list.clauses) - offset
            extended_list = self.editor.insert_clause(decision_list, clause, position)
            # ``gains`` accumulates rounding error, so it cannot prove the decrease.
            extended_cost = self._compute_cost(extended_list)
            if extended_cost >= cost:
                return decision_list
            decision_list = extended_list
            cost = extended_cost

    def _compute_insertion_penalties(self, decision_list: DecisionList) -> FloatArray:
        """Return [clause]: the penalty for inserting it, or 0 if it is listed."""
        is_full = self._count_penalized_clauses(decision_list) >= self._max_clause_count
        penalties = np.where(is_full & (self._penalties > 0), np.inf, self._penalties)
        penalties[list(decision_list.clauses)] = 0
        return penalties

    def _count_penalized_clauses(self, decision_list: DecisionList) -> int:
        return np.count_nonzero(self._penalties[list(decision_list.clauses)])

    def _compute_cost(self, decision_list: DecisionList) -> float:
        total_penalty = self._penalties[list(decision_list.clauses)].sum()
        return decision_list.losses.sum() + total_penalty
