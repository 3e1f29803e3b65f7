"""Finds the user's data and cache folders, and locks folders against other runs."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    home = os.environ.get("SPLENDOR_HOME")
    return Path(home) if home else platformdirs.user_data_path("splendor", appauthor=False)


def cache_folder() -> Path:
    """Returns the folder for files that can be made again, such as the compiled engine."""
    named = os.environ.get("SPLENDOR_CACHE")
    return Path(named) if named else platformdirs.user_cache_path("splendor", appauthor=False)


@contextmanager
def holding(folder: Path, busy: str) -> Iterator[None]:
    """Keeps other runs out of a folder, or raises `ValueError(busy)` if one is in it."""
    from filelock import FileLock, Timeout

    folder.mkdir(parents=True, exist_ok=True)
    file = folder / ".lock"
    refuse_link(file)
    if file.exists() and file.stat().st_size:  # Locking would empty it.
        raise ValueError(f"{file} belongs to another program; name another folder")
    try:
        lock = FileLock(file).acquire(blocking=False)
    except Timeout:
        raise ValueError(busy) from None
    with lock:
        yield


def refuse_link(path: Path) -> None:
    """Raises `ValueError` for a link or a device, through which a write would leave its folder."""
    if path.is_symlink() or (path.exists() and not path.is_file()):
        raise ValueError(f"{path} is a link or no regular file; put a copy in its place")


@contextmanager
def one_writer() -> Iterator[None]:
    """Lets this user's commands check and replace a file one at a time.

    If no lock can be had, the command goes on without it, because saving matters more.
    """
    from filelock import FileLock

    with ExitStack() as stack:
        with suppress(OSError):
            stack.enter_context(FileLock(data_folder() / "games.lock", timeout=5))
        yield
