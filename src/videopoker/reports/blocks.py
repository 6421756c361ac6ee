"""The parts of a report, as plain data. They say what to show, never how."""
import enum
from typing import TYPE_CHECKING, Iterable, NamedTuple, Sequence, Union

from ..rules import Card, InputError
from ..rules.text import capitalize_first
from .card_face import CardFace, build_card_faces

if TYPE_CHECKING:
    from ..charts.chart import Chart


class Tone(str, enum.Enum):
    """The emphasis of a paragraph."""

    PLAIN = "plain"
    #: The answer, with which a report begins.
    LEAD = "lead"
    #: A footnote.
    QUIET = "quiet"
    GOOD = "good"
    BAD = "bad"


class HeadingBlock(NamedTuple):
    """A title."""

    text: str


class TextBlock(NamedTuple):
    """A paragraph."""

    text: str
    tone: Tone = Tone.PLAIN


class CardsCell(NamedTuple):
    """A table cell that shows cards, emphasizing those at ``held_positions``."""

    cards: tuple[CardFace, ...]
    held_positions: tuple[int, ...]
    #: Whether the discards must be legible even where they cannot be dimmed.
    name_discards: bool = False


class BarCell(NamedTuple):
    """A table cell that shows a quantity from 0 to 1."""

    length: float


Cell = Union[str, CardsCell, BarCell]


class TableBlock(NamedTuple):
    """Rows of cells. ``alignments`` has "<" or ">" for each column."""

    headers: Sequence[str]
    alignments: str
    rows: Sequence[Sequence[Cell]]
    highlighted_rows: Sequence[int] = ()


class ChartBlock(NamedTuple):
    """A chart, and a captioned ``series`` for views that draw only a sparkline."""

    chart: "Chart"
    series: Sequence[float] = ()
    caption: str = ""


Block = Union[HeadingBlock, TextBlock, TableBlock, ChartBlock]
Report = list[Block]


def build_cards_cell(
    cards: Sequence[Card], held_cards: Iterable[Card], name_discards: bool = False
) -> CardsCell:
    """Return the cell that shows ``cards`` with ``held_cards`` emphasized."""
    unmatched_cards = list(held_cards)
    held_positions = []
    for position, card in enumerate(cards):
        # Matching cards one by one tells two jokers apart.
        if card in unmatched_cards:
            unmatched_cards.remove(card)
            held_positions.append(position)
    return CardsCell(build_card_faces(cards), tuple(held_positions), name_discards)


def build_error_block(error: InputError) -> TextBlock:
    """Return the message of ``error`` as a paragraph."""
    return TextBlock(capitalize_first(str(error)), Tone.BAD)
