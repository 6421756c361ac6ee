"""What perfect play expects of a setup, which the history is compared with."""
from __future__ import annotations

from functools import lru_cache

from ..analysis.features.solve import evaluate_without_draw
from ..analysis.results import Analysis
from ..analysis.table import analyze
from ..rules import PayTable, Setup, Wager
from .records import Expectation


def compute_expectation(setup: Setup, bet: int) -> Expectation:
    """Return the expectation of ``setup`` at ``bet``, which needs it solved."""
    pay_table = setup.pay_table
    # The number of hands changes neither figure in a plain game.
    wager = pay_table.create_wager(bet, 1 if pay_table.is_plain else setup.hand_count)
    analysis = _analyze_game(pay_table, wager, setup.rules.allows_draw)
    probabilities = [odds.probability for odds in analysis.lines]
    return Expectation(analysis.expected_return, probabilities)


@lru_cache(maxsize=256)
def _analyze_game(pay_table: PayTable, wager: Wager, allows_draw: bool) -> Analysis:
    if allows_draw:
        return analyze(pay_table, wager.bet, plays=wager.hand_count)
    return evaluate_without_draw(pay_table, wager).analysis
