"""Generated strategy cards."""
from dataclasses import replace

import pytest

from videopoker import InputError, load_table, make_strategy
from videopoker.reports.strategy import format_strategy_file
from videopoker.rules import DeckSpec

from ..reference import UNUSUAL_PAY_TABLES, build_pay_table
from .helpers import evaluate_text, find_mismatched_hands, get_strategy

FULL_LEVEL_TABLES = ["tdb", "double bonus deuces", "joker kings", "deuces and joker"]
#: The row count and the return of published strategy cards.
PUBLISHED_RESULTS = {
    ("jacks", "simple"): (16, 0.9946),
    ("jacks", "full"): (32, 0.995425),
    ("fpdw", "simple"): (27, 1.0071),
}


@pytest.mark.parametrize("table_name, level", PUBLISHED_RESULTS)
def test_strategy_is_no_longer_and_no_worse_than_published(table_name, level):
    max_row_count, min_return = PUBLISHED_RESULTS[table_name, level]
    strategy = get_strategy(table_name, level)
    assert len(strategy.lines) <= max_row_count
    assert strategy.exact >= min_return


@pytest.mark.parametrize("table_name, level", PUBLISHED_RESULTS)
def test_every_deal_class_is_played_as_printed(table_name, level):
    assert find_mismatched_hands(get_strategy(table_name, level)) == []


@pytest.mark.parametrize("table_name", FULL_LEVEL_TABLES)
def test_sampled_deal_classes_are_played_as_printed(table_name):
    assert find_mismatched_hands(get_strategy(table_name, "full"), stride=23) == []


@pytest.mark.parametrize("table_name", FULL_LEVEL_TABLES)
def test_rows_have_at_most_70_characters(table_name):
    assert max(len(row.text) for row in get_strategy(table_name, "full").lines) <= 70


@pytest.mark.parametrize("table_name", FULL_LEVEL_TABLES)
def test_row_example_is_decided_by_its_row(table_name):
    strategy = get_strategy(table_name, "full")
    for row_index, row in enumerate(strategy.lines):
        cards, held_cards = row.example
        assert strategy.find_row_index(cards) == row_index
        assert {cards[position] for position in strategy.hold(cards)} == set(held_cards)


@pytest.mark.parametrize(
    "table_name, hand, expected_positions",
    [
        ("9/7 tdb", "As Ks Qs Js Ah", {0, 1, 2, 3}),
        ("9/6 ddb", "3s 3h 3d 3c As", {0, 1, 2, 3, 4}),
        ("deuces and joker", "Ks Qs Js Ts 2s", {0, 1, 2, 3}),
    ],
)
def test_simple_level_makes_rare_valuable_holds(table_name, hand, expected_positions):
    assert get_strategy(table_name, "simple").hold(hand) == expected_positions


def test_perfect_level_is_optimal_after_a_round_trip_through_text():
    strategy = get_strategy(UNUSUAL_PAY_TABLES["missing lines"], "perfect")
    parsed_strategy = evaluate_text(format_strategy_file(strategy), strategy.table)
    assert parsed_strategy.exact == strategy.optimal_return


def test_overrides_are_in_descending_order_of_cost():
    costs = [entry.cost for entry in get_strategy("jacks", "perfect").exceptions]
    assert len(costs) > 1
    assert costs == sorted(costs, reverse=True)


def test_jacks_prints_every_exception_in_at_most_ten_rules():
    strategy = get_strategy("jacks", "perfect")
    full_loss = get_strategy("jacks", "full").return_loss
    assert len(strategy.exceptions) <= 10
    assert strategy.omitted_cost == 0
    recovered_return = sum(entry.cost for entry in strategy.exceptions)
    assert recovered_return == pytest.approx(float(full_loss))


def test_pay_table_with_no_pays_has_a_strategy():
    assert make_strategy(build_pay_table(("pair", 0)), level="perfect").exact == 0


def test_two_joker_strategy_is_played_as_printed():
    pay_table = replace(load_table("joker kings"), deck_spec=DeckSpec(joker_count=2))
    strategy = make_strategy(pay_table, level="simple")
    assert strategy.hold("Jk 7c Jk 7d Qh") == {0, 1, 2, 3}
    assert find_mismatched_hands(strategy, stride=23) == []


def test_unknown_level_is_refused():
    message = "the strategy level must be 'simple', 'full' or 'perfect', not 'easy'"
    with pytest.raises(InputError, match=message):
        make_strategy(level="easy")


def test_hold_masks_are_read_only():
    with pytest.raises(ValueError, match="read-only"):
        get_strategy("jacks", "simple").holds[0] = 0
