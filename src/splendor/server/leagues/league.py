"""A league. It is stored as this JSON, so add fields with defaults, and never rename one."""

import math
from typing import Literal, NamedTuple

from msgspec import Struct

from splendor.rules.variant import Rules
from splendor.server.players.identity import Visitor
from splendor.server.tables.table import Terms

System = Literal["round robin", "swiss"]
Outcome = Literal["first", "second", "shared", "neither"]
"""Says which player of a pairing gets the point."""


class Entrant(Struct):
    visitor: Visitor
    withdrawn: bool = False


class Pairing(Struct):
    """One game of a round. Its players are indexes into `League.entrants`, and `first` starts."""

    first: int
    second: int | None
    """This is None if `first` has a bye."""
    table: str | None = None
    outcome: Outcome | None = None
    is_played: bool = False
    """This is true if the game was played out. The organiser cannot change its outcome then."""

    @property
    def is_empty_bye(self) -> bool:
        """Whether this is the bye of a player who had withdrawn, which scores nothing."""
        return self.second is None and self.outcome == "neither"

    def score_of(self, entrant: int) -> float:
        if self.outcome == "shared":
            return 0.5
        return float(self.outcome == ("first" if entrant == self.first else "second"))

    def rival_of(self, entrant: int) -> int | None:
        return self.second if entrant == self.first else self.first


class League(Struct):
    id: str
    name: str
    organiser: Visitor
    system: System
    wanted_rounds: int | None
    target: int
    terms: Terms
    entrants: list[Entrant]
    rounds: list[list[Pairing]]
    expansions: tuple[str, ...] = ()

    @property
    def rules(self) -> Rules:
        return Rules(target=self.target, expansions=self.expansions)

    @property
    def round_count(self) -> int:
        players = max(2, len(self.entrants))
        all_meet = players - 1 + players % 2
        if self.system == "round robin":
            return all_meet
        return min(all_meet, self.wanted_rounds or math.ceil(math.log2(players)))

    @property
    def active(self) -> list[int]:
        return [place for place, entrant in enumerate(self.entrants) if not entrant.withdrawn]

    @property
    def undecided(self) -> list[Pairing]:
        return [pairing for last in self.rounds[-1:] for pairing in last if not pairing.outcome]

    @property
    def status(self) -> Literal["open", "playing", "over"]:
        if not self.rounds:
            return "open"
        can_pair = self.system == "round robin" or len(self.active) > 1
        has_more = can_pair and len(self.rounds) < self.round_count
        return "playing" if has_more or self.undecided else "over"

    def place_of(self, visitor: Visitor) -> int | None:
        return next((n for n, one in enumerate(self.entrants) if one.visitor == visitor), None)

    def pairings_of(self, entrant: int) -> list[Pairing]:
        return [p for pairings in self.rounds for p in pairings if entrant in (p.first, p.second)]

    def score_of(self, entrant: int) -> float:
        return sum(pairing.score_of(entrant) for pairing in self.pairings_of(entrant))

    def by_default(self, pairing: Pairing) -> Outcome | None:
        """Returns the outcome of a bye or a walkover, or None if both players are still in."""
        first, second = (place in self.active for place in (pairing.first, pairing.second))
        if first and second:
            players = {
                self.entrants[place or 0].visitor for place in (pairing.first, pairing.second)
            }
            return None if len(players) == 2 else "neither"  # They have since joined devices.
        return "first" if first else "second" if second else "neither"


class Row(NamedTuple):
    place: int
    entrant: int
    score: float
    tiebreak: float


def standings(league: League) -> list[Row]:
    """Ranks by score. Ties go by Sonneborn-Berger in a round robin, and by Buchholz in a Swiss."""
    scores = [league.score_of(entrant) for entrant in range(len(league.entrants))]

    def tiebreak(entrant: int) -> float:
        return sum(
            scores[rival] * (1 if league.system == "swiss" else pairing.score_of(entrant))
            for pairing in league.pairings_of(entrant)
            if pairing.outcome and (rival := pairing.rival_of(entrant)) is not None
        )

    keys = [(score, tiebreak(entrant)) for entrant, score in enumerate(scores)]
    rows = (Row(1 + sum(other > key for other in keys), n, *key) for n, key in enumerate(keys))
    return sorted(rows)
