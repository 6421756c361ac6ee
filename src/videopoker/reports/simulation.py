"""The report on a simulation: observed results beside the expected ones."""
from __future__ import annotations

from typing import Any

from ..bankroll.simulation import Simulation
from ..bankroll.simulators import deals_cards
from ..charts.bankroll import build_convergence_chart
from ..rules import PayTable
from ..rules.features.multi_strike import MultiStrike
from ..rules.features.ultimate_x import UltimateX
from ..rules.text import format_count
from ..tables.feature_catalog import get_data_notice
from .blocks import ChartBlock, HeadingBlock, Report, TableBlock, TextBlock, Tone
from .numbers import format_percent, format_wager

#: The usual least expected count for which a normal approximation is trusted.
_MIN_EXPECTED_COUNT = 5


def build_feature_json(pay_table: PayTable, stake: int) -> dict[str, Any]:
    """Return the JSON fields that only a feature game has."""
    if pay_table.is_plain:
        return {}
    return {"stake": stake, "notice": get_data_notice(pay_table) or None}


def build_simulation_json(simulation: Simulation) -> dict[str, Any]:
    """Return ``simulation`` as the JSON value of the ``simulate`` command."""
    return {
        "table": simulation.pay_table.name,
        "bet": simulation.wager.bet,
        "plays": simulation.wager.hand_count,
        "seed": simulation.seed,
        "rounds": simulation.rounds,
        "return": simulation.observed_return,
        "expected_return": simulation.expected_return,
        "margin": simulation.margin,
        "lines": [
            {
                "name": count.name,
                "count": count.observed,
                "expected": count.expected,
                "interval": [count.low, count.high],
            }
            for count in simulation.lines
        ],
        **build_feature_json(simulation.pay_table, simulation.wager.stake),
    }


def build_simulation_report(simulation: Simulation) -> Report:
    """Return the return and pay line counts of ``simulation``, with intervals."""
    wager = simulation.wager
    headers = ("Line", "Observed", "95% interval", "Expected", "")
    rows = [
        (
            count.name,
            f"{count.observed:,}",
            f"{count.low:,.1f} to {count.high:,.1f}",
            f"{count.expected:,.1f}",
            "" if count.is_within_interval else "*",
        )
        for count in simulation.lines
    ]
    # The earliest returns vary so much that they would flatten a sparkline.
    later_trace = simulation.trace[len(simulation.trace) // 3 :]
    return [
        HeadingBlock(
            f"{simulation.pay_table.name}, "
            f"{format_wager(wager.bet, wager.hand_count)}"
        ),
        TextBlock(
            f"{format_count(simulation.rounds, 'round')} returned "
            f"{format_percent(simulation.observed_return, 3)}. "
            f"The exact return is {format_percent(simulation.expected_return, 3)}, "
            "and about 19 runs in 20 of this length come within "
            f"{simulation.margin * 100:,.3f} points of it.",
            Tone.LEAD,
        ),
        ChartBlock(
            build_convergence_chart(simulation),
            [observed_return for _, observed_return in later_trace],
            "The return so far, as rounds grow",
        ),
        TableBlock(headers, "<>>><", rows),
        TextBlock(" ".join(_list_remarks(simulation)), Tone.QUIET),
    ]


def _list_remarks(simulation: Simulation) -> list[str]:
    pay_table = simulation.pay_table
    wager = simulation.wager
    sentences = []
    if any(0 < count.expected < _MIN_EXPECTED_COUNT for count in simulation.lines):
        sentences.append(
            "This run is too short for the rarest hands to average out, so the "
            "range of the return is only a rough guide."
        )
    if wager.fee:
        sentences.append(
            f"Returns are on the whole stake of {wager.stake:,} credits a round."
        )
    if isinstance(pay_table.feature, MultiStrike):
        sentences.append("The counts are of hands at every level.")
    if not deals_cards(simulation.distribution):
        sentences.append("Each deal and draw is sampled from its exact odds.")
    if isinstance(pay_table.feature, UltimateX):
        sentences.append("Play starts with multipliers, as in a long session.")
    sentences.append(
        "About one interval in twenty misses the expected count by chance; * marks "
        f"those. Repeat this run with --seed {simulation.seed}."
    )
    if notice := get_data_notice(pay_table):
        sentences.append(notice)
    return sentences
