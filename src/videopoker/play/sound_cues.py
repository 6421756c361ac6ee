"""The sound that accompanies each event."""
from __future__ import annotations

from ..art.sounds import Sound
from . import events
from .view_state import WinSize

_WIN_SOUNDS = {
    WinSize.SMALL: Sound.SMALL_WIN,
    WinSize.BIG: Sound.BIG_WIN,
    WinSize.JACKPOT: Sound.JACKPOT,
}


def get_event_sound(event: events.Event) -> Sound | None:
    """Return the sound of ``event``, or None if it is silent."""
    match event:
        case events.CardsDealt() if event.positions:
            return Sound.DEAL
        case events.RoundSettled():
            return _WIN_SOUNDS.get(event.win_size)
        case events.HoldChanged() | events.BetChanged():
            return Sound.CLICK
    return None
