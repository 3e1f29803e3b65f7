"""The JSON of a table as one visitor may see it. Nothing else shows a running game."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NotRequired, cast

from msgspec import Raw, json
from msgspec.structs import asdict
from typing_extensions import TypedDict

from splendor.display.log import verdict
from splendor.messages import Listing, Message, all_of
from splendor.server.boards import (
    log_of,
    position_of,
    states_of,
    viewing_seat,
)
from splendor.server.players.identity import Visitor
from splendor.server.players.results import Ruling
from splendor.server.schemas import Coded, LogEntry, Position, Replay, Rules
from splendor.server.tables import summary as stored
from splendor.server.tables import table as model
from splendor.server.tables.actions.playing import ALONE, can_undo
from splendor.server.tables.dates import stated_day, stated_end
from splendor.server.tables.table import Kind, Left, Status, Termination
from splendor.solo import codes


class TimeControl(TypedDict):
    """A clock has `days` for each turn, or else `seconds` and `increment`. The others are 0."""

    seconds: float
    increment: float
    days: int


class Terms(TypedDict):
    clock: TimeControl | None
    rated: bool
    listed: bool
    league: str | None
    """The id of the league that paired this game."""
    league_name: str | None


class _Seat(TypedDict):
    name: str
    """The name of whoever plays the seat now. It is empty while the seat is open."""
    bot: str | None
    mine: bool
    """Whether the caller plays it."""
    held: bool
    """Whether it is the caller's, or was until they left it to a bot."""
    left: Left | None
    """How its person left. They have lost, unless they were replaced and take the seat back."""
    left_by: str | None
    """The name of the person who left it to a bot."""
    invited: bool
    """Whether its person was invited to this rematch, and has neither joined nor moved yet."""


class Seat(_Seat):
    open: bool
    present: bool
    """Whether a bot plays it, or a person who is connected."""
    warming: bool
    """Whether its bot is waiting for the engine to compile, or for its program to start."""


class SummarySeat(_Seat):
    points: int


class SoloDeal(TypedDict):
    par: int | None
    """The turns of the shortest win found. It is null unless the deal is proven winnable."""
    arranged: bool
    day: str | None
    """The date of a daily deal."""
    retry: bool
    code: str | None
    """It spells out the decks, so it comes only once the game is over."""


class Times(TypedDict):
    """The clocks as they stood when this was sent."""

    left: list[float | None]
    """The seconds left to each seat, or null for a bot that has taken over."""
    running: int | None
    """The seat whose clock runs. No clock runs until every person has had a turn."""


class _Overview(Terms):
    id: str
    status: Status
    kind: Kind
    """Solo, one person against bots, several people on one device, or friends by link."""
    rules: Rules
    host: bool
    """Whether the caller is the host."""
    assisted: list[str]
    termination: Termination | None
    """How the game ended, if no move ended it."""
    declined_by: list[str]
    """The names of those who declined this rematch. It is empty unless the table is waiting and
    the caller has a seat."""
    imported: bool
    """Whether it was opened from the record of a finished game. No seat is then the caller's."""
    ruling: Ruling | None
    """The host's ruling, which `winners` and `verdict` follow. Positions stay as played."""


class Summary(_Overview):
    """A table as a list shows it."""

    seats: list[SummarySeat]
    turn: int
    my_turn: bool
    seconds_left: float | None
    """The time left to the person to move, if their clock runs."""
    day: str | None
    """The date of a daily deal."""
    winners: list[int]
    updated: float
    """Seconds since 1970, with a fraction. Pass the last as `before` for the next page."""


class Table(_Overview):
    """A table as the caller may see it."""

    version: int
    """It grows with every change except who is present. A move names the version it answers."""
    seats: list[Seat]
    """The seats in turn order."""
    watchers: int
    position: Position | None
    """It is null while the table waits for players. The view is that of the caller's seat. A caller
    with several seats sees the one to move, or a spectator's view if none of them is to move."""
    log_from: int
    """How many entries come before `log`. It is 0 except on a socket, which sends each once."""
    log: list[LogEntry]
    can_undo: bool
    times: NotRequired[Times]
    """It is present at a table with clocks."""
    verdict: str | None
    """Who won and why, once the game is over."""
    verdict_code: Coded | None
    """The same verdict as a code and parameters."""
    rematch: str | None
    """The id of the rematch, once a player has asked for one. It may have been deleted since."""
    freed: bool
    """Whether another player freed the caller's seat before the start, and they have none now."""
    declined: bool
    """Whether the caller declined this rematch, and has not sat down since."""
    deal: SoloDeal | None
    """It is null except in a solo game."""


