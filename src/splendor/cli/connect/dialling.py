"""Opens the WebSocket to a server, without giving the key to anyone else."""

import json
import socket
import ssl
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from websockets.exceptions import InvalidProxy, InvalidStatus, WebSocketException
from websockets.http11 import Response
from websockets.sync.client import ClientConnection, reconnect
from websockets.sync.utils import Deadline

from splendor.bots import wire
from splendor.cli.inputs import BadInput
from splendor.display.text import printable
from splendor.rules.words import quoted
from splendor.server.infra.addresses import is_nearby

_PASSING_STATUSES = (408, 429)
_UNREAD_MESSAGES = 256
"""The server's pings are queued while a bot starts, which may take three minutes."""


class Unreachable(Exception):
    """Raised for a failure that may pass by itself. Its text is the cause."""


class Address(NamedTuple):
    is_secure: bool
    host: str
    """This includes the port, if one was given."""

    @property
    def page(self) -> str:
        return f"{'https' if self.is_secure else 'http'}://{self.host}/ladder"

    @property
    def socket(self) -> str:
        return f"{'wss' if self.is_secure else 'ws'}://{self.host}{wire.PATH}"


def address_of(url: str) -> Address:
    """Reads the address of any page of a server, or raises `ValueError`."""
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        is_plain = "@" not in parts.netloc and parts.netloc.isprintable() and parts.port != 0
        if parts.scheme in ("http", "https") and parts.hostname and is_plain:
            parts.hostname.encode("idna")  # This refuses a name that no server can have.
            return Address(parts.scheme == "https", parts.netloc)
    example = "https://splendor.example.org or http://127.0.0.1:7753"
    raise ValueError(f"a server's address is like {example}, not {quoted(url, 100)}")


class _Dialler(reconnect):
    def open_socket(self, deadline: Deadline) -> socket.socket:
        if self.ws_uri.secure:
            return super().open_socket(deadline)
        # The addresses that were checked are the ones used, since a name can change its address.
        found = socket.getaddrinfo(self.ws_uri.host, self.ws_uri.port, type=socket.SOCK_STREAM)
        failure: Exception = BadInput(
            f"{self.ws_uri.host} is outside the local network, and plain HTTP would show the key"
            " to others; use https://"
        )
        for host in filter(is_nearby, (str(address[0]) for *_, address in found)):
            try:
                opened = socket.create_connection((host, self.ws_uri.port), deadline.timeout())
            except OSError as error:
                failure = error
            else:
                opened.settimeout(None)
                return opened
        raise failure

    def process_redirect(self, exc: Exception) -> Exception:
        return exc


def dial(address: Address, key: str, has_connected: bool) -> ClientConnection:
    """Returns an open socket. Raises `BadInput` if trying again cannot help."""
    dialler = _Dialler(
        address.socket,
        additional_headers={"Authorization": f"Bearer {key}"},
        compression=None,
        ping_interval=None,  # The server sends pings.
        close_timeout=1,
        max_queue=_UNREAD_MESSAGES,
    )
    try:
        return dialler.connect()
    except InvalidStatus as error:
        raise _refusal(error.response, address, has_connected) from None
    except (ssl.SSLError, socket.gaierror, InvalidProxy, ImportError) as error:
        if has_connected:
            raise Unreachable(_cause(error)) from None
        raise BadInput(f"cannot connect to {address.host}: {_cause(error)}") from None
    except (OSError, WebSocketException) as error:
        raise Unreachable(_cause(error)) from None


def _refusal(response: Response, address: Address, has_connected: bool) -> Exception:
    status, detail = response.status_code, None
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        detail = printable(str(json.loads(response.body)["detail"]))[:300]
    if status in (401, 403) and detail:
        return BadInput(f"{address.host} refuses the bot: {detail}")
    # While a server restarts, its proxy may answer with anything.
    if has_connected or status >= 500 or status in _PASSING_STATUSES:
        return Unreachable(detail or f"it answered {status}")
    if targets := response.headers.get_all("Location"):
        target = quoted(targets[0].removesuffix(wire.PATH), 200)
        return BadInput(f"{address.host} redirects to {target}; the key is not sent on by itself")
    return BadInput(f"{address.host} answered {status}, so it is not a server with a ladder")


def _cause(error: Exception) -> str:
    return printable(getattr(error, "strerror", None) or str(error) or type(error).__name__)
