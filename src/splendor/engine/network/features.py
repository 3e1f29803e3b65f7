"""Computes the network's inputs, which describe each card and gem from one seat's point of view.

No input names a card, a slot or a colour, so what is learned about one holds for all.
"""

from typing import Annotated

import numpy as np

from splendor.engine.compile.jit import Array, kernel, layout_of, overridable, routine
from splendor.engine.compile.simd import LANES, put_row
from splendor.engine.game.counts import Counts, count, gold_in, lacking, largest, one, total
from splendor.engine.game.pieces import BONUS, NEEDS, NOBLE_POINTS, NOTHING, POINTS
from splendor.engine.game.position import (
    ACTING,
    BOXING,
    CARD_SLOTS,
    NOBLE_SLOTS,
    RETURNING,
    Position,
    card_in,
    card_slots,
    hand_size,
)
from splendor.engine.game.standing import cards_of, cost_of, goal_of, gold_of, least_to_go
from splendor.engine.game.turn import bonuses_lacking, most_points, tokens_left
from splendor.rules.pieces import GOLD as GEMS
from splendor.rules.variant import HAND_LIMIT, PILE_FOR_TWO, TOKEN_LIMIT

CARD_FEATURES, GEM_FEATURES, SEAT_FEATURES, PLAN_FEATURES = 26, 16, 38, 8
HORIZON = 8
"""Plans look this many turns ahead."""
NOBLE_PULL_COLUMN = 13
"""This feature of a gem says how much the nobles ask for it."""

_FAR = 12
_LINK = np.sqrt(np.arange(8, dtype=np.float32)) / 2
_NOBLE_PULL = np.cumprod([1.0, *[0.7] * 100]).astype(np.float32)


class Features:
    cards: Annotated[Array, "f4", (CARD_SLOTS, CARD_FEATURES)]
    gems: Annotated[Array, "f4", (GEMS, GEM_FEATURES)]
    seat: Annotated[Array, "f4", (1, SEAT_FEATURES)]
    # These link gems to cards: the gems that a card still lacks, costs, and gives as a bonus.
    lacks: Annotated[Array, "f4", (GEMS, CARD_SLOTS)]
    costs: Annotated[Array, "f4", (GEMS, CARD_SLOTS)]
    gives: Annotated[Array, "f4", (GEMS, CARD_SLOTS)]
    # `plans.py` fills these.
    plans: Annotated[Array, "f4", (CARD_SLOTS, PLAN_FEATURES)]
    reach: Annotated[Array, "f4", (1, 2 * HORIZON)]
    spare: Annotated[Array, "f4", (1, 11)]
    """This padding fills a cache line."""
    # This is scratch space for `plans.py`, with a vector lane for each card.
    points: Annotated[Array, "f4", (1, LANES)]
    prices: Annotated[Array, "f4", (GEMS, LANES)]
    bonuses: Annotated[Array, "f4", (GEMS, LANES)]
    as_second: Annotated[Array, "f4", (PLAN_FEATURES, LANES)]
    within: Annotated[Array, "f4", (HORIZON, LANES)]


FEATURES = layout_of(Features)


@routine
def extract_features(position: Position, seat: int, features: Features) -> None:
    noble_gems = _gem_features(position, seat, features)
    for slot in range(card_slots(position)):
        _card_features(position, seat, slot, noble_gems, features)
    _seat_features(position, seat, features)


@overridable
def extract_expansions(position: Position, seat: int, features: Features) -> None:
    """Fills the inputs that only a game with expansions has."""


@kernel
def _gem_features(position: Position, seat: int, features: Features) -> Counts:
    """Fills the gems' features. Returns the colours in which one more bonus would earn a noble."""
    noble_gems = 0
    for gem in range(GEMS):
        pull, nearest = 0.0, 0.0
        for slot in range(position.players + 1):
            lack = lacking(NEEDS[position.nobles[slot]], cards_of(position, seat))
            this = _NOBLE_PULL[total(lack)] * (count(lack, gem) > 0)
            pull, nearest = pull + this, max(nearest, this)
            noble_gems |= lack * (lack == one(gem))
        rival_tokens, rival_bonus = 0, 0
        for other in range(position.players):
            if other != seat:
                rival_tokens = max(rival_tokens, count(position.tokens[other], gem))
                rival_bonus = max(rival_bonus, count(position.bonuses[other], gem))
        held, bonus = count(position.tokens[seat], gem), count(position.bonuses[seat], gem)
        pile = count(position.bank, gem)
        row = (
            1.0,
            held / 2,
            1.0 * (held > 0),
            bonus / 2,
            1.0 * (bonus > 0),
            1.0 * (bonus > 3),
            pile / 4,
            1.0 * (pile == 0),
            1.0 * (pile == 1),
            1.0 * (pile >= PILE_FOR_TWO),
            1.0 * (pile + held + bonus >= 7),
            rival_tokens / 2,
            rival_bonus / 2,
            3.0 * pull,
            3.0 * nearest,
            max(0, position.bonus_goal - bonus) / 4,
        )
        put_row(features.gems, gem, row)
    return noble_gems


