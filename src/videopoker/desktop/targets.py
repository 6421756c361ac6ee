"""The parts of the machine that respond to the pointer, and their commands."""
from __future__ import annotations

from typing import Iterator

from ..art.geometry import Box
from ..play.commands import Command, Invoke, PressKey, ToggleHold
from ..play.view_state import MachineView
from .feedback_scene import compute_link_boxes
from .layout import Layout
from .pay_table_scene import list_pay_table_targets
from .scene import compute_button_boxes


def find_command(
    machine: MachineView, layout: Layout, x: int, y: int
) -> Command | None:
    """Return the command of the enabled target at ``x``, ``y``, if there is one."""
    targets = list_targets(machine, layout)
    return next((command for box, command in targets if box.contains_point(x, y)), None)


def list_targets(machine: MachineView, layout: Layout) -> Iterator[tuple[Box, Command]]:
    """Yield the box and the command of each enabled target."""
    if machine.can_hold:
        for boxes in (layout.cards, layout.hold_labels):
            for position, box in enumerate(boxes):
                yield box, ToggleHold(position)
    for button, box in compute_button_boxes(machine, layout).items():
        if button.is_enabled:
            yield box, Invoke(button.action)
    for link, box in compute_link_boxes(machine, layout).items():
        yield box, PressKey(link.key)
    yield from list_pay_table_targets(machine, layout)
