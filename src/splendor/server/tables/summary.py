"""What is stored beside a table's events, so that lists and results need not replay them."""

import math
from typing import Annotated

from msgspec import Meta, Struct

from splendor.rules.expansions.cities import cities_met
from splendor.rules.handovers import departure
from splendor.rules.variant import Rules
from splendor.server.players.identity import Visitor
from splendor.server.players.results import Origin, Result
from splendor.server.tables.table import Kind, Left, Status, Table, Termination, Terms


class SeatSummary(Struct, omit_defaults=True):
    name: str
    bot: str | None
    holder: Visitor | None
    points: int
    left: Left | None = None
    left_by: str | None = None
    invited: bool = False


class Summary(Struct):
    status: Status
    kind: Kind
    origin: Origin
    rules: Rules
    host: Visitor
    seats: Annotated[list[SeatSummary], Meta(min_length=1)]
    turn: int
    winners: tuple[int, ...]
    assisted: list[str]
    day: str | None
    termination: Termination | None
    terms: Terms = Terms()
    deadline: float | None = None
    declined_by: list[str] = []
    imported: bool = False

    def is_with_others(self, visitor: Visitor) -> bool:
        """Says whether the visitor plays here with other people, or waits for some."""
        plays = any(seat.holder == visitor and not seat.bot for seat in self.seats)
        return plays and self.kind == "link"

    def is_won_by(self, seat: int) -> bool | None:
        """Says whether the seat's person won a finished game. It is None if play was stopped."""
        if self.seats[seat].left:
            return False
        return None if self.termination in ("round cap", "abandoned") else seat in self.winners


def summary_of(table: Table) -> Summary:
    game, state = table.game, table.game.state
    return Summary(
        status=table.status,
        kind=table.kind,
        origin=table.origin,
        rules=game.rules,
        host=table.host,
        seats=[_seat_summary(table, seat) for seat in table.seats],
        turn=state.turn,
        winners=state.winners,
        assisted=sorted(game.assisted),
        day=table.day,
        termination=game.termination and game.termination.cause,
        terms=table.terms,
        deadline=table.deadline,
        declined_by=table.declined_by,
        imported=table.imported,
    )


def _seat_summary(table: Table, seat: int) -> SeatSummary:
    game, holder = table.game, table.holders[seat]
    points = game.state.players[seat].points
    summary = SeatSummary(
        game.names[seat], table.bot_at(seat), holder.visitor if holder else None, points
    )
    summary.invited = seat in table.invited
    if game.handovers or game.termination:
        summary.left, summary.left_by = table.left_at(seat), table.left_by(seat)
    return summary


def results_of(table: Table) -> list[Result]:
    """Returns a result for each person who took part.

    An unfinished game that is deleted has results too: for whoever had left it, since they have
    still lost, and for everyone if it is rated or a daily deal.
    """
    game = table.game
    if game.termination == ("abandoned", None) or (table.is_before_clocks and not game.over):
        return []
    is_rated = table.terms.rated and game.termination != ("round cap", None)
    bots = [None if held else table.bot_at(seat) for seat, held in enumerate(table.holders)]
    return [
        Result(
            table=table.id,
            seat=seat,
            visitor=holder.visitor,
            players=len(table.seats),
            rules=game.rules,
            origin=table.origin,
            assisted=bool(game.assisted),
            day=table.day,
            won=seat in game.winners and seat not in game.bots,
            points=game.state.players[seat].points,
            turns=game.state.turn,
            left=table.left_at(seat) or (None if game.over else "deleted"),
            rivals=tuple(bot for other, bot in enumerate(bots) if other != seat),
            place=place_at(table, seat) if is_rated else None,
        )
        for seat, holder in enumerate(table.holders)
        if holder and seat not in table.invited
        if game.over or table.day or is_rated or table.left_at(seat)
    ]


def place_at(table: Table, seat: int) -> int:
    """Returns a place from 1. Those who left come last, in reverse order of leaving."""
    cities = table.game.state.cities

    def standing(seat: int) -> tuple[float, ...]:
        player, left = table.game.state.players[seat], departure(table.game, seat)
        if table.left_at(seat):
            return table.game.handovers.index(left) if left else 0, 0, 0, 0
        return math.inf, bool(cities_met(cities, player)), player.points, -len(player.cards)

    return 1 + sum(standing(other) > standing(seat) for other in table.seats)
