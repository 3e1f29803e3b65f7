"""Running leagues. A round's tables are made as soon as the round before it is decided."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from random import SystemRandom

import msgspec

from splendor.messages import Message
from splendor.server.infra.database import Statement
from splendor.server.infra.errors import Conflict, Damaged, Forbidden, NotFound, Refused, TooMany
from splendor.server.infra.limits import MOST_ENTRANTS, MOST_LEAGUES, Limits
from splendor.server.infra.workers import Worker
from splendor.server.leagues.league import Entrant, League, Outcome, Pairing
from splendor.server.leagues.pairing import next_round
from splendor.server.leagues.store import LeagueStore
from splendor.server.players.identity import Visitor
from splendor.server.players.store import ERASED, PlayerStore
from splendor.server.tables.actions.ending import Close
from splendor.server.tables.executor import Executor
from splendor.server.tables.opening import new_id, paired_table
from splendor.server.tables.store import TableStore
from splendor.server.tables.table import Denied, Table

_log = logging.getLogger(__name__)
_OUTCOMES: dict[tuple[bool, bool], Outcome] = {
    (True, False): "first",
    (False, True): "second",
    (True, True): "shared",
    (False, False): "shared",  # The game was stopped at the limit of turns.
}


class Leagues:
    def __init__(
        self,
        store: LeagueStore,
        tables: TableStore,
        players: PlayerStore,
        executor: Executor,
        limits: Limits,
        on_table: Callable[[Table], object],
    ) -> None:
        self.store, self._tables, self._players = store, tables, players
        self._executor, self._limits, self._on_table = executor, limits, on_table
        self.lock, self._due = asyncio.Lock(), set[str]()
        self.worker = Worker(self._update_one)

    def update_soon(self, id: str) -> None:
        self._due.add(id)
        self.worker.wake()

    async def current(self, id: str) -> League:
        async with self._changing(id) as league:
            return league

    async def create(self, league: League) -> None:
        async with self.lock:
            await self._require_room(league.organiser)
            await self.store.save(league)

    async def delete(self, id: str, caller: Visitor) -> None:
        """Deletes a league. Its games stay, as ordinary games between their players."""
        async with self.lock:
            _require_organiser(await self.store.find(id), caller)
            await self.store.delete(id)

    async def join(self, id: str, visitor: Visitor) -> None:
        async with self._changing(id) as league:
            if league.place_of(visitor) is not None:
                return
            if league.rounds:
                raise Conflict(Message("leagues.started"))
            if len(league.entrants) >= MOST_ENTRANTS:
                raise Conflict(Message("leagues.full", most=MOST_ENTRANTS))
            await self._require_room(visitor)
            league.entrants.append(Entrant(visitor))

    async def start(self, id: str, caller: Visitor) -> None:
        async with self._changing(id) as league:
            _require_organiser(league, caller)
            if len(league.entrants) < 2:
                raise Conflict(Message("leagues.too_few"))
            if not league.rounds:
                SystemRandom().shuffle(league.entrants)
                league.rounds.append(await asyncio.to_thread(next_round, league))
                _log.info("The league %r has started.", league.name)

    async def withdraw(self, id: str, visitor: Visitor, caller: Visitor) -> None:
        async with self._changing(id) as league:
            if caller != visitor:
                _require_organiser(league, caller)
            await self._withdraw(league, visitor)
            _log.info("A player was withdrawn from the league %r.", league.name)

    async def settle(
        self, id: str, caller: Visitor, round: int, game: int, outcome: Outcome | None
    ) -> None:
        """Gives a game that was never played an outcome, or with None a new table."""
        async with self._changing(id) as league:
            _require_organiser(league, caller)
            if round not in range(len(league.rounds)) or game not in range(
                len(league.rounds[round])
            ):
                raise NotFound(Message("leagues.no_such_game"))
            pairing = league.rounds[round][game]
            if pairing.second is None:
                raise Conflict(Message("leagues.bye"))
            if outcome is None and (round + 1 < len(league.rounds) or league.by_default(pairing)):
                raise Conflict(Message("leagues.no_new_table"))
            await self._close(league, pairing)
            if pairing.is_played:
                raise Conflict(Message("leagues.played"))
            pairing.outcome, pairing.table = outcome, None
            message = "In the league %r, game %d of round %d was settled: %s."
            _log.info(message, league.name, game + 1, round + 1, outcome or "a new table")

    async def withdraw_everywhere(self, erased: Visitor) -> None:
        """Withdraws an erased player. The first player still in takes over their leagues."""
        async with self.lock:  # This waits for any league that they were joining.
            leagues = await self.store.of(erased)
        for found in leagues:
            with suppress(NotFound, Damaged):
                async with self._changing(found.id) as league:
                    if league.organiser == erased:
                        heirs = (league.entrants[place].visitor for place in league.active)
                        league.organiser = next((h for h in heirs if h != erased), erased)
                if league.organiser == erased:
                    await self.delete(league.id, erased)

    @asynccontextmanager
    async def _changing(self, id: str) -> AsyncIterator[League]:
        """Gives a league to change, and then stores it together with any new round and tables."""
        async with self.lock:
            league = await self.store.find(id)
            before = msgspec.json.encode(league)
            await self._note_results(league)
            active = (league.entrants[place].visitor for place in league.active)
            for erased in await self._players.erased_among(active):
                await self._withdraw(league, erased)
            yield league
            while league.status == "playing" and not league.undecided:
                league.rounds.append(await asyncio.to_thread(next_round, league))
            tables, statements = await self._new_tables(league)
            if msgspec.json.encode(league) != before:
                await self.store.save(league, *statements)
        for table in tables:
            self._on_table(table)

    async def _note_results(self, league: League) -> None:
        waiting = {pairing.table: pairing for pairing in league.undecided if pairing.table}
        for id, seats in (await self.store.winners([*waiting])).items():
            waiting[id].outcome, waiting[id].is_played = _OUTCOMES[0 in seats, 1 in seats], True

    async def _new_tables(self, league: League) -> tuple[list[Table], list[Statement]]:
        due = [pairing for pairing in league.undecided if not pairing.table]
        if not due:
            return [], []
        if (await self._tables.count(league.organiser))[1] >= self._limits.server_tables:
            return [], []  # The server is full, so they are made when the league is next read.
        people = await self._players.people(entrant.visitor for entrant in league.entrants)
        tables, statements = [], []
        for pairing in due:
            places = pairing.first, pairing.second or 0
            visitors = [league.entrants[place].visitor for place in places]
            players = [(one, people[one]["name"] if one in people else ERASED) for one in visitors]
            opened = paired_table(league.rules, league.terms, players)
            pairing.table = new_id()
            tables.append(opened.new_table(pairing.table))
            statements += self._tables.creation(tables[-1], opened)
        return tables, statements

    async def _close(self, league: League, pairing: Pairing) -> None:
        """Calls off a pairing's game, or notes its result if it is over. Refuses if under way."""
        if pairing.table and not pairing.outcome:
            with suppress(NotFound, Damaged):
                await self._executor.execute(pairing.table, Close(only_before_clocks=True))
            await self._note_results(league)

    async def _withdraw(self, league: League, visitor: Visitor) -> None:
        """Takes a player out. They finish a game that is under way, and forfeit the others."""
        if (place := league.place_of(visitor)) is None or league.status == "over":
            return
        if not league.rounds:
            del league.entrants[place]
            return
        league.entrants[place].withdrawn = True
        for pairing in league.undecided:
            if place in (pairing.first, pairing.second):
                with suppress(Denied):
                    await self._close(league, pairing)
                    if not pairing.is_played:
                        pairing.outcome, pairing.table = league.by_default(pairing), None

    async def _require_room(self, visitor: Visitor) -> None:
        if await self._players.is_retired(visitor):
            raise Conflict(Message("players.just_changed"))
        if len(await self.store.of(visitor)) >= MOST_LEAGUES:
            raise TooMany(Message("leagues.too_many", most=MOST_LEAGUES))

    async def _update_one(self) -> bool:
        if self._due:
            id = self._due.pop()
            try:
                with suppress(NotFound, Damaged):
                    await self.current(id)
            except Refused:  # The worker tries again, when the disk may have room.
                self._due.add(id)
                raise
        return bool(self._due)


def _require_organiser(league: League, caller: Visitor) -> None:
    if caller != league.organiser:
        raise Forbidden(Message("leagues.not_organiser"))
