"""The tools' initial values, and what they show between one report and the next."""
import threading
from dataclasses import replace

import pytest

from videopoker import DeckSpec, load_table
from videopoker.play import events
from videopoker.play.commands import EditField, ProvideFile, SelectPayTable, ToolKind
from videopoker.play.tools import lab
from videopoker.rules import Rules
from videopoker.strategy.source import StrategyFile, StrategyLevel

from ..rules.helpers import LOSING_CARDS
from .conftest import BREAKABLE_PAIR, LOCAL_PROFILE

NONBLOCKING_PROFILE = replace(LOCAL_PROFILE, is_blocking=False)


@pytest.mark.parametrize(
    "tool_kind, expected_key",
    [
        (ToolKind.ANALYZER, "hand"),
        (ToolKind.BANKROLL, "bankroll"),
        (ToolKind.LAB, "pay_0"),
        (ToolKind.PAY_TABLE_CHOOSER, "pay_table"),
    ],
)
def test_a_tool_focuses_its_main_field(view, tool_kind, expected_key):
    assert view.open_tool(tool_kind).focus_field_key == expected_key


def test_a_reopened_tool_is_listed_last(view):
    view.press_keys("a y a")
    assert view.state.tools[-1].tool_kind is ToolKind.ANALYZER


def test_a_pay_table_field_offers_files_with_file_access(view):
    view.open_tool(ToolKind.ANALYZER)
    assert ".toml" in view.get_field("pay_table").file_type.suffixes


def test_an_emptied_optional_field_is_valid(view):
    view.open_tool(ToolKind.DRILL, known_pay_table="no such game")
    view.send(EditField(ToolKind.DRILL, "known_pay_table", ""))
    assert not view.get_field("known_pay_table").is_invalid


def test_an_error_is_not_replaced_by_an_earlier_report(start_view):
    view = start_view(NONBLOCKING_PROFILE)
    view.open_tool(ToolKind.STRATEGY, bet="9")
    view.wait_until_idle()
    assert "not 9" in view.get_report_text()


def test_a_button_reports_a_file_that_has_gone(view, tmp_path):
    path = tmp_path / "strategy.txt"
    path.write_text("Pair")
    view.open_tool(ToolKind.DRILL, strategy=str(path))
    path.unlink()
    view.press_button("Start")
    assert "existing file" in view.get_report_text()


def test_the_analyzer_starts_with_the_cards_seen(start_view):
    view = start_view(rules=Rules.POINTS)
    view.play_round(BREAKABLE_PAIR, range(5))
    view.press_keys("d a")
    assert sorted(view.get_field("gone").text.split()) == sorted(BREAKABLE_PAIR.split())


def test_the_picker_selects_one_of_two_jokers(start_view, jacks):
    view = start_view(pay_table=replace(jacks, deck_spec=DeckSpec(joker_count=2)))
    picker_cards = view.open_tool(ToolKind.ANALYZER, hand="Jk").card_picker.cards
    assert [card.next_text for card in picker_cards[-2:]] == ["", "Jk Jk"]


def test_the_bankroll_tool_prefers_rounds_to_hours(view):
    view.open_tool(ToolKind.BANKROLL)
    assert "four hours" in view.get_report_text()
    view.send(EditField(ToolKind.BANKROLL, "rounds", "123"))
    assert "123 rounds" in view.get_report_text()


def test_the_bankroll_tool_takes_the_hands_that_a_new_game_offers(view):
    view.open_tool(ToolKind.BANKROLL, rounds="5", pay_table="8/6 jacks ux")
    assert view.get_field("hand_count").text == "3"
    assert "Ultimate X, bet 5, 3 hands" in view.get_report_text()
    view.send(EditField(ToolKind.BANKROLL, "hand_count", "4"))
    assert "must be 3, 5 or 10, not 4" in view.get_report_text()


def test_the_bankroll_tool_starts_at_a_risk_of_five_percent(view):
    view.open_tool(ToolKind.BANKROLL)
    assert view.get_field("risk").text == "5"


def test_the_lab_shows_its_figures_before_the_strategy_changes(start_view, monkeypatch):
    release_event = threading.Event()
    monkeypatch.setattr(
        lab, "build_difference_blocks", lambda *_: release_event.wait(60) and []
    )
    view = start_view(NONBLOCKING_PROFILE)
    view.open_tool(ToolKind.LAB, pay_3="40", pay_4="25")
    view.poll_until(lambda: "97.2984%" in view.get_report_text())
    view.send(EditField(ToolKind.LAB, "pay_3", "45"))
    view.poll_until(lambda: "98.4498%" in view.get_report_text())
    assert "What changes" not in view.get_report_text()
    release_event.set()
    view.wait_until_idle()
    assert "What changes" in view.get_report_text()


def test_the_lab_names_an_invalid_pay(view):
    view.open_tool(ToolKind.LAB, pay_0="many")
    assert "'many'" in view.get_report_text()


def test_the_lab_plays_an_unchanged_pay_table_as_it_is(start_view, jacks):
    pay_table = jacks.with_pay(3, 7, bet=1)
    view = start_view(pay_table=pay_table)
    view.open_tool(ToolKind.LAB)
    assert view.press_button("Play This Table") == [events.MachineSwitched()]
    assert view.game.table == pay_table


@pytest.mark.parametrize(
    "source, expected_text",
    [(StrategyLevel.SIMPLE, "simple"), (StrategyFile("mine.txt", "Pair"), "mine.txt")],
)
def test_the_strategy_tool_starts_with_the_chosen_strategy(
    start_view, source, expected_text
):
    view = start_view(strategy_source=source)
    view.open_tool(ToolKind.STRATEGY)
    assert view.get_field("strategy").text == expected_text


def test_only_a_strategy_file_is_priced(view, tmp_path):
    path = tmp_path / "strategy.txt"
    path.write_text("Pair")
    generated_report = view.open_tool(ToolKind.STRATEGY).report
    priced_report = view.open_tool(ToolKind.STRATEGY, strategy=str(path)).report
    assert "loses most" in str(priced_report).lower()
    assert "loses most" not in str(generated_report).lower()


def test_the_strategy_tool_saves_a_page_to_print(view, tmp_path):
    view.open_tool(ToolKind.STRATEGY)
    view.press_button("Pocket Card to Print...")
    view.send(ProvideFile(str(tmp_path / "card.html")))
    assert "4 to RF" in (tmp_path / "card.html").read_text("utf-8")


def test_the_history_is_reported_even_if_a_habit_is_requested_first(start_view):
    view = start_view(NONBLOCKING_PROFILE)
    view.open_tool(ToolKind.HISTORY)
    view.play_round(LOSING_CARDS)
    view.press_button("Drill a Habit...")
    view.wait_until_idle()
    assert "1 round" in view.get_report_text()


def test_the_analyzer_keeps_the_pay_table_of_an_unfinished_round(view, jacks):
    view.deal_cards(LOSING_CARDS)
    view.send(SelectPayTable("fpdw"))
    view.open_tool(ToolKind.ANALYZER)
    assert load_table(view.get_field("pay_table").text) == jacks
