"""Finished games as the host sees them. They come from the ledger, which outlives their tables."""

import json
from collections import defaultdict
from collections.abc import Sequence

from typing_extensions import TypedDict

from splendor.display.text import UNNAMED
from splendor.server.infra.database import Database
from splendor.server.moderation.people import People
from splendor.server.players.identity import Visitor
from splendor.server.players.results import Ruling
from splendor.server.players.rulings import RulingStore
from splendor.server.tables.store import TableStore

# In `rivals`, null stands for a person. A game on one device has one visitor in several seats.
_IS_WITH_OTHERS = """(place NOT NULL OR instr(rivals, 'null') AND NOT EXISTS (
    SELECT 1 FROM results AS other
    WHERE other.visitor = own.visitor AND other.table_id = own.table_id AND other.seat != own.seat
))"""
_SEATS = """SELECT table_id, sequence, ended, players, seat, visitor, points, won, place
    FROM results WHERE table_id IN (SELECT value FROM json_each(?))"""


class FinishedSeat(TypedDict):
    name: str
    player: str | None
    """This is the player's id. It is null for a bot, and for a person who has no name."""
    points: int | None
    place: int
    """This is the place before any ruling. In an unrated game, all who did not win share one."""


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
        self._rulings = RulingStore(database)

    async def between_people(
        self, visitor: Visitor | None, before: int | None = None, most: int = -1
    ) -> list[str]:
        """Returns the tables of one player's games with other people, or of all, newest first."""
        whose = "visitor = ?1" if visitor else "?1 IS NULL"
        query = f"""SELECT DISTINCT table_id, sequence FROM results AS own
            WHERE {whose} AND sequence < coalesce(?2, 1e18) AND {_IS_WITH_OTHERS}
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
