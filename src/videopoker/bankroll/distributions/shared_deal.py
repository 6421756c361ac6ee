"""A round of one deal, whose hands also share any random multiplier."""
from __future__ import annotations

from functools import cached_property

import numpy as np

from ...analysis.arrays import FloatArray, freeze_array
from ...analysis.features.independent import IndependentSolution
from ...analysis.features.ordered_royal import OrderedRoyalSolution
from ...rules import InputError
from .base import IndependentDistribution, Moments, WinDistribution
from .deal_mixture import DealMixture, compound_excess_moments
from .hand_totals import HandTotals

#: The most wins of a round before, and after, its multipliers.
_MAX_TOTAL_COUNT = 1 << 23
_MAX_OUTCOME_COUNT = 1 << 24


class SharedDealDistribution(IndependentDistribution):
    """A plain game, or one with a fee, a random multiplier or an ordered royal."""

    def __init__(self, solution: IndependentSolution) -> None:
        super().__init__(solution)
        self.solution = solution
        win_probabilities = [odds.exact for odds in self.analysis.lines]
        #: [pay_line], ending with no win.
        self.probabilities: FloatArray = freeze_array(
            np.array([*win_probabilities, 1 - sum(win_probabilities)], float)
        )
        probabilities = solution.multiplier_probabilities
        #: [multiplier]: each factor on a round's win, and its probability.
        self.multipliers = freeze_array(np.array(list(probabilities), np.int64))
        self.multiplier_probabilities: FloatArray = freeze_array(
            np.array(list(probabilities.values()), float)
        )

    @cached_property
    def deal_mixture(self) -> DealMixture:
        """The mixture over deals. A single hand needs only one component."""
        if self.wager.hand_count == 1:
            return DealMixture(freeze_array(np.ones(1)), self.probabilities[None])
        if isinstance(self.solution, OrderedRoyalSolution):
            plays = list(self.solution.count_plays())
            deal_counts = np.concatenate([play.deal_counts for play in plays])
            counts = np.hstack([play.outcome_counts for play in plays])
            return DealMixture.merge_deals(deal_counts / deal_counts.sum(), counts)
        counts = self.solver.count_outcomes_by_class(self.solution.get_hold_masks(()))
        return DealMixture.merge_deals(self.solver.deal_classes.probabilities, counts)

    @property
    def min_win(self) -> int:
        min_pay = int(self.pays[self.probabilities > 0].min())
        return min_pay * self.wager.hand_count * int(self.multipliers.min())

    def compute_count_moments(self, pay_line_index: int) -> Moments:
        hand_count = self.wager.hand_count
        return self.deal_mixture.compute_count_moments(pay_line_index, hand_count)

    def compute_excess_moment(self, rate: float, cost: float) -> float:
        weights, probabilities = self.deal_mixture
        hand_count = self.wager.hand_count
        # [pay_line, multiplier]: the credits gained by one hand.
        gains = np.outer(self.pays * self.unit, self.multipliers) - cost / hand_count
        excess_moments = compound_excess_moments(
            probabilities @ np.expm1(-rate * gains), hand_count
        )
        return float(weights @ excess_moments @ self.multiplier_probabilities)

    def compute_wins(self, exclude_royals: bool = False) -> WinDistribution:
        wins, probabilities = self._compute_plain_wins(exclude_royals)
        return WinDistribution(
            np.outer(self.multipliers, wins).ravel(),
            np.outer(self.multiplier_probabilities, probabilities).ravel(),
        )

    def _compute_plain_wins(self, exclude_royals: bool) -> WinDistribution:
        """Return :meth:`compute_wins` before any multiplier."""
        is_included = ~(self.is_royal & exclude_royals)
        hand_count = self.wager.hand_count
        if hand_count == 1:
            return WinDistribution(self.pays, self.probabilities * is_included)
        max_count = min(_MAX_TOTAL_COUNT, _MAX_OUTCOME_COUNT // len(self.multipliers))
        # Separating the jackpot is faster, but repeats a long FFT for each jackpot
        # count if the other pays are also large and have no common factor.
        for separates_jackpot in (True, False):
            totals = HandTotals(
                self.deal_mixture, self.pays, hand_count, separates_jackpot
            )
            if totals.outcome_count <= max_count:
                return totals.compute_wins(is_included)
        raise InputError(
            f"{hand_count} hands of {self.pay_table.name} make too many different "
            "wins; use fewer hands, or pays that are multiples of the bet"
        )
