"""The messages of the WebSocket at `/tables/{id}/live`."""

from typing import Literal

from typing_extensions import TypedDict

from splendor.server.schemas.requests import Play
from splendor.server.schemas.responses import Table


class MoveMessage(Play):
    """From the client: as `POST /tables/{id}/moves`."""

    type: Literal["move"]


class TableMessage(TypedDict):
    type: Literal["table"]
    table: Table


class RefusedMessage(TypedDict):
    """The answer to a move that changed nothing. `status` is what HTTP would have given."""

    type: Literal["refused"]
    status: int
    detail: str


class PingMessage(TypedDict):
    type: Literal["ping"]


class GoneMessage(TypedDict):
    """There is no such table any more."""

    type: Literal["gone"]


ServerMessage = TableMessage | RefusedMessage | PingMessage | GoneMessage
