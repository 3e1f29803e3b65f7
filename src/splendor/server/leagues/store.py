"""Leagues on disk, each as one JSON document."""

import time
from contextlib import suppress

import msgspec

from splendor.messages import Message
from splendor.server.infra.database import Database, Statement
from splendor.server.infra.errors import Damaged, NotFound
from splendor.server.leagues.league import League
from splendor.server.players.identity import Visitor

_SAVE = "INSERT INTO leagues VALUES (?1, ?2, ?3) ON CONFLICT (id) DO UPDATE SET league = ?3"
_TEXT = "CAST(league AS TEXT)"

_decode = msgspec.json.Decoder(League).decode


class LeagueStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, id: str) -> League:
        rows = await self._database.read(f"SELECT {_TEXT} FROM leagues WHERE id = ?", id)
        if not rows:
            raise NotFound(Message("leagues.no_such_league"))
        try:
            return _decode(rows[0][0])
        except ValueError:
            raise Damaged(Message("leagues.damaged")) from None

    async def of(self, visitor: Visitor) -> list[League]:
        """Returns the leagues that the visitor organises or has joined, newest first."""
        source = "FROM league_members JOIN leagues ON id = league_id WHERE visitor = ?"
        leagues = []
        for (text,) in await self._database.read(
            f"SELECT {_TEXT} {source} ORDER BY -created", visitor
        ):
            with suppress(ValueError):
                leagues.append(_decode(text))
        return leagues

    async def in_play(self) -> list[str]:
        query = f"SELECT id FROM leagues WHERE instr({_TEXT}, ?)"
        return [id for (id,) in await self._database.read(query, '"outcome":null')]

    async def winners(self, tables: list[str]) -> dict[str, set[int]]:
        """Returns the winning seats of each of these tables that has a result."""
        rows = await self._database.read(
            "SELECT table_id, seat, won FROM results"
            " WHERE table_id IN (SELECT value FROM json_each(?))",
            msgspec.json.encode(tables).decode(),
        )
        return {id: {seat for at, seat, won in rows if at == id and won} for id, _, _ in rows}

    async def save(self, league: League, *also: Statement) -> None:
        members = {league.organiser, *(entrant.visitor for entrant in league.entrants)}
        await self._database.write(
            (_SAVE, (league.id, time.time(), msgspec.json.encode(league).decode())),
            ("DELETE FROM league_members WHERE league_id = ?", [league.id]),
            *(("INSERT INTO league_members VALUES (?, ?)", (one, league.id)) for one in members),
            *also,
        )

    async def delete(self, id: str) -> None:
        await self._database.write(("DELETE FROM leagues WHERE id = ?", [id]))
