"""The sentences of a strategy card: its title, its return and its instructions."""
from __future__ import annotations

from typing import Sequence

from ..rules import Card, format_cards
from ..rules.cards import HAND_SIZE
from ..rules.features.random_multiplier import RandomMultiplier
from ..rules.ranks import format_rank_letter, format_rank_word
from ..rules.text import format_count, join_words, lowercase_first
from ..strategy.evaluation import Strategy
from ..strategy.generator import SIMPLE_DEFICIT_LIMIT
from ..strategy.shapes import get_quick_quad_ranks
from ..strategy.stage import Stage
from ..strategy.strategy_card import StrategyCard, format_wild_heading
from ..tables.feature_catalog import get_data_notice
from .numbers import format_percent, format_points

FIRST_INSTRUCTION = "Play the first line that matches, and discard the rest."
POSITION_HEADING = "Cards in position"
POSITION_OVERRIDE_HEADING = "Exceptions for cards in position"
#: A return that comes from iteration is accurate only to this.
_ITERATION_ERROR = 1e-9


def format_title(strategy: Strategy) -> str:
    """Return the game, the wager and the level of ``strategy``."""
    return f"{strategy.table.name}, bet {format_bet(strategy)}: {strategy.title}"


def format_bet(strategy: Strategy) -> str:
    """Return the bet, with the number of hands if the strategy depends on it."""
    if not strategy.ignores_multipliers:
        return str(strategy.bet)
    return f"{strategy.bet}, {format_count(strategy.wager.hand_count, 'hand')}"


def list_stage_headings(strategy: Strategy) -> list[str]:
    """Return the heading of each stage, which is "" if there is only one."""
    if len(strategy.stages) == 1:
        return [""]
    headings = [f"Level {index + 1}" for index in range(len(strategy.stages))]
    return [*headings[:-1], f"{headings[-1]}, and any level with a free ride"]


def format_summary(strategy: Strategy, is_file: bool = False) -> str:
    """Return the text of ``describe_return`` and of ``explain_return``."""
    return f"{describe_return(strategy)} {explain_return(strategy, is_file)}".strip()


def describe_return(strategy: Strategy) -> str:
    """Return one sentence that states the return of ``strategy``."""
    opening = f"Returns {format_percent(strategy.exact, 4)}"
    if strategy.table.fee:
        opening += " of the whole stake"
    if strategy.ignores_multipliers:
        return f"{opening}, played whatever the multipliers."
    if not strategy.return_loss:
        return f"{opening}, which is perfect."
    return (
        f"{opening}, {format_points(strategy.return_loss)} points under perfect play."
    )


def explain_return(strategy: Strategy, is_file: bool = False) -> str:
    """Return sentences on the feature's effect and the worst deal, or "" for none.

    With ``is_file`` they describe the saved file, which omits no exception.
    """
    sentences = _describe_feature_effect(strategy)
    if not is_file and (omitted_cost := strategy.omitted_cost):
        sentences.append(
            f"The return counts minor exceptions, worth {format_points(omitted_cost)} "
            "points, that are not printed."
        )
    if len(strategy.stages) == 1:
        sentences.append(describe_worst_deal(strategy, strategy.stages[0]))
    if strategy.exceeds_simple_limit:
        sentences.append(
            "No simple card was found for this table that is within "
            f"{SIMPLE_DEFICIT_LIMIT.return_loss * 100:.2f} points and never loses a "
            "whole bet; the perfect card loses "
            f"{'least' if strategy.ignores_multipliers else 'nothing'}."
        )
    sentences.append(get_data_notice(strategy.table))
    return " ".join(filter(None, sentences))


