"""Reports on a strategy card, and on one pay table's strategy applied to another."""
from __future__ import annotations

from operator import itemgetter

from ..rules import PayTable
from ..rules.text import capitalize_first, join_words
from ..strategy.differences import StrategyComparison, has_fixed_strategy
from ..strategy.evaluation import Strategy
from ..strategy.examples import Example
from ..strategy.stage import Stage, StrategyEntry, WorstDeal
from ..strategy.strategy_card import format_wild_heading
from ..strategy.strategy_card_header import format_header
from ..strategy.strategy_card_text import format_strategy_cards
from .blocks import (
    CardsCell,
    HeadingBlock,
    Report,
    TableBlock,
    TextBlock,
    Tone,
    build_cards_cell,
)
from .numbers import format_one_in, format_percent, format_points
from .strategy_text import (
    FIRST_INSTRUCTION,
    POSITION_HEADING,
    POSITION_OVERRIDE_HEADING,
    describe_omitted_exceptions,
    describe_return,
    describe_worst_deal,
    explain_return,
    format_summary,
    format_title,
    list_definitions,
    list_instructions,
    list_position_overrides,
    list_position_rules,
    list_stage_headings,
)

_MAX_RANKED_ROW_COUNT = 8


def build_strategy_report(strategy: Strategy) -> Report:
    """Return the title, the return and the contents of ``strategy``."""
    return [
        HeadingBlock(format_title(strategy)),
        TextBlock(f"{describe_return(strategy)} {FIRST_INSTRUCTION}", Tone.LEAD),
        *_build_row_blocks(strategy),
        *_build_text_blocks(explain_return(strategy)),
        *_build_reference_blocks(strategy),
    ]


def build_strategy_card_blocks(strategy: Strategy) -> Report:
    """Return the rows of ``strategy``, definitions of its terms, and its overrides."""
    return _build_row_blocks(strategy) + _build_reference_blocks(strategy)


def build_price_report(strategy: Strategy) -> Report:
    """Return the return of a user's ``strategy``, and the rows that lose most."""
    report: Report = [
        HeadingBlock(format_title(strategy)),
        TextBlock(describe_return(strategy), Tone.LEAD),
        *_build_text_blocks(explain_return(strategy, is_file=True)),
    ]
    for stage in strategy.stages:
        report += _build_stage_heading_blocks(strategy, stage)
        report += _build_loss_blocks(stage)
    return report


def build_strategy_json(strategy: Strategy) -> dict[str, object]:
    """Return ``strategy`` as a JSON object."""
    stages = strategy.stages
    worst_deals, rows, overrides = [], [], []
    for level_number, stage in enumerate(stages, 1):
        scope = {"stage": level_number} if len(stages) > 1 else {}
        rows += [_serialize_entry(entry) | scope for entry in stage.lines]
        overrides += [_serialize_entry(entry) | scope for entry in stage.exceptions]
        if worst_deal := stage.worst_deal:
            worst_deals.append(
                (worst_deal.credit_cost, _serialize_worst_deal(worst_deal) | scope)
            )
    return {
        "table": strategy.table.name,
        "bet": strategy.bet,
        "return": strategy.expected_return,
        "exact": str(strategy.exact),
        "perfect_return": float(strategy.optimal_return),
        "worst_deal": max(worst_deals, key=itemgetter(0), default=(0, None))[1],
        "high_cards": sorted(stages[0].strategy_card.high_ranks),
        "notes": list_instructions(strategy),
        "lines": rows,
        "exceptions": overrides,
        **_serialize_omitted_exceptions(strategy),
        **_serialize_feature(strategy),
    }


def format_strategy_file(strategy: Strategy) -> str:
    """Return the text of the file in which ``strategy`` is saved."""
    comments = [
        format_title(strategy),
        f"As saved: {format_summary(strategy, is_file=True)}",
        "Reorder or delete lines, then run: videopoker strategy --price FILE",
        *list_instructions(strategy, is_file=True),
    ]
    hand_count = strategy.wager.hand_count if strategy.ignores_multipliers else None
    return format_strategy_cards(
        [stage.strategy_card for stage in strategy.stages],
        comments,
        format_header(strategy.table, strategy.bet, hand_count),
    )


def build_comparison_json(comparison: StrategyComparison) -> dict[str, object]:
    """Return ``comparison`` as a JSON object."""
    return {
        "table": comparison.pay_table.name,
        "played_as": comparison.known_pay_table.name,
        "bet": comparison.bet,
        "return": float(comparison.exact_return),
        "exact": str(comparison.exact_return),
        "perfect_return": float(comparison.optimal_return),
        "lines": [],
        "exceptions": [],
    }


def build_comparison_report(comparison: StrategyComparison) -> Report:
    """Return the two returns of ``comparison``, and the holds that differ."""
    title = (
        f"{comparison.pay_table.name}, bet {comparison.bet}, "
        f"played as {comparison.known_pay_table.name}"
    )
    summary = (
        f"Returns {format_percent(comparison.exact_return, 4)}; "
        f"its own strategy gives {format_percent(comparison.optimal_return, 4)}."
    )
    return [
        HeadingBlock(title),
        TextBlock(summary, Tone.LEAD),
        *_build_comparison_blocks(comparison),
    ]


def build_difference_blocks(
    known_pay_table: PayTable, pay_table: PayTable, bet: int
) -> Report:
    """Return the holds optimal for ``known_pay_table`` but not for ``pay_table``.

    There are no blocks if either game's perfect play depends on more than the deal.
    """
    if not all(map(has_fixed_strategy, (known_pay_table, pay_table))):
        return []
    return _build_comparison_blocks(StrategyComparison(known_pay_table, pay_table, bet))


