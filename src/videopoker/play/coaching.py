"""The coach at the machine: hints, warnings and verdicts around one round."""
from __future__ import annotations

from collections import deque
from functools import partial
from typing import TYPE_CHECKING, Any, Iterable, NamedTuple

from ..rules import (
    MAX_BET,
    Game,
    InputError,
    PayTable,
    Round,
    Setup,
    Wager,
    format_cards,
)
from ..rules.auto_hold import select_winning_hold
from ..rules.cards import HAND_SIZE
from ..rules.text import format_count
from ..strategy.source import StrategyFile, StrategyLevel, StrategySource
from .background import Task
from .hold_policies import analyze_deal
from .review import MAX_REVIEW_COUNT, Review
from .strategy_cache import StrategyCache
from .view_state import Feedback

if TYPE_CHECKING:
    from ..analysis.hand import HandAnalysis
    from ..strategy.evaluation import Strategy
    from ..training.coach import Verdict


class Advice(NamedTuple):
    """Feedback, and the positions of the hold that it recommends, if any."""

    feedback: Feedback = Feedback()
    marked_positions: frozenset[int] | None = None
    #: The explanation of advice that is given before the draw.
    review: Review | None = None
    #: A headline that replaces the machine's message.
    warning: str = ""

    def dismiss_warning(self) -> Advice:
        """Return the advice to show once the hold has changed."""
        if not (self.warning and self.review):
            return self
        from .feedback import build_hint_feedback

        verdict = self.review.verdict
        feedback = build_hint_feedback(verdict.analysis, verdict.expected_hold)
        return self._replace(feedback=feedback, warning="")


