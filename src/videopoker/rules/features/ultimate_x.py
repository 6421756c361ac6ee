"""Ultimate X: each hand's result sets that hand's multiplier for the next round."""
from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Mapping, Sequence

from ..errors import TableError
from ..validation import require_integer
from ..wager import Wager
from .base import FeatureState, PlainRound, StateDescription, require_state_length
from .parameters import MAX_MULTIPLIER, get_values, require_list

if TYPE_CHECKING:
    from ..pay_table import PayLine

#: The solution has a state for each sum of multipliers, which this limit bounds.
MAX_ULTIMATE_X_HANDS = 10


@dataclass(frozen=True)
class UltimateX(PlainRound):
    """The state is the multiplier of each hand. A hand with no pay line earns 1."""

    KIND = "ultimate x"
    hand_counts: tuple[int, ...]

    @classmethod
    def decode_parameters(cls, parameters: Mapping[str, Any]) -> UltimateX:
        """Return the feature in the ``[feature]`` section ``parameters``."""
        [plays] = get_values(parameters, ["plays"])
        hand_counts = tuple(
            require_integer(hand_count, "each of 'plays'", 1, MAX_ULTIMATE_X_HANDS)
            for hand_count in require_list(plays, "plays", 1, MAX_ULTIMATE_X_HANDS)
        )
        if len(set(hand_counts)) < len(hand_counts):
            raise TableError(f"'plays' repeats a number: {list(hand_counts)}")
        return cls(hand_counts)

    def encode_parameters(self) -> dict[str, object]:
        return {"kind": self.KIND, "plays": list(self.hand_counts)}

    def get_earned_multiplier(self, pay_line: PayLine | None, hand_count: int) -> int:
        """Return the multiplier that ``pay_line`` earns with ``hand_count`` hands."""
        if pay_line is None:
            return 1
        is_constant = len(pay_line.multipliers) == 1
        index = 0 if is_constant else self.hand_counts.index(hand_count)
        return pay_line.multipliers[index]

    def get_hand_counts(self) -> Sequence[int]:
        return self.hand_counts

    def validate_pay_lines(self, pay_lines: Sequence[PayLine]) -> None:
        for line_number, pay_line in enumerate(pay_lines, 1):
            if len(pay_line.multipliers) not in (1, len(self.hand_counts)):
                raise TableError(
                    f"pay line {line_number} ({pay_line.name}): 'multiplier' must be "
                    f"one number, or one for each of plays = {list(self.hand_counts)}"
                )

    def create_state(self, wager: Wager) -> FeatureState:
        return (1,) * wager.hand_count

    def require_state(self, state: object, wager: Wager) -> FeatureState:
        count = wager.hand_count
        requirement = f"a tuple of one multiplier for each hand, with plays={count}"
        return tuple(
            require_integer(multiplier, "a multiplier", 1, MAX_MULTIPLIER)
            for multiplier in require_state_length(state, [count], requirement)
        )

    def get_multipliers(self, state: FeatureState, wager: Wager) -> Sequence[int]:
        return state

    def describe_state(
        self, state: FeatureState, wager: Wager, pay_lines: Sequence[PayLine]
    ) -> StateDescription:
        earned_multipliers = tuple(
            self.get_earned_multiplier(pay_line, wager.hand_count)
            for pay_line in pay_lines
        )
        return StateDescription(is_per_hand=True, earned_multipliers=earned_multipliers)

    def settle_hands(
        self, state: FeatureState, wager: Wager, pay_lines: Sequence[PayLine | None]
    ) -> FeatureState:
        return tuple(
            self.get_earned_multiplier(pay_line, wager.hand_count)
            for pay_line in pay_lines
        )
