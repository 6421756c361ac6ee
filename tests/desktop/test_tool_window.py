import threading
from tkinter import filedialog

from videopoker import load_table, perfect_return
from videopoker.art.geometry import Box
from videopoker.charts import drawing
from videopoker.desktop.drawing.report_layout import RenderedChart
from videopoker.play.commands import Poll
from videopoker.play.settings import AutoHoldMode
from videopoker.rules import Phase


def test_typed_text_does_not_reach_the_machine(driver):
    driver.press_keys("a")
    driver.type_text("As Qs Ts 7d 3s")
    driver.wait_for_report("Hold As Qs Ts")
    assert driver.game.phase is Phase.READY


def test_picked_card_is_appended_to_the_field(driver):
    driver.press_keys("a")
    driver.type_text("AsQsTs7d")
    canvas = driver.dialog.picker_canvas
    boxes = {card.face.code: box for box, card in canvas.cards_by_box.items()}
    driver.click_box(canvas, boxes["3s"])
    assert driver.get_field_text("hand") == "As Qs Ts 7d 3s"


def test_enter_presses_the_default_button(driver):
    driver.press_keys("p")
    driver.type_text("9/6 ddb")
    driver.press_keys("Return")
    assert driver.game.table == load_table("ddb")
    assert not driver.dialog and driver.game.phase is Phase.READY


def test_escape_closes_the_tool(driver):
    driver.press_keys("p", "Escape")
    assert not driver.dialog and not driver.application.view_state.tools


def test_invalid_field_is_marked(driver):
    driver.press_keys("e", "BackSpace")
    assert driver.dialog.get_field_widget("pay_0").entry.instate(["invalid"])


def test_report_follows_typing(driver, jacks):
    driver.press_keys("e")
    driver.type_text("8000")
    driver.wait_for_report("Three to a royal now beats high pair")
    assert f"{float(perfect_return(jacks.with_pay(0, 8000))):.4%}" in driver.report_text


def test_field_grid_follows_the_tool(driver):
    driver.press_keys("e")
    driver.set_field_text("pay_table", "fpdw")
    assert driver.get_field_text("pay_1") == "1000"


def test_long_field_grid_is_paged(driver):
    driver.press_keys("e")
    grid = driver.dialog.field_grid
    grid.show_fields(
        [
            driver.application.view_state.tools[0]
            .field_grid[0]
            ._replace(key=str(index))
            for index in range(17)
        ]
    )
    visible_counts = [len(grid.grid_slaves())]
    for _ in range(2):
        grid.page_button.invoke()
        visible_counts.append(len(grid.grid_slaves()))
    assert visible_counts == [15, 2, 15]


def test_save_button_writes_the_chosen_file(driver, monkeypatch, tmp_path, jacks):
    path = tmp_path / "saved.toml"
    monkeypatch.setattr(filedialog, "asksaveasfilename", lambda **_: str(path))
    driver.press_keys("e")
    driver.click_dialog_button("Save...")
    driver.wait_until(path.exists)
    assert load_table(path).lines == jacks.lines


def test_failed_save_is_reported(driver, monkeypatch, tmp_path):
    monkeypatch.setattr(filedialog, "asksaveasfilename", lambda **_: str(tmp_path))
    driver.press_keys("e")
    driver.click_dialog_button("Save...")
    driver.wait_until(driver.root.grab_current)
    assert driver.dialog.title() == "The file was not saved"


def test_file_button_fills_its_field(driver, monkeypatch):
    monkeypatch.setattr(filedialog, "askopenfilename", lambda **_: "chosen.toml")
    driver.press_keys("p")
    driver.click_widget(
        driver.dialog.get_field_widget("pay_table").winfo_children()[-1]
    )
    assert driver.get_field_text("pay_table") == "chosen.toml"


def test_chart_is_shown(driver):
    driver.press_keys("k")
    driver.wait_for_report(RenderedChart.__name__)


def test_pending_chart_does_not_replace_a_newer_report(driver, monkeypatch):
    can_render = threading.Event()
    threads = []

    def render_when_allowed(*arguments, render_image=drawing.render_image):
        threads.append(threading.current_thread())
        assert threads[-1] is not threading.main_thread()
        can_render.wait()
        return render_image(*arguments)

    monkeypatch.setattr(drawing, "render_image", render_when_allowed)
    driver.press_keys("k")
    driver.wait_until(lambda: threads)
    driver.set_field_text("pay_table", "9/6")
    can_render.set()
    threads[0].join()
    driver.window.dispatch_command(Poll())
    assert "ambiguous" in driver.report_text


def test_habit_drill_runs_on_the_machine_and_ends_with_a_report(open_window):
    driver = open_window(auto_hold=AutoHoldMode.OFF)
    driver.game.deck.stack("Kh Qh Jh Th Ks 2c 3d 4s")
    driver.press_keys("space", "1", "5", "space", "y")
    driver.wait_for_report("instead of four to a royal")
    driver.click_dialog_button("Drill a Habit...")
    driver.wait_until(driver.root.grab_current)
    driver.press_keys("1")
    driver.set_field_text("hand_count", "2")
    driver.click_dialog_button("Start")
    driver.wait_until(lambda: driver.machine.is_drill)
    driver.flush_events()
    driver.press_keys(*["space"] * 4)
    assert "Score: 0 of 2" in driver.report_text


def test_the_chooser_is_browsed_by_arrow_keys_and_by_mouse(driver):
    driver.press_keys("p", "Down")
    driver.wait_for_report("98.45%")
    tree = driver.dialog.list_widget.tree
    assert tree.item(tree.selection()[0], "text") == "9/5 Jacks or Better"
    driver.click_box(tree, Box(*tree.bbox(tree.get_children()[2])), click_count=2)
    driver.wait_until(lambda: not driver.dialog)
    assert driver.game.table == load_table("8/5 bonus")
