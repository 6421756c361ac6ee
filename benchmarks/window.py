"""The window's latency and memory use, with coaching and saving on. run.py runs it."""
import os
import sys
import time
import tkinter as tk
from statistics import median, quantiles

from videopoker.desktop.main_window import MainWindow, create_view_profile
from videopoker.play.application import Application
from videopoker.play.commands import PressKey, SetOption, ToolKind
from videopoker.play.session import Session
from videopoker.process import tune_process
from videopoker.storage.location import get_database_path
from videopoker.storage.store import Store

KEYS_BY_STEP = {"deal": "space", "hold": "3", "draw": "space", "bet": "b"}


def run_event_loop(root, seconds):
    root.after(round(seconds * 1000), root.quit)
    root.mainloop()


def measure_latency(root, function, *arguments):
    """Return the milliseconds until the X server has drawn ``function``'s effect."""
    start_time = time.perf_counter()
    function(*arguments)
    root.update_idletasks()
    root.winfo_pointerxy()  # A round trip to the X server waits for its drawing.
    return (time.perf_counter() - start_time) * 1000


def print_latencies(root, name, latencies):
    label = f"{root.winfo_width()}x{root.winfo_height()}: {name}"
    percentile_95 = quantiles(latencies, n=20)[-1]
    print(
        f"  {label:54}{median(latencies):9.2f} ms   95%: {percentile_95:.1f} ms",
        flush=True,
    )


def play_rounds(window, round_count, pause_seconds):
    """Play ``round_count`` rounds, and return the latencies of each step."""
    latencies = {step: [] for step in KEYS_BY_STEP}
    for _ in range(round_count):
        for step, key in KEYS_BY_STEP.items():
            latency = measure_latency(window.root, window.handle_input, PressKey(key))
            latencies[step].append(latency)
            run_event_loop(window.root, pause_seconds)
    return latencies


def format_resource_usage(root):
    with open("/proc/self/statm") as file:
        megabytes = int(file.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20
    image_count = len(root.image_names())
    timer_count = len(root.tk.call("after", "info"))
    return f"{megabytes} MB, {image_count} images, {timer_count} timers"


def benchmark_leaks(window):
    for round_count in (2000, 8000):
        play_rounds(window, round_count, 0)
        usage = format_resource_usage(window.root)
        print(f"  after {round_count:,} more rounds: {usage}", flush=True)


def benchmark_latency(window):
    root = window.root
    initial_latencies = sum(play_rounds(window, 3, 0.2).values(), [])
    print_latencies(root, "any key, in the first seconds", initial_latencies)
    for step, latencies in play_rounds(window, 15, 0.3).items():
        print_latencies(root, step, latencies)
    window.handle_input(SetOption("Hands", "100"))
    window.handle_input(SetOption("Speed", "Instant"))
    print_latencies(root, "draw of 100 hands", play_rounds(window, 20, 0.02)["draw"])
    window.handle_input(PressKey("e"))
    run_event_loop(root, 1)
    variable = window.tool_windows[ToolKind.LAB].get_field_widget("pay_0").text_variable
    latencies = []
    for royal_pay in range(4001, 9000, 170):
        latencies.append(measure_latency(root, variable.set, str(royal_pay)))
        run_event_loop(root, 0.12)
    print_latencies(root, "lab keystroke", latencies)


def run_benchmark(benchmark):
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in the command.
    tune_process()
    root = tk.Tk()
    session = Session(Store(get_database_path()))
    session.start_new_game(10**6)
    window = MainWindow(root, Application(session, create_view_profile(root)))
    window.handle_input(SetOption("Hands", "1"))
    window.handle_input(SetOption("Speed", "Normal"))
    run_event_loop(root, 1)
    benchmark(window)


if __name__ == "__main__":
    run_benchmark(benchmark_leaks if sys.argv[1:] == ["leaks"] else benchmark_latency)
