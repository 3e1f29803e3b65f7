"""A table: a game, and who holds its seats."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Literal

from splendor.rules.game import Game
from splendor.server.errors import Conflict, Forbidden, NotFound
from splendor.server.players.identity import Visitor, new_secret
from splendor.server.schemas.responses import Kind, LogEntry, Status
from splendor.server.views.position import log_entry
from splendor.solo.challenge import Challenge

Origin = Literal["shuffle", "retry", "record"]
"""Whether the player can have seen the deal before. Any that is new to them is a "shuffle"."""

_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # None that look alike: a link may be typed.


def _new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(12))


@dataclass(frozen=True)
class Holder:
    """The person that a seat belongs to, also while a bot plays it in their place."""

    visitor: Visitor
    key: str = field(default_factory=new_secret)
    """Moves the seat to whoever brings it."""


@dataclass
class Table:
    """The game holds the names and the bots. A stored table is never changed: a `copy` is."""

    game: Game
    holders: list[Holder | None]
    host: Visitor
    keepers: set[Visitor]
    """Who has the table on their list. With the last of them it goes."""
    origin: Origin = "shuffle"
    rematch: str | None = None
    id: str = field(default_factory=_new_id)
    version: int = 0
    log: list[LogEntry] = field(default_factory=list)
    challenge: Challenge | None = None
    """Every solo table has one."""
    day: str | None = None
    """Of a daily deal."""

    def copy(self) -> "Table":
        return replace(
            self,
            game=self.game.copy(),
            holders=self.holders.copy(),
            keepers=self.keepers.copy(),
            log=self.log.copy(),
        )

    def update_log(self) -> None:
        """After moves were either played or taken back."""
        steps = list(self.game.steps())
        del self.log[len(steps) :]
        self.log += [log_entry(*step) for step in steps[len(self.log) :]]

    @property
    def seats(self) -> range:
        return range(len(self.holders))

    @property
    def open_seats(self) -> list[int]:
        return [seat for seat in self.seats if not (self.holders[seat] or seat in self.game.bots)]

    @property
    def status(self) -> Status:
        return "over" if self.game.over else "waiting" if self.open_seats else "playing"

    @property
    def kind(self) -> Kind:
        people = [holder.visitor for holder in self.holders if holder]
        if self.game.rules.solo:
            return "solo"
        if self.open_seats or len(set(people)) > 1:
            return "link"
        return "device" if len(people) > 1 else "bots"

    @property
    def bot_to_move(self) -> str | None:
        return self.bot_at(self.game.state.mover) if self.status == "playing" else None

    def bot_at(self, seat: int) -> str | None:
        return self.game.bots[seat].name if seat in self.game.bots else None

    def player_at(self, seat: int) -> Visitor | None:
        holder = self.holders[seat]
        return holder.visitor if holder and seat not in self.game.bots else None

    def seats_played_by(self, visitor: Visitor) -> list[int]:
        return [seat for seat in self.seats if self.player_at(seat) == visitor]

    def seats_held_by(self, visitor: Visitor) -> list[int]:
        return [seat for seat, held in enumerate(self.holders) if held and held.visitor == visitor]

    def require_seat(self, seat: int) -> None:
        if seat not in self.seats:
            raise NotFound("This table has no such seat.")

    def require_player(self, visitor: Visitor, seat: int) -> Holder:
        self.require_seat(seat)
        holder = self.holders[seat]
        if holder is None or self.player_at(seat) != visitor:
            raise Forbidden("That is not your seat.")
        return holder

    def require_solo(self) -> Challenge:
        if self.challenge is None:
            raise Conflict("That is only for a solo game.")
        return self.challenge

    def require_playing(self) -> None:
        if self.status != "playing":
            raise Conflict("The game is over." if self.game.over else "The game has not started.")

    def require_over(self) -> None:
        if not self.game.over:
            raise Conflict("That has to wait until the game is over.")
