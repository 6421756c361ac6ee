"""A lesson's practice, or the final test, at the machine."""
from __future__ import annotations

import random
from typing import Iterable, Sequence

from ...analysis.hand import HandAnalysis
from ...reports.blocks import Report, Tone
from ...reports.card_face import build_card_faces
from ...reports.lesson_result import build_practice_report, build_test_report
from ...rules import MAX_BET, Card, PayTable
from ...rules.cards import HAND_SIZE
from ...rules.rounds import HandResult
from ...rules.text import format_count, lowercase_first
from ...rules.validation import require_positions
from ...storage.store import Store
from ...strategy.strategy_card import find_discards
from ...training.course import Course, LessonKind
from ...training.hold_names import format_held_cards
from ...training.lesson_questions import Answer, Question, estimate_return
from ..commands import Action, Invoke, OpenTool, ToolKind
from ..controller import Controller, build_buttons, build_pay_rows, sort_positions
from ..events import CardsDealt, Event, HoldChanged, RoundSettled
from ..feature_view import build_hand_view
from ..feedback import build_hold_views
from ..key_bindings import get_key
from ..view_state import Feedback, HandView, Link, MachineView, Meter, WinSize
from .progress import save_lesson_index, save_test_return

_LINKS = (
    Link("Lesson", get_key(OpenTool(ToolKind.LESSONS))),
    Link("Stop", get_key(Invoke(Action.END_DRILL))),
)


