"""What the machine says: its message, the coach's feedback, links and banners."""
from __future__ import annotations

import textwrap

from rich.text import Text

from ...play.key_bindings import format_key
from ...play.view_state import Banner, HoldView, MachineView, WinSize
from ...reports.blocks import Tone
from .. import style
from .card_drawing import draw_small_card
from .rows import draw_key_hints, draw_paragraph, wrap_cells

_WIN_PREFIXES = {WinSize.BIG: "* BIG WIN *  ", WinSize.JACKPOT: "* * * JACKPOT * * *  "}
_HOLD_CARD_WIDTH = 3


def draw_messages(
    machine: MachineView, width: int, is_four_colour: bool, win_size: WinSize
) -> list[Text]:
    """Return the message, then the feedback with its holds, and the links."""
    feedback = machine.feedback
    message = _WIN_PREFIXES.get(win_size, "") + machine.message
    rows = draw_paragraph(message, width, _get_message_style(machine, win_size))
    rows += draw_paragraph(feedback.text, width, style.TONE_STYLES[feedback.tone])
    label_width = max((len(hold.label) for hold in feedback.holds), default=0)
    for hold in feedback.holds:
        label = Text.styled(
            f" {hold.label:{label_width}}", style.TONE_STYLES[hold.tone]
        )
        rows += wrap_cells([label, _draw_hold(hold, is_four_colour)], width)
    if machine.links:
        links = draw_key_hints(
            (format_key(link.key), link.label) for link in machine.links
        )
        rows[-1:] = wrap_cells([*rows[-1:], links], width)
    return rows


def draw_banner(
    banner: Banner, width: int, row_count: int, is_jackpot: bool
) -> list[Text]:
    """Return ``banner`` centred in ``row_count`` rows, or more if its text needs it."""
    text_lines = [banner.title.upper(), *textwrap.wrap(banner.detail, width - 4)]
    if row_count >= len(text_lines) + 2:
        border = ("$ * " if is_jackpot else "=") * width
        inner_row_count = row_count - 2
        text_lines = [""] * ((inner_row_count - len(text_lines)) // 2) + text_lines
        text_lines += [""] * (inner_row_count - len(text_lines))
        text_lines = [border, *text_lines, border]
    banner_style = style.HIGHLIGHT if is_jackpot else style.ALERT
    return [
        style.fit_text(text_line.center(width), width, banner_style)
        for text_line in text_lines
    ]


def _get_message_style(machine: MachineView, win_size: WinSize) -> str:
    if machine.message_tone is Tone.BAD:
        return style.ALERT
    if win_size in _WIN_PREFIXES:
        return style.HIGHLIGHT
    tone_style = style.TONE_STYLES[machine.message_tone]
    return style.HEADING if machine.win else f"bold {tone_style}"


def _draw_hold(hold: HoldView, is_four_colour: bool) -> Text:
    """Return the deal, with the held cards in brackets and the others dimmed."""
    row = Text()
    for position, card in enumerate(hold.cards):
        small_card = draw_small_card(card, _HOLD_CARD_WIDTH, is_four_colour)
        if position in hold.held_positions:
            row += Text.styled(
                f"[{small_card.plain}]", style.get_card_style(card, is_four_colour)
            )
        else:
            row.append(f" {small_card.plain} ", style.MUTED)
    return row
