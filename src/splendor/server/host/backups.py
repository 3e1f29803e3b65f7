"""Copying the database while games run, and putting a copy back."""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal, NamedTuple

from splendor.server.host import admin
from splendor.server.host.admin import run_alone
from splendor.server.host.removals import Removals
from splendor.server.infra.copies import connect, copy_into, draft_of, move_into_place
from splendor.server.infra.database_file import (
    AlreadyRunning,
    is_ours,
    migrate,
    require_usable,
    sole_server,
)
from splendor.server.infra.errors import CannotStart, Refused

_LOGS = "-wal", "-shm", "-journal"
_DAMAGE = sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT

Carried = Literal["removals", "up to date", "damaged", "missing"]


class Restored(NamedTuple):
    kept: Path | None
    """The new name of the database that was replaced."""
    carried: Carried
    """Says what the replaced database added to the backup.

    `removals` means that its erasures, removed devices and keys were carried over, and `up to date`
    that the backup had them all. They are unknown if it was `damaged`, or if it was `missing`,
    which includes a database of another server.
    """


def back_up(database: Path, target: Path) -> Path:
    """Returns the file written, which in a folder is named for the time.

    A backup notes which database it is of, and only an earlier backup of that one is replaced.
    """
    if target.is_dir():
        target /= time.strftime("splendor-%Y-%m-%d-%H%M%S.sqlite")
    target = target.resolve() if target.is_symlink() else target
    with _explained(database, target), draft_of(target) as draft:
        _checked_copy(database, draft)
        with closing(connect(draft)) as copy, copy:
            source = str(database), _id_of(copy)
            copy.execute("DROP TABLE IF EXISTS backup_of")
            copy.execute("CREATE TABLE backup_of AS SELECT ? AS path, ? AS id", source)
        _require_replaceable(target, *source)
        move_into_place(draft, target)
    return target


def restore(backup: Path, database: Path) -> Restored:
    """A kill at any moment leaves either the old database or the restored one in place."""
    if database.exists() and backup.samefile(database):
        raise CannotStart(f"{backup} is the database itself")
    try:
        with sole_server(database), _explained(backup, database):
            return _restore(backup, database)
    except AlreadyRunning as running:
        raise CannotStart(f"a server is using {database} at {running.url}; stop it first") from None


def _restore(backup: Path, database: Path) -> Restored:
    had_games = database.stat().st_size > 0
    with draft_of(database) as draft:
        _checked_copy(backup, draft)
        with closing(connect(draft)) as copy:
            copy.execute("DROP TABLE IF EXISTS backup_of")
        carried = _carry_removals(database, draft) if had_games else "missing"
        kept = _keep_copy(database) if had_games else None
        for ending in _LOGS:  # Or the old database's log would be played into the restored one.
            Path(f"{database}{ending}").unlink(missing_ok=True)
        move_into_place(draft, database)
    return Restored(kept, carried)


def _carry_removals(replaced: Path, draft: Path) -> Carried:
    try:
        with closing(connect(replaced)) as old:
            require_usable(old, replaced)
            old.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # It is then whole without its log.
            with _upgraded(old, replaced) as current:
                removals = Removals(current)
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF not in (*_DAMAGE, sqlite3.SQLITE_ERROR):
            raise
        return "damaged"
    # With nothing to carry over, the backup keeps its schema, for going back to an older release.
    with closing(connect(draft)) as copy:
        with _upgraded(copy, replaced) as current:
            if _id_of(copy) and not removals.is_of_same_server(current):
                return "missing"
            if not removals.are_missing_from(current):
                return "up to date"
        migrate(copy)
        with copy:
            removals.apply_to(copy)
    run_alone(draft, admin.finish_erasures)
    return "removals"


@contextmanager
def _upgraded(database: sqlite3.Connection, beside: Path) -> Iterator[sqlite3.Connection]:
    """Gives a throwaway copy with today's schema."""
    with draft_of(beside) as draft:
        copy_into(database, draft)
        with closing(connect(draft)) as copy:
            migrate(copy)
            yield copy


def _keep_copy(database: Path) -> Path:
    """Copies the files as they are, since a damaged database may still be mended."""
    stamp = f"{database}.before-{time.strftime('%Y-%m-%d-%H%M%S')}"
    kept, number = Path(stamp), 1
    while kept.exists():
        kept = Path(f"{stamp}-{(number := number + 1)}")
    for ending in ("-wal", "-journal", ""):
        if (file := Path(f"{database}{ending}")).exists():
            with draft_of(database) as draft:
                shutil.copyfile(file, draft)
                move_into_place(draft, Path(f"{kept}{ending}"))
    return kept


def _checked_copy(source: Path, draft: Path) -> None:
    with closing(_reading(source)) as database:
        require_usable(database, source)
        if not is_ours(database):
            raise CannotStart(f"{source} holds no games")
        copy_into(database, draft)
    with closing(connect(draft)) as copy:
        if copy.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise CannotStart(f"{source} is damaged, so nothing was changed")


def _require_replaceable(target: Path, path: str, id: str | None) -> None:
    if not target.exists() or (target.is_file() and not target.stat().st_size):
        if Path(f"{target}.lock").exists():
            raise CannotStart(f"{target} is a server's database; choose another name")
        return
    noted = None
    if target.is_file():
        with target.open("rb") as file:
            if file.read(20)[18:] == b"\2\2":  # SQLite's header says that it uses a log.
                raise CannotStart(f"{target} is a server's database; choose another name")
        noted = source_of(target)
    if noted not in ((path, id), (path, None)):
        raise CannotStart(
            f"{target} is not a backup of {path}, so it is left alone; choose another name"
        )


def source_of(backup: Path) -> tuple[str, str | None] | None:
    """Returns the path and id of the database that a file is a backup of, if it is one."""
    with suppress(sqlite3.Error), closing(_reading(backup)) as copy:
        for path, id in copy.execute("SELECT path, id FROM backup_of"):
            return path, id
    return None


def _id_of(database: sqlite3.Connection) -> str | None:
    """Returns None for a database that has not been upgraded to schema 9 yet."""
    if database.execute("PRAGMA user_version").fetchone() < (9,):
        return None
    return str(database.execute("SELECT max(value) FROM settings WHERE name = 'id'").fetchone()[0])


@contextmanager
def _explained(source: Path, target: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, Refused) as error:
        if getattr(error, "sqlite_errorcode", 0) in _DAMAGE:
            raise CannotStart(f"{source} is unusable ({error}), so nothing was changed") from None
        cause = getattr(error, "strerror", error)
        raise CannotStart(f"cannot copy {source} to {target}: {cause}") from None


def _reading(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)
