from itertools import combinations, product

import pytest

from videopoker.art.geometry import Box
from videopoker.desktop.layout import FeatureKind, compute_layout

pytestmark = [
    pytest.mark.parametrize(
        "size", [(640, 480), (800, 600), (1920, 1080), (3840, 2160), (800, 1200)]
    ),
    pytest.mark.parametrize(
        "hand_count, feature_kind",
        [
            *product(
                [1, 3, 10, 100], [FeatureKind.NONE, FeatureKind.SHARED_MULTIPLIER]
            ),
            *product(range(1, 11), [FeatureKind.HAND_MULTIPLIERS]),
            (1, FeatureKind.LEVELS),
        ],
    ),
]


def list_boxes(size, hand_count, feature_kind):
    layout = compute_layout(size, hand_count, feature_kind)
    single_boxes = [value for value in layout if isinstance(value, Box)]
    return [
        *single_boxes,
        *layout.extra_hands,
        *layout.cards,
        *layout.hold_labels,
        *layout.feature_panels,
    ]


def test_boxes_are_inside_the_window(size, hand_count, feature_kind):
    for box in list_boxes(size, hand_count, feature_kind):
        assert 0 <= box.x < box.right <= size[0] and 0 <= box.y < box.bottom <= size[1]


def test_boxes_overlap_by_at_most_one_pixel(size, hand_count, feature_kind):
    for first, second in combinations(list_boxes(size, hand_count, feature_kind), 2):
        overlap_width = min(first.right, second.right) - max(first.x, second.x)
        overlap_height = min(first.bottom, second.bottom) - max(first.y, second.y)
        assert min(overlap_width, overlap_height) <= 1
