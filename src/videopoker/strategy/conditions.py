"""The conditions that an override rule can depend on, such as penalty cards."""
from __future__ import annotations

from functools import lru_cache

import numpy as np

from ..analysis.arrays import BoolArray, IndexArray, Int64Array, IntArray, freeze_array
from ..analysis.deal_classes import DealClasses
from ..rules.cards import HAND_SIZE
from ..rules.ranks import RANKS, STRAIGHTS, format_rank_word

#: [position, 1]
_POSITIONS = freeze_array(np.arange(HAND_SIZE, dtype=np.int8)[:, None])
#: [straight, 1]: one bit for each of its ranks.
_STRAIGHT_MASKS = freeze_array(
    np.array([[sum(1 << rank for rank in ranks)] for ranks in STRAIGHTS], np.int32)
)


@lru_cache(maxsize=None)
def format_condition_pair(subject: str, noun: str) -> tuple[str, str]:
    """Return the texts of "``subject`` a ``noun``" and of its negation."""
    article = "an" if noun.startswith(("8", "ace")) else "a"
    return f"{subject} {article} {noun}", f"{subject} no {noun}"


#: The text of each condition, followed by its negation. "It" is the replacement hold.
CONDITIONS = tuple(
    text
    for subject, nouns in (
        ("it has", ["flush penalty", "straight penalty"]),
        ("the usual hold has", ["flush penalty", "straight penalty"]),
        ("you were dealt", ["pair", *map(format_rank_word, RANKS)]),
        ("it has", map(format_rank_word, RANKS)),
    )
    for noun in nouns
    for text in format_condition_pair(subject, noun)
)


def evaluate_conditions(
    deal_classes: DealClasses,
    deals: IndexArray,
    replacement_masks: Int64Array,
    default_masks: Int64Array,
) -> BoolArray:
    """Return [condition, deal]: the truth value of each of ``CONDITIONS``.

    ``replacement_masks`` and ``default_masks`` have a hold mask for each of ``deals``.
    """
    dealt_cards = DealtCards(deal_classes, deals)
    truth_values = []
    for hold_masks in (replacement_masks, default_masks):
        truth_values.append(dealt_cards.detect_flush_penalties(hold_masks))
        truth_values.append(dealt_cards.detect_straight_penalties(hold_masks))
    truth_values.append(dealt_cards.has_pair)
    held_ranks = dealt_cards.merge_ranks(replacement_masks)
    for rank_masks in (dealt_cards.rank_masks, held_ranks):
        truth_values += [(rank_masks & (1 << rank)) > 0 for rank in RANKS]
    with_negations = np.stack([truth_values, np.logical_not(truth_values)], axis=1)
    return with_negations.reshape(len(CONDITIONS), len(deals))


class DealtCards:
    """The natural cards of ``deals``. Each result, and ``hold_masks``, is [deal]."""

    def __init__(self, deal_classes: DealClasses, deals: IndexArray) -> None:
        ranks = deal_classes.ranks.take(deals, axis=1)
        is_natural = ~deal_classes.is_wild[ranks]
        # [position, deal]: the bit of the card's rank or suit, or 0 for a wild card.
        self._rank_bits = is_natural << ranks.astype(np.int32)
        self._suit_bits = is_natural << deal_classes.suits.take(deals, axis=1)
        #: One bit for each rank that was dealt.
        self.rank_masks: IntArray = np.bitwise_or.reduce(self._rank_bits)
        # The sum of the bits exceeds their union only if a rank is repeated.
        rank_sums = self._rank_bits.sum(axis=0, dtype=np.int32)
        self.has_pair: BoolArray = rank_sums > self.rank_masks

    def merge_ranks(self, hold_masks: Int64Array) -> IntArray:
        """Return one bit for each rank that is held."""
        return _merge_held_bits(self._rank_bits, hold_masks)

    def detect_flush_penalties(self, hold_masks: Int64Array) -> BoolArray:
        """Return whether the hold is suited, and a discard has its suit."""
        held_suits = _merge_held_bits(self._suit_bits, hold_masks)
        discarded_suits = _merge_held_bits(self._suit_bits, ~hold_masks)
        is_suited = (held_suits & (held_suits - 1)) == 0
        return is_suited & ((held_suits & discarded_suits) > 0)

    def detect_straight_penalties(self, hold_masks: Int64Array) -> BoolArray:
        """Return whether a discard of another rank fits a straight of the hold."""
        held_ranks = self.merge_ranks(hold_masks)
        discarded_ranks = self.rank_masks & ~held_ranks
        contains_hold = (held_ranks & ~_STRAIGHT_MASKS) == 0
        contains_discard = (discarded_ranks & _STRAIGHT_MASKS) > 0
        return (contains_hold & contains_discard).any(axis=0) & (held_ranks > 0)


def _merge_held_bits(card_bits: IntArray, hold_masks: Int64Array) -> IntArray:
    """Return [deal]: the union of ``card_bits[position, deal]`` over the held cards."""
    is_held = (hold_masks.astype(np.int8) >> _POSITIONS) & 1
    return np.bitwise_or.reduce(card_bits * is_held)
