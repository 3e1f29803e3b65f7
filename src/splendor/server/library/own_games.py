"""Loads the finished games that a player played here, or imported and claimed."""

import asyncio
from collections.abc import AsyncIterator, Container
from contextlib import suppress
from typing import NamedTuple

from splendor.analysis.reviews.decision import GradedStep
from splendor.rules.game import Game
from splendor.server.infra.database import Database
from splendor.server.infra.errors import Damaged
from splendor.server.library.claims import OWN_GAMES
from splendor.server.players.identity import Visitor
from splendor.server.reviews.store import ReviewStore
from splendor.server.tables.store import TableStore, replay


class OwnSeat(NamedTuple):
    table: str
    seat: int
    ended: float
    """Seconds since 1970. An imported game has its own date, or else that of its import."""
    is_imported: bool


class OwnGame(NamedTuple):
    table: str
    seat: int
    ended: float
    rivals: list[str]
    game: Game
    review: list[GradedStep] | None
    """This has one entry for each step of the game, and is None until the review is complete."""


class OwnGames:
    def __init__(self, database: Database, tables: TableStore) -> None:
        self._database, self._tables, self._reviews = database, tables, ReviewStore(database)

    async def seats(self, visitor: Visitor) -> list[OwnSeat]:
        """Returns the player's games, newest first, without loading any of them."""
        columns = "table_id", "seat", "CAST(ended AS REAL)", "is_imported"
        rows = await self._database.read_many(columns, f"FROM {OWN_GAMES}", visitor)
        seats = (OwnSeat(id, seat, ended, bool(flag)) for id, seat, ended, flag in rows)
        return sorted(seats, key=lambda own: -own.ended)

    async def games(self, visitor: Visitor, skip: Container[str] = ()) -> AsyncIterator[OwnGame]:
        """Yields the player's games, newest first, except those at the tables in `skip`.

        Loading a game takes some milliseconds. One that is damaged or deleted is left out.
        """
        for id, seat, ended, _ in await self.seats(visitor):
            if id not in skip and (game := await self.load(id)):
                steps = await self._reviews.review(id)
                rivals = [name for other, name in enumerate(game.names) if other != seat]
                review = steps if len(steps) == game.step_count else None
                yield OwnGame(id, seat, ended, rivals, game, review)

    async def load(self, id: str) -> Game | None:
        """Returns a table's game without keeping the table in memory."""
        with suppress(Damaged):
            if history := await self._tables.history(id):
                return (await asyncio.to_thread(replay, id, history)).game
        return None
