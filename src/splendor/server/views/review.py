"""A review, with its stored grades put into words."""

from splendor.analysis.explanations import advice_for
from splendor.analysis.reviews.report import FAULTS, Decision, earlier_reports, seat_reports
from splendor.records.setup_position.draws import unknown_cards
from splendor.rules.game import Game
from splendor.rules.moves import Move
from splendor.rules.notation import parse_move
from splendor.rules.state import State
from splendor.server.schemas import responses


def review_json(game: Game, decisions: list[Decision], first: int) -> responses.Review:
    is_whole = len(decisions) == game.step_count
    return {
        "first": first,
        "decisions": [
            _with_advice(decision, before, move, unknown_cards(game))
            for decision, (before, move, _) in zip(decisions[first:], game.steps(first))
        ],
        "seats": seat_reports(decisions, game) if is_whole else None,
        "earlier": earlier_reports(decisions, game) if is_whole else [],
    }


def _with_advice(decision: Decision, before: State, move: Move, unknown: set[int]) -> Decision:
    if decision["mark"] not in FAULTS:
        return {**decision, "advice": None}
    view, best = before.view(before.mover), parse_move(decision["best"])
    return {**decision, "advice": advice_for(view, best, move, unknown=unknown)}
