"""The memory of one search. Nodes are looked up by position, so transpositions share a node."""

from typing import Annotated, Any, NamedTuple

import numpy as np

from splendor.engine.compile.jit import (
    Array,
    Byte,
    Float64,
    Int16,
    Int32,
    Int64,
    kernel,
    layout_of,
    overridable,
    overrides,
    records,
    routine,
)
from splendor.engine.game.layouts import BASE, EXPANDED, Layout
from splendor.engine.game.position import SEATS, SHOWN_BYTES, Position, shown_bytes
from splendor.engine.game.rng import Rng, new_rng, scramble
from splendor.engine.network.program import Evaluator
from splendor.engine.network.weights import Network, unused_evaluator
from splendor.engine.search.evaluations import Evaluation, evaluation_cache
from splendor.engine.search.tactics import SCRATCH
from splendor.rules.pieces import CARDS, DECKS

DEEPEST = 256
ROOT, NO_NODE = 0, -1
_USUAL_EDGES = {BASE: 16, EXPANDED: 24}


class Node:
    key: Int64
    first_edge: Int32
    edges: Byte
    mover: Byte
    used: Int16
    """The last search that passed through this node had its root at this turn."""
    visits: Int32
    total: Float64
    """This is the sum of the mover's values over all visits."""


class Header:
    """A tree's counters and settings, in a record that compiled code can change."""

    nodes: Int32
    edges: Int32
    simulations: Int64
    guesses: Int64
    """This many guesses at the hidden cards have been made so far."""
    turn: Int16
    """This is the turn of the root."""
    root_actions: Annotated[list[int], "i8", 4]
    most_edges: Byte
    """No node has more edges than this."""
    exploration: Float64
    early_exploration: Float64
    fpu_reduction: Float64
    recency: Float64
    guess_simulations: Int64
    use_network: Byte
    totals: Annotated[list[float], "f8", SEATS]
    """These are the sums of each seat's values at the root."""


class Tree(NamedTuple):
    header: Header
    lookup: Array
    """This hash table maps a position's key to its node."""
    nodes: list[Node]
    # These arrays hold the edges. The edges of one node are adjacent.
    actions: Array
    priors: Array
    visits: Array
    means: Array
    # Scratch space.
    guesses: list[Position]
    """Each guess is the root with the hidden cards dealt in a different way."""
    orders: Array
    scratch: list[Position]
    scratch_words: Array
    """This is the first of `scratch` seen as plain integers, for hashing."""
    path: Array
    values: Array
    rng: Rng
    cache: list[Evaluation]
    network: Evaluator
    """The search uses this only if the header says `use_network`."""


NODE, HEADER = layout_of(Node), layout_of(Header)


class SearchConfig(NamedTuple):
    """The settings of a search."""

    weights: Network | None = None
    """With None, the heuristic is used in place of a network."""
    exploration: float = 1.0
    early_exploration: float = 1.0
    """A new node has only this share of the exploration, and gains the rest with its visits."""
    fpu_reduction: float = 0.05
    """First-play urgency: an untried action is taken to be this much worse than its node."""
    recency: float = 0
    """An action's n-th visit is weighted by about n to this power, as later play is better."""
    guesses: int = 8
    """The simulations are shared among this many guesses at the hidden cards at a time."""
    guess_simulations: int = 128
    """A guess is replaced after this many simulations, before the tree can learn its cards."""
    megabytes: int = 256


