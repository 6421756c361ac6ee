"""Which hold each candidate clause of one category selects from each deal.

A deal may have several holds of a category: its *slots*, in tie-break order. A clause
selects the first slot that it allows. So whether it selects a slot depends only on the
shapes of that slot and of the slots before it, and each such sequence is a *prefix*.
There are far fewer prefixes than deals, which is what makes the search fast.
"""
from __future__ import annotations

from typing import Iterator, NamedTuple

import numpy as np

from ..analysis.arrays import BoolArray, IndexArray, Int8Array, Int32Array
from ..analysis.hold_masks import HOLD_COUNT
from ..rules import HandKind, PayTable
from ..rules.cards import HAND_SIZE
from .candidates import find_candidate_clauses
from .clauses import NATURAL_ROYAL_DRAW, Clause
from .indexing import index_distinct
from .matching import Matcher
from .shape_table import ShapeTable
from .shapes import (
    HOLD_CATEGORIES,
    NO_CARDS,
    QUICK_QUAD_CATEGORIES,
    get_quick_quad_ranks,
)

# A slot key orders the slots of one deal. Its bit fields, from the most significant:
# the shape's index in tie-break order, and the hold mask.
_SHAPE_SHIFT = HAND_SIZE
_EMPTY_SLOT_KEY = 1 << 30


class Slot(NamedTuple):
    """The first, or second or later, slot of some ``deals``, in parallel arrays."""

    deals: Int32Array
    prefixes: Int32Array
    hold_masks: Int8Array


class ClauseGroup(NamedTuple):
    """The candidate clauses of one category, and the slots that any of them selects."""

    clauses: list[Clause]
    #: [prefix, clause]: whether the clause selects the prefix's last slot.
    selection_matrix: BoolArray
    slots: list[Slot]


class _Candidates(NamedTuple):
    """The candidate clauses of one category, and the shapes that any of them allows."""

    clauses: list[Clause]
    #: In tie-break order.
    shape_indices: IndexArray
    #: [index into ``shape_indices``, clause]
    is_allowed: BoolArray


def iterate_clause_groups(
    matcher: Matcher,
    pay_table: PayTable,
    deals: IndexArray,
    is_optimal_shape: BoolArray,
) -> Iterator[ClauseGroup]:
    """Yield a group for each useful category. All ``deals`` have one wild card count.

    ``is_optimal_shape[shape]`` is whether the shape is the best hold of any deal.
    """
    shape_table = matcher.shape_table
    wild_count = int(shape_table.wild_counts[deals[0]])
    all_candidates = list(
        _iterate_candidates(matcher, pay_table, wild_count, is_optimal_shape)
    )
    # Most deals have no slot in most groups, so one pass finds the groups of each.
    shape_flags = np.zeros(len(shape_table.shapes), np.int64)
    for index, candidates in enumerate(all_candidates):
        shape_flags[candidates.shape_indices] |= 1 << index
    deal_flags = np.zeros(len(deals), np.int64)
    for hold_mask in shape_table.list_hold_masks(np.flatnonzero(shape_flags), deals[0]):
        deal_flags |= shape_flags[shape_table.get_hold_shapes(hold_mask, deals)]
    for index, candidates in enumerate(all_candidates):
        indices = np.flatnonzero((deal_flags & (1 << index)) > 0)
        yield _build_group(shape_table, candidates, deals[indices])


def build_natural_royal_group(matcher: Matcher, deals: IndexArray) -> ClauseGroup:
    """Return the group of ``NATURAL_ROYAL_DRAW``, for ``deals`` with one wild card."""
    deals, hold_masks = matcher.find_holds(NATURAL_ROYAL_DRAW, 1, deals)
    prefixes = np.zeros(len(deals), np.int32)
    slot = Slot(deals.astype(np.int32), prefixes, hold_masks.astype(np.int8))
    return ClauseGroup([NATURAL_ROYAL_DRAW], np.ones((1, 1), bool), [slot])


def _iterate_candidates(
    matcher: Matcher, pay_table: PayTable, wild_count: int, is_optimal_shape: BoolArray
) -> Iterator[_Candidates]:
    extra_categories = QUICK_QUAD_CATEGORIES if get_quick_quad_ranks(pay_table) else ()
    for category in (*HOLD_CATEGORIES, *extra_categories):
        # With a wild card, players would call two pair three of a kind.
        is_misnamed = wild_count > 0 and category.target_kind is HandKind.TWO_PAIR
        shape_filter = matcher.get_shape_filter(category, wild_count)
        shape_indices = shape_filter.shape_indices
        is_optimal = is_optimal_shape[shape_indices]
        if category == NO_CARDS or is_misnamed or not is_optimal.any():
            continue
        if shape_masks := find_candidate_clauses(
            category, wild_count, shape_filter, pay_table, is_optimal
        ):
            is_allowed = np.array(list(shape_masks.values())).T
            order = np.argsort(matcher.shape_priorities[shape_indices])
            order = order[is_allowed[order].any(axis=1)]
            yield _Candidates(
                list(shape_masks), shape_indices[order], is_allowed[order]
            )


