"""Lists and plays the moves of a proof search.

A move is a whole return or payment, unlike an action. It is one integer, which holds an action, the
card bought and some `Counts`. For a purchase the counts are the gems that gold replaces. For any
other move they go to the bank before the action is played.
"""

from splendor.engine.compile.jit import kernel, lowest_bit, routine, table
from splendor.engine.game.actions import (
    BUY,
    KEEP,
    PASS,
    RESERVE,
    RESERVE_BLIND,
    RETURN,
    TAKE,
    TAKEN,
)
from splendor.engine.game.counts import Counts, colours_with, count, gold_in, one, total
from splendor.engine.game.legal import first_action, legal_bits, usual_gems
from splendor.engine.game.pieces import BONUS, DECK_OF, DECKS, POINTS
from splendor.engine.game.position import (
    ACTING,
    CARD_SLOTS,
    RETURNING,
    TABLE_SLOTS,
    Position,
    card_in,
    hand_place,
)
from splendor.engine.game.turn import play
from splendor.engine.proof.workspace import MOST_MOVES, MOVE_HASH_BITS, Workspace, is_stand_in
from splendor.rules.pieces import CARDS, CARDS_BY_LEVEL, COLOURS, GEMS
from splendor.rules.variant import TOKEN_LIMIT

ALL_MOVES, IGNORING_TOKENS, ONLY_PURCHASES = range(3)
"""These say what to list. `IGNORING_TOKENS` keeps one of the moves that differ only in tokens."""

MIXER = -0x61C8_8646_80B5_83EB
"""Multiplying by this odd number spreads the low bits of a word into its high bits."""
_ACTION, _CARD = 48, 55  # These fields of a move start at these bits.
_COUNTS, _FIELD = (1 << _ACTION) - 1, 0x7F
_TAKES, _RESERVES = (1 << RESERVE) - 1, (1 << PASS) - (1 << RESERVE)
_COLOURS, _GEMS = len(COLOURS), len(GEMS)
# Cards of level 1 have no bit, so a rival may buy one of them twice. That can only cost a proof.
_SOLD_BIT = table(1 << card >> CARDS_BY_LEVEL[1][0] for card in (0, *CARDS))


@kernel
def sold_by(move: int) -> int:
    """Returns the bit that a move adds to `Workspace.sold`, if any."""
    return _SOLD_BIT[move >> _CARD]


@kernel
def play_move(position: Position, move: int) -> None:
    action, counts = move >> _ACTION & _FIELD, move & _COUNTS
    if BUY <= action < KEEP:
        position.kept = counts
        if action - BUY < TABLE_SLOTS:
            position.market[action - BUY] = move >> _CARD
        else:
            position.hands[hand_place(position.mover, action - BUY - TABLE_SLOTS)] = move >> _CARD
    else:
        position.tokens[position.mover] -= counts
        position.bank += counts
    play(position, action)


@kernel
def note_cutoff(work: Workspace, position: Position, move: int) -> None:
    """Notes that a move decided a position, so that it is tried first in similar ones."""
    work.cutoffs += 1
    work.last_cutoff[_hash(position, move)] = work.cutoffs


@kernel
def _hash(position: Position, move: int) -> int:
    mixed = (move ^ move >> 32) * MIXER + position.turn
    return mixed * MIXER >> 64 - MOVE_HASH_BITS & (1 << MOVE_HASH_BITS) - 1


@routine
def list_moves(work: Workspace, position: Position, which: int) -> None:
    """Appends the mover's moves to `work.moves`."""
    if position.step == RETURNING:
        return _add_returns(work, position, which)
    bits = legal_bits(position)
    if position.step == ACTING:
        bits &= _TAKES | _RESERVES
        if _add_purchases(work, position, which) and not bits:
            _add(work, position, PASS << _ACTION, 0)
        if which == ONLY_PURCHASES:
            return None
        # With several rivals, whether this one can take depends on tokens that were ignored.
        if which == IGNORING_TOKENS and (bits & _TAKES or position.players > 2):
            _add(work, position, TAKE << _ACTION | TAKEN[TAKE], 0)  # This takes nothing.
            bits &= _RESERVES if position.turn + 1 < work.end else 0
    while bits:
        action, priority = first_action(position) + lowest_bit(bits), 3
        bits &= bits - 1
        if RESERVE <= action < RESERVE_BLIND:
            card = position.market[action - RESERVE]
            if is_stand_in(work, card) and position.left[DECK_OF[card]]:
                continue  # To reserve the top of its deck has the same effect.
            priority = 1 + POINTS[card]
        _add(work, position, action << _ACTION, 0 if RESERVE_BLIND <= action < PASS else priority)
    return None


