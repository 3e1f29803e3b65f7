"""A tournament so far: its cross table, and one rating list fitted to all of it."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from splendor.arena.estimates import Z_95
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
        for outcome in outcomes:
            pair = sorted(tournament.game(outcome.number - 1)[2])
            for bot, other, performance in zip(pair, pair[::-1], outcome.bots):
                points[bot, other] += performance.share
                performances[bot].append(performance)
        # One imagined draw for each pair keeps a rating finite after a clean sweep.
        elos, margins = fit(points + meets / 2)
        lines = [
            {
                "name": label,
                "bot": tournament.bots[bot],
                "games": len(performances[bot]),
                "score": points[bot].sum() / max(1, len(performances[bot])),
                "elo": elos[bot],
                "elo_low": elos[bot] - margins[bot],
                "elo_high": elos[bot] + margins[bot],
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


def fit(points: NDArray[np.float64]) -> tuple[list[float], list[float]]:
    """Bradley-Terry ratings in Elo with a mean of 0, and their 95% margins.

    `points[a, b]` is what a won from b. The margins come from the likelihood's curvature.
    """
    import choix

    strengths = choix.ilsr_pairwise_dense(points, max_iter=10_000)
    expected = 1 / (1 + np.exp(strengths - strengths[:, None]))
    weights = (points + points.T) * expected * (1 - expected)
    covariance = np.linalg.pinv(np.diag(weights.sum(1)) - weights, 1e-12, hermitian=True)
    return (_ELO * strengths).tolist(), (Z_95 * _ELO * np.sqrt(covariance.diagonal())).tolist()
