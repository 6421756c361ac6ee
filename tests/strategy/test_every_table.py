"""Every built-in pay table, and seeded random ones, at every level."""
import json
import random
import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from html import escape
from pathlib import Path
from typing import NamedTuple

import pytest

from videopoker import PayTable, analyze_hand, load_table, parse_cards
from videopoker.rules import format_cards
from videopoker.strategy import evaluation
from videopoker.strategy.generator import StrategyCardGenerator
from videopoker.strategy.objective import build_stage_problems
from videopoker.strategy.source import StrategyLevel, read_strategy_file
from videopoker.strategy.strategy_card import find_discards, find_held_positions
from videopoker.strategy.strategy_file import parse_strategy_file
from videopoker.tables import built_in_tables, format_pay_table

from ..reference import UNUSUAL_PAY_TABLES
from .command import run_strategy_command, run_strategy_json
from .reference_player import ReferencePlayer

LEVEL_NAMES = [level.value for level in StrategyLevel]
#: The simple strategy cards of version 1 within 0.10 points and with no blunder.
VERSION_1_SIMPLE_CARDS = json.loads(
    (Path(__file__).parent / "version1" / "simple_cards.json").read_text()
)
NEIGHBOR_DEAL_COUNT = 20
#: The least share of the full level's loss that the printed exceptions recover.
MIN_RECOVERED_SHARES = {
    "9/6 Jacks or Better": 0.8,
    "8/5 Bonus Poker": 0.8,
    "10/7/5 Double Bonus": 0.8,
    "9/6 Double Double Bonus": 0.8,
    "9/7 Triple Double Bonus": 0.8,
    "40/8/8/8 All American": 0.8,
    "25/15/9/5/3/2 Deuces Wild (full pay)": 0.8,
    "25/16/10/4/4/3 Deuces Wild (NSUD)": 0.8,
    "500/25/17/10 Loose Deuces": 0.8,
    "9/4/4/3 Bonus Deuces (full pay)": 0.8,
    "25/12 Double Bonus Deuces": 0.8,
    "6/5 Tens or Better": 0.8,
    "8/5 Super Aces": 0.8,
    "Classroom": 0.5,
    "20/7/5 Joker Kings (full pay)": 0.8,
    "18/7/5 Joker Kings": 0.7,
    "17/7/5 Joker Kings": 0.65,
    "15/7/5 Joker Kings": 0.65,
    "20/10/6 Joker Two Pair": 0.3,
    "20/8/7 Joker Two Pair": 0.3,
    "9/5 Double Joker": 0.45,
    "12/9/6 Deuces and Joker": 0.75,
}


class TableCase(NamedTuple):
    pay_table: PayTable
    bet: int = 5
    #: If False, it may be impossible for any rows to avoid every blunder.
    is_realistic: bool = True


class CommandOutput(NamedTuple):
    document: dict
    html: str
    saved_path: Path


def create_random_case(seed):
    """Return a built-in table with each pay scaled at random, at a random bet."""
    rng = random.Random(seed)
    pay_table = rng.choice(
        [
            pay_table
            for pay_table in built_in_tables()
            if bool(pay_table.wild_ranks) == seed % 2
        ]
    )
    pay_lines = [
        replace(pay_line, pays=tuple(round(pay * factor) for pay in pay_line.pays))
        for pay_line in pay_table.lines
        for factor in [rng.choice([0, 0.5, 1, 1, 2, 5])]
    ]
    random_pay_table = PayTable(
        f"Random <#{seed}>", tuple(pay_lines), pay_table.deck_spec
    )
    return TableCase(random_pay_table, rng.randint(1, 5), is_realistic=False)


CASES = [
    *map(TableCase, built_in_tables()),
    TableCase(load_table("20/10/8/4/4/3 deuces")),
    TableCase(load_table("13/4/3/3 bonus deuces"), bet=1),
    TableCase(load_table("9/6 ddb"), bet=1),
    TableCase(UNUSUAL_PAY_TABLES["sevens and joker"], is_realistic=False),
    *map(create_random_case, range(4)),
]
# Consecutive cases with the same deck share its cached deal classes and hold shapes.
CASES.sort(
    key=lambda case: (sorted(case.pay_table.wild_ranks), len(case.pay_table.cards))
)


@pytest.fixture(
    scope="module",
    params=CASES,
    ids=lambda case: f"{case.pay_table.name}, bet {case.bet}",
)
def case(request):
    return request.param


