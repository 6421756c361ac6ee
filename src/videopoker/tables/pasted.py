"""A pay table as people paste or save it, with one row for each pay line."""
from __future__ import annotations

from collections import Counter
from typing import Iterator, Sequence

from ..amounts import Coin
from ..rules import (
    BETS,
    MAX_BET,
    DeckSpec,
    HandCondition,
    HandKind,
    PayLine,
    PayTable,
    TableError,
)
from .catalog import GameFamily, find_game_family, get_game_families, reprice_pay_line
from .missing_rows import (
    NATURAL_ROYAL,
    require_end_rows,
    require_every_hand,
    require_natural_royal,
)
from .pasted_features import (
    add_pasted_feature,
    find_pasted_feature,
    reject_feature_data,
)
from .row_cells import PastedRow
from .row_conditions import (
    infer_deck_spec,
    normalize_conditions,
    normalize_game_conditions,
    resolve_conditions,
)
from .row_pays import RowPays, parse_row_pays
from .rows import raise_row_errors, split_rows

#: The royal flush of nearly every machine, for a table of no built-in game.
_USUAL_ROYAL_PAYS = (250, 500, 750, 1000, 4000)
#: A pay per credit of this many times the usual one may be a meter for 5 credits.
_METER_FACTOR = 4
#: Rows without a stated deck take a game's only if its pays are within this factor.
_SIMILARITY_FACTOR = 2


def parse_pasted_rows(text: str, coin: Coin, default_name: str) -> PayTable:
    """Return the pay table in ``text``: a built-in game's, or else ``default_name``."""
    reject_feature_data(text)
    rows, title = split_rows(text)
    conditions = resolve_conditions(rows)
    row_pays = parse_row_pays(rows, coin)
    feature_family = find_pasted_feature(text, title, rows)
    ordered_line = None
    if feature_family and (usual_line := feature_family.ordered_pay_line):
        index = conditions.index(usual_line.condition)
        del conditions[index]
        [ordered_line] = _build_pay_lines(
            [usual_line], [rows.pop(index)], [row_pays.pop(index)]
        )
    base, family = _build_base_game(rows, conditions, row_pays, title, default_name)
    if not feature_family:
        return base
    return add_pasted_feature(base, family, feature_family, ordered_line)


def _build_base_game(
    rows: Sequence[PastedRow],
    conditions: Sequence[HandCondition],
    row_pays: Sequence[RowPays],
    title: str,
    default_name: str,
) -> tuple[PayTable, GameFamily | None]:
    """Return the pay table of ``rows``, and its game if that is built in."""
    require_natural_royal(rows, conditions)
    usual_lines = _create_usual_pay_lines(conditions)
    pay_lines = tuple(map(_build_pay_line, usual_lines, row_pays))
    deck_spec = infer_deck_spec([row.name for row in rows], title)
    deck_spec = deck_spec or _find_built_in_deck_spec(pay_lines)
    require_end_rows(pay_lines, deck_spec)
    for usual_pay_table, row_indices in _match_games(conditions, deck_spec):
        pay_table = usual_pay_table.replace_lines(
            [
                PayLine(usual.condition, pay_lines[index].pays)
                for usual, index in zip(usual_pay_table.lines, row_indices)
            ]
        )
        family = find_game_family(pay_table)
        if family and family.base_pay_table is usual_pay_table:
            pay_lines = _build_pay_lines(
                usual_pay_table.lines,
                [rows[index] for index in row_indices],
                [row_pays[index] for index in row_indices],
            )
            max_bet_pays = enumerate(line.get_pay(MAX_BET) for line in pay_lines)
            pay_table = family.reprice_pay_table(usual_pay_table, max_bet_pays)
            return pay_table.replace_lines(pay_lines), family
    require_every_hand(conditions, deck_spec)
    pay_lines = _build_pay_lines(usual_lines, rows, row_pays)
    return PayTable(default_name, pay_lines, deck_spec), None


def _match_games(
    conditions: Sequence[HandCondition], deck_spec: DeckSpec
) -> Iterator[tuple[PayTable, list[int]]]:
    """Yield each game with ``conditions``, and their index for each of its lines."""
    keys = normalize_conditions(conditions, deck_spec)
    for family in get_game_families():
        if family.base_pay_table.deck_spec == deck_spec:
            game_keys = normalize_game_conditions(family)
            if len(game_keys) == len(keys) and Counter(game_keys) == Counter(keys):
                yield family.base_pay_table, list(map(keys.index, game_keys))


