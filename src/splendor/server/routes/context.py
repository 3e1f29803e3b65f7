"""What every route needs: who is calling, and the hall."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from fastapi import Depends, Response
from pydantic_core import to_json
from starlette.requests import HTTPConnection

from splendor.server.http.addresses import Site
from splendor.server.live.live_table import LiveTable
from splendor.server.live.registry import Registry
from splendor.server.players.identity import Visitor
from splendor.server.tables.table import Table
from splendor.server.workers.searches import Searches

RECORD_BODY = {
    "requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}
}
"""Describes a route that takes a record's bytes."""


class _Call(NamedTuple):
    visitor: Visitor
    address: str
    hall: Registry
    site: Site
    searches: Searches

    async def table(self, id: str) -> Table:
        return (await self.hall.find(id)).table

    async def finished_table(self, id: str) -> Table:
        table = await self.table(id)
        table.require_over()
        return table

    async def add(self, table: Table, status: int = 201) -> Response:
        return self.show(await self.hall.add(table, self.address), status)

    async def answer(self, work: Callable[[], object]) -> Response:
        """With JSON that takes too long to make on the event loop."""
        body = await self.hall.desk.start(lambda: to_json(work()))
        return Response(body, media_type="application/json")

    def show(self, room: LiveTable, status: int = 200) -> Response:
        return Response(room.json_for(self.visitor), status, media_type="application/json")


async def _call(connection: HTTPConnection) -> _Call:
    asker, app = connection.state, connection.app.state
    return _Call(asker.visitor, asker.address, app.hall, app.site, app.searches)


Call = Annotated[_Call, Depends(_call)]
