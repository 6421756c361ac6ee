"""The window that shows any ``ToolView``."""
from __future__ import annotations

import tkinter as tk
from functools import partial
from tkinter import ttk
from typing import Callable, Sequence

from ..play.background import JobRunner
from ..play.commands import (
    CloseTool,
    Command,
    EditField,
    PasteText,
    PressToolButton,
    RequestFieldFile,
    ToolKind,
)
from ..play.view_state import FieldView, ToolView
from ..reports.blocks import ChartBlock, Report
from .card_picker import CardPickerCanvas
from .dialogs import Dialog
from .drawing.report_layout import render_charts
from .fields import FieldGrid, FieldWidget
from .keyboard import ENTER_KEYSYMS, bind_button_keys
from .list_picker import ListPickerWidget
from .theme import DEFAULT_BUTTON_STYLE, scale_length

#: The size of the report panel at 96 dpi, and the tools that need a smaller one.
_DEFAULT_REPORT_SIZE = 780, 560
_REPORT_SIZES = {
    ToolKind.PAY_TABLE_CHOOSER: (400, 540),
    ToolKind.MACHINES: (820, 330),
    ToolKind.DRILL: (700, 150),
    ToolKind.STRATEGY: (720, 640),
    ToolKind.LESSONS: (760, 660),
    ToolKind.REVIEW: (760, 560),
}
#: The tools whose buttons turn pages, on which cards are pictures.
_PAGED_TOOL_KINDS = (ToolKind.LESSONS, ToolKind.REVIEW)
#: Their magnification on a screen of at least this height at 96 dpi.
_PAGE_ZOOM = 1.2
_MIN_ZOOM_SCREEN_HEIGHT = 1000


