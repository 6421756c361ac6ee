"""The root command's help, and its answer to an unknown command."""
import pytest

from .command_runner import run_command


@pytest.mark.parametrize("arguments", [[], ["risk"]])
def test_help_is_also_a_word(arguments):
    assert run_command("help", *arguments) == run_command(*arguments, "--help")


def test_the_commands_precede_the_options():
    output = run_command("--help")
    assert output.index("Commands:") < output.index("Options:")


@pytest.mark.parametrize(
    "name, expected_text",
    [("analyse", "try analyze."), ("Table", "try tables."), ("play", "text or web.")],
)
def test_an_unknown_command_gets_a_suggestion(name, expected_text):
    assert expected_text in run_command(name, "jacks", status=2)
