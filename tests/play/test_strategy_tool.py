"""The strategy card tool."""
from videopoker import load_table
from videopoker.play.commands import (
    Action,
    CloseTool,
    EditField,
    SelectPayTable,
    SetBet,
    ToolKind,
)
from videopoker.reports.blocks import TableBlock

from .conftest import load_grade_counts


def test_plays_is_offered_only_for_ultimate_x(view):
    tool = view.open_tool(ToolKind.STRATEGY)
    assert "plays" not in [field.key for field in tool.field_rows[0]]
    # While the bet is blank, no strategy card is generated.
    view.open_tool(ToolKind.STRATEGY, bet="", pay_table="8/6 jacks ux", plays="10")
    view.send(EditField(ToolKind.STRATEGY, "bet", "5"))
    assert "10 hands: simple card" in view.get_report_text()


def test_plays_starts_as_that_of_the_game(start_view):
    view = start_view(pay_table=load_table("8/6 jacks ux"), hand_count=10)
    view.open_tool(ToolKind.STRATEGY)
    assert view.get_field("plays").text == "10"
    assert "no single card" in view.get_report_text()


def list_highlighted_texts(view):
    return [
        block.rows[index][1]
        for block in view.state.get_tool(ToolKind.STRATEGY).report
        if isinstance(block, TableBlock)
        for index in block.highlighted_rows
    ]


def test_highlight_follows_the_deal_and_counts_as_a_hint(view):
    view.open_tool(ToolKind.STRATEGY)
    assert view.get_field("strategy").text == "simple"
    assert list_highlighted_texts(view) == []
    view.deal_cards("4d 4h Qs 9c 2s")
    assert list_highlighted_texts(view) == ["Low pair"]
    view.invoke(Action.DRAW)
    assert list_highlighted_texts(view) == ["Low pair"]
    assert "Last hand" in view.get_report_text()
    view.play_round("Kd Kh 3s 9c 2s")
    assert list_highlighted_texts(view) == ["High pair"]
    view.send(CloseTool(ToolKind.STRATEGY))
    view.play_round("Kd Kh 3s 9c 2s")
    view.open_tool(ToolKind.STRATEGY)
    assert list_highlighted_texts(view) == ["High pair"]
    assert load_grade_counts()[0] == (1, 1)


def test_tool_follows_the_pay_table_and_the_bet(view):
    view.open_tool(ToolKind.STRATEGY)
    view.send(SetBet(5))
    assert view.get_field("bet").text == "5"
    view.send(SelectPayTable("deuces"))
    view.deal_cards("7d 7h Qs 9c 3s")
    assert "Deuces Wild" in view.get_field("pay_table").text
    assert list_highlighted_texts(view) == ["Pair"]


def test_another_pay_table_has_no_highlight_and_is_no_hint(view):
    view.open_tool(ToolKind.STRATEGY, pay_table="8/5 jacks")
    view.play_round("4d 4h Qs 9c 2s")
    assert list_highlighted_texts(view) == []
    assert load_grade_counts()[0] == (1, 1)
