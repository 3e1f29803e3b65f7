"""Runs a search from Python within a budget, and reads its results."""

import time
from random import Random
from typing import Any, NamedTuple, cast

import numpy as np

from splendor.engine.compile.jit import Array, entry
from splendor.engine.game import convert
from splendor.engine.game.layouts import layout_in
from splendor.engine.game.position import Position
from splendor.engine.search.evaluations import ENTRIES
from splendor.engine.search.mcts import begin, simulate
from splendor.engine.search.tree import (
    NO_NODE,
    ROOT,
    SearchConfig,
    Tree,
    key_of,
    new_tree,
    slot_for,
)

_LEAST_SLICE, _SLICE = 16, 256
"""The clock, the lead and Ctrl-C are checked after a number of simulations between these."""
_NOISE = 8.0
"""This is the total concentration of the Dirichlet noise. A lower one favours fewer actions."""
_LEAST_PLAUSIBLE = 0.07
"""An action whose prior is below this share of the highest is never sampled."""
_FASTEST, _FASTEST_WITH_NETWORK = 1_500_000, 250_000
"""A timed search sizes its tree for twice this many simulations a second."""


class Budget(NamedTuple):
    """A number of simulations, which repeats exactly from a seed, or else a time in seconds."""

    simulations: int | None = None
    seconds: float = 0

    def part(self, share: float) -> "Budget":
        simulations = self.simulations and max(1, round(self.simulations * share))
        return Budget(simulations, self.seconds * share)


class ActionStats(NamedTuple):
    action: int
    visits: int
    value: float
    """This is the mover's chance to win after the action."""


class SearchRun:
    """One search. Unless it is timed, it shares its thread's cache and must stay on that thread."""

    def __init__(self, packed: Any, budget: Budget, config: SearchConfig, seed: int) -> None:
        self._budget = budget
        rate = _FASTEST if config.weights is None else _FASTEST_WITH_NETWORK
        room = budget.simulations or int(budget.seconds * rate)
        # A timed search has no cache, or it would gain from its opponent's work in the same thread.
        shares_cache = 0 < (budget.simulations or 0) <= ENTRIES
        self._tree = new_tree(room, config, seed, shares_cache, layout_in(packed))
        self.restart(packed)

    def restart(self, packed: Any) -> None:
        """Starts a new search of this position, in the same memory."""
        self._begin(packed, continues=False)

    def advance(self, packed: Any, budget: Budget) -> None:
        """Starts on a later decision of the same seat, and keeps what the tree knows about it."""
        self._budget = budget
        self._begin(packed, continues=True)

    def _begin(self, packed: Any, continues: bool) -> None:
        self._started = time.perf_counter()
        begin(self._tree, packed, continues)
        simulate(self._tree, 0)  # Evaluates the root.
        self._root = cast(Any, self._tree.nodes[ROOT])
        first = int(self._root["first_edge"])
        self._edges = slice(first, first + int(self._root["edges"]))
        self.simulations = 0

    def simulate(self, simulations: int) -> None:
        simulate(self._tree, simulations)
        self.simulations += simulations

    def decide(self) -> int:
        """Searches until the budget is spent or the best action is certain, and returns it."""
        visits = self._tree.visits[self._edges]
        while len(visits) > 1:
            second, first = np.sort(visits)[-2:]
            left = self._left()
            lead = int(first - second)
            if self.simulations and (lead > left or left <= 0):
                break
            until_certain = max(_LEAST_SLICE, (left - lead) // 2 + 1)
            self.simulate(max(1, min(_SLICE, left, until_certain)))
        return self.best().action

    def _left(self) -> int:
        if self._budget.simulations:
            return self._budget.simulations - self.simulations
        spent = max(1e-6, time.perf_counter() - self._started)
        return int((self.simulations or 16) * (self._budget.seconds / spent - 1))

    def best(self) -> ActionStats:
        """Returns the first of `ranked_actions`, more quickly."""
        tree = self._tree
        order = np.lexsort((-tree.means[self._edges], -tree.visits[self._edges]))
        edge = self._edges.start + order[0]
        return ActionStats(int(tree.actions[edge]), int(tree.visits[edge]), float(tree.means[edge]))

    def ranked_actions(self) -> list[ActionStats]:
        """Returns the root's actions, best first."""
        tree = self._tree
        edges = zip(*(a[self._edges].tolist() for a in (tree.actions, tree.visits, tree.means)))
        options = map(ActionStats._make, edges)
        return sorted(options, key=lambda option: (option.visits, option.value), reverse=True)

    def chances(self, movers: float | None = None) -> list[float]:
        """Returns each seat's value, given the mover's, which defaults to the best action's."""
        header: Any = self._tree.header
        movers = self.best().value if movers is None else movers
        others = header["totals"] + 1e-9
        others[self._root["mover"]] = 0
        chances: list[float] = (others * (1 - movers) / others.sum()).tolist()
        chances[self._root["mover"]] = movers
        return chances

    def variation(self, first: int) -> list[int]:
        return _principal_variation(self._tree, first)

    def sample_from_priors(self, rng: Random) -> int:
        """Draws an action from flattened priors, with no search. It is often not the best."""
        priors = self._tree.priors[self._edges]
        plausible = np.sqrt(priors) * (priors >= _LEAST_PLAUSIBLE * priors.max())
        return int(rng.choices(self._tree.actions[self._edges].tolist(), plausible.tolist())[0])

    def restrict_root(self, action: int) -> None:
        """Makes the search consider only this legal action. Call it before any simulation."""
        first = self._edges.start
        self._root["edges"], self._edges = 1, slice(first, first + 1)
        self._tree.actions[first] = action

    def add_root_noise(self, rng: np.random.Generator, share: float) -> None:
        """Mixes noise into the root's priors, so that self-play also tries unlikely actions."""
        priors = self._tree.priors[self._edges]
        priors += share * (rng.dirichlet(np.full(len(priors), _NOISE / len(priors))) - priors)


_LONGEST_LINE = 40
_LEAST_VISITS = 3
"""The expected line stops at an action with fewer visits, which reflects only its prior."""
_NO_EDGE = -1


def _principal_variation(tree: Tree, first: int) -> list[int]:
    """Returns the expected line after an action: the most visited actions over all guesses.

    The line is legal in some of the guesses. It means nothing beyond a point where it takes a card
    that is not yet known.
    """
    guesses: Any = tree.guesses
    positions, line = guesses.copy(), [first]
    while len(line) < _LONGEST_LINE:
        for position in positions:
            convert.play(position, line[-1])
        visits = np.full((len(positions), layout_in(guesses).searched_actions), _NO_EDGE, np.int64)
        nodes = np.zeros(len(positions), np.int64)
        _look_up(tree, positions, nodes, visits)
        _, distinct = np.unique(nodes, return_index=True)
        totals = visits[distinct].clip(min=0).sum(0)
        if totals.max() < _LEAST_VISITS:
            break
        line.append(int(totals.argmax()))
        positions = positions[visits[:, line[-1]] != _NO_EDGE]
    return line


@entry
def _look_up(tree: Tree, positions: list[Position], nodes: Array, visits: Array) -> None:
    """Writes each position's node, if the tree has one, and the visits of that node's actions."""
    for index in range(len(positions)):
        tree.scratch[0] = positions[index]
        nodes[index] = tree.lookup[slot_for(tree, key_of(tree.scratch[0], tree.scratch_words))]
        if nodes[index] != NO_NODE:
            node = tree.nodes[nodes[index]]
            for edge in range(node.first_edge, node.first_edge + node.edges):
                visits[index, tree.actions[edge]] = tree.visits[edge]
