"""Strategy cards for games with a fee, multipliers, levels or an ordered royal."""
import random
from dataclasses import replace
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

from videopoker import (
    InputError,
    analyze,
    analyze_hand,
    load_table,
    parse_cards,
    price_card,
)
from videopoker.analysis.features.solve import evaluate_policy, solve_game
from videopoker.reports.blocks import TableBlock
from videopoker.reports.pocket_card import render_pocket_card
from videopoker.reports.strategy import (
    build_strategy_json,
    build_strategy_report,
    format_strategy_file,
)
from videopoker.reports.strategy_text import FIRST_INSTRUCTION, format_summary
from videopoker.rules.ranks import ROYAL
from videopoker.strategy.evaluation import load_strategy
from videopoker.strategy.names import name_hold
from videopoker.strategy.source import StrategyFile

from .command import run_strategy_command, run_strategy_json
from .helpers import evaluate_text, find_mismatched_hands, get_strategy

ULTIMATE_X = load_table("9/6 ddb ultimate x")
MULTI_STRIKE = load_table("9/6 jacks multi-strike")
SUPER_TIMES_PAY = load_table("9/6 jacks super times pay")
QUICK_QUADS = load_table("8/5 bonus quick quads")
SEQUENTIAL = load_table("9/6 jacks sequential royal")
REVERSIBLE = load_table("9/6 jacks reversible royal")
PAY_TABLES = [ULTIMATE_X, MULTI_STRIKE, SUPER_TIMES_PAY, QUICK_QUADS, REVERSIBLE]


def load_text(text, pay_table):
    return load_strategy(StrategyFile("card.txt", text), pay_table, 5)


def format_hold(strategy, hand_text, feature_state=None):
    card_texts = hand_text.split()
    positions = sorted(strategy.hold(hand_text, feature_state))
    return " ".join(card_texts[position] for position in positions)


@pytest.mark.parametrize("pay_table", PAY_TABLES, ids=repr)
class TestEachFeature:
    def test_simple_level_is_within_its_limit(self, pay_table):
        strategy = get_strategy(pay_table, "simple")
        assert 0 < strategy.best_fixed_return - strategy.exact <= 0.001
        assert all(stage.worst_deal.cost < 1 for stage in strategy.stages)

    def test_return_agrees_with_the_solution_of_its_holds(self, pay_table):
        strategy = get_strategy(pay_table, "simple")
        solution = evaluate_policy(pay_table, strategy.wager, strategy.holds)
        expected_return = solution.analysis.expected_return
        assert strategy.expected_return == pytest.approx(expected_return, abs=1e-11)

    def test_perfect_level_is_the_best_and_survives_saving(self, pay_table, tmp_path):
        strategy = get_strategy(pay_table, "perfect")
        assert strategy.exact == strategy.best_fixed_return
        assert strategy.optimal_return == analyze(pay_table).return_value
        path = tmp_path / "card.txt"
        path.write_text(format_strategy_file(strategy), "utf-8")
        assert run_strategy_json("--price", path) == build_strategy_json(strategy)
        assert price_card(path).table == pay_table

    def test_perfect_level_prints_few_exceptions(self, pay_table):
        strategy = get_strategy(pay_table, "perfect")
        assert all(len(stage.exceptions) <= 30 for stage in strategy.stages)
        assert not build_strategy_json(strategy).get("position_exceptions")
        full_loss = strategy.exact - get_strategy(pay_table, "full").exact
        assert 0 <= strategy.omitted_cost < full_loss

    def test_plain_strategy_card_can_be_priced(self, pay_table, jacks):
        plain_strategy = get_strategy(jacks, "simple")
        strategy = load_text(format_strategy_file(plain_strategy), pay_table)
        solution = evaluate_policy(pay_table, strategy.wager, plain_strategy.holds)
        expected_return = solution.analysis.expected_return
        assert strategy.expected_return == pytest.approx(expected_return, abs=1e-11)


def test_ultimate_x_states_the_gap_that_no_strategy_card_closes():
    strategy = get_strategy(ULTIMATE_X, "perfect")
    summary = format_summary(strategy)
    assert "No single card returns more. Perfect play returns 99.7261%" in summary
    assert f"{float(strategy.return_loss) * 100:.4f} points" in summary
    assert "which is perfect" not in summary


def test_report_leads_with_the_return_and_explains_it_after_the_rows():
    _, lead, rows, explanation, *_ = build_strategy_report(
        get_strategy(ULTIMATE_X, "simple")
    )
    assert lead.text.endswith(f"whatever the multipliers. {FIRST_INSTRUCTION}")
    assert isinstance(rows, TableBlock)
    assert "under the best single card" in explanation.text


def test_best_ultimate_x_strategy_card_beats_the_holds_of_each_state():
    strategy = get_strategy(ULTIMATE_X, "perfect")
    solution = solve_game(ULTIMATE_X, strategy.wager)
    for multiplier in (1, 2, 3, 12):
        hold_masks = solution.get_hold_masks((multiplier,) * 3)
        analysis = evaluate_policy(ULTIMATE_X, strategy.wager, hold_masks).analysis
        assert analysis.expected_return < strategy.expected_return


