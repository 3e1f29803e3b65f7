"""Migration n takes the schema from version n to n + 1. Add to them; never change one.

A migration spells out the JSON that it writes, since the classes that read it today may change.
"""

import sqlite3
from collections.abc import Callable, Iterator
from typing import NamedTuple

from splendor.server.infra.migrations import (
    fairplay,
    games,
    ladder,
    library,
    moderation,
    players,
    studies,
)


class Migration(NamedTuple):
    script: str
    convert: Callable[[sqlite3.Connection], Iterator[float]] = lambda _: iter(())
    """It runs after the script, in the same transaction, and yields the share that is done."""


MIGRATIONS = (
    *map(Migration, games.ROWS),
    Migration(games.EVENT_LOG, games.convert_to_events),
    Migration(games.LEARNING),
    Migration(players.CLUB),
    Migration(players.ELO, players.convert_to_elo),
    Migration(players.IDENTITY),
    Migration("", games.upgrade_tables),
    Migration(library.LIBRARY, library.fill_library),
    Migration(studies.STUDIES),
    Migration(moderation.MODERATION + fairplay.FAIR_PLAY + ladder.LADDER),
)
