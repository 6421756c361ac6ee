"""The difficulty of a drill, as a mix of question pools. No numpy."""
from __future__ import annotations

import enum

from ..rules.choice_enum import ChoiceEnum


class QuestionPool(enum.Enum):
    """A class of deals that a question is sampled from."""

    #: The simple card is right, by a wide margin.
    CLEAR = enum.auto()
    #: Any deal of the plan, weighted by cost and probability.
    GENERAL = enum.auto()
    #: The usual confusion costs little.
    CLOSE = enum.auto()
    #: The simple card's hold is a mistake.
    SIMPLE_CARD_ERROR = enum.auto()
    #: A penalty card reverses the usual order of two holds.
    PENALTY = enum.auto()


class Difficulty(str, ChoiceEnum):
    """The difficulty of a drill."""

    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


#: The pools of each block of consecutive questions, before it is shuffled. A drill's
#: last block is a prefix, so every prefix of the expert block has the promised shares.
POOL_BLOCKS = {
    Difficulty.EASY: (QuestionPool.CLEAR,),
    Difficulty.NORMAL: (QuestionPool.GENERAL,),
    Difficulty.EXPERT: (
        QuestionPool.SIMPLE_CARD_ERROR,
        QuestionPool.PENALTY,
        QuestionPool.SIMPLE_CARD_ERROR,
        QuestionPool.CLOSE,
        QuestionPool.SIMPLE_CARD_ERROR,
    ),
}


def parse_difficulty(text: str) -> Difficulty:
    """Return the difficulty that ``text`` names, or raise InputError."""
    return Difficulty(text.strip().lower())
