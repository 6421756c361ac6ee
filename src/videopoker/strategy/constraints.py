"""Constraints on the shape of a hold, such as "at most one gap"."""
from __future__ import annotations

import enum
from dataclasses import dataclass
from typing import Callable, Container, Iterable, Iterator, NamedTuple

from ..rules.cards import HAND_SIZE
from ..rules.ranks import (
    ACE,
    RANKS,
    format_plural_ranks,
    format_rank_letter,
    format_rank_word,
)
from ..rules.text import format_count_in_words, join_words
from .shapes import HoldCategory, HoldShape, RankTuple


class Feature(enum.IntEnum):
    """A property of a hold's shape that a constraint can test."""

    HIGH_CARD_COUNT = enum.auto()
    LOW_CARD_COUNT = enum.auto()
    GAP_COUNT = enum.auto()
    #: The number of gaps minus the number of high cards.
    EXCESS_GAP_COUNT = enum.auto()
    LOWEST_RANK = enum.auto()
    HIGHEST_RANK = enum.auto()
    RANKS = enum.auto()
    MAIN_RANK = enum.auto()
    KICKER_RANK = enum.auto()
    WILD_COUNT = enum.auto()
    IS_SUITED = enum.auto()
    IS_CONSECUTIVE = enum.auto()
    HAS_LOWER_KICKER = enum.auto()
    HAS_HALF_KICKER = enum.auto()


#: Each function takes a shape and the ranks of the high cards.
_FEATURE_GETTERS: dict[Feature, Callable[[HoldShape, frozenset[int]], object]] = {
    Feature.HIGH_CARD_COUNT: HoldShape.count_high_cards,
    Feature.LOW_CARD_COUNT: lambda shape, high_card_ranks: (
        len(shape.ranks) - shape.count_high_cards(high_card_ranks)
    ),
    Feature.GAP_COUNT: lambda shape, _: shape.gap_count,
    Feature.EXCESS_GAP_COUNT: lambda shape, high_card_ranks: (
        shape.gap_count - shape.count_high_cards(high_card_ranks)
    ),
    Feature.LOWEST_RANK: lambda shape, _: min(shape.ranks, default=0),
    Feature.HIGHEST_RANK: lambda shape, _: max(shape.ranks, default=0),
    Feature.RANKS: lambda shape, _: shape.ranks,
    Feature.MAIN_RANK: lambda shape, _: shape.main_rank,
    Feature.KICKER_RANK: lambda shape, _: shape.kicker_rank,
    Feature.WILD_COUNT: lambda shape, _: shape.wild_count,
    Feature.IS_SUITED: lambda shape, _: shape.is_suited,
    Feature.IS_CONSECUTIVE: lambda shape, _: shape.is_consecutive,
    Feature.HAS_LOWER_KICKER: lambda shape, _: shape.has_lower_kicker,
    Feature.HAS_HALF_KICKER: lambda shape, _: shape.has_half_kicker,
}


class Constraint(NamedTuple):
    """A phrase that requires ``feature`` to have one of ``allowed_values``."""

    text: str
    feature: Feature
    allowed_values: Container[object]

    @property
    def lists_rank_tuples(self) -> bool:
        """Whether it is a list of whole holds, such as "QJ or KJ"."""
        return self.feature is Feature.RANKS and isinstance(
            self.allowed_values, frozenset
        )

    def get_feature_value(
        self, shape: HoldShape, high_card_ranks: frozenset[int]
    ) -> object:
        """Return the value in ``shape`` of the feature that it tests."""
        return _FEATURE_GETTERS[self.feature](shape, high_card_ranks)


@dataclass(frozen=True)
class _RankFilter:
    """The rank tuples that include ``rank`` if ``is_included``, or else omit it."""

    rank: int
    is_included: bool

    def __contains__(self, ranks: object) -> bool:
        return isinstance(ranks, tuple) and (self.rank in ranks) == self.is_included


def _generate_count_constraints(feature: Feature, noun: str) -> Iterator[Constraint]:
    for count in range(1, HAND_SIZE):
        quantity = format_count_in_words(count, noun)
        yield Constraint(f"exactly {quantity}", feature, range(count, count + 1))
        yield Constraint(f"at least {quantity}", feature, range(count, HAND_SIZE + 1))
        yield Constraint(f"at most {quantity}", feature, range(count + 1))


