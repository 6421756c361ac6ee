"""The array cells whose sum is the value of a hold of a deal class.

A value is one cell of ``base[hold, column]``, plus up to four cells of
``correction[hold, suited_set]``. A cell is a flat index. Cells depend only on the deck,
so all pay tables with that deck share them.
"""
from __future__ import annotations

from functools import cached_property, lru_cache
from itertools import groupby
from typing import Iterator, NamedTuple, Union

import numpy as np

from ..rules import DeckSpec
from ..rules.cards import HAND_SIZE
from .arrays import BoolArray, IndexArray, Int8Array, IntArray, freeze_array
from .deal_classes import get_deal_classes
from .hold_masks import HELD_CARD_COUNTS, HOLD_COUNT
from .rank_sets import get_suited_rank_sets
from .suitings import SUIT_COUNT, Multiplicities, count_suitings, get_suit_sort_key

#: [mask]: its submasks, in ascending order.
_SUBMASKS = [
    [submask for submask in range(HOLD_COUNT) if submask & ~mask == 0]
    for mask in range(HOLD_COUNT)
]
_NO_CORRECTION = np.iinfo(np.intp).min

#: An array of class indices, which may repeat, or ``ALL_CLASSES``.
ClassSelection = Union[IndexArray, slice]
ALL_CLASSES = slice(None)


class BlockBatch(NamedTuple):
    """A group's blocks of one size, and the holds of their cards and any wild cards.

    On the ``suited_hold`` axis, the holds with no natural card are first.
    """

    #: [block, suited_hold]: the hold mask.
    hold_masks: IndexArray
    #: [block, suited_hold, column]: the cell of ``correction``.
    cells: IndexArray


class GroupCells(NamedTuple):
    """The correction cells of one group of columns."""

    #: The masks of the holds with no natural card.
    wild_hold_masks: IndexArray
    #: [suit, suiting]: the index of the block in the concatenated ``batches``.
    block_indices: IndexArray
    batches: tuple[BlockBatch, ...]


class HoldCells(NamedTuple):
    """The cells of a sequence of holds, each of one deal class."""

    #: [hold_index]: the cell of ``base``.
    base_cells: IndexArray
    #: For each correction term, the distinct indices of the holds that have it.
    #: A suited hold has one term. A hold with no natural card has one for each suit.
    hold_indices: list[IndexArray]
    #: For each correction term, those holds' cells of ``correction``.
    correction_cells: list[IndexArray]


class _GroupLayout(NamedTuple):
    """The indices that a group's columns share. A *row* is a (block, suited_hold)."""

    wild_hold_masks: IndexArray
    block_indices: IndexArray
    #: For each batch, [block, suited_hold]: the hold mask.
    batch_hold_masks: tuple[IndexArray, ...]
    #: [term, suiting, hold]: the row of each correction term, padded with -1.
    row_indices: IndexArray
    row_count: int


