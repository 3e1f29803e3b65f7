"""Paying for a card with expansions, with the same effect as `rules/payments.py`.

A plain `BUY` makes the usual payment, except that it meets a `discard` price with the cards that
matter least. Any other payment is put together by actions, none of which leads to a dead end.
"""

from splendor.engine.compile.jit import count_bits, kernel, routine
from splendor.engine.compile.simd import within_reach
from splendor.engine.game.counts import EACH_GEM, Counts, count, gold_in, lacking, one, total
from splendor.engine.game.expansions.actions import BUY, DISCARD, KEEP, MORE_GOLD
from splendor.engine.game.expansions.orient import (
    DISCARD_CARD,
    DISCARD_GEM,
    EFFECT,
    box_cards,
    cheapest_discard,
    discardable,
    gold_cards,
    is_copy,
)
from splendor.engine.game.expansions.position import (
    CARD_SLOTS,
    HALF,
    TABLE_SLOTS,
    WITH_ORIENT,
    ExpandedPosition,
)
from splendor.engine.game.expansions.posts import DOUBLE_GOLD, has_post
from splendor.engine.game.expansions.strongholds import closed_slots
from splendor.engine.game.legal import Actions
from splendor.engine.game.pieces import COST
from splendor.engine.game.position import TABLE_SLOTS as BASE_SLOTS
from splendor.engine.game.position import card_in, hand_place
from splendor.engine.game.turn import gain_tokens
from splendor.rules.expansions.orient import DISCARD_PRICE, GOLD_ON_A_CARD
from splendor.rules.pieces import GOLD
from splendor.rules.variant import HAND_LIMIT


@kernel
def all_gold(position: ExpandedPosition, seat: int) -> int:
    return gold_in(position.tokens[seat]) + GOLD_ON_A_CARD * count_bits(gold_cards(position, seat))


@routine
def buyable(position: ExpandedPosition, seat: int) -> int:
    """Returns a bit for each card slot whose card the seat may buy."""
    means, gold = position.tokens[seat] + position.bonuses[seat], all_gold(position, seat)
    if gold and has_post(position, seat, DOUBLE_GOLD):
        slots = 0
        for slot in range(CARD_SLOTS):
            missing = lacking(COST[card_in(position, seat, slot)], means)
            slots |= (total(_gold_for(position, seat, missing)) <= gold) << slot
    else:
        in_hand = within_reach(COST, position.hands, hand_place(seat, 0), HAND_LIMIT, means, gold)
        slots = within_reach(COST, position.market, 0, TABLE_SLOTS, means, gold)
        slots |= in_hand << TABLE_SLOTS
    for slot in range(BASE_SLOTS, CARD_SLOTS if position.expansions & WITH_ORIENT else 0):
        card = card_in(position, seat, slot)
        lacks_cards = count(position.cards[seat], DISCARD_GEM[card]) < DISCARD_PRICE
        is_barred = (EFFECT[card] == DISCARD_CARD) & lacks_cards
        slots &= ~((is_barred | is_copy(card) & (position.bonuses[seat] == 0)) << slot)
    return slots & ~closed_slots(position, seat)


@kernel
def _gold_for(position: ExpandedPosition, seat: int, gems: Counts) -> Counts:
    """Returns the least gold that covers each colour of these gems."""
    halved = gems + EACH_GEM >> 1 & 0x7F * EACH_GEM
    return halved if has_post(position, seat, DOUBLE_GOLD) else gems


@routine
def pay_as_usual(position: ExpandedPosition, card: int) -> None:
    seat = position.mover + 0
    if EFFECT[card] == DISCARD_CARD:
        lower, upper, _ = cheapest_discard(position, seat, card)
        box_cards(position, lower, upper)
        gain_tokens(position, 0)
        return
    held, worth = position.tokens[seat], 1 + has_post(position, seat, DOUBLE_GOLD)
    due = lacking(COST[card], position.bonuses[seat])
    lack = total(_gold_for(position, seat, lacking(due, held))) - gold_in(held)
    if lack > 0:
        card_gold, spent = 0, 0
        while card_gold < lack:
            unspent = gold_cards(position, seat) ^ spent
            card_gold, spent = card_gold + GOLD_ON_A_CARD, spent | unspent & -unspent
        box_cards(position, 0, spent)
        for left_over in (held, 0):
            for gem in range(GOLD):
                while card_gold and count(due, gem) > count(left_over, gem):
                    due, card_gold = lacking(due, worth * one(gem)), card_gold - 1
    gold = _gold_for(position, seat, lacking(due, held))
    gain_tokens(position, -lacking(due, worth * gold) - total(gold) * one(GOLD))


@kernel
def pay_as_chosen(position: ExpandedPosition, card: int) -> None:
    """Makes the payment that has been put together."""
    gems, _, gold = _chosen(position, card, position.kept)
    gain_tokens(position, -gems - gold * one(GOLD))
    box_cards(position, position.giving[0], position.giving[1])
    position.kept = position.giving[0] = position.giving[1] = 0
    position.buying = position.more_gold = 0


@kernel
def _chosen(position: ExpandedPosition, card: int, kept: Counts) -> tuple[Counts, int, int]:
    """Returns the gems paid if these are kept, the gems that gold covers, and the gold tokens."""
    seat = position.mover + 0
    price = lacking(COST[card], position.bonuses[seat])
    rest = lacking(price, position.tokens[seat]) + kept
    needed = total(_gold_for(position, seat, rest)) - _card_gold(position)
    return price - rest, total(rest), max(0, needed) + position.more_gold


@kernel
def _card_gold(position: ExpandedPosition) -> int:
    return GOLD_ON_A_CARD * count_bits(position.giving[1])


@routine
def payment_actions(position: ExpandedPosition) -> Actions:
    """Returns the actions that go on with an unusual payment, or finish it."""
    seat, slot = position.mover + 0, position.buying - 1
    if slot < 0:
        return BUY, buyable(position, seat), 0, 0
    card = card_in(position, seat, slot)
    if EFFECT[card] == DISCARD_CARD:
        lower, upper = discardable(position, seat, card, position.giving[0], position.giving[1])
        if lower | upper:
            return DISCARD, lower, DISCARD + HALF, upper
        return BUY, 1 << slot, 0, 0
    held, card_gold = gold_in(position.tokens[seat]), _card_gold(position)
    gems, covered, gold = _chosen(position, card, position.kept)
    is_all_used = gold + card_gold <= covered + (gems == 0 and gold == 0)
    bits = (gold <= held and is_all_used) << slot
    bits |= (gold < held and gold + card_gold < covered) << MORE_GOLD - BUY
    for gem in range(0 if position.more_gold else GOLD):
        if count(gems, gem) and _chosen(position, card, position.kept + one(gem))[2] <= held:
            bits |= 1 << KEEP - BUY + gem
    has_room = position.kept == 0 and position.more_gold == 0 and card_gold < total(gems) + covered
    return BUY, bits, DISCARD + HALF, (gold_cards(position, seat) ^ position.giving[1]) * has_room
