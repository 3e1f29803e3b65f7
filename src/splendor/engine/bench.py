"""Measures the engine for `splendor bench`. The times leave out compiling and shuffling."""

import time
import zlib
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from splendor.engine.compile.jit import entry
from splendor.engine.game import convert
from splendor.engine.game.legal import legal_actions
from splendor.engine.game.position import OVER, Position
from splendor.engine.game.rng import Rng, any_action, new_rng
from splendor.engine.game.turn import play
from splendor.engine.precompile import warm_up
from splendor.engine.search.configs import default_config
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.engine.search.tree import SearchConfig
from splendor.rules.game import Game

_DEALS, _ROUNDS = 1000, 500
_SIMULATIONS = 10_000


def playout_turns_per_second(expansions: Sequence[str] = ()) -> int:
    starts = [convert.pack(Game(seed=seed, expansions=expansions).state) for seed in range(_DEALS)]
    deals = np.array(starts, starts[0].dtype)
    rng = new_rng(1)
    games: Any = deals.copy()
    play_out(games, rng)
    turns, seconds = 0, 0.0
    for _ in range(_ROUNDS):
        games[:] = deals
        start = time.perf_counter()
        turns += play_out(games, rng)
        seconds += time.perf_counter() - start
    return round(turns / seconds)


def simulations_per_second(use_network: bool) -> int:
    """Times the search over one two-player game, with the network or with the heuristic."""
    warm_up()
    start = time.perf_counter()
    simulations = sum(t.simulations for t in _self_play(Game(seed=1), _SIMULATIONS, use_network))
    return round(simulations / (time.perf_counter() - start))


def signature() -> str:
    """Returns a checksum of the search's visits in a few games. A refactor must not change it."""
    games = [
        Game(2, seed=1),
        Game(4, seed=2, takes="up-to-three"),
        Game.solo("hard", "both", seed=3),
    ]
    visits = [
        (option.action, option.visits)
        for game in games
        for use_network in (False, True)
        for search in _self_play(game, 200, use_network)
        for option in search.ranked_actions()
    ]
    return f"{zlib.crc32(repr(visits).encode()):08x}"


def _self_play(game: Game, simulations: int, use_network: bool) -> Iterator[SearchRun]:
    config = default_config(len(game.names)) if use_network else SearchConfig()
    packed = convert.pack(game.state)
    while packed["step"] != OVER and packed["turn"] < 200:
        search = SearchRun(packed, Budget(simulations), config, seed=1)
        search.simulate(simulations)
        yield search
        convert.play(packed, search.ranked_actions()[0].action)


@entry
def play_out(positions: Sequence[Position], rng: Rng) -> int:
    """Plays each game to its end with uniformly random actions, and returns the total of turns."""
    turns = 0
    for index in range(len(positions)):
        position = positions[index]
        while position.step != OVER:
            play(position, any_action(rng, legal_actions(position)))
        turns += position.turn
    return turns
