"""Policies that hold cards for the player."""
from typing import Callable, Sequence

from .cards import HAND_SIZE, Card
from .hands import HandFeatures
from .pay_table import PayLine, PayTable

#: Maps the pay table, the deal, the bet and the cards seen to the positions to hold.
HoldPolicy = Callable[[PayTable, Sequence[Card], int, Sequence[Card]], frozenset[int]]


def select_winning_hold(
    pay_table: PayTable, hand: Sequence[Card], bet: int, seen_cards: Sequence[Card] = ()
) -> frozenset[int]:
    """Return the positions of the cards that make ``hand`` win, and of wild cards."""
    pay_line = pay_table.score(hand, bet)
    if pay_line and pay_line.get_pay(bet):
        return find_winning_positions(pay_table, hand, pay_line)
    return frozenset(
        position for position, card in enumerate(hand) if pay_table.is_wild(card)
    )


def find_winning_positions(
    pay_table: PayTable, hand: Sequence[Card], pay_line: PayLine
) -> frozenset[int]:
    """Return the positions of the cards, wild ones included, that make ``pay_line``."""
    condition = pay_line.condition
    if condition.card_count == HAND_SIZE:
        return frozenset(range(HAND_SIZE))
    ranks = [card.rank for card in hand]
    wild_ranks = pay_table.wild_ranks
    hand_features = HandFeatures.from_ranks(ranks, False, wild_ranks)
    patterns = condition.patterns
    missing_counts = hand_features.count_missing_cards(patterns, condition.is_natural)
    min_missing_count = min(missing_counts)
    # Several patterns can match: take the highest of those with most natural cards.
    rank_sets = [
        dict(pattern).keys()
        for pattern, missing_count in zip(patterns, missing_counts)
        if missing_count == min_missing_count
    ]
    best_ranks = max(rank_sets[::-1], key=lambda keys: sum(map(ranks.count, keys)))
    winning_ranks = wild_ranks.union(best_ranks)
    return frozenset(
        [position for position, rank in enumerate(ranks) if rank in winning_ranks]
    )
