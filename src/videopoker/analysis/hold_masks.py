"""Hold masks: integers in which bit ``position`` is set if that card is held."""
from __future__ import annotations

from functools import lru_cache
from math import comb, lcm
from typing import Iterable

import numpy as np

from ..rules.cards import HAND_SIZE
from .arrays import FloatArray, Int64Array

HOLD_COUNT = 1 << HAND_SIZE
#: [hold]: the number of cards held.
HELD_CARD_COUNTS = tuple(hold_mask.bit_count() for hold_mask in range(HOLD_COUNT))
#: [hold]: the tie rule prefers the greater: more cards held, then later positions.
#: The low bits are the hold mask.
HOLD_PRIORITIES = tuple(
    card_count * HOLD_COUNT + hold_mask
    for hold_mask, card_count in enumerate(HELD_CARD_COUNTS)
)


def pack_hold_mask(positions: Iterable[int]) -> int:
    """Return the mask that holds the cards at ``positions``."""
    return sum(1 << position for position in positions)


def unpack_hold_mask(hold_mask: int) -> frozenset[int]:
    """Return the positions that ``hold_mask`` holds."""
    return frozenset(
        position for position in range(HAND_SIZE) if hold_mask >> position & 1
    )


@lru_cache(maxsize=None)
def compute_draw_counts(remaining_card_count: int) -> tuple[int, ...]:
    """Return ``[hold]``: the number of draws from ``remaining_card_count`` cards."""
    return tuple(
        comb(remaining_card_count, HAND_SIZE - held_count)
        for held_count in HELD_CARD_COUNTS
    )


def compute_common_scale(remaining_card_count: int) -> tuple[int, Int64Array]:
    """Return a common denominator of all holds, and ``[hold]``: one draw's weight."""
    draw_counts = compute_draw_counts(remaining_card_count)
    scale = lcm(*draw_counts)
    return scale, scale // np.array(draw_counts, np.int64)


def exclude_discards(sums: Int64Array | FloatArray, transposed: bool = False) -> None:
    """Apply Möbius inversion in place to the contiguous array ``sums[hold, ...]``.

    Sums over the hands that contain the held cards become sums over the hands that
    also contain no discard. ``transposed`` applies the transpose of this linear map.
    """
    for position in range(HAND_SIZE):
        # [higher bits, the bit of ``position``, lower bits and the other axes]
        halves = sums.reshape(HOLD_COUNT >> (position + 1), 2, -1)
        if transposed:
            halves[:, 1] -= halves[:, 0]
        else:
            halves[:, 0] -= halves[:, 1]
