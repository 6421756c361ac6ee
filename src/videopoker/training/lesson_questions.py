"""The practice deals of a lesson, and the return that a final test estimates."""
from __future__ import annotations

import random
from typing import NamedTuple, Sequence

import numpy as np

from ..analysis.arrays import BoolArray
from ..analysis.hand import HandAnalysis, analyze_hand
from ..rules import Card
from ..rules.auto_hold import find_winning_positions
from ..rules.cards import HAND_SIZE
from ..strategy.evaluation import Strategy
from .coach import Verdict, grade_hold
from .course import Lesson, LessonKind
from .random_suits import permute_suits

_WINNER_COUNT = 5
_MAX_WINNER_ATTEMPT_COUNT = 3000
#: For each new strategy row, the number of later rows that a deal sets against it.
_RIVAL_ROW_COUNT = 2
_REVIEW_COUNT = 2
#: The test has a deal for each strategy row, and about this many more by frequency.
_EXTRA_TEST_DEAL_COUNT = 24


class Question(NamedTuple):
    """A deal, and the hold that the strategy card makes."""

    analysis: HandAnalysis
    expected_positions: frozenset[int]
    #: In a final test, the share of all deals that this one represents.
    weight: float = 0.0

    def grade_answer(
        self, held_positions: frozenset[int], is_hinted: bool = False
    ) -> Answer:
        """Return ``held_positions``, graded against ``expected_positions``."""
        verdict = grade_hold(self.analysis, held_positions, self.expected_positions)
        return Answer(verdict, self.weight, is_hinted)


class Answer(NamedTuple):
    """The ``verdict`` on a question, and that question's ``weight``."""

    verdict: Verdict
    weight: float
    is_hinted: bool

    @property
    def is_right(self) -> bool:
        """Whether the hold is no mistake, and was found without a hint."""
        return not (self.is_hinted or self.verdict.is_mistake)

    @property
    def return_loss(self) -> float:
        """The return lost against the strategy card; negative for a better hold."""
        difference = self.verdict.expected_hold.value - self.verdict.actual_hold.value
        return self.weight * float(difference)


def estimate_return(strategy: Strategy, answers: Sequence[Answer]) -> float:
    """Return the long-run return of the player who gave a final test's ``answers``.

    The test is a sample stratified by strategy row. Only the difference from the exact
    return of ``strategy`` is estimated, so a player who follows it has no error.
    """
    estimate = strategy.expected_return - sum(answer.return_loss for answer in answers)
    return min(max(estimate, 0.0), float(strategy.optimal_return))


class QuestionSampler:
    """Samples the questions that teach and test ``strategy``, with ``rng``."""

    def __init__(self, strategy: Strategy, rng: random.Random) -> None:
        self._strategy = strategy
        self._stage = strategy.stages[0]
        self._deal_classes = self._stage.objective.deal_classes
        self._row_indices = self._stage.decisions.row_indices
        self._rng = rng

    def sample_questions(self, lesson: Lesson) -> list[Question]:
        """Return the questions of ``lesson``, which has a practice.

        There are none if no deal suits it.
        """
        if lesson.kind is LessonKind.FINAL_TEST:
            questions = self._sample_test()
        elif lesson.kind is LessonKind.STRATEGY_ROWS:
            questions = self._sample_row_questions(lesson.row_indices)
        else:
            return self._sample_winners(lesson.kind is LessonKind.WILD_CARDS)
        self._rng.shuffle(questions)
        return questions

    def _sample_winners(self, has_wild_card: bool) -> list[Question]:
        """Return deals of distinct pay lines, whose answer is their winning cards."""
        pay_table, bet = self._strategy.table, self._strategy.bet
        questions: dict[int, Question] = {}
        for _ in range(_MAX_WINNER_ATTEMPT_COUNT):
            cards = self._rng.sample(pay_table.cards, HAND_SIZE)
            index = pay_table.find_pay_line_index(cards, bet)
            if index is None or index in questions or not pay_table.win(cards, bet):
                continue
            if any(map(pay_table.is_wild, cards)) == has_wild_card:
                question = self._create_question(cards)
                positions = find_winning_positions(
                    pay_table, cards, pay_table.lines[index]
                )
                if positions == question.expected_positions:
                    questions[index] = question
        winners = sorted(questions.values(), key=lambda question: question.analysis.win)
        return winners[:_WINNER_COUNT]

    def _sample_row_questions(self, row_indices: range) -> list[Question]:
        """Return typical and contested deals of each row, and some of earlier rows."""
        stage = self._stage
        # A deal on which the strategy card is wrong would teach a mistake.
        hold_values = stage.objective.compute_hold_values(stage.hold_masks)
        is_optimal = hold_values == stage.objective.best_values
        selections: list[BoolArray] = []
        for row_index in row_indices:
            is_in_row = is_optimal & (self._row_indices == row_index)
            selections += [is_in_row, *self._select_contested(row_index, is_in_row)]
        is_earlier = is_optimal & (self._row_indices < row_indices.start)
        selections += [is_earlier] * _REVIEW_COUNT
        return [self._sample_deal(deals) for deals in selections if deals.any()]

    def _select_contested(
        self, row_index: int, is_in_row: BoolArray
    ) -> list[BoolArray]:
        """Return the deals of ``is_in_row`` for each nearest later row that matches."""
        stage = self._stage
        rows = stage.strategy_card.rows
        other_rows = rows[:row_index] + rows[row_index + 1 :]
        fallback = stage.matcher.apply_strategy_card(
            stage.strategy_card._replace(rows=other_rows)
        )
        is_contested = is_in_row & (fallback.hold_masks != stage.hold_masks)
        rival_indices = np.unique(fallback.row_indices[is_contested])
        return [
            is_contested & (fallback.row_indices == rival_index)
            for rival_index in rival_indices[:_RIVAL_ROW_COUNT]
        ]

    def _sample_test(self) -> list[Question]:
        """Return random deals of every strategy row, whose weights sum to 1."""
        questions: list[Question] = []
        for row_index in np.unique(self._row_indices):
            is_in_row = self._row_indices == row_index
            probability = float(self._deal_classes.probabilities[is_in_row].sum())
            deal_count = 1 + round(probability * _EXTRA_TEST_DEAL_COUNT)
            questions += [
                self._sample_deal(is_in_row)._replace(weight=probability / deal_count)
                for _ in range(deal_count)
            ]
        return questions

    def _sample_deal(self, is_selected: BoolArray) -> Question:
        """Return a uniformly random deal of the classes ``is_selected[deal_class]``."""
        weights = (self._deal_classes.weights * is_selected).cumsum()
        target = self._rng.random() * weights[-1]
        deal_class = int(weights.searchsorted(target, "right"))
        cards = permute_suits(self._deal_classes.get_cards(deal_class), self._rng)
        self._rng.shuffle(cards)
        return self._create_question(cards)

    def _create_question(self, cards: Sequence[Card]) -> Question:
        strategy = self._strategy
        analysis = analyze_hand(cards, strategy.table, strategy.bet)
        return Question(analysis, strategy.hold(cards))
