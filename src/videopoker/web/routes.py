"""The URLs of the game."""
from __future__ import annotations

import mimetypes
from pathlib import Path
from typing import Any

import flask
from flask import abort, request
from werkzeug.wrappers import Response

from ..art.card_backs import convert_back_photo, load_back_photo
from ..art.sounds import Sound
from ..play.application import Application
from ..play.commands import Command, UploadFile
from ..play.menus import MENU_TITLES
from ..play.photo import PHOTO_FILE_TYPE
from ..play.profile import ViewProfile
from . import media
from .access import SECURITY_HEADERS
from .downloads import Downloads
from .protocol import decode_command
from .shared_application import SharedApplication
from .templating import Templates
from .updates import UpdateRenderer

#: With no file access, text from a page is never opened as a path.
VIEW_PROFILE = ViewProfile(
    is_graphical=True, validate_photo=load_back_photo, convert_photo=convert_back_photo
)
MAX_REQUEST_BYTES = PHOTO_FILE_TYPE.max_bytes
#: A command's text is parsed while other commands wait.
_MAX_COMMAND_BYTES = 64 << 10
#: Every URL has the token of this run, so a cached file cannot be out of date.
_CACHE_SECONDS = 86_400


def create_flask_app(application: Application, download_directory: Path) -> flask.Flask:
    """Return the site for ``application``. Exports go to ``download_directory``."""
    # Windows' registry can give these other types, which a browser would refuse.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app = flask.Flask(__package__)
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = _CACHE_SECONDS
    app.after_request(_add_headers)
    downloads = Downloads(download_directory)
    shared_application = SharedApplication(application, downloads)
    templates = Templates()
    _add_game_routes(app, shared_application, templates)
    _add_media_routes(app, shared_application, templates)

    @app.get("/downloads/<name>")
    def send_download(name: str) -> Response:
        path = downloads.find_path(name) or abort(404, "Export the file again.")
        download_name = path.name.partition(".")[2]
        return flask.send_file(path, as_attachment=True, download_name=download_name)

    return app


def _add_game_routes(
    app: flask.Flask, shared_application: SharedApplication, templates: Templates
) -> None:
    renderer = UpdateRenderer(templates)

    def dispatch_command(command: Command) -> dict[str, Any]:
        """Apply ``command``. The query has the page's id, revision and versions."""
        query = request.args
        revision = query.get("revision", -1, int)
        snapshot = shared_application.dispatch_command(command, query["page"], revision)
        return renderer.render_update(snapshot, query)

    @app.get("/")
    def send_page() -> str:
        return renderer.render_page(shared_application.get_snapshot())

    @app.post("/commands")
    def receive_command() -> dict[str, Any]:
        if (request.content_length or 0) > _MAX_COMMAND_BYTES:
            abort(413, f"The text is larger than {_MAX_COMMAND_BYTES >> 10} KB.")
        try:
            command = decode_command(request.get_json())
        except (ValueError, RecursionError) as error:
            abort(400, str(error))
        return dispatch_command(command)

    @app.post("/uploads")
    def receive_upload() -> dict[str, Any]:
        return dispatch_command(UploadFile(request.args["name"], request.get_data()))

    @app.get("/menus/<title>")
    def send_menu(title: str) -> str:
        if title not in MENU_TITLES:
            abort(404)
        items = shared_application.build_menu(title)
        return templates.render_macro("dialogs", "render_menu", title, items)

    @app.get("/pay-table")
    def send_pay_table() -> str:
        machine = shared_application.get_snapshot().view_state.machine
        return templates.render_macro("dialogs", "render_full_pay_table", machine)


def _add_media_routes(
    app: flask.Flask, shared_application: SharedApplication, templates: Templates
) -> None:
    @app.get("/faces/<int:is_four_colour>/<int:is_wild>/<code>.webp")
    def send_face(is_four_colour: int, is_wild: int, code: str) -> Response:
        face = (media.FACES.get(code) or abort(404))._replace(is_wild=bool(is_wild))
        has_large_index = "large-index" in request.args
        contents = media.encode_face(face, bool(is_four_colour), has_large_index)
        return _send_media(contents, "image/webp")

    @app.get("/faces/<int:is_four_colour>/sheet.webp")
    def send_face_sheet(is_four_colour: int) -> Response:
        return _send_media(media.encode_face_sheet(bool(is_four_colour)), "image/webp")

    @app.get("/back.webp")
    def send_back() -> Response:
        appearance = shared_application.get_snapshot().view_state.appearance
        contents = media.encode_back(appearance.card_back, appearance.photo_path)
        return _send_media(contents, "image/webp")

    @app.get("/icon.png")
    def send_icon() -> Response:
        return _send_media(media.encode_icon(), "image/png")

    @app.get("/charts/<int:is_narrow>/<key>.png")
    def send_chart(is_narrow: int, key: str) -> Response:
        chart = templates.charts.get(key) or abort(404)
        return _send_media(media.encode_chart(chart, bool(is_narrow)), "image/png")

    @app.get("/sounds/<int:value>.wav")
    def send_sound(value: int) -> Response:
        sound = {sound.value: sound for sound in Sound}.get(value) or abort(404)
        return _send_media(media.encode_sound(sound), "audio/wav")


def _send_media(contents: bytes, mimetype: str) -> Response:
    headers = {"Cache-Control": f"private, max-age={_CACHE_SECONDS}"}
    return Response(contents, mimetype=mimetype, headers=headers)


def _add_headers(response: Response) -> Response:
    response.headers.update(SECURITY_HEADERS)
    # Back must show the current game, and the history must not stay in a disk cache.
    if request.endpoint == "send_download" or "Cache-Control" not in response.headers:
        response.headers["Cache-Control"] = "no-store"
    return response
