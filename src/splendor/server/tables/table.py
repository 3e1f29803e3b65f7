"""A table holds a game, its terms and clocks, and the people in its seats.

Only an `Event` changes a table, and only a `Command` makes events. Both kinds are in `actions/`.
"""

from bisect import bisect_left
from collections.abc import Iterable
from http import HTTPStatus
from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace
from pydantic import Field

from splendor.messages import Message
from splendor.rules.game import Game
from splendor.rules.handovers import departure
from splendor.server.infra.errors import Conflict, Invalid, NotFound
from splendor.server.players.identity import Visitor
from splendor.server.players.results import Origin, Ruling
from splendor.server.schemas import Strict
from splendor.solo.challenge import Challenge

Status = Literal["waiting", "playing", "over"]
Kind = Literal["solo", "bots", "device", "link"]
Left = Literal["resigned", "replaced", "timeout"]
Termination = Literal["resignation", "timeout", "forfeit", "round cap", "abandoned"]

_DAY = 24 * 60 * 60

_LEFT: dict[str, Left] = {
    "resignation": "resigned",
    "resigned": "resigned",
    "timeout": "timeout",
    "replaced": "replaced",
}


class Denied(Conflict):
    """Raised when a command is not allowed at the table as it stands."""


class NotYours(Denied):
    """Raised when only another person may give a command."""

    status = HTTPStatus.FORBIDDEN


class TimeControl(Struct, frozen=True, omit_defaults=True):
    """Gives each player either seconds for the game and an increment, or days for each turn."""

    seconds: float = 0
    increment: float = 0
    days: int = 0

    @property
    def at_start(self) -> float:
        return self.seconds or self.days * _DAY

    def after_turn(self, left: float) -> float:
        return self.at_start if self.days else left + self.increment


class Clock(Strict):
    """A clock has either `seconds` for each player's whole game, or `days` for each turn."""

    seconds: float | None = Field(None, ge=5, le=36_000)
    increment: float = Field(0, ge=0, le=3_600, description="Seconds added after each turn.")
    days: int | None = Field(None, ge=1, le=30)


def time_control(clock: Clock | None) -> TimeControl | None:
    if clock is None:
        return None
    if (clock.seconds is None) == (clock.days is None) or (clock.days and clock.increment):
        raise Invalid(Message("tables.clock_of_no_kind"))
    return TimeControl(clock.seconds or 0, clock.increment, clock.days or 0)


class Clocks(Struct, frozen=True):
    left: tuple[float, ...]
    """The seconds that each seat had left at the time `since`."""
    since: float | None = None
    """The server's uptime when the mover's clock started. It is None until the clocks start."""

    def left_at(self, seat: int, mover: int | None, now: float) -> float:
        is_running = seat == mover and self.since is not None
        return max(0, self.left[seat] - (now - (self.since or 0)) * is_running)

    def with_left(self, seat: int, seconds: float, since: float | None) -> "Clocks":
        return Clocks((*self.left[:seat], seconds, *self.left[seat + 1 :]), since)


SLOW = TimeControl(days=3)
"""The default clock of rated and league games, so that a losing player cannot stall them."""


class Terms(Struct, frozen=True, omit_defaults=True):
    clock: TimeControl | None = None
    rated: bool = False
    listed: bool = False
    """Whether the lobby shows it while a seat is open."""
    league: str | None = None
    league_name: str | None = None

    @property
    def is_slow(self) -> bool:
        return bool(self.clock and self.clock.days)

    @property
    def is_personal(self) -> bool:
        """Whether its results go on the record of those who sat down."""
        return self.rated or self.league is not None


class Holder(Struct, frozen=True):
    """The person that a seat belongs to, also while a bot plays it in their place."""

    visitor: Visitor
    key: str
    """A secret with which another device can claim the seat."""


