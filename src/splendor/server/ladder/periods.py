"""Fits a Bradley-Terry strength to each period of a bot's games, and finds where periods end.

A bot's program can change at any time. If all its games shared one strength, its improvement would
also lift every bot that had done well against the old version.
"""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from splendor.server.ladder.results import ANCHORS, PRIOR_DEVIATION, RATED_GAMES, Result

CHANGE_DEVIATION = 200
"""This is how much a bot is thought to differ from what it was in its previous period."""

_ELO = 400 / math.log(10)
_MOST_STEPS, _LONGEST_STEP, _PRECISION = 100, 2.0, 1e-4
_CHANGE_Z = 3.75
"""Results that differ by this many standard errors before and after a game show a change."""
_SHORTEST_PERIOD, _MOST_ROUNDS = 10, 8


def fit(games: Sequence[Result], rated: Mapping[str, set[str]]) -> dict[str, tuple[float, float]]:
    """Returns the strength of each bot in its last period and its standard error, in Elo.

    The oldest game comes first. `rated` holds the ids of each bot's latest games.
    """
    periods = _Periods(games, rated)
    covariance = periods.fit()
    for _ in range(_MOST_ROUNDS):
        if not (changes := [*periods.changes(covariance)]):
            break
        # A bot's change also shows faintly in its rivals' results, so the clearest ones go first.
        clearest = max(z for z, _, _ in changes)
        for z, period, game in changes:
            if z > 0.7 * clearest:
                periods.split(period, game)
        covariance = periods.fit()
    elos, errors = _ELO * periods.strengths, _ELO * np.sqrt(covariance.diagonal())
    return {bot: (float(elos[n]), float(errors[n])) for n, bot in enumerate(rated, len(ANCHORS))}


class _Periods:
    """Periods are numbered: first the anchors, then the last period of each bot, then the rest."""

    def __init__(self, games: Sequence[Result], rated: Mapping[str, set[str]]) -> None:
        pairs = [(game.first, game.second) for game in games]
        everyone = dict.fromkeys([*ANCHORS, *rated, *(bot for pair in pairs for bot in pair)])
        number = {bot: n for n, bot in enumerate(everyone)}
        self._seats = np.array([[number[a], number[b]] for a, b in pairs], int).reshape(-1, 2)
        """These are the two periods that meet in each game."""
        self._scores = np.array([game.score for game in games], float)
        self._previous: dict[int, int] = {}
        self._last_periods = len(number)
        self.strengths: NDArray[np.float64] = np.zeros(len(number))
        self.strengths[: len(ANCHORS)] = np.array([*ANCHORS.values()]) / _ELO
        last_unrated = {
            bot: n
            for n, game in enumerate(games)
            for bot in pairs[n]
            if bot in rated and game.id not in rated[bot]
        }
        for bot, n in last_unrated.items():
            self.split(number[bot], n + 1)

    def split(self, period: int, game: int) -> None:
        """Moves a period's games before this one to a new period."""
        new, earlier = len(self.strengths), self._seats[:game]
        earlier[earlier == period] = new
        self.strengths = np.append(self.strengths, self.strengths[period])
        if period in self._previous:
            self._previous[new] = self._previous[period]
        self._previous[period] = new

    def fit(self) -> NDArray[np.float64]:
        """Finds the likeliest strengths by Newton's method, and returns their covariance."""
        strengths, free = self.strengths, slice(len(ANCHORS), None)
        first, second = self._seats.T
        points, covariance = np.zeros((2, len(strengths), len(strengths)))
        np.add.at(points, (first, second), self._scores)
        np.add.at(points, (second, first), 1 - self._scores)
        meetings = points + points.T
        for taken in range(_MOST_STEPS):
            prior, expected = self._prior(), 1 / (1 + np.exp(strengths - strengths[:, None]))
            slope = (points - meetings * expected).sum(1) - prior @ strengths
            weights = meetings * expected * (1 - expected)
            information = (np.diag(weights.sum(1)) - weights + prior)[free, free]
            step = np.linalg.solve(information, slope[free])
            if (length := np.abs(step).max(initial=0)) < _PRECISION:
                break
            # Far from the answer a whole step overshoots, and could do so back and forth for ever.
            strengths[free] += step * min(1, _LONGEST_STEP / math.sqrt(1 + taken) / length)
        covariance[free, free] = np.linalg.inv(information)
        return np.asarray(covariance)

    def _prior(self) -> NDArray[np.float64]:
        """Ties each period to the one before it. The more they differ, the looser is the tie."""
        is_last = np.arange(len(self.strengths)) < self._last_periods
        prior: NDArray[np.float64] = np.diag(is_last * (_ELO / PRIOR_DEVIATION) ** 2)
        for later, earlier in self._previous.items():
            change = self.strengths[later] - self.strengths[earlier]
            tie = 1 / ((CHANGE_DEVIATION / _ELO) ** 2 + change**2)
            prior[[later, earlier], [later, earlier]] += tie
            prior[[later, earlier], [earlier, later]] -= tie
        return prior

    def changes(self, covariance: NDArray[np.float64]) -> Iterator[tuple[float, int, int]]:
        """Yields a z-score, a period and a game for each period in which the strength changes.

        This is Rao's score test for a separate strength before that game.
        """
        for period in range(len(ANCHORS), len(self.strengths)):
            games, seats = np.nonzero(self._seats == period)
            if len(games) < 2 * _SHORTEST_PERIOD:
                continue
            rivals = self._seats[games, 1 - seats]
            expected = 1 / (1 + np.exp(self.strengths[rivals] - self.strengths[period]))
            surplus = np.cumsum(np.abs(seats - self._scores[games]) - expected)
            stride = math.ceil(len(games) / RATED_GAMES)
            cuts = np.arange(_SHORTEST_PERIOD, len(games) - _SHORTEST_PERIOD + 1, stride)
            met, columns = np.unique(rivals, return_inverse=True)
            weights = np.zeros((len(cuts) + 1, len(met)))
            rows = np.searchsorted(cuts, np.arange(len(games)), "right")
            np.add.at(weights, (rows, columns), expected * (1 - expected))
            before = weights.cumsum(0)[:-1]
            # The fit has already absorbed a part of the surplus, so it varies less.
            shared, involved = np.column_stack([before.sum(1), -before]), [period, *met]
            absorbed = (shared @ covariance[np.ix_(involved, involved)] * shared).sum(1)
            # The 1 keeps a single upset from looking like a change.
            z = np.abs(surplus[cuts - 1]) / np.sqrt(before.sum(1) - absorbed + 1)
            if z.max() > _CHANGE_Z:
                yield float(z.max()), period, int(games[cuts[z.argmax()]])
