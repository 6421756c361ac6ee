"""The ``hand`` command."""
from __future__ import annotations

from typing import Sequence

import click

from ..rules import PayTable
from .options import (
    Integer,
    create_bet_option,
    create_pay_table_option,
    json_option,
    plays_option,
    print_json,
    print_report,
)


@click.command("hand")
@click.argument("cards", nargs=-1, required=True)
@click.option("--gone", metavar="CARDS", multiple=True, help="Cards out of the deck.")
@create_pay_table_option()
@create_bet_option()
@plays_option
@click.option(
    "--multipliers",
    "multipliers_text",
    metavar="LIST",
    help="Ultimate X: each hand's multiplier now, as 12,4,1.  [default: all 1]",
)
@click.option(
    "--stage",
    "level_number",
    metavar="N",
    type=Integer(),
    help="Multi-Strike: the level.  [default: 1]",
)
@click.option(
    "--free-ride",
    "has_free_ride",
    is_flag=True,
    help="Multi-Strike: the deal shows a free ride.",
)
@json_option
def run_hand_command(
    cards: Sequence[str],
    gone: Sequence[str],
    table: PayTable,
    bet: int,
    plays: int | None,
    multipliers_text: str | None,
    level_number: int | None,
    has_free_ride: bool,
    as_json: bool,
) -> None:
    """Value all 32 holds of a deal, such as: hand As Qs Ts 7d 3s

    A hold's value is its average win for each credit bet, over every possible draw.
    """
    from ..analysis.hand import analyze_hand
    from ..reports.hand import build_hand_json, build_hand_report

    feature_state = None
    if multipliers_text is not None or level_number is not None or has_free_ride:
        from ..training.feature_states import FeatureInput, parse_multipliers

        multipliers = None
        if multipliers_text is not None:
            multipliers = parse_multipliers(multipliers_text)
        feature_input = FeatureInput(plays, multipliers, level_number, has_free_ride)
        wager, feature_state = feature_input.resolve_state(table, bet)
        plays = wager.hand_count
    analysis = analyze_hand(
        " ".join(cards),
        table,
        bet,
        " ".join(gone),
        plays=plays,
        feature_state=feature_state,
    )
    if as_json:
        print_json(build_hand_json(analysis))
    else:
        print_report(build_hand_report(analysis))
