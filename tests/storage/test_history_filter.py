"""A filtered history equals a history of the matching rounds alone."""
import json
from contextlib import closing
from datetime import date, datetime

import pytest

from videopoker import load_table
from videopoker.rules import format_cards
from videopoker.storage.history import clear_history, read_history
from videopoker.storage.history_filter import HistoryFilter
from videopoker.storage.location import get_database_path

from .helpers import execute_sql, open_session, play_rounds, read_csv

START_DATE = date(2022, 3, 25)
START_TIME = int(datetime(2022, 3, 25).timestamp())


def save_seeded_rounds(table_name, seed):
    with closing(open_session(pay_table=load_table(table_name), seed=seed)) as session:
        session.start_new_game(10_000)
        play_rounds(session, 30)
    # A restored game would keep its deck, whatever the next seed.
    execute_sql(get_database_path(), "DELETE FROM saved_games")


@pytest.mark.parametrize("table_name", ["jacks", "9/6 jacks multi-strike"])
@pytest.mark.parametrize(
    "has_table, has_date", [(True, False), (False, True), (True, True)]
)
def test_a_filter_omits_the_other_rounds(
    database_path, table_name, has_table, has_date
):
    if has_date:
        save_seeded_rounds(table_name, seed=2)
        execute_sql(database_path, f"UPDATE rounds SET played_at = {START_TIME - 1}")
    if has_table:
        save_seeded_rounds("fpdw", seed=3)
    save_seeded_rounds(table_name, seed=1)
    execute_sql(
        database_path, f"UPDATE rounds SET played_at = min(played_at, {START_TIME})"
    )
    history_filter = HistoryFilter(
        load_table(table_name).name if has_table else None,
        START_DATE if has_date else None,
    )
    actual = read_history(database_path, history_filter)
    clear_history(database_path)
    save_seeded_rounds(table_name, seed=1)
    expected = read_history(database_path)
    assert expected.habits and expected.periods and expected.balances
    assert actual.balances == expected.balances
    for name in ("totals", "periods", "habits"):
        assert list(map(round_floats, getattr(actual, name))) == list(
            map(round_floats, getattr(expected, name))
        )


@pytest.mark.parametrize("table_name", ["jacks", "9/6 jacks multi-strike"])
@pytest.mark.parametrize("excluded_ids", ["<= 10", "<= 50", "> 50"])
def test_a_date_excludes_its_rounds_in_any_order(
    database_path, table_name, excluded_ids
):
    save_seeded_rounds(table_name, seed=1)
    [(round_count,)] = execute_sql(database_path, "SELECT max(id) FROM rounds")
    condition = f"id * 60 / {round_count} {excluded_ids}"
    execute_sql(database_path, f"UPDATE rounds SET played_at = 0 WHERE {condition}")
    actual = read_history(database_path, HistoryFilter(None, START_DATE), None)
    source = "FROM rounds JOIN stages ON round_id = id WHERE played_at"
    query = f"SELECT count(), sum(stages.win), sum(stages.cost) {source}"
    [totals] = actual.totals
    assert (totals.stage_count, totals.total_win, totals.total_cost) == pytest.approx(
        execute_sql(database_path, query)[0]
    )
    query = f"""SELECT count(), dealt_cards, max(id) {source} AND grade = 'mistake'
        GROUP BY expected_hold_name, actual_hold_name"""
    assert sorted(
        (habit.occurrence_count, format_cards(habit.dealt_cards))
        for habit in actual.habits
    ) == sorted(row[:2] for row in execute_sql(database_path, query))


def round_floats(row):
    return [round(value, 8) if isinstance(value, float) else value for value in row]


def test_the_report_json_and_csv_follow_the_filter(invoke, database_path, tmp_path):
    for table_name in ("jacks", "fpdw", "jacks"):
        save_seeded_rounds(table_name, seed=1)
    execute_sql(database_path, "UPDATE rounds SET played_at = 0 WHERE id <= 10")
    arguments = "history", "--table", "9/6 jacks", "--since", "25 March 2022"
    assert "History of 9/6 Jacks or Better since 25 March 2022" in invoke(*arguments)
    assert json.loads(invoke(*arguments, "--json"))["rounds"] == 50
    invoke(*arguments, "--csv", tmp_path / "rounds.csv")
    round_numbers = [int(row["round"]) for row in read_csv(tmp_path / "rounds.csv")]
    assert round_numbers == [*range(11, 31), *range(61, 91)]


def test_a_released_database_is_filtered(version_1_path):
    history = read_history(version_1_path, HistoryFilter(None, date(2000, 1, 1)))
    expected_periods = read_history(version_1_path).periods
    assert list(map(round_floats, history.periods)) == list(
        map(round_floats, expected_periods)
    )


def test_clearing_refuses_a_filter(invoke, database_path):
    save_seeded_rounds("jacks", seed=1)
    invoke("history", "--clear", "--force", "--table", "fpdw", status=2)
    assert read_history(database_path).totals
