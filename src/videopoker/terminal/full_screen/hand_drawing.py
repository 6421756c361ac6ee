"""The hands after the first, as small cards with each win named."""
from __future__ import annotations

import textwrap

from rich.text import Text

from ...play.view_state import MachineView
from .. import style
from ..feature_text import MAX_LISTED_HAND_COUNT
from .card_drawing import SMALL_CARD_WIDTH, draw_small_card
from .feature_drawing import draw_hand_multipliers
from .rows import arrange_cells

#: A narrower cell has cards of two characters.
_WIDE_CELL_WIDTH = 70
_MIN_NAME_WIDTH = 5


def count_other_hands(machine: MachineView) -> int:
    """Return the number of hands that ``draw_other_hands`` draws."""
    return machine.hand_count - 1 if machine.hand_count <= MAX_LISTED_HAND_COUNT else 0


def draw_other_hands(
    machine: MachineView, column_count: int, width: int, is_four_colour: bool
) -> list[Text]:
    """Return the hands after the first, in ``column_count`` columns."""
    cells = [
        _draw_hand(machine, hand_index, width // column_count, is_four_colour)
        for hand_index in range(1, count_other_hands(machine) + 1)
    ]
    return arrange_cells(cells, column_count, width)


def _draw_hand(
    machine: MachineView, hand_index: int, width: int, is_four_colour: bool
) -> Text:
    hand = machine.hands[hand_index] if machine.hands else None
    held_cards = machine.select_faces(machine.held_positions)
    is_wide = width >= _WIDE_CELL_WIDTH
    card_width = SMALL_CARD_WIDTH if is_wide else 2
    cards = Text(" ").join(
        draw_small_card(
            card,
            card_width,
            is_four_colour,
            is_winning=hand is not None and position in hand.winning_positions,
        )
        for position, card in enumerate(hand.cards if hand else held_cards)
    )
    prefix, suffix = draw_hand_multipliers(machine.feature, hand_index)
    cell = Text.assemble(prefix, " ", cards, suffix)
    if hand and hand.win and hand.pay_row_index is not None:
        win_text = f"{' wins' if is_wide else ''} {hand.win:,}"
        name_width = width - cell.cell_len - len(win_text) - 1
        if name_width >= _MIN_NAME_WIDTH:
            # Whole words only: "Jacks or bet 5" would be misread.
            name = textwrap.shorten(
                machine.pay_rows[hand.pay_row_index].name,
                name_width,
                placeholder=style.get_ellipsis(),
            )
            cell.append(f" {name}", style.HEADING)
        if cell.cell_len + len(win_text) <= width:
            cell.append(win_text, "bold")
    return cell