def describe_worst_deal(strategy: Strategy, stage: Stage) -> str:
    """Return a sentence about the worst deal of ``stage``, or "" if it has none."""
    if not stage.worst_deal:
        return ""
    (cards, held_cards), best_held, _, credit_cost = stage.worst_deal
    cost_text = f"{credit_cost:,.2f}" if credit_cost >= 0.01 else "under 0.01"
    subject, qualifier = "The card's worst deal", ""
    if strategy.paid_sequences:
        subject = "With no card in position, the worst deal"
    elif strategy.ignores_multipliers:
        subject = "At average multipliers, the card's worst deal"
        qualifier = " for each hand, counting the next round"
    elif isinstance(strategy.table.feature, RandomMultiplier):
        qualifier = ", before any multiplier"
    elif stage is not strategy.stages[-1]:
        qualifier = ", counting the later levels"
    return (
        f"{subject} is {format_cards(cards)}: it keeps {_describe_hold(held_cards)}, "
        f"where keeping {_describe_hold(best_held)} wins {cost_text} credits more on "
        f"average{qualifier}."
    )


def describe_omitted_exceptions(strategy: Strategy) -> str:
    """Return sentences about the exceptions that ``strategy`` does not print, or ""."""
    if not strategy.omitted_cost:
        return ""
    cost_text = format_points(strategy.omitted_cost)
    return (
        f"All other exceptions together are worth {cost_text} points. "
        "A saved card has every one."
    )


def list_instructions(strategy: Strategy, is_file: bool = False) -> list[str]:
    """Return the instructions for ``strategy`` as printed, or else as a file."""
    return [FIRST_INSTRUCTION, *list_definitions(strategy, is_file)]


def list_position_rules(strategy: Strategy) -> list[tuple[str, str]]:
    """Return the hold of each rule for cards in position, and where it ranks."""
    strategy_card = strategy.stages[0].strategy_card
    cells = []
    for wild_count, clause, row_index in strategy_card.position_rules:
        text = clause.format_text()
        if wild_count is not None:
            text = f"{format_wild_heading(wild_count)}: {lowercase_first(text)}"
        if wild_count:
            text += " (natural cards only)"
        has_row = row_index < len(strategy_card.rows)
        cells.append((text, f"before line {row_index + 1}" if has_row else "last"))
    return cells if strategy.paid_sequences else []


def list_position_overrides(strategy: Strategy) -> list[str]:
    """Return the text of each printed exception to the rules for cards in position."""
    stage = strategy.stages[0]
    if stage.is_abridged or not strategy.paid_sequences:
        return []
    return [override.text for override in stage.strategy_card.position_overrides]


def _has_position_rules(strategy: Strategy) -> bool:
    strategy_card = strategy.stages[0].strategy_card
    has_rules = strategy_card.position_rules or strategy_card.position_overrides
    return bool(has_rules and strategy.paid_sequences)


def _describe_feature_effect(strategy: Strategy) -> list[str]:
    if strategy.ignores_multipliers:
        return _explain_gap(strategy)
    if _has_position_rules(strategy):
        gain = strategy.position_gain
        return [
            f"The rules for cards in position {'add' if gain >= 0 else 'lose'} "
            f"{format_points(abs(gain))} points."
        ]
    if strategy.paid_sequences:
        return ["The card has no rule for cards in position."]
    if isinstance(strategy.table.feature, RandomMultiplier):
        return ["A multiplier never changes the hold."]
    return []


def _explain_gap(strategy: Strategy) -> list[str]:
    """Return how much of the loss in Ultimate X a better strategy card could avoid."""
    optimal_text = format_percent(strategy.optimal_return, 4)
    state_gain = strategy.optimal_return - strategy.best_fixed_return
    avoidable_loss = strategy.best_fixed_return - strategy.exact
    sentences = ["No single card returns more."]
    if avoidable_loss > 0:
        loss_text = format_points(avoidable_loss)
        sentences = [f"This card is {loss_text} points under the best single card."]
    if state_gain < _ITERATION_ERROR:
        return [*sentences, f"Perfect play returns {optimal_text}."]
    return [
        *sentences,
        f"Perfect play returns {optimal_text}: it changes its holds with the "
        f"multipliers, and so gains {format_points(state_gain)} points that no single "
        "card can.",
    ]


