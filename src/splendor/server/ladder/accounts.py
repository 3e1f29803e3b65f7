"""Bot accounts. Each belongs to a player, and has a key with which a program can only play."""

import asyncio
import time
from collections.abc import Callable, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from splendor.bots.wire import KEY_PREFIX
from splendor.display.text import UNNAMED
from splendor.messages import Message
from splendor.server.infra.database import Database, Statement
from splendor.server.infra.errors import (
    Conflict,
    Forbidden,
    Invalid,
    NotFound,
    TooMany,
    Unidentified,
)
from splendor.server.infra.limits import Limits
from splendor.server.ladder.names import LONGEST_BOT_NAME, is_marked
from splendor.server.players.identity import Visitor, device_with, new_secret, random_letters
from splendor.server.players.names import checked_name, hashes_of, looks_like_any
from splendor.server.players.store import ERASED, PlayerStore

FORMER_BOT = "Former bot"

_ACCOUNTS = """SELECT id, bots.visitor, name, key_hash,
    bots.visitor IN (SELECT visitor FROM suspensions), reason
    FROM bots LEFT JOIN host_log ON number = removal ORDER BY created"""


class Account(NamedTuple):
    id: str
    owner: Visitor
    name: str
    key_hash: str | None
    """It is None if the key was voided, until the owner replaces it."""
    is_barred: bool
    """This is true while the owner is suspended."""
    removed_for: str | None
    """This is the host's reason, if the host has removed the bot."""


class Accounts:
    def __init__(self, database: Database, limits: Limits, levels: Sequence[str]) -> None:
        self._database, self._limits = database, limits
        self._reserved = [*levels, UNNAMED, ERASED, FORMER_BOT]
        self._changing, self._loading = asyncio.Lock(), asyncio.Lock()
        self.by_id: dict[str, Account] = {}
        self.removed: dict[str, Account] = {}
        """These bots are treated as deleted, but keep their names in case the host undoes that."""
        self.on_load: Callable[[], object] = lambda: None

    async def load(self) -> None:
        """Reads the accounts again. Call it after any change of them or of their owners."""
        async with self._loading:
            rows = await self._database.read(_ACCOUNTS)
            accounts = [Account(*row) for row in rows]
            self.by_id = {one.id: one for one in accounts if not one.removed_for}
            self.removed = {one.id: one for one in accounts if one.removed_for}
            self.on_load()

    @property
    def _all(self) -> list[Account]:
        return [*self.by_id.values(), *self.removed.values()]

    def owned_by(self, owner: Visitor) -> list[Account]:
        return [account for account in self.by_id.values() if account.owner == owner]

    def find(self, id: str, owner: Visitor | None = None) -> Account:
        """Returns a bot. If an `owner` is given, the bots of others are not found."""
        account = self.by_id.get(id)
        if not account or owner not in (None, account.owner):
            raise NotFound(Message("ladder.no_such_bot"))
        return account

    def with_key(self, key: str) -> Account:
        wanted = device_with(key)
        account = next((one for one in self._all if one.key_hash == wanted), None)
        if not account:
            raise Unidentified(Message("ladder.wrong_key"))
        if account.removed_for:
            raise Forbidden(Message("ladder.removed", reason=account.removed_for))
        if account.is_barred:
            raise Forbidden(Message("ladder.owner_barred"))
        return account

    async def create(self, owner: Visitor, typed: str) -> tuple[Account, str]:
        """Returns the new account and its key, of which only a hash is stored."""
        id, key = random_letters(10), _new_key()
        async with self._changing:
            if len(self.owned_by(owner)) >= self._limits.visitor_bots:
                raise TooMany(Message("ladder.too_many_bots", most=self._limits.visitor_bots))
            if len(self.by_id) >= self._limits.server_bots:
                raise TooMany(Message("ladder.server_full"))
            row = id, owner, await self._free_name(typed), device_with(key), time.time()
            await self._change(("INSERT INTO bots VALUES (?, ?, ?, ?, ?, NULL)", row))
        return self.find(id), key

    async def replace_key(self, account: Account) -> str:
        key = _new_key()
        update = "UPDATE bots SET key_hash = ? WHERE id = ?"
        await self._change((update, (device_with(key), account.id)))
        return key

    async def delete(self, account: Account) -> None:
        await self._change(("DELETE FROM bots WHERE id = ?", [account.id]))

    async def set_removed(self, id: str, is_removed: bool, log: Callable[[Connection], int]) -> int:
        """Removes or restores a bot. Returns the number of the log entry that `log` adds."""

        def work(database: Connection) -> int:
            number = log(database)
            removal = number if is_removed else None
            database.execute("UPDATE bots SET removal = ? WHERE id = ?", (removal, id))
            return number

        number = await self._database.transact(work)
        await self.load()
        return number

    async def _change(self, statement: Statement) -> None:
        await self._database.write(statement)
        await self.load()

    async def _free_name(self, typed: str) -> str:
        if len(" ".join(typed.split())) > LONGEST_BOT_NAME:
            raise Invalid(Message("players.name_too_long", most=LONGEST_BOT_NAME))
        name = checked_name(typed)
        players = PlayerStore(self._database)
        if hashes_of(name) & await players.reserved_names():
            raise Conflict(Message("moderation.name_is_reserved"))
        people = (await players.everyone()).values()
        taken = [*(one["name"] for one in people), *(one.name for one in self._all)]
        if is_marked(name) or await asyncio.to_thread(looks_like_any, name, self._reserved):
            raise Invalid(Message("ladder.name_reserved"))
        if await asyncio.to_thread(looks_like_any, name, taken):
            raise Conflict(Message("ladder.name_taken"))
        return name


def _new_key() -> str:
    return KEY_PREFIX + new_secret()
