"""Makes a review's JSON: it words the stored grades, and plays their lines into positions."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from splendor.analysis.explanations.explainer import Explainer
from splendor.analysis.explanations.voice import Reader, voice_at
from splendor.analysis.lines import steps_of
from splendor.analysis.reviews.decision import Decision, GradedStep, Mark, lines_of, with_advice
from splendor.analysis.reviews.report import SeatReport, earlier_reports, seat_reports
from splendor.messages import Message
from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.pieces import deck_of
from splendor.rules.state import State, View
from splendor.server.boards import log_entry, position_of
from splendor.server.infra.errors import Invalid
from splendor.server.players.identity import Visitor
from splendor.server.schemas import Replay
from splendor.server.tables.table import Table


class Review(TypedDict):
    """A review has one decision for each entry of the log. Chances and losses run from 0 to 1."""

    first: int
    """The index in the log of the first of these decisions."""
    decisions: list[Decision]
    seats: list[SeatReport] | None
    """A report on whoever played each seat last. It is null until the review is complete."""
    earlier: list[SeatReport]
    """Reports on a seat's earlier players: a person who left, or a bot that stood in."""


class Lines(TypedDict):
    """The play expected after the better move and after the move played. No drawn card shows."""

    better: Replay
    played: Replay


class Attempt(TypedDict):
    accepted: bool
    mark: Mark
    loss: float


def reader_at(table: Table, visitor: Visitor) -> Reader | None:
    """Returns the player whom a review calls "you".

    There is none for a spectator, on a shared device, or in an imported game.
    """
    held = table.seats_held_by(visitor)
    if len(held) != 1 or table.imported:
        return None
    return Reader(held[0], table.left_by(held[0]) or table.game.names[held[0]])


def advised(game: Game, at: int, graded: GradedStep, reader: Reader | None) -> Decision:
    return with_advice(graded, Explainer(view_at(game, at), voice_at(game, at, reader)))


def review_json(
    game: Game, decisions: list[GradedStep], first: int, reader: Reader | None
) -> Review:
    is_whole = len(decisions) == game.step_count
    return {
        "first": first,
        "decisions": [
            advised(game, at, d, reader) for at, d in enumerate(decisions[first:], first)
        ],
        "seats": seat_reports(decisions, game, reader) if is_whole else None,
        "earlier": earlier_reports(decisions, game, reader) if is_whole else [],
    }


def step_at(game: Game, at: int) -> tuple[State, Move, State]:
    if at not in range(game.step_count):
        raise Invalid(Message("review.no_such_step"))
    return next(game.steps(at))


def view_at(game: Game, at: int) -> View:
    """Returns the position before a step, as its mover saw it."""
    return game.known_view(step_at(game, at)[0].mover, at)


def lines_json(game: Game, at: int, decision: GradedStep) -> Lines:
    view, names = view_at(game, at), voice_at(game, at).names
    better, played = (_replay(view, line, names) for line in lines_of(decision))
    return {"better": better, "played": played}


def _replay(view: View, line: Sequence[Move], names: Sequence[str]) -> Replay:
    steps = list(steps_of(view, line))
    states = steps[0].before, *(step.after for step in steps)
    return {
        "positions": [position_of(_as_seen(state, view), moves=()) for state in states],
        "log": [log_entry(s.before, s.move, s.facts, names[s.before.mover]) for s in steps],
    }


def _as_seen(state: State, start: View) -> View:
    """Returns a later position of a line, without the cards that were unseen at its start."""
    view, unseen = state.view(start.mover), set[int]().union(*start.unseen())
    market = tuple(tuple(None if card in unseen else card for card in row) for row in view.market)

    def masked(cards: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(-deck_of(card).id if card in unseen else card for card in cards)

    players = tuple(p._replace(reserved=masked(p.reserved)) for p in view.players)
    return view._replace(market=market, players=players, offered=masked(view.offered))
