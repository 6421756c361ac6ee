"""Applies a strategy card, exactly as it is printed, to every deal class at once."""
from __future__ import annotations

from functools import cached_property, lru_cache
from typing import NamedTuple, Sequence

import numpy as np

from ..analysis.arrays import (
    BoolArray,
    IndexArray,
    Int32Array,
    Int64Array,
    freeze_array,
)
from ..analysis.hold_masks import HOLD_COUNT, pack_hold_mask
from ..rules import Card, DeckSpec
from ..rules.cards import HAND_SIZE, JOKER
from .clauses import FALLBACK_CLAUSE, Clause
from .conditions import CONDITIONS, evaluate_conditions
from .shape_filter import ShapeFilter
from .shape_table import get_shape_table
from .shapes import HoldCategory
from .strategy_card import OverrideRule, StrategyCard, StrategyRow, find_held_positions

#: A clause, preceded by the wild card count of the deals that it is for (None: any).
ScopedClause = tuple[int | None, Clause]
NO_OVERRIDE = -1
#: For each deal, the index of the first clause that matches, and its hold mask.
_Matches = tuple[Int64Array, Int64Array]

# A match key orders the holds of one deal, and the hold with the least key is played.
# Its bit fields, from the most significant: clause index, shape priority, suit priority
# and hold mask.
_SUIT_SHIFT = HAND_SIZE
_SHAPE_SHIFT = _SUIT_SHIFT + 20
_CLAUSE_SHIFT = _SHAPE_SHIFT + 16
#: The clause index of a hold that no clause matches.
_NO_CLAUSE = 1 << (62 - _CLAUSE_SHIFT)
_NO_MATCH_KEY = _NO_CLAUSE << _CLAUSE_SHIFT


def _pack_shape_keys(clause_indices: Int64Array, priorities: Int64Array) -> Int64Array:
    """Return the fields of a match key that depend only on the hold's shape."""
    return (clause_indices << _CLAUSE_SHIFT) | (priorities << _SHAPE_SHIFT)


def _unpack_match_keys(match_keys: Int64Array) -> _Matches:
    """Return the clause indices and the hold masks of ``match_keys``."""
    return match_keys >> _CLAUSE_SHIFT, match_keys & (HOLD_COUNT - 1)


class Decisions(NamedTuple):
    """The result of a strategy card on each deal class. Each array is [deal]."""

    hold_masks: Int64Array
    #: The holds that the rows give, without the overrides.
    default_masks: Int64Array
    #: The first row that matches, or the number of rows if none does.
    row_indices: IndexArray
    #: An index into the rules followed by the deal overrides, or ``NO_OVERRIDE``.
    override_indices: IndexArray


class ReplacementHolds(NamedTuple):
    """The ``deals`` in which a rule's replacement clause matches a hold."""

    deals: IndexArray
    hold_masks: Int64Array
    #: [condition, index into ``deals``]
    condition_values: BoolArray


def flatten_rows(rows: Sequence[StrategyRow]) -> list[ScopedClause]:
    """Return the clauses of ``rows`` in order, followed by the fallback clause."""
    clauses = [(row.wild_count, clause) for row in rows for clause in row.clauses]
    return [*clauses, (None, FALLBACK_CLAUSE)]


