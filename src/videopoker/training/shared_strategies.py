"""The latest strategies, which lessons, drills and the strategy card tool share."""
from __future__ import annotations

from functools import lru_cache

from ..rules import PayTable, Wager
from ..rules.features.ultimate_x import UltimateX
from ..strategy.evaluation import Strategy, load_strategy
from ..strategy.source import StrategySource


def get_shared_strategy(
    source: StrategySource, pay_table: PayTable, bet: int, hand_count: int | None = None
) -> Strategy:
    """Return :func:`load_strategy`, cached. Only Ultimate X uses ``hand_count``."""
    if not isinstance(pay_table.feature, UltimateX):
        hand_count = None
    return _load_strategy(source, pay_table, pay_table.create_wager(bet, hand_count))


@lru_cache(maxsize=3)
def _load_strategy(
    source: StrategySource, pay_table: PayTable, wager: Wager
) -> Strategy:
    return load_strategy(source, pay_table, wager.bet, wager.hand_count)
