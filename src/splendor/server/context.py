"""What every route needs: who is calling, and the server's parts."""

import io
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

import msgspec
import segno
from fastapi import Depends, Response
from starlette.requests import HTTPConnection

from splendor.messages import Message
from splendor.server.infra.errors import Damaged, NotFound, TooMany
from splendor.server.players.identity import Caller, Device, Visitor, device_with
from splendor.server.services import Services
from splendor.server.tables.commands import Command
from splendor.server.tables.events import Opened
from splendor.server.tables.live import LiveTable
from splendor.server.tables.store import Listed
from splendor.server.tables.summary import Summary, summary_of
from splendor.server.tables.table import Table

RECORD_BODY = {
    "requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}
}
"""Describes a route that takes a record's bytes."""

SVG = "image/svg+xml"


def sending(media_type: str) -> dict[str, Any]:
    """A route's options. A response class with this type would claim it for refusals too."""
    return {"response_class": Response, "responses": {200: {"content": {media_type: {}}}}}


class _Call(NamedTuple):
    device: Device
    address: str
    services: Services
    connection: HTTPConnection

    @property
    def visitor(self) -> Visitor:
        """The device's player at this moment, who can change while a request waits."""
        return self.services.club.devices.visitor_of(self.device)

    @property
    def caller(self) -> Caller:
        agent = self.connection.headers.get("user-agent", "")
        return Caller(self.visitor, self.device, agent)

    def require_room(self) -> None:
        """Before storing anything but a table."""
        if not self.services.club_changes.allows(self.address):
            raise TooMany(Message("server.too_many_changes"))

    async def own_name(self, typed: str) -> str:
        self.require_room()
        return await self.services.club.names.own_or(self.visitor, typed)

    async def table(self, id: str) -> Table:
        return (await self.services.registry.find(id)).table

    async def finished_table(self, id: str) -> Table:
        table = await self.table(id)
        table.require_over()
        return table

    async def summaries(self, listed: Iterable[Listed]) -> list[tuple[str, float, Summary]]:
        """A damaged one is made again from its table's events, or else left out."""
        found = []
        for id, updated, summary in listed:
            with suppress(Damaged, NotFound):
                found.append((id, updated, summary or summary_of(await self.table(id))))
        return found

    async def execute(self, id: str, command: Command) -> Response:
        return self.show(await self.services.executor.execute(id, command))

    async def open(self, opened: Opened, status: int = 201) -> Response:
        return self.show(await self.services.opener.open(opened, self.address), status)

    async def answer(self, work: Callable[[], object]) -> Response:
        """With JSON that takes too long to make on the event loop."""
        body = await self.services.game_pool.start(lambda: msgspec.json.encode(work()))
        return Response(body, media_type="application/json")

    def show(self, live: LiveTable, status: int = 200) -> Response:
        return Response(live.json_for(self.visitor), status, media_type="application/json")


async def call_of(connection: HTTPConnection) -> _Call:
    caller = connection.scope["state"]
    return _Call(
        device_with(caller["secret"]), caller["address"], connection.app.state.services, connection
    )


Call = Annotated[_Call, Depends(call_of)]


async def qr_image(call: Call, path: str) -> Response:
    link = call.services.site.share["url"] + path
    code = await call.services.game_pool.start(lambda: segno.make_qr(link))
    image = io.BytesIO()
    code.save(image, kind="svg", scale=6, light="white", omitsize=True)
    return Response(image.getvalue(), media_type=SVG)