@kernel
def _card_features(
    position: Position, seat: int, slot: int, noble_gems: Counts, features: Features
) -> None:
    card, tokens = card_in(position, seat, slot), position.tokens[seat]
    there = np.float32(card != NOTHING)
    price = lacking(cost_of(position, seat, card), position.bonuses[seat]) * (card != NOTHING)
    missing, gold = lacking(price, tokens), gold_of(position, seat)
    for gem in range(GEMS):
        features.lacks[gem, slot] = _LINK[count(missing, gem)]
        features.costs[gem, slot] = _LINK[count(price, gem)]
        features.gives[gem, slot] = there * (gem == BONUS[card])
    if card == NOTHING:
        for column in range(CARD_FEATURES):
            features.cards[slot, column] = 0
        return

    rival_short, rival_wins = _FAR, False
    for other in range(position.players if slot < len(position.market) else 0):
        if other != seat:
            means = position.tokens[other] + position.bonuses[other]
            short = total(lacking(cost_of(position, other, card), means)) - gold_of(position, other)
            rival_short = min(rival_short, max(0, short))
            rival_wins |= (short <= 0) & (
                position.points[other] + POINTS[card] >= goal_of(position, other)
            )
    short, deepest = max(0, total(missing) - gold), largest(missing)
    unobtainable = max(0, total(lacking(missing, position.bank)) - gold)
    turns = max((short + 2) // 3, deepest - gold)
    brings_noble = count(noble_gems, BONUS[card])
    to_go = goal_of(position, seat) - position.points[seat]
    gain = POINTS[card] + NOBLE_POINTS * brings_noble
    row = (
        1.0,
        POINTS[card] / 2,
        1.0 * (POINTS[card] > 0),
        1.0 * (slot >= len(position.market)),
        1.0 * (short == 0),
        1.0 * (short == 1),
        1.0 * (short == 2),
        1.0 * (short == 3),
        short / 4,
        total(missing) / 4,
        deepest / 3,
        turns / 3,
        1.0 * ((turns <= 1) & (unobtainable == 0)),
        POINTS[card] / (1 + turns),
        total(price) / 5,
        1.0 * (total(price) > TOKEN_LIMIT - 1),
        max(0, short + total(tokens) - TOKEN_LIMIT) / 4,
        unobtainable / 2,
        1.0 * (unobtainable > 0),
        1.0 * brings_noble,
        1.0 * (0 < to_go <= gain),
        max(0, min(to_go, gain)) / max(1, to_go),
        1.0 * (rival_short == 0),
        1.0 * (rival_short == 1),
        1 - rival_short / _FAR,
        1.0 * rival_wins,
    )
    put_row(features.cards, slot, row)


@kernel
def _seat_features(position: Position, seat: int, features: Features) -> None:
    tokens, bonuses = position.tokens[seat], position.bonuses[seat]
    moving, solo = seat == position.mover, position.players == 1
    to_go = goal_of(position, seat) - position.points[seat]
    to_go = max(0, to_go) if solo else max(-6, to_go)
    acted = moving and position.step != ACTING
    wait = (seat - position.mover) % position.players + position.players * acted
    turns_left = tokens_left(position) - acted if solo else 0
    nearest_noble, noble_pull = _FAR, 0.0
    for slot in range(NOBLE_SLOTS):
        lack = total(lacking(NEEDS[position.nobles[slot]], cards_of(position, seat)))
        nearest_noble, noble_pull = min(nearest_noble, lack), noble_pull + _NOBLE_PULL[lack]
    standing = (
        1.0,
        to_go / 5,
        min(to_go, 6) / 3,
        1.0 * (to_go <= 0),
        1.0 * (to_go <= 1),
        1.0 * (to_go <= 2),
        1.0 * (to_go <= 3),
        1.0 * (to_go <= 5),
        max(-6, min(6, most_points(position) - position.points[seat])) / 3,
        1.0 * (least_to_go(position) <= 0),
        total(bonuses) / 6,
        total(tokens) / 4,
        1.0 * (total(tokens) >= TOKEN_LIMIT - 2),
        1.0 * (total(tokens) >= TOKEN_LIMIT - 1),
        1.0 * (total(tokens) >= TOKEN_LIMIT),
        max(0, total(tokens) - TOKEN_LIMIT) / 1,
        gold_in(tokens) / 1.5,
        gold_in(position.bank) / 4,
        1.0 * (gold_in(position.bank) > 0),
        hand_size(position, seat) / 2,
        1.0 * (hand_size(position, seat) == HAND_LIMIT),
        nearest_noble / 4,
        2.0 * noble_pull,
    )
    turn_state = (
        1.0 * (wait == 0),
        wait / position.players,
        1.0 * (seat >= position.mover and not acted),
        seat / max(1, position.players - 1),
        1.0 * (moving and position.step == RETURNING),
        1.0 * (moving and position.step == BOXING),
        1.0 * (position.players == 3),
        1.0 * (position.players == 4),
        1.0 * position.up_to_three,
        1.0 * (position.left[0] == 0),
        turns_left / 6,
        min(turns_left, 6) / 3,
        min(total(position.bank), 12) / 6,
        1.0 * (position.bonus_goal > 0),
        total(bonuses_lacking(position)) / 12,
    )
    put_row(features.seat, 0, standing + turn_state)
