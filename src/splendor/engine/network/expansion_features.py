"""Computes the network's inputs that describe the pieces of the expansions to one seat."""

from typing import Annotated

import numpy as np

from splendor.engine.compile.jit import Array, count_bits, kernel, layout_of, lowest_bit, overrides
from splendor.engine.compile.simd import LANES, put_row
from splendor.engine.game.counts import count, lacking, one, total
from splendor.engine.game.expansions.cities import (
    CITY_POINTS,
    cards_lacking,
    distance,
    points_to_go,
)
from splendor.engine.game.expansions.orient import (
    DISCARD_CARD,
    DOUBLE,
    EFFECT,
    GOLD_CARD,
    brings_a_card,
    cheapest_discard,
    gold_cards,
    is_copy,
    slots_brought_by,
)
from splendor.engine.game.expansions.payments import buyable
from splendor.engine.game.expansions.position import (
    CARD_SLOTS,
    CONQUERING,
    COPYING,
    FORTIFYING,
    FREEING,
    KEEPING,
    POSITION,
    TABLE_SLOTS,
    TAKING_GEM,
    WITH_CITIES,
    WITH_ORIENT,
    WITH_POSTS,
    WITH_STRONGHOLDS,
    ExpandedPosition,
    is_on_agenda,
)
from splendor.engine.game.expansions.posts import POST_NEEDS, has_post
from splendor.engine.game.expansions.strongholds import closed_slots, conquerable, open_slots
from splendor.engine.game.pieces import BONUS, NOTHING, POINTS
from splendor.engine.game.position import card_in
from splendor.engine.network import features as base
from splendor.engine.network.features import (
    CARD_FEATURES,
    PLAN_FEATURES,
    Features,
)
from splendor.rules.expansions.cities import CITIES_IN_PLAY
from splendor.rules.pieces import GOLD as GEMS

_LANES = 2 * LANES
_PULL = np.cumprod([1.0, *[0.6] * 40])
"""A post that is so many cards away keeps this share of its weight."""
_CITY_PULL = np.cumprod([1.0, *[0.8] * 40])
# These columns of `more_gems` also go into the row of each card that gives the gem.
_POST_PULL, _ENDS_POST, _CITY_PULL_SUM, _NEAREST_CITY = range(4)


class ExpandedFeatures(Features):
    cards: Annotated[Array, "f4", (CARD_SLOTS, CARD_FEATURES)]
    lacks: Annotated[Array, "f4", (GEMS, CARD_SLOTS)]
    costs: Annotated[Array, "f4", (GEMS, CARD_SLOTS)]
    gives: Annotated[Array, "f4", (GEMS, CARD_SLOTS)]
    plans: Annotated[Array, "f4", (CARD_SLOTS, PLAN_FEATURES)]
    summaries: Annotated[Array, "i8", (2, _LANES)]
    prices: Annotated[Array, "f4", (GEMS, _LANES)]
    plan_columns: Annotated[Array, "f4", (PLAN_FEATURES, _LANES)]

    more_cards: Annotated[Array, "f4", (CARD_SLOTS, 22)]
    more_gems: Annotated[Array, "f4", (GEMS, 13)]
    more_seat: Annotated[Array, "f4", (1, 37)]


FEATURES = layout_of(ExpandedFeatures)


@overrides(base.extract_expansions, POSITION)
def _extract(position: ExpandedPosition, seat: int, features: ExpandedFeatures) -> None:
    affordable = buyable(position, seat)
    for gem in range(GEMS):
        _gem_features(position, seat, gem, features)
    for slot in range(CARD_SLOTS):
        _card_features(position, seat, slot, affordable, features)
    _seat_features(position, seat, affordable, features)


@kernel
def _post_lack(position: ExpandedPosition, seat: int, post: int) -> int:
    """Returns the cards that the seat lacks for a post, which are none if it cannot gain it."""
    is_wanted = position.expansions & WITH_POSTS != 0 and not has_post(position, seat, post)
    return lacking(POST_NEEDS[post], position.cards[seat]) * is_wanted


@kernel
def _post_pull(position: ExpandedPosition, seat: int, post: int, gem: int) -> float:
    lack = _post_lack(position, seat, post)
    return float(2 * _PULL[total(lack)] * (count(lack, gem) > 0))


@kernel
def _gem_features(
    position: ExpandedPosition, seat: int, gem: int, features: ExpandedFeatures
) -> None:
    cards, points = position.cards[seat], position.points[seat] + 0
    city_pull, nearest, needed = 0.0, 0.0, 0
    for place in range(CITIES_IN_PLAY if position.expansions & WITH_CITIES else 0):
        city = position.cities[place]
        lack = count(cards_lacking(city, cards), gem)
        pull = 4 * _CITY_PULL[distance(city, points, cards)] * (lack > 0)
        city_pull += pull
        if pull > nearest:
            nearest, needed = pull, lack
    post_pull, ends_post = 0.0, False
    for post in range(len(POST_NEEDS)):
        features.more_gems[gem, 8 + post] = _post_pull(position, seat, post, gem)
        post_pull += features.more_gems[gem, 8 + post]
        ends_post |= _post_lack(position, seat, post) == one(gem)
    row = features.more_gems[gem]
    row[_POST_PULL], row[_ENDS_POST] = post_pull, ends_post
    row[_CITY_PULL_SUM], row[_NEAREST_CITY] = city_pull, nearest
    row[4] = needed / 3
    row[5] = count(position.bonuses[seat] - cards, gem)
    row[6] = count_bits(position.copies[gem] & position.owned[2 * seat + 1])
    row[7] = position.expansions & WITH_ORIENT != 0 and count(cards, gem) >= 2


