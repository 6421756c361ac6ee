"""Hands that share a deal: given the deal, their draws are independent."""
from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...analysis.arrays import FloatArray, Int64Array, freeze_array, sum_by_index
from .base import Moments


class DealMixture(NamedTuple):
    """Deals, merged into one *component* if their draws have equal probabilities."""

    #: [component]: the probability of its deals.
    weights: FloatArray
    #: [component, pay_line]: the probability for each hand, given the deal.
    probabilities: FloatArray

    @classmethod
    def merge_deals(cls, weights: FloatArray, counts: Int64Array) -> DealMixture:
        """Return the mixture of ``weights[deal]`` and ``counts[pay_line, deal]``."""
        # A random linear hash identifies equal columns much faster than sorting them.
        rng = np.random.default_rng(0)
        hash_factors = rng.integers(1 << 62, size=len(counts), dtype=np.int64)
        _, deal_indices, component_indices = np.unique(
            hash_factors @ counts, return_index=True, return_inverse=True
        )
        component_counts = counts[:, deal_indices].T
        return cls(
            freeze_array(sum_by_index(component_indices, weights)),
            freeze_array(component_counts / component_counts.sum(axis=1)[:, None]),
        )

    def compute_count_moments(self, pay_line_index: int, hand_count: int) -> Moments:
        """Return the moments of how many of ``hand_count`` hands win that pay line."""
        probabilities = self.probabilities[:, pay_line_index]
        mean = float(self.weights @ probabilities)
        covariance = float(self.weights @ (probabilities - mean) ** 2)
        variance = mean * (1 - mean) + (hand_count - 1) * covariance
        return Moments(hand_count * mean, hand_count * variance)


def compound_excess_moments(excess_moments: FloatArray, hand_count: int) -> FloatArray:
    """Return ``(1 + excess_moments) ** hand_count - 1``, precisely even near 0."""
    return np.expm1(hand_count * np.log1p(np.maximum(excess_moments, 1e-16 - 1)))
