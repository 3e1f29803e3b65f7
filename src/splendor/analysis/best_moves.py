"""The best moves of a position, each with its chances."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any

from splendor.analysis.chances import calibrated
from splendor.analysis.lines import Line, known_moves
from splendor.engine.game import convert
from splendor.engine.precompile import warm_up
from splendor.engine.search.configs import config_for, default_config
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.rules.moves import Move
from splendor.rules.state import View

GUESSES = 64
"""More than a bot uses: a lucky guess must not pass for a good move."""
DEPTHS = (1_500, 6_000, 18_000, 54_000, 150_000)
"""The simulations of each pass, as the analysis deepens."""
_SLICE = 256
"""Simulations between calls of `stop`."""


class Analyser:
    """For the seat that is to move. The same view always gets the same answers."""

    def __init__(self, view: View, stop: Callable[[], bool] = bool, weights: Any = None) -> None:
        """Once `stop` says so, a search raises `CancelledError`."""
        warm_up()
        self._view, self._packed, self._stop = view, convert.pack_view(view), stop
        self._weights = weights

    def look(self, simulations: int, lines: int = 4) -> list[Line]:
        """The best moves, best first, each with firm chances."""
        favourites = self.candidates(max(1, simulations // 2), lines)
        each = max(1, simulations // (2 * len(favourites)))
        evaluated = [self.evaluate_move(line.move, each, ahead=True) for line in favourites]
        return sorted(evaluated, key=lambda line: -line.value)

    def candidates(self, simulations: int, most: int) -> list[Line]:
        """The moves that a search favours, best first. Only the first one's chances are firm."""
        view = self._view
        if view.step != "action":
            moves = view.legal_moves()
            lines = [
                self.evaluate_move(move, max(100, simulations // (2 * len(moves))))
                for move in moves
            ]
            return sorted(lines, key=lambda line: -line.value)[:most]
        search = start_search(self._packed, simulations, 0, self._weights)
        self._run(search, simulations)
        return [
            self._line(convert.move_of([option.action], view, self._packed), search, option.value)
            for option in search.ranked_actions()[:most]
        ]

    def evaluate_move(
        self, move: Move, simulations: int, seed: int = 1, ahead: bool = False
    ) -> Line:
        """A search of one move alone. Those with one seed guess alike, so they compare fairly.

        Only with `ahead` does the line have a continuation.
        """
        packed = self._packed.copy()
        *first, last = convert.actions_of(move, self._view, packed)
        for action in first:
            convert.play(packed, action)
        search = start_search(packed, simulations, seed, self._weights)
        search.restrict_root(last)
        self._run(search, simulations)
        line = self._line(move, search, search.ranked_actions()[0].value)
        expected = known_moves(self._view, first + search.variation(last)) if ahead else []
        return line._replace(continuation=list(expected)[1:])

    def _run(self, search: SearchRun, simulations: int) -> None:
        for done in range(0, simulations, _SLICE):
            if self._stop():
                raise CancelledError
            search.simulate(min(_SLICE, simulations - done))

    def _line(self, move: Move, search: SearchRun, value: float) -> Line:
        values = search.chances(value)[: len(self._view.players)]
        return Line(move, calibrated(values, self._packed, search.simulations), [], value)


def start_search(packed: Any, simulations: int, seed: int, weights: Any = None) -> SearchRun:
    players = int(packed["players"])
    config = default_config(players) if weights is None else config_for(players, weights)
    return SearchRun(packed, Budget(simulations), config._replace(guesses=GUESSES), seed)
