"""The risk of ruin, on a trip and in unlimited play."""
import json
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pytest

from videopoker import InputError, analyze, lifetime_risk, load_table, trip_risk
from videopoker.bankroll import sampled
from videopoker.bankroll.distributions.factory import create_distribution
from videopoker.bankroll.sampled import SampledTrips

from ..reference import TWO_JOKER_PAY_TABLES, build_pay_table

DOUBLE_JOKER = TWO_JOKER_PAY_TABLES["double joker"]
IRREGULAR_PAY_TABLE = build_pay_table(
    ("royal flush", [9, 18, 27, 36, 203]),
    ("flush", 4),
    ("two pair", 2),
    ("pair", [0, 1, 2, 3, 3]),
)
RISK = 0.1


class TripCase(NamedTuple):
    bankroll: int
    rounds: int
    table: object
    bet: int


@pytest.fixture(
    scope="module",
    params=[
        TripCase(103, 90, "jacks", 5),
        TripCase(7, 131, "fpdw", 1),
        TripCase(42, 60, DOUBLE_JOKER, 5),
        TripCase(61, 125, IRREGULAR_PAY_TABLE, 5),
        TripCase(3, 1, IRREGULAR_PAY_TABLE, 3),
    ],
)
def case(request):
    return request.param


@pytest.fixture(scope="module")
def trip(case):
    return trip_risk(*case, goal=case.bankroll + 18, risk=RISK)


@lru_cache(maxsize=None)
def enumerate_final_balances(case, goal=None, excludes_royal=False):
    """Return each final balance's probability; play stops at ruin or at ``goal``."""
    pay_line_odds = analyze(case.table, case.bet).lines
    outcomes = [(int(odds.pay * case.bet), odds.probability) for odds in pay_line_odds]
    outcomes.append((0, 1 - sum(odds.probability for odds in pay_line_odds)))
    if excludes_royal:
        del outcomes[0]
    probabilities = {case.bankroll: 1.0}
    for _ in range(case.rounds):
        next_probabilities = defaultdict(float)
        for balance, probability in probabilities.items():
            if balance < case.bet or goal is not None and balance >= goal:
                next_probabilities[balance] += probability
            elif probability > 1e-18:
                for pay, pay_probability in outcomes:
                    next_balance = balance - case.bet + pay
                    next_probabilities[next_balance] += probability * pay_probability
        probabilities = next_probabilities
    return probabilities


def compute_expectation(case, function, **options):
    """Return the expectation of ``function(final_balance)``, by enumeration."""
    probabilities = enumerate_final_balances(case, **options)
    return sum(
        probability * function(balance)
        for balance, probability in probabilities.items()
    )


def compute_ruin(case):
    return compute_expectation(case, lambda balance: balance < case.bet)


def test_ruin_matches_enumeration(case, trip):
    assert trip.ruin == pytest.approx(compute_ruin(case), abs=1e-9)


def test_finishing_ahead_matches_enumeration(case, trip):
    expected = compute_expectation(case, lambda balance: balance > case.bankroll)
    assert trip.ahead == pytest.approx(expected, abs=1e-9)


def test_reaching_the_goal_matches_enumeration(case, trip):
    goal = trip.goal
    expected = compute_expectation(case, lambda balance: balance >= goal, goal=goal)
    assert trip.goal_first == pytest.approx(expected, abs=1e-9)


def test_the_royal_probability_matches_enumeration(case, trip):
    expected = 1 - sum(enumerate_final_balances(case, excludes_royal=True).values())
    assert trip.royal == pytest.approx(expected, abs=1e-9)


def test_the_expected_loss_matches_enumeration(case, trip):
    expected = compute_expectation(case, lambda balance: case.bankroll - balance)
    assert trip.expected_loss == pytest.approx(expected, abs=1e-6)


def test_the_median_matches_enumeration(case, trip):
    median = trip.percentiles[50]
    assert compute_expectation(case, lambda balance: balance < median) < 0.5
    assert compute_expectation(case, lambda balance: balance <= median) >= 0.5


def test_the_required_bankroll_is_the_least_sufficient_one(case, trip):
    assert compute_ruin(case._replace(bankroll=trip.needed)) <= RISK
    assert compute_ruin(case._replace(bankroll=trip.needed - 1)) > RISK


