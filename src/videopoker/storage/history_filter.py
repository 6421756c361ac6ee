"""Restricting the history to one pay table, or to recent rounds."""
from __future__ import annotations

import sqlite3
from datetime import date, datetime, time
from typing import Mapping, NamedTuple

from .records import StoredSetup

#: Each query recomputes an aggregate of triggers.sql from the table ``{rounds}``.
#: CROSS JOIN keeps that table as the outer loop.
_AGGREGATE_QUERIES = {
    "setup_totals": """
        SELECT setup_id, sum(stage_index = 0) AS round_count, count() AS stage_count,
            sum(stake * (stage_index = 0)) AS total_stake,
            sum(win) AS total_win, sum(cost) AS total_cost
        FROM {rounds} CROSS JOIN stages USING (round_id) GROUP BY setup_id""",
    "pay_line_totals": """
        SELECT setup_id, pay_line_index, sum(hand_count) AS hand_count
        FROM {rounds} CROSS JOIN pay_line_wins USING (round_id)
        GROUP BY setup_id, pay_line_index""",
    "habits": """
        SELECT setup_id, expected_hold_name, actual_hold_name,
            count() AS occurrence_count,
            sum(lost_return * ((bet + fee) * hand_count)) AS total_cost,
            max(round_id) AS example_round_id, stage_index AS example_stage_index
        FROM {rounds} CROSS JOIN stages USING (round_id)
            CROSS JOIN setups ON setups.id = setup_id
        WHERE grade = 'mistake'
        GROUP BY setup_id, expected_hold_name, actual_hold_name""",
}
#: The key columns of each aggregate, and its sums. The first sum is a count.
_AGGREGATE_COLUMNS = {
    "setup_totals": (
        ["setup_id"],
        ["round_count", "stage_count", "total_stake", "total_win", "total_cost"],
    ),
    "pay_line_totals": (["setup_id", "pay_line_index"], ["hand_count"]),
    "habits": (
        ["setup_id", "expected_hold_name", "actual_hold_name"],
        ["occurrence_count", "total_cost"],
    ),
}


class HistoryFilter(NamedTuple):
    """The rounds to read. A field that is None accepts every round."""

    pay_table_name: str | None = None
    #: The first day, in the local time zone.
    start_date: date | None = None

    @property
    def is_active(self) -> bool:
        """Whether any field is set."""
        return any(value is not None for value in self)

    def build_condition(self, setups: Mapping[int, StoredSetup]) -> str:
        """Return the filter as an SQL condition on ``rounds``. ``setups`` are by ID."""
        conditions = ["1"]
        if self.pay_table_name is not None:
            conditions.append(f"setup_id IN ({self._join_setup_ids(setups)})")
        if self.start_date is not None:
            start_time = datetime.combine(self.start_date, time.min)
            conditions.append(f"played_at >= {int(start_time.timestamp())}")
        return " AND ".join(conditions)

    def _join_setup_ids(self, setups: Mapping[int, StoredSetup]) -> str:
        return ",".join(
            str(setup_id)
            for setup_id, (setup, _, _) in setups.items()
            if setup.pay_table.name == self.pay_table_name
        )


#: The filter that accepts every round.
ALL_ROUNDS = HistoryFilter()


def select_rounds(
    connection: sqlite3.Connection,
    setups: Mapping[int, StoredSetup],
    history_filter: HistoryFilter,
) -> int:
    """Number the matching rounds from 1 in ``selected_rounds``, and return their count.

    Temporary tables then shadow the totals and habits, for ``connection`` alone.
    """
    connection.execute(
        """CREATE TEMP TABLE selected_rounds
        (round_number INTEGER PRIMARY KEY, round_id, setup_id, stake)"""
    )
    round_count = connection.execute(
        f"""INSERT INTO selected_rounds SELECT NULL, id, setup_id, stake FROM rounds
        WHERE {history_filter.build_condition(setups)} ORDER BY id"""
    ).rowcount
    condition = history_filter._replace(start_date=None).build_condition(setups)
    [(total_count,)] = connection.execute(
        f"SELECT ifnull(sum(round_count), 0) FROM setup_totals WHERE {condition}"
    )
    earlier_rounds = f"""(
        SELECT id AS round_id, setup_id, stake FROM rounds WHERE {condition}
            AND id < (SELECT round_id FROM selected_rounds WHERE round_number = 1)
    )"""
    # If the date excludes only a minority of the rounds, subtracting them is quicker.
    # A clock that was set back can exclude a later round, and so a habit's example.
    excluded_count = total_count - round_count
    can_subtract = excluded_count < round_count and (
        connection.execute(f"SELECT count() FROM {earlier_rounds}").fetchone()[0]
        == excluded_count
    )
    for sql_table, query in _AGGREGATE_QUERIES.items():
        if can_subtract:
            connection.execute(
                f"""CREATE TEMP TABLE {sql_table} AS
                SELECT * FROM main.{sql_table} WHERE {condition}"""
            )
            _subtract_sums(connection, sql_table, query.format(rounds=earlier_rounds))
        else:
            query = query.format(rounds="selected_rounds")
            connection.execute(f"CREATE TEMP TABLE {sql_table} AS {query}")
    return round_count


def _subtract_sums(connection: sqlite3.Connection, sql_table: str, query: str) -> None:
    """Subtract the rows of ``query`` from the temporary aggregate ``sql_table``."""
    keys, sums = _AGGREGATE_COLUMNS[sql_table]
    rows = connection.execute(f"SELECT {', '.join(sums + keys)} FROM ({query})")
    # max() removes a negative rounding error from a cost.
    assignments = ", ".join(f"{name} = max({name} - ?, 0)" for name in sums)
    condition = " AND ".join(f"{name} = ?" for name in keys)
    connection.executemany(
        f"UPDATE temp.{sql_table} SET {assignments} WHERE {condition}", rows.fetchall()
    )
    connection.execute(f"DELETE FROM temp.{sql_table} WHERE {sums[0]} = 0")
