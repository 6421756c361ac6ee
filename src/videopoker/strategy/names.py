"""Players' names for holds: of a category, for grouping, and of one hold, to show."""
from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import Iterable

from ..rules import Card, HandKind, PayTable
from ..rules.cards import HAND_SIZE
from ..rules.ranks import ACE, TEN, format_rank_letter, format_rank_word
from ..rules.text import format_count_in_words, format_number_word, join_words
from .shapes import (
    HOLD_CATEGORIES,
    QUICK_QUAD,
    QUICK_QUAD_CATEGORIES,
    QUICK_QUAD_DRAW,
    HoldCategory,
    HoldShape,
    get_high_card_ranks,
    get_quick_quad_ranks,
)


def name_hold(held_cards: Iterable[Card], pay_table: PayTable) -> str:
    """Return the category name of ``held_cards`` in a game of ``pay_table``.

    Drill topics and stored habits are keyed by it, so it must not change.

    >>> from videopoker import load_table, parse_cards
    >>> name_hold(parse_cards("Ks Qd Jh 9c"), load_table("jacks"))
    'inside straight with three high cards'
    """
    shape = HoldShape.from_cards(held_cards, pay_table)
    return name_shape(
        shape, get_high_card_ranks(pay_table), get_quick_quad_ranks(pay_table)
    )


def describe_hold(held_cards: Iterable[Card], pay_table: PayTable) -> str:
    """Return the name of ``held_cards`` with their ranks, to show a single hold.

    Two holds of one deal share it only if their ranks are equal.

    >>> from videopoker import load_table, parse_cards
    >>> describe_hold(parse_cards("Qs As Ks"), load_table("jacks"))
    'suited A-K-Q'
    """
    cards = list(held_cards)
    shape = HoldShape.from_cards(cards, pay_table)
    category = get_main_category(shape)
    category_name = name_hold(cards, pay_table)
    is_made = category is not None and category.is_made
    if not shape.ranks or (is_made and shape.card_count == HAND_SIZE):
        return category_name
    if len(shape.ranks) == 1:
        return _describe_single_card(shape)
    ranks_text = _format_held_ranks(shape, category)
    if category_name in (QUICK_QUAD.name, QUICK_QUAD_DRAW.name):
        return f"{category_name} ({ranks_text})"
    if len(set(shape.ranks)) < len(shape.ranks) and not shape.wild_count:
        return _describe_natural_sets(shape)
    if category is None or category.target_kind is None:
        return ranks_text if shape.wild_count else f"unsuited {ranks_text}"
    if not shape.wild_count and _is_named_by_ranks(category):
        return f"{'suited' if shape.is_suited else 'unsuited'} {ranks_text}"
    return f"{_name_category(shape, category)} ({ranks_text})"


def get_main_category(shape: HoldShape) -> HoldCategory | None:
    """Return the category that ``shape`` is named after, or None if it has none."""
    categories = set(shape.categories).difference(QUICK_QUAD_CATEGORIES)
    return min(categories, key=HOLD_CATEGORIES.index, default=None)


@lru_cache(maxsize=1 << 12)
def get_replacement_category(shape: HoldShape) -> HoldCategory | None:
    """Return the category by which an override names ``shape``, or None."""
    category = get_main_category(shape)
    return HoldCategory(None, 2) if category == (HandKind.STRAIGHT, 2) else category


@lru_cache(maxsize=1 << 15)
def name_shape(
    shape: HoldShape,
    high_card_ranks: frozenset[int],
    quick_quad_ranks: frozenset[int] = frozenset(),
) -> str:
    """Return the name of ``shape`` in a game with those high cards and quick quads."""
    if shape.main_rank in quick_quad_ranks and not shape.wild_count:
        for category in QUICK_QUAD_CATEGORIES:
            if category in shape.categories:
                return category.name
    if len(shape.ranks) < 2:
        return _name_single_card(shape, high_card_ranks)
    category = get_main_category(shape)
    if category is None:
        return _name_uncategorized_shape(shape, high_card_ranks)
    if category.target_kind is HandKind.PAIR and high_card_ranks:
        adjective = "high" if shape.main_rank in high_card_ranks else "low"
        return f"{adjective} {category.name}"
    if category.is_made or category.is_set:
        return category.name
    card_count = shape.card_count
    high_card_count = shape.count_high_cards(high_card_ranks)
    is_too_short_for_draw = card_count == 2 or (card_count == 3 and not shape.is_suited)
    if high_card_count == card_count and is_too_short_for_draw:
        adjective = "suited" if shape.is_suited else "unsuited"
        return f"{format_number_word(card_count)} {adjective} high cards"
    if category.target_kind is None or category == (HandKind.STRAIGHT, 2):
        return _name_mixed_cards(shape)
    return _name_draw(shape, category, high_card_count)


