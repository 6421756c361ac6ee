"""Every command gives the same output when numpy's default integer has 32 bits."""
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

import videopoker
from videopoker import cli, load_table
from videopoker.rules.features.multi_strike import MultiStrike
from videopoker.tables import format_pay_table

from . import windows_numpy
from .reference import TWO_JOKER_PAY_TABLES

#: The first two lines fund a game of 100 hands; other games reject them and continue.
PLAYER_INPUT = "new 10000\ny\n" + "\nhint\nall\n1 2\n\n0\n\n1 2 3 4 5\n" * 2
#: The game in each file, and the factor on its pays.
FEATURE_FILES = {
    "ultimate-x.toml": ("jacks ultimate x", 5000),
    "random-multiplier.toml": ("jacks super times pay", 5000),
    "multi-strike.toml": ("jacks multi-strike", 5000),
    "quick-quads.toml": ("bonus quick quads", 5000),
    "ordered-royal.toml": ("jacks reversible royal", 1000),
}
FEATURE_COMMANDS = [
    "hand Ts Js Qs 7d 3s --table {} --json",
    "analyze {} --json",
    "strategy --table {0} --level simple --save {0}.txt --json",
    "analyze {0} --card {0}.txt --json",
    "drill --hands 2 --seed 1 --table {}",
    "risk --bankroll 1000000000 --rounds 3 --table {} --json",
    "simulate --rounds 2000 --seed 1 --table {} --json",
    "text --keep --table {} --coach off",
]
#: In this order: history reads the rounds that the text game saves.
COMMANDS = [
    "hand As Qs Ts 7d 3s",
    "hand Jk 2s Ts 7d 3s --table large-wild.toml --gone 'Ks 2c' --json",
    "analyze jacks --plays 100",
    "analyze large.toml large-wild.toml 'joker kings' --full --plays 100 --json",
    "analyze two-jokers.toml --json",
    "tables --json",
    "tables large.toml",
    "strategy --table large.toml --level perfect --save card.txt --html card.html",
    "strategy --table large-wild.toml --level simple --json",
    "strategy --price card.txt --table large.toml --json",
    "strategy --table large.toml --from '8/5 bonus'",
    "learn --plain",
    "drill --hands 4 --seed 1",
    "drill --hands 4 --seed 1 --difficulty expert",
    "drill --hands 4 --seed 1 --table large.toml --from '8/5 bonus'",
    "drill --hands 4 --seed 1 --table large.toml --from fpdw",
    "drill --hands 4 --seed 1 --table large-wild.toml",
    "drill --hands 4 --seed 1 --table large-wild.toml --from jacks",
    "drill --hands 4 --seed 1 --table fpdw --from 'joker kings'",
    "risk --bankroll 800 --rounds 400 --card card.txt --plot trip.png --json",
    "risk --bankroll 1000000000 --rounds 100 --bet 1 --json",
    "risk --bankroll 1000000000 --rounds 2000 --bet 1 --plays 100 --json",
    "risk --rounds 50 --table 'joker kings' --plays 10 --json",
    "risk --rounds 2 --bet 1 --table jackpot.toml --json",
    "risk --rounds 90 --bankroll 999999999 --meter royal=49999999 --json",
    "risk --rounds 2 --bet 1 --table jackpot.toml --plays 2 --json",
    "risk --table fpdw --cashback 1 --plot lifetime.png --json",
    "risk --table large-wild.toml --plays 100 --json",
    "risk --bankroll 800 --goal 5000 --cashback 1 --plays 3 --plot goal.png --json",
    "risk --bankroll 800 --rounds 50 --cashback 1 --json",
    "simulate --rounds 20000 --seed 1 --plot return.png",
    "simulate --rounds 2000 --seed 1 --table large-wild.toml --plays 100 --json",
    "simulate --rounds 2000 --seed 1 --table two-jokers.toml --json",
    "text --seed 1 --table large-wild.toml --coach off",
    "text --seed 1 --table large.toml --plays 100 --bet 5 --coach review",
    "text --keep --table large.toml --bet 1",
    *(
        command.format(file_name)
        for file_name in FEATURE_FILES
        for command in FEATURE_COMMANDS
    ),
    "hand As Qs Ts 7d 3s --table ultimate-x.toml --plays 3 --multipliers 12,4,1",
    "hand As Qs Ts 7d 3s --table multi-strike.toml --stage 2 --free-ride",
    "web --no-browser --seed 1 --table large.toml --plays 100 --credits 100000",
    "history",
    "history --json",
]


