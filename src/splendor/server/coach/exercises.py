"""A player's own mistakes come back as exercises, at longer and longer intervals."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypedDict

from splendor.analysis.explanations.differences import MistakeKind
from splendor.analysis.explanations.explainer import Explainer
from splendor.analysis.explanations.voice import Reader, voice_at
from splendor.analysis.reviews.decision import GradedStep, lines_of, oversights
from splendor.analysis.reviews.report import accuracy
from splendor.rules.game import Game
from splendor.rules.handovers import player_of
from splendor.rules.notation import parse_move
from splendor.server.boards import log_entry, move_json, position_of
from splendor.server.reviews.views import Attempt, advised, step_at, view_at
from splendor.server.schemas import Coded, LogEntry, Move, Position
from splendor.server.tables.table import Table

_DAY = 24 * 60 * 60
_PAUSES = (10 * 60, _DAY, 4 * _DAY, 15 * _DAY)
"""An exercise returns after these seconds, following 0, 1, 2 and 3 right answers in a row."""


class Exercise(TypedDict):
    """An exercise is a position from one of the caller's games in which they went wrong."""

    table: str
    at: int
    names: list[str]
    position: Position
    played: LogEntry
    left: int
    """How many exercises there are to do, this one included."""


class Solved(Coded):
    """The review's answer to an exercise, which is sent once it is solved or given up."""

    best: Move
    advice: str


class ExerciseResult(TypedDict):
    attempt: Attempt | None
    answer: Solved | None


class Mistake(Struct, array_like=True):
    table: str
    step: int
    kind: MistakeKind
    loss: float
    streak: int = 0
    answered: float | None = None
    repeats: tuple[int, ...] = ()
    """The other steps of the game at which the player overlooked the same thing."""

    @property
    def steps(self) -> tuple[int, ...]:
        return self.step, *self.repeats

    @property
    def due(self) -> float | None:
        """Returns the time at which the exercise is next due, or None once it is learned."""
        if self.answered is None:
            return 0
        return self.answered + _PAUSES[self.streak] if self.streak < len(_PAUSES) else None

    def is_due(self, now: float) -> bool:
        return self.due is not None and self.due <= now


def as_one(mistakes: Sequence[Mistake]) -> Mistake:
    """Merges repeats of the same mistake in one game into a single exercise.

    It keeps the position and the loss of the costliest move. If several of the moves have been
    practised, it keeps the longest streak of right answers since the last wrong one.
    """
    costliest = max(mistakes, key=lambda mistake: (mistake.loss, -mistake.step))
    last_miss = max((m.answered or 0 for m in mistakes if not m.streak), default=0)
    since = (m for m in mistakes if (m.answered or 0) >= last_miss)
    best = max(since, key=lambda mistake: (mistake.streak, mistake.answered or 0))
    repeats = tuple(mistake.step for mistake in mistakes if mistake is not costliest)
    return replace(costliest, streak=best.streak, answered=best.answered, repeats=repeats)


def accuracy_and_mistakes(
    table: Table, seat: int, review: Sequence[GradedStep]
) -> tuple[float | None, list[list[Mistake]]]:
    """Sums up a player's moves, with their mistakes grouped by oversight.

    The moves of a bot that stood in for them are left out. But whoever claims a bot's seat in an
    imported game, as its author might, gets all of that bot's moves.
    """
    game = table.game
    is_bots_seat = table.imported and all(player_of(game, seat, n)[1] for n in range(len(review)))
    own = [
        step
        for step, graded in enumerate(review)
        if graded["seat"] == seat and (is_bots_seat or not player_of(game, seat, step)[1])
    ]

    def mistake_at(step: int) -> Mistake:
        kind = Explainer(view_at(game, step)).kind_of_mistake(*lines_of(review[step]))
        return Mistake(table.id, step, kind, review[step]["loss"])

    mistakes = [list(map(mistake_at, steps)) for steps in oversights(review, own)]
    return accuracy([review[step] for step in own]), mistakes


def exercise_json(mistake: Mistake, game: Game, left: int) -> Exercise:
    before, move, _ = step_at(game, mistake.step)
    names = list(voice_at(game, mistake.step).names)
    return {
        "table": mistake.table,
        "at": mistake.step,
        "names": names,
        "position": position_of(view_at(game, mistake.step)),
        "played": log_entry(before, move, game.facts(mistake.step), names[before.mover]),
        "left": left,
    }


def answer_json(game: Game, at: int, graded: GradedStep, reader: Reader | None) -> Solved:
    decision = advised(game, at, graded, reader)
    return {
        "best": move_json(view_at(game, at), parse_move(graded["best"])),
        "advice": decision["advice"] or "",
        "code": decision["code"] or "",
        "params": decision["params"] or {},
    }
