"""The condition that a hand must satisfy to win a pay line."""
from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from .cards import HAND_SIZE
from .errors import TableError
from .hands import (
    QUICK_QUAD_RANKS,
    HandFeatures,
    HandKind,
    RankPattern,
    RoyalOrder,
    ScalarOrArray,
    build_rank_patterns,
    count_pattern_cards,
)
from .ranks import ACE, JOKER_RANK, format_plural_ranks, format_rank_word, format_ranks
from .text import capitalize_first, format_count_in_words, format_number_word
from .validation import require_integer

_ORDER_ADJECTIVES = {
    RoyalOrder.ASCENDING: "sequential",
    RoyalOrder.EITHER: "reversible",
}


@dataclass(frozen=True)
class HandCondition:
    """A kind of hand, optionally limited by its ranks, kicker, wild cards or order.

    >>> HandCondition(HandKind.FOUR_OF_A_KIND, frozenset({14}), frozenset({2, 3})).name
    'Four aces with 2-3'
    """

    hand_kind: HandKind
    ranks: frozenset[int] | None = None
    kickers: frozenset[int] | None = None
    is_natural: bool = False
    #: The exact number of wild cards in the hand, or None for any.
    wild_count: int | None = None
    order: RoyalOrder | None = None

    def __post_init__(self) -> None:
        if self.wild_count is not None:
            wild_count = require_integer(self.wild_count, "'wild_count'", 0, HAND_SIZE)
            object.__setattr__(self, "wild_count", wild_count)
        if self.order:
            if self.hand_kind is not HandKind.ROYAL_FLUSH:
                raise TableError(
                    f"'order' is only for a royal flush, not {self.hand_kind.value}"
                )
            # An ordered royal is natural by definition, so the flag would be redundant.
            object.__setattr__(self, "is_natural", False)
        if self.ranks and self.hand_kind is HandKind.QUICK_QUAD:
            if not self.ranks <= QUICK_QUAD_RANKS:
                raise TableError(
                    "a quick quad's 'ranks' must be within 2-T, "
                    f"not {format_ranks(self.ranks)}"
                )
        elif self.ranks and not self.hand_kind.set_size:
            raise TableError(
                "'ranks' is only for a pair, three to five of a kind, or a quick quad, "
                f"not {self.hand_kind.value}"
            )
        if self.ranks and JOKER_RANK in self.ranks:
            raise TableError("'ranks' cannot name the joker, which has no rank")
        if self.kickers and self.hand_kind is not HandKind.FOUR_OF_A_KIND:
            raise TableError(
                f"'kicker' is only for four of a kind, not {self.hand_kind.value}"
            )

    @property
    def name(self) -> str:
        """The default name of a pay line with this condition."""
        name = self.hand_kind.value
        set_size = self.hand_kind.set_size
        if self.ranks and set_size:
            lowest_rank = min(self.ranks)
            plural_ranks = format_plural_ranks(self.ranks)
            if set_size > 2:
                name = f"{format_number_word(set_size)} {plural_ranks}"
            elif len(self.ranks) == ACE + 1 - lowest_rank > 1:
                name = f"{format_rank_word(lowest_rank)}s or better"
            else:
                name = f"pair of {plural_ranks}"
        elif self.ranks:
            name += f" {format_plural_ranks(self.ranks)}"
        if self.order:
            name = f"{_ORDER_ADJECTIVES[self.order]} royal"
        if self.wild_count is not None:
            name += f", {format_count_in_words(self.wild_count, 'wild card')}"
        if self.kickers:
            name += f" with {format_ranks(self.kickers)}"
        return capitalize_first(f"natural {name}" if self.is_natural else name)

    @cached_property
    def patterns(self) -> tuple[RankPattern, ...]:
        """The rank patterns that satisfy the condition."""
        return build_rank_patterns(self.hand_kind, self.ranks, self.kickers)

    @cached_property
    def card_count(self) -> int:
        """The number of cards that make the win: 2 for a pair, 5 for a flush."""
        if self.hand_kind.requires_one_suit:
            return HAND_SIZE
        return count_pattern_cards(self.patterns[0])

    def allows_shape(self, rank_count: int, wild_count: int, is_suited: bool) -> bool:
        """Return False if no hand with ``rank_count`` distinct natural ranks qualifies.

        It only saves calls of :meth:`is_satisfied_by`, which decides.
        """
        if self.hand_kind.requires_one_suit and not is_suited:
            return False
        spare_count = HAND_SIZE - count_pattern_cards(self.patterns[0])
        return any(
            length - wild_count <= rank_count <= length + spare_count
            for length in set(map(len, self.patterns))
        )

    def is_satisfied_by(self, hand_features: HandFeatures) -> ScalarOrArray:
        """Return whether the hand, or each hand, in ``hand_features`` qualifies."""
        is_natural = self.is_natural or self.order is not None
        is_match = hand_features.matches(self.hand_kind, self.patterns, is_natural)
        if self.wild_count is not None:
            is_match = is_match & (hand_features.wild_count == self.wild_count)
        if self.order:
            is_ordered = hand_features.rank_sequence in self.order.rank_sequences
            is_match = is_match & is_ordered
        return is_match
