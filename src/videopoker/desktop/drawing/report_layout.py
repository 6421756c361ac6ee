"""A report as one sprite per row, so that only the visible rows are rendered."""
from __future__ import annotations

from dataclasses import dataclass
from typing import Iterator, Sequence, Union

from PIL import Image

from ... import palette
from ...art.fonts import Typeface, wrap_text
from ...art.geometry import Size, round_box
from ...art.painter import Alignment, Painter
from ...reports.blocks import (
    ChartBlock,
    HeadingBlock,
    Report,
    TableBlock,
    TextBlock,
    Tone,
)
from .sprite import Sprite
from .table_layout import build_table_sprites

#: Lengths, as multiples of the font size.
VERTICAL_MARGIN = 0.7
_HORIZONTAL_MARGIN = 1.2
_CHART_WIDTH = 80
#: A chart's height divided by its width.
_CHART_ASPECT_RATIO = 0.38


@dataclass(frozen=True, eq=False)
class RenderedChart:
    """A chart's image. It is hashed by identity, so it can be a sprite's argument."""

    image: Image.Image


RenderedBlock = Union[HeadingBlock, TextBlock, TableBlock, RenderedChart]


def render_charts(report: Report, font_size: float) -> list[RenderedBlock]:
    """Return ``report`` with its charts as images. It is slow, and needs no Tk."""
    return [
        _render_chart(block, font_size) if isinstance(block, ChartBlock) else block
        for block in report
    ]


def build_report_sprites(
    blocks: Sequence[RenderedBlock],
    width: int,
    font_size: float,
    has_pictures: bool = False,
) -> list[Sprite]:
    """Return the sprites of ``blocks`` in a panel of ``width``, from top to bottom."""
    sprites = []
    x = round(font_size * _HORIZONTAL_MARGIN)
    y = round(font_size * VERTICAL_MARGIN)
    available_width = max(1, width - 2 * x)
    for block in blocks:
        for sprite in _build_block_sprites(
            block, available_width, font_size, has_pictures
        ):
            sprites.append(sprite._replace(box=sprite.box._replace(x=x, y=y)))
            y += sprite.box.height
        y += round(font_size * (0.3 if isinstance(block, HeadingBlock) else 0.8))
    return sprites


def _build_block_sprites(
    block: RenderedBlock, width: int, font_size: float, has_pictures: bool
) -> Iterator[Sprite]:
    if isinstance(block, RenderedChart):
        box = round_box(0, 0, width, width * _CHART_ASPECT_RATIO)
        yield Sprite(box, _resize_chart, (block,))
    elif isinstance(block, TableBlock):
        yield from build_table_sprites(block, width, font_size, has_pictures)
    else:
        font_scale, colour, typeface = _get_text_style(block)
        font_size *= font_scale
        box = round_box(0, 0, width, font_size * 1.45)
        for text_line in wrap_text(block.text, font_size, width, typeface):
            yield Sprite(
                box, _render_text_line, (text_line, font_size, colour, typeface)
            )


def _get_text_style(block: HeadingBlock | TextBlock) -> tuple[float, str, Typeface]:
    """Return the relative font size, the colour and the typeface of ``block``."""
    if isinstance(block, HeadingBlock):
        return 1.3, palette.GOLD, Typeface.SERIF
    if block.tone is Tone.LEAD:
        return 1.1, palette.TONE_COLORS[block.tone], Typeface.BOLD
    return 1.0, palette.TONE_COLORS[block.tone], Typeface.REGULAR


def _render_text_line(
    size: Size, text: str, font_size: float, colour: str, typeface: Typeface
) -> Image.Image:
    painter = Painter(size)
    width, height = size
    painter.draw_text(
        text, (0, height / 2), font_size, colour, typeface, Alignment.LEFT, width
    )
    return painter.image


def _render_chart(block: ChartBlock, font_size: float) -> RenderedChart:
    """Render ``block`` once, large enough to be scaled down to any usual width."""
    from ...charts.drawing import render_image

    width = font_size * _CHART_WIDTH
    size = round(width), round(width * _CHART_ASPECT_RATIO)
    return RenderedChart(render_image(block.chart, size, font_size * 1.5))


def _resize_chart(size: Size, chart: RenderedChart) -> Image.Image:
    return chart.image.resize(size)
