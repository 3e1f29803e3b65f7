"""The principal variation: what a search expects to be played."""

from typing import Any

import numpy as np

from splendor.engine.compile.jit import entry
from splendor.engine.game import convert
from splendor.engine.game.actions import ACTIONS
from splendor.engine.game.position import OVER, Position
from splendor.engine.search.tree import NO_NODE, Tree, key_of, slot_for

LONGEST = 40
LEAST_VISITS = 3
"""An action with fewer is a prior, and no result of the search."""


def variation(tree: Tree, first: int) -> list[int]:
    """From this action of the root on, the most visited over all guesses at the hidden cards.

    The line holds for some of the guesses. Where it takes a card that is not known yet, it is of no
    use beyond that point.
    """
    guesses: Any = tree.guesses
    positions, line = list(guesses.copy()), [first]
    while len(line) < LONGEST:
        for position in positions:
            convert.play(position, line[-1])
        numbers = [NO_NODE if p["step"] == OVER else _node_of(tree, p) for p in positions]
        visits = np.zeros(ACTIONS, np.int64)
        for number in set(numbers) - {NO_NODE}:
            visits[tree.actions[_edges(tree, number)]] += tree.visits[_edges(tree, number)]
        if visits.max() < LEAST_VISITS:
            break
        line.append(int(visits.argmax()))
        positions = [
            position
            for position, number in zip(positions, numbers)
            if number != NO_NODE and line[-1] in tree.actions[_edges(tree, number)]
        ]
    return line


def _edges(tree: Tree, number: int) -> slice:
    node: Any = tree.nodes[number]
    return slice(node["first_edge"], node["first_edge"] + node["edges"])


@entry
def _node_of(tree: Tree, position: Position) -> int:
    tree.scratch[0] = position
    return int(tree.lookup[slot_for(tree, key_of(tree.scratch_words))])
