"""The report that compares two holds of one deal."""
from __future__ import annotations

from ..analysis.hand import HandAnalysis, HoldResult
from ..rules.text import format_count
from ..training.coach import Grade, Verdict
from ..training.explain import compute_value_parts, count_decimals, explain_verdict
from ..training.hold_names import name_unique_hold
from .blocks import CardsCell, HeadingBlock, Report, TableBlock, TextBlock, Tone
from .card_face import build_card_faces


def build_comparison_report(
    verdict: Verdict, actual_label: str, unit: str = "credit", citation: str = ""
) -> Report:
    """Return the figures behind ``verdict``, in ``unit`` over all of a round's hands.

    ``actual_label`` names the actual hold, and ``citation`` its strategy row.
    """
    comparison, labels = _select_comparison(verdict, actual_label)
    analysis = verdict.analysis
    holds = comparison.actual_hold, comparison.expected_hold
    decimal_count = count_decimals(comparison.credit_cost)
    scale = analysis.bet * analysis.hand_count
    totals = [float(hold.value * scale) for hold in holds]
    hold_rows = [
        (
            label,
            _build_hold_cell(analysis, hold),
            name_unique_hold(analysis, hold),
            f"{total:,.{decimal_count}f}",
        )
        for label, hold, total in zip(labels, holds, totals)
    ]
    actual_parts, expected_parts = (compute_value_parts(analysis, h) for h in holds)
    value_rows = [
        _format_value_row(name, actual_value, expected_value, decimal_count)
        for (name, actual_value), (_, expected_value) in zip(
            [*actual_parts, ("Total", totals[0])],
            [*expected_parts, ("Total", totals[1])],
        )
        if actual_value or expected_value
    ]
    return [
        TableBlock(("", "Cards", "Name", f"{unit.title()}s"), "<<<>", hold_rows, [1]),
        TextBlock(f"{explain_verdict(comparison, unit)} {citation}".rstrip()),
        HeadingBlock(f"Where the {unit}s come from"),
        TableBlock(("Result", *labels, "Difference"), "<>>>", value_rows),
        TextBlock(_describe_values(analysis, unit), Tone.QUIET),
        HeadingBlock("Chance of each result"),
        TableBlock(("Result", *labels), "<>>", _build_probability_rows(comparison)),
    ]


def _select_comparison(
    verdict: Verdict, actual_label: str
) -> tuple[Verdict, tuple[str, str]]:
    """Return the worse and the better hold to compare, and their labels."""
    analysis = verdict.analysis
    hold = verdict.actual_hold
    if verdict.grade is not Grade.RIGHT:
        return verdict, (actual_label, "Better")
    if analysis.cost(hold):
        return Verdict(analysis, hold, analysis.best), (actual_label, "Perfect play")
    other_holds = [other for other in analysis.holds if other.cards != hold.cards]
    worse_holds = [other for other in other_holds if other.value < hold.value]
    rival_hold = (worse_holds or other_holds)[0]
    return Verdict(analysis, rival_hold, hold), ("Next best", actual_label)


def _build_hold_cell(analysis: HandAnalysis, hold: HoldResult) -> CardsCell:
    faces = build_card_faces(analysis.cards, analysis.table.wild_ranks)
    return CardsCell(faces, tuple(sorted(hold.positions)), name_discards=True)


def _format_value_row(
    name: str, actual_value: float, expected_value: float, decimal_count: int
) -> tuple[str, ...]:
    difference = round(expected_value - actual_value, decimal_count)
    return (
        name,
        *(
            f"{value:,.{decimal_count}f}" if value else "-"
            for value in (actual_value, expected_value)
        ),
        f"{difference:+,.{decimal_count}f}" if difference else "-",
    )


def _build_probability_rows(comparison: Verdict) -> list[tuple[str, ...]]:
    return [
        (pay_line.name, *(f"{value:.4%}" if value else "-" for value in probabilities))
        for pay_line, *probabilities in zip(
            comparison.analysis.table.lines,
            comparison.actual_hold.probabilities,
            comparison.expected_hold.probabilities,
        )
        if any(probabilities)
    ]


def _describe_values(analysis: HandAnalysis, unit: str) -> str:
    text = f"These are {unit}s won on average, over every possible draw"
    if analysis.hand_count > 1:
        text += f", on all {format_count(analysis.hand_count, 'hand')}"
    if analysis.best.multiplier != 1:
        text += ", with the multipliers"
    return f"{text}. Each is rounded. One draw's luck does not make a hold better."
