"""What every kind of move has in common. The kinds are in `moves` and `expansions`."""

from collections.abc import Sequence
from typing import ClassVar

from splendor.rules.pieces import NO_TOKENS, Tokens
from splendor.rules.position import Board, Step, Turn


class Move:
    """One step of a turn. `str(move)` is its canonical spelling, and `kind` tells moves apart."""

    __slots__ = ()
    kind: ClassVar[str]
    verb: ClassVar[str]
    examples: ClassVar[tuple[str, ...]]
    step: ClassVar[Step] = "action"

    @classmethod
    def is_for(cls, step: Step | None) -> bool:
        """Says whether this kind of move is played in that step."""
        return step == cls.step

    @staticmethod
    def legal(board: Board) -> Sequence["Move"]:
        """Returns every move of this kind that the mover may play when its step comes."""
        raise NotImplementedError

    def apply(self, turn: Turn) -> None:
        """Carries out a legal move, and notes what happened."""
        raise NotImplementedError

    def canonical(self, board: Board) -> "Move":
        """Returns the same move in the form that `legal` lists."""
        return self

    def tokens_moved(self, board: Board) -> Tokens:
        """Returns the tokens that the move takes, pays, returns or boxes."""
        return NO_TOKENS

    @property
    def named_card(self) -> int | None:
        """Returns the move's card if it has one, or minus the id of the deck that it draws from."""
        return getattr(self, "card", None)

    @property
    def named_noble(self) -> int | None:
        return getattr(self, "noble", None)
