"""Commands over HTTP: validation, repetition, concurrency and rendering."""
import random
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import replace

import pytest

from videopoker import Rules, load_table
from videopoker.play.coaching import Coach
from videopoker.play.commands import ToolKind
from videopoker.play.menus import MENU_TITLES
from videopoker.play.settings import AutoHoldMode
from videopoker.play.tools import history
from videopoker.storage.history import export_csv
from videopoker.storage.location import get_database_path
from videopoker.strategy.source import StrategyLevel
from videopoker.tables import built_in_tables, format_pay_table
from videopoker.tables.feature_catalog import list_feature_games

from .client import (
    TIMEOUT_SECONDS,
    PageClient,
    extract_text,
    get_card_codes,
    open_client,
    skip_list_figures,
)

MARKUP = """<script>"'{{7*7}}</script>"""


@pytest.fixture
def client(tmp_path):
    with open_client(tmp_path) as client:
        yield client


def test_a_malformed_command_gives_status_400(client):
    for body in [
        b"",
        b"\xff\xfe\x00",
        b"[" * 20_000,
        b"null",
        b'"Poll"',
        b"[]",
        b"{}",
        b'[["Poll"]]',
        b'["Poll", 1]',
        b'["Invoke"]',
        b'["Invoke", "cheat"]',
        b'["Invoke", []]',
        rb'["Invoke", "\ud800"]',
        b'["SetBet", true]',
        b'["SetBet", NaN]',
        b'["SetBet", "5"]',
        b'["EditField", "lab", null, ""]',
        b'["ProvideFile", "history.csv", true]',
        b'["UploadFile", "a.toml", ""]',
    ]:
        response = client.post_request(
            "/commands", data=body, content_type="application/json"
        )
        assert response.status_code == 400, body
    assert client.post_request("/commands", data='["Poll"]').status_code == 400
    assert client.http.post("/commands", json=["Poll"]).status_code == 400
    assert client.post_request("/uploads").status_code == 400
    assert client.send_command("Poll")["revision"] == 0


def test_an_oversized_command_is_refused_with_the_limit(client):
    response = client.post_request("/commands", json=["SelectPayTable", "x" * 70_000])
    assert response.status_code == 413 and "64 KB" in response.text


def test_an_invalid_argument_shows_a_dialog(client):
    for command in [
        ("SetBet", 10**400),
        ("ToggleHold", -1),
        ("ShowPayLine", 99),
        ("SetOption", "\0", ""),
        ("SelectPayTable", "\ud800"),
        ("PressToolButton", "lab", "Save..."),
    ]:
        client.send_command(*command)
        assert client.take_dialog_text(), command


def test_an_unknown_resource_gives_status_404(client):
    for path in [
        "/menus/Absent",
        "/faces/0/0/Zz.webp",
        "/charts/0/0.png",
        "/sounds/999.wav",
        "/static/../routes.py",
        "/static/..%2Froutes.py",
    ]:
        assert client.http.get(path).status_code == 404, path


def test_a_repeated_request_is_applied_once(client):
    updates = [
        client.post_request("/commands", json=["Invoke", "advance"]).json
        for _ in range(3)
    ]
    assert [update["isStale"] for update in updates] == [False, True, True]
    assert client.game.can_hold


def test_another_tab_sees_the_state_but_not_the_dialog(client):
    other_client = PageClient(client.app, client.session, "second")
    client.send_command("Invoke", "deal")
    client.send_command("ShowPayLine", 0)
    other_client.wait_until_idle()
    client.wait_until_idle()
    assert other_client.regions == client.regions
    assert other_client.effects == []
    assert "Royal flush" in client.take_dialog_text()


def test_concurrent_and_repeated_commands_equal_a_serial_replay(tmp_path):
    commands = [("Invoke", "advance")] * 6 + [("Invoke", "bet one"), ("SetBet", 2)]
    commands += [("ToggleHold", position) for position in range(5)]
    applied_commands = {}

    def play_commands(page_index):
        rng = random.Random(page_index)
        page = PageClient(client.app, client.session, str(page_index))
        for _ in range(40):
            command = rng.choice(commands)
            sent_revision = page.revision
            for _ in range(rng.choice([1, 1, 2])):
                page.revision = sent_revision
                if not page.send_command(*command)["isStale"]:
                    assert sent_revision not in applied_commands
                    applied_commands[sent_revision] = command

    with open_client(tmp_path, seed=1, rules=Rules.CASINO) as client:
        client.session.start_new_game(1000)
        game = copy(client.game)
        with ThreadPoolExecutor(4) as executor:
            list(executor.map(play_commands, range(4)))
    expected_credits = 1000
    round_count = 0
    for revision in range(len(applied_commands)):
        match applied_commands[revision]:
            case "Invoke", "advance" if game.can_hold:
                game.draw()
                expected_credits += game.last_round.win
                round_count += 1
            case "Invoke", "advance":
                game.deal()
                expected_credits -= game.stake
            case "Invoke", "bet one" if game.can_bet:
                game.bet_one()
            case "SetBet", bet if game.can_set_bet:
                game.set_bet(bet)
            case "ToggleHold", position if game.can_hold:
                game.toggle_hold(position)
    assert (client.game.credits, client.game.cards) == (expected_credits, game.cards)
    export_csv(get_database_path(), tmp_path / "history.csv")
    row_count = len((tmp_path / "history.csv").read_bytes().splitlines()) - 1
    assert row_count == round_count > 0


