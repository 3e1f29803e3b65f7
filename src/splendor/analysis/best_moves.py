"""Runs the engine's search on one position, and turns what it finds into lines."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from random import Random
from typing import Any

from splendor.analysis.chances import calibrated
from splendor.analysis.lines import Line
from splendor.engine.game import convert
from splendor.engine.precompile import warm_up
from splendor.engine.search.configs import config_for, default_config
from splendor.engine.search.search_run import Budget, SearchRun
from splendor.rules.moves import Move, Pass
from splendor.rules.state import View

GUESSES = 64
"""The search guesses the hidden cards more often than a bot, so that luck cannot favour a move."""
PASSES = (1_500, 6_000, 18_000, 54_000, 150_000)
"""The analysis board searches a position in passes, with these numbers of simulations."""
_SLICE = 256
"""A search checks whether it should stop after this many simulations."""


class Analyser:
    """Searches for the seat that is to move. The same view always gets the same answers."""

    def __init__(self, view: View, stop: Callable[[], bool] = bool, weights: Any = None) -> None:
        """Once `stop` returns true, a search raises `CancelledError`."""
        warm_up()
        self.view, self._packed, self._stop = view, convert.pack_view(view), stop
        self._weights = weights

    def best_lines(self, simulations: int, lines: int = 4) -> list[Line]:
        """Returns the best moves, best first. Each is searched alone, for accurate chances."""
        favourites = self.candidates(max(1, simulations // 2), lines)
        each = max(1, simulations // (2 * len(favourites)))
        evaluated = [self.evaluate_move(f.move, each, with_continuation=True) for f in favourites]
        return sorted(evaluated, key=lambda line: -line.value)

    def candidates(self, simulations: int, most: int) -> list[Line]:
        """Returns the moves that one search favours. Only the first one's chances are accurate."""
        view = self.view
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
        self, move: Move, simulations: int, seed: int = 1, with_continuation: bool = False
    ) -> Line:
        """Searches one move alone. Searches with the same seed guess the same hidden cards."""
        packed = self._packed.copy()
        *first, last = convert.actions_of(move, self.view, packed)
        for action in first:
            convert.play(packed, action)
        search = start_search(packed, simulations, seed, self._weights)
        search.restrict_root(last)
        self._run(search, simulations)
        line = self._line(move, search, search.ranked_actions()[0].value)
        if not with_continuation:
            return line
        expected = _known_moves(self.view, first + search.variation(last))
        return line._replace(continuation=list(expected)[1:])

    def _run(self, search: SearchRun, simulations: int) -> None:
        for done in range(0, simulations, _SLICE):
            if self._stop():
                raise CancelledError
            search.simulate(min(_SLICE, simulations - done))

    def _line(self, move: Move, search: SearchRun, value: float) -> Line:
        values = search.chances(value)[: len(self.view.players)]
        return Line(move, calibrated(values, self._packed, search.simulations), [], value)


def start_search(packed: Any, simulations: int, seed: int, weights: Any = None) -> SearchRun:
    players = int(packed["players"])
    config = default_config(players) if weights is None else config_for(players, weights)
    return SearchRun(packed, Budget(simulations), config._replace(guesses=GUESSES), seed)


def _known_moves(view: View, actions: list[int]) -> Iterator[Move]:
    """Turns the engine's actions into moves, and stops at one that depends on an unseen card."""
    state, unseen = view.sample(Random(0)), {card for cards in view.unseen() for card in cards}
    packed = convert.pack(state)
    before, done = packed.copy(), list[int]()
    for action in actions:
        if action not in convert.legal_actions(packed):
            return
        convert.play(packed, action)
        done.append(action)
        if convert.is_midway(before, packed):
            continue
        move = convert.move_of(done, state, before)
        if move.named_card in unseen:
            return
        if isinstance(move, Pass) and state.turn > view.turn:  # A new card might allow an action.
            return
        yield move
        state, before, done = state.play(move), packed.copy(), []