class Coach:
    """Advises on ``game`` from only the deal and the cards seen, as a player must.

    The modules that need numpy are imported on first use, so the game shows first.
    """

    def __init__(self, game: Game) -> None:
        #: The strategy that holds are graded against.
        self.strategy_source: StrategySource = StrategyLevel.PERFECT
        self._game = game
        self._strategy_cache = StrategyCache()
        self._is_blocking = True
        #: The player's choice of game, which may wait for an unfinished round.
        self._chosen_setup = game.setup
        #: By setup: the task whose result keeps the solution of that game cached.
        self._solution_tasks: dict[Setup, Task[object]] = {}
        #: Why the last request for a strategy returned None.
        self._strategy_problem = ""
        #: Whether the player had help before choosing, so the round is not graded.
        self._is_aided = False
        #: The holds that were warned about; the first is the one that is graded.
        self._warned_holds: list[frozenset[int]] = []
        self._reviews: deque[Review] = deque(maxlen=MAX_REVIEW_COUNT)

    def start_background_work(self) -> Task[object]:
        """Return a task that loads the analysis; never again wait for a strategy."""
        game = self._game
        self._is_blocking = False
        task = self._start_solving(game.setup, game.wager)
        if self._chosen_setup != game.setup:
            self.prepare_setup(self._chosen_setup)
        if self.strategy_source is not StrategyLevel.PERFECT:
            self._get_strategy(game.table, game.wager)
        return task

    def prepare_setup(self, setup: Setup) -> None:
        """Solve ``setup`` in a thread, if its verdicts may depend on later deals."""
        self._chosen_setup = setup
        pay_table = setup.pay_table
        if pay_table.needs_stake and not self._is_blocking:
            bet = self._game.bet if self._game.bet in pay_table.bets else MAX_BET
            self._start_solving(setup, pay_table.create_wager(bet, setup.hand_count))

    def validate_strategy(self) -> None:
        """Raise InputError now, not in mid-round, if a strategy file is unusable."""
        if isinstance(self.strategy_source, StrategyFile):
            self._strategy_cache.get_strategy(
                self.strategy_source, self._game.table, self._game.wager, blocking=True
            )

    def begin_round(self, is_aided: bool, will_review: bool) -> None:
        """Reset for a new round, and start on the strategy if it may be needed."""
        is_needed = will_review or self.strategy_source is not StrategyLevel.PERFECT
        if is_needed and not self._is_blocking:
            self._get_strategy(self._game.table, self._game.wager)
        self._is_aided = is_aided
        self._warned_holds = []

    def encode_state(self) -> dict[str, Any]:
        """Return what must survive a restart for the round to be graded fairly."""
        warned_holds = [sorted(hold) for hold in self._warned_holds]
        return {"helped": self._is_aided, "warned": warned_holds}

    def restore_state(self, saved_state: dict[str, Any]) -> None:
        """Restore the ``saved_state`` from :meth:`encode_state`."""
        self._is_aided = saved_state["helped"]
        self._warned_holds = [frozenset(hold) for hold in saved_state["warned"]]

    def reveal_analysis(self) -> HandAnalysis | None:
        """Return the holds of the hand in play, as help; or of the last round."""
        if self._game.can_hold:
            return self._reveal_current_hand()
        last_round = self._game.last_round
        return _analyze_round(last_round) if last_round else None

    def reveal_reviews(self, advice: Advice) -> list[Review]:
        """Return the latest rounds, then that of ``advice``, which counts as help."""
        if advice.review is None:
            return list(self._reviews)
        self._reveal_current_hand()
        return [*self._reviews, advice.review]

    def get_cited_strategy(self, review: Review) -> Strategy | None:
        """Return the strategy whose row explains ``review``, if it is available."""
        analysis = review.verdict.analysis
        wager = _get_wager(analysis)
        return self._get_strategy(analysis.table, wager, review.strategy_source)

    def give_hint(self) -> Advice:
        """Return the hold to make in the hand in play."""
        from ..training.coach import Verdict, grade_hold
        from .feedback import build_hint_feedback

        analysis = self._reveal_current_hand()
        verdict = self._grade_hold(analysis, ()) or grade_hold(analysis, ())
        hold = verdict.expected_hold
        feedback = build_hint_feedback(analysis, hold)
        review = self._create_review(Verdict(analysis, hold, hold), feedback)
        return Advice(feedback, hold.positions, review)

    def explain_safe_hold(self) -> Advice:
        """Return why auto-hold did not hold the winning and wild cards, if so."""
        game = self._game
        positions = select_winning_hold(game.table, game.cards, game.bet)
        if positions == game.held:
            return Advice()

        from ..training.coach import grade_hold
        from .feedback import build_safe_hold_feedback

        verdict = grade_hold(self._analyze_current_hand(), positions, game.held)
        feedback = build_safe_hold_feedback(verdict)
        return Advice(feedback, review=self._create_review(verdict, feedback))

    def give_warning(self) -> Advice | None:
        """Return an objection to the current hold, but only once for each hold."""
        from .feedback import build_warning_feedback, format_warning

        held_positions = self._game.held
        verdict = self._grade_hold(self._analyze_current_hand(), held_positions)
        if held_positions in self._warned_holds or not (verdict and verdict.is_mistake):
            return None
        self._warned_holds.append(held_positions)
        warning = format_warning(verdict)
        feedback = build_warning_feedback(verdict)
        review = self._create_review(verdict, feedback._replace(text=warning))
        return Advice(feedback, verdict.expected_hold.positions, review, warning)

    def grade_round(self, settled_round: Round) -> tuple[float, Verdict | None]:
        """Return the credits that the hold cost, and a verdict unless it was aided."""
        analysis = _analyze_round(settled_round)
        cost_per_credit = analysis.cost(analysis.hold(settled_round.held))
        cost = float(cost_per_credit * settled_round.wager.total_bet)
        if self._is_aided or self._is_auto_held(settled_round):
            return cost, None
        first_hold = next(iter(self._warned_holds), settled_round.held)
        return cost, self._grade_hold(analysis, first_hold)

    def review_round(self, settled_round: Round) -> Feedback:
        """Return the feedback on the hold that was played, and keep it for review."""
        from ..training.coach import grade_hold
        from .feedback import build_auto_held_feedback, build_verdict_feedback

        analysis = _analyze_round(settled_round)
        graded_verdict = self._grade_hold(analysis, settled_round.held)
        verdict = graded_verdict or grade_hold(analysis, settled_round.held)
        if self._is_auto_held(settled_round):
            feedback = build_auto_held_feedback(verdict)
        else:
            feedback = build_verdict_feedback(verdict)
        review = self._create_review(verdict, feedback)
        self._reviews.append(review._replace(outcome=_describe_outcome(settled_round)))
        if graded_verdict is None:
            return Feedback(f"This round is not graded: {self._strategy_problem}.")
        return feedback

    def _start_solving(self, setup: Setup, wager: Wager) -> Task[object]:
        """Solve ``setup``, and release every other solution but that of the game."""
        task = Task(partial(_load_analysis, setup, wager))
        self._solution_tasks = {
            kept_setup: kept_task
            for kept_setup, kept_task in self._solution_tasks.items()
            if kept_setup == self._game.setup
        } | {setup: task}
        return task

    def _create_review(self, verdict: Verdict, feedback: Feedback) -> Review:
        round_number = self._reviews[-1].round_number + 1 if self._reviews else 1
        unit = self._game.rules.unit
        return Review(round_number, verdict, feedback, self.strategy_source, unit=unit)

    def _is_auto_held(self, settled_round: Round) -> bool:
        auto_held_positions = self._game.state.auto_held_positions
        return bool(auto_held_positions) and settled_round.held == auto_held_positions

    def _reveal_current_hand(self) -> HandAnalysis:
        # In test mode this is also help, if the cards are those of the real round.
        if self._game.cards == self._game.state.cards and not self._warned_holds:
            self._is_aided = True
        return self._analyze_current_hand()

    def _analyze_current_hand(self) -> HandAnalysis:
        game = self._game
        # Test mode returns discards to the deck when it runs out, so none is excluded.
        seen_cards = () if game.test_mode else game.seen_cards
        return analyze_deal(
            game.table, game.cards, game.wager, seen_cards, game.feature_state
        )

    def _grade_hold(
        self, analysis: HandAnalysis, held_positions: Iterable[int]
    ) -> Verdict | None:
        """Return the verdict, or None if it needs a strategy that is unavailable."""
        from ..training.coach import grade_hold

        if self.strategy_source is StrategyLevel.PERFECT:
            return grade_hold(analysis, held_positions)
        strategy = self._get_strategy(analysis.table, _get_wager(analysis))
        if strategy is None:
            return None
        expected_positions = strategy.hold(analysis.cards, analysis.feature_state)
        return grade_hold(analysis, held_positions, expected_positions)

    def _get_strategy(
        self, pay_table: PayTable, wager: Wager, source: StrategySource | None = None
    ) -> Strategy | None:
        source = source or self.strategy_source
        if source is StrategyLevel.PERFECT:
            # Perfect play needs no strategy card, but explanations cite the full one.
            source = StrategyLevel.FULL
        self._strategy_problem = "the strategy card is still being made"
        try:
            return self._strategy_cache.get_strategy(
                source, pay_table, wager, self._is_blocking
            )
        except InputError as error:
            self._strategy_problem = str(error)
            return None


