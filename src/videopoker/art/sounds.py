"""The machine's synthesized sounds."""
from __future__ import annotations

import enum
from typing import NamedTuple, Sequence

SAMPLE_RATE = 22_050
#: C major, as MIDI pitches.
_ARPEGGIO = (72, 76, 79, 84)


class Sound(enum.Enum):
    """A sound effect."""

    DEAL = enum.auto()
    CLICK = enum.auto()
    SMALL_WIN = enum.auto()
    BIG_WIN = enum.auto()
    JACKPOT = enum.auto()


class _Melody(NamedTuple):
    midi_pitches: Sequence[int]
    step_seconds: float


_MELODIES = {
    Sound.DEAL: _Melody([55, 57, 59, 60, 62], 0.035),
    Sound.CLICK: _Melody([81], 0.04),
    Sound.SMALL_WIN: _Melody(_ARPEGGIO[1:], 0.08),
    Sound.BIG_WIN: _Melody([*_ARPEGGIO, *(pitch + 5 for pitch in _ARPEGGIO), 91], 0.08),
    Sound.JACKPOT: _Melody(
        [pitch + offset for offset in (0, 2, 4, 5, 7, 12) for pitch in _ARPEGGIO * 2],
        0.075,
    ),
}


def synthesize_sound(sound: Sound) -> bytes:
    """Return ``sound`` as 16-bit samples of overlapping, decaying tones."""
    import numpy as np

    melody = _MELODIES[sound]
    step_seconds = melody.step_seconds
    step_length = int(SAMPLE_RATE * step_seconds)
    times = np.arange(int(SAMPLE_RATE * step_seconds * 4)) / SAMPLE_RATE
    envelope = np.minimum(1, times / 0.003) * np.exp(-1.3 * times / step_seconds)
    samples = np.zeros(step_length * len(melody.midi_pitches) + len(times))
    for index, pitch in enumerate(melody.midi_pitches):
        frequency = 440 * 2 ** ((pitch - 69) / 12)
        phases = 2 * np.pi * frequency * times
        tone = envelope * (np.sin(phases) + np.sin(2 * phases) / 3)
        start = step_length * index
        samples[start : start + len(tone)] += tone
    return (samples * 5000).astype(np.int16).tobytes()
