"""A drill at the machine, and the one way to plan it."""
from __future__ import annotations

from collections import deque
from typing import Callable, Iterable

from ..analysis.hand import HandAnalysis
from ..reports.blocks import Report
from ..reports.card_face import build_card_faces
from ..reports.drill import build_drill_report
from ..rules import MAX_BET, PayTable
from ..rules.cards import HAND_SIZE
from ..rules.validation import require_positions
from ..storage.history import Habit
from ..storage.store import Store
from ..strategy.source import StrategyLevel, StrategySource
from ..training.coach import Verdict
from ..training.difficulty import Difficulty
from ..training.drill import Drill
from ..training.drill_plan import DrillPlan
from .coaching import Advice
from .commands import Action
from .controller import Controller, build_buttons, build_pay_rows, sort_positions
from .events import CardsDealt, Event, HoldChanged
from .feature_view import build_feature_view
from .feedback import build_hint_feedback, build_verdict_feedback
from .review import MAX_REVIEW_COUNT, Review, get_review_links
from .session import Session
from .view_state import Feedback, Link, MachineView, Meter

DEFAULT_DRILL_HANDS = 20
_BUTTON_LABELS = {Action.DEAL: "Next", Action.DRAW: "Check"}
_END_LINK = Link("End Drill", "escape")


def create_drill_plan(
    session: Session,
    habit: Habit | None = None,
    *,
    pay_table: PayTable | None = None,
    bet: int | None = None,
    hand_count: int = DEFAULT_DRILL_HANDS,
    known_pay_table: PayTable | None = None,
    strategy_source: StrategySource | None = None,
    seed: int | None = None,
    hands_per_round: int | None = None,
    difficulty: Difficulty = Difficulty.NORMAL,
) -> DrillPlan:
    """Return a plan in which omitted arguments come from ``habit`` or ``session``."""
    setup = habit.setup if habit else session.game.setup
    pay_table = pay_table or setup.pay_table
    is_same_feature_game = pay_table.needs_stake and pay_table == setup.pay_table
    if is_same_feature_game and hands_per_round is None:
        hands_per_round = setup.hand_count
    is_same_round = is_same_feature_game and hands_per_round == setup.hand_count
    if difficulty is Difficulty.EXPERT:
        strategy_source = strategy_source or StrategyLevel.PERFECT
    return DrillPlan(
        pay_table=pay_table,
        bet=bet or (habit.bet if habit and habit.bet in pay_table.bets else MAX_BET),
        hand_count=hand_count,
        known_pay_table=known_pay_table,
        habit=(habit.expected_hold_name, habit.actual_hold_name) if habit else None,
        seed=seed,
        strategy_source=strategy_source or session.settings.strategy_source,
        hands_per_round=hands_per_round,
        habit_state=habit.feature_state if habit and is_same_round else None,
        difficulty=difficulty,
    )


def prepare_drill(store: Store, plan: DrillPlan) -> Callable[[], DrillController]:
    """Return the slow work of choosing the hands, as a function for any thread."""
    progress = store.load_value(_get_progress_key(plan), dict) or {}
    return lambda: DrillController(Drill(plan, progress), store)


def _get_progress_key(plan: DrillPlan) -> str:
    return f"drill: {plan.pay_table.name}"


