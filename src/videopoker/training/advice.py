"""The coach's short sentences: what to do, without values or odds."""
from __future__ import annotations

from ..analysis.hand import HandAnalysis, HoldResult
from ..rules.text import capitalize_first
from .coach import Grade, Verdict
from .feature_reasons import explain_feature_hold, format_feature_reason
from .hold_names import format_gerund, format_hold_phrase


def format_instruction(analysis: HandAnalysis, hold: HoldResult) -> str:
    """Return ``hold`` as an imperative clause: "keep the pair of 4s"."""
    verb = "keep" if hold.cards else "draw"
    return f"{verb} {format_hold_phrase(analysis, hold)}"


def format_correction(verdict: Verdict) -> str:
    """Return the expected hold as an imperative: "Keep only the pair of 4s"."""
    hold = verdict.expected_hold
    instruction = format_instruction(verdict.analysis, hold)
    # A player who held those cards and more would otherwise see nothing to change.
    if hold.positions < verdict.actual_hold.positions and "lone" not in instruction:
        instruction = instruction.replace("keep", "keep only", 1)
    return capitalize_first(instruction)


def format_hint(analysis: HandAnalysis, hold: HoldResult) -> str:
    """Return the advice to make ``hold``, with a feature's reason for it."""
    reason = explain_feature_hold(analysis, hold, include_odds=False)
    return f"Hint: {format_instruction(analysis, hold)}. {reason}".rstrip()


def format_verdict(verdict: Verdict) -> str:
    """Return praise for the actual hold, or the hold to make instead."""
    analysis = verdict.analysis
    if verdict.grade is Grade.RIGHT:
        return _format_praise(analysis, verdict.actual_hold)
    if verdict.grade is Grade.NEAR_TIE:
        action = capitalize_first(format_gerund(analysis, verdict.expected_hold))
        return f"Good hold! {action} is only very slightly better."
    reason = format_feature_reason(verdict)
    return f"{format_correction(verdict)} next time. {reason}".rstrip()


def _format_praise(analysis: HandAnalysis, hold: HoldResult) -> str:
    action = capitalize_first(format_gerund(analysis, hold))
    if analysis.cost(hold):
        return f"Well played! {action} is right by the strategy card."
    predicate = "ties for best" if len(analysis.ties) > 1 else "is the best play"
    reason = explain_feature_hold(analysis, hold, include_odds=False)
    return f"Well played! {action} {predicate}. {reason}".rstrip()
