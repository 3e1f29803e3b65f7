"""Holds the options that several commands share, and reports bad input as one clear message."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from splendor import Game, RecordError
from splendor.records.importers.bga import LARGEST_PAGE
from splendor.records.importers.notes import Imported
from splendor.records.reading import import_game

Seed = Annotated[int | None, typer.Option(help="The same seed gives the same deal.")]
Ray = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Ray cluster.")]
Jobs = Annotated[int, typer.Option(min=0, max=1024, help="Games at once; 0 is one for each core.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class BadInput(Exception):
    """Ends the command with this message and exit status 2."""


@contextmanager
def as_bad_input() -> Iterator[None]:
    """Turns a `ValueError` into `BadInput`. Use it where only the user's input can cause one."""
    try:
        yield
    except ValueError as error:
        raise BadInput(str(error)) from None


def read_record(path: Path) -> Game:
    return import_file(path).game


def import_file(path: Path) -> Imported:
    try:
        with open(path, "rb") as file:
            return import_game(file.read(LARGEST_PAGE + 1))
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    except RecordError as error:
        raise BadInput(f"{path}: {error}") from None
