"""The memory of one search. Nodes are found by position, so lines that meet share their work."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from splendor.engine.actions import KEEP
from splendor.engine.chance import Dice, new_dice, scramble
from splendor.engine.jit import Array, Byte, Float32, Int32, Int64, kernel, layout_of, records
from splendor.engine.position import POSITION, SEATS, SHOWN_BYTES, Position
from splendor.engine.tactics import SCRATCH

DEFAULT_MEGABYTES = 256
DEEPEST = 256
NO_NODE = -1
MOST_EDGES = KEEP
_USUAL_EDGES = 16


class Node:
    key: Int64
    first_edge: Int32
    edges: Byte
    mover: Byte
    visits: Float32
    total: Float32
    """The sum of the mover's values over all visits."""


class Ledger:
    nodes: Int32
    edges: Int32
    simulations: Int64
    exploration: Float32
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
    # Room to work in.
    guesses: list[Position]
    """The root, with the hidden cards dealt in a few ways."""
    scratch: list[Position]
    scratch_words: Array
    """The first of `scratch` as plain integers, for hashing."""
    path: Array
    values: Array
    dice: Dice


NODE, LEDGER = layout_of(Node), layout_of(Ledger)
_BYTES_A_NODE = NODE.itemsize + 4 * 4 + _USUAL_EDGES * (1 + 3 * 4)


def new_tree(simulations: int, guesses: int, seed: int, megabytes: int = DEFAULT_MEGABYTES) -> Tree:
    """Room for this many simulations, within the cap. A full tree searches on without growing."""
    nodes = max(2, min(2 * simulations + 2, megabytes * 10**6 // _BYTES_A_NODE))
    edges = nodes * _USUAL_EDGES + 2 * MOST_EDGES
    scratch = records(POSITION, SCRATCH)
    unwritten: Any = np.empty  # Untouched pages cost no memory.
    return Tree(
        ledger=records(LEDGER, 1)[0],
        lookup=unwritten(1 << (2 * nodes - 1).bit_length(), np.int32),
        nodes=unwritten(nodes, NODE),
        actions=unwritten(edges, np.int8),
        priors=unwritten(edges, np.float32),
        visits=unwritten(edges, np.float32),
        totals=unwritten(edges, np.float32),
        guesses=records(POSITION, guesses),
        scratch=scratch,
        scratch_words=scratch.view(np.int64)[: SHOWN_BYTES // 8],
        path=np.zeros((DEEPEST, 2), np.int64),
        values=np.zeros(SEATS, np.float64),
        dice=new_dice(seed),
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
