"""Feature games in the application: their view state, settings and saving."""
from dataclasses import replace
from fractions import Fraction

import pytest

from videopoker import InputError
from videopoker.play.commands import PressKey, SetOption
from videopoker.play.settings import AutoHoldMode, CoachMode
from videopoker.rules import Rules

from ..reference import load_reference_game
from ..rules.helpers import HIGH_PAIR_CARDS, LOSING_CARDS

ULTIMATE_X = load_reference_game("9/6 Double Double Bonus, Ultimate X")
MULTI_STRIKE = load_reference_game("9/6 Jacks or Better, Multi-Strike")
HOT_ROLL = load_reference_game("8/5 Bonus Poker, Hot Roll")
FLUSH = "2c 5c 7c 9c Jc"


@pytest.fixture
def start_game(start_view):
    def start_game(pay_table, **options):
        return start_view(
            pay_table=pay_table,
            coach=CoachMode.OFF,
            auto_hold=AutoHoldMode.OFF,
            **options,
        )

    return start_game


def test_a_plain_game_has_no_feature(view):
    assert view.machine.feature is None


def test_a_first_game_with_a_fee_has_credits_for_twenty_rounds(start_game):
    assert start_game(ULTIMATE_X).game.credits == 600


def test_the_bet_meter_shows_the_fee(start_game):
    machine = start_game(ULTIMATE_X).machine
    assert (machine.meters[1].value, machine.meters[1].detail) == (30, "15 + 15 fee")
    assert machine.bets == (5,)


def test_a_settled_hand_shows_its_multiplier_and_the_next(start_game):
    view = start_game(ULTIMATE_X)
    view.play_round(FLUSH, range(5))
    assert view.machine.feature[:3] == ((1, 1, 1), True, (10, 10, 10))
    view.deal_cards(LOSING_CARDS)
    assert view.machine.feature[:3] == ((10, 10, 10), True, ())


def test_earned_multipliers_survive_a_restart(start_game):
    start_game(ULTIMATE_X).play_round(FLUSH, range(5))
    assert start_game(ULTIMATE_X).machine.feature.multipliers == (10, 10, 10)


def test_earned_multipliers_are_lost_at_another_stake(start_game):
    start_game(ULTIMATE_X).play_round(FLUSH, range(5))
    assert start_game(ULTIMATE_X, hand_count=5).machine.feature.multipliers == (1,) * 5


def test_levels_keep_their_hands_across_a_restart(start_game):
    start_game(MULTI_STRIKE).play_round(HIGH_PAIR_CARDS)
    view = start_game(MULTI_STRIKE)
    view.play_round(HIGH_PAIR_CARDS)
    levels = view.machine.feature.levels
    assert [level.hand and level.hand.win for level in levels] == [5, 10, None, None]
    assert [level.is_current for level in levels] == [False, True, False, False]


def test_a_new_round_clears_the_levels(start_game):
    view = start_game(MULTI_STRIKE)
    for _ in range(4):
        view.play_round(HIGH_PAIR_CARDS)
    view.deal_cards(LOSING_CARDS)
    assert not any(level.hand for level in view.machine.feature.levels)


def test_the_summary_counts_a_round_of_several_levels_once(start_game):
    view = start_game(MULTI_STRIKE)
    view.play_round(HIGH_PAIR_CARDS)
    view.play_round(HIGH_PAIR_CARDS)
    assert "played 1 round, bet 20, won 15" in view.session.format_summary()


def test_dice_stay_in_view_with_the_win_that_they_multiplied(start_game):
    view = start_game(HOT_ROLL, seed=1)
    while not view.machine.feature.dice:
        view.play_round(HIGH_PAIR_CARDS, range(5))
    assert view.machine.win == 5 * sum(view.machine.feature.dice)


@pytest.mark.parametrize("options", [{"bet": 3}, {"hand_count": 1}])
def test_an_argument_that_the_game_does_not_offer_is_rejected(
    view, start_game, options
):
    with pytest.raises(InputError, match="Ultimate X"):
        start_game(ULTIMATE_X, **options)


def test_only_the_numbers_of_hands_on_offer_can_be_chosen(start_game):
    view = start_game(ULTIMATE_X)
    items = view.application.build_menu("Options")[1].children
    assert [item.label for item in items if item.is_enabled] == ["3", "5", "10"]
    [event] = view.send(SetOption("Hands", "50"))
    assert "3, 5 or 10" in event.message and view.session.settings.hand_count == 1


def test_choosing_a_game_with_a_fee_leaves_the_points_rules(start_view):
    view = start_view(rules=Rules.POINTS)
    view.session.select_pay_table(ULTIMATE_X)
    assert (view.game.rules, view.game.stake) == (Rules.CASINO, 30)


@pytest.mark.parametrize("cards", [HIGH_PAIR_CARDS, LOSING_CARDS])
@pytest.mark.parametrize("is_restarted", [False, True])
def test_a_past_free_ride_stays_in_view(start_game, cards, is_restarted):
    probabilities = tuple(map(Fraction, (1, 0, 0)))
    feature = replace(MULTI_STRIKE.feature, free_ride_probabilities=probabilities)
    pay_table = replace(MULTI_STRIKE, feature=feature)
    view = start_game(pay_table)
    view.play_round(cards)
    if is_restarted:
        view = start_game(pay_table)
    view.play_round(HIGH_PAIR_CARDS)
    levels = view.machine.feature.levels
    assert [level.has_free_ride for level in levels] == [True, False, False, False]


def test_a_stake_above_the_balance_links_to_a_new_game(view, start_game):
    view.send(PressKey("b"))
    view = start_game(ULTIMATE_X)
    view.send(PressKey("space"))
    [link] = view.machine.links
    view.send(PressKey(link.key))
    assert link.label == "New Game"
    assert view.application.view_state.prompt.title == "Start a new game?"


@pytest.mark.parametrize(
    "pay_table, hand_count, expected_credits",
    [(ULTIMATE_X, 10, 400), (MULTI_STRIKE, 1, 20), (None, 10, 20), (None, 50, 1000)],
)
def test_the_smallest_new_game_pays_for_a_round(
    start_game, pay_table, hand_count, expected_credits
):
    view = start_game(pay_table, hand_count=hand_count)
    view.press_keys("n y")
    assert view.game.credits == expected_credits
    view.press_keys("space")
    assert view.game.can_hold
