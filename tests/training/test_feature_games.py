"""Explanations and drills in feature games."""
import random
from collections import Counter

import pytest

from videopoker import InputError, analyze_hand, load_table, parse_cards
from videopoker.analysis.features.solve import solve_game
from videopoker.strategy.evaluation import make_strategy
from videopoker.strategy.names import name_hold
from videopoker.training.advice import format_verdict
from videopoker.training.coach import grade_hold
from videopoker.training.drill import Drill
from videopoker.training.drill_plan import DrillPlan
from videopoker.training.explain import cite_strategy_row, explain_verdict
from videopoker.training.penalty_cards import find_penalty_cards
from videopoker.training.questions import QuestionDealer

from .test_drill import generate_questions

ULTIMATE_X = "9/6 ddb ultimate x"
MULTI_STRIKE = "9/6 jacks multi-strike"
SEQUENTIAL_ROYAL = "9/6 jacks sequential royal"
QUICK_QUADS = "8/5 bonus quick quads"
HOT_ROLL = "8/5 bonus hot roll"


def create_verdict(table_name, state, cards, held_cards):
    analysis = analyze_hand(cards, table_name, feature_state=state)
    return grade_hold(analysis, map(analysis.cards.index, parse_cards(held_cards)))


@pytest.mark.parametrize(
    "table_name, state, cards, held_cards, expected_text",
    [
        (ULTIMATE_X, (1, 1, 1), "7c 8d Th Qc Kc", "Qc Kc", "but a flush earns 10x"),
        (ULTIMATE_X, (1, 1, 1), "7c 8d Th Qc Kc", "7c Qc Kc", "but a flush earns 10x"),
        (ULTIMATE_X, (12, 12, 10), "7c 8d Th Qc Kc", "7c Qc Kc", "pay now matters"),
        (MULTI_STRIKE, (1, 0), "3d 4c 5h 6s Qd", "3d 4c 5h 6s", "to the 4x level"),
        (MULTI_STRIKE, (1, 1), "3d 4c 5h 6s Qd", "Qd", "The free ride already"),
        (MULTI_STRIKE, (3, 0), "3d 4c 5h 6s Qd", "Qd", "This is the last level"),
        (SEQUENTIAL_ROYAL, (), "Ts Qd Qs 8h As", "Qd Qs", "are already in place"),
        (SEQUENTIAL_ROYAL, (), "4s Jh 6d Ad 2d", "Jh", "jack is already in place"),
    ],
)
def test_a_verdict_names_the_future_or_the_position_as_its_reason(
    table_name, state, cards, held_cards, expected_text
):
    verdict = create_verdict(table_name, state, cards, held_cards)
    assert expected_text in format_verdict(verdict)


def test_a_position_is_no_reason_for_a_hold_that_is_best_without_it():
    verdict = create_verdict(SEQUENTIAL_ROYAL, (), "Ts Js Qs Ks 3d", "3d")
    assert verdict.is_mistake and "in place" not in explain_verdict(verdict)


@pytest.mark.parametrize(
    "table_name, state, cards, expected_text",
    [
        (SEQUENTIAL_ROYAL, (), "Ts Qd Qs 8h As", ""),
        (SEQUENTIAL_ROYAL, (), "As Qd Qs 8h Ts", "pair"),
        (ULTIMATE_X, (1, 1, 1), "As Ad 7d 7s 9h", "two pair"),
        (ULTIMATE_X, (12, 12, 12), "As Ad 7d 7s 9h", ""),
        (MULTI_STRIKE, (1, 0), "3d 4c 5h 6s Qd", "card for level 2"),
    ],
)
def test_a_strategy_row_is_cited_only_if_it_gives_the_best_hold(
    table_name, state, cards, expected_text
):
    verdict = create_verdict(table_name, state, cards, "")
    citation = cite_strategy_row(verdict, make_strategy(table_name, level="simple"))
    assert expected_text in citation and bool(citation) == bool(expected_text)


