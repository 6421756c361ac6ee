"""Games in which no hold affects a later deal: plain, a fee, or a random multiplier."""
from __future__ import annotations

from fractions import Fraction
from functools import cached_property

from ...rules import InputError
from ...rules.features import FeatureState, PlainRound
from ...rules.features.random_multiplier import RandomMultiplier
from ..arrays import IntArray
from ..results import Analysis, PayLineOdds, VarianceComponents
from .solution import GameSolution


class IndependentSolution(GameSolution):
    """A multiplier scales every hold alike, so the plain strategy is the best."""

    @cached_property
    def multiplier_probabilities(self) -> dict[int, Fraction]:
        """The probability of each factor on a round's win."""
        feature = self.pay_table.feature
        if isinstance(feature, RandomMultiplier):
            return feature.multiplier_probabilities
        if feature != PlainRound():
            raise InputError(f"{self.pay_table.name} has a feature with no solver")
        return {1: Fraction(1)}

    @cached_property
    def analysis(self) -> Analysis:
        bet, hand_count, _ = self.wager
        stake = self.wager.stake
        mean_factor, mean_square_factor = (
            sum(p * m**power for m, p in self.multiplier_probabilities.items())
            for power in (1, 2)
        )
        mean_win = mean_factor * hand_count * self._compute_pay_moment(1)
        # The mean square of the sum of the hands' pays.
        mean_square = hand_count * self._compute_pay_moment(2)
        if hand_count > 1:
            mean_square += hand_count * (hand_count - 1) * Fraction(self._mean_product)
        win_variance = mean_square_factor * mean_square - mean_win**2
        weight = Fraction(mean_factor * self.wager.total_bet, stake)
        total = sum(self._outcome_counts)
        odds = tuple(
            PayLineOdds(
                pay_line.name, Fraction(pay, bet), Fraction(count, total), weight
            )
            for pay_line, pay, count in zip(
                self.pay_table.lines, self.solver.pays, self._outcome_counts
            )
        )
        variance = max(0.0, float(win_variance * hand_count / stake**2))
        return Analysis(
            self.pay_table, bet, mean_win / stake, variance, odds, hand_count
        )

    def decompose_variance(self) -> VarianceComponents:
        """Split the variance of one hand's pay before multipliers, in squared bets."""
        squared_mean = self._compute_pay_moment(1) ** 2
        components = (
            self._mean_product - squared_mean,
            self._compute_pay_moment(2) - self._mean_product,
        )
        return VarianceComponents(
            *(max(0.0, component / self.wager.bet**2) for component in components)
        )

    @property
    def state_probabilities(self) -> dict[FeatureState, float]:
        if self.pay_table.feature == PlainRound():
            return {(): 1.0}
        return {
            (multiplier,): float(probability)
            for multiplier, probability in self.multiplier_probabilities.items()
        }

    def get_hold_masks(self, state: FeatureState) -> IntArray:
        if self._fixed_hold_masks is None:
            return self.solver.optimal_hold_masks
        return self._fixed_hold_masks

    def _compute_pay_moment(self, power: int) -> Fraction:
        """Return the mean of one hand's pay, in credits, raised to ``power``."""
        counts = self._outcome_counts
        total = sum(
            count * pay**power for count, pay in zip(counts, self.solver.pays)
        )
        return Fraction(total, sum(counts))

    @cached_property
    def _outcome_counts(self) -> list[int]:
        """``[pay_line]``: its relative frequency for one hand, ending with no win."""
        return self.solver.count_outcomes(self.get_hold_masks(()))

    @cached_property
    def _mean_product(self) -> float:
        """The mean product of the pays of two hands that share their deal."""
        solver = self.solver
        mean_pays = solver.compute_hold_values(self.get_hold_masks(())) / solver.scale
        return float(solver.deal_classes.probabilities @ mean_pays**2)
