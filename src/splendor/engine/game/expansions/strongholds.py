"""Strongholds in compiled code. A set of slots has a bit for each."""

from splendor.engine.compile.jit import count_bits, kernel, lowest_bit
from splendor.engine.game.expansions.actions import LIFT, PLACE, REMOVE
from splendor.engine.game.expansions.position import TABLE_SLOTS, ExpandedPosition
from splendor.engine.game.pieces import NOTHING
from splendor.engine.game.position import SEATS
from splendor.rules.expansions.strongholds import STRONGHOLDS_EACH


@kernel
def closed_slots(position: ExpandedPosition, seat: int) -> int:
    slots = 0
    for other in range(SEATS):
        slots |= position.fortified[other]
    return slots ^ position.fortified[seat]


@kernel
def open_slots(position: ExpandedPosition, seat: int) -> int:
    """Returns the slots of the table that hold a card with no opponent's stronghold on it."""
    slots = 0
    for slot in range(TABLE_SLOTS):
        slots |= (position.market[slot] != NOTHING) << slot
    return slots & ~closed_slots(position, seat)


@kernel
def conquerable(position: ExpandedPosition, seat: int) -> int:
    """Returns the slot that carries all of the seat's strongholds, as a set."""
    slots = position.fortified[seat] + 0
    return slots if position.placed[seat] == STRONGHOLDS_EACH and count_bits(slots) == 1 else 0


@kernel
def stronghold_actions(position: ExpandedPosition) -> int:
    """Returns the mover's actions in the stronghold step. Bit 0 is `PLACE`."""
    seat = position.mover
    free = open_slots(position, seat)
    if position.lifted:
        return free & ~(1 << position.lifted - 1)
    bits = free if position.placed[seat] < STRONGHOLDS_EACH else 0
    if count_bits(free) > 1:
        bits |= position.fortified[seat] + 0 << LIFT - PLACE
    closed = closed_slots(position, seat)
    while closed:
        slot = lowest_bit(closed)
        closed &= closed - 1
        bits |= (position.towers[slot] == 1) << REMOVE - PLACE + slot
    return bits


@kernel
def place_tower(position: ExpandedPosition, slot: int) -> None:
    position.towers[slot] += 1
    position.placed[position.mover] += 1
    position.fortified[position.mover] |= 1 << slot
    position.lifted = 0


@kernel
def send_home(position: ExpandedPosition, slot: int, towers: int) -> None:
    """Returns this many of the strongholds on a slot to their owner."""
    position.towers[slot] -= towers
    for seat in range(SEATS):
        position.placed[seat] -= towers * (position.fortified[seat] >> slot & 1)
        if position.towers[slot] == 0:
            position.fortified[seat] &= ~(1 << slot)
