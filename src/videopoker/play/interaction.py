"""Exchanges with the player that span commands: prompts and file requests."""
from __future__ import annotations

import os
from functools import partial
from pathlib import Path
from typing import Callable, Mapping, NamedTuple

from ..rules import InputError
from ..rules.text import quote_input
from .background import Task
from .commands import ToolKind, UploadFile
from .events import Event, FileRequested, FileSaved, InputRejected
from .view_state import Prompt, PromptChoice

#: The key of a prompt's first choice.
CONFIRM_KEY = "y"
#: The keys that deal are among these, so that fast play never confirms anything.
_CANCEL_KEYS = ("escape", "space", "enter", "d")


class _FileRequest(NamedTuple):
    event: FileRequested
    handle_path: Callable[[Path], object]
    handle_upload: Callable[[UploadFile], object] | None


class Interaction:
    """The open prompt, the pending file request, and events not yet returned."""

    def __init__(self) -> None:
        self.prompt: Prompt | None = None
        self._events: list[Event] = []
        self._choice_handlers: list[Callable[[], object]] = []
        self._file_request: _FileRequest | None = None
        self._write_tasks: dict[Task[object], Path] = {}

    @property
    def is_writing(self) -> bool:
        """Whether a file is being written."""
        return bool(self._write_tasks)

    def emit_events(self, *events: Event) -> None:
        """Queue ``events`` for the view."""
        self._events += events

    def take_events(self) -> list[Event]:
        """Return the queued events, and empty the queue."""
        events = self._events
        self._events = []
        return events

    def open_prompt(
        self,
        title: str,
        detail: str,
        handlers: Mapping[PromptChoice, Callable[[], object]],
        tool_kind: ToolKind | None = None,
    ) -> None:
        """Ask a question; the answer calls its function in ``handlers``."""
        self.prompt = Prompt(title, detail, tuple(handlers), tool_kind)
        self._choice_handlers = list(handlers.values())

    def answer_prompt(self, choice_index: int | None) -> None:
        """Close the prompt, and call the handler at ``choice_index`` unless None."""
        if self.prompt is None:
            return
        if choice_index is not None and choice_index not in range(
            len(self._choice_handlers)
        ):
            raise InputError(f"the prompt has no choice at index {choice_index}")
        self.prompt = None
        if choice_index is not None:
            self._choice_handlers[choice_index]()

    def press_prompt_key(self, key: str) -> None:
        """Answer or cancel the prompt if ``key`` does so; otherwise do nothing."""
        if self.prompt is None:
            return
        keys = [choice.key for choice in self.prompt.choices]
        if key in keys:
            self.answer_prompt(keys.index(key))
        elif key in (self.prompt.cancel_choice.key, *_CANCEL_KEYS):
            self.answer_prompt(None)

    def request_file(
        self,
        request: FileRequested,
        handle_path: Callable[[Path], object],
        handle_upload: Callable[[UploadFile], object] | None = None,
    ) -> None:
        """Ask for a file. For an output, ``handle_path`` is called in a thread."""
        self._file_request = _FileRequest(request, handle_path, handle_upload)
        self.emit_events(request)

    def provide_file(self, path_text: str | None, is_replace_confirmed: bool) -> None:
        """Complete the pending request with ``path_text``, or cancel it."""
        if self._file_request is None:
            return
        request, handler, _ = self._file_request
        self._file_request = None
        if not path_text:
            return
        path = Path(os.path.expanduser(path_text))
        if not request.is_output:
            handler(path)
        elif is_replace_confirmed or not os.path.exists(path):
            self._start_write(handler, path)
        else:
            start_write = partial(self._start_write, handler, path)
            self.open_prompt(
                "Replace the file?",
                f"{quote_input(path)} already exists.",
                {PromptChoice("Replace", CONFIRM_KEY): start_write},
                request.tool_kind,
            )

    def provide_upload(self, upload: UploadFile) -> None:
        """Complete the pending request for an input with ``upload``."""
        request = self._file_request
        if request is None or request.handle_upload is None:
            raise InputError("no file was requested; choose it again")
        self._file_request = None
        file_type = request.event.file_type
        if len(upload.contents) > file_type.max_bytes:
            limit = file_type.format_limit()
            raise InputError(f"{quote_input(upload.name)} is larger than {limit}")
        request.handle_upload(upload)

    def poll_writes(self, blocking: bool) -> None:
        """Emit an event for each finished write. If ``blocking``, wait for all."""
        for task in [task for task in self._write_tasks if blocking or task.is_done]:
            path = self._write_tasks.pop(task)
            try:
                task.get_result()
            except InputError as error:
                self._reject_write(str(error))
            except OSError as error:
                self._reject_write(
                    f"cannot write {quote_input(path)}: {error.strerror}"
                )
            else:
                self.emit_events(FileSaved(str(path)))

    def _start_write(self, write: Callable[[Path], object], path: Path) -> None:
        # Not a tool's job, which an edit would replace and closing would discard.
        self._write_tasks[Task(partial(write, path), must_finish=True)] = path

    def _reject_write(self, cause: str) -> None:
        title = "The file was not saved"
        self.emit_events(InputRejected(title, cause))
