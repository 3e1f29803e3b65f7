"""A table as one visitor may see it. Nothing else turns a running game into JSON."""

from collections.abc import Callable, Collection
from typing import NamedTuple, TypedDict

import msgspec

from splendor.display.log_text import verdict
from splendor.display.names import public_name
from splendor.records.setup_position.draws import unknown_cards
from splendor.server import schemas as shared
from splendor.server.boards import (
    log_of,
    position_of,
    rules_json,
    states_of,
    viewing_seat,
    without_cards,
)
from splendor.server.players.identity import Visitor
from splendor.server.tables import schemas
from splendor.server.tables.playing import ALONE, can_undo
from splendor.server.tables.summary import SeatSummary, Summary, seat_summary
from splendor.server.tables.table import Table, Terms
from splendor.solo import codes

_TABLE = b'{%b,"version":%d,"position":%b,"log_from":%d,"log":[%b],"can_undo":%b}'


class _Seat(TypedDict):
    name: str
    bot: str | None
    mine: bool
    held: bool
    left: schemas.Left | None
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


def terms_json(terms: Terms) -> schemas.Terms:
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
) -> schemas.Summary:
    """`now` is the server's uptime."""
    imported = _is_imported(summary)
    owner = None if imported else visitor
    seats: list[schemas.SummarySeat] = [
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


_encode = msgspec.json.Encoder().encode


class _Reader(NamedTuple):
    """What a move does not change for one point of view."""

    fields: bytes
    """Of the table's JSON: all that `_TABLE` does not name."""
    seats: list[int]
    is_alone: bool
    has_started: bool


class TableRenderer:
    """It renders each log entry once, and each version once for each point of view."""

    def __init__(self, table: Table, uptime: Callable[[], float]) -> None:
        self._uptime = uptime
        self._log: list[bytes] = []
        self._present: Collection[Visitor] = ()
        self._warming: str | None = None
        self._readers: dict[Visitor | None, _Reader] = {}
        self._positions: dict[int | None, bytes] = {}
        self._tables: dict[tuple[Visitor | None, int], bytes] = {}
        self.show(table)

    def show(self, table: Table, only_moved: bool = False) -> None:
        """The next version. Steps were played or taken back, but not both."""
        self._table, log = table, self._log
        del log[table.game.step_count :]
        log += map(_encode, log_of(table.game, len(log)))
        self._positions.clear()
        self._tables.clear()
        if not only_moved:
            self._readers.clear()

    def show_presence(self, present: Collection[Visitor], warming: str | None) -> None:
        self._present, self._warming = present, warming
        self._readers.clear()
        self._tables.clear()

    def json_for(self, visitor: Visitor, log_from: int = 0) -> bytes:
        """A `responses.Table`."""
        who = visitor if visitor in self._readers or self._is_involved(visitor) else None
        if (who, log_from) not in self._tables:
            self._tables[who, log_from] = self._render(who, log_from)
        text = self._tables[who, log_from]
        return b'%b,"times":%b}' % (text[:-1], self._times()) if self._table.clocks else text

    def _times(self) -> bytes:
        table, now = self._table, self._uptime()
        left = [table.time_left(seat, now) for seat in table.seats]
        mover = table.game.state.mover
        is_running = not (table.game.over or table.is_before_clocks or left[mover] is None)
        rounded = [seconds and round(seconds, 3) for seconds in left]
        return _encode({"left": rounded, "running": mover if is_running else None})

    def _is_involved(self, visitor: Visitor) -> bool:
        """All others share one point of view."""
        table = self._table
        return visitor == table.host or visitor in table.freed or bool(table.seats_held_by(visitor))

    def _render(self, who: Visitor | None, log_from: int) -> bytes:
        if who not in self._readers:
            self._readers[who] = _reader(self._table, who, self._present, self._warming)
        table, (fields, seats, is_alone, has_started) = self._table, self._readers[who]
        return _TABLE % (
            fields,
            table.version,
            self._position(seats) if has_started else b"null",
            log_from,
            b",".join(self._log[log_from:]),
            b"true" if is_alone and who and can_undo(table, who) else b"false",
        )

    def _position(self, mine: list[int]) -> bytes:
        game = self._table.game
        seat = viewing_seat(game.state, mine)
        if seat not in self._positions:
            moves = game.legal_moves() if seat == game.to_move else ()
            position = position_of(game.view(seat), moves)
            if game.over:  # Until then the game is played on, with what was made up.
                position = without_cards(position, unknown_cards(game))
            self._positions[seat] = _encode(position)
        return self._positions[seat]


def _reader(
    table: Table, who: Visitor | None, present: Collection[Visitor], warming: str | None
) -> _Reader:
    game, status = table.game, table.status
    players = [table.player_at(seat) for seat in table.seats]
    mine = table.seats_played_by(who) if who else []
    owner = None if table.imported else who
    held = table.seats_held_by(owner) if owner else []
    seats: list[schemas.Seat] = [
        {
            **seat_for(owner, seat_summary(table, seat)),
            "open": seat in table.open_seats,
            "present": seat in game.bots or player in present,
            "warming": warming is not None and table.bot_at(seat) == warming,
        }
        for seat, player in enumerate(players)
    ]
    fields = {
        **terms_json(table.terms),
        "id": table.id,
        "status": status,
        "kind": table.kind,
        "rules": rules_json(game.rules),
        "seats": seats,
        "host": who == table.host,
        "watchers": len(present) - sum(player in present for player in set(players)),
        "assisted": sorted(game.assisted),
        "verdict": verdict(game, held[0] if len(held) == 1 else None) if game.over else None,
        "termination": game.termination and game.termination.cause,
        "freed": who in table.freed and not held,
        "rematch": table.rematch,
        "declined_by": table.declined_by if held else [],
        "imported": table.imported,
        "deal": _solo_deal(table),
    }
    return _Reader(_encode(fields)[1:-1], mine, table.kind in ALONE, status != "waiting")


def _solo_deal(table: Table) -> schemas.SoloDeal | None:
    if table.challenge is None:
        return None
    return {
        "par": table.challenge.par,
        "arranged": table.challenge.arranged,
        "day": table.day,
        "retry": table.origin == "retry",
        "code": codes.encode(table.challenge) if table.game.over else None,
    }


def replay_for(visitor: Visitor, table: Table, movers: bool) -> shared.Replay:
    mine, states = table.seats if movers else table.seats_played_by(visitor), states_of(table.game)
    positions = (position_of(state.view(viewing_seat(state, mine))) for state in states)
    unknown = unknown_cards(table.game)
    return {
        "positions": [without_cards(position, unknown) for position in positions],
        "log": log_of(table.game),
    }
