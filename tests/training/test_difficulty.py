"""The mix of deals in long drills, measured from the questions alone."""
from collections import Counter

import pytest

from videopoker import InputError, load_table
from videopoker.strategy.source import StrategyLevel
from videopoker.training.coach import grade_hold
from videopoker.training.drill import Drill
from videopoker.training.drill_plan import DrillPlan
from videopoker.training.penalty_cards import find_penalty_cards

from ..play.generated_strategies import load_strategy


@pytest.fixture(scope="module", params=["jacks", "fpdw", "ddb"])
def simple_strategy(request):
    return load_strategy(StrategyLevel.SIMPLE, load_table(request.param), 5)


def play_drill(strategy, difficulty, hand_count=200):
    """Return the verdicts on ``strategy``, for a player who misses every low pair."""
    plan = DrillPlan(strategy.table, hand_count=hand_count, seed=1)
    drill = Drill(plan._replace(difficulty=difficulty), {})
    verdicts = []
    for _ in range(hand_count):
        verdict = grade_hold(drill.question, strategy.hold(drill.question.cards))
        verdicts.append(verdict)
        is_missed = verdict.expected_hold_name in ("low pair", "pair")
        drill.grade_answer(() if is_missed else drill.expected_positions)
        drill.deal_question()
    return verdicts


def compute_largest_share(verdicts):
    counts = Counter(verdict.expected_hold_name for verdict in verdicts)
    return max(counts.values()) / len(verdicts)


def has_penalty_card(analysis):
    runner_up = next(hold for hold in analysis.holds if hold not in analysis.ties)
    return bool(find_penalty_cards(grade_hold(analysis, runner_up.positions)))


@pytest.mark.parametrize("hand_count", [7, 200])
def test_an_expert_drill_defeats_the_simple_card(simple_strategy, hand_count):
    verdicts = play_drill(simple_strategy, "expert", hand_count)
    assert sum(verdict.is_mistake for verdict in verdicts) >= hand_count / 2
    penalty_count = sum(has_penalty_card(verdict.analysis) for verdict in verdicts)
    assert penalty_count >= hand_count / 10
    assert hand_count < 20 or compute_largest_share(verdicts) <= 1 / 4


def test_the_simple_card_answers_an_easy_drill(simple_strategy):
    verdicts = play_drill(simple_strategy, "easy")
    assert not any(verdict.cost for verdict in verdicts)
    assert compute_largest_share(verdicts) <= 1 / 4


def test_no_answer_dominates_a_normal_drill(simple_strategy):
    assert compute_largest_share(play_drill(simple_strategy, "normal")) <= 1 / 4


@pytest.mark.parametrize(
    "options, message",
    [
        ({"difficulty": "hard"}, "'easy', 'normal' or 'expert'"),
        ({"strategy_source": StrategyLevel.SIMPLE}, "graded against perfect"),
        ({"habit": ("four to a flush", "low pair")}, "must be normal"),
    ],
)
def test_a_conflicting_plan_is_refused(jacks, options, message):
    with pytest.raises(InputError, match=message):
        Drill(DrillPlan(jacks, **{"difficulty": "expert"} | options), {})
