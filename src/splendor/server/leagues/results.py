"""Turns what happened at a table, or what the organiser entered, into places."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from splendor.messages import Message
from splendor.rules.variant import Rules
from splendor.server.infra.errors import Invalid
from splendor.server.leagues.league import PLACES_OF, Outcome, Pairing, Places, places_by
from splendor.server.tables.summary import place_at
from splendor.server.tables.table import Table


class Finish(NamedTuple):
    """How a player did in a game, as the ledger has it."""

    place: int | None
    won: bool
    left: bool
    points: int


class Entered(NamedTuple):
    """A cardboard game's places, points or both, with None for a player who did not play."""

    places: Sequence[int | None] | None
    points: Sequence[int | None] | None


def places_at(table: Table) -> Places:
    """Returns each seat's place. At the limit of turns, all who are still playing share first."""
    if table.game.termination == ("round cap", None):
        return places_by([place_at(table, n) if table.left_at(n) else 0 for n in table.seats])
    return tuple(place_at(table, seat) for seat in table.seats)


def places_in_ledger(finishes: Mapping[int, Finish], seats: int) -> Places:
    """Returns each seat's place in a game whose table is gone.

    The ledger has places only for rated games, and it forgets an erased player's unrated games.
    """
    rows = [finishes.get(seat, Finish(None, False, False, 0)) for seat in range(seats)]
    return places_by([(row.place or 0, not row.won, row.left, -row.points) for row in rows])


def settled_places(pairing: Pairing, outcome: Outcome) -> Places:
    if len(pairing.players) == 2:
        return PLACES_OF[outcome]
    if outcome in ("first", "second"):
        raise Invalid(Message("leagues.outcome_for_two"))
    return pairing.by_player((1 if outcome == "shared" else None,) * len(pairing.seated))


def entered_places(entered: Entered, players: int, rules: Rules) -> Places:
    """Checks the organiser's entry. With no places, the points decide, and equal points tie."""
    places, points = entered
    if any(given is not None and len(given) != players for given in entered):
        raise Invalid(Message("leagues.one_for_each", players=players))
    if places is None:
        if points is None:
            raise Invalid(Message("leagues.places_or_points"))
        return places_by([None if one is None else -one for one in points])
    if any(place and place > players for place in places):
        raise Invalid(Message("leagues.no_such_place", players=players))
    scored = [(place, one) for place, one in zip(places, points or ()) if one is not None]
    placed = [(place, one) for place, one in scored if place]
    if placed != scored:
        raise Invalid(Message("leagues.points_without_place"))
    disagree = any(a <= b and own < theirs for a, own in placed for b, theirs in placed)
    if disagree and "cities" not in rules.expansions:  # A city comes before points.
        raise Invalid(Message("leagues.places_against_points"))
    return places_by(places)
