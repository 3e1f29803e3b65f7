"""Saves a terminal game after every move."""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

from splendor import Game, RecordError, dumps, load
from splendor.cli.inputs import BadInput
from splendor.files import creating, write_atomically
from splendor.folders import data_folder, one_writer
from splendor.records.parser import parse_strict


class Autosave:
    """Writes to `chosen`, else back to the `source` of a resumed game, else to a new file.

    It writes only over what a terminal game saved, and only if it has seen that content, since
    another terminal may be playing the same game.
    """

    def __init__(self, game: Game, chosen: Path | None, source: Path | None) -> None:
        self._game = game
        self.path, self._seen = chosen or _new_path(), b""
        if source and not chosen and (content := _our_content(source, game)):
            self.path, self._seen = source, content

    @property
    def was_changed_elsewhere(self) -> bool:
        """Says whether the file differs from what was last read or written here."""
        try:
            return self.path.read_bytes() != self._seen or not self._seen
        except OSError:
            return os.path.lexists(self.path)

    def write(self) -> str | None:
        """Saves the game and returns any problem. A file that was changed elsewhere is kept."""
        try:
            record = dumps(self._game).encode()
            with one_writer():
                if record == self._seen and self.path.exists():
                    return None
                if self.was_changed_elsewhere:
                    self.path, self._seen = _new_path(), b""
                if self.path.parent == _folder():
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                if self._seen:
                    write_atomically(self.path, record)
                else:
                    with creating(self.path) as file:
                        file.write(record)
                if _needs_note(self.path, self._game):
                    _note_as_ours(self.path, record)
            self._seen = record
        except OSError as error:
            return f"cannot save to {self.path}: {error.strerror}"
        except ValueError as error:  # Too long for a record.
            return f"cannot save to {self.path}: {error}"
        return None

    def move_to(self, path: Path) -> None:
        """Saves to a new file from now on. If that fails, raises `BadInput` and changes nothing."""
        check_new(path)
        before = self.path, self._seen
        self.path, self._seen = path, b""
        if problem := self.write():
            self.path, self._seen = before
            raise BadInput(problem)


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


def _our_content(path: Path, game: Game) -> bytes | None:
    """Returns the file's content if a terminal game saved it and nobody has edited it since."""
    if path.is_file() and os.access(path, os.W_OK):
        with suppress(OSError, ValueError):
            content = path.read_bytes()
            stored = parse_strict(content)
            if _needs_note(path, stored) and _note_of(path).read_text("ascii") != _digest(content):
                return None
            if dumps(stored).encode() == content and stored.history == game.history:
                return content
    return None


def _needs_note(path: Path, game: Game) -> bool:
    """Says whether a person may have written this file: it is annotated, or outside our folder."""
    return bool(game.marks or game.comments or game.variations) or not _is_in_folder(path)


def _note_as_ours(path: Path, content: bytes) -> None:
    """Remembers what was saved, so that a later run may go on in the same file."""
    with suppress(OSError):
        _note_of(path).parent.mkdir(parents=True, exist_ok=True)
        _note_of(path).write_text(_digest(content), "ascii")


def _note_of(path: Path) -> Path:
    return data_folder() / "saved-elsewhere" / _digest(os.fsencode(os.path.realpath(path)))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _is_in_folder(path: Path) -> bool:
    return os.path.dirname(os.path.realpath(path)) == os.path.realpath(_folder())


def _folder() -> Path:
    return data_folder() / "games"


def _new_path() -> Path:
    return _folder() / f"{time.strftime('%Y-%m-%d-%H%M')}-{os.urandom(2).hex()}.splendor"
