"""What `splendor bench` measures. Compiling and shuffling are left out of the times."""

import time
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from splendor.engine.game import convert
from splendor.engine.game.playout import play_out
from splendor.engine.game.position import OVER, POSITION
from splendor.engine.game.rng import new_dice
from splendor.engine.precompile import warm_up
from splendor.engine.search.configs import playing_style
from splendor.engine.search.search_run import Budget, Thought
from splendor.engine.search.tree import Style
from splendor.rules.game import Game

_DEALS, _ROUNDS = 1000, 500
_SIMULATIONS = 10_000


def playout_turns_per_second() -> int:
    deals = np.array([convert.pack(Game(seed=seed).state) for seed in range(_DEALS)], POSITION)
    dice = new_dice(1)
    games: Any = deals.copy()
    play_out(games, dice)
    turns, seconds = 0, 0.0
    for _ in range(_ROUNDS):
        games[:] = deals
        start = time.perf_counter()
        turns += play_out(games, dice)
        seconds += time.perf_counter() - start
    return round(turns / seconds)


def simulations_per_second(learned: bool) -> int:
    """Over every decision of one two-player game, with the network or the hand-written search."""
    warm_up()
    start = time.perf_counter()
    simulations = sum(t.simulations for t in _self_play(Game(seed=1), _SIMULATIONS, learned))
    return round(simulations / (time.perf_counter() - start))


def signature() -> str:
    """A checksum of the visits in a few fixed games. A refactor must leave it as it is."""
    games = [
        Game(2, seed=1),
        Game(4, seed=2, takes="up-to-three"),
        Game.solo("hard", "both", seed=3),
    ]
    visits = [
        (option.action, option.visits)
        for game in games
        for learned in (False, True)
        for thought in _self_play(game, 200, learned)
        for option in thought.options()
    ]
    return f"{zlib.crc32(repr(visits).encode()):08x}"


def _self_play(game: Game, simulations: int, learned: bool) -> Iterator[Thought]:
    style = playing_style(len(game.names)) if learned else Style()
    packed = convert.pack(game.state)
    while packed["step"] != OVER and packed["turn"] < 200:
        thought = Thought(packed, Budget(simulations), style, seed=1)
        thought.deepen(simulations)
        yield thought
        convert.play(packed, thought.options()[0].action)
