"""What has happened at a table.

Events are stored as JSON, tagged with the name of their class. So add classes and fields with
defaults, but never rename one or change what it means.
"""

from msgspec import Struct

from splendor.server.players.identity import Visitor
from splendor.server.players.results import Origin
from splendor.server.tables.table import Holder, Terms


class _Event(Struct, frozen=True, tag=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Opened(_Event, frozen=True):
    """Always the first."""

    record: str
    """The rules, names, bots and deal, and any moves that were played before."""
    holders: list[Holder | None]
    host: Visitor
    members: list[Visitor]
    origin: Origin
    code: str | None = None
    """Of a solo deal, with its winning line."""
    day: str | None = None
    invited: tuple[int, ...] = ()
    terms: Terms = Terms()


class Joined(_Event, frozen=True):
    """An invited person has accepted their seat."""

    seat: int


class Sat(_Event, frozen=True):
    seat: int
    name: str
    holder: Holder


class BotSat(_Event, frozen=True):
    seat: int
    name: str
    bot: str


class SeatFreed(_Event, frozen=True):
    seat: int
    by_another: bool = False


class SeatClaimed(_Event, frozen=True):
    seat: int
    holder: Holder


class HostChanged(_Event, frozen=True):
    host: Visitor


class Unlisted(_Event, frozen=True):
    visitor: Visitor


class Moved(_Event, frozen=True):
    move: str
    drawn: int | None = None
    """In a game from a position, whose record fixes no order of the decks."""
    at: float | None = None
    """With a clock, the server's uptime."""


class Undone(_Event, frozen=True):
    steps: int


class Hinted(_Event, frozen=True):
    pass


class Resigned(_Event, frozen=True):
    seat: int
    bot: str | None = None
    """The one that takes the seat. With none, the game is over."""


class TimedOut(_Event, frozen=True):
    seat: int
    bot: str | None = None


class Abandoned(_Event, frozen=True):
    """It counts for nobody: it was left before its clocks started, or closed from outside."""


class Merged(_Event, frozen=True):
    """All that was one player's is now another's."""

    old: Visitor
    new: Visitor


class Forfeited(_Event, frozen=True):
    """A bot failed to move."""

    seat: int
    bot: str | None = None


class Replaced(_Event, frozen=True):
    seat: int
    bot: str


class Returned(_Event, frozen=True):
    seat: int


class Stopped(_Event, frozen=True):
    """The game reached the most turns that a table allows."""


class Ended(_Event, frozen=True):
    """The results are written to the ledger with it."""

    winners: tuple[int, ...]


class DealRevealed(_Event, frozen=True):
    """The player has opened the same deal elsewhere, so this is no first attempt any more."""


class RematchOpened(_Event, frozen=True):
    table: str


Change = (
    Joined
    | Sat
    | BotSat
    | SeatFreed
    | SeatClaimed
    | HostChanged
    | Unlisted
    | Moved
    | Undone
    | Hinted
    | Resigned
    | TimedOut
    | Abandoned
    | Merged
    | Forfeited
    | Replaced
    | Returned
    | Stopped
    | Ended
    | DealRevealed
    | RematchOpened
)
