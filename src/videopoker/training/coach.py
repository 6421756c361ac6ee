"""Grading a hold by its cost."""
from __future__ import annotations

import enum
from dataclasses import dataclass
from fractions import Fraction
from typing import Iterable

from ..analysis.hand import HandAnalysis, HoldResult
from ..strategy.names import name_hold

#: A hold that costs less than this, per credit bet, is a near tie and not a mistake.
NEAR_TIE_THRESHOLD = Fraction(1, 1000)


class Grade(enum.Enum):
    """The class of a hold's cost. The values are stored in the history."""

    RIGHT = "right"
    NEAR_TIE = "near tie"
    MISTAKE = "mistake"


@dataclass(frozen=True)
class Verdict:
    """The player's ``actual_hold``, and the ``expected_hold`` it is graded against."""

    analysis: HandAnalysis
    actual_hold: HoldResult
    expected_hold: HoldResult

    @property
    def cost(self) -> Fraction | float:
        """What ``actual_hold`` loses now and later, per credit bet; at least 0."""
        return max(Fraction(0), self.expected_hold.value - self.actual_hold.value)

    @property
    def credit_cost(self) -> float:
        """``cost`` in credits, over all the hands of the round."""
        return float(self.cost * self.analysis.bet * self.analysis.hand_count)

    @property
    def grade(self) -> Grade:
        """The grade of ``actual_hold``. An exact tie is right."""
        if not self.cost:
            return Grade.RIGHT
        return Grade.NEAR_TIE if self.cost < NEAR_TIE_THRESHOLD else Grade.MISTAKE

    @property
    def is_mistake(self) -> bool:
        """Whether ``actual_hold`` is worse than a near tie."""
        return self.grade is Grade.MISTAKE

    @property
    def actual_hold_name(self) -> str:
        """The name of ``actual_hold``, such as "high pair"."""
        return name_hold(self.actual_hold.cards, self.analysis.table)

    @property
    def expected_hold_name(self) -> str:
        """The name of ``expected_hold``."""
        return name_hold(self.expected_hold.cards, self.analysis.table)


def compute_win_probability(analysis: HandAnalysis, hold: HoldResult) -> Fraction:
    """Return the probability that ``hold`` ends in a pay line that pays something."""
    win_count = sum(
        count
        for count, pay_line in zip(hold.pay_line_counts, analysis.table.lines)
        if pay_line.get_pay(analysis.bet)
    )
    return Fraction(win_count, hold.draw_count)


def minimize_hold(analysis: HandAnalysis, hold: HoldResult) -> HoldResult:
    """Return ``hold`` without any card that makes no difference to its value.

    Advice to keep the fifth card of four 9s would teach a kicker that does not exist.
    """
    tied_subsets = [
        other_hold
        for other_hold in analysis.holds
        if other_hold.positions <= hold.positions and other_hold.value == hold.value
    ]
    return min(tied_subsets, key=lambda subset: len(subset.positions))


def grade_hold(
    analysis: HandAnalysis,
    held_positions: Iterable[int],
    expected_positions: Iterable[int] | None = None,
) -> Verdict:
    """Return the verdict on ``held_positions`` against ``expected_positions``.

    The default is :func:`minimize_hold` of the best hold.
    """
    expected_hold = (
        minimize_hold(analysis, analysis.best)
        if expected_positions is None
        else analysis.hold(expected_positions)
    )
    return Verdict(analysis, analysis.hold(held_positions), expected_hold)
