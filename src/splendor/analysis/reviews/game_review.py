"""Reviews a whole game at once, for programs and the terminal."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from splendor.analysis.reviews.decision import Mark
from splendor.analysis.reviews.report import SeatReport, earlier_reports, seat_reports
from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.notation import parse_move


class ReviewedMove(NamedTuple):
    """Has the fields of a `Decision`, with each move as a `Move` in place of its text."""

    turn: int
    seat: int
    move: Move
    best: Move
    win: float
    loss: float
    mark: Mark
    advice: str | None
    chances: list[float]
    luck: list[float]
    best_line: list[Move]
    played_line: list[Move]
    code: str | None
    params: dict[str, Any] | None
    revision: list[float]
    wins_in: int | None
    played_wins_in: int | None


class Review(NamedTuple):
    moves: list[ReviewedMove]
    seats: list[SeatReport]
    earlier: list[SeatReport]

    def to_json(self) -> dict[str, Any]:
        moves = [_with_moves(move._asdict(), str) for move in self.moves]
        return {"moves": moves, "seats": self.seats, "earlier": self.earlier}


def review(game: Game, *, progress: Callable[[int], object] = id) -> Review:
    """Grades each step from its mover's view. `progress` is called with the number done."""
    if not isinstance(game, Game):
        raise TypeError(f"review takes a Game, not a {type(game).__name__}")
    from splendor.analysis.reviews.steps import review_steps

    decisions = []
    for decision in review_steps(game, ids=True):
        decisions.append(decision)
        progress(len(decisions))
    moves = [ReviewedMove(**_with_moves(decision, parse_move)) for decision in decisions]
    return Review(moves, seat_reports(decisions, game), earlier_reports(decisions, game))


def _with_moves(fields: Mapping[str, Any], convert: Callable[[Any], object]) -> dict[str, Any]:
    moves = {name: convert(fields[name]) for name in ("move", "best")}
    lines = {name: list(map(convert, fields[name])) for name in ("best_line", "played_line")}
    return {**fields, **moves, **lines}
