"""Running leagues. A round's tables are made as soon as the round before it is decided."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from random import SystemRandom

import msgspec
from msgspec.structs import replace

from splendor.messages import Message
from splendor.server.infra.database import Statement
from splendor.server.infra.errors import (
    Conflict,
    Damaged,
    Forbidden,
    Invalid,
    NotFound,
    Refused,
    TooMany,
)
from splendor.server.infra.limits import MOST_ENTRANTS, MOST_LEAGUES, Limits
from splendor.server.infra.workers import Worker
from splendor.server.leagues import results
from splendor.server.leagues.league import Entrant, League, Outcome, Pairing, Ruling, places_by
from splendor.server.leagues.pairing import next_round
from splendor.server.leagues.store import LeagueStore
from splendor.server.players.identity import Visitor
from splendor.server.players.rulings import RulingStore
from splendor.server.players.store import ERASED, PlayerStore
from splendor.server.tables.actions.ending import Close
from splendor.server.tables.executor import Executor
from splendor.server.tables.opening import new_id, paired_table
from splendor.server.tables.store import TableStore
from splendor.server.tables.table import Denied, Table

_log = logging.getLogger(__name__)


class Leagues:
    def __init__(
        self,
        store: LeagueStore,
        tables: TableStore,
        players: PlayerStore,
        rulings: RulingStore,
        executor: Executor,
        limits: Limits,
        on_table: Callable[[Table], object],
    ) -> None:
        self.store, self._tables, self._players, self._rulings = store, tables, players, rulings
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
            league = await self.store.find(id)
            league.note_suspensions(await self.store.suspended())
            _require_organiser(league, caller)
            if caller != league.organiser:
                raise Forbidden(Message("leagues.stand_in_cannot_delete"))
            await self.store.delete(id)

    async def join(self, id: str, visitor: Visitor) -> None:
        async with self._changing(id) as league:
            if league.place_of(visitor) is not None:
                return
            if league.rounds and not league.late_entry:
                raise Conflict(Message("leagues.started"))
            if not league.has_round_for_newcomer:
                raise Conflict(Message("leagues.no_round_left"))
            if len(league.entrants) >= MOST_ENTRANTS:
                raise Conflict(Message("leagues.full", most=MOST_ENTRANTS))
            await self._require_room(visitor)
            league.entrants.append(Entrant(visitor, missed_rounds=len(league.rounds)))

    async def set_late_entry(self, id: str, caller: Visitor, allowed: bool) -> None:
        async with self._changing(id) as league:
            _require_organiser(league, caller)
            league.late_entry = allowed

    async def start(self, id: str, caller: Visitor) -> None:
        async with self._changing(id) as league:
            _require_organiser(league, caller)
            if not league.rounds and len(league.active) < 2:
                raise Conflict(Message("leagues.too_few"))
            if not league.rounds:
                SystemRandom().shuffle(league.entrants)
                league.rounds.append(await asyncio.to_thread(next_round, league))
                _log.info("The league %r has started.", league.name)

    async def pair_again(self, id: str, caller: Visitor) -> None:
        """Replaces the latest round, so that it follows late entries and corrected results."""
        async with self._changing(id) as league:
            _require_organiser(league, caller)
            # With all the tables locked, no game can begin after others have been closed.
            async with AsyncExitStack() as locks:
                tables = []
                for table in filter(None, (pairing.table for pairing in league.undecided)):
                    with suppress(NotFound, Damaged):
                        tables.append(await locks.enter_async_context(self._executor.locked(table)))
                if not (
                    league.can_pair_again and all(one.table.is_before_clocks for one in tables)
                ):
                    raise Conflict(Message("leagues.round_has_begun"))
                for live in tables:
                    await self._executor.commit(live, Close())
            league.rounds.pop()
            for entrant in league.entrants:
                entrant.missed_rounds = min(entrant.missed_rounds, len(league.rounds))
            league.rounds.append(await asyncio.to_thread(next_round, league))
            _log.info(
                "Round %d of the league %r was paired again.", len(league.rounds), league.name
            )

    async def withdraw(self, id: str, visitor: Visitor, caller: Visitor) -> None:
        async with self._changing(id) as league:
            if caller != visitor:
                _require_organiser(league, caller)
            await self._withdraw(league, visitor)
            _log.info("A player was withdrawn from the league %r.", league.name)

    async def settle(
        self, id: str, caller: Visitor, round: int, game: int, outcome: Outcome
    ) -> None:
        """Gives an outcome to a game that was never played."""
        async with self._deciding(id, caller, round, game) as (league, pairing):
            places = results.settled_places(pairing, outcome)
            await self._reset(league, pairing)
            pairing.places = places

    async def enter(
        self, id: str, caller: Visitor, round: int, game: int, entered: results.Entered
    ) -> None:
        """Notes the result of a cardboard game. If fewer than two played, it is a walkover."""
        async with self._deciding(id, caller, round, game) as (league, pairing):
            places = results.entered_places(entered, len(pairing.players), league.rules)
            await self._reset(league, pairing)
            pairing.places = places
            if len(places) - places.count(None) > 1:
                pairing.source = "cardboard"
                pairing.points = tuple(entered.points) if entered.points else None
                pairing.absent = tuple(n for n, place in zip(pairing.players, places) if not place)

    async def replay(
        self, id: str, caller: Visitor, round: int, game: int, absent: Collection[int]
    ) -> None:
        """Gives a new table to a game that was not played at one, without the absent players."""
        async with self._deciding(id, caller, round, game) as (league, pairing):
            if not set(absent) <= set(pairing.players):
                raise Invalid(Message("leagues.not_in_game"))
            present = [one for one in pairing.players if one not in absent]
            if round + 1 < len(league.rounds) or not league.can_play(present):
                raise Conflict(Message("leagues.no_new_table"))
            await self._reset(league, pairing)
            pairing.absent = tuple(absent)
            league.leave_out_inactive(pairing)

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
                    async with self.lock:
                        await self.store.delete(league.id)

    @asynccontextmanager
    async def _changing(self, id: str) -> AsyncIterator[League]:
        """Gives a league to change, and then stores it together with any new round and tables."""
        async with self.lock:
            league = await self.store.find(id)
            before = msgspec.json.encode(league)
            await self._note_results(league)
            await self._note_rulings(league)
            await self._note_removals(league)
            yield league
            while league.status == "playing" and not league.undecided:
                league.rounds.append(await asyncio.to_thread(next_round, league))
            tables, statements = await self._new_tables(league)
            if msgspec.json.encode(league) != before:
                await self.store.save(league, *statements)
        for table in tables:
            self._on_table(table)

    @asynccontextmanager
    async def _deciding(
        self, id: str, caller: Visitor, round: int, game: int
    ) -> AsyncIterator[tuple[League, Pairing]]:
        """Gives the organiser a game to change, unless the host has ruled on it."""
        async with self._changing(id) as league:
            _require_organiser(league, caller)
            games = league.rounds[round] if round in range(len(league.rounds)) else []
            if game not in range(len(games)):
                raise NotFound(Message("leagues.no_such_game"))
            pairing = games[game]
            if pairing.is_bye:
                raise Conflict(Message("leagues.bye"))
            if pairing.ruling:
                raise Conflict(Message("leagues.ruled"))
            yield league, pairing
            message = "In the league %r, game %d of round %d was settled: %s."
            decision = f"places {pairing.places}" if pairing.places else "a new table"
            _log.info(message, league.name, game + 1, round + 1, decision)

    async def _note_results(self, league: League) -> None:
        waiting = {one.table: one for one in league.pairings if one.table and not one.places}
        for id, finishes in (await self.store.finishes([*waiting])).items():
            pairing = waiting[id]
            try:
                async with self._executor.locked(id) as live:
                    places = results.places_at(live.table)
            except (NotFound, Damaged):
                places = results.places_in_ledger(finishes, len(pairing.seated))
            pairing.places, pairing.source = pairing.by_player(places), "table"

    async def _note_rulings(self, league: League) -> None:
        """Copies the rulings in force. A game keeps its own result, for when one is undone."""
        rulings = await self._rulings.of(one.table for one in league.pairings if one.table)
        for pairing in league.pairings:
            pairing.ruling = None
            if ruling := rulings.get(pairing.table or ""):
                places = ruling["places"]
                corrected = pairing.by_player(places_by(places)) if places else None
                pairing.ruling = Ruling(ruling["reason"], corrected)

    async def _note_removals(self, league: League) -> None:
        """Withdraws erased players, and takes suspended ones out for as long as that lasts."""
        erased = await self._players.erased_among(one.visitor for one in league.entrants)
        for entrant in league.entrants.copy():
            if entrant.visitor in erased and not entrant.erased:
                entrant.erased = True
                await self._withdraw(league, entrant.visitor)
        league.note_suspensions(await self.store.suspended())
        await self._forfeit(league)

    async def _new_tables(self, league: League) -> tuple[list[Table], list[Statement]]:
        due = [pairing for pairing in league.undecided if not pairing.table]
        if league.cardboard or not due:
            return [], []
        if (await self._tables.count(league.organiser))[1] >= self._limits.server_tables:
            return [], []  # The server is full, so they are made when the league is next read.
        people = await self._players.people(entrant.visitor for entrant in league.entrants)
        terms, tables, statements = replace(league.terms, league_name=league.name), [], []
        for pairing in due:
            visitors = [league.entrants[place].visitor for place in pairing.seated]
            players = [(one, people[one]["name"] if one in people else ERASED) for one in visitors]
            opened = paired_table(league.rules, terms, players)
            pairing.table = new_id()
            tables.append(opened.new_table(pairing.table))
            statements += self._tables.creation(tables[-1], opened)
        return tables, statements

    async def _close(self, league: League, pairing: Pairing) -> None:
        """Calls off a pairing's game, or notes its result if it is over. Refuses if under way."""
        if pairing.table and not pairing.places:
            with suppress(NotFound, Damaged):
                await self._executor.execute(pairing.table, Close(only_before_clocks=True))
            await self._note_results(league)

    async def _reset(self, league: League, pairing: Pairing) -> None:
        """Closes a game's table and takes back what the organiser decided, unless it was played."""
        await self._close(league, pairing)
        if pairing.source == "table":
            raise Conflict(Message("leagues.played"))
        pairing.table = pairing.places = pairing.points = None
        pairing.source, pairing.absent = "settled", ()

    async def _withdraw(self, league: League, visitor: Visitor) -> None:
        """Takes a player out. One who joined after the latest round was paired leaves no trace."""
        if (place := league.place_of(visitor)) is None or league.status == "over":
            return
        if league.entrants[place].missed_rounds == len(league.rounds):
            del league.entrants[place]
        else:
            league.entrants[place].withdrawn = True
            await self._forfeit(league)

    async def _forfeit(self, league: League) -> None:
        """Takes the players who are out from this round's games, except from those under way."""
        for pairing in league.undecided:
            if not all(league.entrants[one].is_in for one in pairing.seated):
                with suppress(Denied):
                    await self._close(league, pairing)
                    if not pairing.places:
                        pairing.table = None
                        league.leave_out_inactive(pairing)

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
    if caller == league.organiser and league.organiser_suspended:
        raise Forbidden(Message("moderation.you_are_suspended"))
    if caller != league.acting_organiser:
        raise Forbidden(Message("leagues.not_organiser"))
