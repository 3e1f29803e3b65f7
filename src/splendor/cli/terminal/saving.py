"""Keeping the game on disk after every move."""

import os
import time
from contextlib import suppress
from pathlib import Path

from splendor import Game, RecordError, dump, dumps, load
from splendor.cli.inputs import BadInput
from splendor.folders import data_folder


class Autosave:
    """Writes to `chosen`, else back to the `source` of a resumed game, else to a new file."""

    def __init__(self, game: Game, chosen: Path | None, source: Path | None) -> None:
        self._game = game
        self.path = chosen or (source if source and _is_ours(source, game) else _new_path())

    def write(self) -> str | None:
        """Returns what went wrong, if anything."""
        try:
            if self.path.parent == _folder():
                self.path.parent.mkdir(parents=True, exist_ok=True)
            dump(self._game, self.path)
        except OSError as error:
            return f"cannot save to {self.path}: {error.strerror}"
        except ValueError as error:  # Too long for a record.
            return f"cannot save to {self.path}: {error}"
        return None


def check_new(path: Path) -> None:
    if os.path.lexists(path):
        raise BadInput(f"{path} exists already; choose another name, so that nothing is lost")
    if not os.path.isdir(path.parent):
        raise BadInput(f"cannot save to {path}: there is no folder {path.parent}")


def latest_unfinished() -> Path | None:
    files = [path for path in _folder().glob("*.splendor") if path.is_file()]
    for path in sorted(files, key=os.path.getmtime, reverse=True):
        with suppress(OSError, RecordError):
            if not load(path).over:
                return path
    return None


def _is_ours(path: Path, game: Game) -> bool:
    """Rewriting someone's typed file would drop its comments, and a bare deal is for retrying."""
    untouched = path.is_file() and path.read_bytes() == dumps(game).encode()
    keeps_growing = bool(game.history) or path.parent == _folder()
    return untouched and keeps_growing and os.access(path, os.W_OK)


def _folder() -> Path:
    return data_folder() / "games"


def _new_path() -> Path:
    return _folder() / f"{time.strftime('%Y-%m-%d-%H%M')}-{os.urandom(2).hex()}.splendor"
