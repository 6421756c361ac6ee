"""The risk of ruin on a trip of a limited number of rounds."""
from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from ..analysis.arrays import FloatArray, IntArray, freeze_array
from ..rules import MAX_BET, InputError
from ..rules.validation import require_integer
from ..tables import DEFAULT_PAY_TABLE_NAME, TableLike, load_table
from .distributions.base import IndependentDistribution
from .distributions.factory import Distribution, create_distribution
from .exact import ExactTrips
from .numerics import require_count
from .results import Trip
from .sampled import SampledTrips
from .trip_statistics import (
    PERCENTILES,
    TripOutcomes,
    TripStatistics,
    compute_percentiles,
)
from .validation import (
    MAX_BANKROLL,
    require_bankroll,
    require_cashback,
    require_goal,
    require_risk,
)
from .walk_plan import WalkTooLargeError

MAX_ROUNDS = 250_000
#: An exact walk takes time in proportion to the cube of the stake in units.
_MAX_EXACT_STAKE = 25
_MAX_GOAL = 2 * MAX_BANKROLL
#: Rounding to this keeps a net balance that equals the bankroll from exceeding it.
_NET_BALANCE_DECIMAL_COUNT = 6


class _NetResults(NamedTuple):
    """A trip's final balance in credits, with its cash back."""

    #: [outcome], in ascending order.
    balances: FloatArray
    ahead_probability: float
    percentiles: dict[int, float]


