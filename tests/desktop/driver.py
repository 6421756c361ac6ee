"""Operates the real window with real X events."""
import subprocess
import time

from videopoker.art.geometry import Box
from videopoker.desktop.dialogs import Dialog
from videopoker.desktop.main_window import MainWindow, create_view_profile
from videopoker.desktop.scene import compute_button_boxes
from videopoker.play.application import Application
from videopoker.play.commands import Poll

TIMEOUT_SECONDS = 60
#: A new window takes several exchanges with the X server to map, show and focus.
_ROUND_TRIP_COUNT = 4


class WindowDriver:
    def __init__(self, root, session):
        self.root = root
        self.session = session
        self.game = session.game
        self.errors = []
        self.is_open = True
        root.report_callback_exception = lambda _, error, __: self.errors.append(error)
        self.application = Application(session, create_view_profile(root))
        self.window = MainWindow(root, self.application)
        root.geometry("800x600")
        self.canvas = self.window.machine_canvas
        self.canvas.bind("<Destroy>", lambda _: setattr(self, "is_open", False), True)
        self.wait_until(self.canvas.find_all)
        self.canvas.focus_force()
        self.flush_events()

    @property
    def machine(self):
        return self.application.view_state.machine

    @property
    def dialog(self):
        """The newest dialog, or None."""
        dialogs = [
            child for child in self.root.winfo_children() if isinstance(child, Dialog)
        ]
        return dialogs[-1] if dialogs else None

    @property
    def report_text(self):
        return str(self.dialog.report_panel.blocks) if self.dialog else ""

    def start_new_game(self, credits):
        self.session.start_new_game(credits)
        self.window.dispatch_command(Poll())

    def flush_events(self):
        """Handle every event that the X server has, and those that they cause."""
        for _ in range(_ROUND_TRIP_COUNT):
            if self.is_open:
                self.root.winfo_pointerxy()
                self.root.update()

    def wait_until(self, condition):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            assert time.monotonic() < deadline and not self.errors, self.errors
            if self.is_open:
                self.root.update()
            time.sleep(0.002)

    def wait_for_report(self, expected_text):
        self.wait_until(lambda: expected_text in self.report_text)

    def run_xdotool(self, *arguments):
        process = subprocess.Popen(["xdotool", *map(str, arguments)])
        self.wait_until(lambda: process.poll() is not None)
        self.flush_events()

    def press_keys(self, *keysyms):
        for keysym in keysyms:
            self.run_xdotool("key", keysym)

    def type_text(self, text):
        self.run_xdotool("type", text)

    def set_field_text(self, field_key, text):
        # By name, so that no traceback's frame keeps the variable from being freed.
        name = str(self.dialog.get_field_widget(field_key).text_variable)
        self.root.setvar(name, text)

    def get_field_text(self, field_key):
        return self.dialog.get_field_widget(field_key).entry.get()

    def click_box(self, widget, box, click_count=1):
        x = widget.winfo_rootx() + box.x + box.width // 2
        y = widget.winfo_rooty() + box.y + box.height // 2
        self.run_xdotool(
            "mousemove", x, y, "click", "--repeat", click_count, "--delay", 40, 1
        )

    def click_widget(self, widget):
        self.click_box(widget, Box(0, 0, widget.winfo_width(), widget.winfo_height()))

    def click_machine_button(self, action, click_count=1):
        boxes = compute_button_boxes(self.machine, self.canvas.layout)
        self.click_box(self.canvas, boxes[self.machine.get_button(action)], click_count)

    def click_dialog_button(self, label):
        self.click_widget(self.dialog.buttons[label])

    def close_window(self):
        if self.is_open:
            self.root.destroy()
        self.session.close()
