"""The immutable values that describe a round."""
from __future__ import annotations

import enum
from dataclasses import dataclass
from typing import NamedTuple

from .cards import HAND_SIZE, Card
from .choice_enum import ChoiceEnum
from .errors import InputError
from .features import FeatureState
from .pay_table import PayTable
from .wager import MAX_BET, Wager


class Rules(ChoiceEnum):
    """A rule set: casino play for credits, or play for points."""

    CASINO = "casino"
    POINTS = "points"
    NO_DRAW = "points, no draw"

    @property
    def is_staked(self) -> bool:
        """Whether each round costs a stake and is dealt from a full deck."""
        return self is Rules.CASINO

    @property
    def allows_draw(self) -> bool:
        """Whether the player may replace cards."""
        return self is not Rules.NO_DRAW

    @property
    def max_cards_per_round(self) -> int:
        """The greatest number of cards that one round takes from the deck."""
        return HAND_SIZE * (2 if self.allows_draw else 1)

    @property
    def unit(self) -> str:
        """The unit of wins: "credit" or "point"."""
        return "credit" if self.is_staked else "point"


class Phase(enum.Enum):
    """The input that the game is waiting for."""

    READY = "ready"
    HOLDING = "holding"
    GAME_OVER = "game over"


@dataclass(frozen=True)
class Setup:
    """The choices that cannot change during a round."""

    pay_table: PayTable
    rules: Rules = Rules.CASINO
    hand_count: int = 1

    def __post_init__(self) -> None:
        wager = self.pay_table.create_wager(MAX_BET, self.hand_count)
        object.__setattr__(self, "hand_count", wager.hand_count)
        if self.pay_table.needs_stake and not self.rules.is_staked:
            raise InputError(f"{self.pay_table.name} needs the casino rules")
        if self.hand_count > 1 and not self.rules.is_staked:
            raise InputError(f"{self.hand_count} hands at once need the casino rules")


class HandResult(NamedTuple):
    """A final hand and its pay line. ``win`` includes the ``multiplier``."""

    cards: tuple[Card, ...]
    pay_line_index: int | None
    win: int
    multiplier: int = 1


class Round(NamedTuple):
    """A settled deal and draw: a whole round, or one stage of a longer one."""

    setup: Setup
    wager: Wager
    dealt: tuple[Card, ...]
    held: frozenset[int]
    #: The cards that earlier rounds took from the same deck.
    seen_cards: tuple[Card, ...]
    hands: tuple[HandResult, ...]
    #: The number of earlier deals that the same stake paid for.
    stage_index: int = 0
    #: The feature's state when the hold was chosen.
    feature_state: FeatureState = ()

    @property
    def bet(self) -> int:
        """The credits bet on each hand."""
        return self.wager.bet

    @property
    def stake(self) -> int:
        """The credits that this deal cost."""
        is_charged = self.setup.rules.is_staked and not self.stage_index
        return self.wager.stake if is_charged else 0

    @property
    def win(self) -> int:
        """The total won by all hands."""
        return sum(hand.win for hand in self.hands)
