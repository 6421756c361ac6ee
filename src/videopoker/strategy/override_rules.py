"""Learns the overrides that make a strategy card optimal.

Misplayed deals that share conditions become a rule, by sequential covering as in
Quinlan's FOIL. Each remaining misplayed deal gets an override of its own.
"""
from __future__ import annotations

from collections import defaultdict
from typing import Iterator, NamedTuple

import numpy as np

from ..analysis.arrays import BoolArray, IndexArray
from .clauses import Clause
from .conditions import CONDITIONS
from .constraints import constrain_exact_ranks, constrain_main_rank
from .matching import flatten_rows, get_matcher
from .names import get_replacement_category
from .objective import Objective
from .shapes import HoldShape
from .strategy_card import DealOverride, OverrideRule, StrategyCard

_MAX_CONDITION_COUNT = 4
#: The number of unsafe sets of conditions after which a clause pair is abandoned.
_MAX_FAILURE_COUNT = 6
#: Fewer deals than this are easier to list than to describe by a rule.
_MIN_COVERED_DEAL_COUNT = 3
#: Only unusual pay tables have more pairs of a default and a replacement clause.
_MAX_CLAUSE_PAIR_COUNT = 300
#: Keeps the argument of a logarithm positive.
_SMOOTHING = 1e-9
_MIN_INFORMATION_GAIN = 1e-6


def add_overrides(strategy_card: StrategyCard, objective: Objective) -> StrategyCard:
    """Return ``strategy_card`` with overrides for every deal class that it misplays."""
    learner = _OverrideLearner(strategy_card, objective)
    learned_rules = [
        *learner.learn_rules(names_ranks=False),
        *learner.learn_rules(names_ranks=True),
    ]
    return strategy_card._replace(
        rules=_select_rules(learned_rules),
        deal_overrides=tuple(learner.iterate_deal_overrides()),
    )


class _LearnedRule(NamedTuple):
    rule: OverrideRule
    #: The loss that it recovers on deals that no previously learned rule corrects.
    gain: float
    #: Every deal on which it applies and improves on the rows.
    corrected_deals: IndexArray


class _OverrideLearner:
    """Tracks the deals that a strategy card's rows misplay and no rule yet corrects."""

    def __init__(self, strategy_card: StrategyCard, objective: Objective) -> None:
        self._objective = objective
        self._matcher = get_matcher(
            objective.pay_table.deck_spec, strategy_card.high_ranks
        )
        self._clauses = flatten_rows(strategy_card.rows)
        self._clause_indices, self._default_masks = self._matcher.match_rows(
            strategy_card.rows
        )
        value_losses = objective.best_values - objective.compute_hold_values(
            self._default_masks
        )
        self._is_misplayed = value_losses > 0
        #: [deal]: the loss weighted by probability, or 0 once a rule corrects it.
        self._remaining_losses = value_losses * objective.deal_classes.probabilities

    def learn_rules(self, names_ranks: bool) -> Iterator[_LearnedRule]:
        """Yield safe rules. With ``names_ranks``, a replacement specifies its ranks."""
        for clause_index, replacement in self._rank_clause_pairs(names_ranks):
            wild_count, default_clause = self._clauses[clause_index]
            yield from self._learn_conditions(
                OverrideRule(wild_count, default_clause, replacement),
                np.flatnonzero(self._clause_indices == clause_index),
            )

    def iterate_deal_overrides(self) -> Iterator[DealOverride]:
        """Yield an override for each uncorrected deal, in descending order of loss."""
        deal_classes = self._objective.deal_classes
        deals = np.flatnonzero(self._remaining_losses)
        order = np.argsort(-self._remaining_losses[deals], kind="stable")
        for deal in deals[order].tolist():
            hold_mask = self._objective.optimal_hold_masks[deal]
            held_cards = deal_classes.get_held_cards(deal, hold_mask)
            yield DealOverride(deal_classes.get_cards(deal), held_cards)

    def _rank_clause_pairs(self, names_ranks: bool) -> list[tuple[int, Clause]]:
        """Return pairs of a default clause's index and the clause of the optimal hold,
        in descending order of their remaining loss.
        """
        shape_table = self._matcher.shape_table
        optimal_shapes = shape_table.get_shape_indices(
            self._objective.optimal_hold_masks
        )
        deals = np.flatnonzero(self._remaining_losses)
        pair_losses: dict[tuple[int, Clause], float] = defaultdict(float)
        for clause_index, shape_index, loss in zip(
            self._clause_indices[deals].tolist(),
            optimal_shapes[deals].tolist(),
            self._remaining_losses[deals].tolist(),
        ):
            shape = shape_table.shapes[shape_index]
            if replacement := _describe_shape(shape, names_ranks):
                pair_losses[clause_index, replacement] += loss
        pairs = sorted(pair_losses, key=lambda pair: -pair_losses[pair])
        return pairs[:_MAX_CLAUSE_PAIR_COUNT]

    def _learn_conditions(
        self, rule: OverrideRule, deals: IndexArray
    ) -> Iterator[_LearnedRule]:
        """Yield ``rule`` with conditions under which it is optimal on all ``deals``."""
        objective = self._objective
        deals, hold_masks, condition_values = self._matcher.find_replacement_holds(
            rule, deals, self._default_masks
        )
        is_optimal = objective.is_optimal_hold[hold_masks, deals]
        negative_examples = condition_values[:, ~is_optimal]
        is_uncovered = is_optimal & (self._remaining_losses[deals] > 0)
        failure_count = 0
        # Terminates: the conditions hold for at least _MIN_COVERED_DEAL_COUNT uncovered
        # deals, so each iteration strictly decreases their number.
        while (
            np.count_nonzero(is_uncovered) >= _MIN_COVERED_DEAL_COUNT
            and failure_count < _MAX_FAILURE_COUNT
        ):
            condition_indices, is_safe = _select_conditions(
                condition_values[:, is_uncovered], negative_examples
            )
            is_applicable = condition_values[condition_indices].all(axis=0)
            covered_deals = deals[is_uncovered & is_applicable]
            is_uncovered &= ~is_applicable
            if not is_safe:
                failure_count += 1
                continue
            conditions = tuple(CONDITIONS[index] for index in sorted(condition_indices))
            gain = self._remaining_losses[covered_deals].sum()
            self._remaining_losses[covered_deals] = 0
            corrected_deals = deals[self._is_misplayed[deals] & is_applicable]
            yield _LearnedRule(
                rule._replace(conditions=conditions), gain, corrected_deals
            )


