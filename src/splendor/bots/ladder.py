"""Makes the built-in bots by name, from `random` up to `master`."""

import math
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Protocol

from splendor.bots.simple import Novice, RandomBot
from splendor.rules.moves import Move
from splendor.rules.state import View
from splendor.rules.variant import Rules
from splendor.rules.words import listed, quoted

if TYPE_CHECKING:
    from splendor.engine.game.layouts import Layout
    from splendor.engine.search.tree import SearchConfig

NAMES = ("random", "novice", "casual", "skilled", "expert", "veteran", "master")
"""The built-in bots are listed weakest first."""
NET = "net:"
"""A name such as `net:best.npz` means the search of `master` with the weights in that file."""

# These levels search a fixed number of simulations, so they play the same on any computer.
_SIMULATIONS = {"casual": 125, "expert": 22, "veteran": 700}
_HEURISTIC = "casual"  # The network would be too strong for this level, even with no search.
_POLICY_ONLY = "skilled"
MASTER_SECONDS = 0.8
"""`master` thinks this long about an action, and less about later steps, so a turn is under 2 s."""


class Bot(Protocol):
    def choose(self, view: View) -> Move:
        """Returns one of `view.legal_moves()`."""


def make_bot(
    name: str,
    *,
    seed: int | None = None,
    seconds: float | None = None,
    simulations: int | None = None,
) -> Bot:
    """Returns a built-in bot, or for `net:FILE` the search with those weights.

    `seconds` is the time for each move of `master` or `net:FILE`. `simulations` replaces the budget
    of any level that searches. Unless the bot plays by the clock, the same seed gives the same
    moves.
    """
    check_name(name)
    if simulations is not None and simulations < 1:
        raise ValueError(f"a search needs at least 1 simulation, not {simulations}")
    if seconds is not None and not 0 < seconds < math.inf:
        raise ValueError(f"the time a move must be above 0 seconds, not {seconds}")
    rng = Random(seed)
    if not needs_engine(name):
        return RandomBot(rng) if name == "random" else Novice(rng)

    from splendor.bots.search_bot import ProvingBot, SearchBot
    from splendor.engine.search.search_run import Budget

    budget = Budget(simulations or _SIMULATIONS.get(name), seconds or MASTER_SECONDS)
    searches = name != _POLICY_ONLY or simulations is not None
    kind = ProvingBot if plays_by_the_clock(name) else SearchBot
    return kind(rng, budget if searches else None, _configs(name))


def _configs(name: str) -> Callable[[int, "Layout"], "SearchConfig"]:
    """Returns a function that gives the bot's search settings for some players and a layout."""
    from splendor.engine.search import configs

    if name.startswith(NET) or name == _HEURISTIC:
        weights = None if name == _HEURISTIC else weights_in(name)
        return partial(_config_with, weights)  # A lambda could not be pickled with the bot.
    return configs.default_config if name == "master" else configs.ladder_config


def _config_with(weights: Any, players: int, _: "Layout") -> "SearchConfig":
    from splendor.engine.search.configs import config_for

    return config_for(players, weights)


def needs_engine(name: str) -> bool:
    return name in (*_SIMULATIONS, _POLICY_ONLY) or plays_by_the_clock(name)


def plays_by_the_clock(name: str) -> bool:
    return name == "master" or name.startswith(NET)


def weights_in(file: str | os.PathLike[str]) -> Any:
    """Loads weights from a path, which may start with `net:`, or raises `ValueError`."""
    from splendor.engine.network.weights import load_weights

    if not (path := os.fspath(file).removeprefix(NET)):
        raise ValueError(f"{NET} needs a file of weights, as in {NET}best.npz")
    return load_weights(Path(os.path.expanduser(path)))


def warm_up(name: str = "", rules: Rules | None = None) -> None:
    """Compiles the search, or loads it from the cache. Numba is not imported until it is needed.

    Given a bot's name, it also prepares what that bot would otherwise compile late in a game.
    """
    from splendor.engine import precompile
    from splendor.engine.game import layouts

    layout = layouts.layout_for(rules or Rules())
    precompile.warm_up(layout)
    if weights := _configs(name or "master")(2, layout).weights:
        weights.evaluator(layout)
    if plays_by_the_clock(name) and layout is layouts.BASE:
        precompile.warm_up_prover()


def check_name(name: str) -> None:
    if name.startswith(NET):
        weights_in(name)
    elif name not in NAMES:
        choices = listed([*NAMES, f"{NET}FILE"], "or")
        raise ValueError(f"there is no bot {quoted(name)}; choose {choices}")


def distinct(names: list[str]) -> list[str]:
    """Numbers the names that occur more than once, as in Novice 1 and Novice 2."""
    return [
        f"{name} {names[: place + 1].count(name)}" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]
