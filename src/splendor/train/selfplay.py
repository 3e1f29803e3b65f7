"""Games of a network against itself. A job is a value, and gives the same games anywhere."""

from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from splendor.engine.compile.jit import Array
from splendor.engine.game import convert
from splendor.engine.game.counts import unpack_counts
from splendor.engine.game.position import OVER, SEATS
from splendor.engine.game.rng import new_rng
from splendor.engine.network.weights import weights_from
from splendor.engine.search.beam_kernels import improve_deal, new_workspace
from splendor.engine.search.configs import config_for
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.engine.search.tree import SearchConfig
from splendor.rules.deal import set_up, shuffle_deal
from splendor.rules.variant import (
    GEMS_BY_SOLO_LEVEL,
    GOALS,
    SOLO_LEVELS,
    STANDARD_TARGET,
    TAKES,
    Rules,
)
from splendor.train.examples import EXAMPLE, NOT_SEARCHED

NOISE = 0.2
TABLE_EXPLORATION = 0.7
"""Twice that of play. With less, the priors reinforce themselves and strength stalls."""
VARIED_ROUNDS = 6
"""For this long, moves are drawn by their visits, so that openings differ."""
TD_LAMBDA = 0.88
"""How much a position's target trusts the next one's over its own search: TD(lambda)."""
LONGEST_ROUNDS = 70


@dataclass(frozen=True)
class SelfPlay:
    weights: Any
    """None plays by the heuristic, which gives a fresh network a head start."""
    players: int
    games: int
    simulations: int
    seed: int


def self_play(job: SelfPlay) -> Array:
    rng = Random(job.seed)
    weights = None if job.weights is None else weights_from(job.weights)  # Aligned again.
    config = config_for(job.players, weights)
    if job.players > 1 and weights is not None:
        config = config._replace(exploration=TABLE_EXPLORATION)
    starts = [random_start(job.players, rng) for _ in range(job.games)]
    if job.players == 1 and weights is not None:
        _arrange_some(starts, weights, rng)
    games = [_play(start, config, job.simulations, rng) for start in starts]
    return np.concatenate(games, dtype=EXAMPLE)


def random_start(players: int, rng: Random) -> Any:
    """Mostly the standard game, and enough of the rest for sound play under any rules."""
    target = STANDARD_TARGET if rng.random() < 0.85 else rng.randint(8, 23)
    takes = rng.choices(TAKES, (3, 1) if players == 1 else (3, 2))[0]
    rules = Rules(target=target, takes=takes)
    if players == 1:
        level, goal = rng.choices(SOLO_LEVELS, (1, 2, 5, 5))[0], rng.choices(GOALS, (14, 1, 1))[0]
        rules = Rules(level, goal, target, takes)
    return convert.pack(set_up(rules, players, shuffle_deal(players, rng.getrandbits(64))))


def _arrange_some(starts: list[Any], weights: Any, rng: Random) -> None:
    """The dealer asks about tables far kinder than a shuffle gives, and with no decks."""
    for start in starts:
        if unpack_counts(start["bank"])[0] == GEMS_BY_SOLO_LEVEL["insane"] and rng.random() < 0.8:
            improve_deal(
                new_workspace(weights), start, new_rng(rng.getrandbits(64)), rng.randint(100, 1000)
            )
            start["left"] *= bool(start["bonus_goal"]) or rng.random() < 0.6


def _play(packed: Any, config: SearchConfig, simulations: int, rng: Random) -> Array:
    noise, players = np.random.default_rng(rng.getrandbits(64)), int(packed["players"])
    examples = np.zeros(4 * LONGEST_ROUNDS * players, EXAMPLE)
    examples["policy"] = NOT_SEARCHED
    played = 0
    while (
        packed["step"] != OVER
        and packed["turn"] < LONGEST_ROUNDS * players
        and played < len(examples)
    ):
        search = SearchRun(packed, Budget(simulations), config, rng.getrandbits(64))
        search.add_root_noise(noise, NOISE)
        budget = min(simulations, simulations * len(search.ranked_actions()) // 12)
        search.simulate(max(1, budget))
        actions, visits, _ = zip(*search.ranked_actions())
        example = examples[played]
        example["position"], example["values"] = packed, search.chances()
        example["policy"][list(actions)] = np.divide(visits, sum(visits))
        varied = packed["turn"] < VARIED_ROUNDS * players
        convert.play(
            packed, rng.choices(actions, [n * n for n in visits])[0] if varied else actions[0]
        )
        played += 1
    values = examples["values"]
    if packed["step"] != OVER:
        values[played - 1] = [1 / players if players > 1 else 0] * SEATS
    for step in range(played - 2, -1, -1):
        values[step] += TD_LAMBDA * (values[step + 1] - values[step])
    return examples[:played]
