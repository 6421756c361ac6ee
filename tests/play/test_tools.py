import threading
from dataclasses import replace

import pytest

from videopoker import load_table
from videopoker.play import events
from videopoker.play.background import JobRunner
from videopoker.play.commands import (
    CloseTool,
    EditField,
    OpenTool,
    ProvideFile,
    ToolKind,
)
from videopoker.play.profile import ViewProfile
from videopoker.storage.location import get_database_path

from ..rules.helpers import LOSING_CARDS
from .conftest import BREAKABLE_PAIR, LOCAL_PROFILE, load_history


def get_picker_card(view, code):
    picker_cards = view.state.tools[-1].card_picker.cards
    return next(card for card in picker_cards if card.face.code == code)


@pytest.mark.parametrize("tool_kind", ToolKind)
def test_a_tool_opens_with_a_report_and_closes(view, tool_kind):
    assert view.send(OpenTool(tool_kind)) == [events.ToolOpened(tool_kind)]
    tool = view.state.get_tool(tool_kind)
    assert tool.report and not tool.is_busy
    assert tool.default_button_label in (None, *tool.button_labels)
    assert tool.focus_field_key is None or view.get_field(tool.focus_field_key)
    view.send(CloseTool(tool_kind))
    assert view.state.tools == ()


def test_a_strategy_path_is_not_read_without_file_access(start_view, tmp_path):
    path = tmp_path / "strategy.txt"
    path.write_text("Pair")
    view = start_view(ViewProfile(is_blocking=True))
    view.open_tool(ToolKind.DRILL, strategy=str(path))
    assert view.get_field("strategy").is_invalid


def test_a_view_that_does_not_block_polls_for_the_report(start_view):
    view = start_view(replace(LOCAL_PROFILE, is_blocking=False))
    view.open_tool(ToolKind.ANALYZER, hand=BREAKABLE_PAIR)
    view.wait_until_idle()
    assert "four to a royal" in view.get_report_text()


def test_only_the_latest_job_is_delivered():
    job_runner = JobRunner()
    release_event = threading.Event()
    results = []
    job_runner.submit_job(lambda: release_event.wait(60), results.append)
    job_runner.poll_job()
    job_runner.submit_job(lambda: results.append("skipped job ran"), results.append)
    job_runner.poll_job()
    job_runner.submit_job(lambda: "latest", results.append)
    assert job_runner.is_busy
    release_event.set()
    while job_runner.is_busy:
        job_runner.poll_job()
    assert results == ["latest"]


def test_a_cancelled_job_is_not_delivered():
    job_runner = JobRunner()
    release_event = threading.Event()
    results = []
    job_runner.submit_job(lambda: release_event.wait(60), results.append)
    job_runner.poll_job()
    job_runner.cancel_job()
    release_event.set()
    job_runner.poll_job(blocking=True)
    assert results == []


def test_an_invalid_field_is_marked_until_it_is_corrected(view):
    first_tool = view.open_tool(ToolKind.ANALYZER, bet="9")
    assert view.get_field("bet").is_invalid and "not 9" in view.get_report_text()
    view.send(EditField(ToolKind.ANALYZER, "bet", "3"))
    assert not view.get_field("bet").is_invalid
    assert view.state.tools[0].report_revision > first_tool.report_revision


def test_an_unknown_field_or_button_is_rejected(view):
    view.open_tool(ToolKind.ANALYZER)
    [field_event] = view.send(EditField(ToolKind.ANALYZER, "colour", ""))
    [button_event] = view.press_button("Shuffle")
    assert "'colour'" in field_event.message and "'Shuffle'" in button_event.message


def test_the_analyzer_starts_with_the_last_deal_at_its_bet(view):
    view.press_keys("b")
    view.play_round(BREAKABLE_PAIR)
    view.open_tool(ToolKind.ANALYZER)
    texts = [view.get_field(key).text for key in ("hand", "bet")]
    assert texts == [BREAKABLE_PAIR, "2"]


@pytest.mark.parametrize(
    "hand, code, expected_text",
    [
        ("As", "Kd", "As Kd"),
        ("As Kd", "As", "Kd"),
        (BREAKABLE_PAIR, "2c", "Kh Qh Jh Th 2c"),
        ("nonsense", "2c", "2c"),
    ],
)
def test_the_picker_adds_or_removes_a_card(view, hand, code, expected_text):
    view.open_tool(ToolKind.ANALYZER, hand=hand)
    picker_card = get_picker_card(view, code)
    assert picker_card.next_text == expected_text
    assert picker_card.is_selected == (code in hand)


def test_the_picker_follows_the_deck(view):
    view.open_tool(ToolKind.ANALYZER, pay_table="joker kings")
    assert get_picker_card(view, "Jk").face.is_wild


def test_clearing_the_analyzer_asks_for_five_cards(view):
    view.open_tool(ToolKind.ANALYZER, hand=BREAKABLE_PAIR)
    view.press_button("Clear")
    assert "Choose five cards" in view.get_report_text()


