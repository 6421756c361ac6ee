import random
import threading

import pytest

from videopoker import Game, InputError, analyze_hand, built_in_tables, load_table
from videopoker.play.commands import Action, SelectPayTable, SetBet, SetHold, SetOption
from videopoker.play.hold_policies import create_hold_policy
from videopoker.play.settings import AutoHoldMode, CoachMode
from videopoker.reports.blocks import Tone
from videopoker.rules import Rules
from videopoker.rules.auto_hold import select_winning_hold
from videopoker.strategy import evaluation
from videopoker.strategy.source import StrategyFile, StrategyLevel, load_strategy_source

from ..rules.helpers import HIGH_PAIR_CARDS, LOSING_CARDS
from .conftest import BREAKABLE_PAIR, load_grade_counts, load_history

#: Four to a flush beats three to a royal here, but the simple card does not say so.
PENALTY_DEAL = "Ad Qh Jd Td 9d"
PENALTY_COST = 60 / 47 - 1372 / 1081


@pytest.mark.parametrize(
    "auto_hold", [AutoHoldMode.SAFE, AutoHoldMode.WINNING, AutoHoldMode.BEST]
)
def test_an_unchanged_auto_hold_is_not_graded(start_view, auto_hold):
    view = start_view(auto_hold=auto_hold)
    view.deal_cards(BREAKABLE_PAIR)
    view.invoke(Action.DRAW)
    assert "Auto-hold chose" in view.machine.feedback.text
    assert load_grade_counts() == []


def test_a_changed_auto_hold_is_graded(view):
    view.play_round(BREAKABLE_PAIR, [0, 4])
    assert load_grade_counts() == [(1, 1)]


def test_discarding_everything_is_graded(view):
    view.play_round(LOSING_CARDS)
    assert load_grade_counts() == [(1, 1)]


def test_safe_auto_hold_says_why_it_breaks_a_winner(view):
    view.deal_cards(BREAKABLE_PAIR)
    assert view.machine.held_positions == (0, 1, 2, 3)
    assert "beats the pair of" in view.machine.feedback.text


def test_safe_auto_hold_has_no_feedback_when_it_keeps_a_winner(view):
    view.deal_cards(HIGH_PAIR_CARDS)
    assert (view.machine.held_positions, view.machine.feedback.text) == ((0, 1), "")


@pytest.mark.parametrize("pay_table", built_in_tables(), ids=lambda table: table.name)
def test_safe_auto_hold_is_optimal_on_the_deals_of_winning_auto_hold(pay_table):
    select_hold = create_hold_policy(AutoHoldMode.SAFE, Game(pay_table))
    rng = random.Random(pay_table.name)
    for _ in range(40):
        cards = rng.sample(pay_table.cards, 5)
        bet = rng.choice([1, 5])
        positions = select_hold(pay_table, cards, bet, ())
        assert bool(positions) == bool(select_winning_hold(pay_table, cards, bet))
        analysis = analyze_hand(cards, pay_table, bet)
        assert not positions or analysis.hold(positions) in analysis.ties


def test_the_cost_of_a_mistake_counts_every_hand(start_view):
    view = start_view(hand_count=3, bet=5)
    view.play_round(PENALTY_DEAL, [0, 2, 3])
    assert load_history().totals[0].total_cost == pytest.approx(15 * PENALTY_COST)
    view.press_keys("v")
    assert "by 0.11 credits" in view.get_report_text()


@pytest.mark.parametrize(
    "held_positions, expected_tone", [([4], Tone.GOOD), ([0], Tone.BAD)]
)
def test_the_review_has_the_tone_of_the_grade(view, held_positions, expected_tone):
    view.play_round("2c 5d 7h 9s Ac", held_positions)
    assert view.machine.feedback.tone is expected_tone


def test_a_coach_that_is_off_grades_without_feedback(start_view):
    view = start_view(coach=CoachMode.OFF)
    view.play_round(LOSING_CARDS)
    assert (view.machine.feedback.text, load_grade_counts()) == ("", [(1, 1)])


def test_the_no_draw_rules_are_not_coached(start_view):
    view = start_view(rules=Rules.NO_DRAW)
    view.deal_cards(BREAKABLE_PAIR)
    assert (view.machine.feedback.text, load_grade_counts()) == ("", [])
    assert view.session.reveal_analysis() is None


