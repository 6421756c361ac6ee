"""What a drill needs to know about each hold shape, as arrays."""
from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..analysis.arrays import BoolArray, IndexArray, freeze_array
from ..rules import PayTable
from ..strategy.names import get_main_category, name_shape
from ..strategy.shape_table import get_shape_table
from ..strategy.shapes import HOLD_CATEGORIES, get_high_card_ranks, get_quick_quad_ranks


class ShapeTraits(NamedTuple):
    """The sorted, distinct ``names`` of a game's shapes. Each array is ``[shape]``."""

    names: list[str]
    name_indices: IndexArray
    #: The index of the main category in ``HOLD_CATEGORIES``, or else its length.
    category_indices: IndexArray
    #: Whether the main category has four cards.
    is_four_cards: BoolArray
    #: Whether it is three or more cards to a straight or a flush of any kind.
    is_draw: BoolArray


@lru_cache(maxsize=2)
def get_shape_traits(pay_table: PayTable) -> ShapeTraits:
    """Return the cached traits of the shapes in the shape table of ``pay_table``."""
    shapes = get_shape_table(pay_table.deck_spec).shapes
    high_card_ranks = get_high_card_ranks(pay_table)
    quick_quad_ranks = get_quick_quad_ranks(pay_table)
    names, name_indices = np.unique(
        [name_shape(shape, high_card_ranks, quick_quad_ranks) for shape in shapes],
        return_inverse=True,
    )
    index_by_category = {
        category: index for index, category in enumerate((*HOLD_CATEGORIES, None))
    }
    category_indices = np.array(
        [index_by_category[get_main_category(shape)] for shape in shapes], np.intp
    )
    is_four_cards = [category.card_count == 4 for category in HOLD_CATEGORIES]
    is_draw = [
        bool(category.target_kind and not category.is_set and category.card_count > 2)
        for category in HOLD_CATEGORIES
    ]
    return ShapeTraits(
        names.tolist(),
        freeze_array(name_indices),
        freeze_array(category_indices),
        freeze_array(np.array([*is_four_cards, False])[category_indices]),
        freeze_array(np.array([*is_draw, False])[category_indices]),
    )
