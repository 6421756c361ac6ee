"""The ``drill`` command, and the plan that its options select."""
from contextlib import closing

import pytest
from click.testing import CliRunner

from videopoker import load_table
from videopoker.cli import run_root_command
from videopoker.play import drilling
from videopoker.strategy.source import StrategyLevel

from ..storage.helpers import MISTAKE_ROUND, open_session, save_stacked_rounds


def run_drill(*options, input_text=""):
    return (
        CliRunner()
        .invoke(
            run_root_command, ["drill", *options], input_text, catch_exceptions=False
        )
        .output
    )


@pytest.fixture
def get_plan(monkeypatch):
    """Return a function that runs the command with options, and returns its plan."""
    plans = []
    drill_class = drilling.Drill

    def create_drill(plan, progress):
        plans.append(plan)
        return drill_class(
            plan._replace(strategy_source=StrategyLevel.PERFECT), progress
        )

    def get_plan(*options):
        run_drill("--keep", *options)
        return plans.pop()

    monkeypatch.setattr(drilling, "Drill", create_drill)
    return get_plan


@pytest.fixture
def saved_habit():
    save_stacked_rounds(MISTAKE_ROUND, pay_table=load_table("bonus"), bet=2)


@pytest.fixture
def saved_strategy_level():
    with closing(open_session()) as session:
        session.change_setting("strategy_source", StrategyLevel.SIMPLE)


def test_the_default_is_jacks_at_a_bet_of_five(get_plan, jacks):
    plan = get_plan()
    assert (plan.pay_table, plan.bet) == (jacks, 5)


def test_a_habit_keeps_its_pay_table_and_bet(get_plan, saved_habit):
    plan = get_plan("--habit", "1")
    assert (plan.pay_table, plan.bet) == (load_table("bonus"), 2)


def test_the_bet_option_overrides_the_bet_of_a_habit(get_plan, saved_habit):
    plan = get_plan("--habit", "1", "--bet", "5")
    assert (plan.pay_table, plan.bet) == (load_table("bonus"), 5)


def test_the_table_option_overrides_that_of_a_habit(get_plan, saved_habit, jacks):
    assert get_plan("--habit", "1", "--table", "jacks").pay_table == jacks


def test_the_saved_strategy_level_applies(get_plan, saved_strategy_level):
    assert get_plan().strategy_source is StrategyLevel.SIMPLE


def test_the_card_option_overrides_the_saved_level(get_plan, saved_strategy_level):
    assert get_plan("--card", "perfect").strategy_source is StrategyLevel.PERFECT


def test_a_habit_is_drilled(saved_habit):
    assert "four to a royal" in run_drill("--habit", "1", input_text="0\n")


@pytest.mark.parametrize(
    "text",
    ["High pair instead of four to a royal", " high  PAIR", "\u201croyal\u201d", "01"],
)
def test_a_habit_is_chosen_by_name(get_plan, saved_habit, text):
    assert get_plan("--habit", text).habit == ("four to a royal", "high pair")


@pytest.mark.parametrize(
    "text, problem",
    [("royal", "several habits"), ("flush", "no habit"), ("", "no habit")],
)
def test_a_name_must_match_one_habit(run, saved_habit, text, problem):
    save_stacked_rounds((MISTAKE_ROUND[0], []))
    output = run("drill", "--habit", text, status=2)
    assert problem in output and "high pair instead of" in output


def test_an_expert_drill_ignores_the_saved_level(get_plan, saved_strategy_level):
    plan = get_plan("--difficulty", "Expert")
    assert (plan.difficulty, plan.strategy_source) == ("expert", StrategyLevel.PERFECT)


def test_a_habit_number_beyond_the_history_is_refused(run, saved_habit):
    assert "your history lists 1 habit" in run("drill", "--habit", 2, status=2)


def test_a_drill_ends_with_a_score_and_three_lessons(run):
    output = run("drill", "--hands", 4, "--seed", 1, input="0\n\n" * 9)
    assert output.count("Dealt:") == 4 and "Credits" not in output
    assert "Score: 0 of 4" in output and output.count(" Hold ") >= 3
