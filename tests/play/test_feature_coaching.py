"""The coach, auto-hold, the analyzer and drills at a machine with a feature."""
import threading
import weakref

import pytest

from videopoker import analyze_hand, load_table
from videopoker.analysis.features.solve import solve_game
from videopoker.play import coaching
from videopoker.play.commands import Action, EditField, ToolKind
from videopoker.play.settings import AutoHoldMode, CoachMode

from .conftest import load_history

ULTIMATE_X = load_table("9/6 ddb ultimate x")
MULTI_STRIKE = load_table("9/6 jacks multi-strike")
FULL_HOUSE = "7c 7d 7h 9c 9d"
#: Without multipliers the three clubs are best; with large ones, the last two cards.
FLUSH_OR_HIGH_CARDS = "7c 8d Th Qc Kc"
#: Without multipliers both pairs are best; with large ones, only the aces.
ACES_AND_SEVENS = "As Ad 7d 7s 9h"


def start_ultimate_x(start_view, has_multipliers, **options):
    view = start_view(pay_table=ULTIMATE_X, **options)
    if has_multipliers:
        view.play_round(FULL_HOUSE, range(5))
    return view


@pytest.mark.parametrize(
    "has_multipliers, expected_positions", [(False, (0, 3, 4)), (True, (3, 4))]
)
def test_a_hint_is_for_the_multipliers_in_force(
    start_view, has_multipliers, expected_positions
):
    view = start_ultimate_x(start_view, has_multipliers)
    view.deal_cards(FLUSH_OR_HIGH_CARDS)
    view.invoke(Action.HINT)
    assert view.machine.marked_positions == expected_positions
    assert ("a flush earns 10x" in view.machine.feedback.text) != has_multipliers


@pytest.mark.parametrize("mode", [AutoHoldMode.SAFE, AutoHoldMode.BEST])
@pytest.mark.parametrize(
    "has_multipliers, expected_positions", [(False, (0, 1, 2, 3)), (True, (0, 1))]
)
def test_auto_hold_is_for_the_multipliers_in_force(
    start_view, mode, has_multipliers, expected_positions
):
    view = start_ultimate_x(start_view, has_multipliers, auto_hold=mode)
    view.deal_cards(ACES_AND_SEVENS)
    assert view.machine.held_positions == expected_positions


def test_a_warning_is_for_the_level_in_force(start_view):
    view = start_view(pay_table=MULTI_STRIKE, coach=CoachMode.WARN, seed=1)
    view.play_round("3d 4c 5h 6s Qd", range(4))
    assert view.machine.marked_positions == (4,)
    assert "any win takes you to the 2x level" in view.machine.feedback.text


def test_a_round_is_costed_in_its_own_state_before_the_game_is_solved(start_view):
    view = start_ultimate_x(start_view, True, auto_hold=AutoHoldMode.OFF)
    solve_game.cache_clear()
    view.application.start_background_work()
    view.play_round(FLUSH_OR_HIGH_CARDS, [0, 3, 4])
    analysis = analyze_hand(FLUSH_OR_HIGH_CARDS, ULTIMATE_X, feature_state=(12,) * 3)
    expected_cost = 15 * analysis.cost(analysis.hold([0, 3, 4]))
    view.press_keys("v")
    assert f"by {expected_cost:.2f} credits" in view.get_report_text()
    view.session.close()
    assert [habit.cost for habit in load_history().habits] == pytest.approx(
        [expected_cost]
    )


def test_choosing_a_game_starts_to_solve_it(view, monkeypatch):
    chosen_event = threading.Event()

    def load_analysis(setup, wager):
        if (setup.pay_table, wager.stake) == (ULTIMATE_X, 30):
            chosen_event.set()

    monkeypatch.setattr(coaching, "_load_analysis", load_analysis)
    view.application.start_background_work()
    view.session.select_pay_table(ULTIMATE_X)
    assert chosen_event.wait(60)


def test_the_game_in_play_stays_solved_when_tools_solve_others(start_view):
    view = start_view(pay_table=ULTIMATE_X)
    view.session.coach.start_background_work().get_result()
    solution_reference = weakref.ref(solve_game(ULTIMATE_X, view.game.wager))
    solve_game.cache_clear()
    assert solve_game(ULTIMATE_X, view.game.wager) is solution_reference()


def test_the_analyzer_starts_from_the_state_on_the_machine(start_view):
    view = start_ultimate_x(start_view, True)
    view.deal_cards(FLUSH_OR_HIGH_CARDS)
    view.open_tool(ToolKind.ANALYZER)
    assert view.get_field("multipliers").text == "12,12,12"
    assert "Hold Qc Kc" in view.get_report_text()
    view.send(EditField(ToolKind.ANALYZER, "multipliers", "1 1 1"))
    assert "Hold 7c Qc Kc" in view.get_report_text()


def test_the_analyzer_forgets_the_state_when_the_feature_changes(start_view):
    view = start_ultimate_x(start_view, True)
    view.open_tool(
        ToolKind.ANALYZER, hand="3d 4c 5h 6s Qd", pay_table=MULTI_STRIKE.name, level="2"
    )
    assert "any win takes you to the 4x level" in view.get_report_text()
    view.send(EditField(ToolKind.ANALYZER, "free_ride", "yes"))
    assert "Hold 3d 4c 5h 6s" in view.get_report_text()


def test_a_drill_shows_the_state_that_it_grades(start_view):
    view = start_view(pay_table=ULTIMATE_X, hand_count=5)
    view.open_tool(ToolKind.DRILL)
    view.press_button("Start")
    for _ in range(10):
        machine = view.machine
        analysis = analyze_hand(
            " ".join(card.code for card in machine.cards),
            ULTIMATE_X,
            plays=5,
            feature_state=machine.feature.multipliers,
        )
        view.invoke(Action.HINT)
        assert analysis.hold(view.machine.marked_positions) in analysis.ties
        view.invoke(Action.DRAW)
        view.invoke(Action.DEAL)
