"""What whoever hosts may do. Each action gives rows of text."""

import logging
from collections.abc import Awaitable, Callable

from splendor.rules.words import listed, quoted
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


async def find(services: Services, player: str, kind: str) -> Rows:
    """Returns the id and name of the one player who is meant. `kind` is "id" or "name or id"."""
    store = services.club.players
    found = await store.with_id(player) | (
        {} if kind == "id" else await store.with_name_like(player)
    )
    if not found:
        raise NotFound(f"No player has the {kind} {quoted(player)}.")
    if len(found) > 1:
        people = [f"{quoted(one['name'])} (id {one['id']})" for one in found.values()]
        raise Conflict(f"{quoted(player)} could be {listed(people, 'or')}; give the id, with --id.")
    return [[one["id"], one["name"]] for one in found.values()]


async def rename(services: Services, id: str, name: str) -> Rows:
    visitor, old = await _player_with(services, id)
    name = await services.club.names.rename(visitor, name)
    await services.club.eraser.rename_in_games(Renaming(visitor, name, old))
    _log.info("The host has renamed %r to %r.", old, name)
    return []


async def remove(services: Services, id: str) -> Rows:
    visitor, _ = await _player_with(services, id)
    await services.club.devices.erase(visitor)
    await services.club.eraser.worker.wake()
    _log.info("The host has removed that player.")
    return []


async def finish_erasures(services: Services) -> Rows:
    await services.club.eraser.worker.finish()
    return []


async def key(services: Services, id: str) -> Rows:
    visitor, name = await _player_with(services, id)
    await services.club.players.set_recovery_key(visitor, made := new_key())
    _log.info("The host has made a recovery key for %r.", name)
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
    "find": find,
    "rename": rename,
    "remove": remove,
    "key": key,
    "close": close,
    "ratings": ratings,
}


async def _player_with(services: Services, id: str) -> tuple[Visitor, str]:
    for visitor, person in (await services.club.players.with_id(id)).items():
        return visitor, person["name"]
    raise NotFound(f"No player has the id {quoted(id)}.")
