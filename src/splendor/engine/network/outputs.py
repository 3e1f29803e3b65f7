"""Says what the network's outputs mean, and which of them add up to the logit of each action."""

from typing import NamedTuple

from splendor.engine.game.actions import TAKE_TWO as FIRST_PAIR
from splendor.engine.game.actions import TAKES
from splendor.engine.game.layouts import BASE, Layout
from splendor.rules.pieces import BASE_DECKS, ORIENT_DECKS
from splendor.rules.pieces import GOLD as GEMS
from splendor.rules.variant import HAND_LIMIT

OUTPUTS = 8
"""The seat, each card and each gem have this many outputs. Some are not used yet."""
STRENGTH, TAKE_ONE, TAKE_TWO_DIFFERENT, TAKE_THREE, BOX_GOLD, RESERVE_DECK = range(6)
BUY_CARD, RESERVE_CARD, FREE_CARD, PLACE_ON_CARD, LIFT_FROM_CARD, REMOVE_FROM_CARD = range(6)
TAKE_GEM, TAKE_PAIR, RETURN_GEM, BOX_GEM, EXTRA_GEM, COPY_GEM = range(6)
MOST_LOGIT_TERMS = 4


class Output(NamedTuple):
    head: str
    row: int
    column: int


def logit_terms(layout: Layout) -> dict[int, list[Output]]:
    """Returns the terms of each action's logit. An action that is not listed has a logit of 0."""
    actions, slots, terms = layout.actions, layout.table_slots, dict[int, list[Output]]()

    def add(first: int, head: str, rows: int, column: int) -> None:
        terms.update({first + row: [Output(head, row, column)] for row in range(rows)})

    for action, tokens in enumerate(TAKES[:FIRST_PAIR]):
        gems = [Output("gems", gem, TAKE_GEM) for gem, taken in enumerate(tokens) if taken]
        terms[action] = [Output("seat", 0, TAKE_ONE + len(gems) - 1), *gems]
    add(FIRST_PAIR, "gems", GEMS, TAKE_PAIR)
    add(actions.RETURN, "gems", GEMS, RETURN_GEM)
    add(actions.RESERVE, "cards", slots, RESERVE_CARD)
    add(actions.BUY, "cards", slots + HAND_LIMIT, BUY_CARD)
    for deck in BASE_DECKS if layout is BASE else BASE_DECKS + ORIENT_DECKS:
        add(actions.RESERVE_BLIND + deck.row, "seat", 1, RESERVE_DECK + deck.level - 1)
    if layout is BASE:
        add(actions.BOX, "gems", GEMS, BOX_GEM)
        add(actions.BOX + GEMS, "seat", 1, BOX_GOLD)
    else:
        add(actions.FREE, "cards", slots, FREE_CARD)
        add(actions.PLACE, "cards", slots, PLACE_ON_CARD)
        add(actions.LIFT, "cards", slots, LIFT_FROM_CARD)
        add(actions.REMOVE, "cards", slots, REMOVE_FROM_CARD)
        add(actions.GEM, "gems", GEMS, EXTRA_GEM)
        add(actions.COPY, "gems", GEMS, COPY_GEM)
    return terms
