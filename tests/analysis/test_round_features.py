"""The solutions of feature games, against other programs and against play."""
import random
from fractions import Fraction
from functools import lru_cache
from itertools import permutations, product

import numpy as np
import pytest

from videopoker import Card, Game, InputError, analyze, analyze_hand
from videopoker.analysis.deal_classes import get_deal_classes
from videopoker.analysis.features.solve import evaluate_policy, solve_game
from videopoker.analysis.hold_masks import unpack_hold_mask
from videopoker.analysis.solver import Solver
from videopoker.rules import format_cards, parse_cards
from videopoker.tables.files import decode_pay_table

from ..reference import (
    MULTIPLIER_HANDS,
    REFERENCE_GAMES,
    build_pay_table,
    load_reference_game,
)

ULTIMATE_X = "8/6 Jacks or Better, Ultimate X"
MULTI_STRIKE = "9/6 Jacks or Better, Multi-Strike"
SUPER_TIMES_PAY = "9/6 Jacks or Better, Super Times Pay"


def build_random_ultimate_x(seed, wild):
    """Return a pay table in which a flush can be worth less than its ranks alone."""
    rng = random.Random(seed)
    hands = ["royal flush", "flush", "straight", "three of a kind", "two pair", "pair"]
    pays = [
        {"hand": hand, "pay": rng.randint(0, 9), "multiplier": rng.randint(1, 20)}
        for hand in hands
    ]
    feature = {"kind": "ultimate x", "plays": [2]}
    return decode_pay_table({"wild": wild, "fee": 5, "feature": feature, "pays": pays})


@pytest.mark.parametrize(
    "game", REFERENCE_GAMES, ids=lambda game: f"{game['table']['name']} {game['plays']}"
)
def test_the_return_matches_two_other_programs(game):
    analysis = analyze(decode_pay_table(game["table"]), plays=game["plays"])
    assert analysis.expected_return == pytest.approx(game["oracle_return"], abs=1e-9)
    total_share = sum(odds.share for odds in analysis.lines)
    assert total_share == pytest.approx(game["oracle_return"], abs=1e-9)
    assert (analysis.exact is None) == game["table"]["name"].endswith("Ultimate X")


@pytest.mark.parametrize("case", MULTIPLIER_HANDS)
def test_the_best_hold_follows_the_multipliers(case):
    analysis = analyze_hand(
        case["cards"],
        load_reference_game(case["table"]),
        plays=case["plays"],
        feature_state=tuple(case["multipliers"]),
    )
    assert format_cards(analysis.best.cards) == case["hold"]


@pytest.mark.parametrize("seed, wild", [(0, []), (2, ["2"]), (3, ["joker"])])
def test_no_hold_beats_the_ultimate_x_policy(seed, wild):
    """The Bellman equation holds over all 32 holds of all deals, with no filter."""
    pay_table = build_random_ultimate_x(seed, wild)
    solution = solve_game(pay_table, pay_table.create_wager(5))
    solver = solution.solver
    relative_values = solution.policy.relative_values
    pair_values = np.array(
        [relative_values[a + b - 2] for a, b in product(solution.multipliers, repeat=2)]
    ).reshape(len(solver.pays), -1)
    best_values = np.zeros((2, solver.deal_classes.count))
    sums = np.array([[solution.sum_range[0]], [solution.sum_range[-1]]])
    for hold_mask in range(32):
        outcomes = solver.count_outcomes_by_class(hold_mask) / solver.scale
        futures = (outcomes * (pair_values @ outcomes)).sum(axis=0)
        values = sums * (np.array(solver.pays) @ outcomes) + futures
        best_values = np.maximum(best_values, values)
    gains = best_values @ solver.deal_classes.probabilities - relative_values[[0, -1]]
    assert gains / 20 == pytest.approx(solution.analysis.expected_return, rel=1e-10)


@pytest.mark.parametrize("name", [ULTIMATE_X, MULTI_STRIKE, SUPER_TIMES_PAY])
def test_the_policy_of_a_state_agrees_with_the_analysis_of_its_hands(name):
    pay_table = load_reference_game(name)
    solution = solve_game(pay_table, pay_table.create_wager(5))
    deal_classes = solution.solver.deal_classes
    rng = random.Random(name)
    assert sum(solution.state_probabilities.values()) == pytest.approx(1)
    for state in rng.sample(list(solution.state_probabilities), 4):
        hold_masks = solution.get_hold_masks(state)
        for index in rng.sample(range(deal_classes.count), 100):
            cards = deal_classes.get_cards(index)
            best_holds = analyze_hand(cards, pay_table, feature_state=state).ties
            held_cards = deal_classes.get_held_cards(index, hold_masks[index])
            assert held_cards in [hold.cards for hold in best_holds]


def test_one_ultimate_x_strategy_returns_its_mean_pay_times_its_mean_multiplier():
    pay_table = load_reference_game(ULTIMATE_X)
    wager = pay_table.create_wager(5)
    optimum = solve_game(pay_table, wager)
    solver = optimum.solver
    counts = np.array(solver.count_outcomes(solver.optimal_hold_masks), float)
    probabilities = counts / solver.outcome_total
    expected_win = (probabilities @ solver.pays) * (probabilities @ optimum.multipliers)
    solution = evaluate_policy(pay_table, wager, solver.optimal_hold_masks)
    assert solution.analysis.expected_return == pytest.approx(expected_win / 10)


