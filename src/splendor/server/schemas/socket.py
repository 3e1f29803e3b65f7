"""The messages of the WebSocket at `/tables/{id}/live`."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from splendor.server.schemas.requests import Play, Strict
from splendor.server.schemas.responses import Table


class MoveMessage(Play):
    """From the client: as `POST /tables/{id}/moves`."""

    type: Literal["move"]


class VisibilityMessage(Strict):
    """From the client: whether its page can be seen. Until it says otherwise, it can."""

    type: Literal["visibility"]
    visible: bool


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


ClientMessage = Annotated[MoveMessage | VisibilityMessage, Field(discriminator="type")]
ServerMessage = TableMessage | RefusedMessage | PingMessage | GoneMessage
