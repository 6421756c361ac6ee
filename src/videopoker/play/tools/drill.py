"""The tool that sets up a drill."""
from __future__ import annotations

from functools import partial
from typing import Sequence

from ...reports.blocks import HeadingBlock, TextBlock
from ...storage.history import Habit, read_history
from ...storage.history_filter import ALL_ROUNDS, HistoryFilter
from ...training.difficulty import Difficulty, parse_difficulty
from ...training.drill_plan import MAX_DRILL_HANDS, DrillPlan, validate_plan
from ..commands import ToolKind
from ..drilling import DrillController, create_drill_plan, prepare_drill
from ..events import ReportShown
from ..view_state import PromptChoice
from .base import ReportJob, Tool
from .context import ToolContext
from .feature_fields import create_plays_field
from .fields import (
    Field,
    create_bet_field,
    create_hand_count_field,
    create_pay_table_field,
    create_strategy_field,
)

HABIT_BUTTON_LABEL = "Drill a Habit..."
_DIFFICULTY_TOPICS = {
    Difficulty.EASY: "common hands with a clear answer, which the simple card gives",
    Difficulty.NORMAL: "the decisions that cost players most",
    Difficulty.EXPERT: "close decisions: mostly hands that the simple card gets wrong, "
    "and penalty cards",
}


class HabitChoosingTool(Tool):
    """A tool that can list the player's habits, and hand over to a drill of one."""

    def _parse_history_filter(self) -> HistoryFilter:
        """Return the filter of the rounds whose habits are listed."""
        return ALL_ROUNDS

    def _request_habit(self) -> None:
        database_path = self._context.session.store.database_path
        read = partial(read_history, database_path, self._parse_history_filter())
        self._job_runner.submit_job(lambda: read().habits, self._prompt_habit)

    def _prompt_habit(self, habits: Sequence[Habit]) -> None:
        # Reading the habits may have replaced the job that makes the report.
        self.refresh_report()
        interaction = self._context.interaction
        if not habits:
            text = "Mistakes that you make in play will be listed."
            interaction.emit_events(ReportShown("No habits yet", [TextBlock(text)]))
            return
        handlers = {
            PromptChoice(habit.name, str(number)): partial(
                self._open_habit_drill, habit
            )
            for number, habit in enumerate(habits, 1)
        }
        detail = "The costliest is first."
        interaction.open_prompt("Which habit?", detail, handlers, self.tool_kind)

    def _open_habit_drill(self, habit: Habit) -> None:
        self.successor = DrillTool(self._context, habit)
        self.is_closed = True


class DrillTool(HabitChoosingTool):
    """Asks what to practise, prepares the hands, and starts the drill."""

    tool_kind = ToolKind.DRILL
    title = "Drill"
    primary_field_keys = ("pay_table", "difficulty")
    default_button_label = "Start"

    def __init__(self, context: ToolContext, habit: Habit | None = None) -> None:
        super().__init__(context)
        profile = context.profile
        plan = create_drill_plan(context.session, habit)
        self._habit = habit
        self._pay_table_field = create_pay_table_field(profile, plan.pay_table, "Learn")
        self._bet_field = create_bet_field(plan.bet)
        self._hand_count_field = create_hand_count_field(
            plan.hand_count, MAX_DRILL_HANDS
        )
        # The field for the hands of one round is labelled "Hands".
        self._hand_count_field.label = "Deals"
        self._strategy_field = create_strategy_field(
            profile, plan.strategy_source, "Grade against"
        )
        self._known_pay_table_field = create_pay_table_field(
            profile,
            None,
            "Only hands that differ from this game",
            "known_pay_table",
        )
        self._plays_field = create_plays_field()
        self._difficulty_field = Field(
            "difficulty",
            "Difficulty",
            parse_difficulty,
            plan.difficulty.value,
            8,
            tuple(difficulty.value for difficulty in Difficulty),
        )
        self._field_rows = [
            [
                self._pay_table_field,
                self._bet_field,
                self._hand_count_field,
                self._strategy_field,
            ],
            [self._difficulty_field, self._known_pay_table_field, self._plays_field],
        ]
        self._button_handlers["Start"] = self._prepare_drill
        self._button_handlers[HABIT_BUTTON_LABEL] = self._request_habit

    def _create_report_job(self) -> ReportJob:
        plan = validate_plan(self._parse_plan())
        if plan.known_pay_table:
            topic = (
                f"hands that are played differently from {plan.known_pay_table.name}"
            )
        elif plan.habit:
            topic = "hands on which {} beats {}".format(*plan.habit)
        else:
            topic = _DIFFICULTY_TOPICS[plan.difficulty]
        text = f"No credits, just {topic}. Any that you miss come back until mastered."
        if (hand_count := plan.wager.hand_count) > 1:
            text += f" Each deal is played on {hand_count} hands."
        return lambda: [HeadingBlock(plan.pay_table.name), TextBlock(text)]

    def _parse_plan(self) -> DrillPlan:
        return create_drill_plan(
            self._context.session,
            self._habit,
            pay_table=self._pay_table_field.parse_value(),
            bet=self._bet_field.parse_value(),
            hand_count=self._hand_count_field.parse_value(),
            known_pay_table=self._known_pay_table_field.parse_optional_value(),
            strategy_source=self._strategy_field.parse_value(),
            hands_per_round=self._plays_field.parse_optional_value(),
            difficulty=self._difficulty_field.parse_value(),
        )

    def _prepare_drill(self) -> None:
        plan = self._parse_plan()._replace(seed=self._context.create_seed())
        job = prepare_drill(self._context.session.store, plan)
        self._job_runner.submit_job(job, self._start_drill)

    def _start_drill(self, drill: DrillController) -> None:
        self._context.start_drill(drill)
        self.is_closed = True