@pytest.mark.parametrize("coach", [CoachMode.REVIEW, CoachMode.WARN])
def test_no_key_waits_for_a_strategy_card(start_view, monkeypatch, coach):
    release_event = threading.Event()
    monkeypatch.setattr(evaluation, "load_strategy", lambda *_: release_event.wait(60))
    view = start_view(strategy_source=StrategyLevel.SIMPLE, coach=coach)
    view.application.start_background_work()
    view.deal_cards(LOSING_CARDS)
    view.press_keys("h r")
    assert "still being made" in view.machine.feedback.text
    release_event.set()


@pytest.mark.parametrize(
    "source, coach, is_dealt, expected_sources",
    [
        (StrategyLevel.PERFECT, CoachMode.REVIEW, False, []),
        (StrategyLevel.PERFECT, CoachMode.REVIEW, True, [StrategyLevel.FULL]),
        (StrategyLevel.PERFECT, CoachMode.OFF, True, []),
        (StrategyLevel.SIMPLE, CoachMode.OFF, False, [StrategyLevel.SIMPLE]),
    ],
)
def test_a_strategy_is_requested_once_it_may_be_needed(
    start_view, monkeypatch, source, coach, is_dealt, expected_sources
):
    sources = []
    monkeypatch.setattr(
        "videopoker.play.coaching.StrategyCache.get_strategy",
        lambda _, source, *arguments: sources.append(source),
    )
    view = start_view(strategy_source=source, coach=coach)
    view.application.start_background_work()
    if is_dealt:
        view.deal_cards(LOSING_CARDS)
    assert sources == expected_sources


def test_a_warning_stops_the_draw_and_marks_the_best_hold(start_view):
    view = start_view(coach=CoachMode.WARN)
    view.deal_cards(BREAKABLE_PAIR)
    assert view.machine.held_positions == ()
    view.invoke(Action.DRAW)
    assert view.machine.can_hold and view.machine.marked_positions == (0, 1, 2, 3)


def test_a_second_draw_overrides_a_warning(start_view):
    view = start_view(coach=CoachMode.WARN)
    view.play_round(BREAKABLE_PAIR)
    view.invoke(Action.DRAW)
    assert not view.machine.can_hold


def test_each_round_has_its_own_warning(start_view):
    view = start_view(coach=CoachMode.WARN)
    view.play_round(BREAKABLE_PAIR)
    view.invoke(Action.DRAW)
    view.play_round(BREAKABLE_PAIR)
    assert view.machine.can_hold


def test_test_mode_has_no_warning(start_view):
    view = start_view(coach=CoachMode.WARN)
    view.press_keys("t")
    view.play_round(BREAKABLE_PAIR)
    assert view.machine.hands


def test_the_warned_hold_is_graded_even_after_a_restart_and_a_hint(start_view):
    start_view(coach=CoachMode.WARN).play_round(BREAKABLE_PAIR)
    view = start_view(coach=CoachMode.WARN)
    view.press_keys("h 1 2 3 4 r")
    assert (load_grade_counts(), load_history().totals[0].total_cost) == ([(1, 1)], 0)


def test_a_near_tie_is_recorded_without_a_warning(start_view):
    view = start_view(coach=CoachMode.WARN, pay_table=load_table("nsud"), bet=5)
    view.play_round("Qh 9s 8s 4d 3c")
    [period] = load_history().periods
    assert (period.mistake_count, period.near_tie_count) == (0, 1)


def test_a_hint_marks_the_best_hold_and_its_review_gives_the_value(start_view):
    view = start_view(auto_hold=AutoHoldMode.OFF, bet=5)
    view.deal_cards("Qc Qd 7h 9s 2c")
    view.invoke(Action.HINT)
    assert view.machine.marked_positions == (0, 1)
    assert view.machine.feedback.text == "Hint: keep the pair of queens."
    view.press_keys("v")
    assert "7.68" in view.get_report_text()


@pytest.mark.parametrize("keys", ["h", "a", "t h t"])
def test_an_aided_round_is_not_graded_even_after_a_restart(start_view, keys):
    view = start_view(auto_hold=AutoHoldMode.OFF)
    view.deal_cards(BREAKABLE_PAIR)
    view.press_keys(keys)
    start_view().invoke(Action.DRAW)
    assert (load_history().totals[0].round_count, load_grade_counts()) == (1, [])


def test_a_changed_best_play_hold_is_not_graded(start_view):
    start_view(auto_hold=AutoHoldMode.BEST).play_round(BREAKABLE_PAIR, [0])
    assert load_grade_counts() == []


