"""Words the entries of the host's log, for the host and for the players whom they concern."""

from typing_extensions import TypedDict

from splendor.messages import Message, all_of, paragraph
from splendor.server.ladder.accounts import FORMER_BOT
from splendor.server.moderation.log import Action, Entry
from splendor.server.moderation.notices import StoredNotice
from splendor.server.moderation.people import former
from splendor.server.players.store import ERASED
from splendor.server.schemas import Coded
from splendor.server.services import Services
from splendor.server.tables.views import ranking

FINAL_ACTIONS = "remove", "key", "page", "ratings", "undo"
"""These actions cannot be undone.

An erased player and a replaced key are gone for good, and rebuilding the ratings leaves nothing to
take back. To reverse an undo, the host does the original action again.
"""


class Worded(TypedDict):
    text: str
    text_code: Coded
    """This is the same text as a code and parameters."""


class LoggedAction(Worded):
    number: int
    time: float
    action: Action
    reason: str | None
    can_undo: bool
    undone_by: int | None
    """This is the number of the entry that undid this one."""


class RulingNotice(Worded):
    number: int
    time: float
    reason: str | None
    """This is the reason for the ruling, also when the notice is that it was taken back."""
    tables: list[str]
    """These are the caller's games that the ruling concerns. They may have been deleted."""
    rating_before: int | None
    rating_after: int | None


def _worded(message: Message) -> Worded:
    facts = message.to_json()
    return {"text": str(message), "text_code": {"code": facts["code"], "params": facts["params"]}}


async def entry_json(entry: Entry, services: Services) -> LoggedAction:
    is_erased = entry.visitor and await services.club.players.is_retired(entry.visitor)
    is_final = entry.action in FINAL_ACTIONS or (is_erased and entry.action != "void-all")
    return {
        **_worded(await _description(entry, services)),
        "number": entry.number,
        "time": entry.time,
        "action": entry.action,
        "reason": entry.reason,
        "can_undo": not is_final and entry.undone_by is None,
        "undone_by": entry.undone_by,
    }


async def _description(entry: Entry, services: Services) -> Message:
    """Names are looked up now and never stored, so an erased player's name is gone."""
    details, moderator = entry.details, services.moderator
    code = f"moderation.log.{entry.action.replace('-', '_')}"
    if details.bot:
        accounts = services.ladder.accounts
        bot = (accounts.by_id | accounts.removed).get(details.bot)
        return Message(code, name=bot.name if bot else FORMER_BOT, id=details.bot)
    if entry.table:
        names = await _names_at(entry.table, services)
        if not names:
            return Message(f"{code}_deleted", table=entry.table)
        places = ranking(details.places, names)
        return Message(code, table=entry.table, players=all_of(names), places=places)
    if entry.visitor:
        people = await moderator.people.among([entry.visitor])
        player = Message("moderation.player", **people.get(entry.visitor, former(entry.visitor)))
        if entry.action == "rename" and not details.after:
            return Message("moderation.log.rename_erased", player=player)
        before, after = details.before or ERASED, details.after or ERASED
        return Message(code, player=player, count=len(details.tables), before=before, after=after)
    if entry.action == "undo":
        undone = await moderator.log.find(details.earlier or 0)
        return Message(code, number=undone.number, action=await _description(undone, services))
    if entry.action == "invite" and details.before:
        return Message("moderation.log.invite_again")
    return Message(code)


async def _names_at(table: str, services: Services) -> list[str]:
    for game in await services.moderator.games.at([table]):
        return [seat["name"] for seat in game["seats"]]
    for summary in (await services.store.summaries([table])).values():
        return [name for seat in summary.seats if (name := seat.left_by or seat.name)]
    return []


async def notice_json(notice: StoredNotice, services: Services) -> RulingNotice:
    entry = ruling = await services.moderator.log.find(notice.entry)
    if entry.action == "undo":
        ruling = await services.moderator.log.find(entry.details.earlier or 0)
    action = "void" if entry.action == "void-all" else entry.action
    change = Message(f"moderation.notice.{action}", count=len(notice.tables))
    before, after = (None if rating is None else round(rating) for rating in notice[2:])
    sentences = [change if notice.tables else Message(f"moderation.notice.{action}_elsewhere")]
    if before is not None and after is not None and before != after:
        sentences.append(Message("moderation.rating_changed", before=before, after=after))
    elif before is not None and after is None:
        sentences.append(Message("moderation.rating_gone", before=before))
    elif before is None and after is not None:
        sentences.append(Message("moderation.rating_back", after=after))
    return {
        **_worded(paragraph(*sentences)),
        "number": entry.number,
        "time": entry.time,
        "reason": ruling.reason,
        "tables": notice.tables,
        "rating_before": before,
        "rating_after": after,
    }
