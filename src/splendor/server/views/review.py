"""A review, with its stored grades put into words and its lines into positions."""

from collections.abc import Sequence

from splendor.analysis.explanations.course import steps_of
from splendor.analysis.reviews.advice import advice_on, lines_of
from splendor.analysis.reviews.decision import Decision
from splendor.analysis.reviews.report import earlier_reports, seat_reports
from splendor.display.names import public_name
from splendor.records.setup_position.draws import unknown_cards
from splendor.rules.game import Game
from splendor.rules.handovers import player_of
from splendor.rules.moves import Move
from splendor.rules.state import State, View
from splendor.server.errors import Invalid
from splendor.server.schemas import responses
from splendor.server.views.position import log_entry, position_of, without_cards


def review_json(game: Game, decisions: list[Decision], first: int) -> responses.Review:
    is_whole, unknown = len(decisions) == game.step_count, unknown_cards(game)
    return {
        "first": first,
        "decisions": [
            {**decision, "advice": advice_on(decision, before, unknown=unknown)}
            for decision, (before, _, _) in zip(decisions[first:], game.steps(first))
        ],
        "seats": seat_reports(decisions, game) if is_whole else None,
        "earlier": earlier_reports(decisions, game) if is_whole else [],
    }


def step_at(game: Game, at: int) -> tuple[State, Move, State]:
    if at not in range(game.step_count):
        raise Invalid("This game has no such step.")
    return next(game.steps(at))


def lines_json(game: Game, at: int, decision: Decision) -> responses.Lines:
    before = step_at(game, at)[0]
    view, unknown = before.view(before.mover), unknown_cards(game)
    names = [public_name(player_of(game, seat, at)[0]) for seat in range(len(game.names))]
    better, played = (_replay(view, line, names, unknown) for line in lines_of(decision))
    return {"better": better, "played": played}


def _replay(
    view: View, line: Sequence[Move], names: list[str], unknown: set[int]
) -> responses.Replay:
    steps, unseen = steps_of(view, line), unknown.union(*view.unseen())
    positions = []
    for state in (steps[0][0], *(after for _, _, after in steps)):
        market = tuple(tuple(None if c in unseen else c for c in row) for row in state.market)
        shown = state._replace(market=market).view(view.mover)
        positions.append(without_cards(position_of(shown, moves=()), unseen))
    log = [log_entry(*step, names[step[0].mover]) for step in steps]
    return {"positions": positions, "log": log}
