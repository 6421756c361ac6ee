"""Migrating a file that the released program wrote."""
import json
import signal
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

from videopoker import load_table
from videopoker.play.commands import Action
from videopoker.play.session import Session
from videopoker.play.settings import AutoHoldMode, CardBack, CoachMode, Settings, Speed
from videopoker.rules import format_cards
from videopoker.storage import migration, schema
from videopoker.storage.database import Database
from videopoker.storage.history import clear_history, read_history
from videopoker.storage.store import Store
from videopoker.strategy.source import StrategyLevel

from .helpers import (
    VERSION_1_DIRECTORY,
    corrupt_sql_table,
    count_rounds,
    drop_root_privileges,
    execute_sql,
    leave_in_wal,
    make_read_only,
    read_csv,
    truncate_file,
    wait_until,
)

ORIGINAL_PATH = VERSION_1_DIRECTORY / "videopoker.sqlite3"
EXPECTED_JSON = json.loads((VERSION_1_DIRECTORY / "history.json").read_text("utf-8"))
ROUND_COUNT = EXPECTED_JSON["rounds"]
#: Each SQL table of version 1, and the query of version 2 that has the same rows.
EQUIVALENT_QUERIES = {
    "notes": "SELECT * FROM stored_values",
    "games": "SELECT slot, state FROM saved_games",
    "setups": "SELECT id, pay_table, rules, bet, hand_count FROM setups",
    "rounds": """SELECT id, played_at, setup_id, stake, rounds.win, balance,
        dealt_cards, held_cards, final_cards, rounds.cost, grade, lost_return,
        actual_hold, expected_hold, actual_hold_name, expected_hold_name
        FROM rounds JOIN stages ON round_id = id
        WHERE (stage_index, stages.win, stages.cost) = (0, rounds.win, rounds.cost)""",
    "wins": "SELECT round_id, pay_line_index, hand_count FROM pay_line_wins",
    "setup_totals": """SELECT setup_id, round_count, total_stake, total_win, total_cost
        FROM setup_totals WHERE stage_count = round_count""",
    "line_totals": "SELECT * FROM pay_line_totals",
    "spells": """SELECT bucket_index, graded_count, mistake_count, near_tie_count,
        lost_return FROM accuracy_buckets WHERE graded_round_count = graded_count""",
    "habits": """SELECT setup_id, expected_hold_name, actual_hold_name,
        occurrence_count, total_cost, example_round_id FROM habits""",
}
#: Opens the store at argv[1], and is killed on the SQL statement that has argv[2].
KILLED_PROGRAM = """
import os, pathlib, signal, sqlite3, sys
from videopoker.storage import migration
from videopoker.storage.store import Store

def kill_on_match(statement):
    if sys.argv[2] in statement:
        os.kill(os.getpid(), signal.SIGKILL)

def connect_with_trace(*arguments, connect=sqlite3.connect, **options):
    connection = connect(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")  # Uncommitted pages reach the disk.
    connection.set_trace_callback(kill_on_match)
    return connection

sqlite3.connect = connect_with_trace
migration.shutil.copymode = lambda *paths: kill_on_match("end of the backup")
Store(pathlib.Path(sys.argv[1]))
"""


def open_and_close_store(path):
    """Return the store's problem."""
    with closing(Store(path)) as store:
        return store.problem


def read_format_version(path):
    return execute_sql(path, "PRAGMA user_version")[0][0]


def dump_database(path, uri_query="mode=rw"):
    with closing(sqlite3.connect(f"{path.as_uri()}?{uri_query}", uri=True)) as source:
        return list(source.iterdump())


def dump_original():
    return dump_database(ORIGINAL_PATH, "immutable=1")


def list_backups(path):
    return sorted(backup_path.name for backup_path in path.parent.glob("*.bak"))


def describe_schema(path):
    objects = execute_sql(path, "SELECT type, name FROM sqlite_master")
    return {
        name: [
            execute_sql(path, f"PRAGMA {pragma}({name})")
            for pragma in ("table_info", "foreign_key_list", "index_info")
        ]
        for _, name in objects
    }


@pytest.fixture
def backup_path(version_1_path):
    return version_1_path.with_name("videopoker.sqlite3.v1.bak")


@pytest.fixture
def migrated_session(version_1_path):
    with closing(Session(Store(version_1_path))) as session:
        yield session


@pytest.mark.parametrize("journal_mode", ["WAL", "DELETE"])
@pytest.mark.parametrize("sql_table", EQUIVALENT_QUERIES)
def test_every_row_is_unchanged(version_1_path, sql_table, journal_mode):
    execute_sql(version_1_path, f"PRAGMA journal_mode = {journal_mode}")
    expected_rows = execute_sql(version_1_path, f"SELECT * FROM {sql_table}")
    open_and_close_store(version_1_path)
    rows = execute_sql(version_1_path, EQUIVALENT_QUERIES[sql_table])
    assert expected_rows and sorted(rows) == sorted(expected_rows)


