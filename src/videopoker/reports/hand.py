"""The report on the 32 holds of one deal."""
from __future__ import annotations

import math
import re
from typing import Any, Iterator

from ..analysis.hand import HandAnalysis, HoldResult
from ..rules import PayTable, format_cards
from ..rules.text import format_count, format_number_word, join_words
from ..strategy.names import name_hold
from .blocks import Block, CardsCell, HeadingBlock, Report, TableBlock, TextBlock, Tone
from .card_face import build_card_faces

_MAX_PAY_LINE_COLUMNS = 9
_MAX_LISTED_TIES = 4
_MAX_ABBREVIATION_LENGTH = 5
_STOP_WORDS = ("of", "a", "an", "or", "the", "with")
_DIGITS_BY_WORD = {format_number_word(number): str(number) for number in range(2, 6)}


def build_hand_json(analysis: HandAnalysis) -> dict[str, Any]:
    """Return ``analysis`` as the JSON value of the ``hand`` command."""
    return {
        "table": analysis.table.name,
        "bet": analysis.bet,
        "cards": list(map(str, analysis.cards)),
        "gone": list(map(str, analysis.gone)),
        "line": analysis.pay_line.name if analysis.pay_line else None,
        "wins": analysis.win,
        "lines": [pay_line.name for pay_line in analysis.table.lines],
        **_build_feature_json(analysis),
        "holds": [
            {
                "cards": list(map(str, hold.cards)),
                "ev": hold.ev,
                **_build_future_json(hold),
                "exact": str(hold.exact),
                "cost": float(analysis.cost(hold)),
                "chances": hold.probabilities,
            }
            for hold in analysis.holds
        ],
    }


def build_hand_report(analysis: HandAnalysis) -> Report:
    """Return the best hold in ``analysis``, then every hold's value and odds."""
    pay_table = analysis.table
    has_future = analysis.best.future_value is not None
    value_headers = (
        ("Now", "Later", "Value") if has_future else ("Value", "As a fraction")
    )
    headers = ("Hold", "", *value_headers, "Cost")
    rows = [
        (
            _build_hold_cell(analysis, hold),
            name_hold(hold.cards, pay_table),
            *_format_values(hold),
            _format_cost(analysis, hold),
        )
        for hold in analysis.holds
    ]
    alignments = "<<" + ">" * (len(headers) - 2)
    best_rows = list(range(len(analysis.ties)))
    return [
        HeadingBlock(
            f"{format_cards(analysis.cards)} on {pay_table.name}, bet {analysis.bet}"
        ),
        TextBlock(_describe_best_holds(analysis), Tone.LEAD),
        *([] if pay_table.is_plain else _build_feature_blocks(analysis)),
        TextBlock(_describe_deal(analysis), Tone.QUIET),
        TableBlock(headers, alignments, rows, best_rows),
        HeadingBlock("Chance of each pay line, in percent"),
        *_build_probability_blocks(analysis),
    ]


def _build_feature_json(analysis: HandAnalysis) -> dict[str, Any]:
    """Return the state of the round feature, or {} if the game has none."""
    if not analysis.feature_state:
        return {}
    from ..training.feature_states import FeatureInput

    pay_table = analysis.table
    state = analysis.feature_state
    wager = pay_table.create_wager(analysis.bet, analysis.hand_count)
    fields: dict[str, Any] = {
        "plays": wager.hand_count,
        "multipliers": list(pay_table.feature.get_multipliers(state, wager)),
    }
    feature_input = FeatureInput.from_state(pay_table, wager.hand_count, state)
    if feature_input.level_number:
        fields["stage"] = feature_input.level_number
        fields["free_ride"] = feature_input.has_free_ride
    return fields


def _build_future_json(hold: HoldResult) -> dict[str, float]:
    if hold.future_value is None:
        return {}
    return {"future_value": float(hold.future_value), "value": float(hold.value)}


def _build_feature_blocks(analysis: HandAnalysis) -> Iterator[Block]:
    """Yield what the feature does to the best hold, and to the values."""
    from ..tables.feature_catalog import get_data_notice
    from ..training.feature_reasons import explain_feature_hold
    from ..training.feature_states import (
        describe_feature_state,
        list_possible_multipliers,
    )

    if reason := explain_feature_hold(analysis, analysis.best):
        yield TextBlock(reason)
    pay_table = analysis.table
    state = analysis.feature_state
    if pay_table.has_ordered_royal:
        yield TextBlock("The order of the cards counts, left to right.", Tone.QUIET)
    if not state:
        return
    wager = pay_table.create_wager(analysis.bet, analysis.hand_count)
    text = (
        f"{format_count(wager.hand_count, 'hand')}, "
        f"{describe_feature_state(pay_table, wager, state)}."
    )
    if analysis.best.future_value is not None:
        text += " Now is the win of this deal, and Later what it adds to later deals."
    if analysis.best.multiplier != 1:
        text += " Values include the multipliers."
    yield TextBlock(text, Tone.QUIET)
    if analysis.best.future_value and (notice := get_data_notice(pay_table)):
        yield TextBlock(notice, Tone.QUIET)
    possible_multipliers = list_possible_multipliers(pay_table, wager.hand_count)
    multipliers = set(pay_table.feature.get_multipliers(state, wager))
    if unknown_multipliers := sorted(multipliers - set(possible_multipliers)):
        yield TextBlock(
            f"This game never gives {_list_multipliers(unknown_multipliers)}, only "
            f"{_list_multipliers(possible_multipliers)}: check the table and the "
            "number of hands.",
            Tone.BAD,
        )


