"""From the search's values to chances that come true as often as they say."""

from typing import Any

import numpy as np

from splendor.engine.game.counts import unpack_counts

# Fitted by `benchmarks/review_calibration.py --fit`, on other games than those that it reports.
SOLO_VALUES = (0.1, 0.17, 0.26, 0.32, 0.37, 0.43, 0.53, 0.61, 0.71, 0.78, 0.85)
SOLO_CHANCES = (0, 0.03, 0.1, 0.19, 0.32, 0.44, 0.62, 0.75, 0.9, 0.97, 1)

# In the last turns a sure loss and a sure win have known values, and the rest lies between.
_LAST_VALUES = 0.31, 0.75
_LAST_TOKENS = 3, 9


def calibrated(values: list[float], packed: Any) -> list[float]:
    if len(values) > 1:
        shares = [max(0, value) for value in values]  # At a table they come true as they are.
        return [share / sum(shares) for share in shares]
    tokens = sum(unpack_counts(packed["bank"] + packed["tokens"][0]))
    late = np.interp(values[0], _LAST_VALUES, (0, 1))
    early = np.interp(values[0], SOLO_VALUES, SOLO_CHANCES)
    return [float(np.interp(tokens, _LAST_TOKENS, (late, early)))]
