"""The commands that analyze pay tables."""
from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Sequence

import click

from ..amounts import parse_amount, parse_percent
from ..rules import InputError, PayTable, TableError
from ..rules.errors import AmbiguousTableError
from ..strategy.source import StrategyLevel, StrategySource
from ..tables import DEFAULT_PAY_TABLE_NAME, built_in_tables, format_pay_table
from ..tables.files import encode_pay_table, escape_non_ascii
from .options import (
    Integer,
    add_machine_options,
    check_output_path,
    create_bet_option,
    create_output_option,
    create_strategy_option,
    force_option,
    get_coin,
    get_meters,
    json_option,
    load_option_pay_table,
    plays_option,
    print_json,
    print_report,
    report_file_write,
)

if TYPE_CHECKING:
    from ..bankroll.machines import PlayConditions


@click.command("analyze")
@click.argument("arguments", metavar="[TABLE]...", nargs=-1)
@click.option(
    "--table",
    "option_values",
    metavar="TABLE",
    multiple=True,
    help="The same as an argument.",
)
@create_bet_option()
@plays_option
@add_machine_options
@click.option(
    "--cashback",
    "cashback_text",
    metavar="PERCENT",
    help="The share of bets that comes back.",
)
@click.option(
    "--pace", metavar="N", type=Integer(), help="Rounds an hour.  [default: 600]"
)
@click.option(
    "--hand-pay",
    "hand_pay_text",
    metavar="AMOUNT",
    help="Count the rounds that win this much: credits, or '$1,200'.",
)
@create_strategy_option(None)
@click.option(
    "--full", "is_full", is_flag=True, help="Add every bet's return and the 100% royal."
)
@json_option
def run_analyze_command(
    arguments: Sequence[str],
    option_values: Sequence[str],
    bet: int,
    plays: int | None,
    cashback_text: str | None,
    pace: int | None,
    hand_pay_text: str | None,
    card: StrategySource | None,
    is_full: bool,
    as_json: bool,
) -> None:
    """Find a pay table's exact return, or compare several.

    TABLE is a name such as '8/5 bonus' or 'jacks ultimate x', a file, or - to paste
    the rows of a pay table. With --coin, rank them by what they cost or earn an hour.
    """
    pay_tables = [
        *_load_argument_pay_tables(arguments),
        *map(load_option_pay_table, option_values),
    ] or [load_option_pay_table(DEFAULT_PAY_TABLE_NAME)]
    hourly_options = cashback_text, pace, hand_pay_text, card
    if get_coin().symbol or any(value is not None for value in hourly_options):
        from ..bankroll.machines import PlayConditions

        cashback = hand_pay = None
        if cashback_text is not None:
            cashback = parse_percent(cashback_text, "cash back")
        if hand_pay_text is not None:
            hand_pay = parse_amount(hand_pay_text, "the hand pay")
        conditions = PlayConditions(
            bet, plays, card or StrategyLevel.PERFECT, cashback, pace, hand_pay
        )
        _print_machines(pay_tables, conditions, is_full, as_json)
    else:
        _print_analyses(pay_tables, bet, plays, is_full, as_json)


