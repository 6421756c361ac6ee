"""A report in a scrolling panel."""
from __future__ import annotations

import tkinter as tk
from functools import partial
from tkinter import ttk
from typing import Sequence

from ..reports.blocks import Report
from .drawing.report_layout import (
    VERTICAL_MARGIN,
    RenderedBlock,
    build_report_sprites,
    render_charts,
)
from .drawing.sprite import Sprite
from .sprite_canvas import SpriteCanvas
from .theme import BASE_FONT_SIZE, get_scale
from .windowing import compute_scroll_units, get_windowing_system

_SCROLL_DISTANCES = {
    "<Up>": "-1 units",
    "<Down>": "1 units",
    "<Prior>": "-1 pages",
    "<Next>": "1 pages",
}


class ReportPanel(ttk.Frame):
    """Shows the blocks of a report, rendering only the rows in the viewport."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent)
        self.blocks: Sequence[RenderedBlock] = ()
        self.font_size = BASE_FONT_SIZE * get_scale(self)
        #: Whether tables draw their cards as playing cards.
        self.has_pictures = False
        self.canvas = SpriteCanvas(self)
        self._sprites: list[Sprite] = []
        self._scrollbar = ttk.Scrollbar(self, command=self.canvas.yview)
        #: The fraction of a scroll unit that wheel events have yet to apply.
        self._scroll_remainder = 0.0
        self.canvas.configure(
            yscrollcommand=self._handle_scroll,
            yscrollincrement=round(self.font_size * 2),
        )
        self.canvas.pack(side="left", fill="both", expand=True)
        self.canvas.bind("<Configure>", lambda _: self.show_blocks(self.blocks))
        window = self.winfo_toplevel()
        for sequence, distance in _SCROLL_DISTANCES.items():
            window.bind(sequence, f"+{self.canvas} yview scroll {distance}")
        window.bind("<MouseWheel>", partial(self._handle_wheel, None), add=True)
        for button in (4, 5):
            handler = partial(self._handle_wheel, button)
            window.bind(f"<Button-{button}>", handler, add=True)

    def show_blocks(self, blocks: Sequence[RenderedBlock]) -> None:
        """Replace the contents with ``blocks``, keeping the scroll position."""
        self.blocks = blocks
        width = self.canvas.winfo_width()
        if width > 1:  # Tk reports a width of 1 until the first layout.
            self._sprites = self._build_sprites(blocks, width)
            height = max(
                self.canvas.winfo_height(), self._measure_height(self._sprites)
            )
            self.canvas.configure(scrollregion=(0, 0, width, height))
            self._draw_viewport()

    def fit_report(self, report: Report, width: int, max_height: int) -> None:
        """Show ``report``, requesting ``width`` and its height up to ``max_height``."""
        blocks = render_charts(report, self.font_size)
        height = self._measure_height(self._build_sprites(blocks, width))
        self.canvas.configure(width=width, height=min(height, max_height))
        self.show_blocks(blocks)

    def reserve_size(self, width: int, height: int) -> None:
        """Request ``width`` and ``height`` and a scrollbar, for changing contents."""
        self.canvas.configure(width=width, height=height)
        self._show_scrollbar()

    def _build_sprites(
        self, blocks: Sequence[RenderedBlock], width: int
    ) -> list[Sprite]:
        return build_report_sprites(blocks, width, self.font_size, self.has_pictures)

    def _show_scrollbar(self) -> None:
        self._scrollbar.pack(side="right", fill="y", before=self.canvas)

    def _handle_wheel(self, button: int | None, event: tk.Event[tk.Misc]) -> None:
        distance = self._scroll_remainder + compute_scroll_units(
            get_windowing_system(self), event.delta, button, int(event.state)
        )
        unit_count = int(distance)
        self._scroll_remainder = distance - unit_count
        self.canvas.yview_scroll(unit_count, "units")

    def _handle_scroll(self, top_fraction: float, bottom_fraction: float) -> None:
        self._scrollbar.set(top_fraction, bottom_fraction)
        # Tk passes the fractions as strings.
        if float(bottom_fraction) - float(top_fraction) < 1:
            self._show_scrollbar()
        self._draw_viewport()

    def _measure_height(self, sprites: Sequence[Sprite]) -> int:
        bottom = sprites[-1].box.bottom if sprites else 0
        return bottom + round(self.font_size * VERTICAL_MARGIN)

    def _draw_viewport(self) -> None:
        top = self.canvas.canvasy(0)
        bottom = top + self.canvas.winfo_height()
        self.canvas.show_sprites(
            {
                index: sprite
                for index, sprite in enumerate(self._sprites)
                if top < sprite.box.bottom and sprite.box.y < bottom
            }
        )
