"""Reports as terminal text."""
from __future__ import annotations

import io
import shutil
from typing import Callable, Iterator, NamedTuple, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from ..reports.blocks import (
    BarCell,
    CardsCell,
    Cell,
    HeadingBlock,
    Report,
    TableBlock,
    TextBlock,
)
from ..reports.card_face import CardFace
from . import style
from .output import has_colour, has_unicode, write_text

_CardFormatter = Callable[[CardFace], str]
#: The size to assume when standard output is not a terminal.
_FALLBACK_SIZE = (110, 24)
_COLUMN_GAP_WIDTH = 2
_MIN_PROSE_WIDTH = 15
_BAR_WIDTH = 10
_SPARKLINE_WIDTH = 70
_ASCII_HEADER_RULE = box.Box("    \n    \n -- \n" + "    \n" * 5, ascii=True)


def print_report(report: Report) -> None:
    """Write ``report`` to standard output."""
    write_text("".join(f"{text_line}\n" for text_line in render_report(report)))


def render_report(report: Report, width: int | None = None) -> list[str]:
    """Return ``report`` as text lines within ``width``, by default the terminal's."""
    buffer = io.StringIO()
    console = Console(
        file=buffer,
        width=width or shutil.get_terminal_size(_FALLBACK_SIZE).columns,
        height=_FALLBACK_SIZE[1],
        color_system="256" if has_colour() else None,
        no_color=False,
        legacy_windows=False,
        markup=False,
        emoji=False,
        highlight=False,
    )
    for renderable in _build_renderables(report, console.width):
        console.print(renderable)
    return [text_line.rstrip() for text_line in buffer.getvalue().splitlines()][:-1]


class _Column(NamedTuple):
    """A column of a ``TableBlock``. Only prose may wrap: a number would be misread."""

    header: str
    cells: list[Text]
    is_left_aligned: bool
    is_prose: bool
    is_bar: bool

    @property
    def min_width(self) -> int:
        """The width below which the column loses characters or is hard to read."""
        texts = [self.header, *(cell.plain for cell in self.cells)]
        full_width = max(map(cell_len, texts))
        return min(full_width, _MIN_PROSE_WIDTH) if self.is_prose else full_width


def _build_renderables(report: Report, width: int) -> Iterator[RenderableType]:
    for block, next_block in zip(report, [*report[1:], None]):
        if isinstance(block, HeadingBlock):
            yield Text(block.text, style.HEADING)
        elif isinstance(block, TextBlock):
            yield Text(block.text, style.TONE_STYLES[block.tone])
        elif isinstance(block, TableBlock):
            column_groups = _group_columns(_build_columns(block), width)
            for index, columns in enumerate(column_groups):
                if index:
                    yield ""
                yield _build_rich_table(columns)
        elif len(block.series) > 1:
            yield Text(block.caption, style.MUTED)
            yield Text(_format_sparkline(block.series, width), style.ACCENT)
        else:
            continue
        if not (isinstance(block, HeadingBlock) and next_block):
            yield ""


def _build_columns(block: TableBlock) -> Iterator[_Column]:
    # Dashes for discards line up only with cards of two characters.
    has_dashes = any(
        isinstance(cell, CardsCell)
        and not cell.name_discards
        and len(cell.held_positions) < len(cell.cards)
        for row in block.rows
        for cell in row
    )
    format_card = style.format_card if has_dashes else style.format_card_label
    row_styles = dict.fromkeys(block.highlighted_rows, style.HEADING)
    for column_index, header in enumerate(block.headers):
        cells = [row[column_index] for row in block.rows]
        is_left_aligned = block.alignments[column_index] == "<"
        yield _Column(
            header,
            [
                _render_cell(cell, row_styles.get(row_index, ""), format_card)
                for row_index, cell in enumerate(cells)
            ],
            is_left_aligned,
            is_prose=is_left_aligned and all(isinstance(cell, str) for cell in cells),
            is_bar=any(isinstance(cell, BarCell) for cell in cells),
        )


def _group_columns(columns: Iterator[_Column], width: int) -> list[list[_Column]]:
    """Return groups of ``columns`` that fit ``width``, each led by the first column.

    A bar, which only repeats a number, is omitted if it does not fit.
    """
    key_column = next(columns)
    groups = [[key_column]]
    for column in columns:
        group = [*groups[-1], column]
        gap_width = _COLUMN_GAP_WIDTH * (len(group) - 1)
        if sum(member.min_width for member in group) + gap_width <= width:
            groups[-1] = group
        elif column.is_bar:
            continue
        elif len(groups[-1]) == 1:
            groups[-1] = group
        else:
            groups.append([key_column, column])
    return groups


def _build_rich_table(columns: Sequence[_Column]) -> Table:
    rich_table = Table(
        box=box.SIMPLE_HEAD if has_unicode() else _ASCII_HEADER_RULE,
        show_header=any(column.header for column in columns),
        show_edge=False,
        padding=(0, 1, 0, 0),
        pad_edge=False,
        header_style=style.MUTED,
        border_style=style.MUTED,
    )
    for column in columns:
        rich_table.add_column(
            Text(column.header),
            justify="left" if column.is_left_aligned else "right",
            overflow="fold",
            no_wrap=not column.is_prose,
        )
    for row in zip(*(column.cells for column in columns)):
        rich_table.add_row(*row)
    return rich_table


def _render_cell(cell: Cell, row_style: str, format_card: _CardFormatter) -> Text:
    if isinstance(cell, BarCell):
        symbol = "█" if has_unicode() else "#"
        return Text(symbol * round(cell.length * _BAR_WIDTH), style.ACCENT)
    if isinstance(cell, CardsCell):
        return _render_cards_cell(cell, format_card)
    return Text(cell, row_style)


def _render_cards_cell(cell: CardsCell, format_card: _CardFormatter) -> Text:
    """Return the held cards, with the discards as dashes or named in parentheses."""
    parts = []
    discard_names = []
    for position, card in enumerate(cell.cards):
        if position in cell.held_positions:
            parts.append(Text.styled(format_card(card), style.get_card_style(card)))
        elif cell.name_discards:
            discard_names.append(format_card(card))
        else:
            parts.append(Text.styled("--", style.MUTED))
    if discard_names:
        parts.append(Text.styled(f"({' '.join(discard_names)})", style.MUTED))
    return Text(" ").join(parts)


def _format_sparkline(series: Sequence[float], max_width: int) -> str:
    symbols = "▁▂▃▄▅▆▇█" if has_unicode() else "_.-~=*^#"
    width = max(2, min(_SPARKLINE_WIDTH, max_width, len(series)))
    samples = [series[i * (len(series) - 1) // (width - 1)] for i in range(width)]
    minimum = min(samples)
    value_range = max(samples) - minimum or 1
    return "".join(
        symbols[round((sample - minimum) / value_range * (len(symbols) - 1))]
        for sample in samples
    )
