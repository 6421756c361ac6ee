"""Solving any game, by the method of its round feature."""
from __future__ import annotations

from functools import lru_cache
from weakref import WeakValueDictionary

import numpy as np

from ...rules import PayTable, Wager
from ...rules.features.multi_strike import MultiStrike
from ...rules.features.ultimate_x import UltimateX
from ..arrays import IntArray
from ..deal_classes import get_deal_classes
from ..hold_masks import HOLD_COUNT
from .independent import IndependentSolution
from .multi_strike import MultiStrikeSolution
from .ordered_royal import OrderedRoyalSolution
from .solution import GameSolution
from .ultimate_x import UltimateXSolution

_SOLUTION_CLASSES: dict[type, type[GameSolution]] = {
    MultiStrike: MultiStrikeSolution,
    UltimateX: UltimateXSolution,
}
_live_solutions: WeakValueDictionary[
    tuple[PayTable, Wager], GameSolution
] = WeakValueDictionary()


@lru_cache(maxsize=4)
def solve_game(pay_table: PayTable, wager: Wager) -> GameSolution:
    """Return the cached solution of ``pay_table`` at ``wager``, under perfect play.

    A solution stays cached for as long as any caller keeps a reference to it.
    """
    solution = _get_solution_class(pay_table)(pay_table, wager)
    return _live_solutions.setdefault((pay_table, wager), solution)


def evaluate_policy(
    pay_table: PayTable, wager: Wager, hold_masks: IntArray | None
) -> GameSolution:
    """Return the solution for playing by ``hold_masks``, or perfectly if None."""
    if hold_masks is None:
        return solve_game(pay_table, wager)
    return _get_solution_class(pay_table)(pay_table, wager, hold_masks)


def evaluate_without_draw(pay_table: PayTable, wager: Wager) -> GameSolution:
    """Return the solution for holding all five cards of every deal."""
    class_count = get_deal_classes(pay_table.deck_spec).count
    hold_masks = np.full(class_count, HOLD_COUNT - 1, np.intp)
    return evaluate_policy(pay_table, wager, hold_masks)


def _get_solution_class(pay_table: PayTable) -> type[GameSolution]:
    if pay_table.has_ordered_royal:
        return OrderedRoyalSolution
    return _SOLUTION_CLASSES.get(type(pay_table.feature), IndependentSolution)
