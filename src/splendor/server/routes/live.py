"""The WebSocket that keeps a page up to date."""

import asyncio
import time
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status

from splendor.server.errors import NotFound, Refused
from splendor.server.limits import Throttle
from splendor.server.live.live_table import LiveTable
from splendor.server.players.identity import Visitor
from splendor.server.routes.context import Call

PING_SECONDS = 2

router = APIRouter()


@router.websocket("/tables/{id}/live")
async def live(socket: WebSocket, id: str, call: Call) -> None:
    # Starlette raises the second for a send that comes just after the client has gone.
    with suppress(WebSocketDisconnect, RuntimeError):
        await socket.accept()
        try:
            room = await call.hall.find(id)
        except NotFound:
            await _say_gone(socket)
        except Refused as refusal:
            await socket.close(status.WS_1013_TRY_AGAIN_LATER, str(refusal))
        else:
            await _attend(socket, room, call)


async def _attend(socket: WebSocket, room: LiveTable, call: Call) -> None:
    limits = call.hall.limits
    # A crowd of watchers must not keep a player out.
    places = limits.table_watchers * (2 if call.visitor in room.table.keepers else 1)
    if room.connections >= places:
        await socket.close(status.WS_1013_TRY_AGAIN_LATER, "Too many people are watching.")
        return
    with room.listening(call.visitor) as changed:
        tasks = [
            asyncio.create_task(_tell(socket, room, call.visitor, changed)),
            asyncio.create_task(_ping(socket)),
            asyncio.create_task(_ignore(socket, Throttle(limits.socket_messages))),
        ]
        try:
            ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
        await asyncio.gather(*ended)


async def _tell(
    socket: WebSocket, room: LiveTable, visitor: Visitor, changed: asyncio.Event
) -> None:
    while await changed.wait() and not room.gone:
        changed.clear()
        await socket.send_text(f'{{"type":"table","table":{room.json_for(visitor).decode()}}}')
    await _say_gone(socket)


async def _ping(socket: WebSocket) -> None:
    """A page cannot see the protocol's own pings, and must notice silence."""
    while True:
        # On the tenth of a second, so that many sockets share one waking of the process.
        await asyncio.sleep(PING_SECONDS - time.monotonic() % 0.1)
        await socket.send_text('{"type":"ping"}')


async def _ignore(socket: WebSocket, throttle: Throttle) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        if not throttle.allows():
            await socket.close(status.WS_1008_POLICY_VIOLATION, "Too many messages.")
            return


async def _say_gone(socket: WebSocket) -> None:
    await socket.send_text('{"type":"gone"}')
    await socket.close()
