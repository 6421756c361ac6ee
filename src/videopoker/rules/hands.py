"""The kinds of poker hand, and the one test of whether five cards make one.

A kind is a list of rank patterns: a full house is {K: 3, 7: 2} or any of 155 others.
A hand matches a pattern if it has at least as many wild cards as missing cards.

:class:`HandFeatures` uses only arithmetic, ``&`` and ``|``. So it scores one hand when
given numbers, and thousands at once when the analysis gives it arrays.
"""
from __future__ import annotations

import enum
from collections import Counter
from functools import lru_cache
from itertools import combinations, permutations
from typing import AbstractSet, Any, Iterable, Mapping, Sequence

from .cards import HAND_SIZE, Card
from .ranks import ACE, JOKER_RANK, RANKS, ROYAL, STRAIGHTS, TEN

#: Pairs of a rank and its number of cards.
RankPattern = tuple[tuple[int, int], ...]
#: A number or boolean for one hand, or an array with one for each of many hands.
ScalarOrArray = Any


class HandKind(enum.Enum):
    """A kind of hand, weakest first. Its value is its name in a pay table file."""

    PAIR = "pair"
    TWO_PAIR = "two pair"
    THREE_OF_A_KIND = "three of a kind"
    STRAIGHT = "straight"
    FLUSH = "flush"
    FULL_HOUSE = "full house"
    #: Three 2s to 10s whose other two cards add up to their rank. An ace counts 1.
    QUICK_QUAD = "quick quad"
    FOUR_OF_A_KIND = "four of a kind"
    STRAIGHT_FLUSH = "straight flush"
    FIVE_OF_A_KIND = "five of a kind"
    ROYAL_FLUSH = "royal flush"

    @property
    def set_size(self) -> int | None:
        """2 to 5 for a kind made of one rank; otherwise None."""
        return _SET_SIZES.get(self)

    @property
    def requires_one_suit(self) -> bool:
        """Whether this is a flush, a straight flush or a royal flush."""
        return self in _SUITED_KINDS


class RoyalOrder(enum.Enum):
    """The arrangements of a natural royal that win. Its value is its name in a file."""

    #: T J Q K A, from left to right.
    ASCENDING = "ascending"
    EITHER = "either"

    @property
    def rank_sequences(self) -> tuple[tuple[int, ...], ...]:
        """The ranks at positions 0 to 4, for each winning arrangement."""
        ranks = tuple(sorted(ROYAL))
        return (ranks,) if self is RoyalOrder.ASCENDING else (ranks, ranks[::-1])


QUICK_QUAD_RANKS = frozenset(range(2, TEN + 1))
_SUITED_KINDS = (HandKind.FLUSH, HandKind.STRAIGHT_FLUSH, HandKind.ROYAL_FLUSH)
_NO_CARDS = dict.fromkeys([*RANKS, JOKER_RANK], 0)
_SET_SIZES = {
    HandKind.PAIR: 2,
    HandKind.THREE_OF_A_KIND: 3,
    HandKind.FOUR_OF_A_KIND: 4,
    HandKind.FIVE_OF_A_KIND: 5,
}


