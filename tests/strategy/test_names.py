"""The names of holds."""
import random
from itertools import combinations

import pytest

from videopoker import built_in_tables, load_table, parse_cards
from videopoker.strategy.names import describe_hold, name_hold


@pytest.mark.parametrize(
    "pay_table_name, held_text, expected_name, expected_category_name",
    [
        ("jacks", "Qs As Ks", "suited A-K-Q", "three to a royal"),
        ("jacks", "4d Qs", "unsuited Q-4", "two mixed cards"),
        ("jacks", "5d As", "unsuited A-5", "two mixed cards"),
        ("jacks", "Jd Qs", "unsuited Q-J", "two unsuited high cards"),
        ("jacks", "Td Jd", "suited J-10", "two to a royal"),
        ("jacks", "4d 4h", "pair of 4s", "low pair"),
        ("jacks", "4d 4h Ac", "pair of 4s with the ace", "low pair with a kicker"),
        ("jacks", "4d 4h Kc Kd", "two pair (kings and 4s)", "two pair"),
        ("jacks", "7d 7h 7c", "three 7s", "three of a kind"),
        ("jacks", "Ad", "lone ace", "one high card"),
        ("jacks", "Kd 9d 5d 2d", "four to a flush (K-9-5-2)", "four to a flush"),
        ("jacks", "5d 6c 7d 8d", "open straight (8-7-6-5)", "open straight"),
        ("jacks", "5d 6c 7d 8d 9s", "straight", "straight"),
        ("deuces", "2d 7c 7d", "three of a kind (7-7-wild)", "three of a kind"),
        ("deuces", "2d 2c", "two wild cards", "two wild cards"),
    ],
)
def test_hold_has_a_specific_name_and_a_category_name(
    pay_table_name, held_text, expected_name, expected_category_name
):
    pay_table = load_table(pay_table_name)
    held_cards = parse_cards(held_text)
    assert describe_hold(held_cards, pay_table) == expected_name
    assert name_hold(held_cards, pay_table) == expected_category_name


def test_holds_of_one_deal_share_a_name_only_if_their_ranks_are_equal():
    rng = random.Random(1)
    for pay_table in built_in_tables():
        for _ in range(5):
            deal = rng.sample(pay_table.cards, 5)
            ranks_by_name = {}
            holds = [hold for size in range(6) for hold in combinations(deal, size)]
            for held_cards in holds:
                ranks = sorted(
                    0 if pay_table.is_wild(card) else card.rank for card in held_cards
                )
                name = describe_hold(held_cards, pay_table)
                assert ranks_by_name.setdefault(name, ranks) == ranks, name
