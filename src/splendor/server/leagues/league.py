"""A league. It is stored as this JSON, so add fields with defaults, and never rename one."""

import math
from collections.abc import Container, Iterator, Sequence
from itertools import combinations
from typing import Any, Literal

from msgspec import Struct

from splendor.rules.variant import Rules
from splendor.server.leagues import round_robin
from splendor.server.players.identity import Visitor
from splendor.server.tables.table import Terms

System = Literal["round robin", "swiss"]
Places = tuple[int | None, ...]
"""Holds each player's place in a game, from 1. A player who scores nothing for it has None."""
Outcome = Literal["first", "second", "shared", "neither"]
"""Says which of two players gets the point."""

PLACES_OF: dict[Outcome, Places] = {
    "first": (1, None),
    "second": (None, 1),
    "shared": (1, 1),
    "neither": (None, None),
}


def places_by(keys: Sequence[Any]) -> Places:
    """Ranks by the keys, lowest first. Equal keys share a place, and a key of None gets none."""
    ranked = [key for key in keys if key is not None]
    return tuple(None if key is None else 1 + sum(one < key for one in ranked) for key in keys)


class Entrant(Struct):
    visitor: Visitor
    withdrawn: bool = False
    missed_rounds: int = 0
    """This many rounds had been paired when the player joined."""
    suspended: bool = False
    erased: bool = False

    @property
    def is_in(self) -> bool:
        return not (self.withdrawn or self.suspended or self.erased)


class Ruling(Struct):
    """A copy of the host's ruling on a game, which is renewed whenever the league is read."""

    reason: str
    corrected: Places | None
    """These places replace the game's own. If there are none, the game is void."""


class Pairing(Struct):
    """One game of a round, or a bye if it has only one player."""

    players: tuple[int, ...]
    """These are indexes into `League.entrants`, in turn order."""
    table: str | None = None
    places: Places | None = None
    source: Literal["table", "cardboard", "settled"] = "settled"
    """Says where the places came from. The organiser cannot change those from a table."""
    points: tuple[int | None, ...] | None = None
    """The organiser may note each player's points in a cardboard game."""
    absent: tuple[int, ...] = ()
    """The game goes ahead without these of its players."""
    ruling: Ruling | None = None

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1

    @property
    def is_played(self) -> bool:
        return self.source != "settled"

    @property
    def is_void(self) -> bool:
        return self.ruling is not None and self.ruling.corrected is None

    @property
    def seated(self) -> list[int]:
        return [one for one in self.players if one not in self.absent]

    @property
    def result(self) -> Places | None:
        """Returns the places that count, or None if the game is not decided."""
        if self.ruling:
            return self.ruling.corrected or (None,) * len(self.players)
        return self.places

    def by_player(self, by_seat: Places) -> Places:
        """Turns places in the order of the table's seats into the order of `players`."""
        return tuple(map(dict(zip(self.seated, by_seat)).get, self.players))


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
    table_size: int = 2
    late_entry: bool = False
    cardboard: bool = False
    """If this is true, no tables are opened, and the organiser enters every result."""
    organiser_suspended: bool = False
    stand_in: Visitor | None = None
    """This entrant has the organiser's powers while the organiser is suspended."""

    @property
    def acting_organiser(self) -> Visitor | None:
        return self.stand_in if self.organiser_suspended else self.organiser

    @property
    def rules(self) -> Rules:
        return Rules(target=self.target, expansions=self.expansions)

    @property
    def round_count(self) -> int:
        """Returns the number of rounds. A late entry adds to it only in a round robin."""
        if self.system == "round robin":
            return len(self.rounds) + len(self.round_robin_rounds_left)
        players = max(2, sum(not entrant.missed_rounds for entrant in self.entrants))
        rounds = self.wanted_rounds or math.ceil(math.log2(players))
        return min(rounds, players - 1 + players % 2) if self.table_size == 2 else rounds

    @property
    def round_robin_rounds_left(self) -> list[list[tuple[int, int]]]:
        return round_robin.rounds_left(max(2, len(self.entrants)), self.meetings())

    @property
    def byes_score(self) -> bool:
        """A late entry gives a round robin's players unequal numbers of byes, so none count."""
        return self.system == "swiss" or not self.has_late_entrants

    @property
    def has_late_entrants(self) -> bool:
        return any(entrant.missed_rounds for entrant in self.entrants)

    @property
    def active(self) -> list[int]:
        return [place for place, entrant in enumerate(self.entrants) if entrant.is_in]

    @property
    def pairings(self) -> list[Pairing]:
        return [pairing for pairings in self.rounds for pairing in pairings]

    @property
    def undecided(self) -> list[Pairing]:
        """Returns the games for which the next round waits."""
        return [pairing for last in self.rounds[-1:] for pairing in last if not pairing.result]

    @property
    def has_more_rounds(self) -> bool:
        can_pair = self.system == "round robin" or len(self.active) > 1
        return can_pair and len(self.rounds) < self.round_count

    @property
    def status(self) -> Literal["open", "playing", "over"]:
        if not self.rounds:
            return "open"
        return "playing" if self.undecided or self.has_more_rounds else "over"

    @property
    def has_round_for_newcomer(self) -> bool:
        if self.system == "round robin" or not self.rounds:
            return self.status != "over"
        return self.status == "playing" and len(self.rounds) < self.round_count

    @property
    def can_pair_again(self) -> bool:
        """Whether the latest round is waiting, and none of its games has been played."""
        is_begun = any(one.is_played or one.ruling for last in self.rounds[-1:] for one in last)
        return bool(self.undecided) and len(self.active) > 1 and not is_begun

    def note_suspensions(self, suspended: Container[Visitor]) -> None:
        """Marks who is suspended. A stand-in keeps that role for as long as they are still in."""
        for entrant in self.entrants:
            entrant.suspended = entrant.visitor in suspended
        self.organiser_suspended = self.organiser in suspended
        able = [self.entrants[one].visitor for one in self.active if self.organiser_suspended]
        if self.stand_in not in able:
            self.stand_in = next(iter(able), None)

    def place_of(self, visitor: Visitor) -> int | None:
        return next((n for n, one in enumerate(self.entrants) if one.visitor == visitor), None)

    def pairings_of(self, entrant: int) -> list[Pairing]:
        return [pairing for pairing in self.pairings if entrant in pairing.players]

    def meetings(self) -> Iterator[tuple[int, int]]:
        """Yields two players, the lower index first, for each time that they were paired."""
        for pairing in self.pairings:
            yield from combinations(sorted(pairing.players), 2)

    def can_play(self, players: Sequence[int]) -> bool:
        """Whether two or more of these are still in. Two entrants may have become one player."""
        return len({self.entrants[one].visitor for one in set(players) & set(self.active)}) > 1

    def leave_out_inactive(self, pairing: Pairing) -> None:
        """Lets a game go ahead without the players who are out. One who is left alone wins it."""
        active = self.active
        present = [one for one in pairing.seated if one in active]
        if self.can_play(present):
            pairing.absent = tuple(one for one in pairing.players if one not in present)
        else:
            pairing.places = tuple(1 if [one] == present else None for one in pairing.players)
