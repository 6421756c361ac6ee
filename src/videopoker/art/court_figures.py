"""The figures of the jack, queen, king and joker."""
from __future__ import annotations

from PIL import Image

from ..rules.ranks import JACK, JOKER_RANK, KING, QUEEN
from .geometry import Size
from .vector_canvas import OUTLINE_COLOUR, VectorCanvas, mirror_path

_BACKGROUND = "#fdf3d7"
_SKIN_COLOUR = "#fbdcc0"
_BLUSH_COLOUR = "#f5b7a3"
_LIPS_COLOUR = "#c22b3a"
_GOLD = "#f0b93a"
_SILVER = "#dde2ea"
_GREEN = "#2f8a55"


def render_half_figure(
    size: Size, rank: int, robe_colour: str, trim_colour: str
) -> Image.Image:
    """Return the upper half of the double-headed figure for ``rank``."""
    draw_figure = {
        JACK: _draw_jack,
        QUEEN: _draw_queen,
        KING: _draw_king,
        JOKER_RANK: _draw_joker,
    }[rank]
    canvas = VectorCanvas(size, _BACKGROUND)
    draw_figure(canvas, robe_colour, trim_colour)
    return canvas.render_image()


def _draw_body(canvas: VectorCanvas, robe_colour: str, trim_colour: str) -> None:
    canvas.draw_symmetric_shape("50 51, 34 52, 12 58, 5 72, 3 95, 50 95", robe_colour)
    canvas.draw_shape_pair("25 55.5, 33 53, 40 81, 31 81", _GOLD, is_curved=False)
    canvas.draw_symmetric_shape("33 53, 40 81", trim_colour, is_curved=False)
    canvas.draw_curve_pair("19 59, 21 70, 23 81", _GOLD, 0.9)
    canvas.draw_discs("13 68, 14 75, 87 68, 86 75", 1.3, _GOLD, is_outlined=False)
    canvas.draw_discs(
        "31.2 62, 32.8 69, 34.4 76, 68.8 62, 67.2 69, 65.6 76", 1.5, robe_colour
    )
    canvas.draw_symmetric_shape("50 68, 45.5 74, 50 80", _GOLD, is_curved=False)
    canvas.draw_symmetric_shape("44 44, 43 55, 50 60", _SKIN_COLOUR, is_curved=False)


def _draw_face(canvas: VectorCanvas, smile_depth: float = 1) -> None:
    canvas.draw_symmetric_shape("48 20, 38 21, 36.5 34, 39.5 45, 48 51", _SKIN_COLOUR)
    canvas.draw_discs("42.3 39.5, 57.7 39.5", 2.4, _BLUSH_COLOUR, is_outlined=False)
    canvas.draw_shape_pair("40.3 33.6, 44 31, 47.8 33.8, 44 35.6", "white")
    canvas.draw_discs("44.4 33.4, 56.4 33.4", 1.35, OUTLINE_COLOUR)
    canvas.draw_curve_pair("40.5 30, 44 28.2, 47.5 29.8", width=0.9)
    canvas.draw_curve("50.6 33, 51 37, 52.6 40.2, 48.4 40.6")
    canvas.draw_curve(f"46 43.6, 50 {44 + smile_depth * 2}, 54 43.6", _LIPS_COLOUR, 1.5)


def _draw_king(canvas: VectorCanvas, robe_colour: str, trim_colour: str) -> None:
    _draw_body(canvas, robe_colour, trim_colour)
    canvas.draw_symmetric_shape("50 55, 36 49, 22 54, 28 63, 44 68, 50 68", "white")
    canvas.draw_discs("29 56, 35 61, 42 64, 71 56, 65 61, 58 64", 0.9, OUTLINE_COLOUR)
    canvas.draw_shape_pair("41 20, 33 22, 32 36, 28 44, 33 51, 42 46", _SILVER)
    _draw_face(canvas)
    canvas.draw_symmetric_shape("50 48, 43 46, 37 37, 37 50, 44 59, 50 64", _SILVER)
    canvas.draw_shape_pair("50.5 40.5, 45 40.5, 39 46, 46 45, 50.5 43", _SILVER)
    canvas.draw_curve_pair("44 50, 45 54, 47.5 58", width=0.5)
    canvas.draw_symmetric_shape("50 7, 40 8, 36 21, 50 21", robe_colour)
    canvas.draw_symmetric_shape(
        "50 5, 45 16, 40.5 8, 37.5 17, 31 9, 36 25", _GOLD, is_curved=False
    )
    canvas.draw_curve("35 21, 65 21")
    canvas.draw_discs("50 4.5, 40.5 7.5, 59.5 7.5, 31 8.5, 69 8.5", 1.8, _GOLD)
    canvas.draw_discs("42 23, 50 23, 58 23", 1.4, trim_colour)
    canvas.draw_shape(
        "86 5, 83.2 11, 83.2 57, 88.8 57, 88.8 11", _SILVER, is_curved=False
    )
    canvas.draw_curve("86 12, 86 56", width=0.4)
    canvas.draw_shape("84.4 58, 87.6 58, 87.6 73, 84.4 73", _GOLD, is_curved=False)
    canvas.draw_shape("77 56, 95 56, 95 59.5, 77 59.5", _GOLD, is_curved=False)
    canvas.draw_discs("86 66", 4.2, _SKIN_COLOUR)


