"""A table as a row of its player's list."""

from typing import TypedDict

from splendor.display.names import public_name
from splendor.server.players.identity import Visitor
from splendor.server.schemas import responses
from splendor.server.tables.summary import SeatSummary, Summary
from splendor.server.tables.terms import Terms
from splendor.server.views.position import rules_json


class _Seat(TypedDict):
    name: str
    bot: str | None
    mine: bool
    held: bool
    left: responses.Left | None
    left_by: str | None
    invited: bool


def seat_for(reader: Visitor | None, seat: SeatSummary) -> _Seat:
    """What a list and a table both say of a seat."""
    held = reader is not None and seat.holder == reader
    return {
        "name": seat.name if held else public_name(seat.name),
        "bot": seat.bot,
        "mine": held and not seat.bot,
        "held": held,
        "left": seat.left,
        "left_by": seat.left_by and public_name(seat.left_by),
        "invited": seat.invited,
    }


def terms_json(terms: Terms) -> responses.Terms:
    control = terms.clock
    return {
        "clock": {"seconds": control.seconds, "increment": control.increment, "days": control.days}
        if control
        else None,
        "rated": terms.rated,
        "listed": terms.listed,
        "league": terms.league,
    }


def summary_for(
    visitor: Visitor, now: float, id: str, updated: float, summary: Summary
) -> responses.Summary:
    """`now` is the server's uptime."""
    imported = _is_imported(summary)
    owner = None if imported else visitor
    seats: list[responses.SummarySeat] = [
        {**seat_for(owner, seat), "points": seat.points} for seat in summary.seats
    ]
    return {
        **terms_json(summary.terms),
        "id": id,
        "status": summary.status,
        "kind": summary.kind,
        "rules": rules_json(summary.rules),
        "seats": seats,
        "turn": summary.turn,
        "my_turn": summary.status == "playing" and seats[summary.turn % len(seats)]["mine"],
        "seconds_left": summary.deadline and max(0, summary.deadline - now),
        "host": summary.host == visitor,
        "day": summary.day,
        "termination": summary.termination,
        "winners": list(summary.winners),
        "assisted": summary.assisted,
        "declined_by": summary.declined_by if any(seat["held"] for seat in seats) else [],
        "imported": imported,
        "updated": updated,
    }


def _is_imported(summary: Summary) -> bool:
    """An older summary shows only whether its game was played on from the analysis board."""
    if summary.imported is not None:
        return summary.imported
    is_finished_record = summary.origin == "record" and summary.status == "over"
    return is_finished_record and "analysis" not in summary.assisted
