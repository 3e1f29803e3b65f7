"""From the search's values to chances that come true as often as they say."""

import numpy as np

# Fitted by `benchmarks/review_calibration.py --fit`, on other games than those that it reports.
SHARPNESS = 1.0
SOLO_MERITS = (0.0, 0.27, 0.75, 1.0)
SOLO_CHANCES = (0.0, 0.0, 1.0, 1.0)


def calibrated(values: list[float]) -> list[float]:
    if len(values) == 1:
        return [float(np.interp(values[0], SOLO_MERITS, SOLO_CHANCES))]
    odds = [max(0, value) ** SHARPNESS for value in values]
    return [share / sum(odds) for share in odds]
