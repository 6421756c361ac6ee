"""Opening the player's browser."""
from __future__ import annotations

import sys
import tempfile
import time
import webbrowser
from contextlib import ExitStack, suppress
from pathlib import Path

from ..play.background import Task

_REDIRECT_LIFETIME_SECONDS = 60


def open_browser(url: str, cleanup: ExitStack) -> None:
    """Open ``url`` in the background. ``cleanup`` removes any file that this needs."""
    if sys.platform in ("win32", "darwin"):
        Task(lambda: webbrowser.open(url))
        return
    # Here every user can read a process's arguments, so the token goes in a private
    # file. That is in the home directory, since a confined browser cannot read /tmp.
    with suppress(OSError):
        file = cleanup.enter_context(
            tempfile.NamedTemporaryFile(
                "w", prefix="videopoker-", suffix=".html", dir=Path.home()
            )
        )
        file.write(f'<meta http-equiv="refresh" content="0; url={url}">')
        file.flush()
        Task(lambda: webbrowser.open(Path(file.name).as_uri()))
        Task(lambda: (time.sleep(_REDIRECT_LIFETIME_SECONDS), file.close()))
