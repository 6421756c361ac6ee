"""The commands that start a game, in a window or in the terminal."""
from __future__ import annotations

import enum
from contextlib import ExitStack
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, Callable, NamedTuple

import click

from ..amounts import Coin, parse_credits
from ..play.settings import AutoHoldMode, CoachMode
from ..rules import InputError, PayTable, Rules
from ..rules.status import StatusKind
from ..rules.text import format_count
from ..rules.validation import require_integer
from ..strategy.source import StrategySource
from .options import (
    create_bet_option,
    create_pay_table_option,
    create_strategy_option,
    get_coin,
    plain_option,
    plays_option,
    seed_option,
)

if TYPE_CHECKING:
    from ..play.commands import Command
    from ..play.session import Session
    from ..storage.store import Store

_MAX_STARTING_CREDITS = 1_000_000_000


class GameOptions(NamedTuple):
    """The options of every view, named as on the command line. They last one run."""

    rules: Rules | None = None
    no_draw: bool = False
    table: PayTable | None = None
    bet: int | None = None
    plays: int | None = None
    coach: CoachMode | None = None
    auto_hold: AutoHoldMode | None = None
    card: StrategySource | None = None
    seed: int | None = None
    coin: Coin = Coin()
    credits: int | None = None

    def select_rules(self) -> Rules | None:
        """Return the rules that the options imply, or None to use the saved ones."""
        if self.no_draw and self.rules is Rules.CASINO:
            raise InputError("--no-draw needs the points rules")
        rules = Rules.NO_DRAW if self.no_draw else self.rules
        if max(self.bet or 1, self.plays or 1) > 1:
            conflict = "the points rules have no bet, and one hand a round"
        elif self.credits:
            conflict = "the points rules have no balance for --credits to set"
        else:
            return rules
        if rules and not rules.is_staked:
            raise InputError(conflict)
        return Rules.CASINO


def add_game_options(command: Callable[..., None]) -> Callable[..., None]:
    """Return ``command`` with the options that it receives as ``game_options``."""

    @_create_enum_option(
        "--rules",
        [Rules.CASINO, Rules.POINTS],
        "Bet credits, or collect points with no stake.",
    )
    @click.option("--no-draw", is_flag=True, help="Points rules, with no draw.")
    @create_pay_table_option(None)
    @create_bet_option(None)
    @plays_option
    @click.option(
        "--credits",
        metavar="N",
        callback=_parse_credits_option,
        help="Start a new game with this balance. It replaces the saved game.",
    )
    @_create_enum_option(
        "--coach",
        list(CoachMode),
        "The coach reviews a mistake after the draw, or warns before it.",
    )
    @_create_enum_option(
        "--auto-hold",
        list(AutoHoldMode),
        "Hold cards for you: winning ones, or the best of every deal. "
        "Safe is like winning, but never makes a mistake.",
    )
    @create_strategy_option(None)
    @seed_option
    @wraps(command)
    def call_command(**parameters: Any) -> None:
        parameters["coin"] = get_coin()
        values = (parameters.pop(name) for name in GameOptions._fields)
        game_options = GameOptions._make(values)
        command(game_options=game_options, **parameters)

    return call_command


def _parse_credits_option(
    context: click.Context, option: click.Parameter, text: str | None
) -> int | None:
    if text is None:
        return None
    credits = parse_credits(text, "--credits", get_coin())
    return require_integer(credits, "--credits", 1, _MAX_STARTING_CREDITS)


def _create_enum_option(
    name: str, members: list[enum.Enum], help_text: str
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Return the option ``name``, whose value is one of ``members``, or None."""
    members_by_value = {member.value: member for member in members}
    return click.option(
        name,
        type=click.Choice(list(members_by_value), case_sensitive=False),
        callback=lambda context, option, text: members_by_value.get(text),
        help=help_text,
    )


def open_store(keep: bool, seed: int | None) -> Store:
    """Return the store, and say on standard error if saving is off.

    It saves if there is no ``seed``, and either ``keep`` is set or input is typed.
    """
    from ..storage.location import get_database_path
    from ..storage.store import DisabledReason, Store
    from ..terminal.launch import is_input_terminal, print_warning

    disabled_reason = None
    if seed is not None:
        disabled_reason = DisabledReason.SEEDED
    elif not (keep or is_input_terminal()):
        disabled_reason = DisabledReason.PIPED_INPUT
    store = Store(get_database_path(), disabled_reason)
    print_warning(store.disabled_notice)
    return store


def create_session(game_options: GameOptions, keep: bool) -> Session:
    """Return the session for ``game_options``. :func:`open_store` explains ``keep``."""
    from ..play.session import Session

    rules = game_options.select_rules()
    store = open_store(keep, game_options.seed)
    try:
        session = Session(
            store,
            seed=game_options.seed,
            bet=game_options.bet,
            pay_table=game_options.table,
            rules=rules,
            hand_count=game_options.plays,
            auto_hold=game_options.auto_hold,
            coach=game_options.coach,
            strategy_source=game_options.card,
        )
    except InputError:
        store.close()
        raise
    if game_options.credits:
        _replace_game(session, game_options.credits, game_options.bet)
    return session


def _replace_game(session: Session, credits: int, bet: int | None) -> None:
    """Start a new game, and say on standard error which saved game it replaces."""
    from ..terminal.launch import print_warning

    state = session.game.state
    if state.status.kind in (StatusKind.CREDITS_RESUMED, StatusKind.ROUND_RESUMED):
        balance = format_count(state.credits, "credit")
        suffix = " and an unfinished round" if state.is_round_unfinished else ""
        print_warning(f"--credits replaces the saved game: {balance}{suffix}.")
    session.start_new_game(credits, bet)


def play_in_window(
    game_options: GameOptions, first_command: Command | None = None
) -> None:
    """Run the desktop game with ``game_options``, starting with ``first_command``."""
    from ..desktop import launch
    from ..storage.shutdown import exit_on_termination
    from ..terminal.launch import close_session

    def create_guarded_session() -> Session:
        session = create_session(game_options, keep=True)
        close = partial(close_session, session)
        cleanup.enter_context(exit_on_termination(close))
        cleanup.callback(close)
        return session

    with ExitStack() as cleanup:
        launch(create_guarded_session, first_command)


@click.command("text")
@add_game_options
@plain_option
@click.option("--keep", is_flag=True, help="Resume and save, even if input is piped.")
def play_in_terminal(game_options: GameOptions, plain: bool, keep: bool) -> None:
    """Play in the terminal."""
    from ..terminal.launch import run_game

    run_game(create_session(game_options, keep), plain)
