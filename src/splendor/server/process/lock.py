"""One server to a database. Two would each hold their own idea of a game."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from splendor.server.errors import CannotStart


class AlreadyRunning(Exception):
    def __init__(self, url: str) -> None:
        self.url = url


@contextmanager
def sole_server(database: Path) -> Iterator[Path]:
    """Gives the file in which to leave our URL for whoever comes second."""
    note = Path(f"{database}.url")
    with ExitStack() as stack:
        try:
            database.parent.mkdir(parents=True, exist_ok=True)
            # SQLite's lock works on every system, and ends with the process however that dies.
            lock = stack.enter_context(closing(sqlite3.connect(f"{database}.lock", timeout=0.5)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            note.unlink(missing_ok=True)
            with suppress(FileExistsError):
                database.touch(0o600, exist_ok=False)  # It holds hidden cards and seat keys.
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise AlreadyRunning(_url_in(note, database)) from None
            cause = getattr(error, "strerror", error)
            raise CannotStart(f"cannot keep games in {database}: {cause}") from None
        try:
            yield note
        finally:
            with suppress(OSError):
                note.unlink()


def _url_in(note: Path, database: Path) -> str:
    for _ in range(50):  # The other may still be starting.
        with suppress(OSError, ValueError):
            if url := note.read_text("utf-8"):
                return url
        time.sleep(0.1)
    raise CannotStart(f"another Splendor is using {database}; stop it, or choose a different --db")
