"""Exports never harm the saved data, and their errors name the right file."""
import resource
from contextlib import closing
from dataclasses import replace

import click
import pytest

from videopoker.cli import run_root_command
from videopoker.rules import InputError
from videopoker.storage.atomic_write import write_atomically, write_file
from videopoker.storage.history import export_csv
from videopoker.storage.store import Store

from .helpers import (
    MISTAKE_ROUND,
    STRAIGHT_ROUND,
    drop_root_privileges,
    open_session,
    play_rounds,
    read_csv,
    save_rounds,
    save_stacked_rounds,
)

EXPORT_OPTIONS = [
    (name, option.opts[0])
    for name in run_root_command.list_commands(None)
    for option in run_root_command.get_command(None, name).params
    if isinstance(option.type, click.Path)
]


def read_files(directory):
    return {path.name: path.read_bytes() for path in directory.iterdir()}


@pytest.mark.parametrize("command, option", EXPORT_OPTIONS)
def test_no_command_overwrites_the_database(
    invoke, home, database_path, command, option
):
    save_rounds(1)
    expected_files = read_files(home)
    link = home.with_name("link.png")  # --plot accepts only an image's suffix.
    link.symlink_to(database_path)
    arguments = {"tables": ["jacks"], "simulate": ["--rounds", 1]}.get(command, [])
    error = invoke(command, *arguments, option, link, "--force", status=2)
    assert "saved data" in error and read_files(home) == expected_files


@pytest.mark.parametrize(
    "name",
    [
        *(
            f"home/videopoker.sqlite3{suffix}"
            for suffix in ("", "-wal", "-shm", "-journal")
        ),
        "home/VideoPoker.SQLITE3-WAL",
        "home/videopoker.sqlite3.",
        "home/videopoker.sqlite3::$DATA",
        "home/../home/videopoker.sqlite3",
        "home/videopoker.sqlite3.v1.bak",
        "home/VIDEOPOKER.sqlite3.v1.2.BAK",
        "home/videopoker.sqlite3-wal.123.bak",
        "videopoker.sqlite3",
        "home/seat-2.lock",
        "home/creating.lock",
        "directory-link/videopoker.sqlite3-wal",
        "symbolic-link",
        "hard-link",
    ],
)
def test_every_name_of_the_saved_data_is_refused(tmp_path, home, database_path, name):
    save_rounds(1)
    (tmp_path / "directory-link").symlink_to(home)
    (tmp_path / "symbolic-link").symlink_to(database_path)
    (tmp_path / "hard-link").hardlink_to(database_path)
    expected_files = read_files(home)
    with pytest.raises(InputError, match="saved data"):
        export_csv(database_path, tmp_path / name)
    with pytest.raises(InputError, match="saved data"):
        write_file(tmp_path / name, "text")
    assert read_files(home) == expected_files


def test_no_export_overwrites_the_backup(version_1_path, invoke):
    backup_path = version_1_path.with_name("videopoker.sqlite3.v1.bak")
    Store(version_1_path).close()
    expected_bytes = backup_path.read_bytes()
    assert "saved data" in invoke("history", "--csv", backup_path, "--force", status=2)
    assert backup_path.read_bytes() == expected_bytes


@pytest.mark.parametrize("suffix", ["", "-wal", ".v1.bak"])
def test_a_database_with_another_name_is_refused(tmp_path, suffix):
    Store(tmp_path / "Poker.db").close()
    with pytest.raises(InputError, match="saved data"):
        write_file(tmp_path / f"Poker.db{suffix}", "text")


@pytest.mark.parametrize("name", ["home/a.csv", "videopoker.sqlite3.csv", "a.v1.bak"])
def test_other_names_are_written(tmp_path, home, name):
    home.mkdir()
    write_file(tmp_path / name, "é")
    assert (tmp_path / name).read_bytes() == b"\xc3\xa9"


def test_csv_is_utf8_with_a_byte_order_mark(database_path, tmp_path, jacks):
    with closing(open_session(pay_table=replace(jacks, name="Café"))) as session:
        play_rounds(session, 1)
    export_csv(database_path, tmp_path / "out.csv")
    data = (tmp_path / "out.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfround,") and b",Caf\xc3\xa9," in data


def test_csv_quotes_names_as_the_csv_module_does(database_path, tmp_path, jacks):
    name = 'Joe\'s "best", really'
    lines = [replace(line, name=f'"{line.name}", too') for line in jacks.lines]
    pay_table = replace(jacks, name=name, lines=tuple(lines))
    save_stacked_rounds(STRAIGHT_ROUND, MISTAKE_ROUND, pay_table=pay_table)
    export_csv(database_path, tmp_path / "out.csv")
    first_row, second_row = read_csv(tmp_path / "out.csv")
    assert (first_row["table"], first_row["lines"]) == (name, '"Straight", too')
    assert (second_row["grade"], second_row["best"]) == ("mistake", "Kh Qh Jh Th")


def test_a_failed_export_keeps_the_previous_file(tmp_path):
    write_file(tmp_path / "out.csv", "previous")
    with pytest.raises(OSError, match="out.csv"):
        with write_atomically(tmp_path / "out.csv") as temporary_path:
            temporary_path.write_text("partial")
            raise OSError(28, "No space left on device")
    assert read_files(tmp_path) == {"out.csv": b"previous"}


def test_a_full_export_disk_is_blamed_on_the_export(run, tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (33_000, 33_000))  # -shm is 32 KiB.

    save_rounds(400)
    error = run("history", "--csv", "out.csv", status=2, preexec_fn=limit_file_size)
    assert "cannot write" in error and "out.csv" in error and "sqlite3" not in error
    assert not (tmp_path / "out.csv").exists()


@pytest.mark.parametrize(
    "options, expected_name",
    [
        ([], "videopoker.sqlite3"),
        (["--clear", "--force"], "videopoker.sqlite3"),
        (["--csv", "out.csv"], "videopoker.sqlite3"),
        (["--csv", "home/out.csv"], "out.csv"),
    ],
)
def test_history_names_an_inaccessible_path(run, home, options, expected_name):
    save_rounds(1)
    home.chmod(0)
    error = run("history", *options, status=2, preexec_fn=drop_root_privileges)
    home.chmod(0o700)
    assert expected_name in error and "Permission denied" in error
