"""The generalized sequential probability ratio test, over whole deals."""

import math
from collections import Counter
from dataclasses import dataclass

from splendor.arena.estimates import score_of
from splendor.rules.words import quoted

ERROR_RATE = 0.05
BOUND = math.log((1 - ERROR_RATE) / ERROR_RATE)
WIDEST_ELO = 1000


@dataclass(frozen=True)
class Sprt:
    """Is the first bot `elo1` above the others, or only `elo0`?"""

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
        """`deals` counts how often the first bot made each score on a deal."""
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
