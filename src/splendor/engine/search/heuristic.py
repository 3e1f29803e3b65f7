"""Gives values and priors by rules of thumb, for a search without the network.

A seat is valued in points: those that it has, plus those that its bonuses, its tokens and the
nearest cards and nobles are likely to bring.
"""

import numpy as np

from splendor.engine.compile.jit import Array, exp, kernel, overridable
from splendor.engine.game.actions import (
    BOX,
    BUY,
    KEEP,
    NOBLE,
    PASS,
    RESERVE,
    RESERVE_BLIND,
    RETURN,
    TAKEN,
)
from splendor.engine.game.counts import EACH_GEM, count, gold_in, lacking, largest, total
from splendor.engine.game.pieces import NEEDS, NOBLE_POINTS, NOTHING, POINTS
from splendor.engine.game.position import (
    ACTING,
    NOBLE_SLOTS,
    Position,
    card_in,
    card_slots,
    hand_size,
)
from splendor.engine.game.standing import (
    cards_of,
    cost_of,
    goal_of,
    gold_of,
    least_to_go,
    open_card,
)
from splendor.engine.game.turn import bonuses_lacking, tokens_left
from splendor.rules.pieces import CARDS, GOLD
from splendor.rules.variant import TOKEN_LIMIT

BONUS_WORTH = 0.85
"""A bonus is worth this many points while the end is far off."""
FAR_OFF = 11.0
"""With fewer points than this to go, bonuses lose their worth."""
GEM_WORTH, GOLD_WORTH, RESERVE_COST = 0.14, 0.3, 0.12
BEST_CARD_SHARE, NEXT_CARD_SHARE = 0.6, 0.2
TURN_WORTH = 0.9
LEAD_PER_ODDS = 0.9
"""A lead of this many points, plus a tenth of those still to win, multiplies the odds by e."""

# A card or noble keeps this share of its worth when it is so many gems or bonuses away.
_FURTHEST_CARD = 4 * max(sum(card.cost) for card in CARDS.values())
_CARD_NEARNESS = np.cumprod([1.0, *[0.84] * _FURTHEST_CARD])
_NOBLE_NEARNESS = np.cumprod([0.95, *[0.64] * 100])

SOLO_PACE, SOLO_ACCELERATION = 0.05, 0.05
SOLO_BONUS_PACE = 0.03


@kernel
def evaluate_heuristic(position: Position, values: Array) -> None:
    """Fills `values` with each seat's chance to win."""
    if position.players == 1:
        values[0] = _solo_chance(position)
        return
    least = least_to_go(position)
    to_go = max(0, least)
    spread, everyone = LEAD_PER_ODDS + 0.1 * to_go, 0.0
    for seat in range(position.players):
        turn_in_hand = seat > position.mover or (seat == position.mover and position.step == ACTING)
        prospects = (
            _prospects(position, seat, min(1.0, to_go / FAR_OFF)) + TURN_WORTH * turn_in_hand
        )
        if to_go == 0 and not turn_in_hand:
            prospects = 0.0
        behind = goal_of(position, seat) - position.points[seat] - least
        values[seat] = exp((prospects - behind) / spread)
        everyone += values[seat]
    for seat in range(position.players):
        values[seat] /= everyone


@kernel
def _solo_chance(position: Position) -> float:
    turns = tokens_left(position) - (position.step != ACTING)
    cards, chance = total(position.bonuses[0]), 1.0
    if position.points[0] < position.points_goal:
        income = turns * (SOLO_PACE + SOLO_ACCELERATION * min(turns, 8) + SOLO_BONUS_PACE * cards)
        expected = position.points[0] + _prospects(position, 0, min(1.0, turns / 14)) + income
        # When far ahead, aim higher, so that the search still looks for the quickest win.
        aim = max(position.points_goal, 0.8 * turns + 0.45 * position.turn)
        chance = _logistic((expected - aim - 1) / (1.5 + 0.1 * turns))
    if position.bonus_goal:
        useful = position.bonus_goal * GOLD - total(bonuses_lacking(position))
        breadth = 4 * GOLD - total(lacking(4 * EACH_GEM, position.bonuses[0]))
        ahead = 0.3 * useful + breadth + 0.25 * total(position.tokens[0]) + 0.6 * turns
        chance *= _logistic((ahead - 14) / 5)
    return 0.05 + 0.85 * chance


