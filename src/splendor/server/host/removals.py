"""Carrying erasures and removed devices over into a restored backup.

For each player who is concerned, the restored database gets the devices and keys that they have
today. Otherwise a removed device could come back, or the player's remaining ones be locked out.
"""

from sqlite3 import Connection
from typing import Any, NamedTuple

from splendor.server.players import changes
from splendor.server.players.identity import Visitor

_Row = tuple[Any, ...]


class Removals(NamedTuple):
    """The rows of the database that is being replaced."""

    removed_devices: list[_Row]
    successors: dict[Visitor, Visitor | None]
    """For each retired player, oldest first, whom they joined, or None if they were erased."""
    devices: list[_Row]
    keys: list[_Row]

    def are_missing_from(self, database: Connection) -> bool:
        return bool(_concerned(database, self))

    def latest(self, visitor: Visitor) -> Visitor:
        """Returns the player whom the visitor has become by joining devices."""
        while successor := self.successors.get(visitor):
            visitor = successor
        return visitor


def read_removals(database: Connection) -> Removals:
    return Removals(
        database.execute("SELECT id, device, visitor FROM removed_devices").fetchall(),
        dict(database.execute("SELECT visitor, successor FROM retired ORDER BY rowid")),
        database.execute("SELECT * FROM devices").fetchall(),
        database.execute("SELECT * FROM keys").fetchall(),
    )


def apply_removals(database: Connection, removals: Removals) -> None:
    """Erasures are only queued here; a running `Eraser` finishes them."""
    concerned = _concerned(database, removals)
    retired = {visitor for (visitor,) in database.execute("SELECT visitor FROM retired")}
    owners: dict[Any, Any] = dict(database.execute("SELECT device, visitor FROM devices"))
    removed = {device for _, device, _ in _missing(database, removals)}
    for row in removals.devices:
        device, visitor = row[:2]
        was = removals.latest(owners.get(device) or Visitor(device))
        if visitor not in retired and (device in removed or {visitor, was} & concerned):
            database.execute("REPLACE INTO devices VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    database.executemany(
        "INSERT OR IGNORE INTO removed_devices VALUES (?, ?, ?)", removals.removed_devices
    )
    for old, new in removals.successors.items():
        if old not in retired and removals.latest(old) in concerned:
            if new and new not in retired:
                changes.join(database, old, new)
            elif not new:
                changes.begin_erasing(database, old)
    for visitor in concerned - retired - removals.successors.keys():
        database.execute("DELETE FROM keys WHERE visitor = ?", [visitor])
        keys = (row for row in removals.keys if row[0] == visitor)
        database.executemany("REPLACE INTO keys VALUES (?, ?, ?, ?)", keys)
        changes.renew_seat_keys(database, visitor)


def _missing(database: Connection, removals: Removals) -> list[_Row]:
    known = {id for (id,) in database.execute("SELECT id FROM removed_devices")}
    return [row for row in removals.removed_devices if row[0] not in known]


def _concerned(database: Connection, removals: Removals) -> set[Visitor]:
    """Returns the players who have lost a device or been erased since the database was copied."""
    owners = dict(database.execute("SELECT device, visitor FROM devices"))
    return {
        removals.latest(player)
        for _, device, visitor in _missing(database, removals)
        for player in (visitor, owners.get(device, device))
        if player
    }
