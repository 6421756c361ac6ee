import tkinter as tk
from tkinter import font
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from videopoker.art.geometry import Box
from videopoker.desktop import dialogs, main_window, report_panel, windowing
from videopoker.desktop.keyboard import KeyListener
from videopoker.desktop.theme import apply_theme, get_scale
from videopoker.play.commands import PressKey
from videopoker.reports.blocks import TextBlock

SYSTEMS = ["win32", "aqua", "x11"]
SCREEN_SIZE = 1920, 1080
SHIFT = 0x1


def count_deliveries(windowing_system, events, state=0):
    """Send ``events``, (sequence, timestamp) pairs, for Space to a new listener."""
    root = Mock(spec=tk.Misc, tk=Mock())
    handle_key = Mock()
    root.tk.call.return_value = windowing_system
    root.winfo_toplevel.return_value = root
    KeyListener(root, handle_key)
    handlers = dict(call.args for call in root.bind_all.call_args_list)
    for sequence, timestamp in events:
        fields = {"keycode": 32, "keysym": "space", "state": state, "time": timestamp}
        handlers[f"<Key{sequence}>"](SimpleNamespace(widget=root, **fields))
    return handle_key.call_count


@pytest.mark.parametrize("system, expected_count", zip(SYSTEMS, [2, 1, 1]))
def test_release_and_press_with_one_timestamp(system, expected_count):
    events = [("Press", 9), ("Release", 9), ("Press", 9), ("Release", 9)]
    assert count_deliveries(system, events) == expected_count


@pytest.mark.parametrize("system", SYSTEMS)
def test_presses_without_a_release_are_auto_repeat(system):
    assert count_deliveries(system, [("Press", 9), ("Press", 509), ("Press", 540)]) == 1


@pytest.mark.parametrize("system, expected_count", zip(SYSTEMS, [1, 0, 0]))
def test_mod1_is_num_lock_only_on_windows(system, expected_count):
    assert count_deliveries(system, [("Press", 9)], state=0x8) == expected_count


@pytest.mark.parametrize("system", ["win32", "aqua"])
@pytest.mark.parametrize("x, y", [(-1500, 100), (2200, 100), (300, -900), (0, 1200)])
def test_dialog_follows_its_owner_to_a_secondary_monitor(system, x, y):
    owner = Box(x, y, 1000, 700)
    box = windowing.compute_dialog_box(system, (400, 200), owner, SCREEN_SIZE, 1)
    assert box == (x + 300, y + 250, 400, 200)


def test_tall_dialog_on_a_secondary_monitor_has_its_owners_height():
    owner = Box(-1000, -700, 640, 480)
    box = windowing.compute_dialog_box("win32", (800, 700), owner, SCREEN_SIZE, 1)
    assert box == (-1080, -700, 800, 480)


@pytest.mark.parametrize("system", SYSTEMS)
def test_dialog_is_clamped_to_the_screen_that_contains_its_owner(system):
    owner = Box(1500, 0, 640, 480)
    box = windowing.compute_dialog_box(system, (800, 2000), owner, SCREEN_SIZE, 1)
    assert box == (1120, 0, 800, 1000)


def test_tk_accepts_a_negative_dialog_position(driver, monkeypatch):
    monkeypatch.setattr(
        dialogs, "compute_dialog_box", lambda *_: Box(-50, -20, 400, 200)
    )
    driver.press_keys("q")
    assert (driver.dialog.winfo_x(), driver.dialog.winfo_y()) == (-50, -20)


@pytest.mark.parametrize(
    "system, dpi, screen_height, expected_scale",
    [
        ("win32", 96, 2160, 1),
        ("win32", 144, 1080, 1.5),
        ("aqua", 72, 1440, 1),
        ("x11", 100, 1200, 1),
        ("x11", 72, 768, 1),
        ("x11", 192, 1200, 2),
        ("x11", 96, 2160, 2),
    ],
)
def test_scale_follows_dpi(system, dpi, screen_height, expected_scale):
    assert windowing.compute_scale(system, dpi, screen_height) == expected_scale