def _describe_outcome(settled_round: Round) -> str:
    win_text = format_count(settled_round.win, settled_round.setup.rules.unit)
    if len(settled_round.hands) > 1:
        return f"The {len(settled_round.hands)} hands won {win_text}."
    final_cards = format_cards(settled_round.hands[0].cards)
    return f"The final hand was {final_cards}, which won {win_text}."


def _analyze_round(settled_round: Round) -> HandAnalysis:
    return analyze_deal(
        settled_round.setup.pay_table,
        settled_round.dealt,
        settled_round.wager,
        settled_round.seen_cards,
        settled_round.feature_state,
    )


def _get_wager(analysis: HandAnalysis) -> Wager:
    return analysis.table.create_wager(analysis.bet, analysis.hand_count)


def _load_analysis(setup: Setup, wager: Wager) -> object:
    """Word one verdict, which imports, solves and caches what all others need.

    Return the solution of a feature game.
    """
    from ..training.coach import grade_hold
    from .feedback import build_verdict_feedback

    pay_table = setup.pay_table
    analysis = analyze_deal(pay_table, pay_table.cards[:HAND_SIZE], wager)
    build_verdict_feedback(grade_hold(analysis, ()))
    if not pay_table.needs_stake:
        return None

    from ..analysis.features.solve import solve_game
    from ..storage.perfect_play import compute_expectation

    # The store may need this to save the first round.
    compute_expectation(setup, wager.bet)
    return solve_game(pay_table, wager)
