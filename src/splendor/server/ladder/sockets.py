"""The WebSocket on which a bot plays. It is the only place where a bot's key is accepted."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, WebSocket, status
from pydantic import Field, TypeAdapter, ValidationError

from splendor.bots import wire
from splendor.display.text import printable
from splendor.messages import Message
from splendor.server.context import Call
from splendor.server.infra.errors import Invalid, Refused, invalid_field
from splendor.server.infra.limits import PONG_SECONDS, Bucket
from splendor.server.ladder.ladder import Ladder
from splendor.server.ladder.link import Link
from splendor.server.schemas import Strict
from splendor.server.tables.sockets import Outbox

router = APIRouter()


class Ready(Strict):
    type: Literal["ready"]


class Answer(Strict):
    type: Literal["move"]
    id: int
    move: str


class Failure(Strict):
    type: Literal["fault"]
    id: int
    reason: str


class Leave(Strict):
    type: Literal["leave"]


_ClientMessage = Ready | Answer | Failure | Leave
_MESSAGES: TypeAdapter[_ClientMessage] = TypeAdapter(
    Annotated[_ClientMessage, Field(discriminator="type")]
)


@router.websocket(wire.PATH.removeprefix("/api"))
async def connect_bot(websocket: WebSocket, call: Call) -> None:
    key = websocket.headers.get("authorization", "").partition(" ")[2]
    call.services.ladder.accounts.with_key(key)
    await websocket.accept()
    outbox = Outbox(websocket)
    try:
        # Without a task of its own, each message would pass through all the middleware again.
        await asyncio.create_task(_serve(key, websocket, outbox, call))
    except Refused as refusal:
        outbox.close(status.WS_1008_POLICY_VIOLATION, refusal.message)
    finally:
        outbox.close()
        await asyncio.wait([outbox.sending], timeout=PONG_SECONDS)  # The client may not be reading.


async def _serve(key: str, websocket: WebSocket, outbox: Outbox, call: Call) -> None:
    ladder, unasked = call.services.ladder, Bucket(call.services.limits.socket_messages)
    account = ladder.accounts.with_key(key)  # It may have been deleted during the handshake.
    with ladder.connections.connected(account, outbox) as link:
        link.send("welcome", name=account.name, id=account.id)
        ladder.welcome(account.id)
        while (event := await websocket.receive())["type"] == "websocket.receive":
            if link.socket is not outbox:
                return
            try:
                message = _parsed(event.get("text") or event.get("bytes") or "")
                if _act_on(message, account.id, link, ladder):
                    continue
            except Invalid as refusal:
                link.send("refused", **refusal.to_json())
            if not unasked.allows():
                raise Refused(Message("server.socket.flooded"))


def _act_on(message: _ClientMessage, bot: str, link: Link, ladder: Ladder) -> bool:
    """Returns whether the message answered a request."""
    match message:
        case Answer():
            return link.take_answer(message.id, message.move)
        case Failure():
            text = printable(message.reason[: wire.LONGEST_REASON])
            return link.take_answer(message.id, Message("ladder.fault.reported", text=text))
        case Ready() if not link.is_ready:
            link.set_ready()
            ladder.match()
        case Leave():
            link.is_leaving = True
            ladder.dismiss_if_leaving(bot)
    return False


def _parsed(message: str | bytes) -> _ClientMessage:
    try:
        return _MESSAGES.validate_json(message)
    except ValidationError as error:
        fault = error.errors()[0]
        no_type = Message("ladder.no_type")
        raise Invalid(invalid_field(fault["loc"][1:], fault) or no_type) from None
