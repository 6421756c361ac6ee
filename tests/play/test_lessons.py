import os
import re
import subprocess
import sys
import threading

import pytest

from videopoker import load_table, make_strategy
from videopoker.play import events
from videopoker.play.commands import Action, SetHold, ShowPayLine, ToolKind
from videopoker.play.profile import ViewProfile
from videopoker.play.session import Session
from videopoker.play.tools import lessons
from videopoker.reports.blocks import Tone
from videopoker.reports.lesson_pages import build_basic_page
from videopoker.storage.location import get_database_path
from videopoker.storage.store import DisabledReason, Store
from videopoker.training.course import create_course

from .conftest import FakeView, load_history

INTERACTIVE_PROFILE = ViewProfile()


@pytest.fixture(scope="module")
def strategy():
    return make_strategy("9/6 jacks", level="simple")


def answer_question(view, strategy=None):
    """Hold by ``strategy``, or nothing without one, and move on."""
    cards = " ".join(face.code for face in view.machine.cards)
    view.send(SetHold(tuple(strategy.hold(cards)) if strategy else ()))
    view.press_keys("space space")


def finish_practice(view, strategy=None):
    question_count = 0
    while view.machine.is_drill:
        answer_question(view, strategy)
        question_count += 1
    return question_count


def open_lesson(view, lesson_number):
    view.press_keys("g")
    for _ in range(lesson_number - 1):
        view.press_button("Skip")


def test_a_player_who_follows_the_course_earns_the_simple_return(start_view, strategy):
    view = start_view()
    view.press_keys("g")
    for lesson_number in range(1, 9):
        assert f"Lesson {lesson_number} of 8" in view.get_report_text()
        view.press_button("Continue")
        finish_practice(view, strategy)
    assert "a return of about 99.5%" in view.get_report_text()
    view.press_button("Continue")
    assert not view.state.tools
    assert view.game.balance == 20
    assert not any(period.graded_count for period in load_history().periods)
    view = start_view()
    view.press_keys("g")
    assert "Your last one estimated 99.5%" in view.get_report_text()


def test_the_final_test_gives_no_hint_and_lists_mistakes(view):
    open_lesson(view, 8)
    view.press_button("Continue")
    view.press_keys("h")
    assert view.machine.marked_positions is None
    finish_practice(view)
    assert "costliest mistakes" in view.get_report_text()
    assert "a return of about 9" not in view.get_report_text()


def test_a_missed_or_hinted_hand_is_repeated_once(view, strategy):
    open_lesson(view, 2)
    view.press_button("Continue")
    view.press_keys("h")
    answer_question(view, strategy)
    answer_question(view)
    assert finish_practice(view, strategy) == 5
    assert "3 of 5 right at the first try" in view.get_report_text()


@pytest.mark.parametrize("is_right", [False, True])
def test_only_a_passed_practice_is_praised(view, strategy, is_right):
    open_lesson(view, 2)
    view.press_button("Continue")
    finish_practice(view, strategy if is_right else None)
    text, tone = view.state.tools[-1].report[0]
    assert (tone is Tone.GOOD, "Choose Back" not in text) == (is_right, is_right)


def test_the_draw_replaces_only_the_discards(view):
    open_lesson(view, 2)
    view.press_button("Continue")
    dealt_faces = view.machine.cards
    view.press_keys("1 3 space")
    is_dealt = [face in dealt_faces for face in view.machine.cards]
    assert is_dealt == [True, False, True, False, False]


def test_the_lesson_can_be_read_during_its_practice(view):
    open_lesson(view, 4)
    view.press_button("Continue")
    dealt_faces = view.machine.cards
    view.press_keys("g")
    view.press_button("Continue")
    assert view.machine.cards == dealt_faces
    view.invoke(Action.END_DRILL)
    assert "Lesson 4 of 8" in view.get_report_text()
    assert not view.machine.is_drill


def test_progress_is_kept_for_each_pay_table(start_view):
    open_lesson(start_view(), 3)
    view = start_view()
    view.press_keys("g")
    assert "9 for full house and 6 for flush" in view.get_report_text()
    assert "98.37%" in view.get_report_text()
    view = start_view(pay_table=load_table("8/5 jacks"))
    view.press_keys("g")
    assert "Lesson 1 of" in view.get_report_text()


def test_a_pay_line_that_pays_nothing_is_not_taught_as_a_win(jacks):
    pay_table = jacks.with_pay(8, 0)
    hands_page, drawing_page = (build_basic_page(pay_table, i) for i in range(2))
    assert hands_page[3].rows[0][0] == "Two pair"
    # Five new cards make two pair or better about 8% of the time, and a high pair 13%.
    assert drawing_page[3].rows[-1][::2] == ("0 cards", "8%")


def test_a_feature_game_is_taught_as_its_base_game(start_view):
    view = start_view(pay_table=load_table("9/6 jacks super times pay"))
    view.press_keys("g")
    assert "teach 9/6 Jacks or Better, which is" in view.get_report_text()


def test_the_offer_is_made_once_and_takes_no_key(start_view):
    view = start_view(INTERACTIVE_PROFILE)
    view.application.start_background_work()
    assert "lessons" in view.machine.feedback.text
    assert [link.key for link in view.machine.links] == ["g"]
    assert not start_view(INTERACTIVE_PROFILE).machine.feedback.text


def test_the_offer_ends_with_the_first_deal(start_view):
    view = start_view(INTERACTIVE_PROFILE)
    view.press_keys("space")
    assert view.machine.can_hold
    assert "lessons" not in view.machine.feedback.text


def test_a_piped_or_seeded_game_has_no_offer(view):
    assert not view.machine.feedback.text
    session = Session(Store(get_database_path(), DisabledReason.SEEDED), seed=1)
    assert not FakeView(session, INTERACTIVE_PROFILE).machine.feedback.text


def test_a_pay_line_is_shown_when_its_odds_are_ready(start_view):
    view = start_view(INTERACTIVE_PROFILE)
    [event] = view.send(ShowPayLine(4)) + view.wait_until_idle()
    assert event.title == "Flush"
    assert event.report[0].text == "Five cards of one suit."
    [event] = view.send(ShowPayLine(9))
    assert isinstance(event, events.InputRejected)


def test_the_learn_command_takes_piped_input():
    output = subprocess.check_output(
        [sys.executable, "-m", "videopoker", "learn", "--seed", "1"],
        input=b"\n\n0\n",
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert re.search(rb"Keep \w+[cdhs] \w+[cdhs]", output)
    for expected_text in (b"Lesson 1 of 8", b"Lesson 2 of 8", b"Dealt: ", b"Final: "):
        assert expected_text in output


def test_the_first_lessons_do_not_wait_for_the_strategy_card(start_view, monkeypatch):
    release_event = threading.Event()
    monkeypatch.setattr(
        lessons,
        "create_course",
        lambda pay_table: release_event.wait(60) and create_course(pay_table),
    )
    view = start_view(INTERACTIVE_PROFILE)
    view.press_keys("g")
    for heading in ("Lesson 1. The winning hands", "Lesson 2. Holding"):
        view.poll_until(lambda: heading in view.get_report_text())
        view.press_button("Continue")
    release_event.set()
    view.wait_until_idle()
    assert view.machine.badge == "LESSON"
    assert view.state.get_tool(ToolKind.LESSONS) is None
