from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from videopoker import InputError, built_in_tables, load_table
from videopoker.play import events
from videopoker.play.commands import (
    Action,
    AnswerPrompt,
    EditField,
    Poll,
    PressToolButton,
    ProvideFile,
    SelectPayTable,
    SetBet,
    SetHold,
    SetOption,
    ToggleHold,
    ToolKind,
)
from videopoker.play.menus import MENU_TITLES
from videopoker.play.profile import ViewProfile
from videopoker.play.session import Session
from videopoker.play.settings import CoachMode
from videopoker.play.view_state import Meter, WinSize
from videopoker.rules import Rules
from videopoker.storage.location import get_database_path
from videopoker.storage.store import DisabledReason, Store
from videopoker.tables import format_pay_table
from videopoker.tables.feature_catalog import list_feature_games

from ..rules.helpers import HIGH_PAIR_CARDS, LOSING_CARDS
from .conftest import LOCAL_PROFILE, FakeView

ALL_POSITIONS = (0, 1, 2, 3, 4)


def get_enabled_labels(view):
    return [button.label for button in view.machine.buttons if button.is_enabled]


def get_checked_labels(items):
    return [
        label
        for item in items
        for label in [item.label] * bool(item.is_checked)
        + get_checked_labels(item.children)
    ]


def lose_all_credits(view):
    view.session.start_new_game(1)
    return view.play_round(LOSING_CARDS)


def test_a_deal_reports_five_new_cards(view):
    assert view.deal_cards(LOSING_CARDS) == [
        events.CardsDealt(ALL_POSITIONS),
        events.MessageChanged(),
    ]


def test_a_deal_reports_auto_held_cards_as_new(view):
    assert view.deal_cards(HIGH_PAIR_CARDS)[0] == events.CardsDealt(ALL_POSITIONS)


def test_a_draw_reports_the_replaced_cards_and_then_the_result(view):
    assert view.play_round(HIGH_PAIR_CARDS, [0, 1]) == [
        events.CardsDealt((2, 3, 4), is_draw=True),
        events.RoundSettled(2, WinSize.SMALL),
        events.MessageChanged(),
        events.FeedbackChanged(),
    ]


@pytest.mark.parametrize(
    "hand_count, hand, expected_size",
    [
        (1, "2c 5d 7h 9s Jc", WinSize.NONE),
        (3, "2c 2d 2h 9s 9c", WinSize.SMALL),
        (1, "2c 2d 2h 2s 9c", WinSize.BIG),
        (1, "Tc Jc Qc Kc Ac", WinSize.JACKPOT),
    ],
)
def test_a_win_is_classified_by_its_size(start_view, hand_count, hand, expected_size):
    view = start_view(hand_count=hand_count, coach=CoachMode.OFF)
    assert view.play_round(hand, ALL_POSITIONS)[1].win_size is expected_size


def test_a_jackpot_has_a_banner(view):
    event = view.play_round("Tc Jc Qc Kc Ac", ALL_POSITIONS)[1]
    assert (event.headline, event.detail) == ("Royal flush", "Jackpot! 250 credits")


def test_the_button_that_space_presses_shows_that_key(view):
    assert [button.key for button in view.machine.buttons] == [*"hbm", "space", "r"]
    view.press_keys("space")
    assert [button.key for button in view.machine.buttons] == [*"hbmd", "space"]


def test_the_last_loss_reports_game_over(view):
    assert events.GameOver() in lose_all_credits(view)
    assert view.machine.is_game_over


def test_the_machine_shows_the_result(view):
    view.send(SetBet(2))
    view.play_round(HIGH_PAIR_CARDS, [0, 1])
    machine = view.machine
    assert [face.code for face in machine.cards] == "Qc Qd Kc Kh 8s".split()
    assert machine.meters == (
        Meter("credits", 22, includes_win=True),
        Meter("bet", 2),
        Meter("win", 4, includes_win=True),
    )
    assert (machine.win, machine.win_counts) == (4, {7: 1})


def test_the_pay_column_and_the_meter_agree_when_the_bet_falls(view):
    view.session.start_new_game(7)
    view.press_keys("m")
    view.play_round(LOSING_CARDS)
    assert view.machine.bet == view.machine.meters[1].value == 2
    assert view.machine.message.endswith("The bet is now 2. Deal again.")


def test_a_short_pay_table_keeps_its_winning_row(view):
    view.play_round(HIGH_PAIR_CARDS, [0, 1])
    assert view.machine.select_pay_rows(3) == [0, 1, 7]


def test_the_points_rules_have_one_pay_column_and_no_bet_meter(start_view):
    machine = start_view(rules=Rules.POINTS).machine
    assert machine.bets == (1,)
    assert [meter.label for meter in machine.meters] == ["points", "win"]


def test_test_mode_has_a_badge_and_a_practice_balance(view):
    assert events.MachineSwitched() in view.press_keys("t")
    assert view.machine.badge == "TEST MODE"
    assert view.machine.meters[0] == Meter("credits", 1000, includes_win=True)