@lru_cache(maxsize=1024)
def build_rank_patterns(
    hand_kind: HandKind,
    ranks: frozenset[int] | None = None,
    kickers: frozenset[int] | None = None,
) -> tuple[RankPattern, ...]:
    """Return the patterns of ``hand_kind``, limited to ``ranks`` and ``kickers``."""
    if set_size := hand_kind.set_size:
        set_counts = [Counter({rank: set_size}) for rank in sorted(ranks or RANKS)]
        kicker_counts = [Counter([rank]) for rank in sorted(kickers or ())]
        return tuple(
            tuple((set_count + kicker_count).items())
            for set_count in set_counts
            for kicker_count in kicker_counts or [Counter()]
        )
    if hand_kind is HandKind.TWO_PAIR:
        return tuple(((low, 2), (high, 2)) for low, high in combinations(RANKS, 2))
    if hand_kind is HandKind.FULL_HOUSE:
        return tuple(((trips, 3), (pair, 2)) for trips, pair in permutations(RANKS, 2))
    if hand_kind is HandKind.QUICK_QUAD:
        return tuple(
            _build_quick_quad_pattern(rank, addend)
            for rank in sorted(ranks or QUICK_QUAD_RANKS)
            for addend in range(1, rank // 2 + 1)
        )
    if hand_kind is HandKind.FLUSH:
        return ((),)
    straights = [ROYAL] if hand_kind is HandKind.ROYAL_FLUSH else STRAIGHTS
    return tuple(tuple((rank, 1) for rank in straight) for straight in straights)


def _build_quick_quad_pattern(rank: int, addend: int) -> RankPattern:
    """Return three of ``rank``, with ``addend`` and the rest of its value."""
    other_ranks = [ACE if value == 1 else value for value in (addend, rank - addend)]
    return ((rank, 3), *Counter(other_ranks).items())


def count_pattern_cards(pattern: RankPattern) -> int:
    """Return the number of cards in ``pattern``."""
    return sum(size for _, size in pattern)


class _MissingCounts(dict[tuple[int, int], ScalarOrArray]):
    """For a rank and a set size, the wild cards required. Computed on first use."""

    def __init__(
        self, rank_counts: Mapping[int, ScalarOrArray], wild_ranks: AbstractSet[int]
    ) -> None:
        self._rank_counts = rank_counts
        self._wild_ranks = wild_ranks

    def __missing__(self, rank_and_size: tuple[int, int]) -> ScalarOrArray:
        rank, size = rank_and_size
        count = self._rank_counts[rank]
        is_wild = rank in self._wild_ranks
        if rank == JOKER_RANK:
            # No wild card replaces a joker kicker, and that joker has no other use.
            missing_count = (count == 0) * (HAND_SIZE + 1) + is_wild
        else:
            count = count * (not is_wild)
            missing_count = (size - count) * (size > count)
        self[rank_and_size] = missing_count
        return missing_count


class HandFeatures:
    """The properties of a hand that scoring depends on.

    ``rank_counts`` maps each rank to its number of cards. ``is_suited`` is whether the
    cards outside ``wild_ranks`` share a suit. ``rank_sequence`` is the ranks from left
    to right; the analysis omits it, since its hands are unordered.
    """

    def __init__(
        self,
        rank_counts: Mapping[int, ScalarOrArray],
        is_suited: ScalarOrArray,
        wild_ranks: AbstractSet[int],
        rank_sequence: tuple[int, ...] = (),
    ) -> None:
        self.is_suited = is_suited
        self.rank_sequence = rank_sequence
        self.wild_count = sum(map(rank_counts.__getitem__, wild_ranks))
        self._wild_missing_counts = _MissingCounts(rank_counts, wild_ranks)
        self._natural_missing_counts = _MissingCounts(rank_counts, frozenset())

    @classmethod
    def from_ranks(
        cls, ranks: Sequence[int], is_suited: bool, wild_ranks: AbstractSet[int]
    ) -> HandFeatures:
        """Return the features of the one hand with ``ranks``."""
        rank_counts = _NO_CARDS.copy()
        for rank in ranks:
            rank_counts[rank] += 1
        return cls(rank_counts, is_suited, wild_ranks, tuple(ranks))

    def matches(
        self, hand_kind: HandKind, patterns: Iterable[RankPattern], is_natural: bool
    ) -> ScalarOrArray:
        """Return whether the hand makes ``hand_kind`` by any of ``patterns``.

        With ``is_natural``, a wild card counts only as the card printed on it.
        """
        usable_wild_count = 0 if is_natural else self.wild_count
        is_match: ScalarOrArray = False
        for missing_count in self.count_missing_cards(patterns, is_natural):
            is_match = is_match | (missing_count <= usable_wild_count)
        if hand_kind.requires_one_suit:
            is_match = is_match & self.is_suited
            is_match = is_match & (self.wild_count <= usable_wild_count)
        return is_match

    def count_missing_cards(
        self, patterns: Iterable[RankPattern], is_natural: bool
    ) -> list[ScalarOrArray]:
        """Return the number of wild cards that each of ``patterns`` requires."""
        missing_counts = (
            self._natural_missing_counts if is_natural else self._wild_missing_counts
        )
        totals = []
        for pattern in patterns:
            total = 0
            for rank_and_size in pattern:
                total = total + missing_counts[rank_and_size]
            totals.append(total)
        return totals


def has_one_suit(hand: Iterable[Card], wild_ranks: AbstractSet[int]) -> bool:
    """Return whether the cards of ``hand`` outside ``wild_ranks`` share a suit."""
    return len({card.suit for card in hand if card.rank not in wild_ranks}) <= 1
