"""Rating the ledger's games, in the order in which they ended."""

import asyncio

from splendor.server.club.worker import Worker
from splendor.server.errors import NotReady
from splendor.server.players.identity import Visitor
from splendor.server.players.ratings import Standing, after_game
from splendor.server.storage.ratings import RatedGame, RatingStore

_GAMES_AT_ONCE = 200
_PATIENCE_SECONDS = 2


class Rater:
    def __init__(self, store: RatingStore) -> None:
        self.store, self.worker = store, Worker(self._rate_some)
        self.lock = asyncio.Lock()
        """Held by whoever changes what ratings rest on."""

    async def current(self) -> RatingStore:
        """Once every finished game is in it."""
        if not await self.worker.finishes_within(_PATIENCE_SECONDS):
            raise NotReady("The ratings are being worked out.")
        return self.store

    async def rebuild(self) -> None:
        async with self.lock:
            await self.store.forget()
        await asyncio.shield(self.worker.wake())

    async def _rate_some(self) -> bool:
        async with self.lock:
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
