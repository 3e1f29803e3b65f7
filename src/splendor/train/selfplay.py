"""Plays a network against itself to make training examples. A job repeats on any machine."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

import numpy as np

from splendor.engine.compile.jit import Array
from splendor.engine.game import convert
from splendor.engine.game.counts import unpack_counts
from splendor.engine.game.layouts import layout_in
from splendor.engine.game.position import ACTING, OVER, SEATS
from splendor.engine.game.rng import new_rng
from splendor.engine.network.weights import Network, shipped
from splendor.engine.search.beam_kernels import improve_deal, new_workspace
from splendor.engine.search.configs import config_for
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.engine.search.tree import SearchConfig
from splendor.rules.game import Game
from splendor.rules.variant import (
    GEMS_BY_SOLO_LEVEL,
    GOALS,
    HOUSE_RULES,
    SOLO_LEVELS,
    STANDARD_TARGET,
    TAKES,
    Rules,
)
from splendor.train.examples import NOT_SEARCHED, example_type
from splendor.train.luck import judge_of_luck, play_with_luck

FULL_SHARE, BRIEF_PART = 0.1, 1 / 8
"""Only `FULL_SHARE` of the decisions get a full search and train the policy.

The others get `BRIEF_PART` of the simulations and train only the values, which need many games.
This is known as playout cap randomization.
"""
GUESSES = 8
"""Self-play searches are short, so they use fewer guesses at the hidden cards than real play."""
NOISE = 0.2
MORE_EXPLORATION = 2
"""A full search explores this many times as much, or the priors would only reinforce themselves."""
VARIED_SHARE = 0.6
"""After this share of the full searches, the move is drawn in proportion to its visits."""
TD_LAMBDA = 0.8
"""A position's value target takes this share from the next position's, as in TD(lambda).

With over two players the share is larger, so that a target looks as many rounds ahead.
"""
HOUSE_RULE_SHARE = 0.2
"""In this share of the games, a house rule gets one of its values at random."""
LONGEST_ROUNDS = 70
ALL_SHARE, ALONE_SHARE = 0.3, 0.5
"""These shares of the games use all of a run's expansions, and one. The rest use any of them."""


class _Step(NamedTuple):
    position: bytes
    policy: Array
    values: list[float]
    luck: Array
    is_best: bool


@dataclass(frozen=True)
class SelfPlay:
    weights: Network | None
    """With None the heuristic plays, which gives a new network a head start."""
    players: int
    games: int
    simulations: int
    seed: int
    expansions: tuple[str, ...] = ()


def self_play(job: SelfPlay) -> Array:
    rng = Random(job.seed)
    config = config_for(job.players, job.weights)._replace(guesses=GUESSES)
    starts = [random_start(job.players, rng, job.expansions) for _ in range(job.games)]
    if job.players == 1:
        _arrange_some(starts, rng)
    games = [_play(start, config, job.simulations, rng) for start in starts]
    return np.concatenate(games).view(example_type(layout_in(starts[0])))


def random_rules(players: int, rng: Random) -> Rules:
    """Returns mostly the standard rules, and enough of the others for sound play under any."""
    options: dict[str, Any] = {
        option.name: rng.choice(option.choices)
        for option in HOUSE_RULES
        if (option.in_solo or players > 1)
        and not option.is_list
        and rng.random() < HOUSE_RULE_SHARE
    }
    # These options have a mix of their own, which suits the games that people play.
    options["target"] = STANDARD_TARGET if rng.random() < 0.85 else rng.randint(8, 23)
    options["takes"] = rng.choices(TAKES, (3, 1) if players == 1 else (3, 2))[0]
    if players == 1:
        options["solo"] = rng.choices(SOLO_LEVELS, (1, 2, 12, 4))[0]
        options["goal"] = rng.choices(GOALS, (14, 1, 1))[0]
    return Rules(**options)


