"""What happened during a command, so that no view has to compare states."""
from __future__ import annotations

from dataclasses import dataclass
from typing import Union

from ..reports.blocks import Report
from ..rules.text import capitalize_first
from .commands import ToolKind
from .view_state import FileType, WinSize


@dataclass
class CardsDealt:
    """A deal or a draw put new cards at ``positions``, which may be empty."""

    positions: tuple[int, ...]
    is_draw: bool = False


@dataclass
class RoundSettled:
    """The hands were scored, and together won ``win``."""

    win: int
    win_size: WinSize
    #: The two lines of a jackpot's banner; otherwise empty.
    headline: str = ""
    detail: str = ""


@dataclass
class GameOver:
    """The balance reached zero."""


@dataclass
class HoldChanged:
    """The player changed the held cards."""


@dataclass
class BetChanged:
    """The player set the bet."""


@dataclass
class MachineSwitched:
    """Other cards, or none, are showing: the game, setup, mode or drill changed."""


@dataclass
class MessageChanged:
    """The machine's message has new text."""


@dataclass
class FeedbackChanged:
    """The machine's feedback has new text."""


@dataclass
class ToolOpened:
    """A tool was opened, and should receive the focus."""

    tool_kind: ToolKind


@dataclass
class ReportShown:
    """A report should be shown until the player dismisses it."""

    title: str
    report: Report


@dataclass
class InputRejected:
    """The command had no effect. ``cause`` is the text of the error."""

    title: str
    cause: str

    @property
    def message(self) -> str:
        """The cause as a sentence."""
        return capitalize_first(self.cause)


@dataclass
class FileRequested:
    """The view should ask for a file, and answer ``ProvideFile`` or ``UploadFile``."""

    title: str
    file_type: FileType
    is_output: bool
    tool_kind: ToolKind | None = None


@dataclass
class FileSaved:
    """The file at ``path`` was written."""

    path: str


@dataclass
class QuitRequested:
    """The view should close."""


Event = Union[
    CardsDealt,
    RoundSettled,
    GameOver,
    HoldChanged,
    BetChanged,
    MachineSwitched,
    MessageChanged,
    FeedbackChanged,
    ToolOpened,
    ReportShown,
    InputRejected,
    FileRequested,
    FileSaved,
    QuitRequested,
]
