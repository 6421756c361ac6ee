"""The comparison of machines, and the chooser's list of games."""
import threading

from videopoker import analyze, built_in_tables, load_table
from videopoker.play.commands import ToolKind
from videopoker.play.profile import ViewProfile
from videopoker.play.tools import pay_table_chooser
from videopoker.tables.catalog import find_game_family
from videopoker.tables.feature_catalog import list_feature_games


def test_the_comparison_opens_with_a_verdict(view):
    view.press_keys("w")
    assert "is cheapest: it costs $3.42 an hour" in view.get_report_text()


def test_each_machine_has_its_own_coin_and_meter(view):
    tool = view.open_tool(
        ToolKind.MACHINES, coin_1="$5", pay_table_2="8/5 jacks", meter_2="$1,550"
    )
    assert [row[2:4] for row in tool.report[2].rows] == [
        ("costs $11.22", "$1,550"),
        ("costs $68.41", "$20,000"),
    ]


def test_money_in_a_pay_table_converts_at_its_machines_coin(view):
    column = "jacks $1307 250 125 45 30 20 15 10 5"
    tool = view.open_tool(ToolKind.MACHINES, pay_table_2=column)
    assert tool.report[2].rows[0][1:4] == ("100.20%", "earns $1.47", "$1,307")


def test_the_best_machine_can_be_played_with_its_meter(view):
    view.open_tool(ToolKind.MACHINES, pay_table_2="8/5 jacks", meter_2="$3,000")
    view.press_button("Play the Best")
    pays = [pay_row.pays[-1] for pay_row in view.machine.pay_rows]
    assert (pays[0], pays[3]) == (12_000, 40)


def test_an_invalid_meter_is_marked_until_its_machine_is_removed(view):
    view.open_tool(ToolKind.MACHINES, meter_2="many")
    assert view.get_field("meter_2").is_invalid
    view.open_tool(ToolKind.MACHINES, meter_2="many", pay_table_2="")
    assert not view.get_field("meter_2").is_invalid


def test_each_machine_takes_the_nearest_wager_that_it_offers(view):
    tool = view.open_tool(
        ToolKind.MACHINES, pay_table_2="jacks multi-strike", bet="2", hand_count="3"
    )
    assert dict(tool.report[3].rows) == {
        "9/6 Jacks or Better, Multi-Strike at $0.25": "20",
        "9/6 Jacks or Better at $0.25": "3 x 2",
    }


def test_the_lab_takes_the_number_of_hands_in_play(start_view):
    view = start_view(pay_table=load_table("8/6 jacks ux"), hand_count=10)
    view.open_tool(ToolKind.LAB)
    expected_return = analyze("8/6 jacks ux", plays=10).expected_return
    assert f"{expected_return:.4%}" in view.state.tools[-1].report[1].text


def test_the_lab_edits_a_feature_game(view):
    # With a full house of 8, this is 8/6 Jacks: 98.3927% times 361/360.
    view.open_tool(ToolKind.LAB, pay_table="9/6 jacks stp", pay_3="40")
    assert "Return 98.6660%" in view.get_report_text()
    assert "returns 98.3927% of 5 and loses 0.080" in view.get_report_text()
    assert "now beats" in view.get_report_text()


def test_the_lab_lists_no_changes_where_holds_depend_on_the_level(view):
    view.open_tool(ToolKind.LAB, pay_table="9/6 jacks multi-strike", pay_3="40")
    assert "Free ride" in view.get_report_text()
    assert "What changes" not in view.get_report_text()


def test_every_row_of_the_chooser_selects_its_pay_table(view):
    rows = view.open_tool(ToolKind.PAY_TABLE_CHOOSER).list_picker.rows
    assert [
        load_table(row.text) for row in rows
    ] == built_in_tables() + list_feature_games()
    assert rows[0].cells == ("9/6 Jacks or Better", "99.54%", "low")


def test_the_chooser_describes_and_selects_a_typed_game(view):
    tool = view.open_tool(ToolKind.PAY_TABLE_CHOOSER, pay_table="9/7 tdb")
    selected_row = tool.list_picker.rows[tool.list_picker.selected_index]
    assert selected_row.cells == ("9/7 Triple Double Bonus", "99.58%", "very high")
    assert tool.report[1].text == find_game_family(load_table("tdb")).description


def test_the_chooser_describes_a_feature_game_and_its_stake(view):
    tool = view.open_tool(ToolKind.PAY_TABLE_CHOOSER, pay_table="jacks ux")
    selected_row = tool.list_picker.rows[tool.list_picker.selected_index]
    assert selected_row.cells[:2] == ("8/6 Jacks or Better, Ultimate X", "99.30%")
    assert "earns a multiplier" in tool.report[1].text
    assert ("Full house", "40", "12x") in tool.report[3].rows
    assert "3 hands (30 credits a round" in tool.report[4].text


def test_choosing_does_not_wait_for_the_analysis(start_view, monkeypatch):
    is_released = threading.Event()
    analyze_pay_table = pay_table_chooser._analyze_pay_table

    def analyze_after_release(pay_table):
        assert is_released.wait(timeout=60)
        return analyze_pay_table(pay_table)

    monkeypatch.setattr(pay_table_chooser, "_analyze_pay_table", analyze_after_release)
    view = start_view(ViewProfile())
    tool = view.open_tool(ToolKind.PAY_TABLE_CHOOSER, pay_table="nsud")
    view.press_button("Choose")
    is_released.set()
    assert tool.is_busy and tool.list_picker.rows and not tool.report
    assert view.game.table == load_table("nsud")
