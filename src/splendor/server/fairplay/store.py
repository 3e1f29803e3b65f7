"""Stores the evidence on rated games. It names no player: the ledger says who had each seat.

A void game stays in the evidence, since it may be the very game in question.
"""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import msgspec

from splendor.server.fairplay.evidence import MOST_GAMES, Played
from splendor.server.infra.database import Database
from splendor.server.players.identity import Visitor
from splendor.server.reviews.store import REVIEWER

_MOST_CLUB_RESULTS = 10_000
"""The usual range comes from this many of the club's latest results."""
_OWN = f"""(SELECT * FROM results WHERE visitor = ?1 AND place NOT NULL
    ORDER BY sequence DESC LIMIT {MOST_GAMES}) AS results"""
_IS_UNREVIEWED = f"""NOT EXISTS (SELECT 1 FROM evidence
    WHERE table_id = results.table_id AND seat = results.seat AND reviewer = '{REVIEWER}')"""
_REVIEWED = f"JOIN evidence USING (table_id, seat) WHERE reviewer = '{REVIEWER}'"
# An erased player has no name, and a suspended one would distort the range that caught them.
_OTHERS = f"""FROM (
    SELECT * FROM results WHERE place NOT NULL ORDER BY sequence DESC LIMIT {_MOST_CLUB_RESULTS}
) JOIN players USING (visitor) {_REVIEWED}
    AND visitor != ? AND visitor NOT IN (SELECT visitor FROM suspensions)"""

_decode = msgspec.json.Decoder(Played).decode


class ReviewedGame(NamedTuple):
    ended: float
    table: str
    has_table: bool
    played: Played


class EvidenceStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def next_unreviewed(self, after: int) -> tuple[str, int] | None:
        """Returns the table and sequence number of the first such game after that number."""
        found = f"FROM results WHERE sequence > ? AND place NOT NULL AND {_IS_UNREVIEWED}"
        query = f"SELECT table_id, sequence {found} ORDER BY sequence LIMIT 1"
        return next(iter(await self._database.read(query, after)), None)

    async def unreviewed_of(self, visitor: Visitor) -> list[str]:
        query = f"SELECT table_id FROM {_OWN} WHERE {_IS_UNREVIEWED} ORDER BY sequence DESC"
        return [id for (id,) in await self._database.read(query, visitor)]

    async def deleted_record(self, id: str) -> str | None:
        query = "SELECT CAST(record AS TEXT) FROM deleted_games WHERE table_id = ?"
        return next((record for (record,) in await self._database.read(query, id)), None)

    async def save(self, id: str, seats: Mapping[int, Played | None]) -> None:
        """Marks every seat of the game as reviewed, also those that `seats` lacks."""
        figures = {seat: msgspec.json.encode(one).decode() for seat, one in seats.items() if one}
        every_seat = "SELECT table_id, seat, ?, NULL FROM results WHERE table_id = ?"
        update = "UPDATE evidence SET figures = ? WHERE table_id = ? AND seat = ?"
        await self._database.write(
            (f"REPLACE INTO evidence {every_seat}", (REVIEWER, id)),
            *((update, (text, id, seat)) for seat, text in figures.items()),
        )

    async def games_of(self, visitor: Visitor) -> list[ReviewedGame]:
        """Returns the player's latest games in which any move counts, newest first."""
        has_table = "table_id IN (SELECT id FROM tables)"
        columns = f"CAST(ended AS REAL), table_id, {has_table}, figures"
        query = f"SELECT {columns} FROM {_OWN} {_REVIEWED} ORDER BY sequence DESC"
        return [
            ReviewedGame(ended, table, bool(exists), played)
            for ended, table, exists, figures in await self._database.read(query, visitor)
            if (played := _read(figures))
        ]

    async def games_of_others(self, visitor: Visitor) -> list[list[Played]]:
        """Returns the latest games of each of the other players."""
        rows = await self._database.read_many(("-sequence", "visitor", "figures"), _OTHERS, visitor)
        games = defaultdict[str, list[Played]](list)
        for _, other, figures in sorted(rows, key=lambda row: row[0]):
            if len(games[other]) < MOST_GAMES and (played := _read(figures)):
                games[other].append(played)
        return [*games.values()]


def _read(figures: str | None) -> Played | None:
    with suppress(TypeError, ValueError):  # A damaged row costs only its game.
        return _decode(figures) if figures else None
    return None
