"""The comparison of machines in money."""
from __future__ import annotations

from math import ceil
from typing import Any, Sequence

from ..bankroll.machines import MachineEvaluation, rank_machines
from ..rules import MAX_BET
from ..rules.features.multi_strike import MultiStrike
from ..rules.text import format_count, join_words
from ..strategy.source import StrategyLevel
from .base_game import build_verdict_blocks
from .blocks import Report, TableBlock, TextBlock, Tone
from .numbers import format_percent, format_rough_amount, format_wager
from .pay_table import build_analysis_json, format_stake

#: Rarer hand pays are not given an interval, which rounding errors would dominate.
_MAX_HAND_PAY_INTERVAL_HOURS = 100_000


def build_machine_json(
    evaluation: MachineEvaluation, is_full: bool = False
) -> dict[str, Any]:
    """Return the JSON of the analysis in ``evaluation``, with its hourly figures."""
    coin = evaluation.machine.coin
    royal_pay = evaluation.break_even_royal_pay
    document = build_analysis_json(evaluation.summary, is_full)
    document["pace"] = evaluation.rounds_per_hour
    document["profit_credits_per_hour"] = float(evaluation.profit_per_hour)
    document["break_even_meter_credits"] = royal_pay
    if evaluation.conditions.cashback is not None:
        document["net_return"] = float(evaluation.net_return)
    if evaluation.uses_strategy_card:
        document["perfect_return"] = float(evaluation.perfect_return)
    if evaluation.min_hand_pay is not None:
        document["hand_pays_per_hour"], margin = evaluation.hand_pay_rate
        if margin:
            document["hand_pays_per_hour_margin"] = margin
    if coin.symbol:
        document["coin_in_per_hour"] = float(evaluation.stake_per_hour * coin.value)
        document["profit_per_hour"] = float(evaluation.money_per_hour)
        document["break_even_meter"] = royal_pay and float(royal_pay * coin.value)
        if evaluation.uses_strategy_card:
            cost = evaluation.strategy_cost_per_hour * coin.value
            document["card_cost_per_hour"] = float(cost)
    return document


def build_machines_report(evaluations: Sequence[MachineEvaluation]) -> Report:
    """Return the verdict on ``evaluations``, their ranking and its assumptions."""
    ranking = rank_machines(evaluations)
    best = ranking[0]
    report: Report = [
        TextBlock(_describe_verdict(ranking), Tone.LEAD),
        TextBlock(f"{_describe_break_even(best)} {_describe_swing(best)}"),
        _build_ranking_block(ranking),
    ]
    detail_block = _build_detail_block(ranking)
    if len(detail_block.headers) > 1:
        report.append(detail_block)
    summaries = [evaluation.summary for evaluation in ranking]
    report += build_verdict_blocks(summaries, best.cashback)
    return [*report, TextBlock(_describe_assumptions(ranking), Tone.QUIET)]


def _describe_verdict(ranking: Sequence[MachineEvaluation]) -> str:
    best = ranking[0]
    result_text = f"{_format_profit(best)} an hour on average"
    if len(ranking) == 1:
        return f"{_format_machine_name(best)} {result_text}."
    tied_names = [
        _format_machine_name(evaluation)
        for evaluation in ranking
        if evaluation.money_per_hour == best.money_per_hour
    ]
    if len(tied_names) > 1:
        return f"{join_words(tied_names, 'and')} tie: each {result_text}."
    coin = best.machine.coin
    margin = (best.money_per_hour - ranking[1].money_per_hour) / coin.value
    superlative = "is best" if best.profit_per_hour >= 0 else "is cheapest"
    return (
        f"{tied_names[0]} {superlative}: it {result_text}, "
        f"{coin.format_amount(float(margin))} better than the next."
    )


def _build_ranking_block(ranking: Sequence[MachineEvaluation]) -> TableBlock:
    profits = [evaluation.money_per_hour for evaluation in ranking]
    return_header = "Net return" if ranking[0].cashback else "Return"
    headers = ("Machine", return_header, "An hour", "Royal", "Break-even")
    rows = [
        (
            _format_machine_name(evaluation),
            format_percent(evaluation.net_return),
            _format_profit(evaluation),
            *_format_royal_cells(evaluation),
        )
        for evaluation in ranking
    ]
    return TableBlock(headers, "<>>>>", rows, list(range(profits.count(profits[0]))))


def _build_detail_block(ranking: Sequence[MachineEvaluation]) -> TableBlock:
    columns = {"Machine": list(map(_format_machine_name, ranking))}
    wagers = [evaluation.summary.wager for evaluation in ranking]
    if len(set(wagers)) > 1:
        columns["Stake"] = list(map(format_stake, wagers))
    if ranking[0].uses_strategy_card:
        columns["Card's mistakes cost"] = list(map(_format_strategy_cost, ranking))
    if ranking[0].min_hand_pay is not None:
        columns["A hand pay"] = list(map(_format_hand_pay_interval, ranking))
    alignments = "<".ljust(len(columns), ">")
    return TableBlock(list(columns), alignments, list(zip(*columns.values())))


