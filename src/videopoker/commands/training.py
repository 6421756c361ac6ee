"""The ``drill`` and ``history`` commands."""
from __future__ import annotations

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..rules import InputError, PayTable
from ..strategy.source import StrategySource
from ..training.difficulty import Difficulty
from .options import (
    Integer,
    check_output_path,
    create_bet_option,
    create_output_option,
    create_pay_table_option,
    create_strategy_option,
    force_option,
    get_meters,
    json_option,
    load_pay_table_option,
    plain_option,
    plays_option,
    print_json,
    print_report,
    report_file_write,
    seed_option,
)
from .play import open_store

if TYPE_CHECKING:
    from ..storage.history import Habit, History


@click.command("drill")
@create_pay_table_option()
@create_bet_option()
@plays_option
@click.option(
    "--hands",
    "hand_count",
    type=Integer(),
    default=20,
    show_default=True,
    help="The number of deals in the drill.",
)
@click.option(
    "--difficulty",
    type=click.Choice([level.value for level in Difficulty], case_sensitive=False),
    default=Difficulty.NORMAL.value,
    show_default=True,
    help="Expert deals mostly hands that the simple card gets wrong.",
)
@click.option(
    "--from",
    "known_pay_table",
    metavar="TABLE",
    callback=load_pay_table_option,
    help="A table that you know: deal only the hands that are played differently.",
)
@click.option(
    "--habit",
    "habit_text",
    metavar="NAME",
    help="A habit in your history: its name, a part of that, or its number. "
    "It sets the default table and bet.",
)
@create_strategy_option(None)
@seed_option
@plain_option
@click.option("--keep", is_flag=True, help="Save progress even if input is piped.")
def run_drill_command(
    table: PayTable,
    bet: int,
    plays: int | None,
    hand_count: int,
    difficulty: str,
    known_pay_table: PayTable | None,
    habit_text: str | None,
    card: StrategySource | None,
    seed: int | None,
    plain: bool,
    keep: bool,
) -> None:
    """Practise the decisions that matter most."""
    from ..play.drilling import create_drill_plan, prepare_drill
    from ..play.session import Session
    from ..terminal.launch import run_game

    if habit_text and get_meters() and _is_default("table"):
        raise InputError("--meter with --habit needs --table")
    with closing(open_store(keep, seed)) as store:
        habit = (
            None if habit_text is None else _read_habit(store.database_path, habit_text)
        )
        session = Session(store, seed=seed)
        plan = create_drill_plan(
            session,
            habit,
            pay_table=None if habit and _is_default("table") else table,
            bet=None if habit and _is_default("bet") else bet,
            hand_count=hand_count,
            known_pay_table=known_pay_table,
            strategy_source=card,
            seed=seed,
            hands_per_round=plays,
            difficulty=Difficulty(difficulty),
        )
        create_controller = prepare_drill(store, plan)
        run_game(session, plain, create_controller())


@click.command("history")
@click.option(
    "--table",
    "pay_table",
    metavar="TABLE",
    callback=load_pay_table_option,
    help="Only the rounds of this table.",
)
@click.option(
    "--since",
    "start_date_text",
    metavar="DATE",
    help="Only the rounds from this day on: 2022-03-25, '25 March', today, '7 days'.",
)
@create_output_option("--csv", "Write the rounds to this file.")
@click.option("--clear", is_flag=True, help="Forget every round, after asking.")
@force_option
@json_option
def run_history_command(
    pay_table: PayTable | None,
    start_date_text: str | None,
    csv: Path | None,
    clear: bool,
    force: bool,
    as_json: bool,
) -> None:
    """Show your results, accuracy and costliest habits."""
    from ..dates import parse_past_date
    from ..storage.history import (
        check_history,
        clear_history,
        export_csv,
        migrate_history,
        read_history,
    )
    from ..storage.history_filter import HistoryFilter
    from ..storage.location import get_database_path

    history_filter = HistoryFilter(
        pay_table.name if pay_table else None,
        None if start_date_text is None else parse_past_date(start_date_text),
    )
    if clear and history_filter.is_active:
        raise InputError(
            "--clear forgets every round, so it takes no --table or --since"
        )
    database_path = get_database_path()
    check_output_path(csv, force)
    migrate_history(database_path)
    # Damage is reported last, so that the readable rounds can still be exported.
    with check_history(database_path):
        if csv:
            with report_file_write(csv):
                export_csv(database_path, csv, history_filter)
        if clear:
            if not (force or click.confirm("Forget every saved round?", err=True)):
                raise click.Abort
            clear_history(database_path)
            click.echo("The history is cleared.", err=True)
        if as_json or not (csv or clear):
            _print_history(read_history(database_path, history_filter), as_json)


def _print_history(history: History, as_json: bool) -> None:
    from ..reports.history import build_history_json, build_history_report

    if as_json:
        print_json(build_history_json(history))
    else:
        print_report(build_history_report(history, _format_drill_advice(history)))


def _format_drill_advice(history: History) -> str:
    """Return the command that drills the first habit. A filter would renumber it."""
    if not history.habits:
        return ""
    advice = (
        f'To practise the first: videopoker drill --habit "{history.habits[0].name}"'
    )
    if history.history_filter.pay_table_name:
        advice += ", with the same --table"
    return advice


def _read_habit(database_path: Path, habit_text: str) -> Habit:
    """Return the habit that ``habit_text`` names or numbers in the whole history."""
    from ..storage.habits import find_habit
    from ..storage.history import read_history

    history = read_history(database_path, max_habit_count=None)
    return find_habit(history.habits, habit_text)


def _is_default(parameter_name: str) -> bool:
    """Return whether the command line omits the option for ``parameter_name``."""
    source = click.get_current_context().get_parameter_source(parameter_name)
    return source is click.core.ParameterSource.DEFAULT
