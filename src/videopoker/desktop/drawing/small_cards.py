"""Playing cards smaller than the first hand's, and the further hands made of them."""
from __future__ import annotations

from functools import lru_cache
from typing import Sequence

from PIL import Image

from ...art.card_backs import render_back
from ...art.cards import CARD_BACKGROUND, render_compact_face, render_face
from ...art.geometry import Box, Size, round_box
from ...art.painter import Painter, dim_image, render_rounded_mask
from ...reports.card_face import CardFace
from .components import CardBackStyle, draw_win_label

#: The smallest width in pixels at which a full face's corner index is legible.
_MIN_FULL_FACE_WIDTH = 58
#: A card's width divided by its height.
_MAX_ASPECT_RATIO = 0.78


def draw_small_card(
    painter: Painter,
    box: Box,
    side: CardFace | CardBackStyle,
    is_four_colour: bool,
    is_dimmed: bool = False,
) -> None:
    """Draw ``side`` of a card with rounded corners in ``box``."""
    image = _render_side(box.size, side, is_four_colour, is_dimmed)
    painter.image.paste(
        image, box.origin, render_rounded_mask(box.size, box.width * 0.09)
    )


def render_card_row(
    size: Size,
    sides: Sequence[CardFace | CardBackStyle],
    winning_positions: Sequence[int] | None,
    win_label: str,
    is_four_colour: bool,
) -> Image.Image:
    """Return a hand, with ``win_label`` across it unless that is empty.

    Unless ``winning_positions`` is None, the cards at other positions are dimmed.
    """
    painter = Painter(size)
    width, height = size
    stride = width / len(sides)
    card_width = min(stride * 0.95, height * _MAX_ASPECT_RATIO)
    margin = (stride - card_width) / 2
    for position, side in enumerate(sides):
        box = round_box(position * stride + margin, 0, card_width, height)
        is_dimmed = winning_positions is not None and position not in winning_positions
        draw_small_card(painter, box, side, is_four_colour, is_dimmed)
    if win_label:
        label_height = round(height * 0.25)
        label_width = min(width * 0.84, label_height * 12.5)
        x = (width - label_width) / 2
        box = round_box(x, height - label_height, label_width, label_height)
        draw_win_label(painter, box, win_label)
    return painter.image


@lru_cache(maxsize=512)
def _render_side(
    size: Size, side: CardFace | CardBackStyle, is_four_colour: bool, is_dimmed: bool
) -> Image.Image:
    if is_dimmed:
        return dim_image(_render_side(size, side, is_four_colour, False))
    if isinstance(side, CardBackStyle):
        return render_back(size, side.design, side.photo_path)
    if size[0] < _MIN_FULL_FACE_WIDTH:
        return render_compact_face(size, side, is_four_colour)
    painter = Painter(size, CARD_BACKGROUND)
    box = painter.box.inset_edges(size[0] * 0.02)
    painter.image.paste(render_face(box.size, side, is_four_colour), box.origin)
    return painter.image
