"""Answers the questions of `game/standing.py` for a game with expansions."""

from splendor.engine.compile.jit import overrides
from splendor.engine.game import standing
from splendor.engine.game.counts import Counts, count, one
from splendor.engine.game.expansions.orient import DISCARD_CARD, DISCARD_GEM, EFFECT
from splendor.engine.game.expansions.payments import all_gold
from splendor.engine.game.expansions.position import POSITION, ExpandedPosition
from splendor.engine.game.expansions.posts import DOUBLE_GOLD, has_post
from splendor.engine.game.expansions.strongholds import closed_slots
from splendor.engine.game.pieces import COST, NOTHING
from splendor.engine.game.position import card_in
from splendor.rules.expansions.orient import DISCARD_PRICE

_GEMS_FOR_A_CARD, _HIGHEST_PRICE = 3, 7


@overrides(standing.cards_of, POSITION)
def _cards_of(position: ExpandedPosition, seat: int) -> Counts:
    return position.cards[seat]


@overrides(standing.goal_of, POSITION)
def _goal_of(position: ExpandedPosition, seat: int) -> int:
    return position.goals[seat] + 0


@overrides(standing.gold_of, POSITION)
def _gold_of(position: ExpandedPosition, seat: int) -> int:
    """Counts a doubled gold as one and a half, because it often covers only a single gem."""
    gold = all_gold(position, seat)
    return gold + (gold + 1) // 2 * has_post(position, seat, DOUBLE_GOLD)


@overrides(standing.cost_of, POSITION)
def _cost_of(position: ExpandedPosition, seat: int, card: int) -> Counts:
    """Counts each card that is missing from a `discard` price as a few missing gems."""
    gem = DISCARD_GEM[card]
    short = DISCARD_PRICE - count(position.cards[seat], gem)
    if EFFECT[card] != DISCARD_CARD or short <= 0:
        return COST[card]
    held = count(position.tokens[seat], gem) + standing.gold_of(position, seat)
    price = min(_HIGHEST_PRICE, held + _GEMS_FOR_A_CARD * short)
    return (count(position.bonuses[seat], gem) + price) * one(gem)


@overrides(standing.costs_vary, POSITION)
def _costs_vary(position: ExpandedPosition) -> bool:
    return True


@overrides(standing.open_card, POSITION)
def _open_card(position: ExpandedPosition, seat: int, slot: int) -> int:
    return NOTHING if closed_slots(position, seat) >> slot & 1 else card_in(position, seat, slot)