def test_multi_strike_by_its_own_holds_has_the_perfect_return():
    pay_table = load_reference_game(MULTI_STRIKE)
    wager = pay_table.create_wager(5)
    optimum = solve_game(pay_table, wager)
    hold_masks = np.array([level.hold_masks for level in optimum.levels])
    assert evaluate_policy(pay_table, wager, hold_masks).analysis == optimum.analysis


@pytest.mark.parametrize(
    "name, hand_count", [(ULTIMATE_X, 3), (MULTI_STRIKE, 1), (SUPER_TIMES_PAY, 3)]
)
def test_play_through_game_agrees_with_the_return_and_variance(name, hand_count):
    # Without its rare pays, the game's variance can be estimated from a short run.
    pay_table = (
        load_reference_game(name).with_pay(0, 30).with_pay(1, 30).with_pay(2, 30)
    )
    game = Game(pay_table, plays=hand_count, credits=10**7, seed=1, auto_hold=None)
    solution = solve_game(pay_table, game.wager)
    get_hold_masks = lru_cache(maxsize=None)(solution.get_hold_masks)
    wins = []
    while len(wins) < 4000 or game.state.stage_index:
        game.deal()
        class_index, cards = solution.solver.deal_classes.find_class(game.cards)
        hold_mask = get_hold_masks(game.feature_state)[class_index]
        game.hold(game.cards.index(cards[i]) for i in unpack_hold_mask(hold_mask))
        game.draw()
        if not game.last_round.stage_index:
            wins.append(0)
        wins[-1] += game.last_round.win / game.stake
    analysis = analyze(pay_table, plays=hand_count)
    round_variance = analysis.variance / hand_count
    margin = 4 * (round_variance / len(wins)) ** 0.5
    assert np.mean(wins) == pytest.approx(analysis.expected_return, abs=margin)
    block_variance = np.reshape(wins, (-1, 8)).sum(axis=1).var() / 8
    assert block_variance == pytest.approx(round_variance, rel=0.25)


def test_the_repr_shows_the_value_by_which_holds_are_sorted():
    analysis = analyze_hand("7c 8d Th Qc Kc", load_reference_game(MULTI_STRIKE))
    rows = repr(analysis).splitlines()[1:-1]
    values = [float(row.partition("=")[0].split()[-1]) for row in rows]
    assert values == [round(float(hold.value), 4) for hold in analysis.holds[:5]]
    assert " = 0.5817 now + " in repr(analysis.best)


def test_the_plain_solver_refuses_a_fee():
    with pytest.raises(InputError, match="has a fee or a feature"):
        Solver(load_reference_game(SUPER_TIMES_PAY), 5)


@pytest.mark.parametrize("order", ["ascending", "either"])
@pytest.mark.parametrize("hand", ["Ts 4d Qs 5h As", "Ah 3c Qs Jh 2d", "2c 3d 4h 7s 8c"])
def test_ordered_royals_match_an_enumeration_of_ordered_draws(order, hand):
    pay_table = build_pay_table(("royal flush", 99, {"order": order}), ("flush", 2))
    cards = pay_table.parse_hand(hand)
    deck = [card for card in parse_cards("Ts Js Qs Ks As Th Kh") if card not in cards]
    deck.append(Card.parse("6c"))
    gone = [card for card in pay_table.cards if card not in (*cards, *deck)]
    for hold in analyze_hand(cards, pay_table, gone=gone).holds:
        wins = []
        for draw in map(iter, permutations(deck, 5 - len(hold.cards))):
            final_hand = [c if c in hold.cards else next(draw) for c in cards]
            wins.append(pay_table.win(final_hand))
        assert hold.exact == Fraction(sum(wins), 5 * len(wins))


def test_a_royal_that_pays_alike_in_every_order_changes_no_return(jacks):
    [ordered_line] = build_pay_table(("royal flush", 800, {"order": "either"})).lines
    pay_table = jacks.replace_lines([*jacks.lines, ordered_line])
    assert analyze(pay_table).exact == analyze(jacks).exact


def test_a_fixed_strategy_makes_one_royal_in_sixty_reversible(jacks):
    pay_table = load_reference_game("9/6 Jacks or Better, reversible royal")
    hold_masks = Solver(jacks, 5).optimal_hold_masks
    solution = evaluate_policy(pay_table, pay_table.create_wager(5), hold_masks)
    assert solution.analysis.lines[0].exact == analyze(jacks).lines[0].exact / 60


def test_ultimate_x_refuses_a_game_that_is_too_large_to_solve():
    rng = random.Random(1)
    pays = [
        {"hand": hand, "ranks": rank, "pay": 1, "multiplier": rng.randint(40, 50)}
        for hand in ("four of a kind", "three of a kind", "pair")
        for rank in "23456789TJQKA"
    ]
    feature = {"kind": "ultimate x", "plays": [10]}
    pay_table = decode_pay_table({"wild": ["joker"], "feature": feature, "pays": pays})
    hold_masks = np.arange(get_deal_classes(pay_table.deck_spec).count) % 32
    solution = evaluate_policy(pay_table, pay_table.create_wager(5), hold_masks)
    with pytest.raises(InputError, match="too large to solve, with [0-9,]+ distinct"):
        solution.analysis


def test_multi_strike_refuses_levels_that_are_worth_too_much():
    feature = {"kind": "multi-strike", "levels": [1, 100], "free_ride": [0]}
    pays = [{"hand": "pair", "pay": 10_000_000}]
    with pytest.raises(InputError, match="worth over 400,000,000 credits"):
        analyze(load_reference_game(MULTI_STRIKE, feature=feature, pays=pays))
