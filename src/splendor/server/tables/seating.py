"""Coming and going: who may sit, move a seat, give one to a bot, or leave."""

from collections.abc import Container, Sequence
from secrets import compare_digest

from splendor.server.infra.limits import MOST_HANDOVERS
from splendor.server.players.identity import Visitor
from splendor.server.players.names import checked_name, distinct_name
from splendor.server.tables import commands, events
from splendor.server.tables.denial import Denied, Reason
from splendor.server.tables.table import Table


def name_for_bot(bot: str, offered: Sequence[str]) -> str:
    if bot not in offered:
        raise Denied(Reason.NO_SUCH_BOT, bot=bot, offered=offered)
    return bot.title()


def sit(table: Table, command: commands.Sit) -> list[events.Change]:
    if table.seats_held_by(command.holder.visitor):
        raise Denied(Reason.ALREADY_SEATED)
    if not table.open_seats or table.game.over:
        raise Denied(Reason.TABLE_FULL)
    name = distinct_name(checked_name(command.name), _names(table))
    return [events.Sat(table.open_seats[0], name, command.holder)]


def seat_bot(table: Table, command: commands.SeatBot) -> list[events.Change]:
    seat = command.seat
    _require_say(table, command.visitor, seat)
    name = name_for_bot(command.bot, command.offered)
    if table.terms.is_personal:
        raise Denied(Reason.PEOPLE_ONLY)
    _require_absent(table, command.visitor, seat, command.present)
    if _is_in_play(table, seat):
        if table.clocks:
            raise Denied(Reason.CLOCK_DECIDES)
        if len(table.game.handovers) >= MOST_HANDOVERS:
            raise Denied(Reason.TOO_MANY_HANDOVERS)
        return [events.Replaced(seat, command.bot)]
    name = distinct_name(name, _names(table))
    return [*_freed(table, seat, command.visitor), events.BotSat(seat, name, command.bot)]


def free_seat(table: Table, command: commands.FreeSeat) -> list[events.Change]:
    _require_say(table, command.visitor, command.seat)
    _require_absent(table, command.visitor, command.seat, command.present)
    if _is_in_play(table, command.seat):
        raise Denied(Reason.STARTED)
    return _freed(table, command.seat, command.visitor)


def take_back(table: Table, command: commands.Return) -> list[events.Change]:
    table.require_seat(command.seat)
    is_theirs = command.seat in table.seats_held_by(command.visitor)
    if not is_theirs or table.left_at(command.seat) != "replaced":
        raise Denied(Reason.NOT_REPLACED)
    if table.game.over:
        raise Denied(Reason.OVER)
    return [events.Returned(command.seat)]


def join(table: Table, visitor: Visitor) -> list[events.Change]:
    seats = table.seats_held_by(visitor)
    if not seats:
        raise Denied(Reason.NOT_SEATED)
    if table.game.over:
        return []
    return [events.Joined(seat) for seat in seats if seat in table.invited]


def withdraw_invitations(table: Table) -> list[events.Change]:
    """At the end: a game that someone never joined is none of theirs."""
    return [events.Unlisted(one) for one in sorted(table.holders_of(table.invited) & table.members)]


def claim(table: Table, command: commands.Claim) -> list[events.Change]:
    seat, old = _seat_with_key(table, command.key)
    new = command.holder.visitor
    happened: list[events.Change] = [events.SeatClaimed(seat, command.holder)]
    if new == old:
        return happened
    if table.terms.is_personal:
        raise Denied(Reason.SEAT_IS_PERSONAL)
    if table.origin == "record" and table.kind == "device":
        raise Denied(Reason.RECORD_ON_TWO_DEVICES)
    return happened + _unlist_if_last_seat(table, seat, old, heir=new)


def leave(table: Table, command: commands.Leave) -> list[events.Change]:
    visitor = command.visitor
    if visitor not in table.members:
        raise Denied(Reason.NOT_LISTED)
    seats, invited = table.seats_played_by(visitor), table.holders_of(table.invited)
    others = table.members - invited - {visitor}
    is_unplayed = table.status == "waiting" and not table.game.step_count
    if not others or (is_unplayed and visitor == table.host):
        return [events.Unlisted(member) for member in sorted(table.members)]
    happened: list[events.Change] = [events.Unlisted(visitor)]
    if seats and not table.game.over:
        if table.status == "playing" and visitor not in invited:
            raise Denied(Reason.RESIGN_FIRST)
        happened += map(events.SeatFreed, seats)
    if visitor == table.host:
        players = (table.player_at(seat) for seat in table.seats)
        heir = next((player for player in players if player in others), None) or min(others)
        happened.append(events.HostChanged(heir))
    return happened


def _is_in_play(table: Table, seat: int) -> bool:
    """Whether a person has it in a game that has begun for them."""
    has_started = table.status == "playing" or table.game.step_count > 0
    return has_started and table.holders[seat] is not None and seat not in table.invited


def _names(table: Table) -> list[str]:
    """Also of those who may come back."""
    return table.game.names + [table.left_by(seat) or "" for seat in table.seats]


def _require_say(table: Table, visitor: Visitor, seat: int) -> None:
    seats = set(table.seats_played_by(visitor)) - table.invited
    if not seats and visitor != table.host:
        raise Denied(Reason.NO_SAY)
    table.require_seat(seat)


def _require_absent(
    table: Table, visitor: Visitor, seat: int, present: Container[Visitor | None]
) -> None:
    player = table.player_at(seat)
    if table.game.over:
        raise Denied(Reason.OVER)
    if seat in table.game.bots:
        raise Denied(Reason.SEAT_HAS_BOT)
    if player == visitor:
        raise Denied(Reason.OWN_SEAT)
    if player in present:
        raise Denied(Reason.STILL_PRESENT, name=table.game.names[seat])


def _seat_with_key(table: Table, key: str) -> tuple[int, Visitor]:
    for seat, holder in enumerate(table.holders):
        if holder and key.isascii() and compare_digest(key, holder.key):
            return seat, holder.visitor
    raise Denied(Reason.WRONG_KEY)


def _freed(table: Table, seat: int, asker: Visitor) -> list[events.Change]:
    holder = table.holders[seat]
    if holder is None:
        return []
    freed = events.SeatFreed(seat, by_another=True)
    return [freed, *_unlist_if_last_seat(table, seat, holder.visitor, heir=asker)]


def _unlist_if_last_seat(
    table: Table, seat: int, visitor: Visitor, heir: Visitor
) -> list[events.Change]:
    """A host loses that role with their last seat, so a shared device stays the host."""
    if table.seats_held_by(visitor) != [seat]:
        return []
    if visitor == table.host:
        return [events.HostChanged(heir), events.Unlisted(visitor)]
    return [events.Unlisted(visitor)]
