"""Searches a player's games, and finds the names that they may have in the imported ones."""

import datetime
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from splendor.server.library.store import Row
from splendor.server.players.identity import Visitor
from splendor.server.players.names import likeness
from splendor.server.players.results import Ruling
from splendor.server.tables import views
from splendor.server.tables.summary import Summary

_MOST_SUGGESTED = 8

Outcome = Literal["won", "lost", "unfinished"]


class Filter(BaseModel):
    search: str = Field(
        "",
        max_length=200,
        description="Each word must be part of a name, a file's name or a date like 2024-03-25.",
    )
    outcome: Outcome | None = None
    source: Literal["played", "imported", "unclaimed"] | None = None
    players: int | None = Field(None, ge=1, le=4)


class LibraryGame(views.Summary):
    """A table in the caller's list. In an imported game, the seat that they claim is `held`."""

    file: str | None
    """The name of the file, if it was imported into the library."""
    date: str | None
    """An imported game's own date, if it has one."""
    accuracy: float | None
    """The caller's accuracy, once the game has been reviewed for them."""


class SuggestedName(TypedDict):
    name: str
    games: int


class Entry(NamedTuple):
    """A table on a player's list, as that player sees it."""

    visitor: Visitor
    row: Row
    summary: Summary
    ruling: Ruling | None = None

    @property
    def seat(self) -> int | None:
        """Returns the player's seat, if they had exactly one."""
        seats = self.summary.seats
        if self.summary.imported:
            return self.row.seat if self.row.seat in range(len(seats)) else None
        held = [place for place, seat in enumerate(seats) if seat.holder == self.visitor]
        return held[0] if len(held) == 1 else None

    @property
    def is_unclaimed(self) -> bool:
        """Says whether it is an import of which the player has not said who they are, if anyone."""
        return self.summary.imported and self.seat is None and not self.row.is_chosen

    @property
    def outcome(self) -> Outcome | None:
        if self.summary.status != "over":
            return "unfinished"
        won = None if self.seat is None else self.summary.is_won_by(self.seat)
        if self.ruling and self.seat is not None:
            won = places[self.seat] == 1 if (places := self.ruling["places"]) else None
        return None if won is None else "won" if won else "lost"

    @property
    def text(self) -> str:
        """Returns all that a search looks through."""
        day = self.row.day or datetime.datetime.fromtimestamp(self.row.updated).date()
        names = (name for seat in self.summary.seats for name in (seat.name, seat.left_by or ""))
        return likeness(" ".join([*names, self.row.file or "", str(day)]))

    def to_json(self, now: float) -> LibraryGame:
        row, seat = self.row, self.seat
        shown = views.summary_for(self.visitor, now, row.id, row.updated, self.summary, self.ruling)
        accuracy = None
        if seat is not None:
            shown["seats"][seat]["held"], accuracy = True, row.accuracy_at(seat)
        return {**shown, "file": row.file, "date": row.day, "accuracy": accuracy}


def matching(entries: Iterable[Entry], wanted: Filter) -> list[Entry]:
    words = likeness(wanted.search).split()

    def fits(entry: Entry) -> bool:
        sources = ["imported" if entry.summary.imported else "played"]
        return (
            wanted.source in (None, *sources, *["unclaimed"] * entry.is_unclaimed)
            and wanted.outcome in (None, entry.outcome)
            and wanted.players in (None, len(entry.summary.seats))
            and all(word in entry.text for word in words)
        )

    return list(filter(fits, entries))


def suggested_names(entries: Sequence[Entry]) -> list[SuggestedName]:
    """Returns the commonest names in these games. Names that look alike count as one."""
    counts, spellings = Counter[str](), dict[str, str]()
    for name, games in Counter(s.name for e in entries for s in e.summary.seats).most_common():
        counts[spellings.setdefault(likeness(name), name)] += games
    return [{"name": name, "games": games} for name, games in counts.most_common(_MOST_SUGGESTED)]
