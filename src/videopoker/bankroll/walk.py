"""The exact distribution of a random walk with barriers, in blocks of many rounds.

A balance falls by at most one stake in a round, so it cannot cross a barrier downward
without reaching one of a few *sites*. Each block advances the unconstrained walk.
Then the probability absorbed at the sites is subtracted, with its later movement.
See "Ruin" in docs/mathematics.md.
"""
from __future__ import annotations

from collections import deque
from typing import Iterator, NamedTuple, Sequence

import numpy as np

from ..analysis.arrays import ComplexArray, FloatArray, Int64Array
from .kernels import Kernels
from .sparse import Segment, sum_segments
from .walk_plan import Steps, choose_walk_plan

#: Under this fraction of the largest value, a convolution gives only rounding error.
_RELATIVE_TOLERANCE = 2e-15


class Barriers(NamedTuple):
    """The positions ``sites``, which are reset to ``site_value`` after every round."""

    sites: Sequence[int]
    #: The positions whose values are kept after each block.
    interior: range
    site_value: float = 0


class WalkState(NamedTuple):
    """A walk after ``round_count`` rounds."""

    round_count: int
    interior: list[Segment]
    #: [site]: the total removed there so far.
    absorbed: FloatArray
    #: [round, site]: what was removed in each round of the last block.
    absorptions: FloatArray

    @property
    def interior_total(self) -> float:
        """The sum of the values in ``interior``."""
        return sum(float(segment.values.sum()) for segment in self.interior)


class RandomWalk:
    """``round_count`` rounds, each adding ``steps[i]`` with ``probabilities[i]``."""

    def __init__(
        self, steps: Int64Array, probabilities: FloatArray, round_count: int
    ) -> None:
        self._round_count = round_count
        self._kernels = Kernels(
            choose_walk_plan(Steps(steps, probabilities), round_count)
        )

    def iterate_blocks(
        self, initial_positions: Sequence[int], barriers: Barriers
    ) -> Iterator[WalkState]:
        """Yield the state after each block, from 1 at each of ``initial_positions``."""
        block_size = self._kernels.block_size
        distribution = list(map(self._create_unit_segment, initial_positions))
        inverse = self._invert_renewal_equation(barriers.sites)
        absorbed = np.zeros(len(barriers.sites))
        for start in range(0, self._round_count, block_size):
            round_count = min(block_size, self._round_count - start)
            absorptions = np.zeros((round_count, len(barriers.sites)))
            if distribution:
                arrivals = self._kernels.compute_arrivals(distribution, barriers.sites)
                excess = arrivals[1 : round_count + 1] - barriers.site_value
                excess_spectrum = np.fft.rfft(excess, 2 * block_size, axis=0)
                absorption_spectrum = (excess_spectrum[:, None] @ inverse)[:, 0]
                # [round, site]
                absorptions = np.fft.irfft(absorption_spectrum, axis=0)[:round_count]
                distribution = self._advance_block(distribution, barriers, absorptions)
                absorbed = absorbed + absorptions.sum(axis=0)
            yield WalkState(start + round_count, distribution, absorbed, absorptions)

    def compute_final_state(
        self, initial_positions: Sequence[int], barriers: Barriers
    ) -> WalkState:
        """Return the last state of ``iterate_blocks(initial_positions, barriers)``."""
        return deque(self.iterate_blocks(initial_positions, barriers), maxlen=1)[0]

    def _create_unit_segment(self, position: int) -> Segment:
        return Segment(position, self._kernels.stride, np.ones(1))

    def _invert_renewal_equation(self, sites: Sequence[int]) -> ComplexArray:
        """Return ``[frequency, site, site]``: the map from arrivals to absorptions."""
        block_size = self._kernels.block_size
        site_count = len(sites)
        arrivals = [
            self._kernels.compute_arrivals([self._create_unit_segment(site)], sites)
            for site in sites
        ]
        # [round_count, source site, target site]
        transitions = np.stack(arrivals, axis=1)[:block_size]
        reversed_transitions = transitions[::-1].reshape(-1, site_count).copy()
        # The inverse of the power series ``transitions``, one coefficient at a time.
        inverse = np.zeros((site_count, block_size, site_count))
        inverse[:, 0] = np.eye(site_count)
        for degree in range(1, block_size):
            lower_terms = inverse[:, :degree].reshape(site_count, -1)
            factors = reversed_transitions[-(degree + 1) * site_count : -site_count]
            inverse[:, degree] = -(lower_terms @ factors)
        return np.fft.rfft(inverse.transpose(1, 0, 2), 2 * block_size, axis=0)

    def _advance_block(
        self, distribution: list[Segment], barriers: Barriers, absorptions: FloatArray
    ) -> list[Segment]:
        """Return ``distribution`` after a block with ``absorptions[round, site]``."""
        start, stop = barriers.interior.start, barriers.interior.stop
        terms = list(self._kernels.advance_inflows(-absorptions, barriers.sites, stop))
        for segment in distribution:
            terms += self._kernels.advance_segment(segment, len(absorptions), stop)
        max_value = max(segment.values.max() for segment in distribution)
        return sum_segments(
            (term.clip(start, stop) for term in terms), _RELATIVE_TOLERANCE * max_value
        )
