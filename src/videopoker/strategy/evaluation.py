"""The return of a game's strategy cards, when they are played as printed."""
from __future__ import annotations

import os
from fractions import Fraction
from functools import cached_property
from typing import Sequence

import numpy as np

from ..analysis.arrays import Int64Array, IntArray, freeze_array
from ..analysis.features.ordered_royal import OrderedRoyalSolution
from ..analysis.features.solve import solve_game
from ..analysis.hold_masks import unpack_hold_mask
from ..rules import MAX_BET, Card, PayTable, Wager
from ..rules.cards import CardsLike
from ..rules.features import FeatureState
from ..rules.features.ultimate_x import UltimateX
from ..tables import DEFAULT_PAY_TABLE_NAME, TableLike, load_table
from .generator import StrategyCardGenerator
from .objective import StageProblem, build_stage_problems, compute_exact_return
from .position_learning import add_position_rules
from .position_rules import compute_priority_masks, is_in_position, list_paid_sequences
from .source import StrategyFile, StrategyLevel, StrategySource, read_strategy_file
from .stage import NumberedRow, Stage, StrategyEntry
from .strategy_card import StrategyCard, find_held_positions
from .strategy_card_text import format_strategy_cards


class Strategy:
    """The ``stages`` of a game: one for each level of Multi-Strike, or else only one.

    ``exact`` is the return on the whole stake. ``level`` is None unless the strategy
    cards were generated for this game.
    """

    def __init__(
        self, stages: Sequence[Stage], wager: Wager, level: StrategyLevel | None = None
    ) -> None:
        self.stages = tuple(stages)
        self.wager = wager
        self.level = level
        self.title = f"{level.value if level else 'custom'} card"
        self.table = stages[0].objective.pay_table
        self.bet = wager.bet
        stage_masks = [stage.hold_masks for stage in stages]
        #: The hold mask of each deal class, in the form for ``evaluate_policy``.
        self.holds = freeze_array(
            self._combine_hold_masks(stages[0].strategy_card, stage_masks)
        )

    def __repr__(self) -> str:
        title = f"{self.table.name}, bet {self.bet}, {self.title}"
        rows_only = [
            stage.strategy_card._replace(
                rules=(), deal_overrides=(), position_overrides=()
            )
            for stage in self.stages
        ]
        comment = f"{title}: {self.expected_return:.4%}"
        return format_strategy_cards(rows_only, [comment]).rstrip()

    @cached_property
    def exact(self) -> Fraction:
        """The return on the whole stake."""
        return self._compute_return(self.holds)

    @property
    def expected_return(self) -> float:
        """``exact`` as a float."""
        return float(self.exact)

    @cached_property
    def optimal_return(self) -> Fraction | float:
        """The return of perfect play; a float only where it comes from iteration."""
        if self.table.is_plain:
            objective = self.stages[0].objective
            return objective.compute_mean_return(objective.best_values)
        return solve_game(self.table, self.wager).analysis.return_value

    @property
    def return_loss(self) -> Fraction | float:
        """The return that it loses against optimal play."""
        return max(Fraction(0), self.optimal_return - self.exact)

    @property
    def ignores_multipliers(self) -> bool:
        """Whether perfect play depends on multipliers, which no strategy card shows."""
        return isinstance(self.table.feature, UltimateX)

    @cached_property
    def best_fixed_return(self) -> Fraction | float:
        """The most that strategy cards can return in this game."""
        if not self.ignores_multipliers:
            return self.optimal_return
        return self._compute_return(self.stages[0].objective.optimal_hold_masks)

    @cached_property
    def position_gain(self) -> Fraction:
        """The return that its rules for cards in position add."""
        if not self.paid_sequences:
            return Fraction(0)
        return self.exact - self._compute_return(self.stages[0].hold_masks)

    @cached_property
    def paid_sequences(self) -> list[Sequence[int]]:
        """The ranks from left to right of each royal whose order pays a premium."""
        solution = _solve_ordered_royal(self.table, self.wager)
        return list_paid_sequences(solution) if solution else []

    @property
    def lines(self) -> list[StrategyEntry]:
        """The rows of every stage, each with an example and the return it loses."""
        return [entry for stage in self.stages for entry in stage.lines]

    @property
    def exceptions(self) -> list[StrategyEntry]:
        """The printed exceptions of every stage, each with the return it recovers."""
        return [entry for stage in self.stages for entry in stage.exceptions]

    @cached_property
    def omitted_cost(self) -> float:
        """The part of the return that comes from exceptions that are not printed."""
        if not any(stage.is_abridged for stage in self.stages):
            return 0.0
        strategy_card = self.stages[0].strategy_card._replace(position_overrides=())
        hold_masks = self._combine_hold_masks(
            strategy_card, [stage.printed_hold_masks for stage in self.stages]
        )
        return float(self.exact - self._compute_return(hold_masks))

    @property
    def exceeds_simple_limit(self) -> bool:
        """Whether its level is simple and any stage exceeds that level's limit."""
        return self.level is StrategyLevel.SIMPLE and any(
            stage.exceeds_simple_limit for stage in self.stages
        )

    def hold(
        self, cards: CardsLike, feature_state: FeatureState | None = None
    ) -> frozenset[int]:
        """Return the positions to hold in the hand ``cards``, in ``feature_state``."""
        hand = self.table.parse_hand(cards)
        priority_rows = self.holds[:-1] if self.paid_sequences else ()
        for hold_masks in priority_rows:
            positions = self._find_positions(hand, hold_masks)
            for sequence in self.paid_sequences:
                if positions and is_in_position(hand, positions, sequence):
                    return positions
        stage = self.stages[self._get_stage_index(feature_state)]
        return self._find_positions(hand, stage.hold_masks)

    def find_row_hold(
        self, cards: CardsLike, feature_state: FeatureState | None = None
    ) -> frozenset[int]:
        """Return :meth:`hold` by the rows alone, with no override or position rule."""
        stage = self.stages[self._get_stage_index(feature_state)]
        hand = self.table.parse_hand(cards)
        return self._find_positions(hand, stage.decisions.default_masks)

    def get_title(self, feature_state: FeatureState | None = None) -> str:
        """Return the title of the strategy card that serves in ``feature_state``."""
        if len(self.stages) == 1:
            return self.title
        return f"{self.title} for level {self._get_stage_index(feature_state) + 1}"

    def find_row(
        self, hand: Sequence[Card], feature_state: FeatureState | None = None
    ) -> NumberedRow | None:
        """Return the first row that matches ``hand`` in ``feature_state``, or None."""
        stage = self.stages[self._get_stage_index(feature_state)]
        index = stage.find_row_index(hand)
        return None if index is None else NumberedRow(index + 1, stage.lines[index])

    def find_row_index(
        self, hand: Sequence[Card], feature_state: FeatureState | None = None
    ) -> int | None:
        """Return the index in ``lines`` of the result of :meth:`find_row`, or None."""
        stage_index = self._get_stage_index(feature_state)
        row_counts = [len(stage.lines) for stage in self.stages]
        index = self.stages[stage_index].find_row_index(hand)
        return None if index is None else sum(row_counts[:stage_index]) + index

    def _find_positions(
        self, hand: Sequence[Card], hold_masks: IntArray
    ) -> frozenset[int]:
        """Return the positions in ``hand`` that ``hold_masks[deal_class]`` holds."""
        deal, ordered_cards = self.stages[0].objective.deal_classes.find_class(hand)
        held_cards = [ordered_cards[i] for i in unpack_hold_mask(hold_masks[deal])]
        return frozenset(find_held_positions(hand, held_cards))

    def _get_stage_index(self, feature_state: FeatureState | None) -> int:
        if len(self.stages) == 1 or feature_state is None:
            return 0
        level_index, has_free_ride = self.table.feature.require_state(
            feature_state, self.wager
        )
        return len(self.stages) - 1 if has_free_ride else level_index

    def _combine_hold_masks(
        self, strategy_card: StrategyCard, stage_masks: Sequence[Int64Array]
    ) -> Int64Array:
        """Return ``stage_masks`` and the position rules of ``strategy_card`` as one."""
        stage = self.stages[0]
        if solution := _solve_ordered_royal(self.table, self.wager):
            return compute_priority_masks(
                strategy_card,
                stage.matcher,
                stage.decisions._replace(hold_masks=stage_masks[0]),
                solution.royal_hold_masks,
            )
        if len(stage_masks) == 1:
            return stage_masks[0]
        return np.array(stage_masks, np.int64)

    def _compute_return(self, hold_masks: IntArray) -> Fraction:
        if not self.table.is_plain:
            return compute_exact_return(self.table, self.wager, hold_masks)
        objective = self.stages[0].objective
        return objective.compute_mean_return(objective.compute_hold_values(hold_masks))


