"""The value of every hold of every deal class, for one pay table and bet."""
from __future__ import annotations

from fractions import Fraction
from functools import cached_property
from math import comb
from typing import NamedTuple, Sequence

import numpy as np

from ..rules import InputError, PayTable
from ..rules.cards import HAND_SIZE
from ..rules.validation import require_integer
from ..rules.wager import require_bet
from .arrays import (
    FloatArray,
    IndexArray,
    Int64Array,
    IntArray,
    freeze_array,
    sum_by_index,
)
from .cells import ALL_CLASSES, ClassSelection, GroupCells, HoldCells, get_cells
from .deal_classes import get_deal_classes
from .hold_masks import (
    HOLD_COUNT,
    HOLD_PRIORITIES,
    compute_common_scale,
    exclude_discards,
)
from .outcomes import get_outcomes, get_pays

#: The largest magnitude of a pay line's value. A column's 1,024 suit assignments, times
#: a ``scale`` under 10 ** 7, times a difference of two values, then fits in 63 bits.
MAX_PAY_LINE_VALUE = 400_000_000

_PRIORITIES = freeze_array(np.array(HOLD_PRIORITIES, np.int64))
_PRIORITY_BITS = max(HOLD_PRIORITIES).bit_length()


class _ValueTerms(NamedTuple):
    """The two arrays whose cells add up to a hold's value."""

    #: [hold, column]
    base: Int64Array
    #: [hold, suited_set]
    correction: Int64Array

    def sum_cells(self, cells: HoldCells) -> Int64Array:
        """Return ``[hold_index]``: the value of each hold of ``cells``."""
        sums = self.base.ravel()[cells.base_cells]
        for hold_indices, term_cells in zip(cells.hold_indices, cells.correction_cells):
            sums[hold_indices] += self.correction.ravel()[term_cells]
        return sums


