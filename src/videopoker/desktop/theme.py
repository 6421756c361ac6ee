"""The fonts and colours of Tk's widgets."""
import tkinter as tk
from tkinter import font, ttk

from .. import palette
from .windowing import compute_scale, get_windowing_system

BASE_FONT_SIZE = 14
DEFAULT_BUTTON_STYLE = "Default.TButton"


def get_scale(widget: tk.Misc) -> float:
    """Return the factor for dialog sizes on the screen that displays ``widget``."""
    dpi = widget.winfo_fpixels("1i")
    return compute_scale(get_windowing_system(widget), dpi, widget.winfo_screenheight())


def scale_length(widget: tk.Misc, length: float) -> int:
    """Return ``length``, designed at 96 dpi, in pixels of the screen of ``widget``."""
    return round(length * get_scale(widget))


def apply_theme(root: tk.Tk) -> None:
    """Set the fonts, styles and options of the widgets created later in ``root``."""
    font_size = -scale_length(root, BASE_FONT_SIZE)  # Negative sizes are in pixels.
    for font_name in ("TkDefaultFont", "TkTextFont", "TkMenuFont", "TkCaptionFont"):
        font.nametofont(font_name, root).configure(size=font_size, weight="normal")
    _configure_styles(root)
    _configure_options(root)
    root.event_add("<<SelectAll>>", "<Control-a>")
    root.event_delete("<<LineStart>>", "<Control-a>")


def _configure_styles(root: tk.Tk) -> None:
    style = ttk.Style(root)
    style.theme_use("clam")
    style.configure(
        ".",
        background=palette.BACKGROUND,
        foreground=palette.WHITE,
        fieldbackground=palette.FIELD_BACKGROUND,
        troughcolor=palette.FIELD_BACKGROUND,
        insertcolor=palette.WHITE,
        arrowcolor=palette.GOLD,
        focuscolor=palette.GOLD,
        selectbackground=palette.BORDER,
        **dict.fromkeys(["bordercolor", "lightcolor", "darkcolor"], palette.BORDER),
    )
    style.map(
        ".",
        background=[("active", palette.BORDER)],
        bordercolor=[("focus", palette.GOLD)],
        selectbackground=[("!focus", palette.FIELD_BACKGROUND)],
    )
    for style_name in ("TButton", "TCombobox", "TScrollbar"):
        style.configure(style_name, background=palette.STRIPE)
        style.map(style_name, background=[("active", palette.BORDER)])
    padding = scale_length(root, 5)
    style.configure("TButton", padding=(2 * padding, padding), width=-7)
    style.configure(
        DEFAULT_BUTTON_STYLE,
        background=palette.GOLD,
        foreground=palette.DARK_TEXT,
        focuscolor=palette.DARK_TEXT,
    )
    style.map(DEFAULT_BUTTON_STYLE, background=[("active", palette.WHITE)])
    for style_name in ("TCombobox", "TScrollbar"):
        style.configure(style_name, arrowsize=scale_length(root, BASE_FONT_SIZE))
    style.configure(
        "Treeview", background=palette.FIELD_BACKGROUND, rowheight=5 * padding
    )
    style.map(
        "Treeview",
        background=[("selected", palette.GOLD)],
        foreground=[("selected", palette.DARK_TEXT)],
    )
    style.configure(
        "Heading",
        background=palette.PANEL,
        foreground=palette.MUTED_TEXT,
        font="TkDefaultFont",
        relief="flat",
    )
    style.configure("TProgressbar", background=palette.GOLD)
    for style_name in ("TEntry", "TCombobox"):
        style.configure(style_name, padding=3)
        style.map(
            style_name,
            fieldbackground=[
                ("invalid", palette.CRIMSON),
                ("readonly", palette.FIELD_BACKGROUND),
            ],
            foreground=[("readonly", palette.WHITE)],
        )


def _configure_options(root: tk.Tk) -> None:
    """Style the classic Tk widgets, which ignore ttk styles."""
    for option, colour in {
        "Menu.background": palette.FIELD_BACKGROUND,
        "Menu.foreground": palette.WHITE,
        "Menu.activeBackground": palette.BORDER,
        "Menu.activeForeground": palette.WHITE,
        "Menu.disabledForeground": palette.DISABLED,
        "Menu.selectColor": palette.GOLD,
        "Toplevel.background": palette.BACKGROUND,
        "TCombobox*Listbox.background": palette.PANEL,
        "TCombobox*Listbox.foreground": palette.WHITE,
    }.items():
        root.option_add(f"*{option}", colour)
    root.option_add("*tearOff", False)
    root.option_add("*Menu.relief", "raised")
    root.option_add("*Menu.activeBorderWidth", 0)
