"""The behaviour that all tools share."""
from __future__ import annotations

import abc
from functools import partial
from pathlib import Path
from typing import Callable, ClassVar, Sequence

from ...reports.blocks import Report, build_error_block
from ...rules import AmbiguousTableError, InputError, PayTable
from ...rules.text import quote_input
from ..background import JobRunner
from ..commands import ToolKind, UploadFile
from ..events import FileRequested, MachineSwitched
from ..view_state import CardPicker, FileType, ToolView
from .context import ToolContext
from .fields import Field

#: Slow work that makes a report. It runs in a thread, so it must not read a field.
ReportJob = Callable[[], Report]


class Tool(abc.ABC):
    """A form whose report is recomputed in the background after every edit.

    A subclass creates its fields and buttons in ``__init__``.
    """

    tool_kind: ClassVar[ToolKind]
    title: ClassVar[str]
    default_button_label: ClassVar[str | None] = None
    #: The fields that most questions need, or None for all. The others are secondary.
    primary_field_keys: ClassVar[tuple[str, ...] | None] = None
    secondary_label: ClassVar[str] = "Options"

    def __init__(self, context: ToolContext) -> None:
        self.is_closed = False
        #: A tool that takes over from this one when it closes.
        self.successor: Tool | None = None
        self._context = context
        self._field_rows: Sequence[Sequence[Field[object]]] = ()
        self._field_grid: Sequence[Field[object]] = ()
        self._focus_field_key: str | None = None
        self._button_handlers: dict[str, Callable[[], object]] = {}
        self._job_runner = JobRunner()
        #: For slower work that adds to the tool. It starts once the report is shown.
        self._detail_runner = JobRunner()
        self._report: Report = []
        self._report_revision = 0

    def refresh_report(self) -> None:
        """Start recomputing the report from the fields."""
        try:
            report_job = self._create_report_job()
        except InputError as error:
            self._job_runner.cancel_job()
            self._show_error(error)
        else:
            self._job_runner.submit_job(report_job, self._handle_report)

    def follow_machine(self) -> None:
        """Take up what is new on the machine, when the tool is opened again."""

    def edit_field(self, field_key: str, text: str) -> None:
        """Set the text of the field ``field_key``, and recompute the report."""
        self._get_field(field_key).text = text
        self.refresh_report()

    def paste_text(self, focus_field_key: str | None, text: str) -> None:
        """Replace a field with ``text``: as a pay table's rows, or else on one line."""
        if field_key := self.build_view().find_rows_field_key(text, focus_field_key):
            self.edit_field(field_key, text)
        elif focus_field_key:
            self.edit_field(focus_field_key, " ".join(text.split()))

    def request_field_file(self, field_key: str) -> None:
        """Ask for a file, and make it the value of the field ``field_key``."""
        file_type = self._get_field(field_key).file_type
        if file_type is None:
            raise InputError(f"the field {quote_input(field_key)} takes no file")

        def select_upload(upload: UploadFile) -> None:
            self._get_field(field_key).set_upload(upload)
            self.refresh_report()

        self._context.interaction.request_file(
            FileRequested(file_type.label, file_type, False, self.tool_kind),
            lambda path: self.edit_field(field_key, str(path)),
            select_upload,
        )

    def press_button(self, label: str) -> None:
        """Call the handler of the button ``label``, showing any error as the report."""
        if label not in self._button_handlers:
            raise InputError(f"{self.title} has no button {quote_input(label)}")
        try:
            self._button_handlers[label]()
        except InputError as error:
            self._show_error(error)

    def poll_job(self) -> None:
        """Start pending work, and deliver its result if it has finished."""
        is_blocking = self._context.profile.is_blocking
        try:
            self._job_runner.poll_job(is_blocking)
            if not self._job_runner.is_busy:
                self._detail_runner.poll_job(is_blocking)
                # Its callback may have asked for a new report.
                self._job_runner.poll_job(is_blocking)
        except InputError as error:
            self._show_error(error)

    def build_view(self) -> ToolView:
        """Return the tool as plain data."""
        keys = [field.key for row in self._field_rows for field in row]
        primary_keys = (
            keys if self.primary_field_keys is None else self.primary_field_keys
        )
        return ToolView(
            tool_kind=self.tool_kind,
            title=self.title,
            field_rows=tuple(
                tuple(field.build_view() for field in row) for row in self._field_rows
            ),
            field_grid=tuple(field.build_view() for field in self._field_grid),
            card_picker=self._get_card_picker(),
            button_labels=tuple(self._button_handlers),
            default_button_label=self.default_button_label,
            focus_field_key=self._focus_field_key,
            report=self._report,
            report_revision=self._report_revision,
            is_busy=self._job_runner.is_busy or self._detail_runner.is_busy,
            secondary_field_keys=tuple(key for key in keys if key not in primary_keys),
            secondary_label=self.secondary_label,
        )

    @abc.abstractmethod
    def _create_report_job(self) -> ReportJob:
        """Parse the fields, and return the work that makes the report."""

    def _get_field(self, field_key: str) -> Field[object]:
        for row in (*self._field_rows, self._field_grid):
            for field in row:
                if field.key == field_key:
                    return field
        raise InputError(f"{self.title} has no field {quote_input(field_key)}")

    def _get_card_picker(self) -> CardPicker | None:
        return None

    def _handle_report(self, report: Report) -> None:
        """Take the result of the job from :meth:`_create_report_job`."""
        self._show_report(report)

    def _show_report(self, report: Report) -> None:
        self._report = report
        self._report_revision += 1

    def _show_error(self, error: InputError) -> None:
        self._show_report([build_error_block(error)])
        if isinstance(error, AmbiguousTableError):
            # The choices show at once, and their returns when they are computed.
            report_job = partial(_build_choices_report, error)
            self._job_runner.submit_job(report_job, self._show_report)

    def _play_pay_table(self, pay_table: PayTable) -> None:
        self._context.select_pay_table(pay_table)
        # Even if the change is deferred, so that a view brings the machine forward.
        self._context.interaction.emit_events(MachineSwitched())

    def _request_output_file(
        self, file_type: FileType, write: Callable[[Path], object]
    ) -> None:
        request = FileRequested("Save as", file_type, True, self.tool_kind)
        self._context.interaction.request_file(request, write)


def _build_choices_report(error: AmbiguousTableError) -> Report:
    from ...reports.errors import format_table_choices

    return [build_error_block(InputError(format_table_choices(error)))]
