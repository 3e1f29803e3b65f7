"""Student's t distribution, for confidence intervals. A browser has no SciPy to give it."""

import math
from functools import lru_cache


@lru_cache
def t_quantile(degrees: int, probability: float) -> float:
    """Returns the value that t stays below with this probability, for whole degrees of freedom.

    The angle `atan(t / sqrt(degrees))` has a density in proportion to a power of its cosine. That
    falls as the angle grows, so Newton's method approaches the answer from below, and never passes.
    """
    power = degrees - 1
    area = abs(2 * probability - 1) * _integral_of_cosine(power, math.pi / 2)
    angle, step = 0.0, math.inf
    while step > 1e-12 * angle:
        step = (area - _integral_of_cosine(power, angle)) / math.cos(angle) ** power
        angle += step
    return math.copysign(math.sqrt(degrees) * math.tan(angle), probability - 0.5)


def _integral_of_cosine(power: int, angle: float) -> float:
    """Integrates the cosine to this power from 0 to the angle, by the reduction formula."""
    sine, cosine = math.sin(angle), math.cos(angle)
    integral = sine if power % 2 else angle
    for n in range(2 + power % 2, power + 1, 2):
        integral = (cosine ** (n - 1) * sine + (n - 1) * integral) / n
    return integral
