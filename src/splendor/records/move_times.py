"""Writes and reads `Move times`, a remark that gives the seconds which each step took.

It is a remark so that a reader which does not know it still opens the record.
"""

import re

from splendor.rules.game import Game

MOVE_TIMES = "Move times"
_UNKNOWN = "?"
_TIME = re.compile(r"[0-9]{1,9}(?:\.[0-9]{1,3})?|\?")


def write_move_times(game: Game) -> str:
    """Returns the remark's value. It is in quotes, so that no importer takes it for a rule."""
    times = (game.move_times.get(step) for step in range(game.step_count))
    return '"{}"'.format(" ".join(_UNKNOWN if one is None else _text(one) for one in times))


def _text(seconds: float) -> str:
    return f"{seconds:.3f}".rstrip("0").removesuffix(".")


def read_move_times(game: Game) -> None:
    """Moves the remark into `game.move_times`.

    It stays a plain remark unless it has one time for each step, since the moves were then changed
    by somebody who left it as it was.
    """
    for name, value in game.headers:
        words = value.strip('"').split() if name == MOVE_TIMES else []
        if words and len(words) == game.step_count and all(map(_TIME.fullmatch, words)):
            game.move_times = {step: float(w) for step, w in enumerate(words) if w != _UNKNOWN}
            game.headers.remove((name, value))
            return
