"""A report's ``TableBlock`` as one sprite per row."""
from __future__ import annotations

from typing import Iterator, NamedTuple, Sequence

from PIL import Image

from ... import palette
from ...art.cards import render_thumbnail
from ...art.fonts import measure_text, wrap_text
from ...art.geometry import Size, round_box
from ...art.painter import Alignment, Painter
from ...reports.blocks import BarCell, CardsCell, Cell, TableBlock
from .small_cards import draw_small_card
from .sprite import Sprite

#: Lengths, as multiples of the font size.
_ROW_HEIGHT = 1.65
_LINE_SPACING = 1.3
_COLUMN_GAP = 1.1
_CARD_WIDTH = 2.55
#: The height of a row whose cards are pictures.
_PICTURE_ROW_HEIGHT = 3.7
_BAR_WIDTH = 9
_MIN_FLEXIBLE_WIDTH = 8
_ALIGNMENTS = {"<": Alignment.LEFT, "^": Alignment.CENTER, ">": Alignment.RIGHT}


class _RowStyle(NamedTuple):
    column_widths: tuple[float, ...]
    alignments: str
    font_size: float
    foreground: str
    background: str
    has_pictures: bool


def build_table_sprites(
    block: TableBlock, width: int, font_size: float, has_pictures: bool = False
) -> Iterator[Sprite]:
    """Yield a sprite of ``width`` at the origin for each row of ``block``.

    If it ``has_pictures``, cards are drawn as playing cards, in taller rows.
    """
    column_widths, flexible_index = _compute_column_widths(block, width, font_size)
    max_text_width = column_widths[flexible_index] - font_size * _COLUMN_GAP + 1
    for row, foreground, background in _iterate_coloured_rows(block):
        cells = list(row)
        text_lines = [""]
        if isinstance(text := cells[flexible_index], str):
            text_lines = wrap_text(text, font_size, max_text_width)
            cells[flexible_index] = "\n".join(text_lines)
        height = font_size * (_ROW_HEIGHT + (len(text_lines) - 1) * _LINE_SPACING)
        if has_pictures and any(isinstance(cell, CardsCell) for cell in row):
            height = max(height, font_size * _PICTURE_ROW_HEIGHT)
        style = _RowStyle(
            column_widths,
            block.alignments,
            font_size,
            foreground,
            background,
            has_pictures,
        )
        yield Sprite(round_box(0, 0, width, height), _render_row, (tuple(cells), style))


def _iterate_coloured_rows(
    block: TableBlock,
) -> Iterator[tuple[Sequence[Cell], str, str]]:
    """Yield the header and each row, with its foreground and background."""
    if any(block.headers):
        yield block.headers, palette.MUTED_TEXT, palette.BACKGROUND
    for row_index, row in enumerate(block.rows):
        if row_index in block.highlighted_rows:
            yield row, palette.GOLD, palette.BORDER
        else:
            background = palette.BACKGROUND if row_index % 2 else palette.PANEL
            yield row, palette.WHITE, background


def _compute_column_widths(
    block: TableBlock, total_width: int, font_size: float
) -> tuple[tuple[float, ...], int]:
    """Return the widths, and the index of the one adjusted to fill ``total_width``."""
    columns = list(zip(block.headers, *block.rows))
    widths = [
        max(_measure_cell(cell, font_size) for cell in cells) + font_size * _COLUMN_GAP
        for cells in columns
    ]
    text_column_indices = [
        index
        for index, cells in enumerate(columns)
        if block.alignments[index] == "<" and isinstance(cells[-1], str)
    ]
    flexible_index = max(text_column_indices or [0], key=lambda index: widths[index])
    flexible_width = widths[flexible_index] + total_width - sum(widths)
    widths[flexible_index] = max(font_size * _MIN_FLEXIBLE_WIDTH, flexible_width)
    return tuple(widths), flexible_index


def _measure_cell(cell: Cell, font_size: float) -> float:
    if isinstance(cell, CardsCell):
        return len(cell.cards) * font_size * _CARD_WIDTH
    if isinstance(cell, BarCell):
        return font_size * _BAR_WIDTH
    return measure_text(cell, font_size)


def _render_row(size: Size, cells: Sequence[Cell], style: _RowStyle) -> Image.Image:
    painter = Painter(size, style.background)
    font_size = style.font_size
    left = font_size * _COLUMN_GAP / 2
    texts = [cell for cell in cells if isinstance(cell, str)]
    newline_count = max((text.count("\n") for text in texts), default=0)
    center_y = (size[1] - newline_count * font_size * _LINE_SPACING) / 2
    for cell, width, alignment_code in zip(
        cells, style.column_widths, style.alignments
    ):
        if isinstance(cell, CardsCell) and style.has_pictures:
            _draw_card_pictures(painter, cell, left, font_size)
        elif isinstance(cell, CardsCell):
            _draw_cards_cell(painter, cell, left, font_size)
        elif isinstance(cell, BarCell):
            bar_width = cell.length * font_size * _BAR_WIDTH
            box = round_box(
                left, center_y - font_size * 0.4, bar_width, font_size * 0.8
            )
            painter.fill_box(box, palette.GOLD, font_size * 0.15)
        else:
            alignment = _ALIGNMENTS[alignment_code]
            text_width = width - font_size * _COLUMN_GAP
            x = left + text_width * alignment.value
            for index, text_line in enumerate(cell.split("\n")):
                anchor = x, center_y + index * font_size * _LINE_SPACING
                painter.draw_text(
                    text_line,
                    anchor,
                    font_size,
                    style.foreground,
                    alignment=alignment,
                    max_width=text_width + font_size / 2,
                )
        left += width
    return painter.image


def _draw_card_pictures(
    painter: Painter, cell: CardsCell, left: float, font_size: float
) -> None:
    """Draw the cards of ``cell`` as playing cards, with its discards dimmed."""
    height = font_size * (_PICTURE_ROW_HEIGHT - 0.5)
    for position, face in enumerate(cell.cards):
        box = round_box(
            left + position * font_size * _CARD_WIDTH,
            (painter.box.height - height) / 2,
            font_size * (_CARD_WIDTH - 0.2),
            height,
        )
        is_dimmed = position not in cell.held_positions
        draw_small_card(painter, box, face, is_four_colour=False, is_dimmed=is_dimmed)


def _draw_cards_cell(
    painter: Painter, cell: CardsCell, left: float, font_size: float
) -> None:
    """Draw the held cards of ``cell`` as thumbnails, and its discards as text."""
    for position, face in enumerate(cell.cards):
        box = round_box(
            left + position * font_size * _CARD_WIDTH,
            font_size * 0.15,
            font_size * (_CARD_WIDTH - 0.15),
            font_size * (_ROW_HEIGHT - 0.3),
        )
        if position in cell.held_positions:
            painter.image.paste(render_thumbnail(box.size, face), box.origin)
        else:
            center = box.x + box.width / 2, box.y + box.height / 2
            painter.draw_text(face.label, center, font_size * 0.85, palette.MUTED_TEXT)
