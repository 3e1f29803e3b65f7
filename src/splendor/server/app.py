"""The web application, put together."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from fastapi import FastAPI

from splendor.server import lessons
from splendor.server.http.addresses import Site
from splendor.server.http.guard import Guard
from splendor.server.http.problems import explain_errors
from splendor.server.http.static import serve_page
from splendor.server.limits import Limits
from splendor.server.live.registry import Registry
from splendor.server.routes import (
    analysis,
    deals,
    exports,
    hints,
    home,
    live,
    play,
    review,
    seats,
    tables,
)
from splendor.server.schemas import responses
from splendor.server.storage.disk import Disk
from splendor.server.storage.store import Store
from splendor.server.workers.bot_moves import BotPool
from splendor.server.workers.searches import Searches

_ROUTERS = [
    play.router,
    live.router,
    tables.router,
    seats.router,
    exports.router,
    deals.router,
    hints.router,
    review.router,
    home.router,
    lessons.router,
    analysis.router,
]


def create_app(
    database: sqlite3.Connection, site: Site, bot_pool: BotPool, limits: Limits
) -> FastAPI:
    hall = Registry(Store(Disk(database)), bot_pool, limits)
    searches = Searches(bot_pool, lambda: any(room.bot_task for room in hall.rooms.values()))

    @asynccontextmanager
    async def running(_: FastAPI) -> AsyncIterator[None]:
        async with hall.running():
            with closing(searches):
                yield

    app = FastAPI(
        title="Splendor",
        version="1",
        openapi_url="/api/openapi.json",
        docs_url=None,  # These two pages load their scripts from other hosts.
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        responses={"default": {"model": responses.Problem, "description": "Refused"}},
        lifespan=running,
    )
    app.state.hall, app.state.site, app.state.searches = hall, site, searches
    for router in _ROUTERS:
        app.include_router(router, prefix="/api")
    app.router.default = serve_page
    explain_errors(app)
    app.add_middleware(Guard, site=site, limits=limits)
    return app
