"""The commands and files shown in the docs work. Their Python examples are doctests."""
import re
import shlex
from pathlib import Path

import pytest

import videopoker
from videopoker.strategy.strategy_file import parse_strategy_card
from videopoker.tables.files import parse_pay_table

from .command_runner import run_command

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}


def read_page(page):
    return PAGES[page].read_text(encoding="utf-8")


def find_commands(page):
    return re.findall(r"(?:^|\| `)videopoker ([^`\n]*)", read_page(page), re.MULTILINE)


# The commands in pasting.md read the reader's own files and clipboard.
@pytest.mark.parametrize(
    "page", sorted(filter(find_commands, PAGES.keys() - {"pasting.md"}))
)
def test_every_command_in_a_page_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if any("--habit" in command for command in find_commands(page)):
        run_command("text", "--keep", input_text="\n0\n" * 15)
    for command in find_commands(page):
        arguments = shlex.split(command, comments=True)
        if arguments[0] == "web" or arguments[0].startswith("-"):
            # A server or a window would block. --help still rejects an unknown option.
            arguments.append("--help")
        assert run_command(*arguments)


def test_the_sample_pay_table_parses():
    pay_table = parse_pay_table(
        re.search("```toml(.*?)```", read_page("pay-tables.md"), re.S)[1]
    )
    assert pay_table.win("2c 2d 2h 2s As") == 2000


def test_the_sample_strategy_card_parses(jacks):
    strategy_card = parse_strategy_card(
        re.search("```\n(High.*?)```", read_page("strategy.md"), re.S)[1], jacks
    )
    assert [len(part) for part in strategy_card[1:]] == [3, 1, 1, 0, 0]


@pytest.mark.parametrize("page", sorted(PAGES))
def test_every_link_has_a_target(page):
    links = re.findall(r"\]\(([^)#]+)[^)]*\)", read_page(page))
    assert [link for link in links if not (PAGES[page].parent / link).exists()] == []


@pytest.mark.parametrize("name", videopoker.__all__)
def test_every_exported_name_exists_and_is_documented(name):
    assert getattr(videopoker, name)
    assert re.search(rf"\b{name}\b", read_page("library.md"))
