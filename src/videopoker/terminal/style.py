"""The terminal's colours and symbols."""
from __future__ import annotations

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from ..reports.blocks import Tone
from ..reports.card_face import CardFace
from ..rules import Suit
from .output import has_unicode

ACCENT = "color(220)"
ALERT = "bold color(231) on color(124)"
HEADING = f"bold {ACCENT}"
HIGHLIGHT = "bold color(16) on color(220)"
MUTED = "color(246)"
PANEL = "color(220) on color(17)"
WINNING = "bold color(16) on color(83)"
TONE_STYLES = {
    Tone.PLAIN: "",
    Tone.LEAD: "bold",
    Tone.QUIET: MUTED,
    Tone.GOOD: "color(78)",
    Tone.BAD: "color(209)",
}
_TWO_SUIT_COLOURS = {Suit.HEARTS: "color(160)", Suit.DIAMONDS: "color(160)"}
_FOUR_SUIT_COLOURS = {
    **_TWO_SUIT_COLOURS,
    Suit.DIAMONDS: "color(26)",
    Suit.CLUBS: "color(28)",
}


def get_card_style(card: CardFace, is_four_colour: bool = False) -> str:
    """Return the style of ``card``: its suit's colour on white."""
    colours = _FOUR_SUIT_COLOURS if is_four_colour else _TWO_SUIT_COLOURS
    foreground = colours.get(card.suit, "color(16)") if card.suit else "color(91)"
    return f"{foreground} on color(231)"


def get_suit_symbol(card: CardFace) -> str:
    """Return the suit of ``card`` as a symbol, or as a letter in an ASCII locale."""
    if card.suit is None:
        return "*"
    return card.suit.symbol if has_unicode() else card.suit.value


def format_card(card: CardFace) -> str:
    """Return ``card`` in two characters."""
    return card.code[0] + get_suit_symbol(card) if card.suit else card.code


def format_card_label(card: CardFace) -> str:
    """Return ``card`` as its corner reads, with "10" rather than "T"."""
    return card.label[:-1] + get_suit_symbol(card) if card.suit else card.code


def shorten_text(text: str, width: int) -> str:
    """Return ``text``, ending in an ellipsis if it is wider than ``width`` cells."""
    if cell_len(text) <= width:
        return text
    ellipsis = get_ellipsis()
    return set_cell_size(text, max(0, width - len(ellipsis))) + ellipsis


def get_ellipsis() -> str:
    """Return the mark of omitted text."""
    return "…" if has_unicode() else ".."


def fit_text(text: str, width: int, text_style: str = "") -> Text:
    """Return ``text`` in ``text_style``, cropped or padded to ``width`` cells."""
    fitted_text = Text(text)
    fitted_text.truncate(max(width, 0), overflow="crop", pad=True)
    fitted_text.stylize(text_style)
    return fitted_text
