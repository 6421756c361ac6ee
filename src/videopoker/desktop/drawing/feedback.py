"""The coach's feedback: its text, a deal with one hold marked, and a link."""
from __future__ import annotations

from PIL import Image

from ... import palette
from ...art.fonts import Typeface, measure_text, wrap_text
from ...art.geometry import Size, round_box
from ...art.painter import LINE_SPACING, Alignment, Painter
from ...play.view_state import Feedback, HoldView
from .small_cards import draw_small_card

#: The font sizes to try, in design units.
_FONT_SIZES = (17, 16, 15, 14, 13, 12, 11, 10, 9)


def render_feedback(size: Size, feedback: Feedback, scale: float) -> Image.Image:
    """Return the text of ``feedback``, wrapped at the largest font size that fits."""
    painter = Painter(size)
    width, height = size
    text_lines, font_size = _fit_paragraph(feedback.text, size, scale)
    colour = palette.TONE_COLORS[feedback.tone.value]
    alignment = Alignment.LEFT if feedback.holds else Alignment.CENTER
    anchor = width * alignment.value, height / 2
    painter.draw_text_lines(text_lines, anchor, font_size, colour, alignment=alignment)
    return painter.image


def render_hold(size: Size, hold: HoldView, is_four_colour: bool) -> Image.Image:
    """Return a panel of the cards of ``hold``, with discards lowered and dimmed."""
    painter = Painter(size)
    width, height = size
    colour = palette.TONE_COLORS[hold.tone.value]
    painter.draw_panel(painter.box, palette.PANEL, colour, height * 0.02, height * 0.1)
    painter.draw_text(
        hold.label.upper(),
        (width / 2, height * 0.14),
        height * 0.17,
        colour,
        Typeface.BOLD,
        max_width=width * 0.92,
    )
    margin = width * 0.03
    stride = (width - 2 * margin) / len(hold.cards)
    for position, face in enumerate(hold.cards):
        is_held = position in hold.held_positions
        box = round_box(
            margin + (position + 0.04) * stride,
            height * (0.27 if is_held else 0.35),
            stride * 0.92,
            height * (0.64 if is_held else 0.59),
        )
        draw_small_card(painter, box, face, is_four_colour, is_dimmed=not is_held)
    return painter.image


def render_link(size: Size, label: str, key: str, is_hovered: bool) -> Image.Image:
    """Return a small button with ``label``, and ``key`` after it."""
    painter = Painter(size)
    width, height = size
    painter.draw_panel(
        painter.box,
        palette.BLUE if is_hovered else palette.STRIPE,
        palette.LIGHT_BLUE,
        height * 0.05,
        height * 0.3,
    )
    padding = height * 0.3
    key_font_size = height * 0.42
    label_width = width - 2.6 * padding - measure_text(key, key_font_size)
    painter.draw_text(
        label,
        (padding + label_width / 2, height / 2),
        height * 0.54,
        palette.WHITE,
        Typeface.BOLD,
        max_width=label_width,
    )
    anchor = width - padding, height / 2
    painter.draw_text(
        key, anchor, key_font_size, palette.MUTED_TEXT, alignment=Alignment.RIGHT
    )
    return painter.image


def _fit_paragraph(text: str, size: Size, scale: float) -> tuple[list[str], float]:
    """Return ``text`` wrapped, and the largest font size at which it fits ``size``."""
    width, height = size
    *larger_font_sizes, min_font_size = (font_size * scale for font_size in _FONT_SIZES)
    for font_size in larger_font_sizes:
        text_lines = wrap_text(text, font_size, width)
        if len(text_lines) * font_size * LINE_SPACING <= height:
            return text_lines, font_size
    return wrap_text(text, min_font_size, width), min_font_size