def test_the_migrated_schema_equals_a_new_one(version_1_path, tmp_path):
    new_path = tmp_path / "new" / "videopoker.sqlite3"
    for path in (version_1_path, new_path):
        open_and_close_store(path)
    assert describe_schema(version_1_path) == describe_schema(new_path)


def test_the_json_report_equals_the_released_one(version_1_path, invoke):
    assert json.loads(invoke("history", "--json")) == EXPECTED_JSON
    assert read_format_version(version_1_path) == 2


def test_the_csv_equals_the_released_one(version_1_path, invoke, tmp_path):
    invoke("history", "--csv", "out.csv")
    expected_rows = read_csv(VERSION_1_DIRECTORY / "history.csv")
    assert read_csv(tmp_path / "out.csv") == expected_rows


def test_the_settings_are_restored(migrated_session):
    assert migrated_session.settings == Settings(
        casino_pay_table=load_table("ddb"),
        auto_hold=AutoHoldMode.OFF,
        coach=CoachMode.OFF,
        strategy_source=StrategyLevel.SIMPLE,
        is_four_colour=True,
        card_back=CardBack.BLUE,
        speed=Speed.FAST,
        is_sound_on=False,
    )


def test_the_unfinished_round_ends_as_in_the_released_program(
    migrated_session, version_1_path
):
    migrated_session.perform_action(Action.DRAW)
    game = migrated_session.game
    assert (format_cards(game.cards), game.credits) == ("As 3c 8c 5h 4c", 4812)
    setup_totals = read_history(version_1_path).totals
    assert sum(totals.round_count for totals in setup_totals) == ROUND_COUNT + 1


def test_drill_progress_is_restored(migrated_session):
    progress = migrated_session.store.load_value("drill: 9/6 Jacks or Better", dict)
    assert list(progress["streaks"].values()) == [0, 0, 0]


def test_the_game_with_the_latest_play_time_is_resumed(version_1_path):
    execute_sql(
        version_1_path,
        """UPDATE games SET state = '{"played_at": 5, ' || substr(state, 2)
        WHERE seat = 2""",
    )
    with closing(Session(Store(version_1_path))) as session:
        assert session.game.credits == 77


def test_the_backup_equals_the_original(version_1_path, backup_path):
    open_and_close_store(version_1_path)
    assert dump_database(backup_path) == dump_original()
    assert read_format_version(backup_path) == 1


def test_a_change_in_the_wal_reaches_both_files(version_1_path, backup_path):
    leave_in_wal(version_1_path, "INSERT INTO notes VALUES ('late', '1')")
    open_and_close_store(version_1_path)
    assert ("late", "1") in execute_sql(backup_path, "SELECT * FROM notes")
    assert ("late", "1") in execute_sql(version_1_path, "SELECT * FROM stored_values")


def test_an_earlier_backup_is_not_overwritten(version_1_path, backup_path):
    backup_path.write_text("earlier")
    open_and_close_store(version_1_path)
    assert backup_path.read_text() == "earlier"
    assert count_rounds(backup_path.with_suffix(".2.bak")) == ROUND_COUNT


def test_only_the_first_start_announces_the_migration(version_1_path, caplog):
    for _ in range(2):
        open_and_close_store(version_1_path)
    [message] = caplog.messages
    assert "upgrading it to format version 2" in message


def test_the_first_game_shows_the_name_of_the_backup(version_1_path, backup_path):
    for is_expected in (True, False):
        with closing(Session(Store(version_1_path))) as session:
            feedback = session.build_view().feedback
            assert (backup_path.name in feedback.text) == is_expected


def test_steps_run_in_order_from_the_version_of_the_file(monkeypatch):
    scripts = {str(step): f"INSERT INTO log VALUES ({step});" for step in (2, 3, 4)}
    monkeypatch.setattr(schema, "_MIGRATION_STEPS", tuple(scripts))
    monkeypatch.setattr(schema, "_read_script", lambda name: scripts.get(name, ""))
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("CREATE TABLE log (step)")
        schema.upgrade_schema(connection, 2)
        assert connection.execute("SELECT * FROM log").fetchall() == [(3,), (4,)]


def test_a_failed_step_changes_nothing(version_1_path, monkeypatch):
    steps = (*schema._MIGRATION_STEPS, "schema.sql")  # Its SQL tables exist by then.
    monkeypatch.setattr(schema, "_MIGRATION_STEPS", steps)
    assert "already exists" in open_and_close_store(version_1_path)
    assert dump_database(version_1_path) == dump_original()


