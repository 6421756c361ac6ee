"""The pay table lab: edit a pay, and see the figures and the strategy change."""
from __future__ import annotations

from functools import partial

from ...analysis.summary import summarize_pay_table
from ...analysis.table import analyze
from ...reports.blocks import HeadingBlock, Report, TextBlock, Tone, build_error_block
from ...reports.feature_game import build_feature_report
from ...reports.pay_table import build_odds_block, build_return_block
from ...reports.strategy import build_difference_blocks
from ...rules import MAX_BET, AmbiguousTableError, InputError, PayTable
from ...rules.pay_table import MAX_PAY
from ...storage.atomic_write import write_file
from ...strategy.differences import has_fixed_strategy
from ...tables import format_pay_table
from ...tables.catalog import reprice_pay_line
from ..commands import ToolKind
from .base import ReportJob, Tool
from .context import ToolContext
from .fields import (
    PAY_TABLE_FILE_TYPE,
    Field,
    create_pay_table_field,
    parse_bounded_integer,
)

_parse_pay = partial(
    parse_bounded_integer, name="a pay", minimum=0, maximum=MAX_PAY * MAX_BET
)


class LabTool(Tool):
    """Edits pays as a machine shows them: in credits, at a bet of 5."""

    tool_kind = ToolKind.LAB
    title = "Pay table lab"

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        pay_table = context.get_controller().pay_table
        self._base_field = create_pay_table_field(
            context.profile, pay_table, "Start from"
        )
        self._field_rows = [[self._base_field]]
        #: The edited pay table of the latest report job.
        self._pay_table = pay_table
        self._odds_blocks: Report = []
        self._set_base_pay_table(pay_table)
        self._focus_field_key = self._pay_fields[0].key
        self._button_handlers["Play This Table"] = lambda: self._play_pay_table(
            self._parse_pay_table()
        )
        self._button_handlers["Save..."] = self._save_pay_table

    def refresh_report(self) -> None:
        self._detail_runner.cancel_job()
        super().refresh_report()

    def _create_report_job(self) -> ReportJob:
        self._pay_table = self._parse_pay_table()
        hand_count = self._context.get_controller().build_view().hand_count
        return partial(_build_figure_blocks, self._pay_table, hand_count)

    def _handle_report(self, report: Report) -> None:
        """Show the figures, ahead of the slower changes in the strategy."""
        self._odds_blocks = report[1:] if self._pay_table.is_plain else []
        self._show_report(report)
        self._detail_runner.submit_job(
            partial(_build_change_blocks, self._base_pay_table, self._pay_table),
            lambda change_blocks: self._show_report(report + change_blocks),
        )

    def _show_error(self, error: InputError) -> None:
        """Keep the last odds in view while a value is partly typed."""
        self._detail_runner.cancel_job()
        if isinstance(error, AmbiguousTableError):
            super()._show_error(error)
        else:
            self._show_report([build_error_block(error), *self._odds_blocks])

    def _set_base_pay_table(self, pay_table: PayTable) -> None:
        self._base_pay_table = pay_table
        self._pay_fields = [
            Field(f"pay_{index}", line.name, _parse_pay, str(line.get_pay(MAX_BET)))
            for index, line in enumerate(pay_table.lines)
        ]
        self._field_grid = self._pay_fields

    def _parse_pay_table(self) -> PayTable:
        base_pay_table = self._base_field.parse_value()
        if base_pay_table != self._base_pay_table:
            self._set_base_pay_table(base_pay_table)
        pays = [field.parse_value() for field in self._pay_fields]
        return base_pay_table.replace_lines(
            [
                line if pay == line.get_pay(MAX_BET) else reprice_pay_line(line, pay)
                for line, pay in zip(base_pay_table.lines, pays)
            ]
        )

    def _save_pay_table(self) -> None:
        contents = format_pay_table(self._parse_pay_table())
        self._request_output_file(
            PAY_TABLE_FILE_TYPE, lambda path: write_file(path, contents)
        )


def _build_figure_blocks(pay_table: PayTable, hand_count: int) -> Report:
    """Return the return, then the odds; for a feature, at ``hand_count`` if offered."""
    if not pay_table.is_plain:
        plays = hand_count if hand_count in pay_table.hand_counts else None
        return build_feature_report(summarize_pay_table(pay_table, MAX_BET, plays))
    analysis = analyze(pay_table)
    return [build_return_block(analysis), build_odds_block(analysis)]


def _build_change_blocks(base_pay_table: PayTable, pay_table: PayTable) -> Report:
    """Return how the strategy for ``pay_table`` differs, where that can be listed."""
    if not has_fixed_strategy(pay_table):
        return []
    if pay_table == base_pay_table:
        advice = (
            "Change a box (credits at a bet of 5) to see which plays flip, "
            "or paste the rows of a whole pay table."
        )
        return [TextBlock(advice, Tone.QUIET)]
    return [
        HeadingBlock("What changes in the strategy"),
        *build_difference_blocks(base_pay_table, pay_table, MAX_BET),
    ]
