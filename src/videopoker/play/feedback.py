"""Hints and verdicts as ``Feedback``, for a game and a drill alike."""
from __future__ import annotations

from ..analysis.hand import HandAnalysis, HoldResult
from ..reports.blocks import Tone
from ..reports.card_face import build_card_faces
from ..training.advice import (
    format_correction,
    format_hint,
    format_instruction,
    format_verdict,
)
from ..training.coach import Grade, Verdict
from ..training.feature_reasons import format_feature_reason
from ..training.hold_names import format_hold_phrase
from .view_state import Feedback, HoldView


def build_verdict_feedback(verdict: Verdict) -> Feedback:
    """Return praise and the hold made, or advice and both holds."""
    tone = Tone.BAD if verdict.is_mistake else Tone.GOOD
    holds = build_hold_views(verdict, "You held", tone)
    return Feedback(format_verdict(verdict), tone, holds)


def build_hint_feedback(analysis: HandAnalysis, hold: HoldResult) -> Feedback:
    """Return the advice to make ``hold``."""
    hold_view = _build_hold_view("Hold", analysis, hold, Tone.GOOD)
    return Feedback(format_hint(analysis, hold), holds=(hold_view,))


def format_warning(verdict: Verdict) -> str:
    """Return the headline that stops the draw to the actual hold of ``verdict``."""
    return f"Wait! {format_correction(verdict)}."


def build_warning_feedback(verdict: Verdict) -> Feedback:
    """Return what goes under the headline from :func:`format_warning`."""
    reason = format_feature_reason(verdict)
    text = f"{reason} Change your hold, or draw again to play it anyway.".lstrip()
    return Feedback(text, Tone.BAD, build_hold_views(verdict, "Your hold", Tone.BAD))


def build_safe_hold_feedback(verdict: Verdict) -> Feedback:
    """Return why auto-hold made the expected hold of ``verdict``, not the actual."""
    analysis = verdict.analysis
    text = (
        f"Auto-hold: {format_instruction(analysis, verdict.expected_hold)}. In the "
        f"long run that beats {format_hold_phrase(analysis, verdict.actual_hold)}. "
        f"{format_feature_reason(verdict)}"
    )
    holds = build_hold_views(verdict, "Tempting", Tone.PLAIN)
    return Feedback(text.rstrip(), holds=holds)


def build_auto_held_feedback(verdict: Verdict) -> Feedback:
    """Return the feedback on a round in which auto-hold made the actual hold."""
    if verdict.is_mistake:
        text = f"{format_verdict(verdict)} Auto-hold chose, so this is not graded."
    else:
        phrase = format_hold_phrase(verdict.analysis, verdict.actual_hold)
        text = f"Auto-hold chose {phrase} for you, so this is not graded."
    return Feedback(text, holds=build_hold_views(verdict, "Auto-hold", Tone.PLAIN))


def build_hold_views(verdict: Verdict, label: str, tone: Tone) -> tuple[HoldView, ...]:
    """Return the actual hold with ``label`` and ``tone``, then any better hold."""
    analysis = verdict.analysis
    actual_view = _build_hold_view(label, analysis, verdict.actual_hold, tone)
    if verdict.grade is Grade.RIGHT:
        return (actual_view,)
    return (
        actual_view,
        _build_hold_view("Better", analysis, verdict.expected_hold, Tone.GOOD),
    )


def _build_hold_view(
    label: str, analysis: HandAnalysis, hold: HoldResult, tone: Tone
) -> HoldView:
    faces = build_card_faces(analysis.cards, analysis.table.wild_ranks)
    return HoldView(label, faces, tuple(sorted(hold.positions)), tone)