def test_no_response_depends_on_the_cards_to_come(tmp_path, monkeypatch):
    def record_responses(future_cards):
        monkeypatch.setenv("VIDEOPOKER_HOME", str(tmp_path / future_cards))
        with open_client(tmp_path) as client:
            client.game.deck.stack(f"Kh Qh Jh Th 2s {future_cards}")
            responses = [client.send_command("Invoke", "deal")]
            client.send_command("Invoke", "hint")
            for tool_kind in ("analyzer", "review"):
                client.send_command("OpenTool", tool_kind)
                responses.append(client.get_report_text())
            responses += [client.http.get(path).text for path in ("/", "/pay-table")]
            client.send_command("Invoke", "draw")
            assert " ".join(get_card_codes(client.game)) == future_cards
            return responses

    assert record_responses("3c 4c 5d 8d 9s") == record_responses("Ah As Ad Ac 7s")


def test_a_pay_tables_names_stay_text(client, jacks):
    pay_lines = (replace(jacks.lines[0], name=MARKUP), *jacks.lines[1:])
    pay_table = replace(jacks, name=MARKUP, lines=pay_lines)
    client.send_command("OpenTool", "lab")
    client.send_command("RequestFieldFile", "lab", "pay_table")
    client.send_upload(f"{MARKUP}.toml", format_pay_table(pay_table).encode())
    client.send_command("PressToolButton", "lab", "Play This Table")
    client.send_command("ShowPayLine", 0)
    client.send_command("SelectPayTable", MARKUP)
    documents = [client.http.get("/pay-table").text]
    for command in [
        *[("Invoke", "advance")] * 2,
        *[("OpenTool", kind) for kind in ("lab", "analyzer", "history", "review")],
    ]:
        client.send_command(*command)
        client.wait_until_idle()
        documents += client.regions.values()
    documents += map(str, client.effects)
    assert MARKUP in extract_text(client.regions["top_bar"])
    assert not any("<script>" in document for document in documents)


def test_a_slow_tool_does_not_block_a_deal(client, monkeypatch):
    is_released = threading.Event()

    def build_slow_report(*_):
        assert is_released.wait(TIMEOUT_SECONDS)
        return []

    monkeypatch.setattr(history, "build_history_report", build_slow_report)
    client.send_command("OpenTool", "history")
    update = client.send_command("Invoke", "deal")
    is_released.set()
    assert update["isBusy"] and client.game.can_hold


def test_every_built_in_game_renders_a_round(tmp_path, monkeypatch):
    # Solving each game for the coach would take most of the time.
    for method_name in ("start_background_work", "prepare_setup", "review_round"):
        monkeypatch.setattr(Coach, method_name, lambda *_: None)
    monkeypatch.setattr(Coach, "grade_round", lambda *_: (0.0, None))
    options = {"auto_hold": AutoHoldMode.OFF, "seed": 1}
    with open_client(tmp_path, rules=Rules.CASINO, **options) as client:
        client.session.change_setting("strategy_source", StrategyLevel.PERFECT)
        for pay_table in built_in_tables() + list_feature_games():
            client.send_command("SelectPayTable", pay_table.name)
            client.session.start_new_game(10_000)
            for action in ("deal", "draw"):
                client.send_command("Invoke", action)
                for code in get_card_codes(client.game):
                    assert f"/{code}.webp" in client.regions["machine"]
            assert client.game.table == load_table(pay_table.name)
            text = extract_text(client.http.get("/pay-table").text)
            assert all(pay_line.name in text for pay_line in pay_table.lines)


@pytest.mark.parametrize("tool_kind", ToolKind)
def test_every_tool_renders_a_report(client, tool_kind, monkeypatch):
    skip_list_figures(monkeypatch)
    client.send_command("Invoke", "deal")
    client.send_command("Invoke", "draw")
    client.send_command("OpenTool", tool_kind)
    assert client.get_report_text()
    for url in re.findall(r'src="(charts/[^"]*)"', client.regions["tool_report"]):
        assert client.http.get(f"/{url}").status_code == 200


def test_every_menu_renders_commands_that_are_accepted(client):
    for title in MENU_TITLES:
        markup = client.http.get(f"/menus/{title}").text
        texts = re.findall(r'data-command="([^"]*)"', markup)
        assert texts
        for text in map(extract_text, texts):
            # With a stale revision, the command is decoded but not applied.
            response = client.post_request(
                "/commands",
                {"revision": -1},
                data=text,
                content_type="application/json",
            )
            assert response.status_code == 200, text
