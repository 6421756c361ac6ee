"""Multi-Strike, solved exactly by backward induction over its levels."""
from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from math import ceil, floor
from typing import NamedTuple, Sequence

import numpy as np

from ...rules import InputError
from ...rules.features import FeatureState
from ...rules.features.multi_strike import MultiStrike, MultiStrikeState
from ..arrays import IntArray, freeze_array
from ..hand import HoldResult, count_draws
from ..hold_masks import HOLD_COUNT, HOLD_PRIORITIES
from ..results import Analysis, PayLineOdds
from ..solver import MAX_PAY_LINE_VALUE, Solver
from .solution import GameSolution


class Level(NamedTuple):
    """One level's play, and the win from its deal to the end of the round."""

    #: [deal_class]: the hold without a free ride.
    hold_masks: IntArray
    #: [pay_line]: the probability of each outcome, free rides included.
    probabilities: list[Fraction]
    advance_probability: Fraction
    mean_win: Fraction
    mean_square_win: Fraction


class MultiStrikeSolution(GameSolution):
    """At each level, every paying line is also worth the mean win of the next."""

    @cached_property
    def levels(self) -> list[Level]:
        """The solution of each level, from the first."""
        levels: list[Level] = []
        for level_index in reversed(range(len(self._feature.level_multipliers))):
            levels.insert(0, self._solve_level(level_index, next(iter(levels), None)))
        return levels

    @cached_property
    def reach_probabilities(self) -> list[Fraction]:
        """The probability that a round is dealt each level."""
        probabilities = [Fraction(1)]
        for level in self.levels[:-1]:
            probabilities.append(probabilities[-1] * level.advance_probability)
        return probabilities

    @cached_property
    def analysis(self) -> Analysis:
        bet = self.wager.bet
        stake = self.wager.stake
        deals_per_round = sum(self.reach_probabilities)
        odds = []
        for index, pay_line in enumerate(self.pay_table.lines):
            counts = [
                reach_probability * level.probabilities[index]
                for reach_probability, level in zip(
                    self.reach_probabilities, self.levels
                )
            ]
            multiplied_count = sum(
                count * multiplier
                for count, multiplier in zip(counts, self._feature.level_multipliers)
            )
            probability = Fraction(sum(counts), deals_per_round)
            weight = Fraction(multiplied_count * bet, stake) / (probability or 1)
            pay = Fraction(pay_line.get_pay(bet), bet)
            odds.append(PayLineOdds(pay_line.name, pay, probability, weight))
        mean_win = self.levels[0].mean_win
        variance = float(self.levels[0].mean_square_win - mean_win**2) / stake**2
        return Analysis(self.pay_table, bet, mean_win / stake, variance, tuple(odds))

    @property
    def state_probabilities(self) -> dict[FeatureState, float]:
        deals_per_round = sum(self.reach_probabilities)
        probabilities: dict[FeatureState, float] = {}
        for level_index, reach_probability in enumerate(self.reach_probabilities):
            free_ride = self._feature.get_free_ride_probability(level_index)
            for has_free_ride, share in enumerate([1 - free_ride, free_ride]):
                if probability := reach_probability * share / deals_per_round:
                    state = MultiStrikeState(level_index, has_free_ride)
                    probabilities[state] = float(probability)
        return probabilities

    def get_hold_masks(self, state: FeatureState) -> IntArray:
        level_index, has_free_ride = state
        return self.levels[-1 if has_free_ride else level_index].hold_masks

    def compute_future_values(
        self, holds: Sequence[HoldResult], state: FeatureState
    ) -> list[Fraction] | None:
        level_index, has_free_ride = state
        if level_index + 1 == len(self.levels):
            return None
        next_value = self.levels[level_index + 1].mean_win / self.wager.bet
        if has_free_ride:
            return [next_value] * len(holds)
        return [
            next_value
            * Fraction(self._count_wins(hold.pay_line_counts), hold.draw_count)
            for hold in holds
        ]

    @property
    def _feature(self) -> MultiStrike:
        assert isinstance(self.pay_table.feature, MultiStrike)
        return self.pay_table.feature

    def _count_wins(self, counts: Sequence[int]) -> int:
        return sum(count for count, pay in zip(counts, self.solver.pays) if pay)

    def _solve_level(self, level_index: int, next_level: Level | None) -> Level:
        multiplier = self._feature.level_multipliers[level_index]
        next_win = next_level.mean_win if next_level else Fraction(0)
        next_square_win = next_level.mean_square_win if next_level else Fraction(0)
        if self._fixed_hold_masks is None:
            hold_masks = self._optimize_holds(next_win / multiplier)
        else:
            rows = np.atleast_2d(self._fixed_hold_masks)
            hold_masks = rows[min(level_index, len(rows) - 1)]
        free_ride = self._feature.get_free_ride_probability(level_index)
        probabilities = []
        advance_probability = mean_win = mean_square_win = Fraction(0)
        for pay, at_risk_share, free_share in zip(
            self.solver.pays,
            self._compute_probabilities(hold_masks),
            self._free_ride_probabilities,
        ):
            probability = (1 - free_ride) * at_risk_share + free_ride * free_share
            advancing_share = probability if pay else free_ride * free_share
            win = multiplier * pay
            probabilities.append(probability)
            advance_probability += advancing_share
            mean_win += probability * win + advancing_share * next_win
            mean_square_win += probability * win**2
            mean_square_win += advancing_share * (2 * win * next_win + next_square_win)
        return Level(
            hold_masks, probabilities, advance_probability, mean_win, mean_square_win
        )

    @cached_property
    def _free_ride_probabilities(self) -> list[Fraction]:
        """``[pay_line]``: the outcomes of the holds for the plain pays."""
        if self._fixed_hold_masks is None:
            return self._compute_probabilities(self.solver.optimal_hold_masks)
        return self._compute_probabilities(np.atleast_2d(self._fixed_hold_masks)[-1])

    def _compute_probabilities(self, hold_masks: IntArray) -> list[Fraction]:
        counts = self.solver.count_outcomes(hold_masks)
        return [Fraction(count, self.solver.outcome_total) for count in counts]

    def _optimize_holds(self, win_bonus: Fraction) -> IntArray:
        """Return ``[deal_class]``: the best hold if any win adds ``win_bonus`` credits.

        ``Solver`` takes integers, so it runs with the bonus rounded each way. Values
        are linear in the bonus: a hold that is best for both is best between them.
        """
        if not win_bonus:
            return self.solver.optimal_hold_masks
        pays = self.solver.pays[:-1]
        # An integer scale keeps the pays exact.
        pay_scale = MAX_PAY_LINE_VALUE // (max(pays) + ceil(win_bonus))
        if not pay_scale:
            raise InputError(
                f"a win on {self.pay_table.name} is worth over "
                f"{MAX_PAY_LINE_VALUE:,} credits with its later levels; lower the pays"
            )
        lower_masks, upper_masks = (
            Solver(
                self.pay_table,
                self.wager.bet,
                [pay * pay_scale + bonus if pay else 0 for pay in pays],
            ).optimal_hold_masks
            for bonus in (floor(win_bonus * pay_scale), ceil(win_bonus * pay_scale))
        )
        hold_masks = lower_masks.copy()
        for class_index in np.flatnonzero(lower_masks != upper_masks).tolist():
            hold_masks[class_index] = self._find_best_hold(class_index, win_bonus)
        return freeze_array(hold_masks)

    def _find_best_hold(self, class_index: int, win_bonus: Fraction) -> int:
        cards = self.solver.deal_classes.get_cards(class_index)
        counts = count_draws(self.pay_table, self.wager.bet, [cards], ())[:, 0].tolist()

        def get_sort_key(hold_mask: int) -> tuple[Fraction, int]:
            row = counts[hold_mask]
            total_pay = sum(count * pay for count, pay in zip(row, self.solver.pays))
            value = (total_pay + win_bonus * self._count_wins(row)) / sum(row)
            return value, HOLD_PRIORITIES[hold_mask]

        return max(range(HOLD_COUNT), key=get_sort_key)
