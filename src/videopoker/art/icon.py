"""The application's icon."""
from PIL import Image

from .. import palette
from .cards import CARD_BACKGROUND
from .geometry import round_box
from .painter import Painter, render_rounded_mask


def render_icon(side: int) -> Image.Image:
    """Return a card with a heart on a rounded square of ``side`` pixels, in RGBA."""
    corner_radius = side * 0.2
    painter = Painter((side, side), palette.GOLD)
    painter.draw_panel(
        painter.box, palette.PANEL, palette.GOLD, side * 0.05, corner_radius
    )
    card_box = round_box(side * 0.25, side * 0.16, side * 0.5, side * 0.68)
    painter.fill_box(card_box, CARD_BACKGROUND, side * 0.06)
    painter.draw_symbol("♥", (side / 2, side / 2), side * 0.54, palette.CRIMSON)
    painter.image.putalpha(render_rounded_mask(painter.box.size, corner_radius))
    return painter.image
