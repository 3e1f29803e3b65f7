"""The queries and writes that only an export or an import needs."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from sqlite3 import Connection
from typing import NamedTuple, TypeVar

import msgspec

from splendor.messages import Message
from splendor.server.infra.database import Database, Statement
from splendor.server.infra.errors import Conflict
from splendor.server.infra.limits import MOST_SEEN_DEALS, Limits, Throttle
from splendor.server.players.identity import Visitor
from splendor.server.reviews.store import ReviewStore
from splendor.server.studies.study import Study
from splendor.server.tables.store import IS_UNFINISHED
from splendor.server.transfer import items

T = TypeVar("T")

_LISTED = "FROM visitor_tables JOIN tables ON id = table_id"
_BESIDE = f"""SELECT CAST(updated AS REAL),
    (SELECT min(CAST(ended AS REAL)) FROM results WHERE visitor = ?1 AND table_id = ?2),
    CAST(file AS TEXT), is_chosen, seat
    {_LISTED} LEFT JOIN imports USING (visitor, table_id) WHERE visitor = ?1 AND id = ?2"""
# The row shows as an exercise once a review has found the mistake and filled in the rest.
_ANSWER = """INSERT INTO mistakes SELECT id, ?, ?, 'unclear', 0, ?, ?, NULL FROM tables WHERE id = ?
    ON CONFLICT (table_id, step) DO UPDATE SET streak = excluded.streak,
    answered = excluded.answered WHERE excluded.answered > coalesce(answered, 0)"""


class Listed(NamedTuple):
    updated: float
    is_unfinished: bool
    fingerprint: str


class Beside(NamedTuple):
    """What is stored about a player's table besides its events."""

    updated: float
    ended: float | None
    library: items.LibraryEntry


class TransferStore:
    def __init__(self, database: Database, limits: Limits) -> None:
        self._database, self.reviews = database, ReviewStore(database)
        self.additions = Throttle(limits.address_imports)
        self.running_games = Throttle(limits.address_new_tables)
        self._turn, self._importing = asyncio.Lock(), set[Visitor]()

    async def in_turn(self, work: Callable[[], T]) -> T:
        """Runs work off the event loop. All transfers take turns, so that moves are not delayed."""
        async with self._turn:
            return await asyncio.to_thread(work)

    @contextmanager
    def importing(self, visitor: Visitor) -> Iterator[None]:
        """Refuses a player's second import, which could add the same games as the first."""
        if visitor in self._importing:
            raise Conflict(Message("transfer.under_way"))
        self._importing.add(visitor)
        try:
            yield
        finally:
            self._importing.remove(visitor)

    async def write(self, visitor: Visitor, statements: Iterable[Statement]) -> None:
        """Runs the statements in one transaction, unless the player has been erased or joined."""
        listed = list(statements)

        def execute(database: Connection) -> None:
            if database.execute("SELECT 1 FROM retired WHERE visitor = ?", [visitor]).fetchall():
                raise Conflict(Message("server.player_changed"))
            for statement in listed:
                database.execute(*statement)

        await self._database.transact(execute)

    async def tables(self, visitor: Visitor) -> dict[str, Listed]:
        """Returns the tables on the visitor's list by id, newest first."""
        columns = "id", "CAST(updated AS REAL)", f"({IS_UNFINISHED})", "hex(fingerprint)"
        rows = await self._database.read_many(columns, f"{_LISTED} WHERE visitor = ?", visitor)
        rows.sort(key=lambda row: -row[1])
        return {id: Listed(time, bool(flag), hash.lower()) for id, time, flag, hash in rows}

    async def exists(self, id: str) -> bool:
        return bool(await self._database.read("SELECT 1 FROM tables WHERE id = ?", id))

    async def beside(self, visitor: Visitor, id: str) -> Beside | None:
        for updated, ended, file, is_chosen, seat in await self._database.read(
            _BESIDE, visitor, id
        ):
            entry = items.LibraryEntry(file, bool(is_chosen), seat if is_chosen else None)
            return Beside(updated, ended, entry)
        return None

    async def answers(self, id: str) -> list[tuple[int, items.Answer]]:
        """Returns the answers to a table's exercises, each with the seat that made the mistake."""
        source = "FROM mistakes WHERE table_id = ? AND answered NOT NULL"
        rows = await self._database.read_many(("seat", "step", "streak", "answered"), source, id)
        found = []
        for seat, *cells in rows:
            with suppress(ValueError):  # A damaged row is skipped.
                answer = dict(zip(items.Answer.__struct_fields__, cells))
                found.append((seat, msgspec.convert(answer, items.Answer)))
        return found

    async def seen_deals(self, visitor: Visitor) -> dict[str, str]:
        """Maps the hash of each solo deal that the visitor has met to its first table."""
        columns = "number", "hex(deal)", "CAST(first_table AS TEXT)"
        rows = await self._database.read_many(columns, "FROM seen_deals WHERE visitor = ?", visitor)
        return {deal.lower(): id for _, deal, id in sorted(rows)}

    async def count_studies(self) -> int:
        ((count,),) = await self._database.read("SELECT count(*) FROM studies")
        return int(count)


def deleting(id: str) -> Statement:
    return "DELETE FROM tables WHERE id = ?", [id]


def dating(id: str, updated: float) -> Statement:
    return "UPDATE tables SET updated = ? WHERE id = ?", (updated, id)


def choosing_seat(visitor: Visitor, id: str, seat: int | None) -> Statement:
    """Returns the statement that claims a seat in an imported game, unless one has been chosen."""
    update = "UPDATE imports SET seat = ?, is_chosen = 1"
    return f"{update} WHERE visitor = ? AND table_id = ? AND NOT is_chosen", (seat, visitor, id)


def answering(id: str, seat: int, answer: items.Answer) -> Statement:
    """Returns the statement that stores an answer to an exercise, unless a later one is stored."""
    return _ANSWER, (answer.step, seat, answer.streak, answer.time, id)


def seeing(visitor: Visitor, deals: Sequence[tuple[str, str]]) -> list[Statement]:
    """Returns the statements that note these deals, each given by its hash and its first table."""
    see = "INSERT OR IGNORE INTO seen_deals VALUES (NULL, ?, ?, ?)"
    forget = "DELETE FROM seen_deals WHERE number <= (SELECT max(number) FROM seen_deals) - ?"
    seen: list[Statement] = [(see, (visitor, bytes.fromhex(deal), id)) for deal, id in deals]
    return [*seen, (forget, [MOST_SEEN_DEALS])]


def trying(visitor: Visitor, tried: items.PuzzleTry) -> Statement:
    row = visitor, tried.id, tried.time, tried.difficulty, tried.solved
    return "INSERT OR IGNORE INTO puzzle_tries VALUES (?, ?, ?, ?, ?)", row


def adding_study(study: Study) -> Statement:
    return "INSERT INTO studies VALUES (?, ?, ?, ?, ?, ?)", study
