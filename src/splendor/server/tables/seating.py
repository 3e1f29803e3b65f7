"""Coming and going: who may sit, move a seat, give one to a bot, or leave."""

from collections.abc import Container, Sequence
from secrets import compare_digest

from splendor.rules.game import BotSeat
from splendor.rules.words import listed, quoted
from splendor.server.errors import Conflict, Forbidden, Invalid
from splendor.server.players.identity import Visitor
from splendor.server.tables.names import checked_name, distinct_name
from splendor.server.tables.table import Holder, Table


def name_for_bot(bot: str, offered: Sequence[str]) -> str:
    if bot not in offered:
        raise Invalid(f"There is no bot {quoted(bot)}; choose {listed(offered, 'or')}.")
    return bot.title()


def sit(table: Table, visitor: Visitor, name: str) -> None:
    if table.seats_held_by(visitor):
        raise Conflict("You already have a seat at this table.")
    if not table.open_seats:
        raise Conflict("Every seat is taken, but you can watch.")
    seat = table.open_seats[0]
    table.game.names[seat] = distinct_name(checked_name(name), table.game.names)
    table.holders[seat] = Holder(visitor)
    table.keepers.add(visitor)


def hand_to_bot(
    table: Table,
    visitor: Visitor,
    seat: int,
    bot: str,
    offered: Sequence[str],
    present: Container[Visitor | None],
) -> None:
    game = table.game
    if visitor != table.host:
        raise Forbidden("Only the host can give a seat to a bot.")
    table.require_seat(seat)
    name, player = name_for_bot(bot, offered), table.player_at(seat)
    if game.over:
        raise Conflict("The game is over.")
    if seat in game.bots:
        raise Conflict("A bot already plays that seat.")
    if player == visitor:
        raise Conflict("That seat is your own; resign to give it up.")
    if player in present:
        raise Conflict(f"{game.names[seat]} is still at the table.")
    if table.status == "waiting":
        _free(table, seat)
        game.names[seat] = distinct_name(name, game.names)
    game.bots[seat] = BotSeat(bot, game.state.turn + 1)


def claim(table: Table, visitor: Visitor, key: str) -> None:
    for seat, holder in enumerate(table.holders):
        if holder and key.isascii() and compare_digest(key, holder.key):
            table.holders[seat] = Holder(visitor)
            table.keepers.add(visitor)
            if table.host == holder.visitor:
                table.host = visitor
            _drop_if_seatless(table, holder.visitor)
            if table.origin == "record" and table.kind == "link":
                raise Conflict("A record shows the decks, so its game stays on one device.")
            return
    raise Forbidden("This link has been used already, or belongs to another table.")


def leave(table: Table, visitor: Visitor) -> None:
    """Take the table off the visitor's list."""
    if visitor not in table.keepers:
        raise Forbidden("This table is not one of yours.")
    others = table.keepers - {visitor}
    if table.status == "waiting" and visitor == table.host:
        others.clear()
    elif table.status == "waiting":
        for seat in table.seats_held_by(visitor):
            _free(table, seat)
    elif table.status == "playing" and others and table.seats_played_by(visitor):
        raise Conflict("Others are in this game, so resign before you delete it.")
    table.keepers = others
    if others and visitor == table.host:
        players = (table.player_at(seat) for seat in table.seats)
        table.host = next((player for player in players if player in others), None) or min(others)


def _free(table: Table, seat: int) -> None:
    holder, table.holders[seat], table.game.names[seat] = table.holders[seat], None, ""
    if holder:
        _drop_if_seatless(table, holder.visitor)


def _drop_if_seatless(table: Table, visitor: Visitor) -> None:
    if visitor != table.host and not table.seats_held_by(visitor):
        table.keepers.discard(visitor)