def make_strategy(
    table: TableLike = DEFAULT_PAY_TABLE_NAME,
    bet: int = MAX_BET,
    level: StrategyLevel | str = StrategyLevel.FULL,
    plays: int | None = None,
) -> Strategy:
    """Return a generated strategy of ``level``: "simple", "full" or "perfect".

    ``plays`` is the number of hands, by default the first that ``table`` offers.
    """
    return load_strategy(StrategyLevel(level), load_table(table), bet, plays)


def price_card(
    path: str | os.PathLike[str],
    table: TableLike | None = None,
    bet: int | None = None,
    plays: int | None = None,
) -> Strategy:
    """Return the strategy in the file at ``path``, applied to ``table`` at ``bet``.

    Those and ``plays`` default to the file's header. Raise InputError if the wild cards
    or the numbers of levels differ.
    """
    file = read_strategy_file(str(path))
    return _load_file(file, None if table is None else load_table(table), bet, plays)


def load_strategy(
    source: StrategySource, pay_table: PayTable, bet: int, hand_count: int | None = None
) -> Strategy:
    """Return the strategy of ``source``, applied to ``pay_table`` at ``bet``."""
    wager = pay_table.create_wager(bet, hand_count)
    if isinstance(source, StrategyFile):
        return _load_file(source, pay_table, wager.bet, wager.hand_count)
    problems = build_stage_problems(pay_table, wager)
    stages = [_generate_stage(problem, wager, source) for problem in problems]
    return Strategy(stages, wager, source)


