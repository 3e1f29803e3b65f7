"""Keeps a link to each bot that has an account, and ends the connections that may not go on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from starlette.status import WS_1008_POLICY_VIOLATION

from splendor.messages import Message
from splendor.server.infra.errors import Refused
from splendor.server.ladder.accounts import Account, Accounts
from splendor.server.ladder.link import Link
from splendor.server.ladder.store import LadderStore
from splendor.server.tables.live import Socket


class Connections:
    def __init__(self, accounts: Accounts, store: LadderStore, uptime: Callable[[], float]) -> None:
        self._accounts, self._store, self._uptime = accounts, store, uptime
        self.links: dict[str, Link] = {}
        self._admitted: dict[str, str | None] = {}
        """This holds the hash of the key with which each bot last connected."""

    def follow_accounts(self) -> None:
        """Disconnects each bot that was deleted, has a new key, or whose owner is barred."""
        accounts = self._accounts.by_id
        for id, link in self.links.items():
            account = accounts.get(id)
            if not account or account.is_barred or account.key_hash != self._admitted.get(id):
                link.disconnect(WS_1008_POLICY_VIOLATION)
        self.links = {id: self.links.get(id) or Link(self._uptime) for id in accounts}
        self._admitted = {id: key for id, key in self._admitted.items() if id in accounts}

    @contextmanager
    def connected(self, account: Account, socket: Socket) -> Iterator[Link]:
        link = self.links[account.id]
        link.attach(socket)
        self._admitted[account.id] = account.key_hash
        try:
            yield link
        finally:
            if link.socket is socket:
                link.detach()

    def is_online(self, bot: str) -> bool:
        return bot in self.links and self.links[bot].is_online

    async def note_fault(self, bot: str, game: str | None, reason: Message) -> None:
        with suppress(Refused):  # The bot's client has been told, so a full disk loses little.
            await self._store.add_fault(bot, game, reason)
