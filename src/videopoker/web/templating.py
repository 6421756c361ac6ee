"""The Jinja environment, and the functions that templates call."""
from __future__ import annotations

import json
import zlib
from functools import lru_cache
from typing import Any, Container, Iterable

import jinja2
from markupsafe import Markup

from .. import palette
from ..charts.chart import Chart
from ..play.key_bindings import format_key
from ..play.menus import MENU_TITLES
from ..play.view_state import Appearance
from ..reports.card_face import CardFace
from .media import FACES, SHEET_COLUMN_COUNT, SHEET_ROW_COUNT
from .protocol import encode_command
from .table_layout import classify_columns

_MAX_CHART_COUNT = 32
_SHEET_INDICES = {code: index for index, code in enumerate(FACES)}


class Templates:
    """Renders the macros in ``templates/``, which escape every value."""

    def __init__(self) -> None:
        #: The latest charts rendered, by the key in their URLs.
        self.charts: dict[str, Chart] = {}
        self._environment = jinja2.Environment(
            loader=jinja2.PackageLoader(__package__),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._environment.filters |= {
            "classify_columns": classify_columns,
            "encode_command": encode_command,
            "format_amount": "{:,}".format,
            "format_key": format_key,
            "get_type_name": lambda value: type(value).__name__,
            "register_chart": self._register_chart,
        }
        self._environment.globals |= {
            "MENU_TITLES": MENU_TITLES,
            "COLOURS": _get_colours(),
            "get_back_url": _get_back_url,
            "get_face_url": get_face_url,
            "render_command": _render_command,
            "render_small_card": _render_small_card,
            "render_small_hand": _render_small_hand,
        }

    def render_macro(self, template_name: str, macro_name: str, *arguments: Any) -> str:
        """Return the HTML of a macro of ``templates/<template_name>.html``."""
        module = self._environment.get_template(f"{template_name}.html").module
        return getattr(module, macro_name)(*arguments)

    def _register_chart(self, chart: Chart) -> str:
        key = f"{hash(chart):x}"
        recent_charts = list(self.charts.items())[-_MAX_CHART_COUNT:]
        self.charts = dict(recent_charts) | {key: chart}
        return key


def get_face_url(face: CardFace, appearance: Appearance) -> str:
    """Return the URL of the full-size image of ``face``."""
    return f"faces/{appearance.is_four_colour:d}/{face.is_wild:d}/{face.code}.webp"


def _get_back_url(appearance: Appearance) -> str:
    # The server draws the current back. The checksum only defeats the browser's cache.
    choice = ascii((appearance.card_back, appearance.photo_path))
    return f"back.webp?v={zlib.crc32(choice.encode())}"


def _get_colours() -> dict[str, str]:
    """Return the palette, by the names of its CSS variables."""
    return {
        name.lower().replace("_", "-"): value
        for name, value in vars(palette).items()
        if name.isupper() and isinstance(value, str)
    }


@lru_cache(maxsize=1024)
def _render_command(name: str, *arguments: str | int | None) -> Markup:
    """Return the attribute with which an element sends a command."""
    return Markup('data-command="{}"').format(json.dumps([name, *arguments]))


def _render_small_hand(
    faces: Iterable[CardFace | None], bright_positions: Container[int] | None = None
) -> Markup:
    """Return ``faces`` as small cards, dimming any outside ``bright_positions``."""
    # This is not a macro because Jinja's calls would dominate a draw of 100 hands.
    cards_html = "".join(
        _render_small_card(
            face, bright_positions is not None and position not in bright_positions
        )
        for position, face in enumerate(faces)
    )
    return Markup(f'<span class="small-hand">{cards_html}</span>')


@lru_cache(maxsize=None)
def _render_small_card(face: CardFace | None, is_dimmed: bool = False) -> Markup:
    """Return one cell of the sheet of small faces, or a back if ``face`` is None."""
    if face is None:
        return Markup('<span class="small-card is-back"></span>')
    row_index, column_index = divmod(_SHEET_INDICES[face.code], SHEET_COLUMN_COUNT)
    return Markup(
        '<span class="small-card{}{}" style="background-position:{:.2%} {:.2%}">'
        "{} </span>"
    ).format(
        " is-wild" * face.is_wild,
        " is-dimmed" * is_dimmed,
        column_index / (SHEET_COLUMN_COUNT - 1),
        row_index / (SHEET_ROW_COUNT - 1),
        face.label,
    )
