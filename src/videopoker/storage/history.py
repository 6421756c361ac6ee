"""Reading, exporting and clearing the history of rounds."""
from __future__ import annotations

import json
import math
import sqlite3
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Generator, Iterator, NamedTuple

from ..rules import Card, Rules, Setup
from ..rules.features import FeatureState
from .atomic_write import write_atomically
from .csv_rows import select_csv_rows
from .database import Database, is_database_present
from .encoding import deserialize_pay_table
from .errors import StorageError
from .history_filter import ALL_ROUNDS, HistoryFilter, select_rounds
from .records import Expectation, StoredSetup

#: The size of a row of ``accuracy_buckets``, as in triggers.sql.
_ROUNDS_PER_BUCKET = 25
#: Short, because a key in the game reads the history.
_READ_TIMEOUT_SECONDS = 0.5
_MAX_PERIOD_COUNT = 8
#: The number of habits that a report lists.
MAX_HABIT_COUNT = 5
_BALANCE_SAMPLE_SIZE = 400
_HISTORY_SQL_TABLES = """pay_line_wins stages rounds setup_totals pay_line_totals
accuracy_buckets habits setups""".split()
#: The sums of a ``Period``, given its first and last round numbers.
_SELECT_PERIOD = f"""
SELECT sum(graded_count), sum(mistake_count), sum(near_tie_count), sum(lost_return),
    sum(graded_round_count)
FROM accuracy_buckets WHERE bucket_index * {_ROUNDS_PER_BUCKET} + 1 BETWEEN ? AND ?"""
_SELECT_FILTERED_PERIOD = """
SELECT count(), sum(grade = 'mistake'), sum(grade = 'near tie'), sum(lost_return),
    count(DISTINCT round_number)
FROM selected_rounds CROSS JOIN stages USING (round_id)
WHERE round_number BETWEEN ? AND ? AND grade IS NOT NULL"""


class SetupTotals(NamedTuple):
    """The sums over all rounds with one setup and bet. A round has 1 or more stages."""

    setup: Setup
    bet: int
    expectation: Expectation | None
    round_count: int
    stage_count: int
    total_stake: int
    total_win: int
    total_cost: float
    #: The number of winning hands for each pay line index.
    pay_line_counts: dict[int, int]


class Period(NamedTuple):
    """The graded holds of consecutive rounds."""

    first_round: int
    last_round: int
    graded_count: int
    mistake_count: int
    near_tie_count: int
    #: The sum of the holds' costs, each per credit of its round's stake.
    lost_return: float
    #: The number of rounds with at least one graded hold.
    graded_round_count: int


class Habit(NamedTuple):
    """A class of mistakes, their total cost in credits, and the latest example."""

    setup: Setup
    bet: int
    expected_hold_name: str
    actual_hold_name: str
    occurrence_count: int
    cost: float
    dealt_cards: tuple[Card, ...]
    expected_cards: tuple[Card, ...]
    actual_cards: tuple[Card, ...]
    feature_state: FeatureState = ()

    @property
    def name(self) -> str:
        """The name, such as "low pair instead of four to a flush"."""
        return f"{self.actual_hold_name} instead of {self.expected_hold_name}"


class History(NamedTuple):
    """The aggregates of the rounds. ``balances`` samples (round number, credits)."""

    totals: list[SetupTotals]
    periods: list[Period]
    habits: list[Habit]
    balances: list[tuple[int, int]]
    #: Rounds are numbered from 1 among those that it accepts.
    history_filter: HistoryFilter = ALL_ROUNDS


def read_history(
    database_path: Path,
    history_filter: HistoryFilter = ALL_ROUNDS,
    max_habit_count: int | None = MAX_HABIT_COUNT,
) -> History:
    """Return the history in ``database_path`` that ``history_filter`` accepts.

    Without a filter, the time is independent of the number of rounds.
    """
    if not is_database_present(database_path):
        return History([], [], [], [], history_filter)
    database = Database(database_path, _READ_TIMEOUT_SECONDS)
    with closing(database), database.begin_read() as connection:
        setups = _read_setups(connection)
        if is_filtered := history_filter.is_active:
            round_count = select_rounds(connection, setups, history_filter)
        else:
            [(round_count,)] = connection.execute(
                "SELECT ifnull(max(id), 0) FROM rounds"
            )
        return History(
            _read_totals(connection, setups),
            _read_periods(connection, round_count, is_filtered),
            _read_habits(connection, setups, max_habit_count),
            _read_balances(connection, setups, round_count, is_filtered),
            history_filter,
        )


def migrate_history(database_path: Path) -> None:
    """Migrate ``database_path`` if possible. An older format is only slower to read."""
    with suppress(StorageError):
        if is_database_present(database_path):
            with closing(Database(database_path)) as database:
                database.migrate_format()


@contextmanager
def check_history(database_path: Path) -> Iterator[None]:
    """Check ``database_path`` during the block; then raise StorageError if damaged."""
    if not is_database_present(database_path):
        yield
        return
    with closing(Database(database_path)) as database:
        database.start_integrity_check()
        yield
        database.check_integrity()


def clear_history(database_path: Path) -> None:
    """Delete every round in ``database_path``, but no saved game or stored value."""
    with closing(Database(database_path)) as database:
        database.migrate_format()
        with database.begin_write() as connection:
            connection.execute("UPDATE saved_games SET round_id = NULL")
            for sql_table in _HISTORY_SQL_TABLES:
                connection.execute(f"DELETE FROM {sql_table}")


