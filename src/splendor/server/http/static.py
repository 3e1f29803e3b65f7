"""The built page. It draws every address outside /api and /assets."""

from pathlib import Path

from fastapi.responses import FileResponse
from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocketClose

STATIC = Path(__file__).parents[1] / "static"

# Not left to `mimetypes`: on Windows it asks the registry, which may call a script plain text.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


async def serve_page(scope: Scope, receive: Receive, send: Send) -> None:
    """For whatever matches no route."""
    if scope["type"] == "websocket":
        await WebSocketClose()(scope, receive, send)
        return
    folder, _, name = scope["path"].removeprefix("/").partition("/")
    file: Path | None = STATIC / "index.html"
    caching = "no-cache"
    if folder == "assets":  # Their names hold a hash of their content.
        file = next((asset for asset in STATIC.glob("assets/*") if asset.name == name), None)
        caching = "public, max-age=31536000, immutable"
    if folder == "api" or file is None or not file.is_file():
        raise HTTPException(404)
    if scope["method"] not in ("GET", "HEAD"):
        raise HTTPException(405, headers={"Allow": "GET, HEAD"})
    response = FileResponse(file, 200, {"Cache-Control": caching}, _TYPES.get(file.suffix))
    await response(scope, receive, send)