@kernel
def _prospects(position: Position, seat: int, horizon: float) -> float:
    tokens, bonuses = position.tokens[seat], position.bonuses[seat]
    gold = gold_in(tokens)
    worth = horizon * BONUS_WORTH * (total(bonuses) - 0.4 * total(lacking(bonuses, 4 * EACH_GEM)))
    worth += GEM_WORTH * (min(total(tokens), TOKEN_LIMIT) - gold) + GOLD_WORTH * gold
    worth -= RESERVE_COST * hand_size(position, seat)
    for slot in range(NOBLE_SLOTS):
        lack = lacking(NEEDS[position.nobles[slot]], cards_of(position, seat))
        worth += NOBLE_POINTS * _NOBLE_NEARNESS[total(lack)]
    worth += other_prospects(position, seat, horizon)
    best, next_best = 0.0, 0.0
    for slot in range(card_slots(position)):
        appeal = appeal_of(position, seat, open_card(position, seat, slot), horizon)
        best, next_best = max(best, appeal), max(next_best, min(best, appeal))
    return worth + BEST_CARD_SHARE * best + NEXT_CARD_SHARE * next_best


@overridable
def other_prospects(position: Position, seat: int, horizon: float) -> float:
    """Returns the worth of the pieces that only the expansions have."""
    return 0.0


@kernel
def appeal_of(position: Position, seat: int, card: int, horizon: float) -> float:
    """Returns the worth of a card's points and bonus, discounted by how far out of reach it is."""
    if card == NOTHING:
        return 0.0
    missing = lacking(cost_of(position, seat, card), position.tokens[seat] + position.bonuses[seat])
    unobtainable = total(lacking(missing, position.bank))
    # Gems of one colour come one a turn, so they count double.
    away = max(
        0, total(missing) + largest(missing) + 2 * unobtainable - 2 * gold_of(position, seat)
    )
    return float(card_worth(position, seat, card, horizon) * _CARD_NEARNESS[away])


@overridable
def card_worth(position: Position, seat: int, card: int, horizon: float) -> float:
    return POINTS[card] + 0.5 * horizon


@overridable
def fill_heuristic_priors(position: Position, choices: Array, priors: Array) -> None:
    """Writes unnormalised priors for these actions."""
    seat, wanted = position.mover + 0, wanted_gems(position)
    for index in range(len(choices)):
        action, weight = choices[index] + 0, 1.0
        if action < RESERVE:
            weight = take_weight(position, action, wanted)
        elif action < RESERVE_BLIND:
            weight = reserve_weight(position, action - RESERVE)
        elif action < PASS:
            weight = 0.05
        elif BUY <= action < KEEP:
            weight = 4.0 + 3 * POINTS[card_in(position, seat, action - BUY)]
        elif RETURN <= action < NOBLE:
            weight = 0.1 if action == RETURN + GOLD else 1 / (1 + count(wanted, action - RETURN))
        elif action >= BOX:
            weight = 1 / (1 + count(wanted, action - BOX))
        priors[index] = weight


@kernel
def take_weight(position: Position, action: int, wanted: int) -> float:
    useful = total(TAKEN[action] - lacking(TAKEN[action], wanted))
    weight = (0.2 + useful * useful / 3) * total(TAKEN[action]) / 3
    fits = total(TAKEN[action] + position.tokens[position.mover]) <= TOKEN_LIMIT
    return weight * (1.0 if fits else 0.4)


@kernel
def reserve_weight(position: Position, slot: int) -> float:
    appeal = appeal_of(position, position.mover, position.market[slot], 1.0)
    return (0.1 + 0.6 * appeal) * (1.0 if gold_in(position.bank) else 0.4)


@kernel
def wanted_gems(position: Position) -> int:
    """Returns the gems that the mover lacks for the two most appealing cards."""
    seat = position.mover + 0
    best, next_best, wanted, next_wanted = 0.0, 0.0, 0, 0
    for slot in range(card_slots(position)):
        card = open_card(position, seat, slot)
        appeal = appeal_of(position, seat, card, 1.0)
        missing = lacking(
            cost_of(position, seat, card), position.tokens[seat] + position.bonuses[seat]
        )
        if appeal > best:
            best, next_best, wanted, next_wanted = appeal, best, missing, wanted
        elif appeal > next_best:
            next_best, next_wanted = appeal, missing
    return wanted + next_wanted


@kernel
def _logistic(x: float) -> float:
    return 1 / (1 + exp(-x))
