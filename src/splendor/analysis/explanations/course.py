"""What happens along an expected line, as far as the mover can tell."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from splendor.rules.moves import Buy, Move, Reserve
from splendor.rules.position import Player
from splendor.rules.state import State, View
from splendor.rules.turn import after
from splendor.rules.variant import TOKEN_LIMIT

ROUNDS = 5
"""How far a line is worth following, the turn under way included."""


class Event(NamedTuple):
    """A card or a noble goes to a seat."""

    turn: int
    """Counted from the one under way, which is 0."""
    seat: int
    piece: int
    is_reserve: bool = False


def steps_of(view: View, line: Sequence[Move]) -> list[tuple[State, Move, State]]:
    """The line must be legal whatever is drawn. The hidden cards here are made up."""
    states = list(accumulate(line, after, initial=view.sample(Random(0))))
    last = view.turn + (ROUNDS - 1) * len(view.players)
    return [step for step in zip(states, line, states[1:]) if step[0].turn <= last]


class Course:
    def __init__(self, view: View, line: Sequence[Move]) -> None:
        self._first, self._seat = view.turn, view.mover
        self._steps = steps_of(view, line)
        self.states = [self._steps[0][0], *(then for _, _, then in self._steps)]
        self.end = self.states[-1]
        self.cards = [
            Event(before.turn - view.turn, before.mover, move.card, isinstance(move, Reserve))
            for before, move, _ in self._steps
            if isinstance(move, Buy | Reserve)
        ]
        self.nobles = [
            Event(before.turn - view.turn, before.mover, noble)
            for before, _, then in self._steps
            for noble in set(before.nobles) - set(then.nobles)
        ]
        self.last_turn = self._steps[-1][0].turn - view.turn
        """The last whose action is known."""

    def knows(self, turn: int) -> bool:
        return self.end.over or turn <= self.last_turn

    def purchases(self, seat: int) -> list[Event]:
        return [event for event in self.cards if event.seat == seat and not event.is_reserve]

    def bought_at(self, seat: int, card: int) -> int | None:
        return next((event.turn for event in self.purchases(seat) if event.piece == card), None)

    def at_start_of(self, turn: int) -> State | None:
        return next((s for s in self.states if s.turn == self._first + turn and not s.over), None)

    def player_after(self, turn: int, seat: int) -> Player:
        return next((s for s in self.states if s.turn > self._first + turn), self.end).players[seat]

    def returns(self, until: int) -> Iterator[tuple[int, int]]:
        """The turn and the number of tokens, each time that the mover must give some back."""
        for before, _, then in self._steps:
            turn = before.turn - self._first
            if then.step == "return" and before.mover == self._seat and turn <= until:
                yield turn, sum(then.players[self._seat].tokens) - TOKEN_LIMIT
