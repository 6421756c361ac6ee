"""The report on the risk of ruin, on a trip or with no time limit."""
from __future__ import annotations

from math import sqrt
from typing import Iterable

from ..amounts import Coin
from ..bankroll.results import GoalRisk, LifetimeRisk, Risk, Trip
from ..bankroll.risk_request import RiskRequest
from ..charts.bankroll import build_goal_chart, build_ruin_chart, build_trip_chart
from ..rules import MAX_BET
from ..rules.features.multi_strike import MultiStrike
from ..rules.features.ultimate_x import UltimateX
from ..rules.pay_table_names import format_meter
from ..rules.text import format_count, format_count_in_words
from ..strategy.source import StrategyFile, StrategyLevel, StrategySource
from ..tables.feature_catalog import get_data_notice
from .blocks import ChartBlock, HeadingBlock, Report, TableBlock, TextBlock, Tone
from .numbers import (
    format_decimal,
    format_percent,
    format_probability,
    format_rough_amount,
    format_wager,
)

#: Formatted values by their labels.
_Column = dict[str, str]

_PERCENTILE_LABELS = {
    5: "5th percentile (very unlucky)",
    25: "25th percentile",
    50: "median",
    75: "75th percentile",
    95: "95th percentile (very lucky)",
}


def build_risk_report(request: RiskRequest, risk: Trip | LifetimeRisk) -> Report:
    """Return ``risk``, the result of ``request``, as a sentence, chart and figures."""
    coin = request.coin
    if isinstance(risk, Trip):
        conclusion = _describe_trip(request, risk)
        chart = build_trip_chart(risk, coin)
        columns = [_build_trip_column(risk, coin)]
        if risk.cashback:
            columns.append(_build_net_trip_column(risk, coin))
    else:
        if isinstance(risk, GoalRisk):
            conclusion = _describe_goal(request, risk)
            chart = build_goal_chart(risk, coin)
        else:
            conclusion = _describe_lifetime_risk(risk, coin)
            chart = build_ruin_chart(risk, coin)
        results = filter(None, (risk.without_cashback, risk))
        columns = [_build_lifetime_column(request, result) for result in results]
    headers = ("", "Without cash back", "With cash back") if risk.cashback else ("", "")
    rows = [
        (label, *(column.get(label, "same") for column in columns))
        for label in columns[0]
    ]
    remarks = [
        *_list_assumptions(request, risk),
        *_list_game_assumptions(risk),
        get_data_notice(risk.table),
    ]
    return [
        TextBlock(conclusion, Tone.LEAD),
        ChartBlock(chart),
        HeadingBlock(
            f"{risk.table.name}, {format_wager(risk.bet, risk.plays)}, "
            f"{_describe_strategy(request.strategy_source)}"
        ),
        TableBlock(headers, "<" + ">" * len(columns), rows),
        TextBlock(" ".join(filter(None, remarks)), Tone.QUIET),
    ]


def _build_trip_column(trip: Trip, coin: Coin) -> _Column:
    margins = trip.errors
    ruin_label = f"Go broke within {format_count(trip.rounds, 'round')}"
    goal_label = f"Reach {_format_credits(trip.goal, coin)} during the trip"
    column = {
        ruin_label: _format_odds(trip.ruin, margins.get("ruin")),
        goal_label: _format_odds(trip.goal_first, margins.get("goal_first")),
    }
    if trip.table.royal_index is not None or trip.table.has_ordered_royal:
        column["Hit a natural royal"] = _format_odds(trip.royal, margins.get("royal"))
    column |= _build_final_balance_column(
        trip.ahead, trip.expected_loss, trip.percentiles.items(), margins, coin
    )
    return column | _build_required_bankroll_column(trip, coin)


def _build_net_trip_column(trip: Trip, coin: Coin) -> _Column:
    margins = {
        name.removeprefix("net_"): margin
        for name, margin in trip.errors.items()
        if name.startswith("net_")
    }
    return _build_final_balance_column(
        trip.net_ahead,
        trip.net_expected_loss,
        trip.net_percentiles.items(),
        margins,
        coin,
    )


