"""Splendor, the board game: exact rules, records and views.

The names in `__all__`, here and in `splendor.analysis`, `splendor.bots` and `splendor.envs`, are
the public API. Everything else may change.
"""

from splendor.records import tree
from splendor.records.reading import load, loads
from splendor.records.writing import dump, dumps
from splendor.rules.errors import IllegalMove, RecordError
from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.notation import parse_move
from splendor.rules.pieces import ALL_CARDS, CARDS, CITIES, NOBLES
from splendor.rules.state import State, View

__all__ = [
    "ALL_CARDS",
    "CARDS",
    "CITIES",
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
    "tree",
]


def _as_text(game: Game) -> str:
    from splendor.display.game import as_text  # This loads Rich, so it waits for the first use.

    return as_text(game)


def _as_html(game: Game) -> str:
    from splendor.display.game import as_html

    return as_html(game)


# The rules do not import the display, so the two are joined here. Python runs this file before
# any other of the package, so every game can show itself, however it was imported.
Game.__str__ = _as_text  # type: ignore[assignment]
Game._repr_html_ = _as_html  # type: ignore[attr-defined]
