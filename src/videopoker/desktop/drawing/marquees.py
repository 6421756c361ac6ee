"""Illuminated signs, which show a multiplier or dice."""
from __future__ import annotations

import math
from typing import NamedTuple, Sequence

from PIL import Image, ImageColor, ImageDraw

from ... import palette
from ...art.fonts import Typeface
from ...art.geometry import Box, Point, Size, round_box
from ...art.painter import Painter, render_rounded_mask

_RAY_COUNT = 14
_SUPERSAMPLING = 2
#: The angle of each die, in degrees anticlockwise.
_DIE_ANGLES = (12, -9)
#: The pips of each face, as indices in reading order in a grid of 3 by 3.
_PIP_INDICES = {
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}


class SignColours(NamedTuple):
    """The colours of a sign."""

    background: str
    rays: str
    border: str
    label: str
    value: str


CURRENT_COLOURS = SignColours(
    palette.CRIMSON, "#d23a3c", palette.GOLD, "white", palette.GOLD
)
NEXT_COLOURS = SignColours(
    palette.BLUE, "#2f78e8", palette.LIGHT_BLUE, "white", "white"
)
UNLIT_COLOURS = SignColours(
    palette.FIELD_BACKGROUND,
    "#0a1233",
    palette.BORDER,
    palette.MUTED_TEXT,
    palette.DISABLED,
)
_DICE_COLOURS = CURRENT_COLOURS._replace(background="#0d6b38", rays="#15834a")


def select_colours(multiplier: int | None, lit_colours: SignColours) -> SignColours:
    """Return ``lit_colours`` if ``multiplier`` increases a win, else the unlit ones."""
    return lit_colours if multiplier and multiplier > 1 else UNLIT_COLOURS


def draw_multiplier(
    painter: Painter,
    multiplier: int | None,
    center: Point,
    max_size: tuple[float, float],
    colour: str,
) -> None:
    """Draw ``multiplier``, or a question mark for None, as large as ``max_size``."""
    max_width, font_size = max_size
    text = "?" if multiplier is None else f"{multiplier}x"
    # A bold digit is 0.7 of the font size wide.
    font_size = min(font_size, max_width / (0.7 * max(2, len(text))))
    offset = max(1, font_size * 0.05)
    shadow_center = center[0] + offset, center[1] + offset
    painter.draw_text(
        text, shadow_center, font_size, palette.FIELD_BACKGROUND, Typeface.BOLD
    )
    painter.draw_text(text, center, font_size, colour, Typeface.BOLD)


def render_multiplier(
    size: Size, label: str, multiplier: int | None, lit_colours: SignColours
) -> Image.Image:
    """Return a sign with ``multiplier`` under ``label``. None is not yet known."""
    width, height = size
    colours = select_colours(multiplier, lit_colours)
    painter = _create_sign(size, colours)
    painter.draw_text(
        label,
        (width / 2, height * 0.25),
        min(height * 0.12, width * 0.11),
        colours.label,
        Typeface.BOLD,
        max_width=width * 0.74,
    )
    center = width / 2, height * 0.58
    max_size = width * 0.74, height * 0.5
    draw_multiplier(painter, multiplier, center, max_size, colours.value)
    return painter.image


def render_dice(size: Size, dice: Sequence[int]) -> Image.Image:
    """Return a sign with two ``dice``, which are blank if ``dice`` is empty."""
    width, height = size
    painter = _create_sign(size, _DICE_COLOURS if dice else UNLIT_COLOURS)
    side = round(min(max(size) * 0.31, min(size) * 0.45))
    # The dice are along the longer axis, and offset along the other.
    offsets = side * 0.6, side * 0.2
    x_offset, y_offset = offsets if width > height else reversed(offsets)
    for sign, angle, face in zip((-1, 1), _DIE_ANGLES, dice or (None, None)):
        image = _render_die(side, face, angle)
        x = (width - image.width) / 2 + sign * x_offset
        y = (height - image.height) / 2 + sign * y_offset
        painter.image.paste(image, (round(x), round(y)), image)
    return painter.image


def _create_sign(size: Size, colours: SignColours) -> Painter:
    """Return a painter of an empty sign: rays, inside a border of lamps."""
    painter = Painter(size)
    unit = min(size)
    border_width = unit * 0.02
    painter.draw_panel(
        painter.box, colours.background, colours.border, border_width, unit * 0.09
    )
    rays_box = painter.box.inset_edges(unit * 0.04)
    painter.image.paste(
        ImageColor.getrgb(colours.rays), rays_box.origin, _render_rays(rays_box.size)
    )
    diameter = max(2, unit * 0.042)
    for x, y in _list_border_points(painter.box.inset_edges(unit * 0.07), unit * 0.11):
        box = round_box(x - diameter / 2, y - diameter / 2, diameter, diameter)
        painter.fill_box(box, colours.border, diameter)
    return painter


def _render_rays(size: Size) -> Image.Image:
    """Return the mask of rays from the center of ``size``."""
    width, height = size[0] * _SUPERSAMPLING, size[1] * _SUPERSAMPLING
    mask = Image.new("L", (width, height))
    radius = math.hypot(width, height) / 2
    x, y = width / 2, height / 2
    bounds = (x - radius, y - radius), (x + radius, y + radius)
    period = 360 / _RAY_COUNT
    for index in range(_RAY_COUNT):
        angles = (index - 0.25) * period, (index + 0.25) * period
        ImageDraw.Draw(mask).pieslice(bounds, *angles, fill=255)
    return mask.reduce(_SUPERSAMPLING)


def _list_border_points(box: Box, spacing: float) -> list[Point]:
    """Return points about ``spacing`` apart on the edges of ``box``."""
    column_count = max(1, round(box.width / spacing))
    row_count = max(1, round(box.height / spacing))
    return [
        (
            box.x + box.width * column / column_count,
            box.y + box.height * row / row_count,
        )
        for row in range(row_count + 1)
        for column in range(column_count + 1)
        if row in (0, row_count) or column in (0, column_count)
    ]


def _render_die(side: int, face: int | None, angle: float) -> Image.Image:
    """Return a die on transparency, rotated by ``angle``. A None ``face`` is blank."""
    side *= _SUPERSAMPLING
    corner_radius = side * 0.2
    painter = Painter((side, side), "#aeb4cc" if face else palette.BORDER)
    painter.fill_box(
        round_box(0, 0, side * 0.95, side * 0.95),
        palette.WHITE if face else palette.STRIPE,
        corner_radius,
    )
    diameter = side * 0.19
    for pip_index in _PIP_INDICES[face] if face else ():
        y, x = (side * (0.135 + 0.245 * index) for index in divmod(pip_index, 3))
        box = round_box(x, y, diameter, diameter)
        painter.fill_box(box, palette.DARK_TEXT, diameter)
    painter.image.putalpha(render_rounded_mask(painter.box.size, corner_radius))
    return painter.image.rotate(angle, expand=True).reduce(_SUPERSAMPLING)
