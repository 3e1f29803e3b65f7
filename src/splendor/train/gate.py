"""The match that a network must win before it is called the best."""

from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from splendor.engine.game import convert
from splendor.engine.game.position import OVER
from splendor.engine.network.weights import weights_from
from splendor.engine.search.configs import style_for
from splendor.engine.search.search_run import Budget, Thought
from splendor.engine.search.tree import Style
from splendor.train.selfplay import LONGEST_ROUNDS, random_start


class Side(NamedTuple):
    style: Style
    simulations: int


@dataclass(frozen=True)
class Duel:
    challenger: Any
    holder: Any
    """None is the hand-written search."""
    solo: bool
    deals: int
    simulations: int
    seed: int


def duel(job: Duel) -> float:
    """The challenger's mean score. Both play each deal: from each seat, or alone in solo."""
    players, rng = 1 if job.solo else 2, Random(job.seed)
    new = style_for(players, weights_from(job.challenger))
    old = style_for(players, None if job.holder is None else weights_from(job.holder))
    total = 0.0
    for _ in range(job.deals):
        start, seed = random_start(players, rng), rng.getrandbits(64)
        total += score_on(start, Side(new, job.simulations), Side(old, job.simulations), seed)
    return total / job.deals


def score_on(start: Any, challenger: Side, holder: Side, seed: int) -> float:
    """The challenger's score on one deal for one or two players."""
    first = _played(start, [challenger, holder], seed)
    second = _played(start, [holder, challenger], seed)
    if start["players"] == 1:
        ours, theirs = _solo_rank(first), _solo_rank(second)
        return 0.5 if ours == theirs else float(ours > theirs)
    return (_first_seats_share(first) + 1 - _first_seats_share(second)) / 2


def _played(start: Any, sides: list[Side], seed: int) -> Any:
    packed = start.copy()
    while packed["step"] != OVER and packed["turn"] < LONGEST_ROUNDS * int(packed["players"]):
        seed += 1
        style, simulations = sides[packed["mover"]]
        convert.play(packed, Thought(packed, Budget(simulations), style, seed).decide())
    return packed


def _first_seats_share(end: Any) -> float:
    return {0b01: 1.0, 0b10: 0.0}.get(int(end["winners"]), 0.5)


def _solo_rank(end: Any) -> tuple[bool, int]:
    """Wins alone would tie on most deals: a win counts by its speed, and a loss by its points."""
    won = bool(end["winners"])
    return won, -int(end["turn"]) if won else int(end["points"][0])
