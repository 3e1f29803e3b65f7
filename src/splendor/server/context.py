"""The `Call` that every route is given: who is asking, and the services of the server."""

import io
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Annotated, Any

import msgspec
import segno
from fastapi import Depends, Response
from starlette.requests import HTTPConnection

from splendor.messages import Message
from splendor.server.infra.errors import Damaged, NotFound, TooMany
from splendor.server.players.identity import Caller, Visitor, device_with
from splendor.server.services import Services
from splendor.server.tables.live import LiveTable
from splendor.server.tables.opening import Opened
from splendor.server.tables.store import Listed
from splendor.server.tables.summary import Summary, summary_of
from splendor.server.tables.table import Command, Table

RECORD_BODY = {
    "requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}
}
"""This tells OpenAPI that the body of a route is the text of a record."""

SVG = "image/svg+xml"


def sending(media_type: str) -> dict[str, Any]:
    """Returns the options of a route whose answer has this type, though its errors are JSON."""
    return {"response_class": Response, "responses": {200: {"content": {media_type: {}}}}}


class _Call:
    def __init__(self, connection: HTTPConnection) -> None:
        self.services: Services = connection.app.state.services
        self.address: str = connection.state.address
        self.device = device_with(connection.state.secret)
        self._headers = connection.headers

    @property
    def visitor(self) -> Visitor:
        """Returns the device's player, who can change while a request waits or a socket is open."""
        return self.services.club.devices.visitor_of(self.device)

    @property
    def caller(self) -> Caller:
        return Caller(self.visitor, self.device, self._headers.get("user-agent", ""))

    def require_room(self) -> None:
        """Applies the rate limit on storing names, keys and leagues. Call it before storing one."""
        if not self.services.club_changes.allows(self.address):
            raise TooMany(Message("server.too_many_changes"))

    def require_unsuspended(self) -> None:
        self.services.moderator.suspensions.require_clear(self.visitor)

    async def own_name(self, typed: str) -> str:
        """Returns the caller's registered name, and registers `typed` if they have none."""
        self.require_room()
        self.require_unsuspended()
        return await self.services.club.names.own_or(self.visitor, typed)

    async def table(self, id: str) -> Table:
        return await self.services.table(id)

    async def finished_table(self, id: str) -> Table:
        """Every route that shows a table's hidden cards must get the table from here."""
        return await self.services.revealed_table(id)

    async def summaries(self, listed: Iterable[Listed]) -> list[tuple[str, float, Summary]]:
        """Rebuilds each damaged summary from its table's events, or leaves it out if that fails."""
        found = []
        for id, updated, summary in listed:
            with suppress(Damaged, NotFound):
                found.append((id, updated, summary or summary_of(await self.table(id))))
        return found

    async def execute(self, id: str, command: Command) -> Response:
        """Carries out a command at a table, and answers with the changed table."""
        return self.show(await self.services.executor.execute(id, command))

    async def open(self, opened: Opened, status: int = 201) -> Response:
        """Stores a new table, and answers with it."""
        return self.show(await self.services.opener.open(opened, self.address), status)

    async def answer(self, work: Callable[[], object]) -> Response:
        """Answers with the result of `work` as JSON, which is made on another thread."""
        body = await self.services.game_pool.start(lambda: msgspec.json.encode(work()))
        return Response(body, media_type="application/json")

    def show(self, live: LiveTable, status: int = 200) -> Response:
        """Answers with a table as the caller may see it."""
        return Response(live.json_for(self.visitor), status, media_type="application/json")


async def _call_of(connection: HTTPConnection) -> _Call:
    return _Call(connection)  # FastAPI would run a dependency that is not async on a thread.


Call = Annotated[_Call, Depends(_call_of)]


async def qr_image(call: Call, path: str) -> Response:
    """Answers with the QR code of a link to this server."""
    link = call.services.site.share["url"] + path
    code = await call.services.game_pool.start(lambda: segno.make_qr(link))
    image = io.BytesIO()
    code.save(image, kind="svg", scale=6, light="white", omitsize=True)
    return Response(image.getvalue(), media_type=SVG)
