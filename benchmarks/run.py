"""Time every feature against two baselines, in one run; see docs/performance.md.

Name sections to run only those:
library commands features training history terminal window web leaks
"""
import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from statistics import median

import pexpect
from PIL import ImageGrab
from pyvirtualdisplay import Display

import videopoker as vp
from videopoker.play.application import Application
from videopoker.play.commands import Action, CloseTool, OpenTool, Poll, ToolKind
from videopoker.play.profile import ViewProfile
from videopoker.play.session import Session
from videopoker.play.settings import CoachMode
from videopoker.play.tools.toolbox import preload_tools
from videopoker.process import tune_process
from videopoker.storage.location import get_database_path
from videopoker.storage.store import Store

BENCHMARK_DIRECTORY = Path(__file__).resolve().parent
COMMAND = [sys.executable, "-m", "videopoker"]
#: A child's peak memory starts at its parent's size, so this small process starts it.
LAUNCHER_SOURCE = """
import resource, subprocess, sys, time
start_time = time.perf_counter()
null = subprocess.DEVNULL
subprocess.run(sys.argv[1:], check=True, stdout=null, stderr=null)
print(time.perf_counter() - start_time)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
#: The database tables that have rows for each round, and their round id columns.
ROUND_ID_COLUMNS = {"rounds": "id", "stages": "round_id", "pay_line_wins": "round_id"}
PLAYED_ROUND_COUNT = 1000
STORED_ROUND_COUNT = 1_000_000
#: A point on the Deal button, which is drawn last, on a screen of 800x630.
DEAL_BUTTON_PIXEL = (622, 585)
WINDOW_TIMEOUT_SECONDS = 10
#: Longer than a frame of a busy tool's spinner.
TERMINAL_IDLE_SECONDS = 0.3
COACH_PREPARATION_SECONDS = 2
TERMINAL_TOOL_NAMES = {
    "a": "the analyzer",
    "c": "the strategy card",
    "e": "the lab",
    "k": "the bankroll",
    "w": "which machine",
    "l": "the drill",
    "y": "the history",
    "v": "the review",
    "g": "the lessons",
}
OTHER_FEATURE_GAMES = (
    "9/6 jacks super times pay",
    "8/5 bonus hot roll",
    "9/6 jacks multi-strike",
    "8/5 bonus quick quads",
    "9/6 jacks reversible royal",
)
ULTIMATE_X_ROUND_COUNT = 20_000_000


def measure_call(function, *arguments):
    """Return the milliseconds that ``function(*arguments)`` takes."""
    start_time = time.perf_counter()
    function(*arguments)
    return (time.perf_counter() - start_time) * 1000


def measure_process(command, run_count):
    """Return the median milliseconds of ``command``, and its peak memory in MB."""
    launcher_command = [sys.executable, "-S", "-c", LAUNCHER_SOURCE, *command]
    outputs = [
        subprocess.check_output(launcher_command, stdin=subprocess.DEVNULL).split()
        for _ in range(run_count)
    ]
    seconds = median(float(output[0]) for output in outputs)
    return seconds * 1000, int(outputs[0][1]) / 1024


def measure_baselines(output_directory):
    """Return the milliseconds of each baseline; compile into ``output_directory``."""
    program_path = output_directory / "baseline"
    source_path = BENCHMARK_DIRECTORY / "baseline.c"
    subprocess.run(["cc", "-O3", "-o", program_path, source_path], check=True)
    output = subprocess.check_output([program_path, *"800 50 25 9 6 4 3 2 1".split()])
    return {
        "C": json.loads(output)["per_table_ms"],
        "numpy": measure_process([sys.executable, "-c", "import numpy"], 9)[0],
    }


class Reporter:
    """Prints durations, as multiples of ``baselines`` where one applies."""

    def __init__(self, baselines):
        self.baselines = baselines

    def print_result(self, label, milliseconds, baseline_name=None, megabytes=None):
        ratio = ""
        if baseline_name:
            multiple = milliseconds / self.baselines[baseline_name]
            ratio = f"{multiple:.3g}x {baseline_name}"
        memory = f"{megabytes:.0f} MB" if megabytes else ""
        print(f"  {label:54}{milliseconds:9.2f} ms {ratio:>13} {memory:>7}", flush=True)

    def time_command(self, label, arguments, run_count=3, baseline_name=None):
        arguments = arguments.split() if isinstance(arguments, str) else arguments
        milliseconds, megabytes = measure_process([*COMMAND, *arguments], run_count)
        self.print_result(label, milliseconds, baseline_name, megabytes)

    def time_first_prompt(self, label):
        durations = []
        for _ in range(7):
            start_time = time.perf_counter()
            process = pexpect.spawn(COMMAND[0], [*COMMAND[1:], "text"], timeout=30)
            process.expect("quit")
            durations.append((time.perf_counter() - start_time) * 1000)
            process.close(force=True)
        self.print_result(label, median(durations), "numpy")


def generate_pay_tables(name, count):
    """Yield ``count`` copies of the pay table ``name``, each with one random pay."""
    pay_table = vp.load_table(name)
    rng = random.Random(name)
    for _ in range(count):
        index = rng.randrange(len(pay_table.lines))
        pay = pay_table.lines[index].get_pay(5) * rng.uniform(0.8, 1.3)
        yield pay_table.with_pay(index, round(pay))


def benchmark_library(reporter):
    for name in ("jacks", "ddb", "fpdw", "joker kings"):
        vp.analyze(name)
        for function in (vp.analyze, vp.perfect_return):
            pay_tables = generate_pay_tables(name, 40)
            durations = [measure_call(function, pay_table) for pay_table in pay_tables]
            label = f"{function.__name__}: one more {name} table"
            reporter.print_result(label, median(durations), "C")
    pay_table = vp.load_table("jacks")
    rng = random.Random(1)
    for gone_count in (0, 20):
        samples = [rng.sample(pay_table.cards, 5 + gone_count) for _ in range(200)]
        durations = [
            measure_call(vp.analyze_hand, cards[:5], pay_table, 5, cards[5:])
            for cards in samples
        ]
        label = f"analyze_hand, {gone_count} cards gone"
        reporter.print_result(label, median(durations), "C")
    game = vp.Game(pay_table, plays=100, credits=1_000_000)
    durations = []
    for _ in range(100):
        game.deal()
        durations.append(measure_call(game.draw))
    reporter.print_result("Game.draw, 100 hands", median(durations), "C")
    for round_count in (10_000, 100_000):
        duration = measure_call(vp.trip_risk, 5000, round_count)
        reporter.print_result(f"trip_risk, {round_count:,} rounds", duration)


def benchmark_commands(reporter):
    time_command = reporter.time_command
    reporter.time_first_prompt("text: first prompt")
    time_command("analyze --json", "analyze jacks --json", 9, "numpy")
    time_command("hand --json", "hand AsQsTs7d3s --json", 9, "numpy")
    time_command("analyze, with the 100% royal", "analyze jacks")
    shorthands = [
        f"jacks {800 + index}-50-{20 + index % 9}-9-6-4-3-2-1" for index in range(200)
    ]
    time_command("analyze --json, 200 tables", ["analyze", "--json", *shorthands])
    time_command("tables", "tables")
    time_command("drill, to the first hand", "drill --seed 1")
    for level in ("simple", "full"):
        time_command(f"strategy: Jacks, {level}", f"strategy --level {level}")
    for name in ("fpdw", "20/7/5-joker-kings", "aa", "20/8/7-2pjw"):
        arguments = f"strategy --level perfect --table {name}"
        time_command(f"strategy: {name}, perfect", arguments, 1)
    risk = "risk --bankroll 5000 --rounds"
    time_command("risk: 10,000 rounds", f"{risk} 10000")
    time_command("risk: 100,000 rounds", f"{risk} 100000", 1)
    for meter in (5231, 1_000_000):
        label = f"risk: 100,000 rounds with a royal of {meter:,}"
        time_command(label, f"{risk} 100000 --meter royal={meter}", 1)
    time_command("risk: 10,000 rounds of 100 hands", f"{risk} 10000 --plays 100", 1)
    simulate = "simulate --rounds 1e8"
    time_command("simulate: 100,000,000 rounds", simulate, 1)
    time_command("simulate: the same with a joker", f"{simulate} --table djw", 1)


def benchmark_features(reporter):
    def time_analysis(label, *arguments):
        arguments = ["analyze", "--json", *arguments]
        reporter.time_command(f"analyze --json: {label}", arguments, 3, "C")

    for name in ("9/6 ddb ultimate x", "bonus deuces ultimate x"):
        time_analysis(f"{name}, 10 hands", name, "--plays", "10")
    for name in OTHER_FEATURE_GAMES:
        time_analysis(name, name)
    simulate = ["simulate", "--table", "9/6 ddb ultimate x", "--plays", "3"]
    label = f"simulate: {ULTIMATE_X_ROUND_COUNT:,} rounds of 3-hand Ultimate X"
    arguments = [*simulate, "--rounds", str(ULTIMATE_X_ROUND_COUNT)]
    reporter.time_command(label, arguments, 1)
    label = "a verdict in 10-hand Ultimate X, once solved"
    reporter.print_result(label, measure_verdict("9/6 ddb ultimate x", 10))


def measure_verdict(name, hand_count):
    """Return the median milliseconds of a coached draw in the game ``name``."""
    pay_table = vp.load_table(name)
    vp.analyze(pay_table, plays=hand_count)
    options = {"pay_table": pay_table, "hand_count": hand_count, "seed": 1}
    session = Session(Store(get_database_path()), coach=CoachMode.REVIEW, **options)
    durations = []
    with closing(session):
        session.start_new_game(10_000)
        for _ in range(100):
            session.perform_action(Action.DEAL)
            durations.append(measure_call(session.perform_action, Action.DRAW))
    return median(durations)


def benchmark_training(reporter):
    for name in ("jacks", "9/6 ddb ultimate x"):
        for difficulty in ("normal", "expert"):
            arguments = ["drill", "--table", name, "--difficulty", difficulty]
            reporter.time_command(f"drill: {name}, {difficulty}", arguments)
    with closing(Session(Store(get_database_path()))) as session:
        application = Application(session, ViewProfile())
        start_time = time.perf_counter()
        application.dispatch(OpenTool(ToolKind.LESSONS))
        while not application.view_state.tools[0].report:
            time.sleep(0.005)
            application.dispatch(Poll())
        duration = (time.perf_counter() - start_time) * 1000
        reporter.print_result("the first lesson's page", duration)
        preload_tools()
        durations = []
        for tool_kind in ToolKind:
            durations.append(measure_call(application.dispatch, OpenTool(tool_kind)))
            while application.view_state.is_busy:
                time.sleep(0.005)
                application.dispatch(Poll())
            application.dispatch(CloseTool(tool_kind))
        reporter.print_result("opening the slowest tool", max(durations))


def populate_history(database_path):
    """Play some rounds into ``database_path``, and copy them to the stored count."""
    with closing(Session(Store(database_path), coach=CoachMode.OFF)) as session:
        session.start_new_game(10_000)
        for _ in range(PLAYED_ROUND_COUNT):
            session.perform_action(Action.DEAL)
            session.perform_action(Action.DRAW)
    with closing(sqlite3.connect(database_path)) as connection, connection:
        statements = []
        for table_name, id_column in ROUND_ID_COLUMNS.items():
            columns = connection.execute(f"PRAGMA table_info({table_name})")
            expressions = [
                f"{name} + ?" if name == id_column else name for _, name, *_ in columns
            ]
            statements.append(
                f"INSERT INTO {table_name} SELECT {', '.join(expressions)} "
                f"FROM {table_name} WHERE {id_column} <= {PLAYED_ROUND_COUNT}"
            )
        for offset in range(PLAYED_ROUND_COUNT, STORED_ROUND_COUNT, PLAYED_ROUND_COUNT):
            for statement in statements:
                connection.execute(statement, [offset])


def benchmark_history(reporter):
    database_path = get_database_path()
    populate_history(database_path)
    rounds = f"{STORED_ROUND_COUNT:,} rounds"
    reporter.time_first_prompt(f"text: first prompt, {rounds} stored")
    reporter.time_command(f"history, {rounds}", "history")
    with closing(sqlite3.connect(database_path)) as connection, connection:
        connection.execute("UPDATE rounds SET played_at = 0 WHERE id <= 10000")
    reporter.time_command("history --since, 99% of them", "history --since 2022")
    arguments = ["history", "--csv", database_path.with_name("export.csv"), "--force"]
    reporter.time_command(f"history --csv, {rounds}", arguments, 1)


def measure_key(process, key):
    """Return the milliseconds from sending ``key`` to the frame; then await silence."""
    start_time = time.perf_counter()
    process.send(key)
    process.read_nonblocking(timeout=30)
    milliseconds = (time.perf_counter() - start_time) * 1000
    with suppress(pexpect.TIMEOUT):
        while True:
            process.read_nonblocking(65536, TERMINAL_IDLE_SECONDS)
    return milliseconds


@contextmanager
def start_terminal_game(hand_count):
    """Yield a full-screen game of ``hand_count`` hands, after its first round."""
    arguments = f"text --seed 1 --credits 100000 --plays {hand_count}".split()
    environment = os.environ | {"TERM": "xterm-256color"}
    process = pexpect.spawn(COMMAND[0], [*COMMAND[1:], *arguments], env=environment)
    process.delaybeforesend = None
    with closing(process):
        process.expect("quit")
        time.sleep(COACH_PREPARATION_SECONDS)
        for _ in range(2):
            measure_key(process, " ")
        yield process


def benchmark_terminal(reporter):
    for hand_count in (1, 10, 100):
        with start_terminal_game(hand_count) as process:
            durations = [measure_key(process, key) for key in " 1 " * 7]
        label = f"key to screen: deal, hold or draw, --plays {hand_count}"
        reporter.print_result(label, median(durations))
    with start_terminal_game(1) as process:
        for key, tool_name in TERMINAL_TOOL_NAMES.items():
            durations = [measure_key(process, next_key) for next_key in f"{key}q" * 3]
            label = f"key to screen: open {tool_name}"
            reporter.print_result(label, median(durations[::2]))


def wait_until_window_is_drawn():
    deadline = time.monotonic() + WINDOW_TIMEOUT_SECONDS
    while ImageGrab.grab(xdisplay="").getpixel(DEAL_BUTTON_PIXEL)[0] < 250:
        if time.monotonic() > deadline:
            raise TimeoutError(f"no window after {WINDOW_TIMEOUT_SECONDS} seconds")
        time.sleep(0.005)


def run_window_script(screen_size, *arguments):
    with Display(size=screen_size, color_depth=24):
        script_path = BENCHMARK_DIRECTORY / "window.py"
        subprocess.run([sys.executable, script_path, *arguments], check=True)


def benchmark_window(reporter):
    durations = []
    for _ in range(5):
        # Without -noreset, Xvfb restarts each time that a screenshot's client closes.
        with Display(size=(800, 630), color_depth=24, extra_args=["-noreset"]):
            start_time = time.perf_counter()
            with subprocess.Popen(COMMAND) as process:
                try:
                    wait_until_window_is_drawn()
                    durations.append((time.perf_counter() - start_time) * 1000)
                finally:
                    process.kill()
    reporter.print_result("window: first frame", median(durations), "numpy")
    for screen_size in ((1920, 1080), (3840, 2160)):
        run_window_script(screen_size)


def benchmark_web(reporter):
    script_path = BENCHMARK_DIRECTORY / "web.py"
    baseline = str(reporter.baselines["numpy"])
    subprocess.run([sys.executable, script_path, baseline], check=True)


def benchmark_leaks(reporter):
    run_window_script((1280, 800), "leaks")


SECTIONS = {
    "library": benchmark_library,
    "commands": benchmark_commands,
    "features": benchmark_features,
    "training": benchmark_training,
    "history": benchmark_history,
    "terminal": benchmark_terminal,
    "window": benchmark_window,
    "web": benchmark_web,
    "leaks": benchmark_leaks,
}


def run_benchmarks(section_names):
    tune_process()
    with tempfile.TemporaryDirectory() as directory:
        baselines = measure_baselines(Path(directory))
        print(
            f"baseline.c: {baselines['C']:.1f} ms a table; "
            f"import numpy: {baselines['numpy']:.0f} ms"
        )
        reporter = Reporter(baselines)
        for name in section_names:
            os.environ["VIDEOPOKER_HOME"] = str(Path(directory, name))
            print(name.title(), flush=True)
            SECTIONS[name](reporter)


if __name__ == "__main__":
    if unknown_names := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"the sections are {list(SECTIONS)}, not {sorted(unknown_names)}")
    run_benchmarks(sys.argv[1:] or SECTIONS)
