"""The tool that shows the lessons, and starts their practice."""
from __future__ import annotations

import random
from functools import partial

from ...reports.blocks import Report, TextBlock, Tone
from ...reports.lesson_pages import build_basic_page, build_lesson_page
from ...reports.numbers import format_percent
from ...rules import PayTable
from ...tables.feature_catalog import find_base_pay_table
from ...training.course import (
    Course,
    Lesson,
    LessonKind,
    create_course,
    list_basic_lessons,
)
from ...training.lesson_questions import Question, QuestionSampler
from ..commands import ToolKind
from ..lessons.practice import LessonPractice
from ..lessons.progress import load_lesson_index, load_test_return, save_lesson_index
from .base import ReportJob, Tool
from .context import ToolContext


class LessonsTool(Tool):
    """Shows one lesson at a time for the pay table in play, from where it was left.

    The basic lessons can be read while the course's strategy card is generated.
    """

    tool_kind = ToolKind.LESSONS
    title = "Lessons"
    default_button_label = "Continue"

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._store = context.session.store
        self._button_handlers = {
            "Continue": self._continue_lesson,
            "Back": partial(self._change_lesson, -1),
            "Skip": partial(self._change_lesson, 1),
        }
        self._select_game(context.get_controller().pay_table)
        self.follow_machine()

    def follow_machine(self) -> None:
        controller = self._context.get_controller()
        if isinstance(controller, LessonPractice):
            self._select_game(controller.course.game_pay_table, controller.course)
            self._lesson_index = controller.next_lesson_index
            self._summary = controller.build_summary()
            self._has_test_result = controller.is_test and controller.is_complete
        elif self._game_pay_table != controller.pay_table:
            self._select_game(controller.pay_table)

    def refresh_report(self) -> None:
        if not (self._course or self._detail_runner.is_busy):
            job = partial(create_course, self._game_pay_table)
            self._detail_runner.submit_job(job, self._open_course)
        super().refresh_report()

    @property
    def _lessons(self) -> tuple[Lesson, ...]:
        """The lessons that are known so far."""
        course = self._course
        return course.lessons if course else list_basic_lessons(self._pay_table)

    def _select_game(
        self, game_pay_table: PayTable, course: Course | None = None
    ) -> None:
        self._detail_runner.cancel_job()
        self._game_pay_table = game_pay_table
        self._pay_table = find_base_pay_table(game_pay_table)
        self._course = course
        self._lesson_index = max(0, load_lesson_index(self._store, self._pay_table))
        self._reset_page()

    def _reset_page(self) -> None:
        #: The summary of the practice that has just ended.
        self._summary: Report = []
        #: Whether ``_summary`` is a final test's, which replaces the page.
        self._has_test_result = False
        #: Whether Continue was pressed for a practice, which needs the course.
        self._is_practice_pending = False

    def _open_course(self, course: Course) -> None:
        self._course = course
        self._lesson_index = min(self._lesson_index, len(course.lessons) - 1)
        self.refresh_report()
        if self._is_practice_pending:
            self._continue_lesson()

    def _create_report_job(self) -> ReportJob:
        course, lesson_index, summary = self._course, self._lesson_index, self._summary
        if self._has_test_result:
            text = (
                "Continue goes to the game, where Bet Max sets the bet that you have "
                "practised. Back returns to the card and the test."
            )
            return lambda: [*summary, TextBlock(text)]
        if lesson_index >= len(self._lessons):
            return lambda: [TextBlock("Preparing the lessons...", Tone.QUIET)]
        if course:
            build_page = partial(build_lesson_page, course, lesson_index)
        else:
            build_page = partial(build_basic_page, self._game_pay_table, lesson_index)
        footer = TextBlock(self._describe_next_step())
        return lambda: [*summary, *build_page(), footer]

    def _describe_next_step(self) -> str:
        lesson = self._lessons[self._lesson_index]
        if not lesson.has_practice:
            return "Continue goes to the next lesson."
        if lesson.kind is not LessonKind.FINAL_TEST:
            return "Continue goes to the machine, to practise this without credits."
        text = "Continue goes to the test."
        test_return = load_test_return(self._store, self._pay_table)
        if test_return is None:
            return text
        return f"{text} Your last one estimated {format_percent(test_return, 1)}."

    def _change_lesson(self, step: int) -> None:
        lesson_index = self._lesson_index + (0 if self._has_test_result else step)
        # Every course has a lesson after the basic ones.
        last_index = len(self._lessons) - (1 if self._course else 0)
        if 0 <= lesson_index <= last_index:
            self._lesson_index = lesson_index
            save_lesson_index(self._store, self._pay_table, lesson_index)
        self._reset_page()
        self.refresh_report()

    def _continue_lesson(self) -> None:
        course, lesson_index = self._course, self._lesson_index
        if lesson_index >= len(self._lessons):
            return
        lesson = self._lessons[lesson_index]
        if not lesson.has_practice:
            self._change_lesson(1)
        elif not course:
            self._is_practice_pending = True
        elif self._has_test_result or self._is_practising(course):
            self.is_closed = True
        else:
            rng = random.Random(self._context.create_seed() + lesson_index)
            self._job_runner.submit_job(
                partial(QuestionSampler(course.strategy, rng).sample_questions, lesson),
                partial(self._start_practice, course, rng),
            )

    def _is_practising(self, course: Course) -> bool:
        """Return whether the machine is part way through this lesson's practice."""
        controller = self._context.get_controller()
        return (
            isinstance(controller, LessonPractice)
            and controller.course is course
            and controller.lesson_index == self._lesson_index
            and not controller.is_complete
        )

    def _start_practice(
        self, course: Course, rng: random.Random, questions: list[Question]
    ) -> None:
        if not questions:
            self._change_lesson(1)
            return
        self._context.start_drill(
            LessonPractice(course, self._lesson_index, questions, self._store, rng)
        )
        self.is_closed = True
