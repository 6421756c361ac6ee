"""The game: the moves that a player can make, and their validation."""
from __future__ import annotations

import copy
from typing import Iterable

from .auto_hold import HoldPolicy, select_winning_hold
from .cards import Card
from .deck import Deck
from .errors import InputError, InsufficientCreditsError, MoveError
from .features import FeatureState
from .messages import format_insufficient_credits, format_status
from .pay_table import PayTable
from .rounds import HandResult, Phase, Round, Rules, Setup
from .state import STARTING_CREDITS, GameState, PracticeState
from .status import Status, StatusKind
from .validation import require_integer, require_positions
from .wager import MAX_BET, Wager, require_bet


class Game:
    """A whole game of video poker, with no view. Card positions are 0 to 4.

    ``plays`` is the number of hands in a round, by default the table's first offer.
    ``seed`` makes the deals repeatable. A move that is not allowed raises
    :class:`MoveError` and has no effect.
    """

    def __init__(
        self,
        table: PayTable,
        rules: Rules | str = Rules.CASINO,
        *,
        plays: int | None = None,
        credits: int = STARTING_CREDITS,
        seed: int | None = None,
        auto_hold: HoldPolicy | None = select_winning_hold,
    ) -> None:
        if not (auto_hold is None or callable(auto_hold)):
            raise InputError(f"auto_hold must be a function or None, not {auto_hold!r}")
        if not isinstance(table, PayTable):
            raise InputError(
                f"the table must be a PayTable, not {table!r:.60}; "
                "load_table makes one from a name"
            )
        self.auto_hold = auto_hold
        hand_count = table.hand_counts[0] if plays is None else plays
        self._next_setup = Setup(table, Rules(rules), hand_count)
        self._next_bet: int | None = None
        self._real_state = GameState(self._next_setup, Deck(seed))
        self.reset(credits)

    def __copy__(self) -> Game:
        # A shallow copy would share the state, so a move in one would change both.
        return copy.deepcopy(self)

    @property
    def state(self) -> GameState:
        """The real game's state, even in test mode; see :meth:`restore_state`."""
        return self._real_state

    @property
    def setup(self) -> Setup:
        """The current pay table, rules and number of hands."""
        return self._state.setup

    @property
    def table(self) -> PayTable:
        """The current pay table."""
        return self.setup.pay_table

    @property
    def rules(self) -> Rules:
        """The current rules."""
        return self.setup.rules

    @property
    def deck(self) -> Deck:
        """The undealt cards. Stack it before a deal to arrange a round."""
        return self._state.deck

    @property
    def phase(self) -> Phase:
        """The input that the game is waiting for."""
        return self._state.phase

    @property
    def credits(self) -> int:
        """The balance under the casino rules."""
        return self._state.credits

    @property
    def points(self) -> int:
        """The total under the points rules."""
        return self._state.points

    @property
    def balance(self) -> int:
        """The credits or the points, whichever the rules count."""
        return self.credits if self.rules.is_staked else self.points

    @property
    def wager(self) -> Wager:
        """The current bet, number of hands and fee."""
        return self._state.wager

    @property
    def bet(self) -> int:
        """The credits bet on each hand. The points rules pay as for a bet of 1."""
        return self.wager.bet

    @property
    def stake(self) -> int:
        """The credits that a round costs."""
        return self._state.stake

    @property
    def cards(self) -> tuple[Card, ...]:
        """The five cards showing, or none while they are face down."""
        return self._state.cards

    @property
    def held(self) -> frozenset[int]:
        """The positions of the held cards."""
        return self._state.held_positions

    @property
    def seen_cards(self) -> tuple[Card, ...]:
        """The cards that earlier rounds took from this deck."""
        return self._state.seen_cards

    @property
    def feature_state(self) -> FeatureState:
        """The feature's state: of the hand in play, or else for the next deal."""
        return self._state.get_feature_state()

    @property
    def multipliers(self) -> tuple[int, ...]:
        """The factor on each hand's win in ``feature_state``."""
        return tuple(self.table.feature.get_multipliers(self.feature_state, self.wager))

    @property
    def stage_hands(self) -> tuple[HandResult, ...]:
        """The first hand of each settled stage of the round that is showing."""
        return self._state.stage_hands

    @property
    def stage_states(self) -> tuple[FeatureState, ...]:
        """The feature's state in each stage of ``stage_hands``."""
        return self._state.stage_states[: len(self.stage_hands)]

    @property
    def last_round(self) -> Round | None:
        """The settled round that is showing, or None."""
        return self._state.last_round

    @property
    def status(self) -> Status:
        """The most recent event."""
        return self._state.status

    @property
    def message(self) -> str:
        """The status in English, with what to do next."""
        return format_status(self._state)

    @property
    def test_mode(self) -> bool:
        """Whether the real game is suspended for play on a practice balance."""
        return self._state is not self._real_state

    @property
    def is_over(self) -> bool:
        """Whether no move is possible until :meth:`reset`."""
        return not (self.can_deal or self.can_draw)

    @property
    def can_deal(self) -> bool:
        """Whether the phase allows :meth:`deal`."""
        return self._state.can_deal

    @property
    def can_draw(self) -> bool:
        """Whether the phase allows :meth:`draw`."""
        return self._state.can_draw

    @property
    def can_hold(self) -> bool:
        """Whether the held cards can be changed."""
        return self.can_draw and bool(self.cards)

    @property
    def can_set_bet(self) -> bool:
        """Whether the phase and the rules allow :meth:`set_bet`."""
        is_between_rounds = self.can_deal and not self._state.is_round_unfinished
        return is_between_rounds and self._next_setup.rules.is_staked

    @property
    def can_bet(self) -> bool:
        """Whether the bet can be changed."""
        return self.can_set_bet and len(self._next_setup.pay_table.bets) > 1

    def set_bet(self, bet: int) -> None:
        """Bet ``bet`` credits on each hand, or as many as the balance allows."""
        bet = require_bet(bet)
        _require_move(self.can_set_bet, "the bet cannot change now")
        self._next_setup.pay_table.create_wager(bet)
        self._apply_next_setup()
        self._state.change_bet(bet)
        self._state.last_round = None
        self._state.stage_hands = ()
        self._state.status = Status(StatusKind.BET_CHANGED)

    def preset_bet(self, bet: int) -> None:
        """Set ``bet`` without changing the status, after any unfinished round."""
        self._next_bet = require_bet(bet)
        self._apply_next_bet()

    def bet_one(self) -> None:
        """Raise the bet by 1, wrapping to 1 after that of :meth:`bet_max`."""
        _require_move(self.can_bet, "the bet cannot change now")
        self.set_bet(self._state.bet + 1 if self._state.bet < self._max_bet else 1)

    def bet_max(self) -> None:
        """Set the greatest bet that the balance covers on every hand."""
        self.set_bet(self._max_bet)

    def deal(self) -> None:
        """Charge the stake and show five cards. Without a draw, score them at once."""
        _require_move(self.can_deal, "it is not time to deal")
        self._apply_next_setup()
        if not self._state.can_pay_stake:
            raise InsufficientCreditsError(format_insufficient_credits(self._state))
        self._state.deal_cards(self.auto_hold)

    def hold(self, positions: Iterable[int]) -> None:
        """Hold the cards at ``positions``, and release the others."""
        held_positions = require_positions(positions)
        _require_move(self.can_hold, "cards can be held only between deal and draw")
        self._state.held_positions = held_positions

    def toggle_hold(self, position: int) -> None:
        """Hold the card at ``position``, or release it."""
        self.hold(self.held ^ require_positions([position]))

    def draw(self) -> None:
        """Replace the cards that are not held, and pay the win."""
        _require_move(self.can_draw, "it is not time to draw")
        if not self.cards:
            self.deal()
            return
        self._state.draw_cards()
        self._apply_next_bet()

    def change_setup(self, setup: Setup) -> None:
        """Switch to ``setup``, after any unfinished round."""
        self._next_setup = setup
        self._apply_next_setup()
        if setup != self.setup:
            self._state.status = Status(StatusKind.SETUP_DEFERRED)

    def set_test_mode(self, on: bool) -> None:
        """Suspend the real game if ``on``; otherwise return to it, unchanged."""
        if on and not self.test_mode:
            self._state = PracticeState.from_state(self._real_state)
        elif not on and self.test_mode:
            self._state = self._real_state
            self.change_setup(self._next_setup)

    def reset(self, credits: int = STARTING_CREDITS) -> None:
        """Start a new game with ``credits``, out of test mode."""
        credits = require_integer(credits, "credits", minimum=1)
        self._real_state = GameState(self._next_setup, self._real_state.deck, credits)
        #: The state that moves apply to: the real one, or that of test mode.
        self._state = self._real_state
        self._next_bet = None
        self._state.restore_deck()

    def restore_state(self, state: GameState) -> None:
        """Continue from a saved :attr:`state`, then under this game's own setup."""
        self._real_state = state
        self._state = state
        if state.is_round_unfinished:
            state.status = Status(StatusKind.ROUND_RESUMED)
            return
        self.reset(state.credits or STARTING_CREDITS)
        self.preset_bet(state.bet)
        if state.credits and (state.setup, state.wager) == (self.setup, self.wager):
            self._state.feature_state = state.feature_state
        if self.rules.is_staked:
            self._state.status = Status(
                StatusKind.CREDITS_RESUMED
                if state.credits
                else StatusKind.RESTARTED_AFTER_GAME_OVER
            )

    @property
    def _max_bet(self) -> int:
        if self._next_setup.pay_table.fee:
            return MAX_BET
        return self._state.compute_covered_bet(self._next_setup.hand_count)

    def _apply_next_setup(self) -> None:
        if self._next_setup != self.setup and not self._state.is_round_unfinished:
            self._state.change_setup(self._next_setup)

    def _apply_next_bet(self) -> None:
        if self._next_bet and not self._real_state.is_round_unfinished:
            self._real_state.change_bet(self._next_bet)
            self._next_bet = None


def _require_move(is_allowed: bool, error_message: str) -> None:
    if not is_allowed:
        raise MoveError(error_message)
