"""All that the host can ask and do. The host's page and `splendor admin` both use these.

Each function is the route `POST /host/NAME`. When no server runs, the command calls it directly.
"""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Any, TypeVar

import segno
from fastapi import APIRouter, Depends
from pydantic import Field
from starlette.requests import HTTPConnection
from typing_extensions import TypedDict

from splendor.messages import Message, one_of
from splendor.server.context import Call
from splendor.server.fairplay.examiner import Evidence
from splendor.server.infra.errors import Conflict, Invalid, NotFound
from splendor.server.infra.limits import LONGEST_REASON
from splendor.server.moderation.games import FinishedGame
from splendor.server.moderation.log import Details, Entry, add_entry
from splendor.server.moderation.people import ListedPlayer
from splendor.server.moderation.undoing import rename_player, set_invitation, undo_entry
from splendor.server.moderation.views import LoggedAction, entry_json
from splendor.server.players.identity import Person, new_key
from splendor.server.players.names import checked_name, is_control, likeness
from splendor.server.schemas import Strict
from splendor.server.services import Services
from splendor.server.tables.actions.ending import Close
from splendor.server.tables.table import Status

Function = TypeVar("Function", bound=Callable[..., Awaitable[Any]])

router = APIRouter()
ACTIONS: dict[str, Callable[..., Awaitable[Any]]] = {}

_log = logging.getLogger(__name__)


async def _for_the_host(connection: HTTPConnection, call: Call) -> Services:
    if call.device != call.services.admin_device:
        call.services.moderator.access.require_host(connection.state.secret, call.address)
    return call.services


Host = Annotated[Services, Depends(_for_the_host)]
"""A route gets these services only if the caller's bearer token is the host's key."""


def action(name: str) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        ACTIONS[name] = function
        return router.post(f"/host/{name}", name=f"host_{name.replace('-', '_')}")(function)

    return register


Text = Annotated[str, Field(max_length=1_000)]
Number = Annotated[int, Field(ge=1, le=10**15)]


class NoArguments(Strict):
    pass


class PlayerSearch(Strict):
    player: Text
    by_id: bool = False


class OnPlayer(Strict):
    player: Text = Field(description="This is the player's id.")


class OnPlayerWithReason(OnPlayer):
    reason: Text


class NewName(OnPlayer):
    name: Text


class OnTable(Strict):
    table: Text = Field(description="This is the table's id or link.")

    @property
    def id(self) -> str:
        path = self.table.strip().partition("#")[0].partition("?")[0]
        return path.rpartition("/t/")[2].partition("/")[0]


class OnTableWithReason(OnTable):
    reason: Text


class NewResult(OnTableWithReason):
    places: list[int] | None = Field(None, description="Each seat's place, from 1, in turn order.")
    winner: Text | None = Field(None, description="A name or id. The others keep their order.")


class LogPage(Strict):
    before: Number | None = None
    limit: int = Field(30, ge=1, le=1_000)


class GamesPage(LogPage):
    player: Text | None = None
    table: Text | None = Field(None, description="An id or link, to get only that game.")


class OnBotWithReason(Strict):
    bot: Text = Field(description="This is the bot's id or name.")
    reason: Text


class OnEntry(Strict):
    entry: Number


class UnfinishedTable(TypedDict):
    table: str
    status: Status
    names: list[str]


class ListedBot(TypedDict):
    id: str
    name: str
    owner: str | None
    """This is its owner's name, if they have one."""
    online: bool


class SecretLink(TypedDict):
    key: str
    url: str
    qr: str
    """This is the URL as a QR code, in a `data:` address."""


class KeyGiven(LoggedAction):
    link: SecretLink


class ClubAccess(TypedDict):
    invitation: SecretLink | None
    """This is null while the club is open to all."""


# These change nothing.


@action("players")
async def list_players(body: NoArguments, services: Host) -> list[ListedPlayer]:
    """Lists the players who have a name, and then the erased ones whose rated games remain."""
    return await services.moderator.people.listed()