def _list_multipliers(multipliers: list[int]) -> str:
    return join_words(f"{multiplier}x" for multiplier in multipliers)


def _format_values(hold: HoldResult) -> list[str]:
    if hold.future_value is None:
        return [f"{hold.ev:,.4f}", str(hold.exact)]
    values = hold.ev, hold.future_value, hold.value
    return [f"{float(value):,.4f}" for value in values]


def _build_hold_cell(analysis: HandAnalysis, hold: HoldResult) -> CardsCell:
    return CardsCell(build_card_faces(analysis.cards), tuple(sorted(hold.positions)))


def _describe_best_holds(analysis: HandAnalysis) -> str:
    best_holds = analysis.ties
    alternatives = join_words(
        f"{format_cards(hold.cards) or 'nothing'} "
        f"({name_hold(hold.cards, analysis.table)})"
        for hold in best_holds[:_MAX_LISTED_TIES]
    )
    if len(best_holds) == 1:
        return f"Hold {alternatives}."
    return f"Hold {alternatives}. An exact tie of {len(best_holds)} holds."


def _describe_deal(analysis: HandAnalysis) -> str:
    result = "no win"
    if analysis.pay_line:
        result = f"{analysis.pay_line.name}, {format_count(analysis.win, 'credit')}"
    sentences = [f"As dealt: {result}."]
    if analysis.gone:
        sentences.append(
            f"Already dealt, so not in the deck: {format_cards(analysis.gone)}."
        )
    fee_text = ", and ignore the fee" if analysis.table.fee else ""
    sentences.append(f"Values and costs are per credit bet{fee_text}; = marks a tie.")
    return " ".join(sentences)


def _format_cost(analysis: HandAnalysis, hold: HoldResult) -> str:
    is_tied = analysis.is_tied(hold)
    cost = analysis.cost(hold)
    if not cost:
        return "tie" if is_tied else "best"
    prefix = "= " if is_tied else ""
    decimal_count = 4 if cost >= 1e-4 else 7
    return f"{prefix}{float(cost):,.{decimal_count}f}"


def _build_probability_blocks(analysis: HandAnalysis) -> Iterator[Block]:
    """Yield a legend and a TableBlock for each group of pay line columns."""
    pay_lines = analysis.table.lines
    abbreviations = _abbreviate_pay_lines(analysis.table)
    for indices in _split_columns(len(pay_lines)):
        legend = "; ".join(
            f"{abbreviations[index]}: {pay_lines[index].name}" for index in indices
        )
        headers = ("Hold", *(abbreviations[index] for index in indices))
        rows = [
            (
                _build_hold_cell(analysis, hold),
                *(_format_percentage(hold.probabilities[index]) for index in indices),
            )
            for hold in analysis.holds
        ]
        yield TextBlock(legend, Tone.QUIET)
        yield TableBlock(headers, "<" + ">" * len(indices), rows)


def _split_columns(column_count: int) -> list[range]:
    """Return the fewest groups of column indices that fit, of near-equal sizes."""
    group_count = math.ceil(column_count / _MAX_PAY_LINE_COLUMNS)
    bounds = [column_count * index // group_count for index in range(group_count + 1)]
    return [range(start, stop) for start, stop in zip(bounds, bounds[1:])]


def _format_percentage(probability: float) -> str:
    """Return ``probability`` in percent, in at most five characters."""
    if probability < 1e-5:
        return "<.001" if probability else "-"
    if probability < 0.001:
        return f"{probability * 100:.3f}"
    return f"{probability * 100:.2f}" if probability < 0.99995 else "100"


def _abbreviate_pay_lines(pay_table: PayTable) -> list[str]:
    """Return a unique column header for each pay line: its initials, or its number."""
    abbreviations: list[str] = []
    for pay_line_number, pay_line in enumerate(pay_table.lines, 1):
        initials = "".join(
            _DIGITS_BY_WORD.get(word, word[0])
            for word in re.findall(r"\w+", pay_line.name.lower())
            if word not in _STOP_WORDS
        ).upper()[:_MAX_ABBREVIATION_LENGTH]
        is_usable = initials and initials not in abbreviations
        abbreviations.append(initials if is_usable else f"#{pay_line_number}")
    return abbreviations
