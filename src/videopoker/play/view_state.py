"""Everything that a view draws, as plain data that ``json.dumps`` accepts."""
import enum
import re
from collections import Counter
from typing import Container, NamedTuple

from ..reports.blocks import Report, Tone
from ..reports.card_face import CardFace
from ..rules.cards import HAND_SIZE
from .commands import Action, ToolKind


class WinSize(str, enum.Enum):
    """The class of a result, which selects its sound and celebration."""

    NONE = "none"
    SMALL = "small"
    BIG = "big"
    JACKPOT = "jackpot"


class HoldView(NamedTuple):
    """The dealt cards with one hold marked, under a label such as "You held"."""

    label: str
    cards: tuple[CardFace, ...]
    held_positions: tuple[int, ...]
    tone: Tone = Tone.PLAIN


class Feedback(NamedTuple):
    """A remark under the cards: a hint, a verdict or a notice."""

    text: str = ""
    tone: Tone = Tone.PLAIN
    #: The deal that ``text`` is about: once, or as the player's hold and the better.
    holds: tuple[HoldView, ...] = ()


class Link(NamedTuple):
    """A minor button beside the feedback, such as "Why?". It presses ``key``."""

    label: str
    key: str


class Banner(NamedTuple):
    """A notice that covers the cards until the state changes, as at game over."""

    title: str
    detail: str


class Meter(NamedTuple):
    """A labelled number. If it ``includes_win``, a view may count up to it."""

    label: str
    value: int
    includes_win: bool = False
    #: A breakdown of the value, such as "15 + 3 fee".
    detail: str = ""


class Button(NamedTuple):
    """A button of the machine, and the key that also presses it."""

    action: Action
    label: str
    key: str
    is_enabled: bool


class PayRow(NamedTuple):
    """A pay line's name, and its pays at bets of 1 to 5."""

    name: str
    pays: tuple[int, ...]

    @property
    def label(self) -> str:
        """The name in upper case, except the s of "5s", which would look like 5."""
        return re.sub(r"(?<=\d)S\b", "s", self.name.upper())


class HandView(NamedTuple):
    """A final hand, the index of its ``PayRow`` if it has one, and its win."""

    cards: tuple[CardFace, ...]
    pay_row_index: int | None
    win: int
    #: The positions of the cards that make its win.
    winning_positions: tuple[int, ...] = ()


class LevelView(NamedTuple):
    """One level of a round of several deals, and its ``hand`` once it is settled."""

    multiplier: int
    hand: HandView | None
    #: Whether the machine's cards belong to this level.
    is_current: bool
    has_free_ride: bool


class FeatureView(NamedTuple):
    """What a round feature shows. Parts that a feature lacks are empty."""

    #: For each hand, the factor on the win of the cards showing.
    multipliers: tuple[int, ...]
    #: Whether each hand has its own multiplier, rather than one for all.
    is_per_hand: bool = False
    #: For each settled hand, the multiplier that it earned for the next round.
    next_multipliers: tuple[int, ...] = ()
    #: For each pay row, the multiplier that it earns.
    pay_row_multipliers: tuple[int, ...] = ()
    #: Whether the multiplier comes from ``dice``, which are empty unless rolled.
    has_dice: bool = False
    dice: tuple[int, ...] = ()
    levels: tuple[LevelView, ...] = ()


class MachineView(NamedTuple):
    """The pay table, cards, meters and buttons."""

    title: str
    pay_rows: tuple[PayRow, ...]
    #: The bets that have a column in the pay table.
    bets: tuple[int, ...]
    bet: int
    #: The five cards showing, or none while they are face down.
    cards: tuple[CardFace, ...]
    held_positions: tuple[int, ...]
    can_hold: bool
    meters: tuple[Meter, ...]
    buttons: tuple[Button, ...]
    message: str
    feedback: Feedback = Feedback()
    #: The hold that the coach recommends, or None if it is not showing one.
    marked_positions: tuple[int, ...] | None = None
    badge: str = ""
    hand_count: int = 1
    #: The settled hands; the first is the one in ``cards``.
    hands: tuple[HandView, ...] = ()
    is_game_over: bool = False
    is_drill: bool = False
    #: The balance for each choice of the New Game prompt.
    starting_balances: tuple[int, ...] = ()
    feature: FeatureView | None = None
    #: The emphasis of ``message``. A warning is the message, with the tone BAD.
    message_tone: Tone = Tone.PLAIN
    #: The pay row that the cards win as dealt, before the draw.
    dealt_pay_row_index: int | None = None
    links: tuple[Link, ...] = ()
    banner: Banner | None = None

    @property
    def win(self) -> int:
        """The total won by ``hands``."""
        return sum(hand.win for hand in self.hands)

    @property
    def win_counts(self) -> dict[int, int]:
        """The number of winning hands by index in ``pay_rows``."""
        indices = (hand.pay_row_index for hand in self.hands if hand.win)
        return Counter(index for index in indices if index is not None)

    def get_button(self, action: Action) -> Button:
        """Return the button for ``action``."""
        return next(button for button in self.buttons if button.action is action)

    def select_faces(self, positions: Container[int]) -> tuple[CardFace | None, ...]:
        """Return a hand with only those of ``cards`` that are at ``positions``."""
        return tuple(
            self.cards[position] if self.cards and position in positions else None
            for position in range(HAND_SIZE)
        )

    def format_win(self, hand: HandView) -> str:
        """Return the label of the pay row of ``hand`` and its win; "" if it lost."""
        if not hand.win or hand.pay_row_index is None:
            return ""
        return f"{self.pay_rows[hand.pay_row_index].label}   {hand.win:,}"

    def select_pay_rows(self, max_row_count: int) -> list[int]:
        """Return up to ``max_row_count`` indices in order, preferring winning rows."""
        win_counts = self.win_counts
        indices = sorted(range(len(self.pay_rows)), key=lambda i: i not in win_counts)
        return sorted(indices[:max_row_count])


