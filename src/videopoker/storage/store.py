"""Saving during play. No failure here ever stops the game."""
from __future__ import annotations

import json
import sqlite3
import time
from contextlib import suppress
from enum import Enum
from pathlib import Path
from typing import Any, Callable

from ..rules.text import format_count
from .database import Database, Decoded
from .errors import StorageError, TransientError
from .records import (
    RoundRecord,
    find_expectation,
    insert_record,
    write_expectation,
    write_game,
)
from .writer import Change, Writer

#: The key, in a saved game, of the time it was last played (nanoseconds since 1970).
_PLAYED_AT_KEY = "played_at"
_VALUE_CACHE_SECONDS = 1.0
_SELECT_GAMES = "SELECT slot, state FROM saved_games"


class DisabledReason(Enum):
    """Why a store is disabled. The value tells the player how to save."""

    PIPED_INPUT = "the input is not a terminal. To resume and save, add --keep"
    SEEDED = "--seed is given. To save, omit it (and add --keep if input is piped)"


class Store:
    """One instance's access to its saved game, the stored values and the history.

    A change is committed before its method returns, or else queued and retried. With
    a ``disabled_reason``, ``database_path`` is neither read nor written.
    """

    def __init__(
        self, database_path: Path, disabled_reason: DisabledReason | None = None
    ) -> None:
        self.database_path = database_path
        self.disabled_reason = disabled_reason
        #: Whether another instance has the game that this one would have resumed.
        self.is_secondary_instance = False
        #: The copy of the file in its older format, if this instance has migrated it.
        self.backup_path: Path | None = None
        self._database: Database | None = None
        self._writer: Writer | None = None
        self._error: StorageError | None = None
        self._slot = 0
        self._played_at = 0
        self._cached_values: dict[str, str] = {}
        self._cache_expiry_time = 0.0
        #: For each change submitted, in order: 1 if it starts a round, else 0.
        self._round_flags = bytearray()
        if not disabled_reason:
            try:
                self._open_database()
            except StorageError as error:
                self._stop_saving(error)

    @property
    def problem(self) -> str:
        """Why saving is failing at this moment, or "" if it works or is disabled."""
        error = self._get_error()
        return f"Not saving: {error}." if error else ""

    @property
    def disabled_notice(self) -> str:
        """Why the store is disabled and how to save, or "" if it is enabled."""
        reason = self.disabled_reason
        return f"Not saving: {reason.value}." if reason else ""

    def describe_unsaved_changes(self) -> str:
        """Return what a failure has left unsaved, or "". It is final after closing."""
        error = self._get_error()
        saved_count = self._writer.saved_count if self._writer else 0
        unsaved_flags = self._round_flags[saved_count:]
        if not (error and unsaved_flags):
            return ""
        round_count = sum(unsaved_flags)
        rounds = f"{format_count(round_count, 'round')} and " if round_count else ""
        changes = "the latest changes to credits, settings or drill progress"
        return f"Could not save {rounds}{changes}: {error}."

    def load_game(self, decode: Callable[[Any], Decoded]) -> Decoded | None:
        """Return ``decode`` of this instance's saved game, or None if it has none."""
        if self._database:
            try:
                with self._database.begin_read() as connection:
                    state = dict(connection.execute(_SELECT_GAMES)).get(self._slot)
                    return None if state is None else decode(json.loads(state))
            except StorageError as error:
                self._stop_saving(error)
        return None

    def load_value(self, key: str, decode: Callable[[Any], Decoded]) -> Decoded | None:
        """Return ``decode`` of the value saved as ``key``, or None if there is none."""
        if self._database:
            try:
                self._refresh_cache(self._database)
                if key in self._cached_values:
                    return self._database.decode_json(self._cached_values[key], decode)
            except StorageError as error:
                self._stop_saving(error)
        return None

    def save_value(self, key: str, value: object) -> None:
        """Save the JSON data ``value`` as ``key``."""
        text = json.dumps(value)
        self._cached_values[key] = text
        sql = "REPLACE INTO stored_values VALUES (?, ?)"
        self._submit_change(lambda connection: connection.execute(sql, (key, text)))

    def save_game(
        self, saved_game: dict[str, Any], record: RoundRecord | None = None
    ) -> None:
        """Save ``saved_game``, and the ``record`` that it just paid, atomically."""
        if self.disabled_reason:
            return
        # Later than every game seen, even if the clock has been set back.
        self._played_at = max(time.time_ns(), self._played_at + 1)
        state = json.dumps(saved_game | {_PLAYED_AT_KEY: self._played_at})
        round_time = int(time.time())
        starts_round = record is not None and not record.settled_round.stage_index
        # Found before the transaction, so that solving never holds the write lock.
        expectation = find_expectation(record.settled_round) if record else None

        def write_change(connection: sqlite3.Connection) -> None:
            write_game(connection, self._slot, state)
            if record:
                insert_record(connection, self._slot, round_time, record)
                if expectation:
                    write_expectation(connection, record.settled_round, expectation)

        self._submit_change(write_change, starts_round)

    def close(self) -> None:
        """Make a last attempt to save, and release the slot. Any thread can call it."""
        if self._writer:
            self._writer.close()
        elif self._database:
            self._database.close()
        self._database = None

    def _open_database(self) -> None:
        database = Database(self.database_path)
        self._database = database
        self.backup_path = database.migrate_format()
        database.check_integrity_if_small()
        with database.begin_read() as connection:
            self._fill_cache(connection)
            play_times = {
                slot: int(dict(json.loads(state)).get(_PLAYED_AT_KEY, 0))
                for slot, state in connection.execute(_SELECT_GAMES)
            }
        slots = sorted(play_times, key=lambda slot: (-play_times[slot], slot)) or [1]
        self._slot = database.acquire_instance_slot(slots)
        self.is_secondary_instance = self._slot != slots[0]
        self._played_at = max(play_times.values(), default=0)
        self._writer = Writer(database)

    def _fill_cache(self, connection: sqlite3.Connection) -> None:
        rows = connection.execute("SELECT key, value FROM stored_values")
        self._cached_values = dict(rows)
        self._cache_expiry_time = time.monotonic() + _VALUE_CACHE_SECONDS

    def _refresh_cache(self, database: Database) -> None:
        """Read other instances' values, unless that blocks or hides a queued one."""
        is_flushed = self._writer and self._writer.saved_count == len(self._round_flags)
        if is_flushed and time.monotonic() > self._cache_expiry_time:
            with suppress(TransientError), database.begin_read(timeout=0) as connection:
                self._fill_cache(connection)

    def _submit_change(self, change: Change, starts_round: bool = False) -> None:
        self._round_flags.append(starts_round)
        if self._writer and self._database:
            self._writer.submit_change(change)

    def _get_error(self) -> StorageError | None:
        return self._error or (self._writer.error if self._writer else None)

    def _stop_saving(self, error: StorageError) -> None:
        self._error = error
        self.close()
