"""Regenerate the images in docs/images, by playing the real game on a virtual screen.

Given an output directory and a size, as in "shots 800x600", it captures every window.
"""
import io
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import tkinter as tk
from pathlib import Path

import pexpect
import pyte
from PIL import Image, ImageGrab
from playwright.sync_api import sync_playwright
from pyvirtualdisplay import Display

from videopoker.art.fonts import Typeface
from videopoker.art.geometry import Box
from videopoker.art.painter import Painter
from videopoker.desktop.dialogs import Dialog
from videopoker.desktop.main_window import MainWindow, create_view_profile
from videopoker.play.application import Application
from videopoker.play.commands import (
    Action,
    EditField,
    PressKey,
    PressToolButton,
    SelectPayTable,
    SetHold,
    SetOption,
    ToolKind,
)
from videopoker.play.session import Session
from videopoker.process import tune_process
from videopoker.storage.location import get_database_path
from videopoker.storage.store import Store

PUBLISHED_NAMES = {
    "game",
    "hundred-hands",
    "strategy",
    "lab",
    "bankroll",
    "history",
    "machines",
    "lessons",
    "review",
    "ultimate-x",
    "multi-strike",
}
TERMINAL_COLUMN_COUNT = 80
TERMINAL_ROW_COUNT = 24
CELL_WIDTH = 12
CELL_HEIGHT = 24
PHONE_OPTIONS = {
    "viewport": {"width": 360, "height": 640},
    "device_scale_factor": 1.5,
    "is_mobile": True,
    "has_touch": True,
}
PHONE_GAP_WIDTH = 36
#: Each phone screen's arguments to ``videopoker web``, and the keys to press.
PHONE_SCREENS = [
    ("--seed 14 --bet 5 --credits 200", "Space 1 Space"),
    ("--seed 3 --credits 2000 --plays 5 --table '9/6 ddb ultimate x'", "Space Space"),
    ("--seed 14 --bet 5 --credits 200", "Space 1 Space v"),
]


class WindowRecorder:
    """Operates the window, and saves the screenshots in ``names``, or all if None."""

    def __init__(self, output_directory, names):
        self.output_directory = output_directory
        self.names = names
        self.root = tk.Tk()
        self.session = Session(Store(get_database_path()))
        self.application = Application(self.session, create_view_profile(self.root))
        self.window = MainWindow(self.root, self.application)

    def run_event_loop(self, seconds):
        self.root.after(round(seconds * 1000), self.root.quit)
        self.root.mainloop()

    def wait_until_idle(self):
        tool_windows = self.window.tool_windows.values()
        while self.application.view_state.is_busy or any(
            window.is_rendering for window in tool_windows
        ):
            self.run_event_loop(0.1)

    def press_keys(self, *keys):
        for key in keys:
            self.window.handle_input(PressKey(key))

    def deal_cards(self, cards):
        self.session.game.deck.stack(cards)
        self.press_keys("space")

    def save_screenshot(self, name, delay_seconds=1.0):
        """Capture and close the newest dialog, or else capture the main window."""
        self.wait_until_idle()
        self.run_event_loop(delay_seconds)
        self.root.update()  # On a slow computer, a redraw can still be pending.
        dialogs = [
            child for child in self.root.winfo_children() if isinstance(child, Dialog)
        ]
        window = dialogs[-1] if dialogs else self.root
        x = window.winfo_rootx()
        y = window.winfo_rooty()
        top = y if dialogs else 0  # The menu bar is above the root's origin.
        bounds = x, top, x + window.winfo_width(), y + window.winfo_height()
        if self.names is None or name in self.names:
            image = ImageGrab.grab(bounds, xdisplay="")
            image.save(self.output_directory / f"{name}.png", optimize=True)
        if dialogs:
            window.request_close()


