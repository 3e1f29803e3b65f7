"""Monte Carlo tree search over a few guesses at the hidden cards, with a value for each seat."""

import math

import numpy as np

from splendor.engine.compile.jit import (
    Array,
    count_bits,
    entry,
    kernel,
    lowest_bit,
    routine,
    spliced,
)
from splendor.engine.game.counts import total
from splendor.engine.game.legal import first_action
from splendor.engine.game.position import OVER, SEATS, Position
from splendor.engine.game.rng import guess_hidden
from splendor.engine.game.turn import bonuses_lacking, play, tokens_left
from splendor.engine.network.forward import judge, weigh
from splendor.engine.search.heuristic import appraise, suggest
from splendor.engine.search.tactics import sound_actions, usual_actions
from splendor.engine.search.tree import DEEPEST, MOST_EDGES, NO_NODE, Tree, key_of, slot_for
from splendor.rules.pieces import GOLD

ROOT = 0
HASTE = 0.0005
"""The value lost with each turn before the end, so that a won game is not dragged out."""
SOLO_WIN, SOLO_LOSS = 0.75, 0.35
"""The least that a won solo game is worth, and the most that a lost one is."""


@entry
def begin(tree: Tree, root: Position) -> None:
    """Forget the last search, and start one for the mover of `root`."""
    ledger = tree.ledger
    ledger.nodes, ledger.edges, ledger.simulations = 0, 0, 0
    for seat in range(SEATS):
        ledger.totals[seat] = 0
    for slot in range(len(tree.lookup)):
        tree.lookup[slot] = NO_NODE
    for guess in range(len(tree.guesses)):
        tree.guesses[guess] = root
        guess_hidden(tree.guesses[guess], root.mover, tree.dice)
    ledger.root_actions = sound_actions(root, tree.scratch, tree.dice)


@entry
def simulate(tree: Tree, simulations: int) -> None:
    if tree.ledger.nodes == 0:  # Not in `begin`, which would compile the network once more.
        _expand(tree, tree.guesses[0], tree.ledger.root_actions, int(np.int64(0)))
    for _ in range(simulations):
        depth = _descend(tree)
        for step in range(depth):
            node, edge = tree.nodes[tree.path[step, 0]], tree.path[step, 1]
            value = tree.values[node.mover]
            node.visits += 1
            node.total += value
            tree.visits[edge] += 1
            tree.totals[edge] += value
        for seat in range(SEATS):
            tree.ledger.totals[seat] += tree.values[seat]
        tree.ledger.simulations += 1


@spliced
def _descend(tree: Tree) -> int:
    """Walk to a new position or the end, leave its values in the tree, and return the depth."""
    tree.scratch[0] = tree.guesses[tree.ledger.simulations % len(tree.guesses)]
    position, node, depth = tree.scratch[0], int(np.int64(ROOT)), 0
    while True:
        edge = _most_urgent(tree, node)
        tree.path[depth, 0], tree.path[depth, 1] = node, edge
        depth += 1
        play(position, int(np.int64(tree.actions[edge])))
        if position.step == OVER:
            _score(position, position.turn - tree.guesses[0].turn, tree.values)
            return depth
        key = key_of(tree.scratch_words)
        slot = slot_for(tree, key)
        node = tree.lookup[slot]
        if node == NO_NODE or depth == DEEPEST:
            added = _expand(tree, position, usual_actions(position), key)
            if node == NO_NODE:
                tree.lookup[slot] = added
            return depth


@kernel
def _most_urgent(tree: Tree, number: int) -> int:
    """The edge with the best value so far plus a bonus for being promising and little tried."""
    node = tree.nodes[number]
    curiosity = tree.ledger.exploration * math.sqrt(node.visits)
    untried = node.total / node.visits - tree.ledger.wariness
    best, chosen = -math.inf, 0
    for edge in range(node.first_edge, node.first_edge + node.edges):
        visits = tree.visits[edge]
        value = tree.totals[edge] / visits if visits else untried
        urgency = value + curiosity * tree.priors[edge] / (visits + 1)
        if urgency > best:
            best, chosen = urgency, edge
    return chosen


@routine
def _expand(tree: Tree, position: Position, bits: int, key: int) -> int:
    """Judge a position, and make it a node with these actions if there is room."""
    ledger = tree.ledger
    first, end = ledger.edges, ledger.edges + count_bits(bits)
    for edge in range(first, end):
        tree.actions[edge] = first_action(position) + lowest_bit(bits)
        tree.visits[edge], tree.totals[edge] = 0, 0
        bits &= bits - 1
    priors = tree.priors[first:end]
    if ledger.learned:
        judge(position, tree.weights, tree.sights, tree.layers, tree.values)
        weigh(tree.weights, tree.layers[position.mover], tree.actions[first:end], priors)
    else:
        appraise(position, tree.values)
        suggest(position, tree.actions[first:end], priors)
    if ledger.nodes == len(tree.nodes) or end + MOST_EDGES > len(tree.actions):
        return NO_NODE

    weight = np.float32(0)
    for index in range(len(priors)):
        weight += priors[index]
    for index in range(len(priors)):
        priors[index] /= weight
    node = tree.nodes[ledger.nodes]
    node.key, node.mover, node.first_edge, node.edges = key, position.mover, first, end - first
    node.visits, node.total = 1, tree.values[position.mover]
    ledger.nodes += 1
    ledger.edges = end
    return ledger.nodes - 1


@kernel
def _score(position: Position, turns_away: int, values: Array) -> None:
    """A shared win is split."""
    if position.players == 1:
        values[0] = _solo_merit(position)
        return
    doubt = min(0.05, HASTE * turns_away)
    for seat in range(position.players):
        share = (position.winners >> seat & 1) / count_bits(position.winners)
        values[seat] = share + doubt * (1 - 2 * share)


@kernel
def _solo_merit(position: Position) -> float:
    """Graded, so that there is still something to play for when the result is all but sure."""
    fewest_cards = position.bonus_goal * GOLD
    if position.winners:
        spare = fewest_cards + 20 - position.turn if fewest_cards else tokens_left(position)
        return SOLO_WIN + (1 - SOLO_WIN) * min(1.0, max(0, spare) / 15)
    scored = min(position.points[0], position.points_goal) + 1
    owned = fewest_cards - total(bonuses_lacking(position)) + 1
    progress = scored / (position.points_goal + 1) * owned / (fewest_cards + 1)
    return SOLO_LOSS * progress * progress
