"""Game clocks. Moments are in seconds of uptime, so no clock runs while the server is down."""

from msgspec import Struct

_DAY = 24 * 60 * 60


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
