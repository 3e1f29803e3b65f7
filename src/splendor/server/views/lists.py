"""A table as a row of its player's list."""

from splendor.server.players.identity import Visitor
from splendor.server.schemas import responses
from splendor.server.tables.summary import Summary
from splendor.server.views.position import rules_json


def summary_for(visitor: Visitor, id: str, updated: float, summary: Summary) -> responses.Summary:
    seats: list[responses.SummarySeat] = [
        {"name": seat.name, "bot": seat.bot, "mine": seat.player == visitor, "points": seat.points}
        for seat in summary.seats
    ]
    return {
        "id": id,
        "status": summary.status,
        "kind": summary.kind,
        "rules": rules_json(summary.rules),
        "seats": seats,
        "turn": summary.turn,
        "my_turn": summary.status == "playing" and seats[summary.turn % len(seats)]["mine"],
        "winners": list(summary.winners),
        "assisted": summary.assisted,
        "updated": updated,
    }
