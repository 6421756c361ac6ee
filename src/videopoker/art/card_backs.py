"""Card backs: a built-in design, or the player's photo."""
from __future__ import annotations

import io
from contextlib import suppress
from functools import lru_cache

from PIL import Image, ImageDraw, ImageOps

from .. import palette
from ..rules import InputError
from .cards import CARD_BACKGROUND
from .geometry import Size, round_box
from .painter import Painter
from .photos import read_photo

_DESIGN_COLOURS = {"red": "#a81c2c", "blue": "#1d48a8", "green": "#17704a"}
_PHOTO_SIZE = (750, 1050)
_LATTICE_SUPERSAMPLING = 2


@lru_cache(maxsize=4)
def render_back(size: Size, design: str, photo_path: str | None) -> Image.Image:
    """Return a back with the photo at ``photo_path`` if it loads, else ``design``."""
    painter = Painter(size, CARD_BACKGROUND)
    box = painter.box.inset_edges(size[0] * 0.05)
    photo = None
    if photo_path:
        with suppress(InputError):  # check_saved_photo reports it at start-up.
            photo = ImageOps.fit(load_back_photo(photo_path), box.size)
    image = photo or _render_lattice(box.size, _DESIGN_COLOURS[design])
    painter.image.paste(image, box.origin)
    return painter.image


@lru_cache(maxsize=1)
def load_back_photo(path: str) -> Image.Image:
    """Return the photo at ``path``, cropped to a card's shape, or raise InputError."""
    return _crop_photo(read_photo(path, max(_PHOTO_SIZE)))


def convert_back_photo(name: str, contents: bytes) -> bytes:
    """Return the upload ``contents`` as a card-shaped JPEG, with no metadata."""
    photo = _crop_photo(read_photo(name, max(_PHOTO_SIZE), contents))
    buffer = io.BytesIO()
    photo.convert("RGB").save(buffer, "JPEG", quality=90)
    return buffer.getvalue()


def _crop_photo(image: Image.Image) -> Image.Image:
    photo = ImageOps.fit(image, _PHOTO_SIZE)
    return Image.alpha_composite(Image.new("RGBA", photo.size, CARD_BACKGROUND), photo)


def _render_lattice(size: Size, colour: str) -> Image.Image:
    width = size[0] * _LATTICE_SUPERSAMPLING
    height = size[1] * _LATTICE_SUPERSAMPLING
    painter = Painter((width, height), colour)
    drawing = ImageDraw.Draw(painter.image)
    spacing = width / 7
    stroke_width = max(1, width // 110)
    for index in range(-16, 16):
        center_x = width / 2 + index * spacing
        for offset in (height / 2, -height / 2):
            endpoints = (center_x - offset, 0, center_x + offset, height)
            drawing.line(endpoints, palette.DARK_GOLD, stroke_width)
    drawing.rectangle((0, 0, width, height), None, colour, stroke_width * 6)
    inset = stroke_width * 5
    border = (inset, inset, width - inset, height - inset)
    drawing.rectangle(border, None, palette.GOLD, stroke_width)
    diameter = width * 0.56
    disc = round_box(width * 0.22, (height - diameter) / 2, diameter, diameter)
    painter.draw_panel(disc, colour, palette.GOLD, stroke_width * 2, width)
    painter.draw_symbol("♠", (width / 2, height / 2), width * 0.42, palette.GOLD)
    return painter.image.reduce(_LATTICE_SUPERSAMPLING)
