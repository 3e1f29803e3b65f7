"""Writes what a seat sees as a row of small integers. `docs/environments.md` lists the fields."""

from typing import Any

import numpy as np

from splendor.engine.compile.jit import Array, entry, overridable, overrides
from splendor.engine.game import convert
from splendor.engine.game.expansions import observation as expanded
from splendor.engine.game.layouts import EXPANDED, Layout, layout_in
from splendor.engine.game.observation_fields import (
    put,
    put_counts,
    put_nobles,
    put_progress,
    put_row,
)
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
from splendor.rules.pieces import CARDS, COLOURS, GEMS, LEVELS
from splendor.rules.variant import HAND_LIMIT

_COLOURS, _GEMS = len(COLOURS), len(GEMS)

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

_TABLE = _COLOURS + TABLE_SLOTS * _CARD + DECKS + NOBLE_SLOTS * _GEMS
_MOMENT = OVER + _GEMS + 7
_SEAT = _COLOURS + _GEMS + 1 + HAND_LIMIT * (_CARD + 1)


def observation_size(players: int, layout: Layout) -> int:
    if layout is EXPANDED:
        return expanded.observation_size(players)
    return _TABLE + _MOMENT + players * _SEAT


def observation_of(packed: Any, seat: int) -> Array:
    row = np.empty(observation_size(int(packed["players"]), layout_in(packed)), np.int8)
    observe(packed, seat, row)
    return row


def mask_of(packed: Any) -> Array:
    row = np.zeros(layout_in(packed).actions.ACTIONS, np.int8)
    row[convert.legal_actions(packed)] = 1
    return row


@entry
def observe(position: Position, seat: int, row: Array) -> None:
    _write(position, seat, row)


@overridable
def _write(position: Position, seat: int, row: Array) -> None:
    at = put_counts(row, 0, position.bank, _COLOURS)
    for slot in range(TABLE_SLOTS):
        at = put_row(row, at, _CARD_ROWS, position.market[slot])
    for deck in range(DECKS):
        at = put(row, at, position.left[deck])
    at = put_nobles(row, at, position)

    # An unfinished payment could give a blind reserve away, so only its maker sees it.
    own = seat == position.mover
    step = position.step if own or position.step != PAYING else ACTING
    for each in range(OVER):
        at = put(row, at, step == each)
    at = put_counts(row, at, position.kept * own, _GEMS)
    at = put_progress(row, at, position, seat)
    at = put(row, at, position.points_goal)
    at = put(row, at, position.bonus_goal)
    at = put(row, at, position.up_to_three)

    for later in range(position.players):
        other = (seat + later) % position.players
        at = put_counts(row, at, position.tokens[other], _COLOURS)
        at = put_counts(row, at, position.bonuses[other], _GEMS)
        at = put(row, at, position.points[other])
        for place in range(HAND_LIMIT):
            card = position.hands[hand_place(other, place)] + NOTHING
            blind = position.blind[other] >> place & 1
            at = put_row(row, at, _CARD_ROWS, _UNSEEN + DECK_OF[card] if blind and later else card)
            at = put(row, at, blind)


overrides(_write, EXPANDED.position)(expanded.write)
