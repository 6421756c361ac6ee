"""The screen that shows any tool: its fields, its report and its buttons."""
from __future__ import annotations

import time

from rich.text import Text

from ...play import commands, events
from ...play.events import Event
from ...play.view_state import FieldView, ToolView
from ...reports.blocks import Tone
from ...rules.text import quote_input, sanitize_text
from .. import style
from .form_drawing import FormDrawing
from .list_drawing import draw_list_picker
from .report_screen import ReportViewport, remove_title
from .rows import (
    BACK_HINT,
    KeyHint,
    draw_paragraph,
    draw_rule,
    draw_title,
    fit_key_hints,
    render_rows,
    wrap_key_hints,
)
from .screen import BACK_KEYS, Frame, Screen, ScreenHost, TextInput

_BUTTON_KEYS = "123456789"
_FOCUS_STEPS = {"tab": 1, "down": 1, "shift-tab": -1, "up": -1}
_SPINNER_FRAMES = "|/-\\"
_SPINNER_FRAMES_PER_SECOND = 8


class ToolScreen(Screen):
    """Shows ``tool``. Keys scroll and press buttons, unless a field has the focus."""

    def __init__(self, host: ScreenHost, tool: ToolView) -> None:
        super().__init__(host)
        self._tool_kind = tool.tool_kind
        self._viewport = ReportViewport()
        self._notice = ""
        #: Part of the text input's key, so that the editor reloads a picked text.
        self._pick_count = 0
        #: The field that was edited last, or that will be edited first.
        self._focus_key = tool.focus_field_key
        #: The field for the next pasted pay table, until the focus moves.
        self._paste_key: str | None = None
        # A tool that asks for one value and confirms it is ready for typing at once.
        self._is_editing = bool(tool.focus_field_key and tool.default_button_label)

    @property
    def is_closed(self) -> bool:
        return self._is_closed or not self._host.view_state.get_tool(self._tool_kind)

    @property
    def text_input(self) -> TextInput | None:
        field = self._focused_field
        if field is None:
            return None
        key = f"{field.key} {self._pick_count}"
        return TextInput(key, field.text, field.choices, False, field.is_invalid)

    def draw_frame(self, width: int, height: int) -> Frame:
        tool = self._tool
        focus_key = self._focus_key if self._is_editing else None
        # The report keeps half of a small terminal.
        form = FormDrawing(tool, focus_key, width, max(1, height // 2 - 2))
        form_rows = [*form.rows, draw_rule(width)] if form.rows else []
        footer_rows = draw_paragraph(self._notice, width, style.TONE_STYLES[Tone.GOOD])
        if tool.button_labels and not self._is_editing:
            footer_rows += wrap_key_hints(zip(_BUTTON_KEYS, tool.button_labels), width)
        if tool.list_picker:
            # The title, the key hints and the report each need a row.
            list_height = height - len(form_rows) - len(footer_rows) - 3
            form_rows += draw_list_picker(tool.list_picker, width, list_height)
        page = self._viewport.draw_page(
            remove_title(tool.report, tool.title),
            tool.report_revision,
            width,
            height - len(form_rows) - len(footer_rows) - 2,
        )
        footer_rows.append(fit_key_hints(self._get_key_hints(), width))
        header_rows = [self._draw_title(form.page_text, width), *form_rows]
        box = form.input_box
        return Frame(
            render_rows(header_rows, width) + page + render_rows(footer_rows, width),
            box and box._replace(row=box.row + 1),
        )

    def handle_key(self, key: str) -> None:
        self._notice = ""
        tool = self._tool
        button_labels = dict(zip(_BUTTON_KEYS, tool.button_labels))
        if key == "enter" and self._has_unread_text:
            self._viewport.handle_key("pagedown")
        elif key == "enter" and tool.default_button_label:
            self._press_button(tool.default_button_label)
        elif (picker := tool.list_picker) and key in ("up", "down"):
            self._pick_count += 1
            text = picker.get_adjacent_text(_FOCUS_STEPS[key])
            command = commands.EditField(self._tool_kind, picker.field_key, text)
            self._host.dispatch_command(command)
        elif self._is_editing and key in ("enter", "escape"):
            self._is_editing = False
        elif self._is_editing and key in _FOCUS_STEPS:
            self._move_focus(_FOCUS_STEPS[key])
        elif key in ("tab", "shift-tab", "enter") and self._fields:
            self._move_focus(0)
        elif key in BACK_KEYS:
            self._close_tool()
        elif key in button_labels:
            self._press_button(button_labels[key])
        else:
            self._viewport.handle_key(key)

    def handle_event(self, event: Event) -> None:
        match event:
            case events.ToolOpened(tool_kind) if tool_kind is self._tool_kind:
                self._is_closed = True  # A new screen shows the replacement.
            case events.MachineSwitched():
                self._close_tool()  # It would hide the machine that it has changed.
            case events.MessageChanged():
                self._notice = self._host.view_state.machine.message
            case events.FileSaved(path):
                self._notice = f"Saved {sanitize_text(path)}"

    def paste_rows(self, text: str) -> bool:
        field_key = self._tool.find_rows_field_key(
            text, self._paste_key or self._focus_key
        )
        if field_key:
            self._is_editing = False
            self._viewport.scroll_to_top()
            command = commands.EditField(self._tool_kind, field_key, text)
            self._host.dispatch_command(command)
            self._advance_paste_key(field_key)
        return bool(field_key)

    def edit_text(self, text: str) -> None:
        if field := self._focused_field:
            command = commands.EditField(self._tool_kind, field.key, text)
            self._host.dispatch_command(command)
        if any(field.is_invalid for field in self._fields):
            self._viewport.scroll_to_top()  # The error is there.

    @property
    def _tool(self) -> ToolView:
        tool = self._host.view_state.get_tool(self._tool_kind)
        assert tool, "the stack removes the screen of a tool that has closed"
        return tool

    @property
    def _fields(self) -> list[FieldView]:
        rows = [*self._tool.field_rows, self._tool.field_grid]
        return [field for row in rows for field in row]

    @property
    def _has_unread_text(self) -> bool:
        """Whether the tool is a page to read, whose end Enter must not skip."""
        return not self._fields and self._viewport.has_next_page

    @property
    def _focused_field(self) -> FieldView | None:
        matches = (field for field in self._fields if field.key == self._focus_key)
        return next(matches, None) if self._is_editing else None

    def _move_focus(self, step: int) -> None:
        """Edit the field that is ``step`` fields after the last one edited."""
        keys = [field.key for field in self._fields]
        index = keys.index(self._focus_key) if self._focus_key in keys else 0
        self._focus_key = keys[(index + step) % len(keys)]
        self._paste_key = None
        self._is_editing = True

    def _advance_paste_key(self, field_key: str) -> None:
        """Keep the pay table in ``field_key``, if valid, from the next paste."""
        fields = [field for field in self._fields if field.accepts_rows]
        index = [field.key for field in fields].index(field_key)
        self._paste_key = field_key
        self._notice = ""
        if len(fields) > 1 and not fields[index].is_invalid:
            next_field = fields[(index + 1) % len(fields)]
            self._paste_key = next_field.key
            self._notice = f"The next paste goes to {quote_input(next_field.label)}."

    def _press_button(self, label: str) -> None:
        self._viewport.scroll_to_top()  # The button may show another page.
        self._host.dispatch_command(commands.PressToolButton(self._tool_kind, label))

    def _close_tool(self) -> None:
        self._host.dispatch_command(commands.CloseTool(self._tool_kind))

    def _draw_title(self, page_text: str, width: int) -> Text:
        statuses = [page_text, self._viewport.position_text]
        if self._host.view_state.is_busy:
            frame_index = int(time.monotonic() * _SPINNER_FRAMES_PER_SECOND)
            spinner = _SPINNER_FRAMES[frame_index % len(_SPINNER_FRAMES)]
            statuses.insert(0, f"{spinner} Working")
        return draw_title(self._tool.title, width, "   ".join(filter(None, statuses)))

    def _get_key_hints(self) -> list[KeyHint]:
        default_label = self._tool.default_button_label
        key_hints: list[KeyHint] = []
        if self._has_unread_text:
            key_hints.append(("Enter", "more"))
        elif default_label:
            key_hints.append(("Enter", default_label.lower()))
        if self._tool.list_picker:
            key_hints.append(("Up/Down", "browse"))
        if field := self._focused_field:
            if len(self._fields) > 1:
                key_hints.append(("Tab", "next field"))
            if field.choices:
                key_hints.append(("Down", "choices"))
            if self._viewport.is_scrollable:
                key_hints.append(("PgDn", "scroll"))
            return [*key_hints, ("Esc" if default_label else "Enter", "done")]
        if self._fields:
            key_hints.append(("Tab", "edit"))
        return [*key_hints, *self._viewport.key_hints, BACK_HINT]
