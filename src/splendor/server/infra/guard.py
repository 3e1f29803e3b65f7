"""The checks that every request and WebSocket passes before it reaches a route.

The guard checks the caller's network, `Host`, `Origin` and rate of requests, and the size of the
body. It leaves the caller's `secret` and `address` in the state of the connection.
"""

import asyncio
import json
import re
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from splendor.bots import wire
from splendor.messages import Message
from splendor.server.infra.addresses import Site, is_exposed, uses_https
from splendor.server.infra.errors import (
    Forbidden,
    NotReady,
    Refused,
    TooMany,
    TooSlow,
    Unidentified,
    too_large,
)
from splendor.server.infra.limits import LARGEST_BODY, MOST_LARGE_BODIES, RequestLimits

_COOKIE = "splendor"
_COOKIE_SECONDS = 400 * 24 * 60 * 60  # Browsers allow no more.
_SECRET = re.compile(r"[A-Za-z0-9_-]{22,128}")
_UPLOAD_SECONDS = 20
_BYTES_FOR_A_SECOND = 100_000
"""An upload gets one more second for each so many bytes that have arrived."""
_SAFETY_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; img-src 'self' data:; style-src-attr 'unsafe-inline'; "
        b"object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]
_HEADERS_BY_STATUS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}

_Headers = list[tuple[bytes, bytes]]


def error_response(
    refusal: Refused, status: int | None = None, headers: Mapping[str, str] | None = None
) -> Response:
    status = status or refusal.status
    body = json.dumps(refusal.to_json())  # This writes ASCII, so it can quote broken Unicode.
    return Response(body, status, headers or _HEADERS_BY_STATUS.get(status), "application/json")


async def _anyone(connection: HTTPConnection) -> None:
    pass


