"""Card faces."""
from __future__ import annotations

from functools import lru_cache
from typing import Sequence

from PIL import Image

from .. import palette
from ..reports.card_face import CardFace
from ..reports.pips import PIP_POSITIONS
from ..rules import Suit
from ..rules.ranks import ACE
from .court_figures import render_half_figure
from .fonts import Typeface
from .geometry import Box, Point, Size, round_box
from .painter import Alignment, Painter, dim_image

CARD_BACKGROUND = "#fffefa"
_RED = "#cf1f2e"
_PURPLE = "#6a2c9c"
_NAVY = "#23357d"
_TWO_SUIT_COLOURS = {Suit.HEARTS: _RED, Suit.DIAMONDS: _RED}
_FOUR_SUIT_COLOURS = _TWO_SUIT_COLOURS | {
    Suit.DIAMONDS: palette.BLUE,
    Suit.CLUBS: palette.GREEN,
}
#: Small text needs more contrast than other dimmed cards.
_THUMBNAIL_DIM_RATIO = 0.35


@lru_cache(maxsize=64)
def render_face(size: Size, face: CardFace, is_four_colour: bool) -> Image.Image:
    """Return the full-size image of ``face``."""
    painter = Painter(size, CARD_BACKGROUND)
    width, height = size
    center = width / 2, height / 2
    colour = _get_suit_colour(face, is_four_colour)
    _, symbol = _split_label(face)
    pips = PIP_POSITIONS.get(face.rank, [])
    # The lower half is drawn upright in the upper half, and then rotated.
    _draw_corner_index(painter, face, colour)
    _draw_pips(painter, [(1 - x, 1 - y) for x, y in pips if y > 0.5], symbol, colour)
    if pips or face.rank == ACE:
        painter.image = painter.image.rotate(180)
        _draw_corner_index(painter, face, colour)
        _draw_pips(painter, [(x, y) for x, y in pips if y <= 0.5], symbol, colour)
    else:
        _draw_court_panel(painter, face, colour)
        upper_half = painter.image.crop((0, 0, width, (height + 1) // 2))
        painter.image.paste(upper_half.rotate(180), (0, height // 2))
    if face.rank == ACE:
        painter.draw_symbol(symbol, center, width * 0.8, colour)
    if face.is_wild:
        _draw_wild_label(painter, center, width * 0.6)
    return painter.image


def render_large_index_face(
    size: Size, face: CardFace, is_four_colour: bool
) -> Image.Image:
    """Return ``face`` with a large index over one pip or figure, for a phone."""
    painter = Painter(size, CARD_BACKGROUND)
    width, height = size
    colour = _get_suit_colour(face, is_four_colour)
    rank_text, symbol = _split_label(face)
    index_y = height * 0.19
    if face.suit is None:
        anchor = width / 2, index_y
        painter.draw_text(
            "JOKER", anchor, width * 0.3, colour, Typeface.SERIF, max_width=width * 0.9
        )
    else:
        anchor = width * 0.31, index_y
        typeface = _get_rank_typeface(rank_text)
        painter.draw_text(
            rank_text, anchor, width * 0.5, colour, typeface, max_width=width * 0.56
        )
        painter.draw_symbol(symbol, (width * 0.77, index_y), width * 0.38, colour)
    if face.rank in PIP_POSITIONS or face.rank == ACE:
        painter.draw_symbol(symbol, (width / 2, height * 0.67), width * 0.8, colour)
    else:
        box = round_box(width * 0.12, height * 0.4, width * 0.76, height * 0.54)
        _draw_framed_figure(painter, box, face, colour)
    if face.is_wild:
        _draw_wild_label(painter, (width / 2, height * 0.87), width * 0.86)
    return painter.image


def render_compact_face(
    size: Size, face: CardFace, is_four_colour: bool
) -> Image.Image:
    """Return ``face`` with a large index and one pip, for a small ``size``."""
    painter = Painter(size, palette.GOLD if face.is_wild else CARD_BACKGROUND)
    width, height = size
    colour = _get_suit_colour(face, is_four_colour)
    rank_text, symbol = _split_label(face)
    painter.draw_text(
        rank_text,
        (width * 0.08, height * 0.23),
        height * 0.38,
        colour,
        _get_rank_typeface(rank_text),
        Alignment.LEFT,
        width * 0.84,
    )
    painter.draw_symbol(symbol, (width * 0.58, height * 0.65), height * 0.56, colour)
    return painter.image


@lru_cache(maxsize=512)
def render_thumbnail(
    size: Size,
    face: CardFace | None,
    is_highlighted: bool = False,
    is_four_colour: bool = False,
    is_dimmed: bool = False,
) -> Image.Image:
    """Return only the rank and suit of ``face``, or a plain back if it is None."""
    if face is None:
        return Painter(size, palette.BORDER).image
    width, height = size
    painter = Painter(size, palette.GOLD if is_highlighted else CARD_BACKGROUND)
    colour = _get_suit_colour(face, is_four_colour)
    if width > height:
        center = width / 2, height / 2
        painter.draw_text(
            face.label,
            center,
            height * 0.68,
            colour,
            Typeface.BOLD,
            max_width=width - 2,
        )
    else:
        rank_text, symbol = _split_label(face)
        font_size = min(height * 0.5, width * 0.95)
        anchor = width / 2, height * 0.27
        typeface = _get_rank_typeface(rank_text)
        painter.draw_text(
            rank_text, anchor, font_size, colour, typeface, max_width=width
        )
        painter.draw_symbol(symbol, (width / 2, height * 0.73), font_size * 1.1, colour)
    return (
        dim_image(painter.image, _THUMBNAIL_DIM_RATIO) if is_dimmed else painter.image
    )


def render_picker_card(size: Size, face: CardFace, is_selected: bool) -> Image.Image:
    """Return ``face`` for the card picker: gold and outlined if ``is_selected``."""
    painter = Painter(size, palette.WHITE if is_selected else palette.BACKGROUND)
    box = painter.box.inset_edges(size[1] * 0.07)
    painter.image.paste(render_thumbnail(box.size, face, is_selected), box.origin)
    return painter.image


def _split_label(face: CardFace) -> tuple[str, str]:
    """Return the rank's text and the suit's symbol."""
    return face.label[:-1], face.label[-1]


def _get_rank_typeface(rank_text: str) -> Typeface:
    # The proportional J descends below the baseline, and would overlap the symbol.
    return Typeface.MONO_BOLD if rank_text == "J" else Typeface.BOLD


def _get_suit_colour(face: CardFace, is_four_colour: bool) -> str:
    colours = _FOUR_SUIT_COLOURS if is_four_colour else _TWO_SUIT_COLOURS
    return colours.get(face.suit, palette.DARK_TEXT) if face.suit else _PURPLE


def _draw_corner_index(painter: Painter, face: CardFace, colour: str) -> None:
    width = painter.box.width
    x = width * 0.1
    if face.suit is None:
        for row_index, character in enumerate("JOKER"):
            anchor = x, width * (0.11 + row_index * 0.115)
            painter.draw_text(character, anchor, width * 0.12, colour, Typeface.SERIF)
        return
    rank_text, symbol = _split_label(face)
    anchor = x, width * 0.125
    typeface = _get_rank_typeface(rank_text)
    painter.draw_text(
        rank_text, anchor, width * 0.185, colour, typeface, max_width=width * 0.2
    )
    painter.draw_symbol(symbol, (x, width * 0.305), width * 0.17, colour)


def _draw_pips(
    painter: Painter, pips: Sequence[Point], symbol: str, colour: str
) -> None:
    width, height = painter.box.size
    for x, y in pips:
        center = width * (0.33 + 0.34 * x), height * (0.185 + 0.63 * y)
        painter.draw_symbol(symbol, center, width * 0.255, colour)


def _draw_court_panel(painter: Painter, face: CardFace, colour: str) -> None:
    """Draw the upper half of the framed figure of a court card or joker."""
    width, height = painter.box.size
    left = round(width * 0.205)
    top = round(height * 0.085)
    box = Box(left, top, width - 2 * left, (height + 1) // 2 - top)
    _draw_framed_figure(painter, box, face, colour)
    if face.suit:
        center = left + box.width * 0.14, top + box.height * 0.2
        painter.draw_symbol(face.suit.symbol, center, width * 0.16, colour)


def _draw_framed_figure(
    painter: Painter, box: Box, face: CardFace, colour: str
) -> None:
    border = max(1, painter.box.width // 130)
    robe_colour = _NAVY if colour == palette.DARK_TEXT else colour
    trim_colour = _NAVY if colour == _RED else _RED
    frame = Box(
        box.x - border, box.y - border, box.width + 2 * border, box.height + 2 * border
    )
    painter.fill_box(frame, robe_colour)
    figure = render_half_figure(box.size, face.rank, robe_colour, trim_colour)
    painter.image.paste(figure, box.origin)


def _draw_wild_label(painter: Painter, center: Point, width: float) -> None:
    height = width * 0.303
    box = round_box(center[0] - width / 2, center[1] - height / 2, width, height)
    painter.draw_panel(box, palette.GOLD, palette.DARK_TEXT, width / 75, width * 0.07)
    painter.draw_text("WILD", center, width / 4, palette.DARK_TEXT, Typeface.BOLD)
