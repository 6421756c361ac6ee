"""The box of each component of the machine, for any window size."""
from __future__ import annotations

import enum
import math
from functools import lru_cache
from typing import Iterator, NamedTuple

from ..art.geometry import Box, Size, round_box
from ..play.view_state import FeatureView
from ..rules.cards import HAND_SIZE

#: Lengths in design units, which are scaled to fit the window.
_DESIGN_HEIGHT = 600
_MIN_DESIGN_WIDTH = 800
_MAX_DESIGN_WIDTH = 1000
_MARGIN = 12
#: A card's width divided by its height.
_CARD_ASPECT_RATIO = 0.72
#: The same for a hand with a multiplier on each side, and that hand's greatest height.
_HAND_ROW_ASPECT_RATIO = 4.2
_MAX_HAND_ROW_HEIGHT = 90
_PANEL_GAP = 8
_MAX_SIDE_PANEL_WIDTH = 130
#: The most hands that are drawn as playing cards, rather than as thumbnails.
MAX_CARD_ROW_HAND_COUNT = 10
#: The most hands whose cards are in one column, each above the first hand's.
_MAX_STACKED_HAND_COUNT = 3


class FeatureKind(enum.Enum):
    """What a round feature adds to the machine, which selects the layout."""

    NONE = enum.auto()
    HAND_MULTIPLIERS = enum.auto()
    SHARED_MULTIPLIER = enum.auto()
    LEVELS = enum.auto()


class Layout(NamedTuple):
    """The boxes of the machine, in pixels."""

    title: Box
    pay_table: Box
    extra_hands: tuple[Box, ...]
    message: Box
    cards: tuple[Box, ...]
    hold_labels: tuple[Box, ...]
    feedback: Box
    meters: Box
    buttons: Box
    #: The number of pixels in a design unit.
    scale: float
    #: One panel beside the pay table, or one on each side of the cards, or none.
    feature_panels: tuple[Box, ...] = ()


def classify_feature(feature: FeatureView | None) -> FeatureKind:
    """Return the kind of layout that ``feature`` needs."""
    if feature is None:
        return FeatureKind.NONE
    if feature.levels:
        return FeatureKind.LEVELS
    if feature.is_per_hand:
        return FeatureKind.HAND_MULTIPLIERS
    return FeatureKind.SHARED_MULTIPLIER