def _build_group(
    shape_table: ShapeTable, candidates: _Candidates, deals: IndexArray
) -> ClauseGroup:
    """Return the group of ``candidates``. Each of ``deals`` has a slot in it."""
    clauses, shape_indices, is_allowed = candidates
    shape_keys = np.full(len(shape_table.shapes), _EMPTY_SLOT_KEY, np.int32)
    shape_keys[shape_indices] = (
        np.arange(len(shape_indices), dtype=np.int32) << _SHAPE_SHIFT
    )
    slot_keys = [
        shape_keys[shape_table.get_hold_shapes(hold_mask, deals)] + hold_mask
        for hold_mask in shape_table.list_hold_masks(shape_indices, deals[0])
    ]
    return ClauseGroup(clauses, *_enumerate_prefixes(is_allowed, slot_keys, deals))


def _enumerate_prefixes(
    is_allowed: BoolArray, slot_keys: list[Int32Array], deals: IndexArray
) -> tuple[BoolArray, list[Slot]]:
    """Return the selection matrix and the slots of ``deals``.

    ``is_allowed`` is [shape, clause], and ``slot_keys`` is [hold, index into
    ``deals``]. This builds a trie of the deals' shape classes, one level for each slot.
    """
    shape_classes, allows_class = _classify_shapes(is_allowed)
    class_count, clause_count = allows_class.shape
    slots = []
    selection_blocks = [np.zeros((0, clause_count), bool)]
    prefix_count = 0
    # [index into ``deals``]: its node at the current level.
    deal_nodes = np.zeros(len(deals), np.intp)
    # [node, clause]: whether the clause allows no slot on the path to the node.
    is_unmatched = np.ones((1, clause_count), bool)
    # Terminates: each iteration removes one row of ``slot_keys``.
    while slot_keys:
        _move_minimum_to_first_row(slot_keys)
        is_active = slot_keys[0] < _EMPTY_SLOT_KEY
        is_active &= is_unmatched.any(axis=1)[deal_nodes]
        indices = np.flatnonzero(is_active)
        if not len(indices):
            break
        deals, deal_nodes = deals[indices], deal_nodes[indices]
        keys, *slot_keys = (row[indices] for row in slot_keys)
        deal_classes = shape_classes[(keys >> _SHAPE_SHIFT).astype(np.intp)]
        edges, deal_nodes = index_distinct(deal_nodes * class_count + deal_classes)
        parent_nodes, node_classes = np.divmod(edges, class_count)
        is_selected = is_unmatched[parent_nodes] & allows_class[node_classes]
        is_unmatched = is_unmatched[parent_nodes] & ~is_selected
        # Only a node that some clause selects needs a prefix index.
        is_used = is_selected.any(axis=1)
        node_prefixes = prefix_count - 1 + np.cumsum(is_used, dtype=np.int32)
        indices = np.flatnonzero(is_used[deal_nodes])
        slots.append(
            Slot(
                deals[indices].astype(np.int32),
                node_prefixes[deal_nodes[indices]],
                (keys[indices] & (HOLD_COUNT - 1)).astype(np.int8),
            )
        )
        selection_blocks.append(is_selected[is_used])
        prefix_count += np.count_nonzero(is_used)
    return np.concatenate(selection_blocks), slots


def _classify_shapes(is_allowed: BoolArray) -> tuple[IndexArray, BoolArray]:
    """Merge the shapes that the same clauses allow into equivalence classes.

    Return each shape's class, and [class, clause]: whether the clause allows the class.
    """
    class_by_row: dict[bytes, int] = {}
    shape_classes = [
        class_by_row.setdefault(row.tobytes(), len(class_by_row)) for row in is_allowed
    ]
    _, first_shapes = np.unique(shape_classes, return_index=True)
    return np.array(shape_classes, np.intp), is_allowed[first_shapes]


def _move_minimum_to_first_row(keys: list[Int32Array]) -> None:
    """Permute each column of ``keys`` in place: one pass of an exchange sort."""
    for row in keys[1:]:
        minima = np.minimum(keys[0], row)
        np.maximum(keys[0], row, out=row)
        keys[0] = minima
