"""Monte Carlo tree search over changing guesses at the hidden cards, with a value for each seat.

It imports the expansions' heuristic and tactics only so that they replace the base game's kernels.
"""

import math

import numpy as np

from splendor.engine.compile.jit import (
    Array,
    count_bits,
    entry,
    inlined,
    kernel,
    lowest_bit,
    routine,
)
from splendor.engine.game.counts import total
from splendor.engine.game.legal import Actions
from splendor.engine.game.position import OVER, SEATS, Position
from splendor.engine.game.turn import bonuses_lacking, play, tokens_left
from splendor.engine.search import expansion_heuristic, expansion_tactics  # noqa: F401
from splendor.engine.search.evaluations import evaluate_cached
from splendor.engine.search.heuristic import evaluate_heuristic, fill_heuristic_priors
from splendor.engine.search.hidden_cards import guess_hidden
from splendor.engine.search.tactics import root_actions, search_actions
from splendor.engine.search.tree import DEEPEST, NO_NODE, ROOT, Tree, clear, key_of, slot_for
from splendor.rules.pieces import GOLD

TURN_DISCOUNT = 0.0005
"""A win loses this much value for each turn that it takes, so that it is not dragged out."""
SOLO_WIN, SOLO_LOSS = 0.75, 0.35
"""A won solo game is worth at least `SOLO_WIN`, and a lost one at most `SOLO_LOSS`."""
_HALF_WAY = 1000
"""After this many visits, a node's exploration is half-way between its early and its full size."""


@entry
def begin(tree: Tree, root: Position, continues: bool) -> None:
    """Starts a search for the mover of `root`.

    If it `continues` that seat's last search, and the tree has this position, the nodes are kept.
    """
    header = tree.header
    header.simulations, header.guesses = 0, 0
    for seat in range(SEATS):
        header.totals[seat] = 0
    for guess in range(len(tree.guesses)):
        tree.guesses[guess] = root
    _guess_anew(tree)
    tree.scratch[0] = tree.guesses[0]
    key = key_of(tree.scratch[0], tree.scratch_words)
    clear(tree, continues and tree.lookup[slot_for(tree, key)] != NO_NODE)
    header.turn, tree.nodes[ROOT].visits = root.turn, 0
    kept = header.root_actions
    kept[0], kept[1], kept[2], kept[3] = root_actions(root, tree.scratch)


@entry
def simulate(tree: Tree, simulations: int) -> None:
    if not tree.nodes[ROOT].visits:  # In `begin`, this would compile the network a second time.
        _expand_root(tree)
    for _ in range(simulations):
        if tree.header.simulations == tree.header.guess_simulations * tree.header.guesses:
            _guess_anew(tree)
        depth = _descend(tree)
        for step in range(depth):
            node, edge = tree.nodes[tree.path[step, 0]], tree.path[step, 1]
            value = tree.values[node.mover]
            node.used = tree.header.turn
            node.visits += 1
            node.total += value
            tree.visits[edge] += 1
            recency = tree.header.recency
            share = (1 + recency) / (tree.visits[edge] + recency)
            tree.means[edge] += share * (value - tree.means[edge])
        for seat in range(SEATS):
            tree.header.totals[seat] += tree.values[seat]
        tree.header.simulations += 1


@kernel
def _expand_root(tree: Tree) -> None:
    """Evaluates the root, and puts it in the place that `clear` left before the other nodes."""
    header = tree.header
    nodes, kept = header.nodes + 0, header.root_actions
    header.nodes = ROOT
    tree.scratch[0] = tree.guesses[0]
    root = tree.scratch[0]
    _expand(tree, root, (kept[0], kept[1], kept[2], kept[3]), key_of(root, tree.scratch_words))
    header.nodes = nodes
    _inherit_visits(tree)


@kernel
def _inherit_visits(tree: Tree) -> None:
    """Gives the root what the last search found in the same position.

    Without that, one unlucky result from deep in a kept branch could discredit its action.
    """
    root = tree.nodes[ROOT]
    number = tree.lookup[slot_for(tree, root.key)]
    if number != NO_NODE:
        known = tree.nodes[number]
        root.visits, root.total = known.visits, known.total
        for old in range(known.first_edge, known.first_edge + known.edges):
            for edge in range(root.first_edge, root.first_edge + root.edges):
                if tree.actions[edge] == tree.actions[old]:
                    tree.visits[edge], tree.means[edge] = tree.visits[old], tree.means[old]


@routine
def _guess_anew(tree: Tree) -> None:
    for guess in range(len(tree.guesses)):
        guess_hidden(tree.guesses[guess], tree.header.guesses, tree.orders, tree.rng)
        tree.header.guesses += 1