class DrillController(Controller):
    """Decisions without credits: Draw checks the hold, and Deal moves on."""

    def __init__(self, drill: Drill, store: Store) -> None:
        #: Whether the player has moved on from the last hand.
        self.is_finished = False
        self._drill = drill
        self._store = store
        self._reviews: deque[Review] = deque(maxlen=MAX_REVIEW_COUNT)
        self._reset_question()

    @property
    def pay_table(self) -> PayTable:
        return self._drill.plan.pay_table

    @property
    def enabled_actions(self) -> frozenset[Action]:
        return frozenset([Action.DEAL] if self._verdict else [Action.HINT, Action.DRAW])

    def build_view(self) -> MachineView:
        drill = self._drill
        mistake_count = len(drill.mistakes)
        wager = drill.plan.wager
        feature_state = drill.question.feature_state
        return MachineView(
            title=self.pay_table.name,
            pay_rows=build_pay_rows(self.pay_table),
            bets=tuple(self.pay_table.bets),
            bet=drill.plan.bet,
            cards=build_card_faces(drill.question.cards, self.pay_table.wild_ranks),
            held_positions=tuple(sorted(self._held_positions)),
            can_hold=self._verdict is None,
            meters=(
                Meter("hand", drill.question_count),
                Meter("right", len(drill.verdicts) - mistake_count),
                Meter("missed", mistake_count),
            ),
            buttons=build_buttons(self.enabled_actions, _BUTTON_LABELS),
            message=self._format_message(),
            feedback=self._advice.feedback,
            marked_positions=sort_positions(self._advice.marked_positions),
            badge="DRILL",
            is_drill=True,
            links=(*get_review_links(self._advice.feedback), _END_LINK),
            hand_count=wager.hand_count,
            feature=build_feature_view(self.pay_table, wager, feature_state),
        )

    def perform_action(self, action: Action) -> list[Event]:
        if action is Action.HINT:
            self._give_hint()
        elif action is Action.DRAW:
            self._check_answer()
        elif self._is_last_question:
            self.is_finished = True
        else:
            self._drill.deal_question()
            self._reset_question()
            return [CardsDealt(tuple(range(HAND_SIZE)))]
        return []

    def set_hold(self, positions: Iterable[int]) -> list[Event]:
        if self._verdict:
            return []
        self._held_positions = require_positions(positions)
        return [HoldChanged()]

    def reveal_analysis(self) -> HandAnalysis:
        self._is_hinted |= self._verdict is None
        return self._drill.question

    def reveal_reviews(self) -> list[Review]:
        hint_review = self._advice.review
        return [*self._reviews, *([hint_review] if hint_review else [])]

    def build_summary(self) -> Report:
        return build_drill_report(self._drill)

    @property
    def _is_last_question(self) -> bool:
        return self._drill.question_count == self._drill.plan.hand_count

    def _reset_question(self) -> None:
        self._held_positions: frozenset[int] = frozenset()
        self._verdict: Verdict | None = None
        self._advice = Advice()
        self._is_hinted = False

    def _give_hint(self) -> None:
        analysis = self.reveal_analysis()
        positions = self._drill.expected_positions
        hold = analysis.hold(positions)
        feedback = build_hint_feedback(analysis, hold)
        review = self._create_review(Verdict(analysis, hold, hold), feedback)
        self._advice = Advice(feedback, positions, review)

    def _create_review(self, verdict: Verdict, feedback: Feedback) -> Review:
        drill = self._drill
        source = drill.plan.strategy_source
        return Review(drill.question_count, verdict, feedback, source)

    def _check_answer(self) -> None:
        drill = self._drill
        self._verdict = drill.grade_answer(self._held_positions, self._is_hinted)
        feedback = build_verdict_feedback(self._verdict)
        self._reviews.append(self._create_review(self._verdict, feedback))
        is_mistake = self._verdict.is_mistake
        self._advice = Advice(
            feedback, drill.expected_positions if is_mistake else None
        )
        self._store.save_value(_get_progress_key(drill.plan), drill.progress)

    def _format_message(self) -> str:
        drill = self._drill
        if self._verdict is None:
            progress = f"{drill.question_count} of {drill.plan.hand_count}"
            if self._is_hinted:
                return f"Hand {progress} is hinted, so it is not counted."
            return f"Hand {progress}. Choose the cards to hold, then check."
        result = "Not this time." if self._verdict.is_mistake else "Right!"
        if self._is_hinted:
            result = "Hinted, so not counted."
        next_step = "your score" if self._is_last_question else "the next hand"
        return f"{result} Go on to {next_step}."
