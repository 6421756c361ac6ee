"""The analysis of a whole pay table."""
import json
from dataclasses import replace

import pytest

from videopoker import analyze, break_even_royal, load_table, perfect_return
from videopoker.tables.files import decode_pay_table

from ..reference import (
    REFERENCE_PAY_TABLES,
    TWO_JOKER_PAY_TABLES,
    UNUSUAL_PAY_TABLES,
    build_pay_table,
)

UNUSUAL_CASES = UNUSUAL_PAY_TABLES | TWO_JOKER_PAY_TABLES
COMBINATION_CASES = [
    case for case in REFERENCE_PAY_TABLES if "published_combinations" in case
]
PUBLISHED_PERCENTAGES = {
    "9/5 jacks": 98.45, "6/5 jacks": 95.00, "tens": 99.14, "7/5 bonus": 98.01,
    "8/6 bonus deluxe": 98.49, "9/7/5 db": 99.11, "9/5 ddb": 97.87,
    "9/6 tdb": 98.15, "9/5 sdb": 99.69, "super aces": 99.94, "9/5 wha": 99.57,
    "7/6 aces and faces": 99.20, "aces and eights": 99.78, "35/8/8/8 aa": 99.60,
    "25/15/11/4/4/3 deuces": 99.96, "20/12/9/5/3/2 deuces": 98.94, "airport": 98.91,
    "500/25/17/10 loose deuces": 101.60, "bonus deuces": 99.45, "dbdw": 99.81,
    "joker kings": 100.65, "joker two pair": 99.92, "deuces and joker": 99.07,
}  # fmt: skip


def get_case_name(case):
    return case["table"]["name"]


@pytest.mark.parametrize("case", REFERENCE_PAY_TABLES, ids=get_case_name)
def test_the_return_matches_brute_force(case):
    analysis = analyze(decode_pay_table(case["table"]))
    expected_return = case["brute_force_return"]
    assert analysis.expected_return == pytest.approx(expected_return, abs=1e-11)


@pytest.mark.parametrize("case", REFERENCE_PAY_TABLES, ids=get_case_name)
def test_the_return_matches_the_published_digits(case):
    published_return = case["published_return"]
    tolerance = 1.5 * 10.0 ** -len(published_return.partition(".")[2])
    exact_return = perfect_return(decode_pay_table(case["table"]))
    assert float(exact_return) == pytest.approx(float(published_return), abs=tolerance)


@pytest.mark.parametrize("case", COMBINATION_CASES, ids=get_case_name)
def test_probabilities_and_variance_match_the_published_ones(case):
    analysis = analyze(decode_pay_table(case["table"]))
    counts = case["published_combinations"]
    assert [odds.exact * sum(counts) for odds in analysis.lines] == counts[:-1]
    assert analysis.variance == pytest.approx(case["published_variance"], abs=1e-5)


@pytest.mark.parametrize("name", PUBLISHED_PERCENTAGES)
def test_a_built_in_pay_table_has_its_published_return(name):
    assert round(float(perfect_return(name)) * 100, 2) == PUBLISHED_PERCENTAGES[name]


@pytest.mark.parametrize("name", PUBLISHED_PERCENTAGES)
def test_a_bet_of_four_returns_less_than_the_maximum_bet(name):
    assert perfect_return(name, 4) < perfect_return(name)


@pytest.mark.parametrize(
    "name, bet, expected_return",
    [("classroom", 5, 1.185918646109), ("9/6 jacks", 1, 0.983734569484)],
)
def test_other_returns_match_brute_force(name, bet, expected_return):
    assert float(perfect_return(name, bet)) == pytest.approx(expected_return, abs=1e-11)


@pytest.mark.parametrize("name", [*UNUSUAL_CASES, "ddb", "djw"])
def test_outcome_counts_and_hold_values_give_the_same_return(name):
    pay_table = UNUSUAL_CASES.get(name) or load_table(name)
    assert analyze(pay_table).exact == perfect_return(pay_table)


@pytest.mark.parametrize("name, expected_edge", [("jacks", 0.0046), ("fpdw", -0.0076)])
def test_the_house_edge_is_the_complement_of_the_return(name, expected_edge):
    assert round(analyze(name).house_edge, 4) == expected_edge


def test_jacks_has_the_published_standard_deviation():
    assert round(analyze("9/6 jacks").sd_per_hand, 2) == 4.42


def test_jacks_breaks_even_at_the_published_royal():
    assert break_even_royal("9/6 jacks") == 976 * 5  # jazbo.com/videopoker/vpdesc.html


def test_the_break_even_royal_is_the_least_sufficient_pay():
    pay_table = load_table("8/5 jacks")
    pay = break_even_royal(pay_table)
    assert perfect_return(pay_table.with_pay(0, pay - 1)) < 1
    assert perfect_return(pay_table.with_pay(0, pay)) >= 1


def test_the_break_even_royal_is_zero_if_other_pays_suffice():
    assert break_even_royal("classroom") == 0


def test_the_break_even_royal_is_none_without_a_royal_flush():
    assert break_even_royal(UNUSUAL_PAY_TABLES["missing lines"]) is None


def test_large_pays_do_not_overflow():
    pay_table = load_table("deuces and joker")
    scaled_pay_table = pay_table.replace_lines(
        [
            replace(pay_line, pays=tuple(5000 * pay for pay in pay_line.pays))
            for pay_line in pay_table.lines
        ]
    )
    expected_return = 5000 * perfect_return(pay_table)
    assert analyze(scaled_pay_table).exact == expected_return
    assert perfect_return(scaled_pay_table) == expected_return


@pytest.mark.parametrize("joker_count", [1, 2])
def test_the_maximum_pay_on_every_hand_does_not_overflow(joker_count):
    pay_table = build_pay_table(
        ("pair", 10**7), wild=["2-A", *["joker"] * joker_count]
    )
    assert analyze(pay_table).exact == perfect_return(pay_table) == 10**7


# From a copy of wizardofodds.com/games/video-poker/appendix/3/.
@pytest.mark.parametrize(
    "name, expected_deviations",
    [
        ("9/6 jacks", [4.42, 4.84, 5.23, 6.10, 10.76, 14.64]),
        ("8/5 bonus", [4.57, 5.01, 5.42, 6.32, 11.17, 15.19]),
    ],
)
def test_multi_hand_deviations_match_the_published_ones(name, expected_deviations):
    deviations = [
        round(analyze(name, plays=hand_count).sd_per_hand, 2)
        for hand_count in (1, 3, 5, 10, 50, 100)
    ]
    assert deviations == expected_deviations


def test_the_analyze_command_reads_a_file_and_a_name(run, tmp_path):
    (tmp_path / "custom.toml").write_text(run("tables", "8/5", "jacks"))
    custom, deuces = json.loads(run("analyze", "custom.toml", "fpdw", "--json"))
    assert custom["return"] == pytest.approx(0.97298434, abs=1e-8)
    assert deuces["lines"][0]["pay"] == 800


def test_the_analyze_command_reports_the_break_even_royal(run):
    assert "royal flush pays 4,880 credits" in run("analyze", "9/6", "jacks")


def test_the_analyze_command_sorts_by_descending_return(run):
    output = run("analyze", "8/5 jacks", "fpdw", "--full")
    assert output.index("100.7620%") < output.index("97.2984%")


@pytest.mark.parametrize(
    "arguments, expected_cause",
    [(["bonus", "deuces"], "one table"), (["9/6"], "ambiguous")],
)
def test_the_analyze_command_rejects_ambiguous_names(run, arguments, expected_cause):
    assert expected_cause in run("analyze", *arguments, status=2)