def random_start(players: int, rng: Random, expansions: tuple[str, ...] = ()) -> Any:
    """Deals a game. If any expansions are given, it has at least one of them."""
    rules = random_rules(players, rng)
    if expansions:
        counts = len(expansions), 1, rng.randint(1, len(expansions))
        [count] = rng.choices(counts, (ALL_SHARE, ALONE_SHARE, 1 - ALL_SHARE - ALONE_SHARE))
        rules = replace(rules, expansions=tuple(rng.sample(expansions, count)))
    game = Game.from_rules(rules, "ABCD"[:players], rng.getrandbits(64))
    return convert.pack(game.state)


def _arrange_some(starts: list[Any], rng: Random) -> None:
    """Makes most insane deals easier, as the dealer does for the deals that people play."""
    dealer = new_workspace(shipped("dealer"))
    for start in starts:
        if unpack_counts(start["bank"])[0] == GEMS_BY_SOLO_LEVEL["insane"] and rng.random() < 0.8:
            improve_deal(dealer, start, new_rng(rng.getrandbits(64)), rng.randint(100, 1000))


def _play(packed: Any, config: SearchConfig, simulations: int, rng: Random) -> Array:
    """Plays one game, and returns its examples as bytes."""
    noise, players = np.random.default_rng(rng.getrandbits(64)), int(packed["players"])
    layout = layout_in(packed)
    judge, no_policy = judge_of_luck(config.weights, layout), _no_policy(packed)
    full, brief = config, max(2, round(simulations * BRIEF_PART))
    if players > 1 and config.weights is not None:
        full = config._replace(exploration=MORE_EXPLORATION * config.exploration)
    steps: list[_Step] = []
    search = SearchRun(packed, Budget(brief), config, rng.getrandbits(64))
    while packed["step"] != OVER and packed["turn"] < LONGEST_ROUNDS * players:
        position, policy = packed.tobytes(), no_policy
        if rng.random() < FULL_SHARE:
            action, policy, values, is_best = _full_search(packed, full, simulations, rng, noise)
        else:
            search.restart(packed)
            search.simulate(brief if packed["step"] == ACTING else brief // 2)
            best = search.best()
            action, values, is_best = best.action, search.chances(best.value), True
        steps.append(
            _Step(position, policy, values, play_with_luck(judge, packed, action), is_best)
        )
    if packed["step"] != OVER:
        steps[-1].values[:] = [1 / players if players > 1 else 0] * SEATS
    examples = np.zeros(len(steps), example_type(layout))
    examples["position"] = np.frombuffer(b"".join(step.position for step in steps), layout.position)
    examples["policy"] = [step.policy for step in steps]
    examples["values"] = _targets(steps, TD_LAMBDA ** min(1, 2 / players))
    return examples.view(np.uint8)


def _full_search(
    packed: Any, config: SearchConfig, simulations: int, rng: Random, noise: np.random.Generator
) -> tuple[int, Array, list[float], bool]:
    """Returns the action to play, the shares of visits, the values, and whether it is the best."""
    search = SearchRun(packed, Budget(simulations), config, rng.getrandbits(64))
    search.add_root_noise(noise, NOISE)
    search.simulate(max(1, min(simulations, simulations * len(search.ranked_actions()) // 12)))
    actions, visits, _ = zip(*search.ranked_actions())
    policy = _no_policy(packed)
    policy[list(actions)] = np.divide(visits, sum(visits))
    action = rng.choices(actions, visits)[0] if rng.random() < VARIED_SHARE else actions[0]
    return action, policy, search.chances(), action == actions[0]


def _no_policy(packed: Any) -> Array:
    return np.full(layout_in(packed).searched_actions, NOT_SEARCHED, np.float16)


def _targets(steps: list[_Step], share: float) -> Array:
    """Returns the value targets. Nothing is backed up through a move played only to explore."""
    targets = np.array([step.values for step in steps])
    for place in range(len(steps) - 2, -1, -1):
        if steps[place].is_best:
            targets[place] += share * (targets[place + 1] - steps[place].luck - targets[place])
    return targets
