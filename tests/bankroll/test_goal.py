"""A goal with no time limit."""
import json

import numpy as np
import pytest

from videopoker import InputError, analyze, lifetime_risk, load_table, trip_risk
from videopoker.bankroll.distributions.factory import create_distribution
from videopoker.bankroll.first_passage import solve_first_passage

from ..reference import build_pay_table


def solve_dense(probabilities_by_step, position_count):
    """Return ``[position]``: the probability of an upward exit, and the mean time."""
    matrix = np.eye(position_count)
    constants = np.zeros((position_count, 2))
    constants[:, 1] = 1
    positions = np.arange(position_count)
    for step, probability in probabilities_by_step:
        targets = positions + step
        is_interior = (targets >= 0) & (targets < position_count)
        matrix[positions[is_interior], targets[is_interior]] -= probability
        constants[targets >= position_count, 0] += probability
    return np.linalg.solve(matrix, constants).T


def solve_in_credits(table, bankroll, goal, scale=1, rebate=0):
    """Return the dense solution for a bet of 5, with ``scale`` positions a credit."""
    outcomes = [(int(odds.pay * 5), odds.probability) for odds in analyze(table).lines]
    outcomes.append((0, 1 - sum(probability for _, probability in outcomes)))
    steps = [((pay - 5) * scale + rebate, probability) for pay, probability in outcomes]
    return solve_dense(steps, (goal - 5) * scale)[:, (bankroll - 5) * scale]


@pytest.mark.parametrize("seed", range(20))
def test_first_passage_matches_a_dense_solve(seed):
    rng = np.random.default_rng(seed)
    max_loss, max_gain, position_count = rng.integers(1, [12, 30, 90]).tolist()
    probabilities = rng.dirichlet(np.full(max_loss + max_gain + 1, 0.3))
    expected = solve_dense(enumerate(probabilities, -max_loss), position_count)
    actual = solve_first_passage(probabilities, max_loss, position_count)
    np.testing.assert_allclose(actual, expected, rtol=1e-9, atol=1e-11)


@pytest.mark.parametrize("step, position_count", [(1, 99), (1, 20_000), (3, 3000)])
def test_a_fair_walk_matches_the_gamblers_ruin_formulas(step, position_count):
    probabilities = np.zeros(2 * step + 1)
    probabilities[[0, -1]] = 0.5
    actual = solve_first_passage(probabilities, step, position_count)
    balances = np.arange(position_count) // step + 1
    goal = position_count // step + 1
    np.testing.assert_allclose(actual[0], balances / goal, rtol=1e-6)
    np.testing.assert_allclose(actual[1], balances * (goal - balances), rtol=1e-6)


@pytest.mark.parametrize(
    "table, bankroll, goal",
    [
        ("8/5 jacks", 1000, 2000),
        ("8/5 jacks", 203, 401),
        ("8/5 jacks", 5, 6),
        ("fpdw", 300, 1200),
        (load_table("8/5 jacks").with_pay(0, 1203), 502, 1500),
    ],
)
def test_a_goal_matches_a_dense_solve(table, bankroll, goal):
    result = lifetime_risk(bankroll, table, goal=goal)
    expected = solve_in_credits(table, bankroll, goal)
    assert [result.goal_first, result.expected_rounds] == pytest.approx(expected, 1e-9)


def test_a_goal_beyond_the_royal_matches_a_long_trip():
    result = lifetime_risk(500, "8/5 jacks", goal=5000)
    trip = trip_risk(500, 100_000, "8/5 jacks", goal=5000)
    assert result.goal_first == pytest.approx(trip.goal_first, abs=1e-8)


def test_a_distant_goal_in_a_winning_game_is_reached_unless_ruin_comes():
    result = lifetime_risk(10_000, "fpdw", goal=500_000)
    assert result.goal_first == pytest.approx(1 - result.ruin, abs=1e-9)


def test_an_unreachable_goal_loses_the_whole_bankroll():
    result = lifetime_risk(100_000, "8/5 jacks", goal=500_000)
    assert result.expected_loss == pytest.approx(100_000, rel=1e-9)


@pytest.mark.parametrize("hand_count", [3, 50])
def test_several_hands_match_a_dense_solve(jacks, hand_count):
    distribution = create_distribution(jacks, jacks.create_wager(5, hand_count))
    wins, probabilities = distribution.compute_wins()
    probabilities = np.bincount(np.minimum(wins, 400 + hand_count), probabilities)
    expected = solve_dense(enumerate(probabilities, -hand_count), 400 - hand_count)
    result = lifetime_risk(1000, jacks, plays=hand_count, goal=2000)
    assert [result.goal_first, result.expected_rounds] == pytest.approx(
        expected[:, 200 - hand_count], 1e-8
    )


@pytest.mark.parametrize("bankroll, goal", [(50, 100), (7, 60), (90, 95), (99, 100)])
def test_cashback_is_within_its_margin_of_a_dense_solve(bankroll, goal):
    # 2% of 5 credits is exactly one position, at 10 positions a credit.
    probability, round_count = solve_in_credits("8/5 jacks", bankroll, goal, 10, 1)
    result = lifetime_risk(bankroll, "8/5 jacks", goal=goal, cashback=0.02)
    assert abs(result.goal_first - probability) <= result.errors["goal_first"] < 0.1
    assert abs(result.expected_rounds - round_count) <= result.errors["expected_rounds"]
    assert result.without_cashback == lifetime_risk(bankroll, "8/5 jacks", goal=goal)


@pytest.mark.parametrize(
    "pay_table, expected_probability",
    [
        (build_pay_table(("pair", 0)), 0),
        (build_pay_table(("pair", 2), wild=["2-A"]), 1),
    ],
)
def test_a_game_with_one_outcome_takes_a_fixed_time(pay_table, expected_probability):
    result = lifetime_risk(50, pay_table, goal=100)
    assert result.goal_first == pytest.approx(expected_probability)
    assert result.expected_rounds == pytest.approx(10)


@pytest.mark.parametrize(
    "arguments, expected_cause",
    [
        (dict(goal=100), "above the bankroll"),
        (dict(goal=2_000_001), "at most 2,000,000 credits"),
        (dict(goal=200.5), "the goal"),
        (dict(bankroll=None), "needs a bankroll"),
        (dict(table=build_pay_table(("pair", 1), wild=["2-A"])), "never changes"),
    ],
)
def test_an_invalid_goal_is_rejected(arguments, expected_cause):
    with pytest.raises(InputError, match=expected_cause):
        lifetime_risk(**dict(bankroll=100, goal=200) | arguments)


def test_the_risk_command_reports_and_plots_a_goal(run, tmp_path):
    arguments = "--coin 25c --bankroll 1000 --goal $500 --pace 400 --plot a.svg"
    output = " ".join(run("risk", "--table", "8/5 jacks", *arguments.split()).split())
    assert output.startswith(
        "With 1,000 credits ($250) you reach 2,000 credits ($500) 10 times in 100, "
        "and otherwise go broke. Play lasts 9.8 hours on average."
    )
    assert "<svg" in (tmp_path / "a.svg").read_text()


def test_the_json_of_a_goal_keeps_the_meaning_of_ruin(run):
    arguments = "risk --bankroll 5460 --goal 8000 --cashback 1 --json"
    result = json.loads(run(*arguments.split()))
    assert result["ruin"] == pytest.approx(0.5, abs=1e-4)
    assert result["without_cashback"]["ruin"] == 1
    assert result["goal_first"] > result["without_cashback"]["goal_first"]
    assert result["net_expected_loss"] < 0 < result["expected_loss"]
