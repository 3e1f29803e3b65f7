"""Remembers the summary of each reviewed game, so that insights need not replay it again."""

import asyncio
import time

import msgspec
from cachetools import LRUCache

from splendor.analysis.insights.report import Games
from splendor.analysis.insights.summary import GameSummary, summary_of
from splendor.messages import Message
from splendor.rules.handovers import player_of
from splendor.server.infra.database import Database
from splendor.server.infra.errors import NotReady
from splendor.server.infra.workers import BoundedPool
from splendor.server.library.claims import OWN_GAMES
from splendor.server.library.own_games import OwnGames
from splendor.server.players.identity import Visitor
from splendor.server.reviews.store import ReviewStore, is_outdated
from splendor.server.tables.store import read_summary

MOST_GAMES = 5_000
"""Insights come from this many of a player's latest games."""
SLICE_SECONDS = 2.0
"""A request reads games for this long, and then tells its caller to ask again."""
_MOST_REMEMBERED = 10 * MOST_GAMES

_REVIEWED = f"""FROM (
    SELECT table_id, seat, summary, ended
    FROM {OWN_GAMES} JOIN reports USING (table_id, seat) JOIN tables ON id = table_id
    WHERE accuracy NOT NULL AND NOT {is_outdated("tables.id")}
    ORDER BY ended DESC LIMIT {MOST_GAMES}
)"""
_decode = msgspec.msgpack.Decoder(GameSummary).decode


class Summaries:
    def __init__(self, database: Database, own_games: OwnGames, pool: BoundedPool) -> None:
        self._database, self._own_games, self._pool = database, own_games, pool
        self._reviews = ReviewStore(database)
        self._known: LRUCache[tuple[str, int], bytes | None] = LRUCache(_MOST_REMEMBERED)
        """Each summary is packed into about a kilobyte. That of a damaged game is None."""

    async def of(self, visitor: Visitor) -> Games:
        """Returns the summaries of a player's reviewed games, or raises `NotReady` for a while."""
        rows = await self._database.read_many(("table_id", "seat", "summary"), _REVIEWED, visitor)
        packed = {
            (id, seat): self._known[id, seat] for id, seat, _ in rows if (id, seat) in self._known
        }
        deadline = time.monotonic() + SLICE_SECONDS
        for id, seat, _ in rows:
            if (id, seat) not in packed:
                packed[id, seat] = self._known[id, seat] = await self._summarise(id, seat)
                if time.monotonic() > deadline and len(packed) < len(rows):
                    raise NotReady(Message("insights.reading", done=len(packed), games=len(rows)))

        def unpack() -> Games:
            found = ((id, packed[id, seat], table) for id, seat, table in sorted(rows))
            return {id: _with_rivals(_decode(game), table) for id, game, table in found if game}

        return await self._pool.start(unpack)

    async def _summarise(self, id: str, seat: int) -> bytes | None:
        game, review = await asyncio.gather(self._own_games.load(id), self._reviews.review(id))
        if game is None or len(review) != game.step_count:
            return None
        steps = {step: graded for step, graded in enumerate(review) if graded["seat"] == seat}
        # The moves of a bot that stood in are left out, unless the player claimed a bot's seat.
        own = {step: graded for step, graded in steps.items() if not player_of(game, seat, step)[1]}
        summary = summary_of(game, seat, own or steps)
        summary.rivals = []  # A rival may yet be renamed or erased, so no name is remembered.
        return msgspec.msgpack.encode(summary)


def _with_rivals(game: GameSummary, table: str | None) -> GameSummary:
    if summary := read_summary(table or ""):
        others = (seat for place, seat in enumerate(summary.seats) if place != game.seat)
        game.rivals = sorted({seat.left_by or seat.name for seat in others})
    return game
