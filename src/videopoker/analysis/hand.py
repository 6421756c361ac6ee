"""The exact value of all 32 holds of one deal."""
from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Iterable, NamedTuple, Sequence, Sized

import numpy as np

from ..rules import (
    JOKER,
    MAX_BET,
    Card,
    CardError,
    InputError,
    PayLine,
    PayTable,
    Suit,
    Wager,
    format_cards,
)
from ..rules.cards import HAND_SIZE, CardsLike
from ..rules.features import FeatureState
from ..rules.features.ultimate_x import UltimateX
from ..rules.validation import require_positions
from ..tables import DEFAULT_PAY_TABLE_NAME, TableLike, load_table
from .arrays import Int64Array, NumberArray
from .hold_masks import (
    HELD_CARD_COUNTS,
    HOLD_COUNT,
    compute_draw_counts,
    exclude_discards,
    pack_hold_mask,
    unpack_hold_mask,
)
from .outcomes import Outcomes, get_outcomes, get_pays
from .rank_sets import RANK_AXIS_SIZE
from .royal_orders import count_ordered_draws, find_royal_pay_lines

_HELD_POSITIONS = tuple(map(unpack_hold_mask, range(HOLD_COUNT)))
#: Of tied holds, the one with more cards is listed first.
_TIE_ORDER = sorted(range(HOLD_COUNT), key=lambda mask: -HELD_CARD_COUNTS[mask])
_REPR_HOLD_COUNT = 5
#: A joker is wild, so the suit that it is given here has no effect.
_SUIT_INDICES = {None: 0, **{suit: index for index, suit in enumerate(Suit)}}


class HoldResult(NamedTuple):
    """One hold of a deal, and the outcomes of all its draws."""

    cards: tuple[Card, ...]
    positions: frozenset[int]
    #: [pay_line]: the number of draws that win it.
    pay_line_counts: Sequence[int]
    draw_count: int
    #: The credits won, summed over all draws.
    total_win: int
    bet: int
    #: The mean of the multipliers in force.
    multiplier: Fraction | int = 1
    #: What it is worth to later deals, per credit bet; None if none depends on it.
    future_value: Fraction | float | None = None

    @property
    def exact(self) -> Fraction:
        """The expected win of this deal per credit bet, with its multipliers."""
        return Fraction(self.total_win * self.multiplier, self.draw_count * self.bet)

    @property
    def value(self) -> Fraction | float:
        """``exact`` plus ``future_value``: what perfect play maximizes."""
        return self.exact + (self.future_value or 0)

    @property
    def ev(self) -> float:
        """The expected win per credit bet, as a float."""
        return float(self.total_win * self.multiplier / (self.draw_count * self.bet))

    @property
    def probabilities(self) -> list[float]:
        """The probability of each pay line."""
        return [count / self.draw_count for count in self.pay_line_counts]

    def __repr__(self) -> str:
        return f"<Hold {format_cards(self.cards) or 'nothing'}: {_format_value(self)}>"


@dataclass(frozen=True, repr=False)
class HandAnalysis:
    """A deal and its 32 ``holds``, by descending value."""

    table: PayTable
    bet: int
    cards: tuple[Card, ...]
    #: The other cards that cannot be drawn.
    gone: tuple[Card, ...]
    holds: tuple[HoldResult, ...]
    #: The state of the round feature, in which the holds are valued.
    feature_state: FeatureState = ()
    hand_count: int = 1

    @property
    def best(self) -> HoldResult:
        """The best hold; of exact ties, one with the most cards."""
        return self.holds[0]

    @property
    def ties(self) -> tuple[HoldResult, ...]:
        """Every hold whose value equals that of ``best``."""
        best_value = self.best.value
        return tuple(hold for hold in self.holds if hold.value == best_value)

    @property
    def pay_line(self) -> PayLine | None:
        """The pay line that the cards win as dealt."""
        return self.table.score(self.cards, self.bet)

    @property
    def win(self) -> int:
        """The credits that the cards win as dealt."""
        return self.table.win(self.cards, self.bet)

    def hold(self, positions: Iterable[int]) -> HoldResult:
        """Return the result of holding the cards at ``positions``, each 0 to 4."""
        held_positions = require_positions(positions)
        return next(hold for hold in self.holds if hold.positions == held_positions)

    def cost(self, hold: HoldResult) -> Fraction | float:
        """Return the expected loss of ``hold`` against ``best``, per credit bet."""
        return self.best.value - self._require_hold(hold).value

    def is_tied(self, hold: HoldResult) -> bool:
        """Return whether another hold has the same value as ``hold``."""
        value = self._require_hold(hold).value
        return sum(other_hold.value == value for other_hold in self.holds) > 1

    def _require_hold(self, hold: HoldResult) -> HoldResult:
        if not isinstance(hold, HoldResult) or hold not in self.holds:
            raise InputError(
                "hold must be a HoldResult of this analysis, such as hold([0, 2]), "
                f"not {hold!r:.60}"
            )
        return hold

    def __repr__(self) -> str:
        title = f"{format_cards(self.cards)} on {self.table.name}, bet {self.bet}"
        rows = [
            f"  {format_cards(hold.cards) or 'nothing':15}{_format_value(hold, 9)}"
            for hold in self.holds[:_REPR_HOLD_COUNT]
        ]
        footer = f"  and {len(self.holds) - _REPR_HOLD_COUNT} more holds"
        return "\n".join([title, *rows, footer])


