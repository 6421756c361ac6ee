"""Generates the strategy cards of any pay table."""
from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..analysis.arrays import FloatArray, Int64Array
from ..rules import DeckSpec
from .candidates import compute_complexity
from .decision_list import DecisionListEditor
from .draft import Deficit, Draft
from .local_search import LocalSearch
from .matching import get_matcher
from .objective import Objective, StageProblem
from .override_rules import add_overrides
from .search_problem import SearchProblem, build_search_problems
from .shapes import get_high_card_ranks
from .source import StrategyLevel
from .strategy_card import StrategyCard, StrategyRow


class _RowLimits(NamedTuple):
    """The maximum number of rows for each type of deck."""

    without_wild_cards: int
    with_wild_ranks: int
    with_jokers: int

    def get_limit(self, deck_spec: DeckSpec) -> int:
        if deck_spec.joker_count:
            return self.with_jokers
        return self.with_wild_ranks if deck_spec.wild_ranks else self.without_wild_cards


_SIMPLE_ROW_LIMITS = _RowLimits(16, 27, 36)
_FULL_ROW_LIMITS = _RowLimits(55, 55, 80)
#: The simple level exceeds its row limit until its deficit is within this.
SIMPLE_DEFICIT_LIMIT = Deficit(return_loss=0.001, blunder_count=0)
#: Full rows within this deficit, and longer than the simple level's row limit by this
#: factor, are not compared with the simple rows, whose search often takes longer.
_DOMINANT_DEFICIT = Deficit(return_loss=0.00025, blunder_count=0)
_DOMINANT_ROW_FACTOR = 1.25
#: A row penalty is the return that a row must gain in order to be included.
_SIMPLE_ROW_PENALTY = 5e-5
_FULL_ROW_PENALTY = 2e-7
#: The row penalties that the simple level tries, in order, if its deficit is too large.
_RETRY_ROW_PENALTIES = (_SIMPLE_ROW_PENALTY, 1e-5, _FULL_ROW_PENALTY)
#: The loss of return that a blunder counts as: several times the penalty of any row.
_BLUNDER_PENALTY = 5e-4
#: The complexity of constraints that is penalized as much as one more row.
_COMPLEXITY_PER_ROW = 60


