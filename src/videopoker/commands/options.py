"""Options and output functions that several commands share."""
from __future__ import annotations

import json
import re
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Callable, Iterator

import click

from ..amounts import Coin, parse_coin, parse_integer
from ..rules import MAX_BET, MAX_HAND_COUNT, InputError, PayTable
from ..rules.text import quote_input, sanitize_text
from ..strategy.source import StrategySource, load_strategy_source
from ..tables import DEFAULT_PAY_TABLE_NAME, load_table

if TYPE_CHECKING:
    from ..reports.blocks import Report

OptionDecorator = Callable[[Callable[..., Any]], Callable[..., Any]]

_COIN_KEY = "videopoker.coin"
_METERS_KEY = "videopoker.meters"


class Integer(click.types.IntParamType):
    """The type of an integer option, which accepts thousands separators."""

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> Any:
        """Return the integer in ``value``. Plain digits may be signed, as seeds are."""
        if isinstance(value, str) and not re.fullmatch(r"[+-]?\d+", value):
            try:
                value = parse_integer(value, "the value")
            except InputError as error:
                self.fail(str(error), param, ctx)
        return super().convert(value, param, ctx)

    def get_metavar(self, param: click.Parameter) -> str:
        """Return the placeholder for the value in ``--help``."""
        return "N"


class IntegerRange(Integer, click.IntRange):
    """An :class:`Integer` with the bounds of ``click.IntRange``."""


def get_coin() -> Coin:
    """Return the current command's ``--coin``, or ``Coin()`` if it has none."""
    return click.get_current_context().meta.get(_COIN_KEY, Coin())


def get_meters() -> tuple[str, ...]:
    """Return the text of each ``--meter`` of the current command."""
    return click.get_current_context().meta.get(_METERS_KEY, ())


def load_option_pay_table(text: str) -> PayTable:
    """Return the pay table ``text``, with the command's ``--coin`` and ``--meter``."""
    pay_table = load_table(text, get_coin())
    if not get_meters():
        return pay_table
    from ..tables.meters import apply_meters

    return apply_meters(pay_table, get_meters(), get_coin())


def add_machine_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Return ``command`` with ``--coin`` and ``--meter``, which it is not passed.

    They are eager, so that other options' callbacks can use :func:`get_coin`.
    """
    coin_option = click.option(
        "--coin",
        metavar="VALUE",
        is_eager=True,
        expose_value=False,
        callback=_store_coin,
        help="The value of a credit: 0.25, 25c, 1.",
    )
    meter_option = click.option(
        "--meter",
        metavar="LINE=AMOUNT",
        multiple=True,
        is_eager=True,
        expose_value=False,
        callback=_store_meters,
        help="A progressive meter: royal=4800, or 'royal=$1,200' with --coin.",
    )
    return coin_option(meter_option(command))


def _store_coin(
    context: click.Context, option: click.Parameter, text: str | None
) -> None:
    context.meta[_COIN_KEY] = Coin() if text is None else parse_coin(text)


def _store_meters(
    context: click.Context, option: click.Parameter, texts: tuple[str, ...]
) -> None:
    context.meta[_METERS_KEY] = texts


def _load_metered_pay_table_option(
    context: click.Context, option: click.Parameter, text: str | None
) -> PayTable | None:
    if text is None and get_meters():
        raise InputError("--meter needs --table")
    return None if text is None else load_option_pay_table(text)


def load_pay_table_option(
    context: click.Context, option: click.Parameter, text: str | None
) -> PayTable | None:
    """Return the pay table that ``text`` names, without meters: a click callback."""
    return None if text is None else load_table(text, get_coin())


def _load_strategy_option(
    context: click.Context, option: click.Parameter, text: str | None
) -> StrategySource | None:
    return None if text is None else load_strategy_source(text)


def create_pay_table_option(
    default: str | None = DEFAULT_PAY_TABLE_NAME,
) -> OptionDecorator:
    """Return the ``--table``, ``--coin`` and ``--meter`` options: one PayTable."""
    table_option = click.option(
        "--table",
        metavar="TABLE",
        default=default,
        show_default=True,
        callback=_load_metered_pay_table_option,
        help="A built-in name, shorthand such as '8/5 bonus', or a file.",
    )
    return lambda command: table_option(add_machine_options(command))


def create_bet_option(default: int | None = MAX_BET) -> OptionDecorator:
    """Return the ``--bet`` option, whose value is 1 to 5."""
    return click.option(
        "--bet",
        type=IntegerRange(1, MAX_BET),
        default=default,
        show_default=True,
        help="Credits per hand.",
    )


def create_output_option(flag: str, help_text: str) -> OptionDecorator:
    """Return the option ``flag``, whose value is the Path of a file to write."""
    # readable=True would call os.access, and a write needs no read permission.
    path_type = click.Path(dir_okay=False, readable=False, path_type=Path)
    return click.option(flag, type=path_type, help=help_text)


def create_strategy_option(default: str | None = "perfect") -> OptionDecorator:
    """Return the ``--card`` option, whose value is a StrategySource."""
    return click.option(
        "--card",
        metavar="LEVEL|FILE",
        default=default,
        callback=_load_strategy_option,
        help="Go by a strategy card (simple, full or a file) instead of perfect play.",
    )


force_option = click.option("--force", is_flag=True, help="Go ahead without asking.")
plain_option = click.option(
    "--plain", is_flag=True, help="Plain lines, for screen readers."
)
seed_option = click.option(
    "--seed", type=Integer(), help="Deal the same cards every time, and save nothing."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
plays_option = click.option(
    "--plays",
    type=IntegerRange(1, MAX_HAND_COUNT),
    help="Hands played at once, as on Triple Play.",
)


def print_json(value: object) -> None:
    """Print ``value`` as JSON on standard output."""
    click.echo(json.dumps(value, allow_nan=False))


def print_report(report: Report) -> None:
    """Print ``report`` on standard output."""
    from ..terminal import printing

    printing.print_report(report)


def check_output_path(path: Path | None, force: bool) -> None:
    """Raise InputError unless ``path`` may be written; call it before any slow work.

    An existing file needs ``force``, or the user's confirmation at a terminal.
    """
    if path is None:
        return
    from ..storage.atomic_write import check_export_path

    check_export_path(path)
    with _translate_write_errors(path):
        if not path.parent.is_dir():
            raise InputError(
                f"cannot write {quote_input(path)}: there is no such directory"
            )
        file_exists = path.exists()
    if file_exists and not force and not _confirm_overwrite(path):
        raise InputError(f"{quote_input(path)} exists; use --force to replace it")


@contextmanager
def report_file_write(path: Path) -> Iterator[None]:
    """Report that the block wrote ``path``, or convert its OSError to InputError."""
    with _translate_write_errors(path):
        yield
    click.echo(f"Wrote {sanitize_text(str(path))}", err=True)


def _confirm_overwrite(path: Path) -> bool:
    is_interactive = bool(sys.stdin and sys.stdin.isatty())
    return is_interactive and click.confirm(f"Replace {quote_input(path)}?", err=True)


@contextmanager
def _translate_write_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"cannot write {quote_input(path)}: {error.strerror}"
        ) from None