def enumerate_net_balances(case, cashback):
    """Return each ``(final balance plus cash back, probability)``."""
    outcomes = []
    for round_count in range(1, case.rounds + 1):
        rebate = round_count * case.bet * cashback
        previous = enumerate_final_balances(case._replace(rounds=round_count - 1))
        current = enumerate_final_balances(case._replace(rounds=round_count))
        for balance, probability in current.items():
            if balance < case.bet:
                probability -= previous.get(balance, 0)
                outcomes.append((balance + rebate, probability))
            elif round_count == case.rounds:
                outcomes.append((balance + rebate, probability))
    return np.array(sorted(outcomes)).T


@pytest.mark.parametrize("table", ["jacks", IRREGULAR_PAY_TABLE])
def test_net_results_match_enumeration(table):
    # At 25%, a trip that ends in ruin after 14 rounds or more is ahead.
    case = TripCase(17, 25, table, 5)
    balances, probabilities = enumerate_net_balances(case, 0.25)
    trip = trip_risk(*case, cashback=0.25)
    assert trip.net_ahead == pytest.approx(probabilities[balances > 17].sum())
    assert trip.net_expected_loss == pytest.approx(17 - balances @ probabilities)
    for percentile, balance in trip.net_percentiles.items():
        assert balance == balances[probabilities.cumsum() >= percentile / 100][0]


def test_sampled_net_results_add_the_cashback_of_a_full_trip():
    trip = trip_risk(10_000, 20, plays=3, cashback=0.01)
    expected = {level: balance + 3 for level, balance in trip.percentiles.items()}
    assert trip.net_percentiles == pytest.approx(expected)
    assert trip.errors["net_p50"] == pytest.approx(trip.errors["p50"])


def test_the_risk_command_shows_net_results_beside_the_others(run):
    arguments = "risk --bankroll $5000 --coin 1 --rounds 600 --cashback 1"
    output = " ".join(run(*arguments.split()).split())
    assert "Without cash back With cash back" in output
    assert "Average result lose $13.68 win $16.32" in output


def test_the_risk_command_applies_a_meter_in_money(run):
    arguments = "risk --bankroll 800 --meter royal=$2,000 --coin 25c --json"
    expected = analyze(load_table("jacks").with_pay(0, 8000)).expected_return
    assert json.loads(run(*arguments.split()))["return"] == expected


def test_trip_ruin_matches_the_published_figure():
    # casinocenter.com/risk-of-ruin-2 has 8%.
    assert trip_risk(160 * 5, 1600).ruin == pytest.approx(0.0815337, abs=1e-7)


def test_lifetime_ruin_matches_the_published_figures():
    # frixo.com, "Video poker: bankroll size vs risk of ruin", has 7,256 and 1,092 bets.
    assert lifetime_risk(None, risk=0.01, cashback=0.01).needed == 7256 * 5
    assert lifetime_risk(1092 * 5, cashback=0.01).ruin == pytest.approx(0.5, abs=1e-4)


def test_ruin_on_a_long_trip_converges_to_lifetime_ruin():
    expected = lifetime_risk(75, "classroom").ruin
    assert trip_risk(75, 20_000, "classroom").ruin == pytest.approx(expected, abs=1e-9)


def test_lifetime_ruin_is_certain_with_a_house_edge():
    risk = lifetime_risk(10**6)
    assert (risk.ruin, risk.needed) == (1, None)


@pytest.mark.parametrize("round_count, expected_ruin", [(9, 0), (10, 1)])
def test_a_game_without_wins_ends_when_the_bankroll_does(round_count, expected_ruin):
    trip = trip_risk(50, round_count, build_pay_table(("pair", 0)))
    assert trip.ruin == pytest.approx(expected_ruin)


def test_a_game_without_losses_has_no_ruin():
    pay_table = build_pay_table(("pair", 2), wild=["2-A"])
    assert trip_risk(5, 100, pay_table).ruin == lifetime_risk(5, pay_table).ruin == 0


@pytest.mark.parametrize(
    "name, expected",
    [
        ("stake", 12),
        ("house_edge", 1 - 0.983734569484),
        ("return_with_cashback", 0.993734569484),
        ("survival_probability", 0),
    ],
)
def test_a_result_derives_its_figures(name, expected):
    risk = lifetime_risk(100, "9/6 jacks", bet=4, plays=3, cashback=0.01)
    assert getattr(risk, name) == pytest.approx(expected)


