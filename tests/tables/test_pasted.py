"""Pay tables as people paste or save them."""
import csv
import io
import random
import re
from fractions import Fraction
from itertools import cycle

import pytest

from videopoker import analyze, built_in_tables, load_table
from videopoker.amounts import Coin
from videopoker.rules import DeckSpec, InputError, TableError
from videopoker.tables import format_pay_table, parse_pay_table_text
from videopoker.tables.catalog import get_game_families
from videopoker.tables.row_names import find_pay_line_index, parse_row_name

QUARTER = Coin("$", Fraction(1, 4))
JACKS = """Royal Flush 4000
Straight Flush 250
4 of a Kind 125
Full House 45
Flush 30
Straight 20
3 of a Kind 15
2 Pair 10
Jacks or Better 5
"""
DOUBLE_JOKER = """Natural royal 800
Wild royal 100
Five of a kind 50
Straight flush 25
Four of a kind 9
Full house 5
Flush 4
Straight 3
Three of a kind 2
Two pair 1
"""
#: Each dialect is a list of substitutions in the built-in names.
DIALECTS = {
    "built-in": [],
    "machine": [
        ("Natural royal flush", "ROYAL FLUSH NO WILD CARDS"),
        ("Wild royal flush", "ROYAL FLUSH WITH WILDS"),
        ("2s-4s", "2s, 3s, 4s"),
        ("with 2-4", "WITH ANY 2,3,4"),
        ("with A-4", "w/ACE,2,3,4"),
        ("s-", "s THRU "),
        ("Five", "5"),
        ("Four", "4"),
        ("Three", "3"),
        ("Two", "2"),
    ],
    "web page": [
        ("Natural royal flush", "Royal flush"),
        ("Wild royal flush", "Wild royal"),
        ("with (an |the )?", "+ "),
        ("jacks-", "J-"),
        (r"(\d)s-", r"\1-"),
        ("-kings", "\u2013K"),
        (" of a ", "-of-a-"),
        ("Two pair", "Two pairs"),
        ("10s or better", "Pair of tens or higher"),
    ],
}


def format_csv(rows):
    output = io.StringIO()
    csv.writer(output).writerows(rows)
    return output.getvalue()


def join_rows(rows, delimiter, line_end="\n"):
    return line_end.join(delimiter.join(row) for row in rows)


