"""Adds up the outcomes of a match.

Only whole deals count, so that no bot has had a better seat more often than another.
"""

import math
from collections import Counter
from statistics import fmean
from typing import Any

from splendor.arena.estimates import Estimate, elo_of, estimate
from splendor.arena.referee import Outcome, Performance
from splendor.arena.schedule import Match
from splendor.arena.sprt import BOUND, estimates_after, verdict


class Standings:
    """The results of a match so far."""

    def __init__(self, match: Match) -> None:
        self.schedule = match
        self.outcomes: list[Outcome] = []
        self.log_likelihood_ratio = 0.0
        self._first_bot_deals: Counter[float] = Counter()

    def add(self, outcome: Outcome) -> None:
        """Adds the outcome of the next game."""
        self.outcomes.append(outcome)
        match, deals = self.schedule, self._first_bot_deals
        if len(self.outcomes) % match.games_per_deal == 0:
            deals[_score(self.outcomes[-match.games_per_deal :], 0)] += 1
            if match.sprt:
                self.log_likelihood_ratio = match.sprt.log_likelihood_ratio(deals, len(match.bots))

    @property
    def over(self) -> bool:
        is_played_out = len(self.outcomes) >= self.schedule.length
        return is_played_out or verdict(self.log_likelihood_ratio) is not None

    @property
    def first_bot_score(self) -> float | None:
        deals = self._first_bot_deals
        return fmean(deals.keys(), deals.values()) if deals else None

    def to_json(self) -> dict[str, Any]:
        size = self.schedule.games_per_deal
        deals = [self.outcomes[i : i + size] for i in range(0, len(self.outcomes) - size + 1, size)]
        return {
            "games": size * len(deals),
            "unfinished": sum(game.unfinished for deal in deals for game in deal),
            **self._summary(deals),
            "expansions": list(self.schedule.variants[0].expansions),
            "seed": self.schedule.seed,
            "interrupted": not self.over,
        }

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
            **faults_and_time(games),
        }
        if not self.schedule.solo:
            for key, score in zip(("elo", "elo_low", "elo_high"), scores):
                elo = elo_of(score, len(self.schedule.bots))
                line[key] = elo if math.isfinite(elo) else None  # JSON has no infinity.
        return line


def faults_and_time(games: list[Performance]) -> dict[str, float]:
    decisions = sum(game.decisions for game in games)
    return {
        "faults": sum(game.fault is not None for game in games),
        "seconds_per_move": sum(game.seconds for game in games) / max(1, decisions),
    }


def _score(deal: list[Outcome], bot: int) -> float:
    return fmean(game.bots[bot].share for game in deal)
