"""A game's introduction, for a player who is choosing one."""
from __future__ import annotations

from bisect import bisect
from typing import TYPE_CHECKING

from ..rules import MAX_BET, PayTable
from ..rules.features.ultimate_x import UltimateX
from ..rules.wager import Wager
from ..tables.catalog import find_game_family
from ..tables.feature_catalog import get_data_notice, get_feature_families
from .blocks import HeadingBlock, Report, TableBlock, TextBlock, Tone
from .numbers import format_decimal, format_percent

if TYPE_CHECKING:
    from ..analysis.results import Analysis

#: The variances at which each level after the first begins. Jacks or Better has 19.5,
#: Double Bonus 28, Double Double Bonus 42 and Triple Double Bonus 98.
_VOLATILITY_THRESHOLDS = (24, 36, 60)
_VOLATILITY_LEVELS = ("low", "medium", "high", "very high")
SUMMARY_HEADERS = ("Return", "Volatility")


def format_summary_cells(analysis: Analysis) -> tuple[str, str]:
    """Return the cells of ``analysis`` under ``SUMMARY_HEADERS``."""
    level = _VOLATILITY_LEVELS[bisect(_VOLATILITY_THRESHOLDS, analysis.variance)]
    return format_percent(analysis.return_value), level


def build_preview_report(analysis: Analysis) -> Report:
    """Return the description, return, volatility and pays of ``analysis.table``."""
    pay_table = analysis.table
    return_text, level = format_summary_cells(analysis)
    description = _describe_game(pay_table)
    notice = get_data_notice(pay_table)
    fee_caveat = (
        f" That is relative to a stake of {MAX_BET + pay_table.fee} credits a hand, "
        f"not {MAX_BET}, so the swings in credits are larger."
        if pay_table.fee
        else ""
    )
    return [
        HeadingBlock(pay_table.name),
        *([TextBlock(description)] if description else []),
        TextBlock(f"Returns {return_text}, with {level} volatility", Tone.LEAD),
        _build_pays_block(pay_table, analysis.wager.hand_count),
        TextBlock(
            f"The return is what perfect play {_describe_wager(analysis.wager)} wins "
            "back in the long run. Higher volatility means bigger wins and longer "
            "losing streaks; the variance here is "
            f"{format_decimal(analysis.variance)}.{fee_caveat}",
            Tone.QUIET,
        ),
        *([TextBlock(notice, Tone.QUIET)] if notice else []),
    ]


def _describe_game(pay_table: PayTable) -> str:
    """Return the description of the built-in feature or game of ``pay_table``."""
    for feature_family in get_feature_families():
        if feature_family.is_feature_of(pay_table):
            return feature_family.description
    family = find_game_family(pay_table)
    return family.description if family else ""


def _describe_wager(wager: Wager) -> str:
    text = f"at bet {wager.bet}"
    if wager.hand_count > 1:
        text += f" on {wager.hand_count} hands"
    if wager.fee:
        text += f" ({wager.stake} credits a round, with the fee)"
    return text


def _build_pays_block(pay_table: PayTable, hand_count: int) -> TableBlock:
    """Return the pays at the lowest and highest bets, and any earned multipliers."""
    pay_lines = pay_table.lines
    columns = {"": [pay_line.name for pay_line in pay_lines]}
    for bet in (min(pay_table.bets), MAX_BET):
        columns[f"Bet {bet}"] = [f"{pay_line.get_pay(bet):,}" for pay_line in pay_lines]
    if isinstance(feature := pay_table.feature, UltimateX):
        columns["Next round"] = [
            f"{feature.get_earned_multiplier(pay_line, hand_count)}x"
            for pay_line in pay_lines
        ]
    alignments = "<" + ">" * (len(columns) - 1)
    return TableBlock(tuple(columns), alignments, list(zip(*columns.values())))