def test_saved_ultimate_x_file_keeps_its_number_of_hands(tmp_path):
    path = tmp_path / "card.txt"
    document = run_strategy_json(
        *("--table", ULTIMATE_X.name, "--plays", 10, "--level", "simple"),
        *("--save", path),
    )
    assert (document["plays"], document["stake"]) == (10, 100)
    assert run_strategy_json("--price", path) == document
    assert run_strategy_json("--price", path, "--plays", 5)["stake"] == 50
    with pytest.raises(InputError, match="must be 3, 5 or 10, not 4"):
        price_card(path, plays=4)


def test_multi_strike_holds_are_the_best_in_each_state():
    strategy = get_strategy(MULTI_STRIKE, "perfect")
    rng = random.Random(1)
    for state in solve_game(MULTI_STRIKE, strategy.wager).state_probabilities:
        for _ in range(20):
            hand = rng.sample(MULTI_STRIKE.cards, 5)
            analysis = analyze_hand(hand, MULTI_STRIKE, feature_state=state)
            hold = analysis.hold(strategy.hold(hand, state))
            assert hold.value == analysis.best.value


@pytest.mark.parametrize(
    "state, expected_text, expected_level",
    [((0, 0), "One high card", 1), ((0, 1), "Open straight", 4)],
)
def test_multi_strike_cites_the_row_of_its_level(state, expected_text, expected_level):
    strategy = get_strategy(MULTI_STRIKE, "simple")
    hand = parse_cards("4s 5d 6h 7c Ks")
    number, entry = strategy.find_row(hand, state)
    assert entry.text == expected_text
    assert strategy.stages[expected_level - 1].lines[number - 1] == entry
    assert strategy.lines[strategy.find_row_index(hand, state)] == entry
    assert strategy.get_title(state) == f"simple card for level {expected_level}"


@pytest.mark.parametrize("state", [(9, 0), (0, 2), 12, (0,)])
def test_multi_strike_refuses_an_invalid_state(state):
    with pytest.raises(InputError, match="must be"):
        get_strategy(MULTI_STRIKE, "simple").hold("4s 5d 6h 7c Ks", state)


def test_multi_strike_row_costs_add_up_to_about_its_loss():
    strategy = get_strategy(MULTI_STRIKE, "simple")
    total_cost = sum(entry.cost for entry in strategy.lines)
    assert total_cost == pytest.approx(float(strategy.return_loss), rel=0.01)


def test_page_has_a_heading_for_each_level():
    html = render_pocket_card(get_strategy(MULTI_STRIKE, "simple"))
    assert html.count("<h2>Level") == 4 and "any level with a free ride" in html


def test_random_multiplier_has_the_rows_of_its_base_game(jacks):
    strategy = get_strategy(SUPER_TIMES_PAY, "simple")
    base_strategy = get_strategy(jacks, "simple")
    assert np.array_equal(strategy.holds, base_strategy.holds)
    probabilities = SUPER_TIMES_PAY.feature.multiplier_probabilities
    mean_multiplier = sum(factor * share for factor, share in probabilities.items())
    assert strategy.exact == base_strategy.exact * mean_multiplier * Fraction(5, 6)


@pytest.mark.parametrize(
    "pay_table, hand_text, expected_hold",
    [
        (SEQUENTIAL, "Ts 4s Qs 7s As", "Ts Qs As"),
        (SEQUENTIAL, "As 4s Qs 7s Ts", "As 4s Qs 7s Ts"),
        (REVERSIBLE, "As 4s Qs 7s Ts", "As Qs Ts"),
        (REVERSIBLE, "As Qs 4s 7s Ts", "As Qs 4s 7s Ts"),
    ],
)
def test_position_rule_needs_a_paid_order(pay_table, hand_text, expected_hold):
    strategy = evaluate_text("In position, three to a royal\nFlush", pay_table)
    assert format_hold(strategy, hand_text) == expected_hold


def test_position_rule_ranks_below_earlier_rows_and_needs_the_feature(jacks):
    strategy = evaluate_text("Flush\nIn position, 3 to a royal\nPair", SEQUENTIAL)
    assert format_hold(strategy, "Ts 4s Qs 7s As") == "Ts 4s Qs 7s As"
    assert format_hold(strategy, "Ts 4d Qs 4s As") == "Ts Qs As"
    assert strategy.find_row_hold("Ts 4d Qs 4s As") == {1, 3}
    plain_strategy = evaluate_text("In position, three to a royal\nPair", jacks)
    assert format_hold(plain_strategy, "Ts 4d Qs 4s As") == "4d 4s"


