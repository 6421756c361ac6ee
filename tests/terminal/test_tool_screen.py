"""The screen that shows any tool, and its prompts and file requests."""
import re

import pytest

from videopoker import built_in_tables, load_table
from videopoker.play.commands import ToolKind
from videopoker.storage.history import read_history
from videopoker.storage.location import get_database_path
from videopoker.terminal.full_screen.form_drawing import FormDrawing


@pytest.mark.parametrize(
    "key, expected_text",
    [
        ("a", "Values and costs"),
        ("c", "Play the first line"),
        ("e", "Return 99.5439%"),
        ("k", "Go broke within"),
        ("l", "No credits"),
        ("y", "Export CSV"),
    ],
)
def test_a_tool_opens_on_its_report_and_q_goes_back(driver, key, expected_text):
    driver.press_keys("space")
    machine_text = driver.text
    driver.press_keys(key)
    assert expected_text in driver.text
    assert len(driver.text_lines) == 24
    assert driver.screen_stack.text_input is None
    driver.press_keys("q")
    assert driver.text == machine_text


def test_scrolling_reaches_the_last_hold(driver):
    driver.press_keys("space a end")
    first_number, _, count = driver.text_lines[0].partition(" of ")
    assert first_number.endswith(f"-{count}")
    assert "Values and costs" not in driver.text


def test_editing_a_field_updates_the_report(driver):
    driver.press_keys("e tab down down down")
    driver.replace_text("40")
    assert "Return 98.3927%" in driver.text


def test_the_input_box_covers_the_focused_field(driver):
    driver.press_keys("k tab")
    text_lines, box = driver.screen_stack.draw_frame(80, 24)
    assert text_lines[box.row][box.column : box.column + box.width] == "$200___"


def test_an_invalid_field_is_marked_and_its_error_is_scrolled_into_view(driver):
    driver.press_keys("e tab")
    driver.replace_text("0")
    driver.press_keys("pagedown")
    driver.replace_text("many")
    assert "!many" in driver.text
    assert "'many'" in driver.text


def test_the_chooser_accepts_typing_at_once(driver):
    driver.press_keys("p 1")
    driver.replace_text("nsud")
    driver.press_keys("enter")
    assert "Deuces Wild (NSUD). Deal to play." in driver.text


def test_playing_from_the_lab_returns_to_the_machine(driver):
    driver.press_keys("e tab")
    driver.replace_text("4700")
    driver.press_keys("enter 1")
    assert "4,700" in driver.text
    assert "[Space] deal" in driver.text


def test_a_deferred_change_is_explained_in_the_tool(driver):
    driver.press_keys("space e tab")
    driver.replace_text("4700")
    driver.press_keys("enter 1")
    assert "Finish this round" in driver.text


def test_saving_adds_the_suffix_and_names_the_file(driver, jacks):
    driver.press_keys("e 2")
    driver.replace_text("mine")
    driver.press_keys("enter")
    assert "Saved mine.toml" in driver.text
    assert load_table("mine.toml").lines == jacks.lines


def test_cancelling_the_replace_prompt_keeps_the_file(driver, tmp_path):
    (tmp_path / "mine.toml").write_text("original")
    driver.press_keys("e 2")
    driver.replace_text("mine")
    driver.press_keys("enter")
    assert "Replace the file?" in driver.text
    driver.press_keys("enter")
    assert (tmp_path / "mine.toml").read_text() == "original"


def test_a_failed_save_is_reported(driver):
    driver.press_keys("e 2")
    driver.replace_text("missing/mine")
    driver.press_keys("enter")
    assert "The file was not saved" in driver.text


def test_clearing_the_history_needs_confirmation(driver):
    driver.press_keys("space space y 3")
    assert read_history(get_database_path()).totals
    driver.press_keys("y")
    assert not read_history(get_database_path()).totals


def test_a_drill_runs_on_the_machine_and_ends_with_its_score(driver):
    driver.press_keys("l enter")
    assert "Hand 1 of 20" in driver.text
    driver.press_keys("space q")
    assert "of 1 hand right" in driver.text


def test_a_pending_report_shows_the_busy_indicator(create_driver):
    driver = create_driver(is_blocking=False)
    driver.press_keys("k")
    assert "Working" in driver.text_lines[0]


def test_every_pay_of_every_built_in_pay_table_can_have_the_focus(driver):
    driver.press_keys("e tab shift-tab")
    for pay_table in built_in_tables():
        driver.replace_text(pay_table.name)
        tool = driver.screen_stack.view_state.get_tool(ToolKind.LAB)
        for field in tool.field_grid:
            form = FormDrawing(tool, field.key, 79, 10)
            assert field.label in str(form.rows[form.input_box.row])
            assert max(row.cell_len for row in form.rows) <= 79


def test_the_chooser_is_browsed_by_arrow_keys(driver):
    driver.press_keys("p 1 down down up")
    assert ">   9/5 Jacks or Better" in driver.text
    driver.press_keys("enter")
    assert "9/5 Jacks or Better. Deal to play." in driver.text


@pytest.mark.parametrize("key", "ekw")
def test_a_small_terminal_shows_the_report_and_each_focused_field(driver, key):
    driver.press_keys(key)
    frame = driver.screen_stack.draw_frame(45, 14)
    assert len(frame.text_lines) == 14
    assert int(re.search(r" 1-(\d+) of \d+$", frame.text_lines[0])[1]) >= 4
    [tool] = driver.screen_stack.view_state.tools
    fields = [field for row in (*tool.field_rows, tool.field_grid) for field in row]
    labels = {field.key: field.label for field in fields}
    for _ in fields:
        driver.press_keys("tab")
        frame = driver.screen_stack.draw_frame(45, 14)
        label = labels[driver.screen_stack.text_input.key.rpartition(" ")[0]]
        assert label in frame.text_lines[frame.input_box.row]


def test_a_cropped_field_ends_in_an_ellipsis(create_driver):
    driver = create_driver(pay_table=load_table("9/6 ddb ultimate x"))
    driver.press_keys("l")
    assert re.search(r"9/6 Double Double Bonus,? ?(…|\.\.)", driver.text_lines[1])


def test_the_pay_table_list_fits_a_small_terminal(driver):
    driver.press_keys("p 1" + " down" * 8)
    text_lines = driver.screen_stack.draw_frame(45, 12).text_lines
    assert len(text_lines) == 12
    assert any(text_line.startswith(">") for text_line in text_lines)
