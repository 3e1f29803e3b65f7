"""Deals in compiled code as `rules/deal.py` does, so a seed gives the deal of `Game(seed=seed)`."""

from itertools import accumulate

import numpy as np

from splendor.engine.compile.jit import Array, kernel, overridable, overrides, table
from splendor.engine.game.expansions.cities import update_goal
from splendor.engine.game.expansions.position import (
    POSITION,
    WITH_CITIES,
    WITH_ORIENT,
    ExpandedPosition,
)
from splendor.engine.game.pieces import DECK_START, NOTHING
from splendor.engine.game.position import NOBLE_SLOTS, Position
from splendor.engine.game.rng import Rng, next_word
from splendor.rules.expansions.cities import CITIES_IN_PLAY, TILES
from splendor.rules.pieces import BASE_DECKS, DECKS

_BASE_DECKS = len(BASE_DECKS)
_DECK_SIZES = table(len(deck.cards) for deck in DECKS.values())
_FACE_UP = table(deck.face_up for deck in DECKS.values())
_FIRST_SLOT = table(accumulate(_FACE_UP, initial=0))
_SIDES = np.array(list(TILES.values()))


@kernel
def deal(position: Position, nobles: Array, order: Array, rng: Rng) -> None:
    """Shuffles the pieces of a starting position anew. `order` is scratch space."""
    for deck in range(_BASE_DECKS):
        _deal_deck(position, deck, order, rng)
    _shuffle(order, 0, len(nobles), rng)
    for slot in range(position.players + 1):
        position.nobles[slot] = nobles[order[slot]]
    _deal_expansions(position, order, rng)


@overridable
def _deal_expansions(position: Position, order: Array, rng: Rng) -> None:
    """The base game has nothing more to deal."""


@overrides(_deal_expansions, POSITION)
def _deal_orient_and_cities(position: ExpandedPosition, order: Array, rng: Rng) -> None:
    if position.expansions & WITH_ORIENT:
        for deck in range(_BASE_DECKS, len(_DECK_SIZES)):
            _deal_deck(position, deck, order, rng)
    if position.expansions & WITH_CITIES:
        for slot in range(NOBLE_SLOTS):
            position.nobles[slot] = NOTHING
        _shuffle(order, 0, len(_SIDES), rng)
        for place in range(CITIES_IN_PLAY):
            position.cities[place] = _SIDES[order[place], _below(_SIDES.shape[1], rng)]
        for seat in range(position.players):
            update_goal(position, seat)


@kernel
def _deal_deck(position: Position, deck: int, order: Array, rng: Rng) -> None:
    size = _DECK_SIZES[deck]
    _shuffle(order, DECK_START[deck] + 1, size, rng)
    for place in range(_FACE_UP[deck]):
        position.market[_FIRST_SLOT[deck] + place] = order[place]
    for place in range(_FACE_UP[deck], size):
        position.decks[DECK_START[deck] + size - 1 - place] = order[place]


@kernel
def _shuffle(order: Array, first: int, size: int, rng: Rng) -> None:
    for place in range(size):
        order[place] = first + place
    for place in range(size - 1, 0, -1):
        other = _below(place + 1, rng)
        order[place], order[other] = order[other], order[place]


@kernel
def _below(bound: int, rng: Rng) -> int:
    return int(np.uint64(next_word(rng)) % np.uint64(bound))
