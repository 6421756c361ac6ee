"""The report on results, accuracy and habits."""
from __future__ import annotations

from typing import Iterator

from ..charts.balance import build_balance_chart
from ..dates import format_date
from ..rules.text import capitalize_first, format_count
from ..storage.history import Habit, History, Period
from ..storage.history_filter import HistoryFilter
from ..storage.summary import (
    CreditResults,
    HistorySummary,
    PayTableResults,
    compute_accuracy,
    summarize_history,
)
from ..tables.feature_catalog import get_data_notice
from .blocks import (
    Block,
    ChartBlock,
    HeadingBlock,
    Report,
    TableBlock,
    TextBlock,
    Tone,
    build_cards_cell,
)
from .numbers import format_percent

_MAX_PAY_TABLE_COUNT = 3


def build_history_json(history: History) -> dict[str, object]:
    """Return ``history`` as the data of ``history --json``."""
    summary = summarize_history(history)
    credits = summary.credits
    accuracy = summary.accuracy
    return {
        "rounds": summary.round_count,
        "staked": credits.total_stake,
        "won": credits.total_win,
        "net": credits.net,
        "house_edge": credits.house_edge,
        "mistake_cost": credits.mistake_cost,
        "luck": credits.luck,
        "points": summary.total_points,
        "graded": accuracy.graded_count if accuracy else 0,
        "mistakes": accuracy.mistake_count if accuracy else 0,
        "near_ties": accuracy.near_tie_count if accuracy else 0,
        "accuracy": accuracy.correct_rate if accuracy else None,
        "return_given_up": accuracy.mean_lost_return if accuracy else None,
        "periods": list(map(_encode_period, history.periods)),
        "tables": list(map(_encode_pay_table_results, summary.pay_tables)),
        "habits": list(map(_encode_habit, history.habits)),
    }


def build_history_report(history: History, drill_advice: str) -> Report:
    """Return the report on ``history``. ``drill_advice`` says how to drill a habit."""
    summary = summarize_history(history)
    heading = HeadingBlock(_format_heading(history.history_filter))
    if not summary.round_count:
        if history.history_filter.is_active:
            return [heading, TextBlock("No saved round matches.")]
        return [heading, TextBlock("No rounds have been saved yet.")]
    return [
        heading,
        TextBlock(_format_lead(summary), Tone.LEAD),
        *_build_result_blocks(summary, history.balances),
        *_build_notice_blocks(history),
        *_build_habit_blocks(history.habits, drill_advice),
        *_build_accuracy_blocks(history.periods),
        *_build_pay_table_blocks(summary.pay_tables),
    ]


def _format_heading(history_filter: HistoryFilter) -> str:
    name, start_date = history_filter
    heading = f"History of {name}" if name else "History"
    return f"{heading} since {format_date(start_date)}" if start_date else heading


def _encode_period(period: Period) -> dict[str, object]:
    return {
        "first": period.first_round,
        "last": period.last_round,
        "graded": period.graded_count,
        "mistakes": period.mistake_count,
        "near_ties": period.near_tie_count,
        "given_up": period.lost_return,
    }


def _encode_pay_table_results(results: PayTableResults) -> dict[str, object]:
    pay_lines = [
        {"name": name, "count": actual_count, "expected": expected_count}
        for name, actual_count, expected_count in results.pay_lines
    ]
    return {"name": results.name, "hands": results.hand_count, "lines": pay_lines}


def _encode_habit(habit: Habit) -> dict[str, object]:
    return {
        "table": habit.setup.pay_table.name,
        "held": habit.actual_hold_name,
        "best": habit.expected_hold_name,
        "times": habit.occurrence_count,
        "cost": habit.cost,
        "example": list(map(str, habit.dealt_cards)),
    }


def _format_lead(summary: HistorySummary) -> str:
    lead = f"{format_count(summary.round_count, 'round')} played."
    if accuracy := summary.accuracy:
        has_stages = summary.stage_count > summary.round_count
        subject = "hands played" if has_stages else "played"
        lead += (
            f" Of {accuracy.graded_count:,} {subject} unaided, "
            f"{format_percent(accuracy.correct_rate, 1)} were right. "
            f"Return given up: {format_percent(accuracy.mean_lost_return)}."
        )
    return lead


