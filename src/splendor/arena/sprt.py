"""The sequential probability ratio test (SPRT), and the scores to report after one.

The test stops as soon as the score looks convincing, so the plain mean overstates the difference.
The corrected score is the expected score of the first deal, given all the deals' scores but not
their order. That is unbiased, because the first deal is always played. It is counted exactly for a
short test, and a longer test is treated as a Brownian motion between two barriers.

The interval uses that motion too, with stagewise ordering: an earlier pass is stronger evidence
than a later one, any pass is stronger than no verdict, and so on down to an early fail.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from statistics import fmean, pvariance
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from splendor.arena.estimates import Estimate, estimate, score_of, spread
from splendor.rules.words import quoted

ERROR_RATE = 0.05
BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
WIDEST_ELO = 1000


@dataclass(frozen=True)
class Sprt:
    """Tests whether the first bot is `elo1` stronger than the others, or only `elo0`."""

    elo0: float
    elo1: float

    def __post_init__(self) -> None:
        if not -WIDEST_ELO <= self.elo0 < self.elo1 <= WIDEST_ELO:
            raise ValueError(f"a test's Elo bounds rise, and lie within {WIDEST_ELO} of 0")

    @classmethod
    def parse(cls, text: str) -> "Sprt":
        try:
            elo0, elo1 = map(float, text.split(","))
        except ValueError:
            raise ValueError(f"a test has two Elo bounds, like 0,20; not {quoted(text)}") from None
        return cls(elo0, elo1)

    def log_likelihood_ratio(self, deals: Counter[float], players: int) -> float:
        """Returns the evidence for `elo1`.

        `deals` counts how often the first bot made each score.
        """
        return self.ratio_and_slope(deals, players)[0]

    def ratio_and_slope(self, deals: Counter[float], players: int) -> tuple[float, float]:
        """Returns the log-likelihood ratio, and how much it rises with each point scored."""
        against_elo0, tilt0 = _evidence_against(score_of(self.elo0, players), deals)
        against_elo1, tilt1 = _evidence_against(score_of(self.elo1, players), deals)
        return against_elo0 - against_elo1, tilt0 - tilt1


def verdict(ratio: float) -> str | None:
    return "passed" if ratio >= BOUND else "failed" if ratio <= -BOUND else None


def _evidence_against(mean: float, deals: Counter[float]) -> tuple[float, float]:
    """Returns the log-likelihood lost by the best distribution that has this mean, and its tilt.

    That distribution divides each score's frequency by 1 + tilt * (score - mean). The loss is
    concave in the tilt, so bisection on its slope finds the maximum.
    """
    gaps = [(score - mean, count) for score, count in deals.items()]
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(40):
        tilt = (low + high) / 2
        slope = sum(count * gap / (1 + tilt * gap) for gap, count in gaps)
        low, high = (tilt, high) if slope > 0 else (low, tilt)
    return sum(count * math.log1p(tilt * gap) for gap, count in gaps), tilt


_Floats = NDArray[Any]

_TAIL = 0.025
_MOST_TALLIES = 3000
_FORGOTTEN = 6
"""Once the walk's variance exceeds this times `barrier**2`, its expected first step counts as 0."""


def estimates_after(test: Sprt, scores: Sequence[Sequence[float]]) -> list[Estimate]:
    """Returns an estimate for each bot, from its score on each deal. The first bot was tested."""
    first = estimate_after(test, scores[0], len(scores))
    if len(scores) == 2 and scores[0]:
        return [first, Estimate(1 - first.score, 1 - first.high, 1 - first.low)]
    return [first, *(_rival(deals, scores[0], first) for deals in scores[1:])]


def estimate_after(test: Sprt, deals: Sequence[float], players: int) -> Estimate:
    """Returns the tested bot's score and its 95% interval, with or without a verdict."""
    ratio, slope = test.ratio_and_slope(Counter(deals), players) if deals else (0, 0)
    if slope <= 0:
        return estimate(deals)
    # A test that has ended stands just inside its barrier, which then includes the overshoot.
    walk = _Walk(len(deals), ratio / slope, max(BOUND, abs(ratio) * 1.0001) / slope)
    mean, variance, share = fmean(deals), pvariance(deals), spread(deals)
    level = mean - walk.end / walk.steps  # At this score the ratio neither rises nor falls.
    score = _exact_first_deal(test, Counter(deals), players) if variance else mean
    if score is None:
        score = min(1, max(0, level + walk.first_step(variance)))

    def chance_of_more(truth: float) -> float:
        return walk.chance_of_more(truth - level, share * truth * (1 - truth))

    low, high = _solve(chance_of_more, _TAIL), _solve(chance_of_more, 1 - _TAIL)
    return Estimate(score, min(low, score), max(high, score))