class ToolWindow(Dialog):
    """Shows ``tool``, and passes the player's input to ``dispatch_command``."""

    def __init__(
        self, root: tk.Tk, tool: ToolView, dispatch_command: Callable[[Command], None]
    ) -> None:
        super().__init__(root, tool.title)
        self.field_grid: FieldGrid | None = None
        self.picker_canvas: CardPickerCanvas | None = None
        self.list_widget: ListPickerWidget | None = None
        self._tool_kind = tool.tool_kind
        self._dispatch_command = dispatch_command
        self._row_widgets: dict[str, FieldWidget] = {}
        #: The tool as it was last shown.
        self._tool: ToolView | None = None
        self._chart_runner = JobRunner()
        self._progress_bar = ttk.Progressbar(self, mode="indeterminate", length=120)
        self._create_controls(tool)
        default_button = self._create_buttons(tool)
        width, height = _REPORT_SIZES.get(tool.tool_kind, _DEFAULT_REPORT_SIZE)
        zoom = 1.0
        if tool.tool_kind in _PAGED_TOOL_KINDS:
            if self.winfo_screenheight() >= scale_length(self, _MIN_ZOOM_SCREEN_HEIGHT):
                zoom = _PAGE_ZOOM
            self.report_panel.has_pictures = True
            self.report_panel.font_size *= zoom
        self.report_panel.reserve_size(
            scale_length(self, width * zoom), scale_length(self, height * zoom)
        )
        self.bind("<<Paste>>", self._handle_paste)
        self.show_tool(tool)
        focus_key = tool.focus_field_key
        self.show_window(
            self.get_field_widget(focus_key).entry if focus_key else default_button,
            is_beside_owner=tool.tool_kind is ToolKind.STRATEGY,
        )

    @property
    def is_rendering(self) -> bool:
        """Whether a report awaits its charts, so :meth:`show_tool` must be repeated."""
        return self._chart_runner.is_busy

    def get_field_widget(self, field_key: str) -> FieldWidget:
        """Return the widget of the field ``field_key``."""
        grid_widgets = self.field_grid.field_widgets if self.field_grid else {}
        return (self._row_widgets | grid_widgets)[field_key]

    def show_tool(self, tool: ToolView) -> None:
        """Update the fields, card picker, report and progress bar from ``tool``."""
        if tool != self._tool:
            self._show_controls(tool)
        if self._tool is None or tool.report_revision != self._tool.report_revision:
            self._show_report(tool.report)
        self._tool = tool
        self._chart_runner.poll_job()
        if tool.is_busy or self.is_rendering:
            self._progress_bar.place(in_=self.report_panel, x=14, rely=1, anchor="sw")
            self._progress_bar.step(1.5)
        else:
            self._progress_bar.place_forget()

    def request_close(self) -> None:
        self._dispatch_command(CloseTool(self._tool_kind))

    def _create_controls(self, tool: ToolView) -> None:
        last_row = self._control_frame
        for fields in tool.field_rows:
            last_row = self._create_field_row(fields)
        if tool.field_grid:
            self.field_grid = FieldGrid(
                self._control_frame, last_row, self._edit_field, self._handle_paste
            )
            self.field_grid.pack(fill="x", pady=(0, 6))
        if tool.card_picker:
            self.picker_canvas = CardPickerCanvas(self._control_frame, self._edit_field)
            self.picker_canvas.pack(anchor="w")
        if picker := tool.list_picker:
            entry = self._row_widgets[picker.field_key].entry
            self.list_widget = ListPickerWidget(self, picker, entry, self._edit_field)
            padding = scale_length(self, 12)
            self.list_widget.pack(
                side="left", fill="y", padx=(padding, 0), before=self.report_panel
            )

    def _create_field_row(self, fields: Sequence[FieldView]) -> ttk.Frame:
        """Return a new row of ``fields``, in which the widest ones are resized."""
        row = ttk.Frame(self._control_frame)
        row.pack(fill="x", pady=(0, 6))
        max_width = max(field.width for field in fields)
        for column_index, field in enumerate(fields):
            widget = FieldWidget(row, field, self._edit_field, self._handle_paste)
            if field.file_type:
                command = RequestFieldFile(self._tool_kind, field.key)
                widget.add_file_button(partial(self._dispatch_command, command))
            widget.grid(row=0, column=column_index, padx=(0, 8), sticky="sew")
            row.columnconfigure(column_index, weight=int(field.width == max_width))
            self._row_widgets[field.key] = widget
        return row

    def _create_buttons(self, tool: ToolView) -> ttk.Button:
        """Add the buttons of ``tool``, and return its default one, or else Close."""
        for label in tool.button_labels:
            command = PressToolButton(tool.tool_kind, label)
            self.add_button(label, partial(self._dispatch_command, command))
        close_button = self.add_button("Close", self.request_close)
        if tool.default_button_label is None:
            return close_button
        default_button = self.buttons[tool.default_button_label]
        default_button.configure(style=DEFAULT_BUTTON_STYLE)
        for widget in self._row_widgets.values():
            bind_button_keys(widget.entry, ENTER_KEYSYMS, default_button)
        if self.list_widget:
            self.list_widget.bind_double_click(default_button)
        return default_button

    def _edit_field(self, field_key: str, text: str) -> None:
        self._dispatch_command(EditField(self._tool_kind, field_key, text))

    def _handle_paste(self, event: tk.Event[tk.Misc]) -> str | None:
        """Dispatch text of several lines; an entry pastes a single line itself."""
        try:
            text = self.clipboard_get()
        except tk.TclError:  # The clipboard is empty, or is not text.
            return None
        if len(text.strip().splitlines()) <= 1:
            return None
        keys_by_entry: dict[tk.Misc, str] = {
            widget.entry: key for key, widget in self._row_widgets.items()
        }
        focus_key = keys_by_entry.get(event.widget)
        self._dispatch_command(PasteText(self._tool_kind, focus_key, text))
        return "break"

    def _show_controls(self, tool: ToolView) -> None:
        for row in tool.field_rows:
            for field in row:
                self._row_widgets[field.key].show_field(field)
        if self.field_grid:
            self.field_grid.show_fields(tool.field_grid)
        if self.picker_canvas and tool.card_picker:
            self.picker_canvas.show_picker(tool.card_picker)
        if self.list_widget and tool.list_picker:
            self.list_widget.show_picker(tool.list_picker)

    def _show_report(self, report: Report) -> None:
        render_report = partial(render_charts, report, self.report_panel.font_size)
        if any(isinstance(block, ChartBlock) for block in report):
            self._chart_runner.submit_job(render_report, self.report_panel.show_blocks)
        else:
            self._chart_runner.cancel_job()
            self.report_panel.show_blocks(render_report())
        if self._tool_kind in _PAGED_TOOL_KINDS:
            self.report_panel.canvas.yview_moveto(0)