def test_a_hint_about_other_cards_in_test_mode_is_not_help(view):
    view.deal_cards(LOSING_CARDS)
    view.press_keys("t d h t r")
    assert load_grade_counts() == [(1, 1)]


def test_a_deal_in_test_mode_does_not_cancel_a_hint(view):
    view.deal_cards(LOSING_CARDS)
    view.press_keys("h t d t r")
    assert load_grade_counts() == []


def test_the_coach_excludes_the_cards_seen_under_the_points_rules(start_view):
    view = start_view(rules=Rules.POINTS, seed=5)
    seen_cards = set()
    for _ in range(4):
        view.invoke(Action.DEAL)
        dealt_cards = view.game.cards
        expected_holds = analyze_hand(dealt_cards, "classroom", 1, seen_cards).holds
        assert view.session.reveal_analysis().holds == expected_holds
        view.invoke(Action.DRAW)
        assert view.session.reveal_analysis().holds == expected_holds
        seen_cards |= {*dealt_cards, *view.game.cards}


def test_the_coach_excludes_no_cards_in_test_mode(view):
    view.press_keys("t d r")
    assert view.session.reveal_analysis().gone == ()


def test_the_coach_cites_the_strategy_for_the_bet_in_play(view):
    texts = []
    for bet, held_positions in ((5, [0, 1, 2, 4]), (1, [0, 1, 2])):
        view.send(SetBet(bet))
        view.play_round("As Qs Ts 7d 3s", held_positions)
        view.press_keys("v")
        texts.append(view.get_report_text())
    assert "of the full card: three to a royal." in texts[0]
    assert "of the full card: four to a flush." in texts[1]


def test_a_hold_that_follows_the_chosen_strategy_is_right_but_has_its_cost(start_view):
    view = start_view(bet=5)
    view.send(SetOption("Grade Against", "Simple card"))
    view.play_round(PENALTY_DEAL, [0, 2, 3])
    assert view.machine.feedback.text.endswith("is right by the strategy card.")
    assert load_grade_counts() == [(1, 0)]
    assert load_history().totals[0].total_cost == pytest.approx(5 * PENALTY_COST)


def test_a_hint_follows_the_chosen_strategy(start_view):
    view = start_view(strategy_source=StrategyFile("pairs.txt", "Pair"))
    view.deal_cards(BREAKABLE_PAIR)
    view.invoke(Action.HINT)
    assert view.machine.marked_positions == (0, 4)


def test_a_strategy_file_is_read_only_at_the_start(start_view, tmp_path):
    path = tmp_path / "strategy.txt"
    path.write_text("Pair")
    view = start_view(strategy_source=load_strategy_source(str(path)))
    path.unlink()
    view.send(SetBet(5))
    view.play_round(BREAKABLE_PAIR, [0, 4])
    assert load_grade_counts() == [(1, 0)]


def test_an_invalid_strategy_file_is_rejected_at_the_start(view, start_view):
    with pytest.raises(InputError, match="typo.txt"):
        start_view(strategy_source=StrategyFile("typo.txt", "Paris"))


def test_a_strategy_file_does_not_grade_a_table_with_other_wild_cards(start_view):
    text = "Table: 9/6 Jacks or Better\nPair"
    view = start_view(strategy_source=StrategyFile("jacks.txt", text))
    view.send(SelectPayTable("fpdw"))
    view.deal_cards(BREAKABLE_PAIR)
    view.send(SetHold(()))
    view.invoke(Action.DRAW)
    assert view.machine.feedback.text.startswith(
        "This round is not graded: cannot use jacks.txt"
    )


def test_background_work_loads_the_explanations(view, monkeypatch):
    loaded_event = threading.Event()
    monkeypatch.setattr(
        "videopoker.play.feedback.build_verdict_feedback", lambda _: loaded_event.set()
    )
    view.application.start_background_work()
    assert loaded_event.wait(60)


def test_safe_auto_hold_keeps_the_winning_cards_when_they_tie_for_best(view):
    view.deal_cards("9c 9d 9h 9s 2c")
    assert view.machine.held_positions == (0, 1, 2, 3)


def test_a_deal_clears_the_review_without_auto_hold(start_view):
    view = start_view(auto_hold=AutoHoldMode.OFF)
    view.play_round(LOSING_CARDS)
    view.deal_cards(LOSING_CARDS)
    assert view.machine.feedback.text == ""


def test_a_draw_clears_the_hint_when_the_coach_is_off(start_view):
    view = start_view(coach=CoachMode.OFF)
    view.press_keys("d h r")
    assert view.machine.marked_positions is None
