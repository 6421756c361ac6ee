"""A fixture that generates each strategy card once, however many tests need it."""
from functools import lru_cache

import pytest

from videopoker.strategy import evaluation
from videopoker.training import shared_strategies

_load_cached_strategy = lru_cache(maxsize=12)(evaluation.load_strategy)


def load_strategy(source, pay_table, bet, hand_count=None):
    wager = pay_table.create_wager(bet, hand_count)
    return _load_cached_strategy(source, pay_table, wager.bet, wager.hand_count)


@pytest.fixture(autouse=True)
def cache_strategies(monkeypatch):
    for module in (evaluation, shared_strategies):
        monkeypatch.setattr(module, "load_strategy", load_strategy)
