"""Decoding the player's photos."""
from __future__ import annotations

import io
import struct
import warnings
from pathlib import Path
from typing import BinaryIO

from PIL import Image, ImageOps, UnidentifiedImageError

from ..rules import InputError
from ..rules.text import quote_input

_ORIENTATION_TAG = 0x0112
_JPEG_SIGNATURE = b"\xff\xd8\xff"
_EXIF_SIGNATURE = b"Exif\0\0"
_MAX_JPEG_SEGMENT_LENGTH = 0xFFFF
#: The sample value of white in normalized, 8-bit, 12-bit and 16-bit data.
_WHITE_LEVELS = (1, 0xFF, 0xFFF, 0xFFFF)
#: An upload must not reach a decoder that runs another program, as that of EPS does.
_UPLOAD_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
#: What Pillow's parsers raise on malformed data.
_PARSE_ERRORS = (OSError, ValueError, SyntaxError, TypeError, EOFError, struct.error)


def read_photo(path: str, min_side: int, contents: bytes | None = None) -> Image.Image:
    """Return the image at ``path``, upright and in RGBA, or raise InputError.

    If ``contents`` are given, ``path`` is only their name, and is not opened.
    A large JPEG is reduced while decoding, to no less than ``min_side`` pixels a side.
    """
    formats = None if contents is None else _UPLOAD_FORMATS
    try:
        # Pillow warns of malformed metadata, and of sizes that it still decodes.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            file = open(path, "rb") if contents is None else io.BytesIO(contents)
            with file, _open_image(file, formats) as source:
                source.draft("RGB", (min_side, min_side))
                image = _convert_to_rgba(source)
                orientation = _read_orientation(source)
    except (*_PARSE_ERRORS, Image.DecompressionBombError) as error:
        reason = _describe_error(error, Path(path).suffix.lower())
        raise InputError(f"{quote_input(Path(path).name)} {reason}.") from None
    # exif_transpose re-encodes every tag in image.info, and fails on a mistyped one.
    image.info = {}
    image.getexif()[_ORIENTATION_TAG] = orientation
    return ImageOps.exif_transpose(image)


def _open_image(file: BinaryIO, formats: tuple[str, ...] | None) -> Image.Image:
    try:
        return Image.open(file, formats=formats)
    except UnidentifiedImageError:
        # Pillow rejects a JPEG whose EXIF resolution is mistyped, so open the file
        # with its EXIF segment masked, and restore the segment for the orientation.
        file.seek(0)
        if file.read(len(_JPEG_SIGNATURE)) != _JPEG_SIGNATURE:
            raise
        head, signature, tail = file.read().partition(_EXIF_SIGNATURE)
    image = Image.open(
        io.BytesIO(_JPEG_SIGNATURE + head + bytes(len(signature)) + tail),
        formats=formats,
    )
    image.info["exif"] = signature + tail[:_MAX_JPEG_SEGMENT_LENGTH]
    return image


def _read_orientation(image: Image.Image) -> object:
    """Return the EXIF orientation still to apply to ``image``; None if unreadable."""
    if image.format == "TIFF":
        return None  # Pillow's TIFF decoder applies it.
    try:
        return image.getexif().get(_ORIENTATION_TAG)
    except _PARSE_ERRORS:
        return None


def _convert_to_rgba(image: Image.Image) -> Image.Image:
    """Convert ``image``, rescaling the samples that ``convert`` would clip at 255."""
    if image.mode.startswith(("I", "F")):
        import numpy as np

        image.load()  # numpy would suppress a decoding error.
        samples = np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0)
        # These modes do not record the range of their samples.
        black = min(0, float(samples.min()))
        peak = float(samples.max())
        white = next((level for level in _WHITE_LEVELS if level >= peak), peak)
        levels = np.rint((samples - black) * (255 / (white - black)))
        image = Image.fromarray(levels.astype(np.uint8))
    return image.convert("RGBA")


def _describe_error(error: Exception, suffix: str) -> str:
    """Return the cause of ``error`` as a predicate, for a file with this ``suffix``."""
    if isinstance(error, FileNotFoundError):
        return "was not found; it may have been moved or deleted"
    if isinstance(error, OSError) and error.strerror:
        return f"cannot be read: {error.strerror}"
    if isinstance(error, Image.DecompressionBombError):
        # Pillow warns at MAX_IMAGE_PIXELS, and raises at twice that.
        max_megapixels = 2 * Image.MAX_IMAGE_PIXELS // 1_000_000
        return f"is too large: the limit is {max_megapixels} megapixels"
    advice = "Save a copy as JPEG or PNG, and choose that"
    if not isinstance(error, UnidentifiedImageError):
        return f"is damaged, or has an unsupported encoding. {advice}"
    if suffix[1:].isalnum() and suffix not in Image.registered_extensions():
        return f"is in {suffix[1:].upper()} format, which is not supported. {advice}"
    return f"is not a picture in a supported format. {advice}"
