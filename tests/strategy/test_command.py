"""The files that the `strategy` command writes and reads."""
from dataclasses import replace
from html.parser import HTMLParser

from videopoker.reports.pocket_card import render_pocket_card

from .command import run_strategy_command
from .helpers import evaluate_text


def test_pocket_card_escapes_the_pay_table_name(jacks):
    name = "<script>alert(1)</script> & co"
    tags = []
    texts = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.append(tag)
    parser.handle_data = texts.append
    parser.feed(render_pocket_card(evaluate_text("Pair", replace(jacks, name=name))))
    assert name in texts
    assert not {"script", "link", "img"} & set(tags)


def test_saved_strategy_has_the_same_return(tmp_path):
    path = tmp_path / "saved.txt"
    report = run_strategy_command("--level", "simple", "--save", path)
    assert "Returns 99.4827%" in report
    assert "Returns 99.4827%" in run_strategy_command("--price", path)


def test_existing_file_is_not_replaced_without_force(run, tmp_path):
    (tmp_path / "saved.txt").write_text("original")
    assert "--force" in run("strategy", "--save", "saved.txt", status=2)
    assert (tmp_path / "saved.txt").read_text() == "original"


def test_parse_error_names_the_file_and_the_text_line(run, tmp_path):
    (tmp_path / "invalid.txt").write_text("Flush\nPair of socks\n")
    message = run("strategy", "--price", "invalid.txt", status=2)
    assert "invalid.txt: line 2, 'Pair of socks'" in message
