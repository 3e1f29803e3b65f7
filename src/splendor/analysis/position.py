"""`analyse` asks the engine for the best moves of a position, and `evaluate` about any move."""

import os
import time
from collections.abc import Callable
from operator import index

from splendor.analysis.forced_wins import forced_win, forced_win_with
from splendor.analysis.lines import Line
from splendor.bots.ladder import weights_in
from splendor.bots.specs import check_budget
from splendor.cores import usable_cores
from splendor.rules.moves import Move
from splendor.rules.refusal import checked
from splendor.rules.state import View

SIMULATIONS = 20_000
_FIRST_PASS = 400
_EFFORT = 10
"""The search for a forced win visits up to this many positions for each simulation."""
_MOST_GROWTH = 12
"""With a time limit, each pass is sized by the speed of the last, up to this many times larger."""


def analyse(
    view: View,
    *,
    simulations: int | None = None,
    seconds: float | None = None,
    lines: int = 3,
    weights: str | os.PathLike[str] | None = None,
    stop: Callable[[], bool] = bool,
    cores: int | None = None,
) -> list[Line]:
    """Returns the best moves of the seat to move, best first. It uses nothing but that view.

    With `simulations` the result repeats exactly, on any number of `cores`. Unless that number is
    given, only a timed search uses several. Once `stop` is true, `CancelledError` is raised.
    """
    if cores is None:
        cores = 1 if seconds is None else spare_cores()
    _check(view, simulations, seconds, lines, cores)
    from splendor.analysis.unknown_reserves import analyser_for
    from splendor.analysis.winning_lines import with_forced_wins

    analyser = analyser_for(view, stop, None if weights is None else weights_in(weights), cores)

    def search(simulations: int) -> list[Line]:
        favoured = analyser.best_lines(simulations, lines)
        return with_forced_wins(view, favoured, lines, _effort(simulations))

    if seconds is None:
        return search(index(simulations or SIMULATIONS))
    search(1)  # This loads the engine before the clock starts.
    deadline, simulations, size = time.perf_counter() + seconds, 0, _FIRST_PASS
    while size > simulations:
        started, simulations = time.perf_counter(), size
        best = search(simulations)
        now = time.perf_counter()
        room = (deadline - now) / (now - started)
        size = int(simulations * (room if room < _MOST_GROWTH else min(_MOST_GROWTH, room**0.5)))
    return best


def evaluate(
    view: View,
    move: Move | str,
    *,
    simulations: int = SIMULATIONS,
    lines: int = 3,
    weights: str | os.PathLike[str] | None = None,
    stop: Callable[[], bool] = bool,
) -> Line:
    """Returns the line of any legal move, searched just as `analyse` searches each of its best.

    So with the same `simulations` and `lines`, the two give a move the same chances.
    """
    _check(view, simulations, None, lines, 1)
    move, effort = checked(view, move), _effort(simulations)
    from splendor.analysis.unknown_reserves import analyser_for
    from splendor.analysis.winning_lines import winning_line

    shortest = forced_win(view, effort)
    if shortest and move in shortest.moves:
        return winning_line(view, move, shortest.turns)
    if shortest and (slower := forced_win_with(view, move, effort // lines)):
        return winning_line(view, move, slower.turns)
    analyser = analyser_for(view, stop, None if weights is None else weights_in(weights))
    return analyser.line_after(move, simulations, lines)


def _effort(simulations: int) -> int:
    return _EFFORT * max(simulations, _FIRST_PASS)


def spare_cores() -> int:
    """Returns all usable cores, unless whoever started this process set `OMP_NUM_THREADS`."""
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return min(usable_cores(), max(1, int(limit))) if limit.isdecimal() else usable_cores()


def _check(
    view: View, simulations: int | None, seconds: float | None, lines: int, cores: int
) -> None:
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
    if index(cores) < 1:
        raise ValueError(f"a search needs at least 1 core, not {cores}")
    check_budget(seconds, simulations)
