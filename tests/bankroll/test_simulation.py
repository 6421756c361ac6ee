"""Simulated play, compared with the exact analysis."""
import json
import os
import signal
import sys
from functools import partial

import numpy as np
import pexpect
import pytest

from videopoker import load_table, simulate
from videopoker.bankroll.distributions.factory import create_distribution
from videopoker.bankroll.simulation import simulate_in_steps

from ..reference import TWO_JOKER_PAY_TABLES, UNUSUAL_PAY_TABLES

UNUSUAL_CASES = UNUSUAL_PAY_TABLES | TWO_JOKER_PAY_TABLES


@pytest.mark.parametrize("name", ["jacks", "ddb", "djw", "joker kings", *UNUSUAL_CASES])
def test_simulated_play_matches_the_analysis(name):
    simulation = simulate(
        8_000_000, UNUSUAL_CASES.get(name) or load_table(name), seed=1
    )
    for count in simulation.lines:
        assert abs(count.observed - count.expected) <= 4 * count.expected**0.5, count
    error = simulation.observed_return - simulation.expected_return
    assert abs(error) <= 2 * simulation.margin


def test_intervals_keep_their_coverage_when_hands_share_a_deal(jacks):
    distribution = create_distribution(jacks, jacks.create_wager(5, 50))
    simulations = [
        [*simulate_in_steps(2000, distribution, seed)][-1] for seed in range(12)
    ]
    common_counts = [count for result in simulations for count in result.lines[3:]]
    coverage = np.mean([count.is_within_interval for count in common_counts])
    assert 0.85 < coverage < 1


def test_the_result_does_not_depend_on_the_core_count(monkeypatch):
    expected_counts = simulate(200_000, seed=7).lines
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    assert simulate(200_000, seed=7).lines == expected_counts


def test_a_seed_and_its_negative_give_different_results():
    assert simulate(200_000, seed=7).lines != simulate(200_000, seed=-7).lines


def test_the_simulate_command_plays_a_strategy_card(run, tmp_path):
    (tmp_path / "card.txt").write_text("Five new cards")
    options = "--rounds 1e6 --card card.txt --seed 1 --json"
    result = json.loads(run("simulate", *options.split()))
    # Five new cards are distributed as a deal: 337,920 of 2,598,960 are a high pair.
    expected_count = 1e6 * 337_920 / 2_598_960
    assert result["rounds"] == 10**6
    assert result["lines"][-1]["count"] == pytest.approx(expected_count, rel=0.01)


def test_the_simulate_command_writes_a_plot(run, tmp_path):
    output = run("simulate", "--rounds", 1000, "--plot", "a.png")
    assert "too short for the rarest hands" in " ".join(output.split())
    assert (tmp_path / "a.png").read_bytes()[1:4] == b"PNG"


def test_an_interrupt_prints_the_partial_result():
    arguments = "-m videopoker simulate --rounds 1e11 --json".split()
    # A shell's background job, and so its children, would ignore the signal.
    restore_handler = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with pexpect.spawn(
        sys.executable, arguments, timeout=60, preexec_fn=restore_handler
    ) as process:
        process.expect("%")
        process.kill(signal.SIGINT)
        process.expect(r'"rounds": (\d+)')
        assert 0 < int(process.match[1]) < 10**11
