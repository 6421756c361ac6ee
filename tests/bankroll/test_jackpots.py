"""Walks and rounds with large pays, against direct calculations."""
from collections import Counter
from itertools import product

import numpy as np
import pytest

from videopoker import InputError, analyze, lifetime_risk, load_table, trip_risk
from videopoker.bankroll import sampled, walk_plan
from videopoker.bankroll.distributions.deal_mixture import DealMixture
from videopoker.bankroll.distributions.factory import create_distribution
from videopoker.bankroll.distributions.hand_totals import HandTotals
from videopoker.bankroll.sparse import flatten_segments
from videopoker.bankroll.walk import Barriers, RandomWalk

from ..reference import build_pay_table


def walk_directly(probabilities_by_step, start, round_count, interior):
    """Return the values in ``interior`` and the total below it, round by round."""
    values = np.zeros(interior.stop + max(probabilities_by_step))
    values[start] = 1
    for _ in range(round_count):
        sources = values[interior.start : interior.stop].copy()
        values[interior.start :] = 0
        for step, probability in probabilities_by_step.items():
            values[interior.start + step :][: len(sources)] += probability * sources
    return values[interior.start : interior.stop], values[: interior.start].sum()


@pytest.mark.parametrize("goal", [1500, 4000])
@pytest.mark.parametrize(
    "jackpots", [{1001: 0.01}, {902: 0.005, 1333: 0.002}, {3001: 0.004}, {901: 0.3}]
)
def test_a_walk_with_jackpots_matches_a_direct_recursion(monkeypatch, jackpots, goal):
    # Separate the jackpots wherever that is possible, whatever it costs.
    iterate_plans = walk_plan._iterate_plans
    monkeypatch.setattr(
        walk_plan,
        "_iterate_plans",
        lambda *arguments: [
            plan._replace(cost=-len(plan.total_weights))
            for plan in iterate_plans(*arguments)
        ],
    )
    # The walk falls far enough for ruin and for a return from the goal after a jackpot.
    steps = {-2: 0.9 - sum(jackpots.values()), 0: 0.05, 6: 0.05, **jackpots}
    walk = RandomWalk(np.array([*steps]), np.array([*steps.values()]), 450)
    barriers = Barriers([0, 1, goal, goal + 1], range(2, goal))
    state = walk.compute_final_state([151], barriers)
    expected, expected_ruin = walk_directly(steps, 151, 450, barriers.interior)
    actual = np.zeros(goal)
    if state.interior:
        positions, probabilities = flatten_segments(state.interior)
        actual[positions] = probabilities
    np.testing.assert_allclose(actual[2:], expected, atol=1e-12)
    assert state.absorbed[:2].sum() == pytest.approx(expected_ruin, abs=1e-11)


@pytest.mark.parametrize("meter", [25_001, 1_000_000, 49_999_999])
def test_a_trip_with_a_large_meter_is_exact(jacks, meter):
    pay_table = jacks.with_pay(0, meter)
    trip = trip_risk(10_000, 2000, pay_table)
    # Ruin is all but impossible, so the mean and the royal have closed forms.
    analysis = analyze(pay_table)
    balances, probabilities = trip.final_distribution
    assert trip.samples is None
    assert balances @ probabilities == pytest.approx(10_000 * analysis.expected_return)
    assert trip.royal == pytest.approx(1 - (1 - analysis.lines[0].probability) ** 2000)


def test_a_game_that_loses_quickly_keeps_its_early_wins():
    pay_table = build_pay_table(("royal flush", 100), ("two pair", 2))
    trip = trip_risk(500, 250_000, pay_table)
    expected = lifetime_risk(500, pay_table, goal=1000).goal_first
    assert trip.goal_first == pytest.approx(expected, abs=1e-9)
    assert trip.expected_loss == pytest.approx(500)


def test_a_trip_that_is_too_large_to_compute_exactly_is_sampled(monkeypatch):
    pay_table = load_table("jacks").with_pay(6, 5_000_001).with_pay(5, 3_000_007)
    monkeypatch.setattr(sampled, "_TARGET_TOTAL_ROUNDS", 0)
    assert trip_risk(1000, 2000, pay_table).samples


def test_100_hands_with_several_meters_have_the_exact_mean():
    pay_table = load_table("9/6 jacks hot roll").with_pay(0, 8001).with_pay(1, 2003)
    wager = pay_table.create_wager(5, 100)
    distribution = create_distribution(pay_table, wager, None)
    wins, probabilities = distribution.compute_wins()
    expected_win = analyze(pay_table).expected_return * wager.stake
    assert wins @ probabilities * distribution.unit == pytest.approx(expected_win)


def test_100_hands_with_too_many_different_wins_are_rejected(jacks):
    pay_table = jacks.with_pay(0, 5_000_001).with_pay(1, 3_000_007)
    with pytest.raises(InputError, match="too many different wins"):
        trip_risk(5000, 10, pay_table, plays=100)


@pytest.mark.parametrize("is_included", [[True] * 4, [False, True, True, True]])
@pytest.mark.parametrize(
    "pays, separates_jackpot",
    [
        ([1_000_003, 25, 5, 0], True),
        *product([[40, 7, 10, 0], [5, 5, 0, 0]], [True, False]),
    ],
)
def test_hand_totals_match_an_enumeration(pays, separates_jackpot, is_included):
    mixture = DealMixture(
        np.array([0.1, 0.6, 0.3]),
        np.array([[1, 0, 0, 0], [1e-4, 0.0999, 0.3, 0.6], [0.2, 0, 0.8, 0]]),
    )
    expected = Counter()
    for weight, probabilities in zip(*mixture):
        totals = {0: weight}
        for _ in range(7):
            previous_totals, totals = totals, Counter()
            for total, total_probability in previous_totals.items():
                for pay, probability in zip(pays, probabilities * is_included):
                    totals[total + pay] += total_probability * probability
        expected.update(totals)
    hand_totals = HandTotals(mixture, np.array(pays), 7, separates_jackpot)
    wins, probabilities = hand_totals.compute_wins(np.array(is_included))
    assert probabilities == pytest.approx([expected[win] for win in wins], abs=1e-15)
    assert probabilities.sum() == pytest.approx(sum(expected.values()), abs=1e-14)
    assert len(wins) <= hand_totals.outcome_count
