"""Runs the engine's search on one position, and turns what it finds into lines."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import reduce
from random import Random
from typing import Any, TypeVar

from splendor.analysis.chances import calibrated
from splendor.analysis.lines import Line
from splendor.engine.game import convert
from splendor.engine.game.layouts import layout_for, layout_in
from splendor.engine.precompile import warm_up
from splendor.engine.search.configs import config_for, default_config
from splendor.engine.search.search_run import ActionStats, Budget, SearchRun
from splendor.rules.moves import Move, Pass
from splendor.rules.state import View
from splendor.rules.turn import after

GUESSES = 64
"""The search guesses the hidden cards more often than a bot, so that luck cannot favour a move."""
PASSES = (1_500, 6_000, 18_000, 54_000, 150_000)
"""The analysis board searches a position in passes, with these numbers of simulations."""
_SLICE = 256
"""A search checks whether it should stop after this many simulations."""
_LEAST_PART, _MOST_PARTS = 4_096, 4
"""A long search for candidates is split into parts that can run at once, each with its guesses."""
_REST_OF_TURN = 32
"""With expansions, searches this short play a line on to the end of its last turn."""
_MOVE_BY_MOVE = "return", "noble", "box"
"""These steps have few moves, and each of them is searched alone."""

T = TypeVar("T")
R = TypeVar("R")


class Analyser:
    """Searches for the seat that is to move. The same view always gets the same answers.

    The work is divided into searches that depend only on the number of simulations. So the answers
    are also the same on any number of cores.
    """

    def __init__(
        self, view: View, stop: Callable[[], bool] = bool, weights: Any = None, cores: int = 1
    ) -> None:
        """Once `stop` returns true, a search raises `CancelledError`."""
        warm_up(layout_for(view.rules))
        self.view, self._packed, self._weights = view, convert.pack_view(view), weights
        self._cores, self._is_interrupted = cores, False
        self._stop: Callable[[], bool] = lambda: self._is_interrupted or stop()

    def best_lines(
        self, simulations: int, lines: int = 4, with_continuation: bool = True
    ) -> list[Line]:
        """Returns the best moves, best first. Each is searched alone, for accurate chances."""
        moves = self.candidates(max(1, simulations // 2), lines)
        return self._ranked(moves, self._share(simulations, lines), with_continuation)

    def line_after(self, move: Move, simulations: int, lines: int = 4) -> Line:
        """Returns the line that `best_lines` gives a move, or would if the move were among them."""
        return self._ranked([move], self._share(simulations, lines), with_continuation=True)[0]

    def _share(self, simulations: int, lines: int) -> int:
        """Returns the simulations for each line. Half of all are spent on finding the moves."""
        return max(1, simulations // (2 * min(lines, len(self.view.legal_moves()))))

    def candidates(self, simulations: int, most: int) -> list[Move]:
        """Returns the moves that the search favours, best first."""
        if self.view.step in _MOVE_BY_MOVE:
            moves = self.view.legal_moves()
            each = max(100, simulations // (2 * len(moves)))
            return [line.move for line in self._ranked(moves, each)[:most]]
        parts = max(1, min(_MOST_PARTS, simulations // _LEAST_PART))

        def visits_in(part: int) -> dict[Move, int]:
            search = self._search(self._packed, simulations // parts, seed=10 * part)
            return {
                move: visits
                for option in search.ranked_actions()
                for move, visits in self._moves_from(option, seed=10 * part)
            }

        visits = Counter[Move]()
        for counted in self._map(visits_in, range(parts)):
            visits.update(counted)
        return [move for move, _ in visits.most_common(most)]

    def favourite(self, simulations: int) -> Line:
        """Returns the best move with its chances, from one search if the step allows it."""
        if self.view.step in _MOVE_BY_MOVE:
            return self.evaluate_move(self.candidates(simulations, 1)[0], simulations // 2, seed=0)
        search = self._search(self._packed, simulations, seed=0)
        [(move, _), *_] = self._moves_from(search.ranked_actions()[0], seed=0)
        return self._line(move, search)

    def evaluate_move(
        self, move: Move, simulations: int, seed: int = 1, with_continuation: bool = False
    ) -> Line:
        """Searches one move alone. Searches with the same seed guess the same hidden cards."""
        packed = self._packed.copy()
        *first, last = convert.actions_of(move, self.view, packed)
        for action in first:
            convert.play(packed, action)
        search = self._search(packed, simulations, seed, only=last)
        line = self._line(move, search)
        if not with_continuation:
            return line
        expected = list(_known_moves(self.view, first + search.variation(last)))
        if self.view.rules.expansions:
            expected += self._rest_of_turn(expected)
        return line._replace(continuation=expected[1:])

    def _rest_of_turn(self, line: list[Move]) -> list[Move]:
        """Returns steps that finish a line's last turn, as far as they need no unseen card."""
        state = reduce(after, line, self.view.sample(Random(0)))
        unseen, rest = set[int]().union(*self.view.unseen()), list[Move]()
        while state.step not in ("action", None):
            analyser = Analyser(state.view(state.mover), self._stop, self._weights)
            ranked = analyser.candidates(_REST_OF_TURN, len(state.legal_moves()))
            if not (move := next((m for m in ranked if m.named_card not in unseen), None)):
                break
            rest.append(move)
            state = after(state, move)
        return rest

    def _ranked(
        self, moves: list[Move], simulations: int, with_continuation: bool = False
    ) -> list[Line]:
        lines = self._map(lambda m: self.evaluate_move(m, simulations, 1, with_continuation), moves)
        return sorted(lines, key=lambda line: -line.value)

    def _map(self, work: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """Shares the items among threads. They run at once, because the search frees the GIL."""
        if min(self._cores, len(items)) == 1:
            return list(map(work, items))
        with ThreadPoolExecutor(self._cores, "analysis") as threads:
            try:
                return list(threads.map(work, items))
            except KeyboardInterrupt:
                self._is_interrupted = True
                raise

    def _search(
        self, packed: Any, simulations: int, seed: int, only: int | None = None
    ) -> SearchRun:
        search = start_search(packed, simulations, seed, self._weights)
        if only is not None:
            search.restrict_root(only)
        for done in range(0, simulations, _SLICE):
            if self._stop():
                raise CancelledError
            search.simulate(min(_SLICE, simulations - done))
        return search

    def _moves_from(self, first: ActionStats, seed: int) -> list[tuple[Move, int]]:
        """Returns the moves that begin with one of the root's actions, with their visits.

        If the action only lifts a stronghold, a second search shares its visits among the cards.
        """
        packed = self._packed.copy()
        convert.play(packed, first.action)
        ways = [([first.action], first.visits)]
        if convert.is_midway(self._packed, packed):
            seconds = self._search(packed, max(1, first.visits), seed).ranked_actions()
            ways = [([first.action, second.action], second.visits) for second in seconds]
        return [(convert.move_of(way, self.view, self._packed), visits) for way, visits in ways]

    def _line(self, move: Move, search: SearchRun) -> Line:
        value = search.ranked_actions()[0].value
        values = search.chances(value)[: len(self.view.players)]
        chances = calibrated(values, self._packed, search.simulations, self._weights)
        return Line(move, chances, [], value)


def start_search(packed: Any, simulations: int, seed: int, weights: Any = None) -> SearchRun:
    players = int(packed["players"])
    config = (
        default_config(players, layout_in(packed))
        if weights is None
        else config_for(players, weights)
    )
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
