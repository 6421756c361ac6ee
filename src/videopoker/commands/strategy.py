"""The command that generates and evaluates strategy cards."""
from __future__ import annotations

from pathlib import Path

import click
from click.core import ParameterSource

from ..rules import InputError, PayTable
from ..strategy.source import StrategyLevel
from .options import (
    check_output_path,
    create_bet_option,
    create_output_option,
    create_pay_table_option,
    force_option,
    json_option,
    load_pay_table_option,
    plays_option,
    print_json,
    print_report,
    report_file_write,
)


@click.command("strategy")
@create_pay_table_option()
@create_bet_option()
@plays_option
@click.option(
    "--level",
    "level_name",
    type=click.Choice([level.value for level in StrategyLevel], case_sensitive=False),
    help="Fewest lines, every useful line, or those and exceptions.  [default: full]",
)
@create_output_option("--html", "Write a page that prints as a pocket card.")
@create_output_option("--save", "Write the card as a text file to reorder and trim.")
@click.option(
    "--price",
    "strategy_path",
    metavar="FILE",
    help="Find the exact return of such a file, by default on its own table and bet.",
)
@click.option(
    "--from",
    "known_pay_table",
    metavar="TABLE",
    callback=load_pay_table_option,
    help="Find what perfect play for that table returns on this one.",
)
@force_option
@json_option
def run_strategy_command(
    table: PayTable,
    bet: int,
    plays: int | None,
    level_name: str | None,
    html: Path | None,
    save: Path | None,
    strategy_path: str | None,
    known_pay_table: PayTable | None,
    force: bool,
    as_json: bool,
) -> None:
    """Make a strategy card, or find what one returns."""
    if known_pay_table and (level_name or strategy_path or html or save):
        raise InputError("--from makes no card, so it takes no option about one")
    if strategy_path and level_name:
        raise InputError("choose --price or --level, not both")
    if known_pay_table:
        _print_comparison(known_pay_table, table, bet, as_json)
        return
    for output_path in (html, save):
        check_output_path(output_path, force)
    # These load numpy, so they are imported only when the command runs.
    from ..reports import strategy as reports
    from ..reports.pocket_card import render_pocket_card
    from ..storage.atomic_write import write_file
    from ..strategy.evaluation import load_strategy, price_card

    if strategy_path:
        result = price_card(
            strategy_path,
            table if _is_option_given("table") else None,
            bet if _is_option_given("bet") else None,
            plays,
        )
    else:
        level = StrategyLevel(level_name or StrategyLevel.FULL)
        result = load_strategy(level, table, bet, plays)
    outputs = ((html, render_pocket_card), (save, reports.format_strategy_file))
    for output_path, format_contents in outputs:
        if output_path:
            with report_file_write(output_path):
                write_file(output_path, format_contents(result))
    if as_json:
        print_json(reports.build_strategy_json(result))
    elif strategy_path:
        print_report(reports.build_price_report(result))
    else:
        print_report(reports.build_strategy_report(result))


def _print_comparison(
    known_pay_table: PayTable, pay_table: PayTable, bet: int, as_json: bool
) -> None:
    from ..reports.strategy import build_comparison_json, build_comparison_report
    from ..strategy.differences import StrategyComparison

    comparison = StrategyComparison(known_pay_table, pay_table, bet)
    if as_json:
        print_json(build_comparison_json(comparison))
    else:
        print_report(build_comparison_report(comparison))


def _is_option_given(name: str) -> bool:
    source = click.get_current_context().get_parameter_source(name)
    return source is not ParameterSource.DEFAULT
