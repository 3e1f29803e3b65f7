"""Where a data set is saved. It replaces only a data set that was there when the run began."""

import os
from contextlib import suppress
from pathlib import Path

from splendor.dataset.parquet import is_as_written
from splendor.files import rename_new
from splendor.folders import one_writer


class Destination:
    def __init__(self, path: Path) -> None:
        """Raises `ValueError` if the path holds anything but an earlier data set."""
        self._path, self._target = path, Path(os.path.realpath(path))
        self._before = self._stamp()
        if self._before and not (path.is_file() and is_as_written(path)):
            raise ValueError(
                f"{path} exists and is not marked as this command's own; "
                "remove it, or choose another name"
            )
        self.spare = self._target.with_name(f"{path.stem}-{os.urandom(3).hex()}.parquet")
        """The new data set is written here first."""

    def move_in(self, is_whole: bool) -> Path:
        """Gives the spare file the name asked for, unless that would lose data.

        Returns where the new data set is.
        """
        with suppress(OSError), one_writer():
            if not self._before:
                rename_new(self.spare, self._target)
            elif is_whole and self._stamp() in (self._before, None):
                self.spare.chmod(self._before[-1])  # A private file stays private.
                self.spare.replace(self._target)
        return self.spare if self.spare.exists() else self._path

    def _stamp(self) -> tuple[int, ...] | None:
        try:
            status = self._target.stat()
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode
