"""The few holds of each deal that can be best in Ultimate X, grouped by outcome."""
from __future__ import annotations

from typing import NamedTuple, Sequence

import numpy as np

from ...rules import InputError
from ..arrays import FloatArray, IndexArray, IntArray, sum_by_index
from ..hold_masks import HOLD_COUNT, HOLD_PRIORITIES
from ..solver import MAX_PAY_LINE_VALUE, Solver

_HASH_SEED = 0
#: The most options times (states + pay lines). The solution then takes about 1 GB.
_MAX_SOLUTION_SIZE = 25_000_000


class HoldCandidates(NamedTuple):
    """Candidate holds, in order of deal class and then of preference among ties.

    An *option* is a distinct distribution of outcomes. A *deal group* is the deal
    classes that have the same options, and a *choice* is one option of one group.
    """

    #: [candidate]
    class_indices: IndexArray
    hold_masks: IndexArray
    option_indices: IndexArray
    #: [option, pay_line]: the probability, ending with that of no win.
    option_outcomes: FloatArray
    #: [deal_group]
    group_probabilities: FloatArray
    #: [deal_group]: the index of its first choice.
    group_starts: IndexArray
    #: [choice]: the option.
    choice_options: IndexArray


class HoldFilter:
    """Discards holds by a linear value: ``sum * pay + future_weight * multiplier``.

    ``sum`` is any sum of multipliers from the first to the last of ``sum_range``.
    """

    def __init__(
        self,
        solver: Solver,
        multipliers: Sequence[int],
        sum_range: range,
        future_weight: float,
    ) -> None:
        self._solver = solver
        # Subtracting 1 gives a loss the value 0, as Solver requires.
        gains = [multiplier - 1 for multiplier in multipliers[:-1]]
        self._gain_solver = Solver(solver.pay_table, solver.bet, gains)
        self._extreme_sums = sum_range[0], sum_range[-1]
        self._future_weight = future_weight
        #: For each extreme sum, the values of a hold that is nearly the best at it.
        self._reference_values = [
            self._compute_values(self._find_reference_holds(total, gains))
            for total in self._extreme_sums
        ]

    def select_holds(self, margin: float) -> tuple[IndexArray, IndexArray]:
        """Return the class indices and masks of the holds that ``margin`` keeps.

        A hold is dropped if one reference hold beats it by more than ``margin`` credits
        at both extreme sums. By linearity, that hold then does so at every sum.
        """
        scaled_margin = margin * self._solver.scale
        thresholds = [
            (low - scaled_margin, high - scaled_margin)
            for low, high in self._reference_values
        ]
        masks_by_preference = np.argsort(HOLD_PRIORITIES)[::-1]
        is_kept = np.ones((HOLD_COUNT, self._solver.deal_classes.count), bool)
        for row, hold_mask in zip(is_kept, masks_by_preference.tolist()):
            low_values, high_values = self._compute_values(hold_mask)
            for low_threshold, high_threshold in thresholds:
                row &= (low_values >= low_threshold) | (high_values >= high_threshold)
        class_indices, row_indices = np.nonzero(is_kept.T)
        return class_indices, masks_by_preference[row_indices]

    def _compute_values(self, hold_masks: IntArray | int) -> list[FloatArray]:
        """Return ``[deal_class]``: the scaled linear value, at each extreme sum."""
        pays = self._solver.compute_hold_values(hold_masks).astype(float)
        futures = (
            self._gain_solver.compute_hold_values(hold_masks) * self._future_weight
        )
        return [total * pays + futures for total in self._extreme_sums]

    def _find_reference_holds(self, total: int, gains: Sequence[int]) -> IntArray:
        solver = self._solver
        values = [
            total * pay + self._future_weight * gain
            for pay, gain in zip(solver.pays, gains)
        ]
        scale = MAX_PAY_LINE_VALUE / (max(values) + 1)
        rounded_values = [int(value * scale) for value in values]
        return Solver(solver.pay_table, solver.bet, rounded_values).optimal_hold_masks


def group_candidates(
    solver: Solver, class_indices: IndexArray, hold_masks: IndexArray, state_count: int
) -> HoldCandidates:
    """Return the options and groups of ``hold_masks``, which are in class order.

    Raise InputError if there are too many options to solve in ``state_count`` states.
    """
    rng = np.random.default_rng(_HASH_SEED)
    class_starts = np.flatnonzero(np.diff(class_indices, prepend=-1))
    _, first_candidates, option_indices = np.unique(
        _hash_outcomes(solver, class_indices, hold_masks, rng),
        return_index=True,
        return_inverse=True,
    )
    option_count = len(first_candidates)
    if option_count * (state_count + len(solver.pays)) > _MAX_SOLUTION_SIZE:
        raise InputError(
            f"this Ultimate X game is too large to solve, with {option_count:,} "
            f"distinct holds for each of {state_count} sums of multipliers; "
            "use fewer hands or pay lines, or lower multipliers"
        )
    option_hashes = rng.integers(1 << 56, size=option_count, dtype=np.int64)
    _, first_classes, group_indices = np.unique(
        np.add.reduceat(option_hashes[option_indices], class_starts),
        return_index=True,
        return_inverse=True,
    )
    # A group's choices are the distinct options of its first class, in their order.
    first_class_candidates = np.flatnonzero(np.isin(class_indices, first_classes))
    _, first_indices = np.unique(
        class_indices[first_class_candidates] * option_count
        + option_indices[first_class_candidates],
        return_index=True,
    )
    choices = first_class_candidates[np.sort(first_indices)]
    group_starts = np.flatnonzero(np.diff(class_indices[choices], prepend=-1))
    probabilities = sum_by_index(group_indices, solver.deal_classes.probabilities)
    outcome_counts = solver.count_outcomes_by_class(
        hold_masks[first_candidates], class_indices[first_candidates]
    )
    return HoldCandidates(
        class_indices,
        hold_masks,
        option_indices,
        np.ascontiguousarray(outcome_counts.T) / solver.scale,
        probabilities[np.argsort(first_classes)],
        group_starts,
        option_indices[choices],
    )


def _hash_outcomes(
    solver: Solver,
    class_indices: IndexArray,
    hold_masks: IndexArray,
    rng: np.random.Generator,
) -> IntArray:
    """Return ``[candidate]``: its expected value under random pay line values.

    Equal distributions get equal hashes. Two different ones collide with a probability
    under 1 in 10 ** 8, and typically near 1 in 10 ** 14.
    """
    line_count = len(solver.pay_table.lines)
    values = rng.integers(MAX_PAY_LINE_VALUE, size=line_count, dtype=np.int64).tolist()
    hash_solver = Solver(solver.pay_table, solver.bet, values)
    return hash_solver.compute_hold_values(hold_masks, class_indices)
