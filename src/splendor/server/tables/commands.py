"""What can be asked of a table. A command brings all that deciding it needs, new keys included."""

from collections.abc import Container, Sequence

from msgspec import Struct

from splendor.rules.moves import Move
from splendor.server.players.identity import Visitor
from splendor.server.tables.table import Holder


class Play(Struct, frozen=True):
    visitor: Visitor
    move: str
    version: int


class PlayBot(Struct, frozen=True):
    move: Move | None
    """None if the bot failed."""


class Undo(Struct, frozen=True):
    visitor: Visitor
    version: int


class TakeHint(Struct, frozen=True):
    visitor: Visitor
    version: int


class Resign(Struct, frozen=True):
    visitor: Visitor
    seat: int


class Sit(Struct, frozen=True):
    holder: Holder
    name: str


class SeatBot(Struct, frozen=True):
    visitor: Visitor
    seat: int
    bot: str
    offered: Sequence[str]
    present: Container[Visitor | None]


class FreeSeat(Struct, frozen=True):
    visitor: Visitor
    seat: int
    present: Container[Visitor | None]


class Return(Struct, frozen=True):
    visitor: Visitor
    seat: int


class Join(Struct, frozen=True):
    """Accept a rematch."""

    visitor: Visitor


class Claim(Struct, frozen=True):
    holder: Holder
    key: str


class Leave(Struct, frozen=True):
    """Take the table off the visitor's list."""

    visitor: Visitor


class CheckFlag(Struct, frozen=True):
    pass


class Close(Struct, frozen=True):
    """End the game with no result."""

    only_before_clocks: bool = False


class RevealDeal(Struct, frozen=True):
    pass


class LinkRematch(Struct, frozen=True):
    table: str


Command = (
    Play
    | PlayBot
    | Undo
    | TakeHint
    | Resign
    | Sit
    | SeatBot
    | FreeSeat
    | Return
    | Join
    | Claim
    | Leave
    | CheckFlag
    | Close
    | RevealDeal
    | LinkRematch
)
