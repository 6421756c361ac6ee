"""The inputs that a view sends to the application.

Commands and events are not frozen: that would double their classes' import time.
"""
from __future__ import annotations

import enum
from dataclasses import dataclass
from typing import Union


class Action(str, enum.Enum):
    """A button or menu item that takes no argument."""

    #: Draw if cards can be held, and otherwise deal.
    ADVANCE = "advance"
    DEAL = "deal"
    DRAW = "draw"
    HINT = "hint"
    BET_ONE = "bet one"
    BET_MAX = "bet max"
    NEW_GAME = "new game"
    TOGGLE_TEST_MODE = "toggle test mode"
    TOGGLE_SOUND = "toggle sound"
    CHOOSE_PHOTO = "choose photo"
    END_DRILL = "end drill"
    SHOW_HELP = "show help"
    SHOW_ABOUT = "show about"
    QUIT = "quit"


class ToolKind(str, enum.Enum):
    """A form whose report follows its fields."""

    PAY_TABLE_CHOOSER = "pay table chooser"
    ANALYZER = "analyzer"
    STRATEGY = "strategy"
    LAB = "lab"
    BANKROLL = "bankroll"
    MACHINES = "machines"
    DRILL = "drill"
    HISTORY = "history"
    REVIEW = "review"
    LESSONS = "lessons"


@dataclass
class PressKey:
    """Apply the binding of ``key``: a character, "space", "enter" or "escape"."""

    key: str


@dataclass
class Invoke:
    """Perform ``action``, if it is enabled."""

    action: Action


@dataclass
class ToggleHold:
    """Hold or release the card at ``position``, 0 to 4."""

    position: int


@dataclass
class SetHold:
    """Hold the cards at ``positions``, and release the others."""

    positions: tuple[int, ...]


@dataclass
class SetBet:
    """Bet ``bet`` credits on each hand. While the bet is locked, do nothing."""

    bet: int


@dataclass
class SetOption:
    """Set the option with this ``title`` to the choice with this ``label``."""

    title: str
    label: str


@dataclass
class SelectPayTable:
    """Play the pay table that ``text`` names."""

    text: str


@dataclass
class ShowPayLine:
    """Show an example and the odds of the machine's pay row at ``index``."""

    index: int


@dataclass
class AnswerPrompt:
    """Select a choice of the open prompt, or cancel it with None."""

    choice_index: int | None


@dataclass
class OpenTool:
    """Open a tool, or raise it with its contents kept if it is open."""

    tool_kind: ToolKind


@dataclass
class EditField:
    """Replace the text of an open tool's field."""

    tool_kind: ToolKind
    field_key: str
    text: str


@dataclass
class PasteText:
    """Put several lines of ``text`` in the field for pay table rows, or the focused."""

    tool_kind: ToolKind
    focus_field_key: str | None
    text: str


@dataclass
class PressToolButton:
    """Press the button of an open tool that has this ``label``."""

    tool_kind: ToolKind
    label: str


@dataclass
class CloseTool:
    """Close a tool, and discard its pending result."""

    tool_kind: ToolKind


@dataclass
class ProvideFile:
    """Answer a ``FileRequested`` event with ``path``, or cancel it with None."""

    path: str | None
    #: Whether the view's file dialog has already asked before replacing a file.
    is_replace_confirmed: bool = False


@dataclass
class UploadFile:
    """Answer a ``FileRequested`` event for an input with the file's ``contents``."""

    #: The file's name, which is shown and never opened.
    name: str
    contents: bytes


@dataclass
class RequestFieldFile:
    """Ask for a file with which to fill a field that has a ``file_type``."""

    tool_kind: ToolKind
    field_key: str


@dataclass
class Poll:
    """Collect background results. Send it periodically while ``is_busy``."""


Command = Union[
    PressKey,
    Invoke,
    ToggleHold,
    SetHold,
    SetBet,
    SetOption,
    SelectPayTable,
    ShowPayLine,
    AnswerPrompt,
    OpenTool,
    EditField,
    PasteText,
    PressToolButton,
    CloseTool,
    ProvideFile,
    UploadFile,
    RequestFieldFile,
    Poll,
]
