"""Finished games as the host sees them. They come from the ledger, which outlives their tables."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from typing_extensions import TypedDict

from splendor.display.text import UNNAMED
from splendor.server.infra.database import Database
from splendor.server.infra.errors import Damaged
from splendor.server.leagues.league import Places
from splendor.server.leagues.results import places_at, places_in_ledger
from splendor.server.leagues.store import LeagueStore
from splendor.server.moderation.people import People
from splendor.server.players.identity import Visitor
from splendor.server.players.results import Ruling
from splendor.server.players.rulings import RulingStore
from splendor.server.tables.store import TableStore, replay
from splendor.server.transfer.keys import IS_COPY

# In `rivals`, null stands for a person. A game on one device has one visitor in several seats.
_IS_WITH_OTHERS = """(place NOT NULL OR instr(rivals, 'null') AND NOT EXISTS (
    SELECT 1 FROM results AS other
    WHERE other.visitor = own.visitor AND other.table_id = own.table_id AND other.seat != own.seat
))"""
_SEATS = f"""SELECT table_id, sequence, ended, players, seat, visitor, points, won, place
    FROM results WHERE table_id IN (SELECT value FROM json_each(?)) AND NOT {IS_COPY}"""


class FinishedSeat(TypedDict):
    name: str
    player: str | None
    """This is the player's id. It is null for a bot, and for a person who has no name."""
    points: int | None
    place: int
    """This is the place before any ruling."""


class FinishedGame(TypedDict):
    table: str
    sequence: int
    """Games that ended later have higher numbers. Pass the last one as `before` for more."""
    ended: float
    rated: bool
    deleted: bool
    """Whether the table has been deleted, so that only its result is left."""
    seats: list[FinishedSeat]
    ruling: Ruling | None


class FinishedGames:
    def __init__(self, database: Database, tables: TableStore, people: People) -> None:
        self._database, self._tables, self._people = database, tables, people
        self._rulings, self._leagues = RulingStore(database), LeagueStore(database)

    async def between_people(
        self, visitor: Visitor | None, before: int | None = None, most: int = -1
    ) -> list[str]:
        """Returns the tables of one player's games with other people, or of all, newest first.

        Imported games are left out, as they were not played here and may be invented.
        """
        whose = "visitor = ?1" if visitor else "?1 IS NULL"
        query = f"""SELECT DISTINCT table_id, sequence FROM results AS own
            WHERE {whose} AND sequence < coalesce(?2, 1e18) AND {_IS_WITH_OTHERS}
                AND NOT {IS_COPY}
            ORDER BY sequence DESC LIMIT ?3"""
        return [id for id, _ in await self._database.read(query, visitor, before, most)]

    async def at(self, tables: Sequence[str]) -> list[FinishedGame]:
        """Returns the games of these tables in the same order, but none that has no result."""
        rows = await self._database.read(_SEATS, json.dumps(tables))
        people = await self._people.among(row[5] for row in rows)
        summaries, rulings = await self._tables.summaries(tables), await self._rulings.of(tables)
        results = defaultdict(list)
        for id, *row in rows:
            results[id].append(row)
        games: list[FinishedGame] = []
        for id in filter(results.__contains__, tables):
            sequence, ended, count, *_, rated_place = results[id][0]
            summary = summaries.get(id)
            count = max(count, len(summary.seats)) if summary else count
            seats = [
                FinishedSeat(name=UNNAMED, player=None, points=None, place=2) for _ in range(count)
            ]
            for number, seat in enumerate(summary.seats if summary else ()):
                seats[number]["name"] = seat.left_by or seat.name
                seats[number]["points"] = seat.points
                seats[number]["place"] = 1 if summary and summary.is_won_by(number) else 2
            for *_, number, visitor, points, won, place in results[id]:
                seats[number]["points"] = points
                seats[number]["place"] = place or (1 if won else 2)
                if person := people.get(visitor):
                    seats[number]["name"], seats[number]["player"] = person["name"], person["id"]
            if rated_place is None and count > 2:
                for shown, place in zip(seats, await self._unrated_places(id, count)):
                    shown["place"] = place or count
            games.append(
                {
                    "table": id,
                    "sequence": sequence,
                    "ended": ended,
                    "rated": rated_place is not None,
                    "deleted": summary is None,
                    "seats": seats,
                    "ruling": rulings.get(id),
                }
            )
        return games

    async def _unrated_places(self, id: str, seats: int) -> Places:
        """The ledger has no places for an unrated game, so they come from its table or league."""
        with suppress(Damaged):
            if history := await self._tables.history(id):
                return places_at(await asyncio.to_thread(replay, id, history))
        if places := await self._leagues.places_at(id):
            return places
        return places_in_ledger((await self._leagues.finishes([id])).get(id, {}), seats)
