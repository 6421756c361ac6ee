import pytest

from videopoker import analyze_hand, load_table
from videopoker.play import events
from videopoker.play.commands import Action, SetBet, SetHold, ToolKind
from videopoker.play.drilling import create_drill_plan, prepare_drill
from videopoker.reports.blocks import Tone
from videopoker.strategy.source import StrategyLevel

from ..rules.helpers import LOSING_CARDS
from .conftest import BREAKABLE_PAIR, FakeView


@pytest.fixture
def drill_view(view):
    view.open_tool(ToolKind.DRILL, hand_count="2")
    assert events.MachineSwitched() in view.press_button("Start")
    return view


def find_hold(view, hold_index):
    cards = " ".join(face.code for face in view.machine.cards)
    return tuple(sorted(analyze_hand(cards, "jacks").holds[hold_index].positions))


def answer_question(view, is_correct):
    view.send(SetHold(find_hold(view, 0 if is_correct else -1)))
    view.invoke(Action.DRAW)


def get_report(new_events):
    [event] = [event for event in new_events if isinstance(event, events.ReportShown)]
    return event.report


def get_meter_values(view):
    return [meter.value for meter in view.machine.meters]


def test_starting_a_drill_closes_its_tool(drill_view):
    assert drill_view.state.tools == () and drill_view.machine.is_drill
    assert drill_view.machine.message.startswith("Hand 1 of 2.")
    assert drill_view.machine.get_button(Action.DRAW).label == "Check"


def test_a_correct_answer_is_scored(drill_view):
    answer_question(drill_view, is_correct=True)
    machine = drill_view.machine
    assert get_meter_values(drill_view) == [1, 1, 0]
    assert machine.message == "Right! Go on to the next hand."
    assert (machine.feedback.tone, machine.marked_positions) == (Tone.GOOD, None)


def test_the_analyzer_is_no_hint_after_the_answer(drill_view):
    answer_question(drill_view, is_correct=True)
    drill_view.open_tool(ToolKind.ANALYZER)
    assert drill_view.machine.message.startswith("Right!")


def test_a_seeded_run_repeats_its_drill(start_view):
    deals = set()
    for seed in (1, 1, 2):
        view = start_view(seed=seed)
        view.open_tool(ToolKind.DRILL)
        view.press_button("Start")
        deals.add(view.machine.cards)
    assert len(deals) == 2


def test_a_mistake_marks_the_expected_hold(drill_view):
    answer_question(drill_view, is_correct=False)
    assert get_meter_values(drill_view) == [1, 0, 1]
    assert drill_view.machine.marked_positions == find_hold(drill_view, 0)


def test_a_mistake_on_the_last_hand_leads_to_the_score(drill_view):
    drill_view.press_keys("space space")
    answer_question(drill_view, is_correct=False)
    assert drill_view.machine.message == "Not this time. Go on to your score."


def test_a_hint_marks_the_expected_hold(drill_view):
    drill_view.press_keys("h")
    assert drill_view.machine.marked_positions == find_hold(drill_view, 0)


@pytest.mark.parametrize("key", ["h", "a"])
def test_an_aided_answer_is_not_scored(drill_view, key):
    drill_view.press_keys(key)
    answer_question(drill_view, is_correct=True)
    assert get_meter_values(drill_view) == [1, 0, 0]
    assert drill_view.machine.message.startswith("Hinted, so not counted.")
    report = get_report(drill_view.press_keys("escape"))
    assert report[-1].text.endswith("Not counted: 1 hinted hand.")


def test_a_perfect_score_lists_nothing_to_remember(drill_view):
    for _ in range(2):
        answer_question(drill_view, is_correct=True)
        new_events = drill_view.press_keys("space")
    _, score = get_report(new_events)
    assert score.text == "Score: 2 of 2 hands right. A perfect score!"


def test_a_link_ends_the_drill(drill_view):
    [key] = [key for label, key in drill_view.machine.links if label == "End Drill"]
    drill_view.press_keys(key)
    assert not drill_view.machine.is_drill


def test_the_tool_sets_the_difficulty(view):
    view.open_tool(ToolKind.DRILL, difficulty="Expert")
    assert "simple card gets wrong" in view.get_report_text()
    view.press_button("Start")
    assert get_report(view.press_keys("escape"))[0].text.startswith("Expert drill")


def test_the_history_tool_filters_its_report_and_habits(view):
    view.play_round(BREAKABLE_PAIR, [0, 4])
    view.open_tool(ToolKind.HISTORY, pay_table="ddb", start_date="yesterday")
    assert "No saved round matches" in view.get_report_text()
    [event] = view.press_button("Drill a Habit...")
    assert event.title == "No habits yet"


