"""No navigation, repeated input or failure loses a round or bets twice."""
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from videopoker.play.settings import CoachMode
from videopoker.rules import Rules

from .conftest import DEAL, DRAW, get_card_selector


def double_tap(player, selector):
    """Tap twice, 100 ms apart by the events' timestamps. Return each result."""
    x, y = player.get_centre(selector)
    client = player.page.context.new_cdp_session(player.page)
    start_time = time.time()
    results = []
    for timestamp in (start_time, start_time + 0.1):
        for event_type in ("mousePressed", "mouseReleased"):
            event = {"type": event_type, "x": x, "y": y, "timestamp": timestamp}
            event |= {"button": "left", "clickCount": 1}
            client.send("Input.dispatchMouseEvent", event)
        player.wait_for_update()
        results.append(player.page.text_content("#machine"))
    return results


def assert_double_tap_acts_once(player, selector):
    initial_text = player.page.text_content("#machine")
    first_text, second_text = double_tap(player, selector)
    assert initial_text != first_text == second_text


@contextmanager
def run_web_command(port=0):
    command = [sys.executable, "-m", "videopoker", "web", "--no-browser"]
    with subprocess.Popen(
        [*command, "--port", str(port)], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"coach": CoachMode.WARN},
        {"table": "9/6 jacks multi-strike"},
        {"rules": Rules.POINTS},
    ],
    ids=["casino", "warning", "multi-strike", "points"],
)
def test_double_tap_deals_and_draws_once(start_game, open_player, options):
    start_game(**options)
    player = open_player("phone")
    assert_double_tap_acts_once(player, DEAL)
    # The pair wins, and the third card is a mistake that the coach can warn of.
    player.press_keys("1 2 3")
    assert_double_tap_acts_once(player, DRAW)


def test_double_tap_in_a_drill_checks_and_advances_once(start_game, open_player):
    start_game()
    player = open_player("phone")
    player.press_keys("l")
    player.press_keys("Enter")
    player.page.wait_for_selector(DRAW)
    assert_double_tap_acts_once(player, DRAW)
    player.press_keys("Shift")  # Other input separates the two double taps.
    assert_double_tap_acts_once(player, DEAL)


def test_tap_repeated_during_a_slow_response_is_ignored(
    start_game, open_player, game_server
):
    start_game(rules=Rules.NO_DRAW)
    player = open_player("phone")
    with game_server.delay_commands():
        player.tap_without_waiting(DEAL)
        player.page.wait_for_selector("[role=progressbar]")
        player.tap_without_waiting(DEAL)
    player.wait_for_update()
    assert player.get_card_names()[0].lower() == "king of hearts"


def test_reload_and_back_keep_the_round(start_game, open_player):
    game = start_game()
    player = open_player("phone")
    player.press_keys("Space 1")
    card_names = player.get_card_names()
    player.page.reload()
    player.press_keys("2")
    player.page.goto("about:blank")
    player.page.go_back()
    assert (player.get_card_names(), player.get_held_positions()) == (
        card_names,
        [0, 1],
    )
    player.press_keys("Space")
    assert game.balance == 1010


def test_back_from_a_tool_shows_the_machine(start_game, open_player):
    start_game()
    player = open_player("phone")
    page = player.page
    player.press_keys("Space 1 y")
    assert not page.is_visible("#machine")
    page.go_back()
    page.wait_for_selector("#machine")
    page.reload()
    assert page.is_visible("#machine") and player.get_held_positions() == [0]
    page.go_forward()
    page.wait_for_selector("#tool")


def test_tool_opened_while_another_closes_stays_visible(start_game, open_player):
    start_game()
    player = open_player("phone")
    player.press_keys("y")
    # One task does both, as when an update arrives before history.back() finishes.
    player.page.evaluate(
        """async () => {
          const effects = await import(new URL("static/effects.js", location));
          effects.showMachine();
          effects.showTool();
          await new Promise((resolve) => addEventListener("popstate", resolve));
        }"""
    )
    assert player.page.is_visible("#tool")
    player.page.go_back()
    player.page.wait_for_selector("#machine")


def test_lost_response_bets_once(start_game, open_player, game_server):
    game = start_game()
    player = open_player("phone")
    game_server.truncates_next_response = True
    player.activate_control(DEAL)
    assert not game_server.truncates_next_response
    assert (game.balance, game.can_hold) == (995, True)
    assert player.get_card_names()[0].lower() == "king of hearts"


def test_outage_is_reported_and_queues_no_bet(start_game, open_player):
    game = start_game()
    player = open_player("phone")
    player.page.context.set_offline(True)
    try:
        player.tap_without_waiting(DEAL)
        player.wait_for_text("[role=alert]", "connection to the game is lost")
        player.page.keyboard.press("Space")
    finally:
        player.page.context.set_offline(False)
    player.page.wait_for_selector("[role=alert]:empty", state="attached")
    player.wait_for_update()
    assert game.balance == 1000
    player.press_keys("Space")
    assert game.balance == 995
    player.errors.clear()  # Chromium logs each failed request.


def test_outdated_tab_does_not_draw(start_game, open_player):
    game = start_game()
    outdated_player = open_player("phone")
    # A hidden tab does not poll, and headless tabs are always visible.
    outdated_player.page.evaluate(
        "void Object.defineProperty(document, 'hidden', { value: true })"
    )
    outdated_player.press_keys("m")
    player = open_player("phone")
    player.activate_control(DEAL)
    player.activate_control(get_card_selector(0))
    outdated_player.press_keys("Space")
    assert "another tab" in outdated_player.page.text_content("[role=alert]")
    assert (game.balance, game.can_hold) == (995, True)
    assert outdated_player.get_held_positions() == [0]


def test_restarted_server_resumes_the_round_at_its_new_address(open_player):
    with run_web_command() as url:
        player = open_player("phone", url)
        player.press_keys("Space")
        player.activate_control(get_card_selector(2))
        expected_hand = player.get_card_names(), player.get_held_positions()
    player.page.keyboard.press("Space")
    player.wait_for_text("[role=alert]", "new address")
    with run_web_command(urlsplit(url).port) as new_url:
        player.wait_for_text("[role=alert]", "The game was restarted")
        player.page.goto(new_url)
        assert (player.get_card_names(), player.get_held_positions()) == expected_hand
        player.page.close()
    player.errors.clear()  # Chromium logs each failed request.
