"""Opening the database, and bringing it up to date."""

import sqlite3
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from splendor.server.infra.copies import connect, copy_database, upgrade_copy_name
from splendor.server.infra.database import Database
from splendor.server.infra.errors import CannotStart
from splendor.server.infra.migrations import MIGRATIONS, Migration

_APPLICATION_ID = int.from_bytes(b"Spln")
_COPYING = 0.2
"""The share of an upgrade that the copy stands for."""

QUIET_SECONDS = 1.0

Progress = Callable[[Path, float], object]
"""Hears where the old database is copied to, and the share of the upgrade that is done."""


def open_database(
    path: Path, progress: Progress = lambda *_: None, migrations: Sequence[Migration] = MIGRATIONS
) -> Database:
    try:
        with ExitStack() as on_failure:  # Closing also rolls a half-done migration back.
            writer = on_failure.enter_context(closing(connect(path)))
            _prepare(writer, path, progress, migrations)
            database = Database(path, writer, connect(path))
            on_failure.pop_all()
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise CannotStart(f"cannot use {path} for games: {cause}") from None
    return database


def is_ours(database: sqlite3.Connection) -> bool:
    return bool(database.execute("PRAGMA application_id").fetchone() == (_APPLICATION_ID,))


def require_usable(database: sqlite3.Connection, path: Path, newest: int = len(MIGRATIONS)) -> int:
    """Gives its schema's version."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if not is_ours(database) and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise CannotStart(f"{path} is another program's database; choose a different file")
    if version > newest:
        raise CannotStart(f"{path} was written by a newer Splendor; upgrade this one")
    return int(version)


def _prepare(
    database: sqlite3.Connection, path: Path, progress: Progress, migrations: Sequence[Migration]
) -> None:
    version = require_usable(database, path, len(migrations))
    is_old = 0 < version < len(migrations)
    if is_old:
        _require_alone(database, path)
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")  # A commit outlives a power cut too.
    copy = upgrade_copy_name(path, version)
    if is_old:
        _copy(database, copy, lambda share: progress(copy, _COPYING * share))
    try:
        migrate(
            database, migrations, lambda share: progress(copy, _COPYING + (1 - _COPYING) * share)
        )
    except sqlite3.Error:
        database.rollback()
        if is_old and require_usable(database, path, len(migrations)) == version:
            copy.unlink()  # Nothing has changed, and each further try would add a copy.
        raise
    database.execute("PRAGMA foreign_keys = ON")


def migrate(
    database: sqlite3.Connection,
    migrations: Sequence[Migration] = MIGRATIONS,
    progress: Callable[[float], object] = lambda _: None,
) -> None:
    """Runs each migration that the database lacks, in a transaction of its own."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    for reached, migration in enumerate(migrations[version:], version + 1):
        database.executescript(f"BEGIN; {migration.script}")
        for share in migration.convert(database):
            progress(share)
        database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {reached}")
        database.commit()


def _require_alone(database: sqlite3.Connection, path: Path) -> None:
    """An older server holds no lock of ours. SQLite leaves WAL mode only for a sole user."""
    try:
        database.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        reason = "another program has it open, perhaps an older Splendor; stop that first"
        raise CannotStart(f"cannot upgrade {path}: {reason}") from None


def _copy(database: sqlite3.Connection, copy: Path, progress: Callable[[float], object]) -> None:
    try:
        copy_database(database, copy, progress)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise CannotStart(f"cannot copy the games to {copy} before upgrading: {cause}") from None


def progress_printer() -> Progress:
    """On standard error: one line for the upgrade, and one for each further second of it."""
    last_shown = None

    def show(copy: Path, share: float) -> None:
        nonlocal last_shown
        if last_shown is None:
            print(f"Upgrading the stored games. A copy is kept as {copy}", file=sys.stderr)
        elif time.monotonic() - last_shown < QUIET_SECONDS:
            return
        else:
            print(f"Upgrading: {share:.0%}", file=sys.stderr)
        last_shown = time.monotonic()

    return show
