"""UploadFile, RequestFieldFile and PasteText, and uploaded photos."""
import io
import os
import stat
import threading
from dataclasses import replace
from unittest.mock import Mock

import pytest
from PIL import Image

from videopoker import load_table
from videopoker.art.card_backs import convert_back_photo, load_back_photo
from videopoker.play.commands import (
    Action,
    EditField,
    PasteText,
    ProvideFile,
    RequestFieldFile,
    ToolKind,
    UploadFile,
)
from videopoker.play.events import InputRejected
from videopoker.play.profile import ViewProfile
from videopoker.play.tools import fields
from videopoker.tables import format_pay_table

from .conftest import LOCAL_PROFILE

UPLOAD_PROFILE = ViewProfile(
    is_graphical=True, is_blocking=True, convert_photo=convert_back_photo
)
DEUCES = load_table("nsud")
ROWS = "".join(f"{line.name}\t{line.get_pay(5)}\r\n" for line in DEUCES.lines)


def get_rejection_cause(events):
    [cause] = [event.cause for event in events if isinstance(event, InputRejected)]
    return cause


def test_an_upload_is_decoded_once_for_edits_of_other_fields(start_view, monkeypatch):
    decode = Mock(return_value=DEUCES)
    monkeypatch.setattr(fields, "decode_pay_table_file", decode)
    view = start_view(UPLOAD_PROFILE)
    view.open_tool(ToolKind.ANALYZER)
    view.send(RequestFieldFile(ToolKind.ANALYZER, "pay_table"))
    view.send(UploadFile("deuces.txt", ROWS.encode()))
    view.send(EditField(ToolKind.ANALYZER, "hand", "2c 2d 2h 2s 9c"))
    assert DEUCES.name in view.get_report_text() and decode.call_count == 1


def upload_photo(view, colour):
    buffer = io.BytesIO()
    exif = Image.Exif()
    exif[0x010F] = "Camera maker"
    Image.new("RGB", (60, 40), colour).save(buffer, "JPEG", exif=exif)
    view.invoke(Action.CHOOSE_PHOTO)
    return view.send(UploadFile("../photo.jpg", buffer.getvalue()))


@pytest.mark.parametrize(
    "name, contents",
    [
        ("deuces.toml", format_pay_table(DEUCES).encode("utf-8-sig")),
        ("deuces.txt", ROWS.encode()),
    ],
    ids=["toml", "rows"],
)
def test_an_upload_is_the_value_of_its_field_until_edited(start_view, name, contents):
    view = start_view(UPLOAD_PROFILE)
    view.open_tool(ToolKind.LAB)
    view.send(RequestFieldFile(ToolKind.LAB, "pay_table"))
    view.send(UploadFile(name, contents))
    assert view.get_field("pay_table").text == name
    view.press_button("Play This Table")
    assert view.game.table.lines == DEUCES.lines
    view.send(EditField(ToolKind.LAB, "pay_table", "8/5 bonus"))
    view.press_button("Play This Table")
    assert view.game.table == load_table("8/5 bonus")


def test_a_field_file_can_be_a_path_or_be_cancelled(view):
    view.open_tool(ToolKind.LAB)
    for path in ("deuces.toml", None):
        view.send(RequestFieldFile(ToolKind.LAB, "pay_table"))
        view.send(ProvideFile(path))
        assert view.get_field("pay_table").text == "deuces.toml"


def test_only_a_file_field_requests_a_file(view):
    view.open_tool(ToolKind.LAB)
    events = view.send(RequestFieldFile(ToolKind.LAB, "pay_0"))
    assert "takes no file" in get_rejection_cause(events)


def test_an_upload_answers_only_a_request_for_an_input(view):
    upload = UploadFile("deuces.txt", ROWS.encode())
    assert "no file was requested" in get_rejection_cause(view.send(upload))
    view.open_tool(ToolKind.LAB)
    view.press_button("Save...")
    assert "no file was requested" in get_rejection_cause(view.send(upload))


@pytest.mark.parametrize("focus_field_key", [None, "pay_table", "pay_0"])
def test_pasted_rows_replace_the_pay_table(view, focus_field_key):
    view.open_tool(ToolKind.LAB)
    view.send(PasteText(ToolKind.LAB, focus_field_key, ROWS))
    view.press_button("Play This Table")
    assert view.game.table.lines == DEUCES.lines


def test_other_pasted_lines_are_joined_in_the_focused_field(view):
    key = view.open_tool(ToolKind.ANALYZER).focus_field_key
    view.send(PasteText(ToolKind.ANALYZER, key, "As\r\nKs\nQs\nJs\n9d\n"))
    assert view.get_field(key).text == "As Ks Qs Js 9d"


def test_a_photo_is_stored_privately_and_is_shown_in_the_window(start_view, home):
    upload_photo(start_view(UPLOAD_PROFILE), "blue")
    [path] = (home / "card-backs").iterdir()
    assert b"Camera maker" not in path.read_bytes()
    if os.name == "posix":
        assert stat.S_IMODE(path.parent.stat().st_mode) == 0o700
    photo_path = start_view(LOCAL_PROFILE).state.appearance.photo_path
    pixel = load_back_photo(photo_path).getpixel((9, 9))
    assert pixel == pytest.approx((0, 0, 255, 255), abs=5)


def test_a_new_photo_replaces_only_the_previous_upload(start_view, home):
    view = start_view(UPLOAD_PROFILE)
    upload_photo(view, "blue")
    own_path = home / "card-backs" / "own.jpg"
    own_path.touch()
    upload_photo(view, "red")
    paths = set(map(str, own_path.parent.iterdir()))
    assert paths == {str(own_path), view.state.appearance.photo_path}


def test_an_invalid_photo_keeps_the_previous_one(start_view):
    view = start_view(UPLOAD_PROFILE)
    upload_photo(view, "blue")
    photo_path = view.state.appearance.photo_path
    view.invoke(Action.CHOOSE_PHOTO)
    events = view.send(UploadFile("photo.heic", b"\0\0\0\x18ftypheic"))
    assert "HEIC format" in get_rejection_cause(events)
    assert view.state.appearance.photo_path == photo_path


def test_converting_a_photo_does_not_block_a_deal(start_view):
    is_released = threading.Event()

    def convert_slowly(name, contents):
        assert is_released.wait(60)
        return contents

    profile = replace(UPLOAD_PROFILE, is_blocking=False, convert_photo=convert_slowly)
    view = start_view(profile)
    upload_photo(view, "blue")
    view.invoke(Action.DEAL)
    is_released.set()
    assert view.state.is_busy and view.game.can_hold
