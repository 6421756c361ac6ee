"""The components of the machine. Each function renders one at a given ``size``."""
from __future__ import annotations

import math
from typing import NamedTuple, Sequence

from PIL import Image

from ... import palette
from ...art.card_backs import render_back
from ...art.cards import CARD_BACKGROUND, render_face
from ...art.fonts import Typeface, measure_text, wrap_text
from ...art.geometry import Box, Size, round_box
from ...art.painter import Alignment, Painter, dim_image, render_rounded_mask
from ...reports.card_face import CardFace

#: Gold under the pointer.
HOVER_GOLD = "#ffe99c"
_COIN_SUPERSAMPLING = 3


class CardBackStyle(NamedTuple):
    """A built-in ``design``, and the photo that replaces it, if any."""

    design: str
    photo_path: str | None


class ColumnStyle(NamedTuple):
    """The text style of a pay table column. The current bet's ``is_selected``."""

    font_size: float
    alignment: Alignment
    is_selected: bool
    #: The background if it ``is_selected``.
    selected_colour: str = palette.CRIMSON


def render_title(size: Size, title: str, badge: str) -> Image.Image:
    """Return ``title``, with ``badge`` at the right unless it is empty."""
    painter = Painter(size)
    width, height = size
    badge_font_size = height * 0.5
    badge_width = 0.0
    if badge:
        badge_width = measure_text(badge, badge_font_size, Typeface.BOLD) + height
        box = round_box(width - badge_width, height * 0.08, badge_width, height * 0.84)
        painter.fill_box(box, palette.CRIMSON, height)
        anchor = width - badge_width / 2, height / 2
        painter.draw_text(badge, anchor, badge_font_size, "white", Typeface.BOLD)
    painter.draw_text(
        title,
        (width / 2, height / 2),
        height * 0.64,
        palette.GOLD,
        Typeface.SERIF,
        max_width=width - 2 * badge_width,
    )
    return painter.image


def render_border(size: Size) -> Image.Image:
    """Return one side of the border of the pay table."""
    return Painter(size, palette.DARK_GOLD).image


def render_pay_column(
    size: Size, texts: Sequence[str], style: ColumnStyle
) -> Image.Image:
    """Return a column of ``texts``. A selected one has a border as well as a colour."""
    painter = Painter(
        size, style.selected_colour if style.is_selected else palette.PANEL
    )
    width, height = size
    row_height = height / len(texts)
    colour = "white" if style.is_selected else palette.GOLD
    for row_index, text in enumerate(texts):
        if row_index % 2 and not style.is_selected:
            box = round_box(0, row_index * row_height, width, row_height)
            painter.fill_box(box, palette.STRIPE)
        _draw_cell_text(painter, text, (row_index + 0.5) * row_height, colour, style)
    border_width = max(1, round(style.font_size / 10))
    if style.is_selected:
        for x in (0, width - 2 * border_width):
            painter.fill_box(Box(x, 0, 2 * border_width, height), palette.GOLD)
    else:
        painter.fill_box(Box(0, 0, border_width, height), palette.BORDER)
    return painter.image


def render_highlighted_cell(
    size: Size, text: str, style: ColumnStyle, background: str, foreground: str
) -> Image.Image:
    """Return a highlighted pay table cell, which is white in a selected column."""
    painter = Painter(size, "white" if style.is_selected else background)
    _draw_cell_text(painter, text, size[1] / 2, foreground, style)
    return painter.image


def render_win_label(size: Size, text: str) -> Image.Image:
    """Return the label of a winning hand."""
    painter = Painter(size)
    draw_win_label(painter, painter.box, text)
    return painter.image


def draw_win_label(painter: Painter, box: Box, text: str) -> None:
    """Draw ``text`` on a gold plate that fills ``box``."""
    painter.draw_panel(box, palette.GOLD, palette.DARK_TEXT, box.height * 0.06, 0)
    painter.draw_text(
        text,
        (box.x + box.width / 2, box.y + box.height / 2),
        box.height * 0.64,
        palette.DARK_TEXT,
        Typeface.BOLD,
        max_width=box.width * 0.94,
    )


