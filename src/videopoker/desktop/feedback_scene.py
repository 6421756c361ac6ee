"""The sprites under the cards: the feedback's text, its holds and the links."""
from __future__ import annotations

from ..art.geometry import Box, round_box
from ..play.commands import Command, PressKey
from ..play.key_bindings import format_key
from ..play.view_state import Appearance, Link, MachineView
from .drawing import feedback as feedback_art
from .drawing.sprite import KeyedSprites, Sprite
from .layout import Layout

#: Lengths in design units.
_GAP = 8
_LINK_WIDTH = 92
_LINK_HEIGHT = 26
#: The width of a hold's panel divided by its height.
_HOLD_ASPECT_RATIO = 2.6


def compute_link_boxes(machine: MachineView, layout: Layout) -> dict[Link, Box]:
    """Return the box of each link, in a column at the right of the feedback."""
    box = layout.feedback
    link_count = len(machine.links)
    width = _LINK_WIDTH * layout.scale
    stride = min(_LINK_HEIGHT * layout.scale, box.height / max(1, link_count))
    top = box.y + (box.height - stride * link_count) / 2
    return {
        link: round_box(
            box.right - width, top + (index + 0.05) * stride, width, stride * 0.9
        )
        for index, link in enumerate(machine.links)
    }


def build_feedback_sprites(
    machine: MachineView,
    appearance: Appearance,
    layout: Layout,
    hover_command: Command | None,
) -> KeyedSprites:
    """Yield the holds, the text and the links, from left to right."""
    box = layout.feedback
    feedback = machine.feedback
    gap = round(_GAP * layout.scale)
    link_width = round(_LINK_WIDTH * layout.scale) + gap if machine.links else 0
    hold_width = round(box.height * _HOLD_ASPECT_RATIO)
    for index, hold in enumerate(feedback.holds):
        yield ("hold", index), Sprite(
            box._replace(x=box.x + index * (hold_width + gap), width=hold_width),
            feedback_art.render_hold,
            (hold, appearance.is_four_colour),
        )
    # Without holds, equal margins keep the text centred under the cards.
    left_margin = len(feedback.holds) * (hold_width + gap) or link_width
    text_box = box._replace(
        x=box.x + left_margin, width=box.width - left_margin - link_width
    )
    yield "feedback", Sprite(
        text_box, feedback_art.render_feedback, (feedback, layout.scale)
    )
    for link, link_box in compute_link_boxes(machine, layout).items():
        is_hovered = hover_command == PressKey(link.key)
        arguments = link.label, format_key(link.key), is_hovered
        yield link, Sprite(link_box, feedback_art.render_link, arguments)
