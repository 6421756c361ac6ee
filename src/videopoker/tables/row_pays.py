"""The pays in pasted rows: which columns hold them, and for which bets."""
from __future__ import annotations

import re
from typing import NamedTuple, Sequence

from ..amounts import Coin, parse_amount
from ..rules import BETS, MAX_BET, InputError, TableError
from ..rules.text import quote_input
from .row_cells import ODDS_SUFFIX, PastedRow
from .rows import raise_row_errors

#: The bets of the columns that machines and web pages show, in either direction.
_COLUMN_BETS = [
    bets[::step] for bets in (tuple(BETS), (1, MAX_BET)) for step in (1, -1)
]
#: A percentage, odds such as 1/649, or a fractional number that is not money.
_STATISTIC = re.compile(r".*(%|/.*|e-\d+)|0?[.,]\d+|[\d,]+\.(?!0+$|\d{3}$)\d+", re.I)


class RowPays(NamedTuple):
    """A row's pay at each bet that is shown. A meter ``is_money`` among credits."""

    pays_by_bet: dict[int, int]
    is_money: bool


def parse_row_pays(rows: Sequence[PastedRow], coin: Coin) -> list[RowPays]:
    """Return the pays of each of ``rows`` in credits, with money at ``coin``."""
    column_indices = _find_pay_columns(rows)
    matrix: list[list[int]] = []
    money_flags: list[bool] = []
    errors = []
    for row in rows:
        try:
            cells = [_parse_pay(row.cells[index], coin) for index in column_indices]
        except InputError as error:
            errors.append(row.format_error(str(error)))
        else:
            matrix.append([pay for pay, _ in cells])
            money_flags.append(any(is_money for _, is_money in cells))
    raise_row_errors(errors)
    _reject_net_odds(rows, matrix)
    bets = _infer_column_bets(matrix)
    row_pays = [
        RowPays(dict(sorted(zip(bets, pays))), is_money and not all(money_flags))
        for pays, is_money in zip(matrix, money_flags)
    ]
    raise_row_errors(
        [
            row.format_error("a higher bet cannot pay less")
            for row, (pays, _) in zip(rows, row_pays)
            if list(pays.values()) != sorted(pays.values())
        ]
    )
    return row_pays


def _reject_net_odds(
    rows: Sequence[PastedRow], matrix: Sequence[Sequence[int]]
) -> None:
    """Raise TableError if pays such as "8 to 1" may leave out the returned bet.

    Web pages write "9 to 1" for 9 credits in all, and "1 to 1" for the returned bet.
    """
    has_odds = any(re.search(ODDS_SUFFIX, row.text, re.I) for row in rows)
    if has_odds and [0] in matrix:
        raise TableError(
            "the pays are odds and one is 0, so they may leave out the returned bet; "
            "give the credits that each hand pays in all, as in 'Jacks or better 1'"
        )


def _find_pay_columns(rows: Sequence[PastedRow]) -> list[int]:
    """Return the column indices without probabilities, returns and combinations."""
    columns = list(zip(*(row.cells for row in rows)))
    indices = [
        index
        for index, cells in enumerate(columns)
        if not _is_statistic_column(cells) and not _is_count_column(cells)
    ]
    if not indices:
        raise TableError(
            "no column contains pays, which are whole credits or money with its sign"
        )
    return indices


def _is_statistic_column(cells: Sequence[str]) -> bool:
    return 2 * sum(bool(_STATISTIC.fullmatch(cell)) for cell in cells) > len(cells)


def _is_count_column(cells: Sequence[str]) -> bool:
    """Return whether most cells have over 5 digits, as counts of combinations do."""
    return 2 * sum(len(re.findall(r"\d", cell)) > 5 for cell in cells) > len(cells)


def _parse_pay(cell: str, coin: Coin) -> tuple[int, bool]:
    """Return the credits in ``cell``, and whether they are written as money."""
    amount = parse_amount(cell, "a pay")
    if amount.value.denominator > 1 and not amount.symbol:
        raise InputError(
            f"a pay in credits is a whole number, not {quote_input(cell)}; "
            "write money with its currency sign"
        )
    return coin.round_to_credits(amount, "a pay"), bool(amount.symbol)


def _infer_column_bets(matrix: Sequence[Sequence[int]]) -> Sequence[int]:
    """Return the bet of each column of ``matrix``, which has a row per pay line."""
    column_count = len(matrix[0])
    if column_count == 1:
        # The lowest pay line of a machine returns the bet.
        lowest_pay = min((pay for pay, in matrix if pay), default=0)
        if lowest_pay not in (1, MAX_BET):
            raise TableError(
                f"the lowest pay is {lowest_pay:,} credits, so a row is missing or the "
                f"column is for neither 1 credit nor {MAX_BET}; paste every row, or "
                f"give the pays at all {MAX_BET} bets"
            )
        return [lowest_pay]
    for bets in _COLUMN_BETS:
        proportional_count = sum(
            [pay * bets[0] for pay in pays] == [pays[0] * bet for bet in bets]
            for pays in matrix
        )
        if 2 * proportional_count > len(matrix):
            return bets
    raise TableError(
        f"the {column_count} columns of pays are not bets of 1 to {MAX_BET} credits; "
        "if they are variations of the game, keep only one"
    )
