"""The routes that export all of the caller's data as one file, and import such a file."""

import datetime
from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import Field, StringConstraints
from typing_extensions import TypedDict

from splendor.server.context import Call, sending
from splendor.server.schemas import Strict
from splendor.server.transfer.exporter import export
from splendor.server.transfer.importer import import_file
from splendor.server.transfer.items import MOST_PREFERENCES
from splendor.server.transfer.report import TransferReport
from splendor.server.transfer.unaided import mark_assisted, needing_mark

router = APIRouter()

_GZIP = "application/gzip"
_FILE = {"schema": {"type": "string", "format": "binary"}}
_FILE_BODY = {"requestBody": {"required": True, "content": {_GZIP: _FILE}}}


class AskExport(Strict):
    preferences: dict[
        Annotated[str, StringConstraints(min_length=1, max_length=64)],
        Annotated[str, StringConstraints(min_length=1)],
    ] = Field({}, max_length=MOST_PREFERENCES, description="An import gives these back unread.")
    mark_assisted: bool = Field(
        False, description="Marks the unaided, unfinished games as assisted, and so includes them."
    )


class ExportPreview(TypedDict):
    unaided: int
    """How many unfinished games the export leaves out unless it may mark them as assisted."""


@router.get("/me/export")
async def preview_export(call: Call) -> ExportPreview:
    """Counts the games that an export with `mark_assisted` would mark. It changes nothing."""
    return {"unaided": len(await needing_mark(call.services, call.visitor))}


@router.post("/me/export", **sending(_GZIP))
async def export_everything(call: Call, body: AskExport | None = None) -> Response:
    """Sends all of the caller's data as one file, except games whose decks must stay hidden."""
    call.require_room()
    services, visitor = call.services, call.visitor
    if body and body.mark_assisted:
        for id in await needing_mark(services, visitor):
            await mark_assisted(services, visitor, id)
    file = export(services, visitor, body.preferences if body else {})
    name = f"splendor-{datetime.datetime.now(datetime.UTC).date()}.jsonl.gz"
    download = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(file, headers=download, media_type=_GZIP)


@router.post("/me/import", openapi_extra=_FILE_BODY)
async def import_everything(request: Request, call: Call) -> TransferReport:
    """Merges an export into the caller's data. Nothing in it counts for ratings or leagues."""
    call.require_room()
    return await import_file(call.services, call.visitor, call.address, await request.body())
