import random
from tkinter import filedialog
from unittest.mock import Mock

import pytest
from PIL import ImageColor, ImageGrab

from videopoker import load_table, palette
from videopoker.art.sounds import Sound
from videopoker.desktop.targets import list_targets
from videopoker.play.commands import (
    Action,
    Poll,
    PressKey,
    SetBet,
    SetOption,
    ShowPayLine,
    ToggleHold,
)
from videopoker.play.menus import OPTIONS_MENU, PAY_TABLE_MENU
from videopoker.play.settings import CoachMode
from videopoker.rules import Phase
from videopoker.storage.history import read_history


def read_pay_table_pixel(driver):
    """Return the colour on the screen in the middle row of the pay table."""
    box = driver.canvas.layout.pay_table
    x = driver.canvas.winfo_rootx() + box.x + box.width // 3
    y = driver.canvas.winfo_rooty() + box.y + box.height // 2
    return ImageGrab.grab((x, y, x + 1, y + 1), xdisplay="").getpixel((0, 0))


def send_keys(driver, *keys):
    for key in keys:
        driver.window.handle_input(PressKey(key))


def test_round_can_be_played_with_the_mouse(driver):
    driver.game.deck.stack("As 2c Qs 3d Ts Ks 9s")
    driver.click_machine_button(Action.BET_ONE, click_count=2)
    driver.click_machine_button(Action.DEAL)
    for position in (0, 2, 4):
        driver.click_box(driver.canvas, driver.canvas.layout.cards[position])
    driver.click_machine_button(Action.DRAW)
    assert driver.game.credits == 20 - 2 + 12


def test_winning_pay_line_is_highlighted(driver):
    gold = ImageColor.getrgb(palette.GOLD)
    assert read_pay_table_pixel(driver) != gold
    driver.game.deck.stack("As 2s 7s 9s Js")
    driver.press_keys("space", "space")
    driver.wait_until(lambda: read_pay_table_pixel(driver) == gold)


def test_keys_pressed_during_an_animation_are_applied(driver):
    driver.game.deck.stack("As 2c Qs 3d Ts Ks Js")
    driver.run_xdotool("key", "m", "space", "1", "3", "5", "Return")
    assert driver.game.credits == 4015


@pytest.mark.parametrize("is_input", [True, False])
def test_only_input_ends_the_jackpot_celebration(driver, is_input):
    driver.game.deck.stack("As Ks Qs Js Ts")
    send_keys(driver, "space", "space")
    item_count = len(driver.canvas.find_all())
    window = driver.window
    (window.handle_input if is_input else window.dispatch_command)(Poll())
    assert (len(driver.canvas.find_all()) < item_count) == is_input


@pytest.mark.parametrize(
    "keys, expected_sounds",
    [
        (["b"], [Sound.CLICK]),
        (["space", "5"], [Sound.DEAL, Sound.CLICK]),
        (["space", "space"], [Sound.DEAL, Sound.SMALL_WIN]),
        (["s", "space", "space"], []),
    ],
)
def test_events_play_their_sounds(driver, keys, expected_sounds):
    play_sound = driver.canvas.sound_player.play_sound = Mock()
    driver.window.handle_input(SetOption("Speed", "Instant"))
    driver.game.deck.stack("As 2s 7s 9s Js")
    send_keys(driver, *keys)
    assert [call.args[0] for call in play_sound.call_args_list] == expected_sounds


def test_double_click_deals_once(driver):
    driver.click_machine_button(Action.DEAL, click_count=2)
    assert (driver.game.credits, driver.game.phase) == (19, Phase.HOLDING)


def test_auto_repeat_deals_once(driver):
    driver.run_xdotool("keydown", "space", "sleep", 1.2, "keyup", "space")
    assert (driver.game.credits, driver.game.phase) == (19, Phase.HOLDING)


def test_menus_work_from_the_keyboard(driver):
    driver.press_keys("F10", "Down", "Return")
    assert driver.game.test_mode


def test_submenu_item_dispatches_its_command(driver):
    submenu = driver.window.menu_bar.menus[PAY_TABLE_MENU].submenus[2]
    submenu.invoke(0)
    assert driver.game.table == load_table(submenu.entrycget(0, "label"))


