"""Opening the database file: locking it for one server, checking it, and upgrading it."""

import sqlite3
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from splendor.server.infra.copies import (
    connect,
    copy_database,
    remove_stale_drafts,
    upgrade_copy_name,
)
from splendor.server.infra.database import Database, ThreadedDatabase
from splendor.server.infra.errors import CannotStart
from splendor.server.infra.migrations import MIGRATIONS, Migration

_APPLICATION_ID = int.from_bytes(b"Spln")
_COPYING = 0.2
"""The progress of an upgrade counts the copy as this share of the work."""

QUIET_SECONDS = 1.0

Progress = Callable[[Path, float], object]
"""It is called with the path of the old database's copy and the share of the upgrade done."""


class AlreadyRunning(Exception):
    def __init__(self, url: str) -> None:
        self.url = url


def admin_file(database: Path) -> Path:
    """Returns the file that holds the secret of `splendor admin` while a server runs."""
    return Path(f"{database}.admin")


@contextmanager
def sole_server(database: Path) -> Iterator[Path]:
    """Locks the database, since two servers would each have their own version of a game.

    It yields the file in which to leave our URL for a second run, which gets `AlreadyRunning`.
    """
    from filelock import FileLock, Timeout  # A browser has no such locks, and uses this module too.

    if database.is_dir():
        raise CannotStart(f"cannot keep games in {database}: it is a folder; name a file in it")
    url_file = Path(f"{database}.url")
    with ExitStack() as stack:
        try:
            database.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(f"{database}.lock", timeout=0.5))
            url_file.unlink(missing_ok=True)
            admin_file(database).unlink(missing_ok=True)
            remove_stale_drafts(database)
            with suppress(FileExistsError):
                database.touch(0o600, exist_ok=False)  # It holds hidden cards and seat keys.
        except Timeout:
            raise AlreadyRunning(_url_in(url_file, database)) from None
        except OSError as error:
            raise CannotStart(f"cannot keep games in {database}: {error.strerror}") from None
        try:
            yield url_file
        finally:
            with suppress(OSError):
                url_file.unlink()
                admin_file(database).unlink()


def _url_in(url_file: Path, database: Path) -> str:
    for _ in range(50):  # The other may still be starting.
        with suppress(OSError, ValueError):
            if url := url_file.read_text("utf-8"):
                return url
        time.sleep(0.1)
    raise CannotStart(f"another Splendor is using {database}; stop it, or choose a different --db")


def open_database(
    path: Path, progress: Progress = lambda *_: None, migrations: Sequence[Migration] = MIGRATIONS
) -> Database:
    try:
        with ExitStack() as on_failure:  # Closing also rolls a half-done migration back.
            writer = on_failure.enter_context(closing(connect(path)))
            _prepare(writer, path, progress, migrations)
            database = ThreadedDatabase(path, writer, connect(path))
            on_failure.pop_all()
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", error)
        raise CannotStart(f"cannot use {path} for games: {cause}") from None
    return database


def is_ours(database: sqlite3.Connection) -> bool:
    return bool(database.execute("PRAGMA application_id").fetchone() == (_APPLICATION_ID,))


def require_usable(database: sqlite3.Connection, path: Path, newest: int = len(MIGRATIONS)) -> int:
    """Returns the schema's version. Refuses a newer database, and another program's."""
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

    def report(share: float) -> None:
        if is_old:
            progress(copy, _COPYING + (1 - _COPYING) * share)

    if is_old:
        _copy(database, copy, lambda share: progress(copy, _COPYING * share))
    try:
        migrate(database, migrations, report)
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
    """Detects an older server, which takes no lock: only a sole user can leave WAL mode."""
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
    """Returns a callback that announces an upgrade, and then prints its progress once a second."""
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
