"""The reports on unusual pay tables."""
import pytest

from videopoker import analyze, break_even_royal, perfect_return
from videopoker.analysis.summary import PayTableSummary
from videopoker.reports.pay_table import (
    build_analysis_json,
    build_analysis_report,
    build_comparison_report,
)

from ..reference import build_pay_table

NATURAL_ROYAL = ("royal flush", 800, {"natural": True})
LOSING_JACKS_WILD = build_pay_table(NATURAL_ROYAL, ("three of a kind", 1), wild=["J"])
WINNING_JACKS_WILD = build_pay_table(NATURAL_ROYAL, ("pair", 2), wild=["J"])


def summarize_pay_table(pay_table):
    return PayTableSummary(analyze(pay_table))


def test_no_pay_for_an_impossible_royal_breaks_even():
    document = build_analysis_json(summarize_pay_table(LOSING_JACKS_WILD), is_full=True)
    assert document["return"] < 1
    assert document["break_even_royal"] is None


def test_a_winning_pay_table_with_an_impossible_royal_needs_no_royal():
    assert perfect_return(WINNING_JACKS_WILD) > 1
    assert break_even_royal(WINNING_JACKS_WILD) == 0


def test_the_rarest_possible_royal_breaks_even_below_the_maximum_pay():
    pay_table = build_pay_table(NATURAL_ROYAL, wild=["2-9", "joker"])
    royal_pay = break_even_royal(pay_table)
    assert perfect_return(pay_table.with_pay(0, royal_pay - 1)) < 1
    assert perfect_return(pay_table.with_pay(0, royal_pay)) >= 1


@pytest.mark.parametrize(
    "pay_table, expected_text",
    [
        (LOSING_JACKS_WILD, "natural royal flush cannot be made"),
        (WINNING_JACKS_WILD, "at least 100% whatever the natural royal flush pays"),
        (build_pay_table(("straight flush", 50)), "no pay line for a royal flush"),
    ],
)
def test_the_report_says_why_there_is_no_break_even_pay(pay_table, expected_text):
    report = build_analysis_report(summarize_pay_table(pay_table))
    assert expected_text in report[-1].text


def test_a_winning_game_is_not_said_to_reach_100_percent():
    report = build_analysis_report(summarize_pay_table("fpdw"))
    assert "at least 100% while the natural royal flush pays" in report[-1].text


def test_the_report_on_several_hands_gives_their_variance():
    report = build_analysis_report(PayTableSummary(analyze("jacks", plays=10), 10))
    assert "10 hands" in report[0].text
    assert report[1].text.endswith("variance 37.21")  # The published deviation is 6.10.


def test_a_ranking_distinguishes_any_royal_from_none():
    summaries = list(map(summarize_pay_table, [LOSING_JACKS_WILD, WINNING_JACKS_WILD]))
    ranking = build_comparison_report(summaries, is_full=True)[-1]
    assert [row[-1] for row in ranking.rows] == ["any", "none"]


def test_equal_returns_share_a_rank():
    summaries = list(map(summarize_pay_table, ["8/5 jacks", "jacks", "jacks"]))
    ranking = build_comparison_report(summaries)[-1]
    assert [row[0] for row in ranking.rows] == ["1", "1", "3"]
    assert ranking.highlighted_rows == [0, 1]


def test_a_bet_that_returns_more_than_bet_five_has_no_cost():
    pay_table = build_pay_table(("pair", [2, 2, 3, 4, 5]))
    bet_block = build_analysis_report(summarize_pay_table(pay_table))[-2]
    advantage = float(perfect_return(pay_table, 5)) * 100
    expected_costs = [f"none: {advantage:.4f} points better"] + ["0.0000 points"] * 4
    assert [row[-1] for row in bet_block.rows] == expected_costs
