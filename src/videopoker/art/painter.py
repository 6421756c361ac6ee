"""Antialiased text and rounded rectangles on a Pillow image."""
from __future__ import annotations

import enum
from functools import lru_cache
from typing import Sequence

from PIL import Image, ImageColor, ImageDraw

from .. import palette
from .fonts import Typeface, fit_text, measure_text, render_text_mask
from .geometry import Box, Point, Size

#: Half the height of a capital letter, as a fraction of the font size.
_HALF_CAP_HEIGHT = 0.365
_CORNER_SUPERSAMPLING = 4
#: The distance between text lines, as a multiple of the font size.
LINE_SPACING = 1.2


class Alignment(float, enum.Enum):
    """A horizontal alignment: the fraction of the text that is left of its anchor."""

    LEFT = 0.0
    CENTER = 0.5
    RIGHT = 1.0


class Painter:
    """Draws on an opaque ``image``, which Tk shows faster than a transparent one."""

    def __init__(self, size: Size, background: str = palette.BACKGROUND) -> None:
        self.image = Image.new("RGB", size, background)
        self.box = Box(0, 0, *size)

    def fill_box(self, box: Box, colour: str, corner_radius: float = 0) -> None:
        """Fill ``box`` with ``colour``, rounding its corners by ``corner_radius``."""
        rgb = ImageColor.getrgb(colour)
        radius = min(round(corner_radius), box.width // 2, box.height // 2)
        inner_top = box.y + radius
        inner_bottom = box.bottom - radius
        self.image.paste(rgb, (box.x, inner_top, box.right, inner_bottom))
        if radius:
            inner_left = box.x + radius
            inner_right = box.right - radius
            self.image.paste(rgb, (inner_left, box.y, inner_right, inner_top))
            self.image.paste(rgb, (inner_left, inner_bottom, inner_right, box.bottom))
            origins = [
                (x, y) for y in (box.y, inner_bottom) for x in (box.x, inner_right)
            ]
            for origin, mask in zip(origins, _render_corner_masks(radius)):
                self.image.paste(rgb, origin, mask)

    def draw_panel(
        self,
        box: Box,
        colour: str,
        border_colour: str,
        border_width: float,
        corner_radius: float,
    ) -> None:
        """Fill ``box`` with ``colour``, inside a border of ``border_colour``."""
        self.fill_box(box, border_colour, corner_radius)
        inner_radius = max(0, corner_radius - border_width)
        self.fill_box(box.inset_edges(border_width), colour, inner_radius)

    def draw_text(
        self,
        text: str,
        anchor: Point,
        font_size: float,
        colour: str,
        typeface: Typeface = Typeface.REGULAR,
        alignment: Alignment = Alignment.CENTER,
        max_width: float | None = None,
    ) -> None:
        """Draw ``text`` within ``max_width``, its capitals level with ``anchor``."""
        text, font_size = fit_text(text, font_size, typeface, max_width)
        mask, (left, top) = render_text_mask(text, font_size, typeface)
        x = anchor[0] - measure_text(text, font_size, typeface) * alignment.value
        baseline = anchor[1] + font_size * _HALF_CAP_HEIGHT
        origin = round(x) + left, round(baseline) + top
        self.image.paste(ImageColor.getrgb(colour), origin, mask)

    def draw_text_lines(
        self,
        text_lines: Sequence[str],
        anchor: Point,
        font_size: float,
        colour: str,
        typeface: Typeface = Typeface.REGULAR,
        alignment: Alignment = Alignment.CENTER,
    ) -> None:
        """Draw ``text_lines`` one under another, centred vertically on ``anchor``."""
        x, center_y = anchor
        for index, text_line in enumerate(text_lines):
            y = (
                center_y
                + (index - (len(text_lines) - 1) / 2) * font_size * LINE_SPACING
            )
            self.draw_text(text_line, (x, y), font_size, colour, typeface, alignment)

    def draw_symbol(
        self, symbol: str, center: Point, font_size: float, colour: str
    ) -> None:
        """Draw ``symbol`` with the middle of its bounding box at ``center``."""
        mask, _ = render_text_mask(symbol, max(1, round(font_size)), Typeface.REGULAR)
        mask = mask.crop(mask.getbbox())
        origin = round(center[0] - mask.width / 2), round(center[1] - mask.height / 2)
        self.image.paste(ImageColor.getrgb(colour), origin, mask)


def dim_image(image: Image.Image, ratio: float = 0.42) -> Image.Image:
    """Return ``image`` blended with a ``ratio`` of the window's background."""
    return Image.blend(image, Painter(image.size).image, ratio)


@lru_cache(maxsize=16)
def render_rounded_mask(size: Size, corner_radius: float) -> Image.Image:
    """Return the alpha mask of a rectangle with corners of ``corner_radius``."""
    painter = Painter(size, "black")
    painter.fill_box(painter.box, "white", corner_radius)
    return painter.image.convert("L")


@lru_cache(maxsize=128)
def _render_corner_masks(radius: int) -> tuple[Image.Image, ...]:
    """Return the quadrants of a disc of ``radius``, in reading order."""
    diameter = 2 * radius * _CORNER_SUPERSAMPLING
    disc = Image.new("L", (diameter, diameter))
    ImageDraw.Draw(disc).ellipse((0, 0, diameter - 1, diameter - 1), 255)
    disc = disc.reduce(_CORNER_SUPERSAMPLING)
    offsets = (0, radius)
    return tuple(
        disc.crop((x, y, x + radius, y + radius)) for y in offsets for x in offsets
    )
