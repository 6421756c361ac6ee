"""Beam search for a conjunction of conditions that holds for no negative sample."""
from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..analysis.arrays import BoolArray, Float32Array, FloatArray, IndexArray

_MAX_CONDITION_COUNT = 3
_BEAM_WIDTH = 8
#: Weights are integers with about this sum, which a float32 adds exactly in any order.
_WEIGHT_SUM = 2**20
#: The factor on a conjunction's score for each condition, so that shorter ones win.
_CONDITION_DISCOUNT = 0.95


class Conjunction(NamedTuple):
    """Conditions that hold for no negative sample with one of ``keys``.

    Condition ``2 * i`` is predicate ``i``, and ``2 * i + 1`` is its negation.
    """

    score: float = 0
    condition_indices: tuple[int, ...] = ()
    keys: tuple[int, ...] = ()


def evaluate_conjunction(
    predicate_values: BoolArray, condition_indices: tuple[int, ...]
) -> BoolArray:
    """Return [sample]: whether all hold in ``predicate_values[sample]``."""
    is_true = np.ones(len(predicate_values), bool)
    for index in condition_indices:
        is_true &= predicate_values[:, index // 2] != index % 2
    return is_true


def find_conjunction(
    predicate_values: BoolArray,
    gains: FloatArray,
    is_negative: BoolArray,
    keys: IndexArray,
    max_key_count: int,
) -> Conjunction:
    """Return the conjunction found, and its keys, that cover most of ``gains``.

    The arrays are [sample], and ``predicate_values`` is [sample, predicate].
    """
    key_gains = np.bincount(keys, gains)
    top_keys = np.argsort(-key_gains, kind="stable")[:max_key_count]
    top_keys = top_keys[key_gains[top_keys] > 0]
    weights = np.ceil(gains / gains.sum() * _WEIGHT_SUM).astype(np.float32)
    partitions = [
        _Partition(predicate_values, weights, is_negative, keys == key)
        for key in top_keys
    ]
    best = Conjunction()
    beam: list[tuple[int, ...]] = [()]
    for depth in range(_MAX_CONDITION_COUNT):
        # Each of these is [key, conjunction of the beam, added condition].
        covered_gains, positive_counts, negative_counts = np.stack(
            [partition.sum_extensions(beam) for partition in partitions], axis=1
        )
        safe_gains = covered_gains * (negative_counts == 0)
        # The last column adds no condition.
        scores = safe_gains.sum(axis=0) * _CONDITION_DISCOUNT ** (depth + 1)
        scores[:, -1] /= _CONDITION_DISCOUNT
        parent_index, index = divmod(int(scores.argmax()), scores.shape[1])
        if scores[parent_index, index] > best.score:
            added_indices = (index,) if index < scores.shape[1] - 1 else ()
            best = Conjunction(
                scores[parent_index, index],
                tuple(sorted(beam[parent_index] + added_indices)),
                tuple(top_keys[safe_gains[:, parent_index, index] > 0].tolist()),
            )
        precisions = positive_counts / np.maximum(positive_counts + negative_counts, 1)
        estimates = (covered_gains * np.sqrt(precisions)).sum(axis=0)
        estimates[covered_gains.sum(axis=0) <= best.score] = 0
        beam = _select_beam(beam, estimates[:, :-1])
        if not beam:
            break
    return best._replace(score=best.score * gains.sum() / _WEIGHT_SUM)


class _Partition:
    """The samples of one key that have a gain or are negative."""

    def __init__(
        self,
        predicate_values: BoolArray,
        weights: Float32Array,
        is_negative: BoolArray,
        has_key: BoolArray,
    ) -> None:
        is_positive = has_key & (weights > 0)
        self._weights = weights[is_positive]
        # In column-major order, since a conjunction reads a few whole columns.
        self._positives = np.asfortranarray(predicate_values[is_positive])
        self._negatives = np.asfortranarray(predicate_values[has_key & is_negative])
        self._positive_matrix = self._positives.astype(np.float32)
        self._negative_matrix = self._negatives.astype(np.float32)

    def sum_extensions(self, beam: list[tuple[int, ...]]) -> FloatArray:
        """Return the gain, positive count and negative count of each extension."""
        positive_masks, negative_masks = (
            np.array([evaluate_conjunction(values, node) for node in beam], np.float32)
            for values in (self._positives, self._negatives)
        )
        return np.array(
            [
                _sum_by_condition(
                    positive_masks * self._weights, self._positive_matrix
                ),
                _sum_by_condition(positive_masks, self._positive_matrix),
                _sum_by_condition(negative_masks, self._negative_matrix),
            ]
        )


def _sum_by_condition(
    weights: Float32Array, predicate_matrix: Float32Array
) -> FloatArray:
    """Return [row of ``weights``, condition], with the total in a last column."""
    sums = np.empty((len(weights), 2 * predicate_matrix.shape[1] + 1))
    sums[:, -1] = weights.sum(axis=1, dtype=np.float64)
    sums[:, 0:-1:2] = weights @ predicate_matrix
    sums[:, 1:-1:2] = sums[:, -1:] - sums[:, 0:-1:2]
    return sums


def _select_beam(
    beam: list[tuple[int, ...]], estimates: FloatArray
) -> list[tuple[int, ...]]:
    """Return the extensions with the greatest ``estimates[parent, condition]``."""
    # Equal estimates almost always mean equal samples, so only the first is kept.
    values, flat_indices = np.unique(estimates, return_index=True)
    selected_indices = flat_indices[values > 0][::-1][:_BEAM_WIDTH].tolist()
    pairs = (divmod(index, estimates.shape[1]) for index in selected_indices)
    return [(*beam[parent_index], index) for parent_index, index in pairs]
