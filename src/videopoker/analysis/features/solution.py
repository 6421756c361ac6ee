"""The interface of a solved game."""
from __future__ import annotations

import abc
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Sequence

from ...rules import PayTable, Wager
from ...rules.features import FeatureState
from ..arrays import IntArray
from ..outcomes import get_pays
from ..results import Analysis
from ..solver import Solver

if TYPE_CHECKING:
    from ..hand import HoldResult


class GameSolution(abc.ABC):
    """``pay_table`` at ``wager``, played perfectly or else by ``hold_masks``.

    ``hold_masks`` is ``[deal_class]``. A game with several stages also accepts
    ``[stage, deal_class]``, whose last row serves when the future is not at stake.
    """

    def __init__(
        self, pay_table: PayTable, wager: Wager, hold_masks: IntArray | None = None
    ) -> None:
        self.pay_table = pay_table
        self.wager = wager
        self._fixed_hold_masks = hold_masks

    @cached_property
    def solver(self) -> Solver:
        """The solver of one hand at the plain pays."""
        pays = get_pays(self.pay_table, self.wager.bet)[:-1]
        return Solver(self.pay_table, self.wager.bet, pays)

    @property
    @abc.abstractmethod
    def analysis(self) -> Analysis:
        """The return on the whole stake, the variance and the pay lines' odds."""

    @property
    @abc.abstractmethod
    def state_probabilities(self) -> dict[FeatureState, float]:
        """Each state in which a hold is chosen, and its share of all decisions.

        One state stands for all those that are played alike.
        """

    @abc.abstractmethod
    def get_hold_masks(self, state: FeatureState) -> IntArray:
        """Return ``[deal_class]``: the hold that is played in ``state``."""

    def compute_future_values(
        self, holds: Sequence[HoldResult], state: FeatureState
    ) -> Sequence[Fraction | float] | None:
        """Return what each of ``holds`` is worth to later deals, per credit bet.

        The result is None if no hold in ``state`` affects a later deal.
        """
        return None
