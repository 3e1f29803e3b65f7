"""What a drawn card was worth, against all that might have come.

Its mean is zero whatever the network, so taking it out of a result leaves the same on average, with
far less noise: a control variate.
"""

from typing import Any

import numpy as np

from splendor.engine.compile.jit import Array, entry, records
from splendor.engine.game.pieces import DECK_START, DECKS
from splendor.engine.game.position import OVER, SEATS, Position
from splendor.engine.game.turn import play
from splendor.engine.network.forward import evaluate
from splendor.engine.network.layers import WEIGHTS
from splendor.engine.search.beam_kernels import Workspace, new_workspace


def judge_of_luck(weights: Any) -> Workspace:
    """With no network, no card is luckier than another."""
    return new_workspace(records(WEIGHTS, 1)[0] if weights is None else weights, exact=False)


def play_with_luck(workspace: Workspace, packed: Any, action: int) -> Array:
    """Plays the action, and returns each seat's luck in it."""
    luck = np.zeros(SEATS)
    _measure(workspace, packed, action, luck)
    return luck


@entry
def _measure(workspace: Workspace, position: Position, action: int, luck: Array) -> None:
    workspace.scratch[1] = position
    before, trial = workspace.scratch[1], workspace.scratch[0]
    play(position, action)
    for deck in range(DECKS):
        cards = before.left[deck]
        if position.left[deck] == cards or position.step == OVER:
            continue
        top = DECK_START[deck] + cards - 1
        for depth in range(cards):
            workspace.scratch[0] = before
            trial.decks[top] = before.decks[top - depth]
            play(trial, action)
            values = workspace.values
            evaluate(trial, workspace.weights, workspace.features, workspace.layers, values)
            for seat in range(position.players):
                luck[seat] += values[seat] * ((depth == 0) - 1 / cards)
