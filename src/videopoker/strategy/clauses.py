"""The clauses of a strategy card: a category of hold, with optional constraints.

``parse_clause`` inverts ``Clause.format_text``, so the text defines the play.
"""
from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from ..rules import HandKind, InputError
from ..rules.ranks import parse_rank, parse_ranks
from ..rules.text import capitalize_first, quote_input
from .constraints import (
    CONSTRAINTS_BY_TEXT,
    LOWER_KICKER,
    NO_WILD_CARDS,
    Constraint,
    Feature,
    constrain_exact_ranks,
    constrain_kicker,
    constrain_main_rank,
)
from .shapes import (
    HOLD_CATEGORIES,
    NO_CARDS,
    QUICK_QUAD_CATEGORIES,
    HoldCategory,
    RankTuple,
)

#: Players' idioms, by the literal text that they replace.
_IDIOMS = {
    "pair: all high cards": "high pair",
    "pair: no high cards": "low pair",
    "one card: all high cards": "one high card",
    "two cards: all high cards": "two high cards",
    "three cards: all high cards": "three high cards",
    "two to a flush: all high cards": "two suited high cards",
    "three to a flush: all high cards": "three suited high cards",
    "four to a straight: no gaps": "open straight",
    "four to a straight: at least one gap": "inside straight",
    "four to a royal: no wild cards": "four to a natural royal",
    "no cards": "five new cards",
}
#: Idioms that replace a category's name if the deal has a wild card.
_WILD_IDIOMS = {"no cards": "just the wild cards", "one card": "one other card"}
_LITERAL_TEXTS = {
    idiom: text for text, idiom in [*_IDIOMS.items(), *_WILD_IDIOMS.items()]
}
_CATEGORIES_BY_NAME = {
    category.name: category for category in (*HOLD_CATEGORIES, *QUICK_QUAD_CATEGORIES)
}


class UnknownHoldError(InputError):
    """``text`` names no hold. It suggests none: a similar name is another hold."""

    def __init__(self, text: str) -> None:
        super().__init__(f"{quote_input(text)} is not a kind of hold")


class Clause(NamedTuple):
    """Matches the holds of ``category`` that satisfy all of ``constraints``."""

    category: HoldCategory
    constraints: tuple[Constraint, ...] = ()

    @property
    def discards_wild_cards(self) -> bool:
        """Whether its holds omit the wild cards. Every other clause holds them all."""
        return NO_WILD_CARDS in self.constraints

    @property
    def is_plain_made_hand(self) -> bool:
        """Whether it is a made hand above two pair, with no constraints."""
        return (
            not self.constraints
            and self.category.is_made
            and self.category.target_kind not in (HandKind.PAIR, HandKind.TWO_PAIR)
        )

    def constrains_feature(self, feature: Feature) -> bool:
        """Return whether any of its constraints tests ``feature``."""
        return any(constraint.feature is feature for constraint in self.constraints)

    def format_text(self, wild_count: int | None = None) -> str:
        """Return the clause's text for a deal with ``wild_count`` wild cards."""
        text = self.category.name
        if wild_count or (self.category == NO_CARDS and self.constraints):
            text = _WILD_IDIOMS.get(text, text)
        if self.constraints:
            text += ": " + ", ".join(constraint.text for constraint in self.constraints)
        return capitalize_first(_IDIOMS.get(text, text))


#: Matches every deal, and holds only the wild cards.
FALLBACK_CLAUSE = Clause(NO_CARDS)
NATURAL_ROYAL_DRAW = Clause(HoldCategory(HandKind.ROYAL_FLUSH, 4), (NO_WILD_CARDS,))


@lru_cache(maxsize=4096)
def parse_clause(text: str) -> Clause:
    """Return the clause that ``text`` describes, in any letter case."""
    text = " ".join(text.lower().replace(":", " : ").split()).replace(" :", ":")
    text = re.sub(r"(to a (natural )?royal) flush", r"\1", text)
    name, _, explicit_text = text.partition(":")
    name, _, implied_text = _LITERAL_TEXTS.get(name, name).partition(":")
    category = _parse_category(name)
    phrases = [part.strip() for part in f"{implied_text},{explicit_text}".split(",")]
    constraints = []
    rank_phrases = []
    for phrase in filter(None, phrases):
        if phrase in CONSTRAINTS_BY_TEXT:
            constraints.append(CONSTRAINTS_BY_TEXT[phrase])
        else:
            rank_phrases.append(phrase)
    rank_constraints = _parse_rank_constraints(" ".join(rank_phrases), category)
    if LOWER_KICKER not in constraints:
        return Clause(category, (*constraints, *rank_constraints))
    if not category.has_kicker:
        raise InputError(f"{quote_input(category.name)} has no kicker")
    # The ranks of the set are printed before the words about its kicker.
    return Clause(category, (*rank_constraints, *constraints))


def _parse_category(name: str) -> HoldCategory:
    if name not in _CATEGORIES_BY_NAME:
        raise UnknownHoldError(name)
    return _CATEGORIES_BY_NAME[name]


def _parse_rank_constraints(text: str, category: HoldCategory) -> list[Constraint]:
    """Return the constraints of ``text`` such as "aces kicker 2-4" or "qj or kj"."""
    padded_text = f" {text} ".replace(" or ", " ")
    rank_text, kicker_keyword, kicker_text = padded_text.partition(" kicker ")
    constraints = []
    if rank_text.strip() and category.has_main_rank:
        constraints.append(constrain_main_rank(parse_ranks(rank_text), category))
    elif rank_text.strip():
        rank_tuples = [_parse_rank_tuple(word, category) for word in rank_text.split()]
        constraints.append(constrain_exact_ranks(rank_tuples))
    if kicker_keyword:
        if not category.has_kicker:
            raise InputError(f"{quote_input(category.name)} has no kicker")
        constraints.append(constrain_kicker(parse_ranks(kicker_text)))
    return constraints


def _parse_rank_tuple(word: str, category: HoldCategory) -> RankTuple:
    letters = word.replace("10", "t")
    has_valid_length = 2 <= len(letters) <= category.card_count
    if not (has_valid_length and set(letters) <= set("23456789tjqka")):
        raise InputError(f"{quote_input(word)} is neither a limit nor ranks such as QJ")
    return tuple(sorted(map(parse_rank, letters), reverse=True))
