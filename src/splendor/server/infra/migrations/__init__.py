"""Migration n takes the schema from version n to n + 1. Add to them; never change one.

A migration spells out what it writes, since the classes that read it today may change.
"""

import sqlite3
from collections.abc import Callable, Iterator
from typing import NamedTuple

from splendor.server.infra.migrations import club, elo, event_log, identity, learning, rows


class Migration(NamedTuple):
    script: str
    convert: Callable[[sqlite3.Connection], Iterator[float]] = lambda _: iter(())
    """Runs after the script, in its transaction, and yields the share that is done."""


MIGRATIONS = (
    *map(Migration, rows.SCRIPTS),
    Migration(event_log.SCRIPT, event_log.convert),
    Migration(learning.SCRIPT),
    Migration(club.SCRIPT),
    Migration(elo.SCRIPT, elo.convert),
    Migration(identity.SCRIPT),
)