def _build_final_balance_column(
    ahead_probability: float,
    expected_loss: float,
    percentiles: Iterable[tuple[int, float]],
    margins: dict[str, float],
    coin: Coin,
) -> _Column:
    column = {
        "Finish ahead": _format_odds(ahead_probability, margins.get("ahead")),
        "Average result": _format_result(
            expected_loss, margins.get("expected_loss"), coin
        ),
    }
    for percentile, balance in percentiles:
        column[f"Final balance, {_PERCENTILE_LABELS[percentile]}"] = _append_margin(
            coin.format_amount(balance), margins.get(f"p{percentile}"), coin
        )
    return column


def _build_lifetime_column(request: RiskRequest, risk: LifetimeRisk) -> _Column:
    coin = request.coin
    column = {}
    if isinstance(risk, GoalRisk):
        margin = risk.errors.get("goal_first")
        round_count_text = _format_round_count(risk.expected_rounds)
        hours_text = format_decimal(risk.expected_rounds / request.pace)
        if risk.samples:
            round_count_margin = risk.errors["expected_rounds"]
            round_count_text += f" +/- {_format_round_count(round_count_margin)}"
            hours_text += f" +/- {format_decimal(round_count_margin / request.pace)}"
        column = {
            f"Reach {_format_credits(risk.goal, coin)} first": _format_odds(
                risk.goal_first, margin
            ),
            "Go broke first": _format_odds(1 - risk.goal_first, margin),
            "Average rounds until either": round_count_text,
            f"Average hours, at {request.pace:,} rounds an hour": hours_text,
            "Average result": _format_result(
                risk.net_expected_loss, risk.errors.get("net_expected_loss"), coin
            ),
        }
    error = risk.errors.get("ruin", 0)
    # Unless the result is approximate, its error is one-sided.
    min_ruin = max(0, risk.ruin - error) if risk.is_approximate else risk.ruin
    bounds = (min_ruin, min(1, risk.ruin + error))
    ruin_text = " to ".join(dict.fromkeys(map(format_probability, bounds)))
    column["Go broke if you never stop"] = ruin_text
    return column | _build_required_bankroll_column(risk, coin)


def _build_required_bankroll_column(risk: Risk, coin: Coin) -> _Column:
    scope = "on this trip" if isinstance(risk, Trip) else "if you never stop"
    text = "none is enough"
    if risk.needed is not None:
        text = _format_credits(risk.needed, coin)
    label = f"Bankroll for a {risk.risk * 100:g}% risk {scope}"
    return {label: _append_margin(text, risk.errors.get("needed"), coin)}


def _describe_trip(request: RiskRequest, trip: Trip) -> str:
    duration = format_count(trip.rounds, "round")
    if request.hours is not None:
        duration = _format_hours(float(request.hours))
    return (
        f"With {_format_credits(trip.bankroll, request.coin)} you last {duration} "
        f"{_format_frequency(trip.survival_probability)}."
    )


def _describe_goal(request: RiskRequest, risk: GoalRisk) -> str:
    coin = request.coin
    hours = risk.expected_rounds / request.pace
    duration = f"{_format_round_count(risk.expected_rounds)} rounds"
    if hours >= 1:
        duration = _format_hours(round(hours, 1 if hours < 10 else 0))
    return (
        f"With {_describe_funds(risk, coin)} you reach "
        f"{_format_credits(risk.goal, coin)} {_format_frequency(risk.goal_first)}, "
        f"and otherwise go broke. Play lasts {duration} on average."
    )


def _describe_lifetime_risk(risk: LifetimeRisk, coin: Coin) -> str:
    if risk.needed is None:
        return (
            "If you never stop, ruin is certain with any bankroll: the game returns "
            f"{format_percent(risk.return_with_cashback, 4)}"
            f"{', cash back included' if risk.cashback else ''}."
        )
    return (
        f"With {_describe_funds(risk, coin)}, if you never stop, "
        f"you go broke {_format_frequency(risk.ruin)}."
    )


def _describe_funds(risk: LifetimeRisk, coin: Coin) -> str:
    text = _format_credits(risk.bankroll, coin)
    return f"{text} and {risk.cashback * 100:g}% cash back" if risk.cashback else text


def _describe_strategy(source: StrategySource) -> str:
    if isinstance(source, StrategyFile):
        return "by your strategy card"
    if source is StrategyLevel.PERFECT:
        return "perfect play"
    return f"by the {source.value} strategy card"


