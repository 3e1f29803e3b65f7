"""Plays a connected bot's moves at the tables of people. These games are never rated."""

import asyncio
import hashlib
import time
from collections.abc import Awaitable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from splendor.bots.outside import HANG_SECONDS, TimeBank
from splendor.bots.protocol import Terms
from splendor.messages import Message
from splendor.rules.moves import Move
from splendor.server.infra.errors import Conflict, TooMany
from splendor.server.infra.limits import Limits
from splendor.server.ladder.accounts import Account, Accounts
from splendor.server.ladder.connections import Connections
from splendor.server.ladder.link import BotFault
from splendor.server.ladder.names import is_marked, marked
from splendor.server.players.identity import Visitor
from splendor.server.tables.opening import Opened
from splendor.server.tables.table import Table

COUNTED_SECONDS = 15 * 60
"""A table counts toward a bot's limits for this long, so forgotten ones keep nobody out."""


class _Admitted(NamedTuple):
    time: float
    bots: frozenset[str]
    host: Visitor
    address: str


class Challenges:
    def __init__(
        self, accounts: Accounts, connections: Connections, levels: Sequence[str], limits: Limits
    ) -> None:
        self._accounts, self._connections, self._levels = accounts, connections, levels
        self._limits = limits
        self._admitted: dict[str, _Admitted] = {}
        self._asking: dict[str, Table] = {}
        """These tables, by their ids, wait for a bot's move."""

    def for_seat(self, bot: str) -> str:
        """Returns a connected bot's name with its mark, and that of any other bot as it is.

        A connected bot is refused unless it is online.
        """
        if bot in self._levels:  # The server may have been given a bot of this name since.
            return bot
        account = self._account(bot) or self._account(marked(bot))
        if account and self._connections.is_online(account.id):
            return marked(account.name)
        if account or is_marked(bot):
            raise Conflict(Message("ladder.offline", name=account.name if account else bot))
        return bot

    def with_accounts(self, opened: Opened, bots: Sequence[str]) -> Opened:
        """Notes in a new table which accounts the names of its bots stand for."""
        ids = {account.id for bot in bots if (account := self._account(bot))}
        return replace(opened, bot_accounts=tuple(sorted(ids)))

    def admit(self, table: Table, address: str) -> None:
        """Counts a new table, or refuses it if a bot has too many, in all or with this caller."""
        if not table.bot_accounts:
            return
        now, limits = time.monotonic(), self._limits
        self._admitted = {
            id: one for id, one in self._admitted.items() if now < one.time + COUNTED_SECONDS
        }
        for bot in table.bot_accounts:
            name = self._accounts.find(bot).name
            others = [one for one in self._admitted.values() if bot in one.bots]
            if sum(one.host == table.host for one in others) >= limits.visitor_bot_tables:
                raise TooMany(Message("ladder.too_many_challenges", name=name))
            nearby = sum(one.address == address for one in others)
            if len(others) >= limits.bot_tables or nearby >= limits.address_bot_tables:
                raise TooMany(Message("ladder.bot_is_busy", name=name))
        self._admitted[table.id] = _Admitted(now, table.bot_accounts, table.host, address)

    @property
    def offered(self) -> list[str]:
        """Returns every bot that can be given a seat at a new table."""
        online = (
            one for one in self._accounts.by_id.values() if self._connections.is_online(one.id)
        )
        return [*self._levels, *(marked(one.name) for one in online)]

    def wait_for(self, bot: str) -> Awaitable[None] | None:
        """Waits for a bot that has just gone offline. Returns None for any other."""
        account = self._account(bot)
        if account and (link := self._connections.links[account.id]).may_return:
            return asyncio.create_task(link.wait_for_return())
        return None

    async def move(self, bot: str, table: Table, seconds: float) -> Move | None:
        """Returns the bot's move, or None if it forfeits or the game has ended meanwhile."""
        if not (account := self._seated(bot, table)):
            return None
        link, fault = self._connections.links[account.id], Message("ladder.fault.away")
        if link.is_ready or link.may_return:
            terms, bank = Terms(_game_id(table), round(seconds, 3)), TimeBank(HANG_SECONDS)
            self._asking[table.id] = table

            def is_wanted() -> bool:
                return self._asking.get(table.id) is table

            try:
                return await link.ask_for_table(terms, table.game, bank, is_wanted)
            except BotFault as error:
                fault = error.message
            finally:
                if is_wanted():
                    del self._asking[table.id]
        await self._connections.note_fault(account.id, None, fault)
        return None

    def game_ended(self, table: Table) -> None:
        """Call it when a game is over or deleted."""
        self._asking.pop(table.id, None)
        self._admitted.pop(table.id, None)
        game = table.game
        for seat, bot in game.bots.items() if game.over else ():
            if account := self._seated(bot.name, table):
                # A game that was stopped has no winner, and is shared by all.
                sharers = game.winners or table.seats
                self._connections.links[account.id].send(
                    "result",
                    game=_game_id(table),
                    rival=None,
                    seat=seat,
                    score=(seat in sharers) / len(sharers),
                    points=[player.points for player in game.state.players],
                    termination=game.termination and game.termination.cause,
                )

    def _seated(self, bot: str, table: Table) -> Account | None:
        account = self._account(bot)
        return account if account and account.id in table.bot_accounts else None

    def _account(self, bot: str) -> Account | None:
        return next((one for one in self._accounts.by_id.values() if marked(one.name) == bot), None)


def _game_id(table: Table) -> str:
    """With the table's own id, the bot's owner could watch it, and see who plays there."""
    return hashlib.sha256(table.id.encode()).hexdigest()[:12]
