"""What a table is played for, apart from the rules of its game."""

from msgspec import Struct

from splendor.server.schemas import requests
from splendor.server.tables.clock import TimeControl
from splendor.server.tables.denial import Denied, Reason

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


def time_control(clock: requests.Clock | None) -> TimeControl | None:
    if clock is None:
        return None
    if (clock.seconds is None) == (clock.days is None) or (clock.days and clock.increment):
        raise Denied(Reason.CLOCK_OF_NO_KIND)
    return TimeControl(clock.seconds or 0, clock.increment, clock.days or 0)


def terms_of(request: requests.NewTable) -> Terms:
    kinds = sorted(seat.kind for seat in request.seats)
    if request.rated and kinds != ["friend"] * max(1, len(kinds) - 1) + ["me"]:
        raise Denied(Reason.RATED_NEEDS_FRIENDS)
    if request.listed and "friend" not in kinds:
        raise Denied(Reason.LISTED_NEEDS_OPEN_SEAT)
    clock = time_control(request.clock) or (SLOW if request.rated else None)
    return Terms(clock, request.rated, request.listed)