def play_improving_rounds(session, round_count):
    """Play ``round_count`` rounds, in which the share of best holds increases."""
    from videopoker.analysis.hand import analyze_hand

    for index in range(round_count):
        session.perform_action(Action.DEAL)
        game = session.game
        session.set_hold(game.held or range(index % 2))
        if index % 5 < index // 30 + 2:
            # A hint would exclude the round from the accuracy.
            analysis = analyze_hand(game.cards, game.table, game.bet)
            session.set_hold(analysis.best.positions)
        session.perform_action(Action.DRAW)


def capture_windows(recorder):
    window = recorder.window
    recorder.save_screenshot("opening")
    recorder.session.start_new_game(200)
    play_improving_rounds(recorder.session, 150)
    recorder.press_keys("y")
    recorder.save_screenshot("history")
    recorder.press_keys("m", "space", "space")  # The coach loads this bet's strategy.
    recorder.run_event_loop(3)
    recorder.deal_cards("Kh Qh Jh Th Ks Qs 4c Qd")
    window.handle_input(SetHold((0, 4)))  # A mistake, for the coach to explain.
    recorder.press_keys("space")
    recorder.save_screenshot("game", 2)
    for key, name in [("v", "review"), ("g", "lessons")]:
        recorder.press_keys(key)
        recorder.save_screenshot(name)
    recorder.deal_cards("As Qs Ts 7d 3s Ks Js")
    for keys, name, delay_seconds in [
        (["h", "1", "2"], "hint", 1),
        (["a"], "analyzer", 1),
        (["3", "space"], "royal", 2.2),
        (["n"], "new-game", 1),
        (["p"], "tables", 1),
        (["?"], "help", 1),
        (["l"], "drill-setup", 1),
        (["c"], "strategy", 1),
        (["k"], "bankroll", 1),
    ]:
        recorder.press_keys(*keys)
        recorder.save_screenshot(name, delay_seconds)
    recorder.press_keys("e")
    window.dispatch_command(EditField(ToolKind.LAB, "pay_0", "8000"))
    recorder.save_screenshot("lab")
    recorder.press_keys("w")
    for field_key, text in {
        "pay_table_2": "8/5 jacks",
        "meter_2": "$1,550",
        "pay_table_3": "nsud",
        "coin_3": "$1",
        "cashback": "0.25",
    }.items():
        window.dispatch_command(EditField(ToolKind.MACHINES, field_key, text))
    recorder.save_screenshot("machines")
    recorder.press_keys("l")
    window.dispatch_command(PressToolButton(ToolKind.DRILL, "Start"))
    recorder.wait_until_idle()
    recorder.press_keys("1", "space")
    recorder.save_screenshot("drill")
    recorder.press_keys("escape")
    recorder.save_screenshot("drill-end")
    for name, pay_table_name, hand_count in [
        ("deuces", "bonus deuces", 1),
        ("five-hands", "joker kings", 5),
        ("hundred-hands", "ddb", 100),
    ]:
        window.handle_input(SelectPayTable(pay_table_name))
        window.handle_input(SetOption("Hands", str(hand_count)))
        recorder.deal_cards("Jh Js 2d 9c 4s")
        recorder.press_keys("space")
        recorder.save_screenshot(name, 4)


def capture_feature_games(recorder):
    window = recorder.window
    for name, pay_table_name, hand_count, deals in [
        (
            "ultimate-x",
            "9/6 ddb ultimate x",
            5,
            ["Qh Qs 8d 8c 4s", "Ah Jh 8h 5h 3c 9h"],
        ),
        (
            "multi-strike",
            "9/6 jacks multi-strike",
            1,
            ["Kh Ks 8d 8c 4s 2d", "9c Td Jh Qs Kd", "7s 7d 7h Ac 3d 5s 5c"],
        ),
    ]:
        window.handle_input(SelectPayTable(pay_table_name))
        window.handle_input(SetOption("Hands", str(hand_count)))
        for cards in deals:
            recorder.wait_until_idle()
            recorder.deal_cards(cards)
            recorder.press_keys("h")
            best_positions = recorder.application.view_state.machine.marked_positions
            window.handle_input(SetHold(best_positions))
            recorder.press_keys("space")
        recorder.save_screenshot(name, 3)


