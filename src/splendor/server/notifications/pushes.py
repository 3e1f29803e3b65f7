"""Web pushes that tell a player of their turn: when one is due, and when it is tried again."""

import asyncio
import json
import math
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from splendor.messages import Message
from splendor.server.infra.database import Database, setting
from splendor.server.infra.errors import Invalid, Refused
from splendor.server.notifications import web_push
from splendor.server.notifications.web_push import Subscription
from splendor.server.players.identity import Caller, Device, Visitor
from splendor.server.players.store import PlayerStore
from splendor.server.tables.live import LiveTable
from splendor.server.tables.registry import Registry
from splendor.server.tables.table import Table

NOTICE_SECONDS = 10.0
"""Whoever looks away this soon after their turn starts may not have seen it.

It is well above the time that it takes to find that a silent socket is dead.
"""
RETRY_SECONDS = 1, 3, 10, 30, 100, 300, 1_000, 3_000
"""The pause before each further try, unless the service asks for a longer one."""

_MOST_WAITING = 5_000
_UNTIMED_TTL = 3 * 24 * 60 * 60


class Pushes:
    def __init__(
        self, database: Database, store: PlayerStore, registry: Registry, public_url: str
    ) -> None:
        self._database, self._store, self._registry = database, store, registry
        self._subject = web_push.subject_for(public_url)
        self._threads = ThreadPoolExecutor(4, "push")
        self._tasks: dict[str, asyncio.Task[None]] = {}
        """Holds the push that is under way for each table."""
        self._key: str | None = None

    def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def public_key(self) -> str:
        return await asyncio.to_thread(web_push.public_key, await self._private_key())

    async def subscribe(self, caller: Caller, subscription: Subscription | None) -> None:
        if subscription and not web_push.SERVICES.fullmatch(subscription.endpoint):
            raise Invalid(Message("players.unknown_push_service"))
        await self._store.subscribe(
            caller, subscription.model_dump_json() if subscription else None
        )

    def start_turn(self, live: LiveTable) -> None:
        """Tells the person to move, now or as soon as it turns out that they are not looking."""
        table, player = live.table, _awaited(live.table)
        self.cancel(table.id)
        if not player:
            return
        if not _is_attending(live, player):
            self.announce(table)
            return
        steps, until = table.game.step_count, time.monotonic() + NOTICE_SECONDS

        def looked_away(now: Table, visitor: Visitor) -> None:
            nonlocal until
            if visitor == player and time.monotonic() < until:
                until = 0
                if now.game.step_count == steps:
                    self.announce(now)

        live.on_look_away = looked_away

    def announce(self, table: Table) -> None:
        """Tells the person to move, on each of their devices that has asked for it."""
        self.cancel(table.id)
        if (player := _awaited(table)) and len(self._tasks) < _MOST_WAITING:
            self._tasks[table.id] = asyncio.create_task(self._tell(player, table))

    def cancel(self, table_id: str) -> None:
        """Gives up the push of a turn that has passed."""
        if task := self._tasks.pop(table_id, None):
            task.cancel()

    async def _tell(self, player: Visitor, table: Table) -> None:
        try:
            with suppress(Refused):
                devices = await self._subscriptions(player)
                await asyncio.gather(*(self._deliver(player, one, table.id) for one in devices))
        finally:
            if self._tasks.get(table.id) is asyncio.current_task():
                del self._tasks[table.id]

    async def _deliver(self, player: Visitor, device: Device, table_id: str) -> None:
        """Each try looks again at the table and the device, since either may have changed."""
        with suppress(Refused):
            key = await self._private_key()
            for pause in (*RETRY_SECONDS, math.inf):
                subscription = (await self._subscriptions(player)).get(device)
                live = await self._registry.find(table_id)
                if not subscription or _awaited(live.table) != player:
                    return
                if _is_attending(live, player):
                    return
                message = _message(live, player)
                job = self._threads.submit(web_push.send, subscription, message, key, self._subject)
                answer = await asyncio.wrap_future(job)
                if answer.is_gone:
                    await self._store.unsubscribe(device, subscription)
                wait = max(pause, answer.retry_after)
                if not answer.is_worth_retrying or wait >= message.ttl:
                    return
                await asyncio.sleep(wait)

    async def _subscriptions(self, player: Visitor) -> dict[Device, str]:
        devices = await self._store.devices(player)
        return {one.device: one.subscription for one in devices if one.subscription}

    async def _private_key(self) -> str:
        if not self._key:
            self._key = await setting(self._database, "push key", web_push.new_private_key())
        return self._key


def _awaited(table: Table) -> Visitor | None:
    """Returns the person to move, if this is a running game by link."""
    is_running = table.kind == "link" and table.status == "playing"
    return table.player_at(table.game.state.mover) if is_running else None


def _is_attending(live: LiveTable, player: Visitor) -> bool:
    """Whether the player is watching the table. In a game of days, an open page proves nothing."""
    return not live.table.terms.is_slow and live.is_seen_by(player)


def _message(live: LiveTable, player: Visitor) -> web_push.Push:
    table, seconds = live.table, live.mover_seconds
    rivals = [table.game.names[s] for s in table.seats if s not in table.seats_held_by(player)]
    # A league's game waits for its players to come, however short its clock.
    if seconds is None or (table.terms.league and table.is_before_clocks):
        seconds = max(seconds or 0, _UNTIMED_TTL)
    return web_push.Push(
        text=json.dumps({"table": table.id, "rivals": rivals}),
        ttl=min(math.ceil(seconds), web_push.LONGEST_TTL),
        urgency="normal" if table.terms.is_slow else "high",
        topic=f"{player} {table.id}",
    )