def _name_single_card(shape: HoldShape, high_card_ranks: frozenset[int]) -> str:
    """Return the name of a ``shape`` that has at most one natural card."""
    phrases = []
    if shape.wild_count:
        phrases.append(format_count_in_words(shape.wild_count, "wild card"))
    if shape.count_high_cards(high_card_ranks):
        phrases.append("one high card")
    elif shape.ranks:
        phrases.append("one low card" if high_card_ranks else "one plain card")
    return " with ".join(phrases) or "five new cards"


def _name_uncategorized_shape(shape: HoldShape, high_card_ranks: frozenset[int]) -> str:
    set_ranks = tuple(rank for rank in shape.ranks if shape.ranks.count(rank) > 1)
    if not set_ranks:
        return _name_mixed_cards(shape)
    set_shape = HoldShape(set_ranks, shape.wild_count, is_suited=False)
    kickers = format_count_in_words(len(shape.ranks) - len(set_ranks), "kicker")
    return f"{name_shape(set_shape, high_card_ranks)} with {kickers}"


def _name_mixed_cards(shape: HoldShape) -> str:
    return f"{format_number_word(shape.card_count)} mixed cards"


def _name_draw(shape: HoldShape, category: HoldCategory, high_card_count: int) -> str:
    name = _name_category(shape, category)
    details = []
    gap_count = shape.gap_count
    target_kind = category.target_kind
    is_straight_draw = target_kind in (HandKind.STRAIGHT_FLUSH, HandKind.STRAIGHT)
    if gap_count and is_straight_draw and category != (HandKind.STRAIGHT, 4):
        details.append(format_count_in_words(gap_count, "gap"))
    is_weak_draw = shape.card_count < 4 or (gap_count and not shape.is_suited)
    if high_card_count and is_weak_draw and target_kind is not HandKind.ROYAL_FLUSH:
        details.append(format_count_in_words(high_card_count, "high card"))
    return f"{name} with {join_words(details, 'and')}" if details else name


def _name_category(shape: HoldShape, category: HoldCategory) -> str:
    if category == (HandKind.STRAIGHT, 4):
        return "inside straight" if shape.gap_count else "open straight"
    return category.name


def _is_named_by_ranks(category: HoldCategory) -> bool:
    """Return whether players name a natural draw of ``category`` by its ranks alone."""
    is_flush_draw = category.target_kind in (HandKind.STRAIGHT_FLUSH, HandKind.FLUSH)
    return category.card_count < (3 if is_flush_draw else 4)


def _describe_single_card(shape: HoldShape) -> str:
    rank_word = format_rank_word(shape.main_rank)
    if not shape.wild_count:
        return f"lone {rank_word}"
    return f"{rank_word} with {format_count_in_words(shape.wild_count, 'wild card')}"


def _describe_natural_sets(shape: HoldShape) -> str:
    """Return the name of a ``shape`` with a repeated rank and no wild card."""
    rank_counts = Counter(shape.ranks)
    set_ranks = [rank for rank, count in rank_counts.items() if count > 1]
    text = " and ".join(f"{format_rank_word(rank)}s" for rank in set_ranks)
    if len(set_ranks) > 1:
        text = f"two pair ({text})"
    elif (set_size := rank_counts[shape.main_rank]) > 2:
        text = f"{format_number_word(set_size)} {text}"
    else:
        text = f"pair of {text}"
    kickers = [format_rank_word(rank) for rank in shape.ranks if rank not in set_ranks]
    return f"{text} with the {join_words(kickers, 'and')}" if kickers else text


def _format_held_ranks(shape: HoldShape, category: HoldCategory | None) -> str:
    """Return the ranks of ``shape`` as ``A-10-wild``, highest first."""
    ranks = list(shape.ranks)
    straight_kinds = (HandKind.STRAIGHT_FLUSH, HandKind.STRAIGHT)
    is_straight_draw = category is not None and category.target_kind in straight_kinds
    # A low ace ends a run, as in 4-3-A, but players name two cards A-5.
    if is_straight_draw and len(ranks) > 2 and ranks[0] == ACE and ranks[1] < TEN:
        ranks.append(ranks.pop(0))
    labels = ["10" if rank == TEN else format_rank_letter(rank) for rank in ranks]
    return "-".join(labels + ["wild"] * shape.wild_count)
