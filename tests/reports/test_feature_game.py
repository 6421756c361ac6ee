"""The analysis of feature games, against reference returns and direct arithmetic."""
import json
from dataclasses import replace
from fractions import Fraction

import pytest

from videopoker import analyze, break_even_royal, load_table, perfect_return
from videopoker.analysis.summary import summarize_pay_table
from videopoker.reports.base_game import describe_fee_verdict
from videopoker.rules.features.multi_strike import MultiStrike
from videopoker.rules.features.random_multiplier import RandomMultiplier
from videopoker.tables.feature_catalog import list_feature_games

from ..reference import build_pay_table

#: Published returns.
JACKS_RETURN = 0.99543904
SHORT_JACKS_RETURN = 0.98392735
ULTIMATE_X = "8/6 jacks ultimate x"
MULTI_STRIKE = "9/6 jacks multi-strike"
SUPER_TIMES_PAY = "9/6 jacks super times pay"


@pytest.fixture
def run_analysis(run):
    def run_analyze_command(*arguments):
        [document] = json.loads(run("analyze", *arguments, "--json"))
        return document

    return run_analyze_command


@pytest.fixture
def run_text(run):
    return lambda *arguments, **options: " ".join(run(*arguments, **options).split())


def add_random_multiplier(name, fee, probability):
    """Return the pay table ``name`` with ``fee``, and 3x at ``probability``."""
    feature = RandomMultiplier(Fraction(probability), ((3, Fraction(1)),))
    return replace(load_table(name), feature=feature, fee=fee)


@pytest.mark.parametrize(
    "arguments, stake, expected_return",
    [
        ([ULTIMATE_X], 30, 0.992978438554),
        ([ULTIMATE_X, "--plays", "5"], 50, 0.994007635283),
        ([MULTI_STRIKE], 20, 0.997917967767),
        ([SUPER_TIMES_PAY, "--plays", "3"], 18, 0.99820415215),
        (["8/5 bonus quick quads"], 6, 0.995495319354),
        (["9/6 jacks sequential royal"], 5, 0.997793816303),
    ],
)
def test_the_return_is_over_the_whole_stake(
    run_analysis, arguments, stake, expected_return
):
    document = run_analysis(*arguments)
    assert document["stake"] == stake
    assert document["return"] == pytest.approx(expected_return, abs=1e-9)
    shares = [odds["share"] for odds in document["lines"]]
    assert sum(shares) == pytest.approx(expected_return, abs=1e-9)
    if ULTIMATE_X in arguments:
        assert document["exact"] is None
    else:
        assert float(Fraction(document["exact"])) == document["return"]


@pytest.mark.parametrize(
    "name, probability, expected_verdict",
    [
        ("9/6 jacks", "0.503", "The fee is worth paying: "),
        ("9/6 jacks", "0.501", "The fee is worth paying only if you would stake"),
        ("9/6 jacks", "0.5", "The fee is not worth paying: "),
        ("fpdw", "0.5", "The fee is worth paying: "),
        ("fpdw", "0.499", "The fee is worth paying, although it lowers the return"),
        ("fpdw", "0.49", "The fee is not worth paying: "),
    ],
)
def test_the_verdict_weighs_the_return_and_the_credits(
    name, probability, expected_verdict
):
    summary = summarize_pay_table(add_random_multiplier(name, 5, probability))
    assert describe_fee_verdict(summary).startswith(expected_verdict)


def test_the_verdict_gives_both_losses_and_counts_cash_back(run_text):
    output = run_text("analyze", MULTI_STRIKE)
    assert "99.7918% of 20 credits and loses 0.042 a round" in output
    assert "9/6 Jacks or Better returns 99.5439% of 5 and loses 0.023" in output
    output = run_text("analyze", MULTI_STRIKE, "--cashback", "0.3")
    assert "The fee is worth paying: with it and cash back" in output


def test_an_unknown_quick_quads_base_game_is_disclosed():
    pay_table = replace(build_pay_table(("quick quad", 40), ("pair", 1)), fee=1)
    caveat = "if the fee raises them too"
    assert caveat in describe_fee_verdict(summarize_pay_table(pay_table))
    built_in = load_table("8/5 bonus quick quads")
    assert caveat not in describe_fee_verdict(summarize_pay_table(built_in))


def test_ultimate_x_shows_each_number_of_hands(run_text):
    output = run_text("analyze", ULTIMATE_X)
    assert all(text in output for text in ("99.2978%", "99.4008%", "99.4220%"))
    assert "99.4220%" not in run_text("analyze", ULTIMATE_X, "--plays", "5")


def test_leftover_multipliers_are_valued_both_ways(run_analysis):
    values = run_analysis(ULTIMATE_X)["leftover_multipliers"]
    assert (values[0]["multiplier_sum"], values[0]["continued_value"]) == (3, 0)
    [value] = [value for value in values if value["multiplier_sum"] == 12 + 4 + 1]
    assert value["collected_return"] == pytest.approx(SHORT_JACKS_RETURN * 17 / 3)
    assert value["collected_value"] == pytest.approx(SHORT_JACKS_RETURN * 5 * 14)
    # Holds that also aim at new multipliers make slightly less of the present ones.
    assert 0.98 < value["continued_value"] / value["collected_value"] < 1