def scale_pays(name, factor):
    pay_table = load_table(name)
    pay_lines = [
        replace(pay_line, pays=tuple(factor * pay for pay in pay_line.pays))
        for pay_line in pay_table.lines
    ]
    return replace(pay_table, name="Large", lines=tuple(pay_lines))


def run_commands(directory, commands, *options, **environment):
    """Return the [exit status, output] of each command, and the overflows."""
    # As in cli.main: on a busy machine, idle BLAS threads slow everything down.
    environment["OPENBLAS_NUM_THREADS"] = "1"
    process = subprocess.run(
        [sys.executable, windows_numpy.__file__, *options],
        input=json.dumps([[shlex.split(text), PLAYER_INPUT] for text in commands]),
        capture_output=True,
        text=True,
        cwd=directory,
        env=os.environ | {"VIDEOPOKER_HOME": str(directory / "home"), **environment},
        timeout=600,
    )
    assert process.returncode == 0, process.stderr
    return json.loads(process.stdout)


def write_pay_tables(directory):
    pay_tables = {
        "large.toml": scale_pays("jacks", 12_500),  # Its royal is the maximum pay.
        "large-wild.toml": scale_pays("deuces and joker", 4999),
        "two-jokers.toml": TWO_JOKER_PAY_TABLES["deuces and two jokers"],
        "jackpot.toml": load_table("jacks").with_pay(0, 100_000, bet=1),
    }
    for file_name, (name, factor) in FEATURE_FILES.items():
        pay_tables[file_name] = scale_pays(name, factor)
    # Each level has its own strategy card, so only the extreme multipliers are kept.
    pay_tables["multi-strike.toml"] = replace(
        pay_tables["multi-strike.toml"],
        feature=MultiStrike((1, 2, 8), (Fraction(7, 100),) * 2),
    )
    for file_name, pay_table in pay_tables.items():
        (directory / file_name).write_text(format_pay_table(pay_table))


def test_the_list_covers_every_command():
    assert {command.split()[0] for command in COMMANDS} == set(
        cli.run_root_command.list_commands(None)
    )


@pytest.fixture(scope="module")
def native_and_emulated_runs(tmp_path_factory):
    """Return both results of ``run_commands``, from two concurrent processes."""
    with ThreadPoolExecutor() as executor:
        futures = []
        for options in (["--native"], []):
            directory = tmp_path_factory.mktemp("commands")
            write_pay_tables(directory)
            futures.append(executor.submit(run_commands, directory, COMMANDS, *options))
    return [future.result() for future in futures]


def test_every_command_gives_the_same_output_without_overflow(native_and_emulated_runs):
    (expected_results, _), (results, overflows) = native_and_emulated_runs
    assert overflows == {}
    for command, result, expected in zip(COMMANDS, results, expected_results):
        assert expected[0] == 0 and expected[1], command
        assert result == expected, command


@pytest.mark.parametrize("file_name", FEATURE_FILES)
def test_strategy_and_analyze_agree_on_the_return_of_a_feature_card(
    native_and_emulated_runs, file_name
):
    _, (results, _) = native_and_emulated_runs
    strategy, [analysis] = [
        json.loads(re.search(r"^[\[{].*", output, re.MULTILINE)[0])
        for command, (_, output) in zip(COMMANDS, results)
        if f"{file_name}.txt" in command
    ]
    assert analysis["return"] == pytest.approx(strategy["return"], rel=1e-9)
    assert 0.99 < analysis["return"] / analysis["perfect_return"] < 1


def test_the_emulation_detects_an_array_without_a_width(tmp_path):
    package = tmp_path / "source" / "videopoker"
    shutil.copytree(Path(videopoker.__file__).parent, package)
    with (package / "analysis" / "arrays.py").open("a") as module_file:
        module_file.write("POWERS_OF_TWO = 1 << np.arange(40)\n")
    commands = ["hand As Qs Ts 7d 3s"]
    _, overflows = run_commands(tmp_path, commands, PYTHONPATH=str(package.parent))
    assert any("arrays.py" in location for location in overflows)
