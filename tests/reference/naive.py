"""Scoring by enumeration of all substitutions. It shares no logic with the product."""
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import combinations

JOKER_RANK = 15
SET_SIZES = {"pair": 2, "three of a kind": 3, "four of a kind": 4, "five of a kind": 5}


def _matches_ranks(condition, ranks, is_flush):
    """Return whether ``ranks``, with no substitution, satisfy ``condition``."""
    hand_kind = condition.hand_kind.value
    rank_counts = Counter(rank for rank in ranks if rank != JOKER_RANK)
    if hand_kind in SET_SIZES:
        for rank, count in rank_counts.items():
            is_allowed_rank = not condition.ranks or rank in condition.ranks
            if count >= SET_SIZES[hand_kind] and is_allowed_rank:
                kickers = set(Counter(ranks) - Counter({rank: 4}))
                if not condition.kickers or kickers <= condition.kickers:
                    return True
        return False
    set_sizes = sorted(rank_counts.values(), reverse=True)
    lowest_rank = min(rank_counts)
    straights = ([2, 3, 4, 5, 14], list(range(lowest_rank, lowest_rank + 5)))
    is_straight = sorted(rank_counts) in straights
    return {
        "two pair": len(set_sizes) > 1 and set_sizes[1] >= 2,
        "full house": set_sizes == [3, 2],
        "straight": is_straight,
        "flush": is_flush,
        "straight flush": is_straight and is_flush,
        "royal flush": is_straight and is_flush and lowest_rank == 10,
    }[hand_kind]


@lru_cache(maxsize=None)
def _create_matcher(condition, is_suited):
    """Return a function of sorted ranks: whether more ranks can complete a match."""

    @lru_cache(maxsize=None)
    def can_match(ranks):
        if len(ranks) == 5:
            return _matches_ranks(condition, ranks, is_suited)
        return any(can_match(tuple(sorted([*ranks, rank]))) for rank in range(2, 15))

    return can_match


def _satisfies_condition(condition, ranks, is_suited, wild_ranks):
    """Return whether any substitution for ``wild_ranks`` satisfies ``condition``."""
    natural_ranks = tuple(rank for rank in ranks if rank not in wild_ranks)
    if condition.is_natural:
        return _create_matcher(condition, is_suited and len(natural_ranks) == 5)(ranks)
    fixed_rank_lists = [natural_ranks]
    if JOKER_RANK in ranks and JOKER_RANK in (condition.kickers or ()):
        fixed_rank_lists.append((*natural_ranks, JOKER_RANK))
    return any(map(_create_matcher(condition, is_suited), fixed_rank_lists))


@lru_cache(maxsize=None)
def create_scorer(pay_table, bet):
    """Return a function from five cards to (credits won, pay line index or None)."""
    wild_ranks = pay_table.wild_ranks

    @lru_cache(maxsize=None)
    def score_ranks(ranks, is_suited):
        matches = [
            (pay_line.pays[bet - 1], index)
            for index, pay_line in enumerate(pay_table.lines)
            if _satisfies_condition(pay_line.condition, ranks, is_suited, wild_ranks)
        ]
        return max(matches, key=lambda match: match[0], default=(0, None))

    def score_cards(cards):
        suits = {card.suit for card in cards if card.rank not in wild_ranks}
        return score_ranks(tuple(sorted(card.rank for card in cards)), len(suits) < 2)

    return score_cards


def evaluate_hold(pay_table, bet, held_cards, remaining_cards):
    """Return the expected win per credit, and the draws that win each pay line."""
    score_cards = create_scorer(pay_table, bet)
    draws = combinations(remaining_cards, 5 - len(held_cards))
    results = [score_cards([*held_cards, *draw]) for draw in draws]
    value = Fraction(sum(win for win, _ in results), len(results) * bet)
    return value, Counter(index for _, index in results)
