"""The Orient in compiled code: which cards a seat owns, and what gaining or boxing one does."""

from collections.abc import Iterable
from typing import get_args

from splendor.engine.compile.jit import count_bits, kernel, lowest_bit, routine, table
from splendor.engine.game.counts import one
from splendor.engine.game.expansions.position import (
    COPYING,
    DECK_OF_SLOT,
    FREEING,
    HALF,
    ExpandedPosition,
    put_on_agenda,
)
from splendor.engine.game.pieces import BONUS, POINTS
from splendor.rules.expansions.orient import DISCARD_PRICE, GOLD_CARDS
from splendor.rules.pieces import ALL_CARDS, DECKS, GEMS, GOLD, LEVELS, Effect


def halves_of(cards: Iterable[int]) -> tuple[int, int]:
    """Returns a set of cards as its two integers, the lower ids first."""
    upper, lower = divmod(sum(1 << card - 1 for card in cards), 1 << HALF)
    return lower, upper


_EFFECTS = None, *get_args(Effect)
PLAIN, GOLD_CARD, COPY_CARD, DOUBLE, COPY_TAKE1, TAKE2, DISCARD_CARD = range(len(_EFFECTS))
EFFECT = table([PLAIN, *(_EFFECTS.index(card.effect) for card in ALL_CARDS.values())])
DISCARD_GEM = table([0, *(card.discard or 0 for card in ALL_CARDS.values())])
LOSS = table([0, *(2 * c.points + 3 * (c.effect == "double") for c in ALL_CARDS.values())])
"""The search pays a `discard` price with the cards for which this is least."""

_GOLD_CARDS = halves_of(GOLD_CARDS)[1]
_OF_GEM = table(
    half for gem in GEMS for half in halves_of(c.id for c in ALL_CARDS.values() if c.bonus == gem)
)
_LEVEL = table([0, *(card.level for card in ALL_CARDS.values())])
_SLOTS_OF_LEVEL = table(
    sum(1 << slot for slot, row in enumerate(DECK_OF_SLOT) if DECKS[row + 1].level == level)
    for level in (0, *LEVELS)
)


@kernel
def is_copy(card: int) -> bool:
    return (EFFECT[card] == COPY_CARD) | (EFFECT[card] == COPY_TAKE1)


@kernel
def brings_a_card(card: int) -> bool:
    return (EFFECT[card] == COPY_TAKE1) | (EFFECT[card] == TAKE2)


@kernel
def slots_brought_by(card: int) -> int:
    """Returns the slots of the table that are one level below this card."""
    return _SLOTS_OF_LEVEL[_LEVEL[card] - 1]


@kernel
def gold_cards(position: ExpandedPosition, seat: int) -> int:
    """Returns the upper half of the set of the seat's gold cards. The lower half is empty."""
    return position.owned[2 * seat + 1] & _GOLD_CARDS


@kernel
def gain_card(position: ExpandedPosition, card: int) -> None:
    seat = position.mover
    position.owned[2 * seat + (card - 1) // HALF] |= 1 << (card - 1) % HALF
    position.points[seat] += POINTS[card]
    _count(position, card, BONUS[card], 1)
    position.gained = card
    if is_copy(card):
        put_on_agenda(position, COPYING)
    if brings_a_card(card):
        put_on_agenda(position, FREEING)


@kernel
def copy_gem(position: ExpandedPosition, gem: int) -> None:
    position.copies[gem] |= 1 << position.gained - 1 - HALF
    _count(position, position.gained, gem, 1)


@routine
def box_cards(position: ExpandedPosition, lower: int, upper: int) -> None:
    """Puts a set of the mover's cards out of the game."""
    seat = position.mover
    position.owned[2 * seat] ^= lower
    position.owned[2 * seat + 1] ^= upper
    for half in range(2):
        cards = upper if half else lower
        while cards:
            card, bit = 1 + half * HALF + lowest_bit(cards), cards & -cards
            cards ^= bit
            gem = BONUS[card]
            for copied in range(GOLD * half):
                if position.copies[copied] & bit:
                    gem = copied
                    position.copies[copied] ^= bit
            position.points[seat] -= POINTS[card]
            _count(position, card, gem, -1)


@kernel
def _count(position: ExpandedPosition, card: int, gem: int, change: int) -> None:
    if gem != GOLD:
        position.cards[position.mover] += change * one(gem)
        position.bonuses[position.mover] += change * one(gem) * (1 + (EFFECT[card] == DOUBLE))


@kernel
def discardable(
    position: ExpandedPosition, seat: int, card: int, lower: int, upper: int
) -> tuple[int, int]:
    """Returns the cards that may next be added to a set that pays for a `discard` card."""
    if count_bits(lower) + count_bits(upper) == DISCARD_PRICE:
        return 0, 0
    gem = DISCARD_GEM[card]
    mine, more = position.owned[2 * seat] & ~lower, position.owned[2 * seat + 1] & ~upper
    if more & position.copies[gem]:
        return 0, more & position.copies[gem]
    return mine & _OF_GEM[2 * gem], more & _OF_GEM[2 * gem + 1]


@routine
def cheapest_discard(position: ExpandedPosition, seat: int, card: int) -> tuple[int, int, int]:
    """Returns the set of cards with the least `LOSS` that pays for this card, and that loss."""
    lower, upper, loss = 0, 0, 0
    for _ in range(DISCARD_PRICE):
        choices, best = discardable(position, seat, card, lower, upper), 0
        for half in range(2):
            cards = choices[half]
            while cards:
                other = 1 + half * HALF + lowest_bit(cards)
                cards &= cards - 1
                if best == 0 or LOSS[other] < LOSS[best]:
                    best = other
        loss += LOSS[best]
        if best > HALF:
            upper |= 1 << best - 1 - HALF
        elif best:
            lower |= 1 << best - 1
    return lower, upper, loss
