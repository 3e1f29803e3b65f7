"""Grades one move by how much of the chance to win it gave up."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from splendor.analysis.best_moves import Analyser, start_search
from splendor.analysis.lines import Line
from splendor.analysis.reviews.decision import Mark
from splendor.analysis.reviews.proofs import Proof, proof_for
from splendor.analysis.unknown_reserves import analyser_for
from splendor.analysis.winning_lines import winning_line, winning_move
from splendor.engine.game import convert
from splendor.rules.moves import Buy, Move
from splendor.rules.payments import payment_worth
from splendor.rules.state import View
from splendor.rules.turn import after

INACCURACY, MISTAKE, BLUNDER = 0.05, 0.10, 0.20

SEARCH, MOVE_SEARCH, RECHECK_SEARCH = 600, 350, 1_400
"""The simulations that find the best move, evaluate the move played, and confirm a fault."""
_RECHECK_LOSS = 0.03
_LEAST_FAULT = 0.01


class Grade(NamedTuple):
    seat: int
    best: Line
    played: Line
    """This equals `best` if no move is better."""
    is_forced: bool = False
    is_unsound: bool = False
    """The move passes over a forced win, or allows an immediate loss that could be stopped."""
    misses_win: bool = False
    """The win that it passed over would have ended the game. That is a fault whatever the lead."""

    @property
    def chances(self) -> list[float]:
        """Returns each seat's chance after the move that was played."""
        return self.played.chances

    @property
    def before(self) -> list[float]:
        """Returns each seat's chance after the best move."""
        return self.best.chances if self.loss else self.chances

    @property
    def win(self) -> float:
        return self.before[self.seat]

    @property
    def loss(self) -> float:
        return max(0, self.best.chances[self.seat] - self.chances[self.seat])

    @property
    def mark(self) -> Mark:
        if self.best.move == self.played.move:
            return "forced" if self.is_forced else "best"
        if self.loss >= MISTAKE:
            return "blunder" if self.loss >= BLUNDER else "mistake"
        least = _LEAST_FAULT if self.is_unsound else INACCURACY
        return "inaccuracy" if self.loss >= least or self.misses_win else "good"

    def with_chances(self, chances: list[float]) -> "Grade":
        """Replaces the chances after the move with better ones, and keeps the loss if it can."""
        if self.played.wins_in:
            return self
        is_sure = bool(self.best.wins_in)
        win = min(1, max(chances[self.seat] + self.loss, is_sure))
        others = chances if sum(chances) - chances[self.seat] > 0 else self.before
        rest = (1 - win) / max(1e-9, sum(others) - others[self.seat])
        best = [win if seat == self.seat else rest * other for seat, other in enumerate(others)]
        return self._replace(
            best=self.best._replace(chances=best), played=self.played._replace(chances=chances)
        )

    def in_decided_game(self, chances: list[float]) -> "Grade":
        """Returns the grade of a move that can lose nothing, because a rival's win is proven."""
        return Grade(
            self.seat,
            self.best._replace(chances=chances),
            self.played._replace(chances=chances),
            self.is_forced,
        )


@lru_cache(maxsize=256)  # A review that is worked out in slices grades some moves twice.
def grade(view: View, move: Move) -> Grade:
    """Grades one of the view's legal moves."""
    analyser, seat = analyser_for(view), view.mover
    # A choice between cards that the record does not name cannot be judged.
    is_forced = len(view.legal_moves()) == 1 or any(card < 0 for card in view.offered)
    if proof := proof_for(view, move):
        return _grade_with_win_in_hand(analyser, view, move, proof)._replace(is_forced=is_forced)
    if is_forced:
        line = analyser.evaluate_move(move, MOVE_SEARCH)
        return Grade(seat, line, line, is_forced)
    best = analyser.favourite(SEARCH)
    if best.move == move or _differ_only_in_ids(view, best.move, move):
        best = best._replace(move=move)
        return Grade(seat, best, best)
    played = analyser.evaluate_move(move, MOVE_SEARCH, seed=0)  # The favourite met these guesses.
    # If a guess at an unknown reserve can be bought, a win by that purchase proves nothing.
    is_same_choice = analyser.view.legal_moves() == view.legal_moves()
    is_unsound = is_same_choice and _is_unsound(analyser.view, move)
    if Grade(seat, best, played).loss > _RECHECK_LOSS or is_unsound:
        best, played = _recheck(analyser, best.move), _recheck(analyser, move)
    if best.value <= played.value and not is_unsound:
        return Grade(seat, played, played)
    return Grade(seat, best, played, is_unsound=is_unsound)


def _grade_with_win_in_hand(analyser: Analyser, view: View, move: Move, proof: Proof) -> Grade:
    seat = view.mover
    if proof.played_wins_in:
        best = winning_move(view, proof.best, proof.wins_in)
        played = winning_move(view, move, proof.played_wins_in)
    else:
        best, played = winning_line(view, proof.best, proof.wins_in), _recheck(analyser, move)
    is_contested = len(view.players) > 1  # In solo nobody can take a win away.
    if view.rules.expansions:  # Their only proven wins end the game with this turn.
        misses_win = not played.wins_in
    else:
        misses_win = is_contested and after(view.sample(Random(0)), best.move).winners == (seat,)
    return Grade(seat, best, played, is_unsound=not played.wins_in, misses_win=misses_win)


def _recheck(analyser: Analyser, move: Move) -> Line:
    """Searches with new guesses, because the best of several noisy values is biased upward."""
    return analyser.evaluate_move(move, RECHECK_SEARCH, seed=2, with_continuation=True)


def _differ_only_in_ids(view: View, one: Move, other: Move) -> bool:
    """Says whether two moves are the same purchase, with cards given up that are worth the same."""
    if not (isinstance(one, Buy) and isinstance(other, Buy) and one.card == other.card):
        return False
    first, second = (payment_worth(view.player, move.in_full(view.player)) for move in (one, other))
    return first == second


def _is_unsound(view: View, move: Move) -> bool:
    if view.step != "action" or view.rules.expansions:  # Their search may overlook a second win.
        return False
    packed = convert.pack_view(view)
    sound = [option.action for option in start_search(packed, 1, seed=0).ranked_actions()]
    return convert.actions_of(move, view, packed)[-1] not in sound
