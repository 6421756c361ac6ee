"""The topics of a drill: an expected hold, and a hold that is mistaken for it."""
from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Sequence

import numpy as np

from ..analysis.arrays import BoolArray, FloatArray, IndexArray, IntArray
from ..analysis.features.ordered_royal import ORDER_COUNT, RoyalDraw
from ..analysis.hold_masks import HOLD_COUNT
from ..analysis.lookup import HoldLookup, pack_card_codes, sort_hands
from ..analysis.solver import Solver
from ..rules.cards import HAND_SIZE
from ..strategy.shape_table import get_shape_table
from .coach import NEAR_TIE_THRESHOLD
from .shape_traits import get_shape_traits

#: A card code of at least this is a joker.
_NATURAL_CARD_COUNT = 52
#: The weight of the topics that depend on positions, relative to that of the others.
#: By cost alone, a short drill of an ordered royal would seldom include one.
_POSITION_WEIGHT_RATIO = 0.5
#: The cost per credit bet that separates close decisions from clear ones.
_CLEAR_MARGIN = 0.1
_POSITION_BITS = 3
_POSITION_MASK = (1 << _POSITION_BITS) - 1


@dataclass(frozen=True, eq=False)
class Topic:
    """The deal classes in which one named hold is mistaken for another."""

    #: The names of the expected hold and of the mistaken hold.
    hold_names: tuple[str, str]
    deal_indices: IndexArray
    #: For each of ``deal_indices``, its relative sampling weight.
    weights: FloatArray
    #: For each of ``deal_indices``, the two hold masks.
    expected_masks: IntArray
    mistaken_masks: IntArray
    #: If the expected hold's cards must be in position for an ordered royal: for each
    #: of ``deal_indices``, its index in ``ROYAL_SEQUENCES``.
    sequence_indices: IndexArray | None = None

    @cached_property
    def key(self) -> str:
        """The topic's key in the saved drill progress."""
        suffix = "" if self.sequence_indices is None else " / in position"
        return " / ".join(self.hold_names) + suffix

    @cached_property
    def decision_kind(self) -> str:
        """The kind of decision, whose share of a drill is limited."""
        return get_decision_kind(self.hold_names[0])

    @cached_property
    def total_weight(self) -> float:
        """The sum of ``weights``."""
        return float(self.weights.sum())

    @cached_property
    def cumulative_weights(self) -> list[float]:
        """The prefix sums of ``weights``, for sampling a deal class."""
        return self.weights.cumsum().tolist()


def get_decision_kind(hold_name: str) -> str:
    """Return ``hold_name`` without its details, such as gaps and high cards."""
    return hold_name.partition(" with ")[0]


