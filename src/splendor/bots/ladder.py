"""The built-in bots, by name."""

import math
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Protocol

from splendor.bots.choices import choices
from splendor.bots.novice import Novice
from splendor.rules.moves import Move
from splendor.rules.state import View
from splendor.rules.words import listed, quoted

if TYPE_CHECKING:
    from splendor.engine.search.tree import SearchConfig

NAMES = ("random", "novice", "casual", "skilled", "expert", "veteran", "master")
"""Weakest first."""
NET = "net:"
"""Before a file of weights: `master`'s search with those."""

# Counted in simulations, these levels play the same on any computer.
_SIMULATIONS = {"casual": 125, "expert": 22, "veteran": 700}
_HEURISTIC = "casual"  # The network is too strong for it, even with no search.
_POLICY_ONLY = "skilled"
MASTER_SECONDS = 0.8
"""For an action. Later steps take less, so a turn is done within 2 s."""


class Bot(Protocol):
    def choose(self, view: View) -> Move:
        """One of `view.legal_moves()`."""


class RandomBot:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: View) -> Move:
        return self._rng.choice(choices(view))


def make_bot(
    name: str,
    *,
    seed: int | None = None,
    seconds: float | None = None,
    simulations: int | None = None,
) -> Bot:
    """A built-in bot, or `net:FILE`.

    `seconds` is the time a move of those on the clock; `simulations` replaces any level's budget.
    Unless it plays by the clock, the same seed gives the same moves.
    """
    check_name(name)
    if simulations is not None and simulations < 1:
        raise ValueError(f"a search needs at least 1 simulation, not {simulations}")
    if seconds is not None and not 0 < seconds < math.inf:
        raise ValueError(f"the time a move must be above 0 seconds, not {seconds}")
    rng = Random(seed)
    if not needs_engine(name):
        return RandomBot(rng) if name == "random" else Novice(rng)

    from splendor.bots.search_bot import SearchBot
    from splendor.engine.search.search_run import Budget

    budget = Budget(simulations or _SIMULATIONS.get(name), seconds or MASTER_SECONDS)
    searches = name != _POLICY_ONLY or simulations is not None
    return SearchBot(rng, budget if searches else None, _configs(name))


def _configs(name: str) -> Callable[[int], "SearchConfig"]:
    """For each number of players."""
    from splendor.engine.search import configs

    if name.startswith(NET):
        return partial(configs.config_for, weights=weights_in(name))
    if name == _HEURISTIC:
        return partial(configs.config_for, weights=None)
    return configs.default_config if name == "master" else configs.ladder_config


def needs_engine(name: str) -> bool:
    return name in (*_SIMULATIONS, _POLICY_ONLY) or plays_by_the_clock(name)


def plays_by_the_clock(name: str) -> bool:
    return name == "master" or name.startswith(NET)


def weights_in(file: str | os.PathLike[str]) -> Any:
    """Raises `ValueError` if they cannot be read or do not fit. `net:` may lead the path."""
    from splendor.engine.network.weights import load_weights

    if not (path := os.fspath(file).removeprefix(NET)):
        raise ValueError(f"{NET} needs a file of weights, as in {NET}best.npz")
    return load_weights(Path(os.path.expanduser(path)))


def warm_up() -> None:
    """Compile the search, or load it. Only this and a searching bot import Numba."""
    from splendor.engine import precompile

    precompile.warm_up()


def check_name(name: str) -> None:
    if name.startswith(NET):
        weights_in(name)
    elif name not in NAMES:
        choices = listed([*NAMES, f"{NET}FILE"], "or")
        raise ValueError(f"there is no bot {quoted(name)}; choose {choices}")


def distinct(names: list[str]) -> list[str]:
    """Number the names that stand more than once: Novice 1, Novice 2."""
    return [
        f"{name} {names[: place + 1].count(name)}" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]
