"""The deck from which a tool's field is filled by clicking."""
from __future__ import annotations

import tkinter as tk

from ..art.cards import render_picker_card
from ..art.geometry import Box
from ..play.view_state import CardPicker, PickerCard
from ..rules import Suit
from ..rules.ranks import JOKER_RANK
from .drawing.sprite import Sprite
from .fields import EditHandler
from .sprite_canvas import SpriteCanvas
from .theme import scale_length

_ROW_SUITS = (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS)
_COLUMN_RANKS = range(2, JOKER_RANK + 1)


class CardPickerCanvas(SpriteCanvas):
    """A row for each suit and a column for each rank; jokers are in the last column."""

    def __init__(self, parent: tk.Misc, handle_edit: EditHandler) -> None:
        super().__init__(parent)
        self.cards_by_box: dict[Box, PickerCard] = {}
        self._picker: CardPicker | None = None
        self._handle_edit = handle_edit
        self._cell_width = scale_length(self, 48)
        self._cell_height = scale_length(self, 26)
        self.configure(
            width=len(_COLUMN_RANKS) * self._cell_width,
            height=len(_ROW_SUITS) * self._cell_height,
        )
        self.bind("<Button-1>", self._handle_click)

    def show_picker(self, picker: CardPicker) -> None:
        """Show the cards of ``picker``."""
        if picker == self._picker:
            return
        self._picker = picker
        self.cards_by_box = {}
        joker_row_indices = iter(range(len(_ROW_SUITS)))
        for card in picker.cards:
            suit = card.face.suit
            row_index = _ROW_SUITS.index(suit) if suit else next(joker_row_indices)
            x = _COLUMN_RANKS.index(card.face.rank) * self._cell_width
            y = row_index * self._cell_height
            self.cards_by_box[Box(x, y, self._cell_width, self._cell_height)] = card
        self.show_sprites(
            {
                box: Sprite(box, render_picker_card, (card.face, card.is_selected))
                for box, card in self.cards_by_box.items()
            }
        )

    def _handle_click(self, event: tk.Event[tk.Canvas]) -> None:
        for box, card in self.cards_by_box.items():
            if self._picker and box.contains_point(event.x, event.y):
                self._handle_edit(self._picker.field_key, card.next_text)
                return
