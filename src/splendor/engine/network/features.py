"""Computes the network's inputs, which describe each card and gem from one seat's point of view.

No input names a card, a slot or a colour, so what is learned about one holds for all.
"""

from typing import Annotated

import numpy as np

from splendor.engine.compile.jit import Array, kernel, layout_of, overridable, routine
from splendor.engine.compile.simd import (
    LANES,
    Vector,
    bytes_at,
    filled,
    lanes,
    larger,
    put_columns,
    put_row,
    smaller,
    square_root,
    where,
)
from splendor.engine.game.counts import Counts, count, gold_in, lacking, total
from splendor.engine.game.pieces import NEEDS, NOBLE_POINTS
from splendor.engine.game.position import (
    ACTING,
    BOXING,
    CARD_SLOTS,
    NOBLE_SLOTS,
    RETURNING,
    SEATS,
    Position,
    card_in,
    card_slots,
    hand_size,
)
from splendor.engine.game.standing import cards_of, costs_vary, goal_of, gold_of, least_to_go
from splendor.engine.game.turn import bonuses_lacking, most_points, tokens_left
from splendor.engine.network.card_lanes import (
    BONUS_BYTE,
    POINTS_BYTE,
    THERE_BYTE,
    ByGem,
    costs_at,
    first_slot,
    lacking_in,
    largest_in,
    one_hot,
    put_gems,
    summary_of,
    takes_for,
    total_in,
    vectors_needed,
)
from splendor.rules.pieces import GOLD as GEMS
from splendor.rules.variant import HAND_LIMIT, PILE_FOR_TWO, TOKEN_LIMIT

CARD_FEATURES, GEM_FEATURES, SEAT_FEATURES, PLAN_FEATURES = 26, 16, 38, 8
HORIZON = 8
"""Plans look this many turns ahead."""
NOBLE_PULL_COLUMN = 13
"""This feature of a gem says how much the nobles ask for it."""

_FAR = 12
_OWN, _RIVALS = 0, 1
"""These rows of `summaries` hold the cards as the seat sees them, and as a rival does."""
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
    # This is scratch space, with a vector lane for each card.
    summaries: Annotated[Array, "i8", (2, LANES)]
    prices: Annotated[Array, "f4", (GEMS, LANES)]
    plan_columns: Annotated[Array, "f4", (PLAN_FEATURES, LANES)]
    within: Annotated[Array, "f4", (HORIZON, LANES)]
    pulls: Annotated[Array, "f8", (2, 8)]
    """For each gem, this scratch space has the pull of all nobles, and that of the nearest."""


FEATURES = layout_of(Features)


@routine
def extract_features(position: Position, seat: int, version: int, features: Features) -> None:
    noble_gems = _gem_features(position, seat, features)
    for slot in range(card_slots(position)):
        features.summaries[_OWN, slot] = summary_of(position, seat, card_in(position, seat, slot))
    for vector in range(vectors_needed(position)):
        _card_features(position, seat, first_slot(position, vector), noble_gems, features)
    _seat_features(position, seat, version, features)


@overridable
def extract_expansions(position: Position, seat: int, features: Features) -> None:
    """Fills the inputs that only a game with expansions has."""


@kernel
def _gem_features(position: Position, seat: int, features: Features) -> Counts:
    """Fills the gems' features. Returns the colours in which one more bonus would earn a noble."""
    noble_gems, rival_tokens, rival_bonuses = 0, 0, 0
    for gem in range(GEMS):
        features.pulls[0, gem] = features.pulls[1, gem] = 0
    for slot in range(position.players + 1):
        lack = lacking(NEEDS[position.nobles[slot]], cards_of(position, seat))
        noble_gems |= lack * (total(lack) == 1)
        for gem in range(GEMS):
            this = _NOBLE_PULL[total(lack)] * (count(lack, gem) > 0)
            features.pulls[0, gem] += this
            features.pulls[1, gem] = max(features.pulls[1, gem], this)
    for other in range(SEATS):  # A seat that is not in the game holds nothing.
        rival_tokens += lacking(position.tokens[other], rival_tokens) * (other != seat)
        rival_bonuses += lacking(position.bonuses[other], rival_bonuses) * (other != seat)
    for gem in range(GEMS):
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
            count(rival_tokens, gem) / 2,
            count(rival_bonuses, gem) / 2,
            3.0 * features.pulls[0, gem],
            3.0 * features.pulls[1, gem],
            max(0, position.bonus_goal - bonus) / 4,
        )
        put_row(features.gems, gem, row)
    return noble_gems


