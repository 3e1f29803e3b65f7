"""A well-formed posted move goes straight to its route: FastAPI's way there is slow."""

import re

from pydantic import ValidationError
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from splendor.server.context import call_of
from splendor.server.tables.denial import Denied, refusal_for
from splendor.server.tables.routes import move
from splendor.server.tables.schemas import Play

_PATH = re.compile(r"/api/tables/([^/]+)/moves")
_JSON = b"content-type", b"application/json"


class MoveShortcut:
    """Inside the request guard, which has read the body and sends any refusal."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("method") == "POST" and _PATH.fullmatch(scope["path"])
        if not path or _JSON not in scope["headers"]:
            return await self._app(scope, receive, send)
        try:
            body = Play.model_validate_json(scope["state"]["body"])
            response = await move(path[1], body, await call_of(HTTPConnection(scope)))
        except ValidationError:
            return await self._app(scope, receive, send)
        except Denied as denied:
            raise refusal_for(denied) from None
        return await response(scope, receive, send)
