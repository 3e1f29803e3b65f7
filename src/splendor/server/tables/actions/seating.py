"""Who has each seat: sitting down, giving a seat to a bot or another device, and leaving."""

from collections.abc import Container, Sequence
from secrets import compare_digest

from splendor.messages import Message, one_of
from splendor.rules.game import BotSeat
from splendor.rules.handovers import give_to_bot, hand_over
from splendor.server.infra.errors import Invalid
from splendor.server.infra.limits import MOST_HANDOVERS
from splendor.server.ladder.names import is_marked
from splendor.server.players.identity import Visitor
from splendor.server.players.names import checked_name, distinct_name
from splendor.server.tables.table import Command, Denied, Event, Holder, NotYours, Table

# Taking a seat.


class Sit(Command, frozen=True):
    """Takes the first open seat."""

    is_repeatable = True
    holder: Holder
    name: str

    def events(self, table: Table, now: float) -> list[Event]:
        if table.seats_held_by(self.holder.visitor):
            raise Denied(Message("tables.already_seated"))
        if not table.open_seats or table.game.over:
            raise Denied(Message("tables.table_full"))
        return [Sat(table.open_seats[0], _unused(checked_name(self.name), table), self.holder)]


class Sat(Event, frozen=True):
    seat: int
    name: str
    holder: Holder

    def apply(self, table: Table) -> None:
        table.game.names[self.seat], table.holders[self.seat] = self.name, self.holder
        table.members |= {self.holder.visitor}
        table.declined = tuple(one for one in table.declined if one[0] != self.holder.visitor)


class Join(Command, frozen=True):
    """Accepts the invitation to a rematch."""

    visitor: Visitor

    def events(self, table: Table, now: float) -> list[Event]:
        seats = table.seats_held_by(self.visitor)
        if not seats:
            raise NotYours(Message("tables.not_seated"))
        return [] if table.game.over else [Joined(seat) for seat in seats if seat in table.invited]


class Joined(Event, frozen=True):
    seat: int

    def apply(self, table: Table) -> None:
        table.invited -= {self.seat}


def _unused(name: str, table: Table) -> str:
    """Makes a name differ from those of the players, and of the people who may come back."""
    return distinct_name(name, table.game.names + [table.left_by(s) or "" for s in table.seats])


# Changing a seat that is open, or whose player is absent.


class SeatBot(Command, frozen=True):
    visitor: Visitor
    seat: int
    bot: str
    offered: Sequence[str]
    present: Container[Visitor | None]

    def events(self, table: Table, now: float) -> list[Event]:
        _require_player_or_host(table, self.visitor, self.seat)
        name = name_for_bot(self.bot, self.offered)
        if table.terms.is_personal:
            raise Denied(Message("tables.people_only"))
        _require_absent(table, self.visitor, self.seat, self.present)
        if not _is_in_play(table, self.seat):
            sat = BotSat(self.seat, _unused(name, table), self.bot)
            return [*_freed(table, self.seat, self.visitor), sat]
        if table.clocks:
            raise Denied(Message("tables.clock_decides"))
        if len(table.game.handovers) >= MOST_HANDOVERS:
            raise Denied(Message("tables.too_many_handovers"))
        return [Replaced(self.seat, self.bot)]


class BotSat(Event, frozen=True):
    seat: int
    name: str
    bot: str

    def apply(self, table: Table) -> None:
        table.game.names[self.seat], table.game.bots[self.seat] = self.name, BotSeat(self.bot)


class Replaced(Event, frozen=True):
    """A bot plays in place of an absent person, who may take the seat back."""

    seat: int
    bot: str

    def apply(self, table: Table) -> None:
        give_to_bot(table.game, self.seat, "replaced", self.bot)


class Return(Command, frozen=True):
    """Takes a seat back from the bot that replaced the visitor."""

    visitor: Visitor
    seat: int

    def events(self, table: Table, now: float) -> list[Event]:
        table.require_seat(self.seat)
        is_theirs = self.seat in table.seats_held_by(self.visitor)
        if not is_theirs or table.left_at(self.seat) != "replaced":
            raise NotYours(Message("tables.not_replaced"))
        table.require_unfinished()
        return [Returned(self.seat)]


class Returned(Event, frozen=True):
    seat: int

    def apply(self, table: Table) -> None:
        hand_over(table.game, self.seat, "returned", str(table.left_by(self.seat)), None)
        table.members |= table.holders_of([self.seat])


class FreeSeat(Command, frozen=True):
    visitor: Visitor
    seat: int
    present: Container[Visitor | None]

    def events(self, table: Table, now: float) -> list[Event]:
        _require_player_or_host(table, self.visitor, self.seat)
        _require_absent(table, self.visitor, self.seat, self.present)
        if _is_in_play(table, self.seat):
            raise Denied(Message("tables.started"))
        return _freed(table, self.seat, self.visitor)


class SeatFreed(Event, frozen=True):
    seat: int
    by_another: bool = False

    def apply(self, table: Table) -> None:
        seat, game = self.seat, table.game
        if self.by_another:
            table.freed |= table.holders_of([seat])
        elif seat in table.invited and (invitee := table.player_at(seat)):
            table.declined += ((invitee, game.names[seat]),)
        # A player can have moved already in a rematch that another player then declined.
        if any(before.mover == seat for before, _, _ in game.steps()):
            hand_over(game, seat, "freed", "", None)
        table.invited -= {seat}
        game.names[seat], table.holders[seat] = "", None