def _build_row_blocks(strategy: Strategy) -> Report:
    blocks: Report = []
    for stage in strategy.stages:
        blocks += _build_stage_heading_blocks(strategy, stage)
        for wild_count, rows in stage.sections:
            heading = "Hold" if wild_count is None else format_wild_heading(wild_count)
            cells = [
                (str(number), entry.text, _build_example_cell(entry.example))
                for number, entry in rows
            ]
            blocks.append(TableBlock(("", heading, "Example"), "><<", cells))
    if position_cells := list_position_rules(strategy):
        blocks.append(TableBlock((POSITION_HEADING, "Play"), "<<", position_cells))
    return blocks


def _build_reference_blocks(strategy: Strategy) -> Report:
    """Return the definitions of the terms of ``strategy``, and its overrides."""
    blocks: Report = [TextBlock(" ".join(list_definitions(strategy)), Tone.QUIET)]
    for level_number, stage in enumerate(strategy.stages, 1):
        if stage.exceptions:
            scope = f" at level {level_number}" if len(strategy.stages) > 1 else ""
            blocks.append(HeadingBlock(f"Exceptions{scope}, costliest first"))
            blocks += map(_build_override_block, stage.exceptions)
    blocks += _build_text_blocks(describe_omitted_exceptions(strategy))
    if override_texts := list_position_overrides(strategy):
        blocks.append(HeadingBlock(POSITION_OVERRIDE_HEADING))
        blocks.append(TextBlock(". ".join(override_texts) + "."))
    return blocks


def _build_comparison_blocks(comparison: StrategyComparison) -> Report:
    known_name = comparison.known_pay_table.name
    if not comparison.differences:
        return [TextBlock(f"Perfect play for {known_name} is still perfect.")]
    cells = [
        (
            capitalize_first(
                f"{difference.new_hold_name} now beats {difference.old_hold_name}"
            ),
            _build_example_cell(difference.example),
            format_one_in(difference.probability),
            format_points(difference.gain),
        )
        for difference in comparison.differences[:_MAX_RANKED_ROW_COUNT]
    ]
    total = (
        f"In all, 1 deal in {format_one_in(comparison.total_probability)} changes from "
        f"{known_name}, worth {format_points(comparison.total_gain)} points."
    )
    headers = ("Play that changes", "Example", "1 in", "Points")
    return [TableBlock(headers, "<<>>", cells), TextBlock(total)]


def _build_stage_heading_blocks(strategy: Strategy, stage: Stage) -> Report:
    heading = list_stage_headings(strategy)[strategy.stages.index(stage)]
    if not heading:
        return []
    text = describe_worst_deal(strategy, stage)
    return [HeadingBlock(heading), *_build_text_blocks(text)]


def _build_text_blocks(text: str) -> Report:
    return [TextBlock(text)] if text else []


def _build_loss_blocks(stage: Stage) -> Report:
    blocks: Report = []
    cells = [
        (str(number), entry.text, format_points(entry.cost))
        for number, entry in stage.costliest_rows[:_MAX_RANKED_ROW_COUNT]
    ]
    if cells:
        headers = ("Line", "Loses most when it is played", "Points")
        blocks.append(TableBlock(headers, "><>", cells))
    if stage.unmatched_cost > 0:
        loss = format_points(stage.unmatched_cost)
        blocks.append(TextBlock(f"Hands that no line fits lose {loss} points."))
    if row_numbers := [str(row.number) for row in stage.unreachable_rows]:
        text = f"Never reached: line {join_words(row_numbers, 'and')}."
        blocks.append(TextBlock(text, Tone.QUIET))
    return blocks


def _build_override_block(entry: StrategyEntry) -> TextBlock:
    text = entry.text
    if entry.example and not entry.lists_deals:
        text += f", as in {entry.example.text}"
    return TextBlock(f"{text}. Worth {format_points(entry.cost)} points.")


def _build_example_cell(example: Example | None) -> CardsCell:
    if example is None:
        return build_cards_cell((), ())
    return build_cards_cell(example.cards, example.held, name_discards=True)


def _serialize_omitted_exceptions(strategy: Strategy) -> dict[str, object]:
    """Return the field that only a strategy with abridged exceptions has."""
    if not any(stage.is_abridged for stage in strategy.stages):
        return {}
    return {"omitted_cost": strategy.omitted_cost}


def _serialize_feature(strategy: Strategy) -> dict[str, object]:
    """Return the fields that only a game with a fee or a feature has."""
    if strategy.table.is_plain:
        return {}
    fields: dict[str, object] = {
        "plays": strategy.wager.hand_count,
        "stake": strategy.wager.stake,
        "best_card_return": float(strategy.best_fixed_return),
    }
    if strategy.paid_sequences:
        fields["position_rules"] = [
            {
                "text": rule.text,
                "wilds": rule.wild_count,
                "before_line": rule.row_index + 1,
            }
            for rule in strategy.stages[0].strategy_card.position_rules
        ]
        fields["position_exceptions"] = list_position_overrides(strategy)
    return fields


def _serialize_entry(entry: StrategyEntry) -> dict[str, object]:
    return {
        "text": entry.text,
        **_serialize_example(entry.example or Example((), ())),
        "wilds": entry.wild_count,
        "cost": entry.cost,
    }


def _serialize_worst_deal(worst_deal: WorstDeal) -> dict[str, object]:
    return {
        **_serialize_example(worst_deal.example),
        "best_hold": list(map(str, worst_deal.best_held)),
        "cost": worst_deal.cost,
    }


def _serialize_example(example: Example) -> dict[str, object]:
    return {
        "example": list(map(str, example.cards)),
        "hold": list(map(str, example.held)),
    }
