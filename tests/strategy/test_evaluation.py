"""Parsing and evaluating a strategy card that a user wrote."""
import random
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from videopoker import InputError, analyze_hand, load_table
from videopoker.rules import DeckSpec
from videopoker.strategy.source import StrategyFile
from videopoker.strategy.strategy_card_text import format_strategy_cards
from videopoker.strategy.strategy_file import parse_strategy_card, parse_strategy_file

from .helpers import evaluate_text, find_mismatched_hands, get_strategy

GRAMMAR_TOKENS = [
    *("pair", "Two to a royal", "one card", "three of a kind with a kicker"),
    *(":", ",", " or ", "QJ", "aces", "kicker", "2s-4s", "no gaps", "\n"),
    *("With 1 wild card", "High cards:", "From ", "As Ks", " keep "),
    *('"', 'Instead of "pair", keep "one card"', " when "),
]


@pytest.mark.parametrize(
    "hand, expected_positions",
    [
        ("Ks Qs Js Ts 2s", {0, 1, 2, 3}),
        ("Ks Qs Js Ts 3d", set()),
        ("Ks Qs Js 4d 2s", {4}),
    ],
)
def test_natural_royal_draw_applies_only_in_its_section(hand, expected_positions):
    text = "With 1 wild card:\n4 to a natural royal flush\nRoyal flush"
    assert evaluate_text(text, load_table("fpdw")).hold(hand) == expected_positions


def test_deal_override_can_hold_one_of_two_jokers():
    pay_table = replace(load_table("joker kings"), deck_spec=DeckSpec(joker_count=2))
    strategy = evaluate_text("Flush\nFrom Jk Jk Ks Qs 3d keep Jk Ks", pay_table)
    assert strategy.hold("Jk Kh Jk Qh 3c") == {0, 1}
    assert re.fullmatch(r"Jk K. \(Jk Q. 3.\)", strategy.exceptions[0].example.text)


def test_worst_deal_has_the_largest_loss(jacks):
    # With no row for a royal flush, the dealt royal is discarded.
    worst_deal = evaluate_text("Pair", jacks).stages[0].worst_deal
    analysis = analyze_hand(worst_deal.example.cards, jacks)
    assert analysis.best.ev == 800
    assert len(worst_deal.best_held) == 5
    assert worst_deal.cost == pytest.approx(800 - analysis.hold(()).ev)


def test_row_after_a_more_general_row_is_unreachable(jacks):
    strategy = evaluate_text("Pair\nHigh pair\nOne card", jacks)
    assert [row.number for row in strategy.stages[0].unreachable_rows] == [2]


def test_row_costs_and_unmatched_cost_sum_to_the_return_loss(jacks):
    strategy = evaluate_text("Pair\nFour to a flush", jacks)
    row_cost = sum(row.entry.cost for row in strategy.stages[0].costliest_rows)
    expected_loss = float(strategy.return_loss)
    assert row_cost + strategy.stages[0].unmatched_cost == pytest.approx(expected_loss)


def test_shuffled_subset_of_rows_is_played_as_printed():
    strategy = get_strategy("joker kings", "full")
    sampled_rows = random.Random(1).sample(strategy.stages[0].strategy_card.rows, 30)
    rows = tuple(
        row for row in sampled_rows if row.clauses[0].category.name != "no cards"
    )
    text = format_strategy_cards([strategy.stages[0].strategy_card._replace(rows=rows)])
    shuffled_strategy = evaluate_text(text, strategy.table)
    assert shuffled_strategy.exact < strategy.exact
    assert find_mismatched_hands(shuffled_strategy, stride=11) == []


def test_published_simple_strategy_has_the_published_return(jacks):
    # The Wizard of Odds' 16 rows; github.com/makedatskrilla/video-poker-paytables.
    text = """1. Four of a kind, straight flush or royal flush
        2. 4 to a royal flush\r
        3. Full house, three of a kind, straight or flush
        FOUR TO A STRAIGHT FLUSH
        2  pair
        High pair   # a comment
        Three to a royal
        Four to a flush
        9 Low pair
        Open straight
        Two suited high cards
        Three to a straight flush
        Two high cards
        Two to a royal : JT, QT or K10
        One high card.
        Five new cards"""
    strategy = evaluate_text(text, jacks)
    assert strategy.expected_return == pytest.approx(0.994593, abs=1e-6)


@pytest.mark.parametrize(
    "text, expected_message",
    [
        ("# only a comment", "no lines on the strategy card"),
        ("From As Ks keep As", "a deal is five cards, not 2"),
        ("From Jk As Ks Qs 3d keep Jk Jk", "Jk is kept, but is not in the deal"),
        ("Flush: kicker 2", "'flush' has no kicker"),
        ("x" * 201, "at most 200 characters, not 201"),
        ("Pair\n" * 501, "line 501, 'Pair': .* at most 500 lines"),
    ],
    ids=lambda value: value[:20],
)
def test_invalid_text_is_reported(jacks, text, expected_message):
    with pytest.raises(InputError, match=expected_message):
        parse_strategy_card(text, jacks)


@pytest.mark.parametrize(
    "statement, count, expected_message",
    [
        ("\n", 600_001, "600,001 lines of text, and the limit is 600,000"),
        ('" keep "', 1000, "line 1, .* 8,000 characters, and the limit is 5,000"),
    ],
)
def test_oversized_file_is_refused(statement, count, expected_message):
    with pytest.raises(InputError, match=expected_message):
        parse_strategy_file(StrategyFile("card.txt", statement * count))


@given(
    st.lists(st.sampled_from(GRAMMAR_TOKENS) | st.text(max_size=3), max_size=8).map(
        "".join
    )
)
def test_any_text_parses_or_raises_a_printable_error(text):
    pay_table = load_table("jacks")
    try:
        strategy_card = parse_strategy_card(f"Flush\n{text}", pay_table)
    except InputError as error:
        messages = str(error).split("\n")
        assert messages[-1].lstrip().startswith("line ")
        assert all(message.isprintable() for message in messages)
    else:
        reparsed = parse_strategy_card(
            format_strategy_cards([strategy_card]), pay_table
        )
        assert reparsed.rows[0] == strategy_card.rows[0]
