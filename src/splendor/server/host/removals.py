"""Carrying erasures and removed devices over into a restored backup.

For each player who is concerned, the restored database gets the devices and keys that they have
today. Otherwise a removed device could come back, or the player's remaining ones be locked out.
The host's key, the invitation and its members, and the reserved names are carried over too.
"""

from sqlite3 import Connection
from typing import Any

from splendor.server.infra.errors import Conflict
from splendor.server.moderation.access import HOST_KEY, INVITATION
from splendor.server.players import changes
from splendor.server.players.identity import Visitor

_RANDOM_IDS = """SELECT value FROM settings WHERE name = 'id'
    UNION SELECT id FROM players UNION SELECT id FROM tables UNION SELECT table_id FROM results"""
_ACCESS_KEYS = f"settings WHERE name IN ('{HOST_KEY}', '{INVITATION}')"
_ACCESS = {"settings": _ACCESS_KEYS, "members": "members", "reserved_names": "reserved_names"}


class Removals:
    """What a database that is about to be replaced knows of removed devices and erased players."""

    def __init__(self, replaced: Connection) -> None:
        self._removed = replaced.execute("SELECT * FROM removed_devices").fetchall()
        self._devices = replaced.execute("SELECT * FROM devices").fetchall()
        self._keys = replaced.execute("SELECT * FROM keys").fetchall()
        self._players = _pairs(replaced, "SELECT id, visitor FROM players")
        self._successors = _pairs(replaced, "SELECT visitor, successor FROM retired ORDER BY rowid")
        self._random_ids = set(replaced.execute(_RANDOM_IDS))
        self._access = _access_of(replaced)

    def is_of_same_server(self, backup: Connection) -> bool:
        """A browser has one id on every server, so another server's removals must not be used."""
        return not self._random_ids.isdisjoint(backup.execute(_RANDOM_IDS))

    def are_missing_from(self, backup: Connection) -> bool:
        return bool(self._missing(backup)) or self._access != _access_of(backup)

    def apply_to(self, backup: Connection) -> None:
        """Erasures are only queued here; a running `Eraser` finishes them."""
        backup.execute(f"DELETE FROM {_ACCESS_KEYS}")
        for table, rows in self._access.items():
            for row in rows:
                backup.execute(f"REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
        for id, visitor in backup.execute("SELECT id, visitor FROM players"):
            # Schema 7 left the same traces for some joins as for an erasure. This one still plays.
            if self._successors.get(visitor, visitor) is None and id in self._players:
                self._successors[visitor] = self._players[id]
        owners = _pairs(backup, "SELECT device, visitor FROM devices")
        missing = self._missing(backup)
        concerned = {self._latest(owners.get(device, device)) for _, device, _ in missing}
        concerned |= {self._latest(visitor) for _, _, visitor in missing if visitor}
        apart = self._join_players(backup, concerned)
        retired = _retired(backup)
        removed = {device for _, device, _ in missing}
        for row in self._devices:
            device, visitor, was = row[0], row[1], owners.get(row[0], row[0])
            follows = was not in apart and {visitor, self._latest(was)} & concerned
            if visitor not in retired and (device in removed or follows):
                backup.execute("REPLACE INTO devices VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        backup.executemany("INSERT OR IGNORE INTO removed_devices VALUES (?, ?, ?)", self._removed)
        for visitor in (concerned | apart) - retired:
            if self._is_erased(visitor):
                changes.begin_erasing(backup, visitor)
            else:
                backup.execute("DELETE FROM keys WHERE visitor = ?", [visitor])
                keys = (row for row in self._keys if row[0] == visitor)
                backup.executemany("REPLACE INTO keys VALUES (?, ?, ?, ?)", keys)
                changes.void_bot_keys(backup, visitor)
                changes.renew_seat_keys(backup, visitor)

    def _join_players(self, backup: Connection, concerned: set[Visitor]) -> set[Visitor]:
        """Repeats the joins of these players. Returns those who were rivals, and so stay apart."""
        retired, apart = _retired(backup), set()
        for old in self._successors:
            if old not in retired and (new := self._latest(old)) in concerned - retired - {old}:
                try:
                    changes.require_apart(backup, old, new)
                    changes.join(backup, old, new)
                except Conflict:
                    apart.add(old)
        return apart

    def _missing(self, backup: Connection) -> list[Any]:
        known = {id for (id,) in backup.execute("SELECT id FROM removed_devices")}
        return [row for row in self._removed if row[0] not in known]

    def _latest(self, visitor: Visitor) -> Visitor:
        """Returns the player whom the visitor has become by joining devices."""
        seen = {visitor}
        while (successor := self._successors.get(visitor)) and successor not in seen:
            seen.add(visitor := successor)
        return visitor

    def _is_erased(self, visitor: Visitor) -> bool:
        return self._latest(visitor) in self._successors


def _access_of(database: Connection) -> dict[str, set[Any]]:
    return {name: set(database.execute(f"SELECT * FROM {rows}")) for name, rows in _ACCESS.items()}


def _pairs(database: Connection, query: str) -> dict[Any, Any]:
    return dict(database.execute(query))


def _retired(database: Connection) -> set[Visitor]:
    return {visitor for (visitor,) in database.execute("SELECT visitor FROM retired")}
