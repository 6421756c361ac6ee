"""Migrating a database file to the current format without risk to its data."""
from __future__ import annotations

import filecmp
import logging
import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Callable

from ..rules.text import sanitize_text
from .connections import open_connection, read_pragma
from .errors import BusyError, is_busy_error
from .location import get_side_file
from .locks import acquire_schema_lock, is_any_slot_locked
from .schema import FORMAT_VERSION, upgrade_schema

#: Long enough for another starting instance to finish reading the format version.
_EXCLUSIVE_LOCK_TIMEOUT_SECONDS = 1.0
_IN_USE_CAUSE = (
    "cannot be upgraded while an older videopoker or another program has it open; "
    "close that and start again"
)


def migrate_file(
    database_path: Path,
    read_format_version: Callable[[], int],
    check_integrity: Callable[[], None],
) -> Path | None:
    """Upgrade ``database_path`` and return its backup, unless another instance has.

    ``check_integrity`` must raise if the file is damaged. An older program could no
    longer save after the upgrade, so BusyError is raised while one is running.
    """
    with acquire_schema_lock(database_path):
        format_version = read_format_version()
        if format_version == FORMAT_VERSION:
            return None
        _require_free_slots(database_path)
        # With no handler configured, logging prints a warning on standard error.
        logging.getLogger(__name__).warning(
            "Checking %s, then backing it up and upgrading it to format version %d...",
            sanitize_text(str(database_path)),
            FORMAT_VERSION,
        )
        check_integrity()
        with closing(
            open_connection(database_path, "mode=rw", _EXCLUSIVE_LOCK_TIMEOUT_SECONDS)
        ) as connection:
            _lock_exclusively(connection, database_path)
            _require_free_slots(database_path)  # One may have started meanwhile.
            backup_path = _write_backup(connection, database_path)
            upgrade_schema(connection, format_version)
    return backup_path


def _require_free_slots(database_path: Path) -> None:
    if is_any_slot_locked(database_path):
        raise BusyError(database_path, _IN_USE_CAUSE)


def _lock_exclusively(connection: sqlite3.Connection, database_path: Path) -> None:
    """Exclude all other connections, even idle WAL ones, until ``connection`` closes.

    The lock outlasts transactions, so nothing can change after the backup.
    """
    try:
        connection.executescript(
            "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;"
        )
    except sqlite3.OperationalError as error:
        if is_busy_error(error):
            raise BusyError(database_path, _IN_USE_CAUSE) from None
        raise


def _write_backup(connection: sqlite3.Connection, database_path: Path) -> Path:
    """Copy the database and its WAL to a new file beside it, and return that path."""
    format_version = read_pragma(connection, "user_version")
    # The name is fixed, so that a retry removes what a killed attempt left.
    temporary_path = get_side_file(database_path, ".partial.bak")
    temporary_path.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(temporary_path)) as backup:
            backup.execute("PRAGMA journal_mode = OFF")
            backup.execute("PRAGMA fullfsync = ON")
            connection.backup(backup)
        shutil.copymode(database_path, temporary_path)
        serials = ("" if number == 1 else f".{number}" for number in count(1))
        while True:
            suffix = f".v{format_version}{next(serials)}.bak"
            path = get_side_file(database_path, suffix)
            # An earlier backup is replaced only by an identical one.
            if not path.exists() or filecmp.cmp(temporary_path, path, shallow=False):
                return temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)
