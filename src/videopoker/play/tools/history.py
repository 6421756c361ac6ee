"""The history tool."""
from __future__ import annotations

from functools import partial

from ...dates import parse_past_date
from ...reports.history import build_history_report
from ...storage.history import clear_history, export_csv, read_history
from ...storage.history_filter import HistoryFilter
from ..commands import ToolKind
from ..interaction import CONFIRM_KEY
from ..view_state import FileType, PromptChoice
from .base import ReportJob
from .context import ToolContext
from .drill import HABIT_BUTTON_LABEL, HabitChoosingTool
from .fields import Field, create_pay_table_field

_CSV_FILE_TYPE = FileType("CSV files", (".csv",))
_START_DATE_CHOICES = ("today", "yesterday", "7 days", "30 days")


class HistoryTool(HabitChoosingTool):
    """Shows results, accuracy and habits."""

    tool_kind = ToolKind.HISTORY
    title = "History"
    primary_field_keys = ()
    secondary_label = "Filter"

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._database_path = context.session.store.database_path
        self._pay_table_field = create_pay_table_field(
            context.profile, None, "Only this pay table"
        )
        self._start_date_field = Field(
            "start_date", "Since", parse_past_date, "", 16, _START_DATE_CHOICES
        )
        self._field_rows = [[self._pay_table_field, self._start_date_field]]
        self._button_handlers[HABIT_BUTTON_LABEL] = self._request_habit
        self._button_handlers["Export CSV..."] = self._export_history
        self._button_handlers["Clear..."] = self._prompt_clear

    def _parse_history_filter(self) -> HistoryFilter:
        pay_table = self._pay_table_field.parse_optional_value()
        start_date = self._start_date_field.parse_optional_value()
        return HistoryFilter(pay_table.name if pay_table else None, start_date)

    def _create_report_job(self) -> ReportJob:
        advice = "'Drill a Habit' deals hands like these."
        read = partial(read_history, self._database_path, self._parse_history_filter())
        return lambda: build_history_report(read(), advice)

    def _export_history(self) -> None:
        write = partial(
            export_csv, self._database_path, history_filter=self._parse_history_filter()
        )
        self._request_output_file(_CSV_FILE_TYPE, write)

    def _prompt_clear(self) -> None:
        self._context.interaction.open_prompt(
            "Clear the history?",
            "Every saved round will be forgotten, of all tables and dates. "
            "Credits and settings stay.",
            {PromptChoice("Clear", CONFIRM_KEY): self._clear_history},
            self.tool_kind,
        )

    def _clear_history(self) -> None:
        job = partial(clear_history, self._database_path)
        self._job_runner.submit_job(job, lambda _: self.refresh_report())
