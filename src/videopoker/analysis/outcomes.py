"""The pay line that each five-card rank set wins, computed by the rules as arrays.

Every ``pay_line`` axis ends with an extra index for a hand that wins nothing.
"""
from __future__ import annotations

from functools import lru_cache

import numpy as np

from ..rules import DeckSpec, HandCondition, PayTable
from ..rules.cards import HAND_SIZE
from ..rules.hands import HandFeatures
from .arrays import (
    BoolArray,
    Float32Array,
    IndexArray,
    Int8Array,
    Int64Array,
    freeze_array,
)
from .rank_sets import get_deck_rank_sets, get_suited_rank_sets


class Outcomes:
    """The pay lines won by all hands, given the order of ``conditions`` by pay.

    A hand's outcome is the sum of a *base*, which is what its ranks win, and a
    *suited correction* if its natural cards share a suit.
    """

    def __init__(
        self,
        deck_spec: DeckSpec,
        conditions: tuple[HandCondition, ...],
        precedence: tuple[int, ...],
    ) -> None:
        self.deck_spec = deck_spec
        self.rank_sets = get_deck_rank_sets(deck_spec)
        self.suited_sets = get_suited_rank_sets(deck_spec)
        hand_count = len(_build_hand_features(deck_spec).is_suited)
        pay_line_indices = np.full(hand_count, len(conditions), np.intp)
        for index in reversed(precedence):
            pay_line_indices[_match_condition(deck_spec, conditions[index])] = index
        freeze_array(pay_line_indices)
        base_set_indices = _map_suited_sets(deck_spec)
        suited_start = hand_count - len(base_set_indices)
        #: [five_card_set]: the pay line won by the ranks alone.
        self.base_pay_line_indices = pay_line_indices[:suited_start]
        #: [five_card_suited_set]: the pay line won with a common suit, and without.
        self.suited_pay_line_indices = pay_line_indices[suited_start:]
        self._unsuited_pay_line_indices = freeze_array(
            self.base_pay_line_indices[base_set_indices]
        )
        one_hot = np.eye(len(conditions) + 1, dtype=np.float32)
        self._base = freeze_array(one_hot.take(self.base_pay_line_indices, axis=0))
        self._correction = freeze_array(
            one_hot[self.suited_pay_line_indices] - self._base[base_set_indices]
        )
        base_counts = self.count_base_outcomes(self.rank_sets.supply)
        [correction_counts] = self.count_corrections(self.suited_sets.supply[None])
        #: The results of those two methods for a full deck, as integers.
        self.base_counts = freeze_array(base_counts.astype(np.int64))
        self.correction_counts = freeze_array(correction_counts.astype(np.int64))

    def count_base_outcomes(self, supply: Int8Array) -> Float32Array:
        """Return ``[rank_set, pay_line]``: the hands that contain the set.

        The hands come from ``supply[rank]``, and are scored by their ranks alone.
        """
        [sums] = self.rank_sets.compute_superset_sums(self._base, supply[None])
        return freeze_array(sums)

    def count_corrections(self, supplies: Int8Array) -> Float32Array:
        """Return ``[suit, suited_set, pay_line]``: each suit's change in those counts.

        ``supplies[suit, rank]`` has the cards of that suit, and the wild cards.
        """
        sums = self.suited_sets.compute_superset_sums(self._correction, supplies)
        return freeze_array(sums)

    def has_negative_correction(self, values: Int64Array) -> bool:
        """Return whether a common suit can lower a hand's ``values[pay_line]``."""
        suited_values = values[self.suited_pay_line_indices]
        return bool((suited_values < values[self._unsuited_pay_line_indices]).any())


def get_outcomes(pay_table: PayTable, bet: int) -> Outcomes:
    """Return the cached outcomes, which depend only on the order of pays at ``bet``."""
    conditions = tuple(pay_line.condition for pay_line in pay_table.lines)
    precedence = tuple(pay_table.get_precedence(bet))
    return _get_cached_outcomes(pay_table.deck_spec, conditions, precedence)


def get_pays(pay_table: PayTable, bet: int) -> list[int]:
    """Return ``[pay_line]``: the credits won at ``bet``, ending with 0 for no win."""
    return [*(pay_line.get_pay(bet) for pay_line in pay_table.lines), 0]


_get_cached_outcomes = lru_cache(maxsize=8)(Outcomes)


@lru_cache(maxsize=4)
def _build_hand_features(deck_spec: DeckSpec) -> HandFeatures:
    """Return the features of all five-card rank sets, and then of the suited sets."""
    base_counts, suited_counts = (
        rank_sets.rank_counts[rank_sets.size_slices[HAND_SIZE]]
        for rank_sets in (
            get_deck_rank_sets(deck_spec),
            get_suited_rank_sets(deck_spec),
        )
    )
    # [rank, hand]
    rank_counts = freeze_array(np.concatenate([base_counts, suited_counts]).T.copy())
    wild_counts = rank_counts[sorted(deck_spec.wild_ranks)].sum(axis=0, dtype=np.int8)
    # Five wild cards have every suit, so no correction applies to them.
    is_suited = wild_counts == HAND_SIZE
    is_suited[len(base_counts) :] = True
    return HandFeatures(
        dict(enumerate(rank_counts)), freeze_array(is_suited), deck_spec.wild_ranks
    )


@lru_cache(maxsize=4)
def _map_suited_sets(deck_spec: DeckSpec) -> IndexArray:
    """Return ``[five_card_suited_set]``: its index among the five-card rank sets."""
    rank_sets = get_deck_rank_sets(deck_spec)
    suited_sets = get_suited_rank_sets(deck_spec)
    ranks = suited_sets.ranks[:, suited_sets.size_slices[HAND_SIZE]]
    set_indices = np.zeros(ranks.shape[1], np.intp)
    for position_ranks in ranks:
        set_indices = rank_sets.successors[set_indices, position_ranks]
    return freeze_array(set_indices - rank_sets.size_slices[HAND_SIZE].start)


@lru_cache(maxsize=512)
def _match_condition(deck_spec: DeckSpec, condition: HandCondition) -> BoolArray:
    """Return whether each hand of ``_build_hand_features`` satisfies ``condition``."""
    return freeze_array(condition.is_satisfied_by(_build_hand_features(deck_spec)))