@kernel
def _add_returns(work: Workspace, position: Position, which: int) -> None:
    held = position.tokens[position.mover]
    excess = total(held) - TOKEN_LIMIT
    given = _next_selection(0, held, excess)
    while given:
        if total(given) == excess:
            last = lowest_bit(colours_with(given, 1))
            _add(work, position, RETURN + last << _ACTION | given - one(last), not gold_in(given))
            if which == IGNORING_TOKENS:
                break
        given = _next_selection(given, held, excess)


@kernel
def _add_purchases(work: Workspace, position: Position, which: int) -> bool:
    """Adds the purchases, and returns whether to go on as if the mover could buy nothing.

    A rival may buy a stand-in as any card that it could be, and may also be unable to pay for it.
    The proving seat may neither buy a stand-in nor count on being unable to.
    """
    is_rival, has_none, places_done = position.mover != work.seat, True, 0
    for slot in range(CARD_SLOTS):
        card = card_in(position, position.mover, slot)
        if not is_stand_in(work, card):
            has_none &= not _add_payments(work, position, slot, card, which)
            continue
        has_none &= is_rival
        place = 1 << DECK_OF[card] + DECKS * (slot >= TABLE_SLOTS)
        if not is_rival or places_done & place:
            continue
        places_done |= place
        effects_done = 0  # If tokens are ignored, cards differ only in their points and bonus.
        for index in range(work.unseen_count):
            real = work.unseen[index]
            effect = (which == IGNORING_TOKENS) << POINTS[real] * _GEMS + BONUS[real]
            could_be = DECK_OF[real] == DECK_OF[card] and not work.sold & _SOLD_BIT[real]
            if could_be and not effects_done & effect:
                effects_done |= effect * _add_payments(work, position, slot, real, which)
    return has_none


@kernel
def _add_payments(work: Workspace, position: Position, slot: int, card: int, which: int) -> bool:
    """Adds each way to pay for a card, and returns whether there is any."""
    gems, gold = usual_gems(position, card)
    spare_gold, kept = gold_in(position.tokens[position.mover]) - gold, 0
    while spare_gold >= 0:
        move = card << _CARD | BUY + slot << _ACTION | kept
        _add(work, position, move, 1 if kept else 4 + 2 * POINTS[card])
        kept = _next_selection(kept, gems, spare_gold)
        if not kept or which == IGNORING_TOKENS:
            break
    return spare_gold >= 0


@routine
def _next_selection(chosen: Counts, tokens: Counts, most: int) -> Counts:
    """Returns the next way to choose at most `most` of the tokens, or 0 after the last way."""
    for colour in range(_COLOURS):
        if count(chosen, colour) < count(tokens, colour) and total(chosen) < most:
            return chosen + one(colour)
        chosen -= count(chosen, colour) * one(colour)
    return 0


@routine
def _add(work: Workspace, position: Position, move: int, priority: int) -> None:
    if work.move_count == MOST_MOVES:
        work.nodes_left = -1
    else:
        work.moves[work.move_count] = move
        work.priorities[work.move_count] = work.last_cutoff[_hash(position, move)] << 4 | priority
        work.move_count += 1


@kernel
def next_move(work: Workspace, depth: int) -> int:
    """Returns the untried move of the highest priority at this depth, and marks it as tried."""
    first = best = work.tried[depth]
    for index in range(first + 1, work.listed[depth]):
        if work.priorities[index] > work.priorities[best]:
            best = index
    move = work.moves[best]
    work.moves[best], work.priorities[best] = work.moves[first], work.priorities[first]
    work.moves[first] = move
    work.tried[depth] += 1
    return move
