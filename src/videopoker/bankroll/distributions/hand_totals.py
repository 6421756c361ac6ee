"""The distribution of the total win of hands that share a deal.

Given the deal, hands are independent, so the FFT of their total is a power of one
hand's. The number of hands that win one pay, the *jackpot*, is binomial. That pay is
kept out of the FFT, whose size is then the same whatever the jackpot pays.
"""
from __future__ import annotations

from math import comb, gcd

import numpy as np

from ...analysis.arrays import (
    BoolArray,
    ComplexArray,
    FloatArray,
    Int64Array,
    sum_by_index,
)
from ..numerics import compute_chernoff_bound
from .base import WinDistribution
from .deal_mixture import DealMixture

_BATCH_ELEMENT_COUNT = 1 << 16
_NEGLIGIBLE_PROBABILITY = 1e-20


class HandTotals:
    """The total of ``hand_count`` hands of ``mixture`` that win ``pays[pay_line]``.

    Without ``separates_jackpot``, every pay is in the FFT.
    """

    def __init__(
        self,
        mixture: DealMixture,
        pays: Int64Array,
        hand_count: int,
        separates_jackpot: bool = True,
    ) -> None:
        self._mixture = mixture
        self._hand_count = hand_count
        self._jackpot = _choose_jackpot(pays)
        self._is_jackpot = (pays == self._jackpot) & separates_jackpot
        ordinary_pays = pays * ~self._is_jackpot
        self._stride = gcd(*ordinary_pays.tolist()) or 1
        self._ordinary_pays = ordinary_pays // self._stride
        max_totals = compute_chernoff_bound(
            self._ordinary_pays, mixture.probabilities, hand_count
        )
        fft_sizes = 2 << np.log2(max_totals + 1).astype(np.int64)
        is_significant = (
            self._compute_jackpot_weights(mixture.probabilities)
            > _NEGLIGIBLE_PROBABILITY
        )
        max_counts = (is_significant * np.arange(hand_count + 1)).max(axis=1)
        #: [component]: its FFT size, and its most jackpots that are not negligible.
        self._fft_sizes, self._max_counts = fft_sizes, max_counts
        #: For each FFT size, the number of jackpot counts that any component needs.
        self._row_counts = {
            size: int(max_counts[fft_sizes == size].max()) + 1
            for size in np.unique(fft_sizes).tolist()
        }

    @property
    def outcome_count(self) -> int:
        """An upper bound on the number of wins from :meth:`compute_wins`."""
        row_counts = self._row_counts
        return min(
            sum(size * row_count for size, row_count in row_counts.items()),
            max(row_counts) * max(row_counts.values()),
        )

    def compute_wins(self, is_included: BoolArray) -> WinDistribution:
        """Return the totals of rounds in which every ``is_included[pay_line]``."""
        probabilities = self._mixture.probabilities * is_included
        jackpot_weights = self._compute_jackpot_weights(probabilities)
        ordinary_probabilities = probabilities * ~self._is_jackpot
        wins = []
        win_probabilities = []
        for size, row_count in self._row_counts.items():
            spectra = self._sum_spectra(size, ordinary_probabilities, jackpot_weights)
            jackpot_wins = np.arange(row_count, dtype=np.int64) * self._jackpot
            ordinary_wins = np.arange(size, dtype=np.int64) * self._stride
            wins.append(np.add.outer(jackpot_wins, ordinary_wins).ravel())
            win_probabilities.append(np.fft.irfft(spectra, size).ravel())
        distinct_wins, indices = np.unique(np.concatenate(wins), return_inverse=True)
        sums = sum_by_index(indices, np.concatenate(win_probabilities))
        return WinDistribution(distinct_wins, np.maximum(sums, 0))

    def _compute_jackpot_weights(self, probabilities: FloatArray) -> FloatArray:
        """Return ``[component, count]``: the factor for that many jackpots.

        It is the probability of the deal and the jackpots, without the other hands'.
        """
        counts = range(self._hand_count + 1)
        combination_counts = [float(comb(self._hand_count, count)) for count in counts]
        powers = np.power.outer(probabilities @ self._is_jackpot, counts)
        return np.outer(self._mixture.weights, combination_counts) * powers

    def _sum_spectra(
        self, size: int, probabilities: FloatArray, jackpot_weights: FloatArray
    ) -> ComplexArray:
        """Return ``[jackpot count, frequency]`` for the components of FFT ``size``."""
        frequencies = np.arange(size // 2 + 1, dtype=np.int64)
        phases = np.outer(self._ordinary_pays, frequencies) % size
        # [pay_line, frequency]
        pay_spectra = np.exp(-2j * np.pi / size * phases)
        spectra = np.zeros((self._row_counts[size], len(frequencies)), complex)
        components = np.flatnonzero(self._fft_sizes == size)
        components = components[self._max_counts[components].argsort()]
        batch_size = max(1, _BATCH_ELEMENT_COUNT // size)
        for start in range(0, len(components), batch_size):
            batch = components[start : start + batch_size]
            max_count = int(self._max_counts[batch].max())
            hand_spectra = probabilities[batch] @ pay_spectra
            powers = _compute_power(hand_spectra, self._hand_count - max_count)
            for count in range(max_count, -1, -1):
                spectra[count] += jackpot_weights[batch, count] @ powers
                powers *= hand_spectra
        return spectra


def _choose_jackpot(pays: Int64Array) -> int:
    """Return the pay without which the others span the fewest multiples of a stride."""

    def count_multiples(jackpot: int) -> int:
        other_pays = pays[pays != jackpot].tolist()
        return max(other_pays, default=0) // (gcd(*other_pays) or 1)

    return min(pays.tolist(), key=count_multiples)


def _compute_power(base: ComplexArray, exponent: int) -> ComplexArray:
    """Return ``base ** exponent`` by squaring, several times faster than numpy."""
    power = np.ones_like(base)
    for bit in f"{exponent:b}":
        power *= power
        if bit == "1":
            power *= base
    return power
