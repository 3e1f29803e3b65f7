"""A graded move as plain data."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

Mark = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]
FAULTS = ("inaccuracy", "mistake", "blunder")


class Decision(TypedDict):
    turn: int
    """Its number in the record."""
    seat: int
    move: str
    best: str
    win: float
    """The mover's chance with the best move."""
    loss: float
    """The chance given up."""
    mark: Mark
    advice: str | None
    """For an inaccuracy or worse: the better move, and why."""
    chances: list[float]
    """Each seat's chance after the move, before any card that it draws is seen."""
    luck: list[float]
    """What that card then added to each seat's chance; or the blind reserves that only one of
    this mover and the next knows. With it, the chances are those before the next move."""
    best_line: NotRequired[list[str]]
    """For an inaccuracy or worse: the better move, and the steps expected after it."""
    played_line: NotRequired[list[str]]
    """The same for the move played. A review that was stored by the first release has neither."""
