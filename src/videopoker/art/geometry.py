"""Sizes, points and rectangles, in pixels."""
from __future__ import annotations

from typing import NamedTuple, Sequence

Size = tuple[int, int]
Point = tuple[float, float]


class Box(NamedTuple):
    """A rectangle whose top left corner is at ``x``, ``y``."""

    x: int
    y: int
    width: int
    height: int

    @property
    def origin(self) -> tuple[int, int]:
        """The top left corner."""
        return self.x, self.y

    @property
    def size(self) -> Size:
        """The width and height."""
        return self.width, self.height

    @property
    def right(self) -> int:
        """The x coordinate just beyond the right edge."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        """The y coordinate just beyond the bottom edge."""
        return self.y + self.height

    @property
    def center(self) -> tuple[int, int]:
        """The middle, rounded down."""
        return self.x + self.width // 2, self.y + self.height // 2

    def contains_point(self, x: int, y: int) -> bool:
        """Return whether the point ``x``, ``y`` is inside."""
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset_edges(self, margin: float) -> Box:
        """Return the box with each edge moved inwards by ``margin``, at least 1."""
        inset = max(1, round(margin))
        width = self.width - 2 * inset
        height = self.height - 2 * inset
        return round_box(self.x + inset, self.y + inset, width, height)


def round_box(x: float, y: float, width: float, height: float) -> Box:
    """Return the nearest non-empty box. Its size is independent of ``x`` and ``y``."""
    return Box(round(x), round(y), max(1, round(width)), max(1, round(height)))


def compute_bounding_box(boxes: Sequence[Box]) -> Box:
    """Return the smallest box that contains all of ``boxes``."""
    x = min(box.x for box in boxes)
    y = min(box.y for box in boxes)
    right = max(box.right for box in boxes)
    bottom = max(box.bottom for box in boxes)
    return Box(x, y, right - x, bottom - y)
