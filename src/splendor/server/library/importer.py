"""Turns an uploaded file or ZIP into tables, a few games at a time, so that no move waits."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from splendor.messages import Message
from splendor.records.collection import Failed, Found, Skipped, games_in_upload
from splendor.records.filing import fingerprint
from splendor.records.importers.notes import Note
from splendor.rules.game import Game
from splendor.server.analysis.lines import notes_of
from splendor.server.analysis.schemas import ImportNote
from splendor.server.infra.errors import Conflict, Problem, Refused, TooMany
from splendor.server.infra.limits import Limits, Throttle
from splendor.server.library.own_games import OwnGames
from splendor.server.library.store import LibraryStore, NewGame
from splendor.server.players.identity import Visitor
from splendor.server.tables import opening
from splendor.server.tables.store import TableStore
from splendor.server.tables.table import Table

_SLICE_SECONDS, _MOST_IN_SLICE = 0.2, 10
_MOST_NOTES, _LONGEST_FILE_NAME = 20, 200
_SHARE_FOR_IMPORTS = 0.9
"""Imports stop when a list is this full, which leaves room to play."""


class FailedFile(Problem):
    file: str


class NotedFile(TypedDict):
    file: str
    table: str
    notes: list[ImportNote]
    """These are the first 20 lines that were skipped or interpreted."""


class ImportReport(TypedDict):
    added: int
    duplicates: int
    """These games were on the caller's list already, perhaps from a file of another format."""
    skipped: list[str]
    """These files of a folder or a ZIP are not meant to be games."""
    failed: list[FailedFile]
    noted: list[NotedFile]
    """These typed games were added, but not every line of them was strict."""
    stopped: Problem | None
    """If a limit was reached, this says which. The files after it were not read."""


class _Ready(NamedTuple):
    file: str
    notes: list[Note]
    opened: opening.Opened
    table: Table


class Importer:
    def __init__(
        self,
        store: LibraryStore,
        tables: TableStore,
        games: OwnGames,
        limits: Limits,
        bots: Sequence[str],
    ) -> None:
        self._store, self._tables, self._games = store, tables, games
        self._limits, self._bots = limits, bots
        self._throttle = Throttle(limits.address_imports)
        self._turn = asyncio.Lock()
        """Uploads take turns, one slice each."""

    @property
    def is_busy(self) -> bool:
        return self._turn.locked()

    async def complete_fingerprints(self, visitor: Visitor) -> None:
        """Lets the visitor's games from an earlier release be recognised when they are imported."""
        for id in await self._store.without_fingerprint(visitor):
            if game := await self._games.load(id):
                await self._store.set_fingerprint(id, fingerprint(game))

    async def take(
        self,
        visitor: Visitor,
        address: str,
        name: str,
        content: bytes,
        check: Callable[[Game], Awaitable[None]],
    ) -> ImportReport:
        """Imports an upload. `check` may refuse a game by raising `Conflict`."""
        report = ImportReport(added=0, duplicates=0, skipped=[], failed=[], noted=[], stopped=None)
        entries = (self._prepared(entry, visitor) for entry in games_in_upload(name, content))
        await self.complete_fingerprints(visitor)
        try:
            while True:
                async with self._turn:
                    room = await self._room_for(visitor)
                    # On a busy computer, a thread of low priority would be paused while it held
                    # the interpreter's lock, and moves would wait for it.
                    batch = await asyncio.to_thread(_slice_of, entries, room)
                    if not batch:
                        return report
                    if not room:
                        raise TooMany(Message("library.full"))
                    if not self._throttle.allows(address, len(batch)):
                        raise TooMany(Message("library.too_fast"))
                    await self._keep(visitor, [await _checked(e, check) for e in batch], report)
        except TooMany as refusal:
            report["stopped"] = refusal.to_json()
        return report

    def _prepared(
        self, entry: Found | Failed | Skipped, visitor: Visitor
    ) -> _Ready | Failed | Skipped:
        if not isinstance(entry, Found):
            return entry
        if not entry.game.over:
            return Failed(entry.file, Message("library.unfinished"))
        try:
            game = opening.fit_for_table(entry.game)
            opened = opening.table_from_game(game, visitor, self._bots)
            return _Ready(entry.file, entry.notes, opened, opened.new_table(opening.new_id(), game))
        except Refused as refusal:
            return Failed(entry.file, refusal.message)

    async def _room_for(self, visitor: Visitor) -> int:
        """Returns how many more games may be imported."""
        listed, stored = await self._tables.count(visitor)
        if stored >= int(self._limits.server_tables * _SHARE_FOR_IMPORTS):
            raise TooMany(Message("tables.server_full"))
        return max(0, int(self._limits.visitor_tables * _SHARE_FOR_IMPORTS) - listed)

    async def _keep(
        self, visitor: Visitor, batch: list[_Ready | Failed | Skipped], report: ImportReport
    ) -> None:
        ready = [entry for entry in batch if isinstance(entry, _Ready)]
        games = [
            NewGame(fingerprint(table.game), self._tables.creation(table, opened, _short(file)))
            for file, _, opened, table in ready
        ]
        for entry, is_new in zip(ready, await self._store.add(visitor, games)):
            report["added" if is_new else "duplicates"] += 1
            if is_new and entry.notes:
                notes = notes_of(entry.notes[:_MOST_NOTES])
                report["noted"].append(
                    {"file": _short(entry.file), "table": entry.table.id, "notes": notes}
                )
        for other in batch:
            if isinstance(other, Failed):
                problem = Refused(other.reason).to_json()
                report["failed"].append({**problem, "file": _short(other.file)})
            elif isinstance(other, Skipped):
                report["skipped"].append(_short(other.file))


def _slice_of(
    entries: Iterator[_Ready | Failed | Skipped], room: int
) -> list[_Ready | Failed | Skipped]:
    batch, deadline = [], time.monotonic() + _SLICE_SECONDS
    for entry in entries:
        batch.append(entry)
        if len(batch) >= min(room, _MOST_IN_SLICE) or time.monotonic() > deadline:
            break
    return batch


async def _checked(
    entry: _Ready | Failed | Skipped, check: Callable[[Game], Awaitable[None]]
) -> _Ready | Failed | Skipped:
    if isinstance(entry, _Ready):
        try:
            await check(entry.table.game)
        except Conflict as refusal:
            return Failed(entry.file, refusal.message)
    return entry


def _short(file: str) -> str:
    """Keeps the end of a long path, which is the part that tells files apart."""
    return file if len(file) <= _LONGEST_FILE_NAME else f"…{file[-_LONGEST_FILE_NAME:]}"
