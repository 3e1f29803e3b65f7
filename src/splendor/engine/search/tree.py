"""The memory of one search. Nodes are found by position, so lines that meet share their work."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from splendor.engine.compile.jit import (
    Array,
    Byte,
    Float64,
    Int32,
    Int64,
    kernel,
    layout_of,
    records,
)
from splendor.engine.game.actions import KEEP
from splendor.engine.game.position import POSITION, SEATS, SHOWN_BYTES, Position
from splendor.engine.game.rng import Dice, new_dice, scramble
from splendor.engine.network.features import SIGHT, Sight
from splendor.engine.network.forward import LAYERS, WEIGHTS, Layers, Weights
from splendor.engine.search.tactics import SCRATCH

DEEPEST = 256
NO_NODE = -1
MOST_EDGES = KEEP
_USUAL_EDGES = 16


class Node:
    key: Int64
    first_edge: Int32
    edges: Byte
    mover: Byte
    visits: Int32
    total: Float64
    """The sum of the mover's values over all visits."""


class Ledger:
    nodes: Int32
    edges: Int32
    simulations: Int64
    root_actions: Int64
    exploration: Float64
    wariness: Float64
    learned: Byte
    totals: Annotated[list[float], "f8", SEATS]
    """Each seat's values at the root, summed."""


class Tree(NamedTuple):
    ledger: Ledger
    lookup: Array
    """A hash table of node numbers."""
    nodes: list[Node]
    # The edges, each node's side by side.
    actions: Array
    priors: Array
    visits: Array
    totals: Array
    # LiveTable to work in.
    guesses: list[Position]
    """The root, with the hidden cards dealt in a few ways."""
    scratch: list[Position]
    scratch_words: Array
    """The first of `scratch` as plain integers, for hashing."""
    path: Array
    values: Array
    dice: Dice
    # The network, if the ledger says `learned`.
    weights: Weights
    sights: list[Sight]
    layers: list[Layers]


NODE, LEDGER = layout_of(Node), layout_of(Ledger)
_BYTES_A_NODE = NODE.itemsize + 4 * 4 + _USUAL_EDGES * (1 + 4 + 4 + 8)
_NO_WEIGHTS = records(WEIGHTS, 1)[0]


class Style(NamedTuple):
    """How to search."""

    weights: Weights | None = None
    """The network, or None for the hand-written intuition."""
    exploration: float = 1.0
    wariness: float = 0.05
    """An action not yet tried is taken to be this much worse than its node."""
    guesses: int = 8
    """How many deals of the hidden cards the simulations are shared among."""
    megabytes: int = 256


def new_tree(simulations: int, style: Style, seed: int) -> Tree:
    """LiveTable for this many simulations, within the cap. A full tree searches on without growing."""
    nodes = max(2, min(2 * simulations + 2, style.megabytes * 10**6 // _BYTES_A_NODE))
    edges = nodes * _USUAL_EDGES + 2 * MOST_EDGES
    ledger = records(LEDGER, 1)[0]
    ledger["exploration"], ledger["wariness"] = style.exploration, style.wariness
    ledger["learned"] = style.weights is not None
    scratch = records(POSITION, SCRATCH)
    unwritten: Any = np.empty  # Untouched pages cost no memory.
    return Tree(
        ledger=ledger,
        lookup=unwritten(1 << (2 * nodes - 1).bit_length(), np.int32),
        nodes=unwritten(nodes, NODE),
        actions=unwritten(edges, np.int8),
        priors=unwritten(edges, np.float32),
        visits=unwritten(edges, np.int32),
        totals=unwritten(edges, np.float64),  # A float32 would stop adding in a long search.
        guesses=records(POSITION, style.guesses),
        scratch=scratch,
        scratch_words=scratch.view(np.int64)[: SHOWN_BYTES // 8],
        path=np.zeros((DEEPEST, 2), np.int64),
        values=np.zeros(SEATS, np.float64),
        dice=new_dice(seed),
        weights=_NO_WEIGHTS if style.weights is None else style.weights,
        sights=records(SIGHT, SEATS),
        layers=records(LAYERS, SEATS),
    )


@kernel
def key_of(words: Array) -> int:
    key = 0
    for place in range(SHOWN_BYTES // 8):
        key ^= scramble(words[place] ^ _SALTS[place])
    return key


_SALTS = np.arange(1, SHOWN_BYTES // 8 + 1, dtype=np.int64) * 0x2545F4914F6CDD1D


@kernel
def slot_for(tree: Tree, key: int) -> int:
    """Where in the lookup this key is, or belongs."""
    slot = key & len(tree.lookup) - 1
    while tree.lookup[slot] != NO_NODE and tree.nodes[tree.lookup[slot]].key != key:
        slot = slot + 1 & len(tree.lookup) - 1
    return slot
