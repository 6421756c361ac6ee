import struct
from tkinter import filedialog

import numpy as np
import pytest
from PIL import Image

from videopoker import InputError
from videopoker.art.card_backs import render_back
from videopoker.art.photos import read_photo
from videopoker.play.commands import Action, Invoke
from videopoker.play.session import Session
from videopoker.play.settings import CardBack
from videopoker.storage.location import get_database_path
from videopoker.storage.store import Store

#: EXIF tags.
WIDTH = 0x100
ORIENTATION = 0x112
X_RESOLUTION = 0x11A
RESOLUTION_UNIT = 0x128
#: EXIF value types.
ASCII = 2
SHORT = 3
UNDEFINED = 7
#: The left edge of the stored image is the top of the scene.
ROTATED = ORIENTATION, SHORT, 1, b"\6\0"


def build_exif(*entries):
    """Encode ``entries``, each (tag, type, count, value), with no validation."""
    directory = b"".join(struct.pack("<HHI4s", *entry) for entry in entries)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(entries)) + directory + bytes(4)


def save_photo(path, **options):
    image = Image.new("RGB", (60, 40), "blue")
    image.paste("red", (0, 0, 30, 40))
    image.save(path, **options)
    return str(path)


def is_upright(image):
    is_red_on_top = image.getpixel((20, 5))[0] > 200 > image.getpixel((20, 55))[0]
    return image.size == (40, 60) and is_red_on_top


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
@pytest.mark.parametrize("tag", [WIDTH, X_RESOLUTION])
@pytest.mark.parametrize("value", [(ASCII, 3, b"72"), (UNDEFINED, 1, b"H")])
def test_mistyped_exif_tag_keeps_the_orientation(tmp_path, suffix, tag, value):
    exif = build_exif(ROTATED, (tag, *value), (RESOLUTION_UNIT, SHORT, 1, b"\2\0"))
    path = save_photo(tmp_path / f"a.{suffix}", exif=exif)
    assert is_upright(read_photo(path, 100))


@pytest.mark.parametrize("suffix", ["jpg", "png"])
@pytest.mark.parametrize(
    "exif",
    [b"Exif\0\0invalid!", b"Exif\0\0II*\0", build_exif((ORIENTATION, ASCII, 3, b"up"))],
)
def test_unreadable_orientation_is_ignored(tmp_path, suffix, exif):
    path = save_photo(tmp_path / f"a.{suffix}", exif=exif)
    assert read_photo(path, 100).size == (60, 40)


@pytest.mark.parametrize("compression", [None, "tiff_lzw"])
def test_tiff_is_rotated_once(tmp_path, compression):
    options = {"tiffinfo": {ORIENTATION: 6}, "compression": compression}
    assert is_upright(read_photo(save_photo(tmp_path / "a.tif", **options), 100))


@pytest.mark.parametrize(
    "suffix, dtype, white",
    [
        ("png", "<u2", 65535),
        ("tif", "<u2", 65535),
        ("tif", ">u2", 65535),
        ("tif", "<u2", 4095),
        ("tif", "<i4", 5_000_000),
        ("tif", "<f4", 1),
        ("tif", "<f4", 255),
    ],
)
def test_deep_greyscale_keeps_its_levels(tmp_path, suffix, dtype, white):
    path = tmp_path / f"a.{suffix}"
    Image.fromarray(np.array([[0, white / 5, white]], dtype)).save(path)
    assert list(read_photo(str(path), 100).getdata(0)) == [0, 51, 255]


def test_non_finite_samples_are_black(tmp_path):
    samples = np.array([[np.nan, np.inf, 1]], np.float32)
    Image.fromarray(samples).save(tmp_path / "a.tif")
    assert list(read_photo(str(tmp_path / "a.tif"), 100).getdata(0)) == [0, 0, 255]


@pytest.mark.parametrize(
    "name, contents, expected_message",
    [
        ("a.HEIC", b"\0\0\0\x18ftypheic", "'a.HEIC' is in HEIC format.*JPEG or PNG"),
        ("a.jpg", b"\0\0\0\x18ftypheic", "not a picture in a supported format"),
        ("a.jpg", b"\xff\xd8\xff", "not a picture in a supported format"),
        ("a.pgm", b"P5 20000 20000 255 ", "too large: the limit is 178 megapixels"),
        ("a.pgm", b"P5 200 200 255 truncated", "is damaged"),
        ("a.jpg", None, "'a.jpg' was not found"),
    ],
)
def test_error_names_the_cause(tmp_path, name, contents, expected_message):
    if contents:
        (tmp_path / name).write_bytes(contents)
    with pytest.raises(InputError, match=expected_message):
        read_photo(str(tmp_path / name), 100)


def test_truncated_jpeg_is_rejected(tmp_path):
    path = tmp_path / "a.jpg"
    save_photo(path)
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(InputError, match="is damaged"):
        read_photo(str(path), 100)


def test_card_back_shows_the_photo_upright(tmp_path):
    path = save_photo(tmp_path / "a.jpg", exif=build_exif(ROTATED))
    assert is_upright(render_back((40, 60), "green", path))


def test_chosen_file_that_is_not_an_image_is_rejected(driver, tmp_path, monkeypatch):
    path = tmp_path / "notes.jpg"
    path.write_text("hello")
    monkeypatch.setattr(filedialog, "askopenfilename", lambda **_: str(path))
    driver.window.handle_input(Invoke(Action.CHOOSE_PHOTO))
    assert "'notes.jpg' is not a picture" in driver.report_text
    assert driver.session.settings.card_back is CardBack.RED


def test_missing_saved_photo_is_reported_at_start_up(open_window, tmp_path):
    session = Session(Store(get_database_path()))
    session.change_setting("card_back", tmp_path / "deleted.jpg")
    session.close()
    driver = open_window()
    driver.wait_until(lambda: driver.dialog)
    assert "'deleted.jpg' was not found" in driver.report_text
