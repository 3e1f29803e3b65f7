"""Writes what a seat sees as a row of small integers. `docs/environments.md` lists the fields."""

from typing import Any

import numpy as np

from splendor.engine.compile.jit import Array, entry, kernel, lowest_bit
from splendor.engine.game.actions import ACTIONS
from splendor.engine.game.counts import Counts, count
from splendor.engine.game.legal import first_action, legal_bits
from splendor.engine.game.pieces import DECK_OF, DECKS, NOTHING
from splendor.engine.game.position import (
    ACTING,
    NOBLE_SLOTS,
    OVER,
    PAYING,
    TABLE_SLOTS,
    Position,
    hand_place,
)
from splendor.rules.pieces import CARDS, COLOURS, GEMS, LEVELS, NOBLES
from splendor.rules.variant import HAND_LIMIT

_COLOURS, _GEMS = len(COLOURS), len(GEMS)
MOST = np.iinfo(np.int8).max

# A row holds cost, bonus (one-hot), points and level. Row 0 is an empty slot, and the last
# rows are unseen cards, which show only their level.
_CARD_ROWS = np.array(
    [
        [0] * (2 * _GEMS + 2),
        *([*c.cost, *(g == c.bonus for g in GEMS), c.points, c.level] for c in CARDS.values()),
        *([0] * (2 * _GEMS + 1) + [level] for level in LEVELS),
    ],
    np.int8,
)
_UNSEEN, _CARD = len(CARDS) + 1, len(_CARD_ROWS[0])
_NOBLE_ROWS = np.array([[0] * _GEMS, *(noble.needs for noble in NOBLES.values())], np.int8)

_TABLE = _COLOURS + TABLE_SLOTS * _CARD + DECKS + NOBLE_SLOTS * _GEMS
_MOMENT = OVER + _GEMS + 7
_SEAT = _COLOURS + _GEMS + 1 + HAND_LIMIT * (_CARD + 1)


def observation_size(players: int) -> int:
    return _TABLE + _MOMENT + players * _SEAT


def observation_of(packed: Any, seat: int) -> Array:
    row = np.empty(observation_size(int(packed["players"])), np.int8)
    observe(packed, seat, row)
    return row


def mask_of(packed: Any) -> Array:
    row = np.empty(ACTIONS, np.int8)
    mark_legal(packed, row)
    return row


@entry
def mark_legal(position: Position, mask: Array) -> None:
    for action in range(ACTIONS):
        mask[action] = 0
    first, bits = first_action(position), legal_bits(position)
    while bits:
        mask[first + lowest_bit(bits)] = 1
        bits &= bits - 1


@entry
def observe(position: Position, seat: int, row: Array) -> None:
    at = _put_counts(row, 0, position.bank, _COLOURS)
    for slot in range(TABLE_SLOTS):
        at = _put_row(row, at, _CARD_ROWS, position.market[slot])
    for deck in range(DECKS):
        at = _put(row, at, position.left[deck])
    for slot in range(NOBLE_SLOTS):
        at = _put_row(row, at, _NOBLE_ROWS, position.nobles[slot])

    # An unfinished payment could give a blind reserve away, so only its maker sees it.
    own = seat == position.mover
    step = position.step if own or position.step != PAYING else ACTING
    for each in range(OVER):
        at = _put(row, at, step == each)
    at = _put_counts(row, at, position.kept * own, _GEMS)
    at = _put(row, at, seat)
    at = _put(row, at, (position.mover - seat + position.players) % position.players)
    at = _put(row, at, position.turn // position.players)
    at = _put(row, at, position.passes)
    at = _put(row, at, position.points_goal)
    at = _put(row, at, position.bonus_goal)
    at = _put(row, at, position.up_to_three)

    for later in range(position.players):
        other = (seat + later) % position.players
        at = _put_counts(row, at, position.tokens[other], _COLOURS)
        at = _put_counts(row, at, position.bonuses[other], _GEMS)
        at = _put(row, at, position.points[other])
        for place in range(HAND_LIMIT):
            card = position.hands[hand_place(other, place)] + NOTHING
            blind = position.blind[other] >> place & 1
            at = _put_row(row, at, _CARD_ROWS, _UNSEEN + DECK_OF[card] if blind and later else card)
            at = _put(row, at, blind)


@kernel
def _put(row: Array, at: int, value: int) -> int:
    row[at] = min(MOST, value + 0)
    return at + 1


@kernel
def _put_counts(row: Array, at: int, counts: Counts, colours: int) -> int:
    for colour in range(colours):
        row[at + colour] = count(counts, colour)
    return at + colours


@kernel
def _put_row(row: Array, at: int, table: Array, number: int) -> int:
    for column in range(table.shape[1]):
        row[at + column] = table[number, column]
    return int(at + table.shape[1])