def new_tree(
    simulations: int,
    config: SearchConfig,
    seed: int,
    shares_cache: bool = False,
    layout: Layout = BASE,
) -> Tree:
    """Allocates a tree for this many simulations, up to the cap. A full tree stops growing."""
    bytes_a_node = NODE.itemsize + 4 * 4 + _USUAL_EDGES[layout] * (1 + 4 + 4 + 8)
    nodes = max(2, min(2 * simulations + 2, config.megabytes * 10**6 // bytes_a_node))
    edges = nodes * _USUAL_EDGES[layout] + 2 * layout.most_choices
    header = records(HEADER, 1)[0]
    header["most_edges"] = layout.most_choices
    header["exploration"], header["fpu_reduction"] = config.exploration, config.fpu_reduction
    header["guess_simulations"], header["recency"] = config.guess_simulations, config.recency
    header["early_exploration"] = config.early_exploration
    header["use_network"] = config.weights is not None
    scratch = records(layout.position, SCRATCH)
    unwritten: Any = np.empty  # Untouched pages cost no memory.
    return Tree(
        header=header,
        lookup=unwritten(1 << (2 * nodes - 1).bit_length(), np.int32),
        nodes=unwritten(nodes, NODE),
        actions=unwritten(edges, np.uint8),
        priors=unwritten(edges, np.float32),
        visits=unwritten(edges, np.int32),
        means=unwritten(edges, np.float64),  # A float32 would stop moving in a long search.
        guesses=records(layout.position, config.guesses),
        orders=np.zeros((len(DECKS), len(CARDS)), np.uint8),
        scratch=scratch,
        scratch_words=scratch.view(np.int64)[: shown_bytes(layout.position) // 8],
        path=np.zeros((DEEPEST, 2), np.int64),
        values=np.zeros(SEATS, np.float64),
        rng=new_rng(seed),
        cache=evaluation_cache(shares_cache),
        network=config.weights.evaluator(layout) if config.weights else unused_evaluator(layout),
    )


_WORDS, _EXPANDED_WORDS = SHOWN_BYTES // 8, shown_bytes(EXPANDED.position) // 8
_SALTS = np.arange(1, _EXPANDED_WORDS + 1, dtype=np.int64) * 0x2545F4914F6CDD1D


@overridable
def _shown_words(position: Position) -> int:
    return _WORDS


@overrides(_shown_words, EXPANDED.position)
def _expanded_words(position: Position) -> int:
    return _EXPANDED_WORDS


@kernel
def key_of(position: Position, words: Array) -> int:
    """Hashes what a position shows. `words` is the same position seen as plain integers."""
    key = 0
    for place in range(_shown_words(position)):
        key ^= scramble(words[place] ^ _SALTS[place])
    return key


@kernel
def slot_for(tree: Tree, key: int) -> int:
    """Returns the slot of the hash table that holds this key, or where it would go."""
    slot = key & len(tree.lookup) - 1
    while tree.lookup[slot] != NO_NODE and tree.nodes[tree.lookup[slot]].key != key:
        slot = slot + 1 & len(tree.lookup) - 1
    return slot


@routine
def clear(tree: Tree, keeps_used: bool) -> None:
    """Drops the root and all other nodes, or all but those that were used in the last turn.

    The nodes that stay, and their edges, only ever move toward the front, so none is overwritten
    before it has moved. They fill at most half of the tree.
    """
    header = tree.header
    for slot in range(len(tree.lookup)):
        tree.lookup[slot] = NO_NODE
    nodes, edges = ROOT + 1, 0
    room = len(tree.actions) // 2 - 2 * header.most_edges  # Even a tiny tree must fit a new root.
    for number in range(nodes, header.nodes * keeps_used):
        node = tree.nodes[number]
        if 2 * nodes >= len(tree.nodes) or edges >= room:
            break
        if node.used == header.turn:
            for edge in range(node.first_edge, node.first_edge + node.edges):
                tree.actions[edges], tree.priors[edges] = tree.actions[edge], tree.priors[edge]
                tree.visits[edges], tree.means[edges] = tree.visits[edge], tree.means[edge]
                edges += 1
            node.first_edge = edges - node.edges
            tree.nodes[nodes] = node
            tree.lookup[slot_for(tree, node.key)] = nodes
            nodes += 1
    header.nodes, header.edges = nodes, edges
