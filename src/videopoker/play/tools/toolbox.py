"""The open tools."""
from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from ...rules import InputError
from ..commands import ToolKind
from ..events import ToolOpened
from ..view_state import ToolView
from .context import ToolContext

if TYPE_CHECKING:
    from .base import Tool

#: The module and class of each tool. Most need numpy, so they are imported on demand.
_TOOL_CLASS_NAMES = {
    ToolKind.PAY_TABLE_CHOOSER: ("pay_table_chooser", "PayTableChooser"),
    ToolKind.ANALYZER: ("analyzer", "AnalyzerTool"),
    ToolKind.STRATEGY: ("strategy", "StrategyTool"),
    ToolKind.LAB: ("lab", "LabTool"),
    ToolKind.BANKROLL: ("bankroll", "BankrollTool"),
    ToolKind.MACHINES: ("machines", "MachinesTool"),
    ToolKind.DRILL: ("drill", "DrillTool"),
    ToolKind.HISTORY: ("history", "HistoryTool"),
    ToolKind.REVIEW: ("review", "ReviewTool"),
    ToolKind.LESSONS: ("lessons", "LessonsTool"),
}


class Toolbox:
    """At most one tool of each kind, in the order in which they were opened."""

    def __init__(self, context: ToolContext) -> None:
        self._context = context
        self._tools: dict[ToolKind, Tool] = {}

    def open_tool(self, tool_kind: ToolKind) -> None:
        """Open the tool of ``tool_kind``, or raise it if it is already open."""
        if tool := self._tools.get(tool_kind):
            tool.follow_machine()
            self._add_tool(tool)
            return
        self._add_tool(_import_tool_class(tool_kind)(self._context))

    def get_tool(self, tool_kind: ToolKind) -> Tool:
        """Return the open tool of ``tool_kind``, or raise InputError."""
        if tool_kind not in self._tools:
            raise InputError(f"the {tool_kind.value} tool is not open")
        return self._tools[tool_kind]

    def close_tool(self, tool_kind: ToolKind) -> None:
        """Close the tool of ``tool_kind``, if it is open."""
        self._tools.pop(tool_kind, None)

    def poll_tools(self) -> None:
        """Advance every tool's work, and remove those that have closed themselves."""
        for tool in list(self._tools.values()):
            if not tool.is_closed:
                tool.poll_job()
            if tool.is_closed:
                self.close_tool(tool.tool_kind)
                if tool.successor:
                    self._add_tool(tool.successor)
                    tool.successor.poll_job()

    def build_views(self) -> tuple[ToolView, ...]:
        """Return the open tools as plain data."""
        return tuple(tool.build_view() for tool in self._tools.values())

    def _add_tool(self, tool: Tool) -> None:
        self.close_tool(tool.tool_kind)
        self._tools[tool.tool_kind] = tool
        tool.refresh_report()
        self._context.interaction.emit_events(ToolOpened(tool.tool_kind))


def preload_tools() -> None:
    """Import every tool and parse the built-in games, so that opening is quick."""
    from .fields import list_pay_table_choices

    list_pay_table_choices()
    for tool_kind in ToolKind:
        _import_tool_class(tool_kind)


def _import_tool_class(tool_kind: ToolKind) -> type[Tool]:
    module_name, class_name = _TOOL_CLASS_NAMES[tool_kind]
    return getattr(import_module(f".{module_name}", __package__), class_name)
