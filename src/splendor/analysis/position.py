"""Asking the engine about a position."""

import os
import time
from collections.abc import Callable, Set
from operator import index

from splendor.analysis.lines import Line
from splendor.bots.ladder import weights_in
from splendor.bots.specs import check_budget
from splendor.rules.state import View

SIMULATIONS = 20_000
_FIRST_LOOK = 400
_LONGER = 12
"""By the clock, a look is at most this many times the last, whose speed sizes it."""


def analyse(
    view: View,
    *,
    simulations: int | None = None,
    seconds: float | None = None,
    lines: int = 3,
    weights: str | os.PathLike[str] | None = None,
    stop: Callable[[], bool] = bool,
    unknown: Set[int] = frozenset(),
) -> list[Line]:
    """The best moves of the seat to move, best first, from nothing but its view.

    With `simulations` the result repeats exactly. Once `stop` is true, `CancelledError` is raised.
    `unknown` holds the placeholders of a game from a real table, for reserves that nobody named.
    """
    _check(view, simulations, seconds, lines)
    from splendor.analysis.best_moves import Analyser
    from splendor.analysis.unknown_reserves import AveragingAnalyser

    network = None if weights is None else weights_in(weights)
    if held := set(view.players[view.mover].reserved) & unknown:
        analyser: Analyser = AveragingAnalyser(view, held, stop, network)
    else:
        analyser = Analyser(view, stop, network)
    if seconds is None:
        return analyser.look(index(simulations or SIMULATIONS), lines)
    analyser.look(1, 1)  # Loading is not on the clock.
    deadline, simulations, size = time.perf_counter() + seconds, 0, _FIRST_LOOK
    while size > simulations:
        started, simulations = time.perf_counter(), size
        best = analyser.look(simulations, lines)
        now = time.perf_counter()
        room = (deadline - now) / (now - started)
        size = int(simulations * (room if room < _LONGER else min(_LONGER, room**0.5)))
    return best


def _check(view: View, simulations: int | None, seconds: float | None, lines: int) -> None:
    if not isinstance(view, View):
        raise TypeError(f"analyse takes game.view(game.to_move), not a {type(view).__name__}")
    if view.over:
        raise ValueError("the game is over, so there is no move to find")
    if view.seat != view.mover:
        raise ValueError(f"seat {view.mover} is to move, so analyse takes game.view({view.mover})")
    if simulations is not None and seconds is not None:
        raise ValueError("give simulations or seconds, not both")
    if index(lines) < 1:
        raise ValueError(f"there is at least 1 line, not {lines}")
    check_budget(seconds, simulations)
