"""A whole position as one small record, which is changed in place and cheap to copy."""

from typing import Annotated, Any

import numpy as np

from splendor.engine.compile.jit import Byte, Int16, Int64, kernel, layout_of
from splendor.engine.game.pieces import DECKS
from splendor.rules.pieces import CARDS
from splendor.rules.variant import FACE_UP, HAND_LIMIT

SEATS = 4
TABLE_SLOTS = DECKS * FACE_UP
CARD_SLOTS = TABLE_SLOTS + HAND_LIMIT
"""A seat can buy from this many slots: the table, level 1 first, and then its own hand."""
NOBLE_SLOTS = SEATS + 1

ACTING, PAYING, RETURNING, CHOOSING_NOBLE, BOXING, OVER = range(6)


class Position:
    # The search identifies a position by these first fields, which fill `SHOWN_BYTES`.
    bank: Int64
    tokens: Annotated[list[int], "i8", SEATS]
    bonuses: Annotated[list[int], "i8", SEATS]
    kept: Int64
    """During an unusual payment, the mover keeps these gems and gives gold in their place."""
    points: Annotated[list[int], "i2", SEATS]
    market: Annotated[list[int], "u1", TABLE_SLOTS]
    hands: Annotated[list[int], "u1", SEATS * HAND_LIMIT]
    """Each seat's reserved cards are in order of arrival, followed by empty places."""
    blind: Annotated[list[int], "u1", SEATS]
    """Each seat has a bit for each place in its hand, set if that card was drawn from a deck."""
    nobles: Annotated[list[int], "u1", NOBLE_SLOTS]
    """A noble keeps its slot until it leaves."""
    left: Annotated[list[int], "u1", DECKS]
    turn: Int16
    mover: Byte
    step: Byte
    passes: Byte
    winners: Byte
    """Each winning seat has its bit set."""
    spare: Annotated[list[int], "u1", 6]

    # Each deck's face-down cards start at its `DECK_START`, and its top card is the last.
    decks: Annotated[list[int], "u1", len(CARDS)]

    # These fields hold the rules, and never change during a game.
    players: Byte
    points_goal: Byte
    """This is the target, or 0 for the solo goal `cards`."""
    bonus_goal: Byte
    """A solo goal may need this many bonuses of every gem. Otherwise it is 0."""
    up_to_three: Byte


POSITION = layout_of(Position)
UNHASHED = "decks", "players", "points_goal", "bonus_goal", "up_to_three"


def shown_bytes(layout: np.dtype[Any]) -> int:
    size: int = layout.fields["decks"][1] if layout.fields else 0
    assert size % 8 == 0, "resize `spare`: the search hashes these fields as whole words"
    return size


SHOWN_BYTES = shown_bytes(POSITION)


@kernel
def hand_place(seat: int, place: int) -> int:
    return seat * HAND_LIMIT + place


@kernel
def card_in(position: Position, seat: int, slot: int) -> int:
    """Returns the card in one of a seat's `card_slots`."""
    if slot < len(position.market):
        return int(position.market[slot])
    return int(position.hands[hand_place(seat, slot - len(position.market))])


@kernel
def card_slots(position: Position) -> int:
    return len(position.market) + HAND_LIMIT


@kernel
def hand_size(position: Position, seat: int) -> int:
    size = 0
    for place in range(HAND_LIMIT):
        size += position.hands[hand_place(seat, place)] != 0
    return size
