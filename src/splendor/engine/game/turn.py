"""Plays an action on a position, with the same effect as `rules/turn.py`."""

from splendor.engine.compile.jit import count_bits, kernel, lowest_bit, overridable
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
    TAKEN,
)
from splendor.engine.game.counts import EACH_GEM, Counts, gold_in, lacking, one, total
from splendor.engine.game.legal import eligible_nobles, turn_actions, usual_gems
from splendor.engine.game.pieces import BONUS, DECK_START, NOBLE_POINTS, NOTHING, POINTS
from splendor.engine.game.position import (
    ACTING,
    BOXING,
    CHOOSING_NOBLE,
    OVER,
    PAYING,
    RETURNING,
    TABLE_SLOTS,
    Position,
    card_in,
    hand_place,
    hand_size,
)
from splendor.engine.game.standing import least_to_go
from splendor.rules.pieces import GOLD
from splendor.rules.variant import FACE_UP, HAND_LIMIT, TOKEN_LIMIT

_FEWEST_BONUSES_FOR_A_NOBLE = 8


@overridable
def play(position: Position, action: int) -> None:
    """Plays an action in place. It must be legal, because nothing checks it."""
    if action < RESERVE:
        gain_tokens(position, TAKEN[action])
    elif action < PASS:
        _reserve(position, action)
    elif BUY <= action < KEEP:
        _buy(position, action - BUY)
    elif RETURN <= action < NOBLE:
        gain_tokens(position, -one(action - RETURN))
    elif action == PASS:
        position.passes += 1
    else:
        return _play_rare(position, action)

    if total(position.tokens[position.mover]) > TOKEN_LIMIT:
        position.step = RETURNING
        return None
    if total(position.bonuses[position.mover]) >= _FEWEST_BONUSES_FOR_A_NOBLE:
        eligible = eligible_nobles(position)
        if count_bits(eligible) > 1:
            position.step = CHOOSING_NOBLE
            return None
        if eligible:
            visit(position, lowest_bit(eligible))
    return _after_noble(position)


@kernel
def _play_rare(position: Position, action: int) -> None:
    if action >= BOX:
        _box(position, action - BOX)
    elif action >= NOBLE:
        visit(position, action - NOBLE)
        _after_noble(position)
    elif action == PAY_OTHERWISE:
        position.step = PAYING
    else:
        position.kept += one(action - KEEP)


@kernel
def gain_tokens(position: Position, tokens: Counts) -> None:
    position.tokens[position.mover] += tokens
    position.bank -= tokens
    position.passes = 0


@kernel
def draw(position: Position, deck: int) -> int:
    if not position.left[deck]:
        return NOTHING
    position.left[deck] -= 1
    return position.decks[DECK_START[deck] + position.left[deck]]


@kernel
def _reserve(position: Position, action: int) -> None:
    seat = position.mover
    place = hand_size(position, seat)
    if action < RESERVE_BLIND:
        slot = action - RESERVE
        position.hands[hand_place(seat, place)] = position.market[slot]
        position.market[slot] = draw(position, slot // FACE_UP)
    else:
        position.hands[hand_place(seat, place)] = draw(position, action - RESERVE_BLIND)
        position.blind[seat] |= 1 << place
    gain_tokens(position, one(GOLD) if gold_in(position.bank) else 0)


@kernel
def _buy(position: Position, slot: int) -> None:
    seat = position.mover
    card = card_in(position, seat, slot)
    gems, gold = usual_gems(position, card)
    gain_tokens(position, position.kept - gems - (gold + total(position.kept)) * one(GOLD))
    position.kept = 0
    position.bonuses[seat] += one(BONUS[card])
    position.points[seat] += POINTS[card]
    if slot < TABLE_SLOTS:
        position.market[slot] = draw(position, slot // FACE_UP)
    else:
        close_gap(position, seat, slot - TABLE_SLOTS)


@kernel
def close_gap(position: Position, seat: int, gap: int) -> None:
    for place in range(HAND_LIMIT - 1):
        position.hands[hand_place(seat, place)] = position.hands[
            hand_place(seat, place + (place >= gap))
        ]
    position.hands[hand_place(seat, HAND_LIMIT - 1)] = NOTHING
    before = (1 << gap) - 1
    position.blind[seat] = position.blind[seat] & before | position.blind[seat] >> 1 & ~before


@kernel
def visit(position: Position, slot: int) -> None:
    position.nobles[slot] = NOTHING
    position.points[position.mover] += NOBLE_POINTS


@kernel
def _after_noble(position: Position) -> None:
    if position.players > 1:
        end_turn(position)
    elif not (_short_of_points(position) or bonuses_lacking(position)):
        _end_game(position, 1)
    elif tokens_left(position):
        position.step = BOXING
    else:
        _end_solo_turn(position)


@kernel
def _box(position: Position, colour: int) -> None:
    if position.bank:
        position.bank -= one(colour)
    else:
        position.tokens[0] -= one(colour)
    _end_solo_turn(position)


@kernel
def end_turn(position: Position) -> None:
    round_ends = position.mover == position.players - 1
    if (round_ends and least_to_go(position) <= 0) or position.passes >= position.players:
        _end_game(position, _leaders(position))
    else:
        position.turn += 1
        position.mover = 0 if round_ends else position.mover + 1
        position.step = ACTING


@kernel
def _end_solo_turn(position: Position) -> None:
    if not tokens_left(position) and (_short_of_points(position) or not turn_actions(position)):
        _end_game(position, 0)
    else:
        position.turn += 1
        position.step = ACTING


@kernel
def _end_game(position: Position, winners: int) -> None:
    position.turn += 1
    position.step = OVER
    position.winners = winners


@kernel
def _leaders(position: Position) -> int:
    best, seats = -1, 0
    for seat in range(position.players):
        rank = seat_rank(position, seat)
        if rank > best:
            best, seats = rank, 0
        seats |= (rank == best) << seat
    return seats


@overridable
def seat_rank(position: Position, seat: int) -> int:
    """Returns a number that is highest for the seats that would win if the game ended now."""
    return rank_of(position.points[seat], position.bonuses[seat])


@kernel
def rank_of(points: int, bonuses: Counts) -> int:
    """Returns a number that orders seats by most points, then fewest cards (one bonus each)."""
    return points * 256 + 255 - total(bonuses)


@kernel
def most_points(position: Position) -> int:
    points = position.points
    return int(max(points[0], points[1], points[2], points[3]))


@kernel
def tokens_left(position: Position) -> int:
    return total(position.bank + position.tokens[0])


@kernel
def bonuses_lacking(position: Position) -> Counts:
    return lacking(position.bonus_goal * EACH_GEM, position.bonuses[0])


@kernel
def _short_of_points(position: Position) -> bool:
    return position.points[0] < position.points_goal
