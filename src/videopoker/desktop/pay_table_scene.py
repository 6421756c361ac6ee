"""The geometry and the sprites of the machine's pay table."""
from __future__ import annotations

import math
from typing import Iterator, NamedTuple, Sequence

from .. import palette
from ..art.geometry import Box, round_box
from ..art.painter import Alignment
from ..play.commands import Command, SetBet, ShowPayLine
from ..play.view_state import MachineView
from ..rules import BETS
from .drawing import components
from .drawing.components import ColumnStyle
from .drawing.sprite import KeyedSprites, Sprite
from .layout import Layout

#: The smallest legible height of a pay row, in design units.
_MIN_PAY_ROW_HEIGHT = 13.4
_MAX_PAY_PANEL_COUNT = 4
#: The smallest widths of a panel with one bet and with all of them, in design units.
_MIN_PAY_PANEL_WIDTH = 150
_MIN_FULL_PAY_PANEL_WIDTH = 450


class _ColumnContent(NamedTuple):
    width: int
    #: One text for each pay row.
    texts: Sequence[str]
    style: ColumnStyle
    #: The bet whose pays are in ``texts``, if any.
    bet: int | None = None
    has_names: bool = False


class _PayColumn(NamedTuple):
    box: Box
    content: _ColumnContent
    #: The box of each pay row in the column's panel, by index.
    cell_boxes: dict[int, Box]
    #: The number of rows in ``box``, including any empty ones.
    row_count: int


def list_pay_table_targets(
    machine: MachineView, layout: Layout
) -> Iterator[tuple[Box, Command]]:
    """Yield the box and the command of each pay line's name and unselected bet."""
    for box, content, cell_boxes, _ in _compute_columns(machine, layout):
        if content.has_names:
            for index, cell_box in cell_boxes.items():
                yield cell_box, ShowPayLine(index)
        elif content.bet and content.bet != machine.bet and not machine.can_hold:
            yield box, SetBet(content.bet)


def build_pay_table_sprites(
    machine: MachineView, layout: Layout, hover_command: Command | None
) -> KeyedSprites:
    """Yield the border, the columns and the highlighted cells."""
    outer_box = layout.pay_table
    border = _get_border_width(layout)
    for side, box in {
        "top": outer_box._replace(height=border),
        "bottom": outer_box._replace(y=outer_box.bottom - border, height=border),
        "left": outer_box._replace(width=border),
        "right": outer_box._replace(x=outer_box.right - border, width=border),
    }.items():
        yield ("border", side), Sprite(box, components.render_border)
    for column in _compute_columns(machine, layout):
        box, content, cell_boxes, row_count = column
        texts = [content.texts[index] for index in cell_boxes]
        padded_texts = (*texts, *[""] * (row_count - len(texts)))
        style = content.style
        if content.bet and hover_command == SetBet(content.bet):
            style = style._replace(is_selected=True, selected_colour=palette.BORDER)
        yield ("pay column", box), Sprite(
            box, components.render_pay_column, (padded_texts, style)
        )
        yield from _build_highlighted_cells(machine, column, hover_command)


def _build_highlighted_cells(
    machine: MachineView, column: _PayColumn, hover_command: Command | None
) -> KeyedSprites:
    """Yield the cells of ``column`` that won, win as dealt or are under the pointer."""
    win_counts = machine.win_counts
    content = column.content
    for index, box in column.cell_boxes.items():
        text = content.texts[index]
        if index in win_counts:
            colours = palette.GOLD, palette.DARK_TEXT
            prefix = f"{win_counts[index]} × " if machine.hand_count > 1 else "▶ "
        elif index == machine.dealt_pay_row_index:
            colours = palette.LIGHT_BLUE, palette.DARK_TEXT
            prefix = "▶ "
        elif content.has_names and hover_command == ShowPayLine(index):
            colours = palette.BORDER, palette.WHITE
            prefix = ""
        else:
            continue
        arguments = prefix + text if content.has_names else text, content.style
        yield ("highlighted cell", box, column.box), Sprite(
            box, components.render_highlighted_cell, (*arguments, *colours)
        )


def _get_border_width(layout: Layout) -> int:
    return max(1, round(layout.scale * 1.5))


def _compute_columns(machine: MachineView, layout: Layout) -> Iterator[_PayColumn]:
    """Yield the columns of every panel, from left to right."""
    inner_box = layout.pay_table.inset_edges(_get_border_width(layout))
    # A long pay table is split into panels that show only the current bet.
    max_row_count = int(inner_box.height / layout.scale / _MIN_PAY_ROW_HEIGHT)
    design_width = inner_box.width / layout.scale
    is_wide = design_width >= _MIN_FULL_PAY_PANEL_WIDTH
    # In one wide panel, a single high bet's pays would be far from their names.
    min_panel_count = 2 if is_wide and BETS[0] not in machine.bets else 1
    panel_count = min(
        _MAX_PAY_PANEL_COUNT,
        int(design_width / _MIN_PAY_PANEL_WIDTH),
        max(min_panel_count, math.ceil(len(machine.pay_rows) / max_row_count)),
    )
    bets = machine.bets if panel_count == 1 and is_wide else [machine.bet]
    pay_row_indices = machine.select_pay_rows(panel_count * max_row_count)
    row_count = math.ceil(len(pay_row_indices) / panel_count)
    row_height = inner_box.height / row_count
    font_size = min(row_height * 0.8, 14 * layout.scale)
    for panel_index in range(panel_count):
        left = inner_box.width * panel_index // panel_count
        right = inner_box.width * (panel_index + 1) // panel_count
        indices = pay_row_indices[panel_index * row_count :][:row_count]
        box = inner_box._replace(x=inner_box.x + left, width=0)
        for content in _build_column_contents(machine, right - left, bets, font_size):
            box = box._replace(x=box.right, width=content.width)
            cell_boxes = {
                index: round_box(
                    box.x, box.y + row_index * row_height, box.width, row_height
                )
                for row_index, index in enumerate(indices)
            }
            yield _PayColumn(box, content, cell_boxes, row_count)


def _build_column_contents(
    machine: MachineView, panel_width: int, bets: Sequence[int], font_size: float
) -> list[_ColumnContent]:
    """Return the names, the pays at each of ``bets``, and any multipliers earned."""
    multipliers = machine.feature.pay_row_multipliers if machine.feature else ()
    pay_ratio = 0.13 if len(bets) > 1 else 0.21 if multipliers else 0.24
    pay_width = round(panel_width * pay_ratio)
    columns = [
        _ColumnContent(
            pay_width,
            [f"{pay_row.pays[bet - 1]:,}" for pay_row in machine.pay_rows],
            ColumnStyle(font_size, Alignment.RIGHT, bet == machine.bet),
            bet,
        )
        for bet in bets
    ]
    if multipliers:
        is_wide = panel_width > 30 * font_size
        prefix = "next " if is_wide else ""
        columns.append(
            _ColumnContent(
                round(font_size * (6.4 if is_wide else 3.4)),
                [f"{prefix}{multiplier}x" for multiplier in multipliers],
                ColumnStyle(font_size, Alignment.RIGHT, True, palette.BLUE),
            )
        )
    name_column = _ColumnContent(
        panel_width - sum(column.width for column in columns),
        [pay_row.label for pay_row in machine.pay_rows],
        ColumnStyle(font_size, Alignment.LEFT, is_selected=False),
        has_names=True,
    )
    return [name_column, *columns]
