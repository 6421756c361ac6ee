"""The main window: it dispatches input as commands, and shows each update."""
from __future__ import annotations

import tkinter as tk

from PIL import ImageTk

from ..art.card_backs import load_back_photo
from ..art.geometry import Size
from ..art.icon import render_icon
from ..play import commands, events
from ..play.application import Application
from ..play.commands import Action, Command, ToolKind
from ..play.profile import ViewProfile
from ..play.view_state import Prompt, ViewState
from . import dialogs
from .file_dialogs import ask_input_path, ask_output_path
from .keyboard import KeyListener
from .machine_canvas import MachineCanvas
from .menus import MenuBar
from .theme import apply_theme
from .tool_window import ToolWindow
from .windowing import get_menu_key, get_windowing_system

TITLE = "Video Poker: Hold Me, Maybe"
_POLL_INTERVAL_MS = 10
#: In pixels. macOS uses only the first size, for the Dock.
_ICON_SIDES = (256, 48, 32, 16)


def create_view_profile(root: tk.Tk) -> ViewProfile:
    """Return the capabilities of a ``MainWindow`` in ``root``."""
    return ViewProfile(
        is_graphical=True,
        has_file_access=True,
        validate_photo=load_back_photo,
        extra_keys=((get_menu_key(get_windowing_system(root)), "The menus"),),
    )


class MainWindow:
    """Shows ``application`` in ``root``, with a further window for each open tool."""

    def __init__(self, root: tk.Tk, application: Application) -> None:
        self.root = root
        self.tool_windows: dict[ToolKind, ToolWindow] = {}
        self._application = application
        self._prompt_dialog: dialogs.PromptDialog | None = None
        self._poll_timer: str | None = None
        root.title(TITLE)
        root.protocol("WM_DELETE_WINDOW", self._request_quit)
        root.createcommand("::tk::mac::Quit", self._request_quit)
        root.geometry("{}x{}".format(*_compute_initial_size(root)))
        root.minsize(640, 480)
        apply_theme(root)
        self.machine_canvas = MachineCanvas(
            root, application.view_state, self.handle_input
        )
        self.machine_canvas.pack(fill="both", expand=True)
        self.menu_bar = MenuBar(root, application.build_menu, self.handle_input)
        root.configure(menu=self.menu_bar)
        KeyListener(root, lambda key: self.handle_input(commands.PressKey(key)))
        self.machine_canvas.focus_force()
        self.machine_canvas.bind("<Expose>", self._handle_first_expose)
        self.machine_canvas.bind("<Destroy>", lambda _: self._cancel_poll())

    def handle_input(self, command: Command) -> None:
        """Skip any animation and dispatch ``command``, unless a dialog is modal."""
        if not dialogs.has_modal_dialog(self.root):
            self.machine_canvas.skip_animation()
            self.dispatch_command(command)

    def dispatch_command(self, command: Command) -> None:
        """Send ``command`` to the application, and show the resulting update."""
        view_state, new_events = self._application.dispatch(command)
        self.machine_canvas.show_update(view_state, new_events)
        self._show_tools(view_state)
        self._show_prompt(view_state.prompt)
        self._schedule_poll(view_state)
        for event in new_events:
            self._handle_event(event)

    def _handle_event(self, event: events.Event) -> None:
        match event:
            case events.MachineSwitched():
                self.root.lift()
                self.machine_canvas.focus_force()
            case events.ToolOpened() if event.tool_kind in self.tool_windows:
                self.tool_windows[event.tool_kind].raise_window()
            case events.ReportShown(title, report):
                dialogs.show_report(self.root, title, report)
            case events.InputRejected():
                dialogs.show_message(self.root, event.title, event.message)
            case events.FileRequested():
                self._provide_file(event)
            case events.QuitRequested():
                self.root.destroy()

    def _show_tools(self, view_state: ViewState) -> None:
        for tool_kind in list(self.tool_windows):
            if view_state.get_tool(tool_kind) is None:
                self._close_tool_window(tool_kind)
        for tool in view_state.tools:
            if tool.tool_kind in self.tool_windows:
                self.tool_windows[tool.tool_kind].show_tool(tool)
            else:
                window = ToolWindow(self.root, tool, self.dispatch_command)
                self.tool_windows[tool.tool_kind] = window

    def _close_tool_window(self, tool_kind: ToolKind) -> None:
        if window := self.tool_windows.pop(tool_kind, None):
            window.close_window()

    def _show_prompt(self, prompt: Prompt | None) -> None:
        if self._prompt_dialog and self._prompt_dialog.prompt != prompt:
            self._prompt_dialog.close_window()
            self._prompt_dialog = None
        if prompt and self._prompt_dialog is None:
            owner = self._get_owner_window(prompt.tool_kind)
            self._prompt_dialog = dialogs.PromptDialog(
                owner, prompt, self.dispatch_command
            )

    def _provide_file(self, request: events.FileRequested) -> None:
        ask_path = ask_output_path if request.is_output else ask_input_path
        owner = self._get_owner_window(request.tool_kind)
        path = ask_path(owner, request.title, request.file_type)
        self.dispatch_command(commands.ProvideFile(path, is_replace_confirmed=True))

    def _get_owner_window(self, tool_kind: ToolKind | None) -> tk.Tk | tk.Toplevel:
        return self.tool_windows.get(tool_kind, self.root) if tool_kind else self.root

    def _schedule_poll(self, view_state: ViewState) -> None:
        self._cancel_poll()
        is_rendering = any(window.is_rendering for window in self.tool_windows.values())
        if view_state.is_busy or is_rendering:
            self._poll_timer = self.root.after(
                _POLL_INTERVAL_MS, self.dispatch_command, commands.Poll()
            )

    def _cancel_poll(self) -> None:
        if self._poll_timer:
            self.root.after_cancel(self._poll_timer)
            self._poll_timer = None

    def _request_quit(self) -> None:
        self.handle_input(commands.Invoke(Action.QUIT))

    def _handle_first_expose(self, _: tk.Event[tk.Canvas]) -> None:
        self.machine_canvas.unbind("<Expose>")
        self.root.after_idle(self._finish_start_up)

    def _set_icon(self) -> None:
        """Set the icon of every window. Tk copies the images during the call."""
        images = [
            ImageTk.PhotoImage(render_icon(side), master=self.root)
            for side in _ICON_SIDES
        ]
        # With -default, only windows that are created later get the icon.
        for options in (["-default"], []):
            self.root.tk.call("wm", "iconphoto", self.root, *options, *images)

    def _finish_start_up(self) -> None:
        """Do the work that must not delay the first frame."""
        self.root.update_idletasks()
        self._set_icon()
        self.menu_bar.refresh_menus()
        self._application.start_background_work()
        self.machine_canvas.sound_player.start_loading()
        self.dispatch_command(commands.Poll())


def _compute_initial_size(root: tk.Tk) -> Size:
    """Return a 4:3 size of 75% of the screen's height, or all of a small screen."""
    screen_width = root.winfo_screenwidth()
    screen_height = root.winfo_screenheight()
    height = max(600, min(screen_height * 3 // 4, screen_width * 3 // 5))
    return height * 4 // 3, min(height, screen_height - 30)
