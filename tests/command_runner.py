"""Commands in the test's own process, where they share the analysis caches."""
from click.testing import CliRunner

from videopoker.cli import run_root_command


def run_command(*arguments, input_text="", status=0):
    """Return the output of the command ``arguments``, which exits with ``status``."""
    result = CliRunner().invoke(
        run_root_command, list(map(str, arguments)), input_text, catch_exceptions=False
    )
    assert result.exit_code == status, result.output
    return result.output
