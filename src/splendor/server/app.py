"""The web application: every feature's routes and the page, behind the request guard."""

import mimetypes
from functools import cache
from pathlib import Path
from types import GenericAlias
from typing import Any

from fastapi import FastAPI, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import iter_route_contexts
from pydantic import ConfigDict, TypeAdapter
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

from splendor.messages import Message
from splendor.records.archives import LARGEST_ZIP
from splendor.records.importers.bga import LARGEST_PAGE
from splendor.server import about
from splendor.server.analysis import routes as analysis
from splendor.server.coach import routes as coach
from splendor.server.host import health
from splendor.server.infra.errors import Invalid, Problem, Refused, invalid_field
from splendor.server.infra.guard import Guard, error_response
from splendor.server.insights import routes as insights
from splendor.server.ladder import routes as ladder
from splendor.server.ladder import sockets as bot_sockets
from splendor.server.leagues import routes as leagues
from splendor.server.library import routes as library
from splendor.server.moderation import actions as host_actions
from splendor.server.moderation import routes as moderation
from splendor.server.moderation.access import is_for_members
from splendor.server.notifications import routes as notifications
from splendor.server.players import routes as players
from splendor.server.players.identity import device_with
from splendor.server.practice import routes as practice
from splendor.server.ratings import routes as ratings
from splendor.server.reviews import routes as reviews
from splendor.server.services import Services
from splendor.server.solo import routes as solo
from splendor.server.studies import routes as studies
from splendor.server.tables import routes as tables
from splendor.server.tables import sockets
from splendor.server.tables.sockets import MoveMessage, ServerMessage, VisibilityMessage
from splendor.server.transfer import routes as transfer
from splendor.server.transfer.file import LARGEST_EXPORT

FILES = StaticFiles(directory=Path(__file__).parent / "static", check_dir=False)
_AT_ROOT = "service-worker.js", "app.webmanifest", "icon-192.png", "icon-512.png"

_HTTP_ERRORS = {404: "server.no_route", 405: "server.wrong_method"}
_ROUTES = (
    *(tables, sockets, solo, reviews, about, coach, insights, analysis, studies, practice),
    *(ladder, bot_sockets),
    *(players, notifications, ratings, leagues, library, transfer),
    *(moderation, host_actions, health),
)


def _complete_openapi(app: FastAPI) -> None:
    """Adds socket messages and the docstrings of fields to the OpenAPI document, on first use."""

    @cache
    def openapi() -> dict[str, Any]:
        document = FastAPI.openapi(app)
        components = document["components"]
        components["schemas"] = dict(sorted((components["schemas"] | _schemas(app)).items()))
        return document

    app.openapi = openapi  # type: ignore[method-assign]  # FastAPI's manual does this.


def _schemas(app: FastAPI) -> dict[str, Any]:
    answers = [getattr(route, "response_model", None) for route in iter_route_contexts(app.routes)]
    # If the schemas had this setting themselves, reading their source would slow every start.
    config = ConfigDict(use_attribute_docstrings=True)
    together: Any = GenericAlias(tuple, (ServerMessage, MoveMessage, VisibilityMessage, *answers))
    adapter: TypeAdapter[Any] = TypeAdapter(together, config=config)
    schema = adapter.json_schema(ref_template="#/components/schemas/{model}")
    return {**schema["$defs"], "ServerMessage": schema["prefixItems"][0]}


# On Windows `mimetypes` asks the registry, which may call a script plain text.
for _suffix, _type in {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}.items():
    mimetypes.add_type(_type, _suffix)


async def serve_page(scope: Scope, receive: Receive, send: Send) -> None:
    """Serves the files of the page. Any other path outside the API gets `index.html`."""
    path = scope["path"].removeprefix("/")
    folder = path.partition("/")[0]
    if scope["type"] == "websocket" or folder == "api" or (folder == "assets" and ".." in path):
        raise HTTPException(404)
    if folder == "assets":  # Their names hold a hash of their content.
        response = await FILES.get_response(path, scope)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    else:
        response = await FILES.get_response(path if path in _AT_ROOT else "index.html", scope)
        response.headers["Cache-Control"] = "no-cache"
    await response(scope, receive, send)


async def _answer_error(_: object, error: Exception) -> Response:
    """Turns any error of a route into a `Problem`."""
    match error:
        case Refused():
            return error_response(error)
        case RequestValidationError():
            first = error.errors()[0]
            message = invalid_field(first["loc"][1:], first) or Message("server.not_json")
            return error_response(Invalid(message))
        case HTTPException(status_code=status):
            message = Message(_HTTP_ERRORS.get(status, "server.unreadable"))
            return error_response(Refused(message), status, error.headers)
    return error_response(Refused(Message("server.crashed")), 500)


def create_api() -> FastAPI:
    """Returns the routes without any services, which is enough for the OpenAPI document."""
    app = FastAPI(
        title="Splendor",
        version="1",
        openapi_url="/api/openapi.json",
        docs_url=None,  # These two pages load their scripts from other hosts.
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        responses={"default": {"model": Problem, "description": "Refused"}},
        lifespan=lambda app: app.state.services.running(),
    )
    for routes in _ROUTES:
        app.include_router(routes.router, prefix="/api")
    _complete_openapi(app)
    return app


def create_app(services: Services, api: FastAPI | None = None) -> FastAPI:
    """Connects the routes to the services. `api` may be routes that were made earlier."""
    app = api or create_api()
    app.state.services = services
    app.router.default = serve_page
    for kind in (Refused, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _answer_error)

    async def require_member(connection: HTTPConnection) -> None:
        access = services.moderator.access
        if access.invitation and is_for_members(connection.scope["path"]):
            device = device_with(connection.state.secret)
            await access.require_member(services.club.devices.visitor_of(device))

    app.add_middleware(
        Guard,
        site=services.site,
        limits=services.request_limits,
        identify=lambda secret: services.club.devices.visitor_of(device_with(secret)),
        upload_limits={
            "/api/records": LARGEST_PAGE,
            "/api/library/files": LARGEST_ZIP,
            "/api/me/import": LARGEST_EXPORT,
        },
        renews_cookie_at="/api/about",  # The page asks for this at each visit.
        authorise=require_member,
    )
    return app
