"""Saving games with a fee, multipliers and several stages in a round."""
import json
from contextlib import closing
from dataclasses import replace

import pytest

from videopoker import Game, analyze, analyze_hand
from videopoker.reports.history import build_history_json, build_history_report
from videopoker.rules import InputError, Rules, format_cards
from videopoker.storage import summary
from videopoker.storage.encoding import decode_game, encode_game
from videopoker.storage.history import clear_history, export_csv, read_history

from ..reference import REFERENCE_GAMES, build_pay_table, load_reference_game
from .helpers import (
    MISTAKE_ROUND,
    STRAIGHT_ROUND,
    execute_sql,
    open_session,
    play_rounds,
    play_stacked_round,
    read_csv,
    save_stacked_rounds,
)

LOSING_ROUND = ("2c 4d 7h 9s Jc", range(5))
#: What holding the high pair of MISTAKE_ROUND costs per credit at the full bet.
MISTAKE_COST = 924 / 47 - 1661 / 1081
MULTI_STRIKE_NAME = "9/6 Jacks or Better, Multi-Strike"
ULTIMATE_X_NAME = "8/6 Jacks or Better, Ultimate X"
#: One game of each feature.
GAME_NAMES = [
    ULTIMATE_X_NAME,
    MULTI_STRIKE_NAME,
    "9/6 Jacks or Better, Super Times Pay",
    "8/5 Bonus Poker, Hot Roll",
    "8/5 Bonus Poker, Quick Quads",
    "9/6 Jacks or Better, reversible royal",
]


@pytest.fixture
def multi_strike():
    """Return a game of three levels with no free ride, so stacked cards decide it."""
    feature = {"kind": "multi-strike", "levels": [1, 2, 4], "free_ride": [0, 0]}
    return load_reference_game(MULTI_STRIKE_NAME, fee=10, feature=feature)


@pytest.fixture
def ultimate_x():
    return load_reference_game(ULTIMATE_X_NAME)


@pytest.fixture
def three_stage_round(multi_strike):
    save_stacked_rounds(
        STRAIGHT_ROUND, STRAIGHT_ROUND, MISTAKE_ROUND, pay_table=multi_strike
    )


@pytest.fixture
def read_csv_cells(database_path, tmp_path):
    def read_cells(*columns):
        export_csv(database_path, tmp_path / "out.csv")
        rows = read_csv(tmp_path / "out.csv")
        return [[row[column] for column in columns] for row in rows]

    return read_cells


def test_a_round_of_several_stages_counts_once(three_stage_round, database_path):
    [totals] = read_history(database_path).totals
    assert (totals.round_count, totals.stage_count, totals.total_stake) == (1, 3, 15)


def test_the_wins_of_all_stages_are_summed(three_stage_round, database_path):
    [totals] = read_history(database_path).totals
    assert totals.total_win == 20 + 2 * 20 + 4 * 5


def test_every_stage_is_graded(three_stage_round, database_path):
    [period] = read_history(database_path).periods
    assert (period.last_round, period.graded_count, period.mistake_count) == (1, 3, 1)


def test_a_mistake_costs_its_multiplier_over_the_whole_stake(
    three_stage_round, database_path
):
    report = build_history_json(read_history(database_path))
    expected_cost = 4 * 5 * MISTAKE_COST
    assert report["mistake_cost"] == pytest.approx(expected_cost)
    assert report["habits"][0]["cost"] == pytest.approx(expected_cost)
    assert report["return_given_up"] == pytest.approx(expected_cost / 15)


def test_a_mistake_costs_the_levels_that_it_forfeits(multi_strike, database_path):
    # Breaking the flush wins only with one of the 8 hearts among 47 cards.
    pay_table = replace(
        build_pay_table(("flush", 6)), fee=10, feature=multi_strike.feature
    )
    save_stacked_rounds(("2h 4h 7h 9h Jh 3c", range(4)), pay_table=pay_table)
    later_levels = replace(
        multi_strike.feature, level_multipliers=(2, 4), free_ride_probabilities=(0,)
    )
    later_win = 15 * analyze(replace(pay_table, feature=later_levels)).expected_return
    report = build_history_json(read_history(database_path))
    assert report["mistake_cost"] == pytest.approx((30 + later_win) * 39 / 47)


def test_a_mistake_costs_the_multipliers_that_it_forfeits(ultimate_x, database_path):
    cards = "2h 4h 7h 9h Jh"
    save_stacked_rounds(STRAIGHT_ROUND, (cards, []), pay_table=ultimate_x)
    analysis = analyze_hand(cards, ultimate_x, feature_state=(7, 7, 7))
    best_hold, actual_hold = analysis.best, analysis.hold([])
    future_cost = best_hold.future_value - actual_hold.future_value
    assert future_cost > 1
    report = build_history_json(read_history(database_path))
    expected_cost = 15 * (best_hold.ev - actual_hold.ev + future_cost)
    assert report["mistake_cost"] == pytest.approx(expected_cost)


