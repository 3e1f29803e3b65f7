"""Undoing an entry of the host's log."""

from functools import partial

from splendor.messages import Message
from splendor.server.infra.errors import Conflict
from splendor.server.moderation.log import Entry, add_entry, undoing
from splendor.server.moderation.views import FINAL_ACTIONS
from splendor.server.players.identity import Visitor
from splendor.server.services import Services
from splendor.server.tables.history import Renaming


async def undo_entry(entry: Entry, services: Services) -> int:
    """Returns the number of the new entry, which records the undoing."""
    moderator, details = services.moderator, entry.details
    if entry.action in FINAL_ACTIONS:
        raise Conflict(Message("moderation.cannot_undo"))
    if entry.undone_by:
        raise Conflict(Message("moderation.already_undone"))
    if entry.action in ("void", "correct", "void-all"):
        return await moderator.referee.undo(entry)
    if details.bot:
        _require_unchanged(details.bot in services.ladder.accounts.removed)
        log = partial(add_entry, entry=undoing(entry))
        return await services.ladder.accounts.set_removed(details.bot, False, log)
    if entry.visitor:
        return await _undo_for_player(entry, entry.visitor, services)
    if entry.table:
        async with moderator.log.recording(undoing(entry)) as number:
            await moderator.closings.reopen(entry.table)
        return number
    _require_unchanged(moderator.access.invitation == details.after)
    return await set_invitation(details.before, undoing(entry), services)


async def rename_player(visitor: Visitor, old: str, typed: str, services: Services) -> None:
    """Gives a player a name, which may be one that is reserved, also in their past games."""
    name = await services.club.names.rename(visitor, typed, by_host=True)
    await services.club.eraser.rename_in_games(Renaming(visitor, name, old))


async def set_invitation(key: str | None, entry: Entry, services: Services) -> int:
    access = services.moderator.access
    was_open = not access.invitation
    number = await access.set_invitation(key, entry)
    for live in services.registry.tables.values() if was_open else ():
        live.disconnect()  # Members reconnect at once, and strangers who were watching cannot.
    return number


async def _undo_for_player(entry: Entry, visitor: Visitor, services: Services) -> int:
    suspensions, details = services.moderator.suspensions, entry.details
    if not (person := (await services.club.players.people([visitor])).get(visitor)):
        raise Conflict(Message("moderation.player_is_erased"))
    if entry.action == "rename":
        _require_unchanged(person["name"] == details.after)
        async with services.moderator.log.recording(undoing(entry)) as number:
            await rename_player(visitor, person["name"], details.before or "", services)
        return number
    if entry.action == "reinstate":
        _require_unchanged(not suspensions.entry_of(visitor))
        return await suspensions.suspend(visitor, undoing(entry), details.earlier)
    _require_unchanged(suspensions.entry_of(visitor) == entry.number)
    number = await suspensions.lift(visitor, undoing(entry))
    await services.moderator.closings.reopen_each(entry.tables)
    return number


def _require_unchanged(is_unchanged: bool) -> None:
    if not is_unchanged:
        raise Conflict(Message("moderation.changed_since"))
