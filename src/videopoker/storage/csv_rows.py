"""The rows of the history's CSV export."""
from __future__ import annotations

import csv
import io
import json
import re
import sqlite3
from collections import Counter
from functools import lru_cache
from typing import Iterator, Mapping

from ..rules import Setup
from .history_filter import HistoryFilter
from .records import StoredSetup

#: Where a spreadsheet could find a formula: a cell's start, under either separator.
_FORMULA_START = re.compile(r'(?:^|(?<=[;,]))(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])')
_ROW_TERMINATOR = csv.excel.lineterminator
_CSV_COLUMNS = """round time table rules bet hands stake win balance dealt held final
lines cost grade best""".split()
#: They follow the others, if any game in the history has a fee or a round feature.
_FEATURE_CSV_COLUMNS = ["fee", "multipliers", "levels"]
_SELECT_STAGE_MULTIPLIERS = """(
    SELECT group_concat(ifnull(multipliers, 'null')) FROM (
        SELECT multipliers FROM stages WHERE round_id = rounds.id ORDER BY stage_index
    )
)"""
#: Numbers, cards and grades need no quoting, so SQLite joins each run of such cells.
#: That is twice as fast as passing every cell to ``csv.writer``.
_SELECT_CSV_ROWS = """
SELECT setup_id,
    printf('%d,%sT%sZ', id, date(played_at, 'unixepoch'), time(played_at, 'unixepoch')),
    printf(
        '%d,%d,%d,%s,%s,%s',
        stake, rounds.win, balance, dealt_cards, held_cards, final_cards
    ),
    (
        SELECT group_concat(pay_line_index || ' ' || hand_count)
        FROM pay_line_wins WHERE pay_line_wins.round_id = rounds.id
    ),
    round(rounds.cost, 6),
    printf('%s,%s', grade, expected_hold),
    {}
FROM stages CROSS JOIN rounds ON id = round_id
WHERE stage_index = 0 AND {} ORDER BY round_id"""


def select_csv_rows(
    connection: sqlite3.Connection,
    setups: Mapping[int, StoredSetup],
    history_filter: HistoryFilter,
) -> Iterator[str]:
    """Yield the text of the header and each accepted round. ``setups`` are by ID."""
    has_features = any(setup.pay_table.needs_stake for setup, _, _ in setups.values())
    feature_columns = _FEATURE_CSV_COLUMNS if has_features else []
    yield _join_cells(*_CSV_COLUMNS, *feature_columns) + _ROW_TERMINATOR

    setup_cells = {
        setup_id: _format_setup_cells(setup, bet)
        for setup_id, (setup, bet, _) in setups.items()
    }

    @lru_cache(maxsize=4096)
    def format_wins(setup_id: int, wins: str) -> str:
        return _join_cells(_format_wins(setups[setup_id].setup, wins))

    @lru_cache(maxsize=4096)
    def format_row_end(setup_id: int, multipliers: str) -> str:
        cells = _format_feature_cells(setups[setup_id].setup, multipliers)
        return f",{_join_cells(*cells)}{_ROW_TERMINATOR}"

    query = _SELECT_CSV_ROWS.format(
        _SELECT_STAGE_MULTIPLIERS if has_features else "NULL",
        history_filter.build_condition(setups),
    )
    rows = connection.execute(query)
    for setup_id, start, result, wins, cost, verdict, multipliers in rows:
        lines = format_wins(setup_id, wins) if wins else ""
        end = format_row_end(setup_id, multipliers) if multipliers else _ROW_TERMINATOR
        yield f"{start},{setup_cells[setup_id]},{result},{lines},{cost},{verdict}{end}"


def _join_cells(*cells: object) -> str:
    """Return ``cells`` as a part of a CSV row, quoted where necessary."""
    buffer = io.StringIO()
    csv.writer(buffer).writerow(cells)
    return buffer.getvalue().removesuffix(_ROW_TERMINATOR)


def _format_setup_cells(setup: Setup, bet: int) -> str:
    name = _escape_formulas(setup.pay_table.name)
    return _join_cells(name, setup.rules.value, bet, setup.hand_count)


def _format_feature_cells(setup: Setup, multipliers: str) -> tuple[int, str, int]:
    """Return the last cells. ``multipliers`` is each stage's JSON, joined by commas."""
    stages = json.loads(f"[{multipliers}]")
    # The "x" keeps a spreadsheet from reading the cell as a number or a date.
    multipliers_cell = " ".join(
        f"{multiplier}x"
        for stage_multipliers in stages
        for multiplier in stage_multipliers or [1] * setup.hand_count
    )
    return setup.pay_table.fee * setup.hand_count, multipliers_cell, len(stages)


def _format_wins(setup: Setup, wins: str) -> str:
    """Return the CSV cell for ``wins``: "pay_line_index hand_count" pairs."""
    hand_counts: Counter[int] = Counter()
    for pair in wins.split(","):
        pay_line_index, hand_count = map(int, pair.split())
        hand_counts[pay_line_index] += hand_count
    return " / ".join(
        _escape_formulas(setup.pay_table.lines[pay_line_index].name)
        + (f" x{hand_count}" if hand_count > 1 else "")
        for pay_line_index, hand_count in sorted(hand_counts.items())
    )


def _escape_formulas(text: str) -> str:
    return _FORMULA_START.sub("'", text)
