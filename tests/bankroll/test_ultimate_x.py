"""Sampled and approximate risk in Ultimate X, against its exact Markov chain."""
from functools import reduce
from itertools import product
from math import log

import numpy as np
import pytest

from videopoker import InputError, analyze, lifetime_risk, load_table, trip_risk
from videopoker.analysis.features.solve import solve_game
from videopoker.bankroll import sampled
from videopoker.bankroll.distributions.factory import create_distribution
from videopoker.bankroll.risk_request import RiskRequest, calculate_risk
from videopoker.reports.risk import build_risk_report

from .feature_games import ULTIMATE_X, build_ultimate_x


class ExactChain:
    """The chain whose state has the multiplier of each hand; state 0 has none."""

    def __init__(self, pay_table, hand_count):
        wager = pay_table.create_wager(5, hand_count)
        solution = solve_game(pay_table, wager)
        solver = solution.solver
        states = list(product(sorted(set(solution.multipliers)), repeat=hand_count))
        results = np.array(list(product(range(len(solver.pays)), repeat=hand_count)))
        probabilities_by_sum = {}
        for state in {sum(state): state for state in states}.values():
            counts = solver.count_outcomes_by_class(solution.get_hold_masks(state))
            outcomes = counts / solver.scale
            weighted_outcomes = reduce(
                lambda rows, _: (rows[:, None] * outcomes).reshape(-1, rows.shape[1]),
                range(hand_count - 1),
                solver.deal_classes.probabilities[None],
            )
            probabilities_by_sum[sum(state)] = (weighted_outcomes @ outcomes.T).ravel()
        self.stake = wager.stake
        #: [state, result], where a result has the pay line of each hand.
        self.probabilities = np.array([probabilities_by_sum[sum(s)] for s in states])
        self.wins = np.array(states) @ np.take(solver.pays, results).T
        #: [result]
        self.next_states = np.array(
            [states.index(tuple(m)) for m in np.take(solution.multipliers, results)]
        )

    def build_matrix(self, weights):
        """Return ``[state, next state]``: the probabilities times ``weights``."""
        return (self.probabilities * weights) @ np.eye(len(self.wins))[self.next_states]

    def play_rounds(self, bankroll, round_count, goal):
        """Return ``[balance]`` at the end, and the mean rounds; ``goal`` ends play."""
        balances = np.zeros((len(self.wins), goal + 1))
        balances[0, bankroll] = 1
        mean_round_count = 0
        solvent = np.arange(self.stake, goal)
        targets = np.minimum(solvent - self.stake + self.wins[..., None], goal)
        targets += self.next_states[:, None] * (goal + 1)
        for _ in range(round_count):
            flows = self.probabilities[..., None] * balances[:, None, solvent]
            mean_round_count += flows.sum()
            balances[:, solvent] = 0
            balances.flat += np.bincount(targets.ravel(), flows.ravel(), balances.size)
        return balances.sum(axis=0), mean_round_count

    def solve_decay_rate(self, cashback):
        """Return the rate at which the tilted matrix has a spectral radius of 1."""
        gains = self.wins - self.stake * (1 - cashback)
        low, high = 0, 0.1
        for _ in range(40):
            rate = (low + high) / 2
            eigenvalues = np.linalg.eigvals(self.build_matrix(np.exp(-rate * gains)))
            low, high = (rate, high) if np.abs(eigenvalues).max() < 1 else (low, rate)
        return low


@pytest.fixture(scope="module")
def chain():
    return ExactChain(ULTIMATE_X, 2)


def assert_within_margins(result, **expected_values):
    for name, expected in expected_values.items():
        margin = 2 * result.errors[name]
        assert getattr(result, name) == pytest.approx(expected, abs=margin), name


