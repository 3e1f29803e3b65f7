"""The match that a network must win before it is called the best."""

from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from splendor.engine.game import convert
from splendor.engine.game.position import OVER
from splendor.engine.network.weights import aligned
from splendor.engine.search.configs import config_for
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.engine.search.tree import SearchConfig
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
    """The challenger's score on one deal for one or two players."""
    first = _played(start, [challenger, champion], seed)
    second = _played(start, [champion, challenger], seed)
    if start["players"] == 1:
        ours, theirs = _solo_rank(first), _solo_rank(second)
        return 0.5 if ours == theirs else float(ours > theirs)
    return (_first_seats_share(first) + 1 - _first_seats_share(second)) / 2


def _played(start: Any, sides: list[Side], seed: int) -> Any:
    packed = start.copy()
    while packed["step"] != OVER and packed["turn"] < LONGEST_ROUNDS * int(packed["players"]):
        seed += 1
        config, simulations = sides[packed["mover"]]
        convert.play(packed, SearchRun(packed, Budget(simulations), config, seed).decide())
    return packed


def _first_seats_share(end: Any) -> float:
    return {0b01: 1.0, 0b10: 0.0}.get(int(end["winners"]), 0.5)


def _solo_rank(end: Any) -> tuple[bool, int]:
    """Wins alone would tie on most deals: a win counts by its speed, and a loss by its points."""
    won = bool(end["winners"])
    return won, -int(end["turn"]) if won else int(end["points"][0])