def _select_rules(learned_rules: list[_LearnedRule]) -> tuple[OverrideRule, ...]:
    """Return the rules by descending gain, without those that correct no new deal."""
    rules = []
    corrected_deals: set[int] = set()
    for rule, _, deals in sorted(learned_rules, key=lambda learned: -learned.gain):
        if not corrected_deals.issuperset(deals.tolist()):
            rules.append(rule)
            corrected_deals.update(deals.tolist())
    return tuple(rules)


def _describe_shape(shape: HoldShape, names_ranks: bool) -> Clause | None:
    """Return a clause that matches ``shape``, or None if it has no category."""
    category = get_replacement_category(shape)
    if category is None:
        return None
    if not (names_ranks and shape.ranks):
        return Clause(category)
    if category.is_set or len(shape.ranks) == 1:
        return Clause(category, (constrain_main_rank([shape.main_rank], category),))
    return Clause(category, (constrain_exact_ranks([shape.ranks]),))


def _select_conditions(
    positive_examples: BoolArray, negative_examples: BoolArray
) -> tuple[list[int], bool]:
    """Return conditions whose conjunction holds for many positive examples, and whether
    it holds for no negative example. Both arrays are [condition, example].
    """
    condition_indices: list[int] = []
    # Terminates: each iteration appends one of at most _MAX_CONDITION_COUNT conditions.
    while negative_examples.size and len(condition_indices) < _MAX_CONDITION_COUNT:
        positive_count = positive_examples.shape[1]
        prior_precision = positive_count / (positive_count + negative_examples.shape[1])
        true_positives = positive_examples.sum(axis=1, dtype=np.int32)
        false_positives = negative_examples.sum(axis=1, dtype=np.int32)
        covered_counts = true_positives + false_positives
        precisions = (true_positives + _SMOOTHING) / (covered_counts + _SMOOTHING)
        # FOIL's information gain.
        gains = true_positives * (np.log(precisions) - np.log(prior_precision))
        gains[true_positives < _MIN_COVERED_DEAL_COUNT] = 0
        if len(condition_indices) == _MAX_CONDITION_COUNT - 1:
            gains[false_positives > 0] = 0  # The last condition must exclude them all.
        best_index = int(gains.argmax())
        if gains[best_index] <= _MIN_INFORMATION_GAIN:
            break
        condition_indices.append(best_index)
        positive_examples = positive_examples[:, positive_examples[best_index]]
        negative_examples = negative_examples[:, negative_examples[best_index]]
    return condition_indices, not negative_examples.size
