"""The layout of a tool's fields."""
from __future__ import annotations

import math
from typing import Sequence

from rich.text import Text

from ...play.view_state import FieldView, ToolView
from .. import style
from ..output import has_colour
from .screen import InputBox

#: A longer grid is shown one page at a time, to leave room for the report.
_MAX_GRID_ROW_COUNT = 7
_MAX_GRID_LABEL_WIDTH = 29
#: The fraction of its width that a field gives up, if that saves a row.
_MAX_SHRINK_RATIO = 0.25
_FIELD_STYLE = "color(231) on color(238)"
_INVALID_FIELD_STYLE = "color(231) on color(124)"


class FormDrawing:
    """At most ``height`` rows of the fields of ``tool``, with any focused one."""

    def __init__(
        self, tool: ToolView, focus_key: str | None, width: int, height: int
    ) -> None:
        self.rows: list[Text] = []
        #: Relative to the first of ``rows``; None if no field has ``focus_key``.
        self.input_box: InputBox | None = None
        #: Says that fields are hidden, as ``fields 1-14 of 30``; "" if none is.
        self.page_text = ""
        self._focus_key = focus_key
        self._width = width
        for fields in tool.field_rows:
            self._add_field_row(fields)
        if tool.field_grid:
            self._add_grid(tool.field_grid)
        if len(self.rows) > height:
            self._crop_rows(height)

    def _crop_rows(self, height: int) -> None:
        """Keep the first ``height`` rows, or those that end at the focused field."""
        box = self.input_box
        offset = max(0, box.row + 1 - height) if box else 0
        self.rows = self.rows[offset : offset + height]
        self.input_box = box and box._replace(row=box.row - offset)
        self.page_text = "Tab for more"

    def _add_field_row(self, fields: Sequence[FieldView]) -> None:
        """Add ``fields`` from left to right, wrapping as necessary."""
        self.rows.append(Text())
        for field in _shrink_to_fit(fields, self._width):
            if self.rows[-1] and not self._has_room(len(field.label) + 2 + field.width):
                self.rows.append(Text())
            self._add_label(field, len(field.label))
            if not self._has_room(field.width):
                self.rows.append(Text(" "))
            # A field that is alone in its row has room for a long path.
            remaining_width = self._width - self.rows[-1].cell_len - 1
            self._add_box(field, remaining_width if len(fields) == 1 else field.width)

    def _add_grid(self, fields: Sequence[FieldView]) -> None:
        """Add the page of ``fields`` that has the focus, ordered down the columns."""
        label_width = max(Text(field.label).cell_len for field in fields)
        label_width = min(label_width, _MAX_GRID_LABEL_WIDTH)
        box_width = max(field.width for field in fields)
        # The last column needs no space after it.
        column_count = max(1, (self._width + 1) // (label_width + box_width + 3))
        row_count = min(math.ceil(len(fields) / column_count), _MAX_GRID_ROW_COUNT)
        page_size = row_count * column_count
        keys = [field.key for field in fields]
        focus_index = keys.index(self._focus_key) if self._focus_key in keys else 0
        offset = focus_index - focus_index % page_size
        page = fields[offset : offset + page_size]
        if len(page) < len(fields):
            self.page_text = f"fields {offset + 1}-{offset + len(page)} of {len(keys)}"
        for row_index in range(row_count):
            self.rows.append(Text())
            for field in page[row_index::row_count]:
                if self.rows[-1]:
                    self.rows[-1].append(" ")
                self._add_label(field, label_width)
                self._add_box(field, box_width)

    def _has_room(self, cell_count: int) -> bool:
        return self.rows[-1].cell_len + cell_count <= self._width

    def _add_label(self, field: FieldView, width: int) -> None:
        label_style = style.HEADING if field.key == self._focus_key else style.MUTED
        label = style.fit_text(field.label, width, label_style)
        self.rows[-1] += Text(" ") + label + ("!" if field.is_invalid else " ")

    def _add_box(self, field: FieldView, width: int) -> None:
        if field.key == self._focus_key:
            self.input_box = InputBox(len(self.rows) - 1, self.rows[-1].cell_len, width)
        text = style.shorten_text(field.text, width)
        if not has_colour():
            text = text.ljust(width, "_")
        box_style = _INVALID_FIELD_STYLE if field.is_invalid else _FIELD_STYLE
        self.rows[-1] += style.fit_text(text, width, box_style)


def _shrink_to_fit(fields: Sequence[FieldView], width: int) -> Sequence[FieldView]:
    """Return ``fields``, with the widest narrowed if they then fit in ``width``."""
    excess = sum(len(field.label) + 2 + field.width for field in fields) - width
    widest_field = max(fields, key=lambda field: field.width)
    if not 0 < excess <= widest_field.width * _MAX_SHRINK_RATIO:
        return fields
    narrowed_field = widest_field._replace(width=widest_field.width - excess)
    return [narrowed_field if field is widest_field else field for field in fields]
