"""Saving so that a crash or a full disk never leaves half a file."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    with replacing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file, which takes the path's place if all goes well."""
    target = os.path.realpath(path)  # Write through a link, not over it.
    if os.path.exists(target) and not (os.path.isfile(target) or os.path.isdir(target)):
        raise OSError(0, "not a regular file", os.fspath(path))
    draft = f"{target}.{os.urandom(4).hex()}.tmp"
    try:
        with open(draft, "xb") as file:
            with suppress(OSError):
                os.chmod(draft, os.stat(target).st_mode)  # A private file stays private.
            yield file
            file.flush()
            _sync(file.fileno())
        _replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None  # Not the draft.
    finally:
        with suppress(OSError):
            os.unlink(draft)


def _sync(file: int) -> None:
    os.fsync(file)
    if sys.platform == "darwin":  # There that leaves the data in the drive's cache.
        import fcntl

        with suppress(OSError):  # Network drives may not have it.
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)


def _replace(draft: str, target: str) -> None:
    """Windows refuses while another program, such as a virus scanner, has the target open."""
    for pause in (0.01, 0.05, 0.2):
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(pause)
    return os.replace(draft, target)
