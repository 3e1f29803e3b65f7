"""A line is a move together with the play that the search expects after it."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Literal, NamedTuple

from splendor.rules.expansions.posts import Keep
from splendor.rules.facts import Bought, Fact, NobleCame, Reserved, TookFree, TookPost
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
        yield (step := Step(state, move, *play(state, in_guess(move, view, state))))
        state = step.after


def in_guess(move: Move, view: View, guess: State | View) -> Move:
    """Returns one of the view's moves as it is played in a guess at the hidden cards.

    The two differ only if the move keeps a card that the record does not name.
    """
    if isinstance(move, Keep) and move.card < 0:
        return Keep(guess.offered[view.offered.index(move.card)])
    return move


class Gain(NamedTuple):
    """A player gets a card, a noble or a trading post."""

    turn: int
    seat: int
    piece: int
    way: Literal["bought", "conquered", "free", "reserved", "earned"]

    @property
    def is_purchase(self) -> bool:
        return self.way in ("bought", "conquered")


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
        self.posts: list[Gain] = []
        for before, _, _, facts in self._steps:
            turn, seat = before.turn - view.turn, before.mover
            for fact in facts:
                match fact:
                    case Bought(card, is_conquest=True):
                        self.cards.append(Gain(turn, seat, card, "conquered"))
                    case Bought(card):
                        self.cards.append(Gain(turn, seat, card, "bought"))
                    case TookFree(card):
                        self.cards.append(Gain(turn, seat, card, "free"))
                    case Reserved(card, is_blind=False):
                        self.cards.append(Gain(turn, seat, card, "reserved"))
                    case NobleCame(noble):
                        self.nobles.append(Gain(turn, seat, noble, "earned"))
                    case TookPost(post):
                        self.posts.append(Gain(turn, seat, post, "earned"))

    @property
    def last_whole_turn(self) -> int:
        """Leaves out a last turn that may still change what its player holds."""
        return self.last_turn - (self.end.step not in ("action", "box", None))

    def covers(self, turn: int) -> bool:
        """Says whether the line shows every card that the turn brings, or the end of the game."""
        may_bring_more = self.end.step in ("keep", "copy", "free", "stronghold", "gem", "conquest")
        return self.end.over or turn <= self.last_turn - may_bring_more

    def purchases(self, seat: int) -> list[Gain]:
        return [gain for gain in self.cards if gain.seat == seat and gain.is_purchase]

    def owned_from(self, seat: int, card: int) -> int | None:
        """Returns the turn in which the seat buys the card or takes it for free."""
        gains = (gain for gain in self.cards if gain.way != "reserved")
        return next((gain.turn for gain in gains if (gain.seat, gain.piece) == (seat, card)), None)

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