def render_card(
    size: Size,
    side: CardFace | CardBackStyle,
    is_four_colour: bool,
    outline_colour: str | None,
    is_dimmed: bool,
    rotation: float,
) -> Image.Image:
    """Return ``side`` of a card, at a ``rotation`` from 0 (edge on) to 1 (flat)."""
    painter = Painter(size)
    width, height = size
    outline_width = width * 0.028
    corner_radius = width * 0.06
    card_box = painter.box.inset_edges(outline_width)
    if outline_colour:
        painter.fill_box(painter.box, outline_colour, corner_radius + outline_width)
    painter.fill_box(card_box, CARD_BACKGROUND, corner_radius)
    # The inset keeps the rectangular image clear of the rounded corners.
    image_box = card_box.inset_edges(corner_radius * 0.32)
    if isinstance(side, CardFace):
        image = render_face(image_box.size, side, is_four_colour)
    else:
        image = render_back(image_box.size, side.design, side.photo_path)
    painter.image.paste(image, image_box.origin)
    if is_dimmed:
        painter.image = dim_image(painter.image)
    if rotation >= 1:
        return painter.image
    projected_width = max(1, round(width * math.sin(rotation * math.pi / 2)))
    resampling = Image.Resampling.NEAREST  # type: ignore  # The stubs lack it.
    projection = painter.image.resize((projected_width, height), resampling)
    frame = Painter(size).image
    frame.paste(projection, ((width - projected_width) // 2, 0))
    return frame


def render_hold_label(
    size: Size, key: str, is_held: bool, can_hold: bool, is_marked: bool
) -> Image.Image:
    """Return the label under a card, with a star if the coach's hold includes it."""
    painter = Painter(size)
    width, height = size
    text = key if can_hold else ""
    colour = palette.MUTED_TEXT
    if is_held:
        painter.fill_box(
            painter.box, palette.GOLD if can_hold else palette.BORDER, height
        )
        text = "HELD"
    if is_marked:
        text = "★ HELD" if is_held else "★ BEST"
        colour = palette.GOOD
    if is_held and can_hold:
        colour = palette.DARK_TEXT
    center = width / 2, height / 2
    painter.draw_text(
        text, center, height * 0.68, colour, Typeface.BOLD, max_width=width * 0.9
    )
    return painter.image


def render_message(size: Size, text: str, colour: str, is_warning: bool) -> Image.Image:
    """Return the message ``text`` in ``colour``, or on it if ``is_warning``."""
    painter = Painter(size)
    width, height = size
    if is_warning and text:
        painter.fill_box(painter.box.inset_edges(height * 0.06), colour, height * 0.25)
        colour = palette.DARK_TEXT
    center = width / 2, height / 2
    painter.draw_text(
        text, center, height * 0.6, colour, Typeface.BOLD, max_width=width * 0.98
    )
    return painter.image


def render_meter(size: Size, label: str, value: int, detail: str) -> Image.Image:
    """Return a panel with ``value`` under ``label``, and any ``detail`` under both."""
    painter = Painter(size)
    width, height = size
    painter.draw_panel(
        painter.box,
        palette.FIELD_BACKGROUND,
        palette.BORDER,
        height * 0.025,
        height * 0.14,
    )
    anchor = width / 2, height * 0.22
    painter.draw_text(
        label.upper(), anchor, height * 0.19, palette.MUTED_TEXT, Typeface.BOLD
    )
    anchor = width / 2, height * (0.515 if detail else 0.62)
    painter.draw_text(
        f"{value:,}",
        anchor,
        height * (0.38 if detail else 0.46),
        palette.GOLD,
        Typeface.BOLD,
        max_width=width * 0.88,
    )
    if detail:
        anchor = width / 2, height * 0.81
        painter.draw_text(
            detail, anchor, height * 0.2, palette.WHITE, max_width=width * 0.9
        )
    return painter.image


def render_button(
    size: Size,
    label: str,
    key: str,
    is_enabled: bool,
    is_primary: bool,
    is_hovered: bool,
) -> Image.Image:
    """Return a button with ``key`` under ``label``: raised if enabled, else flat."""
    painter = Painter(size)
    width, height = size
    corner_radius = height * 0.14
    if is_enabled:
        side_colour = palette.DARK_GOLD if is_primary else "#8d97c2"
        top_colour = palette.GOLD if is_primary else "#d5daf0"
        if is_hovered:
            top_colour = HOVER_GOLD if is_primary else "white"
        painter.fill_box(painter.box, side_colour, corner_radius)
        painter.fill_box(
            round_box(0, 0, width, height * 0.9), top_colour, corner_radius
        )
    else:
        painter.draw_panel(
            painter.box,
            palette.BACKGROUND,
            palette.BORDER,
            height * 0.025,
            corner_radius,
        )
    colour = palette.DARK_TEXT if is_enabled else palette.DISABLED
    anchor = width / 2, height * 0.38
    painter.draw_text(
        label.upper(),
        anchor,
        height * 0.25,
        colour,
        Typeface.BOLD,
        max_width=width * 0.86,
    )
    painter.draw_text(key, (width / 2, height * 0.7), height * 0.19, colour)
    return painter.image


def render_banner(size: Size, headline: str, detail: str) -> Image.Image:
    """Return a banner, with ``detail`` under ``headline``."""
    painter = Painter(size, palette.GOLD)
    width, height = size
    painter.fill_box(painter.box.inset_edges(height * 0.03), palette.CRIMSON)
    anchor = width / 2, height * 0.33
    painter.draw_text(
        headline.upper(),
        anchor,
        height * 0.32,
        palette.GOLD,
        Typeface.SERIF,
        max_width=width * 0.9,
    )
    font_size = height * 0.17
    text_lines = [detail]
    if measure_text(detail, font_size, Typeface.BOLD) > width * 0.9:
        font_size = min(height * 0.125, width * 0.026)
        text_lines = wrap_text(detail, font_size, width * 0.9, Typeface.BOLD)
    anchor = width / 2, height * 0.72
    painter.draw_text_lines(text_lines, anchor, font_size, "white", Typeface.BOLD)
    return painter.image


def render_coin(size: Size, rotation: float) -> Image.Image:
    """Return a coin on transparency, at a ``rotation`` from 0 to 1 (180 degrees)."""
    width, height = size
    diameter = width * _COIN_SUPERSAMPLING
    painter = Painter((diameter, diameter), palette.DARK_GOLD)
    painter.fill_box(painter.box.inset_edges(diameter * 0.09), palette.GOLD, diameter)
    center = diameter / 2, diameter / 2
    painter.draw_symbol("★", center, diameter * 0.6, palette.DARK_GOLD)
    painter.image.putalpha(render_rounded_mask(painter.box.size, diameter))
    projected_width = max(2, round(width * abs(math.cos(rotation * math.pi))))
    projection = painter.image.resize((projected_width, height))
    frame = Image.new("RGBA", size)
    frame.paste(projection, ((width - projected_width) // 2, 0))
    return frame


def _draw_cell_text(
    painter: Painter, text: str, y: float, colour: str, style: ColumnStyle
) -> None:
    width = painter.box.width
    padding = style.font_size * 0.7
    x = padding if style.alignment is Alignment.LEFT else width - padding
    max_width = width - style.font_size
    painter.draw_text(
        text, (x, y), style.font_size, colour, Typeface.BOLD, style.alignment, max_width
    )