class Appearance(NamedTuple):
    """The settings that affect only drawing and sound."""

    is_four_colour: bool
    #: A ``CardBack`` value: the design to draw unless there is a usable photo.
    card_back: str
    photo_path: str | None
    #: The factor on the duration of animations; 0 turns them off.
    duration_scale: float
    is_sound_on: bool


class PromptChoice(NamedTuple):
    """An answer to a prompt, and the key that selects it."""

    label: str
    key: str


class Prompt(NamedTuple):
    """A modal question, which can also be cancelled. ``tool_kind`` asked it, if any."""

    title: str
    detail: str
    choices: tuple[PromptChoice, ...]
    tool_kind: ToolKind | None = None
    cancel_choice: PromptChoice = PromptChoice("Cancel", "n")


class FileType(NamedTuple):
    """A filter for a file dialog. The first of ``suffixes`` is the default."""

    label: str
    suffixes: tuple[str, ...]
    #: The size limit of an upload.
    max_bytes: int = 0

    def format_limit(self) -> str:
        """Return ``max_bytes`` in megabytes."""
        return f"{self.max_bytes >> 20} MB"


class FieldView(NamedTuple):
    """A text field. ``width`` is in characters; ``choices`` are only suggestions."""

    key: str
    label: str
    text: str
    width: int
    choices: tuple[str, ...]
    is_invalid: bool
    #: If set, the value can come from a file, and the view can offer to choose one.
    file_type: FileType | None
    #: Whether the text may be the rows of a pay table, which ``text`` then names.
    accepts_rows: bool = False


class PickerCard(NamedTuple):
    """A card in a picker. Selecting it sets the picker's field to ``next_text``."""

    face: CardFace
    is_selected: bool
    next_text: str


class CardPicker(NamedTuple):
    """A whole deck from which to fill the field ``field_key``."""

    field_key: str
    cards: tuple[PickerCard, ...]


class ListRow(NamedTuple):
    """A row of a list. Selecting it sets the list's field to ``text``."""

    cells: tuple[str, ...]
    text: str
    #: Whether it belongs under the last row that is not a child.
    is_child: bool


class ListPicker(NamedTuple):
    """A list from which to fill the field ``field_key``. Only cells ever change."""

    field_key: str
    headers: tuple[str, ...]
    rows: tuple[ListRow, ...]
    #: The row that the field's text names, if any.
    selected_index: int | None

    def get_adjacent_text(self, step: int) -> str:
        """Return the text ``step`` rows after the selection, or else the first's."""
        index = 0 if self.selected_index is None else self.selected_index + step
        return self.rows[index % len(self.rows)].text


class ToolView(NamedTuple):
    """An open tool: rows of fields, a report and buttons. A view adds Close."""

    tool_kind: ToolKind
    title: str
    field_rows: tuple[tuple[FieldView, ...], ...]
    #: Any number of similar fields, for a view to arrange in a grid or in pages.
    field_grid: tuple[FieldView, ...]
    card_picker: CardPicker | None
    button_labels: tuple[str, ...]
    #: The button that Enter presses, if any.
    default_button_label: str | None
    #: The field that has the focus at first, if any.
    focus_field_key: str | None
    report: Report
    #: Increases whenever ``report`` is replaced.
    report_revision: int
    is_busy: bool
    list_picker: ListPicker | None = None
    #: The fields that a small view can collapse, and the label of that group.
    secondary_field_keys: tuple[str, ...] = ()
    secondary_label: str = ""

    def find_rows_field_key(self, text: str, focus_key: str | None) -> str | None:
        """Return the field that the pasted ``text`` replaces as a pay table, if any.

        That is the field ``focus_key``, or else the first one that accepts rows.
        """
        keys = [
            field.key for row in self.field_rows for field in row if field.accepts_rows
        ]
        line_count = len(text.strip().splitlines())
        if focus_key in keys and line_count > 1:
            return focus_key
        # A hand may be pasted with one card on each text line.
        return keys[0] if keys and line_count > HAND_SIZE else None


class ViewState(NamedTuple):
    """The state of the whole application. While it ``is_busy``, send ``Poll``."""

    machine: MachineView
    appearance: Appearance
    prompt: Prompt | None
    tools: tuple[ToolView, ...]
    is_busy: bool

    def get_tool(self, tool_kind: ToolKind) -> ToolView | None:
        """Return the tool of ``tool_kind``, or None if it is not open."""
        return next((tool for tool in self.tools if tool.tool_kind is tool_kind), None)
