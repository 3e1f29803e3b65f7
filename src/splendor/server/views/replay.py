"""Every position of a finished game."""

from splendor.records.setup_position.draws import unknown_cards
from splendor.server.players.identity import Visitor
from splendor.server.schemas import responses
from splendor.server.tables.table import Table
from splendor.server.views.position import (
    log_of,
    position_of,
    states_of,
    viewing_seat,
    without_cards,
)
from splendor.solo.challenge import Challenge


def replay_for(visitor: Visitor, table: Table, movers: bool) -> responses.Replay:
    mine, states = table.seats if movers else table.seats_played_by(visitor), states_of(table.game)
    positions = (position_of(state.view(viewing_seat(state, mine))) for state in states)
    unknown = unknown_cards(table.game)
    return {
        "positions": [without_cards(position, unknown) for position in positions],
        "log": log_of(table.game),
    }


def solution_json(challenge: Challenge, first_turn: int) -> responses.Solution:
    game = challenge.solved("")
    states = states_of(game)
    return {
        "positions": [position_of(state.view(0)) for state in states],
        "log": log_of(game),
        "start": sum(state.turn + 1 < first_turn for state in states),
    }
