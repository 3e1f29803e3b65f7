"""One server to a database. Two would each hold their own idea of a game."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from splendor.server.infra.copies import remove_stale_drafts
from splendor.server.infra.errors import CannotStart


class AlreadyRunning(Exception):
    def __init__(self, url: str) -> None:
        self.url = url


def admin_file(database: Path) -> Path:
    """It holds the secret of `splendor admin`, while a server runs."""
    return Path(f"{database}.admin")


@contextmanager
def sole_server(database: Path) -> Iterator[Path]:
    """Gives the file in which to leave our URL for whoever comes second."""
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
