"""Runs the host's actions for `splendor admin`, through the server or on its database."""

import asyncio
import json
import urllib.error
import urllib.request
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

from pydantic import ValidationError

from splendor.messages import Message
from splendor.server.infra.addresses import site_of
from splendor.server.infra.database_file import (
    AlreadyRunning,
    admin_file,
    open_database,
    progress_printer,
    sole_server,
)
from splendor.server.infra.errors import CannotStart, Invalid, invalid_field
from splendor.server.infra.limits import Limits
from splendor.server.moderation.actions import ACTIONS
from splendor.server.services import Services
from splendor.server.tables.bots import BotPool

T = TypeVar("T")


def administer(path: Path, action: str, /, **arguments: object) -> Any:
    """Runs an action through the running server if there is one, and otherwise in this process."""
    try:
        with sole_server(path):
            return run_alone(path, lambda services: _act(services, action, arguments))
    except AlreadyRunning as running:
        return _by_server(path, f"{running.url}/api/host/{action}", arguments)


def run_alone(path: Path, work: Callable[[Services], Awaitable[T]]) -> T:
    """Runs work on a database that no server has open. No bot moves and no clock runs."""

    async def run() -> T:
        database, bots = open_database(path, progress_printer()), BotPool(0, {}, warm_early=False)
        services = Services(database, site_of("", ("127.0.0.1", 0), None), bots, Limits())
        services.moderator.public_url = ""
        async with services.running(plays=False):
            return await work(services)

    return asyncio.run(run())


async def finish_erasures(services: Services) -> None:
    await services.club.eraser.worker.finish()


async def _act(services: Services, action: str, arguments: dict[str, object]) -> Any:
    function = ACTIONS[action]
    try:
        body = get_type_hints(function)["body"].model_validate(arguments)
    except ValidationError as error:
        first = error.errors()[0]
        raise Invalid(invalid_field(first["loc"], first) or Message("server.not_json")) from None
    answer = await function(body, services)
    if action == "remove":  # A long erasure goes on in the background, which ends with the command.
        await services.club.eraser.worker.wake()
    return answer


def _by_server(path: Path, url: str, arguments: dict[str, object]) -> Any:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        secret = admin_file(path).read_text("ascii")
        headers = {"Authorization": f"Bearer {secret}", "Content-Type": "application/json"}
        request = urllib.request.Request(url, json.dumps(arguments).encode(), headers)
        with direct.open(request) as answer:
            return json.load(answer)
    except urllib.error.HTTPError as error:
        raise CannotStart(json.load(error)["detail"]) from None
    except OSError as error:
        raise CannotStart(f"cannot reach the running server: {error}") from None