@kernel
def _card_features(
    position: Position, seat: int, slot: int, noble_gems: Counts, features: Features
) -> None:
    """Fills the features of the cards in the vector that starts at this slot."""
    summaries, tokens, gold = features.summaries, position.tokens[seat], gold_of(position, seat)
    there = bytes_at(summaries, _OWN, slot, THERE_BYTE)
    points = bytes_at(summaries, _OWN, slot, POINTS_BYTE)
    bonus = bytes_at(summaries, _OWN, slot, BONUS_BYTE)
    price = lacking_in(costs_at(summaries, _OWN, slot), position.bonuses[seat])
    missing, gives = lacking_in(price, tokens), one_hot(bonus + GEMS * (1 - there))
    put_gems(features.lacks, slot, _links(missing))
    put_gems(features.costs, slot, _links(price))
    put_gems(features.gives, slot, gives)
    brings_noble = total_in(lacking_in(gives, noble_gems)) < total_in(gives)

    rival_short, rival_wins = _rivals(position, seat, slot, there, features)
    short, deepest = larger(total_in(missing) - gold, 0), largest_in(missing)
    unobtainable = larger(total_in(lacking_in(missing, position.bank)) - gold, 0)
    turns = takes_for(total_in(missing), deepest, gold)
    to_go = goal_of(position, seat) - position.points[seat]
    gain = points + NOBLE_POINTS * brings_noble
    first = (
        there,
        points / 2,
        points > 0,
        where(lanes() >= len(position.market) - slot, there),
        where(short == 0, there),
        short == 1,
        short == 2,
        short == 3,
    )
    second = (
        short / 4,
        total_in(missing) / 4,
        deepest / 3,
        turns / 3,
        where(turns <= 1, where(unobtainable == 0, there)),
        points / (1 + turns),
        total_in(price) / 5,
        total_in(price) > TOKEN_LIMIT - 1,
    )
    third = (
        where(there, larger(short + (total(tokens) - TOKEN_LIMIT), 0) / 4),
        unobtainable / 2,
        unobtainable > 0,
        brings_noble,
        where(to_go > 0, gain >= to_go),
        larger(smaller(gain, to_go), 0) / max(1, to_go),
        rival_short == 0,
        rival_short == 1,
    )
    put_columns(features.cards, slot, 0, first)
    put_columns(features.cards, slot, 8, second)
    put_columns(features.cards, slot, 16, third)
    put_columns(features.cards, slot, 24, ((_FAR - rival_short) / _FAR, rival_wins))


@kernel
def _links(gems: ByGem) -> ByGem:
    return _link(gems[0]), _link(gems[1]), _link(gems[2]), _link(gems[3]), _link(gems[4])


@kernel
def _link(gems: Vector) -> Vector:
    return square_root(gems) / 2


@kernel
def _rivals(
    position: Position, seat: int, slot: int, there: Vector, features: Features
) -> tuple[Vector, Vector]:
    """Returns how many gems the nearest rival is short of each card, and whether one wins by it."""
    summaries, row = features.summaries, _RIVALS if costs_vary(position) else _OWN
    is_on_table = where(lanes() < len(position.market) - slot, there)
    points = bytes_at(summaries, _OWN, slot, POINTS_BYTE)
    nearest, wins = filled(_FAR), filled(0)
    for other in range(position.players):
        if other != seat:
            for place in range(len(position.market) if costs_vary(position) else 0):
                summaries[row, place] = summary_of(position, other, position.market[place])
            means = position.tokens[other] + position.bonuses[other]
            missing = total_in(lacking_in(costs_at(summaries, row, slot), means))
            short = larger(missing - gold_of(position, other), 0)
            to_go = goal_of(position, other) - position.points[other]
            nearest, wins = (
                smaller(nearest, short),
                larger(wins, where(short == 0, points >= to_go)),
            )
    return larger(nearest, _FAR * (1 - is_on_table)), where(is_on_table, wins)


@kernel
def _seat_features(position: Position, seat: int, version: int, features: Features) -> None:
    tokens, bonuses = position.tokens[seat], position.bonuses[seat]
    moving, solo = seat == position.mover, position.players == 1
    to_go = goal_of(position, seat) - position.points[seat]
    to_go = max(0, to_go) if solo else max(-6, to_go)
    acted = moving and position.step != ACTING
    # With three players, version 1 counts one more turn of waiting for a seat before the mover.
    extra = version == 1 and position.players == 3 and seat < position.mover
    wait = (seat - position.mover + extra) % position.players + position.players * acted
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
