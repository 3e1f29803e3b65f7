"""Plays an action of a game with expansions, with the same effect as `rules/turn.py`."""

from splendor.engine.compile.jit import count_bits, kernel, lowest_bit, overrides, routine, table
from splendor.engine.game import turn
from splendor.engine.game.actions import TAKE_TWO, TAKEN
from splendor.engine.game.counts import gold_in, one, total
from splendor.engine.game.expansions.actions import (
    BUY,
    COPY,
    DECLINE,
    DISCARD,
    FREE,
    GEM,
    KEEP,
    KEEP_CARD,
    LIFT,
    MORE_GOLD,
    NOBLE,
    PASS,
    PAY_OTHERWISE,
    PLACE,
    POST,
    REMOVE,
    RESERVE,
    RESERVE_BLIND,
    RETURN,
)
from splendor.engine.game.expansions.cities import update_goal
from splendor.engine.game.expansions.legal import step_actions
from splendor.engine.game.expansions.orient import brings_a_card, copy_gem, gain_card
from splendor.engine.game.expansions.payments import pay_as_chosen, pay_as_usual
from splendor.engine.game.expansions.position import (
    CHOOSING_POST,
    CONQUERING,
    DECK_OF_SLOT,
    FORTIFYING,
    FREEING,
    HALF,
    KEEPING,
    POSITION,
    REFILLING,
    TABLE_SLOTS,
    TAKING_GEM,
    WITH_STRONGHOLDS,
    ExpandedPosition,
    put_on_agenda,
)
from splendor.engine.game.expansions.posts import (
    GEM_AFTER_PAIR,
    GEM_AFTER_PURCHASE,
    TWO_CARDS,
    eligible_posts,
    has_post,
    keep_card,
    take_post,
)
from splendor.engine.game.expansions.strongholds import conquerable, place_tower, send_home
from splendor.engine.game.legal import eligible_nobles
from splendor.engine.game.pieces import NOTHING
from splendor.engine.game.position import (
    ACTING,
    CHOOSING_NOBLE,
    PAYING,
    RETURNING,
    card_in,
    hand_place,
    hand_size,
)
from splendor.engine.game.turn import close_gap, draw, end_turn, gain_tokens, visit
from splendor.rules.pieces import GOLD
from splendor.rules.variant import TOKEN_LIMIT

_DECK_OF_SLOT = table(DECK_OF_SLOT)


@overrides(turn.play, POSITION)
def _play(position: ExpandedPosition, action: int) -> None:
    if position.step == ACTING and position.expansions & WITH_STRONGHOLDS:
        put_on_agenda(position, CONQUERING)
    if NOBLE <= action < GEM:
        _choose_noble_or_post(position, action)
    elif _begin_move(position, action):
        _go_on(position)


@routine
def _begin_move(position: ExpandedPosition, action: int) -> bool:
    """Carries out an action, and says whether it finished a move."""
    if action < RESERVE:
        gain_tokens(position, TAKEN[action])
        if action >= TAKE_TWO and has_post(position, position.mover, GEM_AFTER_PAIR):
            position.pair = 1 << action - TAKE_TWO
            put_on_agenda(position, TAKING_GEM)
    elif action < PASS:
        _reserve(position, action)
    elif action == PASS:
        position.passes += 1
    elif BUY <= action < KEEP and (position.step != PAYING or position.buying):
        _buy(position, action - BUY)
    elif (action < RETURN and action != DECLINE) or action >= DISCARD:
        _add_to_payment(position, action)
        return False
    elif action >= PLACE:
        return _fortify(position, action)
    elif action >= FREE:
        gain_card(position, _lift(position, action - FREE))
    elif action >= KEEP_CARD:
        _put_in_hand(position, keep_card(position, action - KEEP_CARD), 1)
    elif action >= COPY:
        copy_gem(position, action - COPY)
    elif action >= GEM:
        gain_tokens(position, one(action - GEM))
    elif action >= RETURN:
        gain_tokens(position, -one(action - RETURN))
    return True


@kernel
def _lift(position: ExpandedPosition, slot: int) -> int:
    """Removes and returns a face-up card, and sends home any strongholds on it."""
    card = position.market[slot] + 0
    position.market[slot] = NOTHING
    if position.towers[slot]:
        send_home(position, slot, position.towers[slot])
    put_on_agenda(position, REFILLING)
    return card