class Solver:
    """The exact value of each hold: ``scale`` times its expected win, as an integer.

    ``pay_line_values`` replaces the pays at ``bet`` in that expectation, with one
    integer for each pay line; a hand that wins nothing has the value 0. The pays still
    decide which pay line a hand wins. A round feature requires ``pay_line_values``.

    ``hold_masks`` arguments are an array ``[deal_class]``, or one mask for all classes.
    ``class_indices`` replaces that axis, there and in the result, with those classes.
    """

    def __init__(
        self,
        pay_table: PayTable,
        bet: int,
        pay_line_values: Sequence[int] | None = None,
    ) -> None:
        self.pay_table = pay_table
        self.bet = require_bet(bet)
        #: [pay_line]: the credits won, ending with 0 for no win.
        self.pays = tuple(get_pays(pay_table, self.bet))
        if pay_line_values is None:
            _require_plain_round(pay_table)
            values = self.pays
        else:
            values = (*_require_pay_line_values(pay_line_values, pay_table), 0)
        self._values = freeze_array(np.array(values, np.int64))
        self.deal_classes = get_deal_classes(pay_table.deck_spec)
        self._cells = get_cells(pay_table.deck_spec)
        self._outcomes = get_outcomes(pay_table, self.bet)
        card_count = len(pay_table.cards)
        self.scale, draw_weights = compute_common_scale(card_count - HAND_SIZE)
        self._draw_weights = freeze_array(draw_weights[:, None])
        #: The sum of the result of :meth:`count_outcomes`.
        self.outcome_total = self.scale * comb(card_count, HAND_SIZE)
        # Values are linear, so packing the few pay line values packs every hold's.
        base, correction = self._compute_terms(_pack_values(self._values))
        base += _PRIORITIES[:, None]
        self._packed_terms = _ValueTerms(freeze_array(base), freeze_array(correction))

    @cached_property
    def optimal_hold_masks(self) -> IndexArray:
        """``[deal_class]``: the mask of the best hold."""
        return freeze_array(_unpack_hold_masks(self._packed_maxima))

    @cached_property
    def best_values(self) -> Int64Array:
        """``[deal_class]``: the value of the best hold."""
        return freeze_array(_unpack_values(self._packed_maxima))

    @cached_property
    def all_values(self) -> Int64Array:
        """``[hold, deal_class]``: the value of every hold."""
        values = np.empty((HOLD_COUNT, self.deal_classes.count), np.int64)
        for hold_mask in range(HOLD_COUNT):
            values[hold_mask] = self.compute_hold_values(hold_mask)
        return freeze_array(values)

    def release_values(self) -> None:
        """Free ``all_values``, which is over 30 MB, until its next use."""
        self.__dict__.pop("all_values", None)

    def compute_hold_values(
        self, hold_masks: IntArray | int, class_indices: ClassSelection = ALL_CLASSES
    ) -> Int64Array:
        """Return ``[deal_class]``: the value of the hold in ``hold_masks``."""
        cells = self._cells.find_hold_cells(hold_masks, class_indices)
        return _unpack_values(self._packed_terms.sum_cells(cells))

    def compute_mean_return(self, values: Int64Array) -> Fraction:
        """Return the exact mean of ``values[deal_class]``, unscaled, per credit bet."""
        column_sums = np.concatenate(
            [
                group.suiting_weights
                @ values[group.class_slice].reshape(group.suiting_count, -1)
                for group in self.deal_classes.groups
            ]
        )
        total = _compute_exact_dot(self.deal_classes.wild_weights, column_sums)
        return Fraction(total, self.outcome_total * self.bet)

    def count_outcomes(self, hold_masks: IntArray | int) -> list[int]:
        """Return ``[pay_line]``: its frequency in ``outcome_total``, by ``hold_masks``.

        Values are linear in the pays, so this applies the transpose of each step.
        """
        base, correction = self._packed_terms
        weights = self.deal_classes.weights
        cells = self._cells.find_hold_cells(hold_masks)
        base_weights = sum_by_index(cells.base_cells, weights, base.size)
        correction_weights = sum_by_index(
            np.concatenate(cells.correction_cells),
            weights[np.concatenate(cells.hold_indices)],
            correction.size,
        )
        counts = self._count_term_outcomes(
            base_weights, self._cells.subsets, self._outcomes.base_counts
        )
        counts += self._count_term_outcomes(
            correction_weights,
            self._cells.suited_subsets,
            self._outcomes.correction_counts,
        )
        return counts.tolist()

    def count_outcomes_by_class(
        self, hold_masks: IntArray | int, class_indices: ClassSelection = ALL_CLASSES
    ) -> Int64Array:
        """Return ``[pay_line, deal_class]``: ``scale`` times the probability."""
        cells = self._cells.find_hold_cells(hold_masks, class_indices)
        counts = np.empty((len(self.pays), len(cells.base_cells)), np.int64)
        for row, one_hot in zip(counts, np.eye(len(counts), dtype=np.int64)):
            row[:] = self._compute_terms(one_hot).sum_cells(cells)
        return counts

    def _compute_terms(self, values: Int64Array) -> _ValueTerms:
        """Return the scaled terms of every hold's mean of ``values[pay_line]``."""
        terms = _ValueTerms(
            (self._outcomes.base_counts @ values)[self._cells.subsets],
            (self._outcomes.correction_counts @ values)[self._cells.suited_subsets],
        )
        for sums in terms:
            exclude_discards(sums)
            sums *= self._draw_weights
        return terms

    def _count_term_outcomes(
        self, cell_weights: FloatArray, subsets: IndexArray, counts: Int64Array
    ) -> Int64Array:
        """Return ``[pay_line]``: one term's share of :meth:`count_outcomes`.

        ``cell_weights[cell]``, which is overwritten, counts the deals that use a cell.
        ``subsets`` gives each cell's row of ``counts[rank_set, pay_line]``.
        """
        # Every sum is an integer under 2 ** 53, so float64 is exact.
        weights = cell_weights.reshape(HOLD_COUNT, -1)
        weights *= self._draw_weights.astype(float)
        exclude_discards(weights, transposed=True)
        set_weights = sum_by_index(subsets.ravel(), weights.ravel(), len(counts))
        return set_weights.astype(np.int64) @ counts

    @cached_property
    def _packed_maxima(self) -> Int64Array:
        """``[deal_class]``: the packed value and priority of the best hold."""
        if self._outcomes.has_negative_correction(self._values):
            maxima = self._packed_terms.sum_cells(self._cells.find_hold_cells(0))
            for hold_mask in range(1, HOLD_COUNT):
                hold_cells = self._cells.find_hold_cells(hold_mask)
                np.maximum(maxima, self._packed_terms.sum_cells(hold_cells), out=maxima)
            return freeze_array(maxima)
        maxima = np.empty(self.deal_classes.count, np.int64)
        for group, cells in zip(self.deal_classes.groups, self._cells.groups):
            base = self._packed_terms.base[:, group.column_slice]
            output = maxima[group.class_slice].reshape(group.suiting_count, -1)
            self._maximize_group(cells, base, output)
        return freeze_array(maxima)

    def _maximize_group(
        self, group_cells: GroupCells, base: Int64Array, output: Int64Array
    ) -> None:
        """Fill ``output[suiting, column]`` with maxima, from ``base[hold, column]``.

        This requires that no correction is negative, as is true of pays. Then no base
        exceeds its hold's value, and the maximum is the greatest of three: that of the
        bases, of the holds within each block, and of the holds with no natural card.
        """
        correction = self._packed_terms.correction.ravel()
        wild_hold_count = len(group_cells.wild_hold_masks)
        maxima_by_batch = []
        wild_corrections_by_batch = []
        for hold_masks, cells in group_cells.batches:
            # [block, suited_hold, column]
            values = correction[cells]
            wild_corrections_by_batch.append(values[:, :wild_hold_count].copy())
            values += base[hold_masks]
            maxima_by_batch.append(values.max(axis=1))
        # [block, column]
        block_maxima = np.maximum(np.concatenate(maxima_by_batch), base.max(axis=0))
        # [block, wild_hold, column]
        wild_corrections = np.concatenate(wild_corrections_by_batch)
        # [suiting, wild_hold, column]
        wild_values = wild_corrections.take(group_cells.block_indices[0], axis=0)
        wild_values += base[group_cells.wild_hold_masks]
        for block_indices in group_cells.block_indices[1:]:
            wild_values += wild_corrections.take(block_indices, axis=0)
        wild_values.max(axis=1, out=output)
        for block_indices in group_cells.block_indices:
            np.maximum(output, block_maxima.take(block_indices, axis=0), out=output)


