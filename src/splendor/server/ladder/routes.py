"""The routes of the ladder, which anyone may read, and of the caller's own bots."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.responses import PlainTextResponse
from msgspec import json

from splendor import dumps
from splendor.messages import Message
from splendor.server import schemas as shared
from splendor.server.context import Call, sending
from splendor.server.infra.errors import Conflict, NotFound
from splendor.server.ladder import views
from splendor.server.ladder.results import ANCHORS, RATED_GAMES

router = APIRouter()


class NewBot(shared.Key):
    id: str
    name: str


@router.get("/me/bots")
async def list_my_bots(call: Call) -> list[views.OwnBot]:
    """Lists the caller's bots, each with its latest faults."""
    ladder = call.services.ladder
    return [
        views.own_bot(ladder, account, await ladder.store.faults(account.id))
        for account in ladder.accounts.owned_by(call.visitor)
    ]


@router.post("/me/bots")
async def create_bot(body: shared.Named, call: Call) -> NewBot:
    """Makes a bot account of the caller's. Its key can only play, and is not shown again."""
    call.require_room()
    call.require_unsuspended()
    account, key = await call.services.ladder.accounts.create(call.visitor, body.name)
    return {"key": key, "id": account.id, "name": account.name}


@router.post("/me/bots/{id}/key")
async def replace_bot_key(id: str, call: Call) -> shared.Key:
    """Gives one of the caller's bots a new key, and disconnects whoever uses the old one."""
    call.require_room()
    accounts = call.services.ladder.accounts
    return {"key": await accounts.replace_key(accounts.find(id, call.visitor))}


@router.delete("/me/bots/{id}", status_code=204)
async def delete_bot(id: str, call: Call) -> None:
    """Deletes one of the caller's bots. Its rivals keep their games with it, without its name."""
    accounts = call.services.ladder.accounts
    await accounts.delete(accounts.find(id, call.visitor))


@router.get("/ladder")
async def read_ladder(call: Call) -> views.Ladder:
    """Lists the bots and the anchors, best first, and the games under way and just finished."""
    ladder = call.services.ladder
    return {
        "bots": await _ranked([*ANCHORS, *ladder.accounts.by_id], call),
        "playing": [views.running(ladder, game) for game in ladder.playing.values()],
        "finished": [views.finished(ladder, result) for result in reversed(ladder.finished)],
        "rated_games": RATED_GAMES,
    }


@router.get("/ladder/bots/{id}")
async def read_ladder_bot(id: str, call: Call) -> views.BotPage:
    """Gives a bot's or an anchor's rating, its rated games, and its score against each rival."""
    ladder = call.services.ladder
    (bot,) = await _ranked([id if id in ANCHORS else ladder.accounts.find(id).id], call)
    return {
        "bot": bot,
        "playing": [
            views.running(ladder, one) for one in ladder.playing.values() if id in one.bots
        ],
        "finished": [
            views.finished(ladder, result) for result in ladder.history.last(id, RATED_GAMES)
        ],
        "rivals": views.rivals_of(ladder, id),
    }


@router.get("/ladder/games/{id}", response_model=views.LadderReplay)
async def read_ladder_game(
    id: str, call: Call, known: Annotated[int, Query(ge=0, le=10**6)] = 0
) -> Response:
    """Gives a game as a spectator sees it, from step `known` on. Ask again until it is over."""
    ladder = call.services.ladder
    source = await _game(id, call)
    body = await ladder.replays.start(lambda: json.encode(views.replay(source, known)))
    return Response(body, media_type="application/json")


@router.get("/ladder/games/{id}/record", **sending("text/plain"))
async def ladder_record(id: str, call: Call) -> Response:
    """Downloads a game as a `.splendor` file. It shows the decks, so the game must be over."""
    source = await _game(id, call)
    if source.summary["score"] is None:
        raise Conflict(Message("tables.not_over"))
    record = await call.services.ladder.replays.start(lambda: dumps(source.named_game()))
    download = {"Content-Disposition": f'attachment; filename="{source.summary["id"]}.splendor"'}
    return PlainTextResponse(record, headers=download)


async def _ranked(bots: list[str], call: Call) -> list[views.LadderBot]:
    ladder = call.services.ladder
    if ladder.accounts.by_id:
        await ladder.rater.has_fitted.wait()
    owners = {account.owner for account in ladder.accounts.by_id.values()}
    people = await call.services.club.players.people(owners)
    rows = (views.ladder_bot(ladder, bot, people, call.visitor) for bot in bots)
    return sorted(rows, key=lambda row: -row["rating"])


async def _game(id: str, call: Call) -> views.Source:
    ladder = call.services.ladder
    if running := ladder.playing.get(id):
        return views.Source(views.running(ladder, running), running.game.copy())
    if stored := await ladder.store.game(id):
        return views.Source(views.finished(ladder, stored[0]), stored[1])
    raise NotFound(Message("ladder.no_such_game"))
