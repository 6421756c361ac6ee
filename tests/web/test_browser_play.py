"""Playing the machine in Chromium."""
import pytest

from videopoker.play.commands import SelectPayTable
from videopoker.tables import built_in_tables
from videopoker.tables.feature_catalog import list_feature_games
from videopoker.web.media import FACES
from videopoker.web.protocol import encode_command

from .conftest import DEAL, DEVICE_OPTIONS, DRAW, TIMEOUT_SECONDS, get_card_selector

#: The balance after ``STACKED_CARDS`` win three of a kind, at a bet of 5.
FINAL_BALANCE = 1000 - 5 + 15
ANNOUNCEMENT = "#announcement[role=status]"
SEND_COMMAND = """async (json) => {
  const { sendCommand } = await import(`${location.pathname}static/connection.js`);
  sendCommand(JSON.parse(json));
}"""
FIND_LAYOUT_FAULTS = """() => {
  const faults = [];
  for (const element of document.querySelectorAll("html, body, main, #machine")) {
    if (element.scrollHeight > 640 || element.scrollWidth > 360) {
      faults.push(`${element.id || element.nodeName} overflows`);
    }
  }
  for (const button of document.querySelectorAll("main button")) {
    const { width, height, left, top, right, bottom } = button.getBoundingClientRect();
    const isOnScreen = left >= 0 && top >= 0 && right <= 360.5 && bottom <= 640.5;
    if (width && (Math.min(width, height) < 43.5 || !isOnScreen)) {
      const name = button.ariaLabel ?? button.innerText;
      faults.push(`${name}: ${width}x${height} at ${left},${top}`);
    }
  }
  return faults;
}"""


@pytest.mark.parametrize("device", DEVICE_OPTIONS)
def test_round_by_pointer_is_played_and_announced(start_game, open_player, device):
    game = start_game()
    player = open_player(device)
    player.activate_control(DEAL)
    announcement = player.page.text_content(ANNOUNCEMENT)
    assert all(name in announcement for name in player.get_card_names())
    for position in (0, 1, 2, 2):
        player.activate_control(get_card_selector(position))
    assert player.get_held_positions() == [0, 1]
    player.activate_control(DRAW)
    assert game.balance == FINAL_BALANCE
    assert f"{FINAL_BALANCE:,}" in player.page.inner_text("#machine")
    assert "three of a kind" in player.page.text_content(ANNOUNCEMENT).lower()


def test_space_draws_after_a_click_and_key_repeat_is_ignored(start_game, open_player):
    game = start_game()
    player = open_player("desktop")
    for key in ("Space", "1"):
        for _ in range(4):
            player.page.keyboard.down(key)
        player.page.keyboard.up(key)
    player.activate_control(get_card_selector(1))
    assert (game.balance, player.get_held_positions()) == (995, [0, 1])
    player.press_keys("Space")
    assert game.balance == FINAL_BALANCE


def test_round_by_tab_and_enter(start_game, open_player):
    game = start_game()
    player = open_player("desktop")
    for selector in (DEAL, get_card_selector(0), get_card_selector(1), DRAW):
        key = "Tab" if selector != get_card_selector(0) else "Shift+Tab"
        for _ in range(30):
            player.page.keyboard.press(key)
            if player.page.locator(f"{selector}:focus").count():
                break
        player.press_keys("Enter")
    assert game.balance == FINAL_BALANCE


def test_hold_is_shown_before_the_response(start_game, open_player, game_server):
    game = start_game()
    player = open_player("phone")
    player.activate_control(DEAL)
    with game_server.delay_commands():
        player.tap_without_waiting(get_card_selector(0))
        player.page.keyboard.press("4")
        assert player.get_held_positions() == [0, 3]
        assert not game.held
    player.wait_for_update()
    assert player.get_held_positions() == sorted(game.held) == [0, 3]


