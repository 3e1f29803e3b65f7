"""Ratings by OpenSkill's Plackett-Luce model, which takes games of two to four alike."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from splendor.server.players.identity import Visitor

MU, SIGMA = 1500.0, 500.0
"""The model's own defaults times 60, for figures like those of chess."""
ESTABLISHED = 10
"""With fewer games, a rating is provisional."""


class Standing(NamedTuple):
    mu: float = MU
    sigma: float = SIGMA
    games: int = 0
    wins: int = 0


class Finish(NamedTuple):
    visitor: Visitor
    place: int
    won: bool


def after_game(
    before: Mapping[Visitor, Standing], finishes: Iterable[Finish]
) -> dict[Visitor, Standing]:
    """Two players who have since become one keep the worse place."""
    from openskill.models import PlackettLuce

    last = {finish.visitor: finish for finish in sorted(finishes, key=lambda one: one.place)}
    if len(last) < 2:
        return {}
    model = PlackettLuce(MU, SIGMA, beta=SIGMA / 2, tau=SIGMA / 100)
    old = [before.get(visitor, Standing()) for visitor in last]
    teams = [[model.rating(standing.mu, standing.sigma)] for standing in old]
    rated = model.rate(teams, ranks=[finish.place for finish in last.values()])
    return {
        finish.visitor: Standing(new.mu, new.sigma, was.games + 1, was.wins + finish.won)
        for finish, was, [new] in zip(last.values(), old, rated)
    }
