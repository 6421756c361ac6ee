"""run.py, copied to a temporary directory, with its subprocesses mocked."""
import ast
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import tomli
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parent.parent


def load_script(directory):
    spec = importlib.util.spec_from_file_location("run_script", directory / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


class FakeSubprocess:
    """Records each ``python -m MODULE``, and imitates the files that venv creates."""

    def __init__(self, script):
        self._script = script
        self.commands = []
        #: Per module, the results of ``Popen.wait`` for its next process.
        self.wait_results = {}
        self.probe_status = 0

    def pop_modules(self):
        modules = [command[2] for command in self.commands]
        self.commands.clear()
        return modules

    def run(self, command, **_):
        return SimpleNamespace(returncode=self.probe_status)

    def Popen(self, command, cwd):  # noqa: N802
        self.commands.append(command)
        wait_results = self.wait_results.pop(command[2], [0])
        if command[2] == "venv":
            if "--clear" in command:
                shutil.rmtree(self._script.ENVIRONMENT, ignore_errors=True)
            self._script.PYTHON.parent.mkdir(parents=True)
            self._script.PYTHON.touch()
            # venv installs pip last, so a failure leaves an interpreter without it.
            self.probe_status = wait_results[-1]
        return SimpleNamespace(wait=Mock(side_effect=wait_results))


@pytest.fixture
def script(tmp_path):
    for name in ("run.py", "pyproject.toml", "requirements.lock"):
        shutil.copy(ROOT / name, tmp_path)
    module = load_script(tmp_path)
    module.subprocess = FakeSubprocess(module)
    module.install_screen_tools = Mock()
    return module


def fail_install(script, module, wait_results, tools=False):
    script.subprocess.wait_results[module] = wait_results
    with pytest.raises(SystemExit):
        script.install_project(tools)
    script.subprocess.commands.clear()


def get_install_steps(script):
    script.install_project(with_tools=False)
    return script.subprocess.pop_modules()


def test_setup_runs_once(script):
    assert get_install_steps(script) == ["venv", "pip"]
    assert get_install_steps(script) == []


@pytest.mark.parametrize(
    "module, wait_results, expected_steps",
    [
        ("venv", [1], ["venv", "pip"]),
        ("venv", [KeyboardInterrupt, 1], ["venv", "pip"]),
        ("pip", [1], ["pip"]),
        ("pip", [KeyboardInterrupt, 1], ["venv", "pip"]),
        ("pip", [-9], ["venv", "pip"]),
    ],
)
def test_failed_setup_is_retried(script, module, wait_results, expected_steps):
    fail_install(script, module, wait_results)
    assert get_install_steps(script) == expected_steps
    assert get_install_steps(script) == []


def test_failed_tools_install_keeps_the_game_installed(script):
    get_install_steps(script)
    fail_install(script, "pip", [1], tools=True)
    assert get_install_steps(script) == []


def test_environment_of_another_python_is_recreated(script):
    get_install_steps(script)
    (script.ENVIRONMENT / "pyvenv.cfg").write_text("version = 3.12.0")
    script.subprocess.probe_status = 1
    assert get_install_steps(script) == ["venv", "pip"]


def test_environment_without_an_interpreter_is_recreated(script):
    get_install_steps(script)
    script.PYTHON.unlink()
    assert get_install_steps(script) == ["venv", "pip"]


def test_changed_lock_reuses_the_environment(script):
    get_install_steps(script)
    script.LOCK.write_text("click==8.1.3")
    assert get_install_steps(script) == ["pip"]


def test_ctrl_c_on_windows_waits_for_the_game(script, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    wait_results = iter([KeyboardInterrupt, KeyboardInterrupt, 0])
    script.install = Mock()
    script.subprocess.wait_results["videopoker"] = wait_results
    script.main(["text"])
    assert list(wait_results) == []


def test_web_starts_the_game_without_test_programs(script, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    script.main(["web", "--lan"])
    assert script.subprocess.commands[-1][2:] == ["videopoker", "web", "--lan"]
    script.install_screen_tools.assert_not_called()


@pytest.mark.parametrize(
    "installed_programs, expected_packages",
    [([], ["xvfb", "xdotool", "chromium"]), (["Xvfb", "xdotool"], ["chromium"])],
)
def test_test_task_installs_missing_programs(installed_programs, expected_packages):
    script = load_script(ROOT)
    script.install_project, script.run_command = Mock(), Mock()
    script.os = SimpleNamespace(environ={"PATH": ""}, pathsep=":", geteuid=lambda: 0)
    script.shutil = SimpleNamespace(which=["apt-get", *installed_programs].count)
    script.main(["test"])
    _, install_call, _ = script.run_command.call_args_list
    assert install_call.args == ("apt-get install -qq -y".split() + expected_packages,)


@pytest.mark.parametrize(
    "options, expected_options",
    [
        ("-q", "-n auto --maxprocesses 4 --dist loadscope -q"),
        ("-n0", "-n0"),
    ],
)
def test_tests_are_parallel_unless_workers_are_given(script, options, expected_options):
    script.main(["test", options])
    assert script.subprocess.commands[-1][2:] == ["pytest", *expected_options.split()]


@pytest.mark.parametrize(
    "options, expected_workers",
    [([], ["main"]), (["-n2", "--dist=each"], ["gw0", "gw1"])],
)
def test_each_test_process_has_its_own_display(tmp_path, options, expected_workers):
    (tmp_path / "test_display.py").write_text(
        "import os, pathlib\n"
        "def test_record_display():\n"
        "    worker = os.environ.get('PYTEST_XDIST_WORKER', 'main')\n"
        "    pathlib.Path(worker + '.display').write_text(os.environ['DISPLAY'])\n"
    )
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    subprocess.run(
        [sys.executable, "-m", "pytest", "test_display.py", *options],
        cwd=tmp_path,
        env={k: v for k, v in os.environ.items() if not k.startswith("PYTEST_")},
        check=True,
    )
    displays = {path.stem: path.read_text() for path in tmp_path.glob("*.display")}
    assert sorted(displays) == expected_workers
    assert len(set(displays.values())) == len(expected_workers)


@pytest.mark.parametrize("version", [(2, 7), (3, 6), (3, 9), (3, 11), (3, 12)])
def test_unsupported_python_gets_one_sentence(version):
    program = (
        f"import sys; source = open('run.py').read(); sys.version_info = {version}; "
        "exec(source, {'__name__': 'run_script'})"
    )
    result = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True
    )
    [message] = result.stderr.splitlines()
    assert "needs Python 3.10, not {}.{}:".format(*version) in message
    assert result.returncode == 1


def test_script_has_no_syntax_that_python_2_rejects():
    source = (ROOT / "run.py").read_text(encoding="ascii")
    for node in ast.walk(ast.parse(source, feature_version=(3, 4))):
        assert not isinstance(node, (ast.JoinedStr, ast.Starred, ast.NamedExpr))
        for field in ("annotation", "returns", "kwonlyargs", "cause"):
            assert not getattr(node, field, None)


def test_requires_python_allows_only_the_version_with_wheels():
    project = tomli.loads((ROOT / "pyproject.toml").read_text())["project"]
    versions = ["3.9.13", "3.10.0", "3.10.5", "3.11.0", "3.12.0"]
    allowed = SpecifierSet(project["requires-python"]).filter(versions)
    assert list(allowed) == ["3.10.0", "3.10.5"]


@pytest.mark.parametrize("name", ["atomicwrites", "colorama"])
def test_lock_pins_windows_dependencies_for_windows_only(name):
    text_lines = (ROOT / "requirements.lock").read_text().splitlines()
    [requirement] = [Requirement(t) for t in text_lines if t.startswith(f"{name}==")]
    assert requirement.marker.evaluate({"sys_platform": "win32"})
    assert not requirement.marker.evaluate({"sys_platform": "linux"})
