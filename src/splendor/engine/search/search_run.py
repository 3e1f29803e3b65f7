"""A search as Python sees it: run in slices within a budget, and read when done."""

import time
from random import Random
from typing import Any, NamedTuple, cast

import numpy as np

from splendor.engine.search.mcts import ROOT, begin, simulate
from splendor.engine.search.tree import SearchConfig, new_tree
from splendor.engine.search.variation import variation

_SLICE = 256
"""Simulations between checks of the clock. Ctrl-C, too, is noticed only between slices."""
_NOISE = 8.0
"""The total concentration of the Dirichlet noise: the lower, the fewer actions it favours."""
_LEAST_PLAUSIBLE = 0.07
"""Of the highest prior. Below it lie the absurd actions, which are never sampled."""
_FASTEST, _FASTEST_WITH_NETWORK = 1_500_000, 250_000
"""Simulations a second, to size the tree of a timed search. It has room for twice as many."""


class Budget(NamedTuple):
    """Simulations, which repeat exactly from a seed, or else seconds."""

    simulations: int | None = None
    seconds: float = 0

    def part(self, share: float) -> "Budget":
        simulations = self.simulations and max(1, round(self.simulations * share))
        return Budget(simulations, self.seconds * share)


class ActionStats(NamedTuple):
    action: int
    visits: int
    value: float
    """The mover's chance to win with it."""


class SearchRun:
    def __init__(self, packed: Any, budget: Budget, config: SearchConfig, seed: int) -> None:
        self._budget = budget
        rate = _FASTEST if config.weights is None else _FASTEST_WITH_NETWORK
        room = budget.simulations or int(budget.seconds * rate)
        self._tree = new_tree(room, config, seed)
        self.restart(packed)

    def restart(self, packed: Any) -> None:
        """Forget all, and search this position in the same memory."""
        self._started = time.perf_counter()
        begin(self._tree, packed)
        simulate(self._tree, 0)  # Evaluates the root.
        self._root = cast(Any, self._tree.nodes[ROOT])
        self._edges = slice(self._root["edges"])
        self.simulations = 0

    def simulate(self, simulations: int) -> None:
        simulate(self._tree, simulations)
        self.simulations += simulations

    def decide(self) -> int:
        """Search until the budget is spent or the best action cannot be caught, and return it."""
        visits = self._tree.visits[self._edges]
        while len(visits) > 1:
            second, first = np.sort(visits)[-2:]
            left = self._left()
            if self.simulations and first - second >= left:
                break
            self.simulate(max(1, min(_SLICE, left)))
        return self.ranked_actions()[0].action

    def _left(self) -> int:
        if self._budget.simulations:
            return self._budget.simulations - self.simulations
        spent = max(1e-6, time.perf_counter() - self._started)
        return int((self.simulations or 16) * (self._budget.seconds / spent - 1))

    def ranked_actions(self) -> list[ActionStats]:
        """The root's actions, best first."""
        tree = self._tree
        edges = zip(*(a[self._edges].tolist() for a in (tree.actions, tree.visits, tree.means)))
        options = map(ActionStats._make, edges)
        return sorted(options, key=lambda option: (option.visits, option.value), reverse=True)

    def chances(self, movers: float | None = None) -> list[float]:
        """Each seat's value, if the mover's is this or else that of the best action."""
        header: Any = self._tree.header
        movers = self.ranked_actions()[0].value if movers is None else movers
        others = header["totals"] + 1e-9
        others[self._root["mover"]] = 0
        chances: list[float] = (others * (1 - movers) / others.sum()).tolist()
        chances[self._root["mover"]] = movers
        return chances

    def variation(self, first: int) -> list[int]:
        return variation(self._tree, first)

    def sample_from_priors(self, rng: Random) -> int:
        """An action drawn by flattened priors, with no search: plausible, and often not best."""
        priors = self._tree.priors[self._edges]
        plausible = np.sqrt(priors) * (priors >= _LEAST_PLAUSIBLE * priors.max())
        return int(rng.choices(self._tree.actions[self._edges].tolist(), plausible.tolist())[0])

    def restrict_root(self, action: int) -> None:
        """Before any simulation: search this one legal action alone."""
        self._root["edges"], self._edges = 1, slice(1)
        self._tree.actions[0] = action

    def add_root_noise(self, rng: np.random.Generator, share: float) -> None:
        """Mix noise into the root's priors, so that self-play also tries what it doubts."""
        priors = self._tree.priors[self._edges]
        priors += share * (rng.dirichlet(np.full(len(priors), _NOISE / len(priors))) - priors)