@lru_cache(maxsize=8)
def compute_layout(
    window_size: Size, hand_count: int, feature_kind: FeatureKind = FeatureKind.NONE
) -> Layout:
    """Return the layout of ``hand_count`` hands in a window of ``window_size``."""
    window_width, window_height = window_size
    scale = min(window_width / _MIN_DESIGN_WIDTH, window_height / _DESIGN_HEIGHT)
    full_width = min(window_width / scale, _MAX_DESIGN_WIDTH) - 2 * _MARGIN
    left = (window_width - full_width * scale) / 2
    top = (window_height - _DESIGN_HEIGHT * scale) / 2

    def scale_box(x: float, y: float, width: float, height: float) -> Box:
        return round_box(
            left + x * scale, top + y * scale, width * scale, height * scale
        )

    card_height = _get_card_height(hand_count, feature_kind)
    card_width = card_height * _CARD_ASPECT_RATIO
    # A single hand without a feature leaves space for larger feedback.
    card_bottom = 438 if hand_count == 1 and feature_kind is FeatureKind.NONE else 452
    card_top = card_bottom - card_height
    pay_table_height = card_top - 68 if hand_count == 1 else 72
    pay_table_width = full_width
    card_stride = min(card_width + 16, (full_width - card_width) / (HAND_SIZE - 1))
    card_lefts = [
        (full_width - card_width) / 2 + (position - HAND_SIZE // 2) * card_stride
        for position in range(HAND_SIZE)
    ]
    grid_top = 34 + pay_table_height + 6
    grid_box = scale_box(0, grid_top, full_width, card_top - 29 - grid_top)
    has_hand_rows = feature_kind is FeatureKind.HAND_MULTIPLIERS
    feature_panels = []
    if has_hand_rows or (feature_kind is not FeatureKind.NONE and hand_count > 1):
        width = min(card_lefts[0] - _PANEL_GAP, _MAX_SIDE_PANEL_WIDTH)
        x = card_lefts[0] - _PANEL_GAP - width
        feature_panels = [
            scale_box(panel_left, card_top + 3, width, card_height - 6)
            for panel_left in (x, full_width - x - width)
        ]
    elif feature_kind is not FeatureKind.NONE:
        pay_table_width *= 0.41 if feature_kind is FeatureKind.LEVELS else 0.62
        x = pay_table_width + _PANEL_GAP
        feature_panels = [scale_box(x, 34, full_width - x, pay_table_height)]
    if has_hand_rows:
        extra_hands = _compute_hand_rows(grid_box, hand_count - 1, scale)
    elif hand_count <= _MAX_STACKED_HAND_COUNT:
        row_width = HAND_SIZE * card_stride
        row_box = scale_box((full_width - row_width) / 2, 0, row_width, 1)
        stack_box = grid_box._replace(x=row_box.x, width=row_box.width)
        extra_hands = _compute_hand_stack(stack_box, hand_count - 1)
    elif hand_count <= MAX_CARD_ROW_HAND_COUNT:
        extra_hands = _compute_card_rows(grid_box, hand_count - 1)
    else:
        extra_hands = _compute_hand_grid(grid_box, hand_count - 1)
    return Layout(
        title=scale_box(0, 3, full_width, 28),
        pay_table=scale_box(0, 34, pay_table_width, pay_table_height),
        extra_hands=extra_hands,
        message=scale_box(0, card_top - 30, full_width, 28),
        cards=tuple(
            scale_box(x, card_top, card_width, card_height) for x in card_lefts
        ),
        hold_labels=tuple(
            scale_box(x + card_width * 0.15, card_bottom + 3, card_width * 0.7, 19)
            for x in card_lefts
        ),
        feedback=scale_box(0, card_bottom + 25, full_width, 506 - card_bottom),
        meters=scale_box(0, 536, full_width * 0.41, 55),
        buttons=scale_box(full_width * 0.43, 536, full_width * 0.57, 55),
        scale=scale,
        feature_panels=tuple(feature_panels),
    )


def split_box(box: Box, column_count: int) -> list[Box]:
    """Return ``box`` divided into ``column_count`` equal boxes, with gaps between."""
    gap = box.height / 8
    width = (box.width - gap * (column_count - 1)) / column_count
    return [
        round_box(box.x + index * (width + gap), box.y, width, box.height)
        for index in range(column_count)
    ]


def _get_card_height(hand_count: int, feature_kind: FeatureKind) -> int:
    """Return the height of the first hand's cards, in design units."""
    if feature_kind is FeatureKind.HAND_MULTIPLIERS:
        return 144 if hand_count == 1 else 128
    if hand_count == 1:
        return 160 if feature_kind is FeatureKind.LEVELS else 190
    if hand_count > MAX_CARD_ROW_HAND_COUNT:
        return 96
    return 112 if hand_count <= _MAX_STACKED_HAND_COUNT else 120


def _compute_hand_stack(box: Box, hand_count: int) -> tuple[Box, ...]:
    """Return ``box`` divided into ``hand_count`` rows, from the bottom upwards."""
    stride = box.height / max(1, hand_count)
    return tuple(
        round_box(box.x, box.bottom - (index + 1) * stride, box.width, stride * 0.95)
        for index in range(hand_count)
    )


def _compute_card_rows(box: Box, hand_count: int) -> tuple[Box, ...]:
    """Return the boxes in ``box`` of ``hand_count`` hands of playing cards."""
    return tuple(
        round_box(x + 0.04 * width, y, width * 0.92, height * 0.93)
        for x, y, width, height in _compute_cells(box, hand_count, (3.6, 3.95))
    )


def _compute_hand_grid(box: Box, hand_count: int) -> tuple[Box, ...]:
    """Return the boxes in ``box`` of ``hand_count`` hands of thumbnails."""
    return tuple(
        round_box(x + 0.03 * width, y, width * 0.94, height * 0.93)
        for x, y, width, height in _compute_cells(box, hand_count, (3.2, 4))
    )


def _compute_hand_rows(box: Box, hand_count: int, scale: float) -> tuple[Box, ...]:
    """Return the boxes in ``box`` of ``hand_count`` hands with their multipliers."""
    aspect_ratios = _HAND_ROW_ASPECT_RATIO, _HAND_ROW_ASPECT_RATIO + 0.2
    cells = _compute_cells(box, hand_count, aspect_ratios, _MAX_HAND_ROW_HEIGHT * scale)
    return tuple(
        round_box(x + 0.015 * width, y, width * 0.97, height * 0.94)
        for x, y, width, height in cells
    )


def _compute_cells(
    box: Box,
    cell_count: int,
    aspect_ratios: tuple[float, float],
    max_height: float = math.inf,
) -> Iterator[tuple[float, float, float, float]]:
    """Yield the x, y, width and height of the largest cells in centred rows in ``box``.

    ``aspect_ratios`` are the minimum and maximum of a cell's width over its height.
    """
    min_ratio, max_ratio = aspect_ratios

    def compute_height(column_count: int) -> float:
        row_count = math.ceil(cell_count / column_count)
        max_width = box.width / column_count
        return min(box.height / row_count, max_width / min_ratio, max_height)

    column_count = max(range(1, cell_count + 1), key=compute_height, default=0)
    if not column_count:
        return
    height = compute_height(column_count)
    width = min(box.width / column_count, height * max_ratio)
    top = box.y + (box.height - math.ceil(cell_count / column_count) * height) / 2
    for index in range(cell_count):
        row_index, column_index = divmod(index, column_count)
        row_length = min(column_count, cell_count - row_index * column_count)
        x = box.x + box.width / 2 + (column_index - row_length / 2) * width
        yield x, top + row_index * height, width, height
