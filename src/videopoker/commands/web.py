"""The command that serves the game to a browser."""
from __future__ import annotations

import io
import tempfile
from pathlib import Path
from typing import Sequence

import click

from ..terminal.output import replace_unencodable, write_text
from .play import GameOptions, add_game_options, create_session


@click.command("web")
@add_game_options
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help="Listen on this port. The default, 0, picks a free one.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--lan", is_flag=True, help="Serve the home network too, for a phone.")
def run_web_command(
    game_options: GameOptions, port: int, no_browser: bool, lan: bool
) -> None:
    """Play in a browser, or on a phone.

    This prints the game's address, which is secret, and serves until Ctrl-C.
    """
    from ..play.application import Application
    from ..terminal.launch import manage_session, print_warning
    from ..web.browser import open_browser
    from ..web.routes import VIEW_PROFILE
    from ..web.server import Server, open_sockets

    # Before the session, so that a port in use cannot replace the saved game.
    sockets = open_sockets(port, lan)
    session = create_session(game_options, keep=True)
    # waitress treats any other exception as the failure of one connection.
    with manage_session(session, KeyboardInterrupt) as cleanup:
        download_directory = cleanup.enter_context(
            tempfile.TemporaryDirectory(
                prefix="videopoker-", ignore_cleanup_errors=True
            )
        )
        application = Application(session, VIEW_PROFILE)
        server = Server(application, sockets, Path(download_directory))
        local_url, *lan_urls = server.urls
        click.echo(local_url)
        if lan_urls:
            _print_lan_urls(lan_urls)
        print_warning("The game is at that address until you press Ctrl-C here.")
        if not no_browser:
            open_browser(local_url, cleanup)
        server.serve_requests()
    print_warning(session.format_summary())


def _print_lan_urls(urls: Sequence[str]) -> None:
    """Print ``urls``, and a QR code of the first."""
    click.echo("\nOn a phone on the same network, scan this or open the address:\n")
    # click would strip the colours for Git Bash, whose terminal is a pipe.
    write_text("".join(f"{text_line}\n" for text_line in _render_qr_code(urls[0])))
    click.echo("\n".join(urls))


def _render_qr_code(url: str) -> list[str]:
    """Return the text lines of a QR code, in black and white whatever the theme."""
    import segno

    qr_code = segno.make(url, micro=False)
    buffer = io.StringIO()
    qr_code.terminal(buffer, compact=True)
    text = buffer.getvalue()
    if replace_unencodable(text) == text:
        return [
            click.style(text_line, fg="bright_white", bg="black")
            for text_line in text.splitlines()
        ]
    # The encoding has no block characters, as in Windows-1252.
    modules = click.style("  ", bg="bright_white"), click.style("  ", bg="black")
    return [
        "".join(modules[is_dark] for is_dark in row) for row in qr_code.matrix_iter()
    ]
