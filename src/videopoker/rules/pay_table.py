"""Pay tables: which hands win, and how much."""
from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Sequence

from .cards import HAND_SIZE, JOKER, Card, CardsLike, format_cards, parse_cards
from .deck import DeckSpec
from .errors import CardError, InputError, TableError
from .features import PlainRound, RoundFeature
from .hand_condition import HandCondition
from .hands import HandKind
from .pay_table_names import update_quoted_pays
from .ranks import JOKER_RANK
from .scoring import HandScorer
from .text import format_count_in_words, join_words, sanitize_text
from .validation import require_integer
from .wager import BETS, MAX_BET, Wager, require_bet, require_hand_count

MAX_PAY_LINES = 100
MAX_PAY = 10_000_000
MAX_EARNED_MULTIPLIER = 50
MAX_FEE = 1000
MAX_NAME_LENGTH = 100
_EDITED_SUFFIX = ", edited"


@dataclass(frozen=True)
class PayLine:
    """One row of a pay table. ``pays`` are the credits won at bets of 1 to 5."""

    condition: HandCondition
    pays: tuple[int, ...]
    name: str = ""
    #: In Ultimate X, what it earns: one multiplier, or one for each number of hands.
    multipliers: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if len(self.pays) != MAX_BET:
            raise TableError(
                f"a list of pays needs {MAX_BET} numbers, one for each bet, "
                f"not {len(self.pays)}"
            )
        pays = tuple(require_integer(pay, "a pay") for pay in self.pays)
        for bet, pay in zip(BETS, pays):
            if not 0 <= pay <= MAX_PAY * bet:
                raise TableError(
                    f"a pay must be 0 to {MAX_PAY:,} per credit, "
                    f"not {pay:,} at a bet of {bet}"
                )
        object.__setattr__(self, "pays", pays)
        multipliers = tuple(
            require_integer(multiplier, "'multiplier'", 1, MAX_EARNED_MULTIPLIER)
            for multiplier in self.multipliers
        )
        object.__setattr__(self, "multipliers", multipliers)
        name = _sanitize_name(self.name) or self.condition.name
        object.__setattr__(self, "name", name)

    def get_pay(self, bet: int) -> int:
        """Return the credits won at ``bet``."""
        return self.pays[require_bet(bet) - 1]


