"""A table as one visitor may see it. Nothing else turns a running game into JSON."""

from collections.abc import Collection
from typing import Any, cast

import msgspec

from splendor.display.log_text import verdict
from splendor.server.players.identity import Visitor
from splendor.server.schemas import responses
from splendor.server.tables.playing import can_undo
from splendor.server.tables.table import Table
from splendor.server.views.position import log_entry, position_of, rules_json, viewing_seat
from splendor.solo import codes

_encode = msgspec.json.Encoder().encode


class TableRenderer:
    """It renders each log entry once, and each version once for each point of view."""

    def __init__(self, table: Table) -> None:
        self._log: list[msgspec.Raw] = []
        self._positions: dict[int | None, msgspec.Raw] = {}
        self._tables: dict[tuple[Visitor | None, int], bytes] = {}
        self._present: Collection[Visitor] = ()
        self._warming: str | None = None
        self.show(table)

    def show(self, table: Table) -> None:
        """The next version. Steps were played or taken back, but not both."""
        self._table, log = table, self._log
        del log[table.game.step_count :]
        log += [msgspec.Raw(_encode(log_entry(*step))) for step in table.game.steps(len(log))]
        self._positions.clear()
        self._tables.clear()

    def show_presence(self, present: Collection[Visitor], warming: str | None) -> None:
        self._present, self._warming = present, warming
        self._tables.clear()

    def json_for(self, visitor: Visitor, log_from: int = 0) -> bytes:
        table = self._table
        reader = visitor if visitor == table.host or table.seats_held_by(visitor) else None
        key = reader, log_from
        if key not in self._tables:
            self._tables[key] = _encode(self._table_for(reader, log_from))
        return self._tables[key]

    def _table_for(self, reader: Visitor | None, log_from: int) -> responses.Table:
        """None is any watcher."""
        table, present, warming = self._table, self._present, self._warming
        game, status, open_seats = table.game, table.status, table.open_seats
        players = [table.player_at(seat) for seat in table.seats]
        mine = [seat for seat, player in enumerate(players) if player and player == reader]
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
                    "mine": seat in mine,
                    "present": seat in game.bots or player in present,
                    "warming": warming is not None and table.bot_at(seat) == warming,
                }
                for seat, player in enumerate(players)
            ],
            "host": reader == table.host,
            "watchers": len(present) - sum(player in present for player in set(players)),
            "position": None if status == "waiting" else self._position(mine),
            "log_from": log_from,
            "log": cast(Any, self._log[log_from:]),
            "can_undo": reader is not None and can_undo(table, reader),
            "assisted": sorted(game.assisted),
            "verdict": verdict(game) if game.over else None,
            "rematch": table.rematch,
            "deal": _solo_deal(table),
        }

    def _position(self, mine: list[int]) -> Any:
        game = self._table.game
        seat = viewing_seat(game.state, mine)
        if seat not in self._positions:
            self._positions[seat] = msgspec.Raw(_encode(position_of(game.view(seat))))
        return self._positions[seat]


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
