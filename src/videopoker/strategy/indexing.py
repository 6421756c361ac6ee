"""Dense indices for the distinct values of an array."""
from __future__ import annotations

import numpy as np

from ..analysis.arrays import IndexArray


def index_distinct(values: IndexArray) -> tuple[IndexArray, IndexArray]:
    """Return ``np.unique(values, return_inverse=True)``, without sorting.

    The time is linear in the greatest of ``values``, none of which is negative.
    """
    is_present = np.zeros(values.max(initial=0) + 1, bool)
    is_present[values] = True
    distinct_values = np.flatnonzero(is_present)
    index_by_value = np.empty(len(is_present), np.intp)
    index_by_value[distinct_values] = np.arange(len(distinct_values), dtype=np.intp)
    return distinct_values, index_by_value[values]