@click.command("tables")
@click.argument("words", metavar="[TABLE]", nargs=-1)
@create_bet_option()
@add_machine_options
@click.option(
    "--features",
    "lists_features",
    is_flag=True,
    help="Solve and rank the feature games.",
)
@create_output_option("--save", "Write TABLE to this file, to edit.")
@force_option
@json_option
def run_tables_command(
    words: Sequence[str],
    bet: int,
    lists_features: bool,
    save: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """List the built-in pay tables, or print one to edit.

    With TABLE, print that pay table as a file, or write it with --save.
    """
    if not words:
        if save:
            raise InputError(
                "--save needs a TABLE, as in: tables jacks --save mine.toml"
            )
        if get_meters():
            raise InputError("--meter needs a TABLE")
        if lists_features:
            _print_feature_catalog(bet, as_json)
        else:
            _print_catalog(bet, as_json)
        return
    if lists_features:
        raise InputError("--features lists games, so it takes no TABLE")
    pay_table = load_option_pay_table(" ".join(words))
    if save:
        _save_pay_table(pay_table, save, force)
    if as_json:
        print_json(encode_pay_table(pay_table))
    elif not save:
        # PowerShell's ">" re-encodes the output, and preserves only ASCII reliably.
        click.echo(escape_non_ascii(format_pay_table(pay_table)), nl=False)


def _print_analyses(
    pay_tables: Sequence[PayTable],
    bet: int,
    hand_count: int | None,
    is_full: bool,
    as_json: bool,
) -> None:
    from ..analysis.summary import summarize_pay_table
    from ..reports.pay_table import (
        build_analysis_json,
        build_analysis_report,
        build_comparison_report,
    )

    summaries = [
        summarize_pay_table(pay_table, bet, hand_count) for pay_table in pay_tables
    ]
    if as_json:
        print_json([build_analysis_json(summary, is_full) for summary in summaries])
    elif not all(pay_table.is_plain for pay_table in pay_tables):
        from ..reports.base_game import build_verdict_blocks
        from ..reports.feature_game import build_feature_report

        if len(summaries) == 1:
            print_report(build_feature_report(summaries[0], is_full))
        else:
            ranking_blocks = build_comparison_report(summaries, is_full)
            print_report(ranking_blocks + build_verdict_blocks(summaries))
    elif len(summaries) == 1:
        print_report(build_analysis_report(summaries[0]))
    else:
        print_report(build_comparison_report(summaries, is_full))


def _print_machines(
    pay_tables: Sequence[PayTable],
    conditions: PlayConditions,
    is_full: bool,
    as_json: bool,
) -> None:
    from ..bankroll.machines import Machine, evaluate_machine
    from ..reports.machines import build_machine_json, build_machines_report
    from ..reports.pay_table import build_odds_block

    evaluations = [
        evaluate_machine(Machine(pay_table, get_coin()), conditions)
        for pay_table in pay_tables
    ]
    if as_json:
        print_json([build_machine_json(result, is_full) for result in evaluations])
        return
    report = build_machines_report(evaluations)
    if len(evaluations) == 1:
        report.append(build_odds_block(evaluations[0].summary.analysis))
    print_report(report)
    if is_full:
        click.echo()
        _print_analyses(
            pay_tables, conditions.bet, conditions.hand_count, is_full, as_json
        )


def _print_catalog(bet: int, as_json: bool) -> None:
    from ..analysis.summary import summarize_pay_table
    from ..reports.feature_game import build_feature_list_report
    from ..reports.pay_table import build_analysis_json, build_catalog_report
    from ..tables.feature_catalog import list_feature_games

    summaries = [summarize_pay_table(pay_table, bet) for pay_table in built_in_tables()]
    if as_json:
        # Programs rely on each "exact" here being a fraction, which Ultimate X lacks.
        print_json([build_analysis_json(summary) for summary in summaries])
    else:
        report = build_catalog_report([summary.analysis for summary in summaries])
        print_report(report + build_feature_list_report(list_feature_games()))


def _print_feature_catalog(bet: int, as_json: bool) -> None:
    from ..analysis.summary import summarize_pay_table
    from ..reports.base_game import build_notice_blocks
    from ..reports.pay_table import build_analysis_json, build_comparison_report
    from ..tables.feature_catalog import list_feature_games

    pay_tables = [game for game in list_feature_games() if bet in game.bets]
    summaries = [summarize_pay_table(pay_table, bet) for pay_table in pay_tables]
    if as_json:
        print_json([build_analysis_json(summary) for summary in summaries])
    else:
        report = build_comparison_report(summaries)
        print_report(report + build_notice_blocks(pay_tables))


def _save_pay_table(pay_table: PayTable, path: Path, force: bool) -> None:
    from ..storage.atomic_write import write_file

    check_output_path(path, force)
    with report_file_write(path):
        write_file(path, format_pay_table(pay_table))


def _load_argument_pay_tables(arguments: Sequence[str]) -> list[PayTable]:
    """Return a pay table for each of ``arguments``, or one for them all, unquoted."""
    joined_pay_table = ambiguity_error = None
    if len(arguments) > 1:
        with suppress(TableError):
            try:
                joined_pay_table = load_option_pay_table(" ".join(arguments))
            except AmbiguousTableError as error:
                ambiguity_error = error
    try:
        pay_tables = [load_option_pay_table(argument) for argument in arguments]
    except TableError as error:
        if joined_pay_table is None:
            raise ambiguity_error or error from None
        return [joined_pay_table]
    if joined_pay_table:
        raise TableError(
            f"is that one table ({joined_pay_table.name}) or {len(arguments)}? "
            "Quote the words of one, or give --table for each"
        )
    return pay_tables