def _require_plain_round(pay_table: PayTable) -> None:
    """Raise InputError if ``pay_table`` is not plain draw poker."""
    if not pay_table.is_plain:
        raise InputError(
            f"{pay_table.name} has a fee or a feature, "
            "and this analysis supports only pay tables without one"
        )


def _require_pay_line_values(values: Sequence[int], pay_table: PayTable) -> list[int]:
    """Return ``values`` as integers, one for each pay line, or raise InputError."""
    if len(values) != len(pay_table.lines):
        raise InputError(
            f"pay_line_values must have {len(pay_table.lines)} values, "
            f"not {len(values)}"
        )
    limit = MAX_PAY_LINE_VALUE
    return [
        require_integer(value, f"pay_line_values[{index}]", -limit, limit)
        for index, value in enumerate(values)
    ]


def _pack_values(values: Int64Array) -> Int64Array:
    """Return ``values`` above a zeroed field for a hold's priority.

    With the priority added, one maximum applies the tie rule and identifies the hold.
    """
    return values * (1 << _PRIORITY_BITS)


def _unpack_values(packed_values: Int64Array) -> Int64Array:
    """Return the value field of ``packed_values``."""
    return packed_values >> _PRIORITY_BITS


def _unpack_hold_masks(packed_values: Int64Array) -> IndexArray:
    """Return the hold masks in the priority field of ``packed_values``."""
    return (packed_values & (HOLD_COUNT - 1)).astype(np.intp, copy=False)


def _compute_exact_dot(weights: Int64Array, values: Int64Array) -> int:
    """Return ``weights @ values``, summing 32-bit halves so that it cannot overflow."""
    high_sum = int(weights @ (values >> 32))
    low_sum = int(weights @ (values & 0xFFFF_FFFF))
    return (high_sum << 32) + low_sum
