"""The sprites of a round feature: multipliers, dice and levels."""
from __future__ import annotations

from ..art.geometry import round_box
from ..play.view_state import Appearance, FeatureView, HandView, MachineView
from .animation import Frame
from .drawing import hand_rows, marquees
from .drawing.hand_rows import RowHand
from .drawing.marquees import CURRENT_COLOURS, NEXT_COLOURS
from .drawing.sprite import KeyedSprites, Sprite
from .layout import FeatureKind, Layout, classify_feature

#: The greatest height of a level, in design units.
_MAX_LEVEL_HEIGHT = 62


def build_feature_sprites(
    frame: Frame, appearance: Appearance, layout: Layout
) -> KeyedSprites:
    """Yield the sprites of the feature in ``frame``, which must have one."""
    machine = frame.machine
    feature = machine.feature
    assert feature
    feature_kind = classify_feature(feature)
    if feature_kind is FeatureKind.LEVELS:
        return _build_levels(frame, feature, appearance, layout)
    if feature_kind is FeatureKind.HAND_MULTIPLIERS:
        return _build_hand_multipliers(machine, feature, appearance, layout)
    return _build_shared_multiplier(feature, layout)


def _build_hand_multipliers(
    machine: MachineView, feature: FeatureView, appearance: Appearance, layout: Layout
) -> KeyedSprites:
    """Yield the first hand's two multipliers, and each other hand between its own."""
    next_multipliers = feature.next_multipliers or [None] * len(feature.multipliers)
    contents = [
        ("THIS HAND", feature.multipliers[0], CURRENT_COLOURS),
        ("NEXT HAND", next_multipliers[0], NEXT_COLOURS),
    ]
    for box, arguments in zip(layout.feature_panels, contents):
        yield ("marquee", box), Sprite(box, marquees.render_multiplier, arguments)
    held_hand = RowHand(machine.select_faces(machine.held_positions))
    for index, box in enumerate(layout.extra_hands, 1):
        hand = (
            _build_row_hand(machine, machine.hands[index])
            if machine.hands
            else held_hand
        )
        multipliers = feature.multipliers[index], next_multipliers[index]
        arguments = hand, *multipliers, appearance.is_four_colour
        yield ("hand row", index), Sprite(box, hand_rows.render_hand_row, arguments)


def _build_shared_multiplier(feature: FeatureView, layout: Layout) -> KeyedSprites:
    """Yield the multiplier in each panel, except that the first has any dice."""
    multiplier = next(iter(feature.multipliers), None)
    arguments = "MULTIPLIER", multiplier, CURRENT_COLOURS
    boxes = list(layout.feature_panels)
    if feature.has_dice:
        if len(boxes) == 1:
            [box] = boxes
            width = round(box.width * 0.485)
            boxes = [box._replace(x=x, width=width) for x in (box.x, box.right - width)]
        yield "dice", Sprite(boxes.pop(0), marquees.render_dice, (feature.dice,))
    for box in boxes:
        yield ("marquee", box), Sprite(box, marquees.render_multiplier, arguments)


def _build_levels(
    frame: Frame, feature: FeatureView, appearance: Appearance, layout: Layout
) -> KeyedSprites:
    """Yield a row for each level, from the bottom upwards."""
    [panel_box] = layout.feature_panels
    gap = 4 * layout.scale
    level_count = len(feature.levels)
    stride = min(
        (panel_box.height + gap) / level_count, _MAX_LEVEL_HEIGHT * layout.scale
    )
    top = panel_box.y + (panel_box.height + gap - stride * level_count) / 2
    machine = frame.machine
    # Between two deals, the cards showing are not those of an unsettled level.
    is_in_play = machine.can_hold or machine.is_drill or frame.is_flipping
    face_up_positions = [
        position
        for position, rotation in enumerate(frame.card_rotations)
        if is_in_play and rotation > 0
    ]
    for index, level in enumerate(feature.levels):
        if level.hand:
            hand = _build_row_hand(machine, level.hand)
        else:
            positions = face_up_positions if level.is_current else ()
            hand = RowHand(machine.select_faces(positions))
        y = top + (level_count - 1 - index) * stride
        box = round_box(panel_box.x, y, panel_box.width, stride - gap)
        arguments = index + 1, level, hand, appearance.is_four_colour
        yield ("level", index), Sprite(box, hand_rows.render_level, arguments)


def _build_row_hand(machine: MachineView, hand: HandView) -> RowHand:
    index = hand.pay_row_index
    name = "" if index is None else machine.pay_rows[index].label
    return RowHand(hand.cards, hand.win, name)
