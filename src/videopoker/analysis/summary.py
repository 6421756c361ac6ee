"""The figures that describe a pay table under one strategy."""
from __future__ import annotations

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from ..rules import MAX_BET, PayTable
from ..rules.wager import Wager
from .arrays import IntArray
from .features.independent import IndependentSolution
from .results import Analysis, VarianceComponents
from .table import analyze, break_even_royal, perfect_return


@dataclass(frozen=True)
class PayTableSummary:
    """An ``analysis``, with figures that need more runs of the solver.

    Each is computed on first use. ``hand_count`` is None unless the user gave one.
    """

    analysis: Analysis
    hand_count: int | None = None
    #: The holds that ``analysis`` is of; None for perfect play.
    hold_masks: IntArray | None = field(default=None, compare=False)

    @property
    def wager(self) -> Wager:
        """The cost of a round."""
        return self.analysis.wager

    @cached_property
    def variance_components(self) -> VarianceComponents:
        """The variance due to the deal, and that due to the draw, in a plain game."""
        solution = IndependentSolution(self.analysis.table, self.wager, self.hold_masks)
        return solution.decompose_variance()

    @property
    def profit_per_round(self) -> Fraction | float:
        """The expected profit in credits; negative for a loss."""
        return self.wager.stake * (self.analysis.return_value - 1)

    @cached_property
    def perfect_summary(self) -> PayTableSummary:
        """Perfect play of the same pay table and wager."""
        if self.hold_masks is None:
            return self
        analysis = self.analysis
        return summarize_pay_table(analysis.table, analysis.bet, self.hand_count)

    @cached_property
    def base_summary(self) -> PayTableSummary:
        """Perfect play of as many hands at this bet, without the fee and feature."""
        from ..tables.feature_catalog import find_base_pay_table

        base_pay_table = find_base_pay_table(self.analysis.table)
        return summarize_pay_table(
            base_pay_table, self.wager.bet, self.wager.hand_count
        )

    @cached_property
    def returns_by_bet(self) -> dict[int, Fraction | float]:
        """The return of perfect play at each bet on offer."""
        pay_table = self.analysis.table
        return {
            bet: perfect_return(pay_table, bet, plays=self.hand_count)
            for bet in pay_table.bets
        }

    @cached_property
    def break_even_royal_pay(self) -> int | None:
        """The result of :func:`break_even_royal` at the analyzed wager."""
        analysis = self.analysis
        return break_even_royal(analysis.table, analysis.bet, plays=self.hand_count)

    def compute_bet_cost(self, bet: int) -> Fraction | float:
        """Return the return that ``bet`` loses against the maximum bet."""
        return self.returns_by_bet[MAX_BET] - self.returns_by_bet[bet]


def summarize_pay_table(
    pay_table: PayTable,
    bet: int = MAX_BET,
    hand_count: int | None = None,
    hold_masks: IntArray | None = None,
) -> PayTableSummary:
    """Return the summary of playing by ``hold_masks``, or perfectly if None."""
    if hold_masks is None:
        analysis = analyze(pay_table, bet, plays=hand_count)
    else:
        from .features.solve import evaluate_policy

        wager = pay_table.create_wager(bet, hand_count)
        analysis = evaluate_policy(pay_table, wager, hold_masks).analysis
    return PayTableSummary(analysis, hand_count, hold_masks)
