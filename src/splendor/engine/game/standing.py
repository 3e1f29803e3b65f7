"""Says how a seat stands, in the terms of the base game. The expansions answer in their own way.

The network's inputs and the heuristic ask these questions, and so serve every game.
"""

from splendor.engine.compile.jit import kernel, overridable
from splendor.engine.game.counts import Counts, gold_in
from splendor.engine.game.pieces import COST
from splendor.engine.game.position import Position, card_in


@overridable
def cards_of(position: Position, seat: int) -> Counts:
    """Returns the seat's cards of each gem, which nobles ask for."""
    return position.bonuses[seat]


@overridable
def goal_of(position: Position, seat: int) -> int:
    """Returns the points with which the seat would start the last round."""
    return position.points_goal + 0


@overridable
def gold_of(position: Position, seat: int) -> int:
    """Returns about how many gems the seat's gold can stand in for."""
    return gold_in(position.tokens[seat])


@overridable
def cost_of(position: Position, seat: int, card: int) -> Counts:
    """Returns a card's cost in gems, before the seat's bonuses."""
    return COST[card]


@overridable
def costs_vary(position: Position) -> bool:
    """Says whether `cost_of` depends on the seat."""
    return False


@overridable
def open_card(position: Position, seat: int, slot: int) -> int:
    """Returns the card in one of the seat's card slots, unless the seat may not take it."""
    return card_in(position, seat, slot)


@kernel
def least_to_go(position: Position) -> int:
    """Returns how many points the nearest seat is from its goal. The last round starts at 0."""
    least = goal_of(position, 0) - position.points[0]
    for seat in range(1, position.players):
        least = min(least, goal_of(position, seat) - position.points[seat])
    return least
