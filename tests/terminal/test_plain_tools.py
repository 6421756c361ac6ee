"""Tools, prompts and reports in plain mode."""
import io
import re
from contextlib import closing

import pytest

from videopoker.play.application import Application
from videopoker.play.commands import OpenTool, ToolKind
from videopoker.play.profile import ViewProfile
from videopoker.play.view_state import PayRow
from videopoker.rules import InputError
from videopoker.terminal.plain import run_plain_view
from videopoker.terminal.plain_input import parse_pay_row_index

from ..storage.helpers import open_session
from .test_plain import find_values

PAY_ROWS = [PayRow(name, ()) for name in ("Royal flush", "Flush", "Full house")]


@pytest.fixture
def run_tool(monkeypatch, capsys, tmp_path):
    """Return a function that types ``input_text`` with a tool open, until it quits."""
    monkeypatch.chdir(tmp_path)

    def run_with_tool(tool_kind, input_text):
        monkeypatch.setattr("sys.stdin", io.StringIO(input_text))
        with closing(open_session()) as session:
            profile = ViewProfile(has_file_access=True, is_blocking=True)
            application = Application(session, profile)
            application.dispatch(OpenTool(tool_kind))
            run_plain_view(application, is_typed=False)
        return capsys.readouterr().out

    return run_with_tool


def test_a_field_is_edited_and_an_empty_line_presses_the_default(run_tool):
    output = run_tool(ToolKind.DRILL, "deals = 7\n\nq\nq\n")
    assert "Hand 1 of 7" in output
    assert len(find_values(output, "Dealt")) == 1


def test_an_invalid_choice_is_rejected_and_q_returns_to_the_game(run_tool):
    output = run_tool(ToolKind.LAB, "99\nq\n\nq\n")
    assert find_values(output, "Sorry") == ["'99' is not one of the choices"]
    assert len(find_values(output, "Dealt")) == 1


@pytest.mark.parametrize("answer, is_replaced", [("y", True), ("", False)])
def test_saving_asks_before_replacing_a_file(run_tool, tmp_path, answer, is_replaced):
    path = tmp_path / "existing.toml"
    path.touch()
    output = run_tool(ToolKind.LAB, f"2\n{path.name}\n{answer}\nq\nq\n")
    assert "Replace the file?" in output
    assert bool(path.read_text()) == ("Saved existing.toml" in output) == is_replaced


def test_a_lesson_leads_to_practice_and_back(run):
    output = run("text", input="learn\n\n\n0\nq\nq\n")
    pages = re.findall(r"^Lesson (\d)", output, re.MULTILINE)
    assert pages == ["1", "2", "2"]
    assert len(find_values(output, "- Better")) == 1
    assert output.count("Welcome") == 1


def test_leaving_a_tool_repeats_the_cards_in_play(run):
    output = run("text", input="\nlearn\nq\n")
    assert find_values(output, "Your cards") == find_values(output, "Dealt") != []


def test_a_pay_line_has_an_example(run):
    assert "Five cards of one suit" in run("text", input="pays flush\n")


def test_why_shows_the_last_round_until_an_empty_line(run):
    output = run("text", "--seed", 1, input="\n1\nwhy\n1\n\n\n")
    assert output.count("Round 1 of 1") == 1 and "Nothing changed." in output
    assert len(find_values(output, "Dealt")) == 2


def test_about_prints_its_report(run):
    assert "play money" in run("text", input="about\n")


@pytest.mark.parametrize("text, expected_index", [("FLUSH", 1), ("house", 2)])
def test_a_pay_line_is_named_whole_or_in_part(text, expected_index):
    assert parse_pay_row_index(text, PAY_ROWS) == expected_index


@pytest.mark.parametrize("text, message", [("flu", "could be"), ("x", "no pay line")])
def test_an_ambiguous_or_unknown_pay_line_is_rejected(text, message):
    with pytest.raises(InputError, match=message):
        parse_pay_row_index(text, PAY_ROWS)


@pytest.mark.parametrize(
    "word, expected_text",
    [
        ("card", "simple card"),
        ("drill", "Enter for Start"),
        ("history", "No rounds"),
        ("bankroll", "Go broke"),
        ("machines", "is cheapest"),
        ("lab", "Return 99.5439%"),
    ],
)
def test_a_word_from_the_help_opens_each_tool(run_tool, word, expected_text):
    output = run_tool(ToolKind.REVIEW, f"q\nhelp\n{word}\nq\nq\n")
    assert re.search(rf"^(\w+, )?{word}\b", output, re.MULTILINE)
    assert expected_text in output
