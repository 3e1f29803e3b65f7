"""Estimates a rate from games, such as the chance lost per move, and says how sure it is.

The moves of one game depend on each other, so each game counts as one observation. Statisticians
call this a ratio estimator with a cluster-robust standard error.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from splendor.analysis.student_t import t_quantile


class Estimate(NamedTuple):
    value: float
    error: float
    """The standard error."""
    games: int

    def margin(self, risk: float = 0.025) -> float:
        """Returns the distance to a bound that the truth lies beyond with this probability.

        By default, the two bounds are the ends of a 95% interval.
        """
        return t_quantile(self.games - 1, 1 - risk) * self.error

    def exceeds(self, bound: float, risk: float) -> bool:
        """Says whether the truth is above the bound, with this risk of saying so wrongly."""
        return self.value - self.margin(risk) > bound

    def minus(self, other: "Estimate") -> "Estimate":
        """Returns the difference from an estimate that was made from other games."""
        error = math.hypot(self.error, other.error)
        return Estimate(self.value - other.value, error, min(self.games, other.games))


def rate(totals: ArrayLike, counts: ArrayLike = 1, least_games: int = 2) -> Estimate | None:
    """Returns the sum of the games' totals over the sum of their counts.

    A game whose count is 0 says nothing. With too few other games, the result is None.
    """
    tops, bottoms = np.broadcast_arrays(np.asarray(totals, float), np.asarray(counts, float))
    games = int(np.count_nonzero(bottoms))
    if games < least_games:
        return None
    value = tops.sum() / bottoms.sum()
    squares = np.square(tops - value * bottoms).sum()
    return Estimate(
        float(value), math.sqrt(squares * games / (games - 1) / bottoms.sum() ** 2), games
    )
