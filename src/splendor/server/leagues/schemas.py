"""The JSON that the routes of leagues accept and send."""

from typing import Literal

from pydantic import Field
from typing_extensions import TypedDict

from splendor.rules.variant import STANDARD_TARGET
from splendor.server.leagues.league import Outcome, System
from splendor.server.players.identity import Person
from splendor.server.schemas import Strict
from splendor.server.tables.schemas import Clock, TimeControl


class NewLeague(Strict):
    name: str
    system: System = "round robin"
    rounds: int | None = Field(
        None, ge=1, le=20, description="Of a Swiss; else enough for a winner."
    )
    clock: Clock | None = Field(None, description="With none, three days for each turn.")
    rated: bool = True
    target: int = STANDARD_TARGET


class Settle(Strict):
    round: int = Field(description="From 0, as is `game`.")
    game: int
    outcome: Outcome | None = Field(description="Null makes a new table for the game.")


class Entrant(TypedDict):
    player: Person | None
    """Null for one who is erased."""
    is_me: bool
    withdrawn: bool


class LeagueRow(TypedDict):
    place: int
    entrant: int
    score: float
    tiebreak: float


class LeagueGame(TypedDict):
    first: int
    second: int | None
    """Places among the entrants; null for a bye."""
    table: str | None
    outcome: Outcome | None
    status: Literal["due", "playing", "void", "played", "settled"]
    """`void` was left before its clocks started, and waits for the organiser."""
    can_replay: bool
    """Whether the organiser can give this game a new table, after it was called off or settled."""


class LeagueSummary(TypedDict):
    id: str
    name: str
    system: System
    status: Literal["open", "playing", "over"]
    players: int


class League(LeagueSummary):
    is_organiser: bool
    organiser: str | None
    """Their name, if they have one."""
    clock: TimeControl | None
    rated: bool
    target: int
    round_count: int
    entrants: list[Entrant]
    standings: list[LeagueRow]
    rounds: list[list[LeagueGame]]