class LessonPractice(Controller):
    """The ``questions`` of one lesson, without credits.

    Outside the final test, a question that is missed or hinted is asked once more.
    """

    parent_tool_kind = ToolKind.LESSONS

    def __init__(
        self,
        course: Course,
        lesson_index: int,
        questions: Sequence[Question],
        store: Store,
        rng: random.Random,
    ) -> None:
        self.course = course
        self.lesson_index = lesson_index
        lesson_kind = course.lessons[lesson_index].kind
        self.is_test = lesson_kind is LessonKind.FINAL_TEST
        self._has_draw = lesson_kind in (LessonKind.DRAWING, LessonKind.WILD_CARDS)
        self._questions = list(questions)
        self._original_count = len(questions)
        self._store = store
        self._rng = rng
        self._answers: list[Answer] = []
        self._start_question(0)

    @property
    def pay_table(self) -> PayTable:
        return self.course.pay_table

    @property
    def is_complete(self) -> bool:
        """Whether every question has been answered."""
        return len(self._answers) == len(self._questions)

    @property
    def next_lesson_index(self) -> int:
        """The index of the lesson to resume: the next one once this is complete."""
        return self.lesson_index + (self.is_complete and not self.is_test)

    @property
    def enabled_actions(self) -> frozenset[Action]:
        if self._is_answered:
            return frozenset([Action.DEAL])
        return frozenset([Action.DRAW] if self.is_test else [Action.HINT, Action.DRAW])

    def build_view(self) -> MachineView:
        miss_count = sum(answer.verdict.is_mistake for answer in self._answers)
        labels = {
            Action.DEAL: "Next",
            Action.DRAW: "Draw" if self._has_draw else "Check",
        }
        return MachineView(
            title=self.pay_table.name,
            pay_rows=build_pay_rows(self.pay_table),
            bets=tuple(self.pay_table.bets),
            bet=MAX_BET,
            cards=build_card_faces(self._cards, self.pay_table.wild_ranks),
            held_positions=tuple(sorted(self._held_positions)),
            can_hold=not self._is_answered,
            meters=(
                Meter("hand", self._question_index + 1),
                Meter("right", sum(answer.is_right for answer in self._answers)),
                Meter("missed", miss_count),
            ),
            buttons=build_buttons(self.enabled_actions, labels),
            message=self._format_message(),
            feedback=self._feedback,
            marked_positions=sort_positions(self._marked_positions),
            badge="FINAL TEST" if self.is_test else "LESSON",
            hands=(self._final_hand,) if self._final_hand else (),
            is_drill=True,
            links=_LINKS,
        )

    def perform_action(self, action: Action) -> list[Event]:
        if action is Action.HINT:
            self._is_hinted = True
            self._feedback = Feedback(self._format_advice())
            self._marked_positions = self._question.expected_positions
        elif action is Action.DRAW:
            self._check_answer()
            return self._draw_cards() if self._has_draw else []
        elif self.is_complete:
            self.is_finished = True
        else:
            self._start_question(self._question_index + 1)
            return [CardsDealt(tuple(range(HAND_SIZE)))]
        return []

    def set_hold(self, positions: Iterable[int]) -> list[Event]:
        if self._is_answered:
            return []
        self._held_positions = require_positions(positions)
        return [HoldChanged()]

    def reveal_analysis(self) -> HandAnalysis | None:
        if self.is_test and not self._is_answered:
            return None
        self._is_hinted = True
        return self._question.analysis

    def build_summary(self) -> Report:
        if not self.is_complete:
            return []
        if self.is_test:
            return build_test_report(self.course.strategy, self._answers)
        first_answers = self._answers[: self._original_count]
        return build_practice_report(self.lesson_index + 1, first_answers)

    @property
    def _question(self) -> Question:
        return self._questions[self._question_index]

    @property
    def _is_answered(self) -> bool:
        return len(self._answers) > self._question_index

    def _start_question(self, question_index: int) -> None:
        self._question_index = question_index
        self._cards: Sequence[Card] = self._question.analysis.cards
        self._held_positions: frozenset[int] = frozenset()
        self._marked_positions: frozenset[int] | None = None
        self._final_hand: HandView | None = None
        self._feedback = Feedback()
        self._is_hinted = False

    def _check_answer(self) -> None:
        question = self._question
        answer = question.grade_answer(self._held_positions, self._is_hinted)
        self._answers.append(answer)
        is_mistake = answer.verdict.is_mistake
        if is_mistake:
            self._feedback = Feedback(self._format_advice(), Tone.BAD)
            self._marked_positions = question.expected_positions
        elif self._is_hinted:
            self._feedback = Feedback("A hinted hand is not counted as right.")
        elif self._held_positions == question.expected_positions:
            self._feedback = Feedback(f"Well held. {self._format_reason()}", Tone.GOOD)
        else:
            comparison = "almost" if answer.verdict.cost else "at least"
            text = (
                f"Well held. That is {comparison} as good as the strategy card's hold."
            )
            self._feedback = Feedback(text, Tone.GOOD)
        is_repeatable = self._question_index < self._original_count
        if is_repeatable and not (answer.is_right or self.is_test):
            self._questions.append(question)
        if self.is_complete:
            self._save_progress()

    def _save_progress(self) -> None:
        pay_table = self.course.pay_table
        save_lesson_index(self._store, pay_table, self.next_lesson_index)
        if self.is_test:
            test_return = estimate_return(self.course.strategy, self._answers)
            save_test_return(self._store, pay_table, test_return)

    def _draw_cards(self) -> list[Event]:
        """Replace the discards, and show a missed deal in the feedback instead."""
        pay_table, dealt_cards = self.pay_table, self._cards
        if self._answers[-1].verdict.is_mistake:
            holds = build_hold_views(self._answers[-1].verdict, "You held", Tone.BAD)
            self._feedback = self._feedback._replace(holds=holds)
        self._marked_positions = None
        deck = find_discards(pay_table.cards, dealt_cards)
        new_cards = self._rng.sample(deck, HAND_SIZE)
        positions = tuple(i for i in range(HAND_SIZE) if i not in self._held_positions)
        self._cards = [
            (new_cards if i in positions else dealt_cards)[i] for i in range(HAND_SIZE)
        ]
        win = pay_table.win(self._cards)
        pay_line_index = pay_table.find_pay_line_index(self._cards, MAX_BET)
        hand = HandResult(tuple(self._cards), pay_line_index, win)
        self._final_hand = build_hand_view(hand, pay_table)
        win_size = WinSize.SMALL if win else WinSize.NONE
        return [CardsDealt(positions, True), RoundSettled(win, win_size)]

    def _format_advice(self) -> str:
        question = self._question
        hold = question.analysis.hold(question.expected_positions)
        instruction = {0: "Discard all five.", HAND_SIZE: "Keep all five."}.get(
            len(hold.cards), f"Keep {format_held_cards(hold)}."
        )
        return f"{instruction} {self._format_reason()}".strip()

    def _format_reason(self) -> str:
        analysis = self._question.analysis
        if self._has_draw and analysis.pay_line:
            return f"You were dealt a win: {lowercase_first(analysis.pay_line.name)}."
        row = self.course.strategy.find_row(analysis.cards)
        return f"Line {row.number}: {lowercase_first(row.entry.text)}." if row else ""

    def _format_message(self) -> str:
        if not self._is_answered:
            progress = f"Hand {self._question_index + 1} of {len(self._questions)}."
            if self._has_draw:
                return f"{progress} Hold the cards that make a win, then draw."
            return f"{progress} Choose the cards to hold, then check."
        result = "Not this time." if self._answers[-1].verdict.is_mistake else "Right!"
        if self._final_hand:
            pay_line = self.pay_table.score(self._cards)
            win = format_count(self._final_hand.win, "credit")
            result = f"{pay_line.name} would pay {win}." if pay_line else "No win."
        last_step = "your result" if self.is_test else "the next lesson"
        return (
            f"{result} Go on to {last_step if self.is_complete else 'the next hand'}."
        )