def apply_strategy_cards(
    strategy_cards: Sequence[StrategyCard], pay_table: PayTable, wager: Wager
) -> Strategy:
    """Return the strategy of ``strategy_cards``: one for each stage, or one for all."""
    problems = build_stage_problems(pay_table, wager)
    if len(strategy_cards) == 1:
        strategy_cards = [*strategy_cards] * len(problems)
    pairs = zip(strategy_cards, problems, strict=True)
    return Strategy([Stage(*pair) for pair in pairs], wager)


def compute_hold_masks(
    source: StrategySource, pay_table: PayTable, wager: Wager
) -> IntArray | None:
    """Return the holds of ``source`` for ``evaluate_policy``: None for perfect play."""
    if source is StrategyLevel.PERFECT:
        return None
    return load_strategy(source, pay_table, wager.bet, wager.hand_count).holds


def _load_file(
    file: StrategyFile,
    pay_table: PayTable | None,
    bet: int | None,
    hand_count: int | None,
) -> Strategy:
    """Return the strategy in ``file``, whose header replaces each None."""
    # The parser compiles many patterns, which a generated strategy does not need.
    from .strategy_file import parse_strategy_file

    strategy_cards, header, pay_table = parse_strategy_file(file, pay_table)
    wager = header.resolve_wager(pay_table, bet, hand_count)
    return apply_strategy_cards(strategy_cards, pay_table, wager)


def _generate_stage(problem: StageProblem, wager: Wager, level: StrategyLevel) -> Stage:
    strategy_card = StrategyCardGenerator(problem).generate_strategy_card(level)
    if solution := _solve_ordered_royal(problem.objective.pay_table, wager):
        strategy_card = add_position_rules(strategy_card, solution, level)
    return Stage(strategy_card, problem)


def _solve_ordered_royal(
    pay_table: PayTable, wager: Wager
) -> OrderedRoyalSolution | None:
    solution = solve_game(pay_table, wager) if pay_table.has_ordered_royal else None
    return solution if isinstance(solution, OrderedRoyalSolution) else None
