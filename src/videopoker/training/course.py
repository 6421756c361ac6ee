"""A course: the lessons that lead from a first hand to a pay table's simple card."""
from __future__ import annotations

import enum
from math import ceil
from typing import NamedTuple

from ..rules import MAX_BET, PayTable
from ..strategy.evaluation import Strategy
from ..strategy.source import StrategyLevel
from ..tables.feature_catalog import find_base_pay_table
from .shared_strategies import get_shared_strategy

_MAX_ROWS_PER_LESSON = 4


class LessonKind(enum.Enum):
    """The subject of a lesson. The value is its title."""

    HANDS = "The winning hands"
    DRAWING = "Holding and drawing"
    WILD_CARDS = "Wild cards"
    PAY_TABLE = "The pay table and the bet"
    STRATEGY_ROWS = "What to hold"
    FINAL_TEST = "The final test"


class Lesson(NamedTuple):
    """A page, and the indices of the strategy rows that it introduces, if any."""

    kind: LessonKind
    row_indices: range = range(0)

    @property
    def title(self) -> str:
        """The subject, with the printed numbers of its strategy rows."""
        if not self.row_indices:
            return self.kind.value
        first_number, last_number = self.row_indices.start + 1, self.row_indices.stop
        if first_number == last_number:
            return f"{self.kind.value}: line {first_number}"
        return f"{self.kind.value}: lines {first_number} to {last_number}"

    @property
    def has_practice(self) -> bool:
        """Whether hands on the machine follow the page."""
        return self.kind not in (LessonKind.HANDS, LessonKind.PAY_TABLE)


class Course(NamedTuple):
    """The ``lessons`` for ``game_pay_table``, which teach ``strategy``."""

    game_pay_table: PayTable
    #: The simple strategy card of the base game, at the maximum bet.
    strategy: Strategy
    lessons: tuple[Lesson, ...]

    @property
    def pay_table(self) -> PayTable:
        """The pay table that is taught: ``game_pay_table`` without any feature."""
        return self.strategy.table


def list_basic_lessons(pay_table: PayTable) -> tuple[Lesson, ...]:
    """Return the first lessons for ``pay_table``, whose pages need no strategy card."""
    return (
        Lesson(LessonKind.HANDS),
        Lesson(LessonKind.DRAWING),
        *([Lesson(LessonKind.WILD_CARDS)] if pay_table.wild_ranks else []),
        Lesson(LessonKind.PAY_TABLE),
    )


def create_course(game_pay_table: PayTable) -> Course:
    """Return the course for ``game_pay_table``. This generates a strategy card."""
    pay_table = find_base_pay_table(game_pay_table)
    strategy = get_shared_strategy(StrategyLevel.SIMPLE, pay_table, MAX_BET)
    row_count = len(strategy.lines)
    group_count = ceil(row_count / _MAX_ROWS_PER_LESSON)
    row_groups = (
        range(row_count * index // group_count, row_count * (index + 1) // group_count)
        for index in range(group_count)
    )
    lessons = (
        *list_basic_lessons(pay_table),
        *(Lesson(LessonKind.STRATEGY_ROWS, rows) for rows in row_groups),
        Lesson(LessonKind.FINAL_TEST),
    )
    return Course(game_pay_table, strategy, lessons)
