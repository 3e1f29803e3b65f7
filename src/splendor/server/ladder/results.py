"""The results of ladder games, and the latest ones of each bot."""

from collections import defaultdict, deque
from typing import NamedTuple

from splendor.server.tables.table import Termination

ANCHORS = {"novice": 0, "casual": 312, "skilled": 706, "expert": 1046, "veteran": 1312}
"""These levels do not play by the clock, so they keep the ratings of `docs/benchmarks.md`."""
PRIOR_DEVIATION = 1000
"""Before its first game a bot is thought to be this near to 0, so every rating is finite."""
RATED_GAMES = 300
"""A bot's rating rests on this many of its latest games."""


class Result(NamedTuple):
    """A bot is named by its id, which for an anchor is the name of its level."""

    id: str
    first: str
    second: str
    score: float
    """This is the score of the first seat: 1, 0.5 or 0."""
    termination: Termination | None
    ended: float

    def rival_of(self, bot: str) -> str:
        return self.second if bot == self.first else self.first

    def score_of(self, bot: str) -> float:
        return self.score if bot == self.first else 1 - self.score


class History:
    def __init__(self) -> None:
        self.latest = defaultdict[str, deque[Result]](lambda: deque(maxlen=RATED_GAMES))
        """These are each bot's latest results, with the oldest first."""
        self.played: dict[str, int] = {}
        """This counts all the games that each bot has ever finished."""

    def add(self, bot: str, result: Result, number: int) -> None:
        self.latest[bot].append(result)
        self.played[bot] = number

    def forget(self, bot: str) -> None:
        self.latest.pop(bot, None)
        self.played.pop(bot, None)

    def last(self, bot: str, count: int) -> list[Result]:
        """Returns up to `count` results of the bot, with the newest first."""
        results = self.latest.get(bot, ())
        return [result for _, result in zip(range(count), reversed(results))]
