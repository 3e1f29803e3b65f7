"""The match that a network must win before it is called the best."""

from dataclasses import dataclass
from random import Random
from typing import Any

from splendor.engine import bridge
from splendor.engine.position import OVER
from splendor.engine.styles import style_for
from splendor.engine.thought import Budget, Thought
from splendor.engine.tree import Style
from splendor.engine.weights import weights_from
from splendor.train.selfplay import LONGEST_ROUNDS, random_start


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
    lead = 0.0
    for _ in range(job.deals):
        start, seed = random_start(players, rng), rng.getrandbits(64)
        lead += _first_seats_score(start.copy(), [new, old], job.simulations, seed)
        lead -= _first_seats_score(start.copy(), [old, new], job.simulations, seed)
    return 0.5 + lead / (2 * job.deals)


def _first_seats_score(packed: Any, styles: list[Style], simulations: int, seed: int) -> float:
    while packed["step"] != OVER and packed["turn"] < LONGEST_ROUNDS * int(packed["players"]):
        seed += 1
        bridge.play(
            packed, Thought(packed, Budget(simulations), styles[packed["mover"]], seed).decide()
        )
    unfinished = 0.5 * (packed["players"] > 1)
    return float({0b00: unfinished, 0b01: 1, 0b10: 0, 0b11: 0.5}[packed["winners"]])
