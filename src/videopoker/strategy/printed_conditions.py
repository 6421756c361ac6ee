"""The conditions that a printed rule can depend on.

They are never parsed, so they are not limited to those of a strategy card file.
"""
from __future__ import annotations

from typing import Iterator, NamedTuple, Sequence

from ..analysis.arrays import BoolArray, IndexArray, Int64Array
from ..analysis.deal_classes import DealClasses
from ..rules.ranks import RANKS, format_rank_word
from ..rules.text import join_words
from .conditions import DealtCards, format_condition_pair


class Predicate(NamedTuple):
    """The ``texts`` of a condition and its negation, and its value on each sample."""

    texts: tuple[str, str]
    values: BoolArray


def evaluate_predicates(
    deal_classes: DealClasses,
    deals: IndexArray,
    replacement_masks: Int64Array,
    default_masks: Int64Array,
) -> Iterator[Predicate]:
    """Yield every predicate, simplest first. Each array argument is [sample]."""
    dealt_cards = DealtCards(deal_classes, deals)
    holds = {"the usual hold has": default_masks, "the new hold has": replacement_masks}
    for subject, hold_masks in holds.items():
        yield Predicate(
            format_condition_pair(subject, "flush penalty"),
            dealt_cards.detect_flush_penalties(hold_masks),
        )
        yield Predicate(
            format_condition_pair(subject, "straight penalty"),
            dealt_cards.detect_straight_penalties(hold_masks),
        )
    yield Predicate(
        format_condition_pair("you were dealt", "pair"), dealt_cards.has_pair
    )
    natural_ranks = [rank for rank in RANKS if not deal_classes.is_wild[rank]]
    # A wild rank is in no set: "you were dealt no 2" would be false with a deuce.
    rank_masks_by_subject = {
        "you were dealt": dealt_cards.rank_masks,
        "the new hold has": dealt_cards.merge_ranks(replacement_masks),
        "the usual hold has": dealt_cards.merge_ranks(default_masks),
        "the new hold discards": dealt_cards.merge_ranks(~replacement_masks),
        "the usual hold discards": dealt_cards.merge_ranks(~default_masks),
    }
    for noun, rank_set in _iterate_rank_sets(natural_ranks):
        set_mask = sum(1 << rank for rank in rank_set)
        for subject, rank_masks in rank_masks_by_subject.items():
            values = (rank_masks & set_mask) > 0
            yield Predicate(format_condition_pair(subject, noun), values)


def _iterate_rank_sets(ranks: Sequence[int]) -> Iterator[tuple[str, Sequence[int]]]:
    """Yield the noun and the members of each run of ``ranks`` that a rule can name."""
    for length in (1, 2, 3):
        for start_index in range(len(ranks) - length + 1):
            rank_set = ranks[start_index : start_index + length]
            yield join_words(map(format_rank_word, rank_set)), rank_set
    for index in range(4, len(ranks) - 3):
        yield f"{format_rank_word(ranks[index])} or higher", ranks[index:]
    for index in range(3, len(ranks) - 3):
        words = map(format_rank_word, (ranks[0], ranks[index]))
        yield " through ".join(words), ranks[: index + 1]