def test_the_chooser_previews_and_then_plays_a_pay_table(view):
    view.open_tool(ToolKind.PAY_TABLE_CHOOSER, pay_table="8/5 bonus")
    assert '["Full house", "8", "40"]' in view.get_report_text()
    assert events.MachineSwitched() in view.press_button("Choose")
    assert (view.game.table, view.state.tools) == (load_table("8/5 bonus"), ())


def test_the_chooser_stays_open_on_an_invalid_name(view):
    view.open_tool(ToolKind.PAY_TABLE_CHOOSER, pay_table="no such game")
    assert view.press_button("Choose") == []
    assert view.get_field("pay_table").is_invalid


def test_the_lab_shows_the_return_and_the_strategy_changes(view):
    view.open_tool(ToolKind.LAB, pay_3="40", pay_4="25")
    report_text = view.get_report_text()
    assert "97.2984%" in report_text and "now beats" in report_text


def test_the_lab_keeps_the_odds_while_a_pay_is_invalid(view):
    view.open_tool(ToolKind.LAB, pay_0="")
    assert "Royal flush" in view.get_report_text()


def test_the_lab_replaces_its_fields_for_another_pay_table(view):
    view.open_tool(ToolKind.LAB, pay_0="5000", pay_table="fpdw")
    assert view.get_field("pay_1")[1:3] == ("Four deuces", "1000")
    assert "Change a box" in view.get_report_text()


def test_an_edited_pay_table_can_be_played_and_then_analyzed(view):
    view.open_tool(ToolKind.LAB, pay_0="5000")
    view.press_button("Play This Table")
    assert view.machine.pay_rows[0].pays[-1] == 5000
    view.open_tool(ToolKind.ANALYZER)
    assert not view.get_field("pay_table").is_invalid


def test_the_lab_saves_its_pay_table(view, tmp_path):
    path = tmp_path / "mine.toml"
    view.open_tool(ToolKind.LAB, pay_0="5000")
    [request] = view.press_button("Save...")
    assert request.is_output
    assert view.send(ProvideFile(str(path))) == [events.FileSaved(str(path))]
    assert load_table(path).lines[0].pays[-1] == 5000


@pytest.mark.parametrize(
    "is_confirmed, keys, is_replaced",
    [(False, "n", False), (False, "y", True), (True, "", True)],
)
def test_a_file_is_replaced_only_after_confirmation(
    view, tmp_path, is_confirmed, keys, is_replaced
):
    path = tmp_path / "mine.toml"
    path.write_text("original")
    view.open_tool(ToolKind.LAB)
    view.press_button("Save...")
    view.send(ProvideFile(str(path), is_confirmed))
    view.press_keys(keys)
    assert (path.read_text() != "original") == is_replaced


def test_a_cancelled_file_request_writes_nothing(view, tmp_path):
    view.open_tool(ToolKind.LAB)
    view.press_button("Save...")
    assert view.send(ProvideFile(None)) == []
    assert view.send(ProvideFile(str(tmp_path / "mine.toml"))) == []


def test_a_failed_write_is_reported(view, tmp_path):
    view.open_tool(ToolKind.LAB)
    view.press_button("Save...")
    [event] = view.send(ProvideFile(str(tmp_path / "missing" / "mine.toml")))
    assert event.title == "The file was not saved" and "No such file" in event.message


def test_a_view_that_does_not_block_is_busy_until_a_file_is_written(
    start_view, tmp_path
):
    view = start_view(replace(LOCAL_PROFILE, is_blocking=False))
    view.open_tool(ToolKind.HISTORY)
    view.press_button("Export CSV...")
    view.send(CloseTool(ToolKind.HISTORY))
    new_events = view.send(ProvideFile(str(tmp_path / "rounds.csv")))
    new_events += view.wait_until_idle()
    assert new_events == [events.FileSaved(str(tmp_path / "rounds.csv"))]


def test_an_export_cannot_replace_the_database(view):
    view.play_round(LOSING_CARDS)
    view.open_tool(ToolKind.HISTORY)
    view.press_button("Export CSV...")
    [event] = view.send(ProvideFile(str(get_database_path()), True))
    assert "saved data" in event.message and load_history().totals


@pytest.mark.parametrize("keys, is_cleared", [("y", True), ("space", False)])
def test_the_history_is_cleared_only_after_confirmation(view, keys, is_cleared):
    view.play_round(LOSING_CARDS)
    view.open_tool(ToolKind.HISTORY)
    view.press_button("Clear...")
    view.press_keys(keys)
    assert ("1 round" not in view.get_report_text()) == is_cleared


def test_a_saved_strategy_card_can_be_priced(view, tmp_path):
    path = str(tmp_path / "strategy.txt")
    view.press_keys("m")
    view.open_tool(ToolKind.STRATEGY, strategy="full")
    view.press_button("Save as Text...")
    view.send(ProvideFile(path))
    view.press_button("Check a Saved Card...")
    view.send(ProvideFile(path))
    assert view.get_field("strategy").text == path
    assert "99.54" in view.get_report_text()
