"""What the application lends to its tools."""
from __future__ import annotations

from typing import Callable, NamedTuple

from ...rules import MoveError, PayTable
from ..controller import Controller
from ..events import Event
from ..interaction import Interaction
from ..profile import ViewProfile
from ..session import Session

_SEED_BIT_COUNT = 63


class ToolContext(NamedTuple):
    """The parts of the application that a tool can use."""

    session: Session
    profile: ViewProfile
    interaction: Interaction
    get_controller: Callable[[], Controller]
    start_drill: Callable[[Controller], None]

    def create_seed(self) -> int:
        """Return a random seed, which repeats in a seeded run and changes no deal."""
        return self.session.game.deck.copy().rng.getrandbits(_SEED_BIT_COUNT)

    def require_game(self, change_description: str) -> None:
        """Raise MoveError during a drill, in which the change would have no effect."""
        if self.get_controller() is not self.session:
            raise MoveError(f"end the drill before {change_description}")

    def select_pay_table(self, pay_table: PayTable) -> list[Event]:
        """Play ``pay_table``, or raise MoveError during a drill."""
        self.require_game("changing the pay table")
        return self.session.select_pay_table(pay_table)
