"""Sentences for the decisions that later deals, or the cards' positions, determine."""
from __future__ import annotations

from fractions import Fraction
from functools import partial

from ..analysis.hand import HandAnalysis, HoldResult
from ..analysis.royal_orders import find_royal_pay_lines
from ..rules import PayLine
from ..rules.features.multi_strike import MultiStrike, MultiStrikeState
from ..rules.features.ultimate_x import UltimateX
from ..rules.ranks import TEN, format_rank_word
from ..rules.text import capitalize_first, join_words, lowercase_first
from .coach import Verdict, compute_win_probability
from .hold_names import format_hold_phrase

#: A pay line's name takes an article if it ends with one of these.
_COUNTABLE_NOUNS = ("flush", "straight", "house", "royal", "quad")


def explain_feature_hold(
    analysis: HandAnalysis, hold: HoldResult, include_odds: bool = True
) -> str:
    """Return why ``hold`` beats the best hold for the plain pays, or else ""."""
    if analysis.table.is_plain:
        return ""
    rival_hold = max(analysis.holds, key=partial(_compute_plain_value, analysis))
    rival_value = _compute_plain_value(analysis, rival_hold)
    is_plain_choice = _compute_plain_value(analysis, hold) == rival_value
    if is_plain_choice or hold.value <= rival_hold.value:
        return ""
    if analysis.table.has_ordered_royal:
        return describe_position_advantage(analysis, hold, rival_hold)
    rival_name = format_hold_phrase(analysis, rival_hold)
    clause = _describe_future(analysis, hold, rival_hold, include_odds)
    return f"It pays less now than {rival_name}, but {clause}."


def format_feature_reason(verdict: Verdict, include_odds: bool = False) -> str:
    """Return a sentence if a position or the feature decides ``verdict``, or ""."""
    comparison = verdict.analysis, verdict.expected_hold, verdict.actual_hold
    return (
        describe_position_advantage(*comparison)
        or _describe_future_advantage(*comparison, include_odds)
        or _describe_present_advantage(*comparison)
    )


def _describe_future_advantage(
    analysis: HandAnalysis, hold: HoldResult, rival_hold: HoldResult, include_odds: bool
) -> str:
    """Return a sentence if later deals give most of the lead of ``hold``, or ""."""
    future_gain = (hold.future_value or 0) - (rival_hold.future_value or 0)
    present_gain = hold.exact - rival_hold.exact
    if future_gain <= max(0, present_gain):
        return ""
    clause = _describe_future(analysis, hold, rival_hold, include_odds)
    if present_gain < 0:
        return f"It pays less now, but {clause}."
    return capitalize_first(f"{clause}.")


def _describe_present_advantage(
    analysis: HandAnalysis, hold: HoldResult, rival_hold: HoldResult
) -> str:
    """Return a sentence if the state makes the pay outweigh later deals, or ""."""
    feature = analysis.table.feature
    if isinstance(feature, MultiStrike):
        if _compute_win_gain(analysis, hold, rival_hold) >= 0:
            return ""
        if MultiStrikeState(*analysis.feature_state).has_free_ride:
            return "The free ride already takes you up, so play for the pay alone."
        if hold.future_value is None:
            return "This is the last level, so play for the pay alone."
    future_loss = (rival_hold.future_value or 0) - (hold.future_value or 0)
    unmultiplied_gain = (hold.exact - rival_hold.exact) / hold.multiplier
    if isinstance(feature, UltimateX) and future_loss > unmultiplied_gain:
        return "With these multipliers, the pay now matters more than earning new ones."
    return ""


def describe_position_advantage(
    analysis: HandAnalysis, hold: HoldResult, rival_hold: HoldResult
) -> str:
    """Return a sentence if ``hold`` leads only by its cards' positions, or ""."""
    if not (analysis.table.has_ordered_royal and hold.cards):
        return ""
    premiums = _compute_order_premiums(analysis, hold)
    index = max(premiums, key=premiums.__getitem__)
    plain_value = _compute_plain_value(analysis, hold)
    if not premiums[index] or plain_value > rival_hold.exact:
        return ""
    words = [
        "ten" if card.rank == TEN else format_rank_word(card.rank)
        for card in hold.cards
    ]
    verb = "are" if len(hold.cards) > 1 else "is"
    name = lowercase_first(analysis.table.lines[index].name)
    return f"The {join_words(words, 'and')} {verb} already in place for the {name}."


def _compute_plain_value(analysis: HandAnalysis, hold: HoldResult) -> Fraction:
    """Return the value of ``hold`` without later deals, or a premium for order."""
    if not analysis.table.has_ordered_royal:
        return hold.exact
    return hold.exact - sum(_compute_order_premiums(analysis, hold).values())


def _compute_order_premiums(
    analysis: HandAnalysis, hold: HoldResult
) -> dict[int, Fraction]:
    """Return, by ordered royal's pay line index, its share of the value of ``hold``.

    The share is only what the order adds to the pay of a royal.
    """
    pay_lines = analysis.table.lines
    pays = [*(pay_line.get_pay(analysis.bet) for pay_line in pay_lines), 0]
    counts = [*hold.pay_line_counts, 0]
    royal_lines = find_royal_pay_lines(analysis.table, analysis.bet)
    return {
        index: Fraction(
            counts[index] * (pays[index] - pays[royal_lines.unordered_index]),
            hold.draw_count * analysis.bet,
        )
        for index in royal_lines.ordered_indices
    }


def _describe_future(
    analysis: HandAnalysis, hold: HoldResult, rival_hold: HoldResult, include_odds: bool
) -> str:
    """Return a clause on why ``hold`` has the greater future value."""
    feature = analysis.table.feature
    if isinstance(feature, MultiStrike):
        level_index = MultiStrikeState(*analysis.feature_state).level_index
        multiplier = feature.level_multipliers[level_index + 1]
        odds = " against ".join(
            f"{float(compute_win_probability(analysis, result)):.1%}"
            for result in (hold, rival_hold)
        )
        suffix = f" ({odds})" if include_odds else ", and this hold wins more often"
        return f"any win takes you to the {multiplier}x level{suffix}"
    assert isinstance(feature, UltimateX)
    pay_lines = analysis.table.lines
    multipliers = [
        feature.get_earned_multiplier(pay_line, analysis.hand_count)
        for pay_line in pay_lines
    ]
    gains = [
        (probability - rival_probability) * (multiplier - 1)
        for probability, rival_probability, multiplier in zip(
            hold.probabilities, rival_hold.probabilities, multipliers
        )
    ]
    index = gains.index(max(gains))
    odds = " against ".join(
        f"{result.probabilities[index]:.2%}" for result in (hold, rival_hold)
    )
    suffix = f" ({odds})" if include_odds else ""
    return (
        f"{_name_with_article(pay_lines[index])} earns {multipliers[index]}x "
        f"on the next hand{suffix}"
    )


def _compute_win_gain(
    analysis: HandAnalysis, hold: HoldResult, rival_hold: HoldResult
) -> Fraction:
    rival_probability = compute_win_probability(analysis, rival_hold)
    return compute_win_probability(analysis, hold) - rival_probability


def _name_with_article(pay_line: PayLine) -> str:
    name = lowercase_first(pay_line.name)
    if not name.lower().endswith(_COUNTABLE_NOUNS):
        return name
    return f"{'an' if name[0] in 'aeio' else 'a'} {name}"
