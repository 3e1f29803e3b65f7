"""Estimates a score with its confidence interval, and converts between scores and Elo."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean
from typing import NamedTuple

Z_95 = NormalDist().inv_cdf(0.975)
PSEUDO_DEALS = 2
"""This many imaginary deals of maximum variance are added to widen a short match's interval."""


class Estimate(NamedTuple):
    score: float
    low: float
    high: float


def estimate(deals: Sequence[float]) -> Estimate:
    """Returns the mean of the deals' scores, with Wilson's 95% interval.

    Games on one deal are not independent, so the interval is taken over deals. If every deal is won
    or lost whole, each counts as one trial. The less the scores vary, the more trials they count
    as.
    """
    if not deals:
        return Estimate(0.0, 0.0, 1.0)
    score = fmean(deals)
    widest = score * (1 - score)
    pull = Z_95**2 * spread(deals) / len(deals)
    middle = (score + pull / 2) / (1 + pull)
    reach = math.sqrt(pull * widest + pull**2 / 4) / (1 + pull)
    low, high = middle - reach, middle + reach
    return Estimate(score, low if score > 0 else 0.0, high if score < 1 else 1.0)


def spread(deals: Sequence[float]) -> float:
    """Returns the deals' variance as a share of the most that their mean allows."""
    score = fmean(deals)
    widest = score * (1 - score)
    squares = math.fsum((deal - score) ** 2 for deal in deals)
    return (squares / widest + PSEUDO_DEALS) / (len(deals) + PSEUDO_DEALS) if widest else 1


def elo_of(score: float, players: int) -> float:
    """Returns a bot's lead in Elo, if each bot wins in proportion to 10 ** (Elo / 400)."""
    if not 0 < score < 1:
        return math.inf if score else -math.inf
    return 400 * math.log10((players - 1) * score / (1 - score))


def score_of(elo: float, players: int) -> float:
    return 1 / (1 + (players - 1) * math.pow(10, -elo / 400))
