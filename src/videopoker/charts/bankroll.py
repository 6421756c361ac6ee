"""The charts of a trip, of the lifetime risk of ruin, and of a simulation."""
from __future__ import annotations

import numpy as np

from .. import palette
from ..amounts import Coin
from ..analysis.arrays import FloatArray
from ..bankroll.results import GoalRisk, Risk, Trip
from ..bankroll.simulation import Simulation
from ..bankroll.trip_statistics import compute_quantiles
from .chart import (
    Axis,
    Band,
    Chart,
    Coordinates,
    Curve,
    Histogram,
    Marker,
    Panel,
    ReferenceLine,
    TickFormat,
)

_BIN_COUNT = 50
_CURVE_POINT_COUNT = 200
#: The histogram omits the tails beyond these, where a jackpot would flatten the rest.
_VISIBLE_QUANTILES = [0.001, 0.97]


def build_trip_chart(trip: Trip, coin: Coin) -> Chart:
    """Return the percentiles of the balance over ``trip``, and its final histogram."""
    coin_value = float(coin.value)
    round_counts = tuple(trip.percentiles_by_round)
    percentile_curves = (
        np.array(list(trip.percentiles_by_round.values()), float).T * coin_value
    )
    p5, p25, median, p75, p95 = map(_convert_to_coordinates, percentile_curves)
    final_balances, probabilities = trip.final_distribution
    lowest_balance, highest_balance = compute_quantiles(
        final_balances, probabilities, _VISIBLE_QUANTILES
    )
    minimum = min(lowest_balance * coin_value, *p5)
    maximum = max(highest_balance * coin_value, max(p95) * 1.02)
    bin_weights, bin_edges = np.histogram(
        final_balances * coin_value,
        np.linspace(minimum, maximum, _BIN_COUNT + 1),
        weights=probabilities,
    )
    initial_balance = ReferenceLine(trip.bankroll * coin_value, palette.WHITE)
    percentile_panel = Panel(
        f"Balance, in {coin.unit}",
        Axis("Rounds", 0, trip.rounds, TickFormat.INTEGER),
        (
            Band(round_counts, p5, p95, palette.LIGHT_BLUE, 0.2, "9 trips in 10"),
            Band(round_counts, p25, p75, palette.LIGHT_BLUE, 0.45, "Half of trips"),
            Curve(round_counts, median, palette.GOLD, "Median"),
            initial_balance,
        ),
        relative_width=3,
    )
    histogram = Histogram(
        _convert_to_coordinates(bin_edges),
        _convert_to_coordinates(bin_weights),
        palette.LIGHT_BLUE,
    )
    histogram_panel = Panel(
        "Where it ends",
        Axis("Share of trips", tick_format=TickFormat.INTEGER_PERCENT),
        (histogram, initial_balance),
    )
    y_axis = Axis(minimum=minimum, maximum=maximum, tick_format=TickFormat.AMOUNT)
    return Chart(y_axis, (percentile_panel, histogram_panel))


def build_ruin_chart(risk: Risk, coin: Coin) -> Chart:
    """Return the lifetime probability of ruin by bankroll, with ``risk`` marked."""
    max_bankroll = 1.5 * max(risk.bankroll, risk.needed or 0)
    probabilities = {
        bankroll: risk.ruin ** (bankroll / risk.bankroll)
        for bankroll in np.linspace(1, max_bankroll, _CURVE_POINT_COUNT).tolist()
    }
    title = "Chance of ever going broke"
    return _build_bankroll_chart(title, probabilities, risk.bankroll, risk.ruin, coin)


def build_goal_chart(risk: GoalRisk, coin: Coin) -> Chart:
    """Return the probability of reaching the goal by bankroll, with ``risk`` marked."""
    probabilities = risk.goal_first_by_bankroll
    title = f"Chance of reaching {coin.format_amount(risk.goal)} before going broke"
    if risk.samples:
        title += " (sampled)"
    return _build_bankroll_chart(
        title, probabilities, risk.bankroll, risk.goal_first, coin
    )


def build_convergence_chart(simulation: Simulation) -> Chart:
    """Return the observed return of ``simulation`` by rounds, around the exact one."""
    round_counts = tuple(round_count for round_count, _ in simulation.trace)
    observed_returns = tuple(value for _, value in simulation.trace)
    exact_return = simulation.expected_return
    margins = [simulation.compute_margin(round_count) for round_count in round_counts]
    confidence_band = Band(
        round_counts,
        tuple(exact_return - margin for margin in margins),
        tuple(exact_return + margin for margin in margins),
        palette.LIGHT_BLUE,
        0.25,
        "95% band",
    )
    # A single point has no extent, so the axis is then fitted around it.
    x_limits = (round_counts[0], round_counts[-1]) if margins[1:] else (None, None)
    panel = Panel(
        "Return so far",
        Axis("Rounds", *x_limits, is_logarithmic=True),
        (
            confidence_band,
            ReferenceLine(exact_return, palette.WHITE, "Exact"),
            Curve(round_counts, observed_returns, palette.GOLD, "Observed"),
        ),
    )
    final_error = abs(simulation.observed_return - exact_return)
    half_range = 1.2 * max(margins[len(margins) // 3], final_error, 1e-6)
    y_axis = Axis(
        minimum=exact_return - half_range,
        maximum=exact_return + half_range,
        tick_format=TickFormat.PERCENT,
    )
    return Chart(y_axis, (panel,))


def _build_bankroll_chart(
    title: str,
    probabilities: dict[float, float],
    marked_bankroll: int,
    marked_probability: float,
    coin: Coin,
) -> Chart:
    """Return the curve of ``probabilities`` by bankroll in credits, with a marker."""
    coin_value = float(coin.value)
    bankrolls = tuple(bankroll * coin_value for bankroll in probabilities)
    panel = Panel(
        title,
        Axis(f"Bankroll, in {coin.unit}", tick_format=TickFormat.AMOUNT),
        (
            Curve(bankrolls, tuple(probabilities.values()), palette.GOLD),
            Marker(marked_bankroll * coin_value, marked_probability, palette.WHITE),
        ),
    )
    y_axis = Axis(minimum=-0.03, maximum=1.03, tick_format=TickFormat.PERCENT)
    return Chart(y_axis, (panel,))


def _convert_to_coordinates(values: FloatArray) -> Coordinates:
    return tuple(values.tolist())