def _generate_handwritten_constraints() -> Iterator[Constraint]:
    """Yield the constraints that a file can use, beyond those of the generator."""
    yield Constraint("suited", Feature.IS_SUITED, (True,))
    yield Constraint("unsuited", Feature.IS_SUITED, (False,))
    yield Constraint("consecutive", Feature.IS_CONSECUTIVE, (True,))
    yield from _generate_count_constraints(Feature.HIGH_CARD_COUNT, "high card")
    yield from _generate_count_constraints(Feature.GAP_COUNT, "gap")
    yield from _generate_count_constraints(Feature.WILD_COUNT, "wild card")
    for difference in range(-3, 4):
        text = f"high cards - gaps = {difference}"
        yield Constraint(text, Feature.EXCESS_GAP_COUNT, (-difference,))
        text = f"high cards - gaps >= {difference}"
        yield Constraint(
            text, Feature.EXCESS_GAP_COUNT, range(-HAND_SIZE, 1 - difference)
        )
    for rank in RANKS:
        word = format_rank_word(rank)
        yield Constraint(f"{word} high", Feature.HIGHEST_RANK, (rank,))
        yield Constraint(f"including {word}", Feature.RANKS, _RankFilter(rank, True))
        yield Constraint(f"no {word}", Feature.RANKS, _RankFilter(rank, False))


ALL_HIGH_CARDS = Constraint("all high cards", Feature.LOW_CARD_COUNT, range(1))
NO_HIGH_CARDS = Constraint("no high cards", Feature.HIGH_CARD_COUNT, range(1))
NO_WILD_CARDS = Constraint("no wild cards", Feature.WILD_COUNT, range(1))
LOWER_KICKER = Constraint("lower kicker", Feature.HAS_LOWER_KICKER, (True,))
NO_HALF_KICKER = Constraint("not half", Feature.HAS_HALF_KICKER, (False,))
HIGH_CARD_CONSTRAINTS = (
    ALL_HIGH_CARDS,
    *(
        Constraint(
            f"at least {format_count_in_words(min_count, 'high card')}",
            Feature.HIGH_CARD_COUNT,
            range(min_count, HAND_SIZE + 1),
        )
        for min_count in (1, 2, 3)
    ),
)
GAP_CONSTRAINTS = (
    Constraint("no gaps", Feature.GAP_COUNT, range(1)),
    Constraint("at most one gap", Feature.GAP_COUNT, range(2)),
    Constraint("at most two gaps", Feature.GAP_COUNT, range(3)),
)
EXCESS_GAP_CONSTRAINTS = (
    Constraint(
        "no more gaps than high cards", Feature.EXCESS_GAP_COUNT, range(-HAND_SIZE, 1)
    ),
    Constraint(
        "at most one more gap than high cards",
        Feature.EXCESS_GAP_COUNT,
        range(-HAND_SIZE, 2),
    ),
)
RANK_RANGE_CONSTRAINTS = (
    Constraint("no ace", Feature.HIGHEST_RANK, range(ACE)),
    *(
        Constraint(
            f"nothing above {format_rank_word(max_rank)}",
            Feature.HIGHEST_RANK,
            range(max_rank + 1),
        )
        for max_rank in RANKS[5:-2]  # 7 to queen
    ),
    *(
        Constraint(
            f"nothing below {format_rank_word(min_rank)}",
            Feature.LOWEST_RANK,
            range(min_rank, ACE + 1),
        )
        for min_rank in RANKS[1:9]  # 3 to 10
    ),
)
#: Every constraint that is not a list of ranks.
CONSTRAINTS_BY_TEXT = {
    constraint.text: constraint
    for constraint in (
        NO_HIGH_CARDS,
        NO_WILD_CARDS,
        LOWER_KICKER,
        NO_HALF_KICKER,
        *_generate_handwritten_constraints(),
        *HIGH_CARD_CONSTRAINTS,
        *GAP_CONSTRAINTS,
        *EXCESS_GAP_CONSTRAINTS,
        *RANK_RANGE_CONSTRAINTS,
    )
}


def constrain_main_rank(ranks: Iterable[int], category: HoldCategory) -> Constraint:
    """Return the constraint that a set or a single card has one of ``ranks``."""
    allowed_ranks = frozenset(ranks)
    format_text = (
        format_plural_ranks if category.target_kind else _format_singular_ranks
    )
    return Constraint(format_text(allowed_ranks), Feature.MAIN_RANK, allowed_ranks)


def constrain_kicker(ranks: Iterable[int]) -> Constraint:
    """Return the constraint that a set's kicker has one of ``ranks``."""
    allowed_ranks = frozenset(ranks)
    text = f"kicker {_format_singular_ranks(allowed_ranks)}"
    return Constraint(text, Feature.KICKER_RANK, allowed_ranks)


def constrain_exact_ranks(rank_tuples: Iterable[RankTuple]) -> Constraint:
    """Return the constraint that the natural ranks equal one of ``rank_tuples``."""
    allowed_tuples = frozenset(rank_tuples)
    words = (
        "".join(map(format_rank_letter, ranks)) for ranks in sorted(allowed_tuples)
    )
    return Constraint(join_words(words), Feature.RANKS, allowed_tuples)


def _format_singular_ranks(ranks: frozenset[int]) -> str:
    return format_plural_ranks(ranks).replace("s", "")
