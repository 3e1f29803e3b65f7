"""Says what the network's outputs mean, and which of them add up to the logit of each action."""

from typing import NamedTuple

from splendor.engine.game import actions
from splendor.engine.game.pieces import DECKS
from splendor.engine.game.position import CARD_SLOTS, TABLE_SLOTS
from splendor.rules.pieces import GOLD as GEMS

OUTPUTS = 8
"""The seat, each card and each gem have this many outputs. Some are not used yet."""
STRENGTH, TAKE_ONE, TAKE_TWO_DIFFERENT, TAKE_THREE, BOX_GOLD, RESERVE_DECK = range(6)
BUY_CARD, RESERVE_CARD = range(2)
TAKE_GEM, TAKE_PAIR, RETURN_GEM, BOX_GEM = range(4)


class Output(NamedTuple):
    head: str
    row: int
    column: int


def _logit_terms() -> dict[int, list[Output]]:
    def seat(column: int) -> Output:
        return Output("seat", 0, column)

    terms = {actions.BOX + GEMS: [seat(BOX_GOLD)]}
    for action, tokens in enumerate(actions.TAKES[: actions.TAKE_TWO]):
        gems = [Output("gems", gem, TAKE_GEM) for gem, taken in enumerate(tokens) if taken]
        terms[action] = [seat(TAKE_ONE + len(gems) - 1), *gems]
    for gem in range(GEMS):
        terms[actions.TAKE_TWO + gem] = [Output("gems", gem, TAKE_PAIR)]
        terms[actions.RETURN + gem] = [Output("gems", gem, RETURN_GEM)]
        terms[actions.BOX + gem] = [Output("gems", gem, BOX_GEM)]
    for slot in range(TABLE_SLOTS):
        terms[actions.RESERVE + slot] = [Output("cards", slot, RESERVE_CARD)]
    for slot in range(CARD_SLOTS):
        terms[actions.BUY + slot] = [Output("cards", slot, BUY_CARD)]
    for deck in range(DECKS):
        terms[actions.RESERVE_BLIND + deck] = [seat(RESERVE_DECK + deck)]
    return terms


LOGIT_TERMS = _logit_terms()
"""An action that is not listed has a logit of zero."""
