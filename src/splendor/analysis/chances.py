"""Turns the search's values into chances, so that a chance of 70% wins 70% of games."""

from typing import Any

import numpy as np

from splendor.engine.game.counts import unpack_counts
from splendor.engine.game.layouts import layout_in
from splendor.engine.network.weights import Network
from splendor.engine.search.configs import default_network

_FIRST_PASS_SIMULATIONS = 187
"""The solo curve is fitted to searches of this length."""

# With few tokens left in solo, the chance is interpolated between the values of a sure loss and a
# sure win. That estimate takes over gradually between these two numbers of tokens.
_LAST_VALUES = 0.31, 0.75
_LAST_TOKENS = 3, 9


def calibrated(
    values: list[float], packed: Any, simulations: int, network: Network | None = None
) -> list[float]:
    """Returns each seat's chance, by the calibration of this network or else of `master`'s."""
    fit = (network or default_network(len(values), layout_in(packed))).calibration
    if len(values) > 1:
        shares = [max(0, value) ** fit.powers[len(values) - 2] for value in values]
        return [share / sum(shares) for share in shares]
    tokens = sum(unpack_counts(packed["bank"] + packed["tokens"][0]))
    late = np.interp(values[0], _LAST_VALUES, (0, 1))
    early = np.interp(values[0], fit.solo_values, fit.solo_chances)
    early /= early + (1 - early) * (simulations / _FIRST_PASS_SIMULATIONS) ** fit.length_power
    return [float(np.interp(tokens, _LAST_TOKENS, (late, early)))]