def test_the_levels_add_up_to_the_return(run_analysis):
    document = run_analysis(MULTI_STRIKE)
    levels = document["levels"]
    assert sum(level["share"] for level in levels) == pytest.approx(document["return"])
    assert levels[0]["value"] == pytest.approx(20 * document["return"])
    assert levels[-1]["value"] == pytest.approx(8 * 5 * JACKS_RETURN)
    last_share = levels[-1]["reach_probability"] * levels[-1]["value"] / 20
    assert levels[-1]["share"] == pytest.approx(last_share)


@pytest.mark.parametrize(
    "name, probability, mean",
    [(SUPER_TIMES_PAY, 1 / 15, 4.05), ("8/5 bonus hot roll", 1 / 6, 7)],
)
def test_a_random_multiplier_has_its_frequency_and_mean(
    run_analysis, name, probability, mean
):
    document = run_analysis(name)
    assert document["multiplier_probability"] == pytest.approx(probability)
    assert document["mean_multiplier"] == pytest.approx(mean)


def test_unconfirmed_weights_are_disclosed_in_every_report(run_text):
    for options in ([], ["jacks"], ["--coin", "1"]):
        assert "unconfirmed" in run_text("analyze", SUPER_TIMES_PAY, *options)


def test_an_ordered_royal_has_its_frequency(run_text):
    name = "9/6 jacks sequential royal"
    interval = 1 / analyze(name).lines[0].probability
    assert f"comes once in {interval:,.0f} hands" in run_text("analyze", name)


@pytest.mark.parametrize(
    "name, hand_count",
    [
        (ULTIMATE_X, 5),
        (MULTI_STRIKE, None),
        (SUPER_TIMES_PAY, 3),
        ("9/6 jacks sequential royal", None),
    ],
)
def test_the_break_even_royal_is_the_least_that_suffices(name, hand_count):
    pay_table = load_table(name)
    royal_pay = break_even_royal(pay_table, plays=hand_count)
    lower_return, upper_return = (
        perfect_return(pay_table.with_pay(pay_table.royal_index, pay), plays=hand_count)
        for pay in (royal_pay - 1, royal_pay)
    )
    assert lower_return < 1 <= upper_return


def test_a_royal_that_pays_nothing_does_not_lead_to_the_next_level():
    # Every hand is a royal, so a pay of 1 earns the second level's 100 credits.
    pay_table = replace(
        build_pay_table(("royal flush", 10), wild=["2-A"]),
        feature=MultiStrike((1, 100), (Fraction(0),)),
    )
    assert break_even_royal(pay_table) == 1


def test_only_the_offered_bets_have_a_return(run_analysis):
    document = run_analysis(SUPER_TIMES_PAY, "--full")
    assert document["return_by_bet"] == [None] * 4 + [document["return"]]


@pytest.mark.parametrize(
    "arguments, message",
    [
        ([ULTIMATE_X, "--plays", "4"], "must be 3, 5 or 10, not 4"),
        ([SUPER_TIMES_PAY, "--bet", "3", "--coin", "1"], "is always 5, not 3"),
    ],
)
def test_a_wager_that_is_not_offered_is_refused(run, arguments, message):
    assert message in run("analyze", *arguments, status=2)


def test_the_hourly_figures_count_the_fee(run_analysis):
    document = run_analysis(SUPER_TIMES_PAY, "--coin", "1", "--cashback", "0.1")
    assert document["coin_in_per_hour"] == 3600
    assert document["profit_per_hour"] == pytest.approx(3600 * (0.99820415215 - 0.999))


def test_a_meter_raises_the_base_game_too(run_analysis):
    document = run_analysis(SUPER_TIMES_PAY, "--meter", "royal=4880")
    assert document["base_game"]["return"] == pytest.approx(1, abs=1e-5)
    assert document["return"] == pytest.approx((1 + 3.05 / 15) * 5 / 6, abs=1e-5)


def test_a_ranking_of_different_stakes_shows_the_credits(run_text):
    output = run_text("analyze", "jacks", MULTI_STRIKE)
    assert "20 -0.042" in output and "5 -0.023" in output
    assert "a higher return can still cost more" in output


def test_tables_lists_returns_and_names_every_feature_game(run_text):
    output = run_text("tables")
    assert "99.5439%" in output
    assert all(pay_table.name in output for pay_table in list_feature_games())


def test_the_feature_ranking_has_the_games_that_offer_the_bet(run):
    documents = json.loads(run("tables", "--features", "--bet", "1", "--json"))
    expected_names = [game.name for game in list_feature_games() if not game.fee]
    assert [document["name"] for document in documents] == expected_names != []
