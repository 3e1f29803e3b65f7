"""A move with its chances and the play that is expected after it."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from splendor.rules.moves import Buy, Move, Pass, Reserve
from splendor.rules.state import View


class Line(NamedTuple):
    move: Move
    chances: list[float]
    """Each seat's chance to win after it, as far as the mover can tell."""
    continuation: list[Move]
    """The steps expected next, of all seats. They are legal whatever is drawn."""
    value: float
    """The search's own figure, which still tells moves apart when the chance is 0 or 1."""

    @property
    def moves(self) -> list[Move]:
        return [self.move, *self.continuation]


def known_moves(view: View, actions: list[int]) -> Iterator[Move]:
    """The actions as moves, up to the first that depends on a card that the seat has not seen."""
    from splendor.engine.game import convert

    state, unseen = view.sample(Random(0)), {card for cards in view.unseen() for card in cards}
    packed = convert.pack(state)
    before, done = packed.copy(), list[int]()
    for action in actions:
        if action not in convert.legal_actions(packed):
            return
        convert.play(packed, action)
        done.append(action)
        if convert.is_midway(before, packed):
            continue
        move = convert.move_of(done, state, before)
        if isinstance(move, Buy | Reserve) and move.card in unseen:
            return
        if isinstance(move, Pass) and state.turn > view.turn:  # A new card might allow an action.
            return
        yield move
        state, before, done = state.play(move), packed.copy(), []
