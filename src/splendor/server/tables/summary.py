"""What is stored beside a table's events, so that lists and results need not replay them."""

from msgspec import Struct

from splendor.rules.variant import Rules
from splendor.server.players.identity import Visitor
from splendor.server.players.results import Origin, Result
from splendor.server.tables.table import Kind, Status, Table


class SeatSummary(Struct):
    name: str
    bot: str | None
    player: Visitor | None
    points: int


class Summary(Struct):
    status: Status
    kind: Kind
    origin: Origin
    rules: Rules
    seats: list[SeatSummary]
    turn: int
    winners: tuple[int, ...]
    assisted: list[str]
    day: str | None = None


def summary_of(table: Table) -> Summary:
    game, state = table.game, table.game.state
    seats = [
        SeatSummary(game.names[seat], table.bot_at(seat), table.player_at(seat), player.points)
        for seat, player in enumerate(state.players)
    ]
    return Summary(
        status=table.status,
        kind=table.kind,
        origin=table.origin,
        rules=game.rules,
        seats=seats,
        turn=state.turn,
        winners=state.winners,
        assisted=sorted(game.assisted),
        day=table.day,
    )


def results_of(table: Table) -> list[Result]:
    """Of a finished game: one for each person's seat. Whoever left theirs to a bot has lost."""
    game = table.game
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
        )
        for seat, holder in enumerate(table.holders)
        if holder
    ]