def _list_assumptions(request: RiskRequest, risk: Trip | LifetimeRisk) -> list[str]:
    return_text = f"{format_percent(risk.expected_return, 4)} on average"
    if risk.cashback:
        return_text += (
            f", or {format_percent(risk.return_with_cashback, 4)} "
            f"with {risk.cashback * 100:g}% cash back"
        )
    deviation_text = f"per hand is {risk.sd_per_hand:,.2f} bets"
    if risk.table.needs_stake:
        sd_per_round = risk.sd_per_hand * risk.stake / sqrt(risk.plays)
        deviation_text = (
            f"per round is {_format_credits(round(sd_per_round), request.coin)}"
        )
    sentences = [
        f"Each round costs {_format_credits(risk.stake, request.coin)} and returns "
        f"{return_text}; the standard deviation {deviation_text}."
    ]
    if isinstance(risk, Trip):
        if request.hours is not None:
            total_stake = request.coin.format_amount(risk.rounds * risk.stake)
            sentences.append(
                f"At {format_count(request.pace, 'round')} an hour, "
                f"the whole trip stakes {total_stake}."
            )
        sentences.append("Only going broke ends the trip early, not reaching the goal.")
        if request.goal is not None:
            sentences.append("For a goal with no time limit, give no hours or rounds.")
        if risk.cashback:
            sentences.append(
                "Cash back is paid after the trip, so it does not make you last longer."
            )
        if risk.samples:
            sentences.append(f"From {risk.samples:,} sampled trips, with 95% margins.")
        return sentences
    if risk.cashback:
        sentences.append("Cash back is added to the bankroll after every round.")
    if isinstance(risk, GoalRisk):
        sentences.append("The average result counts all that you win beyond the goal.")
        if risk.samples:
            sentences.append(
                f"The goal's figures are from {risk.samples:,} sampled players, "
                "with 95% margins."
            )
    elif risk.needed is None:
        sentences.append("For a trip, give its hours or rounds.")
    if risk.is_approximate:
        sentences.append(
            "The figures for never stopping are approximate, and their margins are "
            "estimates."
        )
    return sentences


def _list_game_assumptions(risk: Trip | LifetimeRisk) -> list[str]:
    pay_table = risk.table
    sentences = []
    if risk.bet == MAX_BET and any(
        format_meter(pay_line.name, pay_line.get_pay(MAX_BET)) in pay_table.name
        for pay_line in pay_table.lines
    ):
        sentences.append(
            "The meter is taken to pay this much every time, "
            "but a real one resets when anyone wins it."
        )
    if isinstance(pay_table.feature, MultiStrike):
        sentences.append("A round is all the levels that one stake buys.")
    if isinstance(pay_table.feature, UltimateX) and isinstance(risk, (Trip, GoalRisk)):
        sentences.append(
            "You start with no multipliers, and lose any that are left when you stop."
        )
    return sentences


def _format_round_count(mean_round_count: float) -> str:
    return f"{mean_round_count:,.{1 if mean_round_count < 100 else 0}f}"


def _format_hours(hours: float) -> str:
    if hours in range(1, 6):
        return format_count_in_words(int(hours), "hour")
    return f"{format_decimal(hours)} hours"


def _format_frequency(probability: float) -> str:
    """Return ``probability`` as N times in 100, or in more if N would be 0 or 100."""
    for trial_count in (100, 1000, 10_000):
        event_count = round(probability * trial_count)
        if 0 < event_count < trial_count:
            return f"{format_count(event_count, 'time')} in {trial_count:,}"
    return "practically every time" if probability > 0.5 else "practically never"


def _format_odds(probability: float, margin: float | None) -> str:
    text = format_probability(probability)
    return f"{text} +/- {format_probability(margin)}" if margin else text


def _format_credits(credits: int, coin: Coin) -> str:
    """Return "200 credits ($50)", for an amount that is typed in either unit."""
    text = format_count(credits, "credit")
    return f"{text} ({coin.format_amount(credits)})" if coin.symbol else text


def _format_result(loss: float, margin: float | None, coin: Coin) -> str:
    text = f"{'lose' if loss >= 0 else 'win'} {coin.format_amount(loss)}"
    return _append_margin(text, margin, coin)


def _append_margin(text: str, margin: float | None, coin: Coin) -> str:
    margin_text = format_rough_amount(margin or 0, coin)
    is_shown = margin_text != coin.format_amount(0)
    return f"{text} +/- {margin_text}" if is_shown else text