@pytest.fixture(scope="module")
def outputs(case, tmp_path_factory, worker_id):
    """The command's output at each level, generated once for all xdist workers."""
    run_directory = tmp_path_factory.getbasetemp()
    if worker_id != "master":
        run_directory = run_directory.parent
    directory = run_directory / f"strategy_case_{CASES.index(case)}"
    directory.mkdir(exist_ok=True)
    # An exclusive transaction is a portable lock between processes.
    with closing(sqlite3.connect(directory / "lock", timeout=600)) as connection:
        connection.execute("BEGIN EXCLUSIVE")
        if not (directory / "perfect.json").exists():
            write_outputs(case, directory)
    return {
        level: CommandOutput(
            json.loads((directory / f"{level}.json").read_text("utf-8")),
            (directory / f"{level}.html").read_text("utf-8"),
            directory / f"{level}.txt",
        )
        for level in LEVEL_NAMES
    }


def write_outputs(case, directory):
    """Run the command at each level. One problem and one generator serve all three."""
    table_path = directory / "table.toml"
    table_path.write_text(format_pay_table(case.pay_table), "utf-8")
    pay_table = load_table(str(table_path))
    [problem] = build_stage_problems(pay_table, pay_table.create_wager(case.bet))
    generator = StrategyCardGenerator(problem)

    def get_problems(command_pay_table, wager):
        assert (command_pay_table, wager.bet) == (pay_table, case.bet)
        return [problem]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(evaluation, "StrategyCardGenerator", lambda problem: generator)
        patch.setattr(evaluation, "build_stage_problems", get_problems)
        for level in LEVEL_NAMES:
            json_text = run_strategy_command(
                *("--table", table_path, "--bet", case.bet, "--level", level),
                *("--html", directory / f"{level}.html", "--json", "--force"),
                *("--save", directory / f"{level}.txt"),
            )
            (directory / f"{level}.json").write_text(json_text, "utf-8")
    # A saved strategy card must not depend on the pay table's file.
    table_path.unlink()


def parse_card_list(card_texts):
    return parse_cards(" ".join(card_texts))


def parse_example(entry):
    return parse_card_list(entry["example"]), parse_card_list(entry["hold"])


def compute_hold_cost(case, hand, held):
    """Return the loss per credit bet of keeping `held`."""
    analysis = analyze_hand(hand, case.pay_table, case.bet)
    return analysis.best.ev - analysis.hold(find_held_positions(hand, held)).ev


def get_worst_cost(document):
    return document["worst_deal"]["cost"] if document["worst_deal"] else 0


def get_return_loss(document):
    return document["perfect_return"] - document["return"]


def test_simple_level_is_within_a_tenth_of_a_point_with_no_blunder(case, outputs):
    simple = outputs["simple"].document
    if case.is_realistic:
        assert get_return_loss(simple) <= 0.001
        assert get_worst_cost(simple) < 1
        assert len(simple["lines"]) <= (36 if case.pay_table.wild_ranks else 27)
    else:
        assert len(simple["lines"]) <= (
            80 if case.pay_table.deck_spec.joker_count else 55
        )


def test_only_a_simple_level_that_exceeds_the_limit_has_a_warning(outputs):
    for level, (document, html, _) in outputs.items():
        exceeds_limit = (
            get_return_loss(document) > 0.001 or get_worst_cost(document) >= 1
        )
        assert ("No simple card was found" in html) == (
            exceeds_limit and level == "simple"
        )


def test_simple_level_is_no_longer_and_no_worse_than_in_version_1(case, outputs):
    simple = outputs["simple"].document
    baseline = VERSION_1_SIMPLE_CARDS.get(case.pay_table.name)
    if baseline and case.bet == 5:
        assert len(simple["lines"]) <= baseline["row_count"]
        assert get_return_loss(simple) <= baseline["return_loss"]


def test_full_level_is_no_worse_than_simple_level(case, outputs):
    simple, full = outputs["simple"].document, outputs["full"].document
    assert Fraction(full["exact"]) >= Fraction(simple["exact"])
    assert get_worst_cost(full) < 1 or get_worst_cost(simple) >= 1
    assert len(full["lines"]) <= (80 if case.pay_table.deck_spec.joker_count else 55)
    if case.is_realistic:
        max_loss = 0.00023 if case.pay_table.wild_ranks else 0.00017
        has_two_jokers = case.pay_table.deck_spec.joker_count == 2
        assert get_return_loss(full) <= (0.00025 if has_two_jokers else max_loss)


