"""The built-in bots, by name."""

from random import Random
from typing import Protocol

from splendor.bots.novice import Novice
from splendor.rules.moves import Move
from splendor.rules.view import View
from splendor.rules.words import listed, quoted

NAMES = ("random", "novice")
"""Weakest first."""


class Bot(Protocol):
    def choose(self, view: View) -> Move:
        """One of `view.legal_moves()`."""


class RandomBot:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def choose(self, view: View) -> Move:
        return self._rng.choice(view.legal_moves())


def make_bot(name: str, *, seed: int | None = None) -> Bot:
    """A built-in bot. The same seed gives the same moves."""
    check_name(name)
    return RandomBot(Random(seed)) if name == "random" else Novice(Random(seed))


def check_name(name: str) -> None:
    if name not in NAMES:
        raise ValueError(f"there is no bot {quoted(name)}; choose {listed(NAMES, 'or')}")


def distinct(names: list[str]) -> list[str]:
    """Number the names that stand more than once: Novice 1, Novice 2."""
    return [
        f"{name} {names[: place + 1].count(name)}" if names.count(name) > 1 else name
        for place, name in enumerate(names)
    ]
