"""A hand in a row with its multipliers and its result."""
from __future__ import annotations

from typing import NamedTuple

from PIL import Image

from ... import palette
from ...art.fonts import Typeface, measure_text
from ...art.geometry import Box, Size, round_box
from ...art.painter import Alignment, Painter
from ...play.view_state import LevelView
from ...reports.card_face import CardFace
from .marquees import (
    CURRENT_COLOURS,
    NEXT_COLOURS,
    UNLIT_COLOURS,
    SignColours,
    draw_multiplier,
    select_colours,
)
from .thumbnail_hands import ThumbnailHand, draw_thumbnail_hand, fit_hand_box

#: A level whose width is more than this many times its height has one text line.
_MAX_TWO_LINE_ASPECT_RATIO = 15


class RowHand(NamedTuple):
    """A hand to draw. A face-down card is None, as is an unsettled ``win``."""

    cards: tuple[CardFace | None, ...]
    win: int | None = None
    pay_row_name: str = ""


def render_hand_row(
    size: Size,
    hand: RowHand,
    multiplier: int,
    next_multiplier: int | None,
    is_four_colour: bool,
) -> Image.Image:
    """Return ``hand`` above its win, between its current and next multipliers."""
    painter = Painter(size)
    width, height = size
    badge_width = round(width * 0.165)
    for x, label, value, lit_colours in [
        (0, "NOW", multiplier, CURRENT_COLOURS),
        (width - badge_width, "NEXT", next_multiplier, NEXT_COLOURS),
    ]:
        box = Box(x, 0, badge_width, height)
        _draw_badge(painter, box, label, value, select_colours(value, lit_colours))
    left = badge_width + width * 0.012
    box = fit_hand_box(round_box(left, 0, width - 2 * left, height * 0.76))
    _draw_cards(painter, box, hand, is_four_colour)
    box = box._replace(y=box.bottom, height=height - box.bottom)
    painter.fill_box(box, palette.GOLD if hand.win else palette.PANEL)
    if hand.win:
        _draw_result(painter, box, hand, box.height * 0.76, palette.DARK_TEXT)
    return painter.image


def render_level(
    size: Size, level_number: int, level: LevelView, hand: RowHand, is_four_colour: bool
) -> Image.Image:
    """Return the multiplier of ``level``, its ``hand``, its win and any free ride."""
    painter = Painter(size)
    width, height = size
    painter.draw_panel(
        painter.box,
        palette.STRIPE if level.is_current else palette.FIELD_BACKGROUND,
        palette.GOLD if level.is_current else palette.BORDER,
        width * (0.005 if level.is_current else 0.002),
        height * 0.14,
    )
    is_compact = width > height * _MAX_TWO_LINE_ASPECT_RATIO
    colours = UNLIT_COLOURS._replace(background=palette.PANEL, value=palette.GOLD)
    _draw_badge(
        painter,
        round_box(0, 0, width * 0.15, height),
        "" if is_compact else f"LEVEL {level_number}",
        level.multiplier,
        CURRENT_COLOURS if level.is_current else colours,
    )
    margin = max(2, round(height * 0.09))
    box = round_box(width * 0.165, margin, width * 0.39, height - 2 * margin)
    _draw_cards(painter, box, hand, is_four_colour)
    box = box._replace(x=round(width * 0.57), width=round(width * 0.415))
    font_size = min(height * 0.5, width * 0.03)
    if level.has_free_ride:
        # It gives part of its space to a win.
        label_box = box
        if hand.win and is_compact:
            label_box = box._replace(width=box.width // 2)
            box = box._replace(x=label_box.right, width=box.width // 2)
            hand = hand._replace(pay_row_name="")
        elif hand.win:
            box = box._replace(height=box.height // 2)
            label_box = box._replace(y=box.bottom)
        _draw_free_ride(painter, label_box)
    if hand.win:
        _draw_result(painter, box, hand, font_size, palette.GOLD)
    elif hand.win == 0 and not level.has_free_ride:
        hand = hand._replace(pay_row_name=hand.pay_row_name or "NO WIN")
        _draw_result(painter, box, hand, font_size, palette.MUTED_TEXT)
    return painter.image


def _draw_badge(
    painter: Painter, box: Box, label: str, multiplier: int | None, colours: SignColours
) -> None:
    """Draw ``multiplier`` in a panel, under ``label`` unless that is empty."""
    painter.draw_panel(
        box, colours.background, colours.border, box.width * 0.035, box.height * 0.14
    )
    x = box.x + box.width / 2
    anchor = x, box.y + box.height * 0.23
    font_size = min(box.height * 0.21, box.width * 0.24)
    painter.draw_text(
        label,
        anchor,
        font_size,
        colours.label,
        Typeface.BOLD,
        max_width=box.width * 0.84,
    )
    center = x, box.y + box.height * (0.63 if label else 0.5)
    max_size = box.width * 0.84, box.height * (0.52 if label else 0.7)
    draw_multiplier(painter, multiplier, center, max_size, colours.value)


def _draw_cards(
    painter: Painter, box: Box, hand: RowHand, is_four_colour: bool
) -> None:
    is_winner = None if hand.win is None else hand.win > 0
    draw_thumbnail_hand(
        painter, ThumbnailHand(box, hand.cards, is_winner), is_four_colour
    )


def _draw_result(
    painter: Painter, box: Box, hand: RowHand, font_size: float, colour: str
) -> None:
    """Draw the pay row's name at the left of ``box``, and the win at the right."""
    padding = font_size * 0.4
    y = box.y + box.height / 2
    win_text = f"{hand.win:,}"
    name_width = (
        box.width - 3 * padding - measure_text(win_text, font_size, Typeface.BOLD)
    )
    for text, x, alignment, max_width in [
        (hand.pay_row_name, box.x + padding, Alignment.LEFT, name_width),
        (win_text, box.right - padding, Alignment.RIGHT, box.width - 2 * padding),
    ]:
        painter.draw_text(
            text, (x, y), font_size, colour, Typeface.BOLD, alignment, max_width
        )


def _draw_free_ride(painter: Painter, box: Box) -> None:
    painter.draw_panel(box, palette.GREEN, palette.GOOD, box.height * 0.06, box.height)
    center = box.x + box.width / 2, box.y + box.height / 2
    font_size = min(box.height * 0.66, box.width * 0.105)
    painter.draw_text("▲ FREE RIDE ▲", center, font_size, "white", Typeface.BOLD)
