"""The pay table file format."""
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from videopoker import built_in_tables, load_table
from videopoker.rules import JOKER, DeckSpec, TableError
from videopoker.rules.features.multi_strike import MultiStrike
from videopoker.tables.feature_catalog import list_feature_games
from videopoker.tables.files import (
    decode_pay_table,
    encode_pay_table,
    format_pay_table,
    parse_pay_table,
)

from ..reference import UNUSUAL_PAY_TABLES

PAIR_SECTION = '[[pays]]\nhand = "pair"\npay = 1\n'
FEATURE_SECTION = """
[feature]
kind = "multi-strike"
levels = [1, 3]
free_ride = ["1/15"]
"""
NON_ASCII_NAME = "Café ♠ \U0001F0A1"
TOML_VALUES = '1|true|[]|{}|"A"|"joker"|["2", 3]|"J-"|1979-05-27'.split("|")


@pytest.fixture
def load_file(tmp_path):
    def write_and_load(content):
        path = tmp_path / "mine.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_table(path)

    return write_and_load


def test_every_pay_table_round_trips():
    pay_tables = built_in_tables() + list_feature_games()
    for pay_table in [*pay_tables, *UNUSUAL_PAY_TABLES.values()]:
        assert decode_pay_table(encode_pay_table(pay_table)) == pay_table
        assert parse_pay_table(format_pay_table(pay_table)) == pay_table


@pytest.mark.parametrize(
    "wild_value, expected_deck_spec",
    [
        ("[]", DeckSpec()),
        ('["2"]', DeckSpec(frozenset({2}))),
        ('"joker"', DeckSpec(joker_count=1)),
        ('["joker", "joker"]', DeckSpec(joker_count=2)),
        ('"Jk, 2 - 3, JOKER"', DeckSpec(frozenset({2, 3}), joker_count=2)),
    ],
)
def test_each_joker_in_wild_adds_one_to_the_deck(wild_value, expected_deck_spec):
    pay_table = parse_pay_table(f"wild = {wild_value}\n{PAIR_SECTION}")
    assert pay_table.deck_spec == expected_deck_spec


def test_two_jokers_round_trip():
    pay_table = parse_pay_table(f'wild = ["joker", "2", "joker"]\n{PAIR_SECTION}')
    assert parse_pay_table(format_pay_table(pay_table)).cards.count(JOKER) == 2


@pytest.mark.parametrize(
    "text", [FEATURE_SECTION + PAIR_SECTION, PAIR_SECTION + FEATURE_SECTION]
)
def test_a_feature_section_is_decoded(text):
    assert parse_pay_table(text).feature == MultiStrike((1, 3), (Fraction(1, 15),))


def test_a_plain_round_has_no_feature_section():
    assert list(encode_pay_table(load_table("jacks"))) == ["name", "pays"]


@pytest.mark.parametrize(
    "transform_text",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        str.upper,
        lambda text: text.replace(" = ", "\u00a0=\u00a0"),
        lambda text: text.replace("[[pays]]", "[[Pays]]", 2),
        lambda text: text.replace('= "', '=  " ').replace('"\n', ' "  \n\n'),
    ],
)
def test_letter_case_and_whitespace_are_ignored(load_file, transform_text):
    expected_text = format_pay_table(load_table("bonus deuces"))
    actual_text = format_pay_table(load_file(transform_text(expected_text)))
    assert actual_text.lower() == expected_text.lower()


def test_a_comment_is_exempt_from_the_syntax_limits(load_file):
    comments = f"# {'.' * 300}\n  # {'1' * 300}\n"
    assert load_file(comments + PAIR_SECTION) == load_file(PAIR_SECTION)


