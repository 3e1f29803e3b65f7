"""The WebSocket on which a client follows a table and sends its moves."""

import asyncio
import json
from collections import deque
from collections.abc import Callable
from typing import Annotated, Literal

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
from pydantic import Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from splendor.messages import Message
from splendor.server.context import Call
from splendor.server.infra.errors import Invalid, NotFound, Problem, Refused, TooMany, invalid_field
from splendor.server.infra.limits import PONG_SECONDS, Bucket
from splendor.server.schemas import Strict
from splendor.server.tables.actions import playing
from splendor.server.tables.live import GONE, Watcher
from splendor.server.tables.routes import Play
from splendor.server.tables.views import Table

router = APIRouter()


class MoveMessage(Play):
    """The client sends this to play a move, as `POST /tables/{id}/moves` does."""

    type: Literal["move"]


class VisibilityMessage(Strict):
    """The client says whether its page can be seen. A new socket counts as visible."""

    type: Literal["visibility"]
    visible: bool


class TableMessage(TypedDict):
    type: Literal["table"]
    table: Table


class RefusedMessage(Problem):
    """This answers a message that changed nothing. `status` is what HTTP would have given."""

    type: Literal["refused"]
    status: int


class PingMessage(TypedDict):
    """A page cannot see the protocol's own pings, so this lets it notice a dead connection."""

    type: Literal["ping"]


class GoneMessage(TypedDict):
    """There is no such table any more."""

    type: Literal["gone"]


ClientMessage = Annotated[MoveMessage | VisibilityMessage, Field(discriminator="type")]
ServerMessage = TableMessage | RefusedMessage | PingMessage | GoneMessage


_MESSAGES: TypeAdapter[ClientMessage] = TypeAdapter(ClientMessage)


class Outbox:
    """Sends messages on a WebSocket in order, from a task of its own, so no sender has to wait."""

    def __init__(self, websocket: WebSocket) -> None:
        self.on_writable: Callable[[], object] | None = None
        """This is called each time that all the messages have been sent."""
        self._unsent: deque[dict[str, object]] = deque()
        self._has_unsent = asyncio.Event()
        self.sending = asyncio.create_task(self._send_all(websocket))
        """This task ends when the socket is closed."""

    @property
    def is_writable(self) -> bool:
        return not self._unsent

    def send(self, text: bytes) -> None:
        self._unsent.append({"type": "websocket.send", "text": text.decode()})
        self._has_unsent.set()

    def close(self, code: int = status.WS_1000_NORMAL_CLOSURE, reason: Message | str = "") -> None:
        self._unsent.append({"type": "websocket.close", "code": code, "reason": str(reason)})
        self._has_unsent.set()

    async def _send_all(self, websocket: WebSocket) -> None:
        while await self._has_unsent.wait():
            try:
                await websocket.send(self._unsent[0])  # This waits while the client is not reading.
            except (WebSocketDisconnect, RuntimeError):  # Uvicorn raises the latter while closing.
                return
            if self._unsent.popleft()["type"] == "websocket.close":
                return
            if not self._unsent:
                self._has_unsent.clear()
                if self.on_writable:
                    self.on_writable()


@router.websocket("/tables/{id}/live")
async def follow_table(websocket: WebSocket, id: str, call: Call, log: str = "") -> None:
    await websocket.accept()
    outbox = Outbox(websocket)
    try:
        if log == "new":
            # Without a task of its own, each message would pass through all the middleware again.
            await asyncio.create_task(_follow(id, websocket, outbox, call))
        else:
            refusal = Refused(Message("server.socket.needs_log_new"))
            outbox.send(_refused(refusal))
            outbox.close(status.WS_1008_POLICY_VIOLATION, refusal.message)
    except NotFound:
        outbox.send(GONE)
    except Refused as refusal:
        outbox.close(status.WS_1013_TRY_AGAIN_LATER, refusal.message)
    finally:
        # A reference cycle would keep the table in memory until the next full garbage collection.
        outbox.on_writable = None
        outbox.close()
        await asyncio.wait([outbox.sending], timeout=PONG_SECONDS)  # The client may not be reading.


async def _follow(id: str, websocket: WebSocket, outbox: Outbox, call: Call) -> None:
    live, limits = await call.services.registry.find(id), call.services.limits
    # The limit on sockets is doubled for players, so that spectators cannot keep them out.
    places = limits.table_watchers * (2 if call.visitor in live.table.members else 1)
    if len(live.watchers) >= places:
        raise TooMany(Message("server.socket.too_many_watchers"))
    watcher, other_messages = Watcher(call.visitor, outbox), Bucket(limits.socket_messages)
    outbox.on_writable = lambda: live.catch_up(watcher)
    with live.watched_by(watcher):
        while (event := await websocket.receive())["type"] == "websocket.receive":
            try:
                message = _parsed(event.get("text") or event.get("bytes") or "")
                if isinstance(message, MoveMessage):
                    await _play(message, id, call)
                    continue
                live.set_visible(watcher, message.visible)
            except Refused as refusal:
                outbox.send(_refused(refusal))
            if not other_messages.allows():
                outbox.close(status.WS_1008_POLICY_VIOLATION, Message("server.socket.flooded"))
                return


def _parsed(message: str | bytes) -> ClientMessage:
    try:
        return _MESSAGES.validate_json(message)
    except ValidationError as error:
        fault = error.errors()[0]
        no_type = Message("server.socket.no_type")
        raise Invalid(invalid_field(fault["loc"], fault) or no_type) from None


async def _play(message: MoveMessage, id: str, call: Call) -> None:
    call.services.request_limits.admit(call.visitor, call.address)
    play = playing.Play(call.visitor, message.move, message.version)
    await call.services.executor.execute(id, play)


def _refused(refusal: Refused) -> bytes:
    message: RefusedMessage = {"type": "refused", "status": refusal.status, **refusal.to_json()}
    return json.dumps(message).encode()  # This writes ASCII, so it can quote broken Unicode.
