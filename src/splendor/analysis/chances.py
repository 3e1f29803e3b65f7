"""Turns the search's values into chances, so that a chance of 70% wins 70% of games."""

from typing import Any

import numpy as np

from splendor.engine.game.counts import unpack_counts

# `benchmarks/review_calibration.py --fit` fits these, on other games than those that it reports.
SOLO_VALUES = (0.1, 0.19, 0.28, 0.35, 0.41, 0.46, 0.52, 0.58, 0.65, 0.74, 0.79, 0.84)
SOLO_CHANCES = (0, 0.02, 0.11, 0.27, 0.38, 0.46, 0.56, 0.66, 0.79, 0.92, 0.97, 1)
TABLE_POWER = 1.07

# A longer search finds more of solo's best lines, and its values rise. So the odds are divided by a
# power of its length, fitted by `benchmarks/analysis_depth.py --seed 810000`.
_FIRST_PASS_SIMULATIONS, _LENGTH_POWER = 187, 0.04

# With few tokens left in solo, the chance is interpolated between the values of a sure loss and a
# sure win. That estimate takes over gradually between these two numbers of tokens.
_LAST_VALUES = 0.31, 0.75
_LAST_TOKENS = 3, 9


def calibrated(values: list[float], packed: Any, simulations: int) -> list[float]:
    if len(values) > 1:
        shares = [max(0, value) ** TABLE_POWER for value in values]
        return [share / sum(shares) for share in shares]
    tokens = sum(unpack_counts(packed["bank"] + packed["tokens"][0]))
    late = np.interp(values[0], _LAST_VALUES, (0, 1))
    early = np.interp(values[0], SOLO_VALUES, SOLO_CHANCES)
    early /= early + (1 - early) * (simulations / _FIRST_PASS_SIMULATIONS) ** _LENGTH_POWER
    return [float(np.interp(tokens, _LAST_TOKENS, (late, early)))]
