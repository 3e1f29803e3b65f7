"""The command `splendor import`."""

import os
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Annotated

import typer

from splendor import dumps
from splendor.cli.inputs import BadInput, as_bad_input, import_file
from splendor.cli.output import print_record
from splendor.display.text import printable
from splendor.files import creating
from splendor.messages import InvalidValue
from splendor.records.archives import is_zip_name
from splendor.records.collection import Duplicate, Failed, Found, Skipped, games_in
from splendor.records.filing import fingerprint

_LONGEST_STEM = 50
_WINDOWS_DEVICES = re.compile(r"(?i)con|prn|aux|nul|com\d|lpt\d")


def import_game(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...",
            help="A typed record, or a replay saved from Board Game Arena. "
            "With --out, any number of files, folders and ZIPs.",
        ),
    ],
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Save each distinct game in this folder."),
    ] = None,
) -> None:
    """Print another site's game, or a typed one, as a clean record; or save many in a folder.

    Each line that was skipped or interpreted is listed on standard error. With --out, a bad file
    is named there too and stops no other, and the exit status is then 1.
    """
    if out:
        _import_all(paths, out)
        return
    if len(paths) > 1 or os.path.isdir(paths[0]) or is_zip_name(paths[0].name):
        raise BadInput("to import several files, a folder or a ZIP, add --out DIR")
    game, notes = import_file(paths[0])
    with as_bad_input():
        print_record(game)
    for note in notes:
        print(f"line {note.line}: {note.message.as_clause()}", file=sys.stderr)


def _import_all(paths: list[Path], out: Path) -> None:
    if not any(map(os.path.lexists, paths)):
        raise BadInput(f"there is no file or folder {paths[0]}")
    folder, tally = _Folder(out), Counter[type]()
    for entry in games_in(paths, folder.fingerprints()):
        outcome = folder.save(entry) if isinstance(entry, Found) else entry
        tally[type(outcome)] += 1
        match outcome:
            case Found(file, _, notes):
                for note in notes:
                    _tell(file, f"line {note.line}: {note.message.as_clause()}")
            case Duplicate(file, first):
                _tell(file, f"skipped, as it is the same game as {first}")
            case Skipped(file):
                _tell(file, "skipped, as it holds no game")
            case Failed(file, reason):
                _tell(file, f"failed: {reason.as_clause()}")
    if tally.total() == tally[Skipped]:
        raise BadInput("these paths hold no game")
    saved, copies, failed = (tally[kind] for kind in (Found, Duplicate, Failed))
    print(
        f"Saved {saved} game{'s' * (saved != 1)} in {printable(str(out))}. "
        f"Duplicates: {copies}. Failed: {failed}."
    )
    if failed:
        raise typer.Exit(1)


def _tell(file: str, text: str) -> None:
    print(printable(f"{file}: {text}"), file=sys.stderr)


class _Folder:
    """Saves records under their files' names, and never replaces a file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(1))
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(f"cannot make the folder {path}: {error.strerror}") from None

    def fingerprints(self) -> dict[bytes, str]:
        """Returns the games that the folder holds already, so that an import can be repeated."""
        entries = games_in(path for path in sorted(self._path.glob("*.splendor")) if path.is_file())
        return {fingerprint(one.game): one.file for one in entries if isinstance(one, Found)}

    def save(self, found: Found) -> Found | Failed:
        try:
            record, stem = dumps(found.game).encode(), _stem_for(found.file)
        except InvalidValue as error:
            return Failed(found.file, error.message)
        while True:
            number = next(self._numbers[stem])
            path = self._path / f"{stem}{f'-{number}' * (number > 1)}.splendor"
            try:
                with suppress(FileExistsError):
                    with creating(path) as file:
                        file.write(record)
                    return found
            except OSError as error:
                raise BadInput(f"cannot write {path}: {error.strerror}") from None


def _stem_for(file: str) -> str:
    """Returns a name that any system allows, and that cannot lead out of the folder."""
    path = PurePosixPath(file)
    # Every saved page calls its replay frame.html, so the page's own name says more.
    page = path.parent.name
    name = page.removesuffix("_files") if page.endswith("_files") else path.stem
    stem = re.sub(r"[^\w ()-]+", "-", name)[:_LONGEST_STEM].strip("- ")
    return stem if stem and not _WINDOWS_DEVICES.fullmatch(stem) else "game"
