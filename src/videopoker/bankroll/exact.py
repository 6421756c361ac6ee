"""Trips of single hands, computed from the exact distribution of the balance."""
from __future__ import annotations

import numpy as np

from ..analysis.arrays import FloatArray, Int64Array
from .distributions.base import IndependentDistribution
from .sparse import Segment, flatten_segments
from .trip_statistics import (
    PERCENTILES,
    TripOutcomes,
    TripStatistics,
    compute_percentiles,
)
from .walk import Barriers, RandomWalk

#: A position beyond every balance.
_UNBOUNDED = 1 << 60


class ExactTrips:
    """Trips of ``round_count`` rounds. Amounts are in ``distribution.unit``.

    The constructor raises WalkTooLargeError if they are beyond the limits.
    """

    def __init__(self, distribution: IndependentDistribution, round_count: int) -> None:
        self._round_count = round_count
        self._stake = distribution.stake
        wins, probabilities = distribution.compute_wins()
        steps = wins - distribution.stake
        self._walk = RandomWalk(steps, probabilities, round_count)
        _, probabilities = distribution.compute_wins(exclude_royals=True)
        self._walk_without_royals = RandomWalk(steps, probabilities, round_count)
        #: The sites are the balances that cannot cover the next stake.
        self._ruin_barriers = Barriers(
            range(self._stake), range(self._stake, _UNBOUNDED)
        )

    def find_required_balance(self, risk: float) -> int:
        """Return the least balance whose probability of ruin is at most ``risk``.

        As a function of the negated balance, the probability of ruin evolves by the
        same steps as a balance does. So one walk computes it for every balance.
        """
        sites = range(1 - self._stake, 1)
        barriers = Barriers(sites, range(-_UNBOUNDED, 1), site_value=1)
        state = self._walk.compute_final_state(sites, barriers)
        positions, ruin_probabilities = flatten_segments(state.interior)
        insufficient_positions = positions[ruin_probabilities > risk + 1e-12]
        return max(self._stake, 1 - int(insufficient_positions.min(initial=0)))

    def compute_statistics(self, initial_balance: int, goal: int) -> TripStatistics:
        """Return the statistics of a trip from ``initial_balance``, with ``goal``."""
        percentiles_by_round = {0: [initial_balance] * len(PERCENTILES)}
        block_absorptions = []
        balances, probabilities = np.array([initial_balance], np.int64), np.ones(1)
        for state in self._walk.iterate_blocks([initial_balance], self._ruin_barriers):
            block_absorptions.append(state.absorptions)
            ruined = Segment(0, 1, np.maximum(state.absorbed, 0))
            balances, probabilities = flatten_segments([ruined, *state.interior])
            percentiles = compute_percentiles(balances, probabilities)
            percentiles_by_round[state.round_count] = percentiles
        absorptions = np.concatenate(block_absorptions)
        # Ruin in a round leaves all the later ones unplayed.
        mean_unplayed_count = absorptions.sum(axis=1).cumsum()[:-1].sum()
        return TripStatistics(
            float(np.clip(absorptions.sum(), 0, 1)),
            self._compute_goal_probability(initial_balance, goal),
            self._compute_royal_probability(initial_balance),
            self._round_count - float(mean_unplayed_count),
            balances,
            probabilities,
            percentiles_by_round,
            self._build_outcomes(absorptions, balances, probabilities),
        )

    def _build_outcomes(
        self, absorptions: FloatArray, balances: Int64Array, probabilities: FloatArray
    ) -> TripOutcomes:
        """Return ruin by ``absorptions[round, balance]``, then the solvent balances."""
        round_indices, ruined_balances = np.nonzero(absorptions > 0)
        is_solvent = balances >= self._stake
        full_round_counts = np.full(np.count_nonzero(is_solvent), self._round_count)
        return TripOutcomes(
            np.append(ruined_balances, balances[is_solvent]),
            np.append(round_indices + 1, full_round_counts),
            np.append(absorptions[absorptions > 0], probabilities[is_solvent]),
        )

    def _compute_goal_probability(self, initial_balance: int, goal: int) -> float:
        """Return the probability of reaching ``goal`` before ruin."""
        sites = [*self._ruin_barriers.sites, *range(goal, goal + self._stake)]
        barriers = Barriers(sites, range(self._stake, goal))
        state = self._walk.compute_final_state([initial_balance], barriers)
        ruin_probability = state.absorbed[: self._stake].sum()
        return _compute_complement(state.interior_total + ruin_probability)

    def _compute_royal_probability(self, initial_balance: int) -> float:
        """Return the probability of at least one royal flush before the trip ends."""
        state = self._walk_without_royals.compute_final_state(
            [initial_balance], self._ruin_barriers
        )
        return _compute_complement(state.interior_total + state.absorbed.sum())


def _compute_complement(probability: float) -> float:
    """Return ``1 - probability``, without the rounding error of a long walk."""
    return float(np.clip(np.round(1 - probability, 10), 0, 1))
