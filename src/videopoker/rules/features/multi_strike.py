"""Multi-Strike: a win leads to another deal, at a higher multiplier."""
from __future__ import annotations

import random
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Mapping, NamedTuple, Sequence

from ..validation import require_integer
from ..wager import Wager
from .base import FeatureState, PlainRound, StateDescription, require_state_length
from .parameters import (
    MAX_MULTIPLIER,
    decode_probability,
    draw_event,
    encode_rational,
    get_values,
    require_list,
)

if TYPE_CHECKING:
    from ..pay_table import PayLine

MAX_LEVEL_COUNT = 8


class MultiStrikeState(NamedTuple):
    """The fields of the feature's state. ``has_free_ride`` is 0 or 1."""

    level_index: int = 0
    has_free_ride: int = 0


@dataclass(frozen=True)
class MultiStrike(PlainRound):
    """Each level is one hand from a full deck. A win or a free ride leads on."""

    KIND = "multi-strike"
    level_multipliers: tuple[int, ...]
    #: For each level but the last, the probability that its deal shows a free ride.
    free_ride_probabilities: tuple[Fraction, ...]

    @classmethod
    def decode_parameters(cls, parameters: Mapping[str, Any]) -> MultiStrike:
        """Return the feature in the ``[feature]`` section ``parameters``."""
        levels, free_rides = get_values(parameters, ["levels", "free_ride"])
        multipliers = tuple(
            require_integer(multiplier, "each of 'levels'", 1, MAX_MULTIPLIER)
            for multiplier in require_list(levels, "levels", 1, MAX_LEVEL_COUNT)
        )
        count = len(multipliers) - 1
        probabilities = tuple(
            decode_probability(probability, "free_ride")
            for probability in require_list(free_rides, "free_ride", count, count)
        )
        return cls(multipliers, probabilities)

    def encode_parameters(self) -> dict[str, object]:
        return {
            "kind": self.KIND,
            "levels": list(self.level_multipliers),
            "free_ride": list(map(encode_rational, self.free_ride_probabilities)),
        }

    def get_free_ride_probability(self, level_index: int) -> Fraction:
        """Return the probability of a free ride at ``level_index``; 0 at the last."""
        return (*self.free_ride_probabilities, Fraction(0))[level_index]

    def get_hand_counts(self) -> Sequence[int]:
        return (1,)

    def create_state(self, wager: Wager) -> FeatureState:
        return MultiStrikeState()

    def require_state(self, state: object, wager: Wager) -> FeatureState:
        requirement = "a tuple (level_index, has_free_ride)"
        level_index, has_free_ride = require_state_length(state, [2], requirement)
        max_index = len(self.level_multipliers) - 1
        if isinstance(has_free_ride, bool):
            has_free_ride = int(has_free_ride)
        return MultiStrikeState(
            require_integer(level_index, "level_index", 0, max_index),
            require_integer(has_free_ride, "has_free_ride", 0, 1),
        )

    def begin_deal(self, state: FeatureState, rng: random.Random) -> FeatureState:
        level_index = MultiStrikeState(*state).level_index
        has_free_ride = draw_event(self.get_free_ride_probability(level_index), rng)
        return MultiStrikeState(level_index, int(has_free_ride))

    def get_multipliers(self, state: FeatureState, wager: Wager) -> Sequence[int]:
        return (self.level_multipliers[MultiStrikeState(*state).level_index],)

    def settle_hands(
        self, state: FeatureState, wager: Wager, pay_lines: Sequence[PayLine | None]
    ) -> FeatureState:
        level_index, has_free_ride = state
        [pay_line] = pay_lines
        if has_free_ride or pay_line and pay_line.get_pay(wager.bet):
            return MultiStrikeState((level_index + 1) % len(self.level_multipliers))
        return MultiStrikeState()

    def continues_round(self, state: FeatureState) -> bool:
        return MultiStrikeState(*state).level_index > 0

    def describe_state(
        self, state: FeatureState, wager: Wager, pay_lines: Sequence[PayLine]
    ) -> StateDescription:
        level_index, has_free_ride = state
        return StateDescription(
            level_multipliers=self.level_multipliers,
            level_index=level_index,
            has_free_ride=bool(has_free_ride),
        )
