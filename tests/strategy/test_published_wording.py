"""Parsing strategy cards in the wording of books and web pages."""
import pytest

from videopoker import InputError, load_table
from videopoker.strategy.strategy_card_text import format_strategy_cards
from videopoker.strategy.strategy_file import parse_strategy_card

from .helpers import evaluate_text

BEST_HANDS = "Royal flush, straight flush, four of a kind or full house"


def parse_rows(text, pay_table_name="jacks"):
    return parse_strategy_card(text, load_table(pay_table_name)).rows


@pytest.mark.parametrize(
    "text, expected_text",
    [
        ("2 pair.", "Two pair"),
        ("7) 2 Pairs", "Two pair"),
        ("4 flush", "Four to a flush"),
        ("Four cards towards a royal flush", "Four to a royal"),
        ("4 to an outside straight", "Open straight"),
        ("Open-ended straight draw (e.g. 5-6-7-8)", "Open straight"),
        ("4 to a flush w/ 2 high cards", "Four to a flush: exactly two high cards"),
        ("3 to a flush, 2 high cards", "Three to a flush: exactly two high cards"),
        ("4 flush, 0\u20132 HC", "Four to a flush: at most two high cards"),
        (
            "3-card double inside straight flush, 1+ high cards",
            "Three to a straight flush: exactly two gaps, at least one high card",
        ),
        ("3 SF, spread 4", "Three to a straight flush: exactly one gap"),
        ("2-card royal with an ace, but no 10", "Two to a royal: including ace, no 10"),
        ("K/Q suited", "Two to a royal: KQ"),
        ("Ace-King suited", "Two to a royal: AK"),
        ("Suited ten and jack", "Two to a royal: JT"),
        ("Suited 10/J, 10/Q, or 10/K", "Two to a royal: JT, QT or KT"),
        ("A/J unsuited", "Two cards: unsuited, AJ"),
        ("AKQJ offsuit", "Four to a straight: unsuited, AKQJ"),
        ("A only (0.4640) F", "One card: ace"),
        ("A high card", "One high card"),
        ("Jack, queen or king", "One card: jack-king"),
        ("Full house or better", BEST_HANDS),
        ("• Quads\t25", "Four of a kind"),
        ("Four aces (AAAA)", "Four of a kind: aces"),
        ("Trips (except aces)", "Three of a kind: 2s-kings"),
        ("Pair of jacks or better", "Pair: jacks-aces"),
        ("Pair (22-TT)", "Pair: 2s-10s"),
        ("Four of a kind 2s 3s 4s 5s 6s", "Four of a kind: 2s-6s"),
        ("4 aces with 2-4 kicker", "Four of a kind with a kicker: aces, kicker 2-4"),
        ("Low pair\t5♥ 5♣ 8♦ J♠ 2♣\t0.82", "Low pair"),
        ("Garbage, discard everything", "Five new cards"),
        ("Straight, trips, full house", "Straight, full house or three of a kind"),
        ("Three aces or full house", "Three of a kind: aces; full house"),
    ],
)
def test_row_has_its_published_meaning_and_survives_saving(jacks, text, expected_text):
    strategy_card = parse_strategy_card(text, jacks)
    assert [row.text for row in strategy_card.rows] == [expected_text]
    assert (
        parse_strategy_card(format_strategy_cards([strategy_card]), jacks)
        == strategy_card
    )


@pytest.mark.parametrize(
    "text",
    [
        "K/Q",
        "Unsuited AK or Q",
        "5 high cards",
        "4 to a flush or straight",
        "4 to a flush with a pair",
        "4 to a flush (no penalty cards)",
        "3 to a straight flush, 1 gap or 2 high cards",
        "3 to a straight flush (type 4)",
        "3 to a royal, except 10-J-A",
        "Straight flush draw",
        "Never keep a kicker",
        "Jacks or Better",
        "1 deuce",
    ],
)
def test_ambiguous_or_unknown_wording_is_refused(text):
    with pytest.raises(InputError, match="^line 1, "):
        parse_rows(f"{text}\nPair")


def test_every_invalid_row_is_reported_with_no_suggestion():
    with pytest.raises(InputError) as error_info:
        parse_rows("Flush\nTwo pear\nPair\nThree to a flash")
    assert str(error_info.value).splitlines()[1:] == [
        "  line 2, 'Two pear': 'two pear' is not a kind of hold",
        "  line 4, 'Three to a flash': 'three to a flash' is not a kind of hold",
    ]


