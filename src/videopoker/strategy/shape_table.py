"""The shape of every hold of every deal class."""
from __future__ import annotations

from functools import cached_property, lru_cache

import numpy as np

from ..analysis.arrays import IndexArray, Int16Array, Int64Array, freeze_array
from ..analysis.cells import get_cells
from ..analysis.deal_classes import get_deal_classes
from ..analysis.hold_masks import HOLD_COUNT
from ..rules import DeckSpec
from ..rules.cards import HAND_SIZE
from .shapes import HoldCategory, HoldShape


class ShapeTable:
    """The hold shapes of one deck, and a lookup table of their indices."""

    def __init__(self, deck_spec: DeckSpec) -> None:
        deal_classes = get_deal_classes(deck_spec)
        self.deal_classes = deal_classes
        self.shapes, indices_by_rank_set = self._enumerate_shapes(deck_spec.wild_ranks)
        cells = get_cells(deck_spec)
        shape_indices = np.empty((HOLD_COUNT, deal_classes.count), np.int16)
        for hold_mask, offsets in enumerate(cells.subsets * 2):
            is_suited = cells.compute_suited_mask(hold_mask)
            deal_offsets = offsets[deal_classes.column_indices] + is_suited
            shape_indices[hold_mask] = indices_by_rank_set[deal_offsets]
        #: [hold mask, deal]: the index of the hold's shape.
        self.shape_indices: Int16Array = freeze_array(shape_indices)
        is_wild = deal_classes.is_wild[deal_classes.ranks]
        #: [deal]: the number of wild cards, which occupy the last positions.
        self.wild_counts: Int64Array = freeze_array(is_wild.sum(axis=0, dtype=np.int64))
        #: [deal]: the hold mask of only the wild cards.
        self.wild_hold_masks: Int64Array = freeze_array(
            HOLD_COUNT - (HOLD_COUNT >> self.wild_counts)
        )

    @cached_property
    def indices_by_category(self) -> dict[HoldCategory, list[int]]:
        """The indices of the shapes that belong to each category."""
        indices_by_category: dict[HoldCategory, list[int]] = {}
        for shape_index, shape in enumerate(self.shapes):
            for category in shape.categories:
                indices_by_category.setdefault(category, []).append(shape_index)
        return indices_by_category

    def get_shape_indices(self, hold_masks: Int64Array) -> Int16Array:
        """Return the shape index of ``hold_masks[deal]`` for each deal class."""
        deals = np.arange(self.deal_classes.count, dtype=np.intp)
        return self.shape_indices[hold_masks, deals]

    def get_hold_shapes(self, hold_mask: int, deals: IndexArray) -> IndexArray:
        """Return the shape index of ``hold_mask`` in each of ``deals``."""
        return self.shape_indices[hold_mask][deals].astype(np.intp)

    def list_hold_masks(self, shape_indices: IndexArray, deal: int) -> list[int]:
        """Return the holds that can have one of ``shape_indices``, in a deal with as
        many wild cards as ``deal``. They have its numbers of natural and wild cards.
        """
        is_present = np.zeros(self._size_keys.max() + 1, bool)
        is_present[self._size_keys[shape_indices]] = True
        size_keys = self._size_keys[self.shape_indices[:, deal]]
        return np.flatnonzero(is_present[size_keys]).tolist()

    @cached_property
    def _size_keys(self) -> IndexArray:
        """[shape]: its numbers of wild and of natural cards, as one integer."""
        keys = [
            shape.wild_count * (HAND_SIZE + 1) + len(shape.ranks)
            for shape in self.shapes
        ]
        return freeze_array(np.array(keys, np.intp))

    def _enumerate_shapes(
        self, wild_ranks: frozenset[int]
    ) -> tuple[tuple[HoldShape, ...], Int16Array]:
        """Return the shapes, and their indices by ``2 * rank_set + suited``."""
        index_by_shape: dict[HoldShape, int] = {}
        shape_indices = []
        for padded_ranks in self.deal_classes.rank_sets.ranks[::-1].T.tolist():
            held_ranks = [rank for rank in padded_ranks if rank]
            ranks = tuple([rank for rank in held_ranks if rank not in wild_ranks])
            wild_count = len(held_ranks) - len(ranks)
            # One card is always suited, and a repeated rank never is.
            for is_suited in (len(ranks) < 2, len(set(ranks)) == len(ranks)):
                shape = HoldShape(ranks, wild_count, is_suited)
                shape_index = index_by_shape.setdefault(shape, len(index_by_shape))
                shape_indices.append(shape_index)
        return tuple(index_by_shape), np.array(shape_indices, np.int16)


@lru_cache(maxsize=2)
def get_shape_table(deck_spec: DeckSpec) -> ShapeTable:
    """Return the cached shape table of ``deck_spec``."""
    return ShapeTable(deck_spec)