def test_perfect_level_loses_nothing(outputs):
    perfect = outputs["perfect"].document
    assert perfect["return"] == perfect["perfect_return"]
    assert perfect["worst_deal"] is None


def test_worst_deal_is_played_and_costed_as_stated(case, outputs):
    for level in ("simple", "full"):
        document, html, _ = outputs[level]
        assert bool(document["worst_deal"]) == (get_return_loss(document) > 0)
        if worst_deal := document["worst_deal"]:
            hand, _ = parse_example(worst_deal)
            held = ReferencePlayer(document, case.pay_table).choose_hold(hand)
            best_held = parse_card_list(worst_deal["best_hold"])
            assert compute_hold_cost(case, hand, held) == pytest.approx(
                worst_deal["cost"]
            )
            assert compute_hold_cost(case, hand, best_held) == 0
            assert f"worst deal is {format_cards(hand)}" in html


def test_each_row_example_first_matches_its_row(case, outputs):
    for document, _, _ in outputs.values():
        player = ReferencePlayer(document, case.pay_table)
        for row_index, row in enumerate(document["lines"]):
            hand, held = parse_example(row)
            if not hand:
                assert row["text"] in ("Five new cards", "Just the wild cards")
                continue
            clause, expected_held = player.match_hand(hand)
            assert clause.row_index == row_index, row
            assert player.describe_hold(held) == player.describe_hold(expected_held)


def test_each_exception_allows_its_example_and_only_optimal_holds(case, outputs):
    document = outputs["perfect"].document
    player = ReferencePlayer(document, case.pay_table)
    rng = random.Random(0)
    for exception in document["exceptions"]:
        hand, held = parse_example(exception)
        allowed_holds = player.find_rule_holds(exception["text"], hand)
        assert sorted(held) in map(sorted, allowed_holds), exception
        # The deals that differ from the example in one card test the rule's boundary.
        unseen_cards = find_discards(case.pay_table.cards, hand)
        for _ in range(NEIGHBOR_DEAL_COUNT):
            deal = [*rng.sample(hand, 4), rng.choice(unseen_cards)]
            for hold in player.find_rule_holds(exception["text"], deal):
                assert compute_hold_cost(case, deal, hold) == 0, (exception, deal)


def test_few_exceptions_recover_most_of_the_loss_of_the_full_level(case, outputs):
    perfect = outputs["perfect"].document
    full_loss = get_return_loss(outputs["full"].document)
    costs = [exception["cost"] for exception in perfect["exceptions"]]
    assert len(costs) <= 30
    assert costs == sorted(costs, reverse=True)
    total_cost = sum(costs) + perfect.get("omitted_cost", 0)
    assert total_cost == pytest.approx(full_loss, abs=1e-12)
    if case.bet == 5 and case.pay_table.name in MIN_RECOVERED_SHARES:
        assert sum(costs) >= MIN_RECOVERED_SHARES[case.pay_table.name] * full_loss


def test_each_override_example_corrects_the_hold_of_the_rows(case, outputs):
    document = outputs["perfect"].document
    player = ReferencePlayer(document, case.pay_table)
    for override in document["exceptions"]:
        hand, held = parse_example(override)
        assert compute_hold_cost(case, hand, held) == 0, override
        assert compute_hold_cost(case, hand, player.choose_hold(hand)) > 0, override


def test_html_shows_every_row_and_override(case, outputs):
    for document, html, _ in outputs.values():
        assert f"<h1>{escape(case.pay_table.name)}</h1>" in html
        row_numbers = re.findall(r'class="row"><b>(\d+)</b><span>[^<]', html)
        assert list(map(int, row_numbers)) == list(range(1, len(document["lines"]) + 1))
        for entry in document["exceptions"]:
            assert escape(entry["text"], quote=False) in html


def test_saved_file_has_the_pay_table_the_bet_and_the_rows(case, outputs):
    for document, _, saved_path in outputs.values():
        [strategy_card], header, pay_table = parse_strategy_file(
            read_strategy_file(str(saved_path))
        )
        assert (pay_table, header.bet) == (case.pay_table, case.bet)
        expected_texts = [row["text"] for row in document["lines"]]
        assert [row.text for row in strategy_card.rows] == expected_texts


def test_saved_perfect_level_evaluates_to_the_same_document(outputs):
    document, _, saved_path = outputs["perfect"]
    assert run_strategy_json("--price", saved_path) == document
