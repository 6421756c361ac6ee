"""numpy integers work as integers, and other types raise InputError."""
import json

import numpy as np
import pytest

import videopoker as vp
from videopoker.analysis.summary import PayTableSummary
from videopoker.reports.hand import build_hand_json
from videopoker.reports.pay_table import build_analysis_json

CARDS = "As Qs Ts 7d 3s"
FUNCTIONS_OF_BET = {
    "analyze": lambda bet: build_analysis_json(
        PayTableSummary(vp.analyze(bet=bet)), False
    ),
    "analyze_hand": lambda bet: build_hand_json(vp.analyze_hand(CARDS, bet=bet)),
    "perfect_return": lambda bet: vp.perfect_return(bet=bet).as_integer_ratio(),
    "break_even_royal": lambda bet: vp.break_even_royal(bet=bet),
}


@pytest.mark.parametrize("name", FUNCTIONS_OF_BET)
@pytest.mark.parametrize("integer_type", [np.uint8, np.int64])
def test_a_numpy_bet_gives_the_same_json(name, integer_type):
    function = FUNCTIONS_OF_BET[name]
    assert json.dumps(function(integer_type(5))) == json.dumps(function(5))


@pytest.mark.parametrize("name", FUNCTIONS_OF_BET)
@pytest.mark.parametrize("bet", [True, np.True_, 4.5, 5.0, "5", None, np.nan, [5]])
def test_a_bet_of_another_type_is_rejected(name, bet):
    with pytest.raises(vp.InputError, match="the bet"):
        FUNCTIONS_OF_BET[name](bet)


def test_the_bet_is_checked_on_a_table_without_a_royal():
    pay_table = vp.load_table("jacks")
    with pytest.raises(vp.InputError, match="the bet"):
        vp.break_even_royal(pay_table.replace_lines(pay_table.lines[1:]), "5")


def test_numpy_positions_select_the_same_hold():
    analysis = vp.analyze_hand(CARDS)
    assert analysis.hold(np.arange(3)) is analysis.hold([0, 1, 2])


@pytest.mark.parametrize(
    "positions",
    [[True, True, True, False, False], np.ones(5, bool), [1.0], "012", None, 3, [5]],
)
def test_other_positions_are_rejected(positions):
    with pytest.raises(vp.InputError, match="position"):
        vp.analyze_hand(CARDS).hold(positions)


@pytest.mark.parametrize("method", [vp.HandAnalysis.cost, vp.HandAnalysis.is_tied])
def test_only_a_hold_of_the_same_analysis_is_accepted(method):
    for hold in ([0, 1], vp.analyze_hand("Ac Kc Qc Jc Tc").best):
        with pytest.raises(vp.InputError, match="must be a HoldResult of this"):
            method(vp.analyze_hand(CARDS), hold)


@pytest.mark.parametrize(
    "name, state, expected_cause",
    [
        ("jacks", (2, 3), "like that of a new game"),
        ("jacks ux", (), "for each hand, with plays=3"),
        ("jacks ux", (2, 3, 4, 5), "for each hand, with plays=3"),
        ("jacks ux", 12, "a tuple"),
        ("jacks ux", "123", "a tuple"),
        ("jacks ux", (0, 3, 4), "multiplier must be 1 to"),
        ("jacks ux", (1.5, 3, 4), "multiplier must be an integer"),
        ("jacks ms", (1,), "level_index, has_free_ride"),
        ("jacks ms", (-1, 0), "level_index must be 0 to 3"),
        ("jacks ms", (4, 0), "level_index must be 0 to 3"),
        ("jacks ms", (0, 2), "has_free_ride must be 0 to 1"),
        ("jacks stp", (), "the multiplier"),
        ("jacks stp", (0,), "multiplier must be 1 to"),
        ("jacks hot roll", (8, 7, 1), "die must be 1 to 6"),
    ],
)
def test_an_invalid_feature_state_is_rejected(name, state, expected_cause):
    with pytest.raises(vp.InputError, match=expected_cause):
        vp.analyze_hand(CARDS, name, feature_state=state)


def test_an_ultimate_x_state_implies_the_number_of_hands():
    game = vp.Game(vp.load_table("jacks ux"), plays=5)
    state = game.feature_state
    analysis = vp.analyze_hand(CARDS, game.table, feature_state=state)
    assert analysis == vp.analyze_hand(CARDS, game.table, plays=5)
    with pytest.raises(vp.InputError, match="for each hand, with plays=3"):
        vp.analyze_hand(CARDS, game.table, plays=3, feature_state=state)


@pytest.mark.parametrize("state", [[1, True], np.ones(2, np.uint8)])
def test_a_feature_state_becomes_a_tuple_of_integers(state):
    analysis = vp.analyze_hand(CARDS, "jacks ms", feature_state=state)
    assert json.dumps(analysis.feature_state) == "[1, 1]"


@pytest.mark.parametrize("cards", [None, 5, [1, 2, 3, 4, 5]])
def test_cards_of_another_type_are_rejected(cards):
    with pytest.raises(vp.InputError):
        vp.analyze_hand(cards)
    with pytest.raises(vp.InputError):
        vp.analyze_hand(CARDS, gone=cards)
