import random
from collections import Counter
from dataclasses import replace
from itertools import combinations_with_replacement
from math import comb, prod

import pytest

from videopoker import load_table
from videopoker.rules import (
    Card,
    DeckSpec,
    HandCondition,
    HandKind,
    InputError,
    PayLine,
    PayTable,
    TableError,
    format_cards,
)
from videopoker.rules.auto_hold import select_winning_hold
from videopoker.rules.ranks import RANKS

from ..reference import REFERENCE_HANDS, UNUSUAL_PAY_TABLES, build_pay_table, naive


def test_pay_line_counts_over_every_hand_match_the_published_ones(jacks):
    # Scoring depends only on the ranks and on whether the suits are equal.
    counts = Counter()
    for ranks in combinations_with_replacement(RANKS, 5):
        if len(set(ranks)) == 1:
            continue
        flush_count = 4 * (len(set(ranks)) == 5)
        hand_count = prod(comb(4, size) for size in Counter(ranks).values())
        for suits, count in (
            ("ccccc", flush_count),
            ("cdhsc", hand_count - flush_count),
        ):
            if count:
                hand = list(map(Card, ranks, suits))
                counts[jacks.find_pay_line_index(hand, 5)] += count
    expected_counts = [4, 36, 624, 3744, 5108, 10200, 54912, 123552, 337920]
    assert [counts[index] for index in range(9)] == expected_counts


@pytest.mark.parametrize("case", REFERENCE_HANDS, ids=lambda case: case["shows"])
def test_wins_match_the_reference_hands(case):
    assert load_table(case["table"]).win(case["cards"], case["bet"]) == case["wins"]


@pytest.mark.parametrize(
    "name", [*UNUSUAL_PAY_TABLES, "deuces and joker", "bonus deuces", "tdb"]
)
def test_scoring_agrees_with_trying_every_substitution(name):
    pay_table, rng = UNUSUAL_PAY_TABLES.get(name) or load_table(name), random.Random(1)
    for _ in range(600):
        # Few ranks or one suit make the rare lines common.
        rank_count, suit_count = rng.choice([(2, 4), (4, 4), (13, 1), (13, 4)])
        ranks = rng.sample(range(2, 15), rank_count)
        pool = [
            card
            for card in pay_table.cards
            if card.rank in ranks
            and card.suit in "cdhs"[:suit_count]
            or pay_table.is_wild(card)
        ]
        hand = rng.sample(pool, 5)
        assert (
            pay_table.find_pay_line_index(hand, 5)
            == naive.create_scorer(pay_table, 5)(hand)[1]
        ), hand


def test_the_highest_pay_line_depends_on_the_bet_and_ties_go_to_the_earlier():
    pay_table = build_pay_table(("pair", [3, 4, 4, 4, 4]), ("two pair", 2))
    names = [pay_table.score("2c 2d 3c 3d 9s", bet).name for bet in (1, 2, 3)]
    assert names == ["Pair", "Pair", "Two pair"]


@pytest.mark.parametrize(
    "name, hand, expected_hold",
    [
        ("jacks", "Js 4c Jh 9d 2s", "Js Jh"),
        ("jacks", "7s 4c 7h 9d 2s", ""),
        ("jacks", "7s 4c 7h 4d As", "7s 4c 7h 4d"),
        ("jacks", "3s 3c 3h 3d As", "3s 3c 3h 3d"),
        ("jacks", "3s 8s 9s Js As", "3s 8s 9s Js As"),
        ("ddb", "3s 3c 3h 3d As", "3s 3c 3h 3d As"),
        ("ddb", "3s 3c 3h 3d 9s", "3s 3c 3h 3d"),
        ("fpdw", "2s 5c 9h Jd Ks", "2s"),
        ("fpdw", "2s 5c 5h Jd Ks", "2s 5c 5h"),
        ("fpdw", "2s 2c 2h 2d Ks", "2s 2c 2h 2d"),
        ("joker kings", "Jk Ah Kc 6d 3s", "Jk Ah"),
        ("joker kings", "Jk 9h 9c Ad 3s", "Jk 9h 9c"),
        ("joker kings", "Jk Kh 9c 6d 3s", "Jk Kh"),
    ],
)
def test_winning_auto_hold_keeps_the_winning_and_wild_cards(name, hand, expected_hold):
    pay_table = load_table(name)
    cards = pay_table.parse_hand(hand)
    assert (
        format_cards(cards[i] for i in sorted(select_winning_hold(pay_table, cards, 5)))
        == expected_hold
    )


