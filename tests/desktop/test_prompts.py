import pytest

from videopoker.desktop.animation import Frame
from videopoker.desktop.dialogs import PromptDialog
from videopoker.desktop.drawing.components import render_button
from videopoker.desktop.scene import build_scene
from videopoker.play.commands import Action, PressKey
from videopoker.play.view_state import Prompt, PromptChoice
from videopoker.rules import Phase
from videopoker.storage.history import read_history

DEAL_KEYSYMS = ["space", "Return", "KP_Enter"]


def lose_all_credits(driver):
    driver.start_new_game(1)
    driver.game.deck.stack("2c 5d 7h 9s Kc 3d 4h 8s Tc Qd")
    driver.press_keys("space", "space")


@pytest.mark.parametrize("prompt_key", ["n", "q"])
def test_deal_keys_n_and_escape_cancel(driver, prompt_key):
    driver.start_new_game(77)
    for keysyms in [*DEAL_KEYSYMS, "Tab space", "n", "Escape"]:
        driver.press_keys(prompt_key)
        driver.wait_until(driver.root.grab_current)
        driver.press_keys(*keysyms.split())
        assert driver.is_open and not driver.dialog and driver.game.credits == 77


@pytest.mark.parametrize("prompt_key", ["n", "q"])
def test_deal_draw_and_bet_letters_do_not_confirm(driver, prompt_key):
    driver.start_new_game(77)
    driver.press_keys(prompt_key, "d", "r", "b", "m")
    assert driver.is_open and driver.dialog and driver.game.credits == 77


def test_deal_key_is_ignored_before_the_prompt_is_visible(driver):
    driver.window.handle_input(PressKey("n"))
    driver.window.handle_input(PressKey("space"))
    assert driver.dialog and driver.game.credits == 20


def test_upper_case_y_quits(driver):
    driver.press_keys("q", "Y")
    assert not driver.is_open


def test_auto_repeat_of_y_does_not_open_the_history(driver):
    driver.press_keys("space", "n")
    driver.run_xdotool("keydown", "y", "sleep", 1.2, "keyup", "y")
    assert driver.game.credits == 20 and not driver.dialog


def test_key_that_closed_a_prompt_works_again_immediately(driver):
    driver.press_keys("n", "space", "space")
    assert driver.game.phase is Phase.HOLDING


@pytest.mark.parametrize("label, is_open", [("Cancel (N)", True), ("Quit (Y)", False)])
def test_window_close_button_prompts(driver, label, is_open):
    driver.root.tk.call(driver.root.protocol("WM_DELETE_WINDOW"))
    driver.wait_until(driver.root.grab_current)
    driver.click_dialog_button(label)
    assert driver.is_open == is_open


@pytest.mark.parametrize("key, expected_credits", [("y", 20), ("x", 1000)])
def test_each_starting_balance_has_a_key(open_window, key, expected_credits):
    driver = open_window(hand_count=10)
    driver.press_keys("space", "n", key)
    assert driver.game.credits == expected_credits


@pytest.mark.parametrize("label_length, expected_row_count", [(4, 1), (40, 3)])
def test_only_long_choices_are_stacked(driver, label_length, expected_row_count):
    choices = tuple(PromptChoice("x" * label_length, key) for key in "12")
    prompt = Prompt("Title", "Detail", choices)
    dialog = PromptDialog(driver.root, prompt, driver.window.dispatch_command)
    driver.wait_until(driver.root.grab_current)
    row_tops = {button.winfo_y() for button in dialog.buttons.values()}
    assert len(row_tops) == expected_row_count


def test_deal_keys_do_not_clear_the_history(driver):
    driver.press_keys("space", "space", "y")
    for keysym in DEAL_KEYSYMS:
        driver.click_dialog_button("Clear...")
        driver.wait_until(driver.root.grab_current)
        driver.press_keys(keysym)
        assert not driver.root.grab_current()
        assert read_history(driver.session.store.database_path).totals


def test_prompt_outlives_the_tool_that_opened_it(driver):
    driver.press_keys("y")
    history_window = driver.dialog
    driver.click_dialog_button("Clear...")
    history_window.request_close()
    driver.click_dialog_button("Cancel (N)")
    driver.press_keys("space")
    assert driver.game.phase is Phase.HOLDING


def test_deal_keys_do_nothing_at_game_over(driver):
    lose_all_credits(driver)
    for keysym in DEAL_KEYSYMS:
        driver.press_keys(keysym)
        assert driver.game.phase is Phase.GAME_OVER and not driver.dialog


def test_deal_button_shows_new_game_and_its_key_at_game_over(driver):
    lose_all_credits(driver)
    appearance = driver.application.view_state.appearance
    sprites = build_scene(Frame(driver.machine), appearance, driver.canvas.layout)
    expected_arguments = "New Game", "N", True, True, False
    assert sprites[Action.DEAL][1:] == (render_button, expected_arguments)


def test_deal_button_starts_a_new_game_at_game_over(driver):
    lose_all_credits(driver)
    driver.click_machine_button(Action.DEAL)
    driver.click_dialog_button("20 Credits (Y)")
    assert driver.game.credits == 20
