"""Learns the few rules that are printed in place of a perfect card's overrides.

A rule is kept only if every hold that fits its text is optimal, so the rules need no
order and no tie-break. They are selected by lazy greedy weighted set cover.
"""
from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from typing import Iterable, Iterator, NamedTuple

import numpy as np

from ..analysis.arrays import BoolArray, FloatArray, IndexArray, Int64Array
from ..rules.ranks import format_rank_letter, format_rank_word
from ..rules.text import capitalize_first, join_words, lowercase_first
from .clauses import Clause
from .conjunction_search import evaluate_conjunction, find_conjunction
from .matching import Matcher, flatten_rows
from .names import get_replacement_category
from .objective import Objective
from .printed_conditions import evaluate_predicates
from .shapes import HoldCategory, RankTuple
from .strategy_card import StrategyRow, format_wild_heading

_MAX_RULE_COUNT = 30
#: The most combinations of ranks that one rule lists.
_MAX_LISTED_HOLD_COUNT = 8
#: Once the rules recover the target share of the loss, one more must add the minimum.
_TARGET_SHARE = 0.8
_MIN_RULE_SHARE = 0.005
#: The factor on the score of a rule that lists ranks, so that one with no list wins.
_LIST_DISCOUNT = 0.95
#: A category whose name starts with one of these takes no article.
_NUMBER_WORDS = ("two", "three", "four", "five")


class PrintedRule(NamedTuple):
    """A rule's ``text``, and the ``hold_masks`` of the ``deals`` that it corrects."""

    text: str
    deals: IndexArray
    hold_masks: Int64Array


class _Substitution(NamedTuple):
    """A hold of ``category`` in place of that of the clause at ``clause_index``."""

    clause_index: int
    wild_count: int
    category: HoldCategory


def learn_printed_rules(
    rows: tuple[StrategyRow, ...], matcher: Matcher, objective: Objective
) -> list[PrintedRule]:
    """Return rules that recover most of the loss of ``rows``. No two share a deal."""
    context = _Context(rows, matcher, objective)
    losses = context.losses.copy()
    total_loss = losses.sum()
    upper_bounds = {
        _RuleSearch(context, substitution, deals): losses[deals].sum()
        for substitution, deals in context.group_misplayed_deals().items()
    }
    rules: list[PrintedRule] = []
    current_rules: dict[_RuleSearch, PrintedRule] = {}
    # Terminates: each iteration appends a rule, or else searches a substitution that
    # has not been searched since the last rule was appended.
    while upper_bounds and len(rules) < _MAX_RULE_COUNT:
        search = max(upper_bounds, key=upper_bounds.__getitem__)
        is_target_met = losses.sum() <= (1 - _TARGET_SHARE) * total_loss
        if upper_bounds[search] <= is_target_met * _MIN_RULE_SHARE * total_loss:
            break
        rule = current_rules.pop(search, None)
        if rule and losses[rule.deals].all():
            rules.append(rule)
            losses[rule.deals] = 0
            upper_bounds[search] = losses[search.misplayed_deals].sum()
        elif rule := search.find_rule(losses):
            current_rules[search] = rule
            upper_bounds[search] = losses[rule.deals].sum()
        else:
            del upper_bounds[search]
    return rules


class _Context:
    """The decisions of the rows, which every search shares."""

    def __init__(
        self, rows: tuple[StrategyRow, ...], matcher: Matcher, objective: Objective
    ) -> None:
        self.objective = objective
        self.shape_table = matcher.shape_table
        self.clauses = flatten_rows(rows)
        self.clause_indices, self.default_masks = matcher.match_rows(rows)
        probabilities = objective.deal_classes.probabilities
        default_values = objective.compute_hold_values(self.default_masks)
        #: [deal]: the loss of the rows, weighted by probability.
        self.losses = (
            np.maximum(objective.best_values - default_values, 0) * probabilities
        )
        self.optimal_shapes = self.shape_table.get_shape_indices(
            objective.optimal_hold_masks
        )
        shapes = self.shape_table.shapes
        self.rank_tuples = sorted({shape.ranks for shape in shapes})
        key_by_ranks = {ranks: key for key, ranks in enumerate(self.rank_tuples)}
        #: [shape]: the index of its ranks in ``rank_tuples``.
        self.rank_keys = np.array([key_by_ranks[s.ranks] for s in shapes], np.intp)

    def group_misplayed_deals(self) -> dict[_Substitution, list[int]]:
        """Return the misplayed deals whose optimal hold keeps every wild card."""
        groups: dict[_Substitution, list[int]] = defaultdict(list)
        for deal in np.flatnonzero(self.losses > 0).tolist():
            shape = self.shape_table.shapes[self.optimal_shapes[deal]]
            category = get_replacement_category(shape)
            if category and shape.wild_count == self.shape_table.wild_counts[deal]:
                clause_index = int(self.clause_indices[deal])
                key = _Substitution(clause_index, shape.wild_count, category)
                groups[key].append(deal)
        return groups


class _Samples(NamedTuple):
    """Every hold that a substitution's text could mean. Each array is [sample]."""

    deals: IndexArray
    hold_masks: Int64Array
    is_optimal: BoolArray
    replacement_keys: IndexArray
    default_keys: IndexArray
    #: [sample, predicate]
    predicate_values: BoolArray
    condition_texts: list[str]


