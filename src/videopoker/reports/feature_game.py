"""Reports on whole pay tables that have a fee, a round feature or an ordered royal."""
from __future__ import annotations

from typing import Any, Sequence

from ..analysis.summary import PayTableSummary, summarize_pay_table
from ..rules import MAX_BET, PayTable
from ..rules.features.ultimate_x import UltimateX
from ..rules.text import format_count
from ..tables.feature_catalog import get_data_notice
from .base_game import build_notice_blocks, describe_fee_verdict, format_round_profit
from .blocks import HeadingBlock, Report, TableBlock, TextBlock, Tone
from .feature_details import build_detail_blocks, build_detail_json
from .numbers import format_percent
from .pay_table import (
    build_analysis_heading,
    build_bet_block,
    build_odds_block,
    build_return_block,
    describe_break_even_royal,
    format_stake,
)


def build_feature_json(summary: PayTableSummary) -> dict[str, Any]:
    """Return the JSON fields that a feature adds to those of ``summary``."""
    pay_table, wager = summary.analysis.table, summary.wager
    base_summary = summary.base_summary
    return {
        "plays": wager.hand_count,
        "fee": wager.fee,
        "base_game": {
            "name": base_summary.analysis.table.name,
            "stake": base_summary.wager.stake,
            "return": base_summary.analysis.expected_return,
        },
        "notice": get_data_notice(pay_table) or None,
        **build_detail_json(summary),
    }


def build_feature_report(summary: PayTableSummary, is_full: bool = False) -> Report:
    """Return the figures in ``summary``. ``is_full`` adds the slower ones."""
    pay_table = summary.analysis.table
    report: Report = [
        build_analysis_heading(summary.analysis),
        build_return_block(summary.analysis),
        TextBlock(describe_fee_verdict(summary)),
    ]
    if isinstance(pay_table.feature, UltimateX) and summary.hand_count is None:
        report.append(_build_hand_count_block(summary))
    report += [
        build_odds_block(summary.analysis),
        TextBlock(_describe_units(summary), Tone.QUIET),
        *build_detail_blocks(summary),
    ]
    if is_full:
        if len(pay_table.bets) > 1:
            report.append(build_bet_block(summary))
        report.append(TextBlock(describe_break_even_royal(summary)))
    return report + build_notice_blocks([pay_table])


def build_feature_list_report(pay_tables: Sequence[PayTable]) -> Report:
    """Return the list of the feature games ``pay_tables``, without solving them."""
    rows = [
        (pay_table.name, format_stake(pay_table.create_wager(MAX_BET)))
        for pay_table in pay_tables
    ]
    advice = (
        "A feature goes with other tables too, as in '8/5 jacks hot roll'. "
        "For the returns, add --features."
    )
    return [
        HeadingBlock("Feature games"),
        TableBlock(("Pay table", f"Stake at bet {MAX_BET}"), "<>", rows),
        TextBlock(advice, Tone.QUIET),
    ]


def _build_hand_count_block(summary: PayTableSummary) -> TableBlock:
    pay_table, bet = summary.analysis.table, summary.wager.bet
    headers = ("Hands", "Stake", "Return", "Variance", "Credits a round", "Without fee")
    summaries = [
        summarize_pay_table(pay_table, bet, hand_count)
        for hand_count in pay_table.hand_counts
    ]
    rows = [
        (
            str(item.wager.hand_count),
            str(item.wager.stake),
            format_percent(item.analysis.return_value, 4),
            f"{item.analysis.variance:,.2f}",
            format_round_profit(item.profit_per_round),
            format_round_profit(item.base_summary.profit_per_round),
        )
        for item in summaries
    ]
    return TableBlock(headers, ">>>>>>", rows, [0])


def _describe_units(summary: PayTableSummary) -> str:
    wager = summary.wager
    hand_stake_text = format_count(wager.stake // wager.hand_count, "credit")
    fee_text = f", of which {wager.fee:,} is the fee" if wager.fee else ""
    # A round of Multi-Strike deals several hands for one stake.
    unit = "hand" if wager.hand_count > 1 else "round"
    return (
        "Pays are per credit bet, and chances are per hand dealt. Shares count any "
        f"multipliers, and are of the whole stake: {hand_stake_text} a {unit}"
        f"{fee_text}. The standard deviation per {unit} is "
        f"{summary.analysis.sd_per_hand:,.2f} times that stake."
    )