def _exact_first_deal(test: Sprt, deals: Counter[float], players: int) -> float | None:
    """Averages the first deal over every order in which the test would have lasted this long.

    Returns None if there are too many tallies to go through.
    """
    scores, whole = zip(*sorted(deals.items()))
    if math.prod(count + 1 for count in whole) > _MOST_TALLIES:
        return None
    # A tally maps to the number of orders that reach it, and the sum of their first scores.
    reached: dict[tuple[int, ...], tuple[float, float]] = {}
    for tally in product(*(range(count + 1) for count in whole)):
        if tally != whole and _ends(test, scores, tally, players):
            continue
        orders, firsts = float(not any(tally)), 0.0
        for place, score in enumerate(scores):
            before = (*tally[:place], tally[place] - 1, *tally[place + 1 :])
            more_orders, more_firsts = reached.get(before, (0, 0))
            orders += more_orders
            firsts += more_firsts if any(before) else score
        reached[tally] = orders, firsts
    return firsts / orders if orders else None


@lru_cache(maxsize=10 * _MOST_TALLIES)
def _ends(test: Sprt, scores: tuple[float, ...], tally: tuple[int, ...], players: int) -> bool:
    return bool(verdict(test.log_likelihood_ratio(Counter(dict(zip(scores, tally))), players)))


class _Walk(NamedTuple):
    """The running total of points above an even score, which began at 0 and stayed in bounds."""

    steps: int
    end: float
    barrier: float

    def first_step(self, variance: float) -> float:
        """Returns the expected first step of such a walk, which does not depend on its drift."""
        total = variance * self.steps
        if total > _FORGOTTEN * self.barrier**2:
            return 0.0
        mirrors, weights = self._images(np.array([self.end]), total)
        signs = (-1.0) ** np.round(mirrors / (2 * self.barrier))
        return float((signs * (self.end - mirrors) * weights).sum() / weights.sum() / self.steps)

    def chance_of_more(self, drift: float, variance: float) -> float:
        """Returns the chance of an earlier pass, or of a walk that is now higher than this one."""
        total, barrier = variance * self.steps, self.barrier
        middle, reach = drift * self.steps, 8 * math.sqrt(total)
        # Begin with every walk that ever passes, and correct for those that have not yet ended.
        chance = float(self._passes(np.zeros(1), drift / variance)[0])
        for low, high, is_higher in ((-barrier, self.end, 0), (self.end, barrier, 1)):
            low, high = max(low, middle - reach), min(high, middle + reach)
            if low < high:
                places = np.linspace(low, high, 200)
                density = np.exp(-((places - middle) ** 2) / (2 * total))
                density *= self._images(places, total)[1].sum(0) / math.sqrt(2 * math.pi * total)
                correction = density * (is_higher - self._passes(places, drift / variance))
                chance += float(np.trapezoid(correction, places))
        return chance

    def _images(self, places: _Floats, total: float) -> tuple[_Floats, _Floats]:
        """Returns the start's reflections in the barriers, and their weights at each place.

        A place's weights add up to the chance that a path to it has touched neither barrier.
        """
        count = min(100, 2 + int(4 * math.sqrt(total) / self.barrier))
        order = np.arange(-count, count + 1)[:, None]
        mirrors = 2 * self.barrier * order
        return mirrors, (-1.0) ** order * np.exp(mirrors * (2 * places - mirrors) / (2 * total))

    def _passes(self, places: _Floats, pull: float) -> _Floats:
        """Returns the chance of reaching the upper barrier first, for a drift per variance."""
        if pull < 0:
            return 1 - self._passes(-places, -pull)
        rate = -2 * max(pull, 1e-12)
        return np.expm1(rate * (places + self.barrier)) / math.expm1(rate * 2 * self.barrier)


def _solve(rising: Callable[[float], float], wanted: float) -> float:
    low, high = 0.0, 1.0
    for _ in range(20):
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < wanted else (low, middle)
    return (low + high) / 2


def _rival(deals: Sequence[float], tested: Sequence[float], first: Estimate) -> Estimate:
    """Corrects another bot's score for early stopping, by regression on the tested bot's scores."""
    plain = estimate(deals)
    if not deals or not (pvariance(tested) and pvariance(deals)):
        return plain
    covariance = float(np.cov(deals, tested, bias=True)[0, 1])
    slope = covariance / pvariance(tested)
    own = math.sqrt(max(0, 1 - slope * covariance / pvariance(deals)))
    score = min(1, max(0, plain.score + slope * (first.score - fmean(tested))))
    down, up = sorted(slope * (end - first.score) for end in (first.low, first.high))
    low = score - math.hypot(down, own * (plain.score - plain.low))
    high = score + math.hypot(up, own * (plain.high - plain.score))
    return Estimate(score, max(0, low), min(1, high))