def test_posted_menu_shows_the_current_check_mark(driver):
    menu = driver.window.menu_bar.menus[OPTIONS_MENU]
    send_keys(driver, "s")
    menu.tk.call(menu["postcommand"])
    assert not menu.getboolean(menu.getvar(str(menu.entrycget("Sound", "variable"))))


@pytest.mark.parametrize("keys, expected_state", [([], "disabled"), (["d"], "normal")])
def test_posted_menu_shows_whether_an_item_is_enabled(driver, keys, expected_state):
    menu = driver.window.menu_bar.menus["Learn"]
    send_keys(driver, *keys)
    menu.tk.call(menu["postcommand"])
    assert menu.entrycget("Hint", "state") == expected_state


def test_random_input_keeps_the_balance_consistent(open_window, monkeypatch):
    for function_name in ("askopenfilename", "asksaveasfilename"):
        monkeypatch.setattr(filedialog, function_name, lambda **_: "")
    driver = open_window(coach=CoachMode.OFF)
    database_path = driver.session.store.database_path
    rng = random.Random(1)
    net_wins_at_new_games = []
    starting_balances = [20]

    def read_net_win():
        all_totals = read_history(database_path).totals
        return sum(totals.total_win - totals.total_stake for totals in all_totals)

    def record_new_game(credits, start_new_game=driver.session.start_new_game):
        net_wins_at_new_games.append(read_net_win())
        starting_balances.append(credits)
        return start_new_game(credits)

    driver.session.start_new_game = record_new_game
    keysyms = (
        ["space"] * 12 + ["Return", "Escape"] * 4 + [*"12345bmdrhtnnaps", "question"]
    )
    for batch_index in range(20):
        if batch_index % 10 == 9:  # Random keys rarely confirm a new game.
            driver.press_keys(*["Escape"] * 3)
            send_keys(driver, "n")
            driver.flush_events()
            driver.press_keys("y", "space", "space")
        arguments = []
        for _ in range(10):
            position = rng.randrange(800), rng.randrange(70, 630)
            click = ["mousemove", *position, "click", "--delay", 1, 1]
            arguments += click if rng.random() < 0.3 else ["key", rng.choice(keysyms)]
        driver.run_xdotool(*arguments)
        state = driver.game.state
        stake = state.bet if state.phase is Phase.HOLDING else 0
        net_win = read_net_win() - sum(net_wins_at_new_games[-1:])
        assert state.credits == starting_balances[-1] + net_win - stake
    assert net_wins_at_new_games
    assert read_history(database_path).totals[0].round_count > 0


def click_target(driver, command, click_count=1):
    targets = list_targets(driver.machine, driver.canvas.layout)
    box = next(box for box, target_command in targets if target_command == command)
    driver.click_box(driver.canvas, box, click_count)


def test_double_click_holds_a_card_once(driver):
    driver.game.deck.stack("As 2c Qs 3d 8h")
    send_keys(driver, "space")
    click_target(driver, ToggleHold(4), click_count=2)
    assert driver.machine.held_positions == (4,)


def test_click_on_a_pay_column_sets_the_bet(driver):
    click_target(driver, SetBet(4))
    assert driver.game.bet == 4


def test_click_on_a_pay_line_shows_its_report(driver):
    click_target(driver, ShowPayLine(3))
    driver.wait_until(lambda: "full house" in driver.report_text.lower())


def test_opening_a_tool_again_keeps_and_focuses_its_window(driver):
    driver.press_keys("k")
    window = driver.dialog
    driver.canvas.focus_force()
    driver.press_keys("k")
    assert driver.dialog is window
    assert driver.root.focus_get().winfo_toplevel() is window


def test_game_narrows_while_the_strategy_window_is_beside_it(driver):
    root = driver.root
    root.geometry("1700x700")
    driver.press_keys("c")
    assert driver.dialog.winfo_rootx() >= root.winfo_rootx() + root.winfo_width()
    driver.press_keys("Escape")
    assert (root.winfo_width(), root.winfo_height()) == (1700, 700)
