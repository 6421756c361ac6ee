"""Every built-in pay table, and some random ones, through every command.

tests/strategy covers the strategy cards, and test_windows_integers.py runs the
``strategy`` and ``risk`` commands on each feature.
"""
import json
import random
from fractions import Fraction

import pytest

from videopoker import built_in_tables, perfect_return
from videopoker.rules import HandKind, InputError, format_cards
from videopoker.tables.feature_catalog import list_feature_games
from videopoker.tables.files import format_pay_table, parse_pay_table

from .command_runner import run_command
from .reference import build_pay_table

ROUND_COUNT = 3


def generate_pay_table(seed):
    rng = random.Random(seed)
    pay_lines = [
        (kind.value, rng.choice([0, 0, 1, 2, 7, 60]), {"natural": rng.random() < 0.3})
        for kind in rng.sample(list(HandKind), rng.randint(1, len(HandKind)))
    ]
    return build_pay_table(*pay_lines, wild=rng.sample([*"279TJA", "joker"], seed % 4))


PAY_TABLES = {pay_table.name: pay_table for pay_table in built_in_tables()}
BUILT_IN_NAMES = set(PAY_TABLES)
PAY_TABLES |= {f"random {seed}": generate_pay_table(seed) for seed in range(6)}
PAY_TABLES["zero pays"] = build_pay_table(("royal flush", 0), ("pair", 0))
PAY_TABLES["two jokers"] = build_pay_table(
    ("five of a kind", 50), ("flush", 4), ("three of a kind", 1), wild=["joker"] * 2
)
PAY_TABLES["all wild"] = build_pay_table(("pair", 1), wild=["2-A"])
#: Pay tables with the same deck are adjacent, so that they share the analysis caches.
SORTED_NAMES = sorted(PAY_TABLES, key=lambda name: sorted(PAY_TABLES[name].wild_ranks))
FEATURE_GAMES = sorted(list_feature_games(), key=lambda game: sorted(game.wild_ranks))


@pytest.fixture(scope="module", params=SORTED_NAMES)
def pay_table_name(request):
    return request.param


@pytest.fixture
def pay_table(pay_table_name):
    return PAY_TABLES[pay_table_name]


@pytest.fixture
def table_argument(pay_table_name, pay_table, tmp_path):
    if pay_table_name in BUILT_IN_NAMES:
        return pay_table_name
    path = tmp_path / "table.toml"
    path.write_text(format_pay_table(pay_table))
    return str(path)


@pytest.fixture(scope="module")
def expected_return(pay_table_name):
    return perfect_return(PAY_TABLES[pay_table_name])


def run_json_command(*arguments):
    return json.loads(run_command(*arguments, "--json"))


def test_tables_prints_a_file_that_reads_back(pay_table, table_argument):
    assert parse_pay_table(run_command("tables", table_argument)) == pay_table


def test_hand_values_the_pat_hand_at_its_pay(pay_table_name, pay_table, table_argument):
    cards = format_cards(random.Random(pay_table_name).sample(pay_table.cards, 5))
    holds = run_json_command("hand", cards, "--table", table_argument)["holds"]
    [pat_hold] = [hold for hold in holds if len(hold["cards"]) == 5]
    assert Fraction(pat_hold["exact"]) * 5 == pay_table.win(cards)


def test_analyze_reports_the_return_and_a_true_break_even_claim(
    table_argument, expected_return
):
    output = " ".join(run_command("analyze", table_argument, "--full").split())
    assert f"The return is exactly {expected_return}." in output
    assert expected_return >= 1 or "at least 100%" not in output


def test_a_drill_is_scored_unless_no_deal_qualifies(pay_table_name, table_argument):
    arguments = "drill", "--table", table_argument, "--hands", 2, "--seed", 1
    try:
        output = run_command(*arguments, input_text="0\n\n" * 2)
    except InputError as error:
        assert pay_table_name not in BUILT_IN_NAMES and "nothing to drill" in str(error)
    else:
        assert "of 2 hands right" in output


