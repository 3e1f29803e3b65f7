"""Adds the pieces of the expansions to the rules of thumb in `heuristic.py`."""

import numpy as np

from splendor.engine.compile.jit import Array, count_bits, overrides
from splendor.engine.game.counts import count, lacking, total
from splendor.engine.game.expansions.actions import (
    BUY,
    COPY,
    DECLINE,
    FREE,
    GEM,
    KEEP,
    KEEP_CARD,
    LIFT,
    NOBLE,
    PASS,
    PLACE,
    REMOVE,
    RESERVE,
    RESERVE_BLIND,
    RETURN,
)
from splendor.engine.game.expansions.cities import cards_lacking
from splendor.engine.game.expansions.orient import (
    COPY_TAKE1,
    DISCARD_CARD,
    EFFECT,
    cheapest_discard,
    gold_cards,
)
from splendor.engine.game.expansions.position import (
    COPYING,
    FREEING,
    POSITION,
    TABLE_SLOTS,
    WITH_CITIES,
    WITH_POSTS,
    ExpandedPosition,
    is_on_agenda,
)
from splendor.engine.game.expansions.posts import POST_NEEDS, has_post
from splendor.engine.game.pieces import POINTS
from splendor.engine.game.position import card_in
from splendor.engine.search import heuristic
from splendor.engine.search.heuristic import (
    appeal_of,
    card_worth,
    reserve_weight,
    take_weight,
    wanted_gems,
)
from splendor.rules.expansions.cities import CITIES_IN_PLAY
from splendor.rules.pieces import GOLD

# These worths are in points. They were fitted to the values of the network's training games.
POST_WORTH, CITY_CARD_WORTH, STRONGHOLD_WORTH = 0.95, 0.5, 0.06
GOLD_CARD_WORTH = 0.5
FREE_CARD_WORTH, COPY_WORTH = 1.55, 1.25
"""These count for a step that is still to be played. A free card counts once for each level."""
_EFFECT_WORTH = np.array([0, 0, 0.35, 0.6, 1.85, 2.95, -1.1])
"""This is what each effect adds to a card's worth, in the order of `Effect` after none."""
_POST_NEARNESS = np.cumprod([0.9, *[0.55] * 5])


@overrides(heuristic.card_worth, POSITION)
def _card_worth(position: ExpandedPosition, seat: int, card: int, horizon: float) -> float:
    worth = POINTS[card] + 0.5 * horizon + _EFFECT_WORTH[EFFECT[card]]
    if EFFECT[card] == DISCARD_CARD:
        worth -= cheapest_discard(position, seat, card)[2] / 2
    return float(max(0.0, worth))


@overrides(heuristic.other_prospects, POSITION)
def _other_prospects(position: ExpandedPosition, seat: int, horizon: float) -> float:
    cards = position.cards[seat]
    worth = GOLD_CARD_WORTH * count_bits(gold_cards(position, seat))
    for post in range(len(POST_NEEDS) if position.expansions & WITH_POSTS else 0):
        nearness = _POST_NEARNESS[total(lacking(POST_NEEDS[post], cards))]
        worth += POST_WORTH * horizon * (1.0 if has_post(position, seat, post) else nearness)
    for place in range(CITIES_IN_PLAY if position.expansions & WITH_CITIES else 0):
        lack = total(cards_lacking(position.cities[place], cards))
        worth -= CITY_CARD_WORTH * lack / CITIES_IN_PLAY
    for slot in range(TABLE_SLOTS if position.placed[seat] else 0):
        if position.fortified[seat] >> slot & 1:
            appeal = appeal_of(position, seat, position.market[slot], horizon)
            worth += STRONGHOLD_WORTH * position.towers[slot] ** 2 * appeal
    if seat == position.mover:
        if position.step == FREEING or is_on_agenda(position, FREEING):
            worth += FREE_CARD_WORTH * (1 if EFFECT[position.gained] == COPY_TAKE1 else 2)
        worth += COPY_WORTH * (position.step == COPYING)
    return float(worth)


@overrides(heuristic.fill_heuristic_priors, POSITION)
def _fill_priors(position: ExpandedPosition, choices: Array, priors: Array) -> None:
    seat, wanted = position.mover + 0, wanted_gems(position)
    for index in range(len(choices)):
        action, weight = choices[index] + 0, 1.0
        if action < RESERVE:
            weight = take_weight(position, action, wanted)
        elif action < RESERVE_BLIND:
            weight = reserve_weight(position, action - RESERVE)
        elif action < PASS:
            weight = 0.05
        elif action == DECLINE:
            weight = 0.5
        elif BUY <= action < KEEP:
            card = card_in(position, seat, action - BUY)
            weight = 2.5 + 3 * card_worth(position, seat, card, 1.0)
        elif RETURN <= action < NOBLE:
            weight = 0.1 if action == RETURN + GOLD else 1 / (1 + count(wanted, action - RETURN))
        elif GEM <= action < KEEP_CARD:
            weight = 1 + count(wanted, action - (GEM if action < COPY else COPY))
        elif FREE <= action < PLACE:
            card = position.market[action - FREE] + 0
            weight = 0.2 + card_worth(position, seat, card, 1.0) ** 2
        elif PLACE <= action < LIFT:
            appeal = appeal_of(position, seat, position.market[action - PLACE], 1.0)
            weight = (0.05 + appeal) * (1 + position.towers[action - PLACE]) ** 2
        elif LIFT <= action < REMOVE:
            weight = 0.3 / position.towers[action - LIFT] ** 2
        priors[index] = weight
