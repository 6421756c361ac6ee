"""The tools, uploads and downloads, in Chromium."""
import io

import pytest
from PIL import Image

from videopoker.play.commands import OpenTool, ToolKind
from videopoker.play.key_bindings import get_key

from .conftest import DEVICE_OPTIONS

PAY_TABLE_ROWS = """Royal Flush 800
Straight Flush 50
Four of a Kind 25
Full House 8
Flush 5
Straight 4
Three of a Kind 3
Two Pair 2
Jacks or Better 1"""
PAY_TABLE_FILE_BUTTON = "[data-command*=RequestFieldFile][data-command*=pay_table]"


def upload_file(player, name, contents):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": contents}
    player.page.set_input_files("dialog[open] input[type=file]", file)
    player.wait_for_update()


def download_file(player, button_label):
    with player.page.expect_download() as download_info:
        player.activate_control(f"#tool button:has-text('{button_label}')")
    download = download_info.value
    return download.suggested_filename, download.path().read_bytes()


@pytest.mark.parametrize("device", DEVICE_OPTIONS)
def test_every_tool_shows_a_report(start_game, open_player, device):
    start_game()
    player = open_player(device)
    page = player.page
    player.press_keys("Space 1 Space")
    # The chooser is last, because it analyzes every game in the background.
    for tool_kind in reversed(ToolKind):
        player.press_keys(get_key(OpenTool(tool_kind)))
        assert page.locator(f"#tool [data-key='{tool_kind.value}']").count()
        page.wait_for_selector("#tool_report :is(h3, table)")
        width = page.evaluate("document.documentElement.scrollWidth")
        assert width == page.viewport_size["width"], tool_kind
        player.press_keys("Escape")
        assert not page.is_visible("#tool"), tool_kind


@pytest.mark.parametrize("table", ["9/6 jacks", "9/6 ddb ultimate x"])
def test_figures_are_under_their_headers_on_a_phone(start_game, open_player, table):
    start_game(table)
    player = open_player("phone")
    player.press_keys("Space a")
    player.page.wait_for_selector("#tool_report .is-stacked")
    header_edges, cell_edges = (
        player.page.eval_on_selector_all(
            f"#tool_report .is-stacked {section} tr:first-child .is-number",
            "cells => cells.map(cell => cell.getBoundingClientRect().right)",
        )
        for section in ("thead", "tbody")
    )
    assert len(header_edges) >= 3
    assert cell_edges == pytest.approx(header_edges, abs=1)


def test_fast_typing_loses_no_character(start_game, open_player, game_server):
    game = start_game()
    player = open_player("desktop")
    keyboard = player.page.keyboard
    player.press_keys("a")
    with game_server.delay_commands():
        keyboard.type("Ah Kd ")
    keyboard.type("Jd 4d")
    for _ in "Jd 4d":
        keyboard.press("ArrowLeft")
    keyboard.type("Qd ")
    player.wait_for_update()
    assert player.page.input_value("input[name=hand]") == "Ah Kd Qd Jd 4d"
    assert not game.cards


def test_oversized_text_is_rejected_and_the_field_restored(start_game, open_player):
    start_game()
    player = open_player("phone")
    player.press_keys("Space a")
    expected_text = player.page.input_value("input[name=hand]")
    player.page.fill("input[name=hand]", "x" * 70_000)
    player.wait_for_update()
    assert player.page.text_content("[role=alert]") == "That text is too long."
    assert player.page.input_value("input[name=hand]") == expected_text
    player.errors.clear()  # Chromium logs each rejected request.


def test_pasted_rows_become_the_pay_table(start_game, open_player):
    game = start_game()
    player = open_player("desktop")
    player.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    player.press_keys("p")
    player.page.evaluate("text => navigator.clipboard.writeText(text)", PAY_TABLE_ROWS)
    player.press_keys("Control+v Enter")
    assert [pay_line.get_pay(1) for pay_line in game.table.lines][3:5] == [8, 5]
    assert "8/5" in player.page.inner_text("h1")


def test_uploaded_table_named_with_html_stays_text(start_game, open_player):
    name = "<img src=x><b>Pays</b>"
    game = start_game()
    player = open_player("phone")
    player.press_keys("p")
    player.activate_control(PAY_TABLE_FILE_BUTTON)
    contents = f'name = "{name}"\n[[pays]]\nhand = "two pair"\npay = 7\n'
    upload_file(player, "table.toml", contents.encode())
    player.wait_for_text("#tool_report", name)
    player.activate_control("#tool [data-command*=Choose]")
    assert game.table.name == player.page.text_content("h1") == name
    assert player.page.locator("img[src=x]").count() == 0


def test_downloaded_strategy_card_can_be_uploaded(start_game, open_player):
    start_game()
    player = open_player("phone")
    player.press_keys("c")
    player.page.wait_for_selector("#tool_report table")
    name, contents = download_file(player, "Save as Text")
    assert name.endswith(".txt") and b"Jacks or Better" in contents

    player.activate_control("#tool button:has-text('Check a Saved Card')")
    max_bytes = int(player.page.get_attribute("[type=file]", "data-max-bytes"))
    upload_file(player, "large.txt", b" " * (max_bytes + 1))
    assert "larger than" in player.page.text_content("[role=alert]")

    player.activate_control("#tool button:has-text('Check a Saved Card')")
    upload_file(player, "card.txt", contents)
    field_selector = "input[name=strategy][aria-invalid=false]"
    assert player.page.input_value(field_selector) == "card.txt"


def test_uploaded_photo_becomes_the_card_back(start_game, open_player):
    start_game()
    player = open_player("phone")
    photo = io.BytesIO()
    Image.new("RGB", (60, 80), (0, 200, 0)).save(photo, "PNG")
    image_selector = "[data-command*=ToggleHold] img"
    initial_url = player.page.get_attribute(image_selector, "src")
    player.choose_menu_item("Options", "Card Back", "Photo")
    upload_file(player, "photo.png", photo.getvalue())
    player.page.wait_for_selector(f"{image_selector}:not([src='{initial_url}'])")
    url = player.page.eval_on_selector(image_selector, "image => image.src")
    back = Image.open(io.BytesIO(player.page.request.get(url).body()))
    centre_pixel = back.getpixel((back.width // 2, back.height // 2))
    assert centre_pixel == pytest.approx((0, 200, 0), abs=12)
