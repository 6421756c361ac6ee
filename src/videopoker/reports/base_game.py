"""The verdict on a feature game against its base game."""
from __future__ import annotations

from fractions import Fraction
from typing import Iterable, Sequence

from ..analysis.summary import PayTableSummary
from ..rules import HandKind, PayTable
from ..rules.text import format_count
from ..tables.feature_catalog import get_data_notice
from .blocks import Report, TextBlock, Tone
from .numbers import format_percent


def describe_fee_verdict(summary: PayTableSummary, cashback: Fraction | int = 0) -> str:
    """Return a sentence on whether the feature in ``summary`` is worth its fee.

    It gives the credits too, since a better return on a larger stake can cost more.
    """
    base_summary = summary.base_summary
    net_return = summary.perfect_summary.analysis.return_value + cashback
    base_return = base_summary.analysis.return_value + cashback
    profit = summary.wager.stake * (net_return - 1)
    base_profit = base_summary.wager.stake * (base_return - 1)
    if not summary.wager.fee:
        verdict = "The feature is free"
    elif profit > base_profit and net_return >= base_return:
        verdict = "The fee is worth paying"
    elif profit > base_profit:
        verdict = "The fee is worth paying, although it lowers the return"
    elif net_return > base_return:
        verdict = "The fee is worth paying only if you would stake as much anyway"
    else:
        verdict = "The fee is not worth paying"
    sentence = (
        f"{verdict}: with it{' and cash back' if cashback else ''}, perfect play "
        f"returns {format_percent(net_return, 4)} of "
        f"{format_count(summary.wager.stake, 'credit')} and "
        f"{format_round_profit(profit)} a round, while "
        f"{base_summary.analysis.table.name} returns {format_percent(base_return, 4)} "
        f"of {base_summary.wager.stake:,} and {format_round_profit(base_profit)}."
    )
    if _may_keep_raised_pays(summary.analysis.table, base_summary.analysis.table):
        return (
            f"{sentence} That base game has this table's other pays; "
            "if the fee raises them too, it is worth more."
        )
    return sentence


def build_verdict_blocks(
    summaries: Sequence[PayTableSummary], cashback: Fraction | int = 0
) -> Report:
    """Return the verdict on each fee in ``summaries``, and the caveats."""
    verdicts: Report = [
        TextBlock(
            f"{summary.analysis.table.name}. {describe_fee_verdict(summary, cashback)}"
        )
        for summary in summaries
        if summary.wager.fee
    ]
    pay_tables = [summary.analysis.table for summary in summaries]
    return verdicts + build_notice_blocks(pay_tables)


def format_round_profit(profit: Fraction | float) -> str:
    """Return ``profit``, the mean credits of a round, as "loses 0.023"."""
    return f"{'gains' if profit > 0 else 'loses'} {abs(float(profit)):,.3f}"


def build_notice_blocks(pay_tables: Iterable[PayTable]) -> Report:
    """Return each distinct caveat on the data of ``pay_tables``."""
    notices = dict.fromkeys(map(get_data_notice, pay_tables))
    return [TextBlock(notice, Tone.QUIET) for notice in notices if notice]


def _may_keep_raised_pays(pay_table: PayTable, base_pay_table: PayTable) -> bool:
    """Return whether ``pay_table`` is a Quick Quads game whose base is unknown."""
    hand_kinds = {pay_line.condition.hand_kind for pay_line in pay_table.lines}
    has_same_pays = set(base_pay_table.lines) <= set(pay_table.lines)
    return has_same_pays and HandKind.QUICK_QUAD in hand_kinds