class Matcher:
    """Finds the holds that clauses match, for one deck and one set of high cards."""

    def __init__(self, deck_spec: DeckSpec, high_card_ranks: frozenset[int]) -> None:
        self.shape_table = get_shape_table(deck_spec)
        self.high_card_ranks = high_card_ranks
        self._deck_spec = deck_spec
        self._deal_classes = self.shape_table.deal_classes
        #: [shape]: of two holds that match one clause, the lower value is played.
        self.shape_priorities = freeze_array(self._compute_shape_priorities())
        self._shape_filters: dict[tuple[HoldCategory, int], ShapeFilter] = {}
        self._last_matches: dict[tuple[StrategyRow, ...], _Matches] = {}

    def is_in_deck(self, cards: Sequence[Card]) -> bool:
        """Return whether the deck has enough jokers to deal ``cards``."""
        return cards.count(JOKER) <= self._deck_spec.joker_count

    def apply_strategy_card(self, strategy_card: StrategyCard) -> Decisions:
        """Return the decision of ``strategy_card`` on each deal class."""
        rows = strategy_card.rows
        clauses = flatten_rows(rows)
        clause_indices, default_masks = self.match_rows(rows)
        clause_rows = [index for index, row in enumerate(rows) for _ in row.clauses]
        decisions = Decisions(
            hold_masks=default_masks.copy(),
            default_masks=default_masks,
            row_indices=np.array([*clause_rows, len(rows)], np.intp)[clause_indices],
            override_indices=np.full(len(default_masks), NO_OVERRIDE, np.intp),
        )
        self._apply_rules(strategy_card.rules, clauses, clause_indices, decisions)
        self._apply_deal_overrides(strategy_card, decisions)
        return decisions

    def match_rows(self, rows: tuple[StrategyRow, ...]) -> _Matches:
        """Return, for each deal class, the index in ``flatten_rows(rows)`` of the first
        clause that matches, and its hold mask.
        """
        # The generator, its learners and the stage match the same rows in turn.
        if (matches := self._last_matches.get(rows)) is None:
            deals = np.arange(self._deal_classes.count, dtype=np.intp)
            clause_indices, hold_masks = self._match_clauses(flatten_rows(rows), deals)
            matches = freeze_array(clause_indices), freeze_array(hold_masks)
            self._last_matches = {rows: matches}
        return matches

    def find_holds(
        self, clause: Clause, wild_count: int | None, deals: IndexArray
    ) -> tuple[IndexArray, Int64Array]:
        """Return those of ``deals`` with ``wild_count`` wild cards (None: any) that
        ``clause`` matches, and its hold mask in each.
        """
        clause_indices, hold_masks = self._match_clauses([(wild_count, clause)], deals)
        return deals[clause_indices == 0], hold_masks[clause_indices == 0]

    def find_replacement_holds(
        self, rule: OverrideRule, deals: IndexArray, default_masks: Int64Array
    ) -> ReplacementHolds:
        """Return the holds that the replacement clause of ``rule`` finds in ``deals``.

        ``default_masks`` has the rows' hold mask for every deal class.
        """
        deals, hold_masks = self.find_holds(
            rule.replacement_clause, rule.wild_count, deals
        )
        condition_values = evaluate_conditions(
            self._deal_classes, deals, hold_masks, default_masks[deals]
        )
        return ReplacementHolds(deals, hold_masks, condition_values)

    def find_shape_indices(self, clause: Clause, wild_count: int) -> IndexArray:
        """Return the shapes that ``clause`` matches with ``wild_count`` wild cards."""
        shape_filter = self.get_shape_filter(
            clause.category, 0 if clause.discards_wild_cards else wild_count
        )
        shape_mask = shape_filter.evaluate_constraints(clause.constraints)
        return shape_filter.shape_indices[shape_mask]

    def get_shape_filter(self, category: HoldCategory, wild_count: int) -> ShapeFilter:
        """Return the shapes of ``category`` that hold ``wild_count`` wild cards."""
        if (category, wild_count) not in self._shape_filters:
            shapes = self.shape_table.shapes
            shape_indices = [
                index
                for index in self.shape_table.indices_by_category.get(category, ())
                if shapes[index].wild_count == wild_count
            ]
            self._shape_filters[category, wild_count] = ShapeFilter(
                shapes, shape_indices, self.high_card_ranks
            )
        return self._shape_filters[category, wild_count]

    def _apply_rules(
        self,
        rules: Sequence[OverrideRule],
        clauses: Sequence[ScopedClause],
        clause_indices: Int64Array,
        decisions: Decisions,
    ) -> None:
        """Update ``decisions``, in which ``clauses[clause_indices[deal]]`` matched."""
        replacement_cache: dict[OverrideRule, ReplacementHolds] = {}
        # In reverse order, so that the first rule that applies overwrites the others.
        for rule_index, rule in reversed(list(enumerate(rules))):
            cache_key = rule._replace(conditions=())
            if cache_key not in replacement_cache:
                is_default = [clause == rule.default_clause for _, clause in clauses]
                deals = np.flatnonzero(np.array(is_default)[clause_indices])
                replacement_cache[cache_key] = self.find_replacement_holds(
                    rule, deals, decisions.default_masks
                )
            deals, hold_masks, condition_values = replacement_cache[cache_key]
            condition_indices = [CONDITIONS.index(text) for text in rule.conditions]
            is_applicable = condition_values[condition_indices].all(axis=0)
            decisions.hold_masks[deals[is_applicable]] = hold_masks[is_applicable]
            decisions.override_indices[deals[is_applicable]] = rule_index

    def _apply_deal_overrides(
        self, strategy_card: StrategyCard, decisions: Decisions
    ) -> None:
        overrides = enumerate(strategy_card.deal_overrides, len(strategy_card.rules))
        for override_index, (cards, held_cards) in overrides:
            if self.is_in_deck(cards):
                deal, ordered_cards = self._deal_classes.find_class(cards)
                held_positions = find_held_positions(ordered_cards, held_cards)
                decisions.hold_masks[deal] = pack_hold_mask(held_positions)
                decisions.override_indices[deal] = override_index

    def _match_clauses(
        self, clauses: Sequence[ScopedClause], deals: IndexArray
    ) -> _Matches:
        """Return the index of the first of ``clauses`` that matches, or ``_NO_CLAUSE``,
        and its hold mask, for each of ``deals``.
        """
        min_keys = np.full(len(deals), _NO_MATCH_KEY, np.int64)
        wild_counts = self.shape_table.wild_counts[deals]
        for wild_count in np.flatnonzero(np.bincount(wild_counts)).tolist():
            # [shape]: the index of the first clause that allows it.
            clause_indices = np.full(len(self.shape_priorities), _NO_CLAUSE, np.int64)
            for clause_index, (scope, clause) in reversed(list(enumerate(clauses))):
                if scope in (None, wild_count):
                    shape_indices = self.find_shape_indices(clause, wild_count)
                    clause_indices[shape_indices] = clause_index
            indices = np.flatnonzero(wild_counts == wild_count)
            min_keys[indices] = self._compute_min_keys(clause_indices, deals[indices])
        return _unpack_match_keys(min_keys)

    def _compute_min_keys(
        self, clause_indices: Int64Array, deals: IndexArray
    ) -> Int64Array:
        """Return the least match key of each of ``deals``, which have one wild card
        count. ``clause_indices`` has the first match of each shape.
        """
        shape_table = self.shape_table
        min_keys = np.full(len(deals), _NO_MATCH_KEY, np.int64)
        shape_keys = _pack_shape_keys(clause_indices, self.shape_priorities)
        suit_keys = [
            priorities[deals].astype(np.int64) << _SUIT_SHIFT
            for priorities in self._suit_priorities
        ]
        shape_indices = np.flatnonzero(clause_indices != _NO_CLAUSE)
        for hold_mask in shape_table.list_hold_masks(shape_indices, deals[0]):
            # The suit breaks ties only between suited holds, so any held card gives it.
            first_position = (hold_mask & -hold_mask).bit_length() - 1
            keys = shape_keys[shape_table.get_hold_shapes(hold_mask, deals)]
            keys += suit_keys[first_position]
            keys += hold_mask
            np.minimum(min_keys, keys, out=min_keys)
        return min_keys

    def _compute_shape_priorities(self) -> Int64Array:
        shapes = self.shape_table.shapes
        index_lists = self.shape_table.indices_by_category.values()
        shape_indices = sorted({index for indices in index_lists for index in indices})
        shape_indices.sort(
            key=lambda index: shapes[index].get_tie_break_key(self.high_card_ranks)
        )
        priorities = np.zeros(len(shapes), np.int64)
        priorities[shape_indices] = range(len(shape_indices))
        return priorities

    @cached_property
    def _suit_priorities(self) -> Int32Array:
        """[position, deal]: least for the suit with the fewest, then lowest, cards."""
        ranks = self._deal_classes.ranks
        suits = self._deal_classes.suits
        # Summed over a suit, these give its card count above a bit mask of its ranks.
        card_keys = (1 << 16) + (1 << ranks.astype(np.int32))
        card_keys *= ~self._deal_classes.is_wild[ranks]
        priorities = [
            (card_keys * (suits == position_suits)).sum(axis=0, dtype=np.int32)
            for position_suits in suits
        ]
        return freeze_array(np.array(priorities))


@lru_cache(maxsize=2)
def get_matcher(deck_spec: DeckSpec, high_card_ranks: frozenset[int]) -> Matcher:
    """Return the cached matcher of ``deck_spec`` and ``high_card_ranks``."""
    return Matcher(deck_spec, high_card_ranks)
