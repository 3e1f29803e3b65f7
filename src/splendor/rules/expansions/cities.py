"""Cities: three cities take the place of the nobles, and meeting one ends the game.

A city costs nothing, gives no points and stays on the table, so several players may meet it.
"""

from splendor.rules.pieces import CITIES, GEMS, Tokens, lacking
from splendor.rules.position import Player, replaced

CITIES_IN_PLAY = 3
TILES = {
    city.tile: tuple(side.id for side in CITIES.values() if side.tile == city.tile)
    for city in CITIES.values()
}
"""This gives the two sides of each tile."""


def cities_met(cities: tuple[int, ...], player: Player) -> list[int]:
    """Returns those of the cities for which the player has both the points and the cards."""
    return [
        city
        for city in cities
        if player.points >= CITIES[city].points and not any(cards_lacking(city, player))
    ]


def nearest_city(cities: tuple[int, ...], player: Player) -> int:
    """Returns the city for which the player lacks the fewest points and cards together."""
    return min(cities, key=lambda c: points_lacking(c, player) + sum(cards_lacking(c, player)))


def points_lacking(city: int, player: Player) -> int:
    return max(0, CITIES[city].points - player.points)


def cards_lacking(city: int, player: Player) -> Tokens:
    """Returns the cards that the player still needs. For "any gem", their best one is chosen."""
    side, cards = CITIES[city], player.card_counts
    best = max((gem for gem in GEMS if not side.needs[gem]), key=cards.__getitem__, default=None)
    return lacking(side.needs if best is None else replaced(side.needs, best, side.any), cards)