@pytest.mark.parametrize(
    "hand, expected_name",
    [("Jk Jk 9c 9d 9h", "Five of a kind"), ("Jk Jk 9c 5d 2h", "Three of a kind")],
)
def test_two_jokers_are_both_wild(hand, expected_name):
    pay_table = replace(load_table("joker kings"), deck_spec=DeckSpec(joker_count=2))
    assert pay_table.score(hand).name == expected_name


def test_a_one_joker_table_rejects_two_jokers():
    with pytest.raises(InputError, match="has only one joker"):
        load_table("joker kings").score("Jk Jk 9c 9d 9h")


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ((HandKind.FLUSH, frozenset({2})), "'ranks' is only for"),
        ((HandKind.PAIR, frozenset({15})), "cannot name the joker"),
        ((HandKind.PAIR, None, frozenset({2})), "'kicker' is only for"),
    ],
)
def test_an_impossible_condition_is_rejected(arguments, cause):
    with pytest.raises(TableError, match=cause):
        HandCondition(*arguments)


@pytest.mark.parametrize(
    "arguments, expected_name",
    [
        ((HandKind.PAIR, frozenset({13, 14})), "Kings or better"),
        ((HandKind.PAIR, frozenset({14})), "Pair of aces"),
        ((HandKind.THREE_OF_A_KIND, frozenset({13, 14})), "Three kings-aces"),
        ((HandKind.FOUR_OF_A_KIND, None, frozenset({9})), "Four of a kind with 9"),
        ((HandKind.ROYAL_FLUSH, None, None, True), "Natural royal flush"),
    ],
)
def test_a_condition_names_its_pay_line(arguments, expected_name):
    assert HandCondition(*arguments).name == expected_name


@pytest.mark.parametrize("pays", [(1, 2, 3, 4), (-1,) * 5, (10_000_001,) * 5])
def test_invalid_pays_are_rejected(pays):
    with pytest.raises(TableError, match="pay"):
        PayLine(HandCondition(HandKind.PAIR), pays)


@pytest.mark.parametrize("line_count", [0, 101])
def test_a_pay_table_limits_its_pay_lines(jacks, line_count):
    with pytest.raises(TableError, match=f"not {line_count}"):
        PayTable("Odd", jacks.lines[:1] * line_count)


def test_a_joker_kicker_needs_a_joker():
    condition = HandCondition(HandKind.FOUR_OF_A_KIND, kickers=frozenset({15}))
    with pytest.raises(TableError, match="pay line 1: a joker kicker"):
        PayTable("Odd", (PayLine(condition, (1,) * 5),))


def test_the_jackpot_is_the_natural_royal_even_if_it_pays_less():
    pay_table = load_table("fpdw").with_pay(0, 1)
    assert pay_table.royal_index == 0


def test_an_edited_pay_table_is_renamed_once(jacks):
    edited_table = jacks.with_pay(0, 5000).with_pay(1, 1, bet=1)
    assert edited_table.name == "9/6 Jacks or Better, edited"


def test_an_unchanged_pay_keeps_the_name(jacks):
    assert jacks.with_pay(0, 4000) is jacks


def test_only_the_wild_ranks_are_wild():
    pay_table = load_table("fpdw")
    assert format_cards(filter(pay_table.is_wild, pay_table.cards)) == "2c 2d 2h 2s"


def test_a_name_loses_its_control_characters(jacks):
    assert replace(jacks, name="My\x1b\n game").name == "My game"


def test_a_name_has_at_most_100_characters(jacks):
    with pytest.raises(TableError, match="not 101"):
        replace(jacks, name="x" * 101)


def test_the_longest_name_can_be_marked_as_edited(jacks):
    assert len(replace(jacks, name="x" * 100).with_pay(0, 1).name) == 100


def test_auto_hold_prefers_the_pattern_with_most_natural_cards():
    pay_table = build_pay_table(("pair", 1), wild=["joker"])
    hand = pay_table.parse_hand("Jk 5h 5c Ad 9s")
    assert select_winning_hold(pay_table, hand, 5) == {0, 1, 2}
