"""Secondary windows. None of them blocks the event loop."""
from __future__ import annotations

import tkinter as tk
from functools import partial
from tkinter import ttk
from typing import Callable

from .. import palette
from ..art.geometry import Box
from ..play.commands import AnswerPrompt, Command
from ..play.key_bindings import format_key
from ..play.view_state import Prompt, PromptChoice
from ..reports.blocks import HeadingBlock, Report, TextBlock
from .keyboard import ENTER_KEYSYMS, bind_button_keys
from .report_panel import ReportPanel
from .theme import get_scale, scale_length
from .windowing import compute_adjacent_boxes, compute_dialog_box, get_windowing_system

#: Lengths at 96 dpi.
_MIN_MESSAGE_WIDTH = 440
_REPORT_WIDTH = 700
_MAX_REPORT_HEIGHT = 640


class Dialog(tk.Toplevel):
    """A window over ``owner`` with controls, a report and buttons, top to bottom."""

    def __init__(self, owner: tk.Tk | tk.Toplevel, title: str) -> None:
        # As a child of the root, it is not destroyed along with its owner.
        super().__init__(owner.nametowidget("."), highlightthickness=2)
        self.configure(
            highlightcolor=palette.DARK_GOLD, highlightbackground=palette.BORDER
        )
        self.withdraw()
        self.title(title)
        self.is_modal = False
        self.buttons: dict[str, ttk.Button] = {}
        self._owner = owner
        self._control_frame = ttk.Frame(self, padding=(12, 8, 12, 0))
        self._button_frame = ttk.Frame(self, padding=10)
        self.report_panel = ReportPanel(self)
        self._control_frame.pack(fill="x")
        self._button_frame.pack(side="bottom", anchor="e")
        self.report_panel.pack(fill="both", expand=True)
        self.bind("<Escape>", lambda _: self.request_close())
        self.protocol("WM_DELETE_WINDOW", self.request_close)

    def add_button(self, label: str, callback: Callable[[], object]) -> ttk.Button:
        """Append a button that calls ``callback``, and return it."""
        button = ttk.Button(self._button_frame, text=label, command=callback)
        button.pack(side="left", padx=4)
        bind_button_keys(button, (*ENTER_KEYSYMS, "space"), button)
        self.buttons[label] = button
        return button

    def show_window(
        self,
        focus_widget: tk.Misc,
        is_modal: bool = False,
        is_beside_owner: bool = False,
    ) -> None:
        """Appear over the owner, on its monitor, with the focus in ``focus_widget``.

        If it ``is_beside_owner``, the owner moves or narrows to leave space for it.
        """
        self.update_idletasks()
        owner = self._owner
        owner_size = owner.winfo_width(), owner.winfo_height()
        owner_box = Box(owner.winfo_rootx(), owner.winfo_rooty(), *owner_size)
        screen_size = self.winfo_screenwidth(), self.winfo_screenheight()
        box = compute_dialog_box(
            get_windowing_system(self),
            (self.winfo_reqwidth(), self.winfo_reqheight()),
            owner_box,
            screen_size,
            get_scale(self),
        )
        if is_beside_owner:
            box, new_owner_box = compute_adjacent_boxes(
                box, self._measure_buttons(), owner_box, owner.minsize()[0], screen_size
            )
            if new_owner_box != owner_box:
                self._adjust_owner(owner_box, new_owner_box)
        # "+-5" is a negative coordinate; "-5" would be measured from the opposite edge.
        self.geometry(f"{box.width}x{box.height}+{box.x}+{box.y}")
        self.is_modal = is_modal
        if is_modal:
            self.transient(owner)
        # X11 gives neither the focus nor a grab to a window that is not yet visible.
        self.bind("<Visibility>", lambda _: self._take_focus(focus_widget))
        self.deiconify()

    def show_modal_text(self, text: str, focus_widget: tk.Misc) -> None:
        """Appear as a modal window that has ``text`` under its title."""
        button_width = self._measure_buttons()
        width = max(scale_length(self, _MIN_MESSAGE_WIDTH), button_width)
        report: Report = [HeadingBlock(self.title()), TextBlock(text)]
        self.report_panel.fit_report(report, width, max_height=width)
        self.show_window(focus_widget, is_modal=True)

    def raise_window(self) -> None:
        """Restore the window, and put it above the others with the focus."""
        self.deiconify()
        self.lift()
        if self.winfo_viewable():
            (self.focus_lastfor() or self).focus_force()

    def request_close(self) -> None:
        """Handle Escape or the window's close button."""
        self.close_window()

    def close_window(self) -> None:
        """Destroy the window, and return the focus to its owner."""
        self.destroy()
        (self._owner if self._owner.winfo_exists() else self.master).focus_force()

    def _adjust_owner(self, old_box: Box, new_box: Box) -> None:
        """Move the owner, and narrow it until this window is destroyed."""
        owner = self._owner

        def restore_width(_: tk.Event[tk.Misc]) -> None:
            # Unless the player has resized it since.
            if (owner.winfo_width(), owner.winfo_height()) == new_box.size:
                owner.geometry("{}x{}".format(*old_box.size))

        # On X11, winfo_y can be the client area's, but a geometry positions the frame.
        y = owner.geometry().rpartition("+")[2]
        owner.geometry(f"{new_box.width}x{new_box.height}+{new_box.x}+{y}")
        self._button_frame.bind("<Destroy>", restore_width)

    def _measure_buttons(self) -> int:
        """Return the width of the buttons with their padding, as they are packed."""
        self._button_frame.update_idletasks()
        return self._button_frame.winfo_reqwidth()

    def _take_focus(self, focus_widget: tk.Misc) -> None:
        self.unbind("<Visibility>")
        focus_widget.focus_force()
        if isinstance(focus_widget, ttk.Entry):
            focus_widget.event_generate("<<TraverseIn>>")  # This selects the text.
        if self.is_modal:
            self.grab_set()


