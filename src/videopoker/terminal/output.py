"""Standard output: its capabilities, its encoding and its errors."""
import errno
import locale
import os
import sys
from contextlib import redirect_stdout
from typing import Any, ContextManager

_SUIT_LETTERS = str.maketrans("♣♦♥♠", "cdhs")


class StandardOutputError(OSError):
    """A write to standard output failed, for a reason other than a closed pipe."""


class _GuardedStream:
    """A proxy for ``stream`` that translates the errors of its writes."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> Any:
        attribute = getattr(self._stream, name)
        if name == "buffer":
            return _GuardedStream(attribute)
        if name not in ("write", "flush"):
            return attribute

        def call_guarded(*arguments: Any) -> Any:
            try:
                return attribute(*arguments)
            except OSError as error:
                # Windows reports a closed pipe as EINVAL. The new errors have no errno,
                # so that click, which exits with status 1 on EPIPE, propagates them.
                if isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL:
                    raise BrokenPipeError from error
                raise StandardOutputError(
                    f"cannot write to standard output: {error.strerror or error}"
                ) from error

        return call_guarded


def guard_standard_output() -> ContextManager[Any]:
    """Return a context in which failed writes to ``sys.stdout``, click's included,
    raise BrokenPipeError for a closed pipe, and StandardOutputError otherwise.
    """
    stream: Any = sys.stdout and _GuardedStream(sys.stdout)
    return redirect_stdout(stream)


def write_text(text: str) -> None:
    """Write ``text`` to standard output, and flush it."""
    if "\x1b" in text:
        _enable_escape_sequences()
    sys.stdout.write(replace_unencodable(text))
    sys.stdout.flush()


def replace_unencodable(text: str) -> str:
    """Return ``text`` with "?" for each character that the terminal cannot show.

    A suit symbol, as in the coach's advice, becomes its letter instead.
    """
    encoding = _get_encoding()
    if not _is_unicode_encoding(encoding):
        text = text.translate(_SUIT_LETTERS)
    return text.encode(encoding, "replace").decode(encoding)


def is_dumb_terminal() -> bool:
    """Return whether the terminal has neither colours nor cursor movement."""
    return os.environ.get("TERM") == "dumb"


def has_colour() -> bool:
    """Return whether the terminal supports colour, and NO_COLOR is not set."""
    is_disabled = bool(os.environ.get("NO_COLOR")) or is_dumb_terminal()
    return sys.stdout.isatty() and not is_disabled


def has_unicode() -> bool:
    """Return whether the terminal can show suit symbols and box-drawing characters."""
    return _is_unicode_encoding(_get_encoding())


def _get_encoding() -> str:
    # In the C locale Python writes UTF-8, whatever the terminal can show.
    if sys.platform != "win32":
        if not _is_unicode_encoding(locale.nl_langinfo(locale.CODESET)):
            return "ascii"
    return sys.stdout.encoding or "utf-8"


def _is_unicode_encoding(encoding: str) -> bool:
    return encoding.lower().startswith("utf")


def _enable_escape_sequences() -> None:
    """Make the classic Windows console interpret escape sequences, not print them."""
    if sys.platform == "win32":
        import ctypes

        standard_output_handle = -11
        virtual_terminal_mode = 7
        kernel = ctypes.windll.kernel32
        kernel.SetConsoleMode(
            kernel.GetStdHandle(standard_output_handle), virtual_terminal_mode
        )
