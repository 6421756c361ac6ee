"""A session: a game, with coaching and saving around its rounds."""
from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Iterable

from ..reports.blocks import Report, TextBlock, Tone
from ..rules import MAX_BET, STARTING_CREDITS, Game, PayTable, Round, Rules
from ..rules.errors import InsufficientCreditsError
from ..rules.text import sanitize_text
from ..storage.encoding import decode_game, encode_game
from ..storage.records import RoundRecord
from ..storage.store import Store
from ..strategy.source import StrategySource
from .coaching import Advice, Coach
from .commands import Action
from .controller import Controller, sort_positions
from .events import BetChanged, Event, HoldChanged, MachineSwitched
from .game_view import build_game_view, build_move_events, get_enabled_actions
from .hold_policies import create_hold_policy
from .review import Review, get_review_links
from .settings import (
    AutoHoldMode,
    CoachMode,
    load_settings,
    override_settings,
    save_setting,
)
from .totals import SessionTotals
from .view_state import Banner, Feedback, Link, MachineView

if TYPE_CHECKING:
    from ..analysis.hand import HandAnalysis

_LESSON_OFFER_KEY = "lessons offered"
_LESSON_OFFER = Feedback("New to video poker? The lessons start from your first hand.")
_NEW_GAME_OFFER = Feedback("A new game can start with more credits.", Tone.BAD)
_LINKS_BY_OFFER = {
    _LESSON_OFFER.text: (Link("Lessons", "g"),),
    _NEW_GAME_OFFER.text: (Link("New Game", "n"),),
}


