"""Tests constraints on many hold shapes at once."""
from __future__ import annotations

from typing import Iterable, Sequence

import numpy as np

from ..analysis.arrays import BoolArray, IndexArray, freeze_array
from .constraints import Constraint, Feature
from .shapes import HoldShape


class ShapeFilter:
    """The members of ``all_shapes`` at ``shape_indices``.

    A feature has few distinct values, so a constraint is tested once on each value.
    """

    def __init__(
        self,
        all_shapes: Sequence[HoldShape],
        shape_indices: Sequence[int],
        high_card_ranks: frozenset[int],
    ) -> None:
        self.shape_indices = freeze_array(np.array(shape_indices, np.intp))
        self.shapes = [all_shapes[index] for index in shape_indices]
        self.high_card_ranks = high_card_ranks
        #: A feature's distinct values, and [shape]: the index of its value.
        self._feature_cache: dict[Feature, tuple[list[object], IndexArray]] = {}

    def evaluate_constraints(self, constraints: Iterable[Constraint]) -> BoolArray:
        """Return [index into ``shapes``]: whether it satisfies all ``constraints``."""
        shape_mask = np.ones(len(self.shapes), bool)
        for constraint in constraints:
            values, value_indices = self._index_feature_values(constraint)
            is_allowed = [value in constraint.allowed_values for value in values]
            shape_mask &= np.array(is_allowed, bool)[value_indices]
        return shape_mask

    def _index_feature_values(
        self, constraint: Constraint
    ) -> tuple[list[object], IndexArray]:
        if constraint.feature not in self._feature_cache:
            index_by_value: dict[object, int] = {}
            value_indices = []
            for shape in self.shapes:
                value = constraint.get_feature_value(shape, self.high_card_ranks)
                value_indices.append(
                    index_by_value.setdefault(value, len(index_by_value))
                )
            self._feature_cache[constraint.feature] = (
                list(index_by_value),
                np.array(value_indices, np.intp),
            )
        return self._feature_cache[constraint.feature]