@pytest.mark.parametrize(
    "kill_point",
    ["end of the backup", "INSERT INTO stages", "TO saved_games", "user_version = 2"],
)
def test_a_killed_migration_changes_nothing_and_is_repeated(
    version_1_path, backup_path, kill_point
):
    arguments = [sys.executable, "-c", KILLED_PROGRAM, version_1_path, kill_point]
    assert subprocess.run(arguments, capture_output=True).returncode == -signal.SIGKILL
    assert dump_database(version_1_path, "mode=ro") == dump_original()
    assert open_and_close_store(version_1_path) == ""
    assert count_rounds(version_1_path) == ROUND_COUNT
    assert list_backups(version_1_path) == [backup_path.name]


def test_copies_that_start_together_migrate_once(version_1_path, backup_path):
    arguments = [sys.executable, "-m", "videopoker", "text", "--keep", "--card=perfect"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    games = [subprocess.Popen(arguments, text=True, **pipes) for _ in range(3)]
    output = "".join("".join(game.communicate("\n" * 4)) for game in games)
    assert "Not saving" not in output and output.count("backing it up") == 1
    assert count_rounds(version_1_path) == ROUND_COUNT + output.count("Final:")
    assert dump_database(backup_path) == dump_original()


def test_a_second_copy_outwaits_a_long_migration(version_1_path, monkeypatch, caplog):
    is_migrating = threading.Event()

    def upgrade_after_other_copy_waits(*arguments):
        is_migrating.set()
        wait_until(lambda: "Waiting for another copy" in caplog.text)
        schema.upgrade_schema(*arguments)

    monkeypatch.setattr(migration, "upgrade_schema", upgrade_after_other_copy_waits)
    thread = threading.Thread(target=open_and_close_store, args=[version_1_path])
    thread.start()
    assert is_migrating.wait(20)
    with closing(Database(version_1_path, timeout=0)) as database:
        with database.begin_read() as connection:
            assert connection.execute("SELECT * FROM stages").fetchall()
    thread.join()


@pytest.fixture(params=["connection", "slot"])
def older_program(request, version_1_path, monkeypatch):
    """Hold what a version 1 program does: an idle connection, or a slot's lock."""
    monkeypatch.setattr(migration, "_EXCLUSIVE_LOCK_TIMEOUT_SECONDS", 0)
    path, statement = {
        "connection": (version_1_path, "SELECT * FROM notes"),
        "slot": (version_1_path.with_name("seat-2.lock"), "BEGIN EXCLUSIVE"),
    }[request.param]
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(statement).fetchall()
        yield connection


def test_a_running_older_program_is_reported(version_1_path, older_program):
    assert "an older videopoker" in open_and_close_store(version_1_path)


def test_a_running_older_program_can_still_save(version_1_path, older_program):
    open_and_close_store(version_1_path)
    execute_sql(version_1_path, "INSERT INTO notes VALUES ('late', '1')")
    older_program.close()
    with closing(Store(version_1_path)) as store:
        assert store.load_value("late", int) == 1


def test_reading_the_history_does_not_migrate(version_1_path):
    assert len(read_history(version_1_path).habits) == len(EXPECTED_JSON["habits"])
    assert version_1_path.read_bytes() == ORIGINAL_PATH.read_bytes()


def test_clearing_the_history_migrates(version_1_path):
    clear_history(version_1_path)
    assert (read_format_version(version_1_path), count_rounds(version_1_path)) == (2, 0)


def test_a_game_in_a_read_only_directory_changes_nothing(version_1_path, home, run):
    make_read_only(home)
    output = run("text", "--keep", input="\n\n", preexec_fn=drop_root_privileges)
    assert "Not saving" in output and "Final:" in output
    assert version_1_path.read_bytes() == ORIGINAL_PATH.read_bytes()


def test_the_history_in_a_read_only_directory_is_complete(version_1_path, home, run):
    make_read_only(home)
    output = run("history", "--json", preexec_fn=drop_root_privileges)
    assert json.loads(output) == EXPECTED_JSON


@pytest.mark.parametrize("has_wal", [False, True])
@pytest.mark.parametrize(
    "corrupt_database",
    [
        lambda path: corrupt_sql_table(path, "habits"),
        lambda path: corrupt_sql_table(path, "rounds"),
        lambda path: truncate_file(path, 20_000),
    ],
)
def test_a_damaged_file_is_not_migrated(version_1_path, corrupt_database, has_wal):
    paths = [version_1_path]
    if has_wal:
        paths.append(leave_in_wal(version_1_path, "INSERT INTO notes VALUES ('a', 1)"))
    corrupt_database(version_1_path)
    expected_contents = [path.read_bytes() for path in paths]
    assert "is damaged" in open_and_close_store(version_1_path)
    assert [path.read_bytes() for path in paths] == expected_contents
    assert not list_backups(version_1_path)


def test_the_readable_rounds_of_a_damaged_file_are_exported(
    version_1_path, run, tmp_path
):
    corrupt_sql_table(version_1_path, "habits")
    assert "is damaged" in run("history", "--csv", "out.csv", status=2)
    assert len(read_csv(tmp_path / "out.csv")) == ROUND_COUNT