def test_a_trip_matches_the_chain(chain):
    balances, _ = chain.play_rounds(60, 6, goal=5000)
    goal_balances, _ = chain.play_rounds(60, 6, goal=120)
    assert_within_margins(
        trip_risk(60, 6, ULTIMATE_X),
        ruin=balances[: chain.stake].sum(),
        ahead=balances[61:].sum(),
        goal_first=goal_balances[-1],
        expected_loss=60 - balances @ np.arange(len(balances)),
    )


def test_a_goal_matches_the_chain(chain):
    balances, mean_round_count = chain.play_rounds(60, 300, goal=150)
    result = lifetime_risk(60, ULTIMATE_X, goal=150)
    assert_within_margins(
        result, goal_first=balances[-1], expected_rounds=mean_round_count
    )
    assert result.goal_first_by_bankroll[60] == result.goal_first


def test_a_goal_that_one_round_decides_has_the_loss_of_a_first_round(chain):
    # One round costs 24 credits, and wins are multiples of 5: no balance is 24.
    result = lifetime_risk(24, ULTIMATE_X, goal=25)
    expected_loss = 24 - chain.probabilities[0] @ chain.wins[0]
    assert result.expected_rounds == 1
    assert_within_margins(result, expected_loss=expected_loss)


def test_the_tail_of_a_round_matches_the_chain(chain):
    shares = np.linalg.matrix_power(chain.build_matrix(1), 100)[0]
    expected = shares @ (chain.probabilities * (chain.wins >= 100)).sum(axis=1)
    distribution = create_distribution(ULTIMATE_X, ULTIMATE_X.create_wager(5))
    probability, margin = distribution.compute_tail_probability(100)
    assert probability == pytest.approx(expected, abs=2 * margin)


@pytest.mark.parametrize("net_edge", [0.002, 0.02])
def test_the_lifetime_margin_covers_the_rate_of_the_chain(chain, net_edge):
    cashback = analyze(ULTIMATE_X).house_edge + net_edge
    risk = lifetime_risk(None, ULTIMATE_X, cashback=cashback)
    expected = -log(0.05) / chain.solve_decay_rate(cashback)
    assert risk.needed == pytest.approx(expected, abs=risk.errors["needed"])
    assert risk.needed == pytest.approx(expected, rel=5 * net_edge)
    assert risk.is_approximate


def test_a_large_edge_matches_the_chain(monkeypatch):
    pay_table = build_ultimate_x(fee=2)
    balances, _ = ExactChain(pay_table, 2).play_rounds(30, 150, goal=400)
    risk = lifetime_risk(30, pay_table)
    assert_within_margins(risk, ruin=balances[:14].sum())
    assert risk.errors["ruin"] < 0.005
    assert lifetime_risk(30, pay_table, cashback=0.2).ruin < risk.ruin / 2
    # The remaining claims hold for a sample of any size.
    monkeypatch.setattr(sampled, "_MAX_SAMPLE_COUNT", 2000)
    risk = lifetime_risk(30, pay_table)
    assert lifetime_risk(risk.needed, pay_table).ruin <= 0.05
    assert lifetime_risk(risk.needed - 1, pay_table).ruin > 0.05


def test_a_negative_game_has_certain_ruin():
    risk = lifetime_risk(1000, "8/6 jacks ux")
    assert (risk.plays, risk.ruin, risk.needed, risk.errors) == (3, 1, None, {})


def test_play_that_is_too_long_to_sample_is_refused():
    with pytest.raises(InputError, match="at most 166,666 rounds, not 166,667"):
        trip_risk(1000, 166_667, "8/6 jacks ux")
    with pytest.raises(InputError, match="give a nearer goal"):
        lifetime_risk(500_000, "8/6 jacks ux", goal=10**6)


def test_the_report_says_what_is_sampled_and_what_is_approximate():
    request = RiskRequest(
        load_table("8/6 jacks ux"), bankroll=60, goal=90, cashback=0.02
    )
    text = build_risk_report(request, calculate_risk(request))[-1].text
    for phrase in ("sampled players", "are approximate", "start with no multipliers"):
        assert phrase in text
