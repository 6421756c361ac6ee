"""Translation between Tk's key events and the application's key names."""
from __future__ import annotations

import tkinter as tk
from functools import partial
from tkinter import ttk
from typing import Callable, Iterable

from . import windowing

ENTER_KEYSYMS = ("Return", "KP_Enter")
_KEYS_BY_KEYSYM = {
    **dict.fromkeys(ENTER_KEYSYMS, "enter"),
    "space": "space",
    "Escape": "escape",
    "F1": "?",
}
#: Longer than any usual auto-repeat delay.
_REPEAT_TIMEOUT_MS = 700


class KeyListener:
    """Calls ``handle_key`` for each key press in ``root``, ignoring auto-repeat."""

    def __init__(self, root: tk.Tk, handle_key: Callable[[str], None]) -> None:
        self._root = root
        self._handle_key = handle_key
        windowing_system = windowing.get_windowing_system(root)
        self._modifier_mask = windowing.get_shortcut_modifier_mask(windowing_system)
        self._has_release_before_repeat = windowing.has_release_before_repeat(
            windowing_system
        )
        #: The last press time of each key that is down. Releases can be lost.
        self._press_times: dict[int, int] = {}
        #: The keycode and time of the last release.
        self._last_release = 0, 0
        # Dialogs are included, so that a key that closes one cannot repeat in ``root``.
        root.bind_all("<KeyPress>", self._handle_press, add=True)
        root.bind_all("<KeyRelease>", self._handle_release, add=True)

    def _handle_press(self, event: tk.Event[tk.Misc]) -> None:
        is_repeat = self._is_auto_repeat(event)
        self._press_times[event.keycode] = event.time
        # tkinter passes a destroyed widget as its name.
        widget: object = event.widget
        is_in_root = (
            isinstance(widget, tk.Misc) and widget.winfo_toplevel() is self._root
        )
        has_modifier = int(event.state) & self._modifier_mask
        key = _KEYS_BY_KEYSYM.get(event.keysym) or event.char
        if key and is_in_root and not is_repeat and not has_modifier:
            self._handle_key(key)

    def _handle_release(self, event: tk.Event[tk.Misc]) -> None:
        self._press_times.pop(event.keycode, None)
        if self._has_release_before_repeat:
            self._last_release = event.keycode, event.time

    def _is_auto_repeat(self, event: tk.Event[tk.Misc]) -> bool:
        press_time = self._press_times.get(event.keycode)
        is_down = (
            press_time is not None and 0 <= event.time - press_time < _REPEAT_TIMEOUT_MS
        )
        return is_down or self._last_release == (event.keycode, event.time)


def bind_button_keys(
    widget: tk.Misc, keysyms: Iterable[str], button: ttk.Button
) -> None:
    """Make each of ``keysyms``, typed in ``widget``, invoke ``button``."""
    # Invoking on release leaves no event of the keystroke for the next window.
    for keysym in keysyms:
        widget.bind(f"<KeyPress-{keysym}>", partial(_press_button, button))
        widget.bind(f"<KeyRelease-{keysym}>", partial(_release_button, button))


def _press_button(button: ttk.Button, _: tk.Event[tk.Misc]) -> str:
    button.state(["pressed"])
    return "break"


def _release_button(button: ttk.Button, _: tk.Event[tk.Misc]) -> None:
    if button.instate(["pressed"]):
        button.state(["!pressed"])
        button.invoke()