def analyze_hand(
    cards: CardsLike,
    table: TableLike = DEFAULT_PAY_TABLE_NAME,
    bet: int = MAX_BET,
    gone: CardsLike = (),
    *,
    plays: int | None = None,
    feature_state: FeatureState | None = None,
) -> HandAnalysis:
    """Return the exact value of every hold of ``cards``, on ``table`` at ``bet``.

    ``gone`` are further cards that cannot be drawn. For a game with a round feature,
    ``plays`` is the number of hands, and ``feature_state`` is as in ``Game``; they
    default to those of a new game. In Ultimate X, ``feature_state`` implies ``plays``.

    >>> analyze_hand("As Qs Ts 7d 3s").best
    <Hold As Qs Ts: 1.2868>
    """
    pay_table = load_table(table)
    if plays is None:
        plays = _infer_hand_count(pay_table, feature_state)
    wager = pay_table.create_wager(bet, plays)
    bet = wager.bet
    if feature_state is None:
        feature_state = pay_table.feature.create_state(wager)
    else:
        feature_state = pay_table.feature.require_state(feature_state, wager)
    hand = pay_table.parse_hand(cards)
    removed_cards = pay_table.parse_cards(gone)
    remaining_count = _count_remaining_cards(pay_table, hand, removed_cards)
    counts = count_draws(pay_table, bet, [hand], removed_cards)[:, 0]
    total_wins = (counts @ np.array(get_pays(pay_table, bet), np.int64)).tolist()
    pay_line_counts = counts[:, :-1].tolist()
    draw_counts = compute_draw_counts(remaining_count)
    held_cards = _list_held_cards(hand)
    # With a common denominator, the order and the ties are exact.
    scale = lcm(*draw_counts)
    hold_masks = sorted(
        _TIE_ORDER, key=lambda mask: -total_wins[mask] * scale // draw_counts[mask]
    )
    holds = [
        HoldResult(
            held_cards[mask],
            _HELD_POSITIONS[mask],
            pay_line_counts[mask],
            draw_counts[mask],
            total_wins[mask],
            bet,
        )
        for mask in hold_masks
    ]
    if pay_table.has_ordered_royal:
        holds = _apply_royal_orders(holds, pay_table, hand, removed_cards)
    if pay_table.needs_stake:
        holds = _apply_feature(holds, pay_table, wager, feature_state)
    return HandAnalysis(
        pay_table,
        bet,
        hand,
        removed_cards,
        tuple(holds),
        feature_state,
        wager.hand_count,
    )


def _infer_hand_count(pay_table: PayTable, feature_state: object) -> int | None:
    """Return the length of an Ultimate X state if that many hands are on offer."""
    if isinstance(pay_table.feature, UltimateX) and isinstance(feature_state, Sized):
        if len(feature_state) in pay_table.hand_counts:
            return len(feature_state)
    return None


def _format_value(hold: HoldResult, width: int = 1) -> str:
    """Return the value by which ``hold`` is ranked, with its parts if it has two."""
    text = f"{float(hold.value):{width}.4f}"
    if hold.future_value is None:
        return text
    return f"{text} = {hold.ev:.4f} now + {float(hold.future_value):.4f} later"


def _apply_royal_orders(
    holds: list[HoldResult],
    pay_table: PayTable,
    hand: Sequence[Card],
    removed_cards: Sequence[Card],
) -> list[HoldResult]:
    """Return ``holds``, sorted, with each draw counted once in each of its orders."""
    bet = holds[0].bet
    pays = get_pays(pay_table, bet)
    royal_lines = find_royal_pay_lines(pay_table, bet)
    ordered_holds = []
    for hold in holds:
        counts = [*hold.pay_line_counts, hold.draw_count - sum(hold.pay_line_counts)]
        counts = count_ordered_draws(
            counts, royal_lines, hand, hold.positions, removed_cards
        )
        ordered_holds.append(
            hold._replace(
                pay_line_counts=counts[:-1],
                draw_count=sum(counts),
                total_win=sum(count * pay for count, pay in zip(counts, pays)),
            )
        )
    return _sort_holds(ordered_holds)


def _sort_holds(holds: list[HoldResult]) -> list[HoldResult]:
    return sorted(holds, key=lambda hold: (-hold.value, -len(hold.cards)))


