"""The routes under `/me`: the caller's name, devices and keys, and a download of their games."""

import datetime
import io
import math
import zipfile
from collections.abc import AsyncIterator
from contextlib import suppress

import msgspec
import segno
from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from typing_extensions import TypedDict

from splendor import dumps
from splendor.server import schemas as shared
from splendor.server.context import Call, sending
from splendor.server.infra.errors import Damaged, NotFound
from splendor.server.players.identity import LINK_SECONDS, Person, Visitor
from splendor.server.schemas import Key
from splendor.server.tables.dates import dated
from splendor.server.tables.table import Denied

router = APIRouter()


class Device(TypedDict):
    id: str
    browser: str | None
    system: str | None
    added: float
    is_this: bool
    has_push: bool


class Me(TypedDict):
    player: Person | None
    """This is null until the caller has a name."""
    devices: list[Device]
    """This is empty until the caller makes a key or asks for pushes."""
    has_recovery_key: bool


class Link(Key):
    url: str
    qr: str
    """This is the URL as a QR code, in a `data:` address."""
    seconds: int
    """The key expires after this many seconds."""


class KeyOwner(TypedDict):
    name: str | None


class Claimed(Me):
    recovery_key: str | None
    """If a recovery key was used up, this is its replacement."""


@router.get("/me")
async def read_me(call: Call) -> Me:
    await call.services.club.devices.recognise(call.caller)
    return await _me(call.visitor, call)


@router.post("/me")
async def rename_me(body: shared.Named, call: Call) -> Me:
    """Sets the caller's name for standings, leagues and rated games. It must be unique."""
    call.require_room()
    call.require_unsuspended()
    await call.services.club.names.rename(call.visitor, body.name)
    return await _me(call.visitor, call)


@router.delete("/me", status_code=204)
async def erase_me(call: Call) -> None:
    """Resigns the caller's games, takes their name out of those of others, and deletes the rest."""
    call.require_room()
    await call.services.club.devices.erase(call.visitor, call.caller)


@router.post("/me/link")
async def link_device(call: Call) -> Link:
    """Makes a key for `/me/claim` on another device. It works once, and replaces the last one."""
    call.require_room()
    key = await call.services.club.devices.new_key(call.caller, "link")
    url = f"{call.services.site.share['url']}/join#key={key}"
    code = await call.services.game_pool.start(lambda: segno.make_qr(url))
    qr = code.svg_data_uri(scale=6, light="white", omitsize=True)
    return {"key": key, "url": url, "qr": qr, "seconds": LINK_SECONDS}


@router.post("/me/recovery")
async def new_recovery_key(call: Call) -> shared.Key:
    """Makes a key for `/me/claim` that never expires. It replaces all earlier recovery keys."""
    call.require_room()
    return {"key": await call.services.club.devices.new_key(call.caller, "recovery")}


@router.post("/me/whose")
async def whose_key(body: shared.Claim, call: Call) -> KeyOwner:
    """Names the player whom a key belongs to, without using the key up."""
    owner, _ = await call.services.club.devices.owner_of(body.key, call.address)
    person = (await call.services.club.players.people([owner])).get(owner)
    return {"name": person["name"] if person else None}


@router.post("/me/claim")
async def claim_player(body: shared.Claim, call: Call) -> Claimed:
    """Joins the caller, with their games and devices, to the player whom the key belongs to."""
    key = await call.services.club.devices.claim(call.caller, body.key, call.address)
    return {**await _me(call.visitor, call), "recovery_key": key}


@router.delete("/me/devices/{id}", status_code=204)
async def remove_device(id: str, call: Call) -> None:
    """Makes that device a new player with no games, and voids the caller's keys."""
    await call.services.club.devices.remove(call.caller, id)


@router.get("/me/games.zip", **sending("application/zip"))
async def download_games(call: Call) -> Response:
    """Sends a ZIP of the caller's finished games, with all else of theirs as JSON."""
    services, visitor = call.services, call.visitor
    listed = await services.store.listed(visitor, math.inf, -1)
    results = [
        {**msgspec.structs.asdict(entry.result), "ended": entry.ended}
        for entry in await services.ledger.counted(visitor)
    ]
    about = {
        "player": (await services.club.players.people([visitor])).get(visitor),
        "results": [{k: v for k, v in result.items() if k != "visitor"} for result in results],
        "puzzles": [*map(msgspec.structs.asdict, await services.learning.puzzle_tries(visitor))],
        "names": await services.library.aliases(visitor),
        "imports": [
            {"table": row.id, "file": row.file, "date": row.day, "seat": row.seat}
            for row in await services.library.rows(visitor)
            if row.is_imported
        ],
    }

    async def files() -> AsyncIterator[tuple[str, str | bytes]]:
        yield "player.json", msgspec.json.encode(about)
        for id, updated, _ in listed:
            with suppress(NotFound, Damaged, Denied):  # An unfinished game is denied.
                table = await call.finished_table(id)
                day = datetime.datetime.fromtimestamp(updated, datetime.UTC).date()
                yield f"{day}-{id}.splendor", dumps(dated(table, updated))
        async for file in services.studies.files(visitor):
            yield file

    download = {"Content-Disposition": 'attachment; filename="splendor-games.zip"'}
    return StreamingResponse(zipped(files()), headers=download, media_type="application/zip")


async def _me(visitor: Visitor, call: Call) -> Me:
    store = call.services.club.players
    return {
        "player": (await store.people([visitor])).get(visitor),
        "devices": [
            {
                "id": one.id,
                "browser": one.browser,
                "system": one.system,
                "added": one.added,
                "is_this": one.device == call.caller.device,
                "has_push": one.subscription is not None,
            }
            for one in await store.devices(visitor)
        ],
        "has_recovery_key": await store.has_recovery_key(visitor),
    }


class _Outgoing(io.RawIOBase):
    """Collects what `zipfile` writes. It cannot seek, so each part is final and can be sent."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, data: "bytes") -> int:  # type: ignore[override]
        self._parts.append(bytes(data))
        return len(data)

    def take(self) -> bytes:
        parts, self._parts = self._parts, []
        return b"".join(parts)


async def zipped(files: AsyncIterator[tuple[str, str | bytes]]) -> AsyncIterator[bytes]:
    outgoing = _Outgoing()
    with zipfile.ZipFile(outgoing, "w", zipfile.ZIP_DEFLATED) as archive:
        async for name, content in files:
            archive.writestr(name, content)
            yield outgoing.take()
    yield outgoing.take()
