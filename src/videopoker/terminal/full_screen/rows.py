"""The rows that several screens draw: titles, key hints and prompts."""
from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING, Iterable, Sequence, cast

from rich.color import ColorSystem
from rich.style import Style
from rich.text import Text

from ...play.key_bindings import format_key
from ...play.view_state import Prompt
from .. import style
from ..output import has_colour, has_unicode
from .screen import Frame

if TYPE_CHECKING:
    from rich.console import Console

#: A key as the player knows it, and what it does.
KeyHint = tuple[str, str]
BACK_HINT = ("Esc", "back")
_HEADER_ROW_COUNT = 2


class _StyleParser:
    """The part of a rich ``Console`` that ``Text.render`` uses.

    Rows need no layout, and importing the console would delay the first frame.
    """

    def get_style(self, name: str | Style, default: Style | None = None) -> Style:
        """Return the style that ``name`` describes."""
        return Style.parse(name) if isinstance(name, str) else name


def render_rows(rows: Iterable[Text], width: int) -> list[str]:
    """Return one text line for each of ``rows``, cropped to ``width``."""
    text = Text()
    for row in rows:
        cropped_row = row.copy()
        cropped_row.truncate(width, overflow="crop")
        text.append_text(cropped_row).append("\n")
    color_system = ColorSystem.EIGHT_BIT if has_colour() else None
    rendered_text = "".join(
        (segment.style or Style.null()).render(segment.text, color_system=color_system)
        for segment in text.render(cast("Console", _StyleParser()))
    )
    return [text_line.rstrip() for text_line in rendered_text.splitlines()]


def draw_title(title: str, width: int, status: str = "") -> Text:
    """Return a bar with ``title`` on the left and ``status`` on the right."""
    bar = style.fit_text(f" {title}", width - len(status) - 1, "bold") + f"{status} "
    bar.style = style.PANEL
    return bar


def draw_rule(width: int) -> Text:
    """Return a horizontal rule."""
    return Text(("─" if has_unicode() else "-") * width, style.MUTED)


def draw_key_hints(key_hints: Iterable[KeyHint]) -> Text:
    """Return a row such as ``[?] help  [Q] quit``."""
    return Text(" ") + Text("  ").join(
        Text.assemble((f"[{key}]", style.HEADING), (f" {description}", style.MUTED))
        for key, description in key_hints
    )


def fit_key_hints(
    key_hints: Sequence[KeyHint], width: int, last_count: int = 1
) -> Text:
    """Return the first hints that fit ``width``, and the last ``last_count``."""
    first_hints = list(key_hints[:-last_count])
    while True:
        row = draw_key_hints([*first_hints, *key_hints[-last_count:]])
        if row.cell_len <= width or not first_hints:
            return row
        first_hints.pop()


def wrap_key_hints(key_hints: Iterable[KeyHint], width: int) -> list[Text]:
    """Return all of ``key_hints``, in as many rows of ``width`` as they need."""
    return wrap_cells((draw_key_hints([key_hint]) for key_hint in key_hints), width)


def wrap_cells(cells: Iterable[Text], width: int) -> list[Text]:
    """Return ``cells``, separated by spaces, in rows of at most ``width``."""
    rows: list[Text] = []
    for cell in cells:
        if rows and rows[-1].cell_len + 1 + cell.cell_len <= width:
            rows[-1] = Text.assemble(rows[-1], " ", cell)
        else:
            rows.append(cell)
    return rows


def arrange_cells(cells: Sequence[Text], column_count: int, width: int) -> list[Text]:
    """Return ``cells`` in rows of ``column_count``, each cropped to its column."""
    for cell in cells:
        cell.truncate(width // column_count, overflow="crop", pad=True)
    return [
        Text().join(cells[start : start + column_count])
        for start in range(0, len(cells), column_count)
    ]


def draw_paragraph(text: str, width: int, text_style: str = "") -> list[Text]:
    """Return ``text`` as indented rows within ``width``."""
    return [
        Text.styled(f" {text_line}", text_style)
        for text_line in textwrap.wrap(text, max(1, width - 1))
    ]


def draw_prompt(prompt: Prompt, width: int) -> list[Text]:
    """Return the question and its choices."""
    key_hints = [(format_key(choice.key), choice.label) for choice in prompt.choices]
    key_hints.append(("Esc", prompt.cancel_choice.label))
    return [
        draw_rule(width),
        *draw_paragraph(prompt.title, width, style.HEADING),
        *draw_paragraph(prompt.detail, width),
        Text(),
        *wrap_key_hints(key_hints, width),
    ]


def overlay_rows(frame: Frame, rows: Sequence[Text], width: int, height: int) -> Frame:
    """Return ``frame`` with ``rows`` over its end, in at most ``height`` rows.

    The rows that show the title and the balance of a compact machine are covered last.
    """
    kept_row_count = max(len(frame.text_lines) - len(rows), _HEADER_ROW_COUNT)
    kept_row_count = max(0, min(kept_row_count, height - len(rows)))
    text_lines = frame.text_lines[:kept_row_count] + render_rows(rows, width)
    return Frame(text_lines[-height:])
