"""Finds the legal actions of a game with expansions."""

from splendor.engine.compile.jit import kernel, overrides, routine
from splendor.engine.game import legal
from splendor.engine.game.counts import colours_with
from splendor.engine.game.expansions.actions import (
    BUY,
    COPY,
    DECLINE,
    FREE,
    GEM,
    KEEP_CARD,
    NOBLE,
    PASS,
    PAY_OTHERWISE,
    PLACE,
    POST,
    RESERVE,
    RESERVE_BLIND,
    RETURN,
    TAKE,
)
from splendor.engine.game.expansions.orient import slots_brought_by
from splendor.engine.game.expansions.payments import buyable, payment_actions
from splendor.engine.game.expansions.position import (
    CHOOSING_POST,
    CONQUERING,
    COPYING,
    FORTIFYING,
    FREEING,
    KEEPING,
    POSITION,
    TAKING_GEM,
    ExpandedPosition,
)
from splendor.engine.game.expansions.posts import eligible_posts
from splendor.engine.game.expansions.strongholds import conquerable, open_slots, stronghold_actions
from splendor.engine.game.legal import ALL_GEMS, Actions, eligible_nobles, take_actions
from splendor.engine.game.position import (
    ACTING,
    CHOOSING_NOBLE,
    PAYING,
    RETURNING,
    hand_size,
)
from splendor.rules.variant import HAND_LIMIT


@overrides(legal.legal_actions, POSITION)
def _legal_actions(position: ExpandedPosition) -> Actions:
    if position.step == ACTING:
        return _turn_actions(position)
    if position.step == PAYING:
        return payment_actions(position)
    first, bits = step_actions(position)
    return first, bits, 0, 0


@kernel
def _turn_actions(position: ExpandedPosition) -> Actions:
    seat = position.mover + 0
    bits, cards = take_actions(position), buyable(position, seat)
    if hand_size(position, seat) < HAND_LIMIT:
        bits |= open_slots(position, seat) << RESERVE
        for deck in range(len(position.left)):
            bits |= (position.left[deck] > 0) << RESERVE_BLIND + deck
    return TAKE, bits | (cards != 0) << PAY_OTHERWISE | (bits | cards == 0) << PASS, BUY, cards


@routine
def step_actions(position: ExpandedPosition) -> tuple[int, int]:
    """Returns the first action of a later step and a bit for each legal one, which may be none."""
    step, seat = position.step, position.mover + 0
    if step == RETURNING:
        return RETURN, colours_with(position.tokens[seat], 1)
    if step == FORTIFYING:
        return PLACE, stronghold_actions(position)
    if step == TAKING_GEM:
        return GEM, colours_with(position.bank, 1) & ALL_GEMS & ~(position.pair + 0)
    if step == CONQUERING:
        cards = conquerable(position, seat)
        cards &= buyable(position, seat) if cards else 0
        others = (cards != 0) * (1 | 1 << DECLINE - PAY_OTHERWISE)
        return PAY_OTHERWISE, others | cards << BUY - PAY_OTHERWISE
    if step == COPYING:
        return COPY, colours_with(position.bonuses[seat], 1)
    if step == FREEING:
        return FREE, open_slots(position, seat) & slots_brought_by(position.gained)
    if step == KEEPING:
        return KEEP_CARD, 0b11
    if step == CHOOSING_NOBLE:
        return NOBLE, eligible_nobles(position)
    if step == CHOOSING_POST:
        return POST, eligible_posts(position)
    return 0, 0
