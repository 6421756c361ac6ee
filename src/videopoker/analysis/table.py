"""The return, variance and pay line probabilities of a pay table."""
from __future__ import annotations

from fractions import Fraction
from math import ceil

from ..rules import MAX_BET, PayTable, Wager
from ..rules.pay_table import MAX_PAY
from ..tables import DEFAULT_PAY_TABLE_NAME, TableLike, load_table
from .features.independent import IndependentSolution
from .results import Analysis
from .solver import Solver


def analyze(
    table: TableLike = DEFAULT_PAY_TABLE_NAME,
    bet: int = MAX_BET,
    *,
    plays: int | None = None,
) -> Analysis:
    """Return the analysis of ``table`` under perfect play at ``bet``.

    ``plays`` is the number of hands in a round, by default the table's first offer.

    >>> analyze("9/6 jacks").exact
    Fraction(1653526326983, 1661102543100)
    """
    pay_table = load_table(table)
    wager = pay_table.create_wager(bet, plays)
    if pay_table.is_plain:
        # This takes milliseconds, so it must not evict a cached feature game.
        return IndependentSolution(pay_table, wager).analysis
    from .features.solve import solve_game

    return solve_game(pay_table, wager).analysis


def perfect_return(
    table: TableLike = DEFAULT_PAY_TABLE_NAME,
    bet: int = MAX_BET,
    *,
    plays: int | None = None,
) -> Fraction | float:
    """Return the ``return_value`` of :func:`analyze`, in less time for a plain game."""
    pay_table = load_table(table)
    wager = pay_table.create_wager(bet, plays)
    if not pay_table.is_plain:
        return analyze(pay_table, bet, plays=plays).return_value
    solver = Solver(pay_table, wager.bet)
    return solver.compute_mean_return(solver.best_values)


def break_even_royal(
    table: TableLike = DEFAULT_PAY_TABLE_NAME,
    bet: int = MAX_BET,
    *,
    plays: int | None = None,
) -> int | None:
    """Return the least royal flush pay, in credits, at which ``table`` returns 100%.

    The result is 0 if any pay suffices at ``bet``. It is None if there is no royal
    flush pay line, or if no valid pay for it suffices. The pay is before multipliers,
    and that of an ordered royal stays as it is.
    """
    pay_table = load_table(table)
    wager = pay_table.create_wager(bet, plays)
    return find_break_even_royal(pay_table, wager, Fraction(1))


def find_break_even_royal(
    pay_table: PayTable, wager: Wager, target_return: Fraction
) -> int | None:
    """Return :func:`break_even_royal` for ``target_return`` in place of 100%."""
    royal_index = pay_table.royal_index
    if royal_index is None:
        return None
    bet = wager.bet
    hand_count = None if pay_table.is_plain else wager.hand_count
    max_pay = MAX_PAY * bet
    # Newton's method, between a pay that is too low and one that suffices.
    low_pay, high_pay = -1, max_pay + 1
    pay = pay_table.lines[royal_index].get_pay(bet)
    while high_pay - low_pay > 1:
        edited_pay_table = pay_table.with_pay(royal_index, pay, bet)
        analysis = analyze(edited_pay_table, bet, plays=hand_count)
        surplus = analysis.return_value - target_return
        low_pay, high_pay = (pay, high_pay) if surplus < 0 else (low_pay, pay)
        odds = analysis.lines[royal_index]
        if slope := odds.exact * odds.weight / bet:
            pay = max(0, min(ceil(pay - surplus / slope), high_pay - 1))
        else:
            pay = high_pay - 1 if surplus < 0 else 0
        if pay <= low_pay:
            # The return is not convex where the pay affects a multiplier or a level.
            pay = (low_pay + high_pay) // 2
    return high_pay if high_pay <= max_pay else None
