"""Adds the pieces of the expansions to the rules of thumb in `heuristic.py`."""

import numpy as np

from splendor.engine.compile.jit import Array, count_bits, overrides
from splendor.engine.game.counts import count, gold_in, lacking, total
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
from splendor.engine.game.expansions.orient import brings_a_card, gold_cards
from splendor.engine.game.expansions.position import (
    COPYING,
    FREEING,
    KEEPING,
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
    BONUS_WORTH,
    GOLD_WORTH,
    appeal_of,
    take_weight,
    wanted_gems,
)
from splendor.rules.expansions.cities import CITIES_IN_PLAY
from splendor.rules.pieces import GOLD

POST_WORTH, CITY_CARD_WORTH, STRONGHOLD_WORTH = 1.2, 0.5, 0.04
"""These are in points. A post's worth is for a game whose end is far off."""
_POST_NEARNESS = np.cumprod([0.9, *[0.55] * 5])


@overrides(heuristic.other_prospects, POSITION)
def _other_prospects(position: ExpandedPosition, seat: int, horizon: float) -> float:
    cards = position.cards[seat]
    worth = 1.8 * GOLD_WORTH * count_bits(gold_cards(position, seat))
    for post in range(len(POST_NEEDS) if position.expansions & WITH_POSTS else 0):
        nearness = _POST_NEARNESS[total(lacking(POST_NEEDS[post], cards))]
        worth += POST_WORTH * horizon * (1.0 if has_post(position, seat, post) else nearness)
    if position.expansions & WITH_CITIES:
        lack = 0
        for place in range(CITIES_IN_PLAY):
            lack += total(cards_lacking(position.cities[place], cards))
        worth -= CITY_CARD_WORTH * lack / CITIES_IN_PLAY
    for slot in range(TABLE_SLOTS if position.placed[seat] else 0):
        if position.fortified[seat] >> slot & 1:
            appeal = appeal_of(position, seat, position.market[slot] + 0, horizon)
            worth += STRONGHOLD_WORTH * position.towers[slot] ** 2 * appeal
    if seat == position.mover:  # The rest of a move is valued before it is made.
        has_free_card = position.step == FREEING or is_on_agenda(position, FREEING)
        worth += BONUS_WORTH * horizon * (has_free_card + (position.step == COPYING))
        worth += 0.5 * has_free_card + 0.2 * (position.step == KEEPING)
    return float(worth)


@overrides(heuristic.fill_heuristic_priors, POSITION)
def _fill_priors(position: ExpandedPosition, choices: Array, priors: Array) -> None:
    seat, wanted = position.mover + 0, wanted_gems(position)
    for index in range(len(choices)):
        action, weight = choices[index] + 0, 1.0
        if action < RESERVE:
            weight = take_weight(position, action, wanted)
        elif action < RESERVE_BLIND:
            appeal = appeal_of(position, seat, position.market[action - RESERVE] + 0, 1.0)
            weight = (0.1 + 0.6 * appeal) * (1.0 if gold_in(position.bank) else 0.4)
        elif action < PASS:
            weight = 0.05
        elif action == DECLINE:
            weight = 0.5
        elif BUY <= action < KEEP:
            card = card_in(position, seat, action - BUY)
            weight = 4.0 + 3 * (POINTS[card] + brings_a_card(card))
        elif RETURN <= action < NOBLE:
            weight = 0.1 if action == RETURN + GOLD else 1 / (1 + count(wanted, action - RETURN))
        elif GEM <= action < KEEP_CARD:
            weight = 1 + count(wanted, action - (GEM if action < COPY else COPY))
        elif FREE <= action < PLACE:
            card = position.market[action - FREE] + 0
            weight = 1 + 2 * (POINTS[card] + brings_a_card(card))
        elif PLACE <= action < LIFT:
            appeal = appeal_of(position, seat, position.market[action - PLACE] + 0, 1.0)
            weight = (0.05 + appeal) * (1 + position.towers[action - PLACE]) ** 2
        elif LIFT <= action < REMOVE:
            weight = 0.3 / position.towers[action - LIFT] ** 2
        priors[index] = weight