def test_one_round_loses_the_house_edge(table_argument, expected_return):
    trip = run_json_command(
        "risk", "--table", table_argument, "--bankroll", 100, "--rounds", 1
    )
    assert trip["ruin"] == pytest.approx(0, abs=1e-9)
    assert trip["expected_loss"] == pytest.approx(5 * (1 - expected_return), abs=1e-6)


def test_a_short_trip_is_reported(table_argument):
    output = run_command(
        "risk", "--table", table_argument, "--bankroll", 20, "--rounds", 12
    )
    assert "12 rounds" in output


def test_lifetime_ruin_is_certain_only_without_an_edge(
    pay_table_name, table_argument, expected_return
):
    output = run_command("risk", "--table", table_argument, "--bankroll", 5000)
    can_lose = pay_table_name != "all wild"
    assert ("ruin is certain" in output) == (expected_return <= 1 and can_lose)


def test_a_simulation_is_near_the_exact_return(table_argument, expected_return):
    simulation = run_json_command(
        "simulate", "--table", table_argument, "--rounds", 2000, "--seed", 1
    )
    assert (
        abs(simulation["return"] - expected_return) <= 4 * simulation["margin"] + 1e-9
    )


def test_the_history_has_the_rounds_of_a_text_game(table_argument):
    # The coach would build a strategy card, which tests/strategy does for each game.
    options = "--keep", "--bet", 1, "--coach", "off"
    arguments = "text", "--table", table_argument, *options
    output = run_command(*arguments, input_text="\n1 2\n" * ROUND_COUNT)
    assert output.count("Final:") == ROUND_COUNT
    assert run_json_command("history")["rounds"] == ROUND_COUNT
    assert f"{ROUND_COUNT} rounds" in run_command("history")


@pytest.fixture(scope="module", params=FEATURE_GAMES, ids=lambda game: game.name)
def feature_game(request):
    return request.param


def test_a_feature_game_prints_a_file_that_reads_back(feature_game):
    assert parse_pay_table(run_command("tables", feature_game.name)) == feature_game


def test_a_feature_game_values_the_pat_hand_at_its_pay(feature_game):
    cards = "9s 9h 9d 4c 4s"
    holds = run_json_command("hand", cards, "--table", feature_game.name)["holds"]
    [pat_hold] = [hold for hold in holds if len(hold["cards"]) == 5]
    assert Fraction(pat_hold["exact"]) * 5 == feature_game.win(cards) > 0


def test_a_feature_game_is_compared_with_its_base_game(feature_game):
    hand_count = feature_game.hand_counts[0]
    output = run_command("analyze", feature_game.name, "--plays", hand_count)
    base_name = feature_game.name.rpartition(",")[0]
    base_text = f"{base_name} returns {float(perfect_return(base_name)):.4%}"
    assert base_text in " ".join(output.split())


def test_a_feature_game_is_drilled(feature_game):
    arguments = "drill", "--table", feature_game.name, "--hands", 2, "--seed", 1
    assert "of 2 hands right" in run_command(*arguments, input_text="0\n\n" * 2)


def test_a_simulation_of_a_feature_game_is_near_its_return(feature_game):
    simulation = run_json_command(
        "simulate", "--table", feature_game.name, "--rounds", 20_000, "--seed", 1
    )
    error = simulation["return"] - perfect_return(feature_game)
    assert abs(error) <= 4 * simulation["margin"]


def test_the_history_has_the_stakes_of_a_feature_game(feature_game):
    options = "--keep", "--bet", 5, "--coach", "off"
    arguments = "text", "--table", feature_game.name, *options
    # A round of Multi-Strike can take four deals.
    run_command(*arguments, input_text="\n1 2\n" * 4)
    history = run_json_command("history")
    assert history["rounds"] > 0
    assert history["staked"] == history["rounds"] * feature_game.create_wager(5).stake
