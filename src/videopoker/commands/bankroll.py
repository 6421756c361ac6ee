"""The commands about a balance over many rounds."""
from __future__ import annotations

import sys
from contextlib import nullcontext, suppress
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Callable, Iterator

import click

from ..amounts import Coin, parse_credits, parse_integer, parse_number, parse_percent
from ..rules import InputError, PayTable
from ..rules.text import quote_input
from ..strategy.source import StrategySource
from .options import (
    Integer,
    OptionDecorator,
    check_output_path,
    create_bet_option,
    create_output_option,
    create_pay_table_option,
    create_strategy_option,
    force_option,
    get_coin,
    json_option,
    plays_option,
    print_json,
    print_report,
    report_file_write,
)

if TYPE_CHECKING:
    from ..bankroll.simulation import Simulation
    from ..reports.blocks import Report

_PLOT_SUFFIXES = (".png", ".svg")
_plot_option = create_output_option("--plot", "Write the chart to a .png or .svg file.")
_parse_round_count = partial(parse_integer, name="the number of rounds")


def _create_amount_option(
    flag: str, metavar: str, parser: Callable[[str], object], help_text: str
) -> OptionDecorator:
    """Return the option ``flag``, whose value is from ``parser``, or None if empty."""
    return click.option(
        flag,
        metavar=metavar,
        callback=lambda context, option, text: parser(text) if text else None,
        help=help_text,
    )


@click.command("risk")
@click.option(
    "--bankroll",
    "bankroll_text",
    metavar="CREDITS",
    help="Credits, or money such as '$200'.  [default: what --risk calls for]",
)
@_create_amount_option(
    "--rounds", "N", _parse_round_count, "The trip's length.  [default: no time limit]"
)
@_create_amount_option(
    "--hours",
    "H",
    partial(parse_number, name="the hours"),
    "The trip's length, at --pace.",
)
@_create_amount_option(
    "--pace",
    "N",
    partial(parse_integer, name="the pace"),
    "Rounds an hour.  [default: 600]",
)
@click.option(
    "--goal",
    "goal_text",
    metavar="CREDITS",
    help="The balance to reach.  [default on a trip: twice the bankroll]",
)
@_create_amount_option(
    "--risk",
    "PERCENT",
    partial(parse_percent, name="the risk"),
    "Find the bankroll with this chance of going broke.  [default: 5]",
)
@_create_amount_option(
    "--cashback",
    "PERCENT",
    partial(parse_percent, name="cash back"),
    "The share of bets that comes back.",
)
@create_pay_table_option()
@create_bet_option()
@plays_option
@create_strategy_option()
@click.option(
    "--seed", type=Integer(), help="Take another sample, where results are sampled."
)
@_plot_option
@force_option
@json_option
def run_risk_command(
    bankroll_text: str | None,
    rounds: int | None,
    hours: Fraction | None,
    pace: int | None,
    goal_text: str | None,
    risk: float | None,
    cashback: float | None,
    table: PayTable,
    bet: int,
    plays: int | None,
    card: StrategySource,
    seed: int | None,
    plot: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Find the chance of going broke, or the bankroll to bring."""
    _check_plot_path(plot, force)
    if pace is not None and hours is None and (rounds is not None or not goal_text):
        raise InputError("--pace needs --hours, or --goal with no time limit")
    from ..bankroll.risk_request import RiskRequest, calculate_risk
    from ..reports.risk import build_risk_report
    from ..reports.risk_json import build_risk_json

    coin = get_coin()
    request = RiskRequest(
        pay_table=table,
        bet=bet,
        hand_count=plays,
        strategy_source=card,
        coin=coin,
        # These may be given as money, so they cannot be parsed before the coin.
        bankroll=_parse_optional_credits(bankroll_text, "the bankroll", coin),
        goal=_parse_optional_credits(goal_text, "the goal", coin),
        round_count=rounds,
        hours=hours,
        rounds_per_hour=pace,
        target_risk=risk,
        cashback=cashback,
        seed=seed,
    )
    result = calculate_risk(request)
    report = build_risk_report(request, result)
    if as_json:
        print_json(build_risk_json(request, result))
    else:
        print_report(report)
    if plot:
        _write_plot(plot, report)


@click.command("simulate")
@click.option(
    "--rounds",
    metavar="N",
    required=True,
    callback=lambda context, option, text: _parse_round_count(text),
    help="Such as 1,000,000 or 1e8.",
)
@create_pay_table_option()
@create_bet_option()
@plays_option
@create_strategy_option()
@click.option("--seed", type=Integer(), help="Deal the same cards every time.")
@_plot_option
@force_option
@json_option
def run_simulate_command(
    rounds: int,
    table: PayTable,
    bet: int,
    plays: int | None,
    card: StrategySource,
    seed: int | None,
    plot: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Play many rounds, and compare them with the exact odds.

    Ctrl-C gives the result so far.
    """
    _check_plot_path(plot, force)
    from ..bankroll.distributions.factory import create_distribution
    from ..bankroll.simulation import simulate_in_steps
    from ..reports.simulation import build_simulation_json, build_simulation_report
    from ..strategy.evaluation import compute_hold_masks

    wager = table.create_wager(bet, plays)
    hold_masks = compute_hold_masks(card, table, wager)
    distribution = create_distribution(table, wager, hold_masks)
    simulation = _run_simulation(simulate_in_steps(rounds, distribution, seed), rounds)
    report = build_simulation_report(simulation)
    if as_json:
        print_json(build_simulation_json(simulation))
    else:
        print_report(report)
    if plot:
        _write_plot(plot, report)


def _parse_optional_credits(text: str | None, name: str, coin: Coin) -> int | None:
    return parse_credits(text, name, coin) if text else None


def _run_simulation(steps: Iterator[Simulation], round_count: int) -> Simulation:
    """Return the last of ``steps``, or the latest one when the user presses Ctrl-C."""
    simulation = next(steps)
    progress_bar = click.progressbar(length=round_count, file=sys.stderr)
    # Entering the bar prints an empty label if standard error is redirected.
    progress_context = progress_bar if sys.stderr.isatty() else nullcontext()
    with suppress(KeyboardInterrupt), progress_context:
        for simulation in steps:
            progress_bar.update(simulation.rounds - progress_bar.pos)
    return simulation


def _check_plot_path(path: Path | None, force: bool) -> None:
    if path and path.suffix.lower() not in _PLOT_SUFFIXES:
        raise InputError(f"--plot must end in .png or .svg, not {quote_input(path)}")
    check_output_path(path, force)


def _write_plot(path: Path, report: Report) -> None:
    from ..charts.drawing import render_file
    from ..reports.blocks import ChartBlock
    from ..storage.atomic_write import write_file

    [chart] = [block.chart for block in report if isinstance(block, ChartBlock)]
    with report_file_write(path):
        write_file(path, render_file(chart, path.suffix.removeprefix(".").lower()))
