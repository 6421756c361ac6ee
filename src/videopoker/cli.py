"""The ``videopoker`` command."""
from __future__ import annotations

import atexit
import gc
import os
import sys
from importlib import import_module
from typing import NoReturn

import click

from .commands import play
from .process import tune_process
from .rules import AmbiguousTableError, InputError
from .rules.text import join_words, quote_input
from .terminal.output import StandardOutputError, guard_standard_output

#: The module in ``commands``, and the function, of each command.
_COMMAND_LOCATIONS = {
    "analyze": ("analysis", "run_analyze_command"),
    "drill": ("training", "run_drill_command"),
    "hand": ("hand", "run_hand_command"),
    "history": ("training", "run_history_command"),
    "learn": ("learn", "run_learn_command"),
    "risk": ("bankroll", "run_risk_command"),
    "simulate": ("bankroll", "run_simulate_command"),
    "strategy": ("strategy", "run_strategy_command"),
    "tables": ("analysis", "run_tables_command"),
    "text": ("play", "play_in_terminal"),
    "web": ("web", "run_web_command"),
}


class _LazyGroup(click.Group):
    """Imports only the command that is run, which shortens every start."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMAND_LOCATIONS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMAND_LOCATIONS:
            return None
        module_name, function_name = _COMMAND_LOCATIONS[cmd_name]
        module = import_module(f".commands.{module_name}", __package__)
        return getattr(module, function_name)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] == ["help"]:
            args = [*args[1:2], "--help"]
        return super().parse_args(ctx, args)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _COMMAND_LOCATIONS and not ctx.resilient_parsing:
            ctx.fail(_describe_unknown_command(args[0]))
        return super().resolve_command(ctx, args)

    def format_options(
        self, ctx: click.Context, formatter: click.HelpFormatter
    ) -> None:
        """Write the commands first, since the options would scroll them off."""
        self.format_commands(ctx, formatter)
        click.Command.format_options(self, ctx, formatter)


def _describe_unknown_command(name: str) -> str:
    from difflib import get_close_matches

    matches = get_close_matches(name.lower(), _COMMAND_LOCATIONS, n=1)
    choices = join_words(matches or _COMMAND_LOCATIONS)
    return f"{quote_input(name)} is not a command; try {choices}."


@click.group(
    "videopoker",
    cls=_LazyGroup,
    invoke_without_command=True,
    subcommand_metavar="[COMMAND]",
    epilog="Each command has its own help, such as: videopoker help analyze",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 88},
)
@click.version_option(package_name="videopoker")
@play.add_game_options
@click.pass_context
def run_root_command(context: click.Context, game_options: play.GameOptions) -> None:
    """Video poker that teaches you to play it perfectly.

    With no command, the game opens in a window, and takes the options below. If you
    are new to it, start with: videopoker learn
    """
    command_name = context.invoked_subcommand
    if command_name is None:
        play.play_in_window(game_options)
    elif game_options != play.GameOptions():
        raise InputError(
            f"put options after the command: videopoker {command_name} ..."
        )


def main() -> None:
    """Run the command in ``sys.argv``. Invalid input exits with status 2."""
    tune_process()
    # The matrices are small, so starting a thread for each core would only cost time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Garbage collection in imports and at exit takes a tenth of a short command's time.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    try:
        with guard_standard_output():
            run_root_command(prog_name="videopoker")
    except AmbiguousTableError as error:
        from .reports.errors import format_table_choices

        _exit_with_error(format_table_choices(error))
    except InputError as error:
        _exit_with_error(error)
    except BrokenPipeError:
        _discard_standard_output()
    except StandardOutputError as error:
        _discard_standard_output()
        _exit_with_error(error)


def _discard_standard_output() -> None:
    """Redirect the buffered output, so that the flush at exit cannot fail too."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _exit_with_error(error: Exception | str) -> NoReturn:
    click.echo(f"Error: {error}", err=True)
    sys.exit(2)
