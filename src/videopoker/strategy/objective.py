"""What each strategy card of a game maximizes.

A strategy card plays one hand at a time, so a feature's effect on later deals is folded
into the value of each pay line.
"""
from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from math import floor
from operator import mul
from typing import NamedTuple, Sequence

import numpy as np

from ..analysis.arrays import BoolArray, IndexArray, Int64Array, IntArray, freeze_array
from ..analysis.features.independent import IndependentSolution
from ..analysis.features.multi_strike import MultiStrikeSolution
from ..analysis.features.solve import evaluate_policy, solve_game
from ..analysis.features.ultimate_x import UltimateXSolution
from ..analysis.outcomes import get_pays
from ..analysis.solver import MAX_PAY_LINE_VALUE, Solver
from ..rules import PayTable, Wager
from ..rules.features.multi_strike import MultiStrike

#: The search for a multiplier's price iterates, and bisects if that does not converge.
_MAX_ITERATION_COUNT = 10
_MAX_BISECTION_COUNT = 25
#: The rules for cards in position are imperfect too, so the rows get only this share.
_ORDERED_ROYAL_LIMIT_SHARE = 0.8


class Objective(Solver):
    """A solver for ``pay_line_values`` in credits, which need not be integers.

    ``optimal_hold_masks`` gives the game's best holds, where rounding the values, or a
    royal's order, could make the solver miss one.
    """

    def __init__(
        self,
        pay_table: PayTable,
        bet: int,
        pay_line_values: Sequence[Fraction | int] | None = None,
        optimal_hold_masks: IntArray | None = None,
    ) -> None:
        values = pay_line_values or get_pays(pay_table, bet)[:-1]
        self._units_per_credit = _choose_units_per_credit(values)
        rounded_values = [round(value * self._units_per_credit) for value in values]
        super().__init__(pay_table, bet, rounded_values)
        #: The value of a hold whose expected win is one bet.
        self.bet_value = float(self.scale * bet * self._units_per_credit)
        self._known_hold_masks = optimal_hold_masks

    @cached_property
    def optimal_hold_masks(self) -> IndexArray:
        if self._known_hold_masks is None:
            return super().optimal_hold_masks
        return freeze_array(self._known_hold_masks.astype(np.intp))

    @cached_property
    def best_values(self) -> Int64Array:
        if self._known_hold_masks is None:
            return super().best_values
        return freeze_array(self.compute_hold_values(self._known_hold_masks))

    @cached_property
    def is_optimal_hold(self) -> BoolArray:
        """``[hold, deal_class]``: whether the hold has the best value."""
        return freeze_array(self.all_values == self.best_values)

    def compute_mean_return(self, values: Int64Array) -> Fraction:
        return super().compute_mean_return(values) / self._units_per_credit


class StageProblem(NamedTuple):
    """The ``objective`` of one strategy card, and its weight in the game."""

    objective: Objective
    #: The game's return that is lost with each unit of the objective's return.
    return_weight: float = 1
    #: The factor on the wins of its deals; in Ultimate X, the mean factor.
    multiplier: float = 1
    #: The factor on the return that the simple level may lose in the objective.
    limit_factor: float = 1


class _OutcomeMeans(NamedTuple):
    """The mean ``pay`` of a hand in credits, and the mean ``multiplier`` it earns."""

    pay: Fraction
    multiplier: Fraction


def build_stage_problems(pay_table: PayTable, wager: Wager) -> list[StageProblem]:
    """Return a problem for each level of Multi-Strike, or one for any other game."""
    if pay_table.is_plain:
        return [StageProblem(Objective(pay_table, wager.bet))]
    solution = solve_game(pay_table, wager)
    if isinstance(solution, MultiStrikeSolution):
        return _build_level_problems(solution)
    if isinstance(solution, UltimateXSolution):
        return [_build_ultimate_x_problem(solution)]
    assert isinstance(solution, IndependentSolution)
    probabilities = solution.multiplier_probabilities
    mean_multiplier = sum(factor * share for factor, share in probabilities.items())
    problem = StageProblem(
        Objective(pay_table, wager.bet, None, solution.get_hold_masks(())),
        return_weight=float(mean_multiplier) * wager.total_bet / wager.stake,
        limit_factor=_ORDERED_ROYAL_LIMIT_SHARE if pay_table.has_ordered_royal else 1,
    )
    return [problem]


