"""Backs a running server up once a day, and deletes its older backups."""

import datetime
import logging
import re
import shutil
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from splendor.server.host.backups import back_up, source_of
from splendor.server.infra.errors import CannotStart
from splendor.server.infra.workers import lower_priority

DAYS, WEEKS = 7, 4
FIRST_SECONDS = 60
_CHECK_SECONDS = 3600
_SPARE_BYTES = 100_000_000
"""A backup is skipped unless it leaves this much room for the games."""
_NAME = re.compile(r"daily-(\d{4}-\d\d-\d\d)\.sqlite")
_DRAFT = "daily-*.sqlite.*.part*"

_log = logging.getLogger(__name__)


def usual_folder(database: Path) -> Path:
    return Path(f"{database}.backups")


@contextmanager
def backing_up(database: Path, folder: Path) -> Iterator[None]:
    """Makes each day's backup on a thread. After a failure it tries again in an hour."""
    stopped = threading.Event()

    def keep_up() -> None:
        lower_priority()
        pause = FIRST_SECONDS
        while not stopped.wait(pause):
            pause = _CHECK_SECONDS
            try:
                back_up_day(database, folder, datetime.date.today())
            except (CannotStart, OSError) as error:
                _log.error("Today's backup was not made: %s", error)

    threading.Thread(target=keep_up, name="backups", daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


def back_up_day(database: Path, folder: Path, day: datetime.date) -> None:
    """Makes the day's backup if there is none. Old ones are deleted only once that has worked."""
    target = folder / f"daily-{day}.sqlite"
    if target.exists():
        return
    folder.mkdir(0o700, parents=True, exist_ok=True)
    for draft in folder.glob(_DRAFT):  # The server was stopped while it wrote these.
        draft.unlink()
    if shutil.disk_usage(folder).free < database.stat().st_size + _SPARE_BYTES:
        raise CannotStart(f"the disk of {folder} is nearly full")
    back_up(database, target)
    _log.info("Backed up to %s", target)
    # The backups of a database that was lost may be all that is left of it, so those stay.
    own = {
        datetime.date.fromisoformat(found[1]): file
        for file in folder.iterdir()
        if (found := _NAME.fullmatch(file.name)) and source_of(file) == source_of(target)
    }
    for old in own.keys() - kept(one for one in own if one <= day):
        if old < day:  # If there are later ones, the clock may be wrong now.
            own[old].unlink()


def kept(days: Iterable[datetime.date]) -> set[datetime.date]:
    """Returns the latest `DAYS` days, and the first day of each of the latest `WEEKS` weeks."""
    latest_first = sorted(days, reverse=True)
    first_of_week = {day.isocalendar()[:2]: day for day in latest_first}
    return {*latest_first[:DAYS], *list(first_of_week.values())[:WEEKS]}