class TimedReplay(Replay):
    ended: float | None
    """When the game ended, in seconds since 1970. An imported record may not say."""
    day: str | None
    """The date that an imported record states, if it states no time."""
    seconds: list[float | None]
    """The time that each entry of `log` took, or null if that is not known."""


def terms_json(terms: model.Terms) -> Terms:
    return cast(Terms, asdict(terms) | {"clock": terms.clock and asdict(terms.clock)})


def _seat_json(owner: Visitor | None, seat: stored.SeatSummary) -> _Seat:
    held = owner is not None and seat.holder == owner
    return {
        "name": seat.name,
        "bot": seat.bot,
        "mine": held and not seat.bot,
        "held": held,
        "left": seat.left,
        "left_by": seat.left_by,
        "invited": seat.invited,
    }


def _overview(
    reader: Visitor | None, id: str, summary: stored.Summary, ruling: Ruling | None
) -> _Overview:
    has_seat = reader is not None and any(seat.holder == reader for seat in summary.seats)
    return {
        **terms_json(summary.terms),
        "id": id,
        "status": summary.status,
        "kind": summary.kind,
        "rules": summary.rules.to_json(),
        "host": summary.host == reader,
        "assisted": summary.assisted,
        "termination": summary.termination,
        "declined_by": summary.declined_by if has_seat else [],
        "imported": summary.imported,
        "ruling": ruling,
    }


def summary_for(
    visitor: Visitor,
    now: float,
    id: str,
    updated: float,
    summary: stored.Summary,
    ruling: Ruling | None = None,
) -> Summary:
    """Returns a table's entry in a list. `now` is the server's uptime."""
    owner = None if summary.imported else visitor
    seats: list[SummarySeat] = [
        {**_seat_json(owner, seat), "points": seat.points} for seat in summary.seats
    ]
    return {
        **_overview(visitor, id, summary, ruling),
        "seats": seats,
        "turn": summary.turn,
        "my_turn": summary.status == "playing" and seats[summary.turn % len(seats)]["mine"],
        "seconds_left": summary.deadline and max(0, summary.deadline - now),
        "day": summary.day,
        "winners": _winners_by(ruling) if ruling else list(summary.winners),
        "updated": updated,
    }


