"""The door. It checks Host, Origin, rate and size, names the visitor, and adds safety headers."""

import asyncio
from collections import Counter

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from splendor.server.errors import Forbidden, NotReady, Refused, TooLarge, TooMany, TooSlow
from splendor.server.http.addresses import Site
from splendor.server.http.problems import problem
from splendor.server.limits import LARGEST_BODY, Limits, Throttle
from splendor.server.players.identity import cookie, new_secret, secret_of, visitor_with

_UPLOAD_SECONDS = 20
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


class Guard:
    def __init__(self, app: ASGIApp, site: Site, limits: Limits) -> None:
        self._app, self._site, self._limits = app, site, limits
        self._by_address = Throttle(limits.address_requests)
        self._by_visitor = Throttle(limits.visitor_requests)
        self._sockets: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        serve = {"http": self._request, "websocket": self._socket}.get(scope["type"], self._app)
        await serve(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, new_cookie, answering = Request(scope, receive), None, False

        async def send_with_headers(message: Message) -> None:
            nonlocal answering
            if message["type"] == "http.response.start":
                answering = True
                message["headers"] = [*message["headers"], *_SAFETY_HEADERS]
                headers = MutableHeaders(scope=message)
                caching = headers.setdefault("cache-control", "no-store")
                if new_cookie and "public" not in caching:
                    headers.append("set-cookie", new_cookie)
            await send(message)

        try:
            secret, is_new = self._admit(request)
            # The page asks /api/about at each visit, which keeps its cookie from expiring.
            if is_new or (scope["path"] == "/api/about" and secret in request.cookies.values()):
                new_cookie = cookie(secret, secure=scope["scheme"] == "https")
            await self._app(scope, await _with_body_read(request), send_with_headers)
        except Refused as refusal:
            await problem(refusal.status, str(refusal))(scope, receive, send_with_headers)
        except asyncio.CancelledError:  # Left to Uvicorn, this is a 500 and a traceback.
            if not answering:
                await problem(*_STOPPING)(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection, sockets, limits = HTTPConnection(scope), self._sockets, self._limits
        try:
            self._admit(connection)
            address = connection.state.address
            if (
                sockets[address] >= limits.address_sockets
                or sockets.total() >= limits.server_sockets
            ):
                raise TooMany("Too many connections.")
        except Refused:
            await WebSocketClose()(scope, receive, send)  # Before the handshake, this is a 403.
            return
        sockets[address] += 1
        try:
            await self._app(scope, receive, send)
        finally:
            sockets[address] -= 1
            if not sockets[address]:
                del sockets[address]

    def _admit(self, connection: HTTPConnection) -> tuple[str, bool]:
        """The visitor's secret, and whether it was made just now."""
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        if not self._site.answers_to(host):
            raise Forbidden("This server does not answer to that name; it needs --public-url.")
        if origin is not None and not self._site.trusts(origin, host):
            raise Forbidden("Another site cannot act for you here.")
        known = secret_of(connection)
        secret = known or new_secret()
        visitor = connection.state.visitor = visitor_with(secret)
        address = connection.state.address = connection.client.host if connection.client else ""
        # The visitor first, so that one who floods does not use up the neighbours' share.
        if (known and not self._by_visitor.allows(visitor)) or not self._by_address.allows(address):
            raise TooMany("Too many requests at once; wait a moment.")
        return secret, not known


async def _with_body_read(request: Request) -> Receive:
    """Content-Length may be absent or false, so count."""
    body = bytearray()
    try:
        async with asyncio.timeout(_UPLOAD_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > LARGEST_BODY:
                    raise TooLarge(f"That is over the limit of {LARGEST_BODY // 1000} kB.")
    except TimeoutError:
        raise TooSlow("The request took too long to arrive.") from None
    unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

    async def receive() -> Message:
        return unread.pop() if unread else await request.receive()

    return receive
