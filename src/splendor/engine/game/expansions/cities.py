"""Cities in compiled code."""

from splendor.engine.compile.jit import kernel, routine, table
from splendor.engine.game.counts import Counts, count, lacking, one, pack_counts, total
from splendor.engine.game.expansions.position import WITH_CITIES, ExpandedPosition
from splendor.rules.expansions.cities import CITIES_IN_PLAY
from splendor.rules.pieces import CITIES, GOLD

CITY_POINTS = table([0, *(city.points for city in CITIES.values())])
_NEEDS = table([0, *(pack_counts(city.needs) for city in CITIES.values())])
_ANY = table([0, *(city.any for city in CITIES.values())])


@kernel
def cards_lacking(city: int, cards: Counts) -> Counts:
    """Returns the cards that a city still needs. For "any gem", the best one is chosen."""
    needs = _NEEDS[city]
    if _ANY[city]:
        best, most = 0, -1
        for gem in range(GOLD):
            if count(needs, gem) == 0 and count(cards, gem) > most:
                best, most = gem, count(cards, gem)
        needs += _ANY[city] * one(best)
    return lacking(needs, cards)


@kernel
def distance(city: int, points: int, cards: Counts) -> int:
    """Returns 0 if the city is met, and otherwise about how many points' work it is away."""
    short = max(0, CITY_POINTS[city] - points)
    return max(short, total(cards_lacking(city, cards)) + short // 2)


@routine
def points_to_go(position: ExpandedPosition, points: int, cards: Counts) -> int:
    """Returns how far these holdings are from ending the game. At 0 or less, they do."""
    if not position.expansions & WITH_CITIES:
        return position.points_goal - points
    nearest = distance(position.cities[0], points, cards)
    for place in range(1, CITIES_IN_PLAY):
        nearest = min(nearest, distance(position.cities[place], points, cards))
    return nearest


@kernel
def update_goal(position: ExpandedPosition, seat: int) -> None:
    """Sets the seat's goal, after its points or cards have changed."""
    points = position.points[seat] + 0
    position.goals[seat] = points + points_to_go(position, points, position.cards[seat])
