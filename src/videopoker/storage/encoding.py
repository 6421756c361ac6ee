"""The JSON forms of pay tables and game states."""
from __future__ import annotations

import json
from functools import lru_cache
from typing import Any

from ..rules import Deck, HandResult, PayTable, Phase, Rules, Setup, format_cards
from ..rules.features import FeatureState
from ..rules.state import GameState
from ..rules.validation import require_integer
from ..rules.wager import require_bet
from ..tables.files import decode_pay_table, encode_pay_table


@lru_cache(maxsize=64)
def serialize_pay_table(pay_table: PayTable) -> str:
    """Return all of ``pay_table`` as JSON, so that it does not depend on its file."""
    return json.dumps(encode_pay_table(pay_table))


@lru_cache(maxsize=64)
def deserialize_pay_table(text: str) -> PayTable:
    """Return the pay table in ``text``, the result of :func:`serialize_pay_table`."""
    return decode_pay_table(json.loads(text))


def encode_game(state: GameState) -> dict[str, Any]:
    """Return ``state`` as JSON data, with its deck, so a restart changes no draw."""
    feature_state = state.feature_state
    return {
        "table": serialize_pay_table(state.setup.pay_table),
        "rules": state.setup.rules.value,
        "plays": state.setup.hand_count,
        "credits": state.credits,
        "points": state.points,
        "bet": state.bet,
        "phase": state.phase.value,
        "cards": format_cards(state.cards),
        "held": sorted(state.held_positions),
        "auto_held": sorted(state.auto_held_positions),
        "deck": format_cards(state.deck),
        "feature_state": None if feature_state is None else list(feature_state),
        "stage_index": state.stage_index,
        "stage_hands": [
            [format_cards(hand.cards), *hand[1:]]
            for hand in state.stage_hands[: state.stage_index]
        ],
        "stage_states": list(map(list, state.stage_states[: state.stage_index])),
    }


def decode_game(saved_game: dict[str, Any]) -> GameState:
    """Return the state in ``saved_game``, the result of :func:`encode_game`."""
    pay_table = deserialize_pay_table(saved_game["table"])
    deck_cards = pay_table.parse_cards(saved_game["deck"])
    deck = Deck()
    deck.shuffle(deck_cards)
    deck.stack(deck_cards)
    # A game that an earlier release saved can lack the keys that are read with get().
    feature_state = saved_game.get("feature_state")
    return GameState(
        setup=Setup(pay_table, Rules(saved_game["rules"]), saved_game["plays"]),
        deck=deck,
        credits=int(saved_game["credits"]),
        points=int(saved_game["points"]),
        bet=require_bet(saved_game["bet"]),
        phase=Phase(saved_game["phase"]),
        cards=pay_table.parse_cards(saved_game["cards"]),
        held_positions=frozenset(saved_game["held"]),
        auto_held_positions=frozenset(saved_game["auto_held"]),
        feature_state=None if feature_state is None else _decode_state(feature_state),
        stage_index=require_integer(saved_game.get("stage_index", 0), "stage_index", 0),
        stage_hands=tuple(
            HandResult(pay_table.parse_hand(cards), pay_line_index, win, multiplier)
            for cards, pay_line_index, win, multiplier in saved_game.get(
                "stage_hands", ()
            )
        ),
        stage_states=tuple(map(_decode_state, saved_game.get("stage_states", ()))),
    )


def _decode_state(values: list[object]) -> FeatureState:
    return tuple(require_integer(value, "a feature_state value") for value in values)
