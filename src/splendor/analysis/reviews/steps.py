"""A game's decisions, with one chance for each position.

A move's loss comes from its mover's view alone. Where a move shows nothing new, the chance after it
is the chance before the next, which a later search knows better: so chances are backed up through
each run of such moves. Where a card comes to light, the change of chance is luck.
"""

from collections.abc import Iterator, Sequence, Set
from itertools import count

from splendor.analysis.best_moves import Analyser
from splendor.analysis.explanations.voice import voice_at
from splendor.analysis.reviews.advice import advice_on
from splendor.analysis.reviews.decision import FAULTS, Decision
from splendor.analysis.reviews.grading import SEARCH, Grade, grade
from splendor.records.setup_position.draws import level_drawn, unknown_cards
from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.state import State

Step = tuple[State, Move, State]

_LONG_RUN = 16
"""Taking and returning can go on for ever. Such a run is cut, so that results keep coming."""


def review_steps(game: Game, first: int = 0, ids: bool = False) -> Iterator[Decision]:
    """From step `first` on, the same wherever it starts. `ids` names cards by their numbers."""
    steps, unknown = list(game.steps()), frozenset(unknown_cards(game))
    following: list[Grade] = []
    while first < len(steps):
        grades, following = following or _run_from(first, steps, unknown), []
        end = first + len(grades)
        for place, graded in enumerate(grades, first):
            before, _, after = steps[place]
            then = graded.chances
            if place + 1 == end and _is_luck(before, after, unknown):
                following = _run_from(end, steps, unknown) if end < len(steps) else []
                then = following[0].before if following else _chances_in(after)
            decision = _decision(before, graded, then)
            advice = advice_on(decision, before, voice_at(game, place), ids, unknown)
            yield {**decision, "advice": advice}
        first = end


def _run_from(first: int, steps: Sequence[Step], unknown: frozenset[int]) -> list[Grade]:
    last = next(place for place in count(first) if _ends_run(place, steps))
    grades: list[Grade] = []
    for before, move, after in reversed(steps[first : last + 1]):
        graded = grade(before.view(before.mover), move, unknown, firm=not grades)
        if grades or after.over:
            graded = graded.leading_to(grades[0].before if grades else _chances_in(after))
        grades.insert(0, graded)
    return grades


def _ends_run(place: int, steps: Sequence[Step]) -> bool:
    ahead = [_shows_news(before, after) for before, _, after in steps[place : place + _LONG_RUN]]
    is_cut = (place + 1) % _LONG_RUN == 0 and len(ahead) == _LONG_RUN and not any(ahead)
    return ahead[0] or place + 1 == len(steps) or is_cut


def _shows_news(before: State, after: State) -> bool:
    """A card is drawn, or the next mover knows other cards than this one."""
    seats = {before.mover, after.mover}
    has_secret = len(seats) > 1 and any(any(after.players[seat].blind) for seat in seats)
    return has_secret or level_drawn(before, after) is not None


def _is_luck(before: State, after: State, unknown: Set[int]) -> bool:
    """A card that was made up brings none."""
    held = {card for seat in (before.mover, after.mover) for card in after.players[seat].reserved}
    return not after.over and _shows_news(before, after) and held.isdisjoint(unknown)


def _chances_in(state: State) -> list[float]:
    if state.over:
        wins = [seat in state.winners for seat in range(len(state.players))]
        return [won / max(1, sum(wins)) for won in wins]
    return Analyser(state.view(state.mover)).candidates(SEARCH, 1)[0].chances


def _decision(before: State, graded: Grade, then: list[float]) -> Decision:
    is_fault = graded.mark in FAULTS
    return Decision(
        turn=before.turn + 1,
        seat=before.mover,
        move=str(graded.played.move),
        best=str(graded.best.move),
        win=round(graded.win, 4),
        loss=round(graded.loss, 4),
        mark=graded.mark,
        advice=None,
        chances=[round(chance, 4) for chance in graded.chances],
        luck=[round(new - old, 4) for old, new in zip(graded.chances, then)],
        best_line=[str(move) for move in graded.best.moves if is_fault],
        played_line=[str(move) for move in graded.played.moves if is_fault],
    )
