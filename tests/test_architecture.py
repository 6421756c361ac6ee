"""The direction of imports, the thinness of views, and the purity of imports."""
import ast
import subprocess
import sys
from pathlib import Path

import pytest

import videopoker

SOURCE_DIRECTORY = Path(videopoker.__file__).parent
LAYERS = """process rules amounts dates tables analysis strategy bankroll training
storage palette charts reports art play desktop terminal web commands cli __init__
__main__""".split()
VIEWS = ["desktop", "terminal", "web"]
LAYERS_BY_LIBRARY = {
    "tkinter": {"desktop"},
    "rich": {"terminal"},
    "prompt_toolkit": {"terminal"},
    "flask": {"web"},
    "waitress": {"web"},
    "sqlite3": {"storage"},
    "matplotlib": {"charts"},
    "numpy": {"analysis", "bankroll", "strategy", "training", "charts", "art"},
}
#: Only through ``play`` may a view use these.
MODEL_NAMES = {"tables", "analysis", "bankroll", "strategy", "training"}
MODEL_NAMES |= {"Game", "PayTable", "Round", "Settings"}
EXISTING_LAYERS = sorted(
    {path.stem for path in SOURCE_DIRECTORY.glob("[a-z]*")} - {"py"}
)


def find_imports(layer):
    """Yield the top-level package and the name of everything that ``layer`` imports."""
    for path in SOURCE_DIRECTORY.rglob("*.py"):
        *package, _ = parts = path.relative_to(SOURCE_DIRECTORY).with_suffix("").parts
        if parts[0] != layer:
            continue
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((alias.name.split(".")[0], "") for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = package[: len(package) + 1 - node.level] if node.level else ()
                for alias in node.names:
                    module = [*base, *(node.module or alias.name).split(".")]
                    yield module[0], alias.name


def find_imported_packages(layer):
    return {package for package, _ in find_imports(layer)}


def run_program(program):
    return subprocess.check_output([sys.executable, "-c", program])


@pytest.mark.parametrize("layer", EXISTING_LAYERS)
def test_a_layer_imports_only_earlier_layers(layer):
    later_layers = set(LAYERS[LAYERS.index(layer) + 1 :])
    assert not find_imported_packages(layer) & later_layers


@pytest.mark.parametrize("layer", EXISTING_LAYERS)
def test_a_library_is_imported_only_by_its_layers(layer):
    libraries = find_imported_packages(layer) & set(LAYERS_BY_LIBRARY)
    assert all(layer in LAYERS_BY_LIBRARY[library] for library in libraries)


@pytest.mark.parametrize("view", VIEWS)
def test_a_view_does_not_import_another(view):
    assert not find_imported_packages(view) & set(VIEWS) - {view}


@pytest.mark.parametrize("view", VIEWS)
def test_a_view_does_not_import_the_model(view):
    assert not {name for pair in find_imports(view) for name in pair} & MODEL_NAMES


def test_the_model_plays_without_a_view_and_prints_nothing():
    program = """
import sys
from videopoker import Card, Deck, Game, PayTable, load_table
game = Game(load_table("jacks")); game.deal(); game.draw()
assert not {"tkinter", "rich", "click", "numpy", "PIL", "sqlite3"} & set(sys.modules)
"""
    assert run_program(program) == b""


def test_using_the_library_leaves_the_process_settings_unchanged():
    program = """
import os, sys
settings = sys.getswitchinterval(), dict(os.environ)
import videopoker, videopoker.play.application
from videopoker.play.background import Task
Task(lambda: videopoker.analyze("jacks")).get_result()
print(settings == (sys.getswitchinterval(), dict(os.environ)))
"""
    assert run_program(program).strip() == b"True"
