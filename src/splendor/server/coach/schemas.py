"""What the routes of puzzles, exercises and progress send."""

from typing import Literal

from pydantic import Field
from typing_extensions import TypedDict

from splendor.analysis.puzzles.collection import Theme
from splendor.analysis.reviews.advice import MistakeKind
from splendor.server.players.results import SoloResults
from splendor.server.reviews.views import Attempt
from splendor.server.schemas import LogEntry, Move, Position, Replay, Strict


class AskHint(Strict):
    version: int


class SolvePuzzle(Strict):
    moves: list[str] = Field(max_length=20, description="The solver's steps, from the start.")
    give_up: bool = False


class AnswerExercise(Strict):
    move: str | None = Field(description="Null gives up.")


class Hint(TypedDict):
    version: int
    """Of the table, now that it is marked assisted."""
    move: Move
    deed: str
    reason: str


class PuzzleLink(TypedDict):
    id: str
    solved: bool | None
    """At the caller's first try, if they have made it."""


class Puzzle(Replay, PuzzleLink):
    """From the start of the puzzle, as far as it has been played."""

    turns: int
    difficulty: int
    themes: list[Theme]
    """Empty until it is over, since they give it away."""
    status: Literal["open", "wrong", "solved", "shown"]
    """After a wrong step, the line ends before it."""
    rating: int
    change: int | None
    """What the first try did to the caller's rating."""


class Exercise(TypedDict):
    """A moment of one of the caller's games, at which they went wrong."""

    table: str
    at: int
    names: list[str]
    position: Position
    played: LogEntry
    left: int
    """How many there are to do, with this one."""


class Solved(TypedDict):
    """The review's word on an exercise, once it is answered or given up."""

    best: Move
    advice: str


class ExerciseResult(TypedDict):
    attempt: Attempt | None
    answer: Solved | None


class BotResults(TypedDict):
    """Under the standard rules. With several bots, `bot` is the strongest."""

    bot: str | None
    """Null against people."""
    players: int
    played: int
    """Without help."""
    won: int
    other_played: int
    other_won: int


class GameAccuracy(TypedDict):
    table: str
    ended: float
    accuracy: float


class KindOfMistake(TypedDict):
    kind: MistakeKind
    count: int
    """An oversight that was repeated in a game counts once."""
    loss: float
    """The sum over those oversights, each at its costliest move."""


class PuzzleResult(TypedDict):
    id: str
    solved: bool
    rating: int
    """After it."""


class Progress(TypedDict):
    against: list[BotResults]
    solo: list[SoloResults]
    games: list[GameAccuracy]
    """Of the latest, oldest first. The mistakes are theirs."""
    unreviewed: int
    """Ask again until this is 0."""
    mistakes: list[KindOfMistake]
    """Costliest first."""
    due: int
    """Exercises."""
    next_due: float | None
    puzzles: list[PuzzleResult]
    rating: int
