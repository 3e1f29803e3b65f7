"""Rating the ledger's games in order, and storing the ratings."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple

import msgspec

from splendor.messages import Message
from splendor.server.infra.database import Database, Statement
from splendor.server.infra.errors import NotReady
from splendor.server.infra.workers import Worker
from splendor.server.players.identity import Visitor
from splendor.server.ratings.glicko import Finish, Standing, after_game

HISTORY, RIVALS = 200, 50
"""A player's page shows at most this many past ratings, and this many rivals."""
REBUILD: list[Statement] = [
    *((f"DELETE FROM {table}", ()) for table in ("ratings", "standings", "unrated")),
    (
        "INSERT INTO unrated SELECT table_id, min(sequence) FROM counted_results"
        " WHERE place NOT NULL GROUP BY table_id",
        (),
    ),
]

_STANDING = ", ".join(Standing._fields)
_SAVE = f"""REPLACE INTO standings (visitor, is_provisional, rank_key, {_STANDING})
    VALUES (?, ?, ?{", ?" * len(Standing._fields)})"""
_ENDED = "SELECT min(ended) FROM results WHERE table_id = unrated.table_id"
_FINISHES = """SELECT json_group_array(json_array(visitor, place, won, left_as NOT NULL))
    FROM counted_results WHERE table_id = unrated.table_id AND place NOT NULL"""
_BY_EXPANSIONS = """
    SELECT coalesce(json_extract(rules, '$.expansions'), '[]'), count(*), sum(won)
    FROM counted_results WHERE visitor = ? AND place NOT NULL AND json_valid(rules)
    GROUP BY 1 ORDER BY 2 DESC, 1
"""
_MET = f"""FROM (
    SELECT other.visitor, sum(own.place < other.place) AS ahead,
        sum(own.place = other.place) AS level, sum(own.place > other.place) AS behind
    FROM counted_results AS own JOIN counted_results AS other USING (table_id)
    WHERE own.visitor = ? AND own.place NOT NULL AND other.place NOT NULL
        AND other.visitor != own.visitor
    GROUP BY other.visitor ORDER BY count(*) DESC LIMIT {RIVALS}
) JOIN players USING (visitor)"""
_UNSUSPENDED = "WHERE visitor NOT IN (SELECT visitor FROM suspensions)"

_GAMES_AT_ONCE = 200
_PATIENCE_SECONDS = 2


class RatedGame(NamedTuple):
    table: str
    ended: float
    finishes: list[Finish]


class RatingStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def unrated(self, most: int) -> list[RatedGame]:
        """Returns the next games to rate, in the order in which they entered the ledger."""
        query = f"SELECT table_id, ({_ENDED}), ({_FINISHES}) FROM unrated ORDER BY sequence LIMIT ?"
        games = []
        for table, ended, text in await self._database.read(query, most):
            games.append(RatedGame(table, ended, []))
            with suppress(ValueError):  # A damaged row costs only its game.
                games[-1].finishes.extend(
                    msgspec.json.decode(text, type=list[Finish], strict=False)
                )
        return games

    async def standings_of(self, visitors: Iterable[Visitor]) -> dict[Visitor, Standing]:
        source = "FROM standings WHERE visitor IN (SELECT value FROM json_each(?))"
        query = f"SELECT visitor, {_STANDING} {source}"
        rows = await self._database.read(query, msgspec.json.encode([*visitors]).decode())
        return {visitor: Standing(*rest) for visitor, *rest in rows}

    async def save(self, rated: Sequence[tuple[RatedGame, Mapping[Visitor, Standing]]]) -> None:
        statements: list[Statement] = []
        for game, standings in rated:
            statements.append(("DELETE FROM unrated WHERE table_id = ?", [game.table]))
            for visitor, standing in standings.items():
                history = visitor, standing.games, game.ended, standing.rating
                statements += [
                    ("INSERT INTO ratings VALUES (?, ?, ?, ?)", history),
                    (_SAVE, (visitor, *standing.rank_key, *standing)),
                ]
        await self._database.write(*statements)

    async def forget(self) -> None:
        await self._database.write(*REBUILD)

    async def best(self, limit: int, offset: int) -> list[tuple[str, str, Standing]]:
        """Returns the id, name and standing of players, in the order of `Standing.rank_key`."""
        order = "is_provisional, rank_key, id"
        rows = (
            f"SELECT * FROM standings JOIN players USING (visitor) {_UNSUSPENDED} ORDER BY {order}"
        )
        columns = "id", "name", "rating", "deviation", "games", "wins"
        source = f"FROM ({rows} LIMIT ? OFFSET ?)"
        found = await self._database.read_many(columns, source, limit, offset)
        players = [(id, name, Standing(*rest)) for id, name, *rest in found]
        return sorted(players, key=lambda player: (player[2].rank_key, player[0]))

    async def history(self, visitor: Visitor) -> list[Any]:
        """Returns the player's number of games, time and rating after each game, oldest first."""
        rows = f"SELECT * FROM ratings WHERE visitor = ? ORDER BY games DESC LIMIT {HISTORY}"
        return sorted(
            await self._database.read_many(("games", "ended", "rating"), f"FROM ({rows})", visitor)
        )

    async def by_expansions(self, visitor: Visitor) -> list[Any]:
        """Returns each set of expansions as JSON, with the player's rated games and wins in it."""
        return await self._database.read(_BY_EXPANSIONS, visitor)

    async def rivals(self, visitor: Visitor) -> list[Any]:
        """Returns each rival's id and name, and how often the player was ahead, level or behind."""
        columns = "id", "name", "ahead", "level", "behind"
        found = await self._database.read_many(columns, _MET, visitor)
        return sorted(found, key=lambda row: (-sum(row[2:]), row[0]))


class Rater:
    def __init__(self, store: RatingStore) -> None:
        self.store, self.worker = store, Worker(self._rate_some)
        self.lock = asyncio.Lock()
        """Whoever changes the results or the stored ratings must hold this lock."""

    async def current(self) -> RatingStore:
        """Returns the store once every finished game has been rated."""
        if not await self.worker.finishes_within(_PATIENCE_SECONDS):
            raise NotReady(Message("players.ratings_not_ready"))
        return self.store

    async def rebuild(self) -> None:
        async with self.lock:
            await self.store.forget()
        await asyncio.shield(self.worker.wake())

    @asynccontextmanager
    async def up_to_date(self) -> AsyncIterator[None]:
        """Holds the lock with every game rated. Games that are queued meanwhile are rated next."""
        while await self._rate_some():  # A long rebuild lets others have the lock in between.
            pass
        async with self.lock:
            while await self._rate_batch():
                pass
            try:
                yield
            finally:
                self.worker.wake()

    async def _rate_some(self) -> bool:
        async with self.lock:
            return await self._rate_batch()

    async def _rate_batch(self) -> bool:
        if games := await self.store.unrated(_GAMES_AT_ONCE):
            players = {finish.visitor for game in games for finish in game.finishes}
            before = await self.store.standings_of(players)
            await self.store.save(await asyncio.to_thread(_rated, games, before))
        return bool(games)


def _rated(
    games: list[RatedGame], standings: dict[Visitor, Standing]
) -> list[tuple[RatedGame, dict[Visitor, Standing]]]:
    rated = []
    for game in games:
        rated.append((game, after_game(standings, game.finishes)))
        standings |= rated[-1][1]
    return rated