def _build_result_blocks(
    summary: HistorySummary, balances: list[tuple[int, int]]
) -> Iterator[Block]:
    if summary.credits.total_stake:
        yield _build_credits_block(summary.credits)
    if len(balances) > 1:
        series = [balance for _, balance in balances]
        caption = f"Credits over time, between {min(series):,} and {max(series):,}"
        yield ChartBlock(build_balance_chart(balances), series, caption)
    if summary.total_points:
        points = format_count(summary.total_points, "point")
        yield TextBlock(f"Under the points rules you scored {points}.")


def _build_notice_blocks(history: History) -> Iterator[Block]:
    """Yield each caveat about the data that the house edge depends on, once."""
    notices = {get_data_notice(totals.setup.pay_table) for totals in history.totals}
    for notice in sorted(notices - {""}):
        yield TextBlock(notice, Tone.QUIET)


def _build_credits_block(credits: CreditResults) -> TableBlock:
    house_edge = round(credits.house_edge, 1)
    mistake_cost = round(credits.mistake_cost, 1)
    amounts = {
        "House edge": -house_edge,
        "Mistakes": -mistake_cost,
        # From the rounded figures, so that the column adds up as it is shown.
        "Luck": credits.net + house_edge + mistake_cost,
        "Result": credits.net,
    }
    headers = (f"On {format_count(credits.total_stake, 'credit')} bet", "Credits")
    rows = [(label, _format_signed_amount(amount)) for label, amount in amounts.items()]
    return TableBlock(headers, "<>", rows, highlighted_rows=[len(rows) - 1])


def _format_signed_amount(amount: float) -> str:
    """Return ``amount`` to one decimal, with no sign if that rounds to zero."""
    return f"{amount:+,.1f}" if round(amount, 1) else "0.0"


def _build_habit_blocks(habits: list[Habit], drill_advice: str) -> Iterator[Block]:
    if not habits:
        return
    headers = ("", "You held", "Example, played right", "Times", "Cost")
    rows = [
        (
            str(rank),
            capitalize_first(habit.name) + _format_example_state(habit),
            build_cards_cell(
                habit.dealt_cards, habit.expected_cards, name_discards=True
            ),
            f"{habit.occurrence_count:,}",
            f"{habit.cost:,.2f}",
        )
        for rank, habit in enumerate(habits, 1)
    ]
    yield HeadingBlock("Costliest habits")
    yield TableBlock(headers, "><<>>", rows)
    yield TextBlock(drill_advice, Tone.QUIET)


def _format_example_state(habit: Habit) -> str:
    """Return the level or multipliers that the example's best hold depends on."""
    pay_table = habit.setup.pay_table
    wager = pay_table.create_wager(habit.bet, habit.setup.hand_count)
    state = pay_table.feature.describe_state(
        habit.feature_state, wager, pay_table.lines
    )
    if state.level_multipliers:
        suffix = ", free ride" if state.has_free_ride else ""
        return f" (example: level {state.level_index + 1}{suffix})"
    if state.is_per_hand:
        multipliers = " ".join(f"{multiplier}x" for multiplier in habit.feature_state)
        return f" (example: {multipliers})"
    return ""


def _build_accuracy_blocks(periods: list[Period]) -> Iterator[Block]:
    if periods:
        headers = ("Rounds", "Right", "Near ties", "Return given up")
        yield HeadingBlock("Accuracy over time")
        yield TableBlock(headers, "<>>>", list(map(_format_period_row, periods)))


def _format_period_row(period: Period) -> tuple[str, ...]:
    accuracy = compute_accuracy([period])
    return (
        f"{period.first_round:,} to {period.last_round:,}",
        format_percent(accuracy.correct_rate, 1),
        f"{accuracy.near_tie_count:,}",
        format_percent(accuracy.mean_lost_return),
    )


def _build_pay_table_blocks(pay_tables: list[PayTableResults]) -> Iterator[Block]:
    for results in pay_tables[:_MAX_PAY_TABLE_COUNT]:
        rows = [
            (name, f"{actual_count:,}", f"{expected_count:,.2f}")
            for name, actual_count, expected_count in results.pay_lines
        ]
        yield HeadingBlock(
            f"{results.name}: {format_count(results.hand_count, 'hand')}"
        )
        yield TableBlock(("Line", "Won", "Expected with perfect play"), "<>>", rows)
    if omitted_count := len(pay_tables[_MAX_PAY_TABLE_COUNT:]):
        omitted_text = format_count(omitted_count, "less played table")
        yield TextBlock(f"The JSON report has {omitted_text} too.", Tone.QUIET)
