"""Reads the games of many files, folders and ZIPs, one at a time. A bad file stops no other."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from splendor.messages import Message
from splendor.records.archives import LARGEST_ZIP, Reader, files_in_zip, is_clutter, is_zip_name
from splendor.records.filing import fingerprint
from splendor.records.importers.notes import Note
from splendor.records.reading import import_quickly
from splendor.records.text import refusal
from splendor.rules.errors import RecordError
from splendor.rules.game import Game

_PAGES = ".html", ".htm"
_GAME_FILES = ".splendor", ".txt", ".zip", ".mht", ".mhtml", ".webarchive", *_PAGES


@dataclass(frozen=True)
class Found:
    file: str
    """A file in a ZIP is named as if the ZIP were a folder: `games.zip/first.splendor`."""
    game: Game
    notes: list[Note]


@dataclass(frozen=True)
class Duplicate:
    file: str
    first: str
    """The file in which the same game was found before."""


@dataclass(frozen=True)
class Failed:
    file: str
    reason: Message


@dataclass(frozen=True)
class Skipped:
    """A file of a folder or a ZIP that is not meant to be a game, such as a picture."""

    file: str


def games_in(
    paths: Iterable[str | os.PathLike[str]], known: dict[bytes, str] | None = None
) -> Iterator[Found | Duplicate | Failed | Skipped]:
    """Yields what each file holds. Every game is `Found` once, and its copies are `Duplicate`.

    `known` maps the fingerprints of earlier games to their files, and gains those that are found.
    """
    known = {} if known is None else known
    for path in map(Path, paths):
        for entry in _in_folder(path) if os.path.isdir(path) else _in_file(path):
            if not isinstance(entry, Found):
                yield entry
            elif (key := fingerprint(entry.game)) in known:
                yield Duplicate(entry.file, known[key])
            else:
                known[key] = entry.file
                yield entry


def games_in_upload(name: str, content: bytes) -> Iterator[Found | Failed | Skipped]:
    """Yields what one file or ZIP holds, copies included. A name with a slash is from a folder."""
    if "/" in name:
        return _in_member(name, name, lambda: content)
    return _in_content(name, lambda: content)


def _in_file(path: Path) -> Iterator[Found | Failed | Skipped]:
    return _in_content(path.as_posix(), partial(_read, path))


def _in_folder(top: Path) -> Iterator[Found | Failed | Skipped]:
    errors: list[OSError] = []
    for folder, subfolders, names in os.walk(top, onerror=errors.append):
        subfolders[:] = sorted(name for name in subfolders if not is_clutter(name))
        for path in (Path(folder, name) for name in sorted(names)):
            if os.path.exists(path) and not os.path.isfile(path):  # Reading a pipe would not end.
                yield Skipped(path.as_posix())
            else:
                inside = f"{path.parent.name.lstrip('.')}/{path.name}"
                yield from _in_member(path.as_posix(), inside, partial(_read, path))
    for error in errors:
        yield Failed(Path(error.filename).as_posix(), _unreadable(error).message)


def _in_content(file: str, read: Reader) -> Iterator[Found | Failed | Skipped]:
    """Reads a file that the user has named, or a ZIP in a folder."""
    try:
        content = read()
        if not (is_zip_name(PurePosixPath(file).name) or content.startswith(b"PK\x03\x04")):
            yield Found(file, *import_quickly(content))
            return
        members = files_in_zip(content)
    except RecordError as error:
        yield Failed(file, error.message)
        return
    for name, reader in members:
        yield from _in_member(f"{file}/{name}", name, reader)


def _in_member(file: str, inside: str, read: Reader) -> Iterator[Found | Failed | Skipped]:
    """Reads a file that has the path `inside` in a folder or a ZIP, and that may be no game."""
    path = PurePosixPath(inside.lower())
    # A browser saves the replay's frame among a page's scripts and pictures, in such a folder.
    is_page_part = path.parent.name.endswith("_files")
    if is_clutter(inside) or (is_page_part and path.suffix not in _GAME_FILES):
        return
    if is_zip_name(inside):
        yield from _in_content(file, read)
        return
    try:
        yield Found(file, *import_quickly(read()))
    except RecordError as error:
        if is_page_part and _cause(error) in ("bga.no_game", "bga.open_the_frame"):
            return
        is_meant = path.suffix in _GAME_FILES and _cause(error) != "bga.open_the_frame"
        yield Failed(file, error.message) if is_meant else Skipped(file)


def _cause(error: RecordError) -> str:
    """Returns the code of a refusal's first sentence."""
    facts = error.reason.to_json()
    first = facts["params"]["sentences"]["items"][0] if "sentences" in facts["params"] else facts
    return str(first["code"])


def _read(path: Path) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(LARGEST_ZIP + 1)
    except OSError as error:
        raise _unreadable(error) from None


def _unreadable(error: OSError) -> RecordError:
    return refusal("library.unreadable", cause=error.strerror or "")
