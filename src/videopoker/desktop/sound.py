"""Playing the machine's sounds, which needs the optional pygame."""
from __future__ import annotations

import importlib.util
import os
from typing import TYPE_CHECKING

from ..art.sounds import SAMPLE_RATE, Sound, synthesize_sound
from ..play.background import Task

if TYPE_CHECKING:
    from pygame import mixer


class SoundPlayer:
    """Plays sounds once they are loaded. Without pygame or a device, it is silent."""

    def __init__(self) -> None:
        self._load_task: Task[dict[Sound, mixer.Sound]] | None = None

    def start_loading(self) -> None:
        """Open the audio device in the background, if pygame is installed."""
        if importlib.util.find_spec("pygame"):
            self._load_task = Task(load_sounds)

    def play_sound(self, sound: Sound) -> None:
        """Start playing ``sound``."""
        if clip := self._get_clips().get(sound):
            clip.play()

    def stop_sounds(self) -> None:
        """Stop every sound that is playing."""
        for clip in self._get_clips().values():
            clip.stop()

    def _get_clips(self) -> dict[Sound, mixer.Sound]:
        task = self._load_task
        return task.get_result() if task and task.is_done else {}


def load_sounds() -> dict[Sound, mixer.Sound]:
    """Return a clip for each sound, or none if there is no audio device."""
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    from pygame import error, mixer

    # With no device, ALSA writes errors directly to file descriptor 2.
    stderr_descriptor = os.dup(2)
    try:
        with open(os.devnull, "wb") as null_device:
            os.dup2(null_device.fileno(), 2)
        mixer.init(SAMPLE_RATE, size=-16, channels=1, buffer=512, allowedchanges=0)
    except error:
        return {}
    finally:
        os.dup2(stderr_descriptor, 2)
        os.close(stderr_descriptor)
    return {sound: mixer.Sound(buffer=synthesize_sound(sound)) for sound in Sound}
