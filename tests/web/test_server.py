"""The ``web`` command and its sockets. Only loopback addresses are used."""
import errno
import io
import ipaddress
import json
import os
import re
import signal
import socket
import stat
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit
from urllib.request import url2pathname

import ifaddr
import pytest
import segno

from videopoker import InputError
from videopoker.commands import web
from videopoker.rules import STARTING_CREDITS
from videopoker.web import browser, server

from .client import TIMEOUT_SECONDS, get_card_codes, open_client, wait_until

requires_posix = pytest.mark.skipif(os.name != "posix", reason="POSIX signals")
requires_linux = pytest.mark.skipif(sys.platform != "linux", reason="Linux behaviour")
#: Runs the command with 127.0.0.2 as the only LAN address.
LAN_PROGRAM = """
from videopoker.cli import main
from videopoker.web import server
server.find_lan_addresses = lambda: ["127.0.0.2"]
main()
"""


@pytest.fixture
def start_server(tmp_path):
    """Return a function that starts the command, and returns its process and URL."""
    (tmp_path / "temporary").mkdir()
    environment = os.environ | {"TMPDIR": str(tmp_path / "temporary")}
    with ExitStack() as cleanup:

        def start_server(*options, program=("-m", "videopoker"), **variables):
            process = subprocess.Popen(
                [sys.executable, *program, "web", *options],
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
                env=environment | variables,
                # A shell starts a background job with SIGINT ignored.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
            cleanup.enter_context(process)
            cleanup.callback(process.kill)
            return process, process.stdout.readline().strip()

        yield start_server


def send_request(url, method="GET", body=None, headers=()):
    parts = urlsplit(url)
    with closing(HTTPConnection(parts.netloc, timeout=TIMEOUT_SECONDS)) as connection:
        connection.request(method, f"{parts.path}?{parts.query}", body, dict(headers))
        response = connection.getresponse()
        return response.status, response.read().decode()


def send_command(url, revision, *command):
    """Return the codes of the cards that the machine shows after ``command``."""
    _, body = send_request(
        f"{url}commands?page=first&revision={revision}",
        "POST",
        json.dumps(command),
        {"Content-Type": "application/json"},
    )
    codes = re.findall(r"/(\w\w)\.webp", json.loads(body)["regions"]["machine"])
    return list(dict.fromkeys(codes))


def load_saved_round(tmp_path):
    with open_client(tmp_path) as client:
        return get_card_codes(client.game), client.game.credits


@requires_posix
@pytest.mark.parametrize("signal_name", ["SIGINT", "SIGTERM"])
def test_a_signal_ends_the_command_cleanly(start_server, tmp_path, signal_name):
    process, url = start_server("--no-browser", "--port", "0", "--bet", "5")
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{22}/", url)
    card_codes = send_command(url, 0, "Invoke", "deal")
    assert list((tmp_path / "temporary").iterdir())
    process.send_signal(getattr(signal, signal_name))
    output, errors = process.communicate(timeout=TIMEOUT_SECONDS)
    assert (process.returncode, output) == (0, "")
    assert "Traceback" not in errors
    assert not list((tmp_path / "temporary").iterdir())
    assert load_saved_round(tmp_path) == (card_codes, STARTING_CREDITS - 5)


@requires_posix
def test_a_killed_server_resumes_its_round_at_a_new_url(start_server):
    process, old_url = start_server("--no-browser")
    card_codes = send_command(old_url, 0, "Invoke", "deal")
    process.kill()
    process.wait()
    _, url = start_server("--no-browser", "--port", str(urlsplit(old_url).port))
    assert send_request(old_url)[0] == 403
    assert send_command(url, 0, "Poll") == card_codes and len(card_codes) == 5


@requires_linux
def test_lan_serves_each_address_with_the_same_checks(start_server):
    process, url = start_server(
        "--lan", "--no-browser", program=("-c", LAN_PROGRAM), PYTHONIOENCODING="cp1252"
    )
    lan_url = next(text.strip() for text in process.stdout if text.startswith("http"))
    assert lan_url == url.replace("127.0.0.1", "127.0.0.2")
    assert send_request(url)[0] == send_request(lan_url)[0] == 200
    assert send_request(lan_url, headers={"Host": "example.test"})[0] == 403
    oversized_header = {"Content-Length": str((32 << 20) + 1)}
    assert send_request(f"{lan_url}uploads", "POST", None, oversized_header)[0] == 413
    process.terminate()
    assert process.wait(TIMEOUT_SECONDS) == 0


def test_a_port_in_use_is_an_error_that_changes_no_saved_data(run, home):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        errors = run("web", "--no-browser", "--port", port, "--credits", 7, status=2)
    assert f"port {port}" in errors and "--port" in errors
    assert not home.exists()


def test_a_winsock_error_keeps_its_description(monkeypatch):
    def fail_to_bind(*_):
        raise OSError(10048, "Only one usage of each socket address is permitted")

    monkeypatch.setattr(socket.socket, "bind", fail_to_bind)
    with pytest.raises(InputError, match="8123: Only one usage .* permitted. Choose"):
        server.open_sockets(8123, False)


def set_adapters(monkeypatch, *addresses):
    adapter = SimpleNamespace(ips=[SimpleNamespace(ip=ip) for ip in addresses])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter, adapter])


