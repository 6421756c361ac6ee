"""Rank sets, which are multisets of up to five ranks, and sums over their supersets."""
from __future__ import annotations

from functools import cached_property, lru_cache
from typing import Iterable, Sequence

import numpy as np

from ..rules import DeckSpec, Suit
from ..rules.cards import HAND_SIZE
from ..rules.ranks import JOKER_RANK, RANKS
from .arrays import (
    Float32Array,
    IndexArray,
    Int8Array,
    Int64Array,
    IntArray,
    freeze_array,
)
from .hold_masks import HOLD_COUNT

#: A rank axis is indexed by the rank itself, so its indices 0 and 1 are unused.
RANK_AXIS_SIZE = JOKER_RANK + 1
_BITS_PER_RANK = 3


class RankSets:
    """Every rank set of a deck that has ``supply[rank]`` cards, indexed by size.

    Index 0 is the empty set. ``invalid_index`` represents any set that the deck cannot
    supply, and equals the number of valid sets.
    """

    def __init__(self, supply: Sequence[int]) -> None:
        #: [rank]: the number of cards in the deck.
        self.supply = freeze_array(np.array(supply, np.int8))
        single_card_keys = _pack_rank_counts(np.eye(RANK_AXIS_SIZE, dtype=np.int8))
        keys = np.zeros(1, np.int64)
        counts_by_size = [_unpack_rank_counts(keys)]
        transitions = []
        for _ in range(HAND_SIZE):
            is_available = counts_by_size[-1] < self.supply
            extended_keys = (keys[:, None] + single_card_keys)[is_available]
            keys, key_indices = np.unique(extended_keys, return_inverse=True)
            transitions.append((is_available, key_indices))
            counts_by_size.append(_unpack_rank_counts(keys))
        starts = np.cumsum([0, *map(len, counts_by_size)], dtype=np.intp).tolist()
        #: [size]: the indices of the sets that have that many cards.
        self.size_slices = tuple(map(slice, starts, starts[1:]))
        #: [rank_set, rank]: the number of cards of the rank in the set.
        self.rank_counts: Int8Array = freeze_array(np.concatenate(counts_by_size))
        self.invalid_index: int = starts[-1]
        shape = (self.invalid_index + 1, RANK_AXIS_SIZE)
        successors = np.full(shape, self.invalid_index, np.intp)
        for size, (is_available, key_indices) in enumerate(transitions):
            rows = successors[self.size_slices[size]]
            rows[is_available] = key_indices + starts[size + 1]
        #: [rank_set, rank]: the index of the set with one more card of the rank.
        self.successors: IndexArray = freeze_array(successors)

    @cached_property
    def ranks(self) -> Int8Array:
        """``[position, rank_set]``: the ranks in ascending order, padded with 0."""
        ranks = np.zeros((HAND_SIZE, self.invalid_index), np.int8)
        for size, set_slice in enumerate(self.size_slices[1:], 1):
            counts = self.rank_counts[set_slice].ravel()
            nonzero_indices = np.flatnonzero(counts)
            distinct_ranks = nonzero_indices % RANK_AXIS_SIZE
            card_ranks = np.repeat(distinct_ranks, counts[nonzero_indices])
            ranks[:size, set_slice] = card_ranks.reshape(-1, size).T
        return freeze_array(ranks)

    def find_subsets(self, ranks: IntArray) -> IndexArray:
        """Return ``[hold, hand]``: the set held from ``ranks[position, hand]``."""
        subsets = np.zeros((HOLD_COUNT, ranks.shape[1]), np.intp)
        successors = self.successors.ravel()
        for position, rank in enumerate(ranks):
            bit = 1 << position
            subsets[bit : 2 * bit] = successors[subsets[:bit] * RANK_AXIS_SIZE + rank]
        return subsets

    def compute_superset_sums(
        self, values: Float32Array, supplies: Int8Array
    ) -> Float32Array:
        """Return ``[deck, rank_set, pay_line]``: the sum of ``values`` over supersets.

        ``values[five_card_set, pay_line]`` are -1, 0 or 1. The sum is over every hand
        from ``supplies[deck, rank]`` that contains one fixed choice of the set's cards.
        It is undefined for a set that the deck cannot supply.
        """
        # No sum exceeds 5 * C(54, 5), which is under 2 ** 24, so float32 is exact.
        shape = (len(supplies), self.invalid_index + 1, values.shape[1])
        sums = np.zeros(shape, np.float32)
        sums[:, self.size_slices[HAND_SIZE]] = values
        rows = sums.reshape(-1, values.shape[1])
        # The smaller sets that each deck can supply, by size.
        is_available = (self._partial_counts <= supplies[..., None]).all(axis=1)
        set_indices, deck_indices = np.nonzero(is_available.T)
        bounds = set_indices.searchsorted([part.start for part in self.size_slices])
        first_rows = deck_indices * shape[1]
        successor_rows = self.successors.take(set_indices, axis=0) + first_rows[:, None]
        remaining_counts = supplies.take(deck_indices, axis=0) - self.rank_counts.take(
            set_indices, axis=0
        )
        weights = remaining_counts.astype(np.float32)[:, None]
        output_rows = first_rows + set_indices
        for size in reversed(range(HAND_SIZE)):
            part = slice(bounds[size], bounds[size + 1])
            totals = weights[part] @ rows.take(successor_rows[part], axis=0)
            # A hand is counted once for each of its cards that is outside the set.
            rows[output_rows[part]] = totals[:, 0] / (HAND_SIZE - size)
        return sums

    @cached_property
    def _partial_counts(self) -> Int8Array:
        """``[rank, rank_set]``: ``rank_counts`` of the sets of under five cards."""
        stop = self.size_slices[HAND_SIZE].start
        return freeze_array(self.rank_counts[:stop].T.copy())


def get_deck_rank_sets(deck_spec: DeckSpec) -> RankSets:
    """Return the rank sets of the full deck of ``deck_spec``."""
    return _get_rank_sets(_build_supply(RANKS, deck_spec.joker_count))


def get_suited_rank_sets(deck_spec: DeckSpec) -> RankSets:
    """Return the rank sets of one suit and all wild cards of ``deck_spec``."""
    return _get_rank_sets(_build_supply(deck_spec.wild_ranks, deck_spec.joker_count))


def _build_supply(complete_ranks: Iterable[int], joker_count: int) -> tuple[int, ...]:
    """Return ``[rank]``: 4 for each of ``complete_ranks``, and 1 for other ranks."""
    supply = [int(rank in RANKS) for rank in range(RANK_AXIS_SIZE)]
    for rank in complete_ranks:
        supply[rank] = len(Suit)
    supply[JOKER_RANK] = joker_count
    return tuple(supply)


def _pack_rank_counts(rank_counts: Int8Array) -> Int64Array:
    """Return ``[rank_set]``: ``rank_counts[rank_set, rank]`` as a 48-bit key."""
    shifts = _BITS_PER_RANK * np.arange(RANK_AXIS_SIZE, dtype=np.int64)
    return (rank_counts << shifts).sum(axis=1, dtype=np.int64)


def _unpack_rank_counts(keys: Int64Array) -> Int8Array:
    """Return ``[rank_set, rank]``: the counts packed in ``keys[rank_set]``."""
    shifts = _BITS_PER_RANK * np.arange(RANK_AXIS_SIZE, dtype=np.int64)
    return (keys[:, None] >> shifts).astype(np.int8) & ((1 << _BITS_PER_RANK) - 1)


_get_rank_sets = lru_cache(maxsize=8)(RankSets)