def capture_terminal(output_path):
    screen = pyte.Screen(TERMINAL_COLUMN_COUNT, TERMINAL_ROW_COUNT)
    process = pexpect.spawn(
        f"{sys.executable} -m videopoker text --seed 14 --bet 5",
        env={**os.environ, "TERM": "xterm"},
        dimensions=(TERMINAL_ROW_COUNT, TERMINAL_COLUMN_COUNT),
    )
    for keys in ("", " ", " "):
        process.send(keys)
        time.sleep(2)
        pyte.ByteStream(screen).feed(process.read_nonblocking(1 << 16))
    process.close(force=True)
    size = TERMINAL_COLUMN_COUNT * CELL_WIDTH, TERMINAL_ROW_COUNT * CELL_HEIGHT
    painter = Painter(size, "#101014")
    for row_index in range(TERMINAL_ROW_COUNT):
        for column_index in range(TERMINAL_COLUMN_COUNT):
            box = Box(
                column_index * CELL_WIDTH,
                row_index * CELL_HEIGHT,
                CELL_WIDTH,
                CELL_HEIGHT,
            )
            draw_terminal_cell(painter, box, screen.buffer[row_index][column_index])
    painter.image.save(output_path, optimize=True)


def draw_terminal_cell(painter, box, cell):
    if cell.bg != "default":
        painter.fill_box(box, f"#{cell.bg}")
    foreground = "#dddddd" if cell.fg == "default" else f"#{cell.fg}"
    typeface = Typeface.MONO_BOLD if cell.bold else Typeface.MONO
    center = box.x + box.width / 2, box.y + box.height / 2
    painter.draw_text(cell.data, center, 20, foreground, typeface)


def capture_phone_screen(browser, arguments, keys):
    """Return the page of ``videopoker web`` with ``arguments``, after ``keys``."""
    command = [sys.executable, "-m", "videopoker", "web", "--no-browser"]
    with subprocess.Popen(
        [*command, *shlex.split(arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as process:
        try:
            page = browser.new_page(**PHONE_OPTIONS)
            page.goto(process.stdout.readline().strip(), wait_until="networkidle")
            for key in keys.split():
                page.keyboard.press(key)
                page.wait_for_timeout(1000)
            page.wait_for_selector("#progress", state="hidden")
            image = Image.open(io.BytesIO(page.screenshot()))
            page.close()
            return image
        finally:
            process.terminate()


def capture_phones(output_path):
    """Save the ``PHONE_SCREENS`` side by side."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        images = [capture_phone_screen(browser, *screen) for screen in PHONE_SCREENS]
    stride = images[0].width + PHONE_GAP_WIDTH
    size = stride * len(images) - PHONE_GAP_WIDTH, images[0].height
    montage = Image.new("RGBA", size)
    for index, image in enumerate(images):
        montage.paste(image, (index * stride, 0))
    montage.save(output_path, optimize=True)


def capture_screenshots(output_name=None, screen_size="1920x1080"):
    # numpy reads this when it is first imported, and then starts no threads.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    tune_process()
    output_directory = Path(output_name or Path(__file__).with_name("images"))
    output_directory.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data_directory:
        os.environ["VIDEOPOKER_HOME"] = data_directory
        # pexpect forks, which is safe only before any thread has started.
        capture_terminal(output_directory / "terminal.png")
        capture_phones(output_directory / "phone.png")
        with Display(size=tuple(map(int, screen_size.split("x"))), color_depth=24):
            recorder = WindowRecorder(
                output_directory, None if output_name else PUBLISHED_NAMES
            )
            capture_windows(recorder)
            capture_feature_games(recorder)
            recorder.root.destroy()


if __name__ == "__main__":
    capture_screenshots(*sys.argv[1:])