def test_wild_cards_are_marked(start_view):
    view = start_view(pay_table=load_table("fpdw"))
    view.deal_cards(LOSING_CARDS)
    assert [face.is_wild for face in view.machine.cards] == [True] + [False] * 4


def test_buttons_are_enabled_by_the_phase(view):
    assert get_enabled_labels(view) == ["Bet One", "Bet Max", "Deal"]
    view.press_keys("space")
    assert get_enabled_labels(view) == ["Hint", "Draw"]


@pytest.mark.parametrize("keys", ["r", "h", "1", "x", "escape"])
def test_a_key_that_does_not_apply_does_nothing(view, keys):
    previous_state = view.state
    assert view.press_keys(keys) == []
    assert view.state == previous_state


def test_digit_keys_toggle_holds(view):
    view.deal_cards(LOSING_CARDS)
    assert view.press_keys("5 1 3 1") == [events.HoldChanged()] * 4
    assert view.machine.held_positions == (2, 4)


@pytest.mark.parametrize("keys, expected_bet", [("b", 2), ("B b", 3), ("m", 5)])
def test_bet_keys_set_the_bet(view, keys, expected_bet):
    assert events.BetChanged() in view.press_keys(keys)
    assert view.machine.bet == expected_bet


@pytest.mark.parametrize("keys", ["d h r d", "d h n y", "d h t"])
def test_advice_is_cleared_with_its_cards(start_view, keys):
    view = start_view(coach=CoachMode.OFF, seed=2)
    view.press_keys(keys)
    assert (view.machine.feedback.text, view.machine.marked_positions) == ("", None)


def test_a_new_pay_table_clears_the_review(view):
    view.play_round(LOSING_CARDS)
    view.send(SelectPayTable("nsud"))
    assert view.machine.feedback.text == ""


def test_an_option_that_keeps_the_setup_keeps_the_review(view):
    view.play_round(LOSING_CARDS)
    assert view.send(SetOption("Deck", "Four colours")) == []
    assert view.machine.feedback.text and view.state.appearance.is_four_colour


def test_the_appearance_follows_the_options(view):
    view.send(SetOption("Speed", "Fast"))
    view.send(SetOption("Card Back", "Blue"))
    assert view.state.appearance == (False, "blue", None, 0.5, True)


def test_an_unaffordable_stake_offers_a_new_game(start_view):
    view = start_view(hand_count=50)
    assert view.press_keys("d") == [events.FeedbackChanged()]
    assert "new game" in view.machine.feedback.text


@pytest.mark.parametrize(
    "command, cause",
    [
        (SetBet(6), "The bet must be 1 to 5, not 6"),
        (ToggleHold(5), "position must be 0 to 4, not 5"),
        (SetOption("Coach", "wran"), "not 'wran'"),
        (SetOption("Couch", "Off"), "no option 'Couch'"),
        (SelectPayTable("no such game"), "no such game"),
        (EditField(ToolKind.LAB, "bet", "1"), "lab tool is not open"),
    ],
)
def test_an_invalid_command_is_rejected_without_effect(view, command, cause):
    previous_state = view.state
    [event] = view.send(command)
    assert cause in event.message and view.state == previous_state


@pytest.mark.parametrize("prompt_key", ["n", "q"])
@pytest.mark.parametrize("key", ["n", "escape", "space", "enter", "d"])
def test_a_prompt_is_cancelled_by_no_and_by_the_deal_keys(view, prompt_key, key):
    view.play_round(LOSING_CARDS)
    assert view.press_keys(f"{prompt_key} {key}") == []
    assert (view.state.prompt, view.game.credits) == (None, 19)


def test_a_prompt_blocks_other_commands(view):
    assert view.press_keys("n b m") == []
    assert view.invoke(Action.DEAL) == []


def test_a_prompt_stays_open_after_an_invalid_answer(view):
    view.press_keys("n")
    [event] = view.send(AnswerPrompt(3))
    assert "no choice at index 3" in event.message and view.state.prompt


@pytest.mark.parametrize("command", [AnswerPrompt(0), ProvideFile("x"), Poll()])
def test_an_answer_without_a_question_does_nothing(view, command):
    view.press_keys("q n")
    assert view.send(command) == []


@pytest.mark.parametrize("key, expected_credits", [("y", 20), ("x", 1000)])
def test_a_multi_hand_new_game_offers_a_larger_balance(
    start_view, key, expected_credits
):
    view = start_view(hand_count=10)
    view.press_keys("n")
    labels = [choice.label for choice in view.state.prompt.choices]
    assert labels == ["20 Credits", "1,000 Credits", "10,000 Credits"]
    view.press_keys(key)
    assert view.game.credits == expected_credits


def test_space_does_not_skip_game_over(view):
    lose_all_credits(view)
    view.press_keys("space enter")
    assert view.machine.is_game_over and view.state.prompt is None


def test_the_deal_button_offers_a_new_game_at_game_over(view):
    lose_all_credits(view)
    assert get_enabled_labels(view) == ["New Game"]
    view.press_keys("d")
    assert view.state.prompt.choices[0] == ("20 Credits", "y")


