"""Leagues on disk, each as one JSON document."""

import time
from contextlib import suppress
from typing import Any

import msgspec

from splendor.messages import Message
from splendor.server.infra.database import Database, Statement
from splendor.server.infra.errors import Damaged, NotFound
from splendor.server.leagues.league import PLACES_OF, League, Outcome, Pairing, Places
from splendor.server.leagues.results import Finish
from splendor.server.players.identity import Visitor

_SAVE = "INSERT INTO leagues VALUES (?1, ?2, ?3) ON CONFLICT (id) DO UPDATE SET league = ?3"
_TEXT = "CAST(league AS TEXT)"


class _TwoPlayerPairing(msgspec.Struct):
    """Pairings were stored like this while every league's games were for two."""

    first: int
    second: int | None
    table: str | None = None
    outcome: Outcome | None = None
    is_played: bool = False

    def upgraded(self) -> Pairing:
        if self.second is None:
            return Pairing((self.first,), places=(1,))
        pairing = Pairing((self.first, self.second), self.table)
        pairing.places = PLACES_OF[self.outcome] if self.outcome else None
        if self.is_played and pairing.places:
            pairing.places, pairing.source = tuple(one or 2 for one in pairing.places), "table"
        return pairing


def decode_league(text: str) -> League:
    """Reads a stored league, or raises `ValueError` if it is damaged."""
    with suppress(msgspec.ValidationError):
        return msgspec.json.decode(text, type=League)
    stored = msgspec.json.decode(text, type=dict[str, Any])
    league = msgspec.convert(stored | {"rounds": []}, League)
    for games in msgspec.convert(stored.get("rounds"), list[list[_TwoPlayerPairing]]):
        # A player who had withdrawn could have a bye that scored nothing.
        counted = (one for one in games if one.second is not None or one.outcome == "first")
        league.rounds.append([game.upgraded() for game in counted])
    return league


class LeagueStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, id: str) -> League:
        rows = await self._database.read(f"SELECT {_TEXT} FROM leagues WHERE id = ?", id)
        if not rows:
            raise NotFound(Message("leagues.no_such_league"))
        try:
            return decode_league(rows[0][0])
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
                leagues.append(decode_league(text))
        return leagues

    async def in_play(self) -> list[str]:
        query = f"SELECT id FROM leagues WHERE instr({_TEXT}, ?) OR instr({_TEXT}, ?)"
        rows = await self._database.read(query, '"places":null', '"outcome":null')
        return [id for (id,) in rows]

    async def finishes(self, tables: list[str]) -> dict[str, dict[int, Finish]]:
        """Returns the ledger's entries by seat, for each of these tables that has a result."""
        rows = await self._database.read(
            "SELECT table_id, seat, place, won, left_as NOT NULL, points FROM results"
            " WHERE table_id IN (SELECT value FROM json_each(?))",
            msgspec.json.encode(tables).decode(),
        )
        finishes: dict[str, dict[int, Finish]] = {}
        for id, seat, *finish in rows:
            finishes.setdefault(id, {})[seat] = Finish(*finish)
        return finishes

    async def places_at(self, table: str) -> Places | None:
        """Returns each seat's place as it was played, if a league has noted this table's result."""
        query = f"SELECT {_TEXT} FROM leagues WHERE instr({_TEXT}, ?)"
        for (text,) in await self._database.read(query, f'"{table}"'):
            with suppress(ValueError):
                for game in decode_league(text).pairings:
                    if game.table == table and game.places:
                        return tuple(game.places[game.players.index(one)] for one in game.seated)
        return None

    async def suspended(self) -> set[Visitor]:
        return {one for (one,) in await self._database.read("SELECT visitor FROM suspensions")}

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
