"""The shared art, encoded for a browser."""
from __future__ import annotations

import io
import threading
import wave
from functools import lru_cache

from PIL import Image

from ..art.card_backs import render_back
from ..art.cards import render_compact_face, render_face, render_large_index_face
from ..art.icon import render_icon
from ..art.sounds import SAMPLE_RATE, Sound, synthesize_sound
from ..charts.chart import Chart
from ..reports.card_face import CardFace, build_card_faces
from ..rules.cards import JOKER, STANDARD_CARDS

FACES = {face.code: face for face in build_card_faces([*STANDARD_CARDS, JOKER])}
#: The cells in a row of the sheet of small faces, which is in the order of ``FACES``.
SHEET_COLUMN_COUNT = 8
SHEET_ROW_COUNT = 7
_SHEET_CELL_SIZE = 84, 112
#: Sharp on a phone and on a high-density laptop, with a whole deck of about 350 KB.
_CARD_SIZE = 320, 448
_ICON_SIDE = 180
#: A chart's size and font size in pixels, by whether the screen is narrow.
_CHART_GEOMETRIES = {False: ((1560, 660), 28), True: ((1080, 760), 34)}
#: matplotlib is not thread-safe.
_CHART_LOCK = threading.Lock()


@lru_cache(maxsize=None)
def encode_face(
    face: CardFace, is_four_colour: bool, has_large_index: bool = False
) -> bytes:
    """Return ``face`` as WebP."""
    render = render_large_index_face if has_large_index else render_face
    return _encode_webp(render(_CARD_SIZE, face, is_four_colour))


@lru_cache(maxsize=None)
def encode_face_sheet(is_four_colour: bool) -> bytes:
    """Return the small face of every card as one WebP image."""
    width, height = _SHEET_CELL_SIZE
    sheet = Image.new("RGB", (width * SHEET_COLUMN_COUNT, height * SHEET_ROW_COUNT))
    for index, face in enumerate(FACES.values()):
        row_index, column_index = divmod(index, SHEET_COLUMN_COUNT)
        image = render_compact_face(_SHEET_CELL_SIZE, face, is_four_colour)
        sheet.paste(image, (column_index * width, row_index * height))
    return _encode_webp(sheet)


def encode_back(design: str, photo_path: str | None) -> bytes:
    """Return the card back as WebP."""
    return _encode_webp(render_back(_CARD_SIZE, design, photo_path))


def encode_icon() -> bytes:
    """Return the icon as PNG."""
    return _encode_png(render_icon(_ICON_SIDE))


def encode_chart(chart: Chart, is_narrow: bool) -> bytes:
    """Return ``chart`` as PNG."""
    with _CHART_LOCK:
        from ..charts.drawing import render_image

        return _encode_png(render_image(chart, *_CHART_GEOMETRIES[is_narrow]))


def encode_sound(sound: Sound) -> bytes:
    """Return ``sound`` as WAV."""
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(SAMPLE_RATE)
        file.writeframes(synthesize_sound(sound))
    return buffer.getvalue()


def _encode_webp(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.convert("RGB").save(buffer, "WEBP", quality=75, method=2)
    return buffer.getvalue()


def _encode_png(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG", compress_level=3)
    return buffer.getvalue()
