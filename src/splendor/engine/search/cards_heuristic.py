"""A heuristic for the goal `cards` that uses the order of the decks, which the network cannot see.

Where one gem's cheap cards lie deep, the rows fill with cards that cost that gem and play stalls.
To foresee that, it counts the tokens needed to reach the goal by always buying the cheapest card.
"""

from typing import Any

from splendor.engine.compile.jit import Array, entry, kernel
from splendor.engine.game.actions import BUY
from splendor.engine.game.counts import Counts, lacking, total
from splendor.engine.game.pieces import COST, NOTHING
from splendor.engine.game.position import CARD_SLOTS, Position, card_in
from splendor.engine.game.turn import bonuses_lacking, play
from splendor.engine.search.beam_kernels import Workspace, evaluate_all

VALUE_PER_TOKEN = 0.04


def evaluate_with_card_costs(workspace: Workspace, positions: Any, values: Array) -> None:
    evaluate_all(workspace, positions, values)
    subtract_card_costs(workspace, positions, values)


@entry
def subtract_card_costs(workspace: Workspace, positions: Any, values: Array) -> None:
    for index in range(len(positions)):
        workspace.scratch[0] = positions[index]
        position = workspace.scratch[0]
        while bonuses_lacking(position):
            cheapest = 0
            for slot in range(CARD_SLOTS):
                if total(_price(position, slot)) < total(_price(position, cheapest)):
                    cheapest = slot
            if card_in(position, 0, cheapest) == NOTHING:
                break
            position.tokens[0], position.bank = _price(position, cheapest), 0
            values[index] -= VALUE_PER_TOKEN * total(position.tokens[0])
            play(position, BUY + cheapest)


@kernel
def _price(position: Position, slot: int) -> Counts:
    return lacking(COST[card_in(position, 0, slot)], position.bonuses[0])
