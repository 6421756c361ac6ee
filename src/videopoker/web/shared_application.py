"""One application, shared by every open page."""
from __future__ import annotations

import threading
from typing import NamedTuple

from ..play import commands, events
from ..play.application import Application
from ..play.commands import Command
from ..play.menus import MenuItem
from ..play.view_state import ViewState
from .downloads import Downloads


class Snapshot(NamedTuple):
    """The state at ``revision``, and the events that are new to one page."""

    revision: int
    view_state: ViewState
    events: tuple[events.Event, ...] = ()
    #: Whether the command was ignored, because it answered an earlier revision.
    is_stale: bool = False


class SharedApplication:
    """Serializes commands, and applies each only to the state that its sender saw.

    That makes a repeated request harmless. Exports go to ``downloads``.
    """

    def __init__(self, application: Application, downloads: Downloads) -> None:
        self._application = application
        self._downloads = downloads
        self._lock = threading.Lock()
        self._revision = 0
        self._has_started = False
        #: The page that sent the last command, and so receives background results.
        self._active_page_id = ""
        self._pending_events: list[events.Event] = []

    def get_snapshot(self) -> Snapshot:
        """Return the current state, with no events."""
        with self._lock:
            return Snapshot(self._revision, self._application.view_state)

    def build_menu(self, title: str) -> tuple[MenuItem, ...]:
        """Return the current items of the menu ``title``."""
        with self._lock:
            return self._application.build_menu(title)

    def dispatch_command(
        self, command: Command, page_id: str, revision: int
    ) -> Snapshot:
        """Apply ``command`` if ``revision`` is current. ``Poll`` always applies."""
        with self._lock:
            if not self._has_started:
                # A page polls once it has loaded, so this never delays the first one.
                self._has_started = True
                self._active_page_id = page_id
                self._application.start_background_work()
            is_poll = isinstance(command, commands.Poll)
            is_stale = not is_poll and revision != self._revision
            if not (is_poll or is_stale):
                self._revision += 1
                self._active_page_id = page_id
            self._apply_command(commands.Poll() if is_stale else command)
            new_events: tuple[events.Event, ...] = ()
            if page_id == self._active_page_id:
                new_events = tuple(self._pending_events)
                self._pending_events.clear()
            view_state = self._application.view_state
            return Snapshot(self._revision, view_state, new_events, is_stale)

    def _apply_command(self, command: Command) -> None:
        for event in self._application.dispatch(command).events:
            if isinstance(event, events.FileRequested) and event.is_output:
                path = self._downloads.create_path(event)
                self._apply_command(commands.ProvideFile(str(path)))
            else:
                self._pending_events.append(event)
