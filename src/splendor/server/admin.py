"""What whoever hosts may do. Each action gives rows of text."""

import logging
from collections.abc import Awaitable, Callable

from splendor.rules.words import quoted
from splendor.server.errors import Conflict, NotFound
from splendor.server.players.identity import Visitor
from splendor.server.players.keys import new_key
from splendor.server.services import Services
from splendor.server.tables.commands import Close
from splendor.server.tables.renaming import Renaming

Rows = list[list[str]]

_log = logging.getLogger(__name__)


async def players(services: Services) -> Rows:
    everyone = (await services.club.players.everyone()).values()
    return sorted(([one["id"], one["name"]] for one in everyone), key=lambda row: row[1].casefold())


async def tables(services: Services) -> Rows:
    return [
        [id, summary.status, *filter(None, (seat.left_by or seat.name for seat in summary.seats))]
        for id, _, summary in await services.store.all_unfinished()
        if summary and summary.kind == "link"
    ]


async def rename(services: Services, player: str, name: str) -> Rows:
    visitor = await _find(services, player)
    old = (await services.club.players.people([visitor]))[visitor]["name"]
    name = await services.club.names.rename(visitor, name)
    await services.club.merger.rename_in_games(Renaming(visitor, name, old))
    _log.info("The host has renamed %r to %r.", old, name)
    return []


async def remove(services: Services, player: str) -> Rows:
    await services.club.devices.erase(await _find(services, player))
    await services.club.merger.worker.wake()
    _log.info("The host has removed that player.")
    return []


async def key(services: Services, player: str) -> Rows:
    await services.club.players.set_recovery_key(await _find(services, player), made := new_key())
    _log.info("The host has made a recovery key for %r.", player)
    return [[made]]


async def close(services: Services, table: str) -> Rows:
    id = table.rpartition("/t/")[2].partition("/")[0]
    if (await services.registry.find(id)).table.game.over:
        raise Conflict("That game is over.")
    await services.executor.execute(id, Close())
    _log.info("The host has closed the table %s….", id[:4])
    return []


async def ratings(services: Services) -> Rows:
    await services.club.rater.rebuild()
    _log.info("The host has rebuilt the ratings.")
    return []


ACTIONS: dict[str, Callable[..., Awaitable[Rows]]] = {
    "players": players,
    "tables": tables,
    "rename": rename,
    "remove": remove,
    "key": key,
    "close": close,
    "ratings": ratings,
}


async def _find(services: Services, player: str) -> Visitor:
    store = services.club.players
    if not (found := await store.with_id(player) or await store.with_name_like(player)):
        raise NotFound(f"No player has the name or id {quoted(player)}.")
    return next(iter(found))
