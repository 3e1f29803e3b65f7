"""Plays a connected bot's moves at the tables of people. These games are never rated."""

import asyncio
import hashlib
from collections.abc import Awaitable, Sequence

from splendor.bots.outside import HANG_SECONDS, TimeBank
from splendor.bots.protocol import Terms
from splendor.messages import Message
from splendor.rules.moves import Move
from splendor.server.infra.errors import Conflict
from splendor.server.ladder.accounts import Account, Accounts
from splendor.server.ladder.connections import Connections
from splendor.server.ladder.link import BotFault
from splendor.server.ladder.names import is_marked, marked
from splendor.server.tables.table import Table


class Challenges:
    def __init__(self, accounts: Accounts, connections: Connections, levels: Sequence[str]) -> None:
        self._accounts, self._connections, self._levels = accounts, connections, levels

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
        """Returns the bot's move, or None if it forfeits."""
        if not (account := self._account(bot)):
            return None
        link, fault = self._connections.links[account.id], Message("ladder.fault.away")
        if link.is_ready or link.may_return:
            try:
                terms = Terms(_game_id(table), round(seconds, 3))
                return await link.ask(terms, table.game, TimeBank(HANG_SECONDS))
            except BotFault as error:
                fault = error.message
        await self._connections.note_fault(account.id, None, fault)
        return None

    def game_ended(self, table: Table) -> None:
        game = table.game
        for seat, bot in game.bots.items() if game.over else ():
            if account := self._account(bot.name):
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

    def _account(self, bot: str) -> Account | None:
        return next((one for one in self._accounts.by_id.values() if marked(one.name) == bot), None)


def _game_id(table: Table) -> str:
    """With the table's own id, the bot's owner could watch it, and see who plays there."""
    return hashlib.sha256(table.id.encode()).hexdigest()[:12]
