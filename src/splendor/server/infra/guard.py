"""The request guard: it checks network, Host, Origin, rate and size, and identifies the visitor."""

import asyncio
import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from typing_extensions import TypedDict

from splendor.records.importers.bga import LARGEST_PAGE
from splendor.rules.words import quoted
from splendor.server.infra.addresses import Site, is_exposed, uses_https
from splendor.server.infra.errors import (
    Forbidden,
    Invalid,
    NotReady,
    Refused,
    TooMany,
    TooSlow,
    sentence,
    too_large,
)
from splendor.server.infra.limits import LARGEST_BODY, MOST_LARGE_BODIES, Limits, Throttle
from splendor.server.players.identity import (
    Device,
    Visitor,
    cookie,
    device_with,
    new_secret,
    secret_of,
)
from splendor.server.tables.denial import Denied, refusal_for

_UPLOAD_SECONDS = 20
_PAGES_PATH = "/api/records"
_STOPPING = NotReady.status, "The server is stopping."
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

_PLAINER = {
    400: "The request cannot be read.",
    404: "There is nothing at this address.",
    405: "This address does not take that kind of request.",
}
_ADVICE = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}


class Problem(TypedDict):
    detail: str


_Headers = list[tuple[bytes, bytes]]


class RequestLimits:
    """Over HTTP, and for the moves that come on a socket."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._by_address = Throttle(limits.address_requests)
        self._by_visitor = Throttle(limits.visitor_requests)
        self._sockets: Counter[str] = Counter()
        self._all_sockets = self._large_bodies = 0

    def admit(self, visitor: Visitor | None, address: str) -> None:
        # The visitor first, so that one who floods does not use up the neighbours' share.
        is_flooding = visitor is not None and not self._by_visitor.allows(visitor)
        if is_flooding or not self._by_address.allows(address):
            raise TooMany("Too many requests at once; wait a moment.")

    @contextmanager
    def room_for(self, request: Request) -> Iterator[int]:
        """The largest body that this request may have. A saved page says its length."""
        length = request.headers.get("content-length", "") if request.method == "POST" else ""
        is_large = length.isdecimal() and int(length) > LARGEST_BODY
        if not (is_large and request.scope["path"] == _PAGES_PATH):
            yield LARGEST_BODY
            return
        if self._large_bodies >= MOST_LARGE_BODIES:
            raise NotReady("Other pages are being read; try again in a moment.")
        self._large_bodies += 1
        try:
            yield LARGEST_PAGE
        finally:
            self._large_bodies -= 1

    @contextmanager
    def socket_from(self, address: str) -> Iterator[None]:
        sockets, limits = self._sockets, self._limits
        if sockets[address] >= limits.address_sockets or self._all_sockets >= limits.server_sockets:
            raise TooMany("Too many connections.")
        sockets[address] += 1
        self._all_sockets += 1
        try:
            yield
        finally:
            self._all_sockets -= 1
            sockets[address] -= 1
            if not sockets[address]:
                del sockets[address]


class Guard:
    def __init__(
        self,
        app: ASGIApp,
        site: Site,
        limits: RequestLimits,
        visitor_of: Callable[[Device], Visitor],
    ) -> None:
        self._app, self._site, self._limits, self._visitor_of = app, site, limits, visitor_of

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        serve = {"http": self._request, "websocket": self._socket}.get(scope["type"], self._app)
        await serve(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, new_cookie, answering = Request(scope, receive), None, False

        async def send_with_headers(message: Message) -> None:
            nonlocal answering
            if message["type"] == "http.response.start":
                answering = True
                message["headers"] = _with_our_headers(message["headers"], new_cookie)
            await send(message)

        try:
            secret, is_new = self._admit(request)
            # The page asks /api/about at each visit, which keeps its cookie from expiring.
            if is_new or (scope["path"] == "/api/about" and secret in request.cookies.values()):
                is_secure = uses_https(request) or self._site.is_https_name(request.headers["host"])
                new_cookie = cookie(secret, secure=is_secure)
            with self._limits.room_for(request) as largest:
                await self._app(scope, await _with_body_read(request, largest), send_with_headers)
        except Refused as refusal:
            await problem(refusal.status, str(refusal))(scope, receive, send_with_headers)
        except asyncio.CancelledError:  # Left to Uvicorn, this is a 500 and a traceback.
            if not answering:
                await problem(*_STOPPING)(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)
        try:
            self._admit(connection)
            with self._limits.socket_from(connection.state.address):
                await self._app(scope, receive, send)
        except Refused:
            await WebSocketClose()(scope, receive, send)  # Before the handshake, this is a 403.

    def _admit(self, connection: HTTPConnection) -> tuple[str, bool]:
        """The visitor's secret, and whether it was made just now."""
        if is_exposed(connection):
            raise Forbidden(
                "Plain HTTP is served only to local networks; from elsewhere, this server needs "
                "an HTTPS proxy that sets X-Forwarded-Proto."
            )
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        if not self._site.answers_to(host):
            raise Forbidden("This server does not answer to that name; it needs --public-url.")
        if origin is not None and not self._site.trusts(origin, host):
            raise Forbidden("Another site cannot act for you here.")
        known = secret_of(connection)
        secret = known or new_secret()
        device = connection.state.device = device_with(secret)
        visitor = connection.state.visitor = self._visitor_of(device)
        address = connection.state.address = connection.client.host if connection.client else ""
        self._limits.admit(visitor if known else None, address)
        return secret, not known


