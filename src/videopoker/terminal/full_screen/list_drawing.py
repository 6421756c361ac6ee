"""The layout of a tool's list."""
from __future__ import annotations

from typing import Sequence

from rich.text import Text

from ...play.view_state import ListPicker
from .. import style
from .rows import draw_rule

_MAX_ROW_COUNT = 7
_FIGURE_COLUMN_WIDTH = 12


def draw_list_picker(picker: ListPicker, width: int, height: int) -> list[Text]:
    """Return the headers of ``picker``, the rows around its selection, and a rule.

    They fit ``height``, unless that leaves no room for the selected row.
    """
    row_count = max(1, min(height - 2, _MAX_ROW_COUNT))
    centered_index = (picker.selected_index or 0) - row_count // 2
    offset = max(0, min(centered_index, len(picker.rows) - row_count))
    text_rows = [_draw_row("  ", picker.headers, width, style.MUTED)]
    for index, row in enumerate(picker.rows[offset:][:row_count], offset):
        is_selected = index == picker.selected_index
        prefix = ("> " if is_selected else "  ") + ("  " if row.is_child else "")
        row_style = style.HIGHLIGHT if is_selected else ""
        text_rows.append(_draw_row(prefix, row.cells, width, row_style))
    return [*text_rows, draw_rule(width)]


def _draw_row(prefix: str, cells: Sequence[str], width: int, row_style: str) -> Text:
    name, *figures = cells
    figures_text = "".join(figure.rjust(_FIGURE_COLUMN_WIDTH) for figure in figures)
    row = style.fit_text(prefix + name, width - len(figures_text) - 1) + figures_text
    row.stylize(row_style)
    return row
