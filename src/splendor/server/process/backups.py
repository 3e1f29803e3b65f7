"""Copying the database while games run, and putting a copy back."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from splendor.server.errors import CannotStart
from splendor.server.process.lock import AlreadyRunning, sole_server
from splendor.server.storage.schema import copy_database, is_ours, require_usable


def back_up(database: Path, target: Path) -> Path:
    """Into a folder, under the time's name. Only an earlier backup is overwritten."""
    if target.is_dir():
        target /= time.strftime("splendor-%Y-%m-%d-%H%M%S.sqlite")
    if target.exists() and (target.samefile(database) or Path(f"{target}-wal").exists()):
        raise CannotStart(f"{target} is a database in use; choose another name")
    if target.exists() and target.stat().st_size and not _is_backup(target):
        raise CannotStart(f"{target} is not a backup, so it is left alone; choose another name")
    _copy(database, target)
    return target


def restore(backup: Path, database: Path) -> Path | None:
    """Gives the new name of the database that was there."""
    if database.exists() and backup.samefile(database):
        raise CannotStart(f"{backup} is the database itself")
    draft = Path(f"{database}.restoring")
    kept = Path(f"{database}.before-{time.strftime('%Y-%m-%d-%H%M%S')}")
    try:
        with sole_server(database):
            _copy(backup, draft)
            if kept.exists():
                raise CannotStart(f"{kept} is in the way; try again in a second")
            if had_games := database.stat().st_size > 0:
                database.rename(kept)
            # Left here, the old database's log would be played into the restored one.
            for ending in ("-wal", "-shm", "-journal"):
                if (log := Path(f"{database}{ending}")).exists():
                    log.rename(f"{kept}{ending}")
            draft.replace(database)
    except AlreadyRunning as running:
        raise CannotStart(f"a server is using {database} at {running.url}; stop it first") from None
    except OSError as error:
        raise CannotStart(f"cannot restore to {database}: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)
    return kept if had_games else None


def _copy(source: Path, target: Path) -> None:
    """Of one moment, and checked before it takes the target's place."""

    def check(copy: sqlite3.Connection) -> None:
        if copy.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise CannotStart(f"{source} is damaged, so nothing was changed")

    try:
        with closing(_reading(source)) as database:
            require_usable(database, source)
            if not is_ours(database):
                raise CannotStart(f"{source} holds no games")
            copy_database(database, target, check=check)
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", 0) in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise CannotStart(f"{source} is unusable ({error}), so nothing was changed") from None
        cause = getattr(error, "strerror", error)
        raise CannotStart(f"cannot copy {source} to {target}: {cause}") from None


def _reading(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


def _is_backup(path: Path) -> bool:
    try:
        with closing(_reading(path)) as database:
            return is_ours(database)
    except sqlite3.Error:
        return False
