"""When a terminal game saves, and what it leaves in the database file."""
import os
import pty
import signal
import sqlite3
import sys
from contextlib import closing
from subprocess import PIPE, Popen

import pytest
from click.testing import CliRunner

from videopoker.cli import run_root_command
from videopoker.storage import database
from videopoker.terminal import launch

from .helpers import (
    count_rounds,
    count_rounds_without_wal,
    open_session,
    save_rounds,
    wait_until,
)

# Without the periodic checkpoint, only closing can move rounds out of the WAL.
PRELUDE = """from videopoker.storage import database
database._CHECKPOINT_DELAY_SECONDS = 600
"""
TEXT_GAME = f"{PRELUDE}from videopoker.cli import main; main()"
WINDOW_GAME = f"""{PRELUDE}import time, videopoker.desktop
from videopoker.play.commands import Action
def launch(start_session, first_command):
    session = start_session()
    session.perform_action(Action.DEAL)
    session.perform_action(Action.DRAW)
    print(flush=True)
    time.sleep(60)
videopoker.desktop.launch = launch
from videopoker.cli import main; main()"""


@pytest.mark.parametrize("is_output_piped", [True, False])
@pytest.mark.parametrize("ending", ["SIGHUP", "SIGTERM", "end of input", "hangup"])
def test_a_terminal_game_leaves_every_round_in_one_file(
    database_path, home, ending, is_output_piped
):
    save_rounds(1)
    controller_descriptor, terminal_descriptor = pty.openpty()
    with Popen(
        [sys.executable, "-c", TEXT_GAME, "text", "--coach", "off"],
        stdin=terminal_descriptor,
        stdout=PIPE if is_output_piped else terminal_descriptor,
        stderr=PIPE,
        env=os.environ | {"TERM": "xterm"},
    ) as game, open(controller_descriptor, "r+b", buffering=0) as terminal:
        os.close(terminal_descriptor)
        os.set_blocking(controller_descriptor, False)
        if not is_output_piped:
            wait_until(terminal.read)
        terminal.write(b"\n" * 4)
        wait_until(lambda: not terminal.read() and count_rounds(database_path) == 3)
        if ending == "hangup":
            terminal.close()
        elif ending == "end of input":
            terminal.write(b"\x04")
        else:
            game.send_signal(getattr(signal, ending))
        wait_until(lambda: terminal.closed or drain_terminal(terminal))
        assert game.communicate(timeout=20)[1] == b""
    assert count_rounds_without_wal(database_path) == 3
    assert not list(home.glob("*-wal"))


def drain_terminal(terminal):
    """Discard output; return whether the game has closed its end."""
    try:
        return terminal.read(65536) == b""
    except OSError:
        return True


@pytest.mark.parametrize("signal_number", [signal.SIGHUP, signal.SIGTERM])
def test_a_window_game_closes_the_database_on_a_signal(database_path, signal_number):
    with Popen([sys.executable, "-c", WINDOW_GAME], stdout=PIPE) as game:
        game.stdout.readline()
        game.send_signal(signal_number)
        assert game.wait(20) == 128 + signal_number
    assert count_rounds_without_wal(database_path) == 1


def test_closing_completes_the_file_while_another_copy_runs(database_path):
    with closing(open_session()) as other_session:
        other_session.start_new_game()
        save_rounds(2)
        assert count_rounds_without_wal(database_path) == 2


def test_changes_leave_the_wal_during_play(database_path, monkeypatch):
    monkeypatch.setattr(database, "_CHECKPOINT_DELAY_SECONDS", 0.01)
    with closing(open_session()) as session:
        for key in ("first marker", "second marker"):
            session.store.save_value(key, 1)
            wait_until(lambda: key.encode() in database_path.read_bytes())


@pytest.mark.parametrize("command", [["text"], ["drill", "--hands", "1"]])
@pytest.mark.parametrize(
    "options, expected_cause",
    [([], b"add --keep"), (["--keep", "--seed", "1"], b"--seed is"), (["--keep"], b"")],
)
def test_a_game_that_is_not_saved_says_so(home, command, options, expected_cause):
    runner = CliRunner(mix_stderr=False)
    result = runner.invoke(run_root_command, [*command, *options], "\n\n")
    assert result.exit_code == 0
    errors = result.stderr_bytes
    assert expected_cause in errors
    assert (b"Not saving" in errors) == bool(expected_cause) != home.exists()


@pytest.mark.parametrize(
    "pipe_name, expected",
    [
        (r"\msys-dd50a72ab4668b33-pty0-from-master", True),
        (r"\cygwin-e022582115c10879-pty12-from-master-nat", True),
        (r"\msys-dd50a72ab4668b33-1234-pipe-0x1", False),
        ("", False),
    ],
)
def test_git_bash_counts_as_a_terminal(monkeypatch, pipe_name, expected):
    monkeypatch.setattr(launch, "_get_input_pipe_name", lambda: pipe_name)
    assert launch.is_input_terminal() is expected


def test_closing_waits_for_a_reader_of_an_older_snapshot(database_path, monkeypatch):
    run_checkpoint = database.Database._run_checkpoint

    def checkpoint_then_end_read(self, mode):
        is_complete = run_checkpoint(self, mode)
        reader.rollback()
        return is_complete

    save_rounds(1)
    monkeypatch.setattr(database, "_CHECKPOINT_DELAY_SECONDS", 600)
    monkeypatch.setattr(database.Database, "_run_checkpoint", checkpoint_then_end_read)
    with closing(sqlite3.connect(database_path, check_same_thread=False)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM rounds").fetchall()
        save_rounds(2)
        assert count_rounds_without_wal(database_path) == 3