def _draw_queen(canvas: VectorCanvas, robe_colour: str, trim_colour: str) -> None:
    hair_colour = "#b5622c"
    canvas.draw_symmetric_shape(
        "50 14, 35 16, 30 32, 31 44, 23 56, 36 62, 50 58", hair_colour
    )
    _draw_body(canvas, robe_colour, trim_colour)
    canvas.draw_symmetric_shape("45 48, 43 52, 35 54, 39 63, 50 67", _SKIN_COLOUR)
    canvas.draw_discs(
        "41.5 54.5, 44 57.4, 47 59, 53 59, 56 57.4, 58.5 54.5", 1.3, "white"
    )
    canvas.draw_discs("50 60.5", 2, trim_colour)
    _draw_face(canvas)
    canvas.draw_shape_pair("51 19, 37 18, 33 30, 35 43, 39 29, 47 26", hair_colour)
    canvas.draw_curve_pair("33 36, 34 46, 28 54", width=0.5)
    canvas.draw_discs("37 43, 63 43", 1.4, _GOLD)
    canvas.draw_symmetric_shape(
        "50 5, 46 14, 41 9, 39.5 16, 33 12, 38 22, 50 20", _GOLD, is_curved=False
    )
    canvas.draw_discs("50 4.5, 41 8.5, 59 8.5, 33 11.5, 67 11.5", 1.6, "white")
    canvas.draw_discs("50 15.5", 1.9, robe_colour)
    canvas.draw_curve("84 72, 87 55, 85 36", _GREEN, 1.4)
    canvas.draw_shape("86 54, 88 45, 96 42, 94 51", _GREEN)
    canvas.draw_discs("85 27, 90 30.6, 88 36.2, 82 36.2, 80 30.6", 3.7, _LIPS_COLOUR)
    canvas.draw_discs("85 32", 2.6, _GOLD)
    canvas.draw_discs("85 68", 3.8, _SKIN_COLOUR)


def _draw_jack(canvas: VectorCanvas, robe_colour: str, trim_colour: str) -> None:
    hair_colour = "#e3a93c"
    canvas.draw_shape("85 12, 87.4 12, 87.4 81, 85 81", "#8a5a2b", is_curved=False)
    _draw_body(canvas, robe_colour, trim_colour)
    canvas.draw_shape_pair("50 58, 43 49.5, 31 54, 40 65", "white", is_curved=False)
    canvas.draw_shape_pair("42 20, 33 22, 33 36, 29 44, 35 50, 42 44", hair_colour)
    _draw_face(canvas)
    canvas.draw_discs("33.5 45, 66.5 45", 3.2, hair_colour)
    canvas.draw_shape("56 17, 60 6, 72 2, 82 4, 72 10, 66 18", "white")
    canvas.draw_curve("60 16, 67 7, 78 4", width=0.5)
    canvas.draw_shape("36 24, 26 18, 34 8, 54 7, 70 14, 66 24", robe_colour)
    canvas.draw_shape("35 21, 65 20, 65 25, 35 26", _GOLD, is_curved=False)
    canvas.draw_discs("60 21", 2.6, trim_colour)
    canvas.draw_shape("86.2 6, 83.4 17, 86.2 22, 89 17", _SILVER, is_curved=False)
    canvas.draw_shape("87 26, 95 21, 97 29, 95 37, 87 32", _SILVER, is_curved=False)
    canvas.draw_discs("86 66", 4, _SKIN_COLOUR)


def _draw_joker(canvas: VectorCanvas, robe_colour: str, trim_colour: str) -> None:
    _draw_body(canvas, robe_colour, trim_colour)
    canvas.draw_symmetric_shape(
        "42 48, 22 58, 37 58, 35 69, 45 61, 50 70", _GOLD, is_curved=False
    )
    _draw_face(canvas, smile_depth=2.4)
    canvas.draw_shape("42 26, 42 12, 52 2, 62 5, 56 10, 59 26", _GOLD)
    canvas.draw_shape("52 27, 42 10, 24 8, 14 27, 26 19, 34 23, 36 31", robe_colour)
    canvas.draw_shape(
        mirror_path("52 27, 42 10, 24 8, 14 27, 26 19, 34 23, 36 31"), trim_colour
    )
    canvas.draw_symmetric_shape("36 23.5, 36 28, 50 26", _GOLD, is_curved=False)
    canvas.draw_discs("17 26, 83 26, 62 5", 2.8, _GOLD)
    canvas.draw_discs("22 58, 78 58, 35 69, 65 69", 2, "white")
