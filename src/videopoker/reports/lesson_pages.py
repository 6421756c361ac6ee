"""The pages of a course, generated from its pay table and strategy card."""
from __future__ import annotations

import re
from itertools import groupby

from ..analysis.hand import analyze_hand
from ..analysis.table import analyze, perfect_return
from ..rules import BETS, MAX_BET, PayTable
from ..rules.cards import HAND_SIZE
from ..rules.ranks import JOKER_RANK, format_rank_word
from ..rules.text import format_count, join_words, lowercase_first
from ..strategy.strategy_card import format_wild_heading
from ..tables.catalog import find_game_family
from ..tables.feature_catalog import find_base_pay_table
from ..training.coach import compute_win_probability
from ..training.course import Course, Lesson, LessonKind, list_basic_lessons
from .blocks import HeadingBlock, Report, TableBlock, TextBlock, Tone, build_cards_cell
from .numbers import format_one_in, format_percent
from .pay_line import build_example_cell, define_pay_line, find_example
from .strategy_text import list_definitions

#: By a regular expression for a term in a strategy row, the definition of the term.
_GLOSSARY = {
    r"\b(two|three|four) to an? ": '"Four to a flush" is four of the five cards that a '
    'flush needs, and so on. A "royal" is a royal flush.',
    "high pair": "A high pair is a pair of high cards.",
    "low pair": "A low pair is a pair of any cards but high cards.",
    "open straight": "An open straight is four ranks in a row that a card at either "
    "end would complete, such as 5-6-7-8.",
    "inside straight": "An inside straight lacks one particular rank, as 5-6-8-9 does.",
    "suited": '"Suited" cards are of one suit.',
}
#: Matches the rows that need the strategy card's own definitions.
_DEFINED_TERMS = "high|low|wild|:"
_MAX_WILD_EXAMPLE_COUNT = 4
_MAX_COMPARED_TABLE_COUNT = 6


def build_lesson_page(course: Course, lesson_index: int) -> Report:
    """Return the page of the lesson at ``lesson_index`` of ``course``."""
    lesson = course.lessons[lesson_index]
    if lesson.kind is LessonKind.STRATEGY_ROWS:
        body = _build_rows_page(course, lesson.row_indices)
    elif lesson.kind is LessonKind.FINAL_TEST:
        body = _build_test_page(course)
    else:
        body = _build_basic_body(course.pay_table, lesson)
    heading = f"Lesson {lesson_index + 1} of {len(course.lessons)}. {lesson.title}"
    return [HeadingBlock(heading), *body, *_build_feature_notice(course.game_pay_table)]


def build_basic_page(game_pay_table: PayTable, lesson_index: int) -> Report:
    """Return the page of a basic lesson, before the number of lessons is known."""
    pay_table = find_base_pay_table(game_pay_table)
    lesson = list_basic_lessons(pay_table)[lesson_index]
    return [
        HeadingBlock(f"Lesson {lesson_index + 1}. {lesson.title}"),
        *_build_basic_body(pay_table, lesson),
        *_build_feature_notice(game_pay_table),
    ]


def _build_basic_body(pay_table: PayTable, lesson: Lesson) -> Report:
    match lesson.kind:
        case LessonKind.HANDS:
            return _build_hands_page(pay_table)
        case LessonKind.DRAWING:
            return _build_drawing_page(pay_table)
        case LessonKind.WILD_CARDS:
            return _build_wild_cards_page(pay_table)
    return _build_name_blocks(pay_table) + _build_bet_blocks(pay_table)


def _build_feature_notice(game_pay_table: PayTable) -> Report:
    pay_table = find_base_pay_table(game_pay_table)
    if game_pay_table == pay_table:
        return []
    notice = (
        f"These lessons teach {pay_table.name}, which is {game_pay_table.name} without "
        "its feature. The feature can change the best hold and the return; a drill "
        "practises with it."
    )
    return [TextBlock(notice, Tone.QUIET)]


def _list_paying_indices(pay_table: PayTable) -> list[int]:
    """Return the indices of the pay lines that pay something, from the lowest."""
    indices = reversed(pay_table.get_precedence(MAX_BET))
    return [index for index in indices if pay_table.lines[index].get_pay(MAX_BET)]


