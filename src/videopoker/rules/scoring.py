"""Scoring single hands quickly: a round can have a hundred."""
from __future__ import annotations

from typing import AbstractSet, Mapping, Sequence

from .cards import Card
from .hand_condition import HandCondition
from .hands import HandFeatures, has_one_suit

#: The arguments of ``HandCondition.allows_shape``.
_Shape = tuple[int, int, bool]


class HandScorer:
    """Finds the first of ``conditions``, keyed by pay line index, that a hand meets."""

    def __init__(
        self, conditions: Mapping[int, HandCondition], wild_ranks: AbstractSet[int]
    ) -> None:
        self._conditions = conditions
        self._wild_ranks = wild_ranks
        self._has_order = any(condition.order for condition in conditions.values())
        self._indices_by_hand: dict[tuple[int, ...], int | None] = {}
        self._candidates_by_shape: dict[_Shape, list[int]] = {}

    def find_index(self, hand: Sequence[Card]) -> int | None:
        """Return the index of the pay line that ``hand`` wins, or None."""
        ranks = [card.rank for card in hand]
        is_suited = has_one_suit(hand, self._wild_ranks)
        if not (is_suited and self._has_order):
            ranks.sort()
        key = (is_suited, *ranks)
        if key not in self._indices_by_hand:
            self._indices_by_hand[key] = self._score_ranks(ranks, is_suited)
        return self._indices_by_hand[key]

    def _score_ranks(self, ranks: list[int], is_suited: bool) -> int | None:
        hand_features = HandFeatures.from_ranks(ranks, is_suited, self._wild_ranks)
        rank_count = len(set(ranks) - self._wild_ranks)
        shape = (rank_count, hand_features.wild_count, is_suited)
        if shape not in self._candidates_by_shape:
            self._candidates_by_shape[shape] = [
                index
                for index, condition in self._conditions.items()
                if condition.allows_shape(*shape)
            ]
        for index in self._candidates_by_shape[shape]:
            if self._conditions[index].is_satisfied_by(hand_features):
                return index
        return None
