import shutil

import pytest
from click.testing import CliRunner

from videopoker.cli import run_root_command
from videopoker.rules import InputError

from .helpers import VERSION_1_DIRECTORY


@pytest.fixture
def database_path(home):
    return home / "videopoker.sqlite3"


@pytest.fixture
def invoke(tmp_path, monkeypatch):
    """Return a function like ``run`` that is quicker, as it starts no process."""
    monkeypatch.chdir(tmp_path)

    def invoke_command(*arguments, input="", status=0):
        runner = CliRunner(mix_stderr=False)
        result = runner.invoke(run_root_command, list(map(str, arguments)), input)
        if status == 2 and isinstance(result.exception, InputError):
            return str(result.exception)
        if not isinstance(result.exception, SystemExit | None):
            raise result.exception
        assert result.exit_code == status, result.stderr
        return result.stderr if status else result.stdout

    return invoke_command


@pytest.fixture
def version_1_path(home, database_path):
    """Return the database path, with a copy of the released program's file there."""
    home.mkdir()
    shutil.copyfile(VERSION_1_DIRECTORY / "videopoker.sqlite3", database_path)
    return database_path
