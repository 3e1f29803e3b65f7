"""A tournament so far: its cross table, and one rating list fitted to all of it."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from splendor.arena.estimates import PSEUDO_DEALS
from splendor.arena.referee import Outcome
from splendor.arena.standings import conduct
from splendor.arena.tournament import Tournament

_ELO = 400 / math.log(10)


class Ratings:
    def __init__(self, tournament: Tournament) -> None:
        self.schedule = tournament
        self.outcomes: list[Outcome] = []

    def add(self, outcome: Outcome) -> None:
        """Outcomes come in the order of their numbers."""
        self.outcomes.append(outcome)

    @property
    def over(self) -> bool:
        return len(self.outcomes) >= self.schedule.length

    def to_json(self) -> dict[str, Any]:
        """Only whole deals count."""
        tournament, bots = self.schedule, range(len(self.schedule.bots))
        deals = len(self.outcomes) // tournament.games_per_deal
        outcomes = self.outcomes[: deals * tournament.games_per_deal]
        points, meets = np.zeros((2, len(bots), len(bots)))
        for first, second in tournament.pairs:
            meets[first, second] = meets[second, first] = 1
        performances: list[list[Any]] = [[] for _ in bots]
        by_deal = np.zeros((deals, len(bots)))
        for outcome in outcomes:
            pair = sorted(tournament.game(outcome.number - 1)[2])
            for bot, other, performance in zip(pair, pair[::-1], outcome.bots):
                points[bot, other] += performance.share
                by_deal[(outcome.number - 1) // tournament.games_per_deal, bot] += performance.share
                performances[bot].append(performance)
        # One imagined draw for each pair keeps a rating finite after a clean sweep.
        elos, margins = fit(points + meets / 2, by_deal)
        groups = _groups(points)
        lines = [
            {
                "name": label,
                "bot": tournament.bots[bot],
                "games": len(performances[bot]),
                "score": points[bot].sum() / max(1, len(performances[bot])),
                "elo": elos[bot],
                "elo_low": elos[bot] - margins[bot],
                "elo_high": elos[bot] + margins[bot],
                "group": groups[bot],
                **conduct(performances[bot]),
                "against": [
                    points[bot, other] / (2 * deals) if deals and meets[bot, other] else None
                    for other in bots
                ],
            }
            for bot, label in enumerate(tournament.labels())
        ]
        return {
            "games": len(outcomes),
            "unfinished": sum(outcome.unfinished for outcome in outcomes),
            "bots": lines,
            "seed": tournament.seed,
            "interrupted": not self.over,
        }


def fit(
    points: NDArray[np.float64], by_deal: NDArray[np.float64]
) -> tuple[list[float], list[float]]:
    """Returns Bradley-Terry ratings in Elo with a mean of 0, and their 95% margins.

    `points[a, b]` is what a won from b, and `by_deal[d, a]` is all that a won on deal d. Games on
    one deal are not independent, so the margins come from how the deals differ: they are those of
    the sandwich estimator, with each deal as a cluster.
    """
    import choix
    from scipy.special import stdtrit

    strengths = choix.ilsr_pairwise_dense(points, max_iter=10_000)
    expected = 1 / (1 + np.exp(strengths - strengths[:, None]))
    weights = (points + points.T) * expected * (1 - expected)
    information = np.diag(weights.sum(1)) - weights
    inverse, deals = np.linalg.pinv(information, 1e-12, hermitian=True), len(by_deal)
    influences = (by_deal - by_deal.sum(0) / max(1, deals)) @ inverse
    # In the imagined deals, a pair's two games have the same winner, which doubles the variance.
    imagined = PSEUDO_DEALS * 2 * inverse.diagonal()
    freedom = max(0, deals - 1) + PSEUDO_DEALS
    variances = (deals * (influences**2).sum(0) + imagined) / freedom
    margins = stdtrit(freedom, 0.975) * np.sqrt(variances)
    return (_ELO * strengths).tolist(), (_ELO * margins).tolist()


def _groups(points: NDArray[np.float64]) -> list[int]:
    """Numbers the groups between which all games went one way, so that no gap can be measured."""
    from scipy.sparse.csgraph import connected_components

    return list(map(int, connected_components(points > 0, connection="strong")[1]))