def export_csv(
    database_path: Path, output_path: Path, history_filter: HistoryFilter = ALL_ROUNDS
) -> None:
    """Write a row for each accepted round to ``output_path``, or raise its OSError."""
    rows = _read_csv_rows(database_path, history_filter)
    with write_atomically(output_path) as temporary_path, closing(rows):
        with temporary_path.open("w", encoding="utf-8", newline="") as file:
            # Without a byte order mark, Excel reads the file in the system's code page.
            file.write("\N{BYTE ORDER MARK}")
            file.writelines(rows)


def _read_csv_rows(
    database_path: Path, history_filter: HistoryFilter
) -> Generator[str, None, None]:
    """Yield the CSV rows. A generator does not translate its consumer's errors."""
    database = Database(database_path)
    with closing(database), database.begin_read() as connection:
        yield from select_csv_rows(connection, _read_setups(connection), history_filter)


def _read_setups(connection: sqlite3.Connection) -> dict[int, StoredSetup]:
    rows = connection.execute(
        "SELECT id, pay_table, rules, hand_count, bet, expectation FROM setups"
    )
    return {
        setup_id: StoredSetup(
            Setup(deserialize_pay_table(text), Rules(rules), hand_count),
            bet,
            Expectation(*json.loads(expectation)) if expectation else None,
        )
        for setup_id, text, rules, hand_count, bet, expectation in rows
    }


def _read_totals(
    connection: sqlite3.Connection, setups: dict[int, StoredSetup]
) -> list[SetupTotals]:
    rows = connection.execute(
        """SELECT setup_id, round_count, stage_count, total_stake, total_win, total_cost
        FROM setup_totals"""
    )
    query = "SELECT pay_line_index, hand_count FROM pay_line_totals WHERE setup_id = ?"
    return [
        SetupTotals._make(
            [*setups[setup_id], *sums, dict(connection.execute(query, [setup_id]))]
        )
        for setup_id, *sums in rows
    ]


def _read_periods(
    connection: sqlite3.Connection, round_count: int, is_filtered: bool
) -> list[Period]:
    bucket_count = math.ceil(round_count / _ROUNDS_PER_BUCKET)
    buckets_per_period = max(1, math.ceil(bucket_count / _MAX_PERIOD_COUNT))
    period_length = buckets_per_period * _ROUNDS_PER_BUCKET
    query = _SELECT_FILTERED_PERIOD if is_filtered else _SELECT_PERIOD
    periods = []
    for first_round in range(1, round_count + 1, period_length):
        bounds = first_round, min(round_count, first_round + period_length - 1)
        [sums] = connection.execute(query, bounds)
        periods.append(Period(*bounds, *sums))
    return [period for period in periods if period.graded_count]


def _read_habits(
    connection: sqlite3.Connection,
    setups: dict[int, StoredSetup],
    max_count: int | None,
) -> list[Habit]:
    # With one max(), SQLite takes the ungrouped columns from the row of that maximum.
    rows = connection.execute(
        """SELECT setup_id, costliest.expected_hold_name, costliest.actual_hold_name,
            occurrence_count, total_cost, dealt_cards, expected_hold, actual_hold,
            ifnull(feature_state, '[]')
        FROM (
            SELECT setup_id, expected_hold_name, actual_hold_name,
                sum(occurrence_count) AS occurrence_count,
                sum(total_cost) AS total_cost,
                max(example_round_id) AS round_id,
                example_stage_index AS stage_index
            FROM habits JOIN setups ON setups.id = setup_id
            GROUP BY pay_table, expected_hold_name, actual_hold_name
            ORDER BY total_cost DESC LIMIT ?
        ) AS costliest JOIN stages USING (round_id, stage_index)
        ORDER BY total_cost DESC""",
        [-1 if max_count is None else max_count],
    )
    habits = []
    for setup_id, *fields, dealt_cards, expected_hold, actual_hold, state in rows:
        setup, bet, _ = setups[setup_id]
        example = map(
            setup.pay_table.parse_cards, (dealt_cards, expected_hold, actual_hold)
        )
        feature_state = tuple(json.loads(state))
        habits.append(Habit._make([setup, bet, *fields, *example, feature_state]))
    return habits


def _read_balances(
    connection: sqlite3.Connection,
    setups: dict[int, StoredSetup],
    round_count: int,
    is_filtered: bool,
) -> list[tuple[int, int]]:
    round_numbers = {
        math.ceil(round_count * step / _BALANCE_SAMPLE_SIZE)
        for step in range(_BALANCE_SAMPLE_SIZE + 1)
    }
    placeholders = ",".join("?" * len(round_numbers))
    source, number_column = (
        ("selected_rounds JOIN rounds ON id = round_id", "round_number")
        if is_filtered
        else ("rounds", "id")
    )
    rows = connection.execute(
        f"""SELECT {number_column}, balance, rounds.setup_id FROM {source}
        WHERE {number_column} IN ({placeholders})""",
        list(round_numbers),
    )
    return sorted(
        (round_number, balance)
        for round_number, balance, setup_id in rows
        if setups[setup_id].setup.rules.is_staked
    )
