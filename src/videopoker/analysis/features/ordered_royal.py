"""Sequential and reversible royals: the best hold, averaged over a deal's 120 orders.

Only one hold of each suit can make a royal: all of that suit's royal cards. When they
are in position it gains a premium, and may then beat the *default* hold.
"""
from __future__ import annotations

from functools import cached_property
from itertools import accumulate, permutations
from math import factorial, perm
from typing import Iterator, NamedTuple

import numpy as np

from ...rules import Suit
from ...rules.cards import HAND_SIZE
from ...rules.features import FeatureState
from ...rules.ranks import QUEEN, ROYAL, TEN
from ..arrays import (
    BoolArray,
    IndexArray,
    Int64Array,
    IntArray,
    UInt8Array,
    freeze_array,
)
from ..royal_orders import ROYAL_SEQUENCES, find_royal_pay_lines
from .independent import IndependentSolution

ORDER_COUNT = factorial(HAND_SIZE)
_BIT_COUNTS = np.array([byte.bit_count() for byte in range(256)], np.uint8)


class RoyalDraw(NamedTuple):
    """One suit's royal cards, held for one direction, in the classes where it helps."""

    #: [class]: the deal classes, which the other arrays follow.
    class_indices: IndexArray
    hold_masks: IndexArray
    #: [sequence, class]: ``ORDER_COUNT * scale`` times that royal's probability.
    royal_counts: Int64Array
    #: By how much it beats the default hold, when its cards are in position.
    #: Under fixed holds, this is its priority instead.
    gains: Int64Array
    #: [class, byte]: one bit for each order of the deal that has them in position.
    order_bits: UInt8Array


class WeightedOutcomes(NamedTuple):
    """Holds that are played, each in some orders of the deals of one class."""

    #: [play]: the number of ordered deals.
    deal_counts: Int64Array
    #: [pay_line, play]: ``ORDER_COUNT * scale`` times the probability.
    outcome_counts: Int64Array


