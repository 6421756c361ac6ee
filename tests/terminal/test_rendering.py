"""Rows and reports as text lines."""
import io
import re

import pyte
import pytest
from rich.console import Console

from videopoker.play.game_view import build_game_view
from videopoker.reports.blocks import BarCell, TableBlock
from videopoker.terminal.full_screen import rows
from videopoker.terminal.printing import render_report

from .helpers import draw_machine
from .test_features import FLUSH, ULTIMATE_X, play_pat_hands

NUMBERS = [f"{index}.2345" for index in range(12)]
WIDE_TABLE = TableBlock(
    ("Line", *"ABCDEFGHIJKL", ""),
    "<" + ">" * 12 + "<",
    [("Royal flush", *NUMBERS, BarCell(1))],
)


def get_cells(text):
    """Return each cell that a terminal shows for ``text``, with its attributes."""
    screen = pyte.Screen(80, 24)
    pyte.Stream(screen).feed(text.replace("\n", "\r\n"))
    return [[screen.buffer[y][x] for x in range(80)] for y in range(24)]


def test_rows_look_as_the_rich_console_prints_them(monkeypatch):
    monkeypatch.setattr(rows, "has_colour", lambda: True)
    machine = build_game_view(play_pat_hands(ULTIMATE_X, FLUSH))
    text_rows = [*draw_machine(machine)[:22], rows.draw_title("Title", 79, "1 of 2")]
    console = Console(file=io.StringIO(), width=80, color_system="256", no_color=False)
    for row in text_rows:
        console.print(row)
    text = "\n".join(rows.render_rows(text_rows, 79))
    assert "\x1b[" in text
    assert get_cells(text) == get_cells(console.file.getvalue())


@pytest.mark.parametrize("width", [20, 35, 50, 79, 110, 130])
def test_a_wide_table_is_split_with_every_number_whole(width):
    text_lines = render_report([WIDE_TABLE], width)
    assert max(map(len, text_lines)) <= width
    data_lines = [line for line in text_lines if "." in line]
    assert all(line.startswith("Royal flush") for line in data_lines)
    assert re.findall(r"[\d.]+", " ".join(data_lines)) == NUMBERS
    assert (len(data_lines) == 1) == (width >= 110)
