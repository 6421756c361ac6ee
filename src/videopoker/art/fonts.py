"""Measuring, wrapping and rasterizing text. Font sizes are in pixels."""
from __future__ import annotations

import enum
import importlib.util
import re
from functools import lru_cache
from pathlib import Path
from typing import Iterator, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from .geometry import Box, compute_bounding_box, round_box

#: Text shrinks to this fraction of its font size before it is truncated.
_MIN_FONT_SCALE = 0.6
#: Text is never truncated to fewer characters, including the ellipsis.
_MIN_TEXT_LENGTH = 3
_NUMBER_PATTERN = re.compile(r"[-+$\d,./%]+")


class Typeface(str, enum.Enum):
    """A DejaVu font, whose value is the stem of its file name."""

    REGULAR = "DejaVuSans"
    BOLD = "DejaVuSans-Bold"
    SERIF = "DejaVuSerif-Bold"
    MONO = "DejaVuSansMono"
    MONO_BOLD = "DejaVuSansMono-Bold"


class _Glyph(NamedTuple):
    mask: Image.Image
    #: The position of ``mask``, relative to the pen on the baseline.
    box: Box
    #: The distance by which the pen then moves.
    advance: float


@lru_cache(maxsize=8192)
def measure_text(
    text: str, font_size: float, typeface: Typeface = Typeface.REGULAR
) -> float:
    """Return the width of ``text``, in pixels."""
    size = max(1, round(font_size))
    return sum(_render_glyph(character, size, typeface).advance for character in text)


def fit_text(
    text: str, font_size: float, typeface: Typeface, max_width: float | None
) -> tuple[str, int]:
    """Return ``text`` and ``font_size``, reduced if needed to fit ``max_width``.

    A number is never truncated, however small that makes it.
    """
    size = max(1, round(font_size))
    if max_width is None or (width := measure_text(text, size, typeface)) <= max_width:
        return text, size
    is_number = _NUMBER_PATTERN.fullmatch(text)
    min_size = 1 if is_number else max(1, round(font_size * _MIN_FONT_SCALE))
    # Hinting makes the width nonlinear in the size, so the ratio is only an estimate.
    size = max(min_size, min(size, int(size * max_width / width) + 1))
    while size > min_size and measure_text(text, size, typeface) > max_width:
        size -= 1
    if len(text) > _MIN_TEXT_LENGTH and measure_text(text, size, typeface) > max_width:
        prefix_width = max_width - measure_text("…", size, typeface)
        prefix = next(_split_word(text, size, prefix_width, typeface))
        text = text[: max(len(prefix), _MIN_TEXT_LENGTH - 1)] + "…"
    return text, size


def wrap_text(
    text: str, font_size: float, max_width: float, typeface: Typeface = Typeface.REGULAR
) -> list[str]:
    """Return ``text`` as text lines that fit ``max_width``.

    It is split at spaces, and within any word that is too wide, such as a path.
    """
    text_lines = []
    for paragraph in text.split("\n"):
        words: list[str] = []
        width = 0.0
        for word in (
            part
            for whole_word in paragraph.split()
            for part in _split_word(whole_word, font_size, max_width, typeface)
        ):
            if words and width + measure_text(word, font_size, typeface) > max_width:
                text_lines.append(" ".join(words))
                words = []
                width = 0.0
            words.append(word)
            width += measure_text(f"{word} ", font_size, typeface)
        text_lines.append(" ".join(words))
    return text_lines


@lru_cache(maxsize=2048)
def render_text_mask(
    text: str, font_size: int, typeface: Typeface
) -> tuple[Image.Image, tuple[int, int]]:
    """Return the alpha mask of ``text``, and its offset from the baseline's start."""
    masks_and_boxes = []
    pen_x = 0.0
    for character in text or " ":
        glyph_mask, box, advance = _render_glyph(character, font_size, typeface)
        masks_and_boxes.append((glyph_mask, Box(round(pen_x) + box.x, *box[1:])))
        pen_x += advance
    bounds = compute_bounding_box([box for _, box in masks_and_boxes])
    mask = Image.new("L", bounds.size)
    drawing = ImageDraw.Draw(mask)
    for glyph_mask, box in masks_and_boxes:
        drawing.bitmap((box.x - bounds.x, box.y - bounds.y), glyph_mask, 255)
    return mask, bounds.origin


def _split_word(
    word: str, font_size: float, max_width: float, typeface: Typeface
) -> Iterator[str]:
    """Yield ``word`` in the longest parts that fit ``max_width``; none is empty."""
    start = 0
    if measure_text(word, font_size, typeface) > max_width:
        width = 0.0
        for index, character in enumerate(word):
            advance = measure_text(character, font_size, typeface)
            if width + advance > max_width and index > start:
                yield word[start:index]
                start, width = index, 0.0
            width += advance
    yield word[start:]


@lru_cache(maxsize=4096)
def _render_glyph(character: str, font_size: int, typeface: Typeface) -> _Glyph:
    # Pillow caches no glyphs, and hints each one several times for every string.
    font = _load_font(font_size, typeface)
    left, top, right, bottom = font.getbbox(character, anchor="ls")
    box = round_box(left, top, right - left, bottom - top)
    mask = Image.new("L", box.size)
    ImageDraw.Draw(mask).text((-left, -top), character, 255, font, anchor="ls")
    return _Glyph(mask, box, font.getlength(character))


@lru_cache(maxsize=64)
def _load_font(font_size: int, typeface: Typeface) -> ImageFont.FreeTypeFont:
    # matplotlib bundles DejaVu, but importing it would delay the first frame.
    module_spec = importlib.util.find_spec("matplotlib")
    assert module_spec and module_spec.origin
    font_directory = Path(module_spec.origin).parent / "mpl-data" / "fonts" / "ttf"
    return ImageFont.truetype(
        str(font_directory / f"{typeface.value}.ttf"),
        font_size,
        layout_engine=ImageFont.Layout.BASIC,  # type: ignore  # The stubs lack it.
    )
