"""Exported files, which are kept briefly for a browser to download."""
from __future__ import annotations

import itertools
from contextlib import suppress
from pathlib import Path

from ..play.events import FileRequested

#: A file outlives its first download, since a phone's browser may request it twice.
_MAX_FILE_COUNT = 4


class Downloads:
    """The latest exports in ``directory``, each named ``<number>.<download name>``."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._numbers = itertools.count(1)
        self._paths: list[Path] = []

    def create_path(self, request: FileRequested) -> Path:
        """Return a new path for the output of ``request``, and delete old exports."""
        stem = "-".join(["videopoker", *(request.tool_kind or "export").split()])
        name = f"{next(self._numbers)}.{stem}{request.file_type.suffixes[0]}"
        paths = [*self._paths, self._directory / name]
        self._paths = paths[-_MAX_FILE_COUNT:]
        for path in paths[:-_MAX_FILE_COUNT]:
            with suppress(OSError):  # Windows cannot delete a file that is being sent.
                path.unlink()
        return paths[-1]

    def find_path(self, name: str) -> Path | None:
        """Return the path of the finished export ``name``, which a client sent."""
        paths = (path for path in self._paths if path.name == name and path.exists())
        return next(paths, None)
