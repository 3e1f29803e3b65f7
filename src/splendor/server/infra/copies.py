"""Copies of the database: making one safely, and erasing players from those made by upgrades."""

import logging
import os
import re
import secrets
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

import msgspec

from splendor.server.infra.old_games import replace_names

LOCK_SECONDS = 1.5
"""How long a write waits for another program to let go of the database."""
_DRAFT = r"\.[0-9a-f]{16}\.part"
_UPGRADE_COPY = r"\.schema-\d+(-\d+)?"
_ERASED = "(SELECT value FROM json_each(?1))"
_LISTS = "keepers", "visitor_tables", "unlisted"

_log = logging.getLogger(__name__)


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=LOCK_SECONDS, check_same_thread=False)
    connection.execute("PRAGMA fullfsync = ON")  # Or macOS leaves a commit in the drive's cache.
    connection.execute("PRAGMA secure_delete = ON")  # Or an erased name stays in the file.
    connection.text_factory = lambda text: text.decode(errors="replace")  # A cell may be damaged.
    return connection


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """Gives a new, private file beside the target, and removes it afterwards."""
    draft = target.with_name(f"{target.name}.{secrets.token_hex(8)}.part")
    draft.touch(0o600, exist_ok=False)
    try:
        yield draft
    finally:
        for ending in ("", "-journal", "-wal", "-shm"):
            Path(f"{draft}{ending}").unlink(missing_ok=True)


def move_into_place(draft: Path, target: Path) -> None:
    """Replaces the target in one step, once the draft's bytes are safe from a power cut."""
    with draft.open("r+b") as file:
        os.fsync(file.fileno())
    draft.replace(target)


def copy_into(
    source: sqlite3.Connection, draft: Path, progress: Callable[[float], object] = lambda _: None
) -> None:
    """Copies the source as it is at one moment, into a single file with no write-ahead log."""

    def report(status: int, left: int, pages: int) -> None:
        progress(1 - left / pages if pages else 0)  # A step that failed has counted no pages.

    with closing(connect(draft)) as copy, source:
        # Within one read, or each write by a server would make the copy start again.
        source.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
        source.backup(copy, pages=1024, progress=report)
        copy.execute("PRAGMA journal_mode = DELETE")


def upgrade_copy_name(database: Path, version: int) -> Path:
    """Returns a name that no file has, such as `tables.sqlite.schema-4`."""
    names = (f"{database}.schema-{version}{f'-{n}' * (n > 1)}" for n in count(1))
    return Path(next(name for name in names if not os.path.lexists(name)))


def copy_database(
    source: sqlite3.Connection, target: Path, progress: Callable[[float], object]
) -> None:
    with draft_of(target) as draft:
        copy_into(source, draft, progress)
        move_into_place(draft, target)


def remove_stale_drafts(database: Path) -> None:
    """Removes what a killed upgrade or restore has left. The caller holds the server's lock."""
    for draft in _beside(database, f"({_UPGRADE_COPY})?{_DRAFT}(-journal|-wal|-shm)?"):
        draft.unlink()


def erase_from_upgrade_copies(database: Path, visitors: Sequence[str]) -> None:
    """Deletes the visitors, and their names in others' games. Each copy keeps its old schema."""
    for path in _beside(database, _UPGRADE_COPY):
        try:
            with closing(connect(path)) as copy:
                with copy:
                    _erase(copy, msgspec.json.encode(visitors).decode())
                if copy.total_changes:
                    copy.execute("VACUUM")  # Older releases left deleted text in unused pages.
        except sqlite3.Error as error:
            _log.error("An erased player could not be taken out of %s: %s", path, error)


def _erase(copy: sqlite3.Connection, visitors: str) -> None:
    copy.execute("PRAGMA foreign_keys = ON")
    columns = copy.execute(
        "SELECT tables.name, columns.name FROM sqlite_master AS tables,"
        " pragma_table_info(tables.name) AS columns WHERE tables.type = 'table'"
    ).fetchall()
    _leave_games(copy, columns, visitors)
    if ("devices", "visitor") in columns:  # With no row, a device would be its first player again.
        nobody = "visitor = lower(hex(randomblob(32))), browser = NULL, system = NULL"
        detach = f"UPDATE devices SET {nobody}, subscription = NULL WHERE visitor IN {_ERASED}"
        copy.execute(detach, [visitors])
    for name, column in columns:
        if column == "visitor":
            # Other players' ratings rest on the rated results, which hold no name.
            unrated = " AND place IS NULL" * ((name, "place") in columns)
            copy.execute(f'DELETE FROM "{name}" WHERE visitor IN {_ERASED}{unrated}', [visitors])


def _leave_games(copy: sqlite3.Connection, columns: list[tuple[str, str]], visitors: str) -> None:
    """Deletes the visitors' games, except those that are still on another player's list."""
    lists = [name for name in _LISTS if (name, "visitor") in columns]
    queries = [f"SELECT table_id FROM {name} WHERE visitor IN {_ERASED}" for name in lists]
    if ("tables", "holders") in columns:  # Before schema 5, only this shows a deleted game's seat.
        held = "SELECT 1 FROM json_each(?1) WHERE instr(holders, value)"
        queries.append(f"SELECT id FROM tables WHERE EXISTS ({held})")
    erased = set(msgspec.json.decode(visitors))
    for (id,) in copy.execute(" UNION ".join(queries), [visitors]).fetchall() if lists else ():
        keepers = copy.execute(f"SELECT visitor FROM {lists[0]} WHERE table_id = ?", [id])
        if {visitor for (visitor,) in keepers} - erased:
            # A damaged game may hide a name anywhere, so it is deleted.
            with suppress(ValueError, TypeError, LookupError, AttributeError):
                replace_names(copy, id, erased)
                continue
        copy.execute("DELETE FROM tables WHERE id = ?", [id])


def _beside(database: Path, ending: str) -> list[Path]:
    name = re.compile(re.escape(database.name) + ending)
    return [path for path in database.parent.iterdir() if name.fullmatch(path.name)]
