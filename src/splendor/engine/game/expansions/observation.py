"""Writes what a seat sees of a game with expansions. `docs/environments.md` lists the fields."""

from typing import get_args

import numpy as np

from splendor.engine.compile.jit import Array, count_bits, kernel, table
from splendor.engine.game.expansions.orient import gold_cards
from splendor.engine.game.expansions.position import (
    CARD_SLOTS,
    CHOOSING_POST,
    CONQUERING,
    COPYING,
    FORTIFYING,
    FREEING,
    KEEPING,
    TABLE_SLOTS,
    TAKING_GEM,
    WITH_CITIES,
    WITH_STRONGHOLDS,
    ExpandedPosition,
    is_on_agenda,
)
from splendor.engine.game.expansions.posts import POSTS
from splendor.engine.game.observation_fields import (
    put,
    put_bits,
    put_counts,
    put_nobles,
    put_progress,
    put_row,
)
from splendor.engine.game.pieces import DECK_OF, NOTHING
from splendor.engine.game.position import (
    ACTING,
    CHOOSING_NOBLE,
    NOBLE_SLOTS,
    PAYING,
    RETURNING,
    hand_place,
)
from splendor.rules.expansions.cities import CITIES_IN_PLAY
from splendor.rules.pieces import ALL_CARDS, CITIES, COLOURS, DECKS, GEMS, ORIENT_DECKS, Effect
from splendor.rules.variant import EXPANSIONS, HAND_LIMIT

_COLOURS, _GEMS, _DECKS, _EXPANSIONS = len(COLOURS), len(GEMS), len(DECKS), len(EXPANSIONS)
_EFFECTS = get_args(Effect)

_BACKS = {deck.id: [deck.level, deck in ORIENT_DECKS] for deck in DECKS.values()}
_FACES = [
    [
        *card.cost,
        *card.bonuses,
        card.points,
        *(effect == card.effect for effect in _EFFECTS),
        *(gem == card.discard for gem in GEMS),
        *_BACKS[card.deck],
    ]
    for card in ALL_CARDS.values()
]
_UNSEEN, _CARD = len(_FACES) + 1, len(_FACES[0])
# Row 0 is an empty slot, and the last rows are unseen cards, which show only their deck.
_CARD_ROWS = np.array(
    [[0] * _CARD, *_FACES, *([0] * (_CARD - len(back)) + back for back in _BACKS.values())], np.int8
)
_CITY = _GEMS + 2
_CITY_ROWS = np.array(
    [[0] * _CITY, *([*city.needs, city.any, city.points] for city in CITIES.values())], np.int8
)

_LATER_STEPS = table([FREEING, FORTIFYING, TAKING_GEM, CONQUERING])
_STEPS = table(
    [ACTING, PAYING, RETURNING, CHOOSING_NOBLE, CHOOSING_POST, KEEPING, COPYING, *_LATER_STEPS]
)
_OFFERED = 2

_TABLE = _COLOURS + TABLE_SLOTS * _CARD + _DECKS + NOBLE_SLOTS * _GEMS + CITIES_IN_PLAY * _CITY
_TURN = len(_STEPS) + len(_LATER_STEPS) + _OFFERED * _CARD + _GEMS + TABLE_SLOTS
_PAYMENT = CARD_SLOTS + _GEMS + 2
_PROGRESS_AND_RULES = 6 + _EXPANSIONS
_SEAT = _COLOURS + 3 * _GEMS + 2 + POSTS + TABLE_SLOTS + HAND_LIMIT * (_CARD + 1)


def observation_size(players: int) -> int:
    return _TABLE + _TURN + _PAYMENT + _PROGRESS_AND_RULES + players * _SEAT


def write(position: ExpandedPosition, seat: int, row: Array) -> None:
    """This is compiled as the expansions' version of the kernel in `game/observation.py`."""
    at = put_counts(row, 0, position.bank, _COLOURS)
    for slot in range(TABLE_SLOTS):
        at = put_row(row, at, _CARD_ROWS, position.market[slot])
    for deck in range(_DECKS):
        at = put(row, at, position.left[deck])
    at = put_nobles(row, at, position)
    for place in range(CITIES_IN_PLAY):
        at = put_row(row, at, _CITY_ROWS, position.cities[place])

    at = _put_turn(row, at, position, seat == position.mover)
    at = put_progress(row, at, position, seat)
    at = put(row, at, 0 if position.expansions & WITH_CITIES else position.points_goal)
    at = put(row, at, position.up_to_three)
    at = put_bits(row, at, position.expansions, _EXPANSIONS)

    for later in range(position.players):
        at = _put_seat(row, at, position, (seat + later) % position.players, later == 0)


@kernel
def _put_turn(row: Array, at: int, position: ExpandedPosition, is_mover: bool) -> int:
    """Writes how far the turn has come.

    An unfinished payment could give a blind reserve away, so others see the turn as it was before.
    """
    step, is_secret = position.step + 0, position.step == PAYING and not is_mover
    if is_secret:
        is_action = is_on_agenda(position, CONQUERING) or not position.expansions & WITH_STRONGHOLDS
        step = ACTING if is_action else CONQUERING
    for each in _STEPS:
        at = put(row, at, step == each)
    for each in _LATER_STEPS:
        at = put(row, at, is_on_agenda(position, each) and not is_secret)
    for place in range(_OFFERED):
        at = _put_card(row, at, position.offered[place] + NOTHING, is_mover)
    at = put_bits(row, at, position.pair, _GEMS)
    at = put_bits(row, at, 1 << position.lifted + 0 >> 1, TABLE_SLOTS)

    given_up = count_bits(position.giving[0]) + count_bits(position.giving[1])
    at = put_bits(row, at, 1 << position.buying * is_mover >> 1, CARD_SLOTS)
    at = put_counts(row, at, position.kept * is_mover, _GEMS)
    at = put(row, at, position.more_gold * is_mover)
    return put(row, at, given_up * is_mover)


@kernel
def _put_seat(row: Array, at: int, position: ExpandedPosition, seat: int, is_own: bool) -> int:
    at = put_counts(row, at, position.tokens[seat], _COLOURS)
    at = put_counts(row, at, position.bonuses[seat], _GEMS)
    at = put(row, at, position.points[seat])
    at = put_counts(row, at, position.cards[seat], _GEMS)
    for gem in range(_GEMS):
        at = put(row, at, count_bits(position.copies[gem] & position.owned[2 * seat + 1]))
    at = put(row, at, count_bits(gold_cards(position, seat)))
    at = put_bits(row, at, position.posts[seat], POSTS)
    for slot in range(TABLE_SLOTS):
        at = put(row, at, position.towers[slot] * (position.fortified[seat] >> slot & 1))
    for place in range(HAND_LIMIT):
        card = position.hands[hand_place(seat, place)] + NOTHING
        blind = position.blind[seat] >> place & 1
        at = _put_card(row, at, card, is_own or blind == 0)
        at = put(row, at, blind)
    return at


@kernel
def _put_card(row: Array, at: int, card: int, is_seen: bool) -> int:
    shown = card if is_seen or card == NOTHING else _UNSEEN + DECK_OF[card]
    return put_row(row, at, _CARD_ROWS, shown)
