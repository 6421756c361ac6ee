"""The history's statistics, its CSV export, and clearing it."""
import csv
import json
from dataclasses import replace

import pytest

from videopoker import Game
from videopoker.reports.history import _build_credits_block, build_history_json
from videopoker.rules import Rules
from videopoker.rules.auto_hold import select_winning_hold
from videopoker.storage.encoding import decode_game, encode_game
from videopoker.storage.history import History, clear_history, export_csv, read_history
from videopoker.storage.summary import CreditResults, summarize_history

from .helpers import MISTAKE_ROUND, STRAIGHT_ROUND, read_csv, save_stacked_rounds

MISTAKE_COST = 5 * (924 / 47 - 1661 / 1081)
HOUSE_EDGE = 10 * (1 - 0.995439043695)


@pytest.fixture
def two_rounds():
    save_stacked_rounds(MISTAKE_ROUND, STRAIGHT_ROUND, bet=5)


@pytest.fixture
def summary(two_rounds, database_path):
    return summarize_history(read_history(database_path))


@pytest.fixture
def mixed_history(database_path):
    save_stacked_rounds(STRAIGHT_ROUND, STRAIGHT_ROUND)
    save_stacked_rounds(STRAIGHT_ROUND, rules=Rules.NO_DRAW)
    return read_history(database_path)


def test_the_result_splits_into_edge_mistakes_and_luck(summary):
    credits = summary.credits
    parts = (credits.net, credits.house_edge, credits.mistake_cost, credits.luck)
    expected_luck = 15 + MISTAKE_COST + HOUSE_EDGE
    assert parts == pytest.approx((15, HOUSE_EDGE, MISTAKE_COST, expected_luck))


@pytest.mark.parametrize(
    "credits, expected_cells",
    [
        (CreditResults(1, 1, 0.02, 0.0), ["0.0", "0.0", "0.0", "0.0"]),
        (CreditResults(6, 2, 0.14, 2.34), ["-0.1", "-2.3", "-1.6", "-4.0"]),
    ],
)
def test_the_credits_add_up_as_shown_and_zero_has_no_sign(credits, expected_cells):
    assert [cell for _, cell in _build_credits_block(credits).rows] == expected_cells


def test_accuracy_is_per_graded_hold(summary):
    assert summary.accuracy == pytest.approx((2, 1, 0, 0.5, MISTAKE_COST / 5 / 2))


def test_a_pay_line_has_its_actual_and_expected_count(summary):
    straight = summary.pay_tables[0].pay_lines[5]
    assert straight == ("Straight", 1, pytest.approx(0.022459, abs=1e-6))


def test_points_are_not_counted_as_credits(mixed_history):
    summary = summarize_history(mixed_history)
    assert summary.credits.total_win == 8 and summary.total_points > 0


def test_the_last_period_ends_at_the_last_round(mixed_history):
    assert [period[:4] for period in mixed_history.periods] == [(1, 3, 2, 0)]


def test_balances_skip_rounds_played_for_points(mixed_history):
    assert mixed_history.balances == [(1, 23), (2, 26)]


def test_an_empty_history_has_no_accuracy(database_path):
    assert build_history_json(read_history(database_path))["accuracy"] is None


def test_the_report_names_a_habit(two_rounds, invoke):
    assert "High pair instead of four to a royal" in invoke("history")


def test_habits_are_ordered_by_cost(database_path):
    save_stacked_rounds(("Ah Ac 3s 4d 9h", []), ("Ah Kh Qh Jh Th", []))
    first_habit, second_habit = read_history(database_path).habits
    assert first_habit.cost > second_habit.cost


def test_a_habit_has_the_bet_of_its_latest_example(database_path):
    for bet in (1, 3, 2):
        save_stacked_rounds(MISTAKE_ROUND, bet=bet)
    [habit] = read_history(database_path).habits
    assert (habit.occurrence_count, habit.bet) == (3, 2)


def test_editing_a_pay_table_file_changes_no_past_round(invoke, tmp_path):
    (tmp_path / "t.toml").write_text(invoke("tables", "jacks"))
    invoke("text", "--keep", "--table", "t.toml", input="\n" * 6)
    expected_output = invoke("history", "--json")
    (tmp_path / "t.toml").write_text(invoke("tables", "nsud"))
    assert invoke("history", "--json") == expected_output


@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "a;=1"])
def test_a_name_never_becomes_a_formula(
    database_path, tmp_path, jacks, name, delimiter
):
    pay_lines = tuple(replace(pay_line, name=name) for pay_line in jacks.lines)
    pay_table = replace(jacks, name=name, lines=pay_lines)
    save_stacked_rounds(STRAIGHT_ROUND, pay_table=pay_table)
    export_csv(database_path, tmp_path / "out.csv")
    with open(tmp_path / "out.csv", newline="") as file:
        _, cells = csv.reader(file, delimiter=delimiter)
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)


def test_csv_columns_match_the_round(database_path, tmp_path):
    save_stacked_rounds(STRAIGHT_ROUND, bet=2, hand_count=3)
    save_stacked_rounds(("Ah Ac 3s 4d 9h 5c 7d Ks", [0, 1]), bet=1)
    export_csv(database_path, tmp_path / "out.csv")
    columns = ("round", "bet", "hands", "stake", "win", "balance", "held", "lines")
    rows = read_csv(tmp_path / "out.csv")
    assert [[row[column] for column in columns] for row in rows] == [
        ["1", "2", "3", "6", "24", "38", "Ah 2c 3s 4d 5h", "Straight x3"],
        ["2", "1", "1", "1", "1", "38", "Ah Ac", "Jacks or better"],
    ]


def test_replacing_a_csv_file_needs_force(invoke, tmp_path):
    (tmp_path / "out.csv").touch()
    assert "--force" in invoke("history", "--csv", "out.csv", status=2)


@pytest.mark.parametrize("answer, status, is_kept", [("n", 1, True), ("y", 0, False)])
def test_clearing_needs_confirmation(
    two_rounds, database_path, invoke, answer, status, is_kept
):
    invoke("history", "--clear", input=f"{answer}\n", status=status)
    assert bool(read_history(database_path).totals) is is_kept


def test_clearing_keeps_the_credits(two_rounds, database_path, invoke):
    clear_history(database_path)
    assert "credits 35" in invoke("text", "--keep")


def test_clearing_empties_every_aggregate(two_rounds, database_path):
    clear_history(database_path)
    assert read_history(database_path) == History([], [], [], [])


def test_a_game_survives_a_round_trip_through_json(jacks):
    game = Game(jacks)
    game.auto_hold = select_winning_hold
    game.deck.stack("Ah Ac 3s 4d 9h")
    game.deal()
    state = decode_game(json.loads(json.dumps(encode_game(game.state))))
    assert state.auto_held_positions == state.held_positions == {0, 1}
    assert list(state.deck) == list(game.deck)