@pytest.mark.parametrize(
    "content, expected_message",
    [
        (
            PAIR_SECTION * 2 + "rank = 'A'",
            r"pay line 2 \(pair\): unknown key 'rank'.*'ranks'",
        ),
        (
            PAIR_SECTION.replace("pair", "flsh"),
            "pay line 1: unknown hand 'flsh'.*'flush'",
        ),
        (PAIR_SECTION.replace("1", "1.5"), "whole number"),
        (PAIR_SECTION.replace("1", "true"), "whole number"),
        (PAIR_SECTION.replace("1", "-1"), "0 to 10,000,000"),
        (PAIR_SECTION.replace("1", "10000001"), "0 to 10,000,000"),
        (PAIR_SECTION.replace("1", "[1, 2]"), "5 numbers"),
        (PAIR_SECTION + "ranks = 'K-J'", "runs downward"),
        (PAIR_SECTION + "kicker = 'A'", "only for four of a kind"),
        (
            PAIR_SECTION.replace("pair", "four of a kind") + "kicker = 'joker'",
            "needs a joker",
        ),
        ("wild = ['1']\n" + PAIR_SECTION, "'wild': '1' is not a rank"),
        ("wild = 'jk jk jk'\n" + PAIR_SECTION, "'wild': .*jokers .* 2, not 3"),
        ("feature = 1\n" + PAIR_SECTION, r"starts with \[feature\]"),
        ("[feature]\nkind = 'x'\n" + PAIR_SECTION, "'kind' must be .*, not 'x'"),
        (PAIR_SECTION + "invalid", "not valid TOML"),
        ("", "no pay lines"),
        pytest.param(PAIR_SECTION * 101, "1 to 100 pay lines", id="long"),
        pytest.param(PAIR_SECTION + "#" * 2**20, "larger than 1 MB", id="large"),
        pytest.param("a." * 201 + "b = 1", "at most 200 dots", id="dotted"),
        pytest.param("fee = 0x" + "f" * 5000, "at most 200 digits", id="integer"),
        pytest.param("a = " + "[" * 5000, "not valid TOML", id="deep"),
        (f'name = "Café"\n{PAIR_SECTION}'.encode("cp1252"), "save it as UTF-8"),
    ],
)
def test_an_error_names_the_file_and_the_cause(load_file, content, expected_message):
    with pytest.raises(
        TableError, match=f"^cannot use .*mine.toml: .*{expected_message}"
    ):
        load_file(content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("byte_order_mark", ["", "\ufeff"])
def test_unicode_encodings_are_read(load_file, encoding, byte_order_mark):
    text = f'{byte_order_mark}name = "{NON_ASCII_NAME}"\n{PAIR_SECTION}'
    assert load_file(text.replace("\n", "\r\n").encode(encoding)).name == NON_ASCII_NAME


def test_a_printed_pay_table_survives_an_ascii_pipe(load_file, run):
    pay_table = load_file(f'name = "{NON_ASCII_NAME}"\n{PAIR_SECTION}name = "Pärchen"')
    assert load_file(run("tables", "mine.toml").encode("ascii")) == pay_table


def test_save_writes_the_pay_table(run, tmp_path):
    assert run("tables", "8/5", "jacks", "--save", "mine.toml") == ""
    assert load_table(tmp_path / "mine.toml") == load_table("8/5 jacks")


def test_save_keeps_an_existing_file(run, tmp_path):
    (tmp_path / "mine.toml").write_text("original")
    assert "--force" in run("tables", "fpdw", "--save", "mine.toml", status=2)
    assert (tmp_path / "mine.toml").read_text() == "original"


def test_save_with_force_replaces_an_existing_file(run, tmp_path):
    (tmp_path / "mine.toml").write_text("original")
    run("tables", "fpdw", "--save", "mine.toml", "--force")
    assert load_table(tmp_path / "mine.toml") == load_table("fpdw")


def test_save_requires_a_pay_table(run):
    assert "needs a TABLE" in run("tables", "--save", "mine.toml", status=2)


@pytest.mark.parametrize("value", [None, 0, True, 9.6, b"jacks", ["jacks"]])
def test_load_table_rejects_other_types(value):
    with pytest.raises(TableError, match="a PayTable, a name or a path"):
        load_table(value)


def test_control_characters_are_removed_from_a_name(load_file):
    assert load_file('name = "A\\u001b[2J\\nB"\n' + PAIR_SECTION).name == "A[2J B"


@given(st.data())
def test_a_mutated_file_round_trips_or_raises_a_printable_error(data):
    text_lines = format_pay_table(load_table("deuces and joker")).splitlines()
    for _ in range(data.draw(st.integers(1, 3))):
        index = data.draw(st.integers(0, len(text_lines) - 1))
        value = data.draw(st.sampled_from(TOML_VALUES) | st.text(max_size=6))
        key = text_lines[index].split("=")[0]
        text_lines[index] = data.draw(st.sampled_from([f"{key}= ", ""])) + value
    try:
        pay_table = parse_pay_table("\n".join(text_lines))
    except TableError as error:
        assert str(error).isprintable()
    else:
        assert parse_pay_table(format_pay_table(pay_table)) == pay_table
