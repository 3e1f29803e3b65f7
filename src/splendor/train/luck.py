"""Measures the luck of a draw: the value after it, minus the mean over all possible cards.

Luck averages zero for any network. Subtracting it from a result therefore keeps the mean and
removes much of the noise. Statisticians call this a control variate.
"""

from typing import Any

import numpy as np

from splendor.engine.compile.jit import Array, entry
from splendor.engine.game import convert
from splendor.engine.game.expansions.position import KEEPING
from splendor.engine.game.layouts import BASE, Layout
from splendor.engine.game.pieces import DECK_START
from splendor.engine.game.position import OVER, SEATS, Position
from splendor.engine.game.turn import play
from splendor.engine.network.forward import evaluate
from splendor.engine.network.weights import Network, blank
from splendor.engine.search.beam_kernels import Workspace, new_workspace
from splendor.rules.moves import Move
from splendor.rules.state import State


def judge_of_luck(weights: Network | None, layout: Layout = BASE) -> Workspace:
    """Returns a workspace for measuring luck. With no weights, all luck is zero."""
    return new_workspace(weights or blank(), exact=False, layout=layout)


def play_with_luck(workspace: Workspace, packed: Any, action: int) -> Array:
    """Plays the action, and returns each seat's luck in it."""
    luck = np.zeros(SEATS)
    _measure(workspace, packed, action, luck)
    return luck


def luck_of(workspace: Workspace, state: State, move: Move) -> Array:
    """Returns each seat's luck in the cards that this move draws."""
    packed, luck = convert.pack(state), np.zeros(SEATS)
    for action in convert.actions_of(move, state, packed):
        luck += play_with_luck(workspace, packed, action)
    return luck


@entry
def _measure(workspace: Workspace, position: Position, action: int, luck: Array) -> None:
    workspace.scratch[1] = position
    before, trial = workspace.scratch[1], workspace.scratch[0]
    play(position, action)
    for deck in range(len(position.left)):
        cards = before.left[deck]
        # The network does not see two offered cards, so it would find no luck in them.
        if position.left[deck] >= cards or position.step in (OVER, KEEPING):
            continue
        top = DECK_START[deck] + cards - 1
        for depth in range(cards):
            workspace.scratch[0] = before
            trial.decks[top] = before.decks[top - depth]
            play(trial, action)
            values = workspace.values
            evaluate(trial, workspace.network, values)
            for seat in range(position.players):
                luck[seat] += values[seat] * ((depth == 0) - 1 / cards)
