"""Outlined shapes and curves, from paths of the form "x y, x y, ..."."""
from __future__ import annotations

from typing import Sequence

from PIL import Image, ImageDraw

from .geometry import Point, Size

OUTLINE_COLOUR = "#2a2238"
#: The extent of the coordinates in a path.
_VIEWPORT_WIDTH = 100
_VIEWPORT_HEIGHT = 80
_STROKE_WIDTH = 0.7
_SMOOTHING_PASS_COUNT = 2


class VectorCanvas:
    """A supersampled image, because Pillow does not antialias shapes."""

    def __init__(self, size: Size, background: str) -> None:
        self._supersampling = 4 if size[0] < 120 else 3 if size[0] < 240 else 2
        width = size[0] * self._supersampling
        height = size[1] * self._supersampling
        self._image = Image.new("RGB", (width, height), background)
        self._drawing = ImageDraw.Draw(self._image)
        self._x_scale = width / _VIEWPORT_WIDTH
        self._y_scale = height / _VIEWPORT_HEIGHT

    def render_image(self) -> Image.Image:
        """Return the drawing at its final size."""
        return self._image.reduce(self._supersampling)

    def draw_shape(self, path: str, colour: str, is_curved: bool = True) -> None:
        """Close ``path``, fill it with ``colour`` and outline it."""
        points = self._scale_path(path)
        if is_curved:
            points = _smooth_points(points + points[:2])[1:-1]
        self._drawing.polygon(points, colour)
        self._stroke_points(points + points[:1], OUTLINE_COLOUR, _STROKE_WIDTH)

    def draw_shape_pair(self, path: str, colour: str, is_curved: bool = True) -> None:
        """Draw the shape ``path`` and its mirror image."""
        self.draw_shape(path, colour, is_curved)
        self.draw_shape(mirror_path(path), colour, is_curved)

    def draw_symmetric_shape(
        self, left_path: str, colour: str, is_curved: bool = True
    ) -> None:
        """Draw the shape formed by ``left_path`` and its mirror image."""
        right_path = ",".join(reversed(mirror_path(left_path).split(",")))
        self.draw_shape(f"{left_path},{right_path}", colour, is_curved)

    def draw_curve(
        self, path: str, colour: str = OUTLINE_COLOUR, width: float = _STROKE_WIDTH
    ) -> None:
        """Draw the open curve ``path``."""
        self._stroke_points(_smooth_points(self._scale_path(path)), colour, width)

    def draw_curve_pair(
        self, path: str, colour: str = OUTLINE_COLOUR, width: float = _STROKE_WIDTH
    ) -> None:
        """Draw the curve ``path`` and its mirror image."""
        self.draw_curve(path, colour, width)
        self.draw_curve(mirror_path(path), colour, width)

    def draw_discs(
        self, path: str, radius: float, colour: str, is_outlined: bool = True
    ) -> None:
        """Draw a disc of ``radius`` at each point of ``path``."""
        radius *= self._x_scale
        outline_colour = OUTLINE_COLOUR if is_outlined else None
        outline_width = max(1, round(self._x_scale * 0.5))
        for x, y in self._scale_path(path):
            bounds = (x - radius, y - radius, x + radius, y + radius)
            self._drawing.ellipse(bounds, colour, outline_colour, outline_width)

    def _stroke_points(self, points: list[Point], colour: str, width: float) -> None:
        self._drawing.line(points, colour, max(1, round(width * self._x_scale)))

    def _scale_path(self, path: str) -> list[Point]:
        return [(x * self._x_scale, y * self._y_scale) for x, y in _parse_path(path)]


def mirror_path(path: str) -> str:
    """Return ``path`` reflected in the vertical axis of the viewport."""
    return ",".join(f"{_VIEWPORT_WIDTH - x} {y}" for x, y in _parse_path(path))


def _parse_path(path: str) -> list[Point]:
    return [(float(x), float(y)) for x, y in map(str.split, path.split(","))]


def _smooth_points(control_points: Sequence[Point]) -> list[Point]:
    """Return Chaikin's subdivision of ``control_points``, keeping the endpoints."""
    points = list(control_points)
    for _ in range(_SMOOTHING_PASS_COUNT):
        inner_points = [
            (x + (next_x - x) * fraction, y + (next_y - y) * fraction)
            for (x, y), (next_x, next_y) in zip(points, points[1:])
            for fraction in (0.25, 0.75)
        ]
        points = [points[0], *inner_points, points[-1]]
    is_closed = control_points[:2] == control_points[-2:]
    return points[2:-2] if is_closed else points
