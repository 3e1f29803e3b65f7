"""Says which of the network's outputs add up to the logit of each action with expansions."""

from splendor.engine.expansions import actions
from splendor.engine.expansions.position import CARD_SLOTS, TABLE_SLOTS
from splendor.engine.game import actions as base
from splendor.engine.network import outputs
from splendor.engine.network.outputs import Output
from splendor.rules.pieces import DECKS, GEMS

FREE_CARD, PLACE_ON_CARD, LIFT_FROM_CARD, REMOVE_FROM_CARD = range(2, 6)
EXTRA_GEM, COPY_GEM = range(4, 6)


def _logit_terms() -> dict[int, list[Output]]:
    terms = {action: outputs.LOGIT_TERMS[action] for action in range(base.RESERVE)}
    for deck in DECKS.values():
        level = base.RESERVE_BLIND + deck.level - 1
        terms[actions.RESERVE_BLIND + deck.row] = outputs.LOGIT_TERMS[level]
    for first, head, rows, column in (
        (actions.BUY, "cards", CARD_SLOTS, outputs.BUY_CARD),
        (actions.RESERVE, "cards", TABLE_SLOTS, outputs.RESERVE_CARD),
        (actions.FREE, "cards", TABLE_SLOTS, FREE_CARD),
        (actions.PLACE, "cards", TABLE_SLOTS, PLACE_ON_CARD),
        (actions.LIFT, "cards", TABLE_SLOTS, LIFT_FROM_CARD),
        (actions.REMOVE, "cards", TABLE_SLOTS, REMOVE_FROM_CARD),
        (actions.RETURN, "gems", len(GEMS), outputs.RETURN_GEM),
        (actions.GEM, "gems", len(GEMS), EXTRA_GEM),
        (actions.COPY, "gems", len(GEMS), COPY_GEM),
    ):
        terms |= {first + row: [Output(head, row, column)] for row in range(rows)}
    return terms


LOGIT_TERMS = _logit_terms()
