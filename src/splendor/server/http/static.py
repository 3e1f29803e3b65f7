"""The built page. It draws every address outside /api and /assets."""

import mimetypes
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocketClose

FILES = StaticFiles(directory=Path(__file__).parents[1] / "static", check_dir=False)
_AT_ROOT = "service-worker.js", "app.webmanifest", "icon-192.png", "icon-512.png"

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
    """For whatever matches no route."""
    if scope["type"] == "websocket":
        await WebSocketClose()(scope, receive, send)
        return
    path = scope["path"].removeprefix("/")
    folder = path.partition("/")[0]
    if folder == "api" or (folder == "assets" and ".." in path):
        raise HTTPException(404)
    if folder == "assets":  # Their names hold a hash of their content.
        response = await FILES.get_response(path, scope)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    else:
        response = await FILES.get_response(path if path in _AT_ROOT else "index.html", scope)
        response.headers["Cache-Control"] = "no-cache"
    await response(scope, receive, send)