def _build_hands_page(pay_table: PayTable) -> Report:
    rows = [
        (
            pay_table.lines[index].name,
            define_pay_line(pay_table, index),
            build_example_cell(pay_table, index, MAX_BET),
            f"{pay_table.lines[index].get_pay(MAX_BET):,}",
        )
        for index in _list_paying_indices(pay_table)
    ]
    wild_text = "No card is wild: each counts only as itself."
    if pay_table.wild_ranks:
        wild_text = f"{_describe_wild_cards(pay_table)}, as a later lesson explains."
    return [
        TextBlock("You get five cards, and win if they make one of these.", Tone.LEAD),
        TextBlock(
            "Each card has a suit (clubs, diamonds, hearts or spades) and a rank. The "
            "ranks run from 2 to 10 (also written T), then jack, queen, king and ace: "
            "J, Q, K, A."
        ),
        TableBlock(("Hand", "What it is", "Example", "Pays"), "<<<>", rows),
        TextBlock(
            f"Pays are credits for a bet of {MAX_BET}, and only the best one is paid. "
            "The order of the cards does not matter. In a straight, an ace is high "
            f"(10-J-Q-K-A) or low (A-2-3-4-5). {wild_text}",
            Tone.QUIET,
        ),
    ]


def _build_drawing_page(pay_table: PayTable) -> Report:
    page: Report = [
        TextBlock("You get one chance to improve your five cards.", Tone.LEAD),
        TextBlock(
            "Deal shows five cards. Hold any that you want to keep: none, some or all. "
            "Draw then replaces the others from the same deck, and the five that you "
            "end with are paid. There is no opponent, and no bluffing."
        ),
    ]
    examples = (
        find_example(pay_table, index, MAX_BET)
        for index in _list_paying_indices(pay_table)
    )
    if example := next(filter(None, examples), None):
        cards, winning_cards = example
        analysis = analyze_hand(cards, pay_table)
        card_counts = sorted({0, len(winning_cards), HAND_SIZE})
        holds = [analysis.hold(range(card_count)) for card_count in card_counts]
        rows = [
            (
                format_count(len(hold.cards), "card"),
                build_cards_cell(cards, hold.cards, name_discards=True),
                format_percent(compute_win_probability(analysis, hold), 0),
                f"{hold.ev * MAX_BET:,.2f}",
            )
            for hold in sorted(holds, key=lambda hold: -hold.ev)
        ]
        headers = ("Hold", "The same deal", "Chance of a win", "Average win")
        page.append(TableBlock(headers, "<<>>", rows))
    text = (
        "The best hold is the one that wins most on average, whatever one draw brings. "
        "In the practice, every deal already wins: hold just the cards that make the "
        "win, and draw. To hold a card, type its number (1 to 5, from the left) or, "
        "in a window or a browser, click or tap it."
    )
    return [*page, TextBlock(text)]


def _describe_wild_cards(pay_table: PayTable) -> str:
    names = [
        "joker" if rank == JOKER_RANK else format_rank_word(rank)
        for rank in sorted(pay_table.wild_ranks)
    ]
    return f"Every {join_words(names, 'and')} is wild"


def _build_wild_cards_page(pay_table: PayTable) -> Report:
    rows = [
        (pay_table.lines[index].name, example_cell)
        for index in _list_paying_indices(pay_table)
        if (example_cell := build_example_cell(pay_table, index, MAX_BET, 1))
    ]
    wild_count = sum(map(pay_table.is_wild, pay_table.cards))
    lead = f"{_describe_wild_cards(pay_table)}: it counts as whichever card pays most."
    return [
        TextBlock(lead, Tone.LEAD),
        TableBlock(("Hand", "With a wild card"), "<<", rows[:_MAX_WILD_EXAMPLE_COUNT]),
        TextBlock(
            f"This deck has {format_count(wild_count, 'wild card')} in "
            f"{len(pay_table.cards)}, and the machine chooses what a wild card counts "
            'as. A "natural" hand is made without one. In the practice, hold the cards '
            "that make the win, wild cards included."
        ),
    ]


