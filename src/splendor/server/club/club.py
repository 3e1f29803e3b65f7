"""The club's parts, put together and told what happens at the tables."""

import logging
from contextlib import suppress

from splendor.display.log_text import verdict
from splendor.rules.words import listed
from splendor.server.club.devices import Devices
from splendor.server.club.erasing import Eraser
from splendor.server.club.leagues import Leagues
from splendor.server.club.names import Names
from splendor.server.club.pushes import Pushes
from splendor.server.club.ratings import Rater
from splendor.server.errors import DiskTrouble
from splendor.server.limits import Limits
from splendor.server.live.executor import Executor
from splendor.server.live.live_table import LiveTable
from splendor.server.live.registry import Registry
from splendor.server.storage.database import Database
from splendor.server.storage.leagues import LeagueStore
from splendor.server.storage.players import PlayerStore
from splendor.server.storage.ratings import RatingStore
from splendor.server.storage.tables import TableStore
from splendor.server.tables.table import Table

_log = logging.getLogger(__name__)


class Club:
    def __init__(
        self,
        database: Database,
        tables: TableStore,
        registry: Registry,
        executor: Executor,
        limits: Limits,
        public_url: str,
    ) -> None:
        self.players = players = PlayerStore(database)
        self.names, self.rater = Names(players), Rater(RatingStore(database))
        self.pushes = Pushes(database, players, registry, public_url)
        self.leagues = Leagues(
            LeagueStore(database), tables, players, executor, limits, self.pushes.announce
        )
        self.eraser = Eraser(database, tables, executor, self.leagues)
        self.devices = Devices(database, registry, self.leagues, self.rater, self.eraser, limits)
        executor.listeners.append(self._follow)

    async def start(self) -> None:
        with suppress(DiskTrouble):
            await self.devices.start()
            self.rater.worker.wake()
            self.eraser.worker.wake()
            for id in await self.leagues.store.in_play():
                self.leagues.update_soon(id)

    def close(self) -> None:
        for part in (self.eraser.worker, self.leagues.worker, self.rater.worker, self.pushes):
            part.close()

    def _follow(self, before: Table, live: LiveTable) -> None:
        table = live.table
        if before.game.over:
            return
        if table.game.over or live.is_closed:
            # A table's whole id would let the log's reader watch it.
            end = verdict(table.game) if table.game.over else "It was deleted."
            _log.info("The game %s… of %r is over: %r", table.id[:4], listed(table.game.names), end)
            self.pushes.cancel(table.id)
            if table.terms.rated:
                self.rater.worker.wake()
            if table.terms.league:
                self.leagues.update_soon(table.terms.league)
        elif table.game.state.turn > before.game.state.turn or before.status == "waiting":
            self.pushes.start_turn(live)
