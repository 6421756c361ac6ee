"""The strategy card tool."""
from __future__ import annotations

from functools import partial
from typing import Callable, NamedTuple

from ...analysis.hand import HandAnalysis
from ...reports.blocks import Report
from ...reports.card_face import CardFace
from ...reports.deal_row import build_deal_blocks, highlight_deal_row
from ...reports.pocket_card import render_pocket_card
from ...reports.strategy import (
    build_price_report,
    build_strategy_card_blocks,
    build_strategy_report,
    format_strategy_file,
)
from ...rules import PayTable
from ...rules.features.ultimate_x import UltimateX
from ...storage.atomic_write import write_file
from ...strategy.evaluation import Strategy
from ...strategy.source import StrategyFile, StrategyLevel
from ...training.shared_strategies import get_shared_strategy
from ..commands import ToolKind
from ..view_state import FileType
from .base import ReportJob, Tool
from .context import ToolContext
from .feature_fields import create_plays_field
from .fields import (
    STRATEGY_FILE_TYPE,
    create_bet_field,
    create_pay_table_field,
    create_strategy_field,
)

_PAGE_FILE_TYPE = FileType("Web pages", (".html",))


class _MachineState(NamedTuple):
    """The parts of the machine on which the report depends."""

    pay_table: PayTable
    bet: int
    hand_count: int
    cards: tuple[CardFace, ...]
    can_hold: bool

    @property
    def setup(self) -> tuple[PayTable, int]:
        """The pay table and the number of hands."""
        return self.pay_table, self.hand_count


class StrategyTool(Tool):
    """Shows a generated or saved strategy card, and marks the row of each deal."""

    tool_kind = ToolKind.STRATEGY
    title = "Strategy card"
    primary_field_keys = ("strategy",)

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        source = context.session.settings.strategy_source
        if source is StrategyLevel.PERFECT:
            # This is the default, so the player has chosen no strategy card.
            source = StrategyLevel.SIMPLE
        self._strategy_field = create_strategy_field(context.profile, source, "Card")
        self.follow_machine()
        self._button_handlers = {
            "Pocket Card to Print...": partial(
                self._save_strategy, _PAGE_FILE_TYPE, render_pocket_card
            ),
            "Save as Text...": partial(
                self._save_strategy, STRATEGY_FILE_TYPE, format_strategy_file
            ),
            "Check a Saved Card...": partial(
                self.request_field_file, self._strategy_field.key
            ),
        }

    def follow_machine(self) -> None:
        self._machine_state = self._read_machine_state()
        pay_table, bet, hand_count, *_ = self._machine_state
        self._pay_table_field = create_pay_table_field(self._context.profile, pay_table)
        self._bet_field = create_bet_field(bet)
        self._plays_field = create_plays_field()
        if isinstance(pay_table.feature, UltimateX):
            self._plays_field.text = str(hand_count)
        self._update_fields(pay_table)

    def poll_job(self) -> None:
        previous_state, state = self._machine_state, self._read_machine_state()
        if state != previous_state:
            self._machine_state = state
            if state.setup != previous_state.setup:
                self.follow_machine()
            elif state.bet != previous_state.bet:
                self._bet_field.text = str(state.bet)
            self.refresh_report()
        super().poll_job()

    def _read_machine_state(self) -> _MachineState:
        controller = self._context.get_controller()
        view = controller.build_view()
        return _MachineState(
            controller.pay_table,
            view.bet,
            view.hand_count,
            view.cards,
            view.can_hold,
        )

    def _create_report_job(self) -> ReportJob:
        get_strategy = self._create_loader()
        is_file = isinstance(self._strategy_field.parse_value(), StrategyFile)
        analysis = self._reveal_deal()
        is_in_play = self._machine_state.can_hold

        def build_report() -> Report:
            strategy = get_strategy()
            if is_file:
                loss_blocks = build_price_report(strategy)
                blocks = build_strategy_card_blocks(strategy)
            else:
                loss_blocks, blocks = [], build_strategy_report(strategy)
            if analysis is None:
                return loss_blocks + blocks
            return [
                *build_deal_blocks(strategy, analysis, is_in_play),
                *loss_blocks,
                *highlight_deal_row(blocks, strategy, analysis),
            ]

        return build_report

    def _reveal_deal(self) -> HandAnalysis | None:
        """Return the deal whose row to mark. Before the draw, this is a hint."""
        state = self._machine_state
        pay_table = self._pay_table_field.parse_value()
        if pay_table != state.pay_table or not state.cards:
            return None
        analysis = self._context.get_controller().reveal_analysis()
        return analysis if analysis and analysis.table == pay_table else None

    def _create_loader(self) -> Callable[[], Strategy]:
        source = self._strategy_field.parse_value()
        pay_table = self._pay_table_field.parse_value()
        self._update_fields(pay_table)
        hand_count = None
        if self._plays_field in self._field_rows[0]:
            hand_count = self._plays_field.parse_optional_value()
        bet = self._bet_field.parse_value()
        return partial(get_shared_strategy, source, pay_table, bet, hand_count)

    def _update_fields(self, pay_table: PayTable) -> None:
        """Offer the number of hands only where the strategy depends on it."""
        fields = [self._pay_table_field, self._bet_field, self._strategy_field]
        if isinstance(pay_table.feature, UltimateX):
            fields.append(self._plays_field)
        self._field_rows = [fields]

    def _save_strategy(
        self, file_type: FileType, format_contents: Callable[[Strategy], str]
    ) -> None:
        get_strategy = self._create_loader()
        self._request_output_file(
            file_type, lambda path: write_file(path, format_contents(get_strategy()))
        )
