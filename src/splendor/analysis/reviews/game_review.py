"""A whole game's review, for programs and the terminal."""

from collections.abc import Callable
from typing import Any, NamedTuple

from splendor.analysis.reviews.report import Mark, SeatReport, earlier_reports, seat_reports
from splendor.records.setup_position.draws import unknown_cards
from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.notation import parse_move


class ReviewedMove(NamedTuple):
    """A `Decision`, with its moves as objects."""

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


class Review(NamedTuple):
    moves: list[ReviewedMove]
    seats: list[SeatReport]
    earlier: list[SeatReport]

    def to_json(self) -> dict[str, Any]:
        moves = [m._asdict() | {"move": str(m.move), "best": str(m.best)} for m in self.moves]
        return {"moves": moves, "seats": self.seats, "earlier": self.earlier}


def review(game: Game, *, progress: Callable[[int], object] = id) -> Review:
    """Each step graded from its mover's view. `progress` hears how many are done."""
    if not isinstance(game, Game):
        raise TypeError(f"review takes a Game, not a {type(game).__name__}")
    from splendor.analysis.reviews.decisions import review_step

    decisions, moves = [], []
    for before, move, _ in game.steps():
        decisions.append(
            decision := review_step(before, move, ids=True, unknown=unknown_cards(game))
        )
        fields: dict[str, Any] = {**decision, "move": move, "best": parse_move(decision["best"])}
        moves.append(ReviewedMove(**fields))
        progress(len(moves))
    return Review(moves, seat_reports(decisions, game), earlier_reports(decisions, game))
