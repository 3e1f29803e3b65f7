"""How much of the winning chance a move gave up."""

from collections.abc import Set
from typing import NamedTuple

from splendor.analysis.best_moves import Analyser, start_search
from splendor.analysis.lines import Line
from splendor.analysis.reviews.report import Mark
from splendor.engine.game import convert
from splendor.rules.moves import Move
from splendor.rules.state import View

INACCURACY, MISTAKE, BLUNDER = 0.05, 0.10, 0.20

SEARCH, MOVE_SEARCH, RECHECK_SEARCH = 2_500, 800, 3_200
"""Simulations: to find the best moves; for each of them; and again before a move is faulted."""
CANDIDATES = 3
_RECHECK_LOSS = 0.03


class Grade(NamedTuple):
    best: Move
    win: float
    """The mover's chance with the best move."""
    loss: float
    chances: list[float]
    """Each seat's, after the move that was played."""
    mark: Mark

    @property
    def is_about_as_good(self) -> bool:
        return self.mark in ("forced", "best", "good")


def grade(view: View, move: Move, unknown: Set[int] = frozenset()) -> Grade:
    """`move` is one of the view's legal moves. Buying an `unknown` card is never advised."""
    analyser, seat = Analyser(view), view.mover
    if len(view.legal_moves()) == 1:
        return _approved(analyser.evaluate_move(move, MOVE_SEARCH), seat, "forced")
    found = analyser.candidates(SEARCH, CANDIDATES)
    favourites = [line for line in found if getattr(line.move, "card", None) not in unknown]
    if favourites and favourites[0].move == move:
        return _approved(favourites[0], seat, "best")

    played = analyser.evaluate_move(move, MOVE_SEARCH)
    others = [
        analyser.evaluate_move(line.move, MOVE_SEARCH) for line in favourites if line.move != move
    ]
    best = max(others or [played], key=lambda line: line.value)
    if best.chances[seat] - played.chances[seat] > _RECHECK_LOSS:
        # Fresh guesses: the best of several noisy figures is too high.
        best, played = (
            analyser.evaluate_move(line.move, RECHECK_SEARCH, seed=2) for line in (best, played)
        )
    decisive = favourites == found and _is_unsound(view, move)
    if best.value <= played.value and not decisive:
        return _approved(played, seat, "best")
    loss = max(0, best.chances[seat] - played.chances[seat])
    win = played.chances[seat] + loss
    return Grade(best.move, win, loss, played.chances, _mark(loss, decisive))


def _approved(line: Line, seat: int, mark: Mark) -> Grade:
    return Grade(line.move, line.chances[seat], 0, line.chances, mark)


def _mark(loss: float, decisive: bool) -> Mark:
    if loss >= MISTAKE:
        return "blunder" if loss >= BLUNDER else "mistake"
    return "inaccuracy" if loss >= INACCURACY or decisive else "good"


def _is_unsound(view: View, move: Move) -> bool:
    """Whether it passes over a win at once, or leaves open a loss that could be stopped."""
    if view.step != "action":
        return False
    packed = convert.pack_view(view)
    sound = [option.action for option in start_search(packed, 1, seed=0).ranked_actions()]
    return convert.actions_of(move, view, packed)[-1] not in sound
