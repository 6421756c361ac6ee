"""The text lines that plain mode prints for the machine and its events."""
from __future__ import annotations

from typing import Iterable, Sequence

from ..play import events
from ..play.commands import Action, Invoke, OpenTool, ToolKind
from ..play.events import Event
from ..play.key_bindings import KEY_BINDINGS
from ..play.view_state import HoldView, MachineView, WinSize
from ..reports.card_face import CardFace
from .plain_features import (
    describe_feature_result,
    describe_feature_state,
    describe_meter_details,
)


class Announcer:
    """Describes a machine, and then the events at it. Empty strings are padding."""

    def __init__(self) -> None:
        self._announced_cards: tuple[CardFace, ...] = ()

    def describe_start(self, machine: MachineView) -> list[str]:
        """Return the heading, and the state in which ``machine`` starts."""
        meters = ", ".join(
            f"{meter.label} {meter.value}" for meter in machine.meters[:-1]
        )
        heading = f"Table: {machine.title} ({meters}). Type help for the commands."
        if machine.hands:
            text_lines = self._describe_result(machine)
        elif machine.can_hold:
            text_lines = self._describe_deal(machine)
        else:
            text_lines = [*describe_feature_state(machine), machine.message]
        details = describe_meter_details(machine)
        return [
            heading,
            *details,
            *text_lines,
            *_describe_feedback(machine),
            _format_banner(machine),
        ]

    def describe_events(
        self, new_events: Sequence[Event], machine: MachineView
    ) -> list[str]:
        """Return the ``new_events`` of one input, which left ``machine`` as it is."""
        event_types = set(map(type, new_events))
        moves = [event for event in new_events if isinstance(event, events.CardsDealt)]
        is_switched = events.MachineSwitched in event_types
        is_other_hand = is_switched and machine.cards != self._announced_cards
        text_lines = describe_meter_details(machine) if is_switched else []
        if events.RoundSettled in event_types:
            if not any(move.is_draw for move in moves):
                text_lines.append(f"Dealt: {_format_cards(machine.cards)}")
            text_lines += self._describe_result(machine)
        elif machine.can_hold and (moves or is_other_hand):
            text_lines += self._describe_deal(machine)
        elif events.MessageChanged in event_types:
            text_lines.append(machine.message)
        if moves or events.FeedbackChanged in event_types:
            text_lines += _describe_feedback(machine)
        for event in new_events:
            if isinstance(event, events.RoundSettled) and event.headline:
                text_lines.append(f"*** {event.headline}. {event.detail} ***")
            elif (
                isinstance(event, events.RoundSettled) and event.win_size is WinSize.BIG
            ):
                text_lines.append("* Big win! *")
            elif isinstance(event, events.GameOver):
                text_lines.append(_format_banner(machine))
        return text_lines

    def _describe_deal(self, machine: MachineView) -> list[str]:
        self._announced_cards = machine.cards
        held_text = _format_cards(machine.cards[i] for i in machine.held_positions)
        return [
            f"Dealt: {_format_cards(machine.cards)}",
            held_text and f"Held: {held_text}",
            *describe_feature_state(machine),
            machine.message,
        ]

    def _describe_result(self, machine: MachineView) -> list[str]:
        self._announced_cards = machine.cards
        balance = machine.meters[0]
        wins = ", ".join(
            f"{win_count} x {machine.pay_rows[row_index].name}"
            for row_index, win_count in sorted(machine.win_counts.items())
        )
        winning_positions = machine.hands[0].winning_positions
        winning_text = _format_cards(machine.cards[i] for i in winning_positions)
        return [
            f"Final: {_format_cards(machine.cards)}",
            winning_text and f"Winning cards: {winning_text}",
            f"Wins: {wins}" if wins and machine.hand_count > 1 else "",
            *describe_feature_result(machine),
            machine.message,
            f"{balance.label.title()}: {balance.value}",
        ]


def format_input_prompt(machine: MachineView) -> str:
    """Return the text line that says what ``machine`` accepts next."""
    badge = f"[{machine.badge}] " if machine.badge else ""
    if machine.is_game_over:
        return f"{badge}Type new for a new game, or q to quit."
    if machine.can_hold:
        verb = machine.get_button(Action.DRAW).label.lower()
        return f"{badge}Hold which? (such as 1 3 5; 0 for none; Enter to {verb})"
    exit_labels = (link.label.lower() for link in machine.links if link.key == "escape")
    return f"{badge}Press Enter to deal, or q to {next(exit_labels, 'quit')}."


def format_cards_reminder(machine: MachineView) -> str:
    """Return the cards that await a hold, for a player who returns from a tool."""
    return f"Your cards: {_format_cards(machine.cards)}" if machine.can_hold else ""


def _describe_feedback(machine: MachineView) -> list[str]:
    feedback = machine.feedback
    link_commands = [KEY_BINDINGS.get(link.key) for link in machine.links]
    # A verdict without holds needs no figures, and a lesson links to its own page.
    has_review = feedback.holds and OpenTool(ToolKind.REVIEW) in link_commands
    has_offer = not machine.is_drill and OpenTool(ToolKind.LESSONS) in link_commands
    return [
        feedback.text,
        *map(_format_hold, feedback.holds),
        "Type why for the figures." if has_review else "",
        "Type learn for the lessons." if has_offer else "",
        "Type new for a new game." if Invoke(Action.NEW_GAME) in link_commands else "",
    ]


def _format_hold(hold: HoldView) -> str:
    held_text = _format_cards(hold.cards[i] for i in hold.held_positions) or "nothing"
    return f"- {hold.label}: {held_text}, from {_format_cards(hold.cards)}"


def _format_banner(machine: MachineView) -> str:
    banner = machine.banner
    return f"{banner.title}. {banner.detail}" if banner else ""


def _format_cards(cards: Iterable[CardFace]) -> str:
    return " ".join(card.code for card in cards)
