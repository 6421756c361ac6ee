"""Time the browser view in headless Chromium; see docs/performance.md.

An optional argument is the milliseconds of ``import numpy``, the start's baseline.
"""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from statistics import median, quantiles
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import sync_playwright

GAME_ARGUMENTS = {
    "1 hand": [],
    "10 hands of Ultimate X": ["--table", "9/6 ddb ultimate x", "--plays", "10"],
    "100 hands": ["--plays", "100"],
}
PHONE_OPTIONS = {"viewport": {"width": 360, "height": 640}, "device_scale_factor": 2}
DESKTOP_OPTIONS = {"viewport": {"width": 1920, "height": 1080}}
ROUND_KEYS = {"deal": "Space", "hold": "1", "draw": "Space"}
START_COUNT = 5
SERVER_ROUND_COUNT = 100
PAGE_ROUND_COUNT = 20
#: The time in which the coach starts and the page preloads the deck.
WARM_UP_SECONDS = 3
INPUT_INTERVAL_SECONDS = 0.15
#: Sets ``paintDuration`` to a promise of the milliseconds from the next key's event
#: until the frame with the machine's first change has been painted.
OBSERVE_PAINT_SCRIPT = """() => {
  window.paintDuration = new Promise((resolve) => {
    const observeMachine = ({ timeStamp }) => {
      const observer = new MutationObserver(() => {
        observer.disconnect();
        const reportDuration = () => resolve(performance.now() - timeStamp);
        requestAnimationFrame(() => setTimeout(reportDuration));
      });
      const options = { subtree: true, attributes: true, childList: true };
      observer.observe(document.getElementById("machine"), options);
    };
    addEventListener("keydown", observeMachine, { capture: true, once: true });
  });
}"""


@contextmanager
def serve_game(*arguments):
    """Yield the URL of a new server, with coaching on and an empty database."""
    command = [sys.executable, "-m", "videopoker", "web", "--no-browser"]
    with tempfile.TemporaryDirectory() as data_directory, subprocess.Popen(
        [*command, "--coach", "review", "--credits", "100000", *arguments],
        env={**os.environ, "VIDEOPOKER_HOME": data_directory},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:
        try:
            url = process.stdout.readline().strip()
            if not url:
                raise RuntimeError(f"{process.args} printed no URL")
            yield url
        finally:
            process.terminate()


def print_durations(label, durations):
    percentile = quantiles(durations, n=20, method="inclusive")[-1]
    text = f"{median(durations):9.2f} ms   95th percentile {percentile:.1f}"
    print(f"  {label:54}{text}", flush=True)


def measure_start(browser):
    """Return the milliseconds from the command until the page has loaded."""
    with closing(browser.new_page(**PHONE_OPTIONS)) as page:
        start_time = time.perf_counter()
        with serve_game() as url:
            # The load event follows the scripts, the styles and the visible images.
            page.goto(url)
            return (time.perf_counter() - start_time) * 1000


def measure_first_load(browser, arguments, page_options):
    """Return the bytes received, with headers, until the deck has been preloaded."""
    with serve_game(*arguments) as url:
        with closing(browser.new_page(**page_options)) as page:
            page.goto(url, wait_until="networkidle")
            return page.evaluate(
                """performance.getEntries()
                .reduce((total, entry) => total + (entry.transferSize ?? 0), 0)"""
            )


def measure_responses(url):
    """Return the milliseconds of each command's HTTP round trips, by its name."""
    address = urlsplit(url)
    connection = HTTPConnection(address.netloc)
    query = {"page": "benchmark", "revision": 0}

    def send_command(*command):
        start_time = time.perf_counter()
        path = f"{address.path}commands?{urlencode(query)}"
        headers = {"Content-Type": "application/json"}
        connection.request("POST", path, json.dumps(command).encode(), headers)
        body = connection.getresponse().read()
        duration = (time.perf_counter() - start_time) * 1000
        update = json.loads(body)
        query.update(update["versions"], revision=update["revision"])
        return duration

    durations = defaultdict(list)
    with closing(connection):
        send_command("Poll")
        time.sleep(WARM_UP_SECONDS)
        for _ in range(SERVER_ROUND_COUNT):
            for name, key in ROUND_KEYS.items():
                durations[name].append(send_command("PressKey", key.lower()))
            durations["idle poll"].append(send_command("Poll"))
    return durations


def measure_paints(page, round_count):
    """Return the milliseconds from each key to its paint, by the move's name."""
    durations = defaultdict(list)
    for _ in range(round_count):
        for name, key in ROUND_KEYS.items():
            page.evaluate(OBSERVE_PAINT_SCRIPT)
            page.keyboard.press(key)
            time.sleep(INPUT_INTERVAL_SECONDS)
            durations[name].append(page.evaluate("paintDuration"))
    return durations


def benchmark_game(browser, label, arguments):
    with serve_game(*arguments) as url:
        for name, durations in measure_responses(url).items():
            print_durations(f"{label}: {name}, answered", durations)
    with serve_game(*arguments) as url:
        with closing(browser.new_page(**PHONE_OPTIONS)) as page:
            page.goto(url)
            durations = sum(measure_paints(page, 4).values(), [])
            print_durations(f"{label}: the first 12 keys, painted", durations)
            time.sleep(WARM_UP_SECONDS)
            for name, durations in measure_paints(page, PAGE_ROUND_COUNT).items():
                print_durations(f"{label}: {name}, painted", durations)
    for name, options in {"phone": PHONE_OPTIONS, "desktop": DESKTOP_OPTIONS}.items():
        kilobytes = measure_first_load(browser, arguments, options) / 1000
        row_label = f"{label}: first load, {name}"
        print(f"  {row_label:54}{kilobytes:9.0f} KB", flush=True)


def run_benchmarks(numpy_milliseconds=None):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        duration = median(measure_start(browser) for _ in range(START_COUNT))
        text = f"  {'web: command to playable page':54}{duration:9.2f} ms"
        if numpy_milliseconds:
            text += f"{duration / numpy_milliseconds:8.3g}x numpy"
        print(text, flush=True)
        for label, arguments in GAME_ARGUMENTS.items():
            benchmark_game(browser, label, arguments)


if __name__ == "__main__":
    run_benchmarks(*map(float, sys.argv[1:]))
