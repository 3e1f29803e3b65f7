"""Stores the evidence on rated games. It names no player: the ledger says who had each seat.

A void game stays in the evidence, since it may be the very game in question.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from operator import itemgetter
from typing import NamedTuple

import msgspec

from splendor.server.fairplay.evidence import MOST_MOVES, Played
from splendor.server.infra.database import Database
from splendor.server.players.identity import Visitor
from splendor.server.reviews.store import REVIEWER

_MOST_CLUB_RESULTS = 10_000
"""The usual range comes from this many of the club's latest results."""
_OWN = f"""FROM results LEFT JOIN evidence ON evidence.table_id = results.table_id
    AND evidence.seat = results.seat AND reviewer = '{REVIEWER}'
    WHERE visitor = ? AND place NOT NULL"""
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
        return (await self._latest(visitor))[1]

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
        return (await self._latest(visitor))[0]

    async def _latest(self, visitor: Visitor) -> tuple[list[ReviewedGame], list[str]]:
        """Returns the games that make up `MOST_MOVES`: the reviewed ones, and the others' tables.

        Until a game is reviewed, each of the player's turns in it is taken to count.
        """
        has_table = "results.table_id IN (SELECT id FROM tables)"
        columns = (
            *("-sequence", "CAST(ended AS REAL)", "results.table_id", has_table),
            *("turns / players", "reviewer", "figures"),
        )
        rows = await self._database.read_many(columns, _OWN, visitor)
        reviewed, unreviewed, moves = [], [], 0
        for _, ended, table, exists, turns, reviewer, figures in sorted(rows, key=itemgetter(0)):
            if moves >= MOST_MOVES:
                break
            if not reviewer:
                unreviewed.append(table)
                moves += turns
            elif played := _read(figures):
                reviewed.append(ReviewedGame(ended, table, bool(exists), played))
                moves += played.moves
        return reviewed, unreviewed

    async def games_of_others(self, visitor: Visitor) -> list[list[Played]]:
        """Returns the latest games of each of the other players."""
        rows = await self._database.read_many(("-sequence", "visitor", "figures"), _OTHERS, visitor)
        games, moves = defaultdict[str, list[Played]](list), Counter[str]()
        for _, other, figures in sorted(rows, key=itemgetter(0)):
            if moves[other] < MOST_MOVES and (played := _read(figures)):
                games[other].append(played)
                moves[other] += played.moves
        return [*games.values()]


def _read(figures: str | None) -> Played | None:
    with suppress(TypeError, ValueError):  # A damaged row costs only its game.
        return _decode(figures) if figures else None
    return None