def list_definitions(strategy: Strategy, is_file: bool = False) -> list[str]:
    """Return the definitions of the terms of ``strategy``, as printed or as a file."""
    unabridged_stages = [
        stage for stage in strategy.stages if is_file or not stage.is_abridged
    ]
    has_printed_rules = len(unabridged_stages) < len(strategy.stages)
    strategy_cards = [stage.strategy_card for stage in strategy.stages]
    definitions = []
    if strategy.table.wild_ranks:
        wild_card_rule = _describe_wild_card_rule(strategy, unabridged_stages)
        definitions.append(f"{wild_card_rule}; they count toward the hands named.")
    definitions += _define_high_cards(strategy_cards)
    definitions += [
        "Ranks are run together: T9 is a 10 and a 9.",
        "A gap is a rank missing between the natural cards of a draw. Being boxed in "
        "by an ace counts too: AKQJ, KQJ and 432 have one gap, and AKQ and A32 two.",
        "If a line fits in two ways, keep more high cards; then fewer gaps; then lower "
        "cards; then suited ones; then the suit with the fewest and lowest discards.",
    ]
    if has_printed_rules:
        definitions.append(
            "In an exception, the usual hold is the one that the lines give, and the "
            "new hold replaces it. Its ranks are of natural cards, with the ace high."
        )
    if has_printed_rules or any(stage.strategy_card.rules for stage in strategy.stages):
        definitions.append(
            "A flush penalty is a discard of a suited hold's suit. A straight penalty "
            "is a discard of another rank that fits in a straight with the hold."
        )
    if any(
        stage.strategy_card.deal_overrides or stage.strategy_card.position_overrides
        for stage in unabridged_stages
    ):
        definitions.append(
            "A hand that is spelled out stands for all with its pattern of suits."
        )
    if get_quick_quad_ranks(strategy.table):
        definitions.append(
            "Quick quads are made with 2s to 10s, and an ace is 1. Two unequal cards "
            "add up if their sum is the pair's rank. A lower kicker is under the rank "
            'that it is held with; "not half" rules out one such as a 4 with 8s.'
        )
    if len(strategy_cards) > 1:
        definitions.append("With a free ride, play the card of the last level.")
    if _has_position_rules(strategy):
        definitions.append(_define_position(strategy))
    return definitions


def _define_high_cards(strategy_cards: Sequence[StrategyCard]) -> list[str]:
    rank_sets = [strategy_card.high_ranks for strategy_card in strategy_cards]
    subjects = {"High cards": rank_sets[0]}
    if len(set(rank_sets)) > 1:
        subjects = {
            f"At level {number}, high cards": ranks
            for number, ranks in enumerate(rank_sets, 1)
        }
    return [
        f"{subject} are {join_words(map(format_rank_word, sorted(ranks)), 'and')}."
        for subject, ranks in subjects.items()
        if ranks
    ]


def _define_position(strategy: Strategy) -> str:
    orders = join_words(
        " ".join(map(format_rank_letter, ranks)) for ranks in strategy.paid_sequences
    )
    wild_text = ", without any wild card" if strategy.table.wild_ranks else ""
    return (
        "A hold is in position when it is all the royal cards dealt in its suit, and "
        f"each stands where it would in {orders}, from left to right. Keep just those "
        f"cards{wild_text}; if two such holds fit, play the one listed first."
    )


def _describe_wild_card_rule(strategy: Strategy, unabridged_stages: list[Stage]) -> str:
    exemptions = []
    if any(stage.strategy_card.has_wild_discard_clause for stage in strategy.stages):
        exemptions.append("the line asks for natural cards")
    if any(stage.has_wild_discard_override for stage in unabridged_stages):
        exemptions.append("an exception discards one")
    suffix = f" unless {join_words(exemptions)}" if exemptions else ""
    return f"Keep every wild card{suffix}"


def _describe_hold(held_cards: Sequence[Card]) -> str:
    if len(held_cards) == HAND_SIZE:
        return "all five"
    return format_cards(held_cards) or "nothing"
