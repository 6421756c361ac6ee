"""Who may use the server: only a request with its token, host and origin."""
from __future__ import annotations

import secrets
from typing import Any, Callable, Collection, Iterable

from werkzeug.wrappers import Request, Response
from werkzeug.wsgi import pop_path_info

_WsgiApplication = Callable[[dict[str, Any], Any], Iterable[bytes]]
SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_REFUSAL = (
    "This is not the game's address. Open the whole address that "
    "'videopoker web' printed; it is different each time the command starts."
)


def create_token() -> str:
    """Return a new secret for the first segment of every URL."""
    # A cookie would also be sent to other users' servers, on other ports of this host.
    return secrets.token_urlsafe(16)


def restrict_access(
    application: _WsgiApplication, token: str, hosts: Collection[str]
) -> _WsgiApplication:
    """Return ``application``, served under ``/token/`` of each ``name:port`` in hosts.

    The Host check stops DNS rebinding, and the Origin check stops other sites' pages.
    """

    def handle_request(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        headers = Request(environ, populate_request=False).headers
        host = headers.get("Host", "").lower()
        origin = f"http://{host}"
        request_token = environ["PATH_INFO"].lstrip("/").partition("/")[0]
        is_allowed = (
            host in hosts
            and headers.get("Origin", origin) == origin
            and secrets.compare_digest(request_token.encode(), token.encode())
        )
        if not is_allowed:
            return Response(_REFUSAL, 403, SECURITY_HEADERS)(environ, start_response)
        pop_path_info(environ)
        return application(environ, start_response)

    return handle_request
