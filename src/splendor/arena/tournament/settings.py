"""The settings of a tournament, and the bots that have entered it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from splendor.arena.referee import Outcome
from splendor.arena.schedule import Settings
from splendor.rules.variant import GEMS_BY_PLAYERS, Rules

MOST_BOTS = 64


@dataclass(frozen=True)
class Entry:
    """One version of a bot. A bot that changes gets a new entry with the same name."""

    name: str
    bot: str
    """This is the bot as it was typed."""
    files: dict[str, str] | None = None
    """This maps each of the bot's files to its SHA-256. It is None until the files are read."""
    start_failure: str | None = None
    """If the bot did not start when it was last tried, this is the reason."""


class Seating(NamedTuple):
    """Says what one game is: the number of its deal, and its entries in turn order."""

    deal: int
    seats: tuple[int, ...]


@dataclass
class Result(Outcome):
    """The outcome of a game, with its `Seating`. Its `bots` are in the order of the entries."""

    deal: int
    seats: tuple[int, ...]


@dataclass(frozen=True)
class Tournament(Settings):
    """All bots play against all, or in a gauntlet the first plays against each other."""

    entries: tuple[Entry, ...]
    """Saved games refer to entries by index, so none is ever removed."""
    field: tuple[int, ...]
    """These entries take part now, in the order in which they were named."""
    rules: Rules
    games: int
    """Each pair of bots is to meet in at least this many games."""
    seed: int
    seconds: float
    simulations: int | None
    margin: float
    players: int = 2
    gauntlet: bool = False
    format: Literal[2] = 2

    def __post_init__(self) -> None:
        if self.players not in GEMS_BY_PLAYERS or self.players < 2:
            raise ValueError(f"a tournament's games have 2 to 4 players, not {self.players}")
        if not self.players <= len(self.field) <= MOST_BOTS:
            size = f"{self.players} to {MOST_BOTS} bots"
            raise ValueError(f"this tournament needs {size}, not {len(self.field)}")
        if not set(self.field) <= set(range(len(self.entries))):
            raise ValueError("the field holds a number that is no entry's")
        if len({self.entries[entry].name for entry in self.field}) < len(self.field):
            raise ValueError("the field holds two bots of one name")
        self.rules.check_players(self.players)
        self._check_budgets()

    @property
    def deals(self) -> int:
        """Returns the number of deals. A table plays its deal once for each seat."""
        return -(-self.games // self.players)
