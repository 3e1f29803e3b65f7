"""The actions of `splendor admin`, each of which returns rows of text, and the health check."""

import asyncio
import json
import logging
import urllib.error
import urllib.request
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from splendor.messages import Message, one_of
from splendor.server.context import Call
from splendor.server.infra.addresses import site_of
from splendor.server.infra.database_file import (
    AlreadyRunning,
    admin_file,
    open_database,
    progress_printer,
    sole_server,
)
from splendor.server.infra.errors import CannotStart, Conflict, NotFound
from splendor.server.infra.limits import Limits
from splendor.server.players.identity import Visitor, new_key
from splendor.server.services import Services
from splendor.server.tables.actions.ending import Close
from splendor.server.tables.bots import BotPool
from splendor.server.tables.history import Renaming

router = APIRouter()


_log = logging.getLogger(__name__)


class Health(TypedDict):
    status: Literal["ok"]


Rows = list[list[str]]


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
        code = "players.no_such_id" if kind == "id" else "players.no_such_name_or_id"
        raise NotFound(Message(code, text=player))
    if len(found) > 1:
        people = one_of(Message("players.name_and_id", **one) for one in found.values())
        raise Conflict(Message("players.ambiguous", text=player, people=people))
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
        raise Conflict(Message("players.game_is_over"))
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
    raise NotFound(Message("players.no_such_id", text=id))


@router.get("/health")
async def health(call: Call) -> Health:
    """Checks that the server can write to its database. A full or failing disk gives 507."""
    await call.services.timeouts.save()
    return {"status": "ok"}


@router.post("/admin/{action}", include_in_schema=False)
async def run_action(action: str, request: Request, call: Call) -> Rows:
    if call.caller.device != call.services.admin_device:
        raise NotFound(Message("players.not_the_host"))
    return await ACTIONS[action](call.services, *await request.json())


def administer(path: Path, action: str, *arguments: str) -> Rows:
    """Runs an action through the running server if there is one, and otherwise in this process."""
    try:
        with sole_server(path):
            return run_alone(path, ACTIONS[action], *arguments)
    except AlreadyRunning as running:
        return _by_server(path, f"{running.url}/api/admin/{action}", arguments)


def run_alone(path: Path, action: Callable[..., Awaitable[Rows]], *arguments: str) -> Rows:
    """Runs an action on a database that no server has open. No bot moves and no clock runs."""

    async def run() -> Rows:
        database, bots = open_database(path, progress_printer()), BotPool(0, {}, warm_early=False)
        services = Services(database, site_of("", ("127.0.0.1", 0), None), bots, Limits())
        async with services.running(plays=False):
            return await action(services, *arguments)

    return asyncio.run(run())


def _by_server(path: Path, url: str, arguments: tuple[str, ...]) -> Rows:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        secret = {"Authorization": f"Bearer {admin_file(path).read_text('ascii')}"}
        request = urllib.request.Request(url, json.dumps(arguments).encode(), secret)
        with direct.open(request) as answer:
            return list(json.load(answer))
    except urllib.error.HTTPError as error:
        raise CannotStart(json.load(error)["detail"]) from None
    except OSError as error:
        raise CannotStart(f"cannot reach the running server: {error}") from None
