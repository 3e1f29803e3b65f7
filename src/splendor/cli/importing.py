import sys
from pathlib import Path
from typing import Annotated

import typer

from splendor.cli.inputs import as_bad_input, import_file
from splendor.cli.output import print_record
from splendor.records.importers.notes import Note
from splendor.rules.words import quoted

_LONGEST_QUOTE = 200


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
        print(_worded(note), file=sys.stderr)


def _worded(note: Note) -> str:
    text = quoted(note.text, _LONGEST_QUOTE)
    match note.kind:
        case "skipped":
            return f"line {note.line}: skipped {text}"
        case "remark":
            return f"line {note.line}: kept {text} as a remark, which sets no rule"
        case "interpreted" if note.reading:
            return f"line {note.line}: read {text} as {quoted(note.reading, _LONGEST_QUOTE)}"
        case _:
            return f"line {note.line}: read {text} as part of the line before"
