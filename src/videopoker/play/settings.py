"""The player's choices, and their stored form."""
from __future__ import annotations

import enum
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Callable, NamedTuple, Sequence

from ..rules import PayTable, Rules, Setup
from ..rules.wager import require_hand_count
from ..storage.encoding import deserialize_pay_table, serialize_pay_table
from ..strategy.source import StrategyLevel, StrategySource
from ..tables import get_default_pay_table

if TYPE_CHECKING:
    from ..storage.store import Store


class AutoHoldMode(enum.Enum):
    """Which cards are held for the player after a deal."""

    OFF = "off"
    SAFE = "safe"
    WINNING = "winning"
    BEST = "best"


class CoachMode(enum.Enum):
    """When the coach gives feedback: never, after the draw, or also before it."""

    OFF = "off"
    REVIEW = "review"
    WARN = "warn"


class CardBack(enum.Enum):
    """A built-in design for the back of the cards."""

    RED = "red"
    BLUE = "blue"
    GREEN = "green"


class Speed(enum.Enum):
    """The speed of animations."""

    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"

    @property
    def duration_scale(self) -> float:
        """The duration of an animation relative to normal speed."""
        return {"slow": 2.0, "normal": 1.0, "fast": 0.5, "instant": 0.0}[self.value]


@dataclass(frozen=True)
class Settings:
    """The player's choices. The casino and points rules each keep a pay table."""

    rules: Rules = Rules.CASINO
    casino_pay_table: PayTable | None = None
    points_pay_table: PayTable | None = None
    hand_count: int = 1
    auto_hold: AutoHoldMode = AutoHoldMode.SAFE
    coach: CoachMode = CoachMode.REVIEW
    #: The strategy that holds are graded against.
    strategy_source: StrategySource = StrategyLevel.PERFECT
    is_four_colour: bool = False
    #: A design, or the path of a photo.
    card_back: CardBack | Path = CardBack.RED
    speed: Speed = Speed.NORMAL
    is_sound_on: bool = True

    @property
    def pay_table_field(self) -> str:
        """The name of the field that has the pay table for ``rules``."""
        return "casino_pay_table" if self.rules.is_staked else "points_pay_table"

    @property
    def hand_counts(self) -> Sequence[int]:
        """The numbers of hands that the selected pay table and rules offer."""
        return self._pay_table.hand_counts if self.rules.is_staked else (1,)

    @property
    def setup(self) -> Setup:
        """The selected setup. A game that lacks ``hand_count`` uses its default."""
        hand_counts = self.hand_counts
        is_offered = self.hand_count in hand_counts
        hand_count = self.hand_count if is_offered else hand_counts[0]
        return Setup(self._pay_table, self.rules, hand_count)

    @property
    def _pay_table(self) -> PayTable:
        return getattr(self, self.pay_table_field) or get_default_pay_table(self.rules)


def load_settings(store: Store) -> Settings:
    """Return the settings in ``store``, with defaults for those that it lacks."""
    values = {
        field_name: store.load_value(codec.key, codec.decode)
        for field_name, codec in _CODECS.items()
    }
    return override_settings(Settings(), values)


def override_settings(settings: Settings, values: dict[str, Any]) -> Settings:
    """Return ``settings`` with the fields named in ``values``, ignoring None."""
    return replace(
        settings, **{name: value for name, value in values.items() if value is not None}
    )


def save_setting(store: Store, settings: Settings, field_name: str) -> None:
    """Write the field ``field_name`` of ``settings`` to ``store``."""
    codec = _CODECS[field_name]
    store.save_value(codec.key, codec.encode(getattr(settings, field_name)))


def _get_enum_value(member: enum.Enum) -> object:
    return member.value


def _encode_card_back(card_back: CardBack | Path) -> str:
    return card_back.value if isinstance(card_back, CardBack) else str(card_back)


def _decode_card_back(text: str) -> CardBack | Path:
    return next((design for design in CardBack if design.value == text), Path(text))


class _Codec(NamedTuple):
    key: str
    decode: Callable[[Any], Any]
    encode: Callable[[Any], object] = _get_enum_value


_CODECS = {
    "rules": _Codec("rules", Rules),
    "casino_pay_table": _Codec(
        "casino_table", deserialize_pay_table, serialize_pay_table
    ),
    "points_pay_table": _Codec(
        "points_table", deserialize_pay_table, serialize_pay_table
    ),
    "hand_count": _Codec("plays", require_hand_count, int),
    "auto_hold": _Codec("auto_hold", AutoHoldMode),
    "coach": _Codec("coach", CoachMode),
    "strategy_source": _Codec("card", StrategyLevel),
    "is_four_colour": _Codec("four_colour", bool, bool),
    "card_back": _Codec("card_back", _decode_card_back, _encode_card_back),
    "speed": _Codec("speed", Speed),
    "is_sound_on": _Codec("sound", bool, bool),
}
