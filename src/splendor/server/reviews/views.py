"""A review, with its stored grades put into words and its lines into positions."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from splendor.analysis.explanations.course import steps_of
from splendor.analysis.explanations.voice import Reader, voice_at
from splendor.analysis.reviews.advice import advice_on, lines_of
from splendor.analysis.reviews.decision import Decision, Mark
from splendor.analysis.reviews.report import SeatReport, earlier_reports, seat_reports
from splendor.records.setup_position.draws import unknown_cards
from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.state import State, View
from splendor.server import schemas as shared
from splendor.server.boards import log_entry, position_of, without_cards
from splendor.server.infra.errors import Invalid
from splendor.server.players.identity import Visitor
from splendor.server.schemas import Replay
from splendor.server.tables.table import Table


class Review(TypedDict):
    """One decision for each entry of the log. Chances and losses run from 0 to 1."""

    first: int
    """The place in the log of the first of `decisions`."""
    decisions: list[Decision]
    seats: list[SeatReport] | None
    """For each seat, of whoever played it last. Null until every decision is reviewed."""
    earlier: list[SeatReport]
    """Of the others who played a seat: a person who left, or a bot that stood in. With `seats`."""


class Lines(TypedDict):
    """The play expected after a faulted move, and after the better one, as its mover could know
    it: a card that would be drawn is left out."""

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


def advice_at(game: Game, at: int, decision: Decision, reader: Reader | None) -> str | None:
    voice = voice_at(game, at, reader)
    return advice_on(decision, step_at(game, at)[0], voice, unknown=unknown_cards(game))


def review_json(game: Game, decisions: list[Decision], first: int, reader: Reader | None) -> Review:
    is_whole = len(decisions) == game.step_count
    return {
        "first": first,
        "decisions": [
            {**decision, "advice": advice_at(game, at, decision, reader)}
            for at, decision in enumerate(decisions[first:], first)
        ],
        "seats": seat_reports(decisions, game, reader) if is_whole else None,
        "earlier": earlier_reports(decisions, game, reader) if is_whole else [],
    }


def step_at(game: Game, at: int) -> tuple[State, Move, State]:
    if at not in range(game.step_count):
        raise Invalid("This game has no such step.")
    return next(game.steps(at))


def lines_json(game: Game, at: int, decision: Decision) -> Lines:
    before = step_at(game, at)[0]
    view, unknown = before.view(before.mover), unknown_cards(game)
    names = voice_at(game, at).names
    better, played = (_replay(view, line, names, unknown) for line in lines_of(decision))
    return {"better": better, "played": played}


def _replay(
    view: View, line: Sequence[Move], names: Sequence[str], unknown: set[int]
) -> shared.Replay:
    steps, unseen = steps_of(view, line), unknown.union(*view.unseen())
    positions = []
    for state in (steps[0][0], *(after for _, _, after in steps)):
        market = tuple(tuple(None if c in unseen else c for c in row) for row in state.market)
        shown = state._replace(market=market).view(view.mover)
        positions.append(without_cards(position_of(shown, moves=()), unseen))
    log = [log_entry(*step, names[step[0].mover]) for step in steps]
    return {"positions": positions, "log": log}
