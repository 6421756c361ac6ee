"""A damaged database is reported and never changed, with or without a WAL."""
from contextlib import closing

import pytest

from videopoker.storage import database
from videopoker.storage.errors import StorageError
from videopoker.storage.history import check_history, clear_history, read_history

from .helpers import (
    PAGE_BYTES,
    corrupt_sql_table,
    count_rounds,
    execute_sql,
    leave_in_wal,
    open_session,
    play_rounds,
    read_csv,
    save_rounds,
    truncate_file,
)

CORRUPTIONS = {
    "empty": lambda path: truncate_file(path, 0),
    "one byte": lambda path: truncate_file(path, 1),
    "header only": lambda path: truncate_file(path, 100),
    "whole pages": lambda path: truncate_file(path, 3 * PAGE_BYTES),
    "partial page": lambda path: truncate_file(path, -100),
    "header": lambda path: path.write_bytes(b"x" * 100 + path.read_bytes()[100:]),
    "one page": lambda path: corrupt_sql_table(path, "habits"),
}


def leave_wal(path):
    return leave_in_wal(path, "INSERT INTO stored_values VALUES ('in the WAL', '1')")


@pytest.fixture(params=[False, True], ids=["no WAL", "WAL"])
def data_paths(request, database_path):
    """Return the paths of a database with three rounds, and of its WAL if any."""
    save_rounds(3)
    return [database_path, *([leave_wal(database_path)] if request.param else [])]


@pytest.mark.parametrize("max_blocking_page_count", [0, 500])
@pytest.mark.parametrize("corruption", CORRUPTIONS)
def test_a_game_reports_damage_and_changes_no_byte(
    database_path, data_paths, monkeypatch, corruption, max_blocking_page_count
):
    monkeypatch.setattr(database, "_MAX_BLOCKING_CHECK_PAGES", max_blocking_page_count)
    CORRUPTIONS[corruption](database_path)
    expected_contents = [path.read_bytes() for path in data_paths]
    with closing(open_session()) as session:
        play_rounds(session, 2)
    assert f"{database_path} is damaged" in session.store.problem
    assert "Could not save 2 rounds" in session.store.describe_unsaved_changes()
    assert [path.read_bytes() for path in data_paths] == expected_contents


def wait_for_check(database_path):
    with check_history(database_path):
        pass


@pytest.mark.parametrize("use_history", [wait_for_check, clear_history])
@pytest.mark.parametrize("corruption", CORRUPTIONS)
def test_the_history_reports_damage_and_changes_no_byte(
    database_path, data_paths, corruption, use_history
):
    CORRUPTIONS[corruption](database_path)
    expected_contents = [path.read_bytes() for path in data_paths]
    with pytest.raises(StorageError, match="is damaged"):
        use_history(database_path)
    assert [path.read_bytes() for path in data_paths] == expected_contents


def test_the_readable_rounds_of_a_damaged_file_are_exported(
    run, tmp_path, database_path
):
    save_rounds(3)
    corrupt_sql_table(database_path, "habits")
    assert "is damaged" in run("history", "--csv", "out.csv", status=2)
    assert len(read_csv(tmp_path / "out.csv")) == 3


def test_the_wal_of_an_intact_database_is_merged(database_path):
    save_rounds(1)
    wal_path = leave_wal(database_path)
    open_session().close()
    assert b"in the WAL" in database_path.read_bytes() and not wal_path.exists()


def test_the_wal_of_a_removed_database_is_backed_up(database_path, home):
    save_rounds(2)
    wal_bytes = leave_wal(database_path).read_bytes()
    database_path.unlink()
    save_rounds(1)
    assert [path.read_bytes() for path in home.glob("*.bak")] == [wal_bytes]
    assert count_rounds(database_path) == 1


def test_another_programs_database_is_not_changed(database_path, home):
    home.mkdir()
    execute_sql(database_path, "CREATE TABLE stored_values (key, value)", "mode=rwc")
    expected_bytes = database_path.read_bytes()
    with closing(open_session()) as session:
        play_rounds(session, 1)
    assert "not a videopoker file" in session.store.problem
    assert database_path.read_bytes() == expected_bytes


def test_an_invalid_saved_game_keeps_the_wal_unmerged(database_path):
    save_rounds(1)
    execute_sql(database_path, "UPDATE saved_games SET state = '{}'")
    paths = (database_path, leave_wal(database_path))
    expected_contents = [path.read_bytes() for path in paths]
    with closing(open_session()) as session:
        assert "is damaged" in session.store.problem
    assert [path.read_bytes() for path in paths] == expected_contents


def test_reading_does_not_merge_the_wal_into_an_unchecked_database(database_path):
    save_rounds(1)
    paths = (database_path, leave_wal(database_path))
    expected_contents = [path.read_bytes() for path in paths]
    assert read_history(database_path).totals
    assert [path.read_bytes() for path in paths] == expected_contents


def test_a_partial_page_is_refused_before_any_read(database_path):
    save_rounds(1)
    truncate_file(database_path, -1)
    with pytest.raises(StorageError, match="truncated"):
        read_history(database_path)
