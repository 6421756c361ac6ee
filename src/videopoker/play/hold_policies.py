"""The hold policy of each auto-hold mode."""
from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Sequence

from ..rules import Card, Game, PayTable, Wager
from ..rules.auto_hold import HoldPolicy, select_winning_hold
from ..rules.features import FeatureState
from .settings import AutoHoldMode

if TYPE_CHECKING:
    from ..analysis.hand import HandAnalysis


def analyze_deal(
    pay_table: PayTable,
    hand: Sequence[Card],
    wager: Wager,
    seen_cards: Sequence[Card] = (),
    feature_state: FeatureState | None = None,
) -> HandAnalysis:
    """Return every hold of ``hand``. numpy is imported here, after the first frame.

    If the game is still being solved in the background, this waits for the solution.
    """
    from ..analysis.hand import analyze_hand

    return analyze_hand(
        hand,
        pay_table,
        wager.bet,
        seen_cards,
        plays=wager.hand_count,
        feature_state=feature_state,
    )


def create_hold_policy(mode: AutoHoldMode, game: Game) -> HoldPolicy | None:
    """Return the policy of ``mode``, which reads the feature's state from ``game``."""
    return {
        AutoHoldMode.OFF: None,
        AutoHoldMode.SAFE: partial(_select_safe_hold, game),
        AutoHoldMode.WINNING: select_winning_hold,
        AutoHoldMode.BEST: partial(_select_best_hold, game),
    }[mode]


def _select_best_hold(
    game: Game,
    pay_table: PayTable,
    hand: Sequence[Card],
    bet: int,
    seen_cards: Sequence[Card],
) -> frozenset[int]:
    return _analyze_in_game(game, pay_table, hand, bet, seen_cards).best.positions


def _select_safe_hold(
    game: Game,
    pay_table: PayTable,
    hand: Sequence[Card],
    bet: int,
    seen_cards: Sequence[Card],
) -> frozenset[int]:
    """Return the winning and wild cards, or the best hold if that is better.

    A deal with no winning or wild card is left to the player.
    """
    positions = select_winning_hold(pay_table, hand, bet)
    if not positions:
        return positions
    analysis = _analyze_in_game(game, pay_table, hand, bet, seen_cards)
    is_optimal = not analysis.cost(analysis.hold(positions))
    return positions if is_optimal else analysis.best.positions


def _analyze_in_game(
    game: Game,
    pay_table: PayTable,
    hand: Sequence[Card],
    bet: int,
    seen_cards: Sequence[Card],
) -> HandAnalysis:
    wager = game.wager._replace(bet=bet)
    return analyze_deal(pay_table, hand, wager, seen_cards, game.feature_state)