class PromptDialog(Dialog):
    """Shows ``prompt``, and dispatches its answer.

    Only the cancel button takes the focus, so Space and Enter never confirm.
    """

    def __init__(
        self,
        owner: tk.Tk | tk.Toplevel,
        prompt: Prompt,
        dispatch_command: Callable[[Command], None],
    ) -> None:
        super().__init__(owner, prompt.title)
        self.prompt = prompt
        self._dispatch_command = dispatch_command
        for choice_index, choice in enumerate(prompt.choices):
            self._add_choice_button(choice, choice_index)
        cancel_button = self._add_choice_button(prompt.cancel_choice, None)
        if self._measure_buttons() > scale_length(self, _MIN_MESSAGE_WIDTH):
            # The choices are too long for one row.
            self._button_frame.pack_configure(fill="x")
            for button in self.buttons.values():
                button.pack_configure(side="top", fill="x", pady=2)
        self.show_modal_text(prompt.detail, cancel_button)

    def request_close(self) -> None:
        self._dispatch_command(AnswerPrompt(None))

    def _add_choice_button(
        self, choice: PromptChoice, choice_index: int | None
    ) -> ttk.Button:
        button = self.add_button(
            f"{choice.label} ({format_key(choice.key)})",
            partial(self._dispatch_command, AnswerPrompt(choice_index)),
        )
        button.configure(takefocus=choice_index is None)
        bind_button_keys(self, {choice.key, choice.key.upper()}, button)
        return button


def has_modal_dialog(root: tk.Tk) -> bool:
    """Return whether a window of ``root`` has the grab, or will when it is visible."""
    return bool(root.tk.call("grab", "current")) or any(
        isinstance(child, Dialog) and child.is_modal for child in root.children.values()
    )


def show_message(root: tk.Tk, title: str, text: str) -> None:
    """Show ``text`` in a modal window with an OK button."""
    dialog = Dialog(root, title)
    dialog.show_modal_text(text, dialog.add_button("OK", dialog.close_window))


def show_report(root: tk.Tk, title: str, report: Report) -> None:
    """Show ``report`` in a window with a Close button, under a heading."""
    if not any(isinstance(block, HeadingBlock) for block in report[:1]):
        report = [HeadingBlock(title), *report]
    dialog = Dialog(root, title)
    dialog.report_panel.has_pictures = True
    dialog.report_panel.fit_report(
        report,
        scale_length(root, _REPORT_WIDTH),
        scale_length(root, _MAX_REPORT_HEIGHT),
    )
    dialog.show_window(dialog.add_button("Close", dialog.close_window))
