"""A puzzle, played as far as its solver has come."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from splendor.analysis.puzzles.collection import Puzzle
from splendor.analysis.puzzles.play import Referee
from splendor.display.names import UNNAMED
from splendor.rules.checking import checked
from splendor.rules.moves import Move
from splendor.rules.notation import parse_move
from splendor.rules.state import State
from splendor.server.boards import log_entry, position_of
from splendor.server.coach import schemas
from splendor.server.coach.progress import PuzzleTry, ratings
from splendor.server.infra.errors import Invalid, as_invalid

_NAMES = "Opponent", UNNAMED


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
def played(puzzle: Puzzle, steps: tuple[str, ...]) -> Played:
    if not steps:
        return Played((puzzle.game().state,))
    so_far = played(puzzle, steps[:-1])
    if so_far.status != "open":
        raise Invalid("The puzzle was over before the last of these moves.")
    state, referee = so_far.states[-1], Referee(so_far.states[0], puzzle.turns)
    with as_invalid():
        move = checked(state, steps[-1], state.legal_moves())
    if not (referee.still_wins(state, move) if so_far.moves else str(move) in puzzle.solutions):
        return so_far._replace(status="wrong")
    now = so_far.then([move, *referee.replies(state.play(move))])
    return now._replace(status="solved") if now.states[-1].over else now


def shown(puzzle: Puzzle) -> Played:
    start = played(puzzle, ())
    line = Referee(start.states[0], puzzle.turns).solution(parse_move(puzzle.solutions[0]))
    return start.then(line)._replace(status="shown")


def puzzle_json(puzzle: Puzzle, line: Played, tries: Sequence[PuzzleTry]) -> schemas.Puzzle:
    seat, history = line.states[0].mover, list(map(round, ratings(tries)))
    first = next((n for n, tried in enumerate(tries) if tried.puzzle == puzzle.id), None)
    steps = zip(line.states, line.moves, line.states[1:])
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
