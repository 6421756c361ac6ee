"""Reports on whole pay tables: one in full, or several compared."""
from __future__ import annotations

from fractions import Fraction
from typing import Any, Sequence

from ..analysis.results import Analysis
from ..analysis.summary import PayTableSummary
from ..rules import BETS, Wager
from ..rules.text import format_count, lowercase_first
from .blocks import BarCell, HeadingBlock, Report, TableBlock, TextBlock, Tone
from .numbers import (
    format_decimal,
    format_one_in,
    format_percent,
    format_points,
    format_wager,
)

_MIXED_STAKES_NOTICE = (
    "The stakes differ, so a higher return can still cost more: 'A round' is the "
    "average gain or loss in credits. Variance is relative to each game's own stake."
)


def build_analysis_json(
    summary: PayTableSummary, is_full: bool = False
) -> dict[str, Any]:
    """Return ``summary`` as a JSON value. ``is_full`` adds the slower figures."""
    analysis = summary.analysis
    document: dict[str, Any] = {
        "name": analysis.table.name,
        "bet": analysis.bet,
        "stake": summary.wager.stake,
        "return": analysis.expected_return,
        "exact": _encode_exact(analysis.return_value),
        "variance": analysis.variance,
        "lines": [
            {
                "name": odds.name,
                "pay": int(odds.pay) if odds.pay.denominator == 1 else float(odds.pay),
                "probability": odds.probability,
                "exact": _encode_exact(odds.exact),
                "share": odds.share,
            }
            for odds in analysis.lines
        ],
    }
    if not analysis.table.is_plain:
        # The import is local so that plain games do not load the features' solvers.
        from .feature_game import build_feature_json

        document |= build_feature_json(summary)
    elif summary.hand_count:
        document["plays"] = summary.hand_count
        document["deal_variance"] = summary.variance_components.deal
        document["draw_variance"] = summary.variance_components.draw
    document["sd_per_hand"] = analysis.sd_per_hand
    if is_full:
        returns = summary.returns_by_bet
        document["return_by_bet"] = [
            float(returns[bet]) if bet in returns else None for bet in BETS
        ]
        document["break_even_royal"] = summary.break_even_royal_pay
    return document


def build_analysis_heading(analysis: Analysis) -> HeadingBlock:
    """Return the heading that names the pay table and wager of ``analysis``."""
    wager_text = format_wager(analysis.bet, analysis.hand_count)
    return HeadingBlock(f"{analysis.table.name}, {wager_text}, perfect play")


def build_return_block(analysis: Analysis) -> TextBlock:
    """Return the sentence with the return and variance of ``analysis``."""
    return_text = format_percent(analysis.return_value, 4)
    text = f"Return {return_text}, variance {analysis.variance:,.2f}"
    return TextBlock(text, Tone.LEAD)


def build_odds_block(analysis: Analysis) -> TableBlock:
    """Return each pay line's odds in ``analysis``, and its share of the return."""
    max_share = max(odds.share for odds in analysis.lines) or 1
    headers = ("Line", "Per credit", "Chance", "1 in", "Share", "")
    rows = [
        (
            odds.name,
            format_decimal(odds.pay),
            f"{odds.probability:.8f}",
            format_one_in(odds.exact),
            format_percent(odds.share),
            BarCell(odds.share / max_share),
        )
        for odds in analysis.lines
    ]
    return TableBlock(headers, "<>>>><", rows)


def build_bet_block(summary: PayTableSummary) -> TableBlock:
    """Return the return of each bet, for a pay table that offers them all."""
    headers = ("Bet", "Return", "Cost against bet 5")
    rows = [
        (
            str(bet),
            format_percent(summary.returns_by_bet[bet], 4),
            _format_bet_cost(summary.compute_bet_cost(bet)),
        )
        for bet in BETS
    ]
    return TableBlock(headers, ">>>", rows, [BETS.index(summary.analysis.bet)])


def build_analysis_report(summary: PayTableSummary) -> Report:
    """Return every figure in ``summary``, which is of a plain game."""
    analysis = summary.analysis
    return [
        build_analysis_heading(analysis),
        build_return_block(analysis),
        build_odds_block(analysis),
        TextBlock(
            f"Pays are per credit bet. The return is exactly {analysis.exact}. "
            f"{_describe_variance(summary)}"
        ),
        build_bet_block(summary),
        TextBlock(describe_break_even_royal(summary)),
    ]


