"""A bot for `ladder_load.py` that plays as `novice`, or at random on a share of its moves."""

from random import Random

from splendor import Move, View
from splendor.bots import make_bot


class Careless:
    def __init__(self, share: float, seed: int | None = None) -> None:
        self._share, self._rng, self._novice = share, Random(seed), make_bot("novice", seed=seed)

    def choose(self, view: View) -> Move:
        if self._rng.random() < self._share:
            return self._rng.choice(view.legal_moves())
        return self._novice.choose(view)
