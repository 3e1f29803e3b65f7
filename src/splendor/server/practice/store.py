"""Finds a player's practice among their tables, by what the first event of each says."""

import asyncio
from contextlib import suppress
from typing import Any

import msgspec

from splendor.server.infra.database import Database
from splendor.server.players.identity import Visitor
from splendor.server.practice.drills import PastDrill
from splendor.server.practice.facts import PlayedOn
from splendor.server.tables.opening import Opened
from splendor.server.tables.store import read_summary
from splendor.server.tables.summary import Summary

# Quotes in a record are escaped, so no name or remark can pass for a field of the event.
_CONTAINING = """
    SELECT id, CAST(updated AS REAL), CAST(summary AS TEXT), CAST(event AS TEXT)
    FROM visitor_tables JOIN tables ON id = visitor_tables.table_id
    JOIN events ON events.table_id = id AND number = 0
    WHERE visitor = ? AND instr(event, ?) ORDER BY updated
"""
_FIRST_EVENT = "SELECT CAST(event AS TEXT) FROM events WHERE table_id = ? AND number = 0"


class PracticeStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.drill_lock = asyncio.Lock()
        """It is held while a drill is kept, so that two requests cannot both keep it."""

    async def opened(self, id: str) -> Opened:
        """Returns the first event of a table that has just been read without damage."""
        ((event,),) = await self._database.read(_FIRST_EVENT, id)
        return msgspec.json.decode(event, type=Opened)

    async def tries(self, visitor: Visitor, position: str) -> list[tuple[PlayedOn, Summary]]:
        return [
            (opened.played_on, summary)
            for _, _, text, opened in await self._containing(visitor, f'"position":"{position}"')
            if opened.played_on and (summary := read_summary(text))
        ]

    async def drills(self, visitor: Visitor, seed: int | None = None) -> list[PastDrill]:
        """Returns the visitor's drills, oldest first, or only the one with this seed."""
        start = '"drilled":{' + ("" if seed is None else f'"seed":{seed},')
        return [
            PastDrill(table=id, time=time, accuracy=facts.accuracy, marks=list(facts.marks))
            for id, time, _, opened in await self._containing(visitor, start)
            if (facts := opened.drilled)
        ]

    async def _containing(self, visitor: Visitor, text: str) -> list[tuple[Any, Any, Any, Opened]]:
        found = []
        for id, time, summary, event in await self._database.read(_CONTAINING, visitor, text):
            with suppress(ValueError):  # A damaged row is skipped.
                found.append((id, time, summary, msgspec.json.decode(event, type=Opened)))
        return found
