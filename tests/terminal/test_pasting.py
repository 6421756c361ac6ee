import re

from videopoker import load_table

ROWS = "".join(f"{line.name} {line.get_pay(5)}\r" for line in load_table("nsud").lines)


def test_rows_replace_the_table_in_the_lab(driver):
    driver.press_keys("e tab")
    assert driver.screen_stack.paste_rows(ROWS)
    assert "Four deuces" in driver.text and "99.72" in driver.text


def test_unreadable_rows_are_reported(driver):
    driver.press_keys("e")
    assert driver.screen_stack.paste_rows(ROWS.replace("Full house", "Fll hse"))
    assert "Pasted rows" in driver.text and "line 7" in driver.text


def test_a_hand_on_five_lines_is_not_a_table(driver):
    driver.press_keys("a")
    assert not driver.screen_stack.paste_rows("As\nKs\nQs\nJs\n9d\n")


def test_a_field_never_reads_standard_input(driver):
    driver.press_keys("e tab shift-tab")
    driver.replace_text("-")
    assert driver.screen_stack.text_input.is_invalid
    assert "standard input" not in driver.text


def paste_jacks_rows(driver, name):
    pay_lines = load_table(f"{name} jacks").lines
    rows = "".join(f"{line.name}\t{line.get_pay(5)}\r" for line in pay_lines)
    assert driver.screen_stack.paste_rows(rows)


def get_machine_names(driver):
    return re.findall(r"Machine \d (\d/\d)", driver.text)


def test_each_paste_fills_the_next_machine(driver):
    driver.press_keys("w")
    for name in ("7/5", "8/6", "6/5"):
        paste_jacks_rows(driver, name)
    assert get_machine_names(driver) == ["7/5", "8/6", "6/5"]
    assert "The next paste goes to 'Machine 4'" in driver.text


def test_a_paste_replaces_unreadable_rows_or_the_focused_machine(driver):
    driver.press_keys("w")
    driver.screen_stack.paste_rows(ROWS.replace("Full house", "Fll hse"))
    paste_jacks_rows(driver, "7/5")
    assert get_machine_names(driver) == ["7/5", "9/5"]
    driver.press_keys("tab")
    paste_jacks_rows(driver, "8/6")
    assert get_machine_names(driver) == ["8/6", "9/5"]
