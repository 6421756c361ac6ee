"""What machines cost or earn in an hour of play, and which of them is best."""
from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil, sqrt
from typing import Iterable, NamedTuple

from ..amounts import Amount, Coin
from ..analysis.arrays import IntArray
from ..analysis.summary import PayTableSummary, summarize_pay_table
from ..analysis.table import find_break_even_royal
from ..rules import MAX_BET, InputError, PayTable, Wager
from ..rules.text import join_words
from ..rules.validation import require_integer
from ..strategy.evaluation import compute_hold_masks
from ..strategy.source import StrategyLevel, StrategySource
from .distributions.factory import create_distribution
from .numerics import Estimate
from .risk_request import DEFAULT_ROUNDS_PER_HOUR
from .validation import require_cashback

MAX_ROUNDS_PER_HOUR = 1_000_000


class Machine(NamedTuple):
    """A ``pay_table``, with any meters applied, and the ``coin`` that it takes."""

    pay_table: PayTable
    coin: Coin = Coin()


class PlayConditions(NamedTuple):
    """The parameters that are the same for every machine. None selects the default."""

    bet: int = MAX_BET
    hand_count: int | None = None
    strategy_source: StrategySource = StrategyLevel.PERFECT
    #: The fraction of each stake that the casino returns.
    cashback: float | None = None
    rounds_per_hour: int | None = None
    #: The least win of a round, over all its hands, that is paid by hand.
    hand_pay_threshold: Amount | None = None


@dataclass(frozen=True)
class MachineEvaluation:
    """The expected results of ``machine``. Amounts are credits unless named as money.

    The figures that need more runs of the solver are computed on first use.
    """

    machine: Machine
    conditions: PlayConditions
    #: The analysis of ``conditions.strategy_source``.
    summary: PayTableSummary
    cashback: Fraction
    rounds_per_hour: int
    #: ``conditions.hand_pay_threshold`` as the least whole win that reaches it.
    min_hand_pay: int | None

    @property
    def net_return(self) -> Fraction | float:
        """The return, with cash back."""
        return self.summary.analysis.return_value + self.cashback

    @property
    def stake_per_hour(self) -> int:
        """The credits staked in an hour: the coin-in."""
        return self.summary.wager.stake * self.rounds_per_hour

    @property
    def profit_per_hour(self) -> Fraction | float:
        """The expected profit with cash back; negative for a loss."""
        return self.stake_per_hour * (self.net_return - 1)

    @property
    def money_per_hour(self) -> Fraction | float:
        """``profit_per_hour`` in money, by which machines are ranked."""
        return self.profit_per_hour * self.machine.coin.value

    @property
    def sd_per_hour(self) -> float:
        """The standard deviation of an hour's result."""
        wager = self.summary.wager
        hands_per_hour = wager.hand_count * self.rounds_per_hour
        hand_stake = wager.stake // wager.hand_count
        return hand_stake * sqrt(self.summary.analysis.variance * hands_per_hour)

    @property
    def uses_strategy_card(self) -> bool:
        """Whether play follows a strategy card that may be imperfect."""
        return self.conditions.strategy_source is not StrategyLevel.PERFECT

    @property
    def perfect_return(self) -> Fraction | float:
        """The return of perfect play, without cash back."""
        return self.summary.perfect_summary.analysis.return_value

    @property
    def strategy_cost_per_hour(self) -> Fraction | float:
        """The expected loss of the strategy card against perfect play."""
        return self.stake_per_hour * (
            self.perfect_return - self.summary.analysis.return_value
        )

    @cached_property
    def break_even_royal_pay(self) -> int | None:
        """The least royal pay at which perfect play and cash back return 100%."""
        return find_break_even_royal(
            self.machine.pay_table, self.summary.wager, 1 - self.cashback
        )

    @cached_property
    def hand_pay_rate(self) -> Estimate:
        """The hourly count of rounds that win at least ``min_hand_pay``, if set."""
        if self.min_hand_pay is None:
            return Estimate(0)
        distribution = create_distribution(
            self.machine.pay_table, self.summary.wager, self.summary.hold_masks
        )
        value, margin = distribution.compute_tail_probability(self.min_hand_pay)
        return Estimate(value * self.rounds_per_hour, margin * self.rounds_per_hour)


def evaluate_machine(machine: Machine, conditions: PlayConditions) -> MachineEvaluation:
    """Return the results of ``machine``; invalid ``conditions`` raise InputError."""
    # The shortest decimal of the float is the percentage as it was typed.
    cashback = Fraction(str(require_cashback(conditions.cashback or 0)))
    rounds_per_hour = conditions.rounds_per_hour
    if rounds_per_hour is None:
        rounds_per_hour = DEFAULT_ROUNDS_PER_HOUR
    require_integer(rounds_per_hour, "the pace", 1, MAX_ROUNDS_PER_HOUR)
    min_hand_pay = None
    if threshold := conditions.hand_pay_threshold:
        min_hand_pay = ceil(machine.coin.convert_to_credits(threshold, "the hand pay"))
        if not min_hand_pay:
            raise InputError("the hand pay must be greater than 0")
    pay_table = machine.pay_table
    wager = pay_table.create_wager(conditions.bet, conditions.hand_count)
    hold_masks = _compute_cached_hold_masks(
        conditions.strategy_source, pay_table, wager
    )
    summary = summarize_pay_table(
        pay_table, conditions.bet, conditions.hand_count, hold_masks
    )
    return MachineEvaluation(
        machine, conditions, summary, cashback, rounds_per_hour, min_hand_pay
    )


def rank_machines(evaluations: Iterable[MachineEvaluation]) -> list[MachineEvaluation]:
    """Return ``evaluations`` by descending profit. Mixed units raise InputError."""
    ranking = sorted(evaluations, key=lambda evaluation: -evaluation.money_per_hour)
    units = sorted({evaluation.machine.coin.unit for evaluation in ranking})
    if len(units) > 1:
        raise InputError(
            f"give every coin in one currency, not {join_words(units, 'and')}"
        )
    return ranking


# A form is evaluated after every key, and generating a strategy card takes a second.
@lru_cache(maxsize=8)
def _compute_cached_hold_masks(
    source: StrategySource, pay_table: PayTable, wager: Wager
) -> IntArray | None:
    return compute_hold_masks(source, pay_table, wager)
