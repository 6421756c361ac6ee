"""A game's round feature as plain data."""
from __future__ import annotations

from functools import lru_cache
from typing import Sequence

from ..reports.card_face import CardFace, build_card_faces
from ..rules import Card, Game, HandResult, PayTable, Wager
from ..rules.auto_hold import find_winning_positions
from ..rules.cards import JOKER, STANDARD_CARDS
from ..rules.features import FeatureState, PlainRound
from ..rules.features.base import StateDescription
from .view_state import FeatureView, HandView, LevelView


def build_hand_view(hand: HandResult, pay_table: PayTable) -> HandView:
    """Return the settled ``hand`` of ``pay_table`` as plain data."""
    faces_by_card = _build_faces_by_card(pay_table.wild_ranks)
    faces = tuple(faces_by_card[card] for card in hand.cards)
    if hand.pay_line_index is None or not hand.win:
        return HandView(faces, hand.pay_line_index, hand.win)
    pay_line = pay_table.lines[hand.pay_line_index]
    positions = find_winning_positions(pay_table, hand.cards, pay_line)
    return HandView(faces, hand.pay_line_index, hand.win, tuple(sorted(positions)))


@lru_cache(maxsize=8)
def _build_faces_by_card(wild_ranks: frozenset[int]) -> dict[Card, CardFace]:
    cards = [*STANDARD_CARDS, JOKER]
    return dict(zip(cards, build_card_faces(cards, wild_ranks)))


def build_game_feature_view(game: Game) -> FeatureView | None:
    """Return the feature of ``game`` for the cards showing, or None if it has none."""
    last_round = game.last_round
    if last_round is None:
        state, next_state = game.feature_state, None
    else:
        state, next_state = last_round.feature_state, game.feature_state
    return build_feature_view(
        game.table, game.wager, state, next_state, game.stage_hands, game.stage_states
    )


def build_feature_view(
    pay_table: PayTable,
    wager: Wager,
    state: FeatureState,
    next_state: FeatureState | None = None,
    stage_hands: Sequence[HandResult] = (),
    stage_states: Sequence[FeatureState] = (),
) -> FeatureView | None:
    """Return the feature of ``pay_table`` in ``state``, or None if it has none.

    ``next_state`` is given once the hand is settled. ``stage_hands`` and
    ``stage_states`` are those of the round's settled stages.
    """
    feature = pay_table.feature
    if feature == PlainRound():
        return None
    descriptions = [
        feature.describe_state(stage_state, wager, pay_table.lines)
        for stage_state in (*stage_states, state)
    ]
    description = descriptions[-1]
    return FeatureView(
        multipliers=tuple(feature.get_multipliers(state, wager)),
        is_per_hand=description.is_per_hand,
        next_multipliers=next_state if next_state and description.is_per_hand else (),
        pay_row_multipliers=description.earned_multipliers,
        has_dice=description.has_dice,
        dice=description.dice,
        levels=_build_level_views(pay_table, descriptions, stage_hands),
    )


def _build_level_views(
    pay_table: PayTable,
    descriptions: Sequence[StateDescription],
    stage_hands: Sequence[HandResult],
) -> tuple[LevelView, ...]:
    """Return the levels. ``descriptions`` are of the round's states, in order."""
    current = descriptions[-1]
    free_ride_indices = {
        description.level_index
        for description in descriptions
        if description.has_free_ride
    }
    # A round saved by an earlier release has no past states. Only a free ride leads
    # on from a level without a win.
    past_hands = stage_hands[: current.level_index]
    free_ride_indices |= {i for i, hand in enumerate(past_hands) if not hand.win}
    return tuple(
        LevelView(
            multiplier,
            build_hand_view(stage_hands[index], pay_table)
            if index < len(stage_hands)
            else None,
            is_current=index == current.level_index,
            has_free_ride=index in free_ride_indices,
        )
        for index, multiplier in enumerate(current.level_multipliers)
    )