def trip_risk(
    bankroll: int | None,
    rounds: int,
    table: TableLike = DEFAULT_PAY_TABLE_NAME,
    bet: int = MAX_BET,
    *,
    plays: int | None = None,
    goal: int | None = None,
    risk: float = 0.05,
    cashback: float = 0,
    holds: IntArray | None = None,
    seed: int = 0,
) -> Trip:
    """Return the statistics of ``rounds`` rounds of ``plays`` hands on ``table``.

    A ``bankroll`` of None is the least whose probability of ruin is at most ``risk``.
    ``goal`` defaults to twice the bankroll. ``cashback`` is a fraction of each stake.
    ``holds`` is that of a strategy, or None for perfect play. ``plays`` defaults to
    the first number that ``table`` offers. Trips that cannot be computed exactly, such
    as those of several hands, are sampled with ``seed``.

    >>> round(trip_risk(800, 1600).ruin, 7)
    0.0815337
    """
    round_count = require_count(rounds, "the number of rounds")
    if not 1 <= round_count <= MAX_ROUNDS:
        raise InputError(f"a trip has 1 to {MAX_ROUNDS:,} rounds, not {round_count:,}")
    pay_table = load_table(table)
    wager = pay_table.create_wager(bet, plays)
    bankroll = require_bankroll(bankroll, wager)
    risk = require_risk(risk)
    cashback = require_cashback(cashback)
    goal = None if goal is None else require_count(goal, "the goal")
    seed = require_integer(seed, "the seed")
    distribution = create_distribution(pay_table, wager, holds)
    trips = _create_trips(distribution, round_count, seed)
    if isinstance(trips, SampledTrips):
        trips.require_measurable_risk(risk)
    unit = distribution.unit
    required_balance = None
    if bankroll is None:
        required_balance = trips.find_required_balance(risk)
        bankroll = required_balance * unit
    goal = require_goal(2 * bankroll if goal is None else goal, bankroll, _MAX_GOAL)
    # Play never changes the remainder, so the trip is computed in units without it.
    initial_balance, remainder = divmod(bankroll, unit)
    statistics = trips.compute_statistics(
        initial_balance, -((remainder - goal) // unit)
    )
    # Sampled trips answer this without another pass once they have their statistics.
    required_balance = required_balance or trips.find_required_balance(risk)
    final_balances = statistics.final_balances * unit + remainder
    final_probabilities = statistics.final_probabilities
    ahead = min(1.0, float(final_probabilities[final_balances > bankroll].sum()))
    percentiles_by_round = {
        checkpoint: [balance * unit + remainder for balance in balances]
        for checkpoint, balances in statistics.percentiles_by_round.items()
    }
    percentiles = dict(zip(PERCENTILES, percentiles_by_round[round_count]))
    net = _compute_net_results(statistics.outcomes, distribution, bankroll, cashback)
    margins = {}
    sample_count = None
    if isinstance(trips, SampledTrips):
        margins = _compute_margins(trips, distribution, statistics, ahead, risk)
        if cashback:
            margins |= _compute_net_margins(
                trips, distribution, statistics, net, cashback
            )
        sample_count = trips.sample_count
    mean_total_stake = statistics.mean_round_count * wager.stake
    expected_loss = mean_total_stake * distribution.analysis.house_edge
    # The long-run return counts multipliers that the end of a trip leaves unused.
    expected_loss += statistics.carried_value.value
    expected_cashback = mean_total_stake * cashback
    return Trip(
        table=pay_table,
        bet=wager.bet,
        plays=wager.hand_count,
        bankroll=bankroll,
        ruin=statistics.ruin_probability,
        risk=risk,
        needed=required_balance * unit,
        expected_return=distribution.analysis.expected_return,
        cashback=cashback,
        sd_per_hand=distribution.analysis.sd_per_hand,
        errors=margins,
        rounds=round_count,
        ahead=ahead,
        goal=goal,
        goal_first=statistics.goal_probability,
        royal=statistics.royal_probability,
        expected_loss=expected_loss,
        expected_cashback=expected_cashback,
        percentiles=percentiles,
        net_ahead=net.ahead_probability if cashback else ahead,
        net_expected_loss=expected_loss - expected_cashback,
        net_percentiles=net.percentiles,
        samples=sample_count,
        percentiles_by_round=percentiles_by_round,
        final_distribution=(
            freeze_array(final_balances),
            freeze_array(final_probabilities),
        ),
    )


def _create_trips(
    distribution: Distribution, round_count: int, seed: int
) -> ExactTrips | SampledTrips:
    """Return exact trips if rounds are independent single hands, and small enough."""
    if (
        isinstance(distribution, IndependentDistribution)
        and distribution.wager.hand_count == 1
        and distribution.stake <= _MAX_EXACT_STAKE
    ):
        with suppress(WalkTooLargeError):
            return ExactTrips(distribution, round_count)
    return SampledTrips(distribution, round_count, seed)


def _compute_net_results(
    outcomes: TripOutcomes,
    distribution: Distribution,
    bankroll: int,
    cashback: float,
) -> _NetResults:
    """Return the results when each trip earns ``cashback`` on the rounds it played."""
    unit = distribution.unit
    rebates = outcomes.round_counts * (distribution.wager.stake * cashback)
    balances = outcomes.balances * unit + bankroll % unit + rebates
    order = balances.argsort()
    balances = balances[order].round(_NET_BALANCE_DECIMAL_COUNT)
    probabilities = outcomes.probabilities[order]
    return _NetResults(
        balances,
        min(1.0, float(probabilities[balances > bankroll].sum())),
        dict(zip(PERCENTILES, compute_percentiles(balances, probabilities))),
    )


def _compute_net_margins(
    trips: SampledTrips,
    distribution: Distribution,
    statistics: TripStatistics,
    net: _NetResults,
    cashback: float,
) -> dict[str, float]:
    """Return the 95% margin of each result with ``cashback``."""
    round_count_margin = trips.compute_round_count_margin(statistics.mean_round_count)
    net_edge = abs(distribution.analysis.house_edge - cashback)
    margins = {
        "net_ahead": trips.compute_probability_margin(net.ahead_probability),
        "net_expected_loss": round_count_margin * distribution.wager.stake * net_edge
        + statistics.carried_value.margin,
    }
    for percentile in PERCENTILES:
        margins[f"net_p{percentile}"] = trips.compute_quantile_margin(
            net.balances, percentile / 100
        )
    return margins


def _compute_margins(
    trips: SampledTrips,
    distribution: Distribution,
    statistics: TripStatistics,
    ahead_probability: float,
    risk: float,
) -> dict[str, float]:
    """Return ``Trip.errors``: the 95% margin of each result that ``trips`` sampled."""
    unit = distribution.unit
    margins = {
        "ruin": trips.compute_probability_margin(statistics.ruin_probability),
        "ahead": trips.compute_probability_margin(ahead_probability),
        "goal_first": trips.compute_probability_margin(statistics.goal_probability),
        "royal": trips.compute_probability_margin(statistics.royal_probability),
        "needed": unit * trips.compute_required_balance_margin(risk),
    }
    for percentile in PERCENTILES:
        margins[f"p{percentile}"] = unit * trips.compute_quantile_margin(
            statistics.final_balances, percentile / 100
        )
    round_count_margin = trips.compute_round_count_margin(statistics.mean_round_count)
    stake_margin = round_count_margin * distribution.wager.stake
    margins["expected_loss"] = stake_margin * abs(distribution.analysis.house_edge)
    margins["expected_loss"] += statistics.carried_value.margin
    return margins
