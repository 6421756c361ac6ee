"""The machine as rows of text: a pure function of its view and the space for it."""
from __future__ import annotations

import math
from typing import Iterator, NamedTuple

from rich.text import Text

from ...play.events import RoundSettled
from ...play.view_state import Banner, MachineView, Meter
from ...rules.cards import HAND_SIZE
from .. import style
from .card_drawing import CARD_WIDTH, SMALL_CARD_WIDTH, draw_card, draw_small_card
from .feature_drawing import draw_feature, draw_first_hand_multipliers, format_legend
from .hand_drawing import count_other_hands, draw_other_hands
from .message_drawing import draw_banner, draw_messages
from .pay_table_drawing import count_pay_table_rows, draw_pay_table
from .rows import draw_paragraph, wrap_cells

#: The space that the full layout needs: 80x24, less a column and the key hints.
_FULL_WIDTH = 79
_FULL_HEIGHT = 23
#: The rows kept for messages, so that the cards do not move with every remark.
_MESSAGE_ROW_COUNT = 5
_MIN_MESSAGE_ROW_COUNT = 3
#: The narrowest column of other hands, with their wins named and without.
_SETTLED_HAND_WIDTH = 32
_UNSETTLED_HAND_WIDTH = 20
#: The width of a compact card's label, such as "1 HELD", and a space.
_COMPACT_CARD_PITCH = 7
_MIN_WIDTH = HAND_SIZE * _COMPACT_CARD_PITCH
_WIN_LABEL = "WIN"