class TableRenderer:
    """Makes the JSON of one table for each of its readers.

    It encodes each log entry once, and each position once for each seat that sees it.
    """

    def __init__(self, table: model.Table, uptime: Callable[[], float]) -> None:
        self._uptime = uptime
        self._present: Collection[Visitor] = ()
        self._warming: str | None = None
        self._log: list[Raw] = []
        self._positions: dict[int | None, Raw] = {}
        self._lasting: dict[Visitor | None, dict[str, Any]] = {}
        """For each reader, the fields that a move does not change. Spectators share one entry."""
        self.show(table)

    def show(self, table: model.Table, only_moved: bool = False) -> None:
        """Takes the next version, in which steps were either played or taken back, but not both."""
        self._table = table
        del self._log[table.game.step_count :]
        self._log += (Raw(json.encode(entry)) for entry in log_of(table.game, len(self._log)))
        self._positions.clear()
        if not only_moved:
            self._lasting.clear()

    def show_presence(self, present: Collection[Visitor], warming: str | None) -> None:
        self._present, self._warming = present, warming
        self._lasting.clear()

    def json_for(self, visitor: Visitor, log_from: int = 0) -> bytes:
        return json.encode(self.table_for(visitor, log_from))

    def table_for(self, visitor: Visitor, log_from: int = 0) -> dict[str, Any]:
        """Returns a `Table` for msgspec to encode. Its position and log are encoded already."""
        table = self._table
        reader = visitor if visitor in self._lasting or _is_involved(table, visitor) else None
        if reader not in self._lasting:
            self._lasting[reader] = self._lasting_fields(reader)
        lasting = self._lasting[reader]
        fields = lasting | {
            "version": table.version,
            "position": None if lasting["status"] == "waiting" else self._position(visitor),
            "log_from": log_from,
            "log": self._log[log_from:],
            "can_undo": lasting["kind"] in ALONE and can_undo(table, visitor),
        }
        if table.clocks:
            fields["times"] = _times(table, self._uptime())
        return fields

    def _position(self, visitor: Visitor) -> Raw:
        game = self._table.game
        seat = viewing_seat(game.state, self._table.seats_played_by(visitor))
        if seat not in self._positions:
            moves = game.legal_moves() if seat == game.to_move else ()
            # While a game from a position goes on, its stand-ins are in play.
            view = game.known_view(seat) if game.over else game.view(seat)
            self._positions[seat] = Raw(json.encode(position_of(view, moves)))
        return self._positions[seat]

    def _lasting_fields(self, reader: Visitor | None) -> dict[str, Any]:
        table, present = self._table, self._present
        game, summary = table.game, stored.summary_of(table)
        players = [table.player_at(seat) for seat in table.seats]
        owner = None if table.imported else reader
        held = table.seats_held_by(owner) if owner else []
        seats: list[Seat] = [
            {
                **_seat_json(owner, summary.seats[seat]),
                "open": seat in table.open_seats,
                "present": seat in game.bots or player in present,
                "warming": self._warming is not None and table.bot_at(seat) == self._warming,
            }
            for seat, player in enumerate(players)
        ]
        result = verdict(game, held[0] if len(held) == 1 else None) if game.over else None
        if table.ruling:
            result = _verdict_by(table.ruling, [s.left_by or s.name for s in summary.seats])
        return {
            **_overview(reader, table.id, summary, table.ruling),
            "seats": seats,
            "watchers": len(present) - sum(player in present for player in set(players)),
            "verdict": result and str(result),
            "verdict_code": result and result.to_json(),
            "freed": reader in table.freed and not held,
            "declined": reader in dict(table.declined),
            "rematch": table.rematch,
            "deal": _solo_deal(table),
        }


def _winners_by(ruling: Ruling) -> list[int]:
    return [seat for seat, place in enumerate(ruling["places"] or ()) if place == 1]


def _verdict_by(ruling: Ruling, names: list[str]) -> Message:
    if not ruling["places"]:
        return Message("moderation.verdict_void", reason=ruling["reason"])
    places = ranking(ruling["places"], names)
    return Message("moderation.verdict_corrected", places=places, reason=ruling["reason"])


def ranking(places: Sequence[int], names: Sequence[str]) -> Listing:
    """Returns a parameter that names each player with their place, from the first."""
    ranked = sorted(zip(places, names))
    return all_of(Message(f"moderation.place.{place}", name=name) for place, name in ranked)


def _is_involved(table: model.Table, visitor: Visitor) -> bool:
    had_seat = visitor in table.freed or visitor in dict(table.declined)
    return visitor == table.host or had_seat or bool(table.seats_held_by(visitor))


def _times(table: model.Table, now: float) -> Times:
    left, mover = [table.time_left(seat, now) for seat in table.seats], table.game.state.mover
    is_running = not (table.game.over or table.is_before_clocks or left[mover] is None)
    rounded = [seconds and round(seconds, 3) for seconds in left]
    return {"left": rounded, "running": mover if is_running else None}


def _solo_deal(table: model.Table) -> SoloDeal | None:
    if table.challenge is None:
        return None
    return {
        "par": table.challenge.par,
        "arranged": table.challenge.arranged,
        "day": table.day,
        "retry": table.origin == "retry",
        "code": codes.encode(table.challenge) if table.game.over else None,
    }


def replay_for(visitor: Visitor, table: model.Table, movers: bool, ended: float) -> TimedReplay:
    game, mine = table.game, table.seats if movers else table.seats_played_by(visitor)
    *earlier, last = (viewing_seat(state, mine) for state in states_of(game))
    views = [*map(game.known_view, earlier, range(game.step_count)), game.known_view(last)]
    end = stated_end(game) if table.imported else ended
    return {
        "positions": [position_of(view) for view in views],
        "log": log_of(game, shown=mine),
        "ended": end,
        "day": stated_day(game) if end is None else None,
        "seconds": [game.move_times.get(step) for step in range(game.step_count)],
    }
