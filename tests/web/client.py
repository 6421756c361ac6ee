"""A client that follows the page's protocol, with no browser and no socket."""
import html
import re
import time
from contextlib import contextmanager

from werkzeug.test import Client

from videopoker.play.application import Application
from videopoker.play.session import Session
from videopoker.play.settings import CoachMode, override_settings
from videopoker.play.tools.pay_table_chooser import PayTableChooser
from videopoker.reports.card_face import build_card_faces
from videopoker.storage.location import get_database_path
from videopoker.storage.store import Store
from videopoker.strategy.source import StrategyFile
from videopoker.web.routes import VIEW_PROFILE, create_flask_app

TIMEOUT_SECONDS = 60
#: The strategy tool prices this much faster than it generates a strategy card.
_PAIR_STRATEGY = StrategyFile("pair.txt", "Pair")


def wait_until(predicate):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not predicate():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def extract_text(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def get_card_codes(game):
    return [face.code for face in build_card_faces(game.cards)]


def skip_list_figures(monkeypatch):
    """Stop the pay table chooser from solving every game for its list."""
    monkeypatch.setattr(PayTableChooser, "_submit_next_batch", lambda _: None)


class PageClient:
    """One tab. It keeps the latest regions, and every effect that it has received."""

    def __init__(self, app, session, page_id="first"):
        self.app = app
        self.session = session
        self.game = session.game
        self.http = Client(app)
        self.page_id = page_id
        self.revision = 0
        self.regions = {}
        self.effects = []

    def post_request(self, path, query=(), **options):
        query = {"page": self.page_id, "revision": self.revision, **dict(query)}
        return self.http.post(path, query_string=query, **options)

    def send_command(self, *command):
        return self._apply_update(self.post_request("/commands", json=command))

    def send_upload(self, name, contents):
        self._apply_update(self.post_request("/uploads", {"name": name}, data=contents))
        self.wait_until_idle()

    def wait_until_idle(self):
        wait_until(lambda: not self.send_command("Poll")["isBusy"])

    def take_effect_arguments(self, name):
        """Return the first argument of each effect ``name``, and clear the effects."""
        arguments = [effect[1] for effect in self.effects if effect[0] == name]
        self.effects.clear()
        return arguments

    def take_dialog_text(self):
        return extract_text(" ".join(self.take_effect_arguments("showDialog")))

    def get_report_text(self):
        self.wait_until_idle()
        return extract_text(self.regions["tool_report"])

    def _apply_update(self, response):
        assert response.status_code == 200, response.text
        update = response.json
        self.revision = update["revision"]
        self.regions |= update["regions"]
        self.effects += update["effects"]
        return update


@contextmanager
def open_client(download_directory, **session_options):
    """Yield a client of a new session. An exception in a route propagates."""
    # The coach would generate a strategy card in the background at each first deal.
    store = Store(get_database_path())
    session = Session(store, coach=CoachMode.OFF, **session_options)
    session.settings = override_settings(
        session.settings, {"strategy_source": _PAIR_STRATEGY}
    )
    try:
        app = create_flask_app(Application(session, VIEW_PROFILE), download_directory)
        app.testing = True
        yield PageClient(app, session)
    finally:
        session.close()