@kernel
def _put_in_hand(position: ExpandedPosition, card: int, is_blind: int) -> None:
    seat = position.mover
    place = hand_size(position, seat)
    position.hands[hand_place(seat, place)] = card
    position.blind[seat] |= is_blind << place


@kernel
def _reserve(position: ExpandedPosition, action: int) -> None:
    deck = action - RESERVE_BLIND
    if deck < 0:
        _put_in_hand(position, _lift(position, action - RESERVE), 0)
    elif has_post(position, position.mover, TWO_CARDS) and position.left[deck] > 1:
        for place in range(2):
            position.offered[place] = draw(position, deck)
        put_on_agenda(position, KEEPING)
    else:
        _put_in_hand(position, draw(position, deck), 1)
    gain_tokens(position, one(GOLD) if gold_in(position.bank) else 0)


@kernel
def _buy(position: ExpandedPosition, slot: int) -> None:
    seat = position.mover + 0
    card = card_in(position, seat, slot)
    if position.step == PAYING:
        pay_as_chosen(position, card)
    else:
        pay_as_usual(position, card)
    if slot < TABLE_SLOTS:
        _lift(position, slot)
    else:
        close_gap(position, seat, slot - TABLE_SLOTS)
    gain_card(position, card)
    if brings_a_card(card):
        put_on_agenda(position, REFILLING)
    if position.expansions & WITH_STRONGHOLDS:
        put_on_agenda(position, FORTIFYING)
    if has_post(position, seat, GEM_AFTER_PURCHASE):
        put_on_agenda(position, TAKING_GEM)


@kernel
def _add_to_payment(position: ExpandedPosition, action: int) -> None:
    if action == PAY_OTHERWISE:
        if position.step == CONQUERING:
            position.buying = 1 + lowest_bit(conquerable(position, position.mover))
        position.step = PAYING
    elif action < KEEP:
        position.buying = 1 + action - BUY
    elif action < MORE_GOLD:
        position.kept += one(action - KEEP)
    elif action == MORE_GOLD:
        position.more_gold += 1
    else:
        position.giving[(action - DISCARD) // HALF] |= 1 << (action - DISCARD) % HALF


@kernel
def _fortify(position: ExpandedPosition, action: int) -> bool:
    """Plays an action of the stronghold step, and says whether it finished the step."""
    slot = (action - PLACE) % TABLE_SLOTS
    if action < LIFT:
        place_tower(position, slot)
        return True
    send_home(position, slot, 1)
    position.lifted = (1 + slot) * (action < REMOVE)
    return action >= REMOVE


@routine
def _go_on(position: ExpandedPosition) -> None:
    """Works off the agenda up to the next decision. A step that has no option is skipped."""
    seat = position.mover + 0
    if position.gained:
        update_goal(position, seat)
    while position.agenda:
        position.step = KEEPING + lowest_bit(position.agenda)
        position.agenda &= position.agenda - 1
        position.gained *= position.step <= FREEING
        position.pair *= position.step <= TAKING_GEM
        if position.step == REFILLING:
            for slot in range(TABLE_SLOTS):
                if position.market[slot] == NOTHING:
                    position.market[slot] = draw(position, _DECK_OF_SLOT[slot])
        elif step_actions(position)[1]:
            return
    position.gained = position.pair = 0
    nobles = eligible_nobles(position)
    if total(position.tokens[seat]) > TOKEN_LIMIT:
        position.step = RETURNING
    elif count_bits(nobles) > 1:
        position.step = CHOOSING_NOBLE
    else:
        _choose_noble_or_post(position, NOBLE + lowest_bit(nobles) if nobles else PASS)


@routine
def _choose_noble_or_post(position: ExpandedPosition, action: int) -> None:
    """Takes a noble, a post or with `PASS` neither, and ends the turn unless a choice is left."""
    if NOBLE <= action < POST:
        visit(position, action - NOBLE)
    posts = 1 << action - POST if action >= POST else eligible_posts(position)
    if count_bits(posts) > 1:
        position.step = CHOOSING_POST
        return
    if posts:
        take_post(position, lowest_bit(posts))
        update_goal(position, position.mover)
    end_turn(position)


@overrides(turn.seat_rank, POSITION)
def _seat_rank(position: ExpandedPosition, seat: int) -> int:
    cards = count_bits(position.owned[2 * seat]) + count_bits(position.owned[2 * seat + 1])
    meets_goal = position.points[seat] >= position.goals[seat]
    return (meets_goal << 16) + position.points[seat] * 256 + 255 - cards
