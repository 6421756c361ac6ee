"""The pay table as rows of text, with its winning rows highlighted."""
from __future__ import annotations

import math

from rich.text import Text

from ...play.view_state import MachineView
from .. import style
from ..output import has_colour
from .feature_drawing import format_earned_multiplier

_PAY_COLUMN_WIDTH = 9
_MIN_NAME_WIDTH = 30
_MIN_PANEL_WIDTH = 26


def count_pay_table_rows(
    machine: MachineView, width: int, layout_row_count: int
) -> int:
    """Return the rows of the whole pay table, as ``draw_pay_table`` arranges it."""
    pay_row_count = len(machine.pay_rows)
    max_panel_count = max(1, width // _MIN_PANEL_WIDTH)
    panel_count = min(math.ceil(pay_row_count / layout_row_count), max_panel_count)
    return math.ceil(pay_row_count / panel_count)


def draw_pay_table(
    machine: MachineView, width: int, layout_row_count: int, max_row_count: int
) -> list[Text]:
    """Return the pay table, in as few panels as fit ``layout_row_count`` rows.

    Past ``max_row_count``, the top rows are omitted, highlighted ones last.
    """
    pay_rows = machine.pay_rows
    row_count = count_pay_table_rows(machine, width, layout_row_count)
    panel_count = math.ceil(len(pay_rows) / row_count)
    grid = [range(i, len(pay_rows), row_count) for i in range(row_count)]
    highlighted_indices = _get_highlighted_indices(machine)
    by_priority = sorted(grid[::-1], key=highlighted_indices.isdisjoint)
    grid = [indices for indices in grid if indices in by_priority[:max_row_count]]
    max_pay_width = max(len(f"[{pay:,}]") for row in pay_rows for pay in row.pays)
    name_width = width - _PAY_COLUMN_WIDTH * len(machine.bets)
    has_all_bets = max_pay_width <= _PAY_COLUMN_WIDTH and name_width >= _MIN_NAME_WIDTH
    if panel_count == 1 and has_all_bets:
        return [_draw_pay_row(machine, index, name_width) for [index] in grid]
    # A long or narrow pay table shows only the current bet.
    rows = [
        Text(style=style.PANEL).join(
            _draw_pay_cell(machine, index, width // panel_count) for index in indices
        )
        for indices in grid
    ]
    for row in rows:
        row.truncate(width, pad=True)
    return rows


def _get_highlighted_indices(machine: MachineView) -> set[int]:
    dealt_index = machine.dealt_pay_row_index
    return set(machine.win_counts) if dealt_index is None else {dealt_index}


def _draw_pay_row(machine: MachineView, pay_row_index: int, name_width: int) -> Text:
    is_winning = pay_row_index in machine.win_counts
    earned_text = format_earned_multiplier(machine.feature, pay_row_index)
    row = _draw_pay_label(machine, pay_row_index, name_width - len(earned_text))
    row.style = _get_row_style(machine, pay_row_index)
    for bet in machine.bets:
        pay = machine.pay_rows[pay_row_index].pays[bet - 1]
        is_active = bet == machine.bet
        text = f"[{pay:,}]" if is_active and not has_colour() else f"{pay:,} "
        cell_style = style.ALERT if is_active and not is_winning else None
        row.append(text.rjust(_PAY_COLUMN_WIDTH), cell_style)
    return row.append(earned_text)


def _draw_pay_cell(machine: MachineView, pay_row_index: int, width: int) -> Text:
    pay_text = f" {machine.pay_rows[pay_row_index].pays[machine.bet - 1]:,} "
    pay_text += format_earned_multiplier(machine.feature, pay_row_index) or " "
    cell = _draw_pay_label(machine, pay_row_index, width - len(pay_text)) + pay_text
    cell.stylize(_get_row_style(machine, pay_row_index))
    return cell


def _get_row_style(machine: MachineView, pay_row_index: int) -> str:
    if pay_row_index in machine.win_counts:
        return style.HIGHLIGHT
    is_dealt = pay_row_index == machine.dealt_pay_row_index
    return "bold color(231) on color(26)" if is_dealt else style.PANEL


def _draw_pay_label(machine: MachineView, pay_row_index: int, width: int) -> Text:
    win_count = machine.win_counts.get(pay_row_index, 0)
    count_text = ""
    if win_count and machine.hand_count > 1:
        # Beside multipliers, "x3" would be read as one of them.
        count_text = f" ({win_count})" if machine.feature else f" x{win_count} "
    marker = ">" if pay_row_index in _get_highlighted_indices(machine) else " "
    name = f"{marker} {machine.pay_rows[pay_row_index].name}"
    return style.fit_text(name, width - len(count_text)) + count_text
