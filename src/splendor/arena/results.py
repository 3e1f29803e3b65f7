"""Adds up the outcomes of a match or a tournament.

Only whole deals count, so that no bot has had a better seat more often than another.
"""

import math
from abc import ABC, abstractmethod
from collections import Counter
from statistics import fmean
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from splendor.arena.estimates import PSEUDO_DEALS, Estimate, elo_of, estimate
from splendor.arena.referee import Outcome, Performance
from splendor.arena.schedule import Match, Schedule, Tournament
from splendor.arena.sprt import BOUND, estimates_after, verdict

S = TypeVar("S", bound=Schedule)

_ELO = 400 / math.log(10)


class Results(ABC, Generic[S]):
    def __init__(self, schedule: S) -> None:
        self.schedule = schedule
        self.outcomes: list[Outcome] = []

    def add(self, outcome: Outcome) -> None:
        """Adds the outcome of the next game."""
        self.outcomes.append(outcome)

    @property
    def over(self) -> bool:
        return len(self.outcomes) >= self.schedule.length

    def to_json(self) -> dict[str, Any]:
        size = self.schedule.games_per_deal
        deals = [self.outcomes[i : i + size] for i in range(0, len(self.outcomes) - size + 1, size)]
        return {
            "games": size * len(deals),
            "unfinished": sum(game.unfinished for deal in deals for game in deal),
            **self._summary(deals),
            "expansions": list(self.schedule.game(0).rules.expansions),
            "seed": self.schedule.seed,
            "interrupted": not self.over,
        }

    @abstractmethod
    def _summary(self, deals: list[list[Outcome]]) -> dict[str, Any]:
        """Returns `bots`, and any other part of the JSON that depends on the kind of event."""


class Standings(Results[Match]):
    """The results of a match so far."""

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.log_likelihood_ratio = 0.0
        self._first_bot_deals: Counter[float] = Counter()

    def add(self, outcome: Outcome) -> None:
        super().add(outcome)
        match, deals = self.schedule, self._first_bot_deals
        if len(self.outcomes) % match.games_per_deal == 0:
            deals[_score(self.outcomes[-match.games_per_deal :], 0)] += 1
            if match.sprt:
                self.log_likelihood_ratio = match.sprt.log_likelihood_ratio(deals, len(match.bots))

    @property
    def over(self) -> bool:
        return super().over or verdict(self.log_likelihood_ratio) is not None

    @property
    def first_bot_score(self) -> float | None:
        deals = self._first_bot_deals
        return fmean(deals.keys(), deals.values()) if deals else None

    def _summary(self, deals: list[list[Outcome]]) -> dict[str, Any]:
        match, ratio = self.schedule, self.log_likelihood_ratio
        scores = [[_score(deal, bot) for deal in deals] for bot in range(len(match.bots))]
        estimates = estimates_after(match.sprt, scores) if match.sprt else map(estimate, scores)
        result: dict[str, Any] = {
            "bots": [self._bot(bot, found, deals) for bot, found in enumerate(estimates)]
        }
        if match.solo:
            result["levels"] = [
                {"level": rules.solo, "goal": rules.goal, "games": len(deals)}
                | estimate([deal[place].bots[0].share for deal in deals])._asdict()
                for place, rules in enumerate(match.variants)
            ]
        if match.sprt:
            test = {"llr": ratio, "bound": BOUND, "verdict": verdict(ratio)}
            result["sprt"] = vars(match.sprt) | test | {"observed": self.first_bot_score}
        return result

    def _bot(self, bot: int, scores: Estimate, deals: list[list[Outcome]]) -> dict[str, Any]:
        games = [game.bots[bot] for deal in deals for game in deal]
        line = {
            "name": self.schedule.bots[bot],
            "label": self.schedule.labels()[bot],
            **scores._asdict(),
            **_faults_and_time(games),
        }
        if not self.schedule.solo:
            for key, score in zip(("elo", "elo_low", "elo_high"), scores):
                elo = elo_of(score, len(self.schedule.bots))
                line[key] = elo if math.isfinite(elo) else None  # JSON has no infinity.
        return line


def _faults_and_time(games: list[Performance]) -> dict[str, float]:
    decisions = sum(game.decisions for game in games)
    return {
        "faults": sum(game.fault is not None for game in games),
        "seconds_per_move": sum(game.seconds for game in games) / max(1, decisions),
    }


def _score(deal: list[Outcome], bot: int) -> float:
    return fmean(game.bots[bot].share for game in deal)


class Ratings(Results[Tournament]):
    """The results of a tournament so far: a cross table, and ratings fitted to all its games."""

    def _summary(self, deals: list[list[Outcome]]) -> dict[str, Any]:
        tournament, bots = self.schedule, range(len(self.schedule.bots))
        points, meets = np.zeros((2, len(bots), len(bots)))
        for first, second in tournament.pairs:
            meets[first, second] = meets[second, first] = 1
        performances: list[list[Performance]] = [[] for _ in bots]
        by_deal = np.zeros((len(deals), len(bots)))
        for number, deal in enumerate(deals):
            for outcome in deal:
                pair = sorted(tournament.game(outcome.number - 1).bots)
                for bot, other, performance in zip(pair, pair[::-1], outcome.bots):
                    points[bot, other] += performance.share
                    by_deal[number, bot] += performance.share
                    performances[bot].append(performance)
        # One imaginary draw for each pair keeps a rating finite after a clean sweep.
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
                **_faults_and_time(performances[bot]),
                "against": [
                    points[bot, other] / (2 * len(deals)) if deals and meets[bot, other] else None
                    for other in bots
                ],
            }
            for bot, label in enumerate(tournament.labels())
        ]
        return {"bots": lines}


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
    # In the imaginary deals, a pair's two games have the same winner, which doubles the variance.
    imaginary = PSEUDO_DEALS * 2 * inverse.diagonal()
    freedom = max(0, deals - 1) + PSEUDO_DEALS
    variances = (deals * (influences**2).sum(0) + imaginary) / freedom
    margins = stdtrit(freedom, 0.975) * np.sqrt(variances)
    return (_ELO * strengths).tolist(), (_ELO * margins).tolist()


def _groups(points: NDArray[np.float64]) -> list[int]:
    """Returns a group number for each bot. Of any two groups that met, one won every game."""
    from scipy.sparse.csgraph import connected_components

    return list(map(int, connected_components(points > 0, connection="strong")[1]))
