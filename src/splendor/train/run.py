"""The training loop. Each generation fits the network while other processes play the next games."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event
from typing import Any, TypeVar

import numpy as np

from splendor.engine.network.weights import Network
from splendor.train.checkpoint import Checkpoint, Generation
from splendor.train.examples import example_type
from splendor.train.fitting import Learner
from splendor.train.gate import GateMatch, Score, play_gate_match
from splendor.train.plot import plot_strength
from splendor.train.recipe import Recipe
from splendor.train.selfplay import SelfPlay, self_play

R = TypeVar("R")
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
"""Like `map`, a mapper runs a function on each job and gives the results in order."""

JOB_GAMES = 8
MOST_ROUNDS = 8
"""While the fit lasts, the recipe's games are played again, up to this many times in all."""


def train(
    recipe: Recipe, checkpoint: Checkpoint, run_all: Mapper, seed: int
) -> Iterator[Generation]:
    """Runs the remaining generations, and yields each one after it has been saved."""
    run = _Run(recipe, checkpoint, run_all, seed)
    for number in range(len(checkpoint.history), recipe.generations):
        checkpoint.complete(run.generation(number))
        if checkpoint.history[-1].gate_score is not None:
            plot_strength(checkpoint)
        yield checkpoint.history[-1]


class _Run:
    def __init__(self, recipe: Recipe, checkpoint: Checkpoint, run_all: Mapper, seed: int) -> None:
        self._recipe, self._checkpoint, self._run_all = recipe, checkpoint, run_all
        self._seed, self._weights = seed % 2**64, checkpoint.weights("latest")
        self._learner = Learner(self._weights, seed, checkpoint.layout)
        self._games, self._core_seconds = 0, 0.0

    def generation(self, number: int) -> Generation:
        recipe, checkpoint, started = self._recipe, self._checkpoint, time.monotonic()
        self._games, self._core_seconds = 0, 0.0
        is_last = number + 1 == recipe.generations
        if not checkpoint.has_examples(number):
            self._play(number)
        fit_rng, gate_rng = np.random.default_rng([self._seed, number, 1]).spawn(2)
        examples, stop = checkpoint.recent_examples(recipe.window_at(number)), Event()
        fit = partial(self._learner.fit, examples, recipe.steps, recipe.rate_at(number), fit_rng)
        with ThreadPoolExecutor(1) as thread:
            try:
                fitting = thread.submit(_timed, fit, stop.is_set)
                if not is_last:
                    self._play(number + 1, until=fitting.done)
                losses, seconds = fitting.result()
            finally:
                stop.set()
        self._core_seconds += seconds
        self._weights = self._learner.weights()
        checkpoint.keep_weights("latest", self._weights)

        result = Generation(0, 0, *losses)
        if (number + 1) % recipe.gate_every == 0 or is_last:
            result = self._gate(result, self._weights, gate_rng)
        seconds = time.monotonic() - started
        return result._replace(games=self._games, seconds=seconds, core_seconds=self._core_seconds)

    def _play(self, number: int, until: Callable[[], bool] = lambda: True) -> None:
        """Plays and saves a generation's games, and more of them while `until` is false."""
        rng, recipe = np.random.default_rng([self._seed, number]), self._recipe
        planned = [(n, games) for n, wanted in recipe.games.items() for games in _batches(wanted)]

        def jobs() -> Iterator[SelfPlay]:
            for repeat in range(MOST_ROUNDS):
                for players, games in rng.permutation(planned).tolist():
                    if repeat and until():
                        return
                    self._games += games
                    simulations = recipe.simulations_at(number)
                    yield SelfPlay(
                        self._weights, players, games, simulations, _seed(rng), recipe.expansions
                    )

        examples = np.concatenate(
            self._results(self_play, jobs()), dtype=example_type(self._checkpoint.layout)
        )
        self._checkpoint.keep_examples(number, examples)

    def _gate(self, result: Generation, weights: Network, rng: np.random.Generator) -> Generation:
        """Matches the weights against the best so far, and adds the outcome to the result.

        The Elo of weights that pass comes from a second match. Gates are passed partly by luck, so
        a chain of their scores would rise even if the network learned nothing.
        """
        checkpoint, recipe = self._checkpoint, self._recipe
        best = checkpoint.weights("best")

        def play_match() -> Score:
            jobs = (
                GateMatch(
                    weights,
                    best,
                    players,
                    deals,
                    recipe.gate_simulations,
                    _seed(rng),
                    recipe.expansions,
                )
                for players, wanted in recipe.gate_deals.items()
                for deals in _batches(wanted)
            )
            return Score.of([one for job in self._results(play_gate_match, jobs) for one in job])

        score = play_match()
        passed = score.mean > 0.5
        best_elo = next((past.elo for past in reversed(checkpoint.history) if past.promoted), None)
        elo = (best_elo or 0) + (play_match() if passed else score).elo
        if passed:
            checkpoint.keep_weights("best", weights)
        return result._replace(
            gate_score=score.mean, gate_margin=score.margin, elo=elo, promoted=passed
        )

    def _results(self, work: Callable[[Any], R], jobs: Iterable[Any]) -> list[R]:
        timed = list(self._run_all(partial(_timed, work), jobs))
        self._core_seconds += sum(seconds for _, seconds in timed)
        return [result for result, _ in timed]


def _timed(work: Callable[[Any], R], job: Any) -> tuple[R, float]:
    started = time.thread_time()
    return work(job), time.thread_time() - started


def _batches(games: int) -> list[int]:
    return [min(JOB_GAMES, games - done) for done in range(0, games, JOB_GAMES)]


def _seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**63))
