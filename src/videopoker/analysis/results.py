"""The result of analyzing a pay table."""
from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import NamedTuple

from ..rules import PayTable, Wager


class PayLineOdds(NamedTuple):
    """A pay line's name, its ``pay`` per credit bet, and its ``exact`` probability."""

    name: str
    pay: Fraction
    #: The probability per hand dealt; a float only where it comes from iteration.
    exact: Fraction | float
    #: The factor by which multipliers and a fee change its share of the return.
    weight: Fraction | float = 1

    @property
    def probability(self) -> float:
        """The probability as a float."""
        return float(self.exact)

    @property
    def share(self) -> float:
        """The pay line's contribution to the return."""
        return float(self.exact * self.pay * self.weight)


class VarianceComponents(NamedTuple):
    """The parts of one hand's variance due to the ``deal`` and to the ``draw``."""

    deal: float
    draw: float


@dataclass(frozen=True, repr=False)
class Analysis:
    """A pay table under one strategy. A return is a share of the whole stake."""

    table: PayTable
    bet: int
    #: The return; a float only where it comes from iteration.
    return_value: Fraction | float
    #: The long-run variance of a round's win, per hand, in squared stakes of one hand.
    variance: float
    lines: tuple[PayLineOdds, ...]
    hand_count: int = 1

    @property
    def wager(self) -> Wager:
        """The wager that was analyzed."""
        return self.table.create_wager(self.bet, self.hand_count)

    @property
    def exact(self) -> Fraction | None:
        """The return as a fraction, or None if it comes from iteration."""
        return self.return_value if isinstance(self.return_value, Fraction) else None

    @property
    def expected_return(self) -> float:
        """The return as a float."""
        return float(self.return_value)

    @property
    def house_edge(self) -> float:
        """The expected loss per credit staked; negative if the return exceeds 1."""
        return float(1 - self.return_value)

    @property
    def sd_per_hand(self) -> float:
        """The standard deviation per hand, in stakes of one hand."""
        return sqrt(self.variance)

    def __repr__(self) -> str:
        hands_text = f", {self.hand_count} hands" if self.hand_count > 1 else ""
        title = (
            f"{self.table.name}, bet {self.bet}{hands_text}: "
            f"return {self.expected_return:.4%}, variance {self.variance:.2f}"
        )
        width = max(len(odds.name) for odds in self.lines)
        rows = [f"  {odds.name:{width}}  {odds.probability:.6f}" for odds in self.lines]
        return "\n".join([title, *rows])