def _describe_break_even(evaluation: MachineEvaluation) -> str:
    royal_pay = evaluation.break_even_royal_pay
    if royal_pay is None:
        return "No royal is enough for it to break even."
    condition = "Played perfectly"
    if evaluation.cashback:
        condition += " and with your cash back"
    if royal_pay == 0:
        return f"{condition}, it breaks even whatever the royal pays."
    amount_text = evaluation.machine.coin.format_amount(royal_pay)
    return f"{condition}, it breaks even with a royal of {amount_text}."


def _describe_swing(evaluation: MachineEvaluation) -> str:
    coin = evaluation.machine.coin
    sd_text = format_rough_amount(evaluation.sd_per_hour, coin)
    return (
        f"An hour puts {coin.format_amount(evaluation.stake_per_hour)} through it, "
        f"and luck moves the result by about {sd_text} "
        "either way (one standard deviation)."
    )


def _describe_assumptions(ranking: Sequence[MachineEvaluation]) -> str:
    evaluation = ranking[0]
    wagers = {item.summary.wager for item in ranking}
    wager = min(wagers)
    wager_text = format_wager(wager.bet, wager.hand_count)
    if len(wagers) > 1:
        wager_text = "the stakes shown, in credits"
    elif wager.fee:
        wager_text += f", with a fee of {format_count(wager.fee, 'credit')} a hand"
    source = evaluation.conditions.strategy_source
    strategy_text = "perfect play"
    if evaluation.uses_strategy_card:
        owner = f"the {source.value}" if isinstance(source, StrategyLevel) else "your"
        strategy_text = f"{owner} strategy card, its mistakes included"
    cashback_text = "no cash back"
    if evaluation.cashback:
        cashback_text = f"{float(evaluation.cashback * 100):g}% cash back included"
    sentences = [
        f"{format_count(evaluation.rounds_per_hour, 'round')} an hour at "
        f"{wager_text}; {strategy_text}; "
        f"{cashback_text}.",
        "Break-even is the royal at which a machine costs nothing, "
        "with the strategy for that jackpot.",
    ]
    if any(isinstance(item.machine.pay_table.feature, MultiStrike) for item in ranking):
        sentences.append("All the levels that one stake buys are one round.")
    if wager.bet < MAX_BET:
        sentences.append(f"A progressive meter is won only at bet {MAX_BET}.")
    if threshold := evaluation.conditions.hand_pay_threshold:
        coin = evaluation.machine.coin
        amount_text = coin.format_amount(float(coin.convert_to_credits(threshold)))
        hint = ""
        if coin.symbol and not threshold.symbol:
            amount_text = format_count(evaluation.min_hand_pay or 0, "credit")
            hint = f"; for money, write its sign, {coin.symbol}"
        sentences.append(
            f"A hand pay is a round that wins {amount_text} or more in all{hint}."
        )
        if any(item.hand_pay_rate.margin for item in ranking):
            sentences.append("Those of Ultimate X are sampled, with a 95% margin.")
    return " ".join(sentences)


def _format_machine_name(evaluation: MachineEvaluation) -> str:
    pay_table, coin = evaluation.machine
    coin_text = f" at {coin.format_amount(1)}" if coin.symbol else ""
    return pay_table.name + coin_text


def _format_profit(evaluation: MachineEvaluation) -> str:
    profit = evaluation.profit_per_hour
    verb = "earns" if profit > 0 else "costs"
    return f"{verb} {evaluation.machine.coin.format_amount(float(profit))}"


def _format_royal_cells(evaluation: MachineEvaluation) -> tuple[str, str]:
    """Return the royal's present pay, and the pay at which the machine breaks even."""
    pay_table, coin = evaluation.machine
    if pay_table.royal_index is None:
        return "none", "none"

    def format_pay(credits: int) -> str:
        return coin.format_amount(credits) if coin.symbol else f"{credits:,}"

    royal_line = pay_table.lines[pay_table.royal_index]
    pay_text = format_pay(royal_line.get_pay(evaluation.conditions.bet))
    break_even_pay = evaluation.break_even_royal_pay
    if break_even_pay is None:
        return pay_text, "none"
    return pay_text, format_pay(break_even_pay) if break_even_pay else "any"


def _format_strategy_cost(evaluation: MachineEvaluation) -> str:
    cost = float(evaluation.strategy_cost_per_hour)
    return f"{evaluation.machine.coin.format_amount(cost)} an hour"


def _format_hand_pay_interval(evaluation: MachineEvaluation) -> str:
    rate, margin = evaluation.hand_pay_rate
    if margin and margin >= rate:
        return f"at most {_format_hourly_rate(rate + margin)}"
    if margin:
        return f"{_format_hourly_rate(rate)} (within {ceil(100 * margin / rate)}%)"
    if rate * _MAX_HAND_PAY_INTERVAL_HOURS < 1:
        # In any other game, the distribution omits a negligible tail.
        is_complete = (
            evaluation.machine.pay_table.is_plain
            and evaluation.summary.wager.hand_count == 1
        )
        return "never" if is_complete and not rate else "practically never"
    return _format_hourly_rate(rate)


def _format_hourly_rate(rate: float) -> str:
    return f"{rate:,.1f} times an hour" if rate > 1 else f"every {1 / rate:,.1f} hours"