class MachineDrawing(NamedTuple):
    """The layout of ``machine``. ``result`` is the event that settled its hands."""

    machine: MachineView
    is_four_colour: bool
    result: RoundSettled

    def draw_rows(self, width: int, height: int) -> list[Text]:
        """Return at most ``height`` rows, which always include the balance.

        Below the full size the layout is compact, or else asks for more room.
        """
        machine = self.machine
        is_compact = width < _FULL_WIDTH or height < _FULL_HEIGHT
        width = min(width, _FULL_WIDTH)
        top_rows = [_draw_title(machine, width)]
        if is_compact:
            top_rows += _draw_compact_meters(machine, width)
            card_rows = _draw_compact_cards(machine, self.is_four_colour)
        else:
            card_rows = list(_draw_cards_and_meters(machine, self.is_four_colour))
        card_rows = draw_feature(machine, width, is_compact) + card_rows
        message_rows = draw_messages(
            machine, width, self.is_four_colour, self.result.win_size
        )
        free_row_count = height - len(top_rows) - len(card_rows)
        if width < _MIN_WIDTH or free_row_count < _MIN_MESSAGE_ROW_COUNT:
            return _draw_size_request(machine, width)[:height]
        if len(message_rows) > free_row_count:
            notice = Text.styled(" (Enlarge the terminal for more.)", style.MUTED)
            message_rows[free_row_count - 1 :] = [notice]
        middle_rows = self._draw_middle(width, free_row_count, len(message_rows))
        message_rows += [Text()] * (_MESSAGE_ROW_COUNT - len(message_rows))
        return [*top_rows, *middle_rows, *card_rows, *message_rows][:height]

    def _draw_middle(
        self, width: int, free_row_count: int, message_row_count: int
    ) -> list[Text]:
        """Return the pay table or a banner, and the other hands.

        They share ``free_row_count`` rows with the messages, which take precedence.
        """
        machine = self.machine
        two_panel_row_count = math.ceil(len(machine.pay_rows) / 2)
        # A third panel would crop the names, so the messages lose a row first.
        shared_row_count = free_row_count - _MESSAGE_ROW_COUNT + 1
        hand_count = count_other_hands(machine)
        preferred_column_count = math.ceil(
            hand_count / max(1, shared_row_count - two_panel_row_count)
        )

        def count_columns(min_hand_width: int) -> int:
            return max(1, min(preferred_column_count, width // min_hand_width))

        column_count = count_columns(_UNSETTLED_HAND_WIDTH)
        hand_row_count = math.ceil(hand_count / column_count)
        layout_row_count = shared_row_count - hand_row_count
        if layout_row_count > two_panel_row_count:
            layout_row_count -= 1
        layout_row_count = max(1, layout_row_count)
        # The wins need wider columns, which take their rows from the pay table.
        pay_row_count = min(
            count_pay_table_rows(machine, width, layout_row_count), layout_row_count
        )
        available_row_count = max(0, free_row_count - message_row_count)
        row_count = min(pay_row_count + hand_row_count, available_row_count)
        if machine.hands:
            column_count = count_columns(_SETTLED_HAND_WIDTH)
        hand_rows = draw_other_hands(machine, column_count, width, self.is_four_colour)
        if len(hand_rows) > row_count:
            hand_rows = []
        pay_row_count = row_count - len(hand_rows)
        if banner := self._get_banner():
            is_jackpot = machine.banner is None
            banner_rows = draw_banner(banner, width, pay_row_count, is_jackpot)
            return [*banner_rows, *hand_rows][:available_row_count]
        pay_rows = draw_pay_table(machine, width, layout_row_count, pay_row_count)
        return pay_rows + hand_rows

    def _get_banner(self) -> Banner | None:
        result = self.result
        jackpot_banner = Banner(result.headline, result.detail)
        return self.machine.banner or (jackpot_banner if result.headline else None)


def _draw_title(machine: MachineView, width: int) -> Text:
    badge = f" {machine.badge} " if machine.badge else ""
    legend = format_legend(machine.feature) if width == _FULL_WIDTH else ""
    suffix = f", {machine.hand_count} hands" if machine.hand_count > 1 else ""
    title_width = width - len(legend) - len(badge)
    title = style.fit_text(f" {machine.title}{suffix}", title_width, "bold")
    return Text.assemble(title, (legend, style.MUTED), (badge, style.ALERT))


def _draw_size_request(machine: MachineView, width: int) -> list[Text]:
    balance = machine.meters[0]
    return [
        *draw_paragraph(
            f"{balance.label.upper()} {balance.value:,}", width, style.HEADING
        ),
        *draw_paragraph("Enlarge the terminal to play. 80x24 shows everything.", width),
    ]


def _draw_cards_and_meters(
    machine: MachineView, is_four_colour: bool
) -> Iterator[Text]:
    columns = []
    winning_positions = _get_winning_positions(machine)
    for position in range(HAND_SIZE):
        card = machine.cards[position] if machine.cards else None
        is_winning = position in winning_positions
        # After a win, only the winning cards are outlined.
        is_outlined = position in (winning_positions or machine.held_positions)
        card_rows = draw_card(card, is_outlined, is_four_colour, is_winning)
        words = _get_card_labels(machine, position)
        columns.append([*card_rows, _draw_card_label(machine, words, CARD_WIDTH)])
    meter_width = _FULL_WIDTH - HAND_SIZE * (CARD_WIDTH + 1) - 1
    multipliers = draw_first_hand_multipliers(machine.feature)
    multipliers.truncate(meter_width, overflow="crop")
    meter_rows = [multipliers]
    for meter in machine.meters:
        value = _draw_meter_value(machine, meter)
        meter_rows += [
            Text.styled(meter.label.upper().rjust(meter_width), style.MUTED),
            Text(" " * (meter_width - len(value))) + value,
        ]
        if meter.detail:
            meter_rows.append(Text.styled(meter.detail.rjust(meter_width), style.MUTED))
    for row_index, cells in enumerate(zip(*columns)):
        yield Text(" ").join([Text(), *cells, *meter_rows[row_index : row_index + 1]])


def _draw_compact_meters(machine: MachineView, width: int) -> list[Text]:
    cells = [
        Text.styled(f" {meter.label.upper()} ", style.MUTED)
        + _draw_meter_value(machine, meter)
        for meter in machine.meters
    ]
    if multipliers := draw_first_hand_multipliers(machine.feature):
        cells.append(Text(" ") + multipliers)
    return wrap_cells(cells, width)


def _draw_meter_value(machine: MachineView, meter: Meter) -> Text:
    is_win = machine.win > 0 and meter.includes_win and meter is machine.meters[-1]
    return Text.styled(f"{meter.value:,}", style.WINNING if is_win else style.HEADING)


def _draw_compact_cards(machine: MachineView, is_four_colour: bool) -> list[Text]:
    """Return a row of small cards, and two rows for the words of their labels."""
    rows = [Text(), Text(), Text()]
    for position in range(HAND_SIZE):
        card = machine.cards[position] if machine.cards else None
        is_winning = position in _get_winning_positions(machine)
        small_card = draw_small_card(card, SMALL_CARD_WIDTH, is_four_colour, is_winning)
        rows[0] += Text.assemble(" ", small_card, " ")
        words = _get_card_labels(machine, position)
        split_index = 2 if len(" ".join(words[:2])) < _COMPACT_CARD_PITCH else 1
        for row, row_words in zip(rows[1:], (words[:split_index], words[split_index:])):
            row.append(" ").append(
                _draw_card_label(machine, row_words, _COMPACT_CARD_PITCH - 1)
            )
    return rows


def _get_winning_positions(machine: MachineView) -> tuple[int, ...]:
    return machine.hands[0].winning_positions if machine.hands else ()


def _get_card_labels(machine: MachineView, position: int) -> list[str]:
    words = [str(position + 1)] if machine.can_hold else []
    is_winning = position in _get_winning_positions(machine)
    if position in machine.held_positions and (machine.can_hold or not is_winning):
        words.append("HELD")
    if position in (machine.marked_positions or ()):
        words.append("BEST")
    elif machine.cards and machine.cards[position].is_wild:
        words.append("WILD")
    if is_winning and not machine.can_hold:
        words.insert(0, _WIN_LABEL)
    return words


def _draw_card_label(machine: MachineView, words: list[str], width: int) -> Text:
    label_style = style.WINNING if _WIN_LABEL in words else style.MUTED
    if "HELD" in words and machine.can_hold:
        label_style = style.HIGHLIGHT
    return Text.styled(" ".join(words).center(width), label_style)