def build_comparison_report(
    summaries: Sequence[PayTableSummary], is_full: bool = False
) -> Report:
    """Return ``summaries`` ranked by return. ``is_full`` adds the slower figures."""
    ranking = sorted(summaries, key=lambda summary: -summary.analysis.return_value)
    returns = [summary.analysis.return_value for summary in ranking]
    has_mixed_wagers = len({summary.wager for summary in ranking}) > 1
    headers = ["", "Pay table", "Return", "Behind", "Variance"]
    if has_mixed_wagers:
        headers += ["Stake", "A round"]
    if is_full:
        headers += ["Bet 1", "100% royal"]
    rows = []
    for summary, return_value in zip(ranking, returns):
        row = [
            str(returns.index(return_value) + 1),  # Equal returns share a rank.
            summary.analysis.table.name,
            format_percent(return_value, 4),
            format_points(returns[0] - return_value),
            f"{summary.analysis.variance:,.2f}",
        ]
        if has_mixed_wagers:
            row.append(format_stake(summary.wager))
            row.append(f"{float(summary.profit_per_round):+,.3f}")
        if is_full:
            min_bet_return = summary.returns_by_bet.get(1)
            row.append(
                "none" if min_bet_return is None else format_percent(min_bet_return)
            )
            row.append(_format_break_even_cell(summary.break_even_royal_pay))
        rows.append(row)
    best_row_indices = list(range(returns.count(returns[0])))
    wager = ranking[0].wager
    hands_text = ""
    if ranking[0].hand_count or wager.hand_count > 1 and not has_mixed_wagers:
        hands_text = f", {format_count(wager.hand_count, 'hand')} a round"
    report: Report = [
        HeadingBlock(f"Bet {wager.bet}{hands_text}, perfect play"),
        TableBlock(headers, "><".ljust(len(headers), ">"), rows, best_row_indices),
    ]
    if has_mixed_wagers:
        report.append(TextBlock(_MIXED_STAKES_NOTICE, Tone.QUIET))
    return report


def format_stake(wager: Wager) -> str:
    """Return the credits that ``wager`` stakes on each hand: "5", or "3 x 10"."""
    hand_stake_text = f"{wager.stake // wager.hand_count:,}"
    if wager.hand_count == 1:
        return hand_stake_text
    return f"{wager.hand_count} x {hand_stake_text}"


def build_catalog_report(analyses: Sequence[Analysis]) -> Report:
    """Return the list of the built-in ``analyses``, highlighting returns over 100%."""
    headers = ("Pay table", "Return", "Variance")
    rows = [
        (
            analysis.table.name,
            format_percent(analysis.return_value, 4),
            f"{analysis.variance:,.1f}",
        )
        for analysis in analyses
    ]
    profitable_indices = [
        index for index, analysis in enumerate(analyses) if analysis.return_value > 1
    ]
    return [
        HeadingBlock(f"Built-in pay tables, bet {analyses[0].bet}, perfect play"),
        TableBlock(headers, "<>>", rows, profitable_indices),
        TextBlock("Other numbers work too, as in '7/6 jacks'.", Tone.QUIET),
    ]


def describe_break_even_royal(summary: PayTableSummary) -> str:
    pay_table = summary.analysis.table
    if pay_table.royal_index is None:
        return "This table has no pay line for a royal flush."
    # A pay table can have several royal pay lines, and the result is about one.
    name = lowercase_first(pay_table.lines[pay_table.royal_index].name)
    royal_pay = summary.break_even_royal_pay
    if royal_pay is None:
        # At the maximum pay, dealt royals alone would return more than 100%.
        return (
            f"The {name} cannot be made with these wild cards, "
            "so no pay for it brings the game to 100%."
        )
    if royal_pay == 0:
        return f"The game returns at least 100% whatever the {name} pays."
    pay_text = format_count(royal_pay, "credit")
    if summary.analysis.bet > 1:
        bet_count = royal_pay / summary.analysis.bet
        bets_text = "1 bet" if bet_count == 1 else f"{format_decimal(bet_count)} bets"
        pay_text += f" ({bets_text})"
    if summary.analysis.return_value >= 1:
        return (
            f"The game returns at least 100% while the {name} pays {pay_text} or more."
        )
    return (
        f"The game reaches 100% when the {name} pays {pay_text}, "
        "played with the strategy for that jackpot."
    )


def _encode_exact(value: Fraction | float) -> str | None:
    """Return ``value`` as a fraction, or None if it comes from iteration."""
    return str(value) if isinstance(value, Fraction) else None


def _describe_variance(summary: PayTableSummary) -> str:
    components = summary.variance_components
    analysis = summary.analysis
    text = (
        f"Of one hand's variance, {components.deal:,.3f} is the deal's and "
        f"{components.draw:,.3f} the draw's. "
    )
    if analysis.hand_count > 1:
        text += (
            f"The {analysis.hand_count} hands of a round share their deal, so the "
            f"variance above counts the deal's part {analysis.hand_count} times. "
        )
    return f"{text}The standard deviation per hand is {analysis.sd_per_hand:,.2f} bets."


def _format_break_even_cell(royal_pay: int | None) -> str:
    if royal_pay is None:
        return "none"
    return f"{royal_pay:,}" if royal_pay else "any"


def _format_bet_cost(cost: Fraction | float) -> str:
    if cost < 0:
        return f"none: {format_points(-cost)} points better"
    return f"{format_points(cost)} points"