@action("find")
async def find_player(body: PlayerSearch, services: Host) -> Person:
    """Finds the one player who has a name or an id."""
    return (await services.moderator.people.find(body.player, body.by_id))[1]


@action("bots")
async def list_bots(body: NoArguments, services: Host) -> list[ListedBot]:
    """Lists the bot accounts, newest first."""
    bots, connections = services.ladder.accounts.by_id.values(), services.ladder.connections
    owners = await services.club.players.people(bot.owner for bot in bots)
    return [
        {
            "id": bot.id,
            "name": bot.name,
            "owner": owners[bot.owner]["name"] if bot.owner in owners else None,
            "online": connections.is_online(bot.id),
        }
        for bot in reversed(bots)
    ]


@action("tables")
async def list_unfinished(body: NoArguments, services: Host) -> list[UnfinishedTable]:
    """Lists the unfinished games by link, with the latest move first."""
    return [
        {
            "table": id,
            "status": summary.status,
            "names": [name for seat in summary.seats if (name := seat.left_by or seat.name)],
        }
        for id, _, summary in await services.store.all_unfinished()
        if summary and summary.kind == "link"
    ]


@action("games")
async def list_finished(body: GamesPage, services: Host) -> list[FinishedGame]:
    """Lists finished games between people, newest first, also if their tables are deleted."""
    moderator = services.moderator
    if body.table:
        return [await _finished_game(OnTable(table=body.table).id, services)]
    visitor = (await moderator.people.find(body.player))[0] if body.player else None
    return await moderator.games.at(
        await moderator.games.between_people(visitor, body.before, body.limit)
    )


@action("evidence")
async def read_evidence(body: OnPlayer, services: Host) -> Evidence:
    """Compares a player's latest rated games with the engine, and with the rest of the club."""
    visitor, _ = await services.moderator.people.find(body.player)
    is_serving = bool(services.moderator.public_url)
    return await services.examiner.evidence_on(visitor, reviews_next=is_serving)


@action("log")
async def read_log(body: LogPage, services: Host) -> list[LoggedAction]:
    """Lists the host's actions, newest first."""
    entries = await services.moderator.log.latest(body.limit, body.before)
    return [await entry_json(entry, services) for entry in entries]


@action("invitation")
async def read_invitation(body: NoArguments, services: Host) -> ClubAccess:
    """Gives the invitation link, if the club is by invitation only."""
    key = services.moderator.access.invitation
    return {"invitation": await _link("/invite", key, services) if key else None}


# These are logged, and answer with their entry in the log.


@action("void")
async def void_game(body: OnTableWithReason, services: Host) -> LoggedAction:
    """Takes a finished game out of results, ratings and leagues."""
    async with services.moderator.acting():
        reason, game = _checked_reason(body.reason), await _finished_game(body.id, services)
        if game["ruling"] and not game["ruling"]["places"]:
            raise Conflict(Message("moderation.already_void"))
        number = await services.moderator.referee.rule(Entry("void", None, body.id, reason))
    return await _logged(number, services)


@action("correct")
async def correct_game(body: NewResult, services: Host) -> LoggedAction:
    """Gives a finished game another result. Send either `places` or `winner`."""
    async with services.moderator.acting():
        reason, game = _checked_reason(body.reason), await _finished_game(body.id, services)
        details = Details(places=_places(body, game))
        entry = Entry("correct", None, body.id, reason, details)
        number = await services.moderator.referee.rule(entry)
    return await _logged(number, services)


@action("void-all")
async def void_all_games(body: OnPlayerWithReason, services: Host) -> LoggedAction:
    """Voids every finished game that a player had with other people."""
    moderator, reason = services.moderator, _checked_reason(body.reason)
    async with moderator.acting():
        visitor, _ = await moderator.people.find(body.player)
        if not (tables := tuple(await moderator.games.between_people(visitor))):
            raise Conflict(Message("moderation.no_games"))
        entry = Entry("void-all", visitor, None, reason, Details(tables=tables))
        number = await moderator.referee.rule(entry)
    return await _logged(number, services)