class OrderedRoyalSolution(IndependentSolution):
    """Fixed ``hold_masks`` may be ``[priority, deal_class]``: the first row whose cards
    are in position is played, or else the last. With one row, positions are ignored.
    """

    def get_hold_masks(self, state: FeatureState) -> IntArray:
        """Return ``[deal_class]``: the hold when no royal card is in position."""
        return self._default_hold_masks

    @cached_property
    def royal_draws(self) -> list[RoyalDraw]:
        """The holds that replace the default when their cards are in position."""
        return [
            draw
            for hold_masks in self.royal_hold_masks
            for draw in self._find_royal_draws(hold_masks)
        ]

    def count_plays(self) -> Iterator[WeightedOutcomes]:
        """Yield the plays of each of ``royal_draws``, and then the default holds."""
        solver = self.solver
        draws = self.royal_draws
        weights = solver.deal_classes.weights.astype(np.int64)
        default_order_counts = np.full(len(weights), ORDER_COUNT, np.int64)
        all_counts = solver.count_outcomes_by_class(
            np.concatenate([draw.hold_masks for draw in draws]),
            np.concatenate([draw.class_indices for draw in draws]),
        )
        stops = list(accumulate(len(draw.class_indices) for draw in draws))
        counts_by_draw = np.split(all_counts, stops, axis=1)
        for index, (draw, counts) in enumerate(zip(draws, counts_by_draw)):
            order_counts = self._count_orders(index)
            default_order_counts[draw.class_indices] -= order_counts
            yield WeightedOutcomes(
                weights[draw.class_indices] * order_counts,
                self._move_royals(counts, draw.royal_counts),
            )
        hold_masks = self._default_hold_masks
        royal_counts = np.where(hold_masks == 0, self._redraw_royal_counts, 0)
        yield WeightedOutcomes(
            weights * default_order_counts,
            self._move_royals(
                solver.count_outcomes_by_class(hold_masks),
                np.tile(royal_counts, (len(ROYAL_SEQUENCES), 1)),
            ),
        )

    @cached_property
    def _outcome_counts(self) -> list[int]:
        counts = [play.outcome_counts @ play.deal_counts for play in self.count_plays()]
        return np.sum(counts, axis=0).tolist()

    @cached_property
    def _mean_product(self) -> float:
        pays = np.array(self.solver.pays, float) / (ORDER_COUNT * self.solver.scale)
        square_sum = sum(
            float(deal_counts @ (pays @ outcome_counts) ** 2)
            for deal_counts, outcome_counts in self.count_plays()
        )
        return square_sum / (ORDER_COUNT * self.solver.deal_classes.weights.sum())

    @cached_property
    def premiums(self) -> Int64Array:
        """``[sequence]``: the credits that the order adds to a royal."""
        pays = np.array(self.solver.pays, np.int64)
        royal_lines = find_royal_pay_lines(self.pay_table, self.wager.bet)
        return (
            pays[list(royal_lines.ordered_indices)] - pays[royal_lines.unordered_index]
        )

    @cached_property
    def royal_hold_masks(self) -> IndexArray:
        """``[suit, deal_class]``: the mask of the suit's natural royal cards."""
        deal_classes = self.solver.deal_classes
        is_royal = np.isin(deal_classes.ranks, list(ROYAL - deal_classes.wild_ranks))
        position_bits = 1 << np.arange(HAND_SIZE, dtype=np.intp)
        return np.array(
            [
                position_bits @ (is_royal & (deal_classes.suits == suit_index))
                for suit_index in range(len(Suit))
            ],
            np.intp,
        )

    @cached_property
    def _draw_shares(self) -> Int64Array:
        """``[held_card_count]``: ``ORDER_COUNT * scale`` over the ordered draws."""
        card_count = len(self.pay_table.cards) - HAND_SIZE
        draw_counts = [perm(card_count, n) for n in range(HAND_SIZE + 1)]
        total = ORDER_COUNT * self.solver.scale
        return np.array([total // count for count in reversed(draw_counts)], np.int64)

    @cached_property
    def _redraw_royal_counts(self) -> Int64Array:
        """``[deal_class]``: the count of each ordered royal, if nothing is held."""
        live_suit_counts = (self.royal_hold_masks == 0).sum(axis=0, dtype=np.int64)
        return live_suit_counts * self._draw_shares[0]

    @cached_property
    def _default_hold_masks(self) -> IntArray:
        if self._fixed_hold_masks is not None:
            return np.atleast_2d(self._fixed_hold_masks)[-1]
        plain_masks = self.solver.optimal_hold_masks
        redraws = self._compute_values(0) > self._compute_values(plain_masks)
        return freeze_array(np.where(redraws, 0, plain_masks))

    @cached_property
    def _default_values(self) -> Int64Array:
        return self._compute_values(self._default_hold_masks)

    def _compute_values(self, hold_masks: IntArray | int) -> Int64Array:
        """Return ``[deal_class]``: each hold's value with no held card in position."""
        values = ORDER_COUNT * self.solver.compute_hold_values(hold_masks)
        redraw_premiums = self._redraw_royal_counts * self.premiums.sum()
        return values + np.where(hold_masks == 0, redraw_premiums, 0)

    def _find_royal_draws(self, hold_masks: IndexArray) -> Iterator[RoyalDraw]:
        """Yield the draws for one suit, whose royal cards are ``hold_masks``."""
        ranks = self.solver.deal_classes.ranks
        # [position, deal_class]
        is_held = (hold_masks >> np.arange(HAND_SIZE, dtype=np.intp)[:, None]) & 1 == 1
        # A lone queen in the middle is in position for both sequences at once.
        is_lone_queen = np.where(is_held, ranks, 0).sum(axis=0, dtype=np.int64) == QUEEN
        shares = self._draw_shares[is_held.sum(axis=0, dtype=np.intp)]
        deficits = self._default_values - self._compute_values(hold_masks)
        for sequence_index, counts in enumerate(
            [(shares, shares * is_lone_queen), (0 * shares, shares * ~is_lone_queen)]
        ):
            royal_counts = np.array(counts, np.int64)
            premiums = self.premiums @ royal_counts
            if self._fixed_hold_masks is None:
                gains = premiums - deficits
            else:
                gains = np.where(premiums > 0, self._find_priorities(hold_masks), 0)
            indices = np.flatnonzero((hold_masks > 0) & (gains > 0))
            order_bits = _find_orders(
                sequence_index, ranks[:, indices], is_held[:, indices]
            )
            yield RoyalDraw(
                indices,
                hold_masks[indices],
                royal_counts[:, indices],
                gains[indices],
                order_bits,
            )

    def _find_priorities(self, hold_masks: IndexArray) -> Int64Array:
        """Return ``[deal_class]``: higher for an earlier fixed row, or 0 if in none."""
        assert self._fixed_hold_masks is not None
        rows = np.atleast_2d(self._fixed_hold_masks)
        priorities = np.arange(len(rows), 0, -1, dtype=np.int64)[:, None]
        return (priorities * (rows == hold_masks)).max(axis=0)

    def _count_orders(self, draw_index: int) -> Int64Array:
        """Return ``[class]``: the orders in which that draw is the best in position."""
        draw = self.royal_draws[draw_index]
        order_bits = draw.order_bits.copy()
        for other_index, other_draw in enumerate(self.royal_draws):
            _, rows, other_rows = np.intersect1d(
                draw.class_indices, other_draw.class_indices, True, return_indices=True
            )
            # Of equal gains the earlier draw is played, and a draw never beats itself.
            margins = other_draw.gains[other_rows] - draw.gains[rows]
            is_beaten = margins >= 0 if other_index < draw_index else margins > 0
            order_bits[rows[is_beaten]] &= ~other_draw.order_bits[other_rows[is_beaten]]
        return _BIT_COUNTS[order_bits].sum(axis=1, dtype=np.int64)

    def _move_royals(self, counts: Int64Array, royal_counts: Int64Array) -> Int64Array:
        """Rescale ``counts[pay_line, play]`` and move its ordered royals, in place."""
        royal_lines = find_royal_pay_lines(self.pay_table, self.wager.bet)
        counts *= ORDER_COUNT
        for index, moved_counts in zip(royal_lines.ordered_indices, royal_counts):
            counts[index] += moved_counts
            counts[royal_lines.unordered_index] -= moved_counts
        return counts


def _find_orders(
    sequence_index: int, ranks: IntArray, is_held: BoolArray
) -> UInt8Array:
    """Return ``[class, byte]``: the orders that put every held card in position.

    ``ranks`` and ``is_held`` are ``[card, class]``.
    """
    # [order, card]: the rank that belongs at the position which the card takes.
    required_ranks = np.array(
        list(permutations(ROYAL_SEQUENCES[sequence_index])), np.intp
    )
    # [card, rank - TEN, byte], and then one more rank, for a card that is not held.
    is_in_position = (
        required_ranks.T[:, None] == np.array(sorted(ROYAL), np.intp)[:, None]
    )
    is_free = np.ones((HAND_SIZE, 1, ORDER_COUNT), bool)
    bits = np.packbits(np.concatenate([is_in_position, is_free], axis=1), axis=2)
    rank_indices = np.where(is_held, ranks - TEN, len(ROYAL))
    return np.bitwise_and.reduce(
        [card_bits[indices] for card_bits, indices in zip(bits, rank_indices)]
    )
