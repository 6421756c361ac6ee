"""The results of a lesson's practice and of the final test."""
from __future__ import annotations

from typing import Sequence

from ..strategy.evaluation import Strategy
from ..training.lesson_questions import Answer, estimate_return
from .blocks import HeadingBlock, Report, TableBlock, TextBlock, Tone, build_cards_cell
from .numbers import format_percent

_MAX_MISTAKE_ROW_COUNT = 5
#: With a smaller share of right answers, the lesson is recommended again.
_MIN_PASSING_SHARE = 0.75


def build_practice_report(lesson_number: int, answers: Sequence[Answer]) -> Report:
    """Return the score of ``answers``: the first attempt at each deal of a lesson."""
    right_count = _count_right_answers(answers)
    score = f"{right_count} of {len(answers)} right at the first try"
    if right_count >= _MIN_PASSING_SHARE * len(answers):
        return [TextBlock(f"Lesson {lesson_number} done: {score}.", Tone.GOOD)]
    advice = "Choose Back to read and practise it again, or go on below."
    return [TextBlock(f"Lesson {lesson_number}: {score}. {advice}")]


def build_test_report(strategy: Strategy, answers: Sequence[Answer]) -> Report:
    """Return the estimated return of ``answers``, its method and the main mistakes."""
    estimate = format_percent(estimate_return(strategy, answers), 1)
    report: Report = [
        HeadingBlock("Your result"),
        TextBlock(
            f"{_count_right_answers(answers)} of {len(answers)} right. Playing like "
            f"this, you would earn a return of about {estimate} on "
            f"{strategy.table.name}, at a bet of {strategy.bet}.",
            Tone.LEAD,
        ),
        TextBlock(
            f"The simple card returns {format_percent(strategy.exact)}, and perfect "
            f"play {format_percent(strategy.optimal_return)}."
        ),
    ]
    mistakes = [answer for answer in answers if answer.verdict.is_mistake]
    mistakes.sort(key=lambda answer: -answer.return_loss)
    rows = []
    for answer in mistakes[:_MAX_MISTAKE_ROW_COUNT]:
        verdict = answer.verdict
        cards = verdict.analysis.cards
        row = strategy.find_row(cards)
        rows.append(
            (
                build_cards_cell(cards, verdict.actual_hold.cards, True),
                build_cards_cell(cards, verdict.expected_hold.cards, True),
                str(row.number) if row else "",
                format_percent(answer.return_loss),
            )
        )
    if rows:
        headers = ("You held", "The card holds", "Line", "Return lost")
        report += [
            HeadingBlock("Your costliest mistakes"),
            TableBlock(headers, "<<>>", rows),
        ]
    method = (
        "How it is estimated: each hold is compared with the card's by its exact "
        "average win, so luck in the draw plays no part. The difference is weighted by "
        "how often that line comes up in play, and taken from the card's return. "
        f"{len(answers)} deals are a small sample: one slip can move the figure by a "
        "point or more, and a rare mistake can go unseen."
    )
    return [*report, TextBlock(method, Tone.QUIET)]


def _count_right_answers(answers: Sequence[Answer]) -> int:
    return sum(answer.is_right for answer in answers)
