"""Orders a search's clauses for display, and groups them into rows."""
from __future__ import annotations

from typing import Iterable

import numpy as np

from .clauses import FALLBACK_CLAUSE, Clause
from .local_search import LocalSearch
from .strategy_card import MAX_ROW_LENGTH, StrategyRow


def group_into_rows(
    clauses: Iterable[Clause], wild_count: int | None
) -> list[StrategyRow]:
    """Return ``clauses`` and the fallback as rows. Adjacent made hands share a row."""
    rows: list[StrategyRow] = []
    for clause in [*clauses, FALLBACK_CLAUSE]:
        if (
            rows
            and clause.is_plain_made_hand
            and rows[-1].clauses[0].is_plain_made_hand
        ):
            merged_row = StrategyRow(wild_count, (*rows[-1].clauses, clause))
            if len(merged_row.text) <= MAX_ROW_LENGTH:
                rows[-1] = merged_row
                continue
        rows.append(StrategyRow(wild_count, (clause,)))
    return rows


def compute_display_order(search: LocalSearch) -> list[int]:
    """Return the clause indices of ``search.best_list``, reordered without changing any
    hold. Where the order is free, clauses with a higher mean return come first.
    """
    problem = search.problem
    assigned_deals = {}
    mean_returns: dict[int, float] = {}
    # For each clause, the earlier clauses some of whose deals it also matches.
    predecessors: dict[int, set[int]] = {}
    for clause in search.best_list.clauses:
        deals = np.flatnonzero(search.best_list.assignments == clause)
        if not len(deals):
            continue
        is_match = search.editor.get_matches(clause).is_match
        predecessors[clause] = {
            earlier_clause
            for earlier_clause, earlier_deals in assigned_deals.items()
            if is_match[earlier_deals].any()
        }
        assigned_deals[clause] = deals
        probability = problem.deal_probabilities[deals].sum()
        mean_returns[clause] = problem.optimal_returns[deals].sum() / probability

    def count_rows(order: list[int]) -> int:
        return len(group_into_rows((problem.clauses[index] for index in order), None))

    def sort_topologically(prefers_shared_rows: bool) -> list[int]:
        # From the end, so that a clause of low return does not delay its successors.
        remaining_clauses = set(predecessors)
        order: list[int] = []
        # Terminates: each iteration removes one of ``remaining_clauses``. There is
        # always a candidate, since ``predecessors`` is acyclic.
        while remaining_clauses:
            blocked_sets = [predecessors[clause] for clause in remaining_clauses]
            candidates = sorted(remaining_clauses.difference(*blocked_sets))
            if prefers_shared_rows:
                row_count = count_rows(order)
                candidates = [
                    clause
                    for clause in candidates
                    if count_rows([clause, *order]) == row_count
                ] or candidates
            order.insert(0, min(candidates, key=mean_returns.__getitem__))
            remaining_clauses.remove(order[0])
        return order

    return min(
        sort_topologically(prefers_shared_rows=False),
        sort_topologically(prefers_shared_rows=True),
        key=count_rows,
    )