@pytest.mark.parametrize(
    "table, hand_count", [("jacks", 3), ("jacks", 100), (DOUBLE_JOKER, 5)]
)
def test_the_moments_of_a_round_match_the_analysis(table, hand_count):
    pay_table = load_table(table)
    distribution = create_distribution(pay_table, pay_table.create_wager(5, hand_count))
    wins, probabilities = distribution.compute_wins()
    mean = probabilities @ wins
    deviation = (probabilities @ (wins - mean) ** 2 / hand_count) ** 0.5
    expected = analyze(table, plays=hand_count).sd_per_hand
    assert probabilities.sum() == pytest.approx(1, abs=1e-7)
    assert mean / hand_count == pytest.approx(analyze(table).expected_return, abs=1e-7)
    assert deviation == pytest.approx(expected, abs=1e-3)
    assert distribution.analysis.sd_per_hand == pytest.approx(expected)


def test_sampled_trips_match_exact_trips(jacks):
    expected = trip_risk(300, 500, goal=400)
    trips = SampledTrips(create_distribution(jacks, jacks.create_wager(5)), 500, seed=1)
    statistics = trips.compute_statistics(initial_balance=60, goal=80)
    assert statistics.ruin_probability == pytest.approx(expected.ruin, abs=0.008)
    assert statistics.goal_probability == pytest.approx(expected.goal_first, abs=0.008)
    assert statistics.royal_probability == pytest.approx(expected.royal, abs=0.008)
    assert trips.find_required_balance(0.05) == pytest.approx(
        expected.needed / 5, abs=1
    )


@pytest.mark.parametrize(
    "arguments, expected_cause",
    [
        (dict(rounds=250_001), "250,000 rounds"),
        (dict(bankroll=49, plays=10), "cover one round"),
        (dict(goal=100), "above the bankroll"),
        (dict(risk=1), "under 100%, not 100%"),
        (dict(cashback=-0.01), "under 100%, not -1%"),
        (dict(rounds=20_000, plays=3, risk=0.001), "least risk that sampling"),
    ],
)
def test_an_argument_beyond_its_limit_is_rejected(arguments, expected_cause):
    with pytest.raises(InputError, match=expected_cause):
        trip_risk(**dict(bankroll=100, rounds=1000) | arguments)


def test_the_risk_command_reports_and_plots_a_trip(run, tmp_path):
    arguments = "risk --bankroll 800 --coin 0.25 --hours 4 --pace 400 --plot a.svg"
    output = run(*arguments.split())
    assert output.startswith(
        "With 800 credits ($200) you last four hours 92 times in 100."
    )
    assert "the whole trip stakes $2,000." in " ".join(output.split())
    assert "meter" not in output
    assert "<svg" in (tmp_path / "a.svg").read_text()


def test_the_risk_command_reports_certain_ruin(run):
    output = " ".join(run("risk", "--bankroll", 800, "--plot", "b.png").split())
    assert "ruin is certain" in output
    assert "For a trip, give its hours or rounds." in output


def test_the_risk_command_says_that_a_meter_is_not_reset(run):
    output = run("risk", "--meter", "royal=5231")
    assert "a real one resets" in " ".join(output.split())


def test_a_sampled_required_bankroll_does_not_depend_on_the_bankroll(monkeypatch):
    monkeypatch.setattr(sampled, "_MAX_SAMPLE_COUNT", 2000)
    trip = trip_risk(None, 50, plays=3)
    assert trip_risk(20, 50, plays=3).needed == trip.needed == trip.bankroll
    assert trip.ruin <= 0.05 < trip_risk(trip.needed - 1, 50, plays=3).ruin


def test_the_risk_command_gives_margins_for_several_hands(run):
    result = json.loads(
        run(*"risk --bankroll 900 --rounds 99 --plays 10 --json".split())
    )
    assert round(result["sd_per_hand"], 2) == 6.10
    assert 0 < result["errors"]["ruin"] < 0.01


def test_a_margin_that_rounds_to_zero_is_not_shown(run, monkeypatch):
    monkeypatch.setattr(sampled, "_MAX_SAMPLE_COUNT", 2000)
    output = run(*"risk --plays 3 --rounds 10 --bankroll 130".split())
    assert "+/-" in output
    assert "+/- 0 credits" not in output


def test_the_risk_command_plays_a_strategy_card(run, tmp_path):
    (tmp_path / "card.txt").write_text("Pair")
    arguments = "risk --bankroll 800 --rounds 1600 --card card.txt --json"
    assert json.loads(run(*arguments.split()))["ruin"] > 0.9
