"""From a fresh clone to the game or the checks, doing all the set-up on the way.

    python run.py [ARGUMENTS]     play; the arguments go to videopoker
    python run.py test            run the tests; further arguments go to pytest
    python run.py lint            check style and types
    python run.py benchmark       time everything beside its baseline
    python run.py screenshots     remake the pictures in docs/
"""
# Every Python from 2.7 must parse this file to reach the version check, so it has
# type comments instead of annotations, and no f-strings.
import sys

if sys.version_info[:2] != (3, 10):
    sys.exit(
        "videopoker needs Python 3.10, not {0[0]}.{0[1]}: "
        "install 3.10, then run '{1} run.py'.".format(
            sys.version_info, "py -3.10" if sys.platform == "win32" else "python3.10"
        )
    )

import hashlib
import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = ROOT / "requirements.lock"
#: Each task's commands, as arguments to Python.
TASKS = {
    "test": ["-m pytest"],
    "lint": ["-m flake8", "-m black --check .", "-m isort --check .", "-m pyright"],
    "benchmark": ["benchmarks/run.py"],
    "screenshots": ["docs/screenshots.py"],
}
#: Programs that the window and browser tests need, and their Debian packages.
SCREEN_TOOLS = {"Xvfb": "xvfb", "xdotool": "xdotool", "chromium": "chromium"}
#: One worker per core. A module's tests share a worker, and so its cached results.
_PARALLEL_OPTIONS = "-n auto --maxprocesses 4 --dist loadscope".split()
#: The shell's exit status for SIGINT.
_INTERRUPTED_STATUS = 130


def _run_to_completion(command, cwd=ROOT):
    # type: (list, Path | None) -> int
    """Return the exit status of ``command``; 130 if it was interrupted or killed."""
    process = subprocess.Popen(list(map(str, command)), cwd=cwd)
    was_interrupted = False
    while True:
        try:
            status = process.wait()
        except KeyboardInterrupt:
            # The child receives Ctrl-C too. subprocess.call would kill it mid-report.
            was_interrupted = True
        else:
            is_aborted = status < 0 or (status and was_interrupted)
            return _INTERRUPTED_STATUS if is_aborted else status


def run_command(command, cwd=ROOT):
    # type: (list, Path | None) -> None
    """Run ``command`` in ``cwd``, and exit with its status if it fails."""
    status = _run_to_completion(command, cwd)
    if status:
        sys.exit(status)


def _compute_setup_digest():
    # type: () -> str
    """Hash the project's requirements and path, and the environment's interpreter."""
    paths = [LOCK, ROOT / "pyproject.toml", ENVIRONMENT / "pyvenv.cfg"]
    contents = b"".join(path.read_bytes() for path in paths if path.exists())
    locations = os.fsencode(str(ROOT) + sys.base_prefix)
    return hashlib.sha256(contents + locations).hexdigest()


def _is_environment_usable():
    # type: () -> bool
    """Return whether ``PYTHON`` starts in a virtual environment of 3.10 with pip."""
    program = (
        "import pip.__main__, sys; "
        "sys.exit(sys.version_info[:2] != (3, 10) or sys.prefix == sys.base_prefix)"
    )
    try:
        probe = subprocess.run([str(PYTHON), "-c", program], capture_output=True)
    except OSError:
        return False
    return probe.returncode == 0


def install_project(with_tools):
    # type: (bool) -> None
    """Create or update .venv, with the development tools if ``with_tools``."""
    stamp = ENVIRONMENT / ("with-tools" if with_tools else "with-game")
    # pip cannot detect a package that it was interrupted in writing.
    incomplete_marker = ENVIRONMENT / "install-incomplete"
    is_intact = PYTHON.exists() and not incomplete_marker.exists()
    if is_intact and stamp.exists() and stamp.read_text() == _compute_setup_digest():
        return
    sys.stderr.write("Setting up .venv; this happens once.\n")
    if not (is_intact and _is_environment_usable()):
        # In an activated environment, sys.executable is a symlink that --clear deletes.
        run_command(
            [os.path.realpath(sys.executable), "-m", "venv", "--clear", ENVIRONMENT]
        )
    incomplete_marker.touch()
    pip = "-m pip install --quiet --disable-pip-version-check".split()
    requirements = ["-r" if with_tools else "-c", LOCK, "-e", ROOT]
    status = _run_to_completion([PYTHON] + pip + requirements)
    if status != _INTERRUPTED_STATUS:
        incomplete_marker.unlink()
    if status:
        sys.stderr.write("Set-up did not finish; run the same command to retry.\n")
        sys.exit(status)
    stamp.write_text(_compute_setup_digest())


def install_screen_tools():
    # type: () -> None
    """Install the missing programs of ``SCREEN_TOOLS``, on Linux."""
    missing = [name for tool, name in SCREEN_TOOLS.items() if not shutil.which(tool)]
    if not missing or sys.platform != "linux":
        return
    if not shutil.which("apt-get"):
        names = ", ".join(missing)
        sys.exit(
            "Please install {}: the window and browser tests use them.".format(names)
        )
    sudo = ["sudo"] if os.geteuid() else []
    run_command(sudo + ["apt-get", "update", "-qq"])
    run_command(sudo + ["apt-get", "install", "-qq", "-y"] + missing)


def main(arguments):
    # type: (list[str]) -> None
    """Run the task that ``arguments`` name, or else the game."""
    task = TASKS.get(arguments[0]) if arguments else None
    try:
        install_project(with_tools=task is not None)
    except OSError as error:
        sys.exit("Cannot set up .venv: {}".format(error))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED_STATUS)
    if task is None:
        game = [str(PYTHON), "-m", "videopoker"] + arguments
        if sys.platform != "win32":
            os.execv(PYTHON, game)  # Ctrl-C and Ctrl-Z then reach the game alone.
        return run_command(game, cwd=None)
    if arguments[0] != "lint":
        install_screen_tools()
    # pyright finds the libraries through PATH, and otherwise looks for updates online.
    os.environ["PATH"] = str(PYTHON.parent) + os.pathsep + os.environ["PATH"]
    os.environ["PYRIGHT_PYTHON_IGNORE_WARNINGS"] = "1"
    options = arguments[1:]
    sets_worker_count = any(o.startswith(("-n", "--numprocesses")) for o in options)
    if arguments[0] == "test" and not sets_worker_count:
        options = _PARALLEL_OPTIONS + options
    for command in task:
        run_command([PYTHON] + command.split() + options)


if __name__ == "__main__":
    main(sys.argv[1:])
