"""The training loop: each generation plays games, fits to them, and sometimes plays a gate."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from statistics import fmean
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from splendor.files import replacing
from splendor.train.checkpoint import Checkpoint, Generation
from splendor.train.examples import EXAMPLE
from splendor.train.fitting import Learner
from splendor.train.gate import GateMatch, play_gate_match
from splendor.train.recipe import Recipe
from splendor.train.selfplay import SelfPlay, self_play

Mapper = Callable[[Callable[[Any], Any], list[Any]], Iterable[Any]]
"""Like `map`, a mapper runs a function on each job and gives the results in order."""

JOB_GAMES = 8
GATE_SIMULATIONS = 100


def train(
    recipe: Recipe, checkpoint: Checkpoint, run_all: Mapper, seed: int
) -> Iterator[Generation]:
    """Runs the remaining generations, and yields each one after it has been saved."""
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
        if gate:
            _plot_strength(checkpoint)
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


def _plot_strength(checkpoint: Checkpoint) -> None:
    """Saves a plot of the run's Elo over time as `strength.svg`."""
    history = checkpoint.history
    minutes = accumulate(generation.seconds / 60 for generation in history)
    gates = [(minute, past) for minute, past in zip(minutes, history) if past.elo is not None]
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for promoted, style, label in ((True, "o-", "passed its gate"), (False, "x", "failed")):
        points = [(minute, past.elo or 0) for minute, past in gates if past.promoted == promoted]
        axes.plot([x for x, _ in points], [y for _, y in points], style, label=label)
    axes.set(xlabel="Minutes of training", ylabel="Elo above the start")
    axes.set_title(f"The {checkpoint.network} network")
    axes.grid(alpha=0.3)
    axes.legend()
    with replacing(checkpoint.folder / "strength.svg") as file:
        figure.savefig(file, format="svg")
