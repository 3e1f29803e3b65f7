"""Grades the steps of a game in order, so that each position has one chance to win.

A move's loss comes from its mover's view alone. If a move reveals no card, the chance after it is
taken from the search of the next position, which is more accurate. So each run of such moves is
graded from its last move backwards. Between two runs the chances change by the luck of the card
drawn, which is measured on its own. Any other change there is a revision of the estimate.
"""

from collections.abc import Iterator, Sequence
from itertools import count

from splendor.analysis.explanations.explainer import Explainer
from splendor.analysis.explanations.voice import voice_at
from splendor.analysis.lines import Step
from splendor.analysis.reviews.decision import FAULTS, Decision, GradedStep, with_advice
from splendor.analysis.reviews.grading import SEARCH, Grade, grade
from splendor.analysis.reviews.luck import luck_at
from splendor.analysis.reviews.proofs import proof_for, sure_winner
from splendor.analysis.unknown_reserves import analyser_for
from splendor.analysis.winning_lines import sure_chances
from splendor.rules.facts import Drew
from splendor.rules.game import Game
from splendor.rules.state import State

_LONG_RUN = 16
"""Taking and returning can go on for ever. A run is cut at this length, so results keep coming."""


def review_steps(game: Game, first: int = 0, ids: bool = False) -> Iterator[Decision]:
    """Yields the decisions from step `first` on. With `ids`, advice calls cards by their numbers.

    A step gets the same grade wherever the review starts.
    """
    steps = [Step(*step, game.facts(at)) for at, step in enumerate(game.steps())]
    following: list[Grade] = []
    while first < len(steps):
        grades, following = following or _grade_run(game, first, steps), []
        end = first + len(grades)
        for at, graded in enumerate(grades, first):
            step, then = steps[at], graded.chances
            if at + 1 == end and not step.after.over:
                following = _grade_run(game, end, steps) if end < len(steps) else []
                then = following[0].before if following else _chances_at(game, end)
            explainer = Explainer(game.known_view(graded.seat, at), voice_at(game, at), ids)
            yield with_advice(_graded_step(step.before, graded, luck_at(game, at), then), explainer)
        first = end


def _grade_run(game: Game, first: int, steps: Sequence[Step]) -> list[Grade]:
    last = next(at for at in count(first) if _ends_run(at, steps))
    grades: list[Grade] = []
    for at in range(last, first - 1, -1):
        before, move, after, _ = steps[at]
        graded = grade(game.known_view(before.mover, at), move)
        if decided := _decided_chances(game, at):
            graded = graded.in_decided_game(decided)
        elif grades or after.over:
            graded = graded.with_chances(grades[0].before if grades else _chances_at(game, at + 1))
        grades.insert(0, graded)
    return grades


def _ends_run(at: int, steps: Sequence[Step]) -> bool:
    ahead = [_reveals_card(step) for step in steps[at : at + _LONG_RUN]]
    is_cut = (at + 1) % _LONG_RUN == 0 and len(ahead) == _LONG_RUN and not any(ahead)
    return ahead[0] or at + 1 == len(steps) or is_cut


def _reveals_card(step: Step) -> bool:
    """Says whether a card is drawn, or the next mover knows other cards than this one."""
    seats = {step.before.mover, step.after.mover}
    has_secret = len(seats) > 1 and any(any(step.after.players[seat].blind) for seat in seats)
    return has_secret or any(isinstance(fact, Drew) for fact in step.facts)


def _chances_at(game: Game, step: int) -> list[float]:
    view = game.known_view(game.known_view(None, step).mover, step)
    if view.over:
        wins = [seat in view.winners for seat in range(len(view.players))]
        return [won / max(1, sum(wins)) for won in wins]
    if proof_for(view, view.legal_moves()[0]):
        return sure_chances(view.mover, len(view.players))
    return _decided_chances(game, step) or analyser_for(view).favourite(SEARCH).chances


def _decided_chances(game: Game, step: int) -> list[float] | None:
    """Returns the chances before a step, if its mover can tell that a rival's win is proven."""
    winner, view = sure_winner(game, step), game.known_view(None, step)
    if winner is None or winner == view.mover or any(view.players[winner].blind):
        return None
    return sure_chances(winner, len(view.players))


def _graded_step(before: State, graded: Grade, luck: list[float], then: list[float]) -> GradedStep:
    is_fault = graded.mark in FAULTS
    return GradedStep(
        turn=before.turn + 1,
        seat=before.mover,
        move=str(graded.played.move),
        best=str(graded.best.move),
        win=round(graded.win, 4),
        loss=round(graded.loss, 4),
        mark=graded.mark,
        chances=[round(chance, 4) for chance in graded.chances],
        luck=[round(change, 4) for change in luck],
        revision=[
            round(new - old - drawn, 4) for old, drawn, new in zip(graded.chances, luck, then)
        ],
        wins_in=graded.best.wins_in,
        played_wins_in=graded.played.wins_in,
        best_line=[str(move) for move in graded.best.moves if is_fault],
        played_line=[str(move) for move in graded.played.moves if is_fault],
    )
