"""Web pushes that tell a player of their turn."""

import asyncio
import base64
import json
import logging
import re
import secrets
from collections.abc import Container
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from splendor.server.errors import Invalid, Refused
from splendor.server.players.devices import Caller
from splendor.server.players.identity import Visitor
from splendor.server.schemas.club import Subscription
from splendor.server.storage.database import Database
from splendor.server.storage.players import PlayerStore
from splendor.server.storage.settings import setting
from splendor.server.tables.table import Table

# A visitor names the address, so it must be no way to make the server call anywhere else.
SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)/[!-~]*"
)
_MOST_WAITING = 1_000
_TIMEOUT_SECONDS = 10
_KEPT_SECONDS = 3 * 24 * 60 * 60
_GONE = 404, 410

_log = logging.getLogger(__name__)


class Pushes:
    def __init__(self, database: Database, store: PlayerStore, public_url: str) -> None:
        self._database, self._store = database, store
        host = re.match(r"https://[\w-]+\.[\w.-]+", public_url)
        self._sender = host[0] if host else "mailto:splendor@localhost"
        self._threads = ThreadPoolExecutor(2, "push")
        self._tasks: set[asyncio.Task[None]] = set()
        self._key: str | None = None

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def public_key(self) -> str:
        return await asyncio.to_thread(_public_key, await self._private_key())

    async def subscribe(self, caller: Caller, subscription: Subscription | None) -> None:
        if subscription and not SERVICES.fullmatch(subscription.endpoint):
            raise Invalid("Pushes go only to the services of Chrome, Firefox, Safari and Edge.")
        await self._store.subscribe(
            caller, subscription.model_dump_json() if subscription else None
        )

    def announce(self, table: Table, present: Container[Visitor] = ()) -> None:
        """To the person to move. In a slow game, an open tab does not mean that they are there."""
        player = table.player_at(table.game.state.mover)
        if not player or (player in present and not table.terms.is_slow):
            return
        if table.kind == "link" and table.status == "playing" and len(self._tasks) < _MOST_WAITING:
            task = asyncio.create_task(self._tell(player, table))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _tell(self, player: Visitor, table: Table) -> None:
        rivals = [table.game.names[s] for s in table.seats if s not in table.seats_held_by(player)]
        message = json.dumps({"table": table.id, "rivals": rivals})
        with suppress(Refused):
            for device in await self._store.devices(player):
                if wanted := device.subscription:
                    arguments = wanted, message, await self._private_key(), self._sender
                    status = await asyncio.wrap_future(self._threads.submit(_send, *arguments))
                    if status in _GONE:
                        await self._store.unsubscribe(device.device, wanted)

    async def _private_key(self) -> str:
        """Of the server, for VAPID. Any 31 bytes are a key on the curve P-256."""
        if not self._key:
            fresh = _text(secrets.token_bytes(31).rjust(32, b"\0"))
            self._key = await setting(self._database, "push key", fresh)
        return self._key


def _text(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _public_key(private_key: str) -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid

    key = Vapid.from_raw(private_key.encode()).public_key
    return _text(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def _send(subscription: str, message: str, private_key: str, sender: str) -> int | None:
    """The service's status, if it answers."""
    import requests
    from py_vapid import Vapid
    from pywebpush import webpush

    try:
        with requests.Session() as session:
            session.max_redirects = 0
            webpush(
                json.loads(subscription),
                message,
                vapid_private_key=Vapid.from_raw(private_key.encode()),
                vapid_claims={"sub": sender},
                timeout=_TIMEOUT_SECONDS,
                ttl=_KEPT_SECONDS,
                requests_session=session,
            )
    except Exception as error:
        status: int | None = getattr(getattr(error, "response", None), "status_code", None)
        _log.info("A push failed: %s.", status or type(error).__name__)  # Its text has the address.
        return status
    return None
