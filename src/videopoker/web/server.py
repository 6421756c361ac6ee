"""Listening for browsers."""
from __future__ import annotations

import errno
import ipaddress
import logging
import socket
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Sequence

import waitress.server

from ..play.application import Application
from ..rules import InputError
from .access import create_token, restrict_access
from .routes import MAX_REQUEST_BYTES, create_flask_app

LOOPBACK_ADDRESS = "127.0.0.1"
_HTTP_PORT = 80
#: A browser opens up to six connections, and a slow chart must not delay a deal.
_THREAD_COUNT = 8
#: The ranges of RFC 1918, with the one that home routers use first.
_PRIVATE_NETWORKS = [
    ipaddress.ip_network(network)
    for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")
]


def find_lan_addresses() -> list[str]:
    """Return the private IPv4 addresses of this computer's interfaces."""
    import ifaddr

    # ifaddr gives an IPv6 address as a tuple.
    addresses = dict.fromkeys(
        ipaddress.ip_address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )
    return [
        str(address)
        for network in _PRIVATE_NETWORKS
        for address in addresses
        if address in network
    ]


def open_sockets(port: int, includes_lan: bool) -> list[socket.socket]:
    """Listen on ``port`` of the loopback address, and then of any LAN addresses.

    Port 0 selects a free one. Raise InputError if the port or a LAN is unavailable.
    """
    addresses = [LOOPBACK_ADDRESS, *(find_lan_addresses() if includes_lan else ())]
    sockets = []
    with ExitStack() as cleanup:
        for address in addresses:
            try:
                listener = cleanup.enter_context(socket.create_server((address, port)))
            except OSError as error:
                # ifaddr also lists the address of an adapter that is disconnected.
                if sockets and error.errno == errno.EADDRNOTAVAIL:
                    continue
                # create_server appends the address. os.strerror lacks Winsock's codes.
                cause = error.strerror.partition(" (while attempting")[0]
                raise InputError(
                    f"cannot listen on {address}, port {port}: {cause}. "
                    "Choose another with --port, or omit it to use any free port"
                ) from None
            sockets.append(listener)
            port = listener.getsockname()[1]
        if includes_lan and len(sockets) == 1:
            raise InputError(
                "--lan found no home network; connect to one, or omit --lan"
            )
        cleanup.pop_all()
    return sockets


class Server:
    """Serves ``application`` on ``sockets``, at ``urls`` in the same order."""

    def __init__(
        self,
        application: Application,
        sockets: Sequence[socket.socket],
        download_directory: Path,
    ) -> None:
        token = create_token()
        port = sockets[0].getsockname()[1]
        # A browser omits the default port from the Host header.
        port_suffix = "" if port == _HTTP_PORT else f":{port}"
        hosts = [listener.getsockname()[0] + port_suffix for listener in sockets]
        self.urls = [f"http://{host}/{token}/" for host in hosts]
        app = create_flask_app(application, download_directory)
        # waitress warns on standard error whenever a request waits for a thread.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server: Any = waitress.server.create_server(
            restrict_access(app, token, [*hosts, f"localhost{port_suffix}"]),
            sockets=list(sockets),
            threads=_THREAD_COUNT,
            max_request_body_size=MAX_REQUEST_BYTES + 1,
            clear_untrusted_proxy_headers=True,
        )

    def serve_requests(self) -> None:
        """Serve until KeyboardInterrupt, and then finish the requests in progress."""
        self._server.run()
