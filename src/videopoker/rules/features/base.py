"""The interface of a round feature, and the round that has none."""
from __future__ import annotations

import random
from dataclasses import dataclass
from typing import TYPE_CHECKING, Iterable, NamedTuple, Protocol, Sequence

from ..errors import InputError, TableError
from ..validation import require_integer
from ..wager import MAX_HAND_COUNT, Wager

if TYPE_CHECKING:
    from ..pay_table import PayLine

#: What a feature keeps between moves. Being integers, it is immutable and can be saved.
FeatureState = tuple[int, ...]


class StateDescription(NamedTuple):
    """The meaning of a feature state, for display. A feature sets only its fields."""

    #: Whether each hand has its own multiplier, rather than one for all.
    is_per_hand: bool = False
    #: For each pay line, the multiplier that it earns for the next round.
    earned_multipliers: tuple[int, ...] = ()
    #: Whether the multiplier comes from ``dice``, which are empty unless rolled.
    has_dice: bool = False
    dice: tuple[int, ...] = ()
    level_multipliers: tuple[int, ...] = ()
    level_index: int = 0
    has_free_ride: bool = False


class RoundFeature(Protocol):
    """A change to the round: multipliers, or further deals for one stake.

    An implementation is an immutable, hashable value. Its methods are pure, apart from
    the use of ``rng``; the game stores the state that they return.
    """

    def get_hand_counts(self) -> Sequence[int]:
        """Return the numbers of hands on offer; the first is the default."""
        ...

    def validate_pay_lines(self, pay_lines: Sequence[PayLine]) -> None:
        """Raise TableError unless ``pay_lines`` have the data that this needs."""
        ...

    def create_state(self, wager: Wager) -> FeatureState:
        """Return the initial state. A change of ``wager`` starts from it again."""
        ...

    def require_state(self, state: object, wager: Wager) -> FeatureState:
        """Return a caller's ``state`` as a tuple, or raise InputError if invalid."""
        ...

    def begin_deal(self, state: FeatureState, rng: random.Random) -> FeatureState:
        """Return the state after a deal, with its random events drawn from ``rng``."""
        ...

    def get_multipliers(self, state: FeatureState, wager: Wager) -> Sequence[int]:
        """Return the factor on the win of each of ``wager.hand_count`` hands."""
        ...

    def settle_hands(
        self, state: FeatureState, wager: Wager, pay_lines: Sequence[PayLine | None]
    ) -> FeatureState:
        """Return the state after the hands made ``pay_lines``; None is no pay line."""
        ...

    def continues_round(self, state: FeatureState) -> bool:
        """Return whether, in this settled ``state``, the stake buys another deal."""
        ...

    def describe_state(
        self, state: FeatureState, wager: Wager, pay_lines: Sequence[PayLine]
    ) -> StateDescription:
        """Return the meaning of ``state``, in a game that has ``pay_lines``."""
        ...

    def encode_parameters(self) -> dict[str, object]:
        """Return the ``[feature]`` section of a pay table file, or {} for none."""
        ...


@dataclass(frozen=True)
class PlainRound(RoundFeature):
    """One deal and draw at the plain pays. A feature overrides what it changes."""

    def get_hand_counts(self) -> Sequence[int]:
        return range(1, MAX_HAND_COUNT + 1)

    def validate_pay_lines(self, pay_lines: Sequence[PayLine]) -> None:
        for line_number, pay_line in enumerate(pay_lines, 1):
            if pay_line.multipliers:
                raise TableError(
                    f"pay line {line_number}: 'multiplier' needs a [feature] "
                    'with kind = "ultimate x"'
                )

    def create_state(self, wager: Wager) -> FeatureState:
        return ()

    def require_state(self, state: object, wager: Wager) -> FeatureState:
        initial_state = self.create_state(wager)
        requirement = f"like that of a new game, {initial_state}"
        return tuple(
            require_integer(value, "a feature_state value")
            for value in require_state_length(state, [len(initial_state)], requirement)
        )

    def begin_deal(self, state: FeatureState, rng: random.Random) -> FeatureState:
        return state

    def get_multipliers(self, state: FeatureState, wager: Wager) -> Sequence[int]:
        return (1,) * wager.hand_count

    def settle_hands(
        self, state: FeatureState, wager: Wager, pay_lines: Sequence[PayLine | None]
    ) -> FeatureState:
        return state

    def continues_round(self, state: FeatureState) -> bool:
        return False

    def describe_state(
        self, state: FeatureState, wager: Wager, pay_lines: Sequence[PayLine]
    ) -> StateDescription:
        return StateDescription()

    def encode_parameters(self) -> dict[str, object]:
        return {}


def require_state_length(
    state: object, lengths: Sequence[int], requirement: str
) -> tuple[object, ...]:
    """Return the items of ``state`` if their count is in ``lengths``, or raise."""
    if isinstance(state, Iterable) and not isinstance(state, str):
        if len(values := tuple(state)) in lengths:
            return values
    raise InputError(f"feature_state must be {requirement}, not {state!r:.60}")