class Session(Controller):
    """The game in one run of a view. A change is saved to ``store`` before it shows.

    The keyword arguments override the saved settings for this run alone.
    """

    def __init__(
        self,
        store: Store,
        *,
        seed: int | None = None,
        bet: int | None = None,
        pay_table: PayTable | None = None,
        rules: Rules | None = None,
        hand_count: int | None = None,
        auto_hold: AutoHoldMode | None = None,
        coach: CoachMode | None = None,
        strategy_source: StrategySource | None = None,
    ) -> None:
        if pay_table and pay_table.needs_stake:
            rules = rules or Rules.CASINO
        overrides = {
            "rules": rules,
            "hand_count": hand_count,
            "auto_hold": auto_hold,
            "coach": coach,
            "strategy_source": strategy_source,
        }
        settings = override_settings(load_settings(store), overrides)
        settings = override_settings(settings, {settings.pay_table_field: pay_table})
        setup = settings.setup
        if setup.rules.is_staked:
            # Unlike a saved setting, an argument that the game lacks is an error.
            setup.pay_table.create_wager(bet or MAX_BET, hand_count)
        self.store = store
        self.settings = settings
        self.game = Game(
            setup.pay_table,
            setup.rules,
            plays=setup.hand_count,
            # The usual balance would pay for a round or two of a game with a fee.
            credits=self._starting_balances[1]
            if setup.pay_table.fee
            else STARTING_CREDITS,
            seed=seed,
        )
        self.coach = Coach(self.game)
        self._totals = SessionTotals()
        self._game_totals = SessionTotals()
        self._advice = Advice()
        store.load_game(self._restore_game)
        self._apply_coach_settings()
        if store.is_secondary_instance:
            notice = "Another copy is running, so this one has its own game."
            self._advice = Advice(Feedback(notice))
        elif store.backup_path:
            backup_name = sanitize_text(store.backup_path.name)
            notice = f"Your saved data is upgraded. Its backup is {backup_name}."
            self._advice = Advice(Feedback(notice))
        self._override_bet(bet)
        self.coach.validate_strategy()

    @property
    def pay_table(self) -> PayTable:
        return self.game.table

    @property
    def enabled_actions(self) -> frozenset[Action]:
        return get_enabled_actions(self.game)

    def build_view(self) -> MachineView:
        view = build_game_view(self.game)
        feedback = self._advice.feedback
        if problem := self.store.problem:
            view = view._replace(badge=view.badge or "NOT SAVING")
            if not feedback.text:
                feedback = Feedback(problem, Tone.BAD)
        if warning := self._advice.warning:
            view = view._replace(message=warning, message_tone=Tone.BAD)
        return view._replace(
            feedback=feedback,
            links=_LINKS_BY_OFFER.get(feedback.text) or get_review_links(feedback),
            marked_positions=sort_positions(self._advice.marked_positions),
            starting_balances=self._starting_balances,
            banner=self._build_banner(),
        )

    def perform_action(self, action: Action) -> list[Event]:
        if action is Action.DEAL:
            return self._deal_cards()
        if action is Action.DRAW:
            return self._draw_cards()
        if action is Action.HINT:
            self._advice = self.coach.give_hint()
            self._save_game()
            return []
        if action is Action.BET_ONE:
            self.game.bet_one()
        else:
            self.game.bet_max()
        return self._record_bet()

    def set_hold(self, positions: Iterable[int]) -> list[Event]:
        if not self.game.can_hold:
            return []
        previous_positions = self.game.held
        self.game.hold(positions)
        if self.game.held != previous_positions:
            self._advice = self._advice.dismiss_warning()
        self._save_game()
        return [HoldChanged()]

    def reveal_analysis(self) -> HandAnalysis | None:
        if not self.game.rules.allows_draw:
            return None
        analysis = self.coach.reveal_analysis()
        self._save_game()
        return analysis

    def reveal_reviews(self) -> list[Review]:
        reviews = self.coach.reveal_reviews(self._advice)
        self._save_game()
        return reviews

    def build_summary(self) -> Report:
        return [TextBlock(self.format_summary())]

    def format_summary(self) -> str:
        """Return the play so far, as a sentence or two."""
        return self._totals.format_summary(self.game.state)

    def set_bet(self, bet: int) -> list[Event]:
        """Bet ``bet`` credits on each hand."""
        self.game.set_bet(bet)
        return self._record_bet()

    def start_new_game(
        self, credits: int = STARTING_CREDITS, bet: int | None = None
    ) -> list[Event]:
        """Start again with ``credits``, and ``bet`` for this run alone.

        Under the points rules only the points start again.
        """
        if not self.settings.rules.is_staked:
            credits = self.game.state.credits or credits
        self.game.reset(credits)
        self._game_totals = SessionTotals()
        self._override_bet(bet)
        return self._switch_machine()

    def toggle_test_mode(self) -> list[Event]:
        """Enter or leave test mode."""
        self.game.set_test_mode(not self.game.test_mode)
        return self._switch_machine()

    def change_setting(self, field_name: str, value: object) -> list[Event]:
        """Set the field ``field_name`` of ``settings`` to ``value``, and save it."""
        previous_setup = self.game.setup
        settings = override_settings(self.settings, {field_name: value})
        setup = settings.setup
        if field_name == "hand_count":
            # This raises InputError if the rules or the game lack that number.
            replace(setup, hand_count=settings.hand_count)
        self.settings = settings
        self.game.change_setup(setup)
        self._apply_coach_settings()
        save_setting(self.store, self.settings, field_name)
        return [] if self.game.setup == previous_setup else self._switch_machine()

    def select_pay_table(self, pay_table: PayTable) -> list[Event]:
        """Play ``pay_table`` and save the choice. A fee selects the casino rules."""
        events = (
            self.change_setting("rules", Rules.CASINO) if pay_table.needs_stake else []
        )
        return self.change_setting(self.settings.pay_table_field, pay_table) or events

    def offer_lessons(self) -> None:
        """Offer the lessons until the first deal, unless an earlier run has."""
        is_idle = not (self.game.cards or self._advice.feedback.text)
        is_saving = not (self.store.disabled_reason or self.store.problem)
        if is_idle and is_saving and not self.store.load_value(_LESSON_OFFER_KEY, bool):
            self._advice = Advice(_LESSON_OFFER)

    def record_lesson_offer(self) -> None:
        """Save that the offer has been seen, if it is showing."""
        if self._advice.feedback == _LESSON_OFFER:
            self.store.save_value(_LESSON_OFFER_KEY, True)

    def close(self) -> None:
        """Close the store."""
        self.store.close()

    @property
    def _starting_balances(self) -> tuple[int, ...]:
        """The balances for a new game: the usual one, then 20 and 200 full stakes.

        If the usual one cannot pay for a round at any bet, 4 full stakes replace it.
        """
        setup = self.settings.setup
        if not setup.rules.is_staked:
            return (STARTING_CREDITS,)
        stakes = [
            setup.pay_table.create_wager(bet, setup.hand_count).stake
            for bet in setup.pay_table.bets
        ]
        max_stake = max(stakes)
        min_balance = (
            STARTING_CREDITS if min(stakes) <= STARTING_CREDITS else 4 * max_stake
        )
        return min_balance, 20 * max_stake, 200 * max_stake

    @property
    def _auto_hold_mode(self) -> AutoHoldMode:
        # A warning is about the player's own hold, so nothing is held for them.
        is_warning = self.settings.coach is CoachMode.WARN
        return AutoHoldMode.OFF if is_warning else self.settings.auto_hold

    @property
    def _is_reviewing(self) -> bool:
        return self.settings.coach is not CoachMode.OFF and self.game.rules.allows_draw

    def _build_banner(self) -> Banner | None:
        if not self.game.is_over:
            return None
        return Banner("Game over", self._game_totals.format_game_over())

    def _override_bet(self, bet: int | None) -> None:
        #: The bet to save while ``bet`` overrides it.
        self._saved_bet = self.game.state.bet if bet else None
        if bet:
            self.game.preset_bet(bet)

    def _restore_game(self, saved_game: dict[str, Any]) -> None:
        self.game.restore_state(decode_game(saved_game))
        self.game.preset_bet(saved_game["next_bet"])
        self.coach.restore_state(saved_game)

    def _apply_coach_settings(self) -> None:
        self.coach.strategy_source = self.settings.strategy_source
        self.game.auto_hold = create_hold_policy(self._auto_hold_mode, self.game)
        self.coach.prepare_setup(self.settings.setup)

    def _switch_machine(self) -> list[Event]:
        self._advice = Advice()
        self._save_game()
        return [MachineSwitched()]

    def _record_bet(self) -> list[Event]:
        if not self.game.test_mode:
            self._saved_bet = None
        self.coach.prepare_setup(self.settings.setup)
        self._save_game()
        return [BetChanged()]

    def _deal_cards(self) -> list[Event]:
        try:
            self.game.deal()
        except InsufficientCreditsError:
            # The game's message already gives the stake and the balance.
            self._advice = Advice(_NEW_GAME_OFFER)
            return []
        if not self.game.test_mode:
            is_aided = self._auto_hold_mode is AutoHoldMode.BEST
            self.coach.begin_round(is_aided, self._is_reviewing)
        self._advice = Advice()
        if self._auto_hold_mode is AutoHoldMode.SAFE and self.game.can_hold:
            self._advice = self.coach.explain_safe_hold()
        return self._finish_move(is_draw=False)

    def _draw_cards(self) -> list[Event]:
        if not self.game.cards:
            return self._deal_cards()
        if self.settings.coach is CoachMode.WARN and not self.game.test_mode:
            if warning := self.coach.give_warning():
                self._advice = warning
                self._save_game()
                return []
        self.game.draw()
        self._advice = Advice()
        return self._finish_move(is_draw=True)

    def _finish_move(self, is_draw: bool) -> list[Event]:
        last_round = self.game.last_round
        if last_round and not self.game.test_mode:
            self._save_game(self._record_round(last_round))
        else:
            self._save_game()
        return build_move_events(self.game, is_draw)

    def _record_round(self, settled_round: Round) -> RoundRecord:
        cost, verdict = 0.0, None
        if settled_round.setup.rules.allows_draw:
            cost, verdict = self.coach.grade_round(settled_round)
            feedback = self.coach.review_round(settled_round)
            if self._is_reviewing:
                self._advice = Advice(feedback)
        record = RoundRecord(settled_round, self.game.balance, cost, verdict)
        self._totals.add_record(record)
        self._game_totals.add_record(record)
        return record

    def _save_game(self, record: RoundRecord | None = None) -> None:
        if self.game.test_mode:
            return
        saved_game = encode_game(self.game.state) | self.coach.encode_state()
        saved_game["next_bet"] = self._saved_bet or self.game.state.bet
        previous_problem = self.store.problem
        self.store.save_game(saved_game, record)
        if self.store.problem not in ("", previous_problem):
            self._advice = Advice(Feedback(self.store.problem, Tone.BAD))
