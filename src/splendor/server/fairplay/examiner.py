"""Reviews every rated game in the background, and reports on a player to the host."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from statistics import median

from typing_extensions import TypedDict

from splendor.analysis.reviews.decision import GradedStep
from splendor.records.parser import parse_strict
from splendor.rules.game import Game
from splendor.server.fairplay.evidence import Comparison, agreement_in, compare, played_by
from splendor.server.fairplay.store import EvidenceStore, ReviewedGame
from splendor.server.infra.errors import NotReady, WorkFailed
from splendor.server.infra.workers import Worker
from splendor.server.library.own_games import OwnGames
from splendor.server.players.identity import Visitor
from splendor.server.reviews.reviewer import Reviews

PAUSE_SECONDS = 0.5
_WAITING_SECONDS = 5
"""For this long after the host has asked about a player, that player's games go first."""


class GameEvidence(TypedDict):
    ended: float
    table: str | None
    """It is null if the players have deleted the table."""
    moves: int
    accuracy: float
    agreement: float
    seconds: float | None
    """The median time of a move. It is null unless the game was played in one sitting."""


class Evidence(Comparison):
    """How a player's latest rated games compare with the engine, and with the rest of the club."""

    unreviewed: int
    """How many of those games still await their review. Ask again until this is 0."""
    by_game: list[GameEvidence]
    """The games, newest first. It is empty while `measures` is null."""


class Examiner:
    def __init__(
        self,
        store: EvidenceStore,
        games: OwnGames,
        reviews: Reviews,
        is_idle: Callable[[], bool],
        has_room: Callable[[], bool],
        rest_seconds: float,
    ) -> None:
        """A server that `is_idle` reviews without a break. One that only `has_room` reviews one
        slice of a game after each `rest_seconds`, so that a busy club gets its evidence too."""
        self._store, self._games, self._reviews = store, games, reviews
        self._is_idle, self._has_room, self._rest_seconds = is_idle, has_room, rest_seconds
        self.worker = Worker(self._advance)
        self._done_until = 0
        """Every game up to this sequence number has been reviewed."""
        self._wanted: tuple[Visitor, float] | None = None
        """The player about whom the host has asked, and the time at which their priority ends."""
        self._under_way: tuple[str, Game, list[GradedStep]] | None = None
        self._last_slice = time.monotonic()

    async def evidence_on(self, visitor: Visitor, reviews_next: bool = True) -> Evidence:
        """Only the host may be given this. By default, the player's games are reviewed next."""
        if (unreviewed := await self._store.unreviewed_of(visitor)) and reviews_next:
            self._wanted = visitor, time.monotonic() + _WAITING_SECONDS
            self.worker.wake()
        games, others = await self._store.games_of(visitor), self._store.games_of_others(visitor)
        found = await asyncio.to_thread(compare, [game.played for game in games], await others)
        by_game = [*map(_game_json, games)] if found["measures"] else []
        return {**found, "unreviewed": len(unreviewed), "by_game": by_game}

    async def _advance(self) -> bool:
        """Waits for its turn, and reviews one slice. Returns false if no game is left."""
        if not await self._next_game():
            return False
        while not self._may_work():
            await asyncio.sleep(PAUSE_SECONDS)
        if id := await self._next_game():
            try:
                await self._review_slice(id)
            except NotReady:
                await asyncio.sleep(PAUSE_SECONDS)
            except WorkFailed:
                await self._store.save(id, {})
            self._last_slice = time.monotonic()
        return True

    def _awaited(self) -> Visitor | None:
        return self._wanted[0] if self._wanted and time.monotonic() < self._wanted[1] else None

    def _may_work(self) -> bool:
        if self._reviews.is_busy:
            return False
        has_rested = time.monotonic() - self._last_slice >= self._rest_seconds
        return bool(self._awaited()) or self._is_idle() or (has_rested and self._has_room())

    async def _next_game(self) -> str | None:
        if visitor := self._awaited():
            for id in await self._store.unreviewed_of(visitor):
                return id
            self._wanted = None
        if found := await self._store.next_unreviewed(self._done_until):
            self._done_until = found[1] - 1
        return found[0] if found else None

    async def _review_slice(self, id: str) -> None:
        if not self._under_way or self._under_way[0] != id:
            if not (loaded := await self._load(id)):
                await self._store.save(id, {})
                return
            self._under_way = id, loaded, []
        _, game, steps = self._under_way
        steps[:] = await self._reviews.continued(id, game, steps)
        if len(steps) == game.step_count:
            seats = range(len(game.names))
            await self._store.save(id, {seat: played_by(seat, game, steps) for seat in seats})
            self._under_way = None

    async def _load(self, id: str) -> Game | None:
        if game := await self._games.load(id):
            return game
        with suppress(ValueError):
            if record := await self._store.deleted_record(id):
                return await asyncio.to_thread(parse_strict, record)
        return None


def _game_json(game: ReviewedGame) -> GameEvidence:
    played = game.played
    return {
        "ended": game.ended,
        "table": game.table if game.has_table else None,
        "moves": played.moves,
        "accuracy": played.accuracy,
        "agreement": round(agreement_in(played), 1),
        "seconds": round(median(played.seconds), 1) if played.seconds else None,
    }
