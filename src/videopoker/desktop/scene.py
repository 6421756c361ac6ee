"""The sprites of the machine, as a pure function of its state."""
from __future__ import annotations

from typing import Hashable

from .. import palette
from ..art.geometry import Box, compute_bounding_box, round_box
from ..play.commands import Action, Command, Invoke, ToggleHold
from ..play.key_bindings import format_key, get_key
from ..play.view_state import Appearance, Button, MachineView
from ..reports.blocks import Tone
from .animation import Frame
from .drawing import components
from .drawing.components import CardBackStyle
from .drawing.small_cards import render_card_row
from .drawing.sprite import KeyedSprites, Sprite
from .drawing.thumbnail_hands import ThumbnailHand, render_thumbnail_hands
from .feedback_scene import build_feedback_sprites
from .layout import MAX_CARD_ROW_HAND_COUNT, Layout, split_box
from .pay_table_scene import build_pay_table_sprites

#: The actions whose buttons are gold.
_PRIMARY_ACTIONS = (Action.DEAL, Action.DRAW)


def compute_button_boxes(machine: MachineView, layout: Layout) -> dict[Button, Box]:
    """Return the box of each button of ``machine``."""
    return dict(zip(machine.buttons, split_box(layout.buttons, len(machine.buttons))))


def build_scene(
    frame: Frame,
    appearance: Appearance,
    layout: Layout,
    hover_command: Command | None = None,
) -> dict[Hashable, Sprite]:
    """Return the sprites of ``frame`` by key, highlighting ``hover_command``'s."""
    machine = frame.machine
    title = Sprite(
        layout.title, components.render_title, (machine.title, machine.badge)
    )
    return dict(
        [
            ("title", title),
            *build_pay_table_sprites(machine, layout, hover_command),
            *_build_extra_hands(machine, appearance, layout),
            *_build_feature(frame, appearance, layout),
            *_build_cards(frame, appearance, layout, hover_command),
            *_build_card_overlays(machine, layout),
            *build_feedback_sprites(machine, appearance, layout, hover_command),
            *_build_console(machine, layout, hover_command),
        ]
    )


def _build_feature(
    frame: Frame, appearance: Appearance, layout: Layout
) -> KeyedSprites:
    if frame.machine.feature:
        from .feature_scene import build_feature_sprites

        yield from build_feature_sprites(frame, appearance, layout)


def _build_extra_hands(
    machine: MachineView, appearance: Appearance, layout: Layout
) -> KeyedSprites:
    if not layout.extra_hands or machine.feature and machine.feature.is_per_hand:
        return  # A hand with its own multiplier is among the feature's sprites.
    if machine.hand_count <= MAX_CARD_ROW_HAND_COUNT:
        yield from _build_card_rows(machine, appearance, layout)
    else:
        yield from _build_thumbnail_grid(machine, appearance, layout)


def _build_card_rows(
    machine: MachineView, appearance: Appearance, layout: Layout
) -> KeyedSprites:
    back = CardBackStyle(appearance.card_back, appearance.photo_path)
    held_faces = machine.select_faces(machine.held_positions)
    for index, box in enumerate(layout.extra_hands, 1):
        if machine.hands:
            hand = machine.hands[index]
            contents = hand.cards, hand.winning_positions, machine.format_win(hand)
        else:
            contents = tuple(face or back for face in held_faces), None, ""
        arguments = *contents, appearance.is_four_colour
        yield ("card row", index), Sprite(box, render_card_row, arguments)


def _build_thumbnail_grid(
    machine: MachineView, appearance: Appearance, layout: Layout
) -> KeyedSprites:
    # The hands share one sprite, because Tk is slow to replace a hundred images.
    grid_box = compute_bounding_box(layout.extra_hands)
    boxes = [
        Box(box.x - grid_box.x, box.y - grid_box.y, box.width, box.height)
        for box in layout.extra_hands
    ]
    if machine.hands:
        hands = tuple(
            ThumbnailHand(box, hand.cards, hand.win > 0)
            for box, hand in zip(boxes, machine.hands[1:])
        )
    else:
        held_cards = machine.select_faces(machine.held_positions)
        hands = tuple(ThumbnailHand(box, held_cards, None) for box in boxes)
    arguments = hands, appearance.is_four_colour
    yield "extra hands", Sprite(grid_box, render_thumbnail_hands, arguments)


def _build_cards(
    frame: Frame, appearance: Appearance, layout: Layout, hover_command: Command | None
) -> KeyedSprites:
    machine = frame.machine
    back = CardBackStyle(appearance.card_back, appearance.photo_path)
    winning_positions = machine.hands[0].winning_positions if machine.hands else ()
    for position, rotation in enumerate(frame.card_rotations):
        face = machine.cards[position] if machine.cards and rotation > 0 else None
        is_held = face is not None and position in machine.held_positions
        is_hovered = rotation >= 1 and hover_command == ToggleHold(position)
        if is_held and machine.can_hold or position in winning_positions:
            outline_colour = components.HOVER_GOLD if is_hovered else palette.GOLD
        else:
            outline_colour = palette.LIGHT_BLUE if is_hovered else None
        is_dimmed = bool(winning_positions) and position not in winning_positions
        yield ("card", position), Sprite(
            layout.cards[position],
            components.render_card,
            (
                face or back,
                appearance.is_four_colour,
                outline_colour,
                is_dimmed,
                abs(rotation),
            ),
        )
        is_marked = position in (machine.marked_positions or ())
        yield ("hold label", position), Sprite(
            layout.hold_labels[position],
            components.render_hold_label,
            (get_key(ToggleHold(position)), is_held, machine.can_hold, is_marked),
        )


def _build_card_overlays(machine: MachineView, layout: Layout) -> KeyedSprites:
    """Yield the banner, or else any win of the first hand, over that hand's cards."""
    x, y, width, height = compute_bounding_box(layout.cards)
    if machine.banner:
        # The cards' upper corner indices stay visible.
        box = round_box(x, y + height * 0.34, width, height * 0.66)
        yield "game over", Sprite(box, components.render_banner, machine.banner)
    elif machine.hands and (win_label := machine.format_win(machine.hands[0])):
        label_height = height * 0.08 + 12 * layout.scale
        box = round_box(
            x + width * 0.23,
            y + height * 0.95 - label_height,
            width * 0.54,
            label_height,
        )
        yield "win label", Sprite(box, components.render_win_label, (win_label,))


def _build_console(
    machine: MachineView, layout: Layout, hover_command: Command | None
) -> KeyedSprites:
    """Yield the message, meters and buttons."""
    tone = machine.message_tone
    colour = palette.TONE_COLORS[tone.value]
    if machine.win and tone is Tone.PLAIN:
        colour = palette.GOLD
    arguments = machine.message, colour, tone is Tone.BAD
    yield "message", Sprite(layout.message, components.render_message, arguments)
    meter_boxes = split_box(layout.meters, len(machine.meters))
    for index, (box, meter) in enumerate(zip(meter_boxes, machine.meters)):
        yield ("meter", index), Sprite(
            box, components.render_meter, (meter.label, meter.value, meter.detail)
        )
    for button, box in compute_button_boxes(machine, layout).items():
        is_primary = button.action in _PRIMARY_ACTIONS
        is_hovered = hover_command == Invoke(button.action)
        arguments = (
            button.label,
            format_key(button.key),
            button.is_enabled,
            is_primary,
            is_hovered,
        )
        yield button.action, Sprite(box, components.render_button, arguments)
