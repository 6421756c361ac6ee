"""The widgets that show a tool's fields, and report each edit."""
from __future__ import annotations

import tkinter as tk
from tkinter import ttk
from typing import Callable, Sequence

from ..play.view_state import FieldView

#: Receives a field's key and its new text.
EditHandler = Callable[[str, str], None]
#: Receives a paste event, and returns "break" if it has used the clipboard.
PasteHandler = Callable[["tk.Event[tk.Misc]"], "str | None"]
_COLUMN_COUNT = 5
_PAGE_SIZE = 15
_MAX_GRID_LABEL_LENGTH = 22


class FieldWidget(ttk.Frame):
    """The label and entry of ``field``, with its choices, if any."""

    def __init__(
        self,
        parent: tk.Misc,
        field: FieldView,
        handle_edit: EditHandler,
        handle_paste: PasteHandler,
    ) -> None:
        super().__init__(parent)
        self._field = field
        self._handle_edit = handle_edit
        self.text_variable = tk.StringVar(self, field.text)
        self._trace_id = self.text_variable.trace_add("write", self._handle_write)
        self.entry = (
            ttk.Combobox(self, values=field.choices, height=16)
            if field.choices
            else ttk.Entry(self)
        )
        self.entry.configure(textvariable=self.text_variable, width=field.width)
        self.entry.bind("<<Paste>>", handle_paste)
        ttk.Label(self, text=field.label).pack(anchor="w")
        self.entry.pack(side="left", fill="x", expand=True)

    def add_file_button(self, request_file: Callable[[], None]) -> None:
        """Add a button that calls ``request_file``."""
        button = ttk.Button(self, text="File...", command=request_file, padding=(6, 3))
        # It is packed first, so that a narrow field shortens only the entry.
        button.pack(side="right", padx=(4, 0), before=self.entry)

    def show_field(self, field: FieldView) -> None:
        """Show the text and validity of ``field``."""
        self._field = field
        if self.text_variable.get() != field.text:
            self.text_variable.set(field.text)
        self.entry.state(["invalid" if field.is_invalid else "!invalid"])

    def destroy(self) -> None:
        """Free the Tcl variable now, since garbage collection runs in any thread."""
        self.text_variable.trace_remove("write", self._trace_id)
        del self.text_variable
        super().destroy()

    def _handle_write(self, *_: str) -> None:
        if (text := self.text_variable.get()) != self._field.text:
            self._handle_edit(self._field.key, text)


class FieldGrid(ttk.Frame):
    """Any number of fields in pages. The paging button goes in ``button_parent``."""

    def __init__(
        self,
        parent: tk.Misc,
        button_parent: tk.Misc,
        handle_edit: EditHandler,
        handle_paste: PasteHandler,
    ) -> None:
        super().__init__(parent)
        self.field_widgets: dict[str, FieldWidget] = {}
        self.page_button = ttk.Button(
            button_parent, text="More Lines", command=self._show_next_page
        )
        self._handle_edit = handle_edit
        self._handle_paste = handle_paste
        self._labels: dict[str, str] = {}
        self._page_index = 0
        for column_index in range(_COLUMN_COUNT):
            self.columnconfigure(column_index, weight=1, uniform="fields")

    def show_fields(self, fields: Sequence[FieldView]) -> None:
        """Show ``fields``, reusing the widgets if the keys and labels are the same."""
        labels = {field.key: field.label for field in fields}
        if labels != self._labels:
            self._labels = labels
            self._create_widgets(fields)
        for field in fields:
            self.field_widgets[field.key].show_field(field)

    def _create_widgets(self, fields: Sequence[FieldView]) -> None:
        for widget in self.field_widgets.values():
            widget.destroy()
        self.field_widgets = {}
        for field in fields:
            field = field._replace(label=field.label[:_MAX_GRID_LABEL_LENGTH])
            self.field_widgets[field.key] = FieldWidget(
                self, field, self._handle_edit, self._handle_paste
            )
        self.page_button.grid_forget()
        if len(fields) > _PAGE_SIZE:
            column_count, _ = self.page_button.master.grid_size()
            self.page_button.grid(row=0, column=column_count, sticky="s")
        self._show_page(0)

    def _show_next_page(self) -> None:
        has_next_page = (self._page_index + 1) * _PAGE_SIZE < len(self.field_widgets)
        self._show_page(self._page_index + 1 if has_next_page else 0)

    def _show_page(self, page_index: int) -> None:
        self._page_index = page_index
        for index, widget in enumerate(self.field_widgets.values()):
            if index // _PAGE_SIZE == page_index:
                row_index, column_index = divmod(index % _PAGE_SIZE, _COLUMN_COUNT)
                widget.grid(
                    row=row_index, column=column_index, sticky="ew", padx=(0, 8)
                )
            else:
                widget.grid_remove()