@action("suspend")
async def suspend_player(body: OnPlayerWithReason, services: Host) -> LoggedAction:
    """Stops a player from playing other people, and closes the games that they have with any."""
    suspensions, reason = services.moderator.suspensions, _checked_reason(body.reason)
    async with services.moderator.acting():
        visitor, _ = await services.moderator.people.current(body.player)
        if suspensions.entry_of(visitor):
            raise Conflict(Message("moderation.already_suspended"))
        details = Details(tables=tuple(await suspensions.games_of(visitor)))
        number = await suspensions.suspend(
            visitor, Entry("suspend", visitor, None, reason, details)
        )
    return await _logged(number, services)


@action("reinstate")
async def reinstate_player(body: OnPlayer, services: Host) -> LoggedAction:
    """Ends a suspension. The games that it closed stay closed."""
    suspensions = services.moderator.suspensions
    async with services.moderator.acting():
        visitor, _ = await services.moderator.people.current(body.player)
        if not (earlier := suspensions.entry_of(visitor)):
            raise Conflict(Message("moderation.not_suspended"))
        entry = Entry("reinstate", visitor, details=Details(earlier=earlier))
        number = await suspensions.lift(visitor, entry)
    return await _logged(number, services)


@action("rename")
async def rename(body: NewName, services: Host) -> LoggedAction:
    """Gives a player another name, also in their past games."""
    moderator, name = services.moderator, checked_name(body.name)
    async with moderator.acting():
        visitor, person = await moderator.people.current(body.player)
        entry = Entry("rename", visitor, details=Details(person["name"], name))
        async with moderator.log.recording(entry) as number:
            await rename_player(visitor, person["name"], name, services)
    _log.info("The host has renamed %r to %r.", person["name"], name)
    return await _logged(number, services)


@action("remove-bot")
async def remove_bot(body: OnBotWithReason, services: Host) -> LoggedAction:
    """Takes a bot off the ladder, and refuses its key."""
    accounts, reason = services.ladder.accounts, _checked_reason(body.reason)
    async with services.moderator.acting():
        by_name = {likeness(bot.name): bot for bot in accounts.by_id.values()}
        if not (bot := accounts.by_id.get(body.bot) or by_name.get(likeness(body.bot))):
            raise NotFound(Message("ladder.no_such_bot"))
        entry = Entry("remove-bot", reason=reason, details=Details(bot=bot.id))
        number = await accounts.set_removed(bot.id, True, partial(add_entry, entry=entry))
    return await _logged(number, services)


@action("close")
async def close_table(body: OnTable, services: Host) -> LoggedAction:
    """Ends a game with no result."""
    moderator = services.moderator
    async with moderator.acting(), services.executor.locked(body.id) as live:
        if live.table.game.over:
            raise Conflict(Message("players.game_is_over"))
        async with moderator.log.recording(Entry("close", table=body.id)) as number:
            await services.executor.commit(live, Close(undoable=True))
    return await _logged(number, services)


@action("invite")
async def replace_invitation(body: NoArguments, services: Host) -> KeyGiven:
    """Makes the club by invitation only, with a new link. Any earlier link stops working."""
    async with services.moderator.acting():
        details = Details(services.moderator.access.invitation, key := new_key())
        number = await set_invitation(key, Entry("invite", details=details), services)
    return {**await _logged(number, services), "link": await _link("/invite", key, services)}


@action("open")
async def open_club(body: NoArguments, services: Host) -> LoggedAction:
    """Opens the club to everybody who can reach the server."""
    async with services.moderator.acting():
        if not (key := services.moderator.access.invitation):
            raise Conflict(Message("moderation.already_open"))
        number = await set_invitation(None, Entry("open", details=Details(key)), services)
    return await _logged(number, services)


@action("undo")
async def undo(body: OnEntry, services: Host) -> LoggedAction:
    """Undoes the action that has this number in the log."""
    async with services.moderator.acting():
        number = await undo_entry(await services.moderator.log.find(body.entry), services)
    return await _logged(number, services)