def _apply_feature(
    holds: list[HoldResult], pay_table: PayTable, wager: Wager, state: FeatureState
) -> list[HoldResult]:
    """Return ``holds`` with their multiplier and future value in ``state``, sorted."""
    from .features.solve import solve_game

    multipliers = pay_table.feature.get_multipliers(state, wager)
    mean_multiplier = Fraction(sum(multipliers), len(multipliers))
    future_values = solve_game(pay_table, wager).compute_future_values(holds, state)
    valued_holds = [
        hold._replace(multiplier=mean_multiplier, future_value=future_value)
        for hold, future_value in zip(holds, future_values or [None] * len(holds))
    ]
    return _sort_holds(valued_holds)


def count_draws(
    pay_table: PayTable,
    bet: int,
    deals: Sequence[Sequence[Card]],
    removed_cards: Sequence[Card],
) -> Int64Array:
    """Return ``[hold, deal, pay_line]``: the number of draws that win the pay line.

    The last pay line index is for no win. ``removed_cards`` cannot be drawn.
    """
    outcomes = get_outcomes(pay_table, bet)
    base_counts, corrections_by_suit = _count_outcomes_without(
        outcomes, tuple(removed_cards)
    )
    # [position, deal]
    ranks = np.array([[card.rank for card in deal] for deal in deals], np.intp).T
    counts = base_counts.take(outcomes.rank_sets.find_subsets(ranks), axis=0)
    wild_ranks = pay_table.wild_ranks
    # [suit, deal]: the mask of the cards that are of the suit, or wild.
    suit_masks = np.array(
        [[_pack_suit_mask(deal, suit, wild_ranks) for deal in deals] for suit in Suit],
        np.intp,
    )
    # [suit, hold, deal]
    off_suit_masks = (
        np.arange(HOLD_COUNT, dtype=np.intp)[:, None] & ~suit_masks[:, None]
    )
    suited_sets = outcomes.suited_sets
    subsets_by_suit = np.where(
        off_suit_masks, suited_sets.invalid_index, suited_sets.find_subsets(ranks)
    )
    for corrections, subsets in zip(corrections_by_suit, subsets_by_suit):
        np.add(counts, corrections.take(subsets, axis=0), out=counts)
    counts = counts.astype(np.int64, copy=False)
    exclude_discards(counts)
    return counts


def _count_remaining_cards(
    pay_table: PayTable, hand: Sequence[Card], removed_cards: Sequence[Card]
) -> int:
    """Return the number of cards that can be drawn, or raise CardError."""
    joker_count = pay_table.deck_spec.joker_count
    for card in sorted(set(hand).intersection(removed_cards)):
        deck_count = joker_count if card == JOKER else 1
        if hand.count(card) + removed_cards.count(card) > deck_count:
            raise CardError(f"{card} cannot be both dealt and gone")
    remaining_count = len(pay_table.cards) - HAND_SIZE - len(removed_cards)
    if remaining_count < HAND_SIZE:
        raise CardError(
            f"too many cards are gone: a draw needs five, and {remaining_count} remain"
        )
    return remaining_count


@lru_cache(maxsize=4)
def _count_outcomes_without(
    outcomes: Outcomes, removed_cards: tuple[Card, ...]
) -> tuple[NumberArray, tuple[NumberArray, ...]]:
    """Return the base counts and each suit's corrections, without ``removed_cards``."""
    if not removed_cards:
        return outcomes.base_counts, (outcomes.correction_counts,) * len(Suit)
    # [suit, rank]
    removed_counts = np.zeros((len(Suit), RANK_AXIS_SIZE), np.int8)
    for card in removed_cards:
        removed_counts[_SUIT_INDICES[card.suit], card.rank] += 1
    totals = removed_counts.sum(axis=0, dtype=np.int8)
    wild_ranks = sorted(outcomes.deck_spec.wild_ranks)
    removed_counts[:, wild_ranks] = totals[wild_ranks]
    return (
        outcomes.count_base_outcomes(outcomes.rank_sets.supply - totals),
        tuple(outcomes.count_corrections(outcomes.suited_sets.supply - removed_counts)),
    )


def _pack_suit_mask(
    hand: Sequence[Card], suit: Suit, wild_ranks: frozenset[int]
) -> int:
    """Return the mask of the cards in ``hand`` that have ``suit``, or are wild."""
    return pack_hold_mask(
        position
        for position, card in enumerate(hand)
        if card.suit is suit or card.rank in wild_ranks
    )


def _list_held_cards(hand: Sequence[Card]) -> list[tuple[Card, ...]]:
    """Return ``[hold]``: the cards that it holds from ``hand``."""
    held_cards: list[tuple[Card, ...]] = [()]
    for card in hand:
        held_cards += [(*cards, card) for cards in held_cards]
    return held_cards
