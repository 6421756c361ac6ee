"""Example deals that illustrate the rows and overrides of a strategy card."""
from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..analysis.arrays import IndexArray, Int64Array
from ..analysis.deal_classes import DealClasses
from ..rules import Card, format_cards
from .shape_table import ShapeTable
from .strategy_card import find_discards

#: The group of a deal that belongs to no row or override.
NO_GROUP = -1
#: The multiples of the golden ratio's fraction are evenly spread over [0, 1).
_GOLDEN_FRACTION = 0.618034
#: Exceeds the weight of a deal class without wild cards, which is at most 4! = 24.
_WEIGHT_BOUND = 25


class Example(NamedTuple):
    """The ``cards`` of a deal, and those of them that are ``held``."""

    cards: tuple[Card, ...]
    held: tuple[Card, ...]

    @property
    def text(self) -> str:
        """The held cards, followed by the discards in parentheses."""
        discards = find_discards(self.cards, self.held)
        discard_text = f"({format_cards(discards)})" if discards else ""
        return f"{format_cards(self.held)} {discard_text}".strip()


def create_example(deal_classes: DealClasses, deal: int, hold_mask: int) -> Example:
    """Return a deal of the class ``deal``, with the cards of ``hold_mask`` first."""
    held_cards = sorted(deal_classes.get_held_cards(deal, hold_mask), reverse=True)
    discards = find_discards(deal_classes.get_cards(deal), held_cards)
    return Example((*held_cards, *sorted(discards, reverse=True)), tuple(held_cards))


def select_examples(
    shape_table: ShapeTable,
    hold_masks: Int64Array,
    group_indices: IndexArray,
    group_count: int,
    priorities: Int64Array,
) -> list[Example | None]:
    """Return an example for each group, or None for a group with no deal.

    The arrays are [deal]. Of a group's deals with the highest of ``priorities``, a
    frequent one with few wild cards is selected.
    """
    deal_classes = shape_table.deal_classes
    deals = np.flatnonzero(group_indices != NO_GROUP)
    # Without this jitter, every example would have the same discards.
    jitter, _ = np.modf(deals * _GOLDEN_FRACTION)
    scores = jitter * deal_classes.weights[deals] / _WEIGHT_BOUND
    scores -= shape_table.wild_counts[deals]
    scores += (scores.max(initial=0) - scores.min(initial=0) + 1) * priorities[deals]
    order = deals[np.argsort(scores)]
    # Of repeated assignments to one group, the last has the highest score and persists.
    best_deals = np.full(group_count, -1, np.intp)
    best_deals[group_indices[order]] = order
    return [
        None if deal < 0 else create_example(deal_classes, deal, hold_masks[deal])
        for deal in best_deals.tolist()
    ]
