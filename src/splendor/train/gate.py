"""Plays the gating match, which new weights must win to replace the best ones."""

import math
from dataclasses import dataclass
from random import Random
from statistics import fmean, pstdev
from typing import Any, NamedTuple

from splendor.engine.game.layouts import layout_in
from splendor.engine.game.position import OVER
from splendor.engine.network.weights import Network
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
    challenger: Network
    champion: Network | None
    """None stands for the heuristic search."""
    players: int
    deals: int
    simulations: int
    seed: int
    expansions: tuple[str, ...] = ()


class Score(NamedTuple):
    mean: float
    margin: float
    """The 95% interval reaches this far on each side of the mean."""

    @classmethod
    def of(cls, deals: list[float]) -> "Score":
        return cls(fmean(deals), 1.96 * pstdev(deals) / math.sqrt(len(deals)))

    @property
    def elo(self) -> float:
        bounded = min(0.99, max(0.01, self.mean))
        return 400 * math.log10(bounded / (1 - bounded))


def play_gate_match(job: GateMatch) -> list[float]:
    """Returns the challenger's score on each deal. It plays the deal from every seat."""
    rng, sides = Random(job.seed), (job.challenger, job.champion)
    new, old = (Side(config_for(job.players, weights), job.simulations) for weights in sides)
    return [
        score_on(random_start(job.players, rng, job.expansions), new, old, rng.getrandbits(64))
        for _ in range(job.deals)
    ]


def score_on(start: Any, challenger: Side, champion: Side, seed: int) -> float:
    """Returns the challenger's score on one deal, with the luck of the draws removed.

    An even result is 0.5. In solo, both sides play the deal, and half of the challenger's lead in
    value is added. With other players, its lead over an even share of the wins is added, scaled so
    that a small lead means as many Elo with any number of players.
    """
    players = int(start["players"])
    if players == 1:
        new, old = (_value(start, 0, side, champion, seed) for side in (challenger, champion))
        lead = (new - old) / 2
    else:
        share = fmean(_value(start, seat, challenger, champion, seed) for seat in range(players))
        lead = (share - 1 / players) * players**2 / (4 * (players - 1))
    return min(1.0, max(0.0, 0.5 + lead))


def _value(start: Any, seat: int, side: Side, others: Side, seed: int) -> float:
    """Plays one game with `side` in `seat`, and returns that seat's result minus its luck."""
    packed, players, luck = start.copy(), int(start["players"]), 0.0
    workspace = judge_of_luck(others.config.weights, layout_in(start))
    while packed["step"] != OVER and packed["turn"] < LONGEST_ROUNDS * players:
        seed += 1
        config, simulations = side if packed["mover"] == seat else others
        search = SearchRun(packed, Budget(simulations), config, seed)
        luck += float(play_with_luck(workspace, packed, search.decide())[seat])
    if players > 1:
        winners = int(packed["winners"])
        return ((winners >> seat & 1) / winners.bit_count() if winners else 1 / players) - luck
    search.simulate(1)  # A forced last action was not searched.
    return (search.best().value if packed["step"] == OVER else 0.0) - luck
