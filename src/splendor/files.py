"""Saves files so that a crash or a full disk never leaves half of one."""

import errno
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import BinaryIO


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    with replacing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def replacing(path: str | os.PathLike[str]) -> AbstractContextManager[BinaryIO]:
    """Opens a new file, which takes the path's place if all goes well."""
    target = os.path.realpath(path)  # Write through a link, not over it.
    if os.path.exists(target) and not (os.path.isfile(target) or os.path.isdir(target)):
        raise OSError(0, "not a regular file", os.fspath(path))
    return _drafting(path, target, _replace)


def creating(path: str | os.PathLike[str]) -> AbstractContextManager[BinaryIO]:
    """Opens a new file, which gets its name if all goes well and nothing else has that name.

    If something has it by then, leaving the block raises `FileExistsError`.
    """
    return _drafting(path, os.fspath(path), rename_new)


def rename_new(source: str | os.PathLike[str], target: str | os.PathLike[str]) -> None:
    """Renames a file, or raises `FileExistsError` if the new name is taken."""
    try:
        os.link(source, target)  # Unlike a rename, this never replaces anything.
    except OSError:  # The name is taken, or the file system has no hard links, as FAT has none.
        if os.path.lexists(target):
            raise OSError(errno.EEXIST, os.strerror(errno.EEXIST), os.fspath(target)) from None
        open(target, "xb").close()
        _replace(os.fspath(source), os.fspath(target))
    else:
        os.unlink(source)


@contextmanager
def _drafting(
    path: str | os.PathLike[str], target: str, publish: Callable[[str, str], None]
) -> Iterator[BinaryIO]:
    draft = f"{target}.{os.urandom(4).hex()}.tmp"
    try:
        with open(draft, "xb") as file:
            with suppress(OSError):
                os.chmod(draft, os.stat(target).st_mode)  # A private file stays private.
            yield file
            file.flush()
            _sync(file.fileno())
        publish(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None  # Hide the draft.
    finally:
        with suppress(OSError):
            os.unlink(draft)


def _sync(file: int) -> None:
    os.fsync(file)
    if sys.platform == "darwin":  # On macOS, fsync leaves the data in the drive's cache.
        import fcntl

        with suppress(OSError):  # Network drives may not have it.
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _replace(draft: str, target: str) -> None:
    """Replaces a file. Retries, as Windows refuses while a virus scanner has the target open."""
    for pause in (0.01, 0.05, 0.2):
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(pause)
    return os.replace(draft, target)
