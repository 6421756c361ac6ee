"""The pay table chooser."""
from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, Mapping

from ...reports.game_preview import (
    SUMMARY_HEADERS,
    build_preview_report,
    format_summary_cells,
)
from ...rules import PayTable
from ...tables.catalog import built_in_tables, get_game_families
from ...tables.feature_catalog import get_feature_families, list_feature_games
from ..commands import ToolKind
from ..view_state import ListPicker, ListRow, ToolView
from .base import ReportJob, Tool
from .context import ToolContext
from .fields import create_pay_table_field, list_pay_table_choices

if TYPE_CHECKING:
    from ...analysis.table import Analysis


class PayTableChooser(Tool):
    """Lists the built-in games, previews the one picked or typed, and then plays it."""

    tool_kind = ToolKind.PAY_TABLE_CHOOSER
    title = "Pay table"
    default_button_label = "Choose"

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._pay_table_field = create_pay_table_field(
            context.profile,
            context.session.settings.setup.pay_table,
            "Name, shorthand or file"
            if context.profile.has_file_access
            else "Choose below, or type a game (8/5 bonus)",
        )
        self._pay_table_field.choices = ()  # The list offers them.
        self._field_rows = [[self._pay_table_field]]
        self._focus_field_key = self._pay_table_field.key
        self._button_handlers["Choose"] = self._choose_pay_table
        self._selected_index: int | None = None
        # The names show at once. Each feature game's figures are slow enough to be a
        # separate job: the plain figures come first, and closing ends the work.
        self._list_rows = _build_list_rows()
        self._pending_batches = [
            built_in_tables(),
            *([pay_table] for pay_table in list_feature_games()),
        ]
        self._submit_next_batch()

    def build_view(self) -> ToolView:
        list_picker = ListPicker(
            self._pay_table_field.key,
            ("Game", *SUMMARY_HEADERS),
            self._list_rows,
            self._selected_index,
        )
        return super().build_view()._replace(list_picker=list_picker)

    def _create_report_job(self) -> ReportJob:
        self._selected_index = None
        pay_table = self._pay_table_field.parse_value()
        if pay_table in (pay_tables := list_pay_table_choices()):
            self._selected_index = pay_tables.index(pay_table)
        return lambda: build_preview_report(_analyze_pay_table(pay_table))

    def _submit_next_batch(self) -> None:
        pay_tables = self._pending_batches.pop(0)
        self._detail_runner.submit_job(
            lambda: {table.name: _compute_cells(table) for table in pay_tables},
            self._update_list_rows,
        )

    def _update_list_rows(self, cells_by_name: Mapping[str, tuple[str, ...]]) -> None:
        self._list_rows = tuple(
            row._replace(cells=cells_by_name.get(row.text, row.cells))
            for row in self._list_rows
        )
        if self._pending_batches:
            self._submit_next_batch()

    def _choose_pay_table(self) -> None:
        pay_table = self._pay_table_field.parse_value()
        events = self._context.select_pay_table(pay_table)
        self._context.interaction.emit_events(*events)
        self.is_closed = True


def _build_list_rows() -> tuple[ListRow, ...]:
    """Return rows with no figures. The first of each game or feature leads a group."""
    groups = [family.variations for family in get_game_families()]
    groups += [family.usual_pay_tables for family in get_feature_families()]
    empty_cells = ("",) * len(SUMMARY_HEADERS)
    return tuple(
        ListRow((pay_table.name, *empty_cells), pay_table.name, index > 0)
        for pay_tables in groups
        for index, pay_table in enumerate(pay_tables)
    )


@lru_cache(maxsize=None)
def _compute_cells(pay_table: PayTable) -> tuple[str, ...]:
    return (pay_table.name, *format_summary_cells(_analyze_pay_table(pay_table)))


def _analyze_pay_table(pay_table: PayTable) -> Analysis:
    # This runs in a thread, so no key waits for the import of numpy.
    from ...analysis.table import analyze

    return analyze(pay_table)
