"""Choosing how to compute a random walk exactly, by an estimate of the cost."""
from __future__ import annotations

from itertools import accumulate
from math import gcd, inf
from typing import Iterator, NamedTuple

import numpy as np

from ..analysis.arrays import BoolArray, FloatArray, Int64Array, sum_by_index
from .numerics import compute_chernoff_bound

NEGLIGIBLE_PROBABILITY = 1e-15
#: A chart of the walk has a point for each block.
_MIN_BLOCK_COUNT = 40
#: The candidate limits on the number of values in all the kernels of a block.
_KERNEL_ELEMENT_COUNTS = (2 << 20, 8 << 20)
_MAX_POSITION_COUNT = 8 << 20
_MAX_SOURCE_COUNT = 32 << 20
#: About half a minute. Costs are in units of the time to add one array element.
_MAX_COST = 7e10
_FFT_COST_PER_ELEMENT = 20
_MATRIX_PRODUCT_COST_PER_TERM = 0.3
_COST_PER_SEGMENT = 20_000
#: A jackpot is at least this many times the greatest loss of a round.
_MIN_JACKPOT_RATIO = 450
#: Beyond either of these, the totals of jackpots are too many to list.
_MAX_MEAN_JACKPOT_COUNT = 100
_MAX_JACKPOT_SUM_COUNT = 200_000


class WalkTooLargeError(Exception):
    """The exact walk would take too much time or memory."""


class Steps(NamedTuple):
    """Some of a round's steps. Their ``probabilities`` may sum to less than 1."""

    sizes: Int64Array
    probabilities: FloatArray

    @property
    def max_loss(self) -> int:
        """The greatest loss in one step, or 1 if there is none."""
        return -int(self.sizes.min(initial=-1))

    def select(self, is_selected: BoolArray) -> Steps:
        """Return the steps for which ``is_selected[step]`` is true."""
        return Steps(self.sizes[is_selected], self.probabilities[is_selected])

    def compute_range(self, round_count: int) -> range:
        """Return the displacements that are not negligible within ``round_count``."""
        if not len(self.sizes):
            return range(1)
        stride = gcd(*self.sizes.tolist()) or 1
        max_loss, max_gain = (
            int(compute_chernoff_bound(sizes, self.probabilities, round_count))
            for sizes in (-self.sizes // stride, self.sizes // stride)
        )
        return range(-max_loss * stride, (max_gain + 1) * stride, stride)

    def estimate_position_count(self, round_count: int) -> int:
        """Return about how many displacements ``round_count`` rounds can end at."""
        displacements = self.compute_range(round_count)
        drift = abs(self.sizes @ self.probabilities) * round_count
        return len(displacements) - int(drift / displacements.step)


class WalkPlan(NamedTuple):
    """The steps to convolve, and the totals of the others, for blocks of rounds."""

    ordinary_steps: Steps
    #: The most rounds that are advanced at once.
    block_size: int
    #: Those that ``ordinary_steps`` can make within a block.
    displacements: range
    #: [jackpot_count]: the weight of each total, from ``_iterate_total_weights``.
    total_weights: list[dict[int, float]]
    cost: float


def choose_walk_plan(steps: Steps, round_count: int) -> WalkPlan:
    """Return the cheapest plan for the walk, or raise WalkTooLargeError."""
    steps = steps.select(steps.probabilities > 0)
    is_jackpot = steps.sizes >= _MIN_JACKPOT_RATIO * steps.max_loss
    jackpot_masks = [np.zeros_like(is_jackpot)]
    if is_jackpot.any() and _can_list_totals(steps.select(is_jackpot), round_count):
        jackpot_masks.append(is_jackpot)
    plans = (
        plan
        for mask in jackpot_masks
        for plan in _iterate_plans(steps, mask, round_count)
    )
    plan = min(plans, key=lambda plan: plan.cost)
    if plan.cost > _MAX_COST:
        raise WalkTooLargeError(f"the cost {plan.cost:.2g} exceeds {_MAX_COST:.2g}")
    return plan


def _iterate_plans(
    steps: Steps, is_jackpot: BoolArray, round_count: int
) -> Iterator[WalkPlan]:
    """Yield a plan for each candidate block size. Its cost is infinite if too wide."""
    ordinary_steps, jackpots = steps.select(~is_jackpot), steps.select(is_jackpot)
    total_count = len(set().union(*_iterate_total_weights(jackpots, round_count)))
    position_count = min(
        steps.estimate_position_count(round_count),
        ordinary_steps.estimate_position_count(round_count) * total_count,
    )
    # Ruin and the goal each have a site for every unit that a round can lose.
    site_count = 2 * steps.max_loss
    for element_count in _KERNEL_ELEMENT_COUNTS:
        block_size = _choose_block_size(ordinary_steps, round_count, element_count)
        displacements = ordinary_steps.compute_range(block_size)
        total_weights = list(_iterate_total_weights(jackpots, block_size))
        width = len(displacements)
        source_count = len(total_weights) * site_count * width
        fft_element_count = (len(total_weights) + 1) * position_count + source_count
        segment_count = min(total_count, position_count // width + displacements.step)
        copy_cost = position_count + (segment_count + site_count) * _COST_PER_SEGMENT
        block_cost = fft_element_count * _FFT_COST_PER_ELEMENT
        block_cost += sum(map(len, total_weights)) * copy_cost
        product_term_count = (
            round_count * source_count + block_size**2 * site_count**3
        )
        cost = round_count / block_size * block_cost
        cost += product_term_count * _MATRIX_PRODUCT_COST_PER_TERM
        if position_count > _MAX_POSITION_COUNT or source_count > _MAX_SOURCE_COUNT:
            cost = inf
        yield WalkPlan(ordinary_steps, block_size, displacements, total_weights, cost)


def _choose_block_size(steps: Steps, round_count: int, element_count: int) -> int:
    """Return about the most rounds whose kernels have ``element_count`` values."""
    size = -(-round_count // _MIN_BLOCK_COUNT)
    while size > 1 and size * len(steps.compute_range(size)) > element_count:
        size = size * 3 // 4
    return size


def _can_list_totals(jackpots: Steps, round_count: int) -> bool:
    """Return whether ``jackpots`` make few enough totals in ``round_count`` rounds."""
    if jackpots.probabilities.sum() * round_count > _MAX_MEAN_JACKPOT_COUNT:
        return False
    counts = accumulate(map(len, _iterate_total_weights(jackpots, round_count)))
    return all(
        count * len(jackpots.sizes) <= _MAX_JACKPOT_SUM_COUNT for count in counts
    )


def _iterate_total_weights(
    jackpots: Steps, round_count: int
) -> Iterator[dict[int, float]]:
    """Yield, for 0, 1, 2 and more ``jackpots``, the weight of each of their totals.

    A weight is the probability that ``count`` given rounds are jackpots with that
    total, times ``round_count ** count / count!``, which bounds the choices of rounds.
    """
    totals: Int64Array = np.zeros(1, np.int64)
    weights = np.ones(1)
    for count in range(1, round_count + 2):
        yield dict(zip(totals.tolist(), weights.tolist()))
        totals, indices = np.unique(
            np.add.outer(totals, jackpots.sizes), return_inverse=True
        )
        products = np.outer(weights, jackpots.probabilities) * round_count / count
        weights = sum_by_index(indices, products.ravel())
        is_significant = weights > NEGLIGIBLE_PROBABILITY
        if not is_significant.any():
            return
        totals, weights = totals[is_significant], weights[is_significant]
