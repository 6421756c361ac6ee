"""Scrolling through a report, and the screen that shows only a report."""
from __future__ import annotations

from ...reports.blocks import HeadingBlock, Report
from .rows import BACK_HINT, KeyHint, draw_title, fit_key_hints, render_rows
from .screen import BACK_KEYS, Frame, Screen, ScreenHost


class ReportViewport:
    """The visible page of a report. Its properties describe the last page drawn."""

    def __init__(self) -> None:
        self._text_lines: list[str] = []
        self._cache_key: tuple[int, int] | None = None
        self._page_size = 1
        #: The offset that was scrolled to. It outlasts a shorter, interim report.
        self._requested_offset = 0

    @property
    def is_scrollable(self) -> bool:
        """Whether the report is longer than the page."""
        return self._max_offset > 0

    @property
    def has_next_page(self) -> bool:
        """Whether the report continues below the page."""
        return self._offset < self._max_offset

    @property
    def position_text(self) -> str:
        """The visible text lines, as ``1-22 of 40``; "" if all are visible."""
        if not self.is_scrollable:
            return ""
        last_number = self._offset + self._page_size
        return f"{self._offset + 1}-{last_number} of {len(self._text_lines)}"

    @property
    def key_hints(self) -> list[KeyHint]:
        """The keys that scroll, if the report is scrollable."""
        return [("Up/Down/PgDn", "scroll")] if self.is_scrollable else []

    def draw_page(
        self, report: Report, revision: int, width: int, height: int
    ) -> list[str]:
        """Return ``height`` text lines. ``revision`` changes when ``report`` does."""
        if self._cache_key != (revision, width):
            from ..printing import render_report

            self._cache_key = revision, width
            text_lines = render_report(report, max(1, width - 1))
            self._text_lines = [f" {text_line}" for text_line in text_lines]
        self._page_size = max(1, height)
        page = self._text_lines[self._offset : self._offset + self._page_size]
        return page + [""] * (self._page_size - len(page))

    def handle_key(self, key: str) -> None:
        """Scroll if ``key`` is one that scrolls."""
        offsets = {
            "up": self._offset - 1,
            "down": self._offset + 1,
            "pageup": self._offset - self._page_size,
            "pagedown": self._offset + self._page_size,
            "space": self._offset + self._page_size,
            "home": 0,
            "end": self._max_offset,
        }
        if key in offsets:
            self._requested_offset = max(0, min(offsets[key], self._max_offset))

    def scroll_to_top(self) -> None:
        """Show the first page."""
        self._requested_offset = 0

    @property
    def _max_offset(self) -> int:
        return max(0, len(self._text_lines) - self._page_size)

    @property
    def _offset(self) -> int:
        return min(self._requested_offset, self._max_offset)


class ReportScreen(Screen):
    """Shows ``report`` under ``title`` until the player goes back."""

    def __init__(self, host: ScreenHost, title: str, report: Report) -> None:
        super().__init__(host)
        self._title = title
        self._report = remove_title(report, title)
        self._viewport = ReportViewport()

    def draw_frame(self, width: int, height: int) -> Frame:
        viewport = self._viewport
        page = viewport.draw_page(self._report, 0, width, height - 2)
        title_line, hint_line = render_rows(
            [
                draw_title(self._title, width, viewport.position_text),
                fit_key_hints([*viewport.key_hints, BACK_HINT], width),
            ],
            width,
        )
        return Frame([title_line, *page, hint_line])

    def handle_key(self, key: str) -> None:
        self._is_closed = key in (*BACK_KEYS, "enter")
        self._viewport.handle_key(key)


def remove_title(report: Report, title: str) -> Report:
    """Return ``report`` without a first heading that would repeat ``title``."""
    return report[1:] if report[:1] == [HeadingBlock(title)] else report
