"""The report at the end of a drill."""
from ..rules import Wager
from ..rules.text import capitalize_first, format_count
from ..training.coach import Verdict
from ..training.difficulty import Difficulty
from ..training.drill import Drill
from ..training.feature_reasons import describe_position_advantage
from ..training.feature_states import describe_feature_state
from .blocks import (
    CardsCell,
    HeadingBlock,
    Report,
    TableBlock,
    TextBlock,
    Tone,
    build_cards_cell,
)


def build_drill_report(drill: Drill) -> Report:
    """Return the score and the lessons of ``drill``."""
    headers = ("", "Remember", "Example")
    if drill.question.feature_state:
        headers += ("Dealt with",)
    rows = [
        (str(rank), *_build_lesson_cells(lesson, drill.plan.wager))
        for rank, lesson in enumerate(drill.select_lessons(), 1)
    ]
    plan = drill.plan
    is_normal = plan.difficulty is Difficulty.NORMAL
    title = "Drill" if is_normal else f"{plan.difficulty.value.capitalize()} drill"
    summary = [
        HeadingBlock(f"{title}: {plan.pay_table.name}, bet {plan.bet}"),
        TextBlock(_format_score(drill), Tone.LEAD),
    ]
    if not rows:
        return summary
    return [*summary, TableBlock(headers, ">" + "<" * (len(headers) - 1), rows)]


def _build_lesson_cells(lesson: Verdict, wager: Wager) -> list[str | CardsCell]:
    """Return the advice, the example, and the feature's state if there is one."""
    analysis = lesson.analysis
    hold = lesson.expected_hold
    position_reason = describe_position_advantage(analysis, hold, lesson.actual_hold)
    name = lesson.expected_hold_name + (" in place" if position_reason else "")
    cells: list[str | CardsCell] = [
        capitalize_first(f"hold {name}, not {lesson.actual_hold_name}"),
        # Naming the discards moves them to the end, which would hide the positions.
        build_cards_cell(analysis.cards, hold.cards, name_discards=not position_reason),
    ]
    if state := analysis.feature_state:
        cells.append(describe_feature_state(analysis.table, wager, state))
    return cells


def _format_score(drill: Drill) -> str:
    scored_count = len(drill.verdicts)
    correct_count = scored_count - len(drill.mistakes)
    score = f"Score: {correct_count} of {format_count(scored_count, 'hand')} right."
    if not scored_count:
        score = "No hand was scored."
    elif drill.mistakes:
        score += f" The misses would cost {drill.compute_mistake_cost():,.2f} credits."
    elif scored_count == drill.plan.hand_count:
        score += " A perfect score!"
    if drill.hinted_count:
        score += f" Not counted: {format_count(drill.hinted_count, 'hinted hand')}."
    return score
