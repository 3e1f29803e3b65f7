"""A table as one visitor may see it. Nothing else turns a running game into JSON."""

from collections.abc import Set

from splendor.display.log_text import verdict
from splendor.rules.state import State
from splendor.rules.variant import Rules
from splendor.server.players.identity import Visitor
from splendor.server.schemas import responses
from splendor.server.tables.playing import can_undo
from splendor.server.tables.table import Table
from splendor.server.views.position import log_of, position_of, states_of
from splendor.solo import codes
from splendor.solo.challenge import Challenge


def table_for(
    visitor: Visitor, table: Table, present: Set[Visitor], warming: str | None = None
) -> responses.Table:
    game, status, mine = table.game, table.status, table.seats_played_by(visitor)
    players, open_seats = [table.player_at(seat) for seat in table.seats], table.open_seats
    return {
        "id": table.id,
        "version": table.version,
        "status": status,
        "kind": table.kind,
        "rules": rules_json(game.rules),
        "seats": [
            {
                "name": game.names[seat],
                "bot": table.bot_at(seat),
                "open": seat in open_seats,
                "mine": player == visitor,
                "present": seat in game.bots or player in present,
                "warming": warming is not None and table.bot_at(seat) == warming,
            }
            for seat, player in enumerate(players)
        ],
        "host": visitor == table.host,
        "watchers": len(present - set(players)),
        "position": None if status == "waiting" else _position(game.state, mine),
        "log_from": 0,
        "log": table.log,
        "can_undo": can_undo(table, visitor),
        "assisted": sorted(game.assisted),
        "verdict": verdict(game) if game.over else None,
        "rematch": table.rematch,
        "deal": _solo_deal(table),
    }


def replay_for(visitor: Visitor, table: Table, movers: bool) -> responses.Replay:
    mine = list(table.seats) if movers else table.seats_played_by(visitor)
    return {
        "positions": [_position(state, mine) for state in states_of(table.game)],
        "log": table.log,
    }


def solution_json(challenge: Challenge, first_turn: int) -> responses.Solution:
    game = challenge.solved("")
    states = states_of(game)
    return {
        "positions": [_position(state, [0]) for state in states],
        "log": log_of(game),
        "start": sum(state.turn + 1 < first_turn for state in states),
    }


def rules_json(rules: Rules) -> responses.Rules:
    return {"solo": rules.solo, "goal": rules.goal, "target": rules.target, "takes": rules.takes}


def _solo_deal(table: Table) -> responses.SoloDeal | None:
    if table.challenge is None:
        return None
    return {
        "par": table.challenge.par,
        "arranged": table.challenge.arranged,
        "day": table.day,
        "retry": table.origin == "retry",
        "code": codes.encode(table.challenge) if table.game.over else None,
    }


def _position(state: State, mine: list[int]) -> responses.Position:
    if len(mine) == 1:
        return position_of(state.view(mine[0]))
    # People who share a device see only the hand of the one whose turn it is.
    return position_of(state.view(state.to_move if state.to_move in mine else None))
