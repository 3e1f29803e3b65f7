"""The WebSocket that keeps a page up to date, and takes its moves."""

import asyncio
import json
from typing import Annotated, Literal

from fastapi import APIRouter, WebSocket, status
from pydantic import Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from splendor.messages import Message
from splendor.server.context import Call
from splendor.server.infra.errors import Invalid, NotFound, Problem, Refused, invalid_field
from splendor.server.infra.limits import Bucket
from splendor.server.infra.websocket import Socket
from splendor.server.schemas import Strict
from splendor.server.tables import commands
from splendor.server.tables.denial import Denied, refusal_for
from splendor.server.tables.live import GONE, LiveTable, Watcher
from splendor.server.tables.schemas import Play, Table

router = APIRouter()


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


class RefusedMessage(Problem):
    """The answer to a move that changed nothing. `status` is what HTTP would have given."""

    type: Literal["refused"]
    status: int


class PingMessage(TypedDict):
    type: Literal["ping"]


class GoneMessage(TypedDict):
    """There is no such table any more."""

    type: Literal["gone"]


ClientMessage = Annotated[MoveMessage | VisibilityMessage, Field(discriminator="type")]
ServerMessage = TableMessage | RefusedMessage | PingMessage | GoneMessage


_MESSAGES: TypeAdapter[ClientMessage] = TypeAdapter(ClientMessage)


@router.websocket("/tables/{id}/live")
async def follow_table(
    handshake: WebSocket, id: str, call: Call, log: Literal["all", "new"] = "all"
) -> None:
    await handshake.accept()
    socket: Socket = handshake.scope["socket"]
    try:
        live = await call.services.registry.find(id)
    except NotFound:
        socket.send(GONE)
    except Refused as refusal:
        socket.close(status.WS_1013_TRY_AGAIN_LATER, str(refusal))
    else:
        # In its own task, or each message would resume all the middleware above.
        await asyncio.create_task(_follow(socket, live, call, is_lean=log == "new"))


async def _follow(socket: Socket, live: LiveTable, call: Call, is_lean: bool) -> None:
    if live.is_closed:
        socket.close(status.WS_1012_SERVICE_RESTART)
        return
    limits = call.services.limits
    # A crowd of watchers must not keep a player out.
    places = limits.table_watchers * (2 if call.visitor in live.table.members else 1)
    if len(live.watchers) >= places:
        socket.close(status.WS_1013_TRY_AGAIN_LATER, "Too many people are watching.")
        return
    watcher, unplayed = Watcher(call.visitor, socket, is_lean), Bucket(limits.socket_messages)
    socket.on_writable = lambda: live.catch_up(watcher)
    with live.watched_by(watcher):
        while (message := await socket.receive()) is not None:
            is_played = False
            try:
                is_played = is_lean and await _obey(_parsed(message), watcher, live, call)
            except Denied as denied:
                socket.send(_refused(refusal_for(denied)))
            except Refused as refusal:
                socket.send(_refused(refusal))
            if not is_played and not unplayed.allows():
                socket.close(status.WS_1008_POLICY_VIOLATION, "Too many messages.")
                return


def _parsed(message: bytes) -> ClientMessage:
    try:
        return _MESSAGES.validate_json(message)
    except ValidationError as error:
        fault = error.errors()[0]
        no_type = Message("server.socket.no_type")
        raise Invalid(invalid_field(fault["loc"], fault) or no_type) from None


async def _obey(message: ClientMessage, watcher: Watcher, live: LiveTable, call: Call) -> bool:
    """Carries out a message, and says whether it played a move."""
    if not isinstance(message, MoveMessage):
        live.set_visible(watcher, message.visible)
        return False
    call.services.request_limits.admit(call.visitor, call.address)
    play = commands.Play(call.visitor, message.move, message.version)
    await call.services.executor.execute(live.table.id, play)
    return True


def _refused(refusal: Refused) -> bytes:
    message: RefusedMessage = {"type": "refused", "status": refusal.status, **refusal.to_json()}
    return json.dumps(message).encode()  # As ASCII, since it may quote broken text.
