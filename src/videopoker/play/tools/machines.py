"""The tool that compares machines in money."""
from __future__ import annotations

from functools import partial
from typing import Callable, Sequence

from ...amounts import parse_amount, parse_coin, parse_integer, parse_percent
from ...bankroll.machines import (
    Machine,
    MachineEvaluation,
    PlayConditions,
    evaluate_machine,
    rank_machines,
)
from ...bankroll.risk_request import DEFAULT_ROUNDS_PER_HOUR
from ...reports.machines import build_machines_report
from ...rules import MAX_BET, MAX_HAND_COUNT, InputError, PayTable
from ...strategy.source import StrategyLevel
from ...tables.catalog import find_game_family
from ...tables.meters import apply_meter
from ..commands import ToolKind
from ..profile import ViewProfile
from .base import ReportJob, Tool
from .context import ToolContext
from .fields import (
    Field,
    create_bet_field,
    create_hand_count_field,
    create_pay_table_field,
    create_strategy_field,
)

_MACHINE_COUNT = 4
_COIN_CHOICES = ("$0.05", "$0.25", "$0.50", "$1", "$2", "$5")


class MachinesTool(Tool):
    """Ranks the machines whose pay table is filled in."""

    tool_kind = ToolKind.MACHINES
    title = "Which machine?"
    primary_field_keys = (
        "pay_table_1",
        "coin_1",
        "meter_1",
        "pay_table_2",
        "coin_2",
        "meter_2",
    )
    secondary_label = "More machines and options"

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        setup = context.session.game.setup
        pay_tables = dict(enumerate(_select_initial_pay_tables(setup.pay_table)))
        self._machine_rows = [
            _MachineRow(context.profile, index + 1, pay_tables.get(index))
            for index in range(_MACHINE_COUNT)
        ]
        self._cashback_field = Field(
            "cashback", "Cash back %", partial(parse_percent, name="cash back"), "0"
        )
        self._pace_field = Field(
            "pace",
            "Rounds an hour",
            partial(parse_integer, name="the pace"),
            str(DEFAULT_ROUNDS_PER_HOUR),
        )
        self._hand_pay_field = Field(
            "hand_pay",
            "Attendant pays from",
            partial(parse_amount, name="the hand pay"),
            choices=("$1,200",),
        )
        self._bet_field = create_bet_field(MAX_BET)
        self._hand_count_field = create_hand_count_field(
            setup.hand_count, MAX_HAND_COUNT
        )
        self._strategy_field = create_strategy_field(
            context.profile, StrategyLevel.PERFECT, "Strategy"
        )
        self._field_rows = [
            *(row.fields for row in self._machine_rows),
            [
                self._cashback_field,
                self._pace_field,
                self._hand_pay_field,
                self._bet_field,
                self._hand_count_field,
                self._strategy_field,
            ],
        ]
        self._focus_field_key = self._machine_rows[0].fields[0].key
        self._button_handlers["Play the Best"] = self._request_best_machine

    def _create_report_job(self) -> ReportJob:
        evaluate_machines = self._create_evaluator()
        return lambda: build_machines_report(evaluate_machines())

    def _request_best_machine(self) -> None:
        self._job_runner.submit_job(self._create_evaluator(), self._play_best_machine)

    def _play_best_machine(self, evaluations: Sequence[MachineEvaluation]) -> None:
        self._show_report(build_machines_report(evaluations))
        self._play_pay_table(rank_machines(evaluations)[0].machine.pay_table)

    def _create_evaluator(self) -> Callable[[], list[MachineEvaluation]]:
        machines = [
            machine for row in self._machine_rows if (machine := row.parse_machine())
        ]
        if not machines:
            raise InputError("type or pick a machine's pay table, such as 8/5 bonus")
        conditions = PlayConditions(
            bet=self._bet_field.parse_value(),
            hand_count=self._hand_count_field.parse_value(),
            strategy_source=self._strategy_field.parse_value(),
            cashback=self._cashback_field.parse_optional_value(),
            rounds_per_hour=self._pace_field.parse_optional_value(),
            hand_pay_threshold=self._hand_pay_field.parse_optional_value(),
        )
        return lambda: [
            evaluate_machine(machine, _adapt_wager(conditions, machine.pay_table))
            for machine in machines
        ]


class _MachineRow:
    """The fields of the machine with ``number``, counted from 1."""

    def __init__(
        self, profile: ViewProfile, number: int, pay_table: PayTable | None
    ) -> None:
        self._coin_field = Field(
            f"coin_{number}", "Coin", parse_coin, "$0.25", 7, _COIN_CHOICES
        )
        self._pay_table_field = create_pay_table_field(
            profile,
            pay_table,
            f"Machine {number}",
            f"pay_table_{number}",
            self._coin_field.parse_value,
        )
        self._meter_field = Field(
            f"meter_{number}", "Royal jackpot", self._parse_meter, width=11
        )
        self.fields = (self._pay_table_field, self._coin_field, self._meter_field)

    def parse_machine(self) -> Machine | None:
        """Return the machine, or None if its pay table is blank."""
        self._coin_field.is_invalid = self._meter_field.is_invalid = False
        pay_table = self._pay_table_field.parse_optional_value()
        if pay_table is None:
            return None
        coin = self._coin_field.parse_value()
        return Machine(self._meter_field.parse_optional_value() or pay_table, coin)

    def _parse_meter(self, text: str) -> PayTable:
        pay_table = self._pay_table_field.parse_value()
        return apply_meter(pay_table, f"royal={text}", self._coin_field.parse_value())


def _adapt_wager(conditions: PlayConditions, pay_table: PayTable) -> PlayConditions:
    """Return ``conditions`` with the nearest bet and hands that ``pay_table`` offers.

    One form serves every machine, and the report shows each one's stake.
    """

    def find_nearest(values: Sequence[int], target: int) -> int:
        return min(values, key=lambda value: abs(value - target))

    return conditions._replace(
        bet=find_nearest(pay_table.bets, conditions.bet),
        hand_count=find_nearest(pay_table.hand_counts, conditions.hand_count or 1),
    )


def _select_initial_pay_tables(pay_table: PayTable) -> list[PayTable]:
    """Return ``pay_table`` and, as an example, another variation of its game."""
    family = find_game_family(pay_table)
    variations = family.variations if family else ()
    alternatives = [variation for variation in variations if variation != pay_table]
    return [pay_table, *alternatives[:1]]
