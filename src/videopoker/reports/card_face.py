"""A playing card as plain data, for views."""
from typing import AbstractSet, Iterable, NamedTuple

from ..rules import Card, Suit
from ..rules.ranks import format_rank_word


class CardFace(NamedTuple):
    """What a view needs to draw a card. A joker has no ``suit``."""

    rank: int
    suit: Suit | None
    #: The text that parses back to the card: ``Th``.
    code: str
    #: The text in the card's corner: ``10♥``.
    label: str
    is_wild: bool = False

    @property
    def name(self) -> str:
        """The card in words, for a screen reader: ``10 of hearts``."""
        if self.suit is None:
            return "joker"
        name = f"{format_rank_word(self.rank)} of {self.suit.name.lower()}"
        return f"wild {name}" if self.is_wild else name


def build_card_faces(
    cards: Iterable[Card], wild_ranks: AbstractSet[int] = frozenset()
) -> tuple[CardFace, ...]:
    """Return the faces of ``cards``, marking those with a rank in ``wild_ranks``."""
    return tuple(
        CardFace(card.rank, card.suit, str(card), card.label, card.rank in wild_ranks)
        for card in cards
    )
