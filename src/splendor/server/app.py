"""The web application: its routes, behind the request guard."""

from fastapi import FastAPI

from splendor.server.http.guard import Guard
from splendor.server.http.openapi import complete_openapi
from splendor.server.http.problems import explain_errors
from splendor.server.http.static import serve_page
from splendor.server.routes import (
    analysis,
    deals,
    exports,
    hints,
    home,
    hosting,
    leagues,
    lessons,
    live,
    me,
    play,
    progress,
    puzzles,
    review,
    seats,
    standings,
    tables,
)
from splendor.server.routes.move_shortcut import MoveShortcut
from splendor.server.schemas import responses
from splendor.server.services import Services

_ROUTES = (
    *(play, live, tables, seats, exports, deals, hints, review),
    *(home, lessons, analysis, puzzles, progress),
    *(me, standings, leagues, hosting),
)


def create_api() -> FastAPI:
    """The routes alone, which is enough to describe them."""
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
        lifespan=lambda app: app.state.services.running(),
    )
    for routes in _ROUTES:
        app.include_router(routes.router, prefix="/api")
    complete_openapi(app)
    return app


def create_app(services: Services) -> FastAPI:
    app = create_api()
    app.state.services = services
    app.router.default = serve_page
    explain_errors(app)
    app.add_middleware(MoveShortcut)
    app.add_middleware(
        Guard,
        site=services.site,
        limits=services.request_limits,
        visitor_of=services.club.devices.visitor_of,
    )
    return app