@dataclass(frozen=True, repr=False)
class PayTable:
    """A variant of the game: its pay lines, deck, round feature and fee."""

    name: str
    lines: tuple[PayLine, ...]
    deck_spec: DeckSpec = DeckSpec()
    feature: RoundFeature = PlainRound()
    #: The credits charged on each hand in addition to the bet, which is then 5.
    fee: int = 0

    def __post_init__(self) -> None:
        if not 1 <= len(self.lines) <= MAX_PAY_LINES:
            raise TableError(
                f"a table needs 1 to {MAX_PAY_LINES} pay lines, not {len(self.lines)}"
            )
        for line_number, pay_line in enumerate(self.lines, 1):
            kickers = pay_line.condition.kickers or ()
            if JOKER_RANK in kickers and not self.deck_spec.joker_count:
                raise TableError(
                    f"pay line {line_number}: a joker kicker needs a joker"
                )
        self.feature.validate_pay_lines(self.lines)
        if self.has_ordered_royal and self.feature != PlainRound():
            raise TableError("'order' cannot be combined with a [feature]")
        object.__setattr__(self, "fee", require_integer(self.fee, "'fee'", 0, MAX_FEE))
        object.__setattr__(self, "name", _sanitize_name(self.name))

    def __repr__(self) -> str:
        return f"<PayTable {self.name}>"

    @property
    def wild_ranks(self) -> frozenset[int]:
        """The ranks that are wild, the joker's among them."""
        return self.deck_spec.wild_ranks

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card of the deck."""
        return self.deck_spec.cards

    @property
    def bets(self) -> Sequence[int]:
        """The bets on offer."""
        return (MAX_BET,) if self.fee else BETS

    @property
    def hand_counts(self) -> Sequence[int]:
        """The numbers of hands on offer; the first is the default."""
        return self.feature.get_hand_counts()

    @cached_property
    def has_ordered_royal(self) -> bool:
        """Whether a pay line depends on the positions of the cards."""
        return any(pay_line.condition.order for pay_line in self.lines)

    @property
    def needs_stake(self) -> bool:
        """Whether it has a fee or a round feature, and so needs the casino rules."""
        return bool(self.fee) or self.feature != PlainRound()

    @property
    def is_plain(self) -> bool:
        """Whether it is plain draw poker: no fee, round feature or ordered royal."""
        return not (self.needs_stake or self.has_ordered_royal)

    @property
    def royal_index(self) -> int | None:
        """The index of the natural or best-paid royal flush that needs no order."""
        sort_keys = {
            index: (pay_line.condition.is_natural, pay_line.get_pay(MAX_BET))
            for index, pay_line in enumerate(self.lines)
            if pay_line.condition.hand_kind is HandKind.ROYAL_FLUSH
            and not pay_line.condition.order
        }
        return max(sort_keys, key=sort_keys.__getitem__, default=None)

    def is_wild(self, card: Card) -> bool:
        """Return whether ``card`` can substitute for any other."""
        return card.rank in self.wild_ranks

    def create_wager(self, bet: int, hand_count: int | None = None) -> Wager:
        """Return the wager of ``bet`` on each hand, or raise InputError if not offered.

        ``hand_count`` defaults to the first of ``hand_counts``.
        """
        bet = require_bet(bet)
        if bet not in self.bets:
            raise InputError(f"the bet on {self.name} is always {MAX_BET}, not {bet}")
        hand_counts = self.hand_counts
        if hand_count is None:
            return Wager(bet, hand_counts[0], self.fee)
        hand_count = require_hand_count(hand_count)
        if hand_count not in hand_counts:
            raise InputError(
                f"the number of hands on {self.name} must be "
                f"{join_words(map(str, hand_counts))}, not {hand_count}"
            )
        return Wager(bet, hand_count, self.fee)

    def parse_cards(self, cards: CardsLike) -> tuple[Card, ...]:
        """Return ``cards`` as a tuple, or raise CardError if the deck lacks any."""
        parsed_cards = parse_cards(cards)
        joker_count = self.deck_spec.joker_count
        if parsed_cards.count(JOKER) > joker_count:
            only_jokers = f"only {format_count_in_words(joker_count, 'joker')}"
            raise CardError(
                f"{self.name} has {only_jokers if joker_count else 'no joker'}"
            )
        return parsed_cards

    def parse_hand(self, cards: CardsLike) -> tuple[Card, ...]:
        """Return ``cards`` as a tuple, or raise CardError unless they are a deal."""
        hand = self.parse_cards(cards)
        if len(hand) != HAND_SIZE:
            detail = f": {format_cards(hand)}" if hand else ""
            raise CardError(f"a hand is five cards, not {len(hand)}{detail}")
        return hand

    def get_precedence(self, bet: int) -> list[int]:
        """Return the pay line indices by descending pay at ``bet``, ties in order."""
        pays = [pay_line.get_pay(bet) for pay_line in self.lines]
        return sorted(range(len(pays)), key=lambda index: -pays[index])

    def find_pay_line_index(self, hand: Sequence[Card], bet: int) -> int | None:
        """Return the index of the pay line that a validated ``hand`` wins, or None."""
        return self._scorers[bet].find_index(hand)

    def score(self, cards: CardsLike, bet: int = MAX_BET) -> PayLine | None:
        """Return the pay line that the hand ``cards`` wins at ``bet``, or None."""
        index = self.find_pay_line_index(self.parse_hand(cards), require_bet(bet))
        return None if index is None else self.lines[index]

    def win(self, cards: CardsLike, bet: int = MAX_BET) -> int:
        """Return the credits that the hand ``cards`` wins at ``bet``."""
        pay_line = self.score(cards, bet)
        return pay_line.get_pay(bet) if pay_line else 0

    def with_pay(self, index: int, credits: int, bet: int = MAX_BET) -> PayTable:
        """Return a copy in which pay line ``index`` pays ``credits`` at ``bet``."""
        line_count = len(self.lines)
        index = require_integer(index, "the index", -line_count, line_count - 1)
        pay_lines = list(self.lines)
        pays = list(pay_lines[index].pays)
        pays[require_bet(bet) - 1] = credits
        pay_lines[index] = replace(pay_lines[index], pays=tuple(pays))
        return self.replace_lines(pay_lines)

    def replace_lines(self, pay_lines: Sequence[PayLine]) -> PayTable:
        """Return a copy with ``pay_lines``, named as edited if they differ."""
        if tuple(pay_lines) == self.lines:
            return self
        max_length = MAX_NAME_LENGTH - len(_EDITED_SUFFIX)
        name = self.name.removesuffix(_EDITED_SUFFIX)
        name = update_quoted_pays(name, self.lines, pay_lines)
        name = name[:max_length] + _EDITED_SUFFIX
        return replace(self, name=name, lines=tuple(pay_lines))

    @cached_property
    def _scorers(self) -> dict[int, HandScorer]:
        return {
            bet: HandScorer(
                {i: self.lines[i].condition for i in self.get_precedence(bet)},
                self.wild_ranks,
            )
            for bet in BETS
        }


def _sanitize_name(name: str) -> str:
    if len(name) > MAX_NAME_LENGTH:
        raise TableError(
            f"a name can have at most {MAX_NAME_LENGTH} characters, not {len(name):,}"
        )
    return sanitize_text(name)
