"""Hands whose cards are thumbnails, which show only a rank and a suit."""
from __future__ import annotations

from typing import NamedTuple, Sequence

from PIL import Image

from ... import palette
from ...art.cards import render_thumbnail
from ...art.geometry import Box, Size
from ...art.painter import Painter
from ...reports.card_face import CardFace
from ...rules.cards import HAND_SIZE


class ThumbnailHand(NamedTuple):
    """A hand in ``box``. An undrawn card is None, as is an unsettled result."""

    box: Box
    cards: tuple[CardFace | None, ...]
    is_winner: bool | None


def render_thumbnail_hands(
    size: Size, hands: Sequence[ThumbnailHand], is_four_colour: bool
) -> Image.Image:
    """Return one image with all of ``hands``."""
    painter = Painter(size)
    for hand in hands:
        draw_thumbnail_hand(painter, hand, is_four_colour)
    return painter.image


def draw_thumbnail_hand(
    painter: Painter, hand: ThumbnailHand, is_four_colour: bool
) -> None:
    """Draw ``hand`` in the middle of its box: outlined if it won, dimmed if it lost."""
    box = fit_hand_box(hand.box)
    if hand.is_winner:
        painter.fill_box(box, palette.GOLD)
    gap = _get_gap(box)
    stride = (box.width - gap) // HAND_SIZE
    card_size = max(1, stride - gap), max(1, box.height - 2 * gap)
    is_dimmed = hand.is_winner is False
    for position, face in enumerate(hand.cards):
        is_wild = face is not None and face.is_wild
        image = render_thumbnail(card_size, face, is_wild, is_four_colour, is_dimmed)
        painter.image.paste(image, (box.x + gap + position * stride, box.y + gap))


def fit_hand_box(box: Box) -> Box:
    """Return the middle of ``box`` that five thumbnails of equal width fill."""
    excess_width = (box.width - _get_gap(box)) % HAND_SIZE
    return box._replace(x=box.x + excess_width // 2, width=box.width - excess_width)


def _get_gap(hand_box: Box) -> int:
    return max(1, hand_box.height // 22)
