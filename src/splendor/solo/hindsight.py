"""Finds the last turn from which the solver could still have won a lost game."""

from typing import NamedTuple

from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.state import State


class Hindsight(NamedTuple):
    turn: int | None
    """The last turn, counted from 1, at whose start a win was found."""
    line: tuple[Move, ...]
    """The game's own moves before that turn, and then the win."""
    proven: bool
    """Whether no later turn can be won; with no `turn`, whether none can."""


def look_back(game: Game, known: tuple[Move, ...] = (), seconds: float = 0.7) -> Hindsight:
    """Bisects the turns, since a win from one turn is also a win from every turn before it.

    `known` is a line that wins from the deal. Each of about six searches may take `seconds`.
    """
    from splendor.solo.solver import solve

    starts = _turn_starts(game)
    followed = [n for n, (steps, _) in enumerate(starts) if known[:steps] == game.history[:steps]]
    won, line = (followed[-1], known) if known else (-1, ())
    lost, proven = len(starts), False
    while lost - won > 1:
        middle = (won + lost) // 2
        steps, state = starts[middle]
        found = solve(state, seconds)
        if found.line:
            won, line = middle, game.history[:steps] + found.line
        else:
            lost, proven = middle, found.impossible
    return Hindsight(won + 1 or None, line, proven)


def _turn_starts(game: Game) -> list[tuple[int, State]]:
    """Returns the step count and state at each turn's start, also for a resigned turn."""
    unresigned = game.copy()
    if game.termination:
        unresigned.undo()
    states = [*(before for before, _, _ in game.steps()), unresigned.state]
    return [(steps, state) for steps, state in enumerate(states) if state.step == "action"]
