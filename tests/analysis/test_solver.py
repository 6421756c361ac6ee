"""Deal classes, the solver's values, and pay line values other than the pays."""
import random
from fractions import Fraction
from math import comb

import numpy as np
import pytest

from videopoker import InputError, analyze_hand, load_table
from videopoker.analysis.deal_classes import get_deal_classes
from videopoker.analysis.hold_masks import pack_hold_mask, unpack_hold_mask
from videopoker.analysis.lookup import HoldLookup
from videopoker.analysis.solver import MAX_PAY_LINE_VALUE, Solver
from videopoker.rules import JOKER

from ..reference import TWO_JOKER_PAY_TABLES, UNUSUAL_PAY_TABLES, naive

PAY_TABLES = UNUSUAL_PAY_TABLES | TWO_JOKER_PAY_TABLES
PAY_TABLES |= {name: load_table(name) for name in ("ddb", "djw")}


def sample_deals(pay_table, deal_count):
    """Yield deals as sorted card codes. Every second one has many wild cards."""
    rng = random.Random(1)
    cards = pay_table.cards
    for index in range(deal_count):
        wild_bias = 0.3 * (index % 2)
        codes = sorted(
            range(len(cards)),
            key=lambda code: rng.random() - wild_bias * pay_table.is_wild(cards[code]),
        )
        yield sorted(codes[:5])


def sample_hands(pay_table, deal_count):
    for codes in sample_deals(pay_table, deal_count):
        yield [pay_table.cards[code] for code in codes]


def sample_pay_line_values(pay_table):
    rng = random.Random(2)
    return [rng.randint(-1000, 1000) for _ in pay_table.lines]


@pytest.mark.parametrize("name", PAY_TABLES)
def test_class_weights_add_up_to_all_deals(name):
    deck_spec = PAY_TABLES[name].deck_spec
    assert get_deal_classes(deck_spec).weights.sum() == comb(len(deck_spec.cards), 5)


@pytest.mark.parametrize("joker_count", [0, 1, 2])
def test_class_weights_count_each_number_of_jokers(joker_count):
    deal_classes = get_deal_classes(PAY_TABLES["double joker"].deck_spec)
    has_count = (deal_classes.ranks == JOKER.rank).sum(axis=0) == joker_count
    expected_count = comb(2, joker_count) * comb(52, 5 - joker_count)
    assert deal_classes.weights[has_count].sum() == expected_count


@pytest.mark.parametrize("name", PAY_TABLES)
def test_the_example_of_a_class_belongs_to_it(name):
    deal_classes = get_deal_classes(PAY_TABLES[name].deck_spec)
    for class_index in range(0, deal_classes.count, 499):
        cards = deal_classes.get_cards(class_index)
        assert deal_classes.find_class(cards)[0] == class_index


@pytest.mark.parametrize("name", PAY_TABLES)
def test_values_match_the_hand_analysis_and_their_maxima(name):
    pay_table = PAY_TABLES[name]
    solver = Solver(pay_table, 5)
    assert np.array_equal(solver.best_values, solver.all_values.max(axis=0))
    for hand in sample_hands(pay_table, 60):
        class_index, cards = solver.deal_classes.find_class(hand)
        for hold in analyze_hand(cards, pay_table).holds:
            value = int(solver.all_values[pack_hold_mask(hold.positions), class_index])
            assert Fraction(value, solver.scale * 5) == hold.exact


@pytest.mark.parametrize("name", PAY_TABLES)
def test_the_lookup_gives_a_best_hold(name):
    pay_table = PAY_TABLES[name]
    solver = Solver(pay_table, 5)
    lookup = HoldLookup(solver.deal_classes, solver.optimal_hold_masks)
    deals = list(sample_deals(pay_table, 100))
    hold_masks = lookup.get_hold_masks(np.array(deals, np.uint8).T).tolist()
    for codes, hold_mask in zip(deals, hold_masks):
        analysis = analyze_hand([pay_table.cards[code] for code in codes], pay_table)
        assert analysis.cost(analysis.hold(unpack_hold_mask(hold_mask))) == 0