@pytest.mark.parametrize(
    "text, expected_text",
    [
        ("Pair of 2s-10s except 5s", "Pair: 2s-4s or 6s-10s"),
        (
            "Trips kicker 2-4 (except aces)",
            "Three of a kind with a kicker: 2s-kings, kicker 2-4",
        ),
    ],
)
def test_excluded_ranks_keep_their_meaning_when_saved(text, expected_text):
    [row] = parse_rows(text)
    assert row.text == expected_text
    assert parse_rows(row.text) == (row,)


@pytest.mark.parametrize(
    "text", ["Pair at (22-TT)", "2 royal (QJ) (KJ)", "Pair of 5s except 5s"]
)
def test_contradictory_ranks_are_refused(text):
    with pytest.raises(InputError, match="not a known limit"):
        parse_rows(text)


def test_bare_number_is_a_row_number_only_in_a_numbered_file():
    assert parse_rows("3 Full house\n4 Flush")[1].text == "Flush"
    assert parse_rows("Full house\n4 Flush")[1].text == "Four to a flush"
    for text in ("3 Full house\n4 Flush\nPair", "1 Full house\n2 Pair"):
        with pytest.raises(InputError, match="line 2, .* may count cards"):
            parse_rows(text)


def test_title_and_column_names_are_skipped():
    text = "9/6 Jacks or Better Strategy\n====\nRank;Hand;EV\n1;Flush;6.00\n2;Pair;0.82"
    assert parse_rows(text) == parse_rows("Flush\nPair")


def test_wild_card_count_is_a_heading_and_then_a_hold():
    text = """4 deuces\n4 deuces\nNo deuces\nPair
        1 deuce\nFull house, quads\nThe deuce alone"""
    expected_text = """With 4 wild cards\nJust the wild cards\nWith no wild cards\nPair
        With 1 wild card\nFour of a kind, full house\nJust the wild cards"""
    assert parse_rows(text, "fpdw") == parse_rows(expected_text, "fpdw")


@pytest.mark.parametrize(
    "text",
    [
        "Royal flush\nFour deuces\nFlush",
        "Four deuces\nPair",
        "1 deuce\n2 deuces only",
        "1 deuce\nDiscard everything",
        "1 joker\nFlush",
    ],
)
def test_inconsistent_wild_card_section_is_refused(text):
    with pytest.raises(InputError, match="^line [12], "):
        parse_rows(text, "fpdw")


def test_saved_file_keeps_a_full_house_before_four_of_a_kind():
    text = "# Odd, bet 5: full card\nWith 1 wild card:\nFull house or four of a kind"
    assert parse_rows(text, "fpdw")[0].text == "Full house or four of a kind"


@pytest.mark.parametrize(
    "text, hand, expected_positions",
    [
        ("A/J unsuited", "As Jh 3d 6c 8c", {0, 1}),
        ("A/J unsuited", "As Js 3d 6c 8c", set()),
        ("4 flush with 2 high cards", "As Js 3s 6s 8c", {0, 1, 2, 3}),
        ("4 flush with 2 high cards", "As Js Qs 6s 8c", set()),
        ("3 SF, consecutive", "As 2s 3s 9d Jc", {0, 1, 2}),
        ("3 SF, consecutive", "As 2s 4s 9d Jc", set()),
        ("2 to a royal with a 10", "Js Ts Ad Kd 3c", {0, 1}),
        ("2 to a royal, no jack", "Js Qs Td Kd 3c", {2, 3}),
        ("3 SF (type 2)", "5s 6s 8s Kd 2c", {0, 1, 2}),
        ("3 SF (type 2)", "5s 6s 7s Kd 2c", set()),
        ("Trips, full house", "5s 5h 5d Kd Kc", {0, 1, 2, 3, 4}),
    ],
)
def test_row_holds_the_expected_cards(jacks, text, hand, expected_positions):
    assert evaluate_text(text, jacks).hold(hand) == expected_positions


@pytest.mark.parametrize("text", ["Three aces (KKK)", "Three aces (AAK)", "Pair QJ"])
def test_a_rank_list_that_contradicts_its_set_is_rejected(text):
    with pytest.raises(InputError, match="not a known limit"):
        parse_rows(f"Royal flush\n{text}")


def test_simple_strategy_in_players_wording_has_the_published_return(jacks):
    # The order and the return are the Wizard of Odds', as in test_evaluation.py.
    text = """Quads or better\n4 royal\nTrips, straight, flush, full house\n4 SF
        2 pair.\nPair of jacks or better\n3-card royal\nFlush draw\nAny pair
        Outside straight\n2 high cards of the same suit\n3 SF\n2 offsuit high cards
        J-10, Q-10 or K-10 suited\nA single high card\nDraw five"""
    strategy = evaluate_text(text, jacks)
    assert strategy.expected_return == pytest.approx(0.994593, abs=1e-6)
