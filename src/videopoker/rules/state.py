"""The state of a game and its transitions, in real play and in test mode."""
from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, fields
from typing import Callable

from .auto_hold import HoldPolicy
from .cards import HAND_SIZE, Card
from .deck import Deck
from .features import FeatureState
from .rounds import HandResult, Phase, Round, Setup
from .status import Status, StatusKind
from .wager import MAX_BET, Wager

STARTING_CREDITS = 20
#: The balance with which test mode starts, and by which it is refilled.
PRACTICE_CREDITS = 1000


@dataclass
class GameState:
    """Everything that changes during play. ``Game`` validates each move first."""

    setup: Setup
    deck: Deck
    credits: int = STARTING_CREDITS
    points: int = 0
    #: The chosen bet, which is retained while the rules or a fee fix another.
    bet: int = 1
    phase: Phase = Phase.READY
    cards: tuple[Card, ...] = ()
    held_positions: frozenset[int] = frozenset()
    auto_held_positions: frozenset[int] = frozenset()
    #: None until the first deal with this setup and bet.
    feature_state: FeatureState | None = None
    stage_index: int = 0
    #: The first hand of each settled stage of the round that is showing.
    stage_hands: tuple[HandResult, ...] = ()
    #: The feature's state in each settled stage of the latest round.
    stage_states: tuple[FeatureState, ...] = ()
    last_round: Round | None = None
    status: Status = Status(StatusKind.GAME_STARTED)

    @property
    def wager(self) -> Wager:
        """The current wager. The points rules pay as for a bet of 1."""
        fee = self.setup.pay_table.fee
        bet = self.bet if self.setup.rules.is_staked else 1
        return Wager(MAX_BET if fee else bet, self.setup.hand_count, fee)

    @property
    def stake(self) -> int:
        """The credits that a round costs."""
        return self.wager.stake if self.setup.rules.is_staked else 0

    @property
    def seen_cards(self) -> tuple[Card, ...]:
        """The cards that earlier rounds took from this deck."""
        card_counts = Counter(self.setup.pay_table.cards)
        card_counts.subtract(Counter([*self.deck, *self.cards]))
        return tuple(card_counts.elements())

    @property
    def is_round_unfinished(self) -> bool:
        """Whether a stake has been paid for a draw or a deal that is still to come."""
        return self.phase is Phase.HOLDING or self.stage_index > 0

    @property
    def can_deal(self) -> bool:
        """Whether the phase allows a deal."""
        return self.phase is Phase.READY

    @property
    def can_draw(self) -> bool:
        """Whether the phase allows a draw."""
        return self.phase is Phase.HOLDING

    @property
    def can_pay_stake(self) -> bool:
        """Whether the balance covers the next deal."""
        return self.is_round_unfinished or self.stake <= self.credits

    def compute_covered_bet(self, hand_count: int) -> int:
        """Return the greatest bet on ``hand_count`` hands that the balance covers.

        If it covers none, the result is 1.
        """
        return max(1, min(MAX_BET, self.credits // hand_count))

    def change_bet(self, bet: int) -> None:
        """Set the bet to ``bet``, or to the balance if that is less."""
        previous_wager = self.wager
        self.bet = min(bet, self.compute_covered_bet(1))
        if self.wager != previous_wager:
            # Multipliers earned at a low stake must not apply to a high one.
            self.feature_state = None

    def change_setup(self, setup: Setup) -> None:
        """Switch to ``setup``, with a full deck and the cards face down."""
        self.setup = setup
        self.cards = ()
        self.held_positions = frozenset()
        self.feature_state = None
        self.stage_index = 0
        self.stage_hands = ()
        self.last_round = None
        self.phase = self._get_idle_phase()
        self.status = Status(StatusKind.SETUP_CHANGED)
        self.restore_deck()

    def restore_deck(self) -> None:
        """Return every card to the deck, and shuffle it."""
        self.deck.shuffle(self.setup.pay_table.cards)

    def deal_cards(self, auto_hold: HoldPolicy | None) -> None:
        """Charge the stake and deal. If the rules have no draw, settle as well."""
        pay_table = self.setup.pay_table
        self._charge_stake()
        must_reshuffle = len(self.deck) < self.setup.rules.max_cards_per_round
        if must_reshuffle:
            self.restore_deck()
        self.cards = tuple(self.deck.deal() for _ in range(HAND_SIZE))
        self.feature_state = pay_table.feature.begin_deal(
            self.get_feature_state(), self.deck.rng
        )
        self.phase = Phase.HOLDING
        self.last_round = None
        self.stage_hands = self.stage_hands[: self.stage_index]
        self.held_positions = frozenset()
        self.status = Status(StatusKind.CARDS_DEALT)
        if not self.setup.rules.allows_draw:
            self._settle_hands([self.cards], self.seen_cards)
        elif auto_hold:
            self.held_positions = auto_hold(
                pay_table, self.cards, self.wager.bet, self.seen_cards
            )
        self.auto_held_positions = self.held_positions
        self.status = self.status._replace(was_reshuffled=must_reshuffle)

    def draw_cards(self) -> None:
        """Replace the discards of every hand, and settle."""
        seen_cards = self.seen_cards
        # Always five cards a hand, so that a seed's later deals ignore the holds.
        samples = [
            self.deck.sample_cards(HAND_SIZE) for _ in range(self.setup.hand_count - 1)
        ]
        card_sources = [self.deck.deal, *(sample.pop for sample in samples)]
        self._settle_hands(list(map(self._replace_discards, card_sources)), seen_cards)

    def get_feature_state(self) -> FeatureState:
        """Return ``feature_state``, or the feature's initial state if it is None."""
        if self.feature_state is None:
            return self.setup.pay_table.feature.create_state(self.wager)
        return self.feature_state

    def _get_idle_phase(self) -> Phase:
        is_bankrupt = self.setup.rules.is_staked and not self.credits
        return Phase.GAME_OVER if is_bankrupt and not self.stage_index else Phase.READY

    def _replace_discards(self, deal_card: Callable[[], Card]) -> tuple[Card, ...]:
        cards = list(self.cards)
        for position in range(HAND_SIZE):
            if position not in self.held_positions:
                cards[position] = deal_card()
        return tuple(cards)

    def _settle_hands(
        self, final_hands: list[tuple[Card, ...]], seen_cards: tuple[Card, ...]
    ) -> None:
        pay_table = self.setup.pay_table
        feature = pay_table.feature
        wager = self.wager
        feature_state = self.get_feature_state()
        multipliers = feature.get_multipliers(feature_state, wager)
        hands = []
        pay_lines = []
        for cards, multiplier in zip(final_hands, multipliers, strict=True):
            index = pay_table.find_pay_line_index(cards, wager.bet)
            pay_line = None if index is None else pay_table.lines[index]
            pay = pay_line.get_pay(wager.bet) if pay_line else 0
            pay_lines.append(pay_line)
            hands.append(HandResult(cards, index, pay * multiplier, multiplier))
        self.last_round = Round(
            self.setup,
            wager,
            self.cards,
            self.held_positions,
            seen_cards,
            tuple(hands),
            self.stage_index,
            feature_state,
        )
        self.cards = final_hands[0]
        self.stage_hands = (*self.stage_hands[: self.stage_index], hands[0])
        self.stage_states = (*self.stage_states[: self.stage_index], feature_state)
        self.feature_state = feature.settle_hands(feature_state, wager, pay_lines)
        is_continuing = feature.continues_round(self.feature_state)
        self.stage_index = self.stage_index + 1 if is_continuing else 0
        self.status = Status(StatusKind.ROUND_SETTLED)
        self._pay_win(self.last_round.win)

    def _charge_stake(self) -> None:
        if not self.stage_index:
            self.credits -= self.stake

    def _add_to_balance(self, win: int) -> None:
        if self.setup.rules.is_staked:
            self.credits += win
        else:
            self.points += win

    def _pay_win(self, win: int) -> None:
        self._add_to_balance(win)
        if self.setup.rules.is_staked:
            # Shuffling now, not at the deal, lets a teacher stack the next round.
            self.restore_deck()
        self.phase = self._get_idle_phase()
        if not self.stage_index:
            self.change_bet(self.bet)


class PracticeState(GameState):
    """The state in test mode: any deal or draw is allowed, on its own balance."""

    @classmethod
    def from_state(cls, state: GameState) -> PracticeState:
        """Return a copy of ``state`` that shares nothing mutable with it."""
        copy = cls(*(getattr(state, field.name) for field in fields(state)))
        copy.deck = state.deck.copy()
        # A new shuffle keeps test mode from revealing the real game's next cards.
        unseen_cards = Counter(state.deck)
        if len(state.deck) == len(state.setup.pay_table.cards):
            unseen_cards -= Counter(state.cards)
        copy.deck.shuffle(unseen_cards.elements())
        copy.credits = PRACTICE_CREDITS
        copy.status = Status(StatusKind.TEST_MODE_STARTED)
        return copy

    @property
    def is_round_unfinished(self) -> bool:
        return False

    @property
    def can_deal(self) -> bool:
        return True

    @property
    def can_draw(self) -> bool:
        return True

    @property
    def can_pay_stake(self) -> bool:
        return True

    def compute_covered_bet(self, hand_count: int) -> int:
        return MAX_BET

    def draw_cards(self) -> None:
        if len(self.deck) < HAND_SIZE:
            self.deck.shuffle([*self.deck, *self.seen_cards])
        super().draw_cards()

    def _charge_stake(self) -> None:
        """Charge the stake, after refilling a balance that cannot pay it."""
        if self.credits < self.stake and not self.stage_index:
            self.credits += max(PRACTICE_CREDITS, self.stake)
        super()._charge_stake()

    def _pay_win(self, win: int) -> None:
        """Pay ``win``, and keep the deck, so that the player can draw again."""
        self._add_to_balance(win)
