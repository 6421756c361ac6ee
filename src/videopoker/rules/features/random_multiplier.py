"""A multiplier that is sometimes shown on the deal, as in Super Times Pay."""
from __future__ import annotations

import random
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Mapping, Sequence

from ..errors import TableError
from ..text import quote_input
from ..validation import require_integer
from ..wager import Wager
from .base import FeatureState, PlainRound, StateDescription, require_state_length
from .parameters import (
    MAX_MULTIPLIER,
    decode_probability,
    decode_rational,
    draw_event,
    encode_rational,
    get_values,
)

if TYPE_CHECKING:
    from ..pay_table import PayLine

_DIE_FACES = range(1, 7)
#: For each sum of two dice, the rolls that give it.
_ROLLS_BY_SUM = {
    total: [(face, total - face) for face in _DIE_FACES if total - face in _DIE_FACES]
    for total in range(2, 13)
}


@dataclass(frozen=True)
class RandomMultiplier(PlainRound):
    """With ``probability``, one multiplier, drawn by weight, applies to every hand.

    The state is the multiplier, followed by the two faces if it is a roll of dice.
    """

    KIND = "random multiplier"
    probability: Fraction
    #: Pairs of a multiplier and its weight, in ascending order.
    weights: tuple[tuple[int, Fraction], ...]

    @classmethod
    def decode_parameters(cls, parameters: Mapping[str, Any]) -> RandomMultiplier:
        """Return the feature in the ``[feature]`` section ``parameters``."""
        chance, weights = get_values(parameters, ["chance", "weights"])
        if not isinstance(weights, Mapping):
            raise TableError(
                "'weights' must be a table such as { 2 = 17, 3 = 33 }, "
                f"not {quote_input(weights)}"
            )
        weights_by_multiplier = {
            _decode_multiplier(key): decode_rational(weight, "weights")
            for key, weight in weights.items()
        }
        if len(weights_by_multiplier) < len(weights):
            raise TableError("'weights' gives a multiplier twice")
        if not any(weights_by_multiplier.values()):
            raise TableError("'weights' needs a weight greater than 0")
        probability = decode_probability(chance, "chance")
        return cls(probability, tuple(sorted(weights_by_multiplier.items())))

    def encode_parameters(self) -> dict[str, object]:
        return {
            "kind": self.KIND,
            "chance": encode_rational(self.probability),
            "weights": {
                str(multiplier): encode_rational(weight)
                for multiplier, weight in self.weights
            },
        }

    @property
    def multiplier_probabilities(self) -> dict[int, Fraction]:
        """The probability of each multiplier in a round, 1 included."""
        total_weight = sum(weight for _, weight in self.weights)
        probabilities = {1: 1 - self.probability}
        for multiplier, weight in self.weights:
            probabilities.setdefault(multiplier, Fraction(0))
            probabilities[multiplier] += self.probability * weight / total_weight
        return {key: value for key, value in probabilities.items() if value}

    @property
    def is_dice_roll(self) -> bool:
        """Whether the multiplier is distributed as the sum of two dice."""
        unit_weight = self.weights[0][1]
        return dict(self.weights) == {
            total: unit_weight * len(rolls) for total, rolls in _ROLLS_BY_SUM.items()
        }

    def create_state(self, wager: Wager) -> FeatureState:
        return (1,)

    def require_state(self, state: object, wager: Wager) -> FeatureState:
        requirement = "a tuple of the multiplier and any two dice, such as (5,)"
        multiplier, *faces = require_state_length(state, [1, 3], requirement)
        return (
            require_integer(multiplier, "the multiplier", 1, MAX_MULTIPLIER),
            *(require_integer(face, "a die", 1, len(_DIE_FACES)) for face in faces),
        )

    def begin_deal(self, state: FeatureState, rng: random.Random) -> FeatureState:
        if not draw_event(self.probability, rng):
            return (1,)
        multipliers = [multiplier for multiplier, _ in self.weights]
        weights = [float(weight) for _, weight in self.weights]
        [multiplier] = rng.choices(multipliers, weights)
        faces = rng.choice(_ROLLS_BY_SUM[multiplier]) if self.is_dice_roll else ()
        return (multiplier, *faces)

    def settle_hands(
        self, state: FeatureState, wager: Wager, pay_lines: Sequence[PayLine | None]
    ) -> FeatureState:
        return self.create_state(wager)

    def get_multipliers(self, state: FeatureState, wager: Wager) -> Sequence[int]:
        return (state[0],) * wager.hand_count

    def describe_state(
        self, state: FeatureState, wager: Wager, pay_lines: Sequence[PayLine]
    ) -> StateDescription:
        return StateDescription(has_dice=self.is_dice_roll, dice=state[1:])


def _decode_multiplier(key: object) -> int:
    text = str(key).strip()
    value = int(text) if text.isdecimal() and len(text) < 10 else key
    return require_integer(value, "a multiplier in 'weights'", 1, MAX_MULTIPLIER)