class TopicFinder:
    """Finds topics for the strategy ``hold_masks[deal]``.

    A credit is worth ``value_scale`` in the pay line values of ``solver``.
    ``royal_draws`` replace the strategy's hold when their cards are in position.
    """

    def __init__(
        self,
        solver: Solver,
        hold_masks: IntArray,
        value_scale: float = 1,
        royal_draws: Sequence[RoyalDraw] = (),
    ) -> None:
        self._solver = solver
        self._value_scale = value_scale
        self._royal_draws = royal_draws
        self._hold_masks = hold_masks
        self._shape_table = get_shape_table(solver.pay_table.deck_spec)
        self._traits = get_shape_traits(solver.pay_table)
        self._names = self._traits.names
        self._name_indices = self._traits.name_indices
        # Each of these three has the shape [deal].
        self._expected_shapes = self._shape_table.get_shape_indices(
            hold_masks.astype(np.int64)
        )
        self._expected_names = self._name_indices[self._expected_shapes]
        self._expected_values = solver.compute_hold_values(hold_masks)

    def find_common_mistakes(self) -> list[Topic]:
        """Return the topics of each deal class's most plausible wrong hold."""
        return self._add_position_topics(self._group_mistakes(self._confusion_masks))

    def find_clear_decisions(self, simple_masks: IntArray) -> list[Topic]:
        """Return the common mistakes that are costly, where ``simple_masks`` is right.

        Deal classes are weighted by probability alone.
        """
        is_clear = self._compute_costs(self._confusion_masks) >= _CLEAR_MARGIN
        is_clear &= self._compute_costs(simple_masks) == 0
        return self._group_deals(is_clear, self._confusion_masks)

    def find_close_decisions(self) -> list[Topic]:
        """Return the common mistakes that cost little, weighted by probability."""
        is_close = self._compute_costs(self._confusion_masks) < _CLEAR_MARGIN
        topics = self._group_deals(is_close, self._confusion_masks)
        return self._add_position_topics(_flatten_weights(topics))

    def find_strategy_errors(self, hold_masks: IntArray) -> list[Topic]:
        """Return the topics that the strategy ``hold_masks[deal]`` gets wrong."""
        return _flatten_weights(self._group_mistakes(hold_masks))

    def find_exceptions(self) -> list[Topic]:
        """Return the topics in which the two best holds are usually in reverse order.

        The holds have the same shapes in either order, so other cards are the cause.
        """
        shape_indices = self._shape_table.shape_indices
        runner_up_masks = self._select_best_masks(
            shape_indices != self._expected_shapes
        )
        runner_up_shapes = self._shape_table.get_shape_indices(
            runner_up_masks.astype(np.int64)
        )
        shape_pairs = np.array([self._expected_shapes, runner_up_shapes], np.int64)
        pair_keys = shape_pairs.min(axis=0) << 32 | shape_pairs.max(axis=0)
        _, pair_indices = np.unique(pair_keys, return_inverse=True)
        signs = np.sign(shape_pairs[0] - shape_pairs[1])
        signed_probabilities = signs * self._solver.deal_classes.probabilities
        usual_signs = np.sign(np.bincount(pair_indices, signed_probabilities))
        is_exception = signs != usual_signs[pair_indices]
        return _flatten_weights(self._group_deals(is_exception, runner_up_masks))

    @cached_property
    def _confusion_masks(self) -> IntArray:
        """[deal]: the most plausible wrong hold.

        That is the best hold that is correct in other deals, and has at least half
        the value of the expected hold.
        """
        traits = self._traits
        is_expected = np.zeros(len(traits.name_indices), bool)
        is_expected[self._expected_shapes] = True
        names, categories = traits.name_indices, traits.category_indices
        # Any four-card draw is plausible if some draws of its category are correct.
        is_plausible = np.isin(names, names[is_expected]) | (
            traits.is_four_cards & np.isin(categories, categories[is_expected])
        )
        # Narrow types make the loop several times faster.
        plausible_names = np.where(is_plausible, names, -1).astype(np.int16)
        expected_names = self._expected_names.astype(np.int16)
        discard_masks = (~self._hold_masks).astype(np.int8)
        wild_masks = self._shape_table.wild_hold_masks.astype(np.int8)
        min_values = (self._expected_values + 1) // 2
        is_candidate = self._solver.all_values >= min_values
        for hold_mask, shapes in enumerate(self._shape_table.shape_indices):
            hold_names = plausible_names.take(shapes)
            is_subset = discard_masks & hold_mask == 0
            is_candidate[hold_mask] &= (
                (hold_names >= 0)
                & (hold_names != expected_names)
                # Players hold part of the expected hold only to draw to a higher hand.
                & (traits.is_draw.take(shapes) | ~is_subset)
                & (wild_masks & ~hold_mask == 0)
            )
        return self._select_best_masks(is_candidate)

    def _add_position_topics(self, topics: list[Topic]) -> list[Topic]:
        """Return ``topics``, and those of an ordered royal at a fixed total weight."""
        position_topics = self._group_royal_draws(self._hold_masks)
        if not (topics and position_topics):
            return topics + position_topics
        factor = _POSITION_WEIGHT_RATIO * _sum_weights(topics)
        factor /= _sum_weights(position_topics)
        return topics + [
            replace(topic, weights=topic.weights * factor) for topic in position_topics
        ]

    def find_habit(self, expected_hold_name: str, actual_hold_name: str) -> list[Topic]:
        """Return the topic of ``actual_hold_name`` for ``expected_hold_name``."""
        names = np.array(self._names)
        is_actual_shape = (names == actual_hold_name)[self._name_indices]
        is_actual_hold = is_actual_shape[self._shape_table.shape_indices]
        is_expected_shape = (names == expected_hold_name)[self._name_indices]
        # The coach names the expected hold without any card that adds no value.
        is_subset = np.arange(HOLD_COUNT)[:, None] & ~self._hold_masks == 0
        is_expected_hold = (
            is_expected_shape[self._shape_table.shape_indices]
            & is_subset
            & (self._solver.all_values == self._expected_values)
        )
        is_candidate = (
            is_actual_hold
            & is_expected_hold.any(axis=0)
            & (self._solver.all_values < self._expected_values)
        )
        topics = self._group_mistakes(self._select_best_masks(is_candidate))
        if self._royal_draws:
            actual_masks = self._select_best_masks(is_actual_hold)
            topics += [
                topic
                for topic in self._group_royal_draws(actual_masks)
                if topic.hold_names == (expected_hold_name, actual_hold_name)
            ]
        return topics

    def find_differences(self, known_solver: Solver) -> list[Topic]:
        """Return the topics that the best holds of ``known_solver`` get wrong."""
        if known_solver.pay_table.deck_spec != self._solver.pay_table.deck_spec:
            known_masks = self._translate_hold_masks(known_solver)
        else:
            # Of several optimal holds in the known game, assume the best in this one.
            is_optimal = known_solver.all_values == known_solver.best_values
            known_masks = self._select_best_masks(is_optimal)
        return self._group_mistakes(known_masks) + self._group_royal_draws(known_masks)

    def _translate_hold_masks(self, known_solver: Solver) -> IntArray:
        """Return [deal]: the optimal hold of ``known_solver``, whose deck differs.

        A deal class that its deck cannot deal gets the expected hold.
        """
        deal_classes = self._solver.deal_classes
        card_codes = pack_card_codes(deal_classes.ranks, deal_classes.suits).astype(
            np.intp
        )
        # The lookup needs sorted hands, so each card is packed with its position.
        positions = np.arange(HAND_SIZE, dtype=np.intp)[:, None]
        packed_cards = sort_hands(card_codes << _POSITION_BITS | positions)
        sorted_codes = packed_cards >> _POSITION_BITS
        known_spec = known_solver.pay_table.deck_spec
        joker_counts = (sorted_codes >= _NATURAL_CARD_COUNT).sum(axis=0)
        shared_deals = np.flatnonzero(joker_counts <= known_spec.joker_count)
        lookup = HoldLookup(known_solver.deal_classes, known_solver.optimal_hold_masks)
        sorted_masks = lookup.get_hold_masks(sorted_codes[:, shared_deals])
        original_positions = packed_cards[:, shared_deals] & _POSITION_MASK
        is_held = sorted_masks >> positions & 1
        hold_masks = self._hold_masks.copy()
        hold_masks[shared_deals] = (is_held << original_positions).sum(axis=0)
        return hold_masks

    def _select_best_masks(self, is_candidate: BoolArray) -> IntArray:
        """Return [deal]: the best of ``is_candidate[hold, deal]``, or the expected."""
        # A key orders by value, and has the hold mask as its remainder. Adding 1 leaves
        # 0 for the other holds, since multiplying is faster than a masked maximum.
        best_keys = np.zeros(self._solver.deal_classes.count, np.int64)
        for hold_mask, values in enumerate(self._solver.all_values):
            keys = values * HOLD_COUNT
            keys += hold_mask + 1
            keys *= is_candidate[hold_mask]
            np.maximum(best_keys, keys, out=best_keys)
        return np.where(best_keys > 0, (best_keys - 1) % HOLD_COUNT, self._hold_masks)

    def _compute_costs(self, hold_masks: IntArray) -> FloatArray:
        """Return [deal]: what ``hold_masks[deal]`` loses, per credit bet."""
        solver = self._solver
        lost_values = self._expected_values - solver.compute_hold_values(hold_masks)
        return lost_values / (solver.scale * solver.bet * self._value_scale)

    def _group_deals(
        self, is_selected: BoolArray, mistaken_masks: IntArray
    ) -> list[Topic]:
        """Return the topics of ``is_selected[deal]``, weighted by probability alone."""
        is_mistake = self._compute_costs(mistaken_masks) >= float(NEAR_TIE_THRESHOLD)
        deal_indices = np.flatnonzero(is_selected & is_mistake)
        return self._create_topics(
            deal_indices,
            np.ones(len(deal_indices)),
            self._hold_masks[deal_indices],
            mistaken_masks[deal_indices],
        )

    def _group_mistakes(self, mistaken_masks: IntArray) -> list[Topic]:
        """Return the topics of ``mistaken_masks[deal]``, excluding near ties."""
        costs = self._compute_costs(mistaken_masks)
        deal_indices = np.flatnonzero(costs >= float(NEAR_TIE_THRESHOLD))
        return self._create_topics(
            deal_indices,
            costs[deal_indices],
            self._hold_masks[deal_indices],
            mistaken_masks[deal_indices],
        )

    def _group_royal_draws(self, mistaken_masks: IntArray) -> list[Topic]:
        """Return the topics of playing ``mistaken_masks[deal]`` despite positions."""
        if not self._royal_draws:
            return []
        solver = self._solver
        columns = [
            (
                draw.class_indices,
                draw.hold_masks,
                draw.gains / (ORDER_COUNT * solver.scale * solver.bet),
                np.unpackbits(draw.order_bits, axis=1).sum(axis=1) / ORDER_COUNT,
                draw.royal_counts.astype(bool).argmax(axis=0),
            )
            for draw in self._royal_draws
        ]
        deal_indices, hold_masks, costs, order_shares, sequence_indices = (
            np.concatenate(arrays) for arrays in zip(*columns)
        )
        is_mistake = hold_masks != mistaken_masks[deal_indices]
        rows = np.flatnonzero(is_mistake & (costs >= float(NEAR_TIE_THRESHOLD)))
        return self._create_topics(
            deal_indices[rows],
            (costs * order_shares)[rows],
            hold_masks[rows],
            mistaken_masks[deal_indices[rows]],
            sequence_indices[rows],
        )

    def _create_topics(
        self,
        deal_indices: IndexArray,
        mean_costs: FloatArray,
        expected_masks: IntArray,
        mistaken_masks: IntArray,
        sequence_indices: IndexArray | None = None,
    ) -> list[Topic]:
        """Return a topic for each pair of hold names. The arguments are parallel."""
        expected_names, mistaken_names = (
            self._name_indices[self._shape_table.shape_indices[masks, deal_indices]]
            for masks in (expected_masks, mistaken_masks)
        )
        weights = mean_costs * self._solver.deal_classes.probabilities[deal_indices]
        keys = expected_names * len(self._names) + mistaken_names
        order = np.argsort(keys, kind="stable")
        group_starts = np.flatnonzero(np.diff(keys[order])) + 1
        topics = [
            Topic(
                (
                    self._names[expected_names[rows[0]]],
                    self._names[mistaken_names[rows[0]]],
                ),
                deal_indices[rows],
                weights[rows],
                expected_masks[rows],
                mistaken_masks[rows],
                None if sequence_indices is None else sequence_indices[rows],
            )
            for rows in np.split(order, group_starts)
            if len(rows)
        ]
        return sorted(topics, key=lambda topic: -topic.total_weight)


def _flatten_weights(topics: list[Topic]) -> list[Topic]:
    """Return ``topics`` with the square root of each total weight, for variety."""
    return [
        replace(topic, weights=topic.weights / topic.total_weight**0.5)
        for topic in topics
    ]


def _sum_weights(topics: list[Topic]) -> float:
    return sum(topic.total_weight for topic in topics)
