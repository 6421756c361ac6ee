"""Writes strategy cards in the text format that ``strategy_file`` parses."""
from __future__ import annotations

from itertools import groupby
from typing import Iterable, Sequence

from ..rules.ranks import format_ranks
from .strategy_card import PositionRule, StrategyCard, StrategyRow, format_wild_heading


def format_strategy_cards(
    strategy_cards: Sequence[StrategyCard],
    comments: Iterable[str] = (),
    header_lines: Iterable[str] = (),
) -> str:
    """Return the text of ``comments``, ``header_lines`` and ``strategy_cards``."""
    text_lines = [*(f"# {comment}" for comment in comments), "", *header_lines]
    for level_number, strategy_card in enumerate(strategy_cards, 1):
        if len(strategy_cards) > 1:
            text_lines += ["", f"Level {level_number}:"]
        text_lines += _format_statements(strategy_card)
    return "\n".join(text_lines).lstrip() + "\n"


def _format_statements(strategy_card: StrategyCard) -> list[str]:
    text_lines = [f"High cards: {format_ranks(strategy_card.high_ranks) or 'none'}"]
    # A position rule stands before its row, so that editing the rows does not move it.
    ranking: list[StrategyRow | PositionRule] = list(strategy_card.rows)
    for rule in reversed(strategy_card.position_rules):
        ranking.insert(rule.row_index, rule)
    for wild_count, rows in groupby(ranking, lambda row: row.wild_count):
        text_lines.append("")
        if wild_count is not None:
            text_lines.append(f"{format_wild_heading(wild_count)}:")
        text_lines += [row.text for row in rows]
    if overrides := [
        *strategy_card.rules,
        *strategy_card.deal_overrides,
        *strategy_card.position_overrides,
    ]:
        text_lines += ["", "Exceptions:", *(override.text for override in overrides)]
    return text_lines
