"""Puts the server's own parts together for one player in a browser."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import cache

from fastapi import FastAPI

from splendor.pace import BOT_PACE_SECONDS
from splendor.server.app import create_api, create_app
from splendor.server.infra.addresses import Site
from splendor.server.infra.database import setting
from splendor.server.infra.limits import Limits
from splendor.server.players.identity import new_secret
from splendor.server.services import Services
from splendor.site.browser.database import PagedDatabase
from splendor.site.browser.gateway import Gateway, Post
from splendor.site.browser.jobs import Link, WorkerBots, WorkerEngine

_SITE = Site("", {"url": "", "reach": "computer"})


@cache
def api() -> FastAPI:
    """Returns the routes, which are made once so that the snapshot of memory includes them."""
    return create_api()


@asynccontextmanager
async def serving(
    database: PagedDatabase, engine: Link, post: Post, app: FastAPI
) -> AsyncIterator[Gateway]:
    with closing(database):
        await database.upgrade()
        secret = await setting(database, "player's secret", new_secret())
        bots = WorkerBots(BOT_PACE_SECONDS, {}, False, WorkerEngine(engine))
        services = Services(database, _SITE, bots, Limits())
        async with services.running():
            yield Gateway(create_app(services, app), secret, post)
