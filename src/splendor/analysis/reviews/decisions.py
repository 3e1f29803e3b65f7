"""A game's decisions, reviewed one at a time."""

from collections.abc import Set

from splendor.analysis.explanations import advice_for
from splendor.analysis.reviews.grading import grade
from splendor.analysis.reviews.luck import luck_of
from splendor.analysis.reviews.report import FAULTS, Decision
from splendor.rules.moves import Move
from splendor.rules.state import State


def review_step(
    before: State, move: Move, ids: bool = False, unknown: Set[int] = frozenset()
) -> Decision:
    """`ids` names cards by their numbers. `unknown` are reserves that nobody saw."""
    view = before.view(before.mover)
    graded = grade(view, move, unknown)
    return Decision(
        turn=before.turn + 1,
        seat=before.mover,
        move=str(move),
        best=str(graded.best),
        win=round(graded.win, 4),
        loss=round(graded.loss, 4),
        mark=graded.mark,
        advice=advice_for(view, graded.best, move, ids, unknown) if graded.mark in FAULTS else None,
        chances=[round(chance, 4) for chance in graded.chances],
        luck=[round(gain, 4) for gain in luck_of(before, move, unknown)],
    )
