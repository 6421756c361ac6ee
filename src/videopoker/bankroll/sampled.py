"""Trips that are sampled from the exact odds of a round."""
from __future__ import annotations

from math import sqrt
from typing import Iterator, NamedTuple

import numpy as np

from ..analysis.arrays import BoolArray, FloatArray, Int64Array
from ..rules import InputError
from ..rules.text import format_count
from .categorical import CategoricalSampler
from .distributions.base import IndependentDistribution
from .distributions.factory import Distribution
from .distributions.ultimate_x import UltimateXDistribution
from .numerics import Z_SCORE_95, compute_probability_margin, encode_seed, estimate_mean
from .trip_statistics import (
    PERCENTILES,
    TripOutcomes,
    TripStatistics,
    compute_percentiles,
    compute_quantiles,
)

_TARGET_TOTAL_ROUNDS = 20_000_000
_MIN_SAMPLE_COUNT = 1000
_MAX_SAMPLE_COUNT = 100_000
_MIN_RUINED_TRIP_COUNT = 5
_CHECKPOINT_COUNT = 40
_BATCH_SIZE = 1 << 16
#: Ultimate X samples every hand, so its limits count hands instead of rounds.
_ULTIMATE_X_TARGET_TOTAL_HANDS = 40_000_000
_ULTIMATE_X_MAX_TRIP_HANDS = 500_000


class _SampledRound(NamedTuple):
    """One round of every trip, by ``[trip]``."""

    #: The change of the balance.
    steps: Int64Array
    has_royal: BoolArray
    #: The credits that the multipliers for the next round are worth, if there are any.
    carried_values: FloatArray | None = None


