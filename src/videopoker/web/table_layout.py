"""The roles of a report table's columns, from which tool.css fits it to a phone."""
from __future__ import annotations

from ..reports.blocks import CardsCell, TableBlock

_MAX_UNWRAPPED_LENGTH = 18
#: With fewer columns, long text fits beside the others; with more, a table scrolls.
_STACKED_COLUMN_COUNTS = range(4, 7)


def classify_columns(table: TableBlock) -> list[str]:
    """Return the CSS classes of each column. At most one is ``is-long``."""
    columns = [
        [row[index] for row in table.rows] for index in range(len(table.alignments))
    ]
    lengths = [
        max((len(cell) for cell in cells if isinstance(cell, str)), default=0)
        for cells in columns
    ]
    can_stack = len(columns) in _STACKED_COLUMN_COUNTS
    column_classes = []
    for index, (cells, length) in enumerate(zip(columns, lengths)):
        is_long = length > _MAX_UNWRAPPED_LENGTH
        if is_long and can_stack and index == lengths.index(max(lengths)):
            column_classes.append("is-long")
        elif table.alignments[index] == "<":
            has_cards = any(isinstance(cell, CardsCell) for cell in cells)
            column_classes.append("is-cards" if has_cards else "")
        elif index == 0 and not any(table.headers[:1]):
            column_classes.append("is-number is-ordinal")
        else:
            column_classes.append("is-number can-wrap" if is_long else "is-number")
    return column_classes
