"""The match that a network must win before it is called the best."""

from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from splendor.engine.game.position import OVER
from splendor.engine.network.weights import aligned
from splendor.engine.search.configs import config_for
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.engine.search.tree import SearchConfig
from splendor.train.luck import judge_of_luck, play_with_luck
from splendor.train.selfplay import LONGEST_ROUNDS, random_start


class Side(NamedTuple):
    config: SearchConfig
    simulations: int


@dataclass(frozen=True)
class GateMatch:
    challenger: Any
    champion: Any
    """None is the heuristic search."""
    solo: bool
    deals: int
    simulations: int
    seed: int


def play_gate_match(job: GateMatch) -> float:
    """The challenger's mean score. Both play each deal: from each seat, or alone in solo."""
    players, rng = 1 if job.solo else 2, Random(job.seed)
    new = config_for(players, aligned(job.challenger))
    old = config_for(players, aligned(job.champion))
    total = 0.0
    for _ in range(job.deals):
        start, seed = random_start(players, rng), rng.getrandbits(64)
        total += score_on(start, Side(new, job.simulations), Side(old, job.simulations), seed)
    return total / job.deals


def score_on(start: Any, challenger: Side, champion: Side, seed: int) -> float:
    """The challenger's score on one deal for one or two, with the luck of the draws taken out.

    In solo that is a half, plus half of its lead in value.
    """
    first = _first_seats_value(start, [challenger, champion], champion, seed)
    second = _first_seats_value(start, [champion, challenger], champion, seed)
    return min(1.0, max(0.0, float(first + 1 - second) / 2))


def _first_seats_value(start: Any, sides: list[Side], judge: Side, seed: int) -> float:
    packed, players, luck = start.copy(), int(start["players"]), 0.0
    workspace = judge_of_luck(judge.config.weights)
    while packed["step"] != OVER and packed["turn"] < LONGEST_ROUNDS * players:
        seed += 1
        config, simulations = sides[packed["mover"]]
        search = SearchRun(packed, Budget(simulations), config, seed)
        luck += play_with_luck(workspace, packed, search.decide())[0]
    if players > 1:
        return {0b01: 1.0, 0b10: 0.0}.get(int(packed["winners"]), 0.5) - luck
    search.simulate(1)  # A forced last action was not searched.
    return (search.ranked_actions()[0].value if packed["step"] == OVER else 0.0) - luck
