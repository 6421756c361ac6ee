"""The real command under kills, damage and the limits of the operating system."""
import json
import random
import re
import resource
import subprocess
import sys

import pytest

from .helpers import (
    corrupt_sql_table,
    count_rounds,
    drop_root_privileges,
    execute_sql,
    make_read_only,
    read_csv,
    save_rounds,
    truncate_file,
)

PLAY_ARGUMENTS = ["text", "--keep", "--auto-hold", "best"]
STARTING_CREDITS = 100_000
SAVED_ROUND_COUNT = 100


@pytest.fixture
def saved_path(database_path):
    save_rounds(SAVED_ROUND_COUNT, STARTING_CREDITS)
    return database_path


def start_game(key_count):
    command = [sys.executable, "-m", "videopoker", *PLAY_ARGUMENTS]
    game = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )
    game.stdin.write("\n" * key_count)
    game.stdin.close()
    return game


def set_newer_version(path):
    execute_sql(path, "PRAGMA user_version = 99")


def write_invalid_game_state(path):
    execute_sql(path, "UPDATE saved_games SET state = '{}'")


def test_a_kill_loses_no_round_shown_and_pays_none_twice(saved_path, invoke, tmp_path):
    rng = random.Random(1)
    shown_hands = []
    for _ in range(4):
        with start_game(5000) as game:
            text_lines = [game.stdout.readline() for _ in range(rng.randint(5, 150))]
            game.kill()
            output = "".join(text_lines) + game.stdout.read()
        shown_hands += re.findall("^Final: (.{14})", output, re.M)
    invoke("history", "--csv", "all.csv")
    rows = read_csv(tmp_path / "all.csv")
    stored_hands = iter(row["final"] for row in rows)
    assert shown_hands and all(hand in stored_hands for hand in shown_hands)
    expected_balance = STARTING_CREDITS
    for row in rows:
        expected_balance += int(row["win"]) - int(row["stake"])
        assert int(row["balance"]) == expected_balance


def test_copies_that_start_together_lose_nothing(database_path):
    games = [start_game(30) for _ in range(3)]
    output = "".join(game.stdout.read() for game in games)
    assert [game.wait() for game in games] == [0] * 3
    assert "Not saving" not in output
    assert count_rounds(database_path) == output.count("Final:") >= 15


@pytest.mark.parametrize(
    "corrupt_database, expected_cause",
    [
        (lambda path: path.write_text("not a database at all"), "damaged"),
        (lambda path: truncate_file(path, 20_000), "damaged"),
        (lambda path: corrupt_sql_table(path, "habits"), "damaged"),
        (write_invalid_game_state, "damaged"),
        (set_newer_version, "newer version"),
    ],
)
def test_an_unusable_file_is_named_and_left_unchanged(
    saved_path, invoke, corrupt_database, expected_cause
):
    corrupt_database(saved_path)
    expected_bytes = saved_path.read_bytes()
    output = invoke(*PLAY_ARGUMENTS, input="\n" * 4)
    assert re.search(f"Not saving: {saved_path} .*{expected_cause}", output)
    assert output.count("Final:") == 2
    assert saved_path.read_bytes() == expected_bytes


def test_a_newer_file_is_not_cleared(saved_path, invoke):
    set_newer_version(saved_path)
    assert "newer version" in invoke("history", "--clear", "--force", status=2)
    assert count_rounds(saved_path) == SAVED_ROUND_COUNT


def test_a_game_continues_in_a_read_only_directory(saved_path, home, run):
    expected_bytes = saved_path.read_bytes()
    make_read_only(home)
    output = run(*PLAY_ARGUMENTS, input="\n" * 4, preexec_fn=drop_root_privileges)
    assert "Not saving" in output and output.count("Final:") == 2
    assert saved_path.read_bytes() == expected_bytes


def test_the_history_is_readable_in_a_read_only_directory(saved_path, home, run):
    make_read_only(home)
    output = run("history", "--json", preexec_fn=drop_root_privileges)
    assert json.loads(output)["rounds"] == SAVED_ROUND_COUNT


def test_a_full_disk_keeps_the_rounds_saved_before_it(saved_path, run):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    output = run(*PLAY_ARGUMENTS, input="\n" * 100, preexec_fn=limit_file_size)
    assert "Not saving" in output and output.count("Final:") == 50
    shown_count = output[: output.index("NOT SAVING")].count("Final:")
    assert shown_count > 0
    assert count_rounds(saved_path) >= SAVED_ROUND_COUNT + shown_count - 1
