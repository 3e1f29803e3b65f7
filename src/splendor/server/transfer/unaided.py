"""Finds and marks the games that would no longer be unaided if a file showed their decks."""

from contextlib import suppress
from functools import partial

from splendor.server.infra.errors import Damaged, NotFound
from splendor.server.players.identity import Visitor
from splendor.server.services import Services
from splendor.server.tables.actions.playing import ExportDecks
from splendor.server.tables.store import replay
from splendor.server.tables.table import Table
from splendor.server.transfer.games import is_private, travels_as_moves


async def unaided_tables(services: Services, visitor: Visitor) -> list[Table]:
    """Returns the visitor's private, unfinished tables that can still count as unaided."""
    tables = []
    for id, _, summary in await services.store.unfinished(visitor):
        if summary and (summary.assisted or summary.origin != "shuffle"):
            continue
        with suppress(Damaged):
            if history := await services.store.history(id):
                tables.append(await services.transfers.in_turn(partial(replay, id, history)))
    return [table for table in tables if table.can_count_unaided and is_private(table, visitor)]


async def needing_mark(services: Services, visitor: Visitor) -> list[str]:
    """Returns the ids of the tables that an export holds only once they are marked as assisted."""
    tables = await unaided_tables(services, visitor)
    return [table.id for table in tables if not travels_as_moves(table)]


async def mark_assisted(services: Services, visitor: Visitor, id: str) -> None:
    """Marks a table whose decks are in a file, unless somebody else has a part in it by now."""
    with suppress(Damaged, NotFound):
        async with services.executor.locked(id) as live:
            if is_private(live.table, visitor):
                await services.executor.commit(live, ExportDecks())
