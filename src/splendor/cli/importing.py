"""The command `splendor import`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from splendor.cli.inputs import as_bad_input, import_file
from splendor.cli.output import print_record


def import_game(
    file: Annotated[
        Path, typer.Argument(help="A typed record, or a replay saved from Board Game Arena.")
    ],
) -> None:
    """Print another site's game, or a typed one, as a clean record.

    Each line that was skipped or interpreted is listed on standard error.
    """
    game, notes = import_file(file)
    with as_bad_input():
        print_record(game)
    for note in notes:
        print(f"line {note.line}: {note.message.as_clause()}", file=sys.stderr)