def _with_our_headers(headers: _Headers, new_cookie: str | None) -> _Headers:
    caching, added = dict(headers).get(b"cache-control", b""), _SAFETY_HEADERS.copy()
    if not caching:
        added.append((b"cache-control", b"no-store"))
    if new_cookie and b"public" not in caching:
        added.append((b"set-cookie", new_cookie.encode()))
    return [*headers, *added]


async def _with_body_read(request: Request, largest: int) -> Receive:
    """The body is limited in size and time before a route sees it."""
    body = b""

    async def read(scope: Scope, receive: Receive, send: Send) -> None:
        nonlocal body
        body = await Request(scope, receive).body()

    async def refuse(message: Message) -> None:
        raise too_large(largest)

    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            await RequestBodyLimitMiddleware(read, largest)(request.scope, request.receive, refuse)
    except TimeoutError:
        raise TooSlow("The request took too long to arrive.") from None
    request.state.body = body
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receive() -> Message:
        return unread.pop() if unread else await request.receive()

    return receive


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    body = json.dumps({"detail": detail})  # As ASCII, since it may quote broken text.
    return Response(body, status, headers or _ADVICE.get(status), "application/json")


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(Refused)
    async def refused(_: Request, error: Refused) -> Response:
        return problem(error.status, str(error))

    @app.exception_handler(Denied)
    async def denied(request: Request, error: Denied) -> Response:
        return await refused(request, refusal_for(error))

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        fault = error.errors()[0]
        no_object = "The request must be a JSON object, sent as application/json."
        return problem(Invalid.status, first_fault(fault["loc"][1:], fault) or no_object)

    @app.exception_handler(HTTPException)
    async def misdirected(_: Request, error: HTTPException) -> Response:
        detail = _PLAINER.get(error.status_code) or sentence(error.detail)
        return problem(error.status_code, detail, error.headers)

    @app.exception_handler(Exception)
    async def crashed(_: Request, error: Exception) -> Response:
        return problem(500, "Something went wrong on the server.")


def first_fault(place: Sequence[int | str], fault: Mapping[str, Any]) -> str | None:
    """Pydantic's error as a sentence, or None if no one field is at fault."""
    path = [part for part in place if isinstance(part, str) and part != "int"]
    if not path:
        return None
    field = quoted(path[-1])
    match fault["type"]:
        case "missing":
            return f"The request lacks {field}."
        case "extra_forbidden":
            return f"The request has an unknown field, {field}."
        case "union_tag_invalid" | "union_tag_not_found":
            return "The kind of a seat is 'me', 'friend' or 'bot'."
    return sentence(f"the value of {field} is wrong: {fault['msg'][:1].lower()}{fault['msg'][1:]}")
