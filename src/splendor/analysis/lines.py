"""A line is a move together with the play that the search expects after it."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from splendor.rules.facts import Bought, Fact, NobleCame, Reserved
from splendor.rules.moves import Move
from splendor.rules.position import Player
from splendor.rules.state import State, View
from splendor.rules.turn import play
from splendor.rules.variant import TOKEN_LIMIT

ROUNDS = 5
"""A line is explained and shown for at most this many rounds, the current one included."""


class Line(NamedTuple):
    move: Move
    chances: list[float]
    """Each seat's chance to win after the move, as far as the mover can tell."""
    continuation: list[Move]
    """The steps that all seats are expected to play next. They are legal whatever is drawn."""
    value: float
    """The search's raw value, which still ranks moves when their chances are all 0 or 1."""
    wins_in: int | None = None
    """The move is proven to win within this many of the mover's turns, counting this one."""

    @property
    def moves(self) -> list[Move]:
        return [self.move, *self.continuation]


class Step(NamedTuple):
    before: State
    move: Move
    after: State
    facts: tuple[Fact, ...]


def steps_of(view: View, moves: Sequence[Move]) -> Iterator[Step]:
    """Plays the first `ROUNDS` of a line. The hidden cards in the steps are only a guess."""
    state, last = view.sample(Random(0)), view.turn + (ROUNDS - 1) * len(view.players)
    for move in moves:
        if state.turn > last:
            return
        yield (step := Step(state, move, *play(state, move)))
        state = step.after


class Gain(NamedTuple):
    """A player gets a card or a noble."""

    turn: int
    seat: int
    piece: int
    is_reserve: bool = False


class Timeline:
    """Says who gets what, and when, in one line. Turns count from the current one, which is 0."""

    def __init__(self, view: View, moves: Sequence[Move]) -> None:
        self._first, self._seat = view.turn, view.mover
        self._steps = list(steps_of(view, moves))
        self._states = [self._steps[0].before, *(step.after for step in self._steps)]
        self.end = self._states[-1]
        self.last_turn = self._steps[-1].before.turn - view.turn
        self.cards: list[Gain] = []
        self.nobles: list[Gain] = []
        for before, _, _, facts in self._steps:
            turn, seat = before.turn - view.turn, before.mover
            for fact in facts:
                match fact:
                    case Bought(card):
                        self.cards.append(Gain(turn, seat, card))
                    case Reserved(card, is_blind=False):
                        self.cards.append(Gain(turn, seat, card, is_reserve=True))
                    case NobleCame(noble):
                        self.nobles.append(Gain(turn, seat, noble))

    def covers(self, turn: int) -> bool:
        """Says whether the line shows that turn's action, or the end of the game."""
        return self.end.over or turn <= self.last_turn

    def purchases(self, seat: int) -> list[Gain]:
        return [gain for gain in self.cards if gain.seat == seat and not gain.is_reserve]

    def bought_at(self, seat: int, card: int) -> int | None:
        return next((gain.turn for gain in self.purchases(seat) if gain.piece == card), None)

    def at_start_of(self, turn: int) -> State | None:
        return next((s for s in self._states if s.turn == self._first + turn and not s.over), None)

    def player_after(self, turn: int, seat: int) -> Player:
        later = (state for state in self._states if state.turn > self._first + turn)
        return next(later, self.end).players[seat]

    def returns(self, until: int) -> Iterator[tuple[int, int]]:
        """Yields each turn in which the mover must give tokens back, with their number."""
        for before, _, then, _ in self._steps:
            turn = before.turn - self._first
            if then.step == "return" and before.mover == self._seat and turn <= until:
                yield turn, sum(then.players[self._seat].tokens) - TOKEN_LIMIT
