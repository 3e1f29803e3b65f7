"""The routes of studies, and of the tree that the analysis board shows."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import Field
from typing_extensions import TypedDict

from splendor import dumps
from splendor.analysis.reviews.annotated import annotated
from splendor.messages import Message
from splendor.server.context import RECORD_BODY, Call, sending
from splendor.server.infra.errors import Conflict, TooMany, as_invalid
from splendor.server.reviews.views import review_json
from splendor.server.schemas import Strict
from splendor.server.studies import study as stored
from splendor.server.studies.nodes import Tree, tree_of
from splendor.server.studies.study import checked_record, checked_title
from splendor.server.tables.dates import dated
from splendor.server.tables.opening import imported

router = APIRouter()


class StudyName(Strict):
    name: str


class NewStudy(StudyName):
    record: str


class StudyChange(Strict):
    version: int = Field(ge=0, description="The version that this record replaces.")
    record: str


class StudySummary(TypedDict):
    id: str
    name: str
    updated: float


class Study(StudySummary):
    version: int
    record: str
    is_mine: bool


class AnnotatedReview(TypedDict):
    record: str


@router.post("/analysis/tree", response_model=Tree, openapi_extra=RECORD_BODY)
async def read_tree(request: Request, call: Call) -> Response:
    """Reads a record in the strict format into its steps, with their marks and comments."""
    record = await request.body()
    return await call.answer(lambda: tree_of(imported(record, strict=True).game))


@router.get("/studies")
async def list_studies(call: Call) -> list[StudySummary]:
    """Lists the caller's studies, the latest changed first."""
    rows = await call.services.studies.listed(call.visitor)
    return [{"id": id, "name": name, "updated": updated} for id, name, updated in rows]


@router.post("/studies", status_code=201)
async def create_study(body: NewStudy, call: Call) -> Study:
    """Stores a record as a study of the caller's. This also copies another player's study."""
    call.require_room()
    name, record = checked_title(body.name), await _checked(body.record, call)
    return _json(await call.services.studies.add(call.visitor, name, record), call)


@router.get("/studies/{id}")
async def read_study(id: str, call: Call) -> Study:
    """Returns a study to whoever knows its id."""
    return _json(await call.services.studies.get(id), call)


@router.post("/studies/{id}")
async def save_study(id: str, body: StudyChange, call: Call) -> Study:
    """Replaces the record. It answers 409 if the study has changed since that `version`."""
    _require_time(call)
    record = await _checked(body.record, call)
    return _json(await call.services.studies.save(id, call.visitor, body.version, record), call)


@router.post("/studies/{id}/name")
async def rename_study(id: str, body: StudyName, call: Call) -> Study:
    _require_time(call)
    name = checked_title(body.name)
    return _json(await call.services.studies.rename(id, call.visitor, name), call)


@router.delete("/studies/{id}", status_code=204)
async def delete_study(id: str, call: Call) -> None:
    await call.services.studies.delete(id, call.visitor)


@router.get("/studies/{id}/record", **sending("text/plain"))
async def download_study(id: str, call: Call) -> Response:
    """Sends the study as a `.splendor` file."""
    study = await call.services.studies.get(id)
    download = {"Content-Disposition": f'attachment; filename="study-{study.id}.splendor"'}
    return PlainTextResponse(study.record, headers=download)


@router.get("/tables/{id}/review/annotated")
async def annotate_review(id: str, call: Call) -> AnnotatedReview:
    """Returns a finished review as a record, with marks, reasons and the better lines."""
    table = await call.finished_table(id)
    decisions = await call.services.reviews.stored(table)
    if len(decisions) < table.game.step_count:
        raise Conflict(Message("studies.review_unfinished"))

    game = dated(table, await call.services.store.ended(id))

    def record() -> str:
        review = review_json(table.game, decisions, 0, reader=None)
        reports = [*review["earlier"], *(review["seats"] or [])]
        with as_invalid():
            return dumps(annotated(game, review["decisions"], reports))

    return {"record": await call.services.game_pool.start(record)}


def _require_time(call: Call) -> None:
    if not call.services.studies.saves.allows(call.address):
        raise TooMany(Message("server.too_many_changes"))


async def _checked(record: str, call: Call) -> str:
    return await call.services.game_pool.start(lambda: checked_record(record))


def _json(study: stored.Study, call: Call) -> Study:
    return {
        "id": study.id,
        "name": study.name,
        "updated": study.updated,
        "version": study.version,
        "record": study.record,
        "is_mine": study.visitor == call.visitor,
    }
