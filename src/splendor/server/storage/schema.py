"""Opening the database, and bringing it up to date."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from splendor.server.errors import CannotStart
from splendor.server.storage.database import Database
from splendor.server.storage.migrations import MIGRATIONS, Migration

Progress = Callable[[Path, float], object]
"""Hears where the old database is copied to, and the share of the upgrade that is done."""

LOCK_SECONDS = 1.5
"""How long a write waits for another program to let go of the database."""
_APPLICATION_ID = int.from_bytes(b"Spln")
_COPYING = 0.2
"""The share of an upgrade that the copy stands for."""


def open_database(
    path: Path, progress: Progress = lambda *_: None, migrations: Sequence[Migration] = MIGRATIONS
) -> Database:
    try:
        with ExitStack() as on_failure:  # Closing also rolls a half-done migration back.
            writer = on_failure.enter_context(closing(_connect(path)))
            _prepare(writer, path, progress, migrations)
            database = Database(writer, _connect(path))
            on_failure.pop_all()
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise CannotStart(f"cannot use {path} for games: {cause}") from None
    return database


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=LOCK_SECONDS, check_same_thread=False)
    connection.execute("PRAGMA fullfsync = ON")  # Or macOS leaves a commit in the drive's cache.
    connection.text_factory = lambda text: text.decode(errors="replace")  # A cell may be damaged.
    return connection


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
    copy = path.with_name(f"{path.name}.schema-{version}")
    if is_old:
        _copy(database, copy, lambda share: progress(copy, _COPYING * share))
    for reached, migration in enumerate(migrations[version:], version + 1):
        database.executescript(f"BEGIN; {migration.script}")
        for share in migration.convert(database):
            progress(copy, _COPYING + (1 - _COPYING) * share)
        database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        database.execute(f"PRAGMA user_version = {reached}")
        database.commit()
    database.execute("PRAGMA foreign_keys = ON")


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


def copy_database(
    database: sqlite3.Connection,
    copy: Path,
    progress: Callable[[float], object] = lambda _: None,
    check: Callable[[sqlite3.Connection], object] = lambda _: None,
) -> None:
    """As one file that only its owner can read, and under another name until it is whole."""
    draft = copy.with_name(f"{copy.name}.part")
    draft.unlink(missing_ok=True)
    draft.touch(0o600)
    try:
        with closing(_connect(draft)) as target, database:
            # Within one read, or each write by a server would make the copy start again.
            database.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
            database.backup(
                target, pages=1024, progress=lambda _, left, pages: progress(1 - left / pages)
            )
            target.execute("PRAGMA journal_mode = DELETE")
            check(target)
        os.replace(draft, copy)
    finally:
        draft.unlink(missing_ok=True)
