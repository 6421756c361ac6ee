"""Grades, explanations and penalty cards."""
import random
from fractions import Fraction

import pytest

from videopoker import analyze_hand, load_table, parse_cards
from videopoker.rules import format_cards
from videopoker.strategy.names import name_hold
from videopoker.training.advice import format_verdict
from videopoker.training.coach import Grade, grade_hold
from videopoker.training.explain import explain_verdict
from videopoker.training.penalty_cards import find_penalty_cards

from ..reference import naive


def create_verdict(pay_table_name, hand, held_cards):
    analysis = analyze_hand(hand, pay_table_name)
    return grade_hold(analysis, map(analysis.cards.index, parse_cards(held_cards)))


@pytest.mark.parametrize(
    "pay_table_name, cards, expected_name",
    [
        ("jacks", "As Qs Ts", "three to a royal"),
        ("jacks", "6c 6h", "low pair"),
        ("jacks", "Tc Th As", "low pair with a kicker"),
        ("jacks", "Ac Ah Kd 7d", "high pair with two kickers"),
        ("tens", "Tc Th", "high pair"),
        ("jacks", "6c 7s 8h 9d", "open straight"),
        ("jacks", "Jd Qs Kh Ac", "inside straight with four high cards"),
        ("jacks", "Ad 2s 3h 4c", "inside straight with one high card"),
        ("jacks", "5d 6d 8d", "three to a straight flush with one gap"),
        ("jacks", "Kd Jd", "two suited high cards"),
        ("jacks", "", "five new cards"),
        ("fpdw", "2c 2d", "two wild cards"),
        ("fpdw", "2c 2d Ks Qs", "four to a royal"),
        ("fpdw", "2c 9d 9s", "three of a kind"),
        ("joker kings", "Jk Kh", "one wild card with one high card"),
    ],
)
def test_a_hold_is_named_in_poker_terms(pay_table_name, cards, expected_name):
    assert name_hold(parse_cards(cards), load_table(pay_table_name)) == expected_name


@pytest.mark.parametrize(
    "pay_table_name, hand, held_cards, expected_grade",
    [
        ("jacks", "Th Ts Jc Qd Kh", "Ts Jc Qd Kh", Grade.RIGHT),
        ("jacks", "Th Ts Jc Qd Kh", "Th Jc Qd Kh", Grade.RIGHT),
        ("nsud", "Qh 9s 8s 4d 3c", "", Grade.NEAR_TIE),
        ("jacks", "As Qs Ts 7d 3s", "As Qs Ts 3s", Grade.MISTAKE),
    ],
)
def test_the_grade_follows_the_cost(pay_table_name, hand, held_cards, expected_grade):
    assert create_verdict(pay_table_name, hand, held_cards).grade is expected_grade


@pytest.mark.parametrize(
    "pay_table_name, hand, held_cards, expected_text",
    [
        ("jacks", "As Ad 7c 5h 2d", "", "Keep the pair of aces next time."),
        ("jacks", "4s 4d Kc 9h 2d", "4s 4d Kc", "Keep only the pair of 4s next time."),
        ("jacks", "Js 4d 7c 9h 2d", "Js 9h", "Keep the lone jack next time."),
        ("jacks", "Js 4s 7s 9s 2d", "", "Keep four to a flush (J-9-7-4) next time."),
        ("jacks", "9h 9s 9c 9d 3s", "", "Keep the four 9s next time."),
        ("ddb", "Ah As Ac Ad 3s", "", "Keep the four aces with the 3 next time."),
        ("fpdw", "2d Ah 4d 9c Ks", "Ah", "Keep the wild card next time."),
        ("jacks", "Th Ts Jc Qd Kh", "", "Keep the open straight (10♥ J♣ Q♦ K♥) next"),
    ],
)
def test_a_correction_names_the_hold(pay_table_name, hand, held_cards, expected_text):
    verdict = create_verdict(pay_table_name, hand, held_cards)
    assert format_verdict(verdict).startswith(expected_text)


def test_a_verdict_names_both_holds_the_cost_and_the_trade():
    text = explain_verdict(create_verdict("jacks", "Kh Qh Jh Th Ks", "Kh Ks"))
    cost = 5 * (924 / 47 - 1661 / 1081)
    assert "four to a royal (K-Q-J-10) beats keeping the pair of kings" in text
    assert f"by {cost:.2f} credits" in text and "led by royal flush" in text


@pytest.mark.parametrize(
    "pay_table_name, hand, held_cards, expected_cards",
    [
        ("jacks", "Ad Qh Jd Td 9d", "Ad Jd Td", "Qh"),
        ("10/7 db", "Qd Td As 9s 3s", "Qd Td", ""),
        ("jacks", "Js Ts Kd 3s 7c", "Js Ts", "3s"),
        ("jacks", "Kh Th 3h 7c 5d", "Kh Th", ""),
        ("jacks", "6c 6h 9d Js 3c", "Js", ""),
        ("jacks", "2h Kh Qd Js 6h", "Qd Js", ""),
        ("jacks", "As Qs Ts 7d 3s", "As Qs Ts 3s", ""),
    ],
)
def test_penalty_cards_are_the_discards_that_decide(
    pay_table_name, hand, held_cards, expected_cards
):
    verdict = create_verdict(pay_table_name, hand, held_cards)
    assert format_cards(find_penalty_cards(verdict)) == expected_cards


def find_penalty_cards_by_brute_force(
    pay_table, cards, deck, actual_hold, expected_hold
):
    def compute_value(hold, remaining_cards) -> Fraction:
        return naive.evaluate_hold(pay_table, 5, hold.cards, remaining_cards)[0]

    replacements = [card for card in deck if not pay_table.is_wild(card)]
    actual_value = compute_value(actual_hold, deck)
    penalty_cards = []
    for discard in cards:
        if discard in actual_hold.cards + expected_hold.cards or pay_table.is_wild(
            discard
        ):
            continue
        reversal_count = 0
        for replacement in replacements:
            swapped_deck = [discard if card == replacement else card for card in deck]
            value = compute_value(actual_hold, swapped_deck)
            if value > actual_value:
                reversal_count += value >= compute_value(expected_hold, swapped_deck)
        if reversal_count > len(replacements) / 2:
            penalty_cards.append(discard)
    return penalty_cards


@pytest.mark.parametrize("name", ["jacks", "fpdw", "joker kings"])
def test_penalty_cards_agree_with_brute_force_on_a_short_deck(name):
    pay_table = load_table(name)
    rng = random.Random(name)
    # Penalty cards are rare, so sample verdicts with and without them separately.
    remaining_counts = {True: 3, False: 5}
    for _ in range(2000):
        shuffled_cards = rng.sample(pay_table.cards, len(pay_table.cards))
        cards = shuffled_cards[:5]
        deck = shuffled_cards[5:14]
        analysis = analyze_hand(cards, pay_table, gone=shuffled_cards[14:])
        actual_hold = analysis.holds[len(analysis.ties)]
        penalty_cards = find_penalty_cards(grade_hold(analysis, actual_hold.positions))
        if remaining_counts[bool(penalty_cards)]:
            remaining_counts[bool(penalty_cards)] -= 1
            assert penalty_cards == find_penalty_cards_by_brute_force(
                pay_table, cards, deck, actual_hold, analysis.best
            )
        if not any(remaining_counts.values()):
            return
    pytest.fail(f"too few verdicts of one class: {remaining_counts}")
