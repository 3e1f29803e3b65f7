"""The loop: play, fit, and now and then hold a gate."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from statistics import fmean
from typing import Any

import numpy as np

from splendor.train.checkpoint import Checkpoint, Generation
from splendor.train.examples import EXAMPLE
from splendor.train.fitting import Learner
from splendor.train.gate import GateMatch, play_gate_match
from splendor.train.recipe import Recipe
from splendor.train.selfplay import SelfPlay, self_play

Mapper = Callable[[Callable[[Any], Any], list[Any]], Iterable[Any]]
"""Runs a function over jobs, somewhere, and gives the results in order."""

JOB_GAMES = 8
GATE_SIMULATIONS = 100


def train(
    recipe: Recipe, checkpoint: Checkpoint, run_all: Mapper, seed: int
) -> Iterator[Generation]:
    """Yields each generation once it is on disk."""
    weights = checkpoint.weights("latest")
    learner = Learner(weights, seed)
    for number in range(len(checkpoint.history), recipe.generations):
        started, rng = time.monotonic(), np.random.default_rng([seed % 2**64, number])
        jobs = [
            SelfPlay(weights, players, games, recipe.simulations_at(number), _seed(rng))
            for players, wanted in recipe.games.items()
            for games in _batches(wanted)
        ]
        fresh = np.concatenate(list(run_all(self_play, jobs)), dtype=EXAMPLE)
        checkpoint.keep_examples(fresh)
        examples = checkpoint.recent_examples(recipe.window_at(number))
        seen = round(recipe.reuse * len(fresh))
        losses = learner.fit(examples, seen, recipe.rate_at(number), rng)
        weights = learner.weights()
        checkpoint.keep_weights("latest", weights)

        gate: tuple[Any, ...] = ()
        if (number + 1) % recipe.gate_every == 0 or number + 1 == recipe.generations:
            gate = _hold_gate(recipe, checkpoint, weights, run_all, rng)
        seconds = time.monotonic() - started
        checkpoint.complete(Generation(sum(recipe.games.values()), seconds, *losses, *gate))
        yield checkpoint.history[-1]


def _hold_gate(
    recipe: Recipe, checkpoint: Checkpoint, weights: Any, run_all: Mapper, rng: np.random.Generator
) -> tuple[float, float, bool]:
    """Returns the challenger's score, its Elo, and whether it is now the best.

    The Elo comes from a second match. Gates are passed partly by luck, so a chain of their scores
    would rise even if the network learned nothing.
    """
    best, players = checkpoint.weights("best"), max(recipe.games, key=recipe.games.__getitem__)

    def play_match() -> float:
        batches = _batches(recipe.gate_deals)
        jobs = [
            GateMatch(weights, best, players, deals, GATE_SIMULATIONS, _seed(rng))
            for deals in batches
        ]
        return fmean(run_all(play_gate_match, jobs), batches)

    score, bounded = play_match(), min(0.99, max(0.01, play_match()))
    best_elo = next((past.elo for past in reversed(checkpoint.history) if past.promoted), None)
    if score > 0.5:
        checkpoint.keep_weights("best", weights)
    return score, (best_elo or 0) + 400 * math.log10(bounded / (1 - bounded)), score > 0.5


def _batches(games: int) -> list[int]:
    return [min(JOB_GAMES, games - done) for done in range(0, games, JOB_GAMES)]


def _seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**63))
