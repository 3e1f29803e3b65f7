"""Keeps the engine away from the positions of rated games that are still being played."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress

from splendor.messages import Message
from splendor.rules.game import Game
from splendor.rules.position import AnyPosition
from splendor.server.fairplay.statements import extends_trail, is_guarded, tracing
from splendor.server.fairplay.trails import Sight, Trail, games_with
from splendor.server.infra.database import Database
from splendor.server.infra.errors import Conflict, Damaged, DiskTrouble
from splendor.server.tables.live import LiveTable
from splendor.server.tables.store import TableStore, replay
from splendor.server.tables.table import Table

LATEST_STEPS = 10
"""A position is also refused if it was reached from a refused one within this many steps."""


class InPlay(Conflict):
    """Raised for a position of a running rated game. It does not say which game that is."""


class RunningGames:
    """Holds the trail of every running rated game, whether or not its table is in memory."""

    def __init__(self, database: Database, tables: TableStore) -> None:
        self._database, self._tables = database, tables
        self._trails: dict[str, Trail] = {}
        self.on_end: Callable[[], object] = lambda: None
        """It is called when the positions of a game may be analysed again."""

    async def start(self) -> None:
        with suppress(DiskTrouble):
            for id, packed in await self._database.read("SELECT * FROM running_games"):
                try:
                    self._trails[id] = Trail(packed)
                except (TypeError, ValueError):  # It is damaged, or an upgrade has left it empty.
                    with suppress(Damaged, DiskTrouble):
                        self.add(table := replay(id, await self._tables.history(id)))
                        await self._database.write(*tracing(table))

    def add(self, table: Table) -> None:
        """Notes a table that comes into memory. Nobody can have seen a new table before that."""
        if is_guarded(table):
            self._trails[table.id] = Trail.of(table.game)

    def follow(self, before: Table, live: LiveTable) -> None:
        if not before.terms.rated:
            return
        is_deleted = live.is_closed and live.table is before
        if is_deleted or not is_guarded(live.table):
            if self._trails.pop(before.id, None):
                self.on_end()
        elif extends_trail(before, live.table):
            self.add(live.table)

    async def require_free(self, game: Game) -> None:
        """Raises `InPlay` unless the engine may look at the game's present position."""
        await self._require_free(_positions(game, max(0, game.step_count - LATEST_STEPS)))

    async def require_free_at(self, table: Table) -> None:
        """Raises `InPlay` unless the engine may give a hint or play at this table."""
        if not _was_shuffled_here(table):
            await self.require_free(table.game)

    async def require_reviewable(self, table: Table) -> None:
        """Raises `InPlay` unless the engine may look at every position of this table's game."""
        if not _was_shuffled_here(table):
            await self._require_free(_positions(table.game, 0))

    async def _require_free(self, positions: Iterable[AnyPosition]) -> None:
        if not (trails := self._trails.copy()):
            return
        found = await asyncio.to_thread(games_with, trails, map(Sight.of, positions))
        if any(id in self._trails for id in found):  # A game may have ended meanwhile.
            raise InPlay(Message("analysis.rated_game_in_play"))


def _was_shuffled_here(table: Table) -> bool:
    """Says whether nobody chose the table's cards. A solo deal can be chosen by its code."""
    return table.origin == "shuffle" and not table.is_transferred and not table.challenge


def _positions(game: Game, first: int) -> list[AnyPosition]:
    return [*(before for before, _, _ in game.steps(first)), game.state]
