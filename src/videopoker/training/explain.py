"""Explanations of why one hold beats another, derived from the deal's analysis."""
from __future__ import annotations

from typing import TYPE_CHECKING

from ..analysis.hand import HandAnalysis, HoldResult
from ..rules.features.multi_strike import MultiStrikeState
from ..rules.text import capitalize_first, join_words, lowercase_first
from .coach import Verdict
from .feature_reasons import format_feature_reason
from .hold_names import format_gerund, format_hold_phrase
from .penalty_cards import find_penalty_cards

if TYPE_CHECKING:
    from ..strategy.evaluation import Strategy

#: The most parts of a hold's value that one sentence names.
_MAX_NAMED_PARTS = 2


def count_decimals(cost: float) -> int:
    """Return the number of decimals that show ``cost``, even a small one."""
    return 2 if cost >= 0.1 else 3 if cost >= 0.005 else 5


def compute_value_parts(
    analysis: HandAnalysis, hold: HoldResult
) -> list[tuple[str, float]]:
    """Return the credits that each pay line, and later deals, add to ``hold``.

    They are for all the hands of the round, with the multipliers in force.
    """
    scale = float(hold.multiplier * analysis.hand_count)
    parts = [
        (pay_line.name, probability * pay_line.get_pay(analysis.bet) * scale)
        for pay_line, probability in zip(analysis.table.lines, hold.probabilities)
    ]
    future_value = (hold.future_value or 0) * analysis.bet * analysis.hand_count
    return [*parts, ("Later deals", float(future_value))]


def explain_verdict(verdict: Verdict, unit: str = "credit") -> str:
    """Return what the expected hold gains and gives up, in ``unit``, and why."""
    analysis = verdict.analysis
    subject = format_gerund(analysis, verdict.expected_hold)
    rival = format_gerund(analysis, verdict.actual_hold)
    if not verdict.cost:
        return f"{capitalize_first(subject)} ties with {rival}."
    decimal_count = count_decimals(verdict.credit_cost)
    differences = [
        (name, expected_value - actual_value)
        for (name, expected_value), (_, actual_value) in zip(
            compute_value_parts(analysis, verdict.expected_hold),
            compute_value_parts(analysis, verdict.actual_hold),
        )
    ]
    gains, losses = (
        _summarize_parts(differences, sign, decimal_count) for sign in (1, -1)
    )
    sentences = [
        f"On average, {subject} beats {rival} "
        f"by {verdict.credit_cost:,.{decimal_count}f} {unit}s.",
        f"It gains {gains}, and gives up {losses}.",
        format_feature_reason(verdict, include_odds=True),
        _describe_penalty_cards(verdict),
    ]
    return " ".join(filter(None, sentences))


def cite_strategy_row(verdict: Verdict, strategy: Strategy) -> str:
    """Return a citation of the row of ``strategy`` for ``verdict``'s deal, or "".

    In a feature game, a row is cited only if it gives the expected hold.
    """
    analysis = verdict.analysis
    row = strategy.find_row(analysis.cards, analysis.feature_state)
    if row is None:
        return ""
    title = strategy.get_title(analysis.feature_state)
    if (
        title != strategy.title
        and MultiStrikeState(*analysis.feature_state).has_free_ride
    ):
        title += ", which also serves for a free ride"
    citation = f"line {row.number} of the {title}: {lowercase_first(row.entry.text)}."
    row_positions = strategy.find_row_hold(analysis.cards, analysis.feature_state)
    if analysis.hold(row_positions).value == verdict.expected_hold.value:
        return f"See {citation}"
    return f"This hand is an exception to {citation}" if analysis.table.is_plain else ""


def _summarize_parts(
    differences: list[tuple[str, float]], sign: int, decimal_count: int
) -> str:
    """Return the sum of the ``differences`` that have ``sign``, and the largest."""
    parts = sorted(
        ((sign * value, name) for name, value in differences if sign * value > 0),
        reverse=True,
    )
    if not parts:
        return "nothing"
    total = sum(value for value, _ in parts)
    names = [lowercase_first(name) for _, name in parts[:_MAX_NAMED_PARTS]]
    preposition = "led by" if len(parts) > _MAX_NAMED_PARTS else "on"
    return f"{total:,.{decimal_count}f} ({preposition} {join_words(names, 'and')})"


def _describe_penalty_cards(verdict: Verdict) -> str:
    penalty_cards = find_penalty_cards(verdict)
    if not penalty_cards:
        return ""
    subject = join_words(map(str, penalty_cards), "and")
    predicate = "are penalty cards" if penalty_cards[1:] else "is a penalty card"
    rival = format_hold_phrase(verdict.analysis, verdict.actual_hold)
    return (
        f"{subject} {predicate}: a discard cannot be drawn again, "
        f"and that weakens {rival} enough to decide."
    )
