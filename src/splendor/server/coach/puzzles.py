"""Chooses a puzzle for a player, plays it as far as they have come, and rates them."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

from msgspec import Struct
from typing_extensions import TypedDict

from splendor.analysis.puzzles import collection
from splendor.analysis.puzzles.play import Referee
from splendor.display.text import UNNAMED
from splendor.messages import Message
from splendor.rules.moves import Move
from splendor.rules.notation import parse_move
from splendor.rules.refusal import checked
from splendor.rules.state import State
from splendor.rules.turn import play
from splendor.server.boards import log_entry, position_of
from splendor.server.infra.errors import Invalid, NotFound, as_invalid
from splendor.server.schemas import Replay

FIRST_RATING = 1200
_NAMES = "Opponent", UNNAMED


class PuzzleLink(TypedDict):
    id: str
    solved: bool | None
    """Whether the caller's first try solved the puzzle. It is null before that try."""


class Puzzle(Replay, PuzzleLink):
    """Holds a puzzle's positions from its start, as far as it has been played."""

    turns: int
    difficulty: int
    themes: list[collection.Theme]
    """This is empty until the puzzle is over, because the themes give it away."""
    status: Literal["open", "wrong", "solved", "shown"]
    """After a wrong step, the line ends before it."""
    rating: int
    change: int | None
    """How much the first try changed the caller's rating."""


class PuzzleTry(Struct, array_like=True):
    time: float
    puzzle: str
    difficulty: int
    solved: bool


def ratings(tries: Iterable[PuzzleTry]) -> list[float]:
    """Returns the starting rating, then the rating after each try, by Elo with a shrinking K."""

    def update(rating: float, numbered: tuple[int, PuzzleTry]) -> float:
        number, tried = numbered
        expected = 1 / (1 + math.pow(10, (tried.difficulty - rating) / 400))
        return rating + max(32, 200 / (1 + number / 4)) * (tried.solved - expected)

    return list(accumulate(enumerate(tries), update, initial=float(FIRST_RATING)))


def find(id: str) -> collection.Puzzle:
    if not (puzzle := collection.shipped().get(id)):
        raise NotFound(Message("coach.no_such_puzzle"))
    return puzzle


def choose(
    puzzles: Iterable[collection.Puzzle], tries: Sequence[PuzzleTry], skipped: Sequence[str]
) -> collection.Puzzle:
    """Returns an untried puzzle near the player's rating. Skipped ones come last, oldest first."""
    tried = {each.puzzle for each in tries}
    untried = {puzzle.id: puzzle for puzzle in puzzles if puzzle.id not in tried}
    fresh = (puzzle for id, puzzle in untried.items() if id not in skipped)
    again = (untried[id] for id in skipped if id in untried)
    if not (puzzle := collection.nearest(fresh, ratings(tries)[-1]) or next(again, None)):
        raise NotFound(Message("coach.no_puzzle_left"))
    return puzzle


class Played(NamedTuple):
    states: tuple[State, ...]
    moves: tuple[Move, ...] = ()
    status: Literal["open", "wrong", "solved", "shown"] = "open"

    def then(self, moves: Sequence[Move]) -> "Played":
        states = list(self.states)
        for move in moves:
            states.append(states[-1].play(move))
        return self._replace(states=tuple(states), moves=(*self.moves, *moves))


@lru_cache(maxsize=512)  # Each request brings the steps of the one before it, and one more.
def played(puzzle: collection.Puzzle, steps: tuple[str, ...]) -> Played:
    if not steps:
        return Played((puzzle.game().state,))
    so_far = played(puzzle, steps[:-1])
    if so_far.status != "open":
        raise Invalid(Message("coach.puzzle_was_over"))
    state, referee = so_far.states[-1], Referee(so_far.states[0], puzzle.turns)
    with as_invalid():
        move = checked(state, steps[-1])
    if not (referee.still_wins(state, move) if so_far.moves else str(move) in puzzle.solutions):
        return so_far._replace(status="wrong")
    now = so_far.then([move, *referee.replies(state.play(move))])
    return now._replace(status="solved") if now.states[-1].over else now


def shown(puzzle: collection.Puzzle) -> Played:
    start = played(puzzle, ())
    line = Referee(start.states[0], puzzle.turns).solution(parse_move(puzzle.solutions[0]))
    return start.then(line)._replace(status="shown")


def puzzle_json(puzzle: collection.Puzzle, line: Played, tries: Sequence[PuzzleTry]) -> Puzzle:
    seat, history = line.states[0].mover, list(map(round, ratings(tries)))
    first = next((n for n, tried in enumerate(tries) if tried.puzzle == puzzle.id), None)
    steps = [(state, move, play(state, move)[1]) for state, move in zip(line.states, line.moves)]
    return {
        "id": puzzle.id,
        "turns": puzzle.turns,
        "difficulty": puzzle.difficulty,
        "themes": list(puzzle.themes) if line.status in ("solved", "shown") else [],
        "status": line.status,
        "positions": [position_of(state.view(seat)) for state in line.states],
        "log": [log_entry(*step, _NAMES[step[0].mover == seat]) for step in steps],
        "solved": None if first is None else tries[first].solved,
        "rating": history[-1],
        "change": None if first is None else history[first + 1] - history[first],
    }