@pytest.mark.parametrize(
    "hand_text", ["Ts Qs Ah Kh 4d", "Qs Qh Td Jc 3s", "Ts Js 9s 8d Ah"]
)
def test_position_rules_are_evaluated_as_they_are_played(hand_text):
    """Removing the rules from one deal class changes the return by its 120 orders."""
    text = "In position, one card\nIn position, two to a royal\nPair\nTwo cards"
    strategy = evaluate_text(text, REVERSIBLE)
    other = evaluate_text(f"{text}\nFrom {hand_text} ignore position", REVERSIBLE)
    hand = parse_cards(hand_text)
    difference = Fraction(0)
    for cards in permutations(hand):
        analysis = analyze_hand(cards, REVERSIBLE)
        difference += analysis.hold(strategy.hold(cards)).exact
        difference -= analysis.hold(other.hold(cards)).exact
    deal_classes = strategy.stages[0].objective.deal_classes
    weight = int(deal_classes.weights[deal_classes.find_class(hand)[0]])
    assert difference
    assert strategy.exact - other.exact == difference * weight / 120 / 2_598_960


def test_perfect_position_rules_give_the_best_hold():
    strategy = get_strategy(REVERSIBLE, "perfect")
    rng = random.Random(2)
    deck = [card for card in REVERSIBLE.cards if card.rank in ROYAL or card.rank < 6]
    for _ in range(300):
        analysis = analyze_hand(rng.sample(deck, 5), REVERSIBLE)
        assert analysis.cost(analysis.hold(strategy.hold(analysis.cards))) == 0


def test_position_rules_that_discard_a_wild_card_say_so():
    strategy = get_strategy(load_table("nsud reversible royal"), "perfect")
    assert strategy.exact == strategy.optimal_return
    assert format_hold(strategy, "Ts Js Qs Ks 2d") == "Ts Js Qs Ks"
    assert "four to a royal (natural cards only)" in render_pocket_card(strategy)


def test_quick_quad_rows_are_played_as_printed():
    strategy = get_strategy(QUICK_QUADS, "simple")
    assert not find_mismatched_hands(strategy, stride=23)
    assert format_hold(strategy, "8s 8h 8d 5c 4s") == "8s 8h 8d 5c"
    assert format_hold(strategy, "7s 7h 4d 3c Ks") == "7s 7h 4d 3c"


@pytest.mark.parametrize(
    "held_text, expected_name, plain_name",
    [
        ("5s 5h 5d 2c 3c", "quick quad", "three of a kind with two kickers"),
        ("4s 4h 4d 2c 2s", "quick quad", "full house"),
        ("9s 9h 8d Ac", "pair with two cards that add up", "low pair with two kickers"),
        ("5s 5h 5d 2c 2s", "full house", "full house"),
    ],
)
def test_quick_quads_name_holds_only_where_they_pay(
    jacks, held_text, expected_name, plain_name
):
    assert name_hold(parse_cards(held_text), QUICK_QUADS) == expected_name
    assert name_hold(parse_cards(held_text), jacks) == plain_name


@pytest.mark.parametrize(
    "text, pay_table, message",
    [
        ("Level 1:\nPair\nLevel 2:\nPair", MULTI_STRIKE, "for 2 levels, but .* has 4"),
        ("Level 1:\nPair\nLevel 2:\nPair", ULTIMATE_X, "for 2 levels, but .* has 1"),
        ("Level 1\nPair\n" * 4, MULTI_STRIKE, "must run from 1 to 4"),
        ("Pair\nLevel 1\nLevel 2\nLevel 3\nx\nLevel 4", MULTI_STRIKE, "line 5, 'x'"),
        ("In position, low pair\nPair", SEQUENTIAL, "a hold in position is one card"),
        ("Pair\nFrom As Ks 2d 3d 4d keep As if in position", SEQUENTIAL, "not all"),
        ("Plays: many\nPair", ULTIMATE_X, "number of hands must be from 1"),
        ("Pair: lower kicker", QUICK_QUADS, "has no kicker"),
    ],
)
def test_invalid_file_is_refused(text, pay_table, message):
    with pytest.raises(InputError, match=message):
        load_text(text, pay_table)


def test_saved_bet_yields_to_a_game_with_a_fee(tmp_path):
    path = tmp_path / "card.txt"
    path.write_text("Bet: 1\nPair")
    assert price_card(path, QUICK_QUADS).bet == 5


def test_comparison_returns_a_share_of_the_whole_stake():
    document = run_strategy_json("--table", QUICK_QUADS.name, "--from", "8/5 bonus")
    assert document["perfect_return"] == analyze(QUICK_QUADS).expected_return
    base_holds = get_strategy(load_table("8/5 bonus"), "perfect").holds
    solution = evaluate_policy(QUICK_QUADS, QUICK_QUADS.create_wager(5), base_holds)
    assert document["return"] == pytest.approx(
        solution.analysis.expected_return, abs=1e-5
    )
    with pytest.raises(InputError, match="depends on more than the cards dealt"):
        run_strategy_command("--table", ULTIMATE_X.name, "--from", "9/6 ddb")


def test_largest_pay_stays_within_the_solver_limit():
    pay_table = ULTIMATE_X.with_pay(-2, 50_000_000)
    pay_lines = [replace(line, multipliers=(1,)) for line in pay_table.lines]
    pay_lines[0] = replace(pay_lines[0], multipliers=(50,))
    strategy = evaluate_text("Two pair\nPair", pay_table.replace_lines(pay_lines))
    assert strategy.exact < strategy.best_fixed_return
    assert strategy.best_fixed_return == pytest.approx(
        strategy.optimal_return, rel=1e-4
    )
