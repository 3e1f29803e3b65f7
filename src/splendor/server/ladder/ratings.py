"""Fits Bradley-Terry ratings to the bots' latest games, with the anchors' ratings held fixed.

A game can be among the latest of one bot, and older than that for its rival. The rival may have
changed since, so the fit gives its earlier games a second rating, which is tied loosely to its
current one. A deleted bot has only that second rating.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from splendor.server.ladder.results import ANCHORS, Result

PRIOR_DEVIATION = 1000
"""Before its first game a bot is thought to be this near to 0, so every rating is finite."""
CHANGE_DEVIATION = 200
"""This is how much a bot is thought to differ from what it was before its latest games."""

_ELO = 400 / math.log(10)
_Z_95 = 1.96
_MOST_STEPS, _LONGEST_STEP, _PRECISION = 100, 2.0, 1e-4


class Rating(NamedTuple):
    """A rating in Elo, with its 95% interval."""

    rating: float
    low: float
    high: float


UNRATED = Rating(0, -_Z_95 * PRIOR_DEVIATION, _Z_95 * PRIOR_DEVIATION)
FIXED = {level: Rating(elo, elo, elo) for level, elo in ANCHORS.items()}


class _Player(NamedTuple):
    bot: str
    is_current: bool


_Tally = Counter[tuple[_Player, _Player, float]]
"""It counts the games by their two players and the score of the first."""


def ratings_of(
    latest: Mapping[str, Sequence[Result]], owners: Mapping[str, str]
) -> dict[str, Rating]:
    """Returns the rating of each bot in `owners`, from the `latest` results of each.

    An owner could let one bot lose to another on purpose. So no rating exceeds the top of the
    interval that the bot has without the games between bots of one owner.
    """
    games = _tally({bot: latest.get(bot, ()) for bot in owners})
    ratings = _fit(games, [*owners])
    apart: _Tally = Counter()
    for (first, second, score), count in games.items():
        if not _have_one_owner(first.bot, second.bot, owners):
            apart[first, second, score] = count
    if len(apart) < len(games):
        for bot, without in _fit(apart, [*owners]).items():
            excess = max(0, ratings[bot].rating - without.high)
            ratings[bot] = Rating(*(value - excess for value in ratings[bot]))
    return ratings


def _have_one_owner(first: str, second: str, owners: Mapping[str, str]) -> bool:
    """A deleted bot has no known owner, so it may have had the same one as any other."""
    if first in ANCHORS or second in ANCHORS:
        return False
    return first not in owners or second not in owners or owners[first] == owners[second]


def _tally(latest: Mapping[str, Sequence[Result]]) -> _Tally:
    current = {bot: {result.id for result in results} for bot, results in latest.items()}
    games = {result.id: result for results in latest.values() for result in results}

    def player(bot: str, game: str) -> _Player:
        return _Player(bot, bot in ANCHORS or game in current.get(bot, ()))

    return Counter(
        (player(game.first, id), player(game.second, id), game.score) for id, game in games.items()
    )


def _fit(games: _Tally, bots: Sequence[str]) -> dict[str, Rating]:
    """Finds the likeliest ratings by Newton's method. The curvature there gives the intervals."""
    import numpy as np

    listed = [_Player(bot, True) for bot in (*ANCHORS, *bots)]
    everyone = dict.fromkeys([*listed, *(player for *pair, _ in games for player in pair)])
    index = {player: number for number, player in enumerate(everyone)}
    points, prior = np.zeros((2, len(index), len(index)))
    for (first, second, score), count in games.items():
        points[index[first], index[second]] += count * score
        points[index[second], index[first]] += count * (1 - score)
    for (bot, is_current), number in index.items():
        today = None if is_current else index.get(_Player(bot, True))
        if today is None:
            prior[number, number] += (_ELO / PRIOR_DEVIATION) ** 2
        else:
            tie = (_ELO / CHANGE_DEVIATION) ** 2 * np.array([[1, -1], [-1, 1]])
            prior[np.ix_([number, today], [number, today])] += tie

    strengths, free = np.zeros(len(index)), slice(len(ANCHORS), None)
    strengths[: len(ANCHORS)] = np.array([*ANCHORS.values()]) / _ELO
    meetings = points + points.T
    for taken in range(_MOST_STEPS):
        expected = 1 / (1 + np.exp(strengths - strengths[:, None]))
        slope = (points - meetings * expected).sum(1) - prior @ strengths
        weights = meetings * expected * (1 - expected)
        information = (np.diag(weights.sum(1)) - weights + prior)[free, free]
        step = np.linalg.solve(information, slope[free])
        if (length := np.abs(step).max(initial=0)) < _PRECISION:
            break
        # Far from the answer a whole step overshoots, and could do so back and forth for ever.
        strengths[free] += step * min(1, _LONGEST_STEP / math.sqrt(1 + taken) / length)
    margins = _Z_95 * _ELO * np.sqrt(np.linalg.inv(information).diagonal())
    return {
        bot: Rating(elo, elo - margin, elo + margin)
        for bot, elo, margin in zip(bots, (_ELO * strengths[free]).tolist(), margins.tolist())
    }
