"""Where games come from. A job is a value, and gives the same rows anywhere."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from splendor.bots.ladder import warm_up, weights_in
from splendor.dataset.rows import Rows, rows_of
from splendor.engine.game import convert
from splendor.engine.game.actions import ACTIONS
from splendor.engine.search.configs import config_for, default_config
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.records.reading import load
from splendor.rules.deal import shuffle_deal
from splendor.rules.errors import RecordError
from splendor.rules.game import Game
from splendor.rules.variant import ROUND_CAP, Rules

VARIED_ROUNDS = 4
"""For this long, a move is drawn by its visits."""


class SelfPlay(NamedTuple):
    rules: Rules
    players: int
    simulations: int
    weights: str | None
    seed: int


def record_paths(sources: Iterable[Path]) -> Iterator[str]:
    """A folder stands for all the records in and under it."""
    for source in sources:
        found = sorted(map(str, source.rglob("*.splendor"))) if source.is_dir() else [str(source)]
        if not found:
            raise ValueError(f"there is no .splendor record in {source}")
        yield from found


def recorded_rows(path: str) -> Rows:
    try:
        return rows_of(load(path), path)
    except OSError as error:
        raise ValueError(f"cannot read {path}: {error.strerror}") from None
    except RecordError as error:
        raise ValueError(f"{path}: {error}") from None


def played_rows(job: SelfPlay) -> Rows:
    warm_up()
    players, rng, visits, taken = job.players, Random(job.seed), [], []
    game = Game.from_deal(job.rules, ["master"] * players, shuffle_deal(players, job.seed))
    config = default_config(players)
    if job.weights is not None:
        config = config_for(players, weights_in(job.weights))
    search = SearchRun(convert.pack(game.state), Budget(job.simulations), config, job.seed)
    while not game.over and game.state.turn < ROUND_CAP * players:
        start = convert.pack(game.state)  # The search deals the hidden cards anew.
        packed, done = start.copy(), list[int]()
        while not done or convert.is_midway(start, packed):
            search.restart(packed)
            search.simulate(job.simulations)
            actions, counts, _ = zip(*search.ranked_actions())
            visits.append(np.zeros(ACTIONS, np.int32))
            visits[-1][list(actions)] = counts
            is_varied = game.state.turn < VARIED_ROUNDS * players
            done.append(rng.choices(actions, counts)[0] if is_varied else actions[0])
            convert.play(packed, done[-1])
        game.play(convert.move_of(done, game.state, start))
        taken += done
    return rows_of(game, f"seed {job.seed}", visits, taken)
