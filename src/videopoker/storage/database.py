"""The database file: creation, validation, transactions and checkpoints."""
from __future__ import annotations

import json
import sqlite3
import threading
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Callable, Iterable, Iterator, TypeVar

from . import locks
from .atomic_write import stage_file
from .connections import open_connection, open_read_connection, read_pragma
from .errors import BusyError, CorruptionError, StorageError, translate_errors
from .location import (
    JOURNAL_SUFFIXES,
    get_side_file,
    has_side_data,
    is_network_path,
    resolve_path,
)
from .schema import APPLICATION_ID, FORMAT_VERSION, create_schema, upgrade_schema

Decoded = TypeVar("Decoded")

_BUSY_TIMEOUT_SECONDS = 3.0
_CHECKPOINT_BUSY_TIMEOUT_SECONDS = 1.0
_CHECKPOINT_DELAY_SECONDS = 1.0
#: The integrity check of a file with more pages would delay the start noticeably.
_MAX_BLOCKING_CHECK_PAGES = 500
_MIN_PAGE_BYTES = 512


class Database:
    """The database at ``path``, created if missing. Every failure is a StorageError.

    Any thread can read; one thread at a time can write or close. ``timeout`` is the
    default wait for another program's lock, in seconds.
    """

    def __init__(self, path: Path, timeout: float = _BUSY_TIMEOUT_SECONDS) -> None:
        self.path = path
        self._timeout = timeout
        self._write_connection: sqlite3.Connection | None = None
        self._slot_lock: sqlite3.Connection | None = None
        self._check_thread: threading.Thread | None = None
        self._checkpoint_thread: threading.Thread | None = None
        self._needs_checkpoint = threading.Event()
        self._is_closed = threading.Event()
        self._is_verified = False
        self._check_error: StorageError | None = None
        self._corruption_error: CorruptionError | None = None
        self._page_count = 0
        with self._translate_errors():
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                self._create_file()
            # SQLite takes an empty file for a new database, and deletes its WAL.
            self._validate_size(_MIN_PAGE_BYTES)
            self._format_version = self._wait_for_format_version()

    def migrate_format(self) -> Path | None:
        """Upgrade a file in an older format, which is required before any write.

        Return the path of its backup, or None if no upgrade was needed.
        """
        if self._format_version == FORMAT_VERSION:
            return None

        from .migration import migrate_file

        with self._translate_errors():
            backup_path = migrate_file(
                self.path, self._validate_header, self.check_integrity
            )
        self._format_version = FORMAT_VERSION
        return backup_path

    @contextmanager
    def begin_read(self, timeout: float | None = None) -> Iterator[sqlite3.Connection]:
        """Yield a connection to a consistent snapshot, in the current format.

        A file in an older format is left unchanged: a temporary copy is upgraded.
        """
        with self._open_snapshot(timeout) as connection:
            format_version = read_pragma(connection, "user_version")
            if format_version >= FORMAT_VERSION:
                yield connection
                return
            # For an empty path, SQLite uses a temporary file that it deletes itself.
            with closing(sqlite3.connect("")) as temporary_copy:
                connection.backup(temporary_copy)
                upgrade_schema(temporary_copy, format_version)
                yield temporary_copy

    @contextmanager
    def begin_write(self, timeout: float | None = None) -> Iterator[sqlite3.Connection]:
        """Yield a connection in a transaction, once the integrity check has passed."""
        self.check_integrity()
        with self._translate_errors(), self._connect_writer(timeout) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection
        self._needs_checkpoint.set()
        if self._checkpoint_thread is None:
            self._checkpoint_thread = start_thread(self._run_checkpoints)

    def decode_json(self, text: str, decode: Callable[[Any], Decoded]) -> Decoded:
        """Return ``decode`` of the stored JSON ``text``, or raise CorruptionError."""
        with self._translate_errors():
            return decode(json.loads(text))

    def start_integrity_check(self) -> threading.Thread:
        """Start the integrity check unless it has started, and return its thread."""
        if self._check_thread is None:
            self._check_thread = start_thread(self._run_integrity_check)
        return self._check_thread

    def check_integrity_if_small(self) -> None:
        """Start the integrity check, and wait for it only if the file is small."""
        self.start_integrity_check()
        if self._page_count <= _MAX_BLOCKING_CHECK_PAGES:
            self.check_integrity()

    def check_integrity(self, timeout: float | None = None) -> None:
        """Raise unless the check, which runs once, passes in ``timeout`` seconds."""
        check_thread = self.start_integrity_check()
        check_thread.join(timeout)
        if self._corruption_error:
            raise self._corruption_error
        if self._is_verified:
            return
        if check_thread.is_alive() or not self._check_error:
            raise BusyError(self.path, "is still being checked for damage")
        self._check_thread = None  # The check could not run; the next call repeats it.
        raise self._check_error

    def acquire_instance_slot(self, preferred_slots: Iterable[int]) -> int:
        """Lock and return a free slot, trying ``preferred_slots`` first."""
        with self._translate_errors():
            slot, lock = locks.acquire_instance_slot(self.path, preferred_slots)
        self._slot_lock = lock
        return slot

    def close(self) -> None:
        """Move the WAL into a verified file, and release the file and the slot."""
        if self._is_closed.is_set():
            return
        self._is_closed.set()
        self._needs_checkpoint.set()
        if self._checkpoint_thread:
            self._checkpoint_thread.join()
        if self._is_verified and not self._run_checkpoint("PASSIVE"):
            self._run_checkpoint("FULL")  # Waits for readers of an older snapshot.
        for connection in (self._write_connection, self._slot_lock):
            if connection:
                connection.close()

    @contextmanager
    def _open_snapshot(self, timeout: float | None) -> Iterator[sqlite3.Connection]:
        timeout = self._timeout if timeout is None else timeout
        with self._translate_errors():
            with closing(open_read_connection(self.path, timeout)) as connection:
                connection.execute("BEGIN")
                yield connection

    def _connect_writer(self, timeout: float | None) -> sqlite3.Connection:
        timeout = self._timeout if timeout is None else timeout
        if self._write_connection is None:
            connection = open_connection(self.path, "mode=rw", timeout)
            self._write_connection = connection
            # A lock can prevent the change of mode; the next start repeats it.
            with suppress(sqlite3.OperationalError):
                if self._set_journal_mode(connection) == "wal":
                    # This survives any kill, and a power cut leaves a valid file.
                    connection.execute("PRAGMA synchronous = NORMAL")
        self._write_connection.execute(f"PRAGMA busy_timeout = {int(timeout * 1000)}")
        return self._write_connection

    def _set_journal_mode(self, connection: sqlite3.Connection) -> str:
        """Request the mode that suits the file system, and return the mode in force."""
        # WAL needs shared memory, which two computers do not have.
        mode = "DELETE" if is_network_path(resolve_path(self.path)) else "WAL"
        [(actual_mode,)] = connection.execute(f"PRAGMA journal_mode = {mode}")
        return actual_mode

    def _run_checkpoints(self) -> None:
        """Keep the file complete without its WAL, since a kill runs no cleanup."""
        while self._needs_checkpoint.wait():
            if self._is_closed.wait(_CHECKPOINT_DELAY_SECONDS):
                return
            self._needs_checkpoint.clear()
            if not self._run_checkpoint("PASSIVE") or self._is_closed.is_set():
                self._needs_checkpoint.set()

    def _run_checkpoint(self, mode: str) -> bool:
        """Copy the WAL into the file. Return False if some of it remains to copy."""
        if self._corruption_error or not has_side_data(self.path, "-wal"):
            return True
        with suppress(sqlite3.Error), closing(
            open_connection(self.path, "mode=rw", _CHECKPOINT_BUSY_TIMEOUT_SECONDS)
        ) as connection:
            [(is_blocked, frame_count, copied_count)] = connection.execute(
                f"PRAGMA wal_checkpoint({mode})"
            )
            return not is_blocked and frame_count == copied_count
        return False

    def _create_file(self) -> None:
        """Create the file atomically, so that an empty one always means damage."""
        with locks.acquire_schema_lock(self.path):
            if self.path.exists():
                return
            # SQLite would apply the journal of a removed database to the new one.
            for suffix in JOURNAL_SUFFIXES:
                if has_side_data(self.path, suffix):
                    journal_path = get_side_file(self.path, suffix)
                    journal_path.rename(f"{journal_path}.{time.time_ns()}.bak")
            with stage_file(self.path) as temporary_path:
                with closing(sqlite3.connect(temporary_path)) as connection:
                    connection.execute("PRAGMA synchronous = OFF")
                    create_schema(connection)
                    self._set_journal_mode(connection)

    def _wait_for_format_version(self) -> int:
        """Return the format version, after any migration by another instance."""
        try:
            return self._validate_header()
        except BusyError:
            if not locks.is_schema_locked(self.path):
                raise
        with locks.acquire_schema_lock(self.path):
            return self._validate_header()

    def _validate_header(self) -> int:
        """Return the format version, or raise if this program cannot use the file."""
        with self._open_snapshot(None) as connection:
            format_version = read_pragma(connection, "user_version")
            if format_version > FORMAT_VERSION:
                raise StorageError(self.path, "is from a newer version of videopoker")
            application_id = read_pragma(connection, "application_id")
            if application_id != APPLICATION_ID or format_version < 1:
                raise CorruptionError(self.path, "it is not a videopoker file")
            self._validate_size(read_pragma(connection, "page_size"))
            self._page_count = read_pragma(connection, "page_count")
        return format_version

    def _validate_size(self, page_size: int) -> None:
        file_size = self.path.stat().st_size
        # A full disk can leave part of a page, which the journal then completes.
        has_partial_page = file_size % page_size and not has_side_data(
            self.path, *JOURNAL_SUFFIXES
        )
        if file_size < page_size or has_partial_page:
            detail = f"truncated or not a database: its size is {file_size:,} B"
            raise CorruptionError(self.path, detail)

    def _run_integrity_check(self) -> None:
        try:
            with self._open_snapshot(None) as connection:
                [(result,)] = connection.execute("PRAGMA quick_check(1)")
                if result != "ok":
                    raise CorruptionError(self.path, "it fails SQLite's check")
        except StorageError as error:
            self._check_error = error
        else:
            self._is_verified = True

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        """Translate errors, and record corruption, which forbids every later write."""
        try:
            with translate_errors(self.path):
                yield
        except CorruptionError as error:
            self._corruption_error = error
            raise


def is_database_present(database_path: Path) -> bool:
    """Return whether ``database_path`` exists; raise StorageError if it is unknown."""
    with translate_errors(database_path):
        return database_path.exists()


def start_thread(target: Callable[[], None]) -> threading.Thread:
    """Run ``target`` in a daemon thread, and return the thread."""
    thread = threading.Thread(target=target, daemon=True)
    thread.start()
    return thread
