"""Fixtures that drive Chromium against a seeded game on the loopback address."""
import shutil
import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import WSGIRequestHandler, make_server
from werkzeug.wrappers import Request, Response

from videopoker import load_table
from videopoker.play.application import Application
from videopoker.play.session import Session
from videopoker.play.settings import AutoHoldMode
from videopoker.storage.location import get_database_path
from videopoker.storage.store import Store
from videopoker.web.access import create_token, restrict_access
from videopoker.web.routes import VIEW_PROFILE, create_flask_app

TIMEOUT_SECONDS = 60
CHROMIUM_ARGUMENTS = [
    # Otherwise each page starts another renderer process, for an unused address bar.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI",
    # Emulating a GPU is slower than compositing in software.
    "--disable-gpu",
    "--disable-software-rasterizer",
]
DEVICE_OPTIONS = {
    "phone": {
        "viewport": {"width": 360, "height": 640},
        "has_touch": True,
        "is_mobile": True,
    },
    "desktop": {"viewport": {"width": 1920, "height": 1080}},
}
#: A pair of kings, at positions 0 and 1, that draws to three of a kind.
STACKED_CARDS = "Kh Ks 2c 5d 9h Kd 3c 7s"
DEAL = """#machine button[data-command='["Invoke", "deal"]']"""
DRAW = """#machine button[data-command='["Invoke", "draw"]']"""


def get_card_selector(position):
    return f"""[data-command='["ToggleHold", {position}]']"""


class QuietRequestHandler(WSGIRequestHandler):
    def log(self, *arguments):
        pass


class GameServer:
    """Serves one game at a time at ``url``, and can delay or truncate responses."""

    def __init__(self):
        self.flask_app = None
        self.truncates_next_response = False
        self._is_responding = threading.Event()
        self._is_responding.set()
        token, hosts = create_token(), []
        self.http_server = make_server(
            "127.0.0.1",
            0,
            restrict_access(self._handle_request, token, hosts),
            threaded=True,
            request_handler=QuietRequestHandler,
        )
        hosts.append(f"127.0.0.1:{self.http_server.server_port}")
        self.url = f"http://{hosts[0]}/{token}/"

    @contextmanager
    def delay_commands(self):
        """Apply no command until the block exits."""
        self._is_responding.clear()
        try:
            yield
        finally:
            self._is_responding.set()

    def _handle_request(self, environ, start_response):
        flask_app = self.flask_app
        if Request(environ, populate_request=False).method != "POST":
            return flask_app(environ, start_response)
        self._is_responding.wait(TIMEOUT_SECONDS)
        response = Response.from_app(flask_app, environ, buffered=True)
        if self.truncates_next_response and response.json["revision"] > 0:
            self.truncates_next_response = False
            response.data = response.data[:10]
        return response(environ, start_response)


class Player:
    """Operates ``page``, and waits until the result of each input is shown."""

    def __init__(self, page, is_phone):
        self.page = page
        self.is_phone = is_phone
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", self._record_console_message)

    def _record_console_message(self, message):
        if message.type == "error":
            self.errors.append(message.text)

    def wait_for_update(self):
        self.page.wait_for_selector("body:not(.has-pending-input)")

    def wait_for_text(self, selector, text):
        self.page.locator(selector, has_text=text).first.wait_for(state="attached")

    def activate_control(self, selector):
        """Tap or click the visible element that matches ``selector``."""
        locator = self.page.locator(f"{selector} >> visible=true").first
        locator.tap() if self.is_phone else locator.click()
        self.wait_for_update()

    def tap_without_waiting(self, selector):
        """Tap the element's position, whether or not it is enabled."""
        self.page.touchscreen.tap(*self.get_centre(selector))

    def get_centre(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def press_keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)
        self.wait_for_update()

    def choose_menu_item(self, title, *labels):
        self.activate_control("#top_bar [data-dialog^=menus]")
        self.page.wait_for_selector("#dialog[open]")
        self.activate_control(f"#dialog [data-dialog$='{title}']")
        for label in labels:
            selector = f"#dialog :is(summary, [data-command]):has-text('{label}')"
            self.activate_control(selector)

    def get_held_positions(self):
        return self.page.eval_on_selector_all(
            "[data-command*=ToggleHold]",
            "cards => cards.flatMap((card, i) => card.ariaPressed == 'true' ? i : [])",
        )

    def get_card_names(self):
        return self.page.eval_on_selector_all(
            "[data-command*=ToggleHold]", "cards => cards.map(card => card.ariaLabel)"
        )


@pytest.fixture(scope="module")
def chromium():
    """Playwright's event loop must stop before another module starts its own."""
    executable_path = shutil.which("chromium")
    assert executable_path, "chromium is not on PATH; 'python run.py test' installs it"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=executable_path, args=CHROMIUM_ARGUMENTS
        )
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def browser_contexts(chromium):
    """A context for each device. Tests share them, and so their HTTP caches."""
    contexts = {
        device: chromium.new_context(reduced_motion="reduce", **options)
        for device, options in DEVICE_OPTIONS.items()
    }
    for context in contexts.values():
        context.set_default_timeout(TIMEOUT_SECONDS * 1000)
    return contexts


@pytest.fixture(scope="module")
def game_server():
    server = GameServer()
    thread = threading.Thread(target=server.http_server.serve_forever, args=[0.02])
    thread.start()
    yield server
    server.http_server.shutdown()
    thread.join()


@pytest.fixture
def start_game(game_server, tmp_path):
    """Return a function that serves a seeded ``Session``, and returns its game."""
    sessions = []

    def start_game(table="9/6 jacks", cards=STACKED_CARDS, credits=1000, **options):
        store = Store(get_database_path())
        options |= {"pay_table": load_table(table), "auto_hold": AutoHoldMode.OFF}
        session = Session(store, seed=1, bet=5, **options)
        sessions.append(session)
        session.start_new_game(credits, 5)
        session.game.deck.stack(cards)
        application = Application(session, VIEW_PROFILE)
        game_server.flask_app = create_flask_app(application, tmp_path)
        return session.game

    yield start_game
    for session in sessions:
        session.close()


@pytest.fixture
def open_player(browser_contexts, game_server, start_game):
    """Return a function that opens a tab. Any error in its console fails the test."""
    players = []

    def open_player(device, url=game_server.url):
        player = Player(browser_contexts[device].new_page(), device == "phone")
        players.append(player)
        player.page.goto(url)
        return player

    yield open_player
    errors = [error for player in players for error in player.errors]
    for player in players:
        player.page.close()
    assert errors == []