class _RuleSearch:
    """Finds the rules of one substitution."""

    def __init__(
        self, context: _Context, substitution: _Substitution, deals: list[int]
    ) -> None:
        self._context = context
        self._clause_index, self._wild_count, self._category = substitution
        self.misplayed_deals = np.array(deals, np.intp)
        # "Two cards" names no hold unless its ranks are listed.
        self._requires_ranks = (
            self._category.target_kind is None and self._category.card_count > 0
        )

    def find_rule(self, losses: FloatArray) -> PrintedRule | None:
        """Return the rule found that recovers most of ``losses[deal]``, or None."""
        samples = self._samples
        gains = losses[samples.deals] * samples.is_optimal
        if not gains.any():
            return None
        candidates = []
        for keys in self._iterate_key_arrays():
            conjunction = find_conjunction(
                samples.predicate_values,
                gains,
                ~samples.is_optimal,
                keys,
                _MAX_LISTED_HOLD_COUNT,
            )
            score = conjunction.score * (_LIST_DISCOUNT if keys.any() else 1)
            candidates.append((score, conjunction, keys))
        score, conjunction, keys = max(candidates, key=lambda candidate: candidate[0])
        if not score:
            return None
        indices = conjunction.condition_indices
        is_covered = evaluate_conjunction(samples.predicate_values, indices)
        is_covered &= np.isin(keys, conjunction.keys) & (gains > 0)
        conditions = [samples.condition_texts[index] for index in indices]
        rank_tuples = [self._context.rank_tuples[key] for key in conjunction.keys]
        if keys is samples.default_keys:
            conditions.insert(0, f"the usual hold is {_format_ranks(rank_tuples)}")
        if keys is not samples.replacement_keys:
            rank_tuples = []
        deals, sample_indices = np.unique(samples.deals[is_covered], return_index=True)
        hold_masks = samples.hold_masks[is_covered][sample_indices]
        return PrintedRule(
            self._format_rule(rank_tuples, conditions), deals, hold_masks
        )

    def _iterate_key_arrays(self) -> Iterator[IndexArray]:
        """Yield [sample] keys for a rule with no list, and for each list of ranks."""
        samples = self._samples
        if not self._requires_ranks:
            yield np.zeros(len(samples.deals), np.intp)
            if samples.default_keys.all():
                yield samples.default_keys
        if samples.replacement_keys.all():
            yield samples.replacement_keys

    @cached_property
    def _samples(self) -> _Samples:
        context = self._context
        shape_table, objective = context.shape_table, context.objective
        is_allowed = np.zeros(len(shape_table.shapes), bool)
        if self._requires_ranks:
            is_allowed[context.optimal_shapes[self.misplayed_deals]] = True
        else:
            for index in shape_table.indices_by_category[self._category]:
                wild_count = shape_table.shapes[index].wild_count
                is_allowed[index] = wild_count == self._wild_count
        deals = np.flatnonzero(
            (context.clause_indices == self._clause_index)
            & (shape_table.wild_counts == self._wild_count)
        )
        hold_masks, columns = np.nonzero(
            is_allowed[shape_table.shape_indices.take(deals, axis=1)]
        )
        is_new = hold_masks != context.default_masks[deals[columns]]
        deals, hold_masks = deals[columns][is_new], hold_masks[is_new].astype(np.int64)
        default_masks = context.default_masks[deals]
        # A constant or repeated predicate would only slow the search.
        distinct_predicates = {}
        for predicate in evaluate_predicates(
            objective.deal_classes, deals, hold_masks, default_masks
        ):
            values = predicate.values ^ predicate.values[0]
            distinct_predicates.setdefault(np.packbits(values).tobytes(), predicate)
        predicates = distinct_predicates.values()
        return _Samples(
            deals,
            hold_masks,
            objective.is_optimal_hold[hold_masks, deals],
            context.rank_keys[shape_table.shape_indices[hold_masks, deals]],
            context.rank_keys[shape_table.shape_indices[default_masks, deals]],
            np.array([predicate.values for predicate in predicates]).T.copy(),
            [text for predicate in predicates for text in predicate.texts],
        )

    def _format_rule(self, rank_tuples: list[RankTuple], conditions: list[str]) -> str:
        wild_count = self._wild_count
        _, default_clause = self._context.clauses[self._clause_index]
        hold_text = lowercase_first(Clause(self._category).format_text(wild_count))
        if self._category.target_kind and not hold_text.startswith(_NUMBER_WORDS):
            hold_text = f"a {hold_text}"
        if self._requires_ranks:
            adjective = "a lone" if self._category.card_count == 1 else "unsuited"
            hold_text = f"{adjective} {_format_ranks(rank_tuples)}"
            if wild_count:
                hold_text += f" with the wild card{'s' * (wild_count > 1)}"
        elif rank_tuples:
            hold_text += f" ({_format_ranks(rank_tuples)})"
        text = (
            f'instead of "{default_clause.format_text(wild_count)}", keep {hold_text}'
        )
        if conditions:
            text += f" when {', and '.join(conditions)}"
        if self._context.objective.pay_table.wild_ranks:
            text = f"{format_wild_heading(wild_count)}: {text}"
        return capitalize_first(text)


def _format_ranks(rank_tuples: Iterable[RankTuple]) -> str:
    """Return a list such as "AQ or KJ", or for single cards "ace or king"."""
    return join_words(
        "".join(map(format_rank_letter if ranks[1:] else format_rank_word, ranks))
        for ranks in sorted(rank_tuples, reverse=True)
    )