def test_a_habit_has_the_example_of_its_stage(three_stage_round, database_path):
    history = read_history(database_path)
    assert format_cards(history.habits[0].dealt_cards) == "Kh Qh Jh Th Ks"
    assert "(example: level 3)" in str(build_history_report(history, ""))


@pytest.mark.parametrize("name", GAME_NAMES)
def test_the_house_edge_is_that_of_the_game_on_the_whole_stake(name, database_path):
    pay_table = load_reference_game(name)
    with closing(open_session(pay_table=pay_table, bet=5)) as session:
        session.start_new_game(1000)
        session.set_bet(5)
        play_rounds(session, 6)
        expected_net = session.game.credits - 1000
    case = next(case for case in REFERENCE_GAMES if case["table"]["name"] == name)
    assert case.get("plays", 1) == pay_table.hand_counts[0]
    report = build_history_json(read_history(database_path))
    assert report["net"] == expected_net
    expected_edge = report["staked"] * (1 - case["oracle_return"])
    assert report["house_edge"] == pytest.approx(expected_edge)
    assert report["tables"][0]["hands"] == 6 * pay_table.hand_counts[0]


def test_expected_counts_are_per_hand_dealt(three_stage_round, multi_strike, invoke):
    [results] = json.loads(invoke("history", "--json"))["tables"]
    expected_counts = [3 * odds.probability for odds in analyze(multi_strike).lines]
    actual_counts = [pay_line["expected"] for pay_line in results["lines"]]
    assert actual_counts == pytest.approx(expected_counts)


def test_without_a_draw_one_royal_in_120_is_sequential(database_path):
    pay_table = load_reference_game("9/6 Jacks or Better, sequential royal")
    save_stacked_rounds(STRAIGHT_ROUND, pay_table=pay_table, rules=Rules.NO_DRAW)
    [results] = summary.summarize_history(read_history(database_path)).pay_tables
    assert results.pay_lines[0].expected_count == pytest.approx(4 / 2_598_960 / 120)


def test_the_history_does_not_solve_ultimate_x(ultimate_x, database_path, monkeypatch):
    for hand_count in (3, 5):
        save_stacked_rounds(STRAIGHT_ROUND, pay_table=ultimate_x, hand_count=hand_count)
    monkeypatch.delattr(summary, "compute_expectation")
    expected_edge = sum(
        10 * hand_count * analyze(ultimate_x, plays=hand_count).house_edge
        for hand_count in (3, 5)
    )
    report = build_history_json(read_history(database_path))
    assert report["house_edge"] == pytest.approx(expected_edge)


def test_the_csv_has_one_row_a_round(three_stage_round, read_csv_cells):
    assert read_csv_cells("stake", "win", "lines", "fee", "multipliers", "levels") == [
        ["15", "80", "Straight x2 / Jacks or better", "10", "1x 2x 4x", "3"]
    ]


def test_the_csv_has_the_multiplier_of_each_hand(ultimate_x, read_csv_cells):
    save_stacked_rounds(STRAIGHT_ROUND, STRAIGHT_ROUND, pay_table=ultimate_x)
    assert read_csv_cells("win", "fee", "multipliers", "levels") == [
        ["60", "15", "1x 1x 1x", "1"],
        ["420", "15", "7x 7x 7x", "1"],
    ]


def test_a_stage_after_a_restart_joins_its_round(multi_strike, database_path):
    for _ in range(2):
        save_stacked_rounds(STRAIGHT_ROUND, pay_table=multi_strike)
    assert execute_sql(database_path, "SELECT stake, win FROM rounds") == [(15, 60)]


def test_the_stages_of_two_copies_join_their_own_rounds(multi_strike, database_path):
    with closing(open_session(pay_table=multi_strike)) as first_session:
        play_stacked_round(first_session, *STRAIGHT_ROUND)
        save_stacked_rounds(LOSING_ROUND, pay_table=multi_strike)
        play_stacked_round(first_session, *STRAIGHT_ROUND)
    assert execute_sql(database_path, "SELECT win FROM rounds") == [(60,), (0,)]


def test_a_stage_of_a_cleared_round_joins_no_other(multi_strike, database_path):
    with closing(open_session(pay_table=multi_strike)) as first_session:
        play_stacked_round(first_session, *STRAIGHT_ROUND)
        clear_history(database_path)
        save_stacked_rounds(LOSING_ROUND, pay_table=multi_strike)
        play_stacked_round(first_session, *STRAIGHT_ROUND)
        assert not first_session.store.problem
    assert execute_sql(database_path, "SELECT win FROM rounds") == [(0,)]


@pytest.mark.parametrize("feature_state", [None, (), (2, 5)])
def test_the_feature_state_survives_json(jacks, feature_state):
    state = replace(Game(jacks).state, feature_state=feature_state)
    saved_game = json.loads(json.dumps(encode_game(state)))
    assert decode_game(saved_game).feature_state == feature_state


@pytest.mark.parametrize(
    "key, value", [("feature_state", [1.5]), ("stage_index", -1), ("stage_index", "1")]
)
def test_an_invalid_feature_value_is_rejected(jacks, key, value):
    with pytest.raises(InputError, match=key):
        decode_game(encode_game(Game(jacks).state) | {key: value})
