"""Measures how far a player is from the cities."""

from typing import NamedTuple

from splendor.messages import Param, all_of
from splendor.rules import nouns
from splendor.rules.expansions.cities import cards_lacking, nearest_city, points_lacking
from splendor.rules.position import Player

_NEAR = 12
"""A city is worth a mention when a player lacks at most this many cards and points together."""


class Distance(NamedTuple):
    city: int
    cards: int
    points: int

    @property
    def total(self) -> int:
        return self.cards + self.points

    @property
    def lack(self) -> Param:
        """Returns a phrase such as "2 cards and 4 points"."""
        parts = (nouns.cards, self.cards), (nouns.points, self.points)
        return all_of(noun(count) for noun, count in parts if count)


def distance_to(city: int, player: Player) -> Distance:
    return Distance(city, sum(cards_lacking(city, player)), points_lacking(city, player))


def nearer_city(cities: tuple[int, ...], player: Player, than: Player) -> Distance | None:
    """Returns the player's nearest city, if it is near, unmet, and nearer than for the other."""
    if not cities:
        return None
    ours = distance_to(nearest_city(cities, player), player)
    theirs = distance_to(ours.city, than)
    is_nearer = ours != theirs and ours.cards <= theirs.cards and ours.points <= theirs.points
    return ours if is_nearer and 0 < ours.total <= _NEAR else None
