"""The figures that are particular to each feature, as report blocks and as JSON."""
from __future__ import annotations

from typing import Any

from ..analysis.feature_statistics import (
    compute_leftover_values,
    compute_level_statistics,
    compute_multiplier_statistics,
)
from ..analysis.results import Analysis
from ..analysis.summary import PayTableSummary
from ..rules.features.multi_strike import MultiStrike
from ..rules.features.random_multiplier import RandomMultiplier
from ..rules.features.ultimate_x import UltimateX
from ..rules.text import format_count, lowercase_first
from .blocks import HeadingBlock, Report, TableBlock, TextBlock, Tone
from .numbers import format_decimal, format_one_in, format_percent


def build_detail_json(summary: PayTableSummary) -> dict[str, Any]:
    """Return the JSON fields of the feature in ``summary``, under perfect play."""
    pay_table, wager = summary.analysis.table, summary.wager
    feature = pay_table.feature
    if isinstance(feature, UltimateX):
        values = compute_leftover_values(pay_table, wager)
        return {"leftover_multipliers": [value._asdict() for value in values]}
    if isinstance(feature, MultiStrike):
        levels = [
            {
                "multiplier": level.multiplier,
                "reach_probability": float(level.reach_probability),
                "free_ride_probability": float(level.free_ride_probability),
                "share": float(level.share),
                "value": float(level.value),
            }
            for level in compute_level_statistics(pay_table, wager)
        ]
        return {"levels": levels}
    if isinstance(feature, RandomMultiplier):
        probability, mean = map(float, compute_multiplier_statistics(feature))
        return {"multiplier_probability": probability, "mean_multiplier": mean}
    return {}


def build_detail_blocks(summary: PayTableSummary) -> Report:
    """Return the blocks on the feature in ``summary``, which is of perfect play."""
    feature = summary.analysis.table.feature
    if isinstance(feature, UltimateX):
        return _build_leftover_blocks(summary, feature)
    if isinstance(feature, MultiStrike):
        return _build_level_blocks(summary)
    if isinstance(feature, RandomMultiplier):
        return _build_multiplier_blocks(feature)
    return _build_ordered_royal_blocks(summary.analysis)


def _build_leftover_blocks(summary: PayTableSummary, feature: UltimateX) -> Report:
    pay_table, wager = summary.analysis.table, summary.wager
    hand_count = wager.hand_count
    multipliers = sorted(
        {feature.get_earned_multiplier(line, hand_count) for line in pay_table.lines}
        - {1}
    )
    if not multipliers:
        return []
    labels_by_sum = {
        hand_count * multiplier: f"{multiplier}x on every hand"
        for multiplier in multipliers
    } | {
        hand_count - 1 + multiplier: f"{multiplier}x on one hand"
        for multiplier in multipliers
    }
    headers = ("Multipliers", "Sum", "Return if collected", "Collect", "Play on")
    rows = [
        (
            labels_by_sum[value.multiplier_sum],
            str(value.multiplier_sum),
            format_percent(value.collected_return, 1),
            f"{value.collected_value:,.2f}",
            f"{value.continued_value:,.2f}",
        )
        for value in compute_leftover_values(pay_table, wager)
        if value.multiplier_sum in labels_by_sum
    ]
    explanation = (
        "Only the sum matters, with 1 for a hand that has no multiplier. The last two "
        "columns are the credits that they add to your wins. To collect, play one "
        f"round at {wager.bet} credits a hand, which a casino's machine allows: it "
        "pays the multipliers and earns no new ones. To play on, keep paying the fee."
    )
    return [
        HeadingBlock(
            f"Multipliers left on a machine, {format_count(hand_count, 'hand')}"
        ),
        TableBlock(headers, "<>>>>", rows),
        TextBlock(explanation, Tone.QUIET),
    ]


def _build_level_blocks(summary: PayTableSummary) -> Report:
    levels = compute_level_statistics(summary.analysis.table, summary.wager)
    headers = ("Level", "Pays", "Reached", "Free ride", "Share", "Worth")
    rows = [
        (
            str(number),
            f"{level.multiplier}x",
            format_percent(level.reach_probability),
            format_percent(level.free_ride_probability),
            format_percent(level.share),
            f"{float(level.value):,.2f}",
        )
        for number, level in enumerate(levels, 1)
    ]
    explanation = (
        "Share is the level's part of the return. Worth is the credits that you win, "
        "on average, from reaching the level to the end of the round."
    )
    return [TableBlock(headers, ">>>>>>", rows), TextBlock(explanation, Tone.QUIET)]


def _build_multiplier_blocks(feature: RandomMultiplier) -> Report:
    probability, mean = compute_multiplier_statistics(feature)
    if not probability:
        return [TextBlock("No deal has a multiplier.")]
    text = (
        f"A multiplier appears on 1 deal in {format_decimal(1 / probability)}, and "
        f"averages {format_decimal(mean)}x. It does not change the best hold."
    )
    rows = [
        (f"{multiplier}x", format_one_in(share))
        for multiplier, share in feature.multiplier_probabilities.items()
        if multiplier > 1
    ]
    return [TextBlock(text), TableBlock(("Multiplier", "1 deal in"), ">>", rows)]


def _build_ordered_royal_blocks(analysis: Analysis) -> Report:
    return [
        TextBlock(
            f"The {lowercase_first(odds.name)} comes once in "
            f"{format_one_in(odds.exact)} hands. Without one, you get back "
            f"{format_percent(analysis.expected_return - odds.share)}."
        )
        for pay_line, odds in zip(analysis.table.lines, analysis.lines)
        if pay_line.condition.order and odds.exact
    ]