def compute_exact_return(
    pay_table: PayTable, wager: Wager, hold_masks: IntArray
) -> Fraction:
    """Return the return on the whole stake of playing by ``hold_masks``."""
    solution = evaluate_policy(pay_table, wager, hold_masks)
    if isinstance(solution, UltimateXSolution):
        # Holds that ignore the multipliers make each pay independent of its multiplier.
        means = _compute_outcome_means(solution, hold_masks)
        return means.pay * means.multiplier * wager.hand_count / wager.stake
    return Fraction(solution.analysis.return_value)


def _choose_units_per_credit(values: Sequence[Fraction | int]) -> Fraction:
    """Return 1 for integer ``values``, or else the finest scale that a solver takes."""
    max_scale = Fraction(MAX_PAY_LINE_VALUE) / max(1, *values)
    if max_scale < 1:
        return max_scale
    is_integral = all(value.denominator == 1 for value in values)
    return Fraction(1 if is_integral else floor(max_scale))


def _build_level_problems(solution: MultiStrikeSolution) -> list[StageProblem]:
    """Return problems in which any win is also worth the next level's mean win."""
    pay_table, wager = solution.pay_table, solution.wager
    feature = pay_table.feature
    assert isinstance(feature, MultiStrike)
    multipliers = feature.level_multipliers
    weights = [0.0] * len(multipliers)
    for (level_index, has_free_ride), share in solution.state_probabilities.items():
        deal_count = share * sum(solution.reach_probabilities)
        weight = deal_count * multipliers[level_index] * wager.bet / wager.stake
        weights[-1 if has_free_ride else level_index] += weight
    next_wins = [*(level.mean_win for level in solution.levels[1:]), Fraction(0)]
    problems = []
    for level, multiplier, next_win, weight in zip(
        solution.levels, multipliers, next_wins, weights
    ):
        pays = solution.solver.pays[:-1]
        values = [pay + next_win / multiplier if pay else 0 for pay in pays]
        objective = Objective(pay_table, wager.bet, values, level.hold_masks)
        limit_factor = 1 / max(1, sum(weights))
        problems.append(StageProblem(objective, weight, multiplier, limit_factor))
    return problems


def _build_ultimate_x_problem(solution: UltimateXSolution) -> StageProblem:
    """Return the problem whose best holds maximize mean pay times mean multiplier.

    At that maximum, one more multiplier is worth ``price`` credits, which is the mean
    pay over the mean multiplier. That ratio falls as the price rises, so each trial
    brackets the price.
    """
    pay_table, wager = solution.pay_table, solution.wager
    pay_lines = list(zip(solution.solver.pays[:-1], solution.multipliers))
    price = min_price = Fraction(0)
    max_price = Fraction(max(solution.solver.pays))
    best_trial: tuple[Fraction, Objective, Fraction] | None = None
    for step in range(_MAX_ITERATION_COUNT + _MAX_BISECTION_COUNT):
        values = [pay + price * (multiplier - 1) for pay, multiplier in pay_lines]
        objective = Objective(pay_table, wager.bet, values)
        means = _compute_outcome_means(solution, objective.optimal_hold_masks)
        if best_trial is None or means.pay * means.multiplier >= best_trial[0]:
            best_trial = means.pay * means.multiplier, objective, means.multiplier
        ratio = means.pay / means.multiplier
        if ratio == price:
            break
        min_price = max(min_price, min(price, ratio))
        max_price = min(max_price, max(price, ratio))
        # The ratio converges fastest, but may cycle; the midpoint never does.
        is_inside = min_price <= ratio <= max_price and step < _MAX_ITERATION_COUNT
        price = ratio if is_inside else (min_price + max_price) / 2
    assert best_trial
    _, objective, mean_multiplier = best_trial
    multiplier = float(mean_multiplier)
    weight = multiplier * wager.total_bet / wager.stake
    return StageProblem(objective, weight, multiplier, 1 / max(1, weight))


def _compute_outcome_means(
    solution: UltimateXSolution, hold_masks: IntArray
) -> _OutcomeMeans:
    solver = solution.solver
    counts = solver.count_outcomes(hold_masks)
    return _OutcomeMeans(
        *(
            Fraction(sum(map(mul, counts, values)), solver.outcome_total)
            for values in (solver.pays, solution.multipliers)
        )
    )
