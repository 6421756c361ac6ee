"""Uploads and downloads, and the rule that a client's text is never a path."""
import builtins
import io
import os
import re

import pytest
from PIL import Image

from videopoker import load_table
from videopoker.play.background import JobRunner
from videopoker.play.commands import ToolKind
from videopoker.tables import format_pay_table

from .client import open_client


@pytest.fixture
def client(tmp_path):
    with open_client(tmp_path) as client:
        yield client


def export_file(client, tool_kind, label):
    client.send_command("OpenTool", tool_kind)
    client.send_command("PressToolButton", tool_kind, label)
    client.wait_until_idle()
    [url] = client.take_effect_arguments("downloadFile")
    return f"/{url}"


def upload_field_file(client, tool_kind, field_key, name, contents):
    client.send_command("OpenTool", tool_kind)
    client.send_command("RequestFieldFile", tool_kind, field_key)
    client.effects.clear()
    client.send_upload(name, contents)


def test_no_text_from_a_client_is_used_as_a_path(client, tmp_path, monkeypatch):
    path = tmp_path / "private.toml"
    path.write_text(format_pay_table(load_table("nsud")))
    accessed_paths = []

    def record_calls(function):
        def call_function(file, *arguments, **options):
            accessed_paths.append(str(file))
            return function(file, *arguments, **options)

        return call_function

    for module, name in [(builtins, "open"), (io, "open"), (os, "open"), (os, "stat")]:
        monkeypatch.setattr(module, name, record_calls(getattr(module, name)))
    # Fields are parsed before a job starts, so only the uploads below need their jobs.
    submit_job = JobRunner.submit_job
    monkeypatch.setattr(JobRunner, "submit_job", lambda *_: None)
    text = str(path)
    client.send_command("SelectPayTable", text)
    edited_keys = set()
    for tool_kind in ToolKind:
        client.send_command("OpenTool", tool_kind)
        markup = client.regions["tool_fields"]
        for key, value in re.findall(r'<input[^>]* name="(\w+)" value="(.*?)"', markup):
            edited_keys.add(key)
            client.send_command("EditField", tool_kind, key, text)
            client.send_command("PasteText", tool_kind, key, f"Table: {text}\n{text}")
            client.send_command("EditField", tool_kind, key, value)
        client.send_command("CloseTool", tool_kind)
    monkeypatch.setattr(JobRunner, "submit_job", submit_job)
    for tool_kind, key, contents in [
        ("lab", "pay_table", text),
        ("lab", "pay_table", f"game = {text!r}\nbase = {text!r}\nname = {text!r}"),
        ("strategy", "strategy", f"Table: {text}\nPair"),
    ]:
        upload_field_file(client, tool_kind, key, text, contents.encode())
    client.send_command("Invoke", "choose photo")
    client.send_upload(text, b"")
    assert client.http.get("/downloads/private.toml").status_code == 404
    assert {"pay_table", "strategy"} <= edited_keys
    assert not [path for path in accessed_paths if "private" in path]
    load_table(text)
    assert text in accessed_paths


@pytest.mark.parametrize(
    "tool_kind, label, expected_name, expected_text",
    [
        ("history", "Export CSV...", "videopoker-history.csv", "9/6 Jacks"),
        ("lab", "Save...", "videopoker-lab.toml", "royal flush"),
        ("strategy", "Save as Text...", "videopoker-strategy.txt", "9/6 Jacks"),
        (
            "strategy",
            "Pocket Card to Print...",
            "videopoker-strategy.html",
            "<!DOCTYPE",
        ),
    ],
)
def test_an_export_is_a_download(
    client, tool_kind, label, expected_name, expected_text
):
    client.send_command("Invoke", "deal")
    client.send_command("Invoke", "draw")
    response = client.http.get(export_file(client, tool_kind, label), buffered=True)
    disposition = response.headers["Content-Disposition"]
    assert disposition == f"attachment; filename={expected_name}"
    assert response.headers["Cache-Control"] == "no-store"
    assert expected_text in response.text


def test_only_the_latest_exports_are_kept(client, tmp_path):
    urls = [export_file(client, "lab", "Save...") for _ in range(6)]
    statuses = [client.http.get(url, buffered=True).status_code for url in urls * 2]
    assert statuses == [404, 404, 200, 200, 200, 200] * 2
    assert len(list(tmp_path.glob("*.toml"))) == 4


def test_an_exported_strategy_card_can_be_uploaded(client):
    url = export_file(client, "strategy", "Save as Text...")
    contents = client.http.get(url, buffered=True).data
    expected_text = client.get_report_text()
    upload_field_file(client, "strategy", "strategy", "card.txt", contents)
    assert 'value="card.txt"' in client.regions["tool_fields"]
    assert "Returns" in expected_text and client.get_report_text() == expected_text


@pytest.mark.parametrize(
    "contents, expected_text",
    [
        (b"", "Deuces.toml"),
        (b"\x89PNG\0\xff", "Deuces.toml"),
        (b"name = [", "Deuces.toml"),
        (b"#" * (2**20 + 1), "'Deuces.toml' is larger than 1 MB"),
    ],
    ids=["empty", "binary", "syntax error", "oversized"],
)
def test_an_invalid_upload_is_named_in_the_error(client, contents, expected_text):
    upload_field_file(client, "lab", "pay_table", "Deuces.toml", contents)
    assert expected_text in client.take_dialog_text() + client.get_report_text()


def test_an_uploaded_photo_is_the_back_until_its_file_is_missing(tmp_path, home):
    buffer = io.BytesIO()
    Image.new("RGB", (60, 40), "blue").save(buffer, "PNG")
    with open_client(tmp_path) as client:
        client.send_command("Invoke", "choose photo")
        assert "32 MB" in client.take_dialog_text()
        client.send_upload("holiday.png", buffer.getvalue())
    with open_client(tmp_path) as client:
        client.wait_until_idle()
        assert client.take_dialog_text() == ""
        image = Image.open(io.BytesIO(client.http.get("/back.webp").data))
        center_pixel = image.getpixel((image.width // 2, image.height // 2))
        assert center_pixel == pytest.approx((0, 0, 255), abs=10)
        client.session.change_setting("card_back", home / "deleted.jpg")
    with open_client(tmp_path) as client:
        client.wait_until_idle()
        assert "'deleted.jpg' was not found" in client.take_dialog_text()