def test_a_checked_hold_cannot_change(drill_view):
    assert drill_view.press_keys("1") == [events.HoldChanged()]
    drill_view.press_keys("space 2")
    assert drill_view.machine.held_positions == (0,)


def test_the_next_question_starts_without_a_hold_or_a_hint(drill_view):
    drill_view.press_keys("h 1 space")
    assert events.CardsDealt((0, 1, 2, 3, 4)) in drill_view.press_keys("space")
    assert drill_view.machine.held_positions == ()
    assert drill_view.machine.feedback.text == ""
    answer_question(drill_view, is_correct=True)
    assert get_meter_values(drill_view) == [2, 1, 0]


@pytest.mark.parametrize("keys", ["space " * 4, "escape", "q"])
def test_a_drill_ends_with_its_report_and_returns_to_the_game(drill_view, keys):
    new_events = drill_view.press_keys(keys)
    assert sum(isinstance(event, events.ReportShown) for event in new_events) == 1
    assert not drill_view.machine.is_drill and drill_view.state.prompt is None


def test_a_drill_leaves_the_game_unchanged(drill_view):
    drill_view.press_keys("t n y b")
    assert drill_view.send(SetBet(3)) == []
    game = drill_view.game
    assert (game.test_mode, game.bet, drill_view.state.prompt) == (False, 1, None)


def test_drill_progress_is_saved(drill_view):
    answer_question(drill_view, is_correct=False)
    progress = drill_view.session.store.load_value("drill: 9/6 Jacks or Better", dict)
    assert len(progress["due"]) == 1


def test_a_drill_continues_from_the_saved_progress(drill_view):
    answer_question(drill_view, is_correct=False)
    store = drill_view.session.store
    [topic] = store.load_value("drill: 9/6 Jacks or Better", dict)["due"]
    drill = prepare_drill(store, create_drill_plan(drill_view.session))()
    drill.reveal_analysis()
    drill.perform_action(Action.DRAW)
    assert store.load_value("drill: 9/6 Jacks or Better", dict)["due"][topic] == 2


def test_quitting_during_a_drill_summarizes_the_game(drill_view):
    assert "You played" in drill_view.application.build_closing_report()[0].text


def test_a_run_that_is_only_a_drill_quits_with_it(view):
    plan = create_drill_plan(view.session, hand_count=1)
    view = FakeView(view.session, drill=prepare_drill(view.session.store, plan)())
    assert view.press_keys("space space")[-1] == events.QuitRequested()
    assert "of 1" in str(view.application.build_closing_report())


@pytest.mark.parametrize("tool_kind", [ToolKind.HISTORY, ToolKind.DRILL])
def test_a_habit_drill_keeps_its_table_and_bet_and_the_chosen_strategy(
    start_view, tool_kind
):
    start_view(pay_table=load_table("ddb"), bet=2).play_round(BREAKABLE_PAIR, [0, 4])
    view = start_view(strategy_source=StrategyLevel.SIMPLE)
    view.open_tool(tool_kind)
    view.press_button("Drill a Habit...")
    assert view.state.prompt.choices[0].label == "high pair instead of four to a royal"
    view.press_keys("1")
    texts = [view.get_field(key).text for key in ("pay_table", "bet", "strategy")]
    assert texts == [load_table("ddb").name, "2", "simple"]
    assert "four to a royal beats high pair" in view.get_report_text()
    assert len(view.state.tools) == 1


@pytest.mark.parametrize(
    "name, cards", [("jacks", "9h 9s 9c 9d 3s"), ("fpdw", "2h 2s 2c 2d 3s")]
)
def test_a_habit_is_drilled_if_the_fifth_card_adds_no_value(start_view, name, cards):
    view = start_view(pay_table=load_table(name))
    view.play_round(cards, [0, 1, 2])
    view.open_tool(ToolKind.DRILL)
    view.press_button("Drill a Habit...")
    view.press_keys("1")
    assert events.MachineSwitched() in view.press_button("Start")
    ranks = [face.rank for face in view.machine.cards]
    positions = tuple(i for i, rank in enumerate(ranks) if ranks.count(rank) == 4)
    assert len(positions) == 4
    view.invoke(Action.DRAW)
    assert view.machine.marked_positions == positions


def test_a_history_without_mistakes_offers_no_habit(view):
    view.deal_cards(LOSING_CARDS)
    view.open_tool(ToolKind.HISTORY)
    [event] = view.press_button("Drill a Habit...")
    assert event.title == "No habits yet" and view.state.prompt is None


def test_a_drill_with_nothing_to_practise_says_so(view):
    view.open_tool(ToolKind.DRILL, known_pay_table="9/6 jacks")
    assert "played differently from 9/6" in view.get_report_text()
    view.press_button("Start")
    assert "nothing to drill" in view.get_report_text()
