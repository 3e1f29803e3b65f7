"""Compiling ahead of the first move."""

from functools import cache

from filelock import FileLock

from splendor.engine import bridge
from splendor.engine.cache import compiled_folder
from splendor.engine.thought import Budget, Style, Thought
from splendor.rules.game import Game


@cache
def warm_up() -> None:
    """Of several processes that start together one compiles, and the others load its work."""
    packed = bridge.pack(Game(seed=0).state)
    with FileLock(compiled_folder() / "lock"):
        bridge.play(packed, Thought(packed, Budget(2), Style(), seed=0).decide())