class Cells:
    """The cells of every hold of every deal class of ``deck_spec``."""

    def __init__(self, deck_spec: DeckSpec) -> None:
        self._deal_classes = get_deal_classes(deck_spec)
        self._suited_sets = get_suited_rank_sets(deck_spec)
        column_ranks = self._deal_classes.column_ranks
        #: [hold, column]: the index of the rank set that is held.
        self.subsets = freeze_array(
            self._deal_classes.rank_sets.find_subsets(column_ranks)
        )
        #: [hold, suited_set]: the index of the suited set that is held.
        self.suited_subsets = freeze_array(
            self._suited_sets.find_subsets(self._suited_sets.ranks)
        )
        groups = self._deal_classes.groups
        layouts = [_build_layout(group.multiplicities) for group in groups]
        sizes = [
            layout.row_count * group.column_count
            for layout, group in zip(layouts, groups)
        ]
        all_cells = np.empty(sum(sizes), np.intp)
        self.groups: list[GroupCells] = []
        row_offsets = []
        start = 0
        for group, layout, size in zip(groups, layouts, sizes):
            cells = all_cells[start : start + size].reshape(layout.row_count, -1)
            ranks = column_ranks[:, group.column_slice]
            batches = tuple(self._fill_batches(cells, ranks, layout))
            self.groups.append(
                GroupCells(layout.wild_hold_masks, layout.block_indices, batches)
            )
            row_starts = start + layout.row_indices * group.column_count
            offsets = row_starts - group.column_slice.start
            row_offsets.append(
                np.where(layout.row_indices < 0, _NO_CORRECTION, offsets)
            )
            start += size
        self._correction_cells = freeze_array(all_cells)
        #: [term, key]: an index into ``_correction_cells``, minus the column index.
        self._row_offsets = freeze_array(
            np.concatenate(row_offsets, axis=1).reshape(SUIT_COUNT, -1)
        )
        #: [term, key]: whether the hold has that many correction terms.
        self._has_term = freeze_array(self._row_offsets != _NO_CORRECTION)

    def compute_suited_mask(self, hold_masks: IntArray | int) -> BoolArray:
        """Return ``[deal_class]``: whether the held natural cards share a suit."""
        return self._has_term[0][self._empty_hold_keys + hold_masks]

    def find_hold_cells(
        self, hold_masks: IntArray | int, class_indices: ClassSelection = ALL_CLASSES
    ) -> HoldCells:
        """Return the cells of ``hold_masks``: one mask, or one for each class index."""
        column_indices = self._deal_classes.column_indices[class_indices]
        base_cells = column_indices + np.multiply(
            hold_masks, self.subsets.shape[1], dtype=np.intp
        )
        keys = self._empty_hold_keys[class_indices] + hold_masks
        cells = HoldCells(base_cells, [], [])
        hold_indices = np.flatnonzero(self._has_term[0][keys])
        keys, column_indices = keys[hold_indices], column_indices[hold_indices]
        for term_index, offsets in enumerate(self._row_offsets):
            if term_index == 1:
                selection = np.flatnonzero(self._has_term[1][keys])
                hold_indices = hold_indices[selection]
                keys, column_indices = keys[selection], column_indices[selection]
            cells.hold_indices.append(hold_indices)
            cells.correction_cells.append(
                self._correction_cells[offsets[keys] + column_indices]
            )
        return cells

    @cached_property
    def _empty_hold_keys(self) -> IndexArray:
        """``[deal_class]``: the key of hold 0. A key indexes ``[suiting, hold]``."""
        return freeze_array(self._deal_classes.suiting_indices * HOLD_COUNT)

    def _fill_batches(
        self, cells: IndexArray, ranks: Int8Array, layout: _GroupLayout
    ) -> Iterator[BlockBatch]:
        """Fill ``cells[row, column]`` for ``ranks[position, column]``; yield views."""
        suited_set_indices = self._suited_sets.find_subsets(ranks)
        # A suited set's positions ascend by rank, so a card's position in it is the
        # number of lower cards among the block's cards and the wild cards.
        lower_card_masks = _compute_lower_card_masks(ranks)
        # [mask of those lower cards]: the increase of the cell when the card is held.
        strides = self._suited_sets.invalid_index << np.array(HELD_CARD_COUNTS, np.intp)
        start = 0
        for hold_masks in layout.batch_hold_masks:
            stop = start + hold_masks.size
            batch_cells = cells[start:stop].reshape(*hold_masks.shape, -1)
            full_masks = hold_masks[:, -1]
            batch_cells[:, 0] = suited_set_indices[full_masks]
            card_count = hold_masks.shape[1].bit_length() - 1
            for card_index in range(card_count):
                bit = 1 << card_index
                positions = np.log2(hold_masks[:, bit]).astype(np.intp)
                stride = strides[lower_card_masks[positions] & full_masks[:, None]]
                cells_with_card = batch_cells[:, bit : 2 * bit]
                np.add(batch_cells[:, :bit], stride[:, None], out=cells_with_card)
            yield BlockBatch(hold_masks, freeze_array(batch_cells))
            start = stop


@lru_cache(maxsize=4)
def get_cells(deck_spec: DeckSpec) -> Cells:
    """Return the cached cells of ``deck_spec``."""
    return Cells(deck_spec)


def _compute_lower_card_masks(ranks: Int8Array) -> IndexArray:
    """Return ``[position, column]``: the positions that sort before it by rank."""
    positions = np.arange(HAND_SIZE, dtype=np.int8)[:, None]
    sort_keys = ranks * HAND_SIZE + positions
    # [other position, position, column]
    is_lower = sort_keys[:, None] < sort_keys
    return (is_lower << positions[:, None]).sum(axis=0, dtype=np.intp)


@lru_cache(maxsize=None)
def _build_layout(multiplicities: Multiplicities) -> _GroupLayout:
    """Return the layout of the group that has ``multiplicities``."""
    suitings = count_suitings(multiplicities)
    natural_card_count = sum(multiplicities)
    wild_hold_masks = _SUBMASKS[HOLD_COUNT - (1 << natural_card_count)]
    distinct_blocks = {block for suiting in suitings for block in suiting}
    blocks = sorted(distinct_blocks, key=get_suit_sort_key)
    hold_masks_by_block = [
        [mask | wild_mask for mask in _SUBMASKS[block] for wild_mask in wild_hold_masks]
        for block in blocks
    ]
    rows_by_block = np.full((len(blocks), HOLD_COUNT), -1, np.intp)
    row_count = 0
    for rows, hold_masks in zip(rows_by_block, hold_masks_by_block):
        rows[hold_masks] = range(row_count, row_count + len(hold_masks))
        row_count += len(hold_masks)
    block_indices = np.array(
        [[blocks.index(block) for block in suiting] for suiting in suitings], np.intp
    ).T
    batch_hold_masks = tuple(
        freeze_array(np.array(list(batch), np.intp))
        for _, batch in groupby(hold_masks_by_block, len)
    )
    descending_rows = -np.sort(-rows_by_block[block_indices], axis=0)
    return _GroupLayout(
        freeze_array(np.array(wild_hold_masks, np.intp)),
        freeze_array(block_indices),
        batch_hold_masks,
        freeze_array(descending_rows),
        row_count,
    )
