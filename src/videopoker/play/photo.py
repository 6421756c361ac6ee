"""Choosing a photo as the card back."""
from __future__ import annotations

import hashlib
from contextlib import suppress
from pathlib import Path

from ..rules import InputError
from ..storage.atomic_write import write_file
from .background import JobRunner
from .commands import UploadFile
from .events import FileRequested, InputRejected
from .options import CARD_BACK_OPTION
from .tools.context import ToolContext
from .view_state import FileType

PHOTO_FILE_TYPE = FileType(
    "Pictures",
    (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff"),
    max_bytes=32 << 20,
)
_DIGEST_LENGTH = 16


def request_photo(context: ToolContext, job_runner: JobRunner) -> None:
    """Ask for a photo. ``job_runner`` converts an upload, and stores it privately."""
    session = context.session
    profile = context.profile

    def select_path(path: Path) -> None:
        if profile.validate_photo:
            profile.validate_photo(str(path))
        session.change_setting(CARD_BACK_OPTION.field_name, path)

    def select_stored_photo(path: Path) -> None:
        session.change_setting(CARD_BACK_OPTION.field_name, path)
        # If the choice was not saved, the next run still needs the previous photo.
        if not (session.store.disabled_reason or session.store.problem):
            _delete_other_photos(path)

    def select_upload(upload: UploadFile) -> None:
        convert_photo = profile.convert_photo
        if not convert_photo:
            raise InputError("this view takes a photo by its path, not as an upload")
        data_directory = session.store.database_path.parent
        job_runner.submit_job(
            lambda: _store_photo(
                convert_photo(upload.name, upload.contents), data_directory
            ),
            select_stored_photo,
        )

    request = FileRequested("Card back", PHOTO_FILE_TYPE, is_output=False)
    context.interaction.request_file(request, select_path, select_upload)


def check_saved_photo(context: ToolContext, job_runner: JobRunner, path: str) -> None:
    """Emit ``InputRejected`` if ``job_runner`` cannot load the photo at ``path``."""

    def find_errors() -> list[InputRejected]:
        try:
            if context.profile.validate_photo:
                context.profile.validate_photo(path)
        except InputError as error:
            cause = f"{error} Choose a card back in the Options menu."
            return [InputRejected("Your photo cannot be shown", cause)]
        return []

    emit_events = context.interaction.emit_events
    job_runner.submit_job(find_errors, lambda errors: emit_events(*errors))


def _delete_other_photos(current_path: Path) -> None:
    for path in current_path.parent.glob(f"{'[0-9a-f]' * _DIGEST_LENGTH}.jpg"):
        if path != current_path:
            with suppress(OSError):
                path.unlink()


def _store_photo(contents: bytes, data_directory: Path) -> Path:
    # Views cache a back by its path, so each photo needs its own.
    digest = hashlib.sha256(contents).hexdigest()[:_DIGEST_LENGTH]
    path = data_directory / "card-backs" / f"{digest}.jpg"
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_file(path, contents)
    except OSError as error:
        raise InputError(f"cannot store the photo: {error.strerror}") from None
    return path