def name_for_bot(bot: str, offered: Sequence[str]) -> str:
    if bot not in offered:
        raise Invalid(Message("tables.no_such_bot", bot=bot, offered=one_of(offered)))
    return bot if is_marked(bot) else bot.title()


def _is_in_play(table: Table, seat: int) -> bool:
    """Says whether the game has begun for the person who has this seat."""
    has_started = table.status == "playing" or table.game.step_count > 0
    return has_started and table.holders[seat] is not None and seat not in table.invited


def _require_player_or_host(table: Table, visitor: Visitor, seat: int) -> None:
    seats = set(table.seats_played_by(visitor)) - table.invited
    if not seats and visitor != table.host:
        raise NotYours(Message("tables.no_say"))
    table.require_seat(seat)


def _require_absent(
    table: Table, visitor: Visitor, seat: int, present: Container[Visitor | None]
) -> None:
    table.require_unfinished()
    if seat in table.game.bots:
        raise Denied(Message("tables.seat_has_bot"))
    if table.player_at(seat) == visitor:
        raise Denied(Message("tables.own_seat"))
    if table.player_at(seat) in present:
        raise Denied(Message("tables.still_present", name=table.game.names[seat]))


def _freed(table: Table, seat: int, asker: Visitor) -> list[Event]:
    holder = table.holders[seat]
    if holder is None:
        return []
    freed = SeatFreed(seat, by_another=True)
    return [freed, *_unlist_if_last_seat(table, seat, holder.visitor, heir=asker)]


# Moving to another device.


class Claim(Command, frozen=True):
    """Moves the seat with this key to a new holder."""

    is_repeatable = True
    holder: Holder
    key: str

    def events(self, table: Table, now: float) -> list[Event]:
        seat, old = _seat_with_key(table, self.key)
        claimed = SeatClaimed(seat, self.holder)
        if self.holder.visitor == old:
            return [claimed]
        if table.terms.is_personal:
            raise Denied(Message("tables.seat_is_personal"))
        if (table.origin == "record" or table.is_transferred) and table.kind == "device":
            raise Denied(Message("tables.record_on_two_devices"))
        return [claimed, *_unlist_if_last_seat(table, seat, old, heir=self.holder.visitor)]


class SeatClaimed(Event, frozen=True):
    seat: int
    holder: Holder

    def apply(self, table: Table) -> None:
        table.holders[self.seat] = self.holder
        table.members |= {self.holder.visitor}


class Merged(Event, frozen=True):
    """Two players have joined their devices, so all that belonged to `old` belongs to `new`."""

    old: Visitor
    new: Visitor

    def apply(self, table: Table) -> None:
        def now(visitor: Visitor) -> Visitor:
            return self.new if visitor == self.old else visitor

        table.holders = [held and Holder(now(held.visitor), held.key) for held in table.holders]
        table.members, table.freed = (frozenset(map(now, s)) for s in (table.members, table.freed))
        table.declined = tuple((now(visitor), name) for visitor, name in table.declined)
        table.host = now(table.host)


def _seat_with_key(table: Table, key: str) -> tuple[int, Visitor]:
    for seat, holder in enumerate(table.holders):
        if holder and key.isascii() and compare_digest(key, holder.key):
            return seat, holder.visitor
    raise NotYours(Message("tables.wrong_key"))


# Leaving.


class Leave(Command, frozen=True):
    """Takes the table off the visitor's list."""

    visitor: Visitor

    def events(self, table: Table, now: float) -> list[Event]:
        visitor = self.visitor
        if visitor not in table.members:
            raise NotYours(Message("tables.not_listed"))
        seats, invited = table.seats_played_by(visitor), table.holders_of(table.invited)
        others = table.members - invited - {visitor}
        is_unplayed = table.status == "waiting" and not table.game.step_count
        if not others or (is_unplayed and visitor == table.host):
            return [Unlisted(member) for member in sorted(table.members)]
        events: list[Event] = [Unlisted(visitor)]
        if seats and not table.game.over:
            if table.status == "playing" and visitor not in invited:
                raise Denied(Message("tables.resign_first"))
            events += map(SeatFreed, seats)
        if visitor == table.host:
            players = (table.player_at(seat) for seat in table.seats)
            heir = next((player for player in players if player in others), None) or min(others)
            events.append(HostChanged(heir))
        return events


class Unlisted(Event, frozen=True):
    visitor: Visitor

    def apply(self, table: Table) -> None:
        table.members -= {self.visitor}


class HostChanged(Event, frozen=True):
    host: Visitor

    def apply(self, table: Table) -> None:
        table.host = self.host


def _unlist_if_last_seat(table: Table, seat: int, visitor: Visitor, heir: Visitor) -> list[Event]:
    """Removes a visitor who loses their only seat. If they were the host, `heir` takes over."""
    if table.seats_held_by(visitor) != [seat]:
        return []
    if visitor == table.host:
        return [HostChanged(heir), Unlisted(visitor)]
    return [Unlisted(visitor)]
