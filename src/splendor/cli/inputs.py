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
from splendor.rules.variant import GOALS, SOLO_LEVELS, TAKES, Rules
from splendor.rules.words import listed

LEVEL_HELP = f"Solo level: {listed(SOLO_LEVELS, 'or')}."

Solo = Annotated[str | None, typer.Option(metavar="LEVEL", help=LEVEL_HELP)]
Goal = Annotated[
    str | None, typer.Option(help=f"Solo goal: {listed(GOALS, 'or')}. [default: points]")
]
Seed = Annotated[int | None, typer.Option(help="The same seed gives the same deal.")]
Target = Annotated[
    int | None, typer.Option(help="House rule: the points that end the game. [default: 15]")
]
Takes = Annotated[
    str | None, typer.Option(help=f"House rule: {listed(TAKES, 'or')}. [default: three]")
]
ExtraNobles = Annotated[
    bool, typer.Option("--extra-nobles", help="House rule: nobles 11 and 12 join the draw.")
]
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


def rules_from(
    solo: str | None,
    goal: str | None,
    target: int | None,
    takes: str | None,
    extra_nobles: bool = False,
) -> Rules:
    if goal and solo is None:
        raise BadInput("only a solo game has a goal; add --solo LEVEL")
    standard = Rules()
    with as_bad_input():
        return Rules(
            solo=solo and solo.lower(),
            goal=None if solo is None else (goal or "points").lower(),
            target=standard.target if target is None else target,
            takes=(takes or standard.takes).lower(),
            extra_nobles=extra_nobles,
        )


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
