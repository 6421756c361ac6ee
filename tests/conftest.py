import compileall
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import videopoker
from videopoker import load_table

# As in the command. OpenBLAS's own threads can also deadlock a test that forks.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck.all()),
)
settings.register_profile("fuzz", settings.get_profile("quick"), max_examples=20_000)
settings.load_profile("quick")


def pytest_sessionstart():
    # Under PYTHONDONTWRITEBYTECODE, compiling would double each subprocess's start-up.
    compileall.compile_dir(Path(videopoker.__file__).parent, quiet=2)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Return a temporary data directory, so that no test uses the real one."""
    monkeypatch.setenv("VIDEOPOKER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def jacks():
    return load_table("9/6 jacks")


@pytest.fixture
def run(tmp_path):
    """Return a function that runs the real command in a temporary directory."""

    def run_command(*arguments, input="", status=0, **options):
        process = subprocess.run(
            [sys.executable, "-m", "videopoker", *map(str, arguments)],
            input=input,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            cwd=tmp_path,
            timeout=120,
            **options,
        )
        assert process.returncode == status, process.stderr
        assert "Traceback" not in process.stderr
        return process.stderr if status else process.stdout

    return run_command