def test_lan_addresses_are_private_with_home_routers_first(monkeypatch):
    private_addresses = ["172.17.0.1", "10.1.2.3", "192.168.1.5"]
    other_addresses = ["127.0.0.1", "203.0.113.9", "169.254.3.4", ("fe80::1", 0, 2)]
    set_adapters(monkeypatch, *private_addresses, *other_addresses)
    assert server.find_lan_addresses() == private_addresses[::-1]


@requires_linux
def test_lan_skips_a_disconnected_adapter_and_requires_another(monkeypatch):
    create_server = socket.create_server

    def create_connected_server(address):
        if address[0] == "127.0.0.3":
            raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")
        return create_server(address)

    monkeypatch.setattr(socket, "create_server", create_connected_server)
    networks = [ipaddress.ip_network("127.0.0.2/31")]
    monkeypatch.setattr(server, "_PRIVATE_NETWORKS", networks)
    set_adapters(monkeypatch, "127.0.0.3", "127.0.0.2")
    with ExitStack() as cleanup:
        sockets = map(cleanup.enter_context, server.open_sockets(0, True))
        addresses = [listener.getsockname()[0] for listener in sockets]
    assert addresses == ["127.0.0.1", "127.0.0.2"]
    set_adapters(monkeypatch, "127.0.0.3")
    with pytest.raises(InputError, match="no home network"):
        server.open_sockets(0, True)


@pytest.mark.parametrize("encoding", ["utf-8", "cp437", "cp1252", "ascii"])
def test_the_qr_code_has_the_same_modules_in_every_encoding(monkeypatch, encoding):
    url = "http://127.0.0.2:54321/" + "a" * 22 + "/"
    stream = io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setattr(sys, "stdout", stream)
    web._print_lan_urls([url])
    output = stream.buffer.getvalue().decode(encoding)
    rows = []
    for text_line in output.splitlines():
        if blocks := re.findall("\x1b.97m\x1b.40m(.*)\x1b", text_line):
            rows += [[c in dark for c in blocks[0]] for dark in (" ▄", " ▀")]
        elif colours := re.findall(r"\x1b.(40|107)m", text_line):
            rows.append([colour == "40" for colour in colours])
    expected_rows = list(map(list, segno.make(url, micro=False).matrix_iter()))
    assert rows[: len(expected_rows)] == expected_rows


@requires_linux
def test_the_browser_gets_the_token_in_a_private_file(monkeypatch, tmp_path):
    opened_urls = []
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(browser.webbrowser, "open", opened_urls.append)
    with ExitStack() as cleanup:
        browser.open_browser("http://127.0.0.1:8123/secret/", cleanup)
        wait_until(lambda: opened_urls)
        assert "secret" not in opened_urls[0]
        path = tmp_path / url2pathname(urlsplit(opened_urls[0]).path)
        assert "url=http://127.0.0.1:8123/secret/" in path.read_text()
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert not path.exists()


def test_listing_the_commands_imports_no_web_library():
    program = """
import sys
from videopoker.cli import run_root_command
run_root_command(["--help"], standalone_mode=False)
libraries = {"flask", "werkzeug", "jinja2", "waitress", "segno", "ifaddr"}
assert not libraries & set(sys.modules)
"""
    assert b"web" in subprocess.check_output([sys.executable, "-c", program])