def test_quitting_shows_the_summary_and_needs_confirmation(view):
    view.press_keys("q")
    assert view.state.prompt.detail == view.application.build_closing_report()[0].text
    assert view.send(AnswerPrompt(0)) == [events.QuitRequested()]


@pytest.mark.parametrize("is_graphical", [False, True])
def test_help_lists_the_controls_of_the_view(start_view, is_graphical):
    view = start_view(ViewProfile(is_graphical, extra_keys=(("O", "Options"),)))
    [event] = view.press_keys("?")
    keys = [key for key, _ in event.report[-1].rows]
    assert "O" in keys and ("S" in keys) == is_graphical
    assert ("Click or tap" in str(event.report)) == is_graphical


def test_a_text_view_has_no_graphical_options(start_view):
    view = start_view(ViewProfile())
    view.press_keys("s")
    assert view.application.build_menu("Options")[-1].label == "Deck"
    assert view.state.appearance.is_sound_on


def test_menus_check_the_current_choices(view):
    view.press_keys("t")
    view.send(SetOption("Coach", "Warn"))
    menus = map(view.application.build_menu, MENU_TITLES)
    assert get_checked_labels(sum(menus, ())) == [
        *("Test Mode", "9/6 Jacks or Better", "Casino", "1", "Safe", "Warn"),
        *("Perfect play", "Two colours", "Normal", "Red", "Sound"),
    ]


def test_menus_disable_what_does_not_apply(view):
    items = view.application.build_menu("Learn")
    disabled_items = [(item.label, item.key) for item in items if not item.is_enabled]
    assert disabled_items == [("Hint", "h"), ("End Drill", "escape")]


def test_the_menu_selects_every_built_in_pay_table(view):
    pay_tables = []
    items = list(view.application.build_menu("Pay Table")[1:])
    while items:
        item = items.pop()
        items += item.children
        if item.command:
            view.send(item.command)
            pay_tables.append(view.game.table)
    assert Counter(pay_tables) == Counter(built_in_tables() + list_feature_games())


@pytest.mark.parametrize("has_file_access", [False, True])
def test_a_path_is_read_only_with_file_access(start_view, tmp_path, has_file_access):
    path = tmp_path / "mine.toml"
    path.write_text(format_pay_table(replace(load_table("nsud"), name="Mine")))
    view = start_view(ViewProfile(has_file_access=has_file_access))
    view.send(SelectPayTable(str(path)))
    assert (view.machine.title == "Mine") == has_file_access


@pytest.mark.parametrize("has_validator", [False, True])
@pytest.mark.parametrize("has_file_access", [False, True])
def test_a_photo_is_offered_only_if_it_can_be_read(
    start_view, has_validator, has_file_access
):
    validator = print if has_validator else None
    view = start_view(ViewProfile(True, has_file_access, validate_photo=validator))
    last_item = view.application.build_menu("Options")[-2].children[-1]
    assert (last_item.label == "Photo...") == (has_validator and has_file_access)


def test_an_unreadable_photo_is_rejected(start_view):
    def reject_photo(path):
        raise InputError(f"{path} is not a picture")

    view = start_view(replace(LOCAL_PROFILE, validate_photo=reject_photo))
    view.invoke(Action.CHOOSE_PHOTO)
    [event] = view.send(ProvideFile("notes.txt"))
    assert event.message == "Notes.txt is not a picture"
    assert view.state.appearance.photo_path is None


@settings(max_examples=40)
@given(
    st.lists(
        st.sampled_from("space enter 1 3 d r b m h n y t q escape p".split())
        | st.sampled_from(
            [
                SetHold((0, 4)),
                SetOption("Rules", "Points, no draw"),
                SetOption("Rules", "Casino"),
                SetOption("Hands", "10"),
                PressToolButton(ToolKind.PAY_TABLE_CHOOSER, "Choose"),
            ]
        ),
        max_size=40,
    )
)
def test_any_sequence_of_commands_leaves_a_consistent_machine(inputs):
    store = Store(get_database_path(), DisabledReason.SEEDED)
    view = FakeView(Session(store, seed=1, coach=CoachMode.OFF))
    for key_or_command in inputs:
        if isinstance(key_or_command, str):
            view.press_keys(key_or_command)
        else:
            view.send(key_or_command)
        machine = view.machine
        assert machine.meters[0].value == view.game.balance >= 0
        assert machine.can_hold == machine.get_button(Action.HINT).is_enabled


def test_the_casino_machine_has_five_pay_columns_and_no_badge(view):
    assert (view.machine.bets, view.machine.badge) == ((1, 2, 3, 4, 5), "")


def test_a_win_of_20_bets_is_big_on_a_table_without_a_royal(start_view, jacks):
    pay_table = jacks.replace_lines(jacks.lines[-1:]).with_pay(0, 20, bet=1)
    view = start_view(pay_table=pay_table, coach=CoachMode.OFF)
    assert view.play_round(HIGH_PAIR_CARDS)[1].win_size is WinSize.BIG


def test_a_draw_without_cards_is_reported_as_a_deal_in_test_mode(view):
    assert events.CardsDealt(ALL_POSITIONS) in view.press_keys("t r")