@dataclass
class Guard:
    app: ASGIApp
    site: Site
    limits: RequestLimits
    identify: Callable[[str], str]
    """Returns the visitor who has a secret. All of a visitor's devices share one rate limit."""
    upload_limits: Mapping[str, int] = field(default_factory=dict)
    """These paths take bodies of up to so many bytes, if the request states its length."""
    renews_cookie_at: str = ""
    """An answer at this path sets the cookie again, so that it does not expire."""
    authorise: Callable[[HTTPConnection], Awaitable[None]] = _anyone
    """It can refuse a caller who has passed the other checks, before their body is read."""

    def __post_init__(self) -> None:
        self._sockets: Counter[str] = Counter()
        self._all_sockets = self._large_bodies = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        serve = {"http": self._request, "websocket": self._socket}.get(scope["type"], self.app)
        await serve(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, new_cookie, is_answering = Request(scope, receive), None, False

        async def send_with_headers(event: Event) -> None:
            nonlocal is_answering
            if event["type"] == "http.response.start":
                is_answering = True
                event["headers"] = _with_our_headers(event["headers"], new_cookie)
            await send(event)

        try:
            secret, is_new = self._admit(request)
            renews = scope["path"] == self.renews_cookie_at and secret in request.cookies.values()
            if is_new or renews:
                is_secure = uses_https(request) or self.site.is_https_name(request.headers["host"])
                new_cookie = _cookie(secret, is_secure)
            await self.authorise(request)
            with self._room_for_body(request) as largest:
                await self.app(scope, await _read_body(request, largest), send_with_headers)
        except Refused as refusal:
            await error_response(refusal)(scope, receive, send_with_headers)
        except asyncio.CancelledError:  # Uvicorn would answer 500 and print a traceback.
            if not is_answering:
                stopping = NotReady(Message("server.stopping"))
                await error_response(stopping)(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        try:
            self._admit(connection)
            await self.authorise(connection)
            with self._room_for_socket(connection.state.address):
                await self.app(scope, receive, send)
        except Refused as refusal:
            await error_response(refusal)(scope, receive, send)

    def _admit(self, connection: HTTPConnection) -> tuple[str, bool]:
        """Returns the caller's secret, and whether it had to be made for them just now."""
        if is_exposed(connection):
            raise Forbidden(Message("server.needs_https"))
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        if not self.site.answers_to(host):
            raise Forbidden(Message("server.unknown_host"))
        if origin is not None and not self.site.trusts(origin, host):
            raise Forbidden(Message("server.foreign_origin"))
        known = _secret_of(connection)
        secret = connection.state.secret = known or secrets.token_urlsafe(24)
        address = connection.state.address = connection.client.host if connection.client else ""
        self.limits.admit(self.identify(known) if known else None, address)
        return secret, not known

    @contextmanager
    def _room_for_body(self, request: Request) -> Iterator[int]:
        """Yields the most bytes that the body may have. Few large bodies are held at once."""
        largest = self.upload_limits.get(request.scope["path"])
        if not largest or request.method != "POST" or _stated_length(request) <= LARGEST_BODY:
            yield LARGEST_BODY
            return
        if self._large_bodies >= MOST_LARGE_BODIES:
            raise NotReady(Message("server.too_many_uploads"))
        self._large_bodies += 1
        try:
            yield largest
        finally:
            self._large_bodies -= 1

    @contextmanager
    def _room_for_socket(self, address: str) -> Iterator[None]:
        sockets, limits = self._sockets, self.limits.limits
        if sockets[address] >= limits.address_sockets or self._all_sockets >= limits.server_sockets:
            raise TooMany(Message("server.too_many_sockets"))
        sockets[address] += 1
        self._all_sockets += 1
        try:
            yield
        finally:
            self._all_sockets -= 1
            sockets[address] -= 1
            if not sockets[address]:
                del sockets[address]


def _secret_of(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":  # Any other scheme is the login of a proxy.
        if token.startswith(wire.KEY_PREFIX):  # The bots' socket checks it, and it is no player.
            if (connection.scope["type"], connection.scope["path"]) != ("websocket", wire.PATH):
                raise Forbidden(Message("ladder.key_only_plays"))
            return None
        if not _SECRET.fullmatch(token):
            raise Unidentified(Message("server.bad_token"))
        return token
    held = connection.cookies.get(_COOKIE, "")
    return held if _SECRET.fullmatch(held) else None


def _cookie(secret: str, is_secure: bool) -> str:
    # With SameSite=Strict, a player who follows a link from a chat would arrive without their seat.
    text = f"{_COOKIE}={secret}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
    return f"{text}; Secure" if is_secure else text


def _with_our_headers(headers: _Headers, new_cookie: str | None) -> _Headers:
    caching, added = dict(headers).get(b"cache-control", b""), _SAFETY_HEADERS.copy()
    if not caching:
        added.append((b"cache-control", b"no-store"))
    if new_cookie and b"public" not in caching:
        added.append((b"set-cookie", new_cookie.encode()))
    return [*headers, *added]


def _stated_length(request: Request) -> int:
    length = request.headers.get("content-length", "")
    return int(length) if length.isdecimal() else 0


async def _read_body(request: Request, largest: int) -> Receive:
    """Reads the body within the limits of size and time, and returns a `receive` that gives it."""
    if _stated_length(request) > largest:
        raise too_large(largest)
    body, deadline = bytearray(), asyncio.get_running_loop().time() + _UPLOAD_SECONDS
    try:
        async with asyncio.timeout_at(deadline) as timeout:
            async for chunk in request.stream():
                body += chunk
                if len(body) > largest:
                    raise too_large(largest)
                if seconds := len(body) // _BYTES_FOR_A_SECOND:
                    timeout.reschedule(deadline + seconds)
    except TimeoutError:
        raise TooSlow(Message("server.upload_too_slow")) from None
    unread: list[Event] = [{"type": "http.request", "body": bytes(body)}]

    async def receive() -> Event:
        return unread.pop() if unread else await request.receive()

    return receive
