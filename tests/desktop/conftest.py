import tkinter as tk

import pytest

from videopoker.play import coaching
from videopoker.play.session import Session
from videopoker.play.strategy_cache import StrategyCache
from videopoker.storage.location import get_database_path
from videopoker.storage.store import Store

from .driver import WindowDriver

#: Tcl aborts if another thread frees an interpreter, as garbage collection could.
_CLOSED_DRIVERS = []
#: Otherwise every window's coach would generate the same strategy again.
_STRATEGY_CACHE = StrategyCache()


@pytest.fixture
def open_window(monkeypatch):
    """Return a function that opens a window, given the arguments of ``Session``."""
    monkeypatch.setattr(coaching, "StrategyCache", lambda: _STRATEGY_CACHE)
    drivers = []

    def create_driver(seed=1, **session_options):
        session = Session(Store(get_database_path()), seed=seed, **session_options)
        drivers.append(WindowDriver(tk.Tk(), session))
        return drivers[-1]

    yield create_driver
    _CLOSED_DRIVERS.extend(drivers)
    for driver in drivers:
        driver.close_window()
        assert not driver.errors


@pytest.fixture
def driver(open_window):
    return open_window()