def find_penalty_cards_naively(verdict):
    """Return the penalty cards, from a whole analysis of each replaced deal."""
    analysis = verdict.analysis
    positions = verdict.actual_hold.positions, verdict.expected_hold.positions
    penalty_cards = []
    for position in sorted(set(range(5)) - positions[0] - positions[1]):
        reversal_count = 0
        for card in set(analysis.table.cards) - set(analysis.cards):
            cards = [*analysis.cards[:position], card, *analysis.cards[position + 1 :]]
            result = analyze_hand(
                cards, analysis.table, feature_state=analysis.feature_state
            )
            actual, expected = (result.hold(hold).value for hold in positions)
            reversal_count += verdict.actual_hold.value < actual >= expected
        if reversal_count > 47 / 2:
            penalty_cards.append(analysis.cards[position])
    return penalty_cards


@pytest.mark.parametrize(
    "table_name, state",
    [
        (ULTIMATE_X, (4, 2, 1)),
        (MULTI_STRIKE, (1, 0)),
        (SEQUENTIAL_ROYAL, ()),
        (QUICK_QUADS, ()),
    ],
)
def test_penalty_cards_match_an_analysis_of_every_replacement(table_name, state):
    rng = random.Random(1)
    cards = load_table(table_name).cards
    verdicts_by_result = {True: [], False: []}
    while min(map(len, verdicts_by_result.values())) < 2:
        analysis = analyze_hand(rng.sample(cards, 5), table_name, feature_state=state)
        verdict = grade_hold(analysis, analysis.holds[1].positions)
        if 0 < verdict.cost < 0.03:
            verdicts_by_result[bool(find_penalty_cards(verdict))].append(verdict)
    for verdict in verdicts_by_result[True][:2] + verdicts_by_result[False][:2]:
        assert find_penalty_cards(verdict) == find_penalty_cards_naively(verdict)


@pytest.mark.parametrize(
    "table_name", [ULTIMATE_X, MULTI_STRIKE, SEQUENTIAL_ROYAL, QUICK_QUADS, HOT_ROLL]
)
def test_a_drill_expects_the_best_hold_in_the_state_that_it_deals(table_name):
    drill = Drill(DrillPlan(load_table(table_name), seed=1), {})
    for question in generate_questions(drill, 30):
        analysis = analyze_hand(
            question.cards, table_name, feature_state=question.feature_state
        )
        assert analysis.hold(drill.expected_positions) in analysis.ties


@pytest.mark.parametrize("table_name", [ULTIMATE_X, MULTI_STRIKE, HOT_ROLL])
def test_states_are_dealt_as_often_as_they_occur(table_name):
    plan = DrillPlan(load_table(table_name))
    dealer = QuestionDealer(plan, random.Random(1))
    states = [dealer.sample_state().state for _ in range(4000)]
    probabilities = solve_game(plan.pay_table, plan.wager).state_probabilities
    for state, probability in probabilities.items():
        # A dealt state may end with the faces of the dice.
        counts = Counter(dealt_state[: len(state)] for dealt_state in states)
        margin = 4 * (probability / len(states)) ** 0.5 + 0.001
        assert counts[state] / len(states) == pytest.approx(probability, abs=margin)


def test_a_drill_from_the_base_game_deals_only_royal_cards_in_position(jacks):
    pay_table = load_table("9/6 jacks reversible royal")
    drill = Drill(DrillPlan(pay_table, known_pay_table=jacks, seed=1), {})
    for question in generate_questions(drill, 30):
        known_hold = analyze_hand(question.cards, jacks).best
        assert question.cost(question.hold(known_hold.positions))


@pytest.mark.parametrize(
    "table_name, habit",
    [
        (MULTI_STRIKE, ("one high card", "open straight")),
        (ULTIMATE_X, ("four to a flush", "three to a royal")),
        (SEQUENTIAL_ROYAL, ("three to a royal", "high pair")),
        (QUICK_QUADS, ("quick quad", "three of a kind")),
    ],
)
def test_a_habit_is_dealt_only_in_states_where_it_is_a_mistake(table_name, habit):
    pay_table = load_table(table_name)
    drill = Drill(DrillPlan(pay_table, habit=habit, seed=1), {})
    for question in generate_questions(drill, 20):
        names = [name_hold(hold.cards, pay_table) for hold in question.holds]
        assert names[0] == habit[0] and habit[1] in names


def test_a_known_game_whose_holds_depend_on_a_state_is_refused(jacks):
    with pytest.raises(InputError, match="name its base game"):
        Drill(DrillPlan(jacks, known_pay_table=load_table(MULTI_STRIKE)), {})