class StrategyCardGenerator:
    """Generates the strategy cards of one stage. The levels share their searches."""

    # Terminates: no step is repeated until a target is met. There are at most
    # len(_RETRY_ROW_PENALTIES) + 3 calls of _search_rows and one of minimize_rows, and
    # each loop in draft, local_search and override_rules states its own bound.

    def __init__(self, stage_problem: StageProblem) -> None:
        objective = stage_problem.objective
        self._objective = objective
        self._simple_limit = get_simple_limit(stage_problem)
        self._deck_spec = objective.pay_table.deck_spec
        self._high_card_ranks = get_high_card_ranks(objective.pay_table)
        self._matcher = get_matcher(self._deck_spec, self._high_card_ranks)
        self._problems = build_search_problems(objective, self._matcher)
        self._editors = list(map(DecisionListEditor, self._problems))
        self._penalty_factors = list(map(_compute_penalty_factors, self._problems))
        # Penalties scale with the return, so that scaled pays give the same rows.
        self._penalty_scale = (
            float(objective.compute_mean_return(objective.best_values)) or 1
        )
        self._simple_row_count = _SIMPLE_ROW_LIMITS.get_limit(self._deck_spec)
        self._max_row_count = _FULL_ROW_LIMITS.get_limit(self._deck_spec)
        self._deficit_cache: dict[tuple[StrategyRow, ...], Deficit] = {}

    def generate_strategy_card(self, level: StrategyLevel) -> StrategyCard:
        """Return the strategy card of ``level``."""
        rows = self._simple_rows if level is StrategyLevel.SIMPLE else self._full_rows
        strategy_card = StrategyCard(self._high_card_ranks, rows)
        if level is StrategyLevel.PERFECT:
            return add_overrides(strategy_card, self._objective)
        return strategy_card

    @cached_property
    def _simple_rows(self) -> tuple[StrategyRow, ...]:
        limit = self._simple_limit
        draft = self._search_rows(_SIMPLE_ROW_PENALTY, self._simple_row_count)
        deficit = self._measure_deficit(draft.build_rows())
        if deficit.is_within(limit):
            return draft.build_rows()
        for row_penalty in _RETRY_ROW_PENALTIES:
            draft = self._search_rows(row_penalty, self._max_row_count, draft)
            deficit = self._measure_deficit(draft.build_rows())
            if deficit.is_within(limit):
                break
        else:
            # No search met the limit, so make it relative to the last search's deficit.
            is_loss_within_limit = deficit.return_loss <= limit.return_loss
            baseline_loss = 0 if is_loss_within_limit else deficit.return_loss
            limit = Deficit(baseline_loss + limit.return_loss, deficit.blunder_count)
        versions = draft.minimize_rows(limit, self._simple_row_count)
        # The draft only estimates deficits. Its first version was measured above.
        return next(
            rows
            for rows in reversed(versions)
            if self._measure_deficit(rows).is_within(limit)
        )

    @cached_property
    def _full_rows(self) -> tuple[StrategyRow, ...]:
        draft = self._search_rows(_FULL_ROW_PENALTY, self._max_row_count)
        if self._measure_deficit(draft.build_rows()).blunder_count:
            draft = self._search_rows(_FULL_ROW_PENALTY, self._max_row_count, draft)
        for search in draft.searches:
            search.remove_harmful_clauses()
        rows = draft.build_rows()
        full_deficit = self._measure_deficit(rows)
        is_long = len(rows) >= _DOMINANT_ROW_FACTOR * self._simple_row_count
        if is_long and full_deficit.is_within(_DOMINANT_DEFICIT):
            return rows
        # Both are local optima, so the simple rows are occasionally the better.
        simple_deficit = self._measure_deficit(self._simple_rows)
        adds_loss = full_deficit.return_loss > simple_deficit.return_loss
        adds_blunders = full_deficit.blunder_count and not simple_deficit.blunder_count
        return self._simple_rows if adds_loss or adds_blunders else rows

    @cached_property
    def _blunder_editors(self) -> list[DecisionListEditor]:
        """Editors of the problems in which each blunder has a penalty."""
        penalty = _BLUNDER_PENALTY * self._penalty_scale
        return [
            DecisionListEditor(problem.penalize_blunders(penalty))
            for problem in self._problems
        ]

    def _search_rows(
        self,
        row_penalty: float,
        max_row_count: int,
        previous_draft: Draft | None = None,
    ) -> Draft:
        """Return a draft of at most ``max_row_count`` rows that gain ``row_penalty``.

        A search that continues from a ``previous_draft`` also penalizes blunders.
        """
        searches = []
        editors = self._blunder_editors if previous_draft else self._editors
        for index, editor in enumerate(editors):
            penalties = row_penalty * self._penalty_scale * self._penalty_factors[index]
            initial_clauses = ()
            if previous_draft:
                initial_clauses = previous_draft.searches[index].best_list.clauses
            searches.append(
                LocalSearch(editor, penalties, self._max_row_count, initial_clauses)
            )
        draft = Draft(self._problems, searches, bool(self._deck_spec.wild_ranks))
        draft.optimize_rows(max_row_count)
        return draft

    def _measure_deficit(self, rows: tuple[StrategyRow, ...]) -> Deficit:
        """Return the deficit of ``rows``, played as printed on every deal class."""
        if rows not in self._deficit_cache:
            strategy_card = StrategyCard(self._high_card_ranks, rows)
            hold_masks = self._matcher.apply_strategy_card(strategy_card).hold_masks
            self._deficit_cache[rows] = compute_deficit(self._objective, hold_masks)
        return self._deficit_cache[rows]


def get_simple_limit(stage_problem: StageProblem) -> Deficit:
    """Return ``SIMPLE_DEFICIT_LIMIT`` in the objective of ``stage_problem``."""
    return_loss = SIMPLE_DEFICIT_LIMIT.return_loss * stage_problem.limit_factor
    return SIMPLE_DEFICIT_LIMIT._replace(return_loss=return_loss)


def compute_deficit(objective: Objective, hold_masks: Int64Array) -> Deficit:
    """Return the deficit of playing ``hold_masks[deal]`` on each deal class."""
    losses = objective.best_values - objective.compute_hold_values(hold_masks)
    blunder_count = np.count_nonzero(losses >= objective.bet_value)
    return Deficit(float(objective.compute_mean_return(losses)), blunder_count)


def _compute_penalty_factors(problem: SearchProblem) -> FloatArray:
    """Return [clause]: its penalty, as a multiple of the row penalty."""
    factors = np.zeros(len(problem.clauses))
    for index, clause in enumerate(problem.clauses):
        # Made hands share rows and need no memorizing, so they have no penalty.
        if not clause.is_plain_made_hand:
            complexity = compute_complexity(clause, problem.wild_count)
            factors[index] = 1 + complexity / _COMPLEXITY_PER_ROW
    return factors
