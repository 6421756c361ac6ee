"""Starting and ending the terminal game."""
from __future__ import annotations

import errno
import re
import sys
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, Iterator

import click

from ..play.application import Application
from ..play.commands import Command
from ..play.profile import ViewProfile
from ..play.session import Session
from ..storage.shutdown import handle_termination
from .output import is_dumb_terminal, write_text

if TYPE_CHECKING:
    from ..play.drilling import DrillController

_MINTTY_PIPE_NAME = re.compile(r"\\(msys|cygwin)-[0-9a-f]+-pty\d+-from-master")
_FULL_SCREEN_KEYS = (("I", "Each pay line: an example, and its odds"), ("O", "Options"))


def is_input_terminal() -> bool:
    """Return whether standard input is a terminal, Git Bash's mintty included."""
    if not sys.stdin:
        return False
    return sys.stdin.isatty() or bool(_MINTTY_PIPE_NAME.match(_get_input_pipe_name()))


def print_warning(message: str) -> None:
    """Print ``message``, unless it is empty, on standard error, which may be closed."""
    if message:
        with suppress(OSError):
            click.echo(message, err=True)


def close_session(session: Session) -> None:
    """Close ``session``, and say what could not be saved."""
    session.close()
    print_warning(session.store.describe_unsaved_changes())


@contextmanager
def manage_session(
    session: Session, interrupt_type: type[BaseException]
) -> Iterator[ExitStack]:
    """Close ``session``, and the yielded stack, however the block ends.

    A termination signal raises ``interrupt_type`` in the block. That and Ctrl-C are
    suppressed.
    """
    is_running = True

    def interrupt_block() -> None:
        # A closing terminal can send a second signal, which must not interrupt saving.
        nonlocal is_running
        if is_running:
            is_running = False
            raise interrupt_type

    def close_resources() -> None:
        with cleanup:
            close_session(session)

    cleanup = ExitStack()
    with handle_termination(interrupt_block, close_resources):
        try:
            with suppress(interrupt_type, KeyboardInterrupt):
                try:
                    yield cleanup
                finally:
                    is_running = False
        finally:
            close_resources()


def run_game(
    session: Session,
    is_plain: bool,
    drill: DrillController | None = None,
    first_command: Command | None = None,
) -> None:
    """Play ``session``, or only ``drill``; then close it, and print a summary.

    The view is full-screen unless ``is_plain``, or the terminal cannot support it.
    Any ``first_command`` is dispatched before the view starts.
    """
    if drill:
        print_warning(session.store.problem)  # A game shows this on the machine.
    profile = ViewProfile(
        has_file_access=True,
        is_blocking=not is_input_terminal(),
        extra_keys=_FULL_SCREEN_KEYS,
    )
    application = Application(session, profile, drill)
    with manage_session(session, EOFError):
        try:
            if first_command:
                application.dispatch(first_command)
            _run_view(application, is_plain)
        except OSError as error:
            if not _is_terminal_closed(error):
                raise
            raise BrokenPipeError from None
    if drill:
        from .printing import print_report

        print_report(application.build_closing_report())
    else:
        # Scripts read the summary as one text line, so it is never wrapped.
        write_text(f"{session.format_summary()}\n")


def _run_view(application: Application, is_plain: bool) -> None:
    is_terminal = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
    if is_plain or not is_terminal or is_dumb_terminal():
        from .plain import run_plain_view

        run_plain_view(application, is_input_terminal())
    else:
        from .full_screen import run_full_screen_view

        run_full_screen_view(application)


def _is_terminal_closed(error: OSError) -> bool:
    """Return whether ``error``, or the write error that it wraps, is EIO."""
    cause = error.__cause__ if isinstance(error.__cause__, OSError) else error
    return cause.errno == errno.EIO


def _get_input_pipe_name() -> str:
    """Return the name of the Windows pipe on standard input, or ""."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        file_name_info_class = 2
        # FILE_NAME_INFO: the name's length in 4 bytes, then the name in UTF-16.
        info = ctypes.create_string_buffer(1024)
        with suppress(OSError):
            handle = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno()))
            ctypes.windll.kernel32.GetFileInformationByHandleEx(
                handle, file_name_info_class, info, len(info)
            )
        return info.raw[4:].decode("utf-16-le", "replace")
    return ""
