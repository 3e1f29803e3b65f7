"""Turns proven wins into lines, and ranks them above the lines that the search only favours."""

from collections.abc import Iterator, Sequence
from random import Random

from splendor.analysis.best_moves import Analyser
from splendor.analysis.forced_wins import forced_win, forced_win_with
from splendor.analysis.lines import Line, in_guess
from splendor.rules.moves import Move, Pass
from splendor.rules.state import View
from splendor.rules.turn import after

_REPLY_SEARCH, _REPLIES = 64, 3
"""A rival's reply in a winning line is one of the favourites of a search this short."""
_LATER_EFFORT = 20_000
"""Each later move of a winning line is proven among this many positions, or the line stops."""


def with_forced_wins(view: View, lines: Sequence[Line], most: int, effort: int) -> list[Line]:
    """Returns the best `most` of the search's lines and the proven wins, the shortest win first."""
    if not (win := forced_win(view, effort)):
        return list(lines)
    favoured = [line.move for line in lines if line.move in win.moves]
    shortest = list(dict.fromkeys([*favoured, *win.moves]))[:most]
    found = [winning_line(view, move, win.turns) for move in shortest]
    for line in [line for line in lines if line.move not in win.moves][: most - len(found)]:
        slower = forced_win_with(view, line.move, effort // most)
        found.append(winning_line(view, line.move, slower.turns) if slower else line)
    return sorted(found, key=lambda line: -line.value)


def sure_chances(winner: int, seats: int) -> list[float]:
    return [float(seat == winner) for seat in range(seats)]


def winning_move(view: View, move: Move, turns: int) -> Line:
    """Returns a proven move as a line with no continuation. A shorter win has a higher value."""
    return Line(move, sure_chances(view.mover, len(view.players)), [], 1 + 1 / turns, turns)


def winning_line(view: View, move: Move, turns: int) -> Line:
    return winning_move(view, move, turns)._replace(continuation=[*_continuation(view, move)])


def _continuation(view: View, first: Move) -> Iterator[Move]:
    """Yields proven moves and likely replies, until the end or a move that needs an unseen card."""
    state = view.sample(Random(0))
    state = after(state, in_guess(first, view, state))
    unseen = {card for cards in view.unseen() for card in cards}
    while not state.over:
        seen = state.view(state.mover)
        if state.mover == view.mover:
            win = forced_win(seen, _LATER_EFFORT)
            moves: Sequence[Move] = win.moves if win else ()
        else:
            moves = Analyser(seen).candidates(_REPLY_SEARCH, _REPLIES)
        move = next((move for move in moves if move.named_card not in unseen), None)
        if move is None or isinstance(move, Pass):  # A new card might allow an action.
            return
        yield move
        state = after(state, move)
