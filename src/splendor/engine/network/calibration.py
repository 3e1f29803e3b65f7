"""The numbers that turn a search's values into chances. Each network has its own, in its file.

`benchmarks/review_calibration.py --fit` fits them, and `analysis/chances.py` applies them.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from splendor.engine.compile.jit import Array

_SOLO_VALUES = 0.1, 0.19, 0.28, 0.35, 0.41, 0.46, 0.52, 0.58, 0.65, 0.74, 0.79, 0.84
_SOLO_CHANCES = 0, 0.02, 0.11, 0.27, 0.38, 0.46, 0.56, 0.66, 0.79, 0.92, 0.97, 1


class Calibration(NamedTuple):
    """The defaults are rough values, which serve a network that has not been fitted."""

    powers: tuple[float, ...] = (1.07, 1.07, 1.07)
    """With two, three and four players, each seat's value is raised to this power."""
    solo_values: tuple[float, ...] = _SOLO_VALUES
    solo_chances: tuple[float, ...] = _SOLO_CHANCES
    """In solo, the chance is interpolated between these, at those values."""
    length_power: float = 0.04
    """A longer solo search finds higher values, so odds are divided by its length to this power."""

    @classmethod
    def read(cls, arrays: Mapping[str, Array]) -> "Calibration":
        """Reads the fields from a file's arrays, or raises `ValueError`."""
        if missing := [name for name in cls._fields if name not in arrays]:
            raise ValueError(f"'{missing[0]}' is missing")
        powers, values, chances, length = (arrays[name].astype(float) for name in cls._fields)
        if powers.shape != (3,) or not ((powers > 0.1) & (powers < 10)).all():
            raise ValueError("'powers' should be three numbers between 0.1 and 10")
        for curve in (values, chances):
            is_rising = curve.ndim == 1 and (np.diff([0, *curve, 1]) >= 0).all()
            if not (is_rising and curve.shape == values.shape and len(curve) > 1):
                raise ValueError(
                    "'solo_values' and 'solo_chances' should rise together within 0 to 1"
                )
        if length.shape or not -1 < length < 1:
            raise ValueError("'length_power' should be one number between -1 and 1")
        return cls(
            tuple(powers.tolist()), tuple(values.tolist()), tuple(chances.tolist()), float(length)
        )
