"""A second opinion for the goal `cards`, from the decks, which the network cannot see.

Where one gem's cheap cards lie deep, the rows fill with cards that cost that gem and play stalls.
The toll foresees that: it is the tokens that buying the cheapest card, again and again, would take.
"""

from typing import Any

from splendor.engine.compile.jit import Array, entry, kernel
from splendor.engine.game.actions import BUY
from splendor.engine.game.counts import Counts, lacking, total
from splendor.engine.game.pieces import COST, NOTHING
from splendor.engine.game.position import CARD_SLOTS, Position, card_in
from splendor.engine.game.turn import bonuses_lacking, play
from splendor.engine.search.beam_kernels import Desk, rate

MERIT_PER_TOKEN = 0.04


def rate_with_toll(desk: Desk, positions: Any, merits: Array) -> None:
    rate(desk, positions, merits)
    _charge(desk, positions, merits)


@entry
def _charge(desk: Desk, positions: Any, merits: Array) -> None:
    for index in range(len(positions)):
        desk.scratch[0] = positions[index]
        position = desk.scratch[0]
        while bonuses_lacking(position):
            cheapest = 0
            for slot in range(CARD_SLOTS):
                if total(_price(position, slot)) < total(_price(position, cheapest)):
                    cheapest = slot
            if card_in(position, 0, cheapest) == NOTHING:
                break
            position.tokens[0], position.bank = _price(position, cheapest), 0
            merits[index] -= MERIT_PER_TOKEN * total(position.tokens[0])
            play(position, BUY + cheapest)


@kernel
def _price(position: Position, slot: int) -> Counts:
    return lacking(COST[card_in(position, 0, slot)], position.bonuses[0])