class _IndependentRounds:
    """Samples each round's win at once, from its distribution."""

    def __init__(self, distribution: IndependentDistribution, round_count: int) -> None:
        self.target_trip_count = _TARGET_TOTAL_ROUNDS // round_count
        self._round_count = round_count
        wins, probabilities = distribution.compute_wins()
        _, without_royal = distribution.compute_wins(exclude_royals=True)
        with_royal = np.maximum(probabilities - without_royal, 0)
        # The outcomes are each win without a royal flush, then each win with one.
        self._first_royal_outcome = len(wins)
        self._steps = np.tile(wins - distribution.stake, 2)
        self._sampler = CategoricalSampler(np.append(without_royal, with_royal))

    def iterate_rounds(
        self, trip_count: int, rng: np.random.Generator
    ) -> Iterator[_SampledRound]:
        rounds_per_batch = max(1, _BATCH_SIZE // trip_count)
        for remaining_count in range(self._round_count, 0, -rounds_per_batch):
            shape = (min(rounds_per_batch, remaining_count), trip_count)
            outcomes = self._sampler.sample_indices(shape, rng)
            has_royal = outcomes >= self._first_royal_outcome
            yield from map(_SampledRound, self._steps.take(outcomes), has_royal)


class _UltimateXRounds:
    """Carries each hand's multiplier forward. A trip starts with none."""

    def __init__(self, distribution: UltimateXDistribution, round_count: int) -> None:
        hand_count = distribution.wager.hand_count
        max_round_count = _ULTIMATE_X_MAX_TRIP_HANDS // hand_count
        if round_count > max_round_count:
            raise InputError(
                f"a trip of Ultimate X with {format_count(hand_count, 'hand')} has "
                f"at most {max_round_count:,} rounds, not {round_count:,}"
            )
        hands_per_trip = round_count * hand_count
        self.target_trip_count = _ULTIMATE_X_TARGET_TOTAL_HANDS // hands_per_trip
        self._distribution = distribution
        self._round_count = round_count

    def iterate_rounds(
        self, trip_count: int, rng: np.random.Generator
    ) -> Iterator[_SampledRound]:
        distribution = self._distribution
        multipliers = distribution.create_multipliers(trip_count)
        for _ in range(self._round_count):
            indices, wins, multipliers = distribution.play_round(multipliers, rng)
            yield _SampledRound(
                wins - distribution.stake,
                distribution.is_royal.take(indices).any(axis=0),
                distribution.compute_carried_values(multipliers),
            )


class _LossTracker:
    """The greatest loss so far of each trip, as if ruin did not end it."""

    def __init__(self, trip_count: int) -> None:
        self._losses = np.zeros(trip_count)
        self.max_losses = np.zeros(trip_count)

    def add_round(self, steps: Int64Array | FloatArray) -> None:
        self._losses -= steps
        np.maximum(self.max_losses, self._losses, out=self.max_losses)


class SampledTrips:
    """Trips of ``round_count`` rounds. Amounts are in ``distribution.unit``."""

    def __init__(self, distribution: Distribution, round_count: int, seed: int) -> None:
        self._round_count = round_count
        self._stake = distribution.stake
        self._seed = seed
        self._rounds = (
            _UltimateXRounds(distribution, round_count)
            if isinstance(distribution, UltimateXDistribution)
            else _IndependentRounds(distribution, round_count)
        )
        sample_count = max(self._rounds.target_trip_count, _MIN_SAMPLE_COUNT)
        #: The number of trips sampled.
        self.sample_count = min(sample_count, _MAX_SAMPLE_COUNT)
        self._sample_weights = np.full(self.sample_count, 1 / self.sample_count)
        #: ``sample_max_losses()``, once any pass over the rounds has computed it.
        self._max_losses: FloatArray | None = None

    def find_required_balance(self, risk: float) -> int:
        """Return the least balance with which at most ``risk`` of trips end in ruin."""
        return (
            int(self.compute_quantile(self._get_max_losses(), 1 - risk)) + self._stake
        )

    def require_measurable_risk(self, risk: float) -> None:
        """Raise InputError if too few of the trips would end in ruin at ``risk``."""
        min_risk = _MIN_RUINED_TRIP_COUNT / self.sample_count
        if risk < min_risk:
            raise InputError(
                f"the least risk that sampling can show here is {min_risk:.2%}, "
                f"not {risk * 100:g}%"
            )

    def compute_statistics(self, initial_balance: int, goal: int) -> TripStatistics:
        """Return the statistics of a trip from ``initial_balance``, with ``goal``."""
        balances = np.full(self.sample_count, initial_balance, np.int64)
        has_reached_goal = np.zeros(self.sample_count, bool)
        has_royal = np.zeros(self.sample_count, bool)
        played_round_counts = np.zeros(self.sample_count, np.int64)
        carried_values = np.zeros(self.sample_count)
        percentiles_by_round = {0: [initial_balance] * len(PERCENTILES)}
        checkpoint_interval = -(-self._round_count // _CHECKPOINT_COUNT)
        losses = _LossTracker(self.sample_count)
        for round_count, sample in enumerate(self._sample_rounds(), 1):
            losses.add_round(sample.steps)
            is_solvent = balances >= self._stake
            balances += sample.steps * is_solvent
            played_round_counts += is_solvent
            has_reached_goal |= balances >= goal
            has_royal |= is_solvent & sample.has_royal
            if sample.carried_values is not None:
                np.copyto(carried_values, sample.carried_values, where=is_solvent)
            is_last_round = round_count == self._round_count
            if round_count % checkpoint_interval == 0 or is_last_round:
                sorted_balances: Int64Array = np.sort(balances)
                percentiles_by_round[round_count] = compute_percentiles(
                    sorted_balances, self._sample_weights
                )
        self._max_losses = np.sort(losses.max_losses)
        return TripStatistics(
            float((balances < self._stake).mean()),
            float(has_reached_goal.mean()),
            float(has_royal.mean()),
            float(played_round_counts.mean()),
            np.sort(balances),
            self._sample_weights,
            percentiles_by_round,
            TripOutcomes(balances, played_round_counts, self._sample_weights),
            estimate_mean(carried_values),
        )

    def compute_probability_margin(self, probability: float) -> float:
        """Return the Agresti-Coull 95% margin of the sampled ``probability``."""
        return compute_probability_margin(probability, self.sample_count)

    def compute_quantile(self, samples: Int64Array | FloatArray, level: float) -> int:
        """Return the ``level`` quantile of the ascending ``samples[trip]``."""
        return compute_quantiles(samples, self._sample_weights, [level])[0]

    def compute_quantile_margin(
        self, samples: Int64Array | FloatArray, level: float
    ) -> float:
        """Return the 95% margin of the ``level`` quantile of ascending ``samples``."""
        margin = self.compute_probability_margin(level)
        levels = [level - margin, level + margin]
        low, high = compute_quantiles(samples, self._sample_weights, levels)
        return (high - low) / 2

    def compute_required_balance_margin(self, risk: float) -> float:
        """Return the 95% margin of ``find_required_balance(risk)``."""
        return self.compute_quantile_margin(self._get_max_losses(), 1 - risk)

    def compute_round_count_margin(self, mean_round_count: float) -> float:
        """Return a 95% margin of ``mean_round_count``, which only ruin makes vary."""
        mean_unplayed_count = self._round_count - mean_round_count
        variance_bound = self._round_count * mean_unplayed_count
        return Z_SCORE_95 * sqrt(variance_bound / self.sample_count)

    def sample_max_losses(self, rebate: float = 0) -> FloatArray:
        """Return ``[trip]``: the greatest loss after any round, in ascending order.

        ``rebate`` is added to the balance after each round.
        """
        losses = _LossTracker(self.sample_count)
        for sample in self._sample_rounds():
            losses.add_round(sample.steps + rebate)
        return np.sort(losses.max_losses)

    def _get_max_losses(self) -> FloatArray:
        if self._max_losses is None:
            self._max_losses = self.sample_max_losses()
        return self._max_losses

    def _sample_rounds(self) -> Iterator[_SampledRound]:
        """Return the rounds of every trip. Every call gives the same."""
        rng = np.random.default_rng(encode_seed(self._seed))
        return self._rounds.iterate_rounds(self.sample_count, rng)
