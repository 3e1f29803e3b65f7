"""What the routes of players, standings and leagues accept and send."""

from typing import Literal

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from splendor.rules.variant import STANDARD_TARGET
from splendor.server.schemas.requests import Clock, Strict
from splendor.server.schemas.responses import TimeControl

System = Literal["round robin", "swiss"]
Outcome = Literal["first", "second", "shared", "neither"]
"""Who of a pairing scores."""


class Named(Strict):
    name: str


class PushKeys(BaseModel):
    p256dh: str = Field(pattern=r"^B[\w-]{86}=?$")
    auth: str = Field(pattern=r"^[\w-]{22}(==)?$")


class Subscription(BaseModel):
    """As a browser's `PushSubscription` gives it."""

    endpoint: str = Field(max_length=2_000)
    keys: PushKeys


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


class Person(TypedDict):
    id: str
    name: str


class Device(TypedDict):
    id: str
    browser: str | None
    system: str | None
    added: float
    is_this: bool
    has_push: bool


class Me(TypedDict):
    player: Person | None
    """Null until the caller has a name."""
    devices: list[Device]
    """Empty until they make a key or ask for pushes."""
    has_recovery_key: bool


class Key(TypedDict):
    key: str


class Link(Key):
    url: str
    qr: str
    """The URL as a QR code, in a `data:` address."""
    seconds: int
    """For which it works."""


class KeyOwner(TypedDict):
    name: str | None


class Claimed(Me):
    recovery_key: str | None
    """If a recovery key was used, the one that takes its place."""


class Rated(Person):
    rating: int
    deviation: int
    """The standard deviation of the rating's error."""
    provisional: bool
    """Whether the rating is still too uncertain to be ranked."""
    games: int
    wins: int


class Standings(TypedDict):
    players: list[Rated]


class RatingAfter(TypedDict):
    ended: float
    rating: int


class HeadToHead(Person):
    """In the rated games that both were in, how often the player was placed ahead of this one."""

    ahead: int
    level: int
    behind: int


class PlayerPage(Rated):
    history: list[RatingAfter]
    """Of the latest games, oldest first."""
    rivals: list[HeadToHead]
    """The most often met."""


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


class Health(TypedDict):
    status: Literal["ok"]
