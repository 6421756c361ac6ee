"""Random suits for the cards of a deal class."""
import random
from typing import Iterable

from ..rules import Card, Suit


def permute_suits(cards: Iterable[Card], rng: random.Random) -> list[Card]:
    """Return ``cards`` under one random permutation of the suits."""
    suit_map = dict(zip(Suit, rng.sample(list(Suit), len(Suit))))
    return [Card(card.rank, card.suit and suit_map[card.suit]) for card in cards]
