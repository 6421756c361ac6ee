"""The bankroll tool."""
from __future__ import annotations

from typing import Callable, TypeVar

from ...amounts import (
    Coin,
    parse_coin,
    parse_credits,
    parse_integer,
    parse_number,
    parse_percent,
)
from ...bankroll.risk_request import (
    DEFAULT_ROUNDS_PER_HOUR,
    DEFAULT_TARGET_RISK,
    RiskRequest,
    calculate_risk,
)
from ...reports.risk import build_risk_report
from ...rules import MAX_BET, MAX_HAND_COUNT, PayTable
from ...strategy.source import StrategyLevel
from ..commands import ToolKind
from .base import ReportJob, Tool
from .context import ToolContext
from .fields import (
    Field,
    create_bet_field,
    create_hand_count_field,
    create_pay_table_field,
    create_strategy_field,
)

_AmountT = TypeVar("_AmountT")
_AMOUNT_FIELD_WIDTH = 7


class BankrollTool(Tool):
    """With no bankroll, finds one; with no hours or rounds, play is unlimited."""

    tool_kind = ToolKind.BANKROLL
    title = "Bankroll"
    primary_field_keys = ("pay_table", "coin", "bankroll", "hours", "pace")

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        setup = context.session.game.setup
        self._pay_table_field = create_pay_table_field(context.profile, setup.pay_table)
        self._offered_hand_counts = setup.pay_table.hand_counts
        self._bet_field = create_bet_field(MAX_BET)
        self._hand_count_field = create_hand_count_field(
            setup.hand_count, MAX_HAND_COUNT
        )
        self._strategy_field = create_strategy_field(
            context.profile, StrategyLevel.PERFECT, "Strategy"
        )
        self._coin_field = Field(
            "coin", "Coin value", parse_coin, "$0.25", _AMOUNT_FIELD_WIDTH
        )
        self._bankroll_field = _create_amount_field(
            "bankroll", "Bankroll", self._parse_credits, "$200"
        )
        self._hours_field = _create_amount_field("hours", "Hours", parse_number, "4")
        self._pace_field = _create_amount_field(
            "pace", "Rounds an hour", parse_integer, str(DEFAULT_ROUNDS_PER_HOUR)
        )
        self._rounds_field = _create_amount_field("rounds", "or Rounds", parse_integer)
        self._goal_field = _create_amount_field(
            "goal", "Target balance", self._parse_credits
        )
        self._risk_field = _create_amount_field(
            "risk", "Risk of ruin %", parse_percent, f"{DEFAULT_TARGET_RISK * 100:g}"
        )
        self._cashback_field = _create_amount_field(
            "cashback", "Cash back %", parse_percent, "0"
        )
        self._field_rows = [
            [
                self._pay_table_field,
                self._bet_field,
                self._hand_count_field,
                self._strategy_field,
            ],
            [
                self._coin_field,
                self._bankroll_field,
                self._goal_field,
                self._cashback_field,
            ],
            [self._hours_field, self._pace_field, self._rounds_field, self._risk_field],
        ]
        self._focus_field_key = self._bankroll_field.key

    def _create_report_job(self) -> ReportJob:
        request = self._parse_request()
        return lambda: build_risk_report(request, calculate_risk(request))

    def _parse_request(self) -> RiskRequest:
        pay_table = self._pay_table_field.parse_value()
        request = RiskRequest(
            pay_table=pay_table,
            bet=self._bet_field.parse_value(),
            hand_count=self._parse_hand_count(pay_table),
            strategy_source=self._strategy_field.parse_value(),
            coin=self._parse_coin(),
            bankroll=self._bankroll_field.parse_optional_value(),
            hours=self._hours_field.parse_optional_value(),
            rounds_per_hour=self._pace_field.parse_optional_value(),
            round_count=self._rounds_field.parse_optional_value(),
            goal=self._goal_field.parse_optional_value(),
            target_risk=self._risk_field.parse_optional_value(),
            cashback=self._cashback_field.parse_optional_value(),
        )
        # The hours have an initial value, so typed rounds take precedence.
        return request if request.round_count is None else request._replace(hours=None)

    def _parse_hand_count(self, pay_table: PayTable) -> int:
        """Return the hand count, reset if a newly chosen ``pay_table`` lacks it."""
        field = self._hand_count_field
        if pay_table.hand_counts != self._offered_hand_counts:
            self._offered_hand_counts = pay_table.hand_counts
            if field.parse_value() not in pay_table.hand_counts:
                field.text = str(pay_table.hand_counts[0])
        return field.parse_value()

    def _parse_coin(self) -> Coin:
        return self._coin_field.parse_optional_value() or Coin()

    def _parse_credits(self, text: str, name: str) -> int:
        return parse_credits(text, name, self._parse_coin())


def _create_amount_field(
    key: str, label: str, parser: Callable[[str, str], _AmountT], initial_text: str = ""
) -> Field[_AmountT]:
    def parse_amount(text: str) -> _AmountT:
        return parser(text, f"the {key}")

    return Field(key, label, parse_amount, initial_text, _AMOUNT_FIELD_WIDTH)
