"""Ladders of bots with known strengths, played with the server's matching and ratings."""

from collections.abc import Mapping
from itertools import count
from random import Random

from splendor.server.ladder.matching import Entrant, in_turn_order, rival_for
from splendor.server.ladder.ratings import UNRATED, Rating, ratings_of
from splendor.server.ladder.results import ANCHORS, History, Result


class SimulatedLadder:
    def __init__(self, owners: Mapping[str, str], seed: int) -> None:
        self.history, self._owners, self._rng = History(), owners, Random(seed)
        self._ids = count()

    @property
    def ratings(self) -> dict[str, Rating]:
        return ratings_of(self.history.latest, self._owners)

    def play(self, strengths: Mapping[str, float], rounds: int, fits: int = 5) -> None:
        """In each round, every bot in `strengths` asks for one game."""
        truth = {**ANCHORS, **strengths}
        for number in range(rounds):
            if number % max(1, rounds // fits) == 0:
                ratings = self.ratings
                online = [
                    Entrant(bot, ratings.get(bot, UNRATED).rating, self._owners[bot])
                    for bot in strengths
                ]
            for bot in online:
                rival = rival_for(bot, online, self.history, 10, self._rng)
                assert rival
                first, second = in_turn_order(bot.id, rival, self.history, self._rng)
                chance = 1 / (1 + 10 ** ((truth[second] - truth[first]) / 400))
                self.add(first, second, self._rng.random() < chance)

    def add(self, first: str, second: str, score: float) -> None:
        number = next(self._ids)
        result = Result(str(number), first, second, float(score), None, number)
        for bot in first, second:
            self.history.add(bot, result, self.history.played.get(bot, 0) + 1)