def test_report_text_and_widget_font_double_at_192_dpi(driver):
    root = driver.root
    original_scaling = root.tk.call("tk", "scaling")
    sizes = []
    try:
        for dpi in (96, 192):
            root.tk.call("tk", "scaling", dpi / 72)
            apply_theme(root)
            widget_font = font.nametofont("TkDefaultFont", root)
            report_size = report_panel.ReportPanel(root).font_size
            sizes.append((-widget_font["size"], report_size))
    finally:
        # The scaling belongs to the display connection, which later tests share.
        root.tk.call("tk", "scaling", original_scaling)
    assert sizes == [(14, 14), (28, 28)]


def test_scale_reads_the_dpi_from_tk():
    widget = Mock(**{"tk.call.return_value": "win32"})
    widget.winfo_fpixels = {"1i": 120.0}.get
    assert get_scale(widget) == 1.25


@pytest.mark.parametrize(
    "system, delta, button, expected_units",
    [
        ("win32", 120, None, -2),
        ("win32", -360, None, 6),
        ("win32", -30, None, 0.5),
        ("win32", 0, 4, 0),
        ("aqua", 1, None, -1),
        ("aqua", -7, None, 7),
        ("aqua", 0, None, 0),
        ("x11", 0, 4, -2),
        ("x11", 0, 5, 2),
    ],
)
def test_wheel_distance_and_axis(system, delta, button, expected_units):
    assert windowing.compute_scroll_units(system, delta, button, 0) == expected_units
    assert windowing.compute_scroll_units(system, delta, button, SHIFT) == 0


def open_long_report(driver):
    dialogs.show_report(driver.root, "Report", [TextBlock("text")] * 100)
    driver.flush_events()
    return driver.dialog.report_panel.canvas


def get_scroll_offset(canvas):
    return canvas.canvasy(0) / int(canvas["yscrollincrement"])


def test_x11_wheel_scrolls_only_on_the_vertical_axis(driver):
    canvas = open_long_report(driver)
    driver.click_widget(canvas)
    driver.run_xdotool("click", 5, "click", 5, "click", 7, "click", 7, "click", 4)
    assert get_scroll_offset(canvas) == 2


def test_fractions_of_a_notch_accumulate(driver, monkeypatch):
    monkeypatch.setattr(report_panel, "get_windowing_system", lambda _: "win32")
    canvas = open_long_report(driver)
    for _ in range(8):
        canvas.event_generate("<MouseWheel>", delta=-15)
    assert get_scroll_offset(canvas) == 2


@pytest.mark.parametrize("system, key", zip(SYSTEMS, ["F10", "Control-F2", "F10"]))
def test_help_names_the_menu_key(open_window, monkeypatch, system, key):
    monkeypatch.setattr(main_window, "get_windowing_system", lambda _: system)
    driver = open_window()
    driver.window.handle_input(PressKey("?"))
    assert str((key, "The menus")) in driver.report_text


@pytest.mark.parametrize(
    "owner_span, screen_width, expected_span, expected_owner_span",
    [
        ((100, 800), 1920, (910, 700), (100, 800)),
        ((1000, 800), 1920, (290, 700), (1000, 800)),
        ((560, 800), 1920, (1210, 700), (400, 800)),
        ((283, 800), 1366, (810, 546), (0, 800)),
        ((100, 800), 1280, (770, 500), (0, 760)),
        ((100, 800), 1024, (514, 500), (0, 640)),
        ((0, 1920), 1920, (1410, 500), (0, 1920)),
        ((2000, 800), 1920, (50, 700), (2000, 800)),
    ],
)
def test_adjacent_boxes_share_the_screen(
    owner_span, screen_width, expected_span, expected_owner_span
):
    """A span is an x coordinate and a width."""
    owner = Box(owner_span[0], 0, owner_span[1], 600)
    boxes = windowing.compute_adjacent_boxes(
        Box(50, 9, 700, 500), 500, owner, 640, (screen_width, 768)
    )
    spans = [(box.x, box.width) for box in boxes]
    assert spans == [expected_span, expected_owner_span]
