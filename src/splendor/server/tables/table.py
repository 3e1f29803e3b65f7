"""A table: a game, its terms and clocks, and who holds its seats."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from splendor.rules.game import Game
from splendor.rules.handovers import departure
from splendor.server.players.identity import Visitor
from splendor.server.players.results import Origin
from splendor.server.tables import schemas
from splendor.server.tables.denial import Denied, Reason
from splendor.server.tables.schemas import Kind, Left, Status
from splendor.solo.challenge import Challenge

_DAY = 24 * 60 * 60

_LEFT: dict[str, Left] = {
    "resignation": "resigned",
    "resigned": "resigned",
    "timeout": "timeout",
    "replaced": "replaced",
}


class TimeControl(Struct, frozen=True, omit_defaults=True):
    """Seconds for the game with an increment, or days for each turn."""

    seconds: float = 0
    increment: float = 0
    days: int = 0

    @property
    def at_start(self) -> float:
        return self.seconds or self.days * _DAY

    def after_turn(self, left: float) -> float:
        return self.at_start if self.days else left + self.increment


class Clocks(Struct, frozen=True):
    left: tuple[float, ...]
    """For each seat, as of `since`."""
    since: float | None = None
    """From when the mover's has run. None until the clocks start."""

    def left_at(self, seat: int, mover: int | None, now: float) -> float:
        is_running = seat == mover and self.since is not None
        return max(0, self.left[seat] - (now - (self.since or 0)) * is_running)

    def with_left(self, seat: int, seconds: float, since: float | None) -> "Clocks":
        return Clocks((*self.left[:seat], seconds, *self.left[seat + 1 :]), since)


SLOW = TimeControl(days=3)
"""For a game that others count on, if no clock is chosen: one who is losing cannot stall it."""


class Terms(Struct, frozen=True, omit_defaults=True):
    clock: TimeControl | None = None
    rated: bool = False
    listed: bool = False
    """Whether the lobby shows it while a seat is open."""
    league: str | None = None

    @property
    def is_slow(self) -> bool:
        return bool(self.clock and self.clock.days)

    @property
    def is_personal(self) -> bool:
        """Whether its results go on the record of those who sat down."""
        return self.rated or self.league is not None


def time_control(clock: schemas.Clock | None) -> TimeControl | None:
    if clock is None:
        return None
    if (clock.seconds is None) == (clock.days is None) or (clock.days and clock.increment):
        raise Denied(Reason.CLOCK_OF_NO_KIND)
    return TimeControl(clock.seconds or 0, clock.increment, clock.days or 0)


def terms_of(request: schemas.NewTable) -> Terms:
    kinds = sorted(seat.kind for seat in request.seats)
    if request.rated and kinds != ["friend"] * max(1, len(kinds) - 1) + ["me"]:
        raise Denied(Reason.RATED_NEEDS_FRIENDS)
    if request.listed and "friend" not in kinds:
        raise Denied(Reason.LISTED_NEEDS_OPEN_SEAT)
    clock = time_control(request.clock) or (SLOW if request.rated else None)
    return Terms(clock, request.rated, request.listed)


class Holder(Struct, frozen=True):
    """The person that a seat belongs to, also while a bot plays it in their place."""

    visitor: Visitor
    key: str
    """Moves the seat to whoever brings it."""


class Table(Struct):
    """The game holds the names and the bots. Only `fold` changes a table, and only a new copy."""

    id: str
    game: Game
    holders: list[Holder | None]
    host: Visitor
    members: frozenset[Visitor]
    """Who has the table on their list. With the last of them it is deleted."""
    origin: Origin
    challenge: Challenge | None
    """Of a solo table that starts from a deal."""
    day: str | None
    """Of a daily deal."""
    terms: Terms
    clocks: Clocks | None
    invited: frozenset[int] = frozenset()
    """In a rematch, the seats whose people have neither joined nor moved."""
    freed: frozenset[Visitor] = frozenset()
    """Whose seats others have freed before the start."""
    declined: tuple[tuple[Visitor, str], ...] = ()
    """The people who declined this rematch and have not sat down since, each with their name."""
    imported: bool = False
    """Whether it was opened from the record of a finished game, so that nobody played here."""
    rematch: str | None = None
    version: int = 0
    """How many commands have changed it."""
    event_count: int = 1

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
    def declined_by(self) -> list[str]:
        """Returns the names of those who declined this rematch, while it waits for players."""
        return [name for _, name in self.declined] if self.status == "waiting" else []

    @property
    def bot_to_move(self) -> str | None:
        bot = self.bot_at(self.game.state.mover)
        return bot if bot and self.status == "playing" else None

    @property
    def deadline(self) -> float | None:
        """When the mover's flag falls. A bot has none, since its delays are the server's."""
        if not self.clocks or self.clocks.since is None or self.game.over:
            return None
        mover = self.game.state.mover
        return None if mover in self.game.bots else self.clocks.since + self.clocks.left[mover]

    @property
    def is_before_clocks(self) -> bool:
        """Whether it has clocks that have not started. A game left then counts for nobody."""
        return self.clocks is not None and self.clocks.since is None

    def time_left(self, seat: int, now: float) -> float | None:
        """None without a clock, as for a bot that has taken over."""
        if not self.clocks or (seat in self.game.bots and self.holders[seat]):
            return None
        return self.clocks.left_at(seat, self.game.to_move if not self.game.over else None, now)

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
        end, left = self.game.termination, departure(self.game, seat)
        cause = left.cause if left else end.cause if end and end.seat == seat else ""
        return _LEFT.get(cause)

    def left_by(self, seat: int) -> str | None:
        left = departure(self.game, seat)
        return left and left.name

    def require_seat(self, seat: int) -> None:
        if seat not in self.seats:
            raise Denied(Reason.NO_SUCH_SEAT)

    def require_player(self, visitor: Visitor, seat: int) -> Holder:
        self.require_seat(seat)
        holder = self.holders[seat]
        if holder is None or self.player_at(seat) != visitor:
            raise Denied(Reason.NOT_YOUR_SEAT)
        return holder

    def require_solo(self) -> Challenge:
        if self.challenge is None:
            raise Denied(Reason.NOT_SOLO)
        return self.challenge

    def require_playing(self) -> None:
        if self.status != "playing":
            raise Denied(Reason.OVER if self.game.over else Reason.NOT_STARTED)

    def require_over(self) -> None:
        if not self.game.over:
            raise Denied(Reason.NOT_OVER)
