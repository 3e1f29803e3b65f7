"""An action of the host's, by the running server if there is one, and else in this process."""

import asyncio
import json
import urllib.error
import urllib.request
from collections.abc import Awaitable, Callable
from pathlib import Path

from splendor.server import admin
from splendor.server.errors import CannotStart, Refused
from splendor.server.http.addresses import site_of
from splendor.server.limits import Limits
from splendor.server.process.lock import AlreadyRunning, admin_file, sole_server
from splendor.server.process.upgrade import progress_printer
from splendor.server.services import Services
from splendor.server.storage.schema import open_database
from splendor.server.tables.denial import Denied
from splendor.server.views.refusals import refusal_for
from splendor.server.workers.bot_moves import BotPool


def administer(path: Path, action: str, *arguments: str) -> admin.Rows:
    """Raises `Refused` or `CannotStart`."""
    try:
        with sole_server(path):
            return run_alone(path, admin.ACTIONS[action], *arguments)
    except AlreadyRunning as running:
        return _by_server(path, f"{running.url}/api/admin/{action}", arguments)
    except Denied as denied:
        raise refusal_for(denied) from None


def run_alone(
    path: Path, action: Callable[..., Awaitable[admin.Rows]], *arguments: str
) -> admin.Rows:
    """Runs an action on a database that no server has open. No bot moves and no clock runs."""

    async def run() -> admin.Rows:
        database, bots = open_database(path, progress_printer()), BotPool(0, {}, warm_early=False)
        services = Services(database, site_of("", ("127.0.0.1", 0), None), bots, Limits())
        async with services.running(plays=False):
            return await action(services, *arguments)

    return asyncio.run(run())


def _by_server(path: Path, url: str, arguments: tuple[str, ...]) -> admin.Rows:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        secret = {"Authorization": f"Bearer {admin_file(path).read_text('ascii')}"}
        request = urllib.request.Request(url, json.dumps(arguments).encode(), secret)
        with direct.open(request) as answer:
            return list(json.load(answer))
    except urllib.error.HTTPError as error:
        raise Refused(json.load(error)["detail"]) from None
    except OSError as error:
        raise CannotStart(f"cannot reach the running server: {error}") from None