LAYOUTS = [
    format_csv,
    lambda rows: join_rows(rows, " "),
    lambda rows: join_rows(rows, "\t", "\r\n\r\n"),
    lambda rows: "My machine;;\r;;\rHand;Pay\r" + join_rows(rows, ";", ";\r"),
    lambda rows: "| " + join_rows(rows, " | ", " |\n| ") + " |",
    lambda rows: join_rows(rows, "\n"),
    lambda rows: "9/6 Jacks or Better\n" + join_rows(rows[::-1], "\u00a0 "),
    lambda rows: join_rows(rows, " |\n", " |\n"),
    lambda rows: "\n".join(f"{name}\n{' '.join(cells)}" for name, *cells in rows),
    lambda rows: format_csv(zip(*rows)),
    lambda rows: join_rows(zip(["Hand", *["Pay"] * len(rows[0])], *rows), "\t"),
]
COLUMNS = [
    lambda pays: [f"{pay:,}" for pay in pays],
    lambda pays: [str(pays[-1])],
    lambda pays: [str(pays[-1] // 5)],
    lambda pays: [str(pays[0]), str(pays[-1])],
    lambda pays: [f"${pays[-1] / 4:,.2f}"],
    lambda pays: [str(pays[-1] // 5), "493,512,264", "0.000025", "1.98%"],
    lambda pays: [str(pays[-1]), "1 in 649", "40,390.55"],
]


def spell_name(name, dialect):
    for pattern, replacement in DIALECTS[dialect]:
        name = re.sub(pattern, replacement, name)
    return name


@pytest.mark.parametrize("pay_table", built_in_tables(), ids=lambda table: table.name)
def test_every_built_in_table_is_recognised(pay_table):
    rng = random.Random(pay_table.name)
    dialects = cycle(rng.sample(list(DIALECTS), len(DIALECTS)))
    for format_cells, dialect in zip(COLUMNS, dialects):
        rows = [
            [spell_name(line.name, dialect), *format_cells(line.pays)]
            for line in pay_table.lines
        ]
        text = rng.choice(LAYOUTS)(rows)
        assert parse_pay_table_text(text, QUARTER) == pay_table, text


@pytest.mark.parametrize(
    "text, expected_return",
    [
        (
            "Royal Flush 250 500 750 1000 4000\nStraight Flush 50 100 150 200 250\n"
            "4 of a Kind 25 50 75 100 125\nFull House 8 16 24 32 40\n"
            "Flush 6 12 18 24 30\nStraight 4 8 12 16 20\n3 of a Kind 3 6 9 12 15\n"
            "Two Pair 2 4 6 8 10\nJacks or Better 1 2 3 4 5\n",
            0.983926854,
        ),
        (
            "My machine\n\nHand;5 coins\nNatural royal;4000\nFour deuces;1000\n"
            "Wild royal;125\n5 of a kind;75\nStraight flush;45\n4 of a kind;20\n"
            "Full house;20\nFlush;15\nStraight;10\n3 of a kind;5\n",
            0.989130879,
        ),
        (JACKS.replace("4000", "$1,307.00"), 1.001962223),
        ("Double Joker\n" + DOUBLE_JOKER, 0.999703981),
        (
            "Royal 800\nStraight flush 50\n4 aces w/ J,Q,K 160\n4 aces 80\n"
            "4 Js, Qs, Ks w/ J,Q,K,A 80\nFour J-K 40\nFour 2-10 20\nFull house 8\n"
            "Flush 5\nStraight 4\nTrips 3\nTwo pair 2\nJacks+ 1",
            0.996274061,
        ),
        (
            "9-6 Royal Aces Bonus Poker\nRoyal flush 800\nStraight flush 100\n"
            "Four aces 800\nFour 2-4 80\nFour 5-K 50\nFull house 9\nFlush 6\n"
            "Straight 4\nThree of a kind 3\nTwo pair 1\nPair of aces 1\nNothing 0\n",
            0.995837378,
        ),
    ],
)
def test_a_file_has_the_reference_return(text, expected_return, tmp_path):
    path = tmp_path / "glass.txt"
    path.write_text(text)
    pay_table = load_table(str(path), QUARTER)
    assert analyze(pay_table).expected_return == pytest.approx(expected_return, 1e-8)


@pytest.mark.parametrize(
    "text",
    [
        "Jacks or Better\n1 2 3 4 5\n" + JACKS,
        "5 coins 4 coins 3 coins 2 coins 1 coin Hand\n" + JACKS,
        "Jacks or Better 99.54%\nMachine 12\n" + JACKS + "Total 0.9954\n",
        JACKS + "* Royal flush pays the jackpot only with five coins.\n",
        "Jacks or Better $0.25\nLas Vegas, June 2022\nBank 3\n" + JACKS,
        "Four Queens Casino\nRoyal Vegas\nWinning hand 1 2 3 4 5\n" + JACKS,
        JACKS + "Expected return 99.54\nStd dev 4.42\n* 4,000 with five coins",
        JACKS.replace("4000", "4 000"),
        JACKS.replace("4000", "4,000*"),
        re.sub(r" (\d+)\n", r" ..... \1 coins\n", JACKS),
        re.sub(r" (\d+)\n", r": \1\n", JACKS),
        re.sub(r" (\d+)\n", r" - \1\n", JACKS),
        re.sub(r" (\d+)\n", r", \1\n", JACKS),
        re.sub(r"(.*) (\d+)\n", r"\2\t\1\n", JACKS),
        re.sub(r" (\d+)\n", r";Five cards, any suit;\1\n", JACKS),
        *(
            re.sub(r"(\d+)\n", rf"\1{suffix}\n", JACKS)
            for suffix in (" to 1", "-to-one.", " for 1", ":1", " : 1", "/1")
        ),
        "Payouts: " + JACKS.strip().replace("\n", "; ") + ".",
        JACKS.strip().replace("\n", ", ").replace("4000", "4,000"),
        JACKS.replace("Royal Flush 4000", "Royal Flush: 4,000").replace(
            "Kind", "Kind -"
        ),
        format_pay_table(load_table("9/6 jacks")).replace("\n", "\r"),
    ],
)
def test_decoration_changes_nothing(text):
    assert parse_pay_table_text(text) == load_table("9/6 jacks")


@pytest.mark.parametrize(
    "text, expected_message",
    [
        ("Royal in spades 50000\n" + JACKS, "line 1, 'Royal in spades 50000'"),
        ("Jackpot 50000\n\n" + JACKS, "line 1"),
        (JACKS.replace("4000", "JACKPOT"), "line 1.*expected 1 number"),
        (JACKS.replace("Jacks or Better", "Jaks or beter"), "line 9"),
        (JACKS.replace("Jacks or Better", "Pair"), "line 9"),
        (JACKS.replace("Flush 30", "Flsh 30").replace("125", "12S"), "(?s)3.*line 5"),
        (JACKS.replace("45", "45 40"), "line 4"),
        (JACKS.replace("45", "4.5"), "line 4.*whole number"),
        (JACKS.replace("4000", "$1307"), "line 1.*coin"),
        (JACKS.replace("Flush 30\n", ""), "no row for flush"),
        (JACKS.replace("4 of a Kind", "4 aces"), "no row for four 2s-kings"),
        (JACKS + JACKS, "line 10.*line 1 is for the same hand"),
        (re.sub(r"(\d+)\n", r"\1 \1 \1 \1 \1\n", JACKS), "variations"),
        (JACKS.replace("Better 5", "Better 2"), "lowest pay is 2"),
        (DOUBLE_JOKER.replace("kind 9", "kind 3"), "which cards are wild"),
        ("Joker\n" + DOUBLE_JOKER.replace("800", "4700"), "line 2.*per credit"),
        (JACKS.replace("Flush 30", "Flush;in hearts;30"), "line 5"),
        (DOUBLE_JOKER + "<b>Kings or better 1</b>", "line 11"),
        (JACKS + "* 4,700 with five coins", "line 10"),
        (JACKS + "Progressive 4700", "line 10"),
        ("Ryl flsh 5000\n" + JACKS, "line 1"),
        (JACKS.replace("Better 5", "Better 0 to 1"), "leave out the returned bet"),
        (JACKS.replace("\n", "; ").replace("House", "Hose"), "line 1, column 4"),
        (JACKS.replace("Full", "Four aces + 0 400\nFull"), "line 4"),
        ("Royal,Flush,Straight,Trips,Two pair\n800,9,6,4,3,2", "no row has a hand"),
        ("some\nwords", "no row has a hand"),
        ("Flush 6\n" * 501, "at most 500 rows"),
    ],
)
def test_uncertain_rows_are_refused(text, expected_message):
    with pytest.raises(TableError, match=expected_message):
        parse_pay_table_text(text)


@pytest.mark.parametrize("family", get_game_families(), ids=lambda family: family.name)
def test_a_paste_without_its_first_or_last_rows_is_refused(family):
    pay_lines = family.variations[-1].lines
    for kept_lines in (pay_lines[1:], pay_lines[2:], pay_lines[:-1], pay_lines[:-2]):
        rows = [[line.name, *map(str, line.pays)] for line in kept_lines]
        with pytest.raises(TableError, match="no row for|which cards are wild"):
            parse_pay_table_text(join_rows(rows, "\t"))


def test_a_joker_table_with_pays_of_its_own_needs_no_pair():
    text = "Joker Poker\n" + DOUBLE_JOKER.replace("kind 9", "kind 16")
    assert parse_pay_table_text(text).name.startswith("Joker Two Pair")


def test_the_labels_of_a_transposed_table_need_no_header():
    pay_table = load_table("9/6 jacks")
    rows = zip(["", *"12345"], *([line.name, *line.pays] for line in pay_table.lines))
    assert parse_pay_table_text(format_csv(rows)) == pay_table


def test_a_dash_may_precede_the_ranks_of_a_set():
    name = parse_row_name("Four of a Kind - 5's - K's")
    assert name.condition.name == "Four 5s-kings"


def test_a_title_names_the_wild_cards_of_a_custom_table():
    pay_table = parse_pay_table_text(f"Joker Poker\n{DOUBLE_JOKER}Aces or better 1")
    assert pay_table.deck_spec == DeckSpec(joker_count=1)


def test_only_the_jackpot_of_a_custom_table_is_the_usual_royal():
    text = DOUBLE_JOKER.replace("800", "250").replace("100", "250")
    pay_lines = parse_pay_table_text(f"Double Joker\n{text}").lines
    assert [pay_line.get_pay(5) for pay_line in pay_lines[:2]] == [4000, 1250]


def test_closed_standard_input_is_refused(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(TableError, match="standard input: there is no text"):
        load_table("-")


def test_a_hyphen_is_standard_input(monkeypatch):
    data = io.BytesIO(JACKS.encode("utf-16"))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(data))
    assert load_table("-") == load_table("9/6 jacks")


@pytest.mark.parametrize(
    "text, expected_name",
    [
        ("4 5s thru Ks", "Four 5s-kings"),
        ("4 FIVES THRU KINGS", "Four 5s-kings"),
        ("Four of a Kind (2's, 3's or 4's)", "Four 2s-4s"),
        ("Quad 2-3-4 w/ A-4 kicker", "Four 2s-4s with 2-4 A"),
        ("Four aces with a 2, 3 or 4", "Four aces with 2-4"),
        ("4 2s, 3s, 4s w/ACE", "Four 2s-4s with A"),
        ("4 deuces with an ace", "Four 2s with A"),
        ("Four aces or eights", "Four 8s or aces"),
        ("Any other four of a kind", "Four of a kind"),
        ("Royal flush without deuces", "Natural royal flush"),
        ("Kings or better", "Kings or better"),
        ("Five of a kind with 1 deuce", "Five of a kind, one wild card"),
        ("Reversible royal", "Reversible royal"),
        ("Pair of jacks", None),
    ],
)
def test_row_names(text, expected_name):
    row_name = parse_row_name(text)
    assert (row_name and row_name.condition.name) == expected_name


@pytest.mark.parametrize("pay_table", built_in_tables(), ids=lambda table: table.name)
def test_every_pay_line_is_found_by_name(pay_table):
    assert find_pay_line_index(pay_table, "royal") == pay_table.royal_index
    for index, pay_line in enumerate(pay_table.lines):
        for dialect in DIALECTS:
            name = spell_name(pay_line.name, dialect)
            assert find_pay_line_index(pay_table, name) == index


@pytest.mark.parametrize(
    "table, name, expected_name",
    [
        ("ddb", "aces", "Four aces"),
        ("ddb", "2-4", "Four 2s-4s"),
        ("ddb", "4 aces w/ 2-4", "Four aces with 2-4"),
        ("deuces", "deuces", "Four deuces"),
        ("jacks", "quads", "Four of a kind"),
    ],
)
def test_a_meter_is_named_by_its_ranks(table, name, expected_name):
    pay_table = load_table(table)
    assert pay_table.lines[find_pay_line_index(pay_table, name)].name == expected_name


@pytest.mark.parametrize("name", ["quads", "wild royal", "sevens", ""])
def test_an_uncertain_meter_name_lists_the_pay_lines(name):
    with pytest.raises(InputError, match="'Four aces'"):
        find_pay_line_index(load_table("ddb"), name)
