"""Lists a player's rated games from the ledger, with what each did to their rating."""

import json
from typing import Any

from typing_extensions import TypedDict

from splendor.server.infra.database import Database
from splendor.server.leagues.store import LeagueStore
from splendor.server.players.identity import Visitor
from splendor.server.players.rulings import Ruling, RulingStore
from splendor.server.players.store import ERASED
from splendor.server.ratings.glicko import START
from splendor.server.schemas import Expansion

_OWN = "FROM results WHERE visitor = ?1 AND place NOT NULL"
# Two joined players who once met have two seats of that game, and are rated by the worse place.
_PAGE = f"""SELECT sequence, table_id, seat, max(place), CAST(ended AS REAL),
        iif(json_valid(rules), json_extract(rules, '$.expansions'), NULL),
        table_id IN (SELECT id FROM tables)
    {_OWN} AND sequence < ?2 GROUP BY sequence ORDER BY sequence DESC LIMIT ?3"""
_SEATS = """SELECT table_id, seat, place, points, left_as, visitor, id, name
    FROM results LEFT JOIN players USING (visitor)
    WHERE table_id IN (SELECT value FROM json_each(?)) AND place NOT NULL ORDER BY seat"""
_RATINGS = f"""SELECT own.ended, own.rating, coalesce(earlier.rating, {START}) FROM ratings AS own
    LEFT JOIN ratings AS earlier ON earlier.visitor = ?1 AND earlier.games = own.games - 1
    WHERE own.visitor = ?1 AND own.ended BETWEEN ?2 AND ?3"""


class Finisher(TypedDict):
    seat: int
    id: str | None
    """The id of the player's page. It is null if they have been erased."""
    name: str
    place: int
    """The place from 1, as corrected if it was. A void game keeps the places that it had."""
    points: int
    left: str | None
    """How they left before the end: `resigned`, `timeout` or `deleted`."""


class PlayedIn(TypedDict):
    name: str
    id: str | None
    """It leads to the league's running games, so only the league's members are given it."""


class PastGame(TypedDict):
    """A rated game, from the side of one of its players."""

    number: int
    """Later games have higher numbers."""
    ended: float
    expansions: list[Expansion]
    own: Finisher
    rivals: list[Finisher]
    rating: int | None
    """The player's rating after the game. It is null if the game does not count."""
    change: int | None
    league: PlayedIn | None
    ruling: Ruling | None
    has_replay: bool
    table: str | None
    """It leads to the rematch and the league, so only those who played the game are given it."""


class PastGames:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._rulings, self._leagues = RulingStore(database), LeagueStore(database)

    async def table_of(self, visitor: Visitor, number: int) -> str | None:
        rows = await self._database.read(
            f"SELECT table_id {_OWN} AND sequence = ?2", visitor, number
        )
        return next((id for (id,) in rows), None)

    async def of(self, visitor: Visitor, reader: Visitor, before: int, most: int) -> list[PastGame]:
        """Returns the games numbered below `before`, newest first, as `reader` may see them."""
        if not (rows := await self._database.read(_PAGE, visitor, before, most)):
            return []
        ids, ends = [row[1] for row in rows], [row[4] for row in rows]
        all_seats = await self._database.read(_SEATS, json.dumps(ids))
        rulings, leagues = await self._rulings.of(ids), await self._played_in(visitor, reader)
        rated = await self._database.read(_RATINGS, visitor, min(ends), max(ends))
        ratings = {ended: (round(new), round(new) - round(old)) for ended, new, old in rated}
        games: list[PastGame] = []
        for number, id, seat, _, ended, expansions, has_table in rows:
            seats, ruling = [row for row in all_seats if row[0] == id], rulings.get(id)
            finishers = {row[1]: _finisher(row, ruling) for row in seats}
            rating, change = ratings.get(ended, (None, None))
            games.append(
                PastGame(
                    number=number,
                    ended=ended,
                    expansions=json.loads(expansions or "[]"),
                    own=finishers.pop(seat),
                    rivals=[*finishers.values()],
                    rating=rating,
                    change=change,
                    league=leagues.get(id),
                    ruling=ruling,
                    has_replay=bool(has_table),
                    table=id if has_table and any(row[5] == reader for row in seats) else None,
                )
            )
        return games

    async def _played_in(self, visitor: Visitor, reader: Visitor) -> dict[str | None, PlayedIn]:
        """Returns the league of each table in the player's leagues."""
        found: dict[str | None, PlayedIn] = {}
        for league in await self._leagues.of(visitor):
            is_member = reader == league.organiser or league.place_of(reader) is not None
            named = PlayedIn(name=league.name, id=league.id if is_member else None)
            found |= {pairing.table: named for pairing in league.pairings}
        return found


def _finisher(row: Any, ruling: Ruling | None) -> Finisher:
    _, seat, place, points, left, _, id, name = row
    place = ruling["places"][seat] if ruling and ruling["places"] else place
    return Finisher(seat=seat, id=id, name=name or ERASED, place=place, points=points, left=left)
