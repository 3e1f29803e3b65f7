"""Finds the steps of a game at which a win was forced, and whether the move played kept it."""

from functools import lru_cache
from typing import NamedTuple

from splendor.analysis.forced_wins import forced_win, forced_win_with
from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.state import View

EFFORT, PLAYED_EFFORT = 20_000, 200_000
"""The positions visited to find a win, and to clear a move of having let it slip."""


class Proof(NamedTuple):
    best: Move
    """This begins the shortest win. It is the move played, if no other is proven to be quicker."""
    wins_in: int
    played_wins_in: int | None


@lru_cache(maxsize=256)  # Each step also asks about the round before it.
def proof_for(view: View, move: Move) -> Proof | None:
    if not (win := forced_win(view, EFFORT)):
        return None
    kept = win if move in win.moves else forced_win_with(view, move, PLAYED_EFFORT)
    if kept and kept.turns <= win.turns:
        return Proof(move, kept.turns, kept.turns)
    return Proof(win.moves[0], win.turns, kept.turns if kept else None)


def sure_winner(game: Game, steps: int) -> int | None:
    """Returns the seat whose latest move, among the first `steps`, is proven to win."""
    seats = set(range(len(game.names)))
    for at in reversed(range(steps)):
        before, move, _ = next(game.steps(at))
        if (seat := before.mover) in seats:
            seats.remove(seat)
            proof = proof_for(game.known_view(seat, at), move)
            if proof and proof.played_wins_in:
                return seat
        if not seats:
            break
    return None