@kernel
def _card_features(
    position: ExpandedPosition, seat: int, slot: int, affordable: int, features: ExpandedFeatures
) -> None:
    card = card_in(position, seat, slot)
    if card == NOTHING:
        for column in range(features.more_cards.shape[1]):
            features.more_cards[slot, column] = 0
        return
    cards, effect, gem = position.cards[seat], EFFECT[card], BONUS[card]
    if is_copy(card):
        gem = _best_copy(position, seat, features)
    if gem != GEMS:
        features.gives[gem, slot] = 1 + (effect == DOUBLE)
    gives, serves = 1.0 * (gem != GEMS), features.more_gems[gem % GEMS]

    free_points, free_cards = 0, 0
    brought = open_slots(position, seat) & slots_brought_by(card) if brings_a_card(card) else 0
    while brought:
        free_points = max(free_points, POINTS[position.market[lowest_bit(brought)]])
        free_cards, brought = 1, brought & brought - 1
    can_buy = affordable >> slot & 1
    loss = cheapest_discard(position, seat, card)[2] if effect == DISCARD_CARD else 0
    points = position.points[seat] + POINTS[card] + free_points
    to_go = points_to_go(position, points, cards + one(gem))
    progress = position.goals[seat] - position.points[seat] - to_go

    towers = position.towers[slot] + 0 if slot < TABLE_SLOTS else 0
    is_closed = closed_slots(position, seat) >> slot & 1
    own = towers * (1 - is_closed)
    row = (
        1.0 * (effect == GOLD_CARD),
        1.0 * is_copy(card),
        1.0 * (effect == DOUBLE),
        1.0 * (effect == DISCARD_CARD),
        loss / 4,
        1.0 * free_cards,
        free_points / 2,
        1.0 * can_buy,
        1.0 * (to_go <= 0),
        1.0 * (to_go <= 0) * can_buy,
        (progress - POINTS[card]) / 2,
        gives * serves[_POST_PULL],
        gives * serves[_ENDS_POST],
        gives * serves[_CITY_PULL_SUM],
        gives * serves[_NEAREST_CITY],
        1.0 * is_closed,
        1.0 * is_closed * (towers == 1),
        is_closed * POINTS[card] / 2,
        1.0 * (own >= 1),
        1.0 * (own >= 2),
        1.0 * (own == 3),
        1.0 * (own == 3) * can_buy,
    )
    put_row(features.more_cards, slot, row)


@kernel
def _best_copy(position: ExpandedPosition, seat: int, features: ExpandedFeatures) -> int:
    """Guesses the gem that a copy would take on. Returns `GEMS` if the seat has no bonus."""
    best, most = GEMS + 0, 0.0
    for gem in range(GEMS):
        cards, more = count(position.cards[seat], gem), features.more_gems[gem]
        use = 0.1 * cards + more[_POST_PULL] + more[_CITY_PULL_SUM]
        use += features.gems[gem, base.NOBLE_PULL_COLUMN]
        if cards and use > most:
            best, most = gem, use
    return best


@kernel
def _seat_features(
    position: ExpandedPosition, seat: int, affordable: int, features: ExpandedFeatures
) -> None:
    cards, points = position.cards[seat], position.points[seat] + 0
    nearest, city_pull, points_short, cards_short = 99, 0.0, 0, 0
    for place in range(CITIES_IN_PLAY if position.expansions & WITH_CITIES else 0):
        city = position.cities[place]
        away = distance(city, points, cards)
        city_pull += _CITY_PULL[away]
        if away < nearest:
            nearest, points_short = away, max(0, CITY_POINTS[city] - points)
            cards_short = total(cards_lacking(city, cards))
    moving, step = 1.0 * (seat == position.mover), position.step
    conquest = conquerable(position, seat)
    pieces = (
        1.0 * (position.expansions & WITH_CITIES != 0),
        1.0 * (position.expansions & WITH_POSTS != 0),
        1.0 * (position.expansions & WITH_ORIENT != 0),
        1.0 * (position.expansions & WITH_STRONGHOLDS != 0),
        2 * city_pull,
        points_short / 5,
        cards_short / 4,
        1.0 * (cards_short > 0),
        1.0 * (cards_short > 1),
        1.0 * count_bits(gold_cards(position, seat)),
        position.placed[seat] / 2,
        1.0 * (conquest != 0),
        1.0 * (conquest & affordable != 0),
        count_bits(affordable) / 4,
        count_bits(position.posts[seat]) / 2,
    )
    turn_state = (
        moving * (step == KEEPING),
        moving * (step == COPYING),
        moving * (step == FREEING or is_on_agenda(position, FREEING)),
        moving * (step == FREEING and not is_copy(position.gained)),
        moving * (step == FORTIFYING),
        moving * (position.lifted > 0),
        moving * is_on_agenda(position, FORTIFYING),
        moving * (step == TAKING_GEM),
        moving * is_on_agenda(position, TAKING_GEM),
        moving * (step == CONQUERING),
        moving * is_on_agenda(position, CONQUERING),
        moving * is_on_agenda(position, CONQUERING) * (conquest & affordable != 0),
    )
    row, at = features.more_seat[0], 0
    for number in pieces + turn_state:
        row[at], at = number, at + 1
    for post in range(len(POST_NEEDS)):
        lack = total(_post_lack(position, seat, post))
        row[at + 2 * post] = has_post(position, seat, post)
        row[at + 2 * post + 1] = 2 * _PULL[lack] * (lack > 0)
