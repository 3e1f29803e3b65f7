"""Coming and going: who may sit, move a seat, give one to a bot, or leave."""

from collections.abc import Sequence
from secrets import compare_digest

from splendor.server.players.identity import Visitor
from splendor.server.tables import commands, events
from splendor.server.tables.denial import Denied, Reason
from splendor.server.tables.names import checked_name, distinct_name
from splendor.server.tables.table import Table


def name_for_bot(bot: str, offered: Sequence[str]) -> str:
    if bot not in offered:
        raise Denied(Reason.NO_SUCH_BOT, bot=bot, offered=offered)
    return bot.title()


def sit(table: Table, command: commands.Sit) -> list[events.Change]:
    if table.seats_held_by(command.holder.visitor):
        raise Denied(Reason.ALREADY_SEATED)
    if not table.open_seats:
        raise Denied(Reason.TABLE_FULL)
    name = distinct_name(checked_name(command.name), table.game.names)
    return [events.Sat(table.open_seats[0], name, command.holder)]


def seat_bot(table: Table, command: commands.SeatBot) -> list[events.Change]:
    game, seat = table.game, command.seat
    if command.visitor != table.host:
        raise Denied(Reason.NOT_HOST)
    table.require_seat(seat)
    name, player = name_for_bot(command.bot, command.offered), table.player_at(seat)
    if game.over:
        raise Denied(Reason.OVER)
    if seat in game.bots:
        raise Denied(Reason.SEAT_HAS_BOT)
    if player == command.visitor:
        raise Denied(Reason.OWN_SEAT)
    if player in command.present:
        raise Denied(Reason.STILL_PRESENT, name=game.names[seat])
    if table.status == "playing":
        return [events.Replaced(seat, command.bot)]
    name = distinct_name(name, game.names[:seat] + game.names[seat + 1 :])
    return [*_freed(table, seat), events.BotSat(seat, name, command.bot)]


def claim(table: Table, command: commands.Claim) -> list[events.Change]:
    seat, old = _seat_with_key(table, command.key)
    new = command.holder.visitor
    happened: list[events.Change] = [events.SeatClaimed(seat, command.holder)]
    if new == old:
        return happened
    if table.origin == "record" and table.kind == "device":
        raise Denied(Reason.RECORD_ON_TWO_DEVICES)
    if table.host == old:
        happened.append(events.HostChanged(new))
    if table.seats_held_by(old) == [seat]:
        happened.append(events.Unlisted(old))
    return happened


def leave(table: Table, command: commands.Leave) -> list[events.Change]:
    visitor = command.visitor
    if visitor not in table.members:
        raise Denied(Reason.NOT_LISTED)
    others = table.members - {visitor}
    if table.status == "waiting":
        if visitor == table.host:
            return [events.Unlisted(member) for member in sorted(table.members)]
        return [*map(events.SeatFreed, table.seats_held_by(visitor)), events.Unlisted(visitor)]
    if table.status == "playing" and others and table.seats_played_by(visitor):
        raise Denied(Reason.RESIGN_FIRST)
    if not others or visitor != table.host:
        return [events.Unlisted(visitor)]
    players = (table.player_at(seat) for seat in table.seats)
    host = next((player for player in players if player in others), None) or min(others)
    return [events.Unlisted(visitor), events.HostChanged(host)]


def _seat_with_key(table: Table, key: str) -> tuple[int, Visitor]:
    for seat, holder in enumerate(table.holders):
        if holder and key.isascii() and compare_digest(key, holder.key):
            return seat, holder.visitor
    raise Denied(Reason.WRONG_KEY)


def _freed(table: Table, seat: int) -> list[events.Change]:
    holder = table.holders[seat]
    if holder is None:
        return []
    stays = holder.visitor == table.host or table.seats_held_by(holder.visitor) != [seat]
    return [events.SeatFreed(seat), *([] if stays else [events.Unlisted(holder.visitor)])]
