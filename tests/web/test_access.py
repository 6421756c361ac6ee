"""The token, Host and Origin checks, on every route."""
import re

import pytest
from werkzeug.test import Client

from videopoker.web.access import SECURITY_HEADERS, create_token, restrict_access

from .client import open_client

HOST = "127.0.0.1:8123"
TOKEN = "secret"


@pytest.fixture
def client(tmp_path):
    with open_client(tmp_path) as client:
        yield client


def send_request(client, path, method="GET", headers=()):
    return Client(restrict_access(client.app, TOKEN, [HOST])).open(
        f"{path}?page=first&revision=0",
        method=method,
        headers={"Host": HOST, **dict(headers)},
        json=["Invoke", "deal"],
    )


@pytest.mark.parametrize(
    "prefix, headers",
    [
        ("", {}),
        ("/secre", {}),
        ("/secrets", {}),
        ("/SECRET", {}),
        ("/s%C3%A9cret%FF", {}),
        ("/other/secret", {}),
        ("/secret", {"Host": "example.test:8123"}),
        ("/secret", {"Host": "127.0.0.1:8124"}),
        ("/secret", {"Host": "example.test", "Origin": "http://example.test"}),
        ("/secret", {"Origin": "http://example.test"}),
        ("/secret", {"Origin": "http://127.0.0.1:8124"}),
        ("/secret", {"Origin": "null"}),
    ],
)
def test_every_route_refuses_a_wrong_token_host_or_origin(client, prefix, headers):
    for rule in client.app.url_map.iter_rules():
        path = prefix + re.sub("<[^>]*>", "0", rule.rule)
        for method in rule.methods:
            response = send_request(client, path, method, headers)
            assert response.status_code == 403, (method, path)
            assert TOKEN not in response.text
    assert not client.game.cards


@pytest.mark.parametrize("headers", [{}, {"Origin": f"http://{HOST}"}])
def test_the_pages_own_request_is_applied(client, headers):
    assert send_request(client, "/secret/commands", "POST", headers).status_code == 200
    assert client.game.cards


def test_a_url_without_its_final_slash_redirects(client):
    response = send_request(client, "/secret")
    assert response.status_code == 308
    assert response.location.startswith(f"http://{HOST}/secret/?")


@pytest.mark.parametrize("path", ["/secret/", "/secret/absent", "/"])
def test_responses_have_the_security_headers(client, path):
    headers = send_request(client, path).headers
    assert {name: headers[name] for name in SECURITY_HEADERS} == SECURITY_HEADERS


def test_the_page_is_not_cached_and_names_no_other_host(client):
    response = send_request(client, "/secret/")
    assert response.headers["Cache-Control"] == "no-store"
    assert not re.search(r"(src|href)=.(https?:)?//", response.text)


def test_tokens_are_distinct_path_segments():
    tokens = {create_token() for _ in range(50)}
    assert len(tokens) == 50
    assert all(re.fullmatch(r"[\w-]{22,}", token) for token in tokens)