def test_jacks_has_the_published_number_of_distinct_values(jacks):
    # Ethier, Kim and Lee, arXiv:1602.04171.
    assert len(np.unique(Solver(jacks, 5).best_values)) == 1153


def test_pay_line_values_default_to_the_pays(jacks):
    pays = [pay_line.get_pay(5) for pay_line in jacks.lines]
    expected_values = Solver(jacks, 5).best_values
    assert np.array_equal(Solver(jacks, 5, pays).best_values, expected_values)


@pytest.mark.parametrize("name", ["ddb", "double joker"])
def test_pay_line_values_match_brute_force(name):
    pay_table = PAY_TABLES[name]
    values = sample_pay_line_values(pay_table)
    solver = Solver(pay_table, 5, values)
    for hand in sample_hands(pay_table, 2):
        class_index, cards = solver.deal_classes.find_class(hand)
        remaining_cards = list(pay_table.cards)
        for card in cards:
            remaining_cards.remove(card)
        for hold_mask in (0b00011, 0b11100, 0b01111, 0b11111):
            held_cards = [cards[position] for position in unpack_hold_mask(hold_mask)]
            _, counts = naive.evaluate_hold(pay_table, 5, held_cards, remaining_cards)
            total = sum(counts[index] * value for index, value in enumerate(values))
            value = int(solver.all_values[hold_mask, class_index])
            assert Fraction(value, solver.scale) == Fraction(total, counts.total())


@pytest.mark.parametrize("name", ["ddb", "djw", "double joker"])
def test_the_best_hold_is_optimal_for_any_pay_line_values(name):
    pay_table = PAY_TABLES[name]
    solver = Solver(pay_table, 5, sample_pay_line_values(pay_table))
    expected_values = solver.all_values.max(axis=0)
    assert np.array_equal(solver.best_values, expected_values)
    hold_values = solver.compute_hold_values(solver.optimal_hold_masks)
    assert np.array_equal(hold_values, expected_values)


def test_a_straight_flush_is_discarded_if_only_straights_have_value(jacks):
    values = [int(pay_line.name == "Straight") for pay_line in jacks.lines]
    solver = Solver(jacks, 5, values)
    class_index, _ = solver.deal_classes.find_class(jacks.parse_hand("5h 6h 7h 8h 9h"))
    # Four open-ended cards remain, and six cards of other suits complete a straight.
    assert Fraction(int(solver.best_values[class_index]), solver.scale) == Fraction(
        6, 47
    )


@pytest.mark.parametrize("name", ["ddb", "double joker"])
def test_class_indices_select_classes_and_may_repeat(name):
    solver = Solver(PAY_TABLES[name], 5)
    rng = np.random.default_rng(1)
    class_indices = rng.integers(solver.deal_classes.count, size=500).repeat(2)
    hold_masks = rng.integers(32, size=1000)
    expected_values = solver.all_values[hold_masks, class_indices]
    values = solver.compute_hold_values(hold_masks, class_indices)
    assert np.array_equal(values, expected_values)
    counts = solver.count_outcomes_by_class(hold_masks, class_indices)
    assert np.array_equal(solver.pays @ counts, expected_values)


@pytest.mark.parametrize("sign", [1, -1])
def test_the_largest_pay_line_values_do_not_overflow(sign):
    pay_table = PAY_TABLES["sevens and joker"]
    returns = []
    for value in (sign, sign * MAX_PAY_LINE_VALUE):
        solver = Solver(pay_table, 5, [value] * len(pay_table.lines))
        returns.append(solver.compute_mean_return(solver.best_values))
    assert returns[1] == returns[0] * MAX_PAY_LINE_VALUE != 0


@pytest.mark.parametrize(
    "values", [[1] * 8, [1] * 10, [0.5] * 9, [MAX_PAY_LINE_VALUE + 1] * 9]
)
def test_invalid_pay_line_values_are_rejected(jacks, values):
    with pytest.raises(InputError, match="pay_line_values"):
        Solver(jacks, 5, values)
