"""The HTML of tools and reports."""
import pytest

from videopoker.play.commands import ToolKind
from videopoker.reports.blocks import TableBlock, build_cards_cell
from videopoker.rules import parse_cards
from videopoker.web.templating import Templates

from ..play.conftest import start_view  # noqa: F401

render_macro = Templates().render_macro
COLLAPSED_FIELDS_TAG = '<details class="more-fields"'


@pytest.fixture
def view(start_view):  # noqa: F811
    return start_view()


@pytest.mark.parametrize(
    "tool_kind, expected_keys",
    [
        (ToolKind.ANALYZER, "hand"),
        (ToolKind.BANKROLL, "pay_table coin bankroll hours pace"),
        (ToolKind.DRILL, "pay_table difficulty"),
        (ToolKind.HISTORY, ""),
        (ToolKind.MACHINES, "pay_table_1 coin_1 meter_1 pay_table_2 coin_2 meter_2"),
        (ToolKind.STRATEGY, "strategy"),
    ],
)
def test_secondary_fields_are_collapsed(view, tool_kind, expected_keys):
    tool = view.open_tool(tool_kind)
    html = render_macro("tool", "render_tool_fields", tool)
    visible_html, collapsed_html = html.split(COLLAPSED_FIELDS_TAG)
    keys = [field.key for row in tool.field_rows for field in row]
    assert all(html.count(f'id="field_{key}"') == 1 for key in keys)
    visible_keys = [key for key in keys if f'id="field_{key}"' in visible_html]
    assert visible_keys == expected_keys.split()
    assert "data-first-focus" not in collapsed_html


@pytest.mark.parametrize("bet_text, is_open", [("5", False), ("many", True)])
def test_an_invalid_field_expands_the_collapsed_fields(view, bet_text, is_open):
    tool = view.open_tool(ToolKind.ANALYZER, bet=bet_text)
    html = render_macro("tool", "render_tool_fields", tool)
    assert (f"{COLLAPSED_FIELDS_TAG} open" in html) == is_open


def test_the_status_shows_progress_and_then_the_answer(view):
    tool = view.open_tool(ToolKind.ANALYZER, hand="Kh Qh Jh Th Ks")
    assert "Hold Kh Qh Jh Th" in render_macro("tool", "render_tool_status", tool)
    busy_html = render_macro("tool", "render_tool_status", tool._replace(is_busy=True))
    assert "Calculating" in busy_html and "Hold" not in busy_html


def test_holds_and_highlights_have_text_alternatives():
    cards = parse_cards("Ah 7c")
    rows = [[build_cards_cell(cards, cards)], [build_cards_cell(cards, cards[:1])]]
    html = render_macro("report", "render_table", TableBlock(["Hold"], "<", rows, [1]))
    plain_html, highlighted_html = html.split("Highlighted: ")
    assert '"ace of hearts, 7 of clubs"' in plain_html
    assert '"ace of hearts (held), 7 of clubs (discarded)"' in highlighted_html