@inlined
def _descend(tree: Tree) -> int:
    """Walks down to a new position or the end, fills `tree.values`, and returns the depth."""
    position, node, depth = tree.scratch[0], ROOT, 0
    while True:
        edge = _select_edge(tree, node)
        if not depth:  # Each action meets the same guesses in the same order.
            tree.scratch[0] = tree.guesses[tree.visits[edge] % len(tree.guesses)]
        tree.path[depth, 0], tree.path[depth, 1] = node, edge
        depth += 1
        play(position, tree.actions[edge])
        if position.step == OVER:
            _score(position, position.turn - tree.guesses[0].turn, tree.values)
            return depth
        key = key_of(position, tree.scratch_words)
        slot = slot_for(tree, key)
        node = tree.lookup[slot]
        if node == NO_NODE or depth == DEEPEST:
            added = _expand(tree, position, search_actions(position), key)
            if node == NO_NODE:
                tree.lookup[slot] = added
            return depth


@kernel
def _select_edge(tree: Tree, number: int) -> int:
    """Chooses an edge by PUCT: its mean value, plus a bonus for a high prior and few visits."""
    node = tree.nodes[number]
    share = (node.visits + tree.header.early_exploration * _HALF_WAY) / (node.visits + _HALF_WAY)
    exploration = tree.header.exploration * share * math.sqrt(node.visits)
    first_play_value = node.total / node.visits - tree.header.fpu_reduction
    best, chosen = -math.inf, 0
    for edge in range(node.first_edge, node.first_edge + node.edges):
        visits = tree.visits[edge]
        value = tree.means[edge] if visits else first_play_value
        puct = value + exploration * tree.priors[edge] / (visits + 1)
        if puct > best:
            best, chosen = puct, edge
    return chosen


@routine
def _expand(tree: Tree, position: Position, actions: Actions, key: int) -> int:
    """Evaluates a position, and makes it a node with these actions if there is room."""
    header = tree.header
    first = header.edges + 0
    end = _add_edges(tree, _add_edges(tree, first, actions[0], actions[1]), actions[2], actions[3])
    choices, priors = tree.actions[first:end], tree.priors[first:end]
    if header.use_network:
        evaluate_cached(
            tree.cache, position, key ^ actions[1], tree.network, choices, tree.values, priors
        )
    else:
        evaluate_heuristic(position, tree.values)
        fill_heuristic_priors(position, choices, priors)
    if header.nodes == len(tree.nodes) or end + header.most_edges > len(tree.actions):
        return NO_NODE

    weight = np.float32(0)
    for index in range(len(priors)):
        weight += priors[index]
    for index in range(len(priors)):
        priors[index] /= weight
    node = tree.nodes[header.nodes]
    node.key, node.mover, node.first_edge, node.edges = key, position.mover, first, end - first
    node.visits, node.total = 1, tree.values[position.mover]
    node.used = header.turn
    header.nodes += 1
    header.edges = end
    return header.nodes - 1


@kernel
def _add_edges(tree: Tree, first: int, first_action: int, bits: int) -> int:
    """Writes an edge for each action of a run, and returns the place after the last."""
    end = first + count_bits(bits)
    for edge in range(first, end):
        tree.actions[edge] = first_action + lowest_bit(bits)
        tree.visits[edge], tree.means[edge] = 0, 0
        bits &= bits - 1
    return end


@kernel
def _score(position: Position, turns_away: int, values: Array) -> None:
    """Fills `values` for a finished game. A shared win is split."""
    if position.players == 1:
        values[0] = _solo_value(position)
        return
    discount = min(0.05, TURN_DISCOUNT * turns_away)
    for seat in range(position.players):
        share = (position.winners >> seat & 1) / count_bits(position.winners)
        values[seat] = share + discount * (1 - 2 * share)


@kernel
def _solo_value(position: Position) -> float:
    """Values a win by its speed and a loss by how close it came, so that play stays purposeful."""
    fewest_cards = position.bonus_goal * GOLD
    if position.winners:
        spare = fewest_cards + 20 - position.turn if fewest_cards else tokens_left(position)
        return SOLO_WIN + (1 - SOLO_WIN) * min(1.0, max(0, spare) / 15)
    scored = min(position.points[0], position.points_goal) + 1
    owned = fewest_cards - total(bonuses_lacking(position)) + 1
    progress = scored / (position.points_goal + 1) * owned / (fewest_cards + 1)
    return SOLO_LOSS * progress * progress