def _build_name_blocks(pay_table: PayTable) -> Report:
    """Return the meaning of the numbers in the name, and the game's other returns."""
    own_return = perfect_return(pay_table)
    blocks: Report = [
        TextBlock(
            f"{pay_table.name} returns {format_percent(own_return)} with perfect play: "
            f"in the long run, it pays back {float(own_return) * 100:,.2f} of every "
            "100 credits bet.",
            Tone.LEAD,
        )
    ]
    if own_return < 1:
        blocks.append(TextBlock("So even perfect play loses in the long run."))
    family = find_game_family(pay_table)
    if not family:
        return blocks
    if quoted_lines := family.find_quoted_pay_lines(pay_table):
        pays = [pay_line.get_pay(MAX_BET) // MAX_BET for pay_line in quoted_lines]
        meanings = (
            f"{pay} for {lowercase_first(pay_line.name)}"
            for pay, pay_line in zip(pays, quoted_lines)
        )
        text = (
            f"\"{'/'.join(map(str, pays))}\" is what it pays for each credit bet: "
            f"{join_words(meanings, 'and')}."
        )
        blocks.append(TextBlock(text))
    pay_tables = list(dict.fromkeys([pay_table, *family.variations]))
    returns = {
        variation.name: perfect_return(variation)
        for variation in pay_tables[:_MAX_COMPARED_TABLE_COUNT]
    }
    if len(returns) > 1:
        names = sorted(returns, key=lambda name: -returns[name])
        rows = [(name, format_percent(returns[name])) for name in names]
        blocks += [
            TextBlock("Machines that look alike pay differently, so read the pays."),
            TableBlock(("Game", "Return"), "<>", rows, [names.index(pay_table.name)]),
        ]
    return blocks


def _build_bet_blocks(pay_table: PayTable) -> Report:
    """Return the reason for the maximum bet, if this pay table gives one."""
    returns = {bet: perfect_return(pay_table, bet) for bet in BETS}
    best_bet = max(reversed(BETS), key=returns.__getitem__)
    if len(set(returns.values())) == 1:
        return [TextBlock("On this pay table, every bet has the same return.")]
    worst_bet = min(BETS, key=returns.__getitem__)
    pay_line, odds = max(
        zip(pay_table.lines, analyze(pay_table, best_bet).lines),
        key=lambda pair: pair[1].pay - pair[0].get_pay(worst_bet) / worst_bet,
    )
    return [
        HeadingBlock(f"Why bet {best_bet}"),
        TextBlock(
            f"{pay_line.name} (1 hand in {format_one_in(odds.exact)}) pays "
            f"{pay_line.get_pay(worst_bet):,} for a bet of {worst_bet}, but "
            f"{pay_line.get_pay(best_bet):,} for a bet of {best_bet}. So a bet of "
            f"{worst_bet} returns {format_percent(returns[worst_bet])}, and a bet of "
            f"{best_bet} returns {format_percent(returns[best_bet])}. If that bet is "
            "more than you want to risk, look for a machine with a smaller coin."
        ),
    ]


def _build_row_blocks(course: Course, row_indices: range) -> Report:
    """Return the strategy rows at ``row_indices``, and definitions of their terms."""
    strategy = course.strategy
    entries = strategy.lines
    blocks: Report = []
    for wild_count, indices in groupby(row_indices, lambda i: entries[i].wild_count):
        heading = "Hold" if wild_count is None else format_wild_heading(wild_count)
        rows = []
        for index in indices:
            example = entries[index].example
            example_cell = build_cards_cell(*example, True) if example else ""
            rows.append((str(index + 1), entries[index].text, example_cell))
        blocks.append(TableBlock(("", heading, "Example"), "><<", rows))
    row_text = " ".join(entries[index].text for index in row_indices).lower()
    terms = [text for term, text in _GLOSSARY.items() if re.search(term, row_text)]
    if terms:
        blocks.append(TextBlock(" ".join(terms)))
    if re.search(_DEFINED_TERMS, row_text):
        blocks.append(TextBlock(" ".join(list_definitions(strategy)), Tone.QUIET))
    return blocks


def _build_rows_page(course: Course, row_indices: range) -> Report:
    lead = "If no earlier line matches your deal, play the first of these that does."
    if row_indices.start == 0:
        lead = (
            f"A strategy card of {len(course.strategy.lines)} lines returns "
            f"{format_percent(course.strategy.exact)}. Read down it, hold the first "
            "thing that your deal has, and discard the rest."
        )
    if course.pay_table.wild_ranks:
        lead += " Count your wild cards first, and use only the lines for that number."
    return [TextBlock(lead, Tone.LEAD), *_build_row_blocks(course, row_indices)]


def _build_test_page(course: Course) -> Report:
    strategy = course.strategy
    lead = (
        "Play deals from every line, without hints, to estimate the return that you "
        f"would earn. The whole card, below, returns {format_percent(strategy.exact)}."
    )
    all_indices = range(len(strategy.lines))
    return [TextBlock(lead, Tone.LEAD), *_build_row_blocks(course, all_indices)]
