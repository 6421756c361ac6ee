"""A drill's questions: a topic's deals, as cards in order, graded in their state."""
from __future__ import annotations

import random
from typing import NamedTuple, Sequence

from ..analysis.deal_classes import get_deal_classes
from ..analysis.features.solve import evaluate_policy
from ..analysis.hand import analyze_hand
from ..analysis.hold_masks import unpack_hold_mask
from ..analysis.royal_orders import ROYAL_SEQUENCES
from ..rules import Card
from ..rules.cards import HAND_SIZE
from ..rules.features import FeatureState
from ..rules.features.random_multiplier import RandomMultiplier
from ..strategy.source import StrategyLevel
from .coach import Verdict, grade_hold
from .difficulty import Difficulty, QuestionPool
from .drill_plan import DrillPlan, TopicPools, find_topic_groups
from .penalty_cards import find_penalty_cards
from .random_suits import permute_suits
from .shared_strategies import get_shared_strategy
from .topics import Topic


class SampledState(NamedTuple):
    """A feature state, and the topics to ask in it."""

    state: FeatureState
    pools: TopicPools


class QuestionDealer:
    """Deals the questions of ``plan``, each as the verdict on its topic's mistake."""

    def __init__(self, plan: DrillPlan, rng: random.Random) -> None:
        self._pay_table = plan.pay_table
        self._wager = wager = plan.wager
        self._rng = rng
        self._strategy = None
        if plan.strategy_source is not StrategyLevel.PERFECT:
            self._strategy = get_shared_strategy(
                plan.strategy_source, plan.pay_table, wager.bet, wager.hand_count
            )
        hold_masks = self._strategy.holds if self._strategy else None
        solution = evaluate_policy(plan.pay_table, wager, hold_masks)
        self._simple_strategy = simple_solution = None
        if plan.difficulty is not Difficulty.NORMAL:
            self._simple_strategy = get_shared_strategy(
                StrategyLevel.SIMPLE, plan.pay_table, wager.bet, wager.hand_count
            )
            simple_masks = self._simple_strategy.holds
            simple_solution = evaluate_policy(plan.pay_table, wager, simple_masks)
        self._groups = find_topic_groups(plan, solution, simple_solution)
        self._deal_classes = get_deal_classes(plan.pay_table.deck_spec)

    def sample_state(self) -> SampledState:
        """Return a state, with the relative frequency that it has in play."""
        feature = self._pay_table.feature
        group = self._groups[0]
        state = group.states.typical_state
        if isinstance(feature, RandomMultiplier):
            # Unlike the solution's states, those of a real deal include the dice.
            state = feature.begin_deal(state, self._rng)
        elif state:
            weights = [group.states.total_probability for group in self._groups]
            [group] = self._rng.choices(self._groups, weights)
            probabilities = group.states.probabilities
            [state] = self._rng.choices([*probabilities], [*probabilities.values()])
        return SampledState(state, group.pools)

    def deal_question(self, topic: Topic, state: FeatureState) -> Verdict:
        """Return a random deal of ``topic``, with random suits and positions."""
        indices = range(len(topic.deal_indices))
        [index] = self._rng.choices(indices, cum_weights=topic.cumulative_weights)
        class_cards = self._deal_classes.get_cards(topic.deal_indices[index])
        cards = permute_suits(class_cards, self._rng)
        # Shuffling positions, not cards, tells two jokers apart.
        permutation = list(range(HAND_SIZE))
        self._rng.shuffle(permutation)
        return self._grade_deal(topic, index, state, cards, permutation)

    def is_in_pool(self, verdict: Verdict, pool: QuestionPool) -> bool:
        """Return whether the deal of ``verdict`` is in ``pool``, in its state."""
        if pool is QuestionPool.PENALTY:
            return verdict.is_mistake and bool(find_penalty_cards(verdict))
        if self._simple_strategy is None or pool is QuestionPool.CLOSE:
            return True
        analysis = verdict.analysis
        simple_verdict = grade_hold(
            analysis,
            self._simple_strategy.hold(analysis.cards, analysis.feature_state),
            verdict.expected_hold.positions,
        )
        if pool is QuestionPool.CLEAR:
            return not simple_verdict.cost
        return simple_verdict.is_mistake

    def _grade_deal(
        self,
        topic: Topic,
        index: int,
        state: FeatureState,
        cards: Sequence[Card],
        permutation: list[int],
    ) -> Verdict:
        """Return the verdict on the mistake in the deal class at ``index`` of ``topic``.

        ``permutation[position]`` is the index in ``cards``, which are of that class.
        """
        expected_indices = unpack_hold_mask(topic.expected_masks[index])
        if topic.sequence_indices is not None:
            sequence = ROYAL_SEQUENCES[topic.sequence_indices[index]]
            for card_index in sorted(expected_indices):
                position = sequence.index(cards[card_index].rank)
                permutation[permutation.index(card_index)] = permutation[position]
                permutation[position] = card_index
        analysis = analyze_hand(
            tuple(cards[card_index] for card_index in permutation),
            self._pay_table,
            self._wager.bet,
            plays=self._wager.hand_count,
            feature_state=state,
        )
        expected_positions = frozenset(map(permutation.index, expected_indices))
        if self._strategy:
            expected_positions = self._strategy.hold(analysis.cards, state)
        elif analysis.cost(analysis.hold(expected_positions)):
            expected_positions = analysis.best.positions
        mistaken_indices = unpack_hold_mask(topic.mistaken_masks[index])
        mistaken_positions = map(permutation.index, mistaken_indices)
        return grade_hold(analysis, mistaken_positions, expected_positions)