@action("ratings")
async def rebuild_ratings(body: NoArguments, services: Host) -> LoggedAction:
    """Works out all ratings again from the results."""
    moderator = services.moderator
    async with moderator.acting(), moderator.log.recording(Entry("ratings")) as number:
        await services.club.rater.rebuild()
    return await _logged(number, services)


@action("remove")
async def erase_player(body: OnPlayer, services: Host) -> LoggedAction:
    """Erases a player for good. Nobody can take their name, unless the host gives it to them."""
    moderator = services.moderator
    async with moderator.acting():
        visitor, _ = await moderator.people.current(body.player)
        async with moderator.log.recording(Entry("remove", visitor)) as number:
            await services.club.devices.erase(visitor)
    return await _logged(number, services)


@action("key")
async def give_recovery_key(body: OnPlayer, services: Host) -> KeyGiven:
    """Makes a recovery key for a player who has lost their devices. It replaces their others."""
    moderator, key = services.moderator, new_key()
    async with moderator.acting():
        visitor, _ = await moderator.people.current(body.player)
        async with moderator.log.recording(Entry("key", visitor)) as number:
            await services.club.players.set_recovery_key(visitor, key)
    return {**await _logged(number, services), "link": await _link("/join", key, services)}


@action("page")
async def replace_host_key(body: NoArguments, services: Host) -> KeyGiven:
    """Makes a key for the host's page. The earlier one stops working."""
    async with services.moderator.acting():
        key, number = await services.moderator.access.replace_host_key()
    return {**await _logged(number, services), "link": await _link("/host", key, services)}


async def _logged(number: int, services: Services) -> LoggedAction:
    entry = await services.moderator.log.find(number)
    _log.info("The host has used %r, which is entry %d of the host's log.", entry.action, number)
    return await entry_json(entry, services)


async def _link(path: str, key: str, services: Services) -> SecretLink:
    url = f"{services.moderator.public_url}{path}#key={key}"
    code = await services.game_pool.start(lambda: segno.make_qr(url))
    return {"key": key, "url": url, "qr": code.svg_data_uri(scale=6, light="white", omitsize=True)}


async def _finished_game(id: str, services: Services) -> FinishedGame:
    for game in await services.moderator.games.at([id]):
        return game
    if (await services.table(id)).game.over:
        raise Conflict(Message("moderation.no_result"))
    raise Conflict(Message("moderation.not_finished"))


def _checked_reason(typed: str) -> str:
    reason = " ".join(typed.split())
    if not reason:
        raise Invalid(Message("moderation.reason_empty"))
    if len(reason) > LONGEST_REASON:
        raise Invalid(Message("moderation.reason_too_long", most=LONGEST_REASON))
    if any(map(is_control, reason)):
        raise Invalid(Message("moderation.reason_has_controls"))
    return reason


def _places(result: NewResult, game: FinishedGame) -> tuple[int, ...]:
    """Returns each seat's new place. After two who share the first place comes the third."""
    seats, order = game["seats"], result.places
    if len(seats) < 2:
        raise Conflict(Message("moderation.solo_has_no_places"))
    if (order is None) == (result.winner is None):
        raise Invalid(Message("moderation.places_or_winner"))
    if order is None:
        winner = result.winner or ""
        wins = [
            seat["player"] == winner or likeness(seat["name"]) == likeness(winner) for seat in seats
        ]
        if sum(wins) != 1:
            names = one_of(seat["name"] for seat in seats)
            raise Invalid(Message("moderation.no_such_winner", text=winner, names=names))
        corrected = game["ruling"] and game["ruling"]["places"]
        so_far = corrected or [seat["place"] for seat in seats]
        order = [0 if won else place for won, place in zip(wins, so_far)]
    elif len(order) != len(seats) or not all(1 <= place <= len(seats) for place in order):
        raise Invalid(Message("moderation.wrong_places", seats=len(seats)))
    return tuple(1 + sum(other < place for other in order) for place in order)
