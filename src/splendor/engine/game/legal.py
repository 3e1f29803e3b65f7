"""Finds the legal actions, as the bits of one integer: bit n is action `first_action + n`."""

from splendor.engine.compile.jit import kernel, lowest_bit, overridable, table
from splendor.engine.compile.simd import within_reach
from splendor.engine.game.actions import (
    BOX,
    BUY,
    KEEP,
    NOBLE,
    PASS,
    PAY_OTHERWISE,
    RESERVE,
    RESERVE_BLIND,
    RETURN,
    TAKE_TWO,
    TAKES,
)
from splendor.engine.game.counts import Counts, colours_with, gold_in, lacking, total
from splendor.engine.game.pieces import COST, DECKS, NEEDS, NOTHING
from splendor.engine.game.position import (
    ACTING,
    BOXING,
    CHOOSING_NOBLE,
    NOBLE_SLOTS,
    PAYING,
    RETURNING,
    TABLE_SLOTS,
    Position,
    card_in,
    hand_place,
)
from splendor.engine.game.standing import cards_of
from splendor.rules.variant import HAND_LIMIT, PILE_FOR_TWO

ALL_GEMS = 0b11111
Actions = tuple[int, int, int, int]
"""A set of actions is two runs. Each is its first action, and a bit for that and the next ones."""


def _different_takes(stocked: int, up_to_three: bool) -> int:
    most = min(3, stocked.bit_count())
    return sum(
        1 << action
        for action, gems in enumerate(TAKES[:TAKE_TWO])
        if (up_to_three or sum(gems) == most)
        and all(stocked >> gem & 1 for gem, taken in enumerate(gems) if taken)
    )


_DIFFERENT_TAKES = table(
    _different_takes(stocked, rule) for rule in (False, True) for stocked in range(ALL_GEMS + 1)
)


@overridable
def legal_actions(position: Position) -> Actions:
    """Returns the legal actions of any game. The base game needs only one run."""
    return first_action(position), legal_bits(position), 0, 0


@kernel
def first_action(position: Position) -> int:
    """Returns the action of bit 0. All actions of the current step lie within 64 of it."""
    return 0 if position.step == ACTING else BUY


@kernel
def legal_bits(position: Position) -> int:
    step, held = position.step, position.tokens[position.mover]
    if step == ACTING:
        return turn_actions(position) or 1 << PASS
    if step == RETURNING:
        return colours_with(held, 1) << RETURN - BUY
    if step == BOXING:
        return colours_with(position.bank or held, 1) << BOX - BUY
    if step == CHOOSING_NOBLE:
        return eligible_nobles(position) << NOBLE - BUY
    if step == PAYING:
        buyable, keepable = _payments(position, affordable(position, position.mover))
        return (buyable if position.kept else 0) | keepable << KEEP - BUY
    return 0


@kernel
def take_actions(position: Position) -> int:
    stocked = colours_with(position.bank, 1) & ALL_GEMS
    bits = _DIFFERENT_TAKES[position.up_to_three * (ALL_GEMS + 1) + stocked]
    return bits | (colours_with(position.bank, PILE_FOR_TWO) & ALL_GEMS) << TAKE_TWO


@kernel
def turn_actions(position: Position) -> int:
    seat, bits = position.mover, take_actions(position)
    if position.hands[hand_place(seat, HAND_LIMIT - 1)] == NOTHING:
        for slot in range(TABLE_SLOTS):
            bits |= (position.market[slot] != NOTHING) << RESERVE + slot
        for deck in range(DECKS):
            bits |= (position.left[deck] > 0) << RESERVE_BLIND + deck
    cards = affordable(position, seat)
    if gold_in(position.tokens[seat]) and cards:
        bits |= (_payments(position, cards)[1] != 0) << PAY_OTHERWISE
    return bits | cards << BUY


@kernel
def affordable(position: Position, seat: int) -> int:
    """Returns a bit for each card slot whose card the seat can pay for."""
    means, gold = position.tokens[seat] + position.bonuses[seat], gold_in(position.tokens[seat])
    on_table = within_reach(COST, position.market, 0, TABLE_SLOTS, means, gold)
    in_hand = within_reach(COST, position.hands, hand_place(seat, 0), HAND_LIMIT, means, gold)
    return on_table | in_hand << TABLE_SLOTS


@kernel
def usual_gems(position: Position, card: int) -> tuple[Counts, int]:
    """Returns the gems that the mover pays for a card if gems go first, and the gold needed."""
    price = lacking(COST[card], position.bonuses[position.mover])
    missing = lacking(price, position.tokens[position.mover])
    return price - missing, total(missing)


@kernel
def _payments(position: Position, cards: int) -> tuple[int, int]:
    """Returns the cards that fit the gems kept so far, and the gems that can still be kept."""
    spare_gold = gold_in(position.tokens[position.mover]) - total(position.kept)
    buyable, keepable = 0, 0
    while cards:
        slot = lowest_bit(cards)
        cards ^= 1 << slot
        gems, gold = usual_gems(position, card_in(position, position.mover, slot))
        fits = (gold <= spare_gold) & (lacking(position.kept, gems) == 0)
        buyable |= fits << slot
        keepable |= (fits & (gold < spare_gold)) * (gems - position.kept)
    return buyable, colours_with(keepable, 1)


@kernel
def eligible_nobles(position: Position) -> int:
    """Returns a bit for each slot whose noble would visit the mover."""
    bits, cards = 0, cards_of(position, position.mover + 0)
    for slot in range(NOBLE_SLOTS):
        bits |= (lacking(NEEDS[position.nobles[slot]], cards) == 0) << slot
    return bits
