"""Splendor, the board game: exact rules, records and views.

The names in `__all__`, here and in `splendor.analysis`, `splendor.bots` and `splendor.envs`, are
the public API. Everything else may change.
"""

from splendor.records.reading import load, loads
from splendor.records.writing import dump, dumps
from splendor.rules.errors import IllegalMove, RecordError
from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.notation import parse_move
from splendor.rules.pieces import CARDS, NOBLES
from splendor.rules.state import State, View

__all__ = [
    "CARDS",
    "NOBLES",
    "Game",
    "IllegalMove",
    "Move",
    "RecordError",
    "State",
    "View",
    "dump",
    "dumps",
    "load",
    "loads",
    "parse_move",
]
