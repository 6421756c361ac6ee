"""The movement of a random walk without barriers, for up to one block of rounds.

A *kernel* is the distribution of the displacement after some rounds. Rare large steps,
the *jackpots*, would make it very wide. So only the kernels of the other, *ordinary*
steps are stored, and each possible total of jackpots adds a shifted copy of one.
"""
from __future__ import annotations

from bisect import bisect
from typing import Iterator, Sequence

import numpy as np

from ..analysis.arrays import ComplexArray, FloatArray, sum_by_index
from .numerics import choose_fft_size
from .sparse import Segment
from .walk_plan import NEGLIGIBLE_PROBABILITY, Steps, WalkPlan

#: With more steps than this, an FFT is quicker than adding each of them.
_MAX_DIRECT_STEP_COUNT = 64


class Kernels:
    """The kernels of ``plan``, for up to ``block_size`` rounds."""

    def __init__(self, plan: WalkPlan) -> None:
        self.block_size = block_size = plan.block_size
        #: The stride of every segment that is passed or returned.
        self.stride = plan.displacements.step
        self._displacements = plan.displacements
        self._total_weights = plan.total_weights
        #: [jackpot_count, round_count]. Times a total's weight, this is the number of
        #: ways to choose the jackpots' rounds, times the probability of that total.
        self._scales = np.ones((len(self._total_weights), block_size + 1))
        for count in range(1, len(self._scales)):
            free_round_counts = np.maximum(np.arange(block_size + 1.0) - count + 1, 0)
            self._scales[count] = self._scales[count - 1] * free_round_counts
            self._scales[count] /= block_size
        #: [ordinary round count, index in ``_displacements``]
        self._kernels = _compute_kernels(
            plan.ordinary_steps, plan.displacements, block_size
        )
        self._spectra: dict[tuple[int, int], ComplexArray] = {}

    def compute_arrivals(
        self, distribution: list[Segment], sites: Sequence[int]
    ) -> FloatArray:
        """Return ``[round_count, site]``: the value there, from ``distribution``."""
        arrivals = np.zeros((self.block_size + 1, len(sites)))
        stop = max(sites) - self._displacements.start + 1
        for count, total_weights in enumerate(self._total_weights):
            copies = [
                copy
                for segment in distribution
                for copy in _shift_segment(segment, total_weights, stop)
            ]
            columns = self._find_columns(copies, sites)
            displacements = self._displacements[columns]
            if not displacements:
                continue
            # [site, displacement]: the value that the displacement brings to the site.
            sources = np.zeros((len(sites), len(displacements)))
            for site, values in zip(sites, sources):
                source = Segment(site - displacements[-1], self.stride, values[::-1])
                for copy in copies:
                    source.add_segment(copy)
            kernels = self._kernels[: len(arrivals) - count, columns]
            arrivals[count:] += (sources @ kernels.T * self._scales[count, count:]).T
        return arrivals

    def advance_segment(
        self, segment: Segment, round_count: int, stop: int
    ) -> Iterator[Segment]:
        """Yield terms whose sum, below ``stop``, is ``segment`` after some rounds."""
        start = segment.start + self._displacements.start
        length = len(segment.values) + len(self._displacements) - 1
        size = choose_fft_size(length)
        spectrum = np.fft.rfft(segment.values, size)
        mass = segment.values.sum()
        for count, scale in enumerate(self._scales[:, round_count]):
            if self._is_significant(count, mass * scale, stop - start):
                kernel_spectrum = self._get_spectrum(round_count - count, size)
                values = np.fft.irfft(spectrum * kernel_spectrum, size)[:length]
                term = Segment(start, self.stride, values, scale)
                yield from _shift_segment(term, self._total_weights[count], stop)

    def advance_inflows(
        self, inflows: FloatArray, sites: Sequence[int], stop: int
    ) -> Iterator[Segment]:
        """Yield terms whose sum, below ``stop``, is where the ``inflows`` end.

        ``inflows[round, site]`` enters at the site, and moves in each later round.
        """
        round_count = len(inflows)
        starts = [site + self._displacements.start for site in sites]
        rows = {}
        for count, scales in enumerate(self._scales[:, :round_count]):
            # [site, number of later rounds that are ordinary]
            weights = np.zeros((len(sites), round_count + count))
            weights[:, :round_count] = inflows[::-1].T * scales
            for start, row in zip(starts, weights[:, count:]):
                if self._is_significant(count, np.abs(row).sum(), stop - start):
                    rows[count, start] = row
        if rows:
            width = -((min(starts) - stop) // self.stride)
            products = np.array([*rows.values()]) @ self._kernels[:round_count, :width]
            for (count, start), values in zip(rows, products):
                term = Segment(start, self.stride, values)
                yield from _shift_segment(term, self._total_weights[count], stop)

    def _find_columns(self, segments: list[Segment], sites: Sequence[int]) -> slice:
        """Return the indices of the displacements from ``segments`` to ``sites``."""
        if not segments:
            return slice(0)
        minimum = min(sites) - max(segment.stop for segment in segments)
        maximum = max(sites) - min(segment.start for segment in segments)
        return slice(
            bisect(self._displacements, minimum), bisect(self._displacements, maximum)
        )

    def _is_significant(self, jackpot_count: int, mass: float, max_total: int) -> bool:
        """Return whether ``mass`` matters after jackpots under ``max_total`` in all."""
        weights = self._total_weights[jackpot_count].items()
        weight = sum(weight for total, weight in weights if total < max_total)
        return mass * weight > NEGLIGIBLE_PROBABILITY

    def _get_spectrum(self, round_count: int, size: int) -> ComplexArray:
        key = (round_count, size)
        if key not in self._spectra:
            self._spectra[key] = np.fft.rfft(self._kernels[round_count], size)
        return self._spectra[key]


def _shift_segment(
    segment: Segment, total_weights: dict[int, float], stop: int
) -> Iterator[Segment]:
    """Yield ``segment`` shifted by each total that leaves it below ``stop``."""
    start, stride, values, weight = segment
    for total, total_weight in total_weights.items():
        if start + total < stop:
            yield Segment(start + total, stride, values, weight * total_weight)


def _compute_kernels(steps: Steps, displacements: range, block_size: int) -> FloatArray:
    """Return ``[round_count, index]``: the probability of ``displacements[index]``."""
    width = len(displacements)
    offsets = steps.sizes // displacements.step
    kernels = np.zeros((block_size + 1, width))
    kernels[0, displacements.index(0)] = 1
    if len(offsets) > _MAX_DIRECT_STEP_COUNT:
        # What wraps around is beyond ``width``, so its probability is negligible.
        size = choose_fft_size(width)
        step_spectrum = np.fft.rfft(
            sum_by_index((offsets % size).astype(np.intp), steps.probabilities, size)
        )
        spectrum = np.fft.rfft(kernels[0], size)
        for kernel in kernels[1:]:
            spectrum *= step_spectrum
            kernel[:] = np.fft.irfft(spectrum, size)[:width]
        return kernels
    for previous_kernel, kernel in zip(kernels, kernels[1:]):
        for offset, probability in zip(offsets.tolist(), steps.probabilities):
            if abs(offset) < width:
                source = previous_kernel[max(0, -offset) : width - max(0, offset)]
                kernel[max(0, offset) : width + min(0, offset)] += probability * source
    return kernels
