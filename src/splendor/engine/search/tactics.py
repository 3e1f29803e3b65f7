"""Proves wins and losses within the current round, so that even a short search finds them.

An action counts as won or lost only if that holds whatever is drawn and whoever tries to block.
"""

from splendor.engine.compile.jit import inlined, kernel, lowest_bit, overridable, routine
from splendor.engine.game.actions import BUY, PAY_OTHERWISE
from splendor.engine.game.counts import gold_in, lacking, one, total
from splendor.engine.game.legal import Actions, affordable, first_action, legal_bits
from splendor.engine.game.pieces import (
    BONUS,
    COST,
    DECK_OF,
    DECK_START,
    DECKS,
    NEEDS,
    NOBLE_POINTS,
    POINTS,
)
from splendor.engine.game.position import (
    ACTING,
    CARD_SLOTS,
    CHOOSING_NOBLE,
    NOBLE_SLOTS,
    OVER,
    TABLE_SLOTS,
    Position,
    card_in,
    hand_place,
)
from splendor.engine.game.turn import most_points, play, rank_of, seat_rank
from splendor.rules.pieces import CARDS
from splendor.rules.variant import HAND_LIMIT

SCRATCH = 2
"""The proofs need this many scratch positions."""
_MOST_IN_A_TURN = max(card.points for card in CARDS.values()) + NOBLE_POINTS
_LOST, _OPEN, _WON = -1, 0, 1
_ALL_DECKS = (1 << DECKS) - 1


@overridable
def search_actions(position: Position) -> Actions:
    """Returns the actions that the search tries in a position."""
    return first_action(position), usual_actions(position), 0, 0


@overridable
def root_actions(root: Position, scratch: list[Position]) -> Actions:
    """Returns the actions that the search tries at its root."""
    return first_action(root), sound_actions(root, scratch), 0, 0


@kernel
def usual_actions(position: Position) -> int:
    """Returns the legal actions as a bit mask, without `PAY_OTHERWISE`, which the search skips."""
    bits = legal_bits(position)
    return bits & ~(1 << PAY_OTHERWISE) if position.step == ACTING else bits


@routine
def sound_actions(root: Position, scratch: list[Position]) -> int:
    """Returns the proven wins if there are any, or else the actions not proven to lose, or all."""
    legal = usual_actions(root)
    if most_points(root) + _MOST_IN_A_TURN < root.points_goal:
        return legal
    won, lost, untried = 0, 0, legal
    while untried:
        bit = untried & -untried
        untried ^= bit
        outcome = _outcome(root, first_action(root) + lowest_bit(bit), scratch)
        won |= bit * (outcome == _WON)
        lost |= bit * (outcome == _LOST)
    return won or legal & ~lost or legal


@inlined
def _outcome(root: Position, action: int, scratch: list[Position]) -> int:
    scratch[0] = root
    after, seat = scratch[0], root.mover
    had_choice = _play_turn(after, action)
    if after.step == OVER:
        return _WON if after.winners == 1 << seat else _OPEN if after.winners >> seat & 1 else _LOST
    if after.players == 1:
        return _OPEN
    if _surely_wins(after, seat, root):
        return _WON
    if seat < after.mover and _is_beaten(after, seat):
        return _LOST
    if had_choice:  # Another noble might have been the one that the next seat needs.
        return _OPEN
    # Only the next seat's threats are sure: a later one's may be blocked on the way.
    rival = after.mover
    cards = affordable(after, rival) & ~(after.blind[rival] << TABLE_SLOTS)
    while cards:
        slot = lowest_bit(cards)
        cards ^= 1 << slot
        if slot >= TABLE_SLOTS or after.market[slot] == root.market[slot]:
            scratch[1] = after
            end = scratch[1]
            _play_turn(end, BUY + slot)
            if end.winners == 1 << rival if end.step == OVER else _surely_wins(end, rival, root):
                return _LOST
    return _OPEN


@routine
def _play_turn(position: Position, action: int) -> bool:
    """Plays an action and finishes the turn. Returns whether a noble had to be chosen.

    The mover keeps any tokens that should have been returned, so that the proof holds for whichever
    ones they would really keep.
    """
    seat, turn, had_choice, tokens = position.mover, position.turn, False, -1
    while position.turn == turn:
        play(position, action)
        tokens = position.tokens[seat] if tokens < 0 else tokens
        had_choice |= position.step == CHOOSING_NOBLE
        action = first_action(position) + lowest_bit(legal_bits(position))
    position.tokens[seat] = tokens
    return had_choice


@kernel
def _is_beaten(position: Position, seat: int) -> bool:
    """Says whether a seat with no turn left in this round has already lost."""
    beaten = False
    for other in range(position.players):
        ends_it = position.points[other] >= position.points_goal
        beaten |= ends_it and seat_rank(position, other) > seat_rank(position, seat)
    return beaten


@routine
def _surely_wins(position: Position, seat: int, root: Position) -> bool:
    """Says whether the seat that just moved must win. Cards drawn since `root` count as unknown."""
    if position.points[seat] < position.points_goal:
        return False
    drawn = 0
    for deck in range(DECKS):
        drawn |= (position.left[deck] < root.left[deck]) << deck
    for other in range(position.players):
        best = seat_rank(position, other)
        if other >= position.mover:
            best = _best_rank(position, other, drawn if other == position.mover else _ALL_DECKS)
        if other != seat and best >= seat_rank(position, seat):
            return False
    return True


@inlined
def _best_rank(position: Position, seat: int, decks: int) -> int:
    """Returns the best rank that the seat could reach in a turn, with any card of these decks."""
    best = _rank_with(position, seat, 0)
    for slot in range(CARD_SLOTS):
        card = card_in(position, seat, slot)
        if slot >= TABLE_SLOTS and position.blind[seat] >> slot - TABLE_SLOTS & 1:
            decks |= 1 << DECK_OF[card]
        best = max(best, _rank_with(position, seat, card))
    for deck in range(DECKS):
        for depth in range(position.left[deck] * (decks >> deck & 1)):
            best = max(best, _rank_with(position, seat, position.decks[DECK_START[deck] + depth]))
    for other in range(position.players):
        for place in range(HAND_LIMIT):
            card = position.hands[hand_place(other, place)]
            if position.blind[other] >> place & decks >> DECK_OF[card] & 1:
                best = max(best, _rank_with(position, seat, card))
    return best


@routine
def _rank_with(position: Position, seat: int, card: int) -> int:
    """Returns the seat's rank after it buys this card, if it can, and receives any noble."""
    tokens, bonuses, points = (
        position.tokens[seat],
        position.bonuses[seat],
        position.points[seat] + 0,
    )
    if total(lacking(COST[card], tokens + bonuses)) <= gold_in(tokens):
        bonuses, points = bonuses + one(BONUS[card]), points + POINTS[card]
    is_visited = False
    for slot in range(NOBLE_SLOTS):
        is_visited |= lacking(NEEDS[position.nobles[slot]], bonuses) == 0
    return rank_of(points + NOBLE_POINTS * is_visited, bonuses)
