"""Differences between Tk 8.6's windowing systems, as pure functions of their names.

``windowing_system`` is the result of ``tk windowingsystem``: "win32", "aqua" (macOS)
or "x11". File names in comments are those of Tk's source.
"""
from __future__ import annotations

import tkinter as tk

from ..art.geometry import Box, Size

_SHIFT_MASK = 0x1
_CONTROL_MASK = 0x4
_BASE_DPI = 96
_BASE_SCREEN_HEIGHT = 1080
_WINDOWS_DELTA_PER_NOTCH = 120
_UNITS_PER_NOTCH = 2
#: Pixels reserved at scale 1 for a dialog's title bar and the taskbar.
_DECORATION_HEIGHT = 80
#: Pixels reserved for the two side borders of a window.
_FRAME_WIDTH = 10


def get_windowing_system(widget: tk.Misc) -> str:
    """Return the name of the windowing system that displays ``widget``."""
    return str(widget.tk.call("tk", "windowingsystem"))


def get_menu_key(windowing_system: str) -> str:
    """Return the key that moves the keyboard focus to the menu bar."""
    return "Control-F2" if windowing_system == "aqua" else "F10"


def get_shortcut_modifier_mask(windowing_system: str) -> int:
    """Return the event state bits of Control and of Alt (on macOS, Command)."""
    # On Windows, 0x8 is Num Lock.
    return _CONTROL_MASK | (0x20000 if windowing_system == "win32" else 0x8)


def has_release_before_repeat(windowing_system: str) -> bool:
    """Return whether auto-repeat sends a release and a press with one timestamp.

    The X server does, and Tk imitates it on macOS (tkMacOSXKeyEvent.c). Windows
    repeats only the press, and there Tk timestamps an event when it dequeues it
    (tkWinX.c), so separate keystrokes can share a timestamp.
    """
    return windowing_system != "win32"


def compute_scale(windowing_system: str, dpi: float, screen_height: int) -> float:
    """Return the factor, at least 1, for sizes designed at 96 ``dpi``."""
    if windowing_system == "aqua":
        return 1.0  # Tk's pixels are points, which macOS scales itself.
    factor = dpi / _BASE_DPI
    if windowing_system == "x11":
        # Most X servers report 96 dpi for any monitor, so resolution counts too.
        quarter_count = max(round(4 * factor), 4 * screen_height // _BASE_SCREEN_HEIGHT)
        factor = quarter_count / 4
    return max(1.0, factor)


def compute_scroll_units(
    windowing_system: str, delta: int, button: int | None, state: int
) -> float:
    """Return the downward distance of a wheel event, in scroll units.

    ``button`` is 4 or 5 for X11's wheel buttons, and None for ``<MouseWheel>``.
    """
    if state & _SHIFT_MASK:
        return 0  # Tk reports the horizontal axis as Shift, on every system.
    if button is not None:
        is_wheel = windowing_system == "x11"  # Elsewhere these are side buttons.
        return is_wheel * (-_UNITS_PER_NOTCH if button == 4 else _UNITS_PER_NOTCH)
    if windowing_system == "aqua":
        return -delta
    return -delta * _UNITS_PER_NOTCH / _WINDOWS_DELTA_PER_NOTCH


def compute_dialog_box(
    windowing_system: str, size: Size, owner: Box, screen_size: Size, scale: float
) -> Box:
    """Return the box of a dialog of ``size``, centred on ``owner`` and on its monitor.

    On X11 ``screen_size`` spans every monitor. Elsewhere it is the primary monitor's,
    and Tk has no query for the others: there, only ``owner`` is known to be visible.
    """
    center_x, center_y = owner.center
    screen = Box(0, 0, *screen_size)
    if windowing_system == "x11" or screen.contains_point(center_x, center_y):
        bounds = screen._replace(
            height=screen.height - round(_DECORATION_HEIGHT * scale)
        )
    else:
        # A report scrolls vertically, but a row of fields needs its full width.
        width = max(size[0], owner.width)
        bounds = owner._replace(x=center_x - width // 2, width=width)
    width = min(size[0], bounds.width)
    height = min(size[1], bounds.height)
    x = max(bounds.x, min(center_x - width // 2, bounds.right - width))
    y = max(bounds.y, min(center_y - height // 2, bounds.bottom - height))
    return Box(x, y, width, height)


def compute_adjacent_boxes(
    box: Box, min_width: int, owner: Box, min_owner_width: int, screen_size: Size
) -> tuple[Box, Box]:
    """Return ``box`` and ``owner``, side by side on the screen.

    If they do not fit, ``box`` narrows as far as ``min_width``, and then ``owner`` as
    far as ``min_owner_width``; only then do they overlap. An ``owner`` that is
    maximized, or on another monitor, does not change.
    """
    screen = Box(0, 0, *screen_size)
    if not screen.contains_point(*owner.center):
        return box, owner
    free_width = screen.width - 2 * _FRAME_WIDTH
    width = min(box.width, max(min_width, free_width - owner.width))
    x = min(owner.right, free_width - width)
    if x < owner.right and owner.x >= width + _FRAME_WIDTH:
        return box._replace(x=owner.x - width - _FRAME_WIDTH, width=width), owner
    if owner.width < free_width:
        owner_width = min(owner.width, max(min_owner_width, x))
        owner = owner._replace(x=max(0, x - owner_width), width=owner_width)
    return box._replace(x=x + _FRAME_WIDTH, width=width), owner
