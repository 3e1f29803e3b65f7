"""What every route needs: who is calling, and the hall."""

from typing import Annotated, NamedTuple

from fastapi import Depends, Response
from starlette.requests import HTTPConnection

from splendor.server.hall import Hall
from splendor.server.network.addresses import Site
from splendor.server.room import Room
from splendor.server.visitors import Visitor


class _Call(NamedTuple):
    visitor: Visitor
    address: str
    hall: Hall
    site: Site

    def show(self, room: Room, status: int = 200) -> Response:
        return Response(room.json_for(self.visitor), status, media_type="application/json")


async def _call(connection: HTTPConnection) -> _Call:
    asker, app = connection.state, connection.app.state
    return _Call(asker.visitor, asker.address, app.hall, app.site)


Call = Annotated[_Call, Depends(_call)]