class Table(Struct):
    """The names of the players and the bots are in `game`. Events are only applied to a copy."""

    id: str
    game: Game
    holders: list[Holder | None]
    host: Visitor
    members: frozenset[Visitor]
    """The people who have the table on their list. It is deleted when the last one leaves."""
    origin: Origin
    challenge: Challenge | None
    """The deal and any winning line of a solo table that starts from a deal."""
    day: str | None
    """The date of a daily deal."""
    terms: Terms
    clocks: Clocks | None
    invited: frozenset[int] = frozenset()
    """In a rematch, the seats whose people have neither joined nor moved."""
    freed: frozenset[Visitor] = frozenset()
    """The people whose seats were freed by others before the start."""
    declined: tuple[tuple[Visitor, str], ...] = ()
    """The people who declined this rematch and have not sat down since, each with their name."""
    imported: bool = False
    """Whether it was opened from the record of a finished game, so that nobody played here."""
    is_transferred: bool = False
    """Whether it came from an export, which showed its decks."""
    bot_accounts: frozenset[str] = frozenset()
    """The ids of the connected bots that were given seats. A name may pass to another account."""
    rematch: str | None = None
    ruling: Ruling | None = None
    """The host's ruling on the finished game. It is stored beside the events, which it outlives."""
    can_reopen: bool = False
    """Whether the host has closed the game, and nobody has been shown its hidden cards since."""
    version: int = 0
    """How many commands have changed it."""
    event_count: int = 1
    waiting_since: float | None = None
    """The server's uptime when the step that is due became due, if that is known."""

    def copy(self) -> "Table":
        return replace(self, game=self.game.copy(), holders=self.holders.copy())

    @property
    def seats(self) -> range:
        return range(len(self.holders))

    @property
    def open_seats(self) -> list[int]:
        if None not in self.holders:
            return []
        return [seat for seat in self.seats if not (self.holders[seat] or seat in self.game.bots)]

    @property
    def status(self) -> Status:
        return "over" if self.game.over else "waiting" if self.open_seats else "playing"

    @property
    def kind(self) -> Kind:
        if self.game.rules.solo:
            return "solo"
        people = [holder.visitor for holder in self.holders if holder]
        if len(set(people)) > 1 or self.open_seats:
            return "link"
        return "device" if len(people) > 1 else "bots"

    @property
    def can_count_unaided(self) -> bool:
        """Whether it is unfinished, and would end as a first attempt without help."""
        return self.origin == "shuffle" and not self.game.assisted and not self.game.over

    @property
    def declined_by(self) -> list[str]:
        """Returns the names of those who declined this rematch, while it waits for players."""
        return [name for _, name in self.declined] if self.status == "waiting" else []

    @property
    def bot_to_move(self) -> str | None:
        bot = self.bot_at(self.game.state.mover)
        return bot if bot and self.status == "playing" else None

    @property
    def deadline(self) -> float | None:
        """Returns the uptime at which the mover runs out of time. A bot never does."""
        if not self.clocks or self.clocks.since is None or self.game.over:
            return None
        mover = self.game.state.mover
        return None if mover in self.game.bots else self.clocks.since + self.clocks.left[mover]

    @property
    def is_before_clocks(self) -> bool:
        """Whether it has clocks that have not started. A game left then counts for nobody."""
        return self.clocks is not None and self.clocks.since is None

    def time_left(self, seat: int, now: float) -> float | None:
        """Returns None if there is no clock, or if a bot has taken over the seat."""
        if not self.clocks or (seat in self.game.bots and self.holders[seat]):
            return None
        return self.clocks.left_at(seat, self.game.to_move if not self.game.over else None, now)

    def steps_since(self, turn: int) -> int:
        """Counts the steps that were played after this many turns were finished."""
        steps = self.game.step_count
        return steps - bisect_left(range(steps), turn, key=self.game.turn_at)

    def bot_at(self, seat: int) -> str | None:
        return self.game.bots[seat].name if seat in self.game.bots else None

    def player_at(self, seat: int) -> Visitor | None:
        holder = self.holders[seat]
        return holder.visitor if holder and seat not in self.game.bots else None

    def seats_played_by(self, visitor: Visitor) -> list[int]:
        return [seat for seat in self.seats_held_by(visitor) if seat not in self.game.bots]

    def seats_held_by(self, visitor: Visitor) -> list[int]:
        return [seat for seat, held in enumerate(self.holders) if held and held.visitor == visitor]

    def holders_of(self, seats: Iterable[int]) -> set[Visitor]:
        return {holder.visitor for seat in seats if (holder := self.holders[seat])}

    def left_at(self, seat: int) -> Left | None:
        """Returns how the seat's person left the game, if they did."""
        end, left = self.game.termination, departure(self.game, seat)
        cause = left.cause if left else end.cause if end and end.seat == seat else ""
        return _LEFT.get(cause)

    def left_by(self, seat: int) -> str | None:
        """Returns the name of the person who left the seat to a bot, if one did."""
        left = departure(self.game, seat)
        return left and left.name

    def require_seat(self, seat: int) -> None:
        if seat not in self.seats:
            raise NotFound(Message("tables.no_such_seat"))

    def require_player(self, visitor: Visitor, seat: int) -> Holder:
        self.require_seat(seat)
        holder = self.holders[seat]
        if holder is None or self.player_at(seat) != visitor:
            raise NotYours(Message("tables.not_your_seat"))
        return holder

    def require_solo(self) -> Challenge:
        if self.challenge is None:
            raise Denied(Message("tables.not_solo"))
        return self.challenge

    def require_playing(self) -> None:
        self.require_unfinished()
        if self.open_seats:
            raise Denied(Message("tables.not_started"))

    def require_unfinished(self) -> None:
        if self.game.over:
            raise Denied(Message("tables.over"))

    def require_over(self) -> None:
        if not self.game.over:
            raise Denied(Message("tables.not_over"))


class Event(
    Struct, frozen=True, tag=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True
):
    """Something that has happened at a table.

    Events are stored as JSON, tagged with the name of their class. You may add classes, and fields
    with defaults, but never rename one or change what it means.
    """

    uptime: float | None = None
    """The server's uptime when it happened. Older events lack it."""

    def apply(self, table: Table) -> None:
        """Changes the table. The command has already checked that this is allowed."""
        raise NotImplementedError


class Command(Struct, frozen=True):
    """Something that is asked of a table. It brings all that it needs, even new random keys."""

    is_repeatable: ClassVar[bool] = False
    """Whether it could be given without end. If so, it is refused past `MOST_EVENTS`."""

    def events(self, table: Table, now: float) -> list[Event]:
        """Returns what happens, or raises `Refused`. `now` is the server's uptime."""
        raise NotImplementedError