def _find_built_in_deck_spec(pay_lines: Sequence[PayLine]) -> DeckSpec:
    """Return the wild cards of the games that ``pay_lines`` resemble, if they agree."""
    conditions = [pay_line.condition for pay_line in pay_lines]
    deck_specs = {family.base_pay_table.deck_spec for family in get_game_families()}
    matches = {
        deck_spec
        for deck_spec in deck_specs
        for pay_table, indices in _match_games(conditions, deck_spec)
        if all(map(_is_similar_pay, pay_table.lines, (pay_lines[i] for i in indices)))
    }
    if len(matches) != 1:
        raise TableError(
            "the rows do not determine which cards are wild; add a title row that "
            "names them: 'Joker', 'Double Joker' or 'Deuces'"
        )
    return matches.pop()


def _is_similar_pay(usual_line: PayLine, pay_line: PayLine) -> bool:
    """Compare the pays of a common hand; a rare one may have a meter."""
    condition = usual_line.condition
    if condition.hand_kind in (HandKind.ROYAL_FLUSH, HandKind.FIVE_OF_A_KIND):
        return True
    low, high = sorted(line.get_pay(MAX_BET) for line in (usual_line, pay_line))
    return high < low * _SIMILARITY_FACTOR


def _create_usual_pay_lines(conditions: Sequence[HandCondition]) -> list[PayLine]:
    """Return pay lines for an unknown game: the usual jackpot, and no other pays."""
    any_royal = HandCondition(HandKind.ROYAL_FLUSH)
    jackpot = NATURAL_ROYAL if NATURAL_ROYAL in conditions else any_royal
    return [
        PayLine(
            condition, _USUAL_ROYAL_PAYS if condition == jackpot else (0,) * MAX_BET
        )
        for condition in conditions
    ]


def _build_pay_lines(
    usual_lines: Sequence[PayLine],
    rows: Sequence[PastedRow],
    row_pays: Sequence[RowPays],
) -> tuple[PayLine, ...]:
    raise_row_errors(
        [
            row.format_error(
                f"the other rows are per credit, and this may be for {MAX_BET}; "
                f"give every pay for {MAX_BET} credits, or at all {MAX_BET} bets"
            )
            for usual_line, row, pays in zip(usual_lines, rows, row_pays)
            if _is_ambiguous_pay(usual_line, pays)
        ]
    )
    return tuple(map(_build_pay_line, usual_lines, row_pays))


def _is_ambiguous_pay(usual_line: PayLine, row_pays: RowPays) -> bool:
    """Return whether a pay in a column per credit may be a meter for 5 credits."""
    pay = row_pays.pays_by_bet.get(1, 0)
    usual_pay = usual_line.get_pay(MAX_BET)
    is_scaled = _compute_max_bet_pay(usual_line, row_pays) == pay * MAX_BET
    return (
        list(row_pays.pays_by_bet) == [1]
        and is_scaled
        and 0 < usual_pay * _METER_FACTOR <= pay * MAX_BET
    )


def _compute_max_bet_pay(usual_line: PayLine, row_pays: RowPays) -> int:
    pays_by_bet = row_pays.pays_by_bet
    pay = pays_by_bet[max(pays_by_bet)]
    if MAX_BET in pays_by_bet or row_pays.is_money:
        return pay
    # Columns per credit show the usual jackpot as 1 credit wins it, or as 5 do.
    if usual_line.condition.hand_kind is HandKind.ROYAL_FLUSH:
        if pay == usual_line.get_pay(1):
            return usual_line.get_pay(MAX_BET)
        if pay == usual_line.get_pay(MAX_BET) == _USUAL_ROYAL_PAYS[-1]:
            return pay
    return pay * MAX_BET


def _build_pay_line(usual_line: PayLine, row_pays: RowPays) -> PayLine:
    """Return ``usual_line`` with ``row_pays``, and inferred pays at the other bets."""
    pays_by_bet = row_pays.pays_by_bet
    pays = reprice_pay_line(usual_line, _compute_max_bet_pay(usual_line, row_pays)).pays
    if len(pays_by_bet) > 1:
        pays = tuple(pays_by_bet.get(bet, pays_by_bet[1] * bet) for bet in BETS)
    return PayLine(usual_line.condition, pays, usual_line.name)
