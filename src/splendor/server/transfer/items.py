"""The items of an export in format 1, which `docs/transfer.md` describes.

Files outlive releases. To add, rename or redefine anything here, raise `FORMAT`, and keep reading
the earlier formats.
"""

import datetime
from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct

from splendor.server.infra.limits import LONGEST_GAME, MOST_ALIASES
from splendor.server.transfer.keys import KEY_PATTERN

KIND, FORMAT = "splendor export", 1
MOST_PREFERENCES = 100

Key = Annotated[str, Meta(pattern=KEY_PATTERN)]
Time = Annotated[float, Meta(ge=0, le=2**34)]
"""A time is given in seconds since 1970."""
Seat = Annotated[int, Meta(ge=0, le=3)]
Count = Annotated[int, Meta(ge=0, le=100_000)]
Seed = Annotated[int, Meta(ge=0, le=2**53)]
Word = Annotated[str, Meta(min_length=1, max_length=64)]
Hash = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
Origin = Literal["shuffle", "retry", "record"]
Level = Literal["easy", "medium", "hard", "insane"]
Person = Literal["me", "other"]
Mark = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]


class Header(Struct):
    """This is the first line of every format."""

    kind: str
    format: int


class _Part(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Player(_Part, tag="player"):
    name: Word | None = None
    aliases: Annotated[list[Word], Meta(max_length=MOST_ALIASES)] = []
    preferences: Annotated[dict[Word, str], Meta(max_length=MOST_PREFERENCES)] = {}


class DailyMoves(_Part):
    """A current daily game has this in place of its record, which would show the decks."""

    level: Level
    name: Word
    moves: Annotated[list[Word], Meta(max_length=4 * LONGEST_GAME)]
    assisted: Annotated[list[Annotated[str, Meta(pattern=r"^[a-z-]{1,20}\Z")]], Meta(max_length=20)]


class Clock(_Part):
    left: list[Annotated[float, Meta(ge=0, le=10**8)]]
    seconds: Annotated[float, Meta(ge=0, le=36_000)] = 0
    increment: Annotated[float, Meta(ge=0, le=3_600)] = 0
    days: Annotated[int, Meta(ge=0, le=30)] = 0


class LibraryEntry(_Part):
    file: Annotated[str, Meta(max_length=250)] | None = None
    is_chosen: bool = False
    """Whether the player has chosen `seat`. If not, their aliases decide it."""
    seat: Seat | None = None


class PlayedOn(_Part):
    start: str
    """This is the record up to the position from which the player played on."""
    position: Hash
    seat: Seat
    bot: Word
    shuffle: Seed | None = None


class Drill(_Part):
    seed: Seed
    accuracy: Annotated[float, Meta(ge=0, le=100)]
    marks: Annotated[list[Mark], Meta(max_length=100)]


class Review(_Part):
    reviewer: Word
    steps: list[Raw]
    """Only the same version of the reviewer reads these."""


class Answer(_Part):
    """The player's latest answer to the exercise that was made from one step of a game."""

    step: Count
    streak: Count
    time: Time


class Game(_Part, tag="game"):
    key: Key
    updated: Time
    record: str | DailyMoves
    seats: list[Person | None]
    """Says which person each seat belongs to, if any."""
    origin: Origin
    ended: Time | None = None
    """This is set if the game counts in the player's results."""
    code: str | None = None
    day: datetime.date | None = None
    clock: Clock | None = None
    library: LibraryEntry | None = None
    played_on: PlayedOn | None = None
    drill: Drill | None = None
    review: Review | None = None
    answers: list[Answer] = []


class Result(_Part, tag="result"):
    """The result of one seat in a game that is not in the file."""

    key: Key
    ended: Time
    seat: Seat
    rivals: Annotated[list[Word | None], Meta(max_length=3)]
    players: Annotated[int, Meta(ge=1, le=4)]
    rules: dict[str, str | int | bool | list[str] | None]
    origin: Literal["shuffle", "retry"]
    assisted: bool
    won: bool
    points: Count
    turns: Count
    day: datetime.date | None = None
    left: Word | None = None


class SeenDeal(_Part, tag="deal"):
    decks: Hash
    game: Key
    """This is the game in which the player first met the deal."""


class PuzzleTry(_Part, tag="puzzle"):
    id: Word
    time: Time
    difficulty: Annotated[int, Meta(ge=0, le=10_000)]
    solved: bool


class Study(_Part, tag="study"):
    key: Key
    updated: Time
    name: str
    record: str


class End(_Part, tag="end"):
    """This is the last line, so a file without it has been cut short."""

    left_out: Count = 0
    """How many of the player's games could not be exported."""


Item = Player | Game | Result | SeenDeal | PuzzleTry | Study | End
