"""Names that tell apart all the holds of one deal."""
from __future__ import annotations

import re
from collections import Counter

from ..analysis.hand import HandAnalysis, HoldResult
from ..strategy.names import describe_hold

#: Matches the names that take no article, such as "four to a flush".
_NO_ARTICLE_PATTERN = re.compile(r"\w+ (to|of) a |five new")


def format_held_cards(hold: HoldResult) -> str:
    """Return the cards of ``hold`` as their corners show them."""
    return " ".join(card.label for card in hold.cards)


def name_unique_hold(analysis: HandAnalysis, hold: HoldResult) -> str:
    """Return a name of ``hold`` that no hold of other cards in ``analysis`` has."""
    name = describe_hold(hold.cards, analysis.table)
    is_ambiguous = any(
        describe_hold(other_hold.cards, analysis.table) == name
        and Counter(other_hold.cards) != Counter(hold.cards)
        for other_hold in analysis.holds
        if len(other_hold.cards) == len(hold.cards)
    )
    if not is_ambiguous:
        return name
    # The cards replace any ranks in parentheses.
    return f"{name.partition(' (')[0]} ({format_held_cards(hold)})"


def format_hold_phrase(analysis: HandAnalysis, hold: HoldResult) -> str:
    """Return the unique name of ``hold`` with its article: "the pair of 4s"."""
    name = name_unique_hold(analysis, hold)
    if _NO_ARTICLE_PATTERN.match(name):
        return name
    return f"the {name.removeprefix('one ')}"


def format_gerund(analysis: HandAnalysis, hold: HoldResult) -> str:
    """Return ``hold`` as a singular subject: "keeping the two wild cards"."""
    verb = "keeping" if hold.cards else "drawing"
    return f"{verb} {format_hold_phrase(analysis, hold)}"
