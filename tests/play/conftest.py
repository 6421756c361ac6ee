import json
import time

import pytest

from videopoker.play.application import Application
from videopoker.play.commands import (
    Action,
    EditField,
    Invoke,
    OpenTool,
    Poll,
    PressKey,
    PressToolButton,
    SetHold,
)
from videopoker.play.profile import ViewProfile
from videopoker.play.session import Session
from videopoker.storage.history import read_history
from videopoker.storage.location import get_database_path
from videopoker.storage.store import Store

from .generated_strategies import cache_strategies  # noqa: F401

LOCAL_PROFILE = ViewProfile(is_graphical=True, has_file_access=True, is_blocking=True)
#: A high pair that should be broken for four to a royal, at positions 0 to 3.
BREAKABLE_PAIR = "Kh Qh Jh Th Ks"


class FakeView:
    """A view that draws nothing. It checks that every state is plain data."""

    def __init__(self, session, profile=LOCAL_PROFILE, drill=None):
        self.session = session
        self.game = session.game
        self.application = Application(session, profile, drill)

    @property
    def state(self):
        return self.application.view_state

    @property
    def machine(self):
        return self.state.machine

    def send(self, command):
        view_state, events = self.application.dispatch(command)
        json.dumps(view_state)
        return list(events)

    def poll_until(self, condition):
        """Return the events of polling until ``condition()`` holds."""
        events = []
        while not condition():
            assert self.state.is_busy
            # Without a pause, this thread would starve the one that it waits for.
            time.sleep(0.005)
            events += self.send(Poll())
        return events

    def wait_until_idle(self):
        return self.poll_until(lambda: not self.state.is_busy)

    def invoke(self, action):
        return self.send(Invoke(action))

    def press_keys(self, keys):
        return [event for key in keys.split() for event in self.send(PressKey(key))]

    def deal_cards(self, cards):
        self.game.deck.stack(cards)
        return self.invoke(Action.DEAL)

    def play_round(self, cards, held_positions=()):
        self.deal_cards(cards)
        self.send(SetHold(tuple(held_positions)))
        return self.invoke(Action.DRAW)

    def open_tool(self, tool_kind, **field_texts):
        self.send(OpenTool(tool_kind))
        for key, text in field_texts.items():
            self.send(EditField(tool_kind, key, text))
        return self.state.get_tool(tool_kind)

    def press_button(self, label):
        return self.send(PressToolButton(self.state.tools[-1].tool_kind, label))

    def get_field(self, key):
        tool = self.state.tools[-1]
        fields = [*sum(tool.field_rows, ()), *tool.field_grid]
        return next(field for field in fields if field.key == key)

    def get_report_text(self):
        return json.dumps(self.state.tools[-1].report, ensure_ascii=False)


@pytest.fixture
def start_view():
    """Return a function that closes the previous session, and starts another."""
    sessions = []

    def start_view(profile=LOCAL_PROFILE, **options):
        if sessions:
            sessions[-1].close()
        sessions.append(Session(Store(get_database_path()), **options))
        return FakeView(sessions[-1], profile)

    yield start_view
    sessions[-1].close()


@pytest.fixture
def view(start_view):
    return start_view()


def load_history():
    return read_history(get_database_path())


def load_grade_counts():
    return [
        (period.graded_count, period.mistake_count) for period in load_history().periods
    ]
