"""The machine: it draws the state, animates events, and turns clicks into commands."""
from __future__ import annotations

import time
import tkinter as tk
from typing import Callable, Sequence

from ..art.sounds import Sound
from ..play import events
from ..play.commands import Command, Poll
from ..play.sound_cues import get_event_sound
from ..play.view_state import ViewState
from .animation import DealAnimation, Frame
from .celebration import build_celebration
from .layout import Layout, classify_feature, compute_layout
from .scene import build_scene
from .sound import SoundPlayer
from .sprite_canvas import SpriteCanvas
from .targets import find_command

_FRAME_INTERVAL_MS = 12
_DOUBLE_CLICK_TIMEOUT_MS = 350
_NO_ANIMATION = DealAnimation((), None, 0)


class MachineCanvas(SpriteCanvas):
    """Shows the machine of ``view_state``, and passes clicks to ``handle_command``."""

    def __init__(
        self,
        parent: tk.Misc,
        view_state: ViewState,
        handle_command: Callable[[Command], None],
    ) -> None:
        super().__init__(parent)
        self.sound_player = SoundPlayer()
        self._machine = view_state.machine
        self._appearance = view_state.appearance
        self._handle_command = handle_command
        self._animation = _NO_ANIMATION
        self._animation_start_time = 0.0
        #: The sound to play when the cards are face up.
        self._pending_sound: Sound | None = None
        self._frame_timer: str | None = None
        #: The arguments from which the sprites on the canvas were built.
        self._scene_key: object = None
        self._last_click_command: Command | None = None
        self._last_click_time = 0
        self._pointer_position: tuple[int, int] | None = None
        self._hover_command: Command | None = None
        self.bind("<Motion>", self._handle_motion)
        self.bind("<Leave>", lambda _: self._move_pointer(None))
        self.bind("<Configure>", lambda _: self._draw_frame())
        self.bind("<Button-1>", self._handle_click)

    @property
    def layout(self) -> Layout:
        """The layout for the current size, number of hands and feature."""
        size = max(200, self.winfo_width()), max(150, self.winfo_height())
        machine = self._machine
        return compute_layout(
            size, machine.hand_count, classify_feature(machine.feature)
        )

    def show_update(
        self, view_state: ViewState, new_events: Sequence[events.Event]
    ) -> None:
        """Draw ``view_state``, with the animations and sounds of ``new_events``."""
        self._machine = view_state.machine
        self._appearance = view_state.appearance
        positions: Sequence[int] = ()
        for event in new_events:
            match event:
                case events.CardsDealt():
                    positions = event.positions
                    self._start_animation(positions, None)
                    self._play_sound(get_event_sound(event))
                case events.RoundSettled():
                    self._start_animation(positions, event)
                    self._pending_sound = get_event_sound(event)
                case events.MachineSwitched():
                    self.skip_animation()
                case _:
                    self._play_sound(get_event_sound(event))
        self._draw_frame()

    def skip_animation(self) -> None:
        """Stop the sounds, and make the next frame the animation's final one."""
        self._animation = _NO_ANIMATION
        self._pending_sound = None
        self.sound_player.stop_sounds()

    def destroy(self) -> None:
        """Cancel the next frame, and destroy the canvas."""
        self._cancel_frame()
        super().destroy()

    def _start_animation(
        self, positions: Sequence[int], result: events.RoundSettled | None
    ) -> None:
        self._animation = DealAnimation(
            positions, result, self._appearance.duration_scale
        )
        self._animation_start_time = time.perf_counter()

    def _play_sound(self, sound: Sound | None) -> None:
        if sound and self._appearance.is_sound_on:
            self.sound_player.play_sound(sound)

    def _draw_frame(self) -> None:
        self._cancel_frame()
        if self.winfo_width() <= 1:  # Tk reports a width of 1 until the first layout.
            return
        animation = self._animation
        seconds = time.perf_counter() - self._animation_start_time
        frame = animation.build_frame(self._machine, seconds)
        self._draw_scene(frame, animation.get_celebration_seconds(seconds))
        if self._pending_sound and not animation.is_flipping(seconds):
            self._play_sound(self._pending_sound)
            self._pending_sound = None
        if not animation.is_finished(seconds):
            self._frame_timer = self.after(_FRAME_INTERVAL_MS, self._draw_frame)

    def _draw_scene(self, frame: Frame, celebration_seconds: float | None) -> None:
        layout = self.layout
        hover_command = self._find_hover_command()
        if hover_command != self._hover_command:
            self._hover_command = hover_command
            self.configure(cursor="hand2" if hover_command else "")
        if celebration_seconds is not None:
            hover_command = None  # A new highlight would be stacked above the banner.
        scene_key = frame, celebration_seconds, self._appearance, layout, hover_command
        if scene_key == self._scene_key:  # As after almost every Poll.
            return
        self._scene_key = scene_key
        sprites = build_scene(frame, self._appearance, layout, hover_command)
        result = self._animation.result
        if result and celebration_seconds is not None:
            sprites |= build_celebration(result, layout, celebration_seconds)
        self.show_sprites(sprites)

    def _cancel_frame(self) -> None:
        if self._frame_timer:
            self.after_cancel(self._frame_timer)
            self._frame_timer = None

    def _handle_motion(self, event: tk.Event[tk.Canvas]) -> None:
        self._move_pointer((event.x, event.y))

    def _move_pointer(self, position: tuple[int, int] | None) -> None:
        self._pointer_position = position
        if self._find_hover_command() != self._hover_command:
            self._draw_frame()

    def _find_hover_command(self) -> Command | None:
        if self._pointer_position is None:
            return None
        return find_command(self._machine, self.layout, *self._pointer_position)

    def _handle_click(self, event: tk.Event[tk.Canvas]) -> None:
        self.focus_set()
        command = find_command(self._machine, self.layout, event.x, event.y)
        is_double_click = (
            # The first click can disable its target, as Deal does.
            command in (self._last_click_command, None)
            and 0 <= event.time - self._last_click_time < _DOUBLE_CLICK_TIMEOUT_MS
        )
        if not is_double_click:
            self._last_click_command = command
            self._last_click_time = event.time
            # A click on the background only skips the animation.
            self._handle_command(command or Poll())