def test_taps_before_the_deal_is_shown_apply(start_game, open_player, game_server):
    game = start_game()
    player = open_player("phone")
    with game_server.delay_commands():
        for selector in (DEAL, get_card_selector(0), get_card_selector(1), DRAW):
            player.tap_without_waiting(selector)
    player.wait_for_update()
    assert game.balance == FINAL_BALANCE


@pytest.mark.parametrize(
    "table, hand_count",
    [
        ("super double double bonus", 1),
        ("9/6 ddb ultimate x", 10),
        ("9/6 jacks", 100),
        ("9/6 jacks multi-strike", 1),
    ],
)
def test_phone_has_no_scrolling_and_44_px_targets(
    start_game, open_player, table, hand_count
):
    start_game(table, hand_count=hand_count)
    player = open_player("phone")
    for keys in ("", "Space 1 2", "Space"):
        player.press_keys(keys)
        assert player.page.evaluate(FIND_LAYOUT_FAULTS) == []


def test_every_built_in_fits_a_phone(start_game, open_player):
    game = start_game()
    player = open_player("phone")
    for pay_table in built_in_tables() + list_feature_games():
        command = encode_command(SelectPayTable(pay_table.name))
        player.page.evaluate(SEND_COMMAND, command)
        player.wait_for_update()
        assert game.table == pay_table
        assert player.page.evaluate(FIND_LAYOUT_FAULTS) == [], pay_table.name


@pytest.mark.parametrize("device", DEVICE_OPTIONS)
def test_new_game_prompt_and_test_mode(start_game, open_player, device):
    game = start_game()
    player = open_player(device)
    player.press_keys("Space 1 2 Space n")
    assert player.page.is_visible("#prompt")
    player.press_keys("Escape")
    assert (player.page.is_visible("#prompt"), game.balance) == (False, FINAL_BALANCE)
    player.choose_menu_item("File", "New Game")
    player.activate_control("""[data-command='["AnswerPrompt", 1]']""")
    assert game.balance == 100
    player.choose_menu_item("File", "Test Mode")
    assert game.test_mode and "TEST" in player.page.inner_text("#top_bar").upper()
    player.press_keys("Space Space t")
    assert (game.test_mode, game.balance) == (False, 100)


@pytest.mark.parametrize("preference", ["reduce", "no-preference"])
def test_jackpot_is_animated_unless_motion_is_reduced(
    start_game, open_player, preference
):
    start_game(cards="Ah Kh Qh Jh 2c Th")
    player = open_player("phone")
    player.page.emulate_media(reduced_motion=preference)
    # Sampled at each change of the page, since an animation may finish at any time.
    player.page.evaluate(
        """() => {
          window.animationCount = 0;
          new MutationObserver(() => {
            animationCount += document.getAnimations().filter((animation) =>
              document.querySelector("main").contains(animation.effect.target)
              && animation.effect.getComputedTiming().activeDuration > 1).length;
          }).observe(document.body, { subtree: true, childList: true });
        }"""
    )
    player.press_keys("Space 1 2 3 4 Space")
    assert "royal flush" in player.page.text_content(ANNOUNCEMENT).lower()
    assert (player.page.evaluate("animationCount") == 0) == (preference == "reduce")


def test_first_load_is_small_and_same_origin(start_game, game_server, chromium):
    start_game()
    page = chromium.new_page(**DEVICE_OPTIONS["phone"])
    requests = []
    page.on("request", lambda request: requests.append(request))
    # The joker is the last face that the page preloads.
    with page.expect_request_finished(
        lambda request: f"/{list(FACES)[-1]}.webp" in request.url,
        timeout=TIMEOUT_SECONDS * 1000,
    ):
        page.goto(game_server.url)
    assert all(request.url.startswith(game_server.url) for request in requests)
    byte_count = page.evaluate(
        "performance.getEntries().reduce((sum, e) => sum + (e.transferSize ?? 0), 0)"
    )
    page.close()
    assert 100_000 < byte_count < 500_000
